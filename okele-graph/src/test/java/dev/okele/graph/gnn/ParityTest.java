package dev.okele.graph.gnn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ND4J against the Java loops, on whichever backend the build loads: the CPU's, or CUDA under its profile. */
class ParityTest {
    private static final TensorEngine JAVA = new JavaEngine();

    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void logitsAndGradientsAgree(Networks.Case network) {
        Matrix logits =
                AdamTrainer.forward(JAVA, network.weights(), network.batch().logits());
        List<Matrix> gradients = Nd4jBackends.gradients(JAVA, network.weights(), network.batch());

        try (TensorEngine nd4j = new Nd4jEngine()) {
            List<Tensor> held = network.weights().stream().map(nd4j::hold).toList();
            assertClose(
                    List.of(logits),
                    List.of(AdamTrainer.forward(nd4j, held, network.batch().logits())),
                    1e-4);
            assertClose(gradients, Nd4jBackends.gradients(nd4j, network.weights(), network.batch()), 1e-4);
        }
    }

    @Test
    void trainingAndBatchedScoringAgree() {
        Training training = Albums.training(8);
        Gnn gnn = Gnn.builder().epochs(2).build();
        List<Entity> entities =
                List.of(Albums.albumOn("cellar"), Entity.builder("bare").build(), Albums.albumOn("major"));
        GnnModel inJava = gnn.learn(PropertyMatrix.of(training), training, JAVA);

        try (TensorEngine nd4j = new Nd4jEngine()) {
            GnnModel onNd4j = gnn.learn(PropertyMatrix.of(training), training, nd4j);
            List<List<ScoredProperty>> rankings = onNd4j.predictAll(entities, nd4j);
            for (int i = 0; i < entities.size(); i++) {
                for (ScoredProperty expected : inJava.predict(entities.get(i))) {
                    assertEquals(expected.score(), Albums.score(rankings.get(i), expected.property()), 2e-3);
                }
            }
        }
    }

    @Test
    void nodesWithNoEdgeOrThousandsAreReducedAlike() {
        int[] many = IntStream.range(0, 3000).map(edge -> edge % 2).toArray();
        Edges edges = Edges.of(List.of(new int[0], many, new int[] {3}, new int[0]), 5);
        Weights weights = new Weights();
        Weights.Slot owners = weights.gaussian(4, 3, 1);
        Weights.Slot targets = weights.gaussian(5, 3, 1);
        InteractionLayer layer = new InteractionLayer(weights, 3, true, Initialisation.STANDARD_NORMAL);
        TrainingBatch batch = new TrainingBatch(
                tape -> layer.apply(tape, edges, tape.weight(owners), tape.weight(targets)),
                new Matrix(4, 3),
                Matrix.filled(4, 3, 1));

        try (TensorEngine nd4j = new Nd4jEngine()) {
            assertClose(
                    Nd4jBackends.gradients(JAVA, weights.draw(2), batch),
                    Nd4jBackends.gradients(nd4j, weights.draw(2), batch),
                    1e-3);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void largeProductsOnTheCpuAgree(boolean hasNativeCode) {
        Weights weights = new Weights();
        Weights.Slot input = weights.gaussian(130, 70, 1);
        DenseLayer layer = new DenseLayer(weights, 70, 1300, Initialisation.SCALED);
        TrainingBatch batch = new TrainingBatch(
                tape -> layer.linear(tape, tape.weight(input)), new Matrix(130, 1300), Matrix.filled(130, 1300, 0.01f));

        try (TensorEngine cpu = hasNativeCode
                ? new CpuEngine()
                : new CpuEngine(() -> {
                    throw new ExceptionInInitializerError(new UnsatisfiedLinkError("no jnind4jcpu"));
                })) {
            assertClose(
                    Nd4jBackends.gradients(JAVA, weights.draw(3), batch),
                    Nd4jBackends.gradients(cpu, weights.draw(3), batch),
                    1e-4);
        }
    }

    /** Under the profile {@code cuda} this is what stops a run without a GPU from passing for one with. */
    @Test
    void cudaIsUsedOrRefusedWithItsCause() {
        if (Nd4jBackends.hasOnlyCpu()) {
            Gnn onGpu = new Gnn().on(Device.CUDA);
            String message = assertThrows(InputException.class, () -> onGpu.learn(Albums.training(1)))
                    .getMessage();
            assertTrue(message.contains("CUDA backend is not on the class path"), message);
            assertFalse(Device.AUTO.usesGpu());
            assertTrue(Nd4jBackends.passesSelfTest());
        } else {
            assertTrue(Device.CUDA.usesGpu());
        }
    }

    @Test
    void aFailureBlamesTheCardOrTheDriverOnlyWhereTheyAreAtFault() {
        Map.of(
                        new NullPointerException("no host buffer"),
                        "may be a fault of OKELE",
                        new IllegalStateException("execScalar failed; Error code: [209]"),
                        "compute capability",
                        new RuntimeException("cudaStreamSynchronize failed; Error code: 209"),
                        "compute capability",
                        new RuntimeException("[DEVICE] allocation failed; Error code: [803]"),
                        "a driver for CUDA 11",
                        new RuntimeException("[DEVICE] allocation failed; Error code: [700]"),
                        "may be a fault of OKELE",
                        new RuntimeException("cudaMalloc failed; Bytes: [64]; Error code [2]; DEVICE [0]"),
                        "Memory ran out",
                        new IllegalStateException("No CUDA devices were found in system"),
                        "a driver for CUDA 11",
                        new UnsatisfiedLinkError("libcublas.so.11: cannot open shared object file"),
                        "native library is missing",
                        new IllegalStateException("Failed to allocate 64 bytes from DEVICE [0] memory"),
                        "Memory ran out")
                .forEach((cause, advice) -> {
                    String message = Nd4jBackends.explain(new RuntimeException("Op [add] execution failed", cause));
                    assertTrue(message.contains(cause.toString()) && message.contains(advice), message);
                });
    }

    private static void assertClose(List<Matrix> expected, List<Matrix> actual, double tolerance) {
        assertEquals(0, Nd4jBackends.largestDifference(expected, actual), tolerance);
    }
}
