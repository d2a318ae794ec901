package dev.okele.core.trial;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Sets;
import dev.okele.core.InputException;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.ExtractedClaims;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.truth.TruthModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells how far enrichment can be trusted on one's own data, with no labels (section 6.1.3 of the OKELE paper). It hides
 * the facts of some popular entities, learns from the rest, and extracts once. Any truth model or predictor can then be
 * scored on those claims. Immutable and thread-safe.
 *
 * <pre>{@code
 * EnrichmentTrial trial = EnrichmentTrial.builder(kb, visible -> Okele.enricher(visible, pages)).run();
 * List<Score> scores = trial.score(new OkeleModel());
 * }</pre>
 */
public final class EnrichmentTrial {
    private record Case(Entity visible, Entity hidden, ExtractedClaims claims) {}

    private final Enricher enricher;
    private final AnswerKey key;
    private final List<Case> cases;

    private EnrichmentTrial(Enricher enricher, AnswerKey key, List<Case> cases) {
        this.enricher = enricher;
        this.key = key;
        this.cases = List.copyOf(cases);
    }

    /**
     * Starts a trial.
     *
     * @param setUp makes the enricher's builder, for the knowledge base with the facts hidden
     */
    public static Builder builder(KnowledgeBase kb, Function<KnowledgeBase, EnricherBuilder> setUp) {
        return new Builder(kb, setUp);
    }

    /** How many entities had their facts hidden. */
    public int size() {
        return cases.size();
    }

    /** The queries and pages that failed, while learning or after. The scores are those of a run without them. */
    public List<String> failures() {
        return Stream.concat(
                        enricher.learningFailures().stream(),
                        cases.stream().flatMap(one -> one.claims().failures().stream()))
                .distinct()
                .toList();
    }

    /** The enricher that learned without the hidden facts. */
    public Enricher enricher() {
        return enricher;
    }

    /** Scores the enricher as it was set up: in all, and by property, site and extractor. */
    public List<Score> score() {
        return score(enricher.truthModel().name(), enricher);
    }

    /** Scores the enricher with another truth model, which starts from the examples' known facts. */
    public List<Score> score(TruthModel model) {
        return score(model.name(), enricher.withTruthModel(model));
    }

    /** Scores the enricher with a truth model that is given no prior truths. They still calibrate its scores. */
    public List<Score> scoreWithoutPriorTruths(TruthModel model) {
        TruthModel unaided = claims -> model.learn(claims.keepingLabels(item -> false));
        return score(model.name() + " without prior truths", enricher.withTruthModel(unaided));
    }

    /** Scores the enricher with another predictor. */
    public List<Score> scorePredictor(PropertyPredictor predictor) {
        return score(enricher.truthModel().name() + " with " + predictor.name(), enricher.withPredictor(predictor));
    }

    private List<Score> score(String name, Enricher variant) {
        Scorecard card = new Scorecard(key);
        for (Case one : cases) {
            card.add(one.hidden(), variant.fuse(one.visible(), Wanted.PREDICTED, one.claims()), variant.schema());
        }
        return card.scores(name);
    }

    /** Chooses what to hide. */
    public static final class Builder {
        /** At most this share of the popular entities is hidden, so that most are left to learn from. */
        private static final double MAX_SHARE = 0.3;

        private final KnowledgeBase kb;
        private final Function<KnowledgeBase, EnricherBuilder> setUp;
        private int entities = 100;
        private int propertiesKept;
        private long seed = Training.DEFAULT_SEED;

        private Builder(KnowledgeBase kb, Function<KnowledgeBase, EnricherBuilder> setUp) {
            this.kb = kb;
            this.setUp = setUp;
        }

        /** How many entities to hide the facts of: 100 by default, and never over 30% of the popular ones. */
        public Builder entities(int count) {
            checkArgument(count >= 1, "entities must be at least 1, not %s", count);
            entities = count;
            return this;
        }

        /** How many properties each of them keeps: none by default, and 5 in the paper. */
        public Builder propertiesKept(int count) {
            checkArgument(count >= 0, "propertiesKept must be 0 or more, not %s", count);
            propertiesKept = count;
            return this;
        }

        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /**
         * Hides, learns and extracts.
         *
         * @throws InputException if too few entities have facts to hide
         */
        public EnrichmentTrial run() {
            List<Entity> examples = Training.of(kb).examples();
            Random random = new Random(seed);
            List<Entity> tested = choose(examples, random);
            Map<String, Entity> cutDown = new HashMap<>();
            for (Entity entity : tested) {
                List<String> properties = new ArrayList<>(entity.properties());
                Collections.shuffle(properties, random);
                cutDown.put(entity.id(), entity.keeping(properties.subList(0, propertiesKept)));
            }
            KnowledgeBase visible = new HiddenFacts(kb, Map.copyOf(cutDown));
            Enricher enricher = setUp.apply(visible).learn();
            Wanted everything = new Wanted(
                    enricher.schema().properties().stream().map(Property::id).toList(), List.of());
            List<Case> cases = new ArrayList<>();
            for (Entity entity : tested) {
                Entity left = visible.entity(entity.id());
                Entity hidden = entity.keeping(Sets.difference(entity.properties(), left.properties()));
                cases.add(new Case(left, hidden, enricher.extract(left, everything)));
            }
            return new EnrichmentTrial(enricher, AnswerKey.of(examples), cases);
        }

        /** Popular here means above the long-tail bound or, in a knowledge base of few properties, near its richest. */
        private List<Entity> choose(List<Entity> examples, Random random) {
            int richest = examples.stream()
                    .mapToInt(entity -> entity.facts().size())
                    .max()
                    .orElse(0);
            int needed =
                    Math.max(propertiesKept + 1, Math.min(KnowledgeBase.LONG_TAIL_PROPERTIES + 1, (richest + 1) / 2));
            List<Entity> popular = examples.stream()
                    .filter(entity ->
                            entity.facts().size() >= needed && !entity.names().isEmpty())
                    .collect(Collectors.toCollection(ArrayList::new));
            int count = Math.min(entities, (int) (MAX_SHARE * popular.size()));
            if (count == 0) {
                throw new InputException("an evaluation needs at least 4 named entities with " + needed
                        + " or more properties, and the knowledge base has " + popular.size());
            }
            Collections.shuffle(popular, random);
            return popular.subList(0, count);
        }
    }
}
