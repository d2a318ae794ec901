package dev.okele.core.learn;

import dev.okele.core.Component;
import dev.okele.core.claim.Claim;
import dev.okele.core.explain.Reason;
import dev.okele.core.page.Page;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Learns where pages put each property, and reads values there (section 4 of the OKELE paper). The enricher learns
 * several times, on different examples, to measure the claims on entities that were left out.
 */
@FunctionalInterface
public interface ValueExtractor extends Component {
    Model learn(Training training);

    /** The extractor that learns in this one's place. It is called once, first of all, for work that must not be repeated. */
    default ValueExtractor prepare(Preview preview) {
        return this;
    }

    /**
     * What {@link #learn} gives for each of some trainings that differ only in their examples. Override it to share work
     * between them. An enricher gives first all its examples, and then the folds of them.
     */
    default Stream<? extends Model> learnEach(List<Training> trainings) {
        return trainings.stream().map(this::learn);
    }

    /**
     * Whether it may also learn from provisional facts: those that were found for a sample of the long tail, and that some of its
     * examples then have. That suits an extractor whose rules hold for a site, and which a few wrong facts do not mislead.
     */
    default boolean learnsFromProvisionalFacts() {
        return false;
    }

    /** How to save what is learned; empty if it cannot be saved. */
    default Optional<Codec<Model>> codec() {
        return Optional.empty();
    }

    /** The immutable, thread-safe result of learning. */
    @FunctionalInterface
    interface Model {
        /**
         * What the regions say of the wanted properties; see {@link Claim#extracted}. A value may be plain text: the
         * enricher links names, reads numbers and dates, and converts units.
         */
        List<Claim> extract(Request request);

        /**
         * More claims, once every extractor has made its own: for work that is worth its cost only where a value is still
         * missing. It is asked of the entities to enrich and of held-out examples, and its claims teach no other extractor.
         */
        default Supplement<Claim> supplement(Request request, List<Claim> found) {
            return Supplement.none();
        }

        /**
         * Whether one of its claims comes of data that the page is made from, and so is no further sign where the page is also
         * read to give that value in another way.
         */
        default boolean mayBeCopy(Claim claim) {
            return false;
        }

        /** What it considered for the wanted properties and did not read, and why; and what its choices rest on. */
        default List<Reason> explain(Request request) {
            return List.of();
        }

        /** What this extractor could not read on a page, such as broken markup; a short message for each fault. */
        default List<String> faults(Page page) {
            return List.of();
        }
    }
}
