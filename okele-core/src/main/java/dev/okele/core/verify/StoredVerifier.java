package dev.okele.core.verify;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.enrich.Mirrors;
import dev.okele.core.enrich.SavedModel;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Training;
import dev.okele.core.page.LearningGaps;
import dev.okele.core.page.Outage;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.VerticalSites;
import dev.okele.core.store.Data;
import dev.okele.core.store.Envelope;
import dev.okele.core.truth.TruthModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a saved verifier's file holds. Its components' names are its format: see {@link Data} before changing one. The fusion
 * is learned again from the stored findings, which reads no page, and lets a loaded verifier take another truth model.
 *
 * @param examples those that the matcher learned from
 * @param labels the known triples in their common spelling, or the knowledge base's facts that stood in for them
 */
record StoredVerifier(
        String library,
        VerifierSettings settings,
        double threshold,
        Schema schema,
        List<Entity> examples,
        VerticalSites sites,
        Part matcher,
        List<Part> collectors,
        String truthModel,
        String truthSettings,
        Map<String, List<String>> commonObjects,
        Map<Triple, Boolean> labels,
        List<VerdictLearner.KnownSubject> subjects,
        List<Finding> unlabelled,
        Mirrors mirrors,
        Outage unmeasured) {
    private static final Envelope FORMAT = new Envelope("verifier", 1);

    /** One component's model. */
    record Part(String name, Data learned) {
        static Part of(Component component, Optional<Data> learned) {
            return new Part(
                    component.name(),
                    learned.orElseThrow(() -> new InputException(
                            "the verifier cannot be saved: its component '" + component.name() + "' saves nothing")));
        }
    }

    static StoredVerifier of(Verifier.Retrieval learned, TruthModel truthModel, double threshold) {
        Verifier.Origin origin = learned.origin();
        PageFinder finder = learned.questions().finder();
        VerdictLearner verdicts = learned.verdictLearner();
        return new StoredVerifier(
                SavedModel.libraryVersion(),
                origin.settings(),
                threshold,
                origin.schema(),
                origin.examples(),
                finder.sites(),
                Part.of(origin.matcher(), origin.matcher().codec().map(codec -> codec.save(finder.matcher()))),
                Streams.zip(
                                origin.collectors().stream(),
                                learned.collectors().stream(),
                                (collector, model) -> Part.of(collector, collector.save(model)))
                        .toList(),
                truthModel.name(),
                truthModel.describeSettings(),
                learned.questions().commonObjects(),
                verdicts.known().labels(),
                verdicts.subjects(),
                verdicts.unlabelled(),
                verdicts.mirrors(),
                learned.gaps().unmeasured());
    }

    static StoredVerifier read(InputStream in) throws IOException {
        return FORMAT.read(in).data().as(StoredVerifier.class);
    }

    void write(OutputStream out) throws IOException {
        FORMAT.write(Data.of(StoredVerifier.class, this), out);
    }

    /** The lists have the components that the builder was given. */
    Verifier load(
            PageSource pages,
            KnowledgeBase kb,
            List<PageMatcher> matchers,
            List<EvidenceCollector> offered,
            List<TruthModel> truthModels,
            LabelSimilarity similarity,
            Workers workers) {
        PageMatcher ownMatcher = named(
                matcher.name(),
                "page matcher",
                Iterables.concat(matchers, Component.registered(PageMatcher.class)),
                one -> one.codec().isPresent());
        TruthModel ownTruthModel = named(
                truthModel,
                "truth model",
                Iterables.concat(truthModels, Component.registered(TruthModel.class)),
                one -> one.describeSettings().equals(truthSettings));
        // Two collectors may have one name, as two query logs do, and are then taken in their order.
        List<EvidenceCollector> left = new ArrayList<>(offered);
        List<EvidenceCollector> ownCollectors = new ArrayList<>();
        for (Part part : collectors) {
            ownCollectors.add(named(part.name(), "collector", left, one -> true));
            left.remove(ownCollectors.get(ownCollectors.size() - 1));
        }

        CommonSpelling spelling = settings.spelling(kb);
        KnownTriples known = new KnownTriples(labels);
        Vertical vertical = settings.vertical(kb, spelling, known, List.of(), List.of(), workers)
                .withSimilarity(similarity);
        PageMatcher.Model matching = ownMatcher
                .codec()
                .orElseThrow()
                .load(
                        matcher.learned(),
                        new Training(
                                kb,
                                schema,
                                examples,
                                entity -> List.of(),
                                entity -> List.of(),
                                settings.seed(),
                                workers));
        return new Verifier(
                new Verifier.Retrieval(
                        spelling,
                        new QuestionFactory(kb, new PageFinder(pages, sites, matching), commonObjects),
                        Streams.zip(
                                        ownCollectors.stream(),
                                        collectors.stream(),
                                        (collector, part) -> collector.load(part.learned(), vertical))
                                .toList(),
                        settings.bySubject(spelling),
                        new VerdictLearner(
                                subjects,
                                unlabelled,
                                known,
                                Maps.toMap(commonObjects.keySet(), known::cardinality),
                                mirrors,
                                workers),
                        new LearningGaps(List.of(), unmeasured),
                        workers,
                        new Verifier.Origin(settings, schema, examples, ownMatcher, ownCollectors),
                        CacheBuilder.newBuilder().build()),
                ownTruthModel,
                threshold);
    }

    private static <C extends Component> C named(String name, String kind, Iterable<C> components, Predicate<C> fits) {
        return Streams.stream(components)
                .filter(one -> one.name().equals(name) && fits.test(one))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "needs the %s '%s' that it was learned with; give it to the builder".formatted(kind, name)));
    }
}
