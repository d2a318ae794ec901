package dev.okele.graph.baseline;

import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Scores a property by its mean cosine with the entity's properties, each of which counts only its 50 nearest. */
public final class ItemKnn implements PropertyPredictor {
    private static final int NEIGHBOURS = 50;

    private record Neighbour(int column, double cosine) {}

    @Override
    public Model learn(Training training) {
        PropertyMatrix matrix = PropertyMatrix.of(training).withoutSparse();

        List<Map<Integer, Integer>> together = CoOccurrences.together(matrix);
        List<List<Neighbour>> nearest = IntStream.range(0, matrix.columns())
                .mapToObj(column -> nearest(column, together))
                .toList();
        return new Learned(new ClassPrior(matrix), nearest);
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(Learned.class));
    }

    private record Learned(ClassPrior prior, List<List<Neighbour>> nearest) implements Model {
        @Override
        public List<ScoredProperty> predict(Entity entity) {
            return prior.behind(entity, known -> {
                double[] scores = new double[prior.properties().size()];
                for (int column : known) {
                    nearest.get(column).forEach(other -> scores[other.column()] += other.cosine() / known.length);
                }
                return Optional.of(scores);
            });
        }
    }

    private static List<Neighbour> nearest(int column, List<Map<Integer, Integer>> together) {
        Map<Integer, Integer> met = together.get(column);
        return met.keySet().stream()
                .filter(other -> other != column)
                .map(other -> new Neighbour(
                        other,
                        met.getOrDefault(other, 0)
                                / Math.sqrt((double) met.getOrDefault(column, 0)
                                        * together.get(other).getOrDefault(other, 0))))
                .sorted(Comparator.comparingDouble(Neighbour::cosine).reversed().thenComparingInt(Neighbour::column))
                .limit(NEIGHBOURS)
                .toList();
    }
}
