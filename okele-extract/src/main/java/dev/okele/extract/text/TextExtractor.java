package dev.okele.extract.text;

import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.store.Data;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads values from prose (section 4.2 of Cao, Wang, Huang and Hu, "Open Knowledge Enrichment for Long-tail
 * Entities", WWW 2020).
 *
 * <p>The grammar of the page's language finds the names, dates and quantities in the sentences that speak of the page's
 * topic and that assert what they say. English has its own, and other languages share a neutral one. The
 * known facts of the popular entities then teach, by
 * distant supervision, which property each one states. With no examples, a value is taken only where a property's label
 * introduces it.
 */
public final class TextExtractor implements ValueExtractor {
    static final String NAME = "text";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Model learn(Training training) {
        return new TextLearner().learn(training);
    }

    @Override
    public Stream<? extends Model> learnEach(List<Training> trainings) {
        return trainings.stream().map(new TextLearner()::learn);
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(
                Data.class,
                model -> Data.of(TextModel.Stored.class, ((TextModel) model).stored()),
                (saved, training) -> TextModel.of(
                        saved.has("calibration") ? saved.as(TextModel.Stored.class) : TextFormat1.read(saved),
                        training)));
    }
}
