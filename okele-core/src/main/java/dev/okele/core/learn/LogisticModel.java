package dev.okele.core.learn;

import com.google.common.collect.ImmutableSortedMap;
import com.google.errorprone.annotations.Keep;
import dev.okele.core.store.Storable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Logistic regression over named features, with a Gaussian prior on every weight. Immutable. */
public final class LogisticModel implements Storable<LogisticModel.Stored> {
    /** The feature that holds the log odds before any learning; its weight starts at 1. */
    public static final String PRIOR = "prior";

    private static final int SWEEPS = 300;
    private static final double SETTLED = 1e-4;
    private static final double EDGE = 0.005;

    /** A labelled row; features that it leaves out are 0. */
    public record Row(SortedMap<String, Double> features, boolean isTrue) {}

    /** One feature's values, in the rows that have it. */
    private static final class Column {
        final int[] rows;
        final double[] values;
        final double penalty;

        /** Its distance from the mean of its prior. */
        double weight;

        Column(String name, List<Integer> having, List<Row> all, double penalty) {
            this.rows = having.stream().mapToInt(row -> row).toArray();
            this.values = having.stream()
                    .mapToDouble(row -> all.get(row).features().getOrDefault(name, 0.0))
                    .toArray();
            this.penalty = penalty;
        }
    }

    private final Map<String, Double> weights;

    private LogisticModel(Map<String, Double> weights) {
        this.weights = Map.copyOf(weights);
    }

    /** A model with these weights. A feature that it lacks has none. */
    public static LogisticModel of(Map<String, Double> weights) {
        return new LogisticModel(weights);
    }

    /** The weights by feature, in order of name. That of {@link #PRIOR} is what was learned on top of 1. */
    public record Stored(Map<String, Double> weights) {}

    @Keep
    private LogisticModel(Stored stored) {
        this(stored.weights());
    }

    @Override
    public Stored stored() {
        return new Stored(ImmutableSortedMap.copyOf(weights));
    }

    /**
     * Coordinate descent with the 1/4 bound on the logistic curvature, which needs no step size and cannot diverge.
     *
     * @param penalty the inverse variance of the prior on each feature's weight
     */
    public static LogisticModel fit(List<Row> rows, ToDoubleFunction<String> penalty) {
        return of(Map.of()).refinedBy(rows, penalty);
    }

    /** As {@link #fit}, with this model's weights as the means of the priors. */
    public LogisticModel refinedBy(List<Row> rows, ToDoubleFunction<String> penalty) {
        Map<String, List<Integer>> rowsByName = new TreeMap<>();
        for (int row = 0; row < rows.size(); row++) {
            for (String name : rows.get(row).features().keySet()) {
                rowsByName.computeIfAbsent(name, unused -> new ArrayList<>()).add(row);
            }
        }
        Map<String, Column> columns = new TreeMap<>();
        rowsByName.forEach(
                (name, having) -> columns.put(name, new Column(name, having, rows, penalty.applyAsDouble(name))));
        double[] logits =
                rows.stream().mapToDouble(row -> logOdds(row.features())).toArray();
        double largest = 1;
        for (int sweep = 0; sweep < SWEEPS && largest > SETTLED; sweep++) {
            largest = 0;
            for (Column column : columns.values()) {
                largest = Math.max(largest, Math.abs(step(rows, column, logits)));
            }
        }
        Map<String, Double> refined = new HashMap<>(weights);
        columns.forEach((name, column) -> refined.merge(name, column.weight, Double::sum));
        return new LogisticModel(refined);
    }

    private static double step(List<Row> rows, Column column, double[] logits) {
        double gradient = -column.penalty * column.weight;
        double curvature = column.penalty;
        for (int i = 0; i < column.rows.length; i++) {
            double x = column.values[i];
            gradient += x * ((rows.get(column.rows[i]).isTrue() ? 1 : 0) - sigmoid(logits[column.rows[i]]));
            curvature += x * x / 4;
        }
        double step = gradient / curvature;
        for (int i = 0; i < column.rows.length; i++) {
            logits[column.rows[i]] += step * column.values[i];
        }
        column.weight += step;
        return step;
    }

    public double probability(SortedMap<String, Double> features) {
        return sigmoid(logOdds(features));
    }

    public double logOdds(SortedMap<String, Double> features) {
        double logit = features.getOrDefault(PRIOR, 0.0);
        for (Map.Entry<String, Double> feature : features.entrySet()) {
            logit += weights.getOrDefault(feature.getKey(), 0.0) * feature.getValue();
        }
        return logit;
    }

    /** The log odds of a probability, which is first kept a little away from 0 and 1. */
    public static double logit(double probability) {
        double bounded = Math.max(EDGE, Math.min(1 - EDGE, probability));
        return StrictMath.log(bounded / (1 - bounded));
    }

    public static double sigmoid(double logit) {
        return 1 / (1 + StrictMath.exp(-logit));
    }
}
