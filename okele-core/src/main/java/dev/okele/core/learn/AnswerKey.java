package dev.okele.core.learn;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Marks values right or wrong by what the examples are known to have, under the local closed-world assumption: an
 * entity that has a property has all its values.
 */
public final class AnswerKey {
    /** What the knowledge base says of a value. */
    public enum Mark {
        RIGHT,
        WRONG,
        UNKNOWN
    }

    /** The share of a known number by which a rounded one may miss it. */
    private static final double ROUGHEST = 0.05;

    private final Set<String> linkedTo;

    private AnswerKey(Set<String> linkedTo) {
        this.linkedTo = linkedTo;
    }

    public static AnswerKey of(Collection<Entity> examples) {
        return new AnswerKey(examples.stream()
                .flatMap(entity -> entity.facts().values().stream())
                .flatMap(List::stream)
                .filter(EntityValue.class::isInstance)
                .map(Value::lexical)
                .collect(Collectors.toUnmodifiableSet()));
    }

    /** Marks a value, which must be in the property's convention. */
    public Mark mark(Entity entity, Property property, Value value) {
        List<Value> known = entity.values(property.id());
        if (known.isEmpty()) {
            return Mark.UNKNOWN;
        }
        for (Value truth : known) {
            if (property.compare(value, truth).isCompatible() && !isTooRough(value, truth)) {
                return Mark.RIGHT;
            }
        }
        return markUnmatched(property, value);
    }

    /** Marks a value that is none of an entity's known ones. */
    public Mark markUnmatched(Property property, Value value) {
        // A knowledge base lacks the links to its long-tail entities just as it lacks their facts.
        boolean neglected = property.cardinality() == Cardinality.MANY
                && value instanceof EntityValue link
                && !link.isNew()
                && !linkedTo.contains(link.id());
        return neglected ? Mark.UNKNOWN : Mark.WRONG;
    }

    /** "2" is compatible with 1.6 and with 2.4, but a source that always said 2 would have told nothing. */
    private static boolean isTooRough(Value value, Value truth) {
        if (value instanceof Quantity given && truth instanceof Quantity known) {
            double amount = known.to(given.unit()).orElse(known).amount().doubleValue();
            return Math.abs(given.amount().doubleValue() - amount) > ROUGHEST * Math.abs(amount);
        }
        return false;
    }
}
