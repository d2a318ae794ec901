package dev.okele.extract.text;

import dev.okele.core.kb.Property;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Value;
import dev.okele.extract.field.Conversion;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All the mentions of one candidate value on a page. Distant supervision says that at least one of them states a known
 * fact, but not which.
 *
 * @param mentions the first has the value's fullest spelling
 * @param uses how many other examples have the value, by property
 */
record Bag(List<ProseMention> mentions, CoarseType type, Map<String, Integer> uses) {
    static final int MENTIONS_WEIGHED = 6;

    Bag withFirstMentions() {
        return new Bag(mentions.subList(0, Math.min(MENTIONS_WEIGHED, mentions.size())), type, uses);
    }

    ValuePhrase phrase() {
        return mentions.get(0).phrase();
    }

    /** The value's own text. */
    String stated() {
        return mentions.get(0).text();
    }

    /** The value in a property's convention, with a name not yet linked; empty if it cannot be one of its values. */
    Optional<Value> valueFor(Property property) {
        ValuePhrase phrase = phrase();
        return switch (property.kind()) {
            case TEXT -> Optional.of(Value.text(stated()));
            case ENTITY -> phrase.kind().isWords() ? Optional.of(phrase.value()) : Optional.empty();
            case DATE -> phrase.value() instanceof DateValue date ? property.conform(date) : Optional.empty();
            // Prose has no header to give a unit, so a measure must state its own.
            case QUANTITY ->
                phrase.quantity()
                        .filter(number ->
                                number.unit().isNone() == property.unit().isNone()
                                        || number.unit().isSelfEvident())
                        .flatMap(number ->
                                Conversion.asWritten(property, number.unit()).apply(number, property));
        };
    }

    /** Whether the two are different readings of the same words. */
    boolean overlaps(Bag other) {
        int first = 0;
        for (ProseMention mine : mentions) {
            while (first < other.mentions.size() && other.mentions.get(first).sentence() < mine.sentence()) {
                first++;
            }
            for (int i = first;
                    i < other.mentions.size() && other.mentions.get(i).sentence() == mine.sentence();
                    i++) {
                if (mine.phrase().overlaps(other.mentions.get(i).phrase())) {
                    return true;
                }
            }
        }
        return false;
    }
}
