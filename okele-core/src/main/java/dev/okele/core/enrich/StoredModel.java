package dev.okele.core.enrich;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.hint.Hints;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Outage;
import dev.okele.core.page.VerticalSites;
import dev.okele.core.store.Data;
import dev.okele.core.truth.LearningReport;
import dev.okele.core.truth.TruthModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a model file holds. Its components' names are its format: see {@link Data} before changing one.
 *
 * @param library the version of the release that wrote it
 * @param unmeasured the sites that failed while it learned, if any did
 * @param weights those that its components decide by; format 1 has none
 */
record StoredModel(
        String library,
        long seed,
        int examplesPerType,
        double minProbability,
        Schema schema,
        List<Entity> examples,
        PropertyChooser.Usage usage,
        VerticalSites sites,
        Part predictor,
        Part matcher,
        List<Part> extractors,
        Mirrors mirrors,
        Part truthModel,
        Calibration calibration,
        Optional<List<SiteReliability>> reliabilities,
        Optional<List<KnownSource>> sources,
        Optional<Outage> unmeasured,
        Optional<PriorWeights> weights,
        Optional<SitePlaceholders> placeholders,
        Optional<ProvisionalFacts> provisional,
        Optional<Hints> hints,
        Optional<RuleDecisions> decisions,
        Optional<Boolean> usesSimilarity) {

    /**
     * One component's model.
     *
     * @param notes stored too, so that a file can be inspected without its components or its knowledge base
     */
    record Part(String name, String settings, Data learned, List<Described.Note> notes) {
        static <M> Part of(Learners.Learner<M> learner, M model) {
            List<Described.Note> notes = new ArrayList<>();
            if (model instanceof Described described) {
                notes.addAll(described.describe());
            }
            if (model instanceof TruthModel.Model truth) {
                truth.report().sources().forEach(source -> notes.add(note(source)));
            }
            return new Part(
                    learner.name(),
                    learner.settings(),
                    learner.codec().orElseThrow().save(model),
                    notes);
        }

        /** The path of an extracted claim's source is its extractor, site, property and pattern. */
        private static Described.Note note(LearningReport.SourceQuality source) {
            List<String> path = source.source().path();
            boolean isExtracted = path.size() == 4;
            String name = isExtracted
                    ? path.get(0) + ", " + path.get(3)
                    : source.source().toString();
            return Described.Note.of(
                    isExtracted ? path.get(1) : "",
                    isExtracted ? path.get(2) : "",
                    "quality on " + source.claims() + " claims of " + name,
                    source.quality());
        }
    }

    StoredModel {
        checkArgument(minProbability >= 0 && minProbability <= 1, "minProbability must be from 0 to 1");
        // Each extractor builds its own indexes of the examples, so a repeated one would multiply the memory.
        checkArgument(
                extractors.stream().map(Part::name).distinct().count() == extractors.size(),
                "two extractors have one name");
    }

    /** The ids of the properties that known or provisional facts taught. */
    Set<String> taught() {
        return Stream.concat(
                        usage.typesUsing().keySet().stream(),
                        provisional.stream()
                                .flatMap(facts -> facts.entities().stream())
                                .flatMap(entity -> entity.properties().stream()))
                .collect(Collectors.toSet());
    }

    /** The counterpart of {@link ModelLoader}. */
    static StoredModel of(
            Training training,
            PropertyChooser properties,
            ReadingModels reading,
            Judge judge,
            double minProbability,
            Learners learners) {
        return new StoredModel(
                SavedModel.libraryVersion(),
                training.seed(),
                learners.examplesPerType(),
                minProbability,
                training.schema(),
                learners.examples(),
                properties.usage(),
                reading.finder().sites(),
                Part.of(learners.predictor(), properties.predictor()),
                Part.of(
                        learners.matcher(),
                        HintedMatcher.unwrap(reading.finder().matcher())),
                Streams.zip(learners.extractors().stream(), reading.reader().extractors().stream(), Part::of)
                        .toList(),
                reading.mirrors(),
                Part.of(learners.truthModel(), judge.model()),
                judge.calibration(),
                Optional.of(reading.sites()),
                Optional.of(reading.sources()),
                Optional.of(reading.gaps().unmeasured()).filter(outage -> !outage.isEmpty()),
                Optional.of(training.weights()),
                Optional.of(reading.reader().placeholders()),
                Optional.of(learners.provisional())
                        .filter(facts -> !facts.entities().isEmpty()),
                Optional.of(training.hints()).filter(given -> !given.all().isEmpty()),
                Optional.of(reading.reader().decisions())
                        .filter(made -> !made.bySource().isEmpty()),
                Optional.of(true).filter(unused -> !training.similarity().equals(LabelSimilarity.NONE)));
    }
}
