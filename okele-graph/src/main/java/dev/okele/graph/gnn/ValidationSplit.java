package dev.okele.graph.gnn;

import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Splits a transductive network's examples for validation. The validation entities must be in its graph, so they stay
 * there with most properties masked, as in the paper's protocol.
 */
final class ValidationSplit {
    private static final int KEPT = 5;
    private static final int POPULAR_PER_HELD_OUT = 10;
    private static final int MAX_HELD_OUT = 200;

    /** The examples as they really are. */
    final PropertyMatrix whole;

    /** The examples as the network sees them. */
    final List<Entity> shown;

    /** From each row to the properties that are shown. */
    final Edges known;

    final int[] validationRows;

    /** The popular entities that are shown whole, in a random order. */
    final int[] popularRows;

    ValidationSplit(PropertyMatrix whole, long seed) {
        this.whole = whole;
        SplittableRandom random = SeededRandom.of(seed);
        Set<String> popularIds =
                Set.copyOf(Lists.transform(whole.withoutSparse().entities(), Entity::id));
        int[] popular = Arrays.stream(SeededRandom.shuffled(whole.rows(), random))
                .filter(row -> popularIds.contains(whole.entities().get(row).id()))
                .toArray();
        validationRows = Arrays.stream(popular)
                .filter(row -> MaskedPropertyData.canMask(whole.row(row).length))
                .limit(Math.min(MAX_HELD_OUT, popular.length / POPULAR_PER_HELD_OUT))
                .sorted()
                .toArray();
        popularRows = Arrays.stream(popular)
                .filter(row -> Arrays.binarySearch(validationRows, row) < 0)
                .toArray();
        List<Entity> entities = new ArrayList<>(whole.entities());
        for (int row : validationRows) {
            List<String> properties = List.copyOf(entities.get(row).properties());
            List<String> kept = Arrays.stream(SeededRandom.shuffled(properties.size(), random))
                    .limit(Math.min(KEPT, properties.size() / 2))
                    .mapToObj(properties::get)
                    .toList();
            entities.set(row, entities.get(row).keeping(kept));
        }
        shown = List.copyOf(entities);
        known = Edges.of(shown.stream().map(whole.properties()::of).toList(), whole.columns());
    }
}
