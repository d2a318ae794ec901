package dev.okele.core.verify;

import dev.okele.core.claim.Source;
import dev.okele.core.statistics.Proportion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How often each source's evidence was for a true triple. A source with few findings backs off to its prefixes. */
final class SourceQualities {
    /** A source that has spoken this often, and never for a true triple, is dropped (section 5.1). */
    private static final int OFTEN = 15;

    /** Above the pattern, sources have too little in common to speak for one another. */
    private static final int SHORTEST_PREFIX = 3;

    private final Map<List<String>, Proportion> counts = new HashMap<>();

    SourceQualities(Iterable<Finding> findings, KnownTriples known) {
        Set<List<?>> counted = new HashSet<>();
        for (Finding finding : findings) {
            known.label(finding.triple()).ifPresent(isTrue -> {
                for (List<String> prefix : prefixes(finding.source())) {
                    if (counted.add(List.of(prefix, finding.triple()))) {
                        counts.merge(prefix, new Proportion(isTrue ? 1 : 0, 1), Proportion::plus);
                    }
                }
            });
        }
    }

    boolean isDropped(Finding finding) {
        return isDropped(finding.source());
    }

    boolean isDropped(Source source) {
        for (List<String> prefix : prefixes(source)) {
            if (count(prefix).judged() >= OFTEN && count(prefix).right() == 0) {
                return true;
            }
        }
        return false;
    }

    double precision(Finding finding) {
        return precision(finding.source(), finding.prior());
    }

    double precision(Source source, double prior) {
        double precision = prior;
        for (List<String> prefix : prefixes(source)) {
            precision = count(prefix).smoothed(precision);
        }
        return precision;
    }

    private Proportion count(List<String> prefix) {
        return counts.getOrDefault(prefix, Proportion.NONE);
    }

    private static List<List<String>> prefixes(Source source) {
        List<String> path = source.path();
        int longest = path.size() - (path.get(path.size() - 1).isEmpty() ? 1 : 0);
        List<List<String>> prefixes = new ArrayList<>();
        for (int length = SHORTEST_PREFIX; length <= longest; length++) {
            prefixes.add(path.subList(0, length));
        }
        return prefixes;
    }
}
