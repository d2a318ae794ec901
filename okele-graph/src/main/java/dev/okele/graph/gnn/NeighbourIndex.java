package dev.okele.graph.gnn;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the entities that are most like a given one, by equations 1 to 4. An inverted index proposes a bounded number
 * of candidates that share the entity's rarest terms, and only those are compared with it. It is immutable.
 */
final class NeighbourIndex {
    private static final int ASPECTS = SimilarityAspect.ALL.size();

    /** Two for each aspect: {@link #dice} and {@link #cover}. */
    static final int MEASURES = 2 * ASPECTS;

    private static final int CANDIDATES_PER_NEIGHBOUR = 8;

    /** For a posting list this long, testing each candidate for the term is cheaper than walking the list. */
    private static final int LONG_LIST = 256;

    /** The nearest entities, and for each of the {@link #MEASURES} a row of their similarities. */
    static final class Neighbours {
        final int[] rows;
        final float[][] measures;

        Neighbours(int[] rows, float[][] measures) {
            this.rows = rows;
            this.measures = measures;
        }
    }

    private final TermDictionary dictionary;
    private final float[] mix = new float[MEASURES];
    private final int[] usedMeasures;
    private final int neighbours;
    private final Edges holders;
    private final long[][] holdersOfCommonTerms;
    private final float[][] totalsByRow;

    /**
     * Indexes entities, which should be in a random order: only the start of a long posting list becomes candidates.
     *
     * @param mix the weight of each measure in equation 4
     */
    NeighbourIndex(TermDictionary dictionary, List<EncodedEntity> entities, Map<Integer, Float> mix, int neighbours) {
        this.dictionary = dictionary;
        this.neighbours = neighbours;
        mix.forEach((measure, weight) -> this.mix[measure] = weight);
        usedMeasures =
                mix.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
        List<int[]> terms = entities.stream().map(EncodedEntity::terms).toList();
        holders = Edges.of(terms, dictionary.size()).reversed();
        holdersOfCommonTerms = IntStream.range(0, dictionary.size())
                .takeWhile(term -> dictionary.holders(term) >= LONG_LIST)
                .mapToObj(term -> {
                    long[] bits = new long[entities.size() / Long.SIZE + 1];
                    Arrays.stream(holders.targetsOf(term)).forEach(row -> bits[row / Long.SIZE] |= 1L << row);
                    return bits;
                })
                .toArray(long[][]::new);
        totalsByRow = terms.stream().map(this::totals).toArray(float[][]::new);
    }

    /** The measure of equations 1 to 3: twice the weight of the shared terms, over the weight of both entities' terms. */
    static int dice(SimilarityAspect aspect) {
        return 2 * place(aspect);
    }

    /** The share of the entity's own terms that the neighbour has. Unlike {@link #dice}, it favours no sparse neighbour. */
    static int cover(SimilarityAspect aspect) {
        return 2 * place(aspect) + 1;
    }

    /**
     * The nearest entities to one with these terms.
     *
     * @param itself the entity's own row, which is no neighbour; or -1
     */
    Neighbours nearest(int[] terms, int itself) {
        Candidates candidates = propose(terms, itself);
        float[][] shared = sharedWeights(terms, candidates);
        float[] own = totals(terms);
        float[] similarities = new float[candidates.size];
        for (int measure : usedMeasures) {
            float weight = mix[measure];
            float[] ofMeasure = measures(measure, shared[measure / 2], own, candidates.rows);
            for (int candidate = 0; candidate < similarities.length; candidate++) {
                similarities[candidate] += weight * ofMeasure[candidate];
            }
        }
        int[] best = best(similarities);
        int[] rows = new int[best.length];
        float[][] sharedByBest = new float[ASPECTS][best.length];
        for (int i = 0; i < best.length; i++) {
            rows[i] = candidates.rows[best[i]];
            for (int aspect = 0; aspect < ASPECTS; aspect++) {
                sharedByBest[aspect][i] = shared[aspect][best[i]];
            }
        }
        float[][] measures = new float[MEASURES][];
        Arrays.setAll(measures, measure -> measures(measure, sharedByBest[measure / 2], own, rows));
        return new Neighbours(rows, measures);
    }

