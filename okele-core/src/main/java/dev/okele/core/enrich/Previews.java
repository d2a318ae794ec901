package dev.okele.core.enrich;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Preview;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lets each extractor look at the pages, and at what the others make of them, before anything is learned. */
final class Previews {
    private Previews() {}

    /** The extractors that learn. Each sees those before it as they were prepared. */
    static List<ValueExtractor> prepare(
            List<ValueExtractor> chosen, Training training, List<Entity> sample, Consumer<String> failures) {
        List<ValueExtractor> all = new ArrayList<>(chosen);
        for (int place = 0; place < all.size(); place++) {
            List<ValueExtractor> others = new ArrayList<>(all);
            ValueExtractor own = others.remove(place);
            all.set(place, own.prepare(new Preview(training, sample, some -> claims(others, some), failures)));
        }
        return List.copyOf(all);
    }

    private static Function<Entity, List<Claim>> claims(List<ValueExtractor> extractors, Training training) {
        ClaimReader reader =
                ClaimReader.learnEach(extractors, List.of(training)).next();
        List<Property> properties = List.copyOf(training.schema().properties());
        return entity -> EntityFailures.orNothing(() -> reader.read(new Request(
                entity.keeping(List.of()), properties, training.regions().apply(entity))));
    }
}
