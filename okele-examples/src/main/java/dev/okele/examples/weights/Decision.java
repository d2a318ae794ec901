package dev.okele.examples.weights;

import dev.okele.core.learn.PriorWeights;
import dev.okele.core.statistics.LogisticModel;
import java.util.function.Function;

/** The decisions that have prior weights. */
enum Decision {
    RECORD("record", PriorWeights::records),
    NAME_COLUMN("name column", PriorWeights::nameColumns),
    FIELD("field", PriorWeights::fields),
    VALUE("value", PriorWeights::values);

    /** As the file of weights names it. */
    final String label;

    @SuppressWarnings("ImmutableEnumChecker") // It is an accessor.
    final Function<PriorWeights, LogisticModel> model;

    Decision(String label, Function<PriorWeights, LogisticModel> model) {
        this.label = label;
        this.model = model;
    }
}
