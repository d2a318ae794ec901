package dev.okele.core.claim;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;

/**
 * Why a claim may not be what its page says of the entity, such as words beside the value that were not understood.
 *
 * @param certainty the probability that it is; a fact is no more probable than its evidence is certain
 */
public record Doubt(String reason, double certainty) implements Serializable {
    public Doubt {
        checkArgument(certainty >= 0 && certainty <= 1, "certainty must be from 0 to 1, not %s", certainty);
    }

    /** Both doubts, taken as independent. */
    public Doubt and(Doubt other) {
        return new Doubt(reason + "; " + other.reason, certainty * other.certainty);
    }
}
