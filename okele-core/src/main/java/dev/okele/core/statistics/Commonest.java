package dev.okele.core.statistics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Internal: the mode of some items. */
public final class Commonest {
    private Commonest() {}

    /** Of several that are equally common, the one that comes first. */
    public static <T> T of(List<T> items, T ifNone) {
        Map<T, Integer> counts = new LinkedHashMap<>();
        for (T item : items) {
            counts.merge(item, 1, Integer::sum);
        }
        T commonest = ifNone;
        int most = 0;
        for (Map.Entry<T, Integer> item : counts.entrySet()) {
            if (item.getValue() > most) {
                commonest = item.getKey();
                most = item.getValue();
            }
        }
        return commonest;
    }
}
