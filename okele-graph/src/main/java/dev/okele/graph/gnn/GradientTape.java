package dev.okele.graph.gnn;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reverse-mode automatic differentiation of one pass through a network. Each operation runs at once on the engine, and notes how its gradient flows back, so a
 * network states only its forward equations.
 */
final class GradientTape {
    /** A tensor of the pass, and the gradient of the loss by it. */
    static final class Node {
        final Tensor value;
        private final boolean constant;
        private @Nullable Tensor gradient;

        private Node(Tensor value, boolean constant) {
            this.value = value;
            this.constant = constant;
        }
    }

    private final TensorEngine engine;
    private final List<Node> weights;
    private final Deque<Runnable> backward = new ArrayDeque<>();

    GradientTape(TensorEngine engine, List<? extends Tensor> weights) {
        this.engine = engine;
        this.weights = weights.stream().map(weight -> new Node(weight, false)).toList();
    }

    Node weight(Weights.Slot slot) {
        return weights.get(slot.number());
    }

    Node constant(Matrix matrix) {
        return new Node(engine.upload(matrix), true);
    }

    Matrix read(Node node) {
        return engine.download(node.value);
    }

    Node product(Node a, Node b) {
        return record(engine.product(a.value, b.value), gradient -> {
            pass(a, () -> engine.productWithTransposed(gradient, b.value));
            pass(b, () -> engine.productOfTransposed(a.value, gradient));
        });
    }

    /** {@code b} may be one row. */
    Node plus(Node a, Node b) {
        return record(engine.plus(a.value, b.value), gradient -> {
            pass(a, () -> gradient);
            pass(b, () -> shapedAs(b, gradient));
        });
    }

    /** {@code b} may be one row. */
    Node times(Node a, Node b) {
        return record(engine.times(a.value, b.value), gradient -> {
            pass(a, () -> engine.times(gradient, b.value));
            pass(b, () -> shapedAs(b, engine.times(gradient, a.value)));
        });
    }

    Node activate(Activation function, Node input) {
        Tensor output = engine.activate(function, input.value);
        return record(
                output,
                gradient -> pass(input, () -> engine.activationGradient(function, input.value, output, gradient)));
    }

    Node scores(Edges edges, Node keys, Node queries, Node readout) {
        return record(engine.scores(edges, keys.value, queries.value, readout.value), gradient -> {
            TensorEngine.ScoreGradients by =
                    engine.scoreGradients(edges, keys.value, queries.value, readout.value, gradient);
            pass(keys, by::keys);
            pass(queries, by::queries);
            pass(readout, by::readout);
        });
    }

    Node softmax(Edges edges, Node scores) {
        Tensor output = engine.softmax(edges, scores.value);
        return record(output, gradient -> pass(scores, () -> engine.softmaxGradient(edges, output, gradient)));
    }

    Node pool(Edges edges, Node edgeWeights, Node values) {
        return record(engine.pool(edges, edgeWeights.value, values.value), gradient -> {
            pass(edgeWeights, () -> engine.poolWeightGradient(edges, values.value, gradient));
            pass(values, () -> engine.poolValueGradient(edges, edgeWeights.value, gradient));
        });
    }

    /** The given rows of a table, which may repeat. */
    Node rows(Node table, int[] rows) {
        return pool(Edges.selecting(rows, table.value.rows()), constant(Matrix.filled(1, rows.length, 1)), table);
    }

    Node poolSets(Edges edges, Node edgeWeights, Edges targetSets) {
        return record(
                engine.poolSets(edges, edgeWeights.value, targetSets),
                gradient -> pass(edgeWeights, () -> engine.poolSetsGradient(edges, targetSets, gradient)));
    }

    /** Runs a batch forward and backward, and gives the gradient of its loss by each weight. */
    List<Tensor> gradients(TrainingBatch batch) {
        Node logits = batch.logits().apply(this);
        logits.gradient =
                engine.lossGradient(logits.value, engine.upload(batch.labels()), engine.upload(batch.weights()));
        while (!backward.isEmpty()) {
            backward.pop().run();
        }
        return weights.stream()
                .map(weight -> requireNonNull(weight.gradient, "a weight is unused"))
                .toList();
    }

    private Node record(Tensor value, Consumer<Tensor> passBack) {
        Node node = new Node(value, false);
        backward.push(() -> {
            if (node.gradient != null) {
                passBack.accept(node.gradient);
            }
        });
        return node;
    }

    private void pass(Node to, Supplier<Tensor> gradient) {
        if (!to.constant) {
            to.gradient = to.gradient == null ? gradient.get() : engine.plus(to.gradient, gradient.get());
        }
    }

    private Tensor shapedAs(Node node, Tensor gradient) {
        return node.value.rows() == gradient.rows() ? gradient : engine.columnSums(gradient);
    }
}
