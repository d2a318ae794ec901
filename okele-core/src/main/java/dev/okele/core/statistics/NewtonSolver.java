package dev.okele.core.statistics;

import java.util.Arrays;
import java.util.List;

/**
 * Minimises a logistic regression's penalised log loss by Newton's method. Each step is found by conjugate gradients, so
 * the work grows with the features that the rows have, and not with the square of their number.
 */
final class NewtonSolver {
    private static final int MAX_STEPS = 100;

    /** Fitting ends when no weight moves further, and a step is found when so little of its residual is left. */
    private static final double TOLERANCE = 1e-6;

    /** The features that a row has, by number, and its log odds while all weights are 0. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record SparseRow(int[] features, double[] values, double offset, boolean isTrue) {
        double times(double[] weights) {
            double sum = 0;
            for (int i = 0; i < features.length; i++) {
                sum += values[i] * weights[features[i]];
            }
            return sum;
        }

        void addTo(double[] sums, double factor) {
            for (int i = 0; i < features.length; i++) {
                sums[features[i]] += factor * values[i];
            }
        }

        void addSquaresTo(double[] sums, double factor) {
            for (int i = 0; i < features.length; i++) {
                sums[features[i]] += factor * values[i] * values[i];
            }
        }
    }

    private final List<SparseRow> rows;
    private final double[] penalties;

    /** {@code penalties} has, for each feature, the inverse variance of its weight's prior, whose mean is 0. */
    NewtonSolver(List<SparseRow> rows, double[] penalties) {
        this.rows = rows;
        this.penalties = penalties;
    }

    double[] solve() {
        double[] weights = new double[penalties.length];
        double loss = loss(weights);
        for (int round = 0; round < MAX_STEPS; round++) {
            double[] step = newtonStep(weights);
            double longest = Arrays.stream(step).map(Math::abs).max().orElse(0);
            double before = loss;
            // A whole step overshoots where probabilities are near 0 or 1.
            for (double share = 1; loss == before && share * longest > TOLERANCE; share /= 2) {
                double[] tried = plus(weights, share, step);
                double triedLoss = loss(tried);
                if (triedLoss < loss) {
                    weights = tried;
                    loss = triedLoss;
                }
            }
            if (loss == before) {
                break;
            }
        }
        return weights;
    }

    private double loss(double[] weights) {
        double loss = dot(weights, penalised(weights)) / 2;
        for (SparseRow row : rows) {
            double against = (row.isTrue() ? -1 : 1) * (row.offset() + row.times(weights));
            loss += Math.max(0, against) + StrictMath.log1p(StrictMath.exp(-Math.abs(against)));
        }
        return loss;
    }

    /** Solves Hessian × step = −gradient, with the Hessian's diagonal as the preconditioner. */
    private double[] newtonStep(double[] weights) {
        double[] step = new double[weights.length];
        double[] residual = plus(step, -1, penalised(weights));
        double[] diagonal = penalties.clone();
        double[] variances = new double[rows.size()];
        for (int i = 0; i < variances.length; i++) {
            SparseRow row = rows.get(i);
            double probability = LogisticModel.sigmoid(row.offset() + row.times(weights));
            variances[i] = probability * (1 - probability);
            row.addTo(residual, (row.isTrue() ? 1 : 0) - probability);
            row.addSquaresTo(diagonal, variances[i]);
        }
        double[] direction = divided(residual, diagonal);
        double left = dot(residual, direction);
        double enough = TOLERANCE * left;
        for (int round = 0; round < MAX_STEPS && left > enough; round++) {
            double[] curved = hessianTimes(direction, variances);
            double curvature = dot(direction, curved);
            if (curvature <= 0) {
                break;
            }
            step = plus(step, left / curvature, direction);
            residual = plus(residual, -left / curvature, curved);
            double[] scaled = divided(residual, diagonal);
            double before = left;
            left = dot(residual, scaled);
            direction = plus(scaled, left / before, direction);
        }
        return step;
    }

    private double[] hessianTimes(double[] direction, double[] variances) {
        double[] product = penalised(direction);
        for (int i = 0; i < variances.length; i++) {
            rows.get(i).addTo(product, variances[i] * rows.get(i).times(direction));
        }
        return product;
    }

    private double[] penalised(double[] weights) {
        double[] product = new double[weights.length];
        Arrays.setAll(product, i -> penalties[i] * weights[i]);
        return product;
    }

    private static double[] plus(double[] first, double factor, double[] second) {
        double[] sum = new double[first.length];
        Arrays.setAll(sum, i -> first[i] + factor * second[i]);
        return sum;
    }

    /** A feature with no prior and no values has no curvature, and stays where it is. */
    private static double[] divided(double[] residual, double[] diagonal) {
        double[] quotient = new double[residual.length];
        Arrays.setAll(quotient, i -> diagonal[i] == 0 ? 0 : residual[i] / diagonal[i]);
        return quotient;
    }

    private static double dot(double[] first, double[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }
}
