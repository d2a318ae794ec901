package dev.okele.extract.evidence;

import dev.okele.extract.field.PropertyMatcher;

/** How plainly a label names a predicate, from best to worst. Of two fields that disagree, the one of the better rank is believed. */
enum LabelRank {
    OWN_WORDS,
    SYNONYM,
    OTHER;

    static LabelRank of(PropertyMatcher.Fit fit) {
        return fit.isAtLeast(PropertyMatcher.Fit.STEM)
                ? OWN_WORDS
                : fit.isAtLeast(PropertyMatcher.Fit.SYNONYM) ? SYNONYM : OTHER;
    }

    boolean isAbove(LabelRank other) {
        return compareTo(other) < 0;
    }
}
