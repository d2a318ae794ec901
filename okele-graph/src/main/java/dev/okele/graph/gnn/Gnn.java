package dev.okele.graph.gnn;

import com.google.common.collect.Lists;
import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The default property predictor: the attention GNN of section 3 of the OKELE paper, made inductive. It has no weight
 * for any entity, so it scores entities that it has never seen, and it is trained on popular entities that are cut down
 * to look long-tail. One model serves all classes. With under 30 examples it counts, as {@code popularity} does.
 */
public final class Gnn implements NeuralPredictor {

    private static final Logger LOG = LoggerFactory.getLogger(Gnn.class);

    private static final int MAX_REFERENCES = 12_000;
    private static final int PATIENCE = 6;

    private final Device device;
    private final AdamTrainer trainer;

    /** With the default settings. */
    public Gnn() {
        this(builder());
    }

    private Gnn(Builder builder) {
        device = builder.device;
        trainer = new AdamTrainer(builder.epochs, PATIENCE, builder.learningRate);
    }

    public static Builder builder() {
        return new Builder();
    }

    @Override
    public Gnn on(Device other) {
        return builder()
                .device(other)
                .epochs(trainer.epochs())
                .learningRate(trainer.learningRate())
                .build();
    }

    /**
     * Learns from all but the sparsest examples of each class, or from a sample of 12,000 of them.
     *
     * @throws InputException if no example has a fact, or the device is {@link Device#CUDA} and cannot be used
     * @throws IllegalStateException if training diverges
     */
    @Override
    public GnnModel learn(Training training) {
        return learnToChoose(training, 0);
    }

    /** Trains no network if every property is taken anyway. */
    @Override
    public GnnModel learnToChoose(Training training, int taken) {
        PropertyMatrix matrix = PropertyMatrix.of(training).withoutSparse();
        // Whoever insists on a GPU is still told that there is none.
        if (matrix.columns() <= taken && device != Device.CUDA) {
            return new GnnModel(new ClassPrior(matrix), null);
        }
        try (TensorEngine engine = device.open()) {
            return learn(matrix, training, engine);
        }
    }

    GnnModel learn(PropertyMatrix matrix, Training training, TensorEngine engine) {
        ClassPrior prior = new ClassPrior(matrix);
        List<Entity> sample =
                ReferenceEntities.sample(matrix.entities(), MAX_REFERENCES, new SplittableRandom(training.seed()));
        if (!MaskedPropertyData.areEnough(sample)) {
            LOG.info("Predicting properties by counts: there are too few examples to train on");
            return new GnnModel(prior, null);
        }
        TermDictionary dictionary = new TermDictionary(sample, matrix.properties());
        List<EncodedEntity> encoded = sample.stream().map(dictionary::encode).toList();
        ReferenceEntities references =
                new ReferenceEntities(Lists.transform(sample, Entity::id), dictionary, encoded, matrix.columns());
        InductiveNetwork network = new InductiveNetwork(references);
        List<Matrix> weights = trainer.train(
                engine,
                network.weights.draw(training.seed()),
                new MaskedPropertyData(network, references, encoded, training.seed()),
                training.workers());
        return new GnnModel(prior, new GnnModel.Trained(sample, references, network, weights));
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(
                GnnModel.Stored.class,
                model -> ((GnnModel) model).stored(),
                (stored, training) -> GnnModel.of(stored)));
    }

    @Override
    public String describeSettings() {
        return "epochs=" + trainer.epochs() + ", learningRate=" + trainer.learningRate();
    }

    @Override
    public String toString() {
        return "gnn(device=" + device + ", " + describeSettings() + ")";
    }

    /** The settings, each with a default. */
    public static final class Builder {
        private Device device = Device.AUTO;
        private int epochs = 16;
        private double learningRate = 0.005;

        private Builder() {}

        /** Where to train; {@link Device#AUTO} by default. */
        public Builder device(Device where) {
            device = where;
            return this;
        }

        /** The most passes over the examples; 16 by default. Training stops sooner once validation stops improving. */
        public Builder epochs(int most) {
            epochs = most;
            return this;
        }

        /** Adam's first learning rate; 0.005 by default. */
        public Builder learningRate(double rate) {
            learningRate = rate;
            return this;
        }

        /**
         * The predictor.
         *
         * @throws IllegalArgumentException if a setting is out of range
         */
        public Gnn build() {
            return new Gnn(this);
        }
    }
}
