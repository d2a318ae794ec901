package dev.okele.core.verify;

import dev.okele.core.claim.Source;
import dev.okele.core.statistics.Proportion;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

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
        return prefixes(source).stream()
                .map(this::count)
                .anyMatch(count -> count.judged() >= OFTEN && count.right() == 0);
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
        return IntStream.rangeClosed(
                        SHORTEST_PREFIX,
                        path.size() - (path.get(path.size() - 1).isEmpty() ? 1 : 0))
                .mapToObj(length -> path.subList(0, length))
                .toList();
    }
}
