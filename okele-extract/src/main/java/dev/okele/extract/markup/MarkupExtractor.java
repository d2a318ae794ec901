package dev.okele.extract.markup;

import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.store.Data;
import dev.okele.extract.field.RuleSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads facts from JSON-LD, Microdata and RDFa (section 4.3 of Cao, Wang, Huang and Hu, "Open Knowledge Enrichment for
 * Long-tail Entities", WWW 2020).
 *
 * <p>A property of the entity's item is mapped to one of the knowledge base by a declared equivalence, by its label, or
 * by having the examples' known values. The first two give a prior, which the examples then raise or lower for each
 * site.
 */
public final class MarkupExtractor implements ValueExtractor {
    static final String NAME = "markup";

    record Stored(RuleSet rules) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Model learn(Training training) {
        return MarkupModel.learnEach(List.of(training)).get(0);
    }

    @Override
    public Stream<? extends Model> learnEach(List<Training> trainings) {
        return MarkupModel.learnEach(trainings).stream();
    }

    @Override
    public boolean learnsFromProvisionalFacts() {
        return true;
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(
                Data.class,
                model -> Data.of(Stored.class, new Stored(((MarkupModel) model).rules())),
                (saved, training) -> new MarkupModel(
                        training,
                        saved.has("rules") ? saved.as(Stored.class).rules() : MarkupFormat1.read(saved, training))));
    }
}
