package dev.okele.core.learn;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What an extractor may look at once, before anything is learned; see {@link ValueExtractor#prepare}.
 *
 * @param training its schema does not yet have the kinds and units that only pages show
 * @param sample entities of the long tail, whose regions the training finds too
 * @param others learns the other extractors from a training, and gives what they claim of an entity's every property
 * @param failures takes each request that failed while learning, with its cause; thread-safe
 */
public record Preview(
        Training training,
        List<Entity> sample,
        Function<Training, Function<Entity, List<Claim>>> others,
        Consumer<String> failures) {
    public Preview {
        sample = List.copyOf(sample);
    }
}
