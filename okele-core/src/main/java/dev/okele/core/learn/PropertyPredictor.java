package dev.okele.core.learn;

import dev.okele.core.Component;
import dev.okele.core.kb.Entity;
import java.util.List;
import java.util.Optional;

/** Learns which properties go together, and so which ones an entity lacks (section 3 of the OKELE paper). */
@FunctionalInterface
public interface PropertyPredictor extends Component {
    Model learn(Training training);

    /**
     * Learns for a caller that takes the first {@code taken} properties of a ranking, in any order. Where there are no more
     * than that, a costly predictor has nothing to decide.
     */
    default Model learnToChoose(Training training, int taken) {
        return learn(training);
    }

    /** How to save what is learned; empty if it cannot be saved. */
    default Optional<Codec<Model>> codec() {
        return Optional.empty();
    }

    /** The immutable, thread-safe result of learning. */
    @FunctionalInterface
    interface Model {
        /** The properties that the entity lacks, likeliest first. The entity need not be in the knowledge base. */
        List<ScoredProperty> predict(Entity entity);
    }
}
