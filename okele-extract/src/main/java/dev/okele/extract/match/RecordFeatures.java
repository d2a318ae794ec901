package dev.okele.extract.match;

import dev.okele.core.learn.PriorWeights;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The named features by which a record is taken for an entity, or not. Their weights are {@link PriorWeights#records}. */
final class RecordFeatures {
    static final String SAME_ID = "same id";
    static final String SITE_PRIOR = "site has few namesakes";
    static final String KNOWN_FACTS = "known facts";
    static final String QUALIFIER_STATED = "qualifier is stated";
    static final String QUALIFIER_NAMES_CLASS = "qualifier names its class";
    static final String QUALIFIER_NAMES_OTHER_KIND = "qualifier names another kind";
    static final String SAID_TO_BE_OTHER = "said to be another kind";
    static final String MAY_BE_OTHER = "may be another kind";
    static final String FOREIGN_NAME = "name is a foreign word";
    static final String OTHER_YEAR = "of another year";
    static final String OTHER_ID = "other id";
    static final String NAME_ABSENT = "name is absent";
    static final String LONGER_NAME = "a longer name fits";
    static final String SECOND_NAME = "second name is its own";
    static final String HEADING_DIFFERS = "heading has another name";
    static final String ERROR_PAGE = "heading reports an error";
    static final String NAME_LENGTH = "words in the name";
    static final String KNOWN_NAMESAKES = "namesakes in the knowledge base";
    static final String CRAWL_NAMESAKES = "namesakes in the crawl";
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

    /** Past so many words a name gets no rarer, and past so many bearers no commoner. */
    private static final int MOST_COUNTED = 6;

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

    /** What stands around the name, each deviation by how surprising it is on the site. */
    RecordFeatures withWrapping(Wrapping wrapping, SiteHabits site) {
        wrapping.deviations().forEach(deviation -> with(deviation.feature, site.surprise(deviation)));
        return with(SECOND_NAME, wrapping.hasSecondName());
    }

    /** A long name is seldom borne twice, and one that the knowledge base has twice is likely to be borne again. */
    RecordFeatures withRarity(String name, int bearers) {
        return with(
                        NAME_LENGTH,
                        isPlainName() && likeness.isAtLeast(NameMatcher.Likeness.NEAR)
                                ? Math.min(NameKeys.length(name), MOST_COUNTED) - 1
                                : 0)
                .with(KNOWN_NAMESAKES, isConfirmed() ? 0 : commonness(bearers));
    }

    static double commonness(long bearers) {
        return Math.log((double) Math.max(1, Math.min(bearers, MOST_COUNTED)));
    }

    /** Whether the record is called just what the entity is, so that it is a namesake if it is not the entity. */
    boolean isPlainName() {
        return Stream.concat(
                        Stream.of(NAME_ABSENT, LONGER_NAME, HEADING_DIFFERS, ERROR_PAGE),
                        Stream.of(Deviation.values())
                                .filter(one -> one != Deviation.LACKS_FIELDS && one != Deviation.SECOND_NAME)
                                .map(one -> one.feature))
                .allMatch(feature -> get(feature) == 0);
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
