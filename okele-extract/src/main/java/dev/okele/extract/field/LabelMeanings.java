package dev.okele.extract.field;

import dev.okele.core.kb.Property;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares labels with names by a {@link LabelSimilarity}, for the labels whose words name nothing. Thread-safe. */
public record LabelMeanings(LabelSimilarity similarity) {
    /** Up to here, two texts have no more in common than their field. */
    private static final double UNRELATED = 0.3;

    private static final int LONGEST_LABEL = 60;

    /** The property that a label is nearest to, and by how much it is nearer than an unrelated one. */
    record Nearest(String property, double nearness) {}

    public boolean isUsed() {
        return !similarity.equals(LabelSimilarity.NONE);
    }

    /** Names what is about to be compared. */
    public void expect(Stream<FieldLabel> labels, Stream<String> names) {
        similarity.expect(Stream.concat(labels.map(LabelMeanings::wording), names.map(LabelMeanings::plain))
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList());
    }

    /** 0 unless the label is nearer to the name than an unrelated one is. */
    public double nearness(FieldLabel label, String name) {
        String wording = wording(label);
        String named = plain(name);
        return wording.isEmpty() || named.isEmpty() ? 0 : Math.max(0, similarity.between(wording, named) - UNRELATED);
    }

    Optional<Nearest> nearest(FieldLabel label, List<Property> properties) {
        return properties.stream()
                .map(property -> new Nearest(property.id(), nearness(label, property.label())))
                .filter(found -> found.nearness() > 0)
                .max(Comparator.comparingDouble(Nearest::nearness));
    }

    private static String wording(FieldLabel label) {
        String name = Heading.of(label).name();
        return name.length() > LONGEST_LABEL || !Names.hasLetter(name) ? "" : plain(name);
    }

    private static String plain(String name) {
        return Brackets.without(name).strip().toLowerCase(Locale.ROOT);
    }
}
