package dev.okele.core.enrich;

import static com.google.common.base.Preconditions.checkArgument;

import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.hint.Hints;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.InputCopies;
import dev.okele.core.page.PageSource;
import dev.okele.core.truth.TruthModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The choices that an {@link Enricher} learns with. {@code Okele.enricher} returns one with every part set to its
 * default. Not thread-safe.
 */
public final class EnricherBuilder {
    private static final double MIN_PROBABILITY = 0.5;

    private final KnowledgeBase kb;
    private final PageSource pages;
    private @Nullable PropertyPredictor predictor;
    private @Nullable PageMatcher matcher;
    private List<ValueExtractor> extractors = List.of();
    private @Nullable TruthModel truthModel;
    private OptionalDouble minProbability = OptionalDouble.empty();
    private int examplesPerType = 500;
    private long seed = Training.DEFAULT_SEED;
    private Workers workers = Workers.allProcessors();
    private PriorWeights weights = PriorWeights.fitted();
    private Hints hints = Hints.NONE;
    private LabelSimilarity similarity = LabelSimilarity.NONE;
    private Progress progress = Progress.IGNORE;

    EnricherBuilder(KnowledgeBase kb, PageSource pages) {
        this.kb = kb;
        this.pages = InputCopies.without(kb, pages);
    }

    public EnricherBuilder predictor(PropertyPredictor choice) {
        predictor = choice;
        return this;
    }

    public EnricherBuilder pageMatcher(PageMatcher choice) {
        matcher = choice;
        return this;
    }

    /** Replaces the extractors. */
    public EnricherBuilder extractors(List<? extends ValueExtractor> choice) {
        checkArgument(!choice.isEmpty(), "at least one extractor is needed");
        extractors = List.copyOf(choice);
        return this;
    }

    /** Adds an extractor to those already chosen. */
    public EnricherBuilder addExtractor(ValueExtractor extra) {
        return extractors(Stream.concat(extractors.stream(), Stream.of(extra)).toList());
    }

    public EnricherBuilder truthModel(TruthModel choice) {
        truthModel = choice;
        return this;
    }

    /** The probability that a fact needs, 0.5 by default. At 0 every candidate is a fact, rivals included. */
    public EnricherBuilder minProbability(double threshold) {
        checkArgument(threshold >= 0 && threshold <= 1, "minProbability must be from 0 to 1, not %s", threshold);
        minProbability = OptionalDouble.of(threshold);
        return this;
    }

    /** How many of each class's richest entities have their pages read for learning, 500 by default. */
    public EnricherBuilder examplesPerType(int count) {
        checkArgument(count >= 1, "examplesPerType must be at least 1, not %s", count);
        examplesPerType = count;
        return this;
    }

    /** What the built-in components decide by before the examples; by default, the weights that ship with the library. */
    public EnricherBuilder priorWeights(PriorWeights choice) {
        weights = choice;
        return this;
    }

    /** What you know of fields and pages. When a model is loaded, they add to those that it was saved with. */
    public EnricherBuilder hints(Hints given) {
        hints = given;
        return this;
    }

    /** One more sign of which property a label is. It is not saved with a model, so give it again to load one. */
    public EnricherBuilder labelSimilarity(LabelSimilarity choice) {
        similarity = choice;
        return this;
    }

    public EnricherBuilder seed(long value) {
        seed = value;
        return this;
    }

    /** The threads for learning and for batches, all processors by default. Results do not depend on it. */
    public EnricherBuilder threads(int count) {
        workers = new Workers(count);
        return this;
    }

    public EnricherBuilder progress(Progress listener) {
        progress = listener;
        return this;
    }

    /**
     * Learns every step from the knowledge base's popular entities and their pages. Where those are few or none, the properties' names
     * lead the way, and a sample of the long tail teaches the sites that no example covers.
     *
     * @throws InputException if the knowledge base has no property, or a hint names an unknown one
     * @throws IllegalStateException if a part has not been chosen
     */
    public Enricher learn() {
        Learning learning = new Learning(parts(), progress);
        Training all = training();
        if (all.schema().properties().isEmpty()) {
            throw new InputException(
                    "the knowledge base has no property to look for; give a sheet more headings than that of the names, or declare properties with labels");
        }
        return learning.learn(
                all.withHints(hints.resolved(all.schema(), kb)),
                examplesPerType,
                minProbability.orElse(MIN_PROBABILITY));
    }

    /** The entities whose pages {@link #learn} may ask for: the examples, those that were reviewed, and a sample of the long tail. */
    public List<Entity> examples() {
        return Learning.Subjects.of(training(), examplesPerType).all();
    }

    /**
     * Lets a long job find out at its start that its model could not be saved.
     *
     * @throws InputException if a chosen component has no codec
     */
    public EnricherBuilder checkSavable() {
        parts().learners(List.of(), examplesPerType).checkSavable();
        return this;
    }

    /**
     * The enricher that was saved, on this builder's knowledge base, pages and threads. The file's components are looked for
     * by name, among the chosen ones and then the registered ones. Its threshold holds unless {@link #minProbability} was set.
     *
     * @throws InputException if a component is missing, or cannot read its part
     */
    public Enricher load(SavedModel model) {
        return new ModelLoader(
                        model,
                        Stream.ofNullable(predictor).toList(),
                        Stream.ofNullable(matcher).toList(),
                        extractors,
                        Stream.ofNullable(truthModel).toList(),
                        similarity)
                .load(kb, pages, workers, minProbability, hints);
    }

    /** As {@link #load(SavedModel)}, after {@link SavedModel#read(Path)}. */
    public Enricher load(Path file) {
        return load(SavedModel.read(file));
    }

    /** As {@link #load(SavedModel)}, after {@link SavedModel#read(InputStream)}. */
    public Enricher load(InputStream in) throws IOException {
        return load(SavedModel.read(in));
    }

    private Training training() {
        return Training.of(kb)
                .withPages(pages)
                .withSeed(seed)
                .withWorkers(workers)
                .withWeights(weights)
                .withSimilarity(similarity);
    }

    private Learning.Parts parts() {
        if (predictor == null || matcher == null || truthModel == null || extractors.isEmpty()) {
            throw new IllegalStateException(
                    "choose a predictor, a page matcher, extractors and a truth model, or start from Okele.enricher");
        }
        return new Learning.Parts(predictor, matcher, extractors, truthModel);
    }
}
