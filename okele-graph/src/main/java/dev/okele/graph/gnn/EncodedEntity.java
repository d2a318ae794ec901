package dev.okele.graph.gnn;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.SplittableRandom;

/** An entity's property and term numbers. The terms are grouped by their origin, so that any fact can be masked. */
final class EncodedEntity {
    /** Ascending. */
    final int[] properties;

    private final int[] typeTerms;
    private final int[] nameTerms;
    private final int[][] factTerms;

    EncodedEntity(int[] properties, int[] typeTerms, int[] nameTerms, int[][] factTerms) {
        this.properties = properties;
        this.typeTerms = typeTerms;
        this.nameTerms = nameTerms;
        this.factTerms = factTerms;
    }

    /** The entity as it would be with only {@code count} of its properties, drawn at random. */
    EncodedEntity cutDown(int count, SplittableRandom random) {
        int[] places = Arrays.copyOf(SeededRandom.shuffled(properties.length, random), count);
        Arrays.sort(places);
        return new EncodedEntity(
                Arrays.stream(places).map(place -> properties[place]).toArray(),
                typeTerms,
                nameTerms,
                Arrays.stream(places).mapToObj(place -> factTerms[place]).toArray(int[][]::new));
    }

    EncodedEntity withoutTypes() {
        return new EncodedEntity(properties, new int[0], nameTerms, factTerms);
    }

    /** Each term once, ascending. */
    int[] terms() {
        int[] all = Ints.concat(typeTerms, nameTerms, Ints.concat(factTerms));
        Arrays.sort(all);
        int size = 0;
        for (int term : all) {
            if (size == 0 || all[size - 1] != term) {
                all[size++] = term;
            }
        }
        return Arrays.copyOf(all, size);
    }
}
