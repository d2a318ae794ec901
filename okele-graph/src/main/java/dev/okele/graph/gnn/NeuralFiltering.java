package dev.okele.graph.gnn;

import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import java.util.Optional;

/**
 * The three networks of Neural Collaborative Filtering (He et al.), as baselines. They are transductive, and train on
 * pairs as {@link GnnPaper} does.
 */
public abstract sealed class NeuralFiltering implements NeuralPredictor {
    private static final AdamTrainer TRAINER = new AdamTrainer(40, 5, 0.003);
    private static final int BATCH = 256;

    private final boolean multiplies;
    private final boolean concatenates;
    private final Device device;

    private NeuralFiltering(boolean multiplies, boolean concatenates, Device device) {
        this.multiplies = multiplies;
        this.concatenates = concatenates;
        this.device = device;
    }

    @Override
    public TransductiveModel learn(Training training) {
        return TransductiveModel.learn(training, this::network, TRAINER, BATCH, device);
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(
                TransductiveModel.Stored.class,
                model -> ((TransductiveModel) model).stored(),
                (stored, training) -> TransductiveModel.of(stored, this::network)));
    }

    private PairNetwork network(ValidationSplit examples) {
        return new FilteringNetwork(examples.known, multiplies, concatenates);
    }

    /** Generalised matrix factorisation: a weighted sum of the product of two embeddings. */
    public static final class Gmf extends NeuralFiltering {
        public Gmf() {
            this(Device.AUTO);
        }

        private Gmf(Device device) {
            super(true, false, device);
        }

        @Override
        public Gmf on(Device other) {
            return new Gmf(other);
        }
    }

    /** A perceptron on the two embeddings side by side. */
    public static final class Mlp extends NeuralFiltering {
        public Mlp() {
            this(Device.AUTO);
        }

        private Mlp(Device device) {
            super(false, true, device);
        }

        @Override
        public Mlp on(Device other) {
            return new Mlp(other);
        }
    }

    /** Both at once, each with its own embeddings, and without pre-training. */
    public static final class Neumf extends NeuralFiltering {
        public Neumf() {
            this(Device.AUTO);
        }

        private Neumf(Device device) {
            super(true, true, device);
        }

        @Override
        public Neumf on(Device other) {
            return new Neumf(other);
        }
    }
}
