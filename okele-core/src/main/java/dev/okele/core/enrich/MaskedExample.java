package dev.okele.core.enrich;

import com.google.common.collect.Sets;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Training;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.statistics.CrossFitting.Fold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * An entity as the extractors see it while it is held out.
 *
 * @param masked as much of it as a long-tail entity would have
 * @param teaches whether the other folds learn from it; not if it was only reviewed
 */
record MaskedExample(Entity entity, Entity masked, int fold, boolean teaches) {
    static final int FOLDS = 4;

    /** An example with fewer properties is masked down to its name and types; a richer one may keep one fact. */
    private static final int RICH = 4;

    /** Deals out the examples, and the entities that were only reviewed. No fold is empty. */
    static List<Fold<MaskedExample>> deal(Training training, Reviews reviews, List<Entity> onlyReviewed) {
        List<Entity> shuffled = new ArrayList<>(training.examples());
        Random random = new Random(training.seed());
        Collections.shuffle(shuffled, random);
        // Richest first, so that every fold has its share of the few rich examples.
        shuffled.sort(Comparator.comparingInt(example -> -example.facts().size()));
        UnaryOperator<Entity> withoutReviewed = entity -> entity.keeping(
                Sets.difference(entity.properties(), reviews.properties().get(entity.id())));
        List<MaskedExample> all = new ArrayList<>(masked(shuffled, example -> mask(example, random), true));
        all.addAll(masked(onlyReviewed, withoutReviewed, false));
        return CrossFitting.deal(all, MaskedExample::fold, FOLDS);
    }

    /** The training of a fold's extractors. */
    static Training taughtBy(Fold<MaskedExample> fold, Training all) {
        return all.withExamples(fold.taught().stream()
                .filter(MaskedExample::teaches)
                .map(MaskedExample::entity)
                .toList());
    }

    private static List<MaskedExample> masked(List<Entity> entities, UnaryOperator<Entity> mask, boolean teaches) {
        List<Fold<Entity>> folds = CrossFitting.deal(entities, Entity::id, FOLDS);
        List<MaskedExample> masked = new ArrayList<>();
        for (int fold = 0; fold < folds.size(); fold++) {
            for (Entity entity : folds.get(fold).heldOut()) {
                masked.add(new MaskedExample(entity, mask.apply(entity), fold, teaches));
            }
        }
        return masked;
    }

    private static Entity mask(Entity example, Random random) {
        List<String> properties = List.copyOf(example.properties());
        return example.keeping(
                properties.size() >= RICH && random.nextBoolean()
                        ? List.of(properties.get(random.nextInt(properties.size())))
                        : List.of());
    }
}
