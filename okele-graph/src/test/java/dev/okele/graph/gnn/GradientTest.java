package dev.okele.graph.gnn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GradientTest {
    private static final TensorEngine JAVA = new JavaEngine();

    /** Steps along the gradient itself, where a float's rounding matters least, and along a random direction. */
    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void everyGradientMatchesFiniteDifferences(Networks.Case network) {
        List<Matrix> gradients = Nd4jBackends.gradients(JAVA, network.weights(), network.batch());

        for (int slot = 0; slot < gradients.size(); slot++) {
            Matrix gradient = gradients.get(slot);
            double size = Math.sqrt(dot(gradient, gradient));
            assertTrue(size > 2e-3, "weight " + slot + " has no gradient");
            Weights random = new Weights();
            random.gaussian(gradient.rows(), gradient.columns(), 1);
            for (Matrix direction : List.of(gradient, random.draw(slot).get(0))) {
                double length = Math.sqrt(dot(direction, direction));
                float step = (float) (2e-3 / length);
                double measured =
                        (lossAfter(network, slot, direction, step) - lossAfter(network, slot, direction, -step))
                                / (2 * step * length);
                assertEquals(measured, dot(gradient, direction) / length, 0.02 * size + 5e-4, "weight " + slot);
            }
        }
    }

    @Test
    void theLoopsOwnExponentialMatchesTheExactSelu() {
        Edges edges = Edges.of(List.of(new int[] {0}), 1);
        Matrix queries = Matrix.filled(1, AttentionLayer.SIZE, -200);
        Matrix mean = Matrix.filled(1, AttentionLayer.SIZE, 1f / AttentionLayer.SIZE);

        for (int eighths = -320; eighths < 40; eighths++) {
            float input = eighths / 8f;
            Matrix keys = Matrix.filled(1, AttentionLayer.SIZE, 200 + input);
            Matrix scores = JAVA.download(JAVA.scores(edges, keys, queries, mean));
            assertEquals(Activation.SELU.apply(input), scores.cells[0][0], 1e-5);
        }
    }

    private static double lossAfter(Networks.Case network, int slot, Matrix direction, float step) {
        List<Matrix> weights = new ArrayList<>(network.weights());
        Matrix moved = weights.get(slot).copy();
        for (int i = 0; i < moved.rows(); i++) {
            EdgeLoops.addScaled(moved.cells[i], step, direction.cells[i]);
        }
        weights.set(slot, moved);
        return network.batch()
                .loss(AdamTrainer.forward(JAVA, weights, network.batch().logits()));
    }

    private static double dot(Matrix a, Matrix b) {
        double sum = 0;
        for (int i = 0; i < a.rows(); i++) {
            for (int j = 0; j < a.columns(); j++) {
                sum += (double) a.cells[i][j] * b.cells[i][j];
            }
        }
        return sum;
    }
}
