package dev.okele.extract.table;

import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.store.Data;
import dev.okele.extract.field.RuleSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads tables (section 4 of the OKELE paper): an entity's row in a list, and the infoboxes, definition lists and
 * "Label: value" lines of a page about it. A column gets its property from the known values of the other rows, from its
 * label, and from the kind and unit of its values, so a table with no known entity still gives facts.
 */
public final class TableExtractor implements ValueExtractor {
    static final String NAME = "table";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Model learn(Training training) {
        return TableModel.learnEach(List.of(training)).get(0);
    }

    @Override
    public Stream<? extends Model> learnEach(List<Training> trainings) {
        return TableModel.learnEach(trainings).stream();
    }

    record Stored(RuleSet rules) {}

    @Override
    public boolean learnsFromProvisionalFacts() {
        return true;
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(
                Data.class,
                model -> Data.of(Stored.class, new Stored(((TableModel) model).rules())),
                (saved, training) -> new TableModel(
                        training, saved.has("rules") ? saved.as(Stored.class).rules() : TableFormat1.read(saved))));
    }
}
