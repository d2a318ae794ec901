package dev.okele.extract.match;

import dev.okele.core.learn.PriorWeights;
import dev.okele.extract.name.NameMatcher;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The named features by which a record is taken for an entity, or not. Their weights are {@link PriorWeights#records}. */
final class RecordFeatures {
    static final String SAME_ID = "same id";
    static final String SITE_PRIOR = "site has few namesakes";
    static final String KNOWN_FACTS = "known facts";
    static final String QUALIFIER_STATED = "qualifier is stated";
    static final String QUALIFIER_NAMES_CLASS = "qualifier names its class";
    static final String BORROWED_TITLE = "borrowed title";
    static final String CLASS_NAMED = "class is named";
    static final String OTHER_CLASS = "other class";
    static final String HEADING_NAMES_OTHER_CLASS = "heading names another class";
    static final String ROWS_OF_CLASS = "rows of its class";
    static final String ROWS_OF_OTHER_CLASSES = "rows of other classes";
    static final String ROWS_CONTRADICT = "other rows contradict";
    static final String MAIN_ITEM = "main item";
    static final String NESTED_ITEM = "nested item";

    private static final String UNCONFIRMED = "doubtful name is unconfirmed";

    /** The log likelihood ratio of one distinctive fact, stated or contradicted. */
    static final int ONE_FACT = 2;

    private final SortedMap<String, Double> values = new TreeMap<>(Map.of("bias", 1.0));
    private final NameMatcher.Likeness likeness;

    RecordFeatures(NameMatcher.Likeness likeness) {
        this.likeness = likeness;
        with("name is near", likeness == NameMatcher.Likeness.NEAR);
        with("name is short", likeness == NameMatcher.Likeness.SHORT);
        with("name is doubtful", likeness == NameMatcher.Likeness.DOUBTFUL);
    }

    NameMatcher.Likeness likeness() {
        return likeness;
    }

    RecordFeatures with(String name, boolean holds) {
        return with(name, holds ? 1 : 0);
    }

    RecordFeatures with(String name, double value) {
        if (value != 0) {
            values.put(name, value);
        }
        return this;
    }

    /**
     * The facts of a record with fields, and whether it states the entity's qualifier (1) or another year (-1). The right
     * class does not make up for a wrong fact there, since most namesakes in a list are of its class.
     */
    RecordFeatures withFieldFacts(double evidence, int qualifier) {
        double all = evidence + qualifier * (ONE_FACT + 1);
        return with(KNOWN_FACTS, evidence)
                .with(QUALIFIER_STATED, qualifier)
                .with("facts contradict", all <= -ONE_FACT)
                .with(UNCONFIRMED, likeness == NameMatcher.Likeness.DOUBTFUL && all < ONE_FACT);
    }

    /** The facts that stand anywhere on a page, whose class has been judged. */
    RecordFeatures withPageFacts(double evidence) {
        boolean hasClass = get(CLASS_NAMED) + get(QUALIFIER_NAMES_CLASS) > 0;
        return with(KNOWN_FACTS, evidence)
                .with(UNCONFIRMED, likeness == NameMatcher.Likeness.DOUBTFUL && evidence <= 0 && !hasClass);
    }

    double get(String name) {
        return values.getOrDefault(name, 0.0);
    }

    /** Whether the record has the entity's id, or states its known facts. */
    boolean isConfirmed() {
        return get(SAME_ID) > 0 || get(KNOWN_FACTS) > 0;
    }

    SortedMap<String, Double> values() {
        return values;
    }
}