    /** The most similar candidates, in order; of two that are alike, the earlier. Few are kept, so not all are sorted. */
    private int[] best(float[] similarities) {
        int[] best = new int[Math.min(neighbours, similarities.length)];
        int size = 0;
        for (int candidate = 0; candidate < similarities.length; candidate++) {
            float similarity = similarities[candidate];
            if (size < best.length || similarity > similarities[best[size - 1]]) {
                size = Math.min(best.length, size + 1);
                int place = size - 1;
                for (; place > 0 && similarity > similarities[best[place - 1]]; place--) {
                    best[place] = best[place - 1];
                }
                best[place] = candidate;
            }
        }
        return best;
    }

    private Candidates propose(int[] terms, int itself) {
        Candidates candidates = new Candidates(itself);
        // The rarest class goes first, so that chance matches in other classes cannot crowd it out.
        for (int i = terms.length - 1; i >= 0; i--) {
            if (dictionary.aspect(terms[i]) == SimilarityAspect.TYPE) {
                candidates.admitHolders(terms[i], neighbours);
                break;
            }
        }
        for (int i = terms.length - 1; i >= 0; i--) {
            SimilarityAspect aspect = dictionary.aspect(terms[i]);
            if (mix[dice(aspect)] + mix[cover(aspect)] > 0) {
                candidates.admitHolders(terms[i], 2 * neighbours);
            }
        }
        for (int row = 0; row < holders.targets && candidates.size == 0; row++) {
            candidates.admit(row);
        }
        return candidates;
    }

    /** For each aspect and candidate, the weight of the terms that it shares with the entity. */
    private float[][] sharedWeights(int[] terms, Candidates candidates) {
        float[][] shared = new float[ASPECTS][candidates.size];
        for (int term : terms) {
            float[] sums = shared[place(dictionary.aspect(term))];
            float weight = dictionary.weight(term);
            if (term < holdersOfCommonTerms.length) {
                long[] bits = holdersOfCommonTerms[term];
                for (int candidate = 0; candidate < sums.length; candidate++) {
                    int row = candidates.rows[candidate];
                    // A product, since the processor could not predict a branch here.
                    sums[candidate] += weight * ((int) (bits[row >>> 6] >>> row) & 1);
                }
            } else {
                for (int edge = holders.start[term]; edge < holders.start[term + 1]; edge++) {
                    int candidate = candidates.numberOfRow[holders.target[edge]] - 1;
                    if (candidate >= 0) {
                        sums[candidate] += weight;
                    }
                }
            }
        }
        return shared;
    }

    private float[] totals(int[] terms) {
        float[] totals = new float[ASPECTS];
        for (int term : terms) {
            totals[place(dictionary.aspect(term))] += dictionary.weight(term);
        }
        return totals;
    }

    @SuppressWarnings("EnumOrdinal")
    private static int place(SimilarityAspect aspect) {
        return aspect.ordinal();
    }

    /** One measure, for each of the rows that {@code shared} has a weight for. */
    private float[] measures(int measure, float[] shared, float[] own, int[] rows) {
        int aspect = measure / 2;
        float[] measures = new float[shared.length];
        for (int i = 0; i < shared.length; i++) {
            float whole = measure % 2 == 0 ? (own[aspect] + totalsByRow[rows[i]][aspect]) / 2 : own[aspect];
            measures[i] = whole > 0 ? shared[i] / whole : 0;
        }
        return measures;
    }

    private final class Candidates {
        final int[] rows = new int[CANDIDATES_PER_NEIGHBOUR * neighbours];

        /** From 1, so that 0 means no candidate. */
        final short[] numberOfRow = new short[holders.targets];

        final int itself;
        int size;

        Candidates(int itself) {
            this.itself = itself;
        }

        void admitHolders(int term, int quota) {
            int limit = Math.min(rows.length, size + quota);
            for (int edge = holders.start[term]; edge < holders.start[term + 1] && size < limit; edge++) {
                admit(holders.target[edge]);
            }
        }

        void admit(int row) {
            if (numberOfRow[row] == 0 && row != itself) {
                rows[size++] = row;
                numberOfRow[row] = (short) size;
            }
        }
    }
}
