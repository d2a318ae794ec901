package dev.okele.fusion.auto;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A bounded sample of numbers that does not depend on their order, or on how they were split: each has a key, and those
 * whose key's hash starts with enough zeros are kept.
 */
final class NumberSample implements Serializable {
    private static final int MOST_KEPT = 50_000;

    private double[] sizes = new double[8];
    private int[] levels = new int[8];
    private int kept;
    private int lowestLevel;

    void add(long key, double size) {
        keep(Long.numberOfLeadingZeros(new SplittableRandom(key).nextLong()), size);
    }

    void addAll(NumberSample other) {
        raiseLevelTo(Math.max(lowestLevel, other.lowestLevel));
        for (int i = 0; i < other.kept; i++) {
            keep(other.levels[i], other.sizes[i]);
        }
    }

    double interquartileRange() {
        double[] sorted = Arrays.stream(sizes, 0, kept).sorted().toArray();
        return kept == 0 ? 0 : sorted[(int) (kept * 0.75)] - sorted[kept / 4];
    }

    private void keep(int level, double size) {
        if (level < lowestLevel) {
            return;
        }
        sizes = Doubles.ensureCapacity(sizes, kept + 1, kept);
        levels = Ints.ensureCapacity(levels, kept + 1, kept);
        sizes[kept] = size;
        levels[kept++] = level;
        while (kept > MOST_KEPT) {
            raiseLevelTo(lowestLevel + 1);
        }
    }

    private void raiseLevelTo(int level) {
        int before = kept;
        lowestLevel = level;
        kept = 0;
        for (int i = 0; i < before; i++) {
            if (levels[i] >= level) {
                sizes[kept] = sizes[i];
                levels[kept++] = levels[i];
            }
        }
    }
}
