package dev.okele.extract.text;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.Keep;
import dev.okele.core.store.Storable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the hashed features that several examples have. One that only a single example has would be memorised. */
final class FeatureIndex implements Storable<FeatureIndex.Stored> {
    private static final int MAX_SLOTS = 1 << 21;
    private static final int SEVERAL = -1;

    /** By the low bits of a feature: its row plus one, or 0 if it has none. */
    private final int[] slots;

    private int size;

    /** Gives rows to at most {@code maxRows} features, first to those that first prove common. */
    FeatureIndex(List<LabelledPage> pages, int maxRows) {
        long occurrences = pages.stream()
                .flatMap(page -> page.bags().stream())
                .flatMap(bag -> Arrays.stream(bag.features()))
                .mapToLong(features -> features.length)
                .sum();
        slots = new int[Integer.highestOneBit((int) Math.min(MAX_SLOTS, 16 * occurrences + 1))];
        int[] firstExample = new int[slots.length];
        Map<String, Integer> numbers = new HashMap<>();
        for (LabelledPage page : pages) {
            int example = numbers.computeIfAbsent(page.source().entity().id(), id -> numbers.size() + 1);
            for (EncodedBag bag : page.bags()) {
                for (int[] features : bag.features()) {
                    count(features, example, firstExample, maxRows);
                }
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Stored(int slots, int[] slotOfRow) {}

    @Keep
    private FeatureIndex(Stored stored) {
        checkArgument(stored.slots() <= MAX_SLOTS && Integer.bitCount(stored.slots()) == 1, "a wrong number of slots");
        slots = new int[stored.slots()];
        for (int slot : stored.slotOfRow()) {
            slots[slot] = ++size;
        }
    }

    @Override
    public Stored stored() {
        int[] slotOfRow = new int[size];
        for (int slot = 0; slot < slots.length; slot++) {
            if (slots[slot] > 0) {
                slotOfRow[slots[slot] - 1] = slot;
            }
        }
        return new Stored(slots.length, slotOfRow);
    }

    private void count(int[] features, int example, int[] firstExample, int maxRows) {
        for (int feature : features) {
            int slot = feature & (slots.length - 1);
            if (firstExample[slot] == 0) {
                firstExample[slot] = example;
            } else if (firstExample[slot] != example && firstExample[slot] != SEVERAL && size < maxRows) {
                firstExample[slot] = SEVERAL;
                slots[slot] = ++size;
            }
        }
    }

    int size() {
        return size;
    }

    /** The bags with rows in place of their hashed features. */
    List<EncodedBag> number(List<EncodedBag> bags) {
        return bags.stream()
                .map(bag -> new EncodedBag(
                        Arrays.stream(bag.features()).map(this::rowsOf).toArray(int[][]::new),
                        bag.priors(),
                        bag.cued(),
                        bag.cuePrior(),
                        bag.fitting()))
                .toList();
    }

    private int[] rowsOf(int[] features) {
        int[] rows = new int[features.length];
        int count = 0;
        for (int feature : features) {
            rows[count] = slots[feature & (slots.length - 1)] - 1;
            count += rows[count] < 0 ? 0 : 1;
        }
        return Arrays.copyOf(rows, count);
    }
}
