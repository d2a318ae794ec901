package dev.okele.fusion;

import dev.okele.core.truth.TruthModel;
import dev.okele.fusion.iteration.ShardedModel;
import java.util.Optional;

/** How {@link Catd} and {@link Crh} take the numbers of a single-valued property. */
public enum Numbers {
    /** As continuous, unless they are labels: up to 16 different values, with ten items or more for each. */
    INFERRED,
    /** As points on a line, where a near miss is a small error. */
    CONTINUOUS,
    /** As right or wrong, like any other value. This suits codes and identifiers. */
    CATEGORICAL;

    /** The model with this treatment and its other settings; empty if it has no such choice. */
    public Optional<ShardedModel> applyTo(TruthModel model) {
        if (model instanceof Catd catd) {
            return Optional.of(catd.withNumbers(this));
        }
        return model instanceof Crh crh ? Optional.of(new Crh(crh.iterations(), this)) : Optional.empty();
    }
}
