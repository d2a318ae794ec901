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

    /** A prefix of some sources' paths. */
    private static final class Node {
        final Map<String, Node> longer = new HashMap<>();
        Proportion count = Proportion.NONE;
    }

    private final Node root = new Node();

    SourceQualities(Iterable<Finding> findings, KnownTriples known) {
        Set<List<?>> counted = new HashSet<>();
        for (Finding finding : findings) {
            known.label(finding.triple()).ifPresent(isTrue -> {
                List<String> path = finding.source().path();
                Node node = root;
                for (int length = 1; length <= longest(path); length++) {
                    node = node.longer.computeIfAbsent(path.get(length - 1), unused -> new Node());
                    if (length >= SHORTEST_PREFIX && counted.add(List.of(node, finding.triple()))) {
                        node.count = node.count.plus(new Proportion(isTrue ? 1 : 0, 1));
                    }
                }
            });
        }
    }

    boolean isDropped(Finding finding) {
        return isDropped(finding.source());
    }

    boolean isDropped(Source source) {
        for (Proportion count : counts(source)) {
            if (count.judged() >= OFTEN && count.right() == 0) {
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
        for (Proportion count : counts(source)) {
            precision = count.smoothed(precision);
        }
        return precision;
    }

    /** Those of its prefixes, the shortest first. */
    private List<Proportion> counts(Source source) {
        List<String> path = source.path();
        List<Proportion> counts = new ArrayList<>(path.size());
        Node node = root;
        for (int length = 1; length <= longest(path); length++) {
            node = node == null ? null : node.longer.get(path.get(length - 1));
            if (length >= SHORTEST_PREFIX) {
                counts.add(node == null ? Proportion.NONE : node.count);
            }
        }
        return counts;
    }

    private static int longest(List<String> path) {
        return path.size() - (path.get(path.size() - 1).isEmpty() ? 1 : 0);
    }
}
