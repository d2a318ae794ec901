package dev.okele.graph.gnn;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Trains on the CPU: large dense products run on ND4J, and the edges and everything small in Java loops. ND4J is not
 * started before the first large product, and the loops do without it where its native code is missing.
 */
final class CpuEngine extends JavaEngine {
    /** Below this many multiplications, copying to ND4J and back costs more than it saves. */
    private static final long LARGE_PRODUCT = 4_000_000;

    private static final Logger LOG = LoggerFactory.getLogger(Device.class);

    private final Supplier<Optional<TensorEngine>> nd4j;
    private boolean started;

    CpuEngine() {
        this(Nd4jEngine::new);
    }

    CpuEngine(Supplier<TensorEngine> start) {
        nd4j = Suppliers.memoize(() -> {
            try {
                return Optional.of(start.get());
            } catch (RuntimeException | LinkageError failure) {
                LOG.warn(
                        "Using Java loops, since ND4J's native code does not load ({})",
                        Throwables.getRootCause(failure)
                                .toString()
                                .lines()
                                .findFirst()
                                .orElse(""));
                return Optional.empty();
            }
        });
    }

    @Override
    public Tensor product(Tensor a, Tensor b) {
        return suitsNd4j(a, b.columns()) ? onNd4j(a, b, nd4j.get().orElseThrow()::product) : super.product(a, b);
    }

    @Override
    public Tensor productOfTransposed(Tensor a, Tensor b) {
        return suitsNd4j(a, b.columns())
                ? onNd4j(a, b, nd4j.get().orElseThrow()::productOfTransposed)
                : super.productOfTransposed(a, b);
    }

    @Override
    public Tensor productWithTransposed(Tensor a, Tensor b) {
        return suitsNd4j(a, b.rows())
                ? onNd4j(a, b, nd4j.get().orElseThrow()::productWithTransposed)
                : super.productWithTransposed(a, b);
    }

    @Override
    public void close() {
        if (started) {
            nd4j.get().ifPresent(TensorEngine::close);
        }
    }

    private boolean suitsNd4j(Tensor a, int width) {
        return (long) a.rows() * a.columns() * width >= LARGE_PRODUCT
                && nd4j.get().isPresent();
    }

    private Tensor onNd4j(Tensor a, Tensor b, BinaryOperator<Tensor> product) {
        started = true;
        TensorEngine engine = nd4j.get().orElseThrow();
        List<Matrix> result = new ArrayList<>(1);
        engine.step(
                () -> result.add(engine.download(product.apply(engine.upload((Matrix) a), engine.upload((Matrix) b)))));
        return result.get(0);
    }
}
