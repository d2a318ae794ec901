package dev.okele.graph.gnn;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Seeded generators, shuffling and batching. */
final class SeededRandom {
    private SeededRandom() {}

    /** A generator of its own for one part of a run, so that it does not matter which thread gets to it, or when. */
    static SplittableRandom of(long seed, int... part) {
        Hasher hasher = Hashing.murmur3_128().newHasher().putLong(seed);
        Arrays.stream(part).forEach(hasher::putInt);
        return new SplittableRandom(hasher.hash().asLong());
    }

    /** The numbers below {@code size} in a random order. */
    static int[] shuffled(int size, SplittableRandom random) {
        int[] order = new int[size];
        for (int i = 0; i < size; i++) {
            int j = random.nextInt(i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        return order;
    }

    /** Cuts an array into chunks of at most {@code size}. */
    static List<int[]> chunks(int[] all, int size) {
        return IntStream.iterate(0, from -> from < all.length, from -> from + size)
                .mapToObj(from -> Arrays.copyOfRange(all, from, Math.min(all.length, from + size)))
                .toList();
    }
}
