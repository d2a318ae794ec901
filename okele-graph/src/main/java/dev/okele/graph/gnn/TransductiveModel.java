package dev.okele.graph.gnn;

import dev.okele.core.kb.Entity;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyMatrix;
import dev.okele.graph.usage.RowIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a network with weights for each example has learned. Any other entity gets its class's prior, as does every
 * entity if there were under 30 popular examples. It is immutable and thread-safe.
 */
public final class TransductiveModel implements PropertyPredictor.Model {
    private static final TensorEngine JAVA = new JavaEngine();

    /** The network's graph follows from the examples and the seed. Untrained, it has no weights. */
    record Stored(List<Entity> examples, long seed, List<float[][]> weights, long pairsTrained) {}

    private record Trained(PairNetwork network, List<Matrix> weights, long pairs) {}

    private final List<Entity> examples;
    private final long seed;
    private final ClassPrior prior;
    private final RowIndex seen;
    private final Optional<Trained> trained;

    private TransductiveModel(PropertyMatrix matrix, long seed, Optional<Trained> trained) {
        this.examples = matrix.entities();
        this.seed = seed;
        this.prior = new ClassPrior(matrix.withoutSparse());
        this.seen = RowIndex.of(matrix);
        this.trained = trained;
    }

    static TransductiveModel of(Stored stored, Function<ValidationSplit, PairNetwork> architecture) {
        PropertyMatrix matrix = PropertyMatrix.of(stored.examples());
        if (stored.weights().isEmpty()) {
            return new TransductiveModel(matrix, stored.seed(), Optional.empty());
        }
        PairNetwork network = architecture.apply(new ValidationSplit(matrix, stored.seed()));
        return new TransductiveModel(
                matrix,
                stored.seed(),
                Optional.of(
                        new Trained(network, network.weights().fromStored(stored.weights()), stored.pairsTrained())));
    }

    Stored stored() {
        return new Stored(
                examples, seed, Weights.toStored(trained.map(Trained::weights).orElse(List.of())), pairsTrained());
    }

    static TransductiveModel learn(
            Training training,
            Function<ValidationSplit, PairNetwork> architecture,
            AdamTrainer trainer,
            int batchSize,
            Device device) {
        PropertyMatrix matrix = PropertyMatrix.of(training);

        try (TensorEngine engine = device.open()) {
            if (!MaskedPropertyData.areEnough(matrix.withoutSparse().entities())) {
                return new TransductiveModel(matrix, training.seed(), Optional.empty());
            }
            ValidationSplit examples = new ValidationSplit(matrix, training.seed());
            PairNetwork network = architecture.apply(examples);
            NegativeSamplingData data = new NegativeSamplingData(examples, network, batchSize, training.seed());
            List<Matrix> weights =
                    trainer.train(engine, network.weights().draw(training.seed()), data, training.workers());
            return new TransductiveModel(
                    matrix, training.seed(), Optional.of(new Trained(network, weights, data.pairsDrawn())));
        }
    }

    /** The scores rank, but are no probabilities: training saw four negatives for each positive, whatever the truth. */
    @Override
    public List<ScoredProperty> predict(Entity entity) {
        return prior.behind(
                entity,
                known -> trained.flatMap(model -> seen.find(entity.id(), known)
                        .map(row -> scores(
                                model.network(),
                                model.weights(),
                                row,
                                prior.properties().size()))));
    }

    /** How many pairs of an entity and a property training went through, over all epochs. */
    public long pairsTrained() {
        return trained.map(Trained::pairs).orElse(0L);
    }

    private static double[] scores(PairNetwork network, List<Matrix> weights, int row, int columns) {
        Matrix logits = AdamTrainer.forward(JAVA, weights, network.logitsOfRows(new int[] {row}, columns));
        return Arrays.stream(logits.cells)
                .mapToDouble(logit -> LogisticModel.sigmoid(logit[0]))
                .toArray();
    }
}
