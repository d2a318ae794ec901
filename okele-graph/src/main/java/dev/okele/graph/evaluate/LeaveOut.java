package dev.okele.graph.evaluate;

import static com.google.common.base.Preconditions.checkArgument;

import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/**
 * The leave-n-out protocol of section 6.1 of the OKELE paper. A sample of popular entities is cut down to a few
 * properties each, and a predictor learns from what is left of the knowledge base and must find the rest. Every
 * predictor gets the same sample.
 *
 * <pre>{@code
 * LeaveOut trial = LeaveOut.builder(kb).build();
 * double map = trial.score(new Gnn()).averagePrecision();
 * }</pre>
 */
public final class LeaveOut {
    private static final int POOL_PER_TEST_ENTITY = 10;

    private final Training training;
    private final Map<String, Set<String>> hidden = new TreeMap<>();

    private LeaveOut(Builder settings) {
        List<Entity> pool = new ArrayList<>(PropertyMatrix.of(Training.of(settings.kb))
                .withoutSparse()
                .filter(entity -> entity.facts().size() > settings.kept)
                .entities());
        if (pool.size() < 2) {
            throw new InputException(("the evaluation needs at least two entities with more than %d properties, and the"
                            + " knowledge base has %d; keep fewer properties")
                    .formatted(settings.kept, pool.size()));
        }
        Random random = new Random(settings.seed);
        Collections.shuffle(pool, random);
        int tests = Math.min(settings.testEntities, Math.max(1, pool.size() / POOL_PER_TEST_ENTITY));
        for (Entity entity : pool.subList(0, tests)) {
            List<String> properties = new ArrayList<>(entity.properties());
            Collections.shuffle(properties, random);
            hidden.put(entity.id(), Set.copyOf(properties.subList(settings.kept, properties.size())));
        }
        training = Training.of(new LeaveOutKnowledgeBase(settings.kb, hidden))
                .withSeed(settings.seed)
                .withWorkers(settings.workers);
    }

    public static Builder builder(KnowledgeBase kb) {
        return new Builder(kb);
    }

    /** How many entities were cut down. */
    public int testEntities() {
        return hidden.size();
    }

    /** Lets the predictor learn, and gives its mean scores on the test entities. */
    public RankingScores score(PropertyPredictor predictor) {
        PropertyPredictor.Model model = predictor.learn(training);
        return RankingScores.mean(training.workers()
                .map(
                        hidden.entrySet(),
                        test -> RankingScores.of(model.predict(training.kb().entity(test.getKey())), test.getValue())));
    }

    /** The settings, each with a default. */
    public static final class Builder {
        private final KnowledgeBase kb;
        private int kept = 5;
        private int testEntities = 1000;
        private long seed = Training.DEFAULT_SEED;
        private Workers workers = Workers.allProcessors();

        private Builder(KnowledgeBase kb) {
            this.kb = kb;
        }

        /** How many properties a test entity keeps; 5 by default. */
        public Builder kept(int properties) {
            checkArgument(properties >= 0, "kept must be 0 or more, not %s", properties);
            kept = properties;
            return this;
        }

        /** The most entities to test; 1,000 by default, and never more than a tenth of the popular ones. */
        public Builder testEntities(int most) {
            checkArgument(most >= 1, "testEntities must be at least 1, not %s", most);
            testEntities = most;
            return this;
        }

        public Builder seed(long ofSampleAndLearning) {
            seed = ofSampleAndLearning;
            return this;
        }

        public Builder workers(Workers threads) {
            workers = threads;
            return this;
        }

        /**
         * Draws the test entities.
         *
         * @throws InputException if too few entities have more properties than are kept
         */
        public LeaveOut build() {
            return new LeaveOut(this);
        }
    }
}
