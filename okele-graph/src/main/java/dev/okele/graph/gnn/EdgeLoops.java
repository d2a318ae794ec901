package dev.okele.graph.gnn;

import java.util.Arrays;

/** The per-edge operations of {@link TensorEngine} as Java loops, which never hold a row for each edge. */
final class EdgeLoops {
    /** A score this far below the best gets no weight, as its own would be lost in a float's rounding. */
    private static final float IGNORED_GAP = 17;

    private EdgeLoops() {}

    static void addScaled(float[] sum, float factor, float[] row) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] += factor * row[j];
        }
    }

    static float[] softmax(Edges edges, float[] scores) {
        float[] weights = new float[edges.size()];
        for (int owner = 0; owner < edges.owners(); owner++) {
            int from = edges.start[owner];
            int to = edges.start[owner + 1];
            float best = Float.NEGATIVE_INFINITY;
            for (int edge = from; edge < to; edge++) {
                best = Math.max(best, scores[edge]);
            }
            float total = 0;
            for (int edge = from; edge < to; edge++) {
                float gap = best - scores[edge];
                weights[edge] = gap > IGNORED_GAP ? 0 : (float) Math.exp(-gap);
                total += weights[edge];
            }
            for (int edge = from; edge < to; edge++) {
                weights[edge] /= total;
            }
        }
        return weights;
    }

    /** weight (gradient - the weighted mean of the owner's gradients). */
    static float[] softmaxGradient(Edges edges, float[] weights, float[] gradient) {
        float[] result = new float[edges.size()];
        for (int owner = 0; owner < edges.owners(); owner++) {
            float mean = 0;
            for (int edge = edges.start[owner]; edge < edges.start[owner + 1]; edge++) {
                mean += weights[edge] * gradient[edge];
            }
            for (int edge = edges.start[owner]; edge < edges.start[owner + 1]; edge++) {
                result[edge] = weights[edge] * (gradient[edge] - mean);
            }
        }
        return result;
    }

    /** Sums the targets' rows into the owners'. */
    static Matrix pool(Edges edges, float[] weights, Matrix ofTargets) {
        Matrix sums = new Matrix(edges.owners(), ofTargets.columns());
        for (int owner = 0; owner < edges.owners(); owner++) {
            for (int edge = edges.start[owner]; edge < edges.start[owner + 1]; edge++) {
                if (weights[edge] != 0) {
                    addScaled(sums.cells[owner], weights[edge], ofTargets.cells[edges.target[edge]]);
                }
            }
        }
        return sums;
    }

    /** Sums the owners' rows into the targets'. Most rows of an embedding table get nothing, and share their zeros. */
    static Matrix spread(Edges edges, float[] weights, Matrix ofOwners) {
        float[] zeros = new float[ofOwners.columns()];
        float[][] sums = new float[edges.targets][];
        Arrays.fill(sums, zeros);
        for (int owner = 0; owner < edges.owners(); owner++) {
            for (int edge = edges.start[owner]; edge < edges.start[owner + 1]; edge++) {
                int target = edges.target[edge];
                if (weights[edge] != 0) {
                    if (sums[target] == zeros) {
                        sums[target] = zeros.clone();
                    }
                    addScaled(sums[target], weights[edge], ofOwners.cells[owner]);
                }
            }
        }
        return Matrix.of(sums);
    }

    /** For each edge, the dot product of its owner's row and its target's. */
    static float[] dots(Edges edges, float[][] ofOwners, float[][] ofTargets) {
        float[] dots = new float[edges.size()];
        for (int owner = 0; owner < edges.owners(); owner++) {
            float[] own = ofOwners[owner];
            for (int edge = edges.start[owner]; edge < edges.start[owner + 1]; edge++) {
                float[] other = ofTargets[edges.target[edge]];
                dots[edge] = dot(own, other);
            }
        }
        return dots;
    }

    /** Four terms at a time, so that few additions wait for the one before. */
    private static float dot(float[] a, float[] b) {
        float sum = 0;
        int j = 0;
        for (; j + 4 <= a.length; j += 4) {
            sum += (a[j] * b[j] + a[j + 1] * b[j + 1]) + (a[j + 2] * b[j + 2] + a[j + 3] * b[j + 3]);
        }
        for (; j < a.length; j++) {
            sum += a[j] * b[j];
        }
        return sum;
    }

    static Matrix poolSets(Edges edges, float[] weights, Edges targetSets) {
        Matrix votes = new Matrix(edges.owners(), targetSets.targets);
        for (int owner = 0; owner < edges.owners(); owner++) {
            float[] sums = votes.cells[owner];
            for (int edge = edges.start[owner]; edge < edges.start[owner + 1]; edge++) {
                int target = edges.target[edge];
                for (int member = targetSets.start[target]; member < targetSets.start[target + 1]; member++) {
                    sums[targetSets.target[member]] += weights[edge];
                }
            }
        }
        return votes;
    }

    static float[] poolSetsGradient(Edges edges, Edges targetSets, float[][] gradient) {
        float[] result = new float[edges.size()];
        for (int owner = 0; owner < edges.owners(); owner++) {
            for (int edge = edges.start[owner]; edge < edges.start[owner + 1]; edge++) {
                int target = edges.target[edge];
                float sum = 0;
                for (int member = targetSets.start[target]; member < targetSets.start[target + 1]; member++) {
                    sum += gradient[owner][targetSets.target[member]];
                }
                result[edge] = sum;
            }
        }
        return result;
    }
}
