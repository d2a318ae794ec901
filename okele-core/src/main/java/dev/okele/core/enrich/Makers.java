package dev.okele.core.enrich;

import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.truth.TruthModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The components that made an enricher's models, and what they learned from: all that saving needs besides the models.
 *
 * @param examples those whose pages were read
 * @param isConverted whether the models were learned under other property ids or units than the enricher has
 */
record Makers(
        List<Entity> examples,
        int examplesPerType,
        Maker<PropertyPredictor.Model> predictor,
        Maker<PageMatcher.Model> matcher,
        List<Maker<ValueExtractor.Model>> extractors,
        Maker<TruthModel.Model> truthModel,
        boolean isConverted) {

    Makers(
            List<Entity> examples,
            int examplesPerType,
            Maker<PropertyPredictor.Model> predictor,
            Maker<PageMatcher.Model> matcher,
            List<Maker<ValueExtractor.Model>> extractors,
            Maker<TruthModel.Model> truthModel) {
        this(examples, examplesPerType, predictor, matcher, extractors, truthModel, false);
    }

    record Maker<M>(String name, String settings, Optional<Codec<M>> codec) {
        static <M> Maker<M> of(Component component, Optional<Codec<M>> codec) {
            return new Maker<>(component.name(), component.describeSettings(), codec);
        }
    }

    Makers withPredictor(PropertyPredictor other) {
        return new Makers(
                examples,
                examplesPerType,
                Maker.of(other, other.codec()),
                matcher,
                extractors,
                truthModel,
                isConverted);
    }

    Makers withTruthModel(TruthModel other) {
        return new Makers(
                examples, examplesPerType, predictor, matcher, extractors, Maker.of(other, other.codec()), isConverted);
    }

    Optional<String> obstacleToSaving() {
        if (isConverted) {
            return Optional.of("the model cannot be saved: it was converted for this knowledge base; keep its file");
        }
        if (extractors.stream().map(Maker::name).distinct().count() < extractors.size()) {
            return Optional.of("the model cannot be saved: two of its extractors have one name");
        }
        return Stream.<Maker<?>>concat(Stream.of(predictor, matcher, truthModel), extractors.stream())
                .filter(maker -> maker.codec().isEmpty())
                .findFirst()
                .map(maker -> "the model cannot be saved: its component '" + maker.name() + "' has no codec");
    }

    void checkSavable() {
        obstacleToSaving().ifPresent(obstacle -> {
            throw new InputException(obstacle);
        });
    }
}
