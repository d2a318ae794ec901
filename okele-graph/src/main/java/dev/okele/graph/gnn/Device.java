package dev.okele.graph.gnn;

import dev.okele.core.InputException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a neural predictor computes. */
public enum Device {
    /** The GPU if ND4J's CUDA backend is on the class path and passes its self-test, else the CPU. Logs its choice. */
    AUTO,
    CPU,
    /** The GPU, or an {@link InputException} that says why not. */
    CUDA;

    private static final Logger LOG = LoggerFactory.getLogger(Device.class);

    /**
     * Whether work for this device runs on the GPU.
     *
     * @throws InputException if this is {@link #CUDA} and there is no backend, driver or supported card
     */
    public boolean usesGpu() {
        if (this == CPU) {
            return false;
        }
        Optional<String> obstacle = Nd4jBackends.whyNoGpu();
        if (this == CUDA && obstacle.isPresent()) {
            throw new InputException("cannot use CUDA: " + obstacle.get());
        }
        if (obstacle.isPresent() && Nd4jBackends.hasCuda()) {
            LOG.warn("Using the CPU: {}", obstacle.get());
        } else {
            LOG.info("Using the {}", obstacle.isEmpty() ? "GPU" : "CPU: ND4J's CUDA backend is not on the class path");
        }
        return obstacle.isEmpty();
    }

    TensorEngine open() {
        if (usesGpu()) {
            return new Nd4jEngine();
        }
        return Nd4jBackends.hasOnlyCpu() ? new CpuEngine() : new JavaEngine();
    }
}
