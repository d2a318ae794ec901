package dev.okele.graph.baseline;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyIndex;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;

/**
 * Steck's EASE: a ridge regression of each property on all the others and on the types, in closed form. With X the
 * matrix and P = (X'X + lambda I)^-1, the weight of i for j is -P(i, j) / P(j, j). Its time is cubic in the columns.
 */
public final class Ease implements PropertyPredictor {
    static final double PENALTY_PER_ROW = 0.1;
    private static final int MAX_TYPES = 500;

    @Override
    public Model learn(Training training) {
        PropertyMatrix matrix = PropertyMatrix.of(training).withoutSparse();
        PropertyIndex properties = matrix.properties();
        Map<String, Integer> typeColumns = typeColumns(matrix);
        List<int[]> rows = matrix.entities().stream()
                .map(entity -> inputs(entity, properties.of(entity), typeColumns))
                .toList();
        return new Learned(
                new ClassPrior(matrix), typeColumns, inverseGram(rows, properties.size() + typeColumns.size()));
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(Learned.class));
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Learned(ClassPrior prior, Map<String, Integer> typeColumns, double[][] inverse) implements Model {
        @Override
        public List<ScoredProperty> predict(Entity entity) {
            return prior.behind(entity, known -> {
                double[] scores = new double[prior.properties().size()];
                for (int input : inputs(entity, known, typeColumns)) {
                    for (int column = 0; column < scores.length; column++) {
                        scores[column] -= inverse[input][column];
                    }
                }
                Arrays.setAll(scores, column -> CoOccurrences.squash(scores[column] / inverse[column][column]));
                return Optional.of(scores);
            });
        }
    }

    private static int[] inputs(Entity entity, int[] known, Map<String, Integer> typeColumns) {
        return IntStream.concat(
                        Arrays.stream(known),
                        entity.types().stream()
                                .map(typeColumns::get)
                                .filter(Objects::nonNull)
                                .mapToInt(column -> column))
                .toArray();
    }

    private static Map<String, Integer> typeColumns(PropertyMatrix matrix) {
        Multiset<String> types = TreeMultiset.create();
        matrix.entities().forEach(entity -> types.addAll(entity.types()));
        Map<String, Integer> columns = new HashMap<>();
        for (String type :
                Iterables.limit(Multisets.copyHighestCountFirst(types).elementSet(), MAX_TYPES)) {
            columns.put(type, matrix.columns() + columns.size());
        }
        return Map.copyOf(columns);
    }

    private static double[][] inverseGram(List<int[]> rows, int size) {
        double[][] gram = new double[size][size];
        for (int[] row : rows) {
            for (int i : row) {
                for (int j : row) {
                    gram[i][j]++;
                }
            }
        }
        for (int i = 0; i < size; i++) {
            gram[i][i] += PENALTY_PER_ROW * rows.size();
        }
        return new CholeskyDecomposition(new Array2DRowRealMatrix(gram, false))
                .getSolver()
                .getInverse()
                .getData();
    }
}
