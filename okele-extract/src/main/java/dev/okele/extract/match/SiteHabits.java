package dev.okele.extract.match;

import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.statistics.Proportion;
import dev.okele.extract.field.Heading;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How one site lays out the pages that are known to be about examples.
 *
 * @param pages how many of them were seen
 * @param deviations how many of them had each {@link Deviation}, by its feature, or a heading with another name
 * @param labels the property that each label was seen to state, by the label's key
 * @param usualLabels those of the labels that most of the pages have
 */
record SiteHabits(int pages, Map<String, Integer> deviations, Map<String, String> labels, List<String> usualLabels) {
    static final SiteHabits UNKNOWN = new SiteHabits(0, Map.of(), Map.of(), List.of());

    /** One page in so many is assumed to have a deviation. */
    private static final int USUAL_ONE_IN = 10;

    /** How surprising a deviation is here: 1 on an unknown site, less where it is the habit, and more where it is unseen. */
    double surprise(Deviation deviation) {
        double rate = new Proportion(deviations.getOrDefault(deviation.feature, 0), pages).smoothed(1.0 / USUAL_ONE_IN);
        return Math.max(isSuspect(deviation) ? 1 : 0, -Math.log(rate) / Math.log(USUAL_ONE_IN));
    }

    /**
     * Whether it makes the name a related thing's. Such a page states the entity's facts too, so that a few of them among the
     * examples' prove nothing, unless it is the way of most pages here.
     */
    boolean isSuspect(Deviation deviation) {
        return deviation.suggestsAnother()
                && deviation != Deviation.SUFFIX
                && 2 * deviations.getOrDefault(deviation.feature, 0) <= pages;
    }

    /** Whether an example's page was headed by some other name, such as an official one. */
    boolean hasOtherHeadings() {
        return deviations.containsKey(RecordFeatures.HEADING_DIFFERS);
    }

    /** Whether a page lacks most of the usual labels, as one about another kind of thing does. */
    boolean lacksFields(Page page) {
        if (usualLabels.size() < 2) {
            return false;
        }
        Set<String> present = page.view(LABELS);
        return 2 * usualLabels.stream().filter(present::contains).count() < usualLabels.size();
    }

    static String keyOf(Field field) {
        return Heading.of(field.label()).key();
    }

    static final Page.View<Set<String>> LABELS = page ->
            page.content().topic().fields().stream().map(SiteHabits::keyOf).collect(Collectors.toSet());
}
