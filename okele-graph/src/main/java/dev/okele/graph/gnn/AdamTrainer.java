package dev.okele.graph.gnn;

import static com.google.common.base.Preconditions.checkArgument;

import dev.okele.core.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The training loop: Adam, with a rate that falls linearly to zero over the epochs. It keeps the weights of the epoch
 * that validated best.
 *
 * @param patience how many epochs without a better validation end the run
 */
record AdamTrainer(int epochs, int patience, double learningRate) {
    private static final Logger LOG = LoggerFactory.getLogger(AdamTrainer.class);

    /** A validation error this many times the untrained network's means that the run has diverged. */
    private static final double DIVERGED = 100;

    /** What a network is trained on. */
    interface TrainingData {
        /** The epoch's batches, each of which can be made on any thread. */
        Iterable<Supplier<TrainingBatch>> batches(int epoch);

        /** The error on the held-out entities, given a way to run the network as it stands. */
        double validationError(Function<Function<GradientTape, GradientTape.Node>, Matrix> forward);
    }

    AdamTrainer {
        checkArgument(epochs >= 1, "epochs must be at least 1, not %s", epochs);
        checkArgument(
                learningRate > 0 && Double.isFinite(learningRate),
                "learningRate must be above 0, not %s",
                learningRate);
    }

    /** Runs one forward pass, in a step of its own. */
    static Matrix forward(
            TensorEngine engine, List<? extends Tensor> weights, Function<GradientTape, GradientTape.Node> network) {
        List<Matrix> result = new ArrayList<>(1);
        engine.step(() -> {
            GradientTape tape = new GradientTape(engine, weights);
            result.add(tape.read(network.apply(tape)));
        });
        return result.get(0);
    }

    /**
     * Trains from {@code start}, which it overwrites.
     *
     * @throws IllegalStateException if the run diverges
     */
    List<Matrix> train(TensorEngine engine, List<Matrix> start, TrainingData data, Workers workers) {
        Adam adam = new Adam(engine, start);
        Function<Function<GradientTape, GradientTape.Node>, Matrix> forward =
                network -> forward(engine, adam.weights, network);
        double untrained = data.validationError(forward);
        double bestError = untrained;
        List<Matrix> best = adam.snapshot();
        for (int epoch = 0, bestEpoch = -1; epoch < epochs && epoch - bestEpoch <= patience; epoch++) {
            double rate = learningRate * (1 - (double) epoch / epochs);
            workers.forEach(data.batches(epoch), Supplier::get, batch -> adam.step(batch, rate));
            List<Matrix> current = adam.snapshot();
            double error = current.stream().allMatch(Matrix::isFinite) ? data.validationError(forward) : Double.NaN;
            LOG.debug("Epoch {}: validation error {}", epoch + 1, error);
            if (!(error <= DIVERGED * Math.max(untrained, 1))) {
                throw new IllegalStateException("training diverged in epoch " + (epoch + 1)
                        + "; lower the learning rate, which is " + learningRate);
            }
            if (error < bestError) {
                bestError = error;
                bestEpoch = epoch;
                best = current;
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("interrupted");
            }
        }
        return best;
    }

    private static final class Adam {
        private final TensorEngine engine;
        private final List<Tensor> weights;
        private final List<Tensor> means;
        private final List<Tensor> meanSquares;
        private int steps;

        Adam(TensorEngine engine, List<Matrix> start) {
            this.engine = engine;
            weights = start.stream().map(engine::hold).toList();
            means = zerosLike(engine, start);
            meanSquares = zerosLike(engine, start);
        }

        void step(TrainingBatch batch, double rate) {
            steps++;
            double correction = Math.sqrt(1 - Math.pow(TensorEngine.ADAM_BETA2, steps))
                    / (1 - Math.pow(TensorEngine.ADAM_BETA1, steps));
            engine.step(() -> {
                List<Tensor> gradients = new GradientTape(engine, weights).gradients(batch);
                for (int i = 0; i < weights.size(); i++) {
                    engine.adam(weights.get(i), gradients.get(i), means.get(i), meanSquares.get(i), (float)
                            (rate * correction));
                }
            });
        }

        List<Matrix> snapshot() {
            return weights.stream().map(engine::download).toList();
        }

        private static List<Tensor> zerosLike(TensorEngine engine, List<Matrix> shapes) {
            return shapes.stream()
                    .map(shape -> engine.hold(new Matrix(shape.rows(), shape.columns())))
                    .toList();
        }
    }
}
