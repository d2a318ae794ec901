package dev.okele.graph.gnn;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Entity;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The popular entities that {@link Gnn} learns from, and that stay in its model as neighbours. It is immutable. */
final class ReferenceEntities {
    private static final int NEIGHBOURS = 50;

    /** Equation 4, with names and traits added. Properties and traits use coverage, which favours no sparse neighbour. */
    static final Map<Integer, Float> MIX = Map.of(
            NeighbourIndex.dice(SimilarityAspect.TYPE), 0.3f,
            NeighbourIndex.cover(SimilarityAspect.PROPERTY), 0.2f,
            NeighbourIndex.dice(SimilarityAspect.VALUE), 0.4f,
            NeighbourIndex.dice(SimilarityAspect.NAME), 0.2f,
            NeighbourIndex.cover(SimilarityAspect.TRAIT), 0.2f);

    /** A value, word or trait gets an embedding if this many examples have it. Rarer ones overfit, and only find neighbours. */
    private static final int MIN_HOLDERS = 20;

    private static final int MAX_EMBEDDINGS = 16_000;

    /** An entity as the network takes it: its properties, the rows of its terms' embeddings, and its neighbours. */
    static final class View {
        final int[] properties;
        final int[] features;
        final NeighbourIndex.Neighbours neighbours;

        View(int[] properties, int[] features, NeighbourIndex.Neighbours neighbours) {
            this.properties = properties;
            this.features = features;
            this.neighbours = neighbours;
        }
    }

    final List<String> ids;

    /** From each example to its properties. */
    final Edges properties;

    final TermDictionary dictionary;
    private final NeighbourIndex index;
    private final int[] embeddedTerms;

    ReferenceEntities(List<String> ids, TermDictionary dictionary, List<EncodedEntity> encoded, int columns) {
        this.ids = List.copyOf(ids);
        this.dictionary = dictionary;
        properties = Edges.of(encoded.stream().map(entity -> entity.properties).toList(), columns);
        index = new NeighbourIndex(dictionary, encoded, MIX, NEIGHBOURS);
        embeddedTerms = IntStream.range(0, dictionary.size())
                .filter(term -> dictionary.aspect(term) == SimilarityAspect.PROPERTY
                        || (dictionary.aspect(term) == SimilarityAspect.TYPE && dictionary.holders(term) > 1)
                        || (term < MAX_EMBEDDINGS && dictionary.holders(term) >= MIN_HOLDERS))
                .toArray();
    }

    /**
     * At most {@code limit} of the entities, in a random order. Classes take turns, so a small one is kept whole and
     * only large ones are thinned.
     */
    static List<Entity> sample(List<Entity> entities, int limit, SplittableRandom random) {
        Multiset<String> classSizes = HashMultiset.create();
        entities.forEach(entity -> classSizes.addAll(entity.types()));
        List<Entity> shuffled = Arrays.stream(SeededRandom.shuffled(entities.size(), random))
                .mapToObj(entities::get)
                .toList();
        Multiset<String> taken = HashMultiset.create();
        int[] turn = shuffled.stream()
                .map(entity -> entity.types().stream()
                        .min(Comparator.comparingInt(classSizes::count))
                        .orElse(""))
                .mapToInt(rarest -> taken.add(rarest, 1))
                .toArray();
        return IntStream.range(0, turn.length)
                .boxed()
                .sorted(Comparator.comparingInt(i -> turn[i]))
                .limit(limit)
                .sorted()
                .map(shuffled::get)
                .toList();
    }

    int embeddings() {
        return embeddedTerms.length;
    }

    /**
     * What the network sees of an entity.
     *
     * @param itself the entity's row if it is among these, so that it is not its own neighbour; or -1
     */
    View view(EncodedEntity entity, int itself) {
        int[] terms = entity.terms();
        int[] features = Arrays.stream(terms)
                .map(term -> Arrays.binarySearch(embeddedTerms, term))
                .filter(row -> row >= 0)
                .toArray();
        return new View(entity.properties, features, index.nearest(terms, itself));
    }
}
