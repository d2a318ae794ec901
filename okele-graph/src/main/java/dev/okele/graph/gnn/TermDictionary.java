package dev.okele.graph.gnn;

import dev.okele.core.kb.Entity;
import dev.okele.graph.usage.PropertyIndex;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The terms of some entities, numbered from the commonest to the rarest. It is immutable. */
final class TermDictionary {
    private final PropertyIndex properties;
    private final long[] sortedTerms;
    private final int[] numberOfSorted;
    private final SimilarityAspect[] aspects;
    private final int[] holders;
    private final float[] weights;

    TermDictionary(List<Entity> entities, PropertyIndex properties) {
        this.properties = properties;
        long[] all =
                entities.stream().flatMapToLong(TermDictionary::distinctTerms).toArray();
        Arrays.sort(all);
        int[] firsts = IntStream.rangeClosed(0, all.length)
                .filter(i -> i == 0 || i == all.length || all[i] != all[i - 1])
                .toArray();
        int size = firsts.length - 1;
        sortedTerms = new long[size];
        long[] byHolders = new long[size];
        for (int place = 0; place < size; place++) {
            sortedTerms[place] = all[firsts[place]];
            byHolders[place] = (long) (firsts[place] - firsts[place + 1]) << Integer.SIZE | place;
        }
        Arrays.sort(byHolders);
        numberOfSorted = new int[size];
        aspects = new SimilarityAspect[size];
        holders = new int[size];
        weights = new float[size];
        for (int term = 0; term < size; term++) {
            int place = (int) byHolders[term];
            numberOfSorted[place] = term;
            aspects[term] = TermHasher.aspect(sortedTerms[place]);
            holders[term] = firsts[place + 1] - firsts[place];
            weights[term] = aspects[term].weight(entities.size(), holders[term]);
        }
    }

    int size() {
        return holders.length;
    }

    SimilarityAspect aspect(int term) {
        return aspects[term];
    }

    /** The term's document frequency: how many of the entities have it. */
    int holders(int term) {
        return holders[term];
    }

    /** See {@link SimilarityAspect#weight}. */
    float weight(int term) {
        return weights[term];
    }

    /** Encodes any entity. Types, properties and terms that are not in the dictionary are left out. */
    EncodedEntity encode(Entity entity) {
        int[] known = properties.of(entity);
        int[][] factTerms = Arrays.stream(known)
                .mapToObj(properties::id)
                .map(id -> numbers(TermHasher.ofFact(id, entity.values(id))))
                .toArray(int[][]::new);
        return new EncodedEntity(
                known, numbers(TermHasher.ofTypes(entity)), numbers(TermHasher.ofName(entity)), factTerms);
    }

    private int[] numbers(long[] terms) {
        return Arrays.stream(terms)
                .mapToInt(term -> Arrays.binarySearch(sortedTerms, term))
                .filter(place -> place >= 0)
                .map(place -> numberOfSorted[place])
                .toArray();
    }

    private static LongStream distinctTerms(Entity entity) {
        return Stream.concat(
                        Stream.of(TermHasher.ofTypes(entity), TermHasher.ofName(entity)),
                        entity.facts().entrySet().stream()
                                .map(fact -> TermHasher.ofFact(fact.getKey(), fact.getValue())))
                .flatMapToLong(Arrays::stream)
                .distinct();
    }
}
