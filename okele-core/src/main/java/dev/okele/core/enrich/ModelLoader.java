package dev.okele.core.enrich;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.okele.core.Workers;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.hint.Hints;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.Schema;
import dev.okele.core.kb.SchemaMapping;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.InputCopies;
import dev.okele.core.page.LearningGaps;
import dev.okele.core.page.Outage;
import dev.okele.core.page.PageSource;
import dev.okele.core.truth.TruthModel;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes an enricher of a saved model, with the components that a builder was given or that are registered. */
record ModelLoader(
        SavedModel file,
        List<PropertyPredictor> predictors,
        List<PageMatcher> matchers,
        List<ValueExtractor> extractors,
        List<TruthModel> truthModels,
        LabelSimilarity similarity) {
    private static final Logger LOG = LoggerFactory.getLogger(Enricher.class);

    Enricher load(KnowledgeBase kb, PageSource pages, Workers workers, OptionalDouble minProbability, Hints more) {
        StoredModel stored = file.stored;
        PropertyPredictor predictor = file.component(
                stored.predictor(),
                PropertyPredictor.class,
                Lists.asList(new NoPredictor(), predictors.toArray(PropertyPredictor[]::new)),
                PropertyPredictor::codec);
        PageMatcher matcher = file.component(stored.matcher(), PageMatcher.class, matchers, PageMatcher::codec);
        TruthModel truthModel = file.component(stored.truthModel(), TruthModel.class, truthModels, TruthModel::codec);
        SchemaMapping mapping = file.mappingTo(kb);
        ProvisionalFacts provisional = stored.provisional().orElse(ProvisionalFacts.NONE);
        List<ValueExtractor> components = stored.extractors().stream()
                .map(part -> file.component(part, ValueExtractor.class, extractors, ValueExtractor::codec))
                .toList();
        Learners learners = new Learners(
                stored.examples(),
                provisional,
                stored.examplesPerType(),
                learner(stored.predictor(), predictor.codec()),
                learner(stored.matcher(), matcher.codec()),
                Streams.zip(
                                stored.extractors().stream(),
                                components.stream(),
                                (part, extractor) -> learner(part, extractor.codec()))
                        .toList(),
                learner(stored.truthModel(), truthModel.codec()),
                mapping.isConverting());
        if (!mapping.leftOut().isEmpty()) {
            LOG.warn("Not looked for: {}", SavedModel.firstOf(mapping.leftOut()));
        }
        if (stored.usesSimilarity().isPresent() && similarity.equals(LabelSimilarity.NONE)) {
            LOG.warn("The model was learned with an embedding model; without it, some fields may stay unread");
        }
        ModelConverter converter = new ModelConverter(mapping);

        Hints saved = stored.hints().orElse(Hints.NONE).renamed(mapping::currentId);
        Hints hints = saved.and(more.resolved(mapping.current(), kb));
        Training learned = training(converter.asLearned(kb), mapping.learned(), stored.examples(), workers)
                .withHints(hints.renamed(mapping::learnedId));
        Training training = training(
                        kb, mapping.current(), Lists.transform(stored.examples(), mapping::toCurrent), workers)
                .withHints(hints);

        List<ValueExtractor.Model> readers = IntStream.range(
                        0, stored.extractors().size())
                .mapToObj(place -> converter.extractor(model(
                        learners.extractors().get(place),
                        stored.extractors().get(place),
                        components.get(place).learnsFromProvisionalFacts()
                                ? ProvisionalFacts.addTo(learned, provisional.entities())
                                : learned)))
                .toList();
        TruthModel.Model truth = model(learners.truthModel(), stored.truthModel(), learned);
        List<SiteReliability> sites = stored.reliabilities().orElse(List.of());
        return new Enricher(
                training,
                new PropertyChooser(
                        training,
                        converter.predictor(model(learners.predictor(), stored.predictor(), learned)),
                        converter.usage(stored.usage())),
                new ReadingModels(
                        new PageFinder(
                                InputCopies.without(kb, pages),
                                stored.sites(),
                                HintedMatcher.of(
                                        converter.matcher(model(
                                                learners.matcher(),
                                                stored.matcher(),
                                                ProvisionalFacts.addTo(learned, provisional.ofMatcher()))),
                                        hints)),
                        new ClaimReader(
                                readers,
                                new Linker(kb),
                                stored.examples(),
                                stored.placeholders().orElse(SitePlaceholders.NONE),
                                provisional.limits().renamed(mapping::currentId),
                                hints,
                                stored.decisions().orElse(RuleDecisions.NONE)),
                        stored.mirrors(),
                        sites,
                        Optional.empty(),
                        converter.sources(stored.sources()
                                .orElseGet(() -> KnownSource.estimate(truth.report(), sites, mapping.learned()))),
                        new LearningGaps(List.of(), stored.unmeasured().orElse(Outage.NONE))),
                new Judge(truthModel, converter.truthModel(truth), converter.calibration(stored.calibration())),
                minProbability.orElse(stored.minProbability()),
                learners);
    }

    private Training training(KnowledgeBase kb, Schema schema, List<Entity> examples, Workers workers) {
        return new Training(
                        kb,
                        schema,
                        examples,
                        entity -> List.of(),
                        entity -> List.of(),
                        file.stored.seed(),
                        workers,
                        file.stored.weights().orElseGet(PriorWeights::unfitted))
                .withSimilarity(similarity);
    }

    private static <M> Learners.Learner<M> learner(StoredModel.Part part, Optional<Codec<M>> codec) {
        return new Learners.Learner<>(part.name(), part.settings(), codec);
    }

    private <M> M model(Learners.Learner<M> learner, StoredModel.Part part, Training training) {
        return file.decoding(() -> learner.codec().orElseThrow().load(part.learned(), training));
    }
}
