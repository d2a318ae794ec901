package dev.okele.extract.field;

import com.google.common.primitives.Doubles;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.statistics.LogisticModel;
import java.util.SortedMap;
import java.util.TreeMap;

/** The named features by which a field is taken for a property, or not. Their weights are {@link PriorWeights#fields}. */
final class FieldFeatures {
    static final String NEAR = "label is near in meaning";

    /** Beyond this, more examples settle nothing, and the label and the exact values choose between rivals. */
    private static final int MOST_EVIDENCE = 10;

    /** The right field may still be outdated or misread, which only examples can rule out. */
    private static final double MOST_BY_LABEL = 0.85;

    private final SortedMap<String, Double> values = new TreeMap<>();
    private boolean isLabelled;

    /** What the label says. Exactly one of this, {@link #provenElsewhere} and {@link #familiar} is called. */
    FieldFeatures label(PropertyMatcher.Fit fit) {
        isLabelled = fit.isAtLeast(PropertyMatcher.Fit.PART);
        return switch (fit) {
            case DECLARED -> with("label is exact", 1).with("label is declared", 1);
            case EXACT -> with("label is exact", 1);
            case STEM -> with("label has the stem", 1);
            case HEAD -> with("label is the last word", 1);
            case SYNONYM -> with("label is a synonym", 1);
            case PART -> with("label is a part", 1);
            case WORD -> with("label shares a word", 1);
            case NONE -> with("label says nothing", 1);
        };
    }

    /** Known values tied the label to the property on other sites or in other tables. */
    FieldFeatures provenElsewhere() {
        isLabelled = true;
        return with("label is proven elsewhere", 1);
    }

    /** Most of the field's values are ones that examples have for the property. */
    FieldFeatures familiar() {
        isLabelled = true;
        return with("values are familiar", 1);
    }

    /** Of all properties, this is the nearest to the label in meaning, by so much more than an unrelated one. */
    FieldFeatures near(double nearness) {
        return with(NEAR, nearness);
    }

    FieldFeatures refutedElsewhere(boolean isRefuted) {
        return with("label is refuted elsewhere", isRefuted ? 1 : 0);
    }

    /** The page itself says that the field is a value. */
    FieldFeatures declared(boolean isDeclared) {
        return with("field is markup", isDeclared && isLabelled ? 1 : 0);
    }

    /** Only its words mark the label as one, as they would a heading or an entry of a menu. */
    FieldFeatures guessed(boolean isGuess) {
        return with("label is a guess", isGuess ? 1 : 0);
    }

    /** No example of the entity's class has the property, though the class has many. */
    FieldFeatures foreign(boolean isForeign) {
        return with("property of other classes", isForeign && isLabelled ? 1 : 0);
    }

    FieldFeatures counts(RuleCounts counts) {
        double evidence = Doubles.constrainToRange(counts.evidence(isLabelled), -MOST_EVIDENCE, MOST_EVIDENCE);
        return with(evidence > 0 ? "known values for" : "known values against", Math.abs(evidence))
                .with("exact values", counts.same().hits() / (counts.same().tried() + 2))
                .with("unusual reading", counts.isUnusual() ? 1 : 0);
    }

    /** Of a field in feet and one in metres, the converted one has been rounded once more. */
    FieldFeatures reading(Reading reading) {
        boolean converts = reading instanceof Reading.Numbers numbers
                && !numbers.conversion().meant().equals(numbers.conversion().target());
        return with("converts units", converts ? 1 : 0);
    }

    SortedMap<String, Double> values() {
        return values;
    }

    /**
     * The precision to expect of a field that known values have shown to be the property's: even odds, raised by what its
     * label says beyond no label at all.
     */
    double priorPrecision(LogisticModel weights) {
        double unlabelled = weights.logOdds(
                new FieldFeatures().label(PropertyMatcher.Fit.NONE).values());
        return Math.min(MOST_BY_LABEL, LogisticModel.sigmoid(Math.max(0, weights.logOdds(values) - unlabelled)));
    }

    /** The same, for a field that has given no known value. */
    double belief(LogisticModel weights) {
        return Math.min(MOST_BY_LABEL, weights.probability(values));
    }

    private FieldFeatures with(String name, double value) {
        if (value != 0) {
            values.put(name, value);
        }
        return this;
    }
}
