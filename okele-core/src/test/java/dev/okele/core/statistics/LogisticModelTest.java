package dev.okele.core.statistics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class LogisticModelTest {
    private static LogisticModel.Row row(Map<String, Double> features, boolean isTrue) {
        return new LogisticModel.Row(new TreeMap<>(features), isTrue);
    }

    @Test
    void withoutAPriorItGivesTheShareThatIsTrue() {
        Map<String, Double> bias = Map.of("bias", 1.0);
        List<LogisticModel.Row> rows = List.of(row(bias, true), row(bias, true), row(bias, true), row(bias, false));
        assertEquals(0.75, LogisticModel.fit(rows, name -> 0).probability(new TreeMap<>(bias)), 1e-6);
    }

    @Test
    void withoutRowsThePriorStands() {
        Map<String, Double> weights = Map.of("score", 2.0);
        assertEquals(
                weights,
                LogisticModel.of(weights)
                        .refinedBy(List.of(), name -> 1)
                        .stored()
                        .weights());
    }

    /** Several models' scores of one value are such features, and a weight at a time would never get there. */
    @Test
    void reachesTheOptimumOfLargeFeaturesThatNearlyAgree() {
        Random random = new Random(1);
        List<LogisticModel.Row> rows = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            double score = 9 * random.nextGaussian();
            double other = score + random.nextGaussian() / 2;
            rows.add(row(
                    Map.of(LogisticModel.PRIOR, score, "other", other, "bias", 1.0),
                    random.nextDouble() < LogisticModel.sigmoid(other / 2 - 1)));
        }
        Map<String, Double> prior = Map.of(LogisticModel.PRIOR, 0.0, "other", 3.0, "bias", 0.0);

        LogisticModel fitted = LogisticModel.of(prior).refinedBy(rows, name -> 4);

        prior.forEach((name, mean) -> {
            double pullOfRows = rows.stream()
                    .mapToDouble(row ->
                            row.features().get(name) * ((row.isTrue() ? 1 : 0) - fitted.probability(row.features())))
                    .sum();
            assertEquals(4 * (fitted.stored().weights().get(name) - mean), pullOfRows, 0.01, name);
        });
    }
}
