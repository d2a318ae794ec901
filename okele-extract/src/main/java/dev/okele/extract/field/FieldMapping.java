package dev.okele.extract.field;

import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Doubt;
import dev.okele.core.claim.Evidence;
import dev.okele.core.hint.Hints;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A decision to read a key as a property.
 *
 * @param confidence by whether a value is one that some other example has too
 */
public record FieldMapping(PropertyProfile profile, String ruleId, Reading reading, Confidence confidence) {
    private static final Doubt NO_UNIT = new Doubt("the page names no unit, and no example shows it", 0.65);

    /** The chance that a value is right, if some other example has it too, and if none has. */
    public record Confidence(double ofFamiliar, double ofUnfamiliar) {
        public static Confidence of(RuleCounts counts, double prior) {
            return new Confidence(counts.precision(true, prior), counts.precision(false, prior));
        }
    }

    /** The plainest reading of a key that something else has given a property; empty if its values cannot be that property's. */
    public static Optional<FieldMapping> byDefault(Key key, Column column, PropertyProfile profile, double confidence) {
        return column.fields().isEmpty()
                ? Optional.empty()
                : new DefaultReading(column, profile, Shapes.NONE)
                        .find(Optional.empty())
                        .map(reading -> new FieldMapping(
                                profile, Rule.idOf(key, reading), reading, new Confidence(confidence, confidence)));
    }

    /** The claims of the key's fields on one page. */
    public List<Claim> claims(Entity entity, Page page, List<Field> fields, String extractor, String pattern) {
        PageContent content = page.content();
        FieldReader reader = new FieldReader(profile, content, entity, false);
        List<Claim> claims = new ArrayList<>();
        Set<Stated> seen = new HashSet<>();
        for (Field field : FieldReader.inOneLanguage(fields, profile.property())) {
            Span rest = field.span();
            for (Stated stated : reader.read(reading, field)) {
                Span span = content.spanOf(stated.text(), rest);
                rest = span.equals(rest) ? rest : new Span(span.end(), rest.end());
                if (seen.add(stated)) {
                    Claim claim = Claim.extracted(
                            entity.id(),
                            profile.property().id(),
                            typed(stated.value(), field),
                            profile.vocabulary().isFamiliar(stated.value(), entity)
                                    ? confidence.ofFamiliar()
                                    : confidence.ofUnfamiliar(),
                            Evidence.on(page, extractor, pattern, stated.text()).at(span),
                            ruleId);
                    Claim doubted = stated.doubt().map(claim::with).orElse(claim);
                    claims.add(assumesUnit() ? doubted.with(NO_UNIT) : doubted);
                }
            }
        }
        return claims;
    }

    private boolean assumesUnit() {
        return reading instanceof Reading.Numbers numbers
                && numbers.conversion().stated().isNone()
                && !profile.property().unit().isNone()
                && profile.known().isEmpty()
                && !ruleId.startsWith(Hints.RULE);
    }

    /** A new entity takes the class that markup declares, where the property has no range. */
    private Value typed(Value value, Field field) {
        return !field.type().isEmpty()
                        && profile.property().ranges().isEmpty()
                        && value instanceof EntityValue link
                        && link.isNew()
                ? link.withType(field.type())
                : value;
    }
}
