package dev.okele.graph.baseline;

import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Scores a property q by the mean confidence of the rules "p implies q" over the entity's properties p, with its class
 * as one more p. This is the idea of Wikidata's property suggester.
 */
public final class AssociationRules implements PropertyPredictor {
    @Override
    public Model learn(Training training) {
        PropertyMatrix matrix = PropertyMatrix.of(training).withoutSparse();
        return new Learned(new ClassPrior(matrix), CoOccurrences.together(matrix));
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(Learned.class));
    }

    private record Learned(ClassPrior prior, List<Map<Integer, Integer>> together) implements Model {
        @Override
        public List<ScoredProperty> predict(Entity entity) {
            return prior.behind(entity, known -> {
                double[] confidences = prior.shares(entity);
                for (int premise : known) {
                    double support = together.get(premise).getOrDefault(premise, 0);
                    together.get(premise).forEach((conclusion, both) -> confidences[conclusion] += both / support);
                }
                return Optional.of(Arrays.stream(confidences)
                        .map(sum -> sum / (known.length + 1))
                        .toArray());
            });
        }
    }
}
