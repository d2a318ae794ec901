package dev.okele.graph.gnn;

import dev.okele.core.kb.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Training data of popular entities that are masked to look long-tail: each keeps a few properties, drawn anew in every
 * epoch, and the network must find the others.
 */
final class MaskedPropertyData implements AdamTrainer.TrainingData {
    private static final int MIN_EXAMPLES = 30;
    private static final int MAX_KEPT = 10;
    private static final double UNTYPED_SHARE = 0.05;
    private static final int MAX_BATCH = 128;
    private static final int MIN_BATCH = 16;
    private static final int MIN_STEPS_PER_EPOCH = 12;

    private static final double VALIDATION_SHARE = 0.05;
    private static final int MIN_VALIDATION = 10;
    private static final int VALIDATION_MASKS = 6;
    private static final int MAX_VALIDATION = 300;

    private final InductiveNetwork network;
    private final ReferenceEntities references;
    private final List<EncodedEntity> encoded;
    private final long seed;
    private final int[] trainingRows;
    private final List<TrainingBatch> validation;

    MaskedPropertyData(InductiveNetwork network, ReferenceEntities references, List<EncodedEntity> encoded, long seed) {
        this.network = network;
        this.references = references;
        this.encoded = encoded;
        this.seed = seed;
        SplittableRandom random = SeededRandom.of(seed);
        int[] order = SeededRandom.shuffled(encoded.size(), random);
        int[] usable = Arrays.stream(order)
                .filter(row -> canMask(encoded.get(row).properties.length))
                .toArray();
        int heldOut = Math.min(MAX_VALIDATION, Math.max(MIN_VALIDATION, (int) (VALIDATION_SHARE * usable.length)));
        trainingRows = Arrays.copyOfRange(usable, heldOut, usable.length);
        int[] masks = IntStream.range(0, heldOut * VALIDATION_MASKS)
                .map(i -> usable[i % heldOut])
                .toArray();
        validation = SeededRandom.chunks(masks, MAX_BATCH).stream()
                .map(rows -> batch(rows, random, UnaryOperator.identity()))
                .toList();
    }

    /** Whether there are enough examples to train a network on, and to validate it. */
    static boolean areEnough(List<Entity> examples) {
        return examples.stream()
                        .filter(entity -> canMask(entity.facts().size()))
                        .count()
                >= MIN_EXAMPLES;
    }

    /** An entity needs one property to show and one to hide. */
    static boolean canMask(int properties) {
        return properties >= 2;
    }

    @Override
    public List<Supplier<TrainingBatch>> batches(int epoch) {
        int size = Math.max(MIN_BATCH, Math.min(MAX_BATCH, trainingRows.length / MIN_STEPS_PER_EPOCH));
        int[] order = SeededRandom.shuffled(
                Math.max(trainingRows.length, size * MIN_STEPS_PER_EPOCH), SeededRandom.of(seed, epoch));
        List<int[]> chunks = SeededRandom.chunks(
                Arrays.stream(order)
                        .map(i -> trainingRows[i % trainingRows.length])
                        .toArray(),
                size);
        return IntStream.range(0, order.length / size)
                .<Supplier<TrainingBatch>>mapToObj(step -> () -> {
                    SplittableRandom random = SeededRandom.of(seed, epoch, step);
                    return batch(chunks.get(step), random, graph -> graph.withDropout(random));
                })
                .toList();
    }

    /** The mean loss for an entity. */
    @Override
    public double validationError(Function<Function<GradientTape, GradientTape.Node>, Matrix> forward) {
        double loss = 0;
        int entities = 0;
        for (TrainingBatch batch : validation) {
            loss += batch.loss(forward.apply(batch.logits())) * batch.labels().rows();
            entities += batch.labels().rows();
        }
        return loss / entities;
    }

    private TrainingBatch batch(int[] rows, SplittableRandom random, UnaryOperator<InductiveNetwork.Graph> noise) {
        List<ReferenceEntities.View> views = new ArrayList<>();
        Matrix weights = Matrix.filled(rows.length, references.properties.targets, 1f / rows.length);
        for (int i = 0; i < rows.length; i++) {
            EncodedEntity whole = encoded.get(rows[i]);
            EncodedEntity cut = whole.cutDown(1 + random.nextInt(Math.min(MAX_KEPT, whole.properties.length)), random);
            views.add(references.view(random.nextDouble() < UNTYPED_SHARE ? cut.withoutTypes() : cut, rows[i]));
            for (int shown : cut.properties) {
                weights.cells[i][shown] = 0;
            }
        }
        return new TrainingBatch(
                noise.apply(network.graph(views))::logits,
                references.properties.from(rows).toMatrix(),
                weights);
    }
}
