package dev.okele.extract.evidence;

import dev.okele.core.statistics.Proportion;
import dev.okele.core.verify.Finding;
import dev.okele.extract.field.PropertyMatcher;

/**
 * What some subjects' triples and pages show of one field or phrase, for one predicate.
 *
 * @param logOdds the log likelihood ratio that it gives the predicate's values
 * @param recall how many of the triples that other places showed to be true it had
 * @param lists how many of the records had several values in it
 * @param values how many values those records had in it together
 * @param hasMany whether it had an object for as many of those records as are taken to have a true one
 */
record Role(double logOdds, Proportion recall, Proportion lists, int values, boolean hasMany) {
    static final Role UNSEEN = new Role(0, Proportion.NONE, Proportion.NONE, 0, false);

    /** Lesser log odds arise by chance among a page's many fields. */
    private static final double TAUGHT = 2;

    /** To contradict, a field that no label vouches for needs more. */
    private static final double ESTABLISHED = 3;

    /** Greater log odds count no more, since pages and triples are not independent. */
    private static final double MOST_LOG_ODDS = 8;

    /** As for known triples: a predicate takes one value unless more than this share of its subjects have several. */
    private static final double MANY_VALUED_SHARE = 0.1;

    /** Longer lists are often a selection, so they count as whole only where other places bear that out. */
    private static final int SHORT_LIST = 4;

    private static final double RECALL_OF_LONG_LISTS = 0.4;
    private static final double WHOLE = 0.85;

    boolean isEstablished() {
        return logOdds >= ESTABLISHED && hasMany;
    }

    /** How much the triples showed, for the place or against it, from 0 to 1. */
    double strength() {
        return Math.min(1, Math.abs(logOdds) / MOST_LOG_ODDS);
    }

    /** The rank of the place's label, unless the triples have refuted that, or left no doubt that the place is the predicate's. */
    LabelRank rank(PropertyMatcher.Fit fit) {
        if (logOdds >= MOST_LOG_ODDS) {
            return LabelRank.OWN_WORDS;
        }
        return logOdds <= -TAUGHT ? LabelRank.OTHER : LabelRank.of(fit);
    }

    boolean isTaught() {
        return logOdds >= TAUGHT;
    }

    /** For a record that has so many values in the field. */
    Finding.Coverage coverage(int count, boolean isCutShort) {
        if (isCutShort) {
            return Finding.Coverage.PART_OF_LIST;
        }
        if (count <= 1 && lists.smoothed(0) <= MANY_VALUED_SHARE) {
            return Finding.Coverage.ONLY_VALUE;
        }
        boolean isShort = values + count <= SHORT_LIST * (lists.judged() + 1);
        return recall.smoothed(isShort ? 1 : RECALL_OF_LONG_LISTS) >= WHOLE
                ? Finding.Coverage.WHOLE_LIST
                : Finding.Coverage.PART_OF_LIST;
    }
}
