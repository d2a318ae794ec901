package dev.okele.graph.gnn;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.factory.Nd4jBackend;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out which of ND4J's backends can be used. It starts ND4J only if the CUDA backend is on the class path. */
final class Nd4jBackends {
    private static final Logger LOG = LoggerFactory.getLogger(Device.class);
    private static final String CUDA = "org/nd4j/linalg/jcublas/JCublasBackend.class";
    private static final String CPU = "org/nd4j/linalg/cpu/nativecpu/CpuBackend.class";

    private static final String NOT_THE_CARD =
            "Nothing points to the card or its driver, so this may be a fault of OKELE or ND4J";

    /** A number of {@code cudaError} in CUDA's driver_types.h. ND4J writes it with or without a colon and brackets. */
    private static final Pattern ERROR_CODE = Pattern.compile("(?i)error code:? \\[?(\\d+)");

    /** InvalidDeviceFunction and NoKernelImageForDevice. */
    private static final Set<String> CARD_CODES = Set.of("98", "209");

    /** StubLibrary, InsufficientDriver, CallRequiresNewerDriver, NoDevice, SystemDriverMismatch and CompatNotSupportedOnDevice. */
    private static final Set<String> DRIVER_CODES = Set.of("34", "35", "36", "100", "803", "804");

    /** MemoryAllocation and DevicesUnavailable. */
    private static final Set<String> BUSY_CODES = Set.of("2", "46");

    private static final Pattern NO_CODE_FOR_CARD = Pattern.compile("(?i)no kernel image|invalid device function");
    private static final Pattern NO_DRIVER =
            Pattern.compile("(?i)no CUDA[ -](?:capable )?device|driver version is insufficient");
    private static final Pattern NO_MEMORY = Pattern.compile("(?i)out of memory|failed to allocate|allocation failed");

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
            // ND4J only logs why it passes a backend over, so the backend is asked first.
            ServiceLoader.load(Nd4jBackend.class, Nd4jBackends.class.getClassLoader()).stream()
                    .filter(backend -> CUDA.equals(backend.type().getName().replace('.', '/') + ".class"))
                    .forEach(backend -> backend.get().canRun());
            if (Nd4j.getEnvironment().isCPU()) {
                return Optional.of(
                        "ND4J chose its CPU backend although a GPU is there; check the variables BACKEND_PRIORITY_CPU and BACKEND_PRIORITY_GPU");
            }
            return passesSelfTest()
                    ? Optional.empty()
                    : Optional.of("the self-test ran, but gave other numbers than Java. " + NOT_THE_CARD);
        } catch (RuntimeException | LinkageError | ServiceConfigurationError failure) {
            LOG.debug("ND4J's CUDA backend failed", failure);
            return Optional.of(explain(failure));
        }
    }

    /** A failure's root cause, with what is at fault as far as its chain of causes shows. */
    static String explain(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        String chain = Throwables.getCausalChain(failure).toString();
        Set<String> codes =
                ERROR_CODE.matcher(chain).results().map(code -> code.group(1)).collect(Collectors.toSet());
        String advice = NOT_THE_CARD;
        if (!Collections.disjoint(codes, CARD_CODES)
                || NO_CODE_FOR_CARD.matcher(chain).find()) {
            advice = "ND4J has code only for cards of compute capability 3.7 to 8.9 (not an H100 or later)";
        } else if (!Collections.disjoint(codes, DRIVER_CODES)
                || NO_DRIVER.matcher(chain).find()) {
            advice = "ND4J needs an NVIDIA card, and a driver for CUDA 11";
        } else if (chain.contains(UnsatisfiedLinkError.class.getName())) {
            advice =
                    "A native library is missing: ND4J needs its jar for this platform, the CUDA 11 libraries, and the driver's libcuda";
        } else if (codes.isEmpty() ? NO_MEMORY.matcher(chain).find() : !Collections.disjoint(codes, BUSY_CODES)) {
            // After a kernel's fault every allocation fails too, with that fault's number.
            advice = "Memory ran out or the card is taken; another program may be using the GPU";
        }
        return "ND4J's CUDA backend failed ("
                + root.toString().lines().findFirst().orElse("") + "). " + advice;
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
