package dev.okele.graph.baseline;

import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyMatrix;
import dev.okele.graph.usage.RowIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Matrix factorisation by element-wise alternating least squares (He et al.). It minimises the squared error of every
 * cell, where a property that an entity has weighs 1, and one that it lacks weighs more the more popular it is. It is
 * transductive: an entity that it has not seen gets its class's prior.
 */
public final class Eals implements PropertyPredictor {
    private static final int FACTORS = 16;
    private static final int SWEEPS = 20;
    private static final double PENALTY = 10;
    private static final double MEAN_ABSENCE_WEIGHT = 0.1;
    private static final double POPULARITY_EXPONENT = 0.4;
    private static final double START_DEVIATION = 0.01;

    @Override
    public Model learn(Training training) {
        PropertyMatrix matrix = PropertyMatrix.of(training);
        int[][] rows = IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(int[][]::new);
        int[][] holders = CoOccurrences.holders(matrix);
        double[] absence = absenceWeights(holders);
        Random random = new Random(training.seed());
        double[][] entities = start(rows.length, random);
        double[][] properties = start(holders.length, random);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            fit(entities, rows, unused -> 1, properties, column -> absence[column]);
            fit(properties, holders, column -> absence[column], entities, unused -> 1);
        }
        return new Learned(new ClassPrior(matrix.withoutSparse()), RowIndex.of(matrix), entities, properties);
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(Learned.class));
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Learned(ClassPrior prior, RowIndex seen, double[][] entities, double[][] properties)
            implements Model {
        @Override
        public List<ScoredProperty> predict(Entity entity) {
            return prior.behind(
                    entity,
                    known -> seen.find(entity.id(), known)
                            .map(row -> Arrays.stream(properties)
                                    .mapToDouble(property -> CoOccurrences.squash(dot(entities[row], property)))
                                    .toArray()));
        }
    }

    private static double[] absenceWeights(int[][] holders) {
        double[] raw = Arrays.stream(holders)
                .mapToDouble(rows -> Math.pow(rows.length, POPULARITY_EXPONENT))
                .toArray();
        double mean = Arrays.stream(raw).average().orElseThrow();
        return Arrays.stream(raw)
                .map(weight -> MEAN_ABSENCE_WEIGHT * weight / mean)
                .toArray();
    }

    /**
     * Sets each factor of one side to its best value, with everything else fixed. An empty cell weighs the product of
     * its two sides' weights, so the sum over all cells comes from one Gram matrix, and only filled cells are visited.
     */
    private static void fit(
            double[][] side,
            int[][] filled,
            IntToDoubleFunction ownWeight,
            double[][] others,
            IntToDoubleFunction otherWeight) {
        double[][] gram = weightedGram(others, otherWeight);
        for (int node = 0; node < side.length; node++) {
            double[] own = side[node];
            double weight = ownWeight.applyAsDouble(node);
            double[] estimates = Arrays.stream(filled[node])
                    .mapToDouble(other -> dot(own, others[other]))
                    .toArray();
            for (int f = 0; f < FACTORS; f++) {
                double numerator = -weight * (dot(own, gram[f]) - own[f] * gram[f][f]);
                double denominator = weight * gram[f][f] + PENALTY;
                for (int i = 0; i < estimates.length; i++) {
                    double factor = others[filled[node][i]][f];
                    double extraWeight = 1 - weight * otherWeight.applyAsDouble(filled[node][i]);
                    estimates[i] -= own[f] * factor;
                    numerator += (1 - extraWeight * estimates[i]) * factor;
                    denominator += extraWeight * factor * factor;
                }
                own[f] = numerator / denominator;
                for (int i = 0; i < estimates.length; i++) {
                    estimates[i] += own[f] * others[filled[node][i]][f];
                }
            }
        }
    }

    private static double[][] weightedGram(double[][] vectors, IntToDoubleFunction weight) {
        double[][] gram = new double[FACTORS][FACTORS];
        for (int node = 0; node < vectors.length; node++) {
            for (int f = 0; f < FACTORS; f++) {
                double scaled = weight.applyAsDouble(node) * vectors[node][f];
                for (int g = 0; g < FACTORS; g++) {
                    gram[f][g] += scaled * vectors[node][g];
                }
            }
        }
        return gram;
    }

    private static double[][] start(int nodes, Random random) {
        double[][] vectors = new double[nodes][FACTORS];
        for (double[] vector : vectors) {
            Arrays.setAll(vector, unused -> START_DEVIATION * random.nextGaussian());
        }
        return vectors;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int f = 0; f < FACTORS; f++) {
            sum += a[f] * b[f];
        }
        return sum;
    }
}
