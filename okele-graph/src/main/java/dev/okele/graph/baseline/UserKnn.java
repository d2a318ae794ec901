package dev.okele.graph.baseline;

import com.google.common.collect.Comparators;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Lets the 100 examples whose sets of properties have the highest cosine with the entity's vote, weighted by it. */
public final class UserKnn implements PropertyPredictor {
    private static final int NEIGHBOURS = 100;

    @Override
    public Model learn(Training training) {
        PropertyMatrix matrix = PropertyMatrix.of(training).withoutSparse();

        int[][] holders = CoOccurrences.holders(matrix);
        int[][] rows = IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(int[][]::new);
        return new Learned(new ClassPrior(matrix), holders, rows);
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(Learned.class));
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Learned(ClassPrior prior, int[][] holders, int[][] rows) implements Model {
        @Override
        public List<ScoredProperty> predict(Entity entity) {
            return prior.behind(entity, known -> vote(known, holders, rows));
        }
    }

    private static Optional<double[]> vote(int[] known, int[][] holders, int[][] rows) {
        double[] cosines = new double[rows.length];
        for (int column : known) {
            for (int row : holders[column]) {
                cosines[row]++;
            }
        }
        Arrays.setAll(cosines, row -> cosines[row] / Math.sqrt((double) known.length * rows[row].length));
        List<Integer> nearest = IntStream.range(0, rows.length)
                .filter(row -> cosines[row] > 0)
                .boxed()
                .collect(Comparators.greatest(
                        NEIGHBOURS,
                        Comparator.<Integer>comparingDouble(row -> cosines[row]).thenComparingInt(row -> row)));
        double total = nearest.stream().mapToDouble(row -> cosines[row]).sum();
        double[] votes = new double[holders.length];
        for (int row : nearest) {
            for (int column : rows[row]) {
                votes[column] += cosines[row] / total;
            }
        }
        return nearest.isEmpty() ? Optional.empty() : Optional.of(votes);
    }
}
