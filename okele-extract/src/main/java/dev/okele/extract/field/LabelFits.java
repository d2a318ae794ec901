package dev.okele.extract.field;

import com.google.common.collect.Comparators;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.page.FieldLabel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The properties that fields' labels name. No example bears on that, so the folds of one training share it. Thread-safe. */
public final class LabelFits {
    private static final int SCOPES_KEPT = 100;
    private static final int LABELS_KEPT = 50_000;

    /**
     * What one label names.
     *
     * @param fits by property id
     * @param narrower the one property whose longer name ends in the label, if none has the label's own words
     */
    record Named(Map<String, PropertyMatcher.Fit> fits, Optional<String> narrower) {}

    private record Among(Set<String> properties, Set<String> classWords) {}

    private record LabelInLanguage(List<String> lines, String iri, Language language) {}

    private final Schema schema;
    private final Map<String, String> descriptions = new HashMap<>();
    private final BoundedMemo<Among, BoundedMemo<LabelInLanguage, Named>> known =
            new BoundedMemo<>(SCOPES_KEPT, this::newMemo);

    public LabelFits(Training training) {
        this.schema = training.schema();
        training.kb().declarations().stream()
                .filter(declared -> !declared.description().isEmpty())
                .forEach(declared -> descriptions.put(declared.id(), declared.description()));
    }

    Function<Column, Named> in(FieldMapper.Scope scope) {
        BoundedMemo<LabelInLanguage, Named> ofScope = known.get(new Among(scope.properties(), scope.classWords()));
        return column -> ofScope.get(new LabelInLanguage(
                column.label().lines(), column.label().iri(), column.page().language()));
    }

    private BoundedMemo<LabelInLanguage, Named> newMemo(Among among) {
        List<Property> properties =
                among.properties().stream().map(schema::property).toList();
        return new BoundedMemo<>(
                LABELS_KEPT,
                label -> named(
                        new FieldLabel(label.lines(), "", label.iri()),
                        PropertyMatcher.of(label.language()),
                        properties,
                        among.classWords()));
    }

    private Named named(FieldLabel label, PropertyMatcher matcher, List<Property> properties, Set<String> classWords) {
        Map<String, PropertyMatcher.Fit> fits = new HashMap<>();
        PropertyMatcher.Fit best = PropertyMatcher.Fit.NONE;
        for (PropertyMatcher.Match match : matcher.best(label, properties, classWords)) {
            fits.put(match.property().id(), match.fit());
            best = Comparators.min(best, match.fit());
        }
        String name = Heading.of(label).name();
        List<String> narrower = new ArrayList<>();
        for (Property property : best.isAtLeast(PropertyMatcher.Fit.STEM) ? List.<Property>of() : properties) {
            if (matcher.isBroader(name, property)) {
                narrower.add(property.id());
            }
            String description = descriptions.get(property.id());
            if (description != null
                    && !best.isAtLeast(PropertyMatcher.Fit.SYNONYM)
                    && matcher.isDefinedBy(name, property, description, classWords)) {
                fits.put(property.id(), PropertyMatcher.Fit.SYNONYM);
            }
        }
        return new Named(fits, narrower.size() == 1 ? Optional.of(narrower.get(0)) : Optional.empty());
    }
}
