package dev.okele.graph.gnn;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/**
 * Trains on the CPU: large dense products run on ND4J, and the edges and everything small in Java loops. ND4J is not
 * started before the first large product.
 */
final class CpuEngine extends JavaEngine {
    /** Below this many multiplications, copying to ND4J and back costs more than it saves. */
    private static final long LARGE_PRODUCT = 4_000_000;

    private final Supplier<Nd4jEngine> nd4j = Suppliers.memoize(Nd4jEngine::new);
    private boolean started;

    @Override
    public Tensor product(Tensor a, Tensor b) {
        return isLarge(a, b.columns()) ? onNd4j(a, b, nd4j.get()::product) : super.product(a, b);
    }

    @Override
    public Tensor productOfTransposed(Tensor a, Tensor b) {
        return isLarge(a, b.columns())
                ? onNd4j(a, b, nd4j.get()::productOfTransposed)
                : super.productOfTransposed(a, b);
    }

    @Override
    public Tensor productWithTransposed(Tensor a, Tensor b) {
        return isLarge(a, b.rows())
                ? onNd4j(a, b, nd4j.get()::productWithTransposed)
                : super.productWithTransposed(a, b);
    }

    @Override
    public void close() {
        if (started) {
            nd4j.get().close();
        }
    }

    private static boolean isLarge(Tensor a, int width) {
        return (long) a.rows() * a.columns() * width >= LARGE_PRODUCT;
    }

    private Tensor onNd4j(Tensor a, Tensor b, BinaryOperator<Tensor> product) {
        started = true;
        TensorEngine engine = nd4j.get();
        List<Matrix> result = new ArrayList<>(1);
        engine.step(
                () -> result.add(engine.download(product.apply(engine.upload((Matrix) a), engine.upload((Matrix) b)))));
        return result.get(0);
    }
}
