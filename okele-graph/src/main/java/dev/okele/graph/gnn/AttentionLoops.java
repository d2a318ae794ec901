package dev.okele.graph.gnn;

import static dev.okele.graph.gnn.Activation.SELU_ALPHA;
import static dev.okele.graph.gnn.Activation.SELU_SCALE;
import static dev.okele.graph.gnn.AttentionLayer.SIZE;

import java.util.Arrays;

/**
 * {@link TensorEngine#scores} and its gradients. The hidden units of a run of edges are laid end to end and go through a few
 * short loops without a branch or call, since the JIT vectorises only those.
 */
final class AttentionLoops {
    private static final int RUN = 128;

    /** Below this, exp(x) - 1 is -1 to a float. */
    private static final float LOWEST_EXPONENT = -17;

    private final Edges edges;
    private final int[] owners;
    private final float[][] keys;
    private final float[][] queries;
    private final float[] readouts = new float[RUN * SIZE];

    /** The edges of the run. */
    private final int[] run = new int[RUN];

    /** Key plus query. */
    private final float[] inputs = new float[RUN * SIZE];

    /** exp(min(input, 0)). */
    private final float[] exponentials = new float[RUN * SIZE];

    /** SELU of the input, without its scale. */
    private final float[] outputs = new float[RUN * SIZE];

    AttentionLoops(Edges edges, float[][] keys, float[][] queries, float[] readout) {
        this.edges = edges;
        this.owners = edges.ownerOfEachEdge();
        this.keys = keys;
        this.queries = queries;
        for (int i = 0; i < RUN; i++) {
            System.arraycopy(readout, 0, readouts, i * SIZE, SIZE);
        }
    }

    float[] scores() {
        float[] scores = new float[edges.size()];
        for (int first = 0; first < scores.length; first += RUN) {
            int count = Math.min(RUN, scores.length - first);
            for (int i = 0; i < count; i++) {
                run[i] = first + i;
            }
            activate(count);
            readOut(scores, first, count);
        }
        return scores;
    }

    TensorEngine.ScoreGradients gradients(float[] gradient) {
        Matrix byKeys = new Matrix(keys.length, SIZE);
        Matrix byQueries = new Matrix(queries.length, SIZE);
        float[] byReadouts = new float[RUN * SIZE];
        float[] passed = new float[RUN * SIZE];
        for (int next = 0; next < gradient.length; ) {
            int count = 0;
            // Attention is often so sharp that most edges have no gradient.
            for (; next < gradient.length && count < RUN; next++) {
                run[count] = next;
                count += gradient[next] == 0 ? 0 : 1;
            }
            activate(count);
            for (int i = 0; i < count; i++) {
                Arrays.fill(passed, i * SIZE, (i + 1) * SIZE, SELU_SCALE * gradient[run[i]]);
            }
            passBack(passed, byReadouts, count * SIZE);
            for (int i = 0; i < count; i++) {
                addPart(byKeys.cells[edges.target[run[i]]], passed, i);
                addPart(byQueries.cells[owners[run[i]]], passed, i);
            }
        }
        float[] byReadout = new float[SIZE];
        for (int i = 0; i < RUN; i++) {
            addPart(byReadout, byReadouts, i);
        }
        return new TensorEngine.ScoreGradients(byKeys, byQueries, Matrix.of(byReadout));
    }

    private void activate(int count) {
        for (int i = 0; i < count; i++) {
            System.arraycopy(keys[edges.target[run[i]]], 0, inputs, i * SIZE, SIZE);
            System.arraycopy(queries[owners[run[i]]], 0, outputs, i * SIZE, SIZE);
        }
        int length = count * SIZE;
        for (int j = 0; j < length; j++) {
            inputs[j] += outputs[j];
            exponentials[j] = Math.max(Math.min(inputs[j], 0), LOWEST_EXPONENT);
        }
        exponentiate(exponentials, length);
        for (int j = 0; j < length; j++) {
            outputs[j] = Math.max(inputs[j], 0) + SELU_ALPHA * (exponentials[j] - 1);
        }
    }

    /** exp(x) = exp(x / 16)^16, by the series to the fifth power. For x from -17 to 0, the error is that of rounding. */
    private static void exponentiate(float[] values, int length) {
        for (int j = 0; j < length; j++) {
            float y = values[j] * (1f / 16);
            values[j] = 1 + y * (1 + y * (1f / 2 + y * (1f / 6 + y * (1f / 24 + y * (1f / 120)))));
        }
        for (int j = 0; j < length; j++) {
            float square = values[j] * values[j];
            float fourth = square * square;
            float eighth = fourth * fourth;
            values[j] = eighth * eighth;
        }
    }

    private void readOut(float[] scores, int first, int count) {
        for (int j = 0; j < count * SIZE; j++) {
            outputs[j] *= readouts[j];
        }
        for (int i = 0; i < count; i++) {
            float score = 0;
            for (int k = 0; k < SIZE; k++) {
                score += outputs[i * SIZE + k];
            }
            scores[first + i] = SELU_SCALE * score;
        }
    }

    /** Turns the gradient by each score into that by each input, and adds to that by the readout. */
    private void passBack(float[] passed, float[] byReadouts, int length) {
        for (int j = 0; j < length; j++) {
            byReadouts[j] += passed[j] * outputs[j];
            passed[j] *= readouts[j];
        }
        for (int j = 0; j < length; j++) {
            // The slope is 1 above zero, where the exponential is 1, and alpha exp(x) below.
            float isPositive = Math.min(Math.max(inputs[j] * Float.MAX_VALUE, 0), 1);
            passed[j] *= SELU_ALPHA * exponentials[j] + (1 - SELU_ALPHA) * isPositive;
        }
    }

    private static void addPart(float[] sum, float[] parts, int part) {
        for (int k = 0; k < SIZE; k++) {
            sum[k] += parts[part * SIZE + k];
        }
    }
}
