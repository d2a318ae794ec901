package dev.okele.graph.gnn;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nd4j.linalg.factory.Nd4j;

/** Finds out which of ND4J's backends can be used. It starts ND4J only if the CUDA backend is on the class path. */
final class Nd4jBackends {
    private static final String CUDA = "org/nd4j/linalg/jcublas/JCublasBackend.class";
    private static final String CPU = "org/nd4j/linalg/cpu/nativecpu/CpuBackend.class";
    private static final String NEEDS = "ND4J needs an NVIDIA driver, the CUDA 11 libraries, and a card of compute"
            + " capability 3.7 to 8.9 (not an H100 or later)";
    private static final double TOLERANCE = 1e-3;

    private Nd4jBackends() {}

    static boolean hasCuda() {
        return isPresent(CUDA);
    }

    static boolean hasOnlyCpu() {
        return isPresent(CPU) && !hasCuda();
    }

    /** What keeps work from running on a GPU; empty if nothing does. */
    static Optional<String> whyNoGpu() {
        if (!hasCuda()) {
            return Optional.of("ND4J's CUDA backend is not on the class path; build with the Maven profile 'cuda', or"
                    + " add the dependency org.nd4j:nd4j-cuda-11.6");
        }
        try {
            if (Nd4j.getEnvironment().isCPU()) {
                return Optional.of("ND4J found no usable GPU, and loaded its CPU backend. " + NEEDS);
            }
            return passesSelfTest() ? Optional.empty() : Optional.of("the self-test gave wrong numbers. " + NEEDS);
        } catch (RuntimeException | LinkageError failure) {
            String cause = String.valueOf(Throwables.getRootCause(failure).getMessage());
            return Optional.of(
                    "ND4J's CUDA backend failed (" + cause.lines().findFirst().orElse("") + "). " + NEEDS);
        }
    }

    /** Whether a step through an attention layer gives the same gradients on ND4J as in Java. */
    static boolean passesSelfTest() {
        Weights weights = new Weights();
        Weights.Slot nodes = weights.gaussian(3, 4, 1);
        InteractionLayer layer = new InteractionLayer(weights, 4, true, Initialisation.SCALED);
        Edges edges = Edges.of(List.of(new int[] {1, 2}, new int[] {0, 1, 2}, new int[] {0}), 3);
        TrainingBatch batch = new TrainingBatch(
                tape -> layer.apply(tape, edges, tape.weight(nodes), tape.weight(nodes)),
                new Matrix(3, 4),
                Matrix.filled(3, 4, 1));
        try (TensorEngine nd4j = new Nd4jEngine()) {
            return largestDifference(
                            gradients(new JavaEngine(), weights.draw(0), batch),
                            gradients(nd4j, weights.draw(0), batch))
                    < TOLERANCE;
        }
    }

    static List<Matrix> gradients(TensorEngine engine, List<Matrix> weights, TrainingBatch batch) {
        List<Tensor> held = weights.stream().map(engine::hold).toList();
        List<Matrix> gradients = new ArrayList<>();
        engine.step(() ->
                new GradientTape(engine, held).gradients(batch).forEach(by -> gradients.add(engine.download(by))));
        return gradients;
    }

    static double largestDifference(List<Matrix> first, List<Matrix> second) {
        double largest = 0;
        for (int m = 0; m < first.size(); m++) {
            for (int i = 0; i < first.get(m).rows(); i++) {
                for (int j = 0; j < first.get(m).columns(); j++) {
                    largest = Math.max(largest, Math.abs(first.get(m).cells[i][j] - second.get(m).cells[i][j]));
                }
            }
        }
        return largest;
    }

    private static boolean isPresent(String classFile) {
        return Nd4jBackends.class.getClassLoader().getResource(classFile) != null;
    }
}
