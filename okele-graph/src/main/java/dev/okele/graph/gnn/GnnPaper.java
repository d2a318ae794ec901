package dev.okele.graph.gnn;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Sets;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The attention GNN as the OKELE paper has it: equations 1 to 14, with the settings of section 6.1.2. It keeps the epoch
 * that validates best, and stops after ten without a gain. It is here to compare with; {@link Gnn} is faster and more
 * accurate, and scores entities that it has not seen.
 */
public final class GnnPaper implements NeuralPredictor {
    private static final int EPOCHS = 100;
    private static final int PATIENCE = 10;
    private static final int BATCH = 512;
    private static final double LEARNING_RATE = 0.01;

    /** The parts that Table 3 of the paper takes away. */
    public enum Ablation {
        /** All of a node's neighbours weigh the same. */
        NO_ATTENTION,
        /** Every popular entity is a neighbour of every entity, so time grows with the square of their number. */
        NO_TOP_K,
        /** Equation 7 is left out. */
        NO_ENTITY_INTERACTION
    }

    private record Stored(Set<Ablation> ablations, TransductiveModel.Stored model) {}

    private final Set<Ablation> ablations;
    private final AdamTrainer trainer;
    private final Device device;

    /** The whole model, with the paper's settings. */
    public GnnPaper() {
        this(Set.of(), new AdamTrainer(EPOCHS, PATIENCE, LEARNING_RATE), Device.AUTO);
    }

    private GnnPaper(Set<Ablation> ablations, AdamTrainer trainer, Device device) {
        this.ablations = Sets.immutableEnumSet(ablations);
        this.trainer = trainer;
        this.device = device;
    }

    public GnnPaper with(Ablation ablation) {
        return new GnnPaper(Sets.union(ablations, Set.of(ablation)), trainer, device);
    }

    /** The same predictor with another limit than the paper's 100 epochs. */
    public GnnPaper withEpochs(int most) {
        return new GnnPaper(ablations, new AdamTrainer(most, trainer.patience(), LEARNING_RATE), device);
    }

    /** The same predictor, but it runs all its epochs before it takes the one that validated best. */
    public GnnPaper withoutEarlyStopping() {
        return new GnnPaper(ablations, new AdamTrainer(trainer.epochs(), Integer.MAX_VALUE, LEARNING_RATE), device);
    }

    @Override
    public GnnPaper on(Device other) {
        return new GnnPaper(ablations, trainer, other);
    }

    /** {@code gnn-paper}, followed by any ablations: {@code gnn-paper:no-attention}. */
    @Override
    public String name() {
        return ablations.stream()
                .map(ablation -> ":" + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, ablation.name()))
                .collect(Collectors.joining("", "gnn-paper", ""));
    }

    @Override
    public String describeSettings() {
        return "epochs=" + trainer.epochs() + (trainer.patience() == PATIENCE ? "" : ", no early stopping");
    }

    @Override
    public TransductiveModel learn(Training training) {
        return TransductiveModel.learn(
                training, examples -> new PaperNetwork(examples, ablations), trainer, BATCH, device);
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(
                Stored.class,
                model -> new Stored(ablations, ((TransductiveModel) model).stored()),
                (stored, training) -> TransductiveModel.of(
                        stored.model(), examples -> new PaperNetwork(examples, stored.ablations()))));
    }
}
