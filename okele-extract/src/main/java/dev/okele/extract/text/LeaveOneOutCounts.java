package dev.okele.extract.text;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Counts the sources that give a key each label, so that one source can be left out. Not changed once it is read. */
final class LeaveOneOutCounts<T extends Comparable<T>> {
    private final Map<String, Map<T, Set<String>>> sources = new HashMap<>();

    void add(String key, T label, String source) {
        sources.computeIfAbsent(key, unused -> new TreeMap<>())
                .computeIfAbsent(label, unused -> new HashSet<>())
                .add(source);
    }

    /** The labels that other sources give, in order, with how many do. */
    Map<T, Integer> without(String source, String key) {
        Map<T, Set<String>> labels = sources.get(key);
        if (labels == null) {
            return Map.of();
        }
        Map<T, Integer> counts = new LinkedHashMap<>();
        labels.forEach((label, all) -> {
            int others = all.size() - (all.contains(source) ? 1 : 0);
            if (others > 0) {
                counts.put(label, others);
            }
        });
        return counts;
    }
}
