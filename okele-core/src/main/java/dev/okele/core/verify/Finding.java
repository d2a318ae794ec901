package dev.okele.core.verify;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import dev.okele.core.claim.Evidence;
import dev.okele.core.claim.Source;
import dev.okele.core.page.Page;
import dev.okele.core.page.Sites;
import java.util.List;
import java.util.Map;

/**
 * One piece of evidence for a triple.
 *
 * @param evidence its provenance: the URL or else the name of the store, the system as the extractor, and the pattern
 * @param detail what tells this source from others of its pattern on its site, such as a field's label; or empty
 * @param prior how often such evidence is taken to be right before any known triple is seen
 * @param features what the prior was worked out from, under the names of the {@linkplain Vertical#weights weights}; may be empty
 */
public record Finding(
        Triple triple,
        Evidence evidence,
        String detail,
        double prior,
        Coverage coverage,
        Map<String, Double> features) {
    /** How many of the predicate's values the place that it was read from gives. */
    public enum Coverage {
        /** Nothing shows that, as in a sentence. */
        UNKNOWN,
        /** The predicate takes one value, and this is it. */
        ONLY_VALUE,
        /** It is an item of a list that has them all. */
        WHOLE_LIST,
        /** It is an item of a list that may leave some out. */
        PART_OF_LIST
    }

    public Finding {
        checkArgument(prior > 0 && prior < 1, "prior must be between 0 and 1, not %s", prior);
        features = ImmutableSortedMap.copyOf(features);
    }

    /** Evidence that says nothing of the predicate's other values, with a prior of its collector's choosing. */
    public Finding(Triple triple, Evidence evidence, String detail, double prior) {
        this(triple, evidence, detail, prior, Coverage.UNKNOWN, Map.of());
    }

    /** The same finding, for another triple or from another place. */
    Finding with(Triple other, Evidence place) {
        return new Finding(other, place, detail, prior, coverage, features);
    }

    /** Those of the findings that are on one predicate. */
    static List<Finding> on(String predicate, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.triple().predicate().equals(predicate))
                .toList();
    }

    /** This finding, with its evidence {@linkplain Evidence#placedOn placed on} the page that has its address. */
    Finding placedOn(Map<String, Page> pages) {
        Page page = pages.get(evidence.url());
        Evidence placed = page == null ? evidence : evidence.placedOn(page);
        return placed.place().equals(evidence.place()) ? this : with(triple, placed);
    }

    /** Who is counted: the site, or the store. */
    public String voice() {
        return isFromPage() ? Sites.of(evidence.url()) : evidence.url();
    }

    boolean isFromPage() {
        return Sites.isUrl(evidence.url()) || evidence.url().contains(".");
    }

    /** Whose reliability is learned. Predicate and pattern come before the site, since they matter more. */
    public Source source() {
        return Source.of(evidence.extractor(), triple.predicate(), evidence.pattern(), voice(), detail);
    }
}
