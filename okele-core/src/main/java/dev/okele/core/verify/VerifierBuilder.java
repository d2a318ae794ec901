package dev.okele.core.verify;

import com.google.common.collect.ImmutableMap;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Training;
import dev.okele.core.page.InputCopies;
import dev.okele.core.page.PageSource;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.TruthModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The choices that a {@link Verifier} learns with. {@code Okele.verifier} sets the defaults. Not thread-safe. */
public final class VerifierBuilder {
    private final PageSource pages;
    private KnowledgeBase kb = MemoryKnowledgeBase.of(List.of());
    private List<Triple> vertical = List.of();
    private Map<Triple, Boolean> known = Map.of();
    private List<String> keywords = List.of();
    private List<EvidenceCollector> collectors = List.of();
    private @Nullable PageMatcher matcher;
    private @Nullable TruthModel truthModel;
    private LogisticModel weights = EvidenceWeights.fitted();
    private LabelSimilarity similarity = LabelSimilarity.NONE;
    private long seed = Training.DEFAULT_SEED;
    private Workers workers = Workers.allProcessors();

    VerifierBuilder(PageSource pages) {
        this.pages = pages;
    }

    /** The triples that will be checked. They tell the predicates and each other's rivals, and show which field is whose. */
    public VerifierBuilder vertical(List<Triple> triples) {
        vertical = List.copyOf(triples);
        return this;
    }

    /** Triples that are known to be true or false, from which the sources' reliability is learned. */
    public VerifierBuilder known(Map<Triple, Boolean> labels) {
        known = ImmutableMap.copyOf(labels);
        return this;
    }

    /** A knowledge base, as evidence and for aliases. If no triples are known, its facts stand in for them. */
    public VerifierBuilder knowledgeBase(KnowledgeBase base) {
        kb = base;
        return this;
    }

    /** Words for the vertical, such as "cheese". If any are given, a page's tables count only if it has one. */
    public VerifierBuilder keywords(List<String> words) {
        keywords = List.copyOf(words);
        return this;
    }

    /** Replaces the collectors. */
    public VerifierBuilder collectors(List<? extends EvidenceCollector> choice) {
        collectors = List.copyOf(choice);
        return this;
    }

    public VerifierBuilder addCollector(EvidenceCollector extra) {
        return collectors(Stream.concat(collectors.stream(), Stream.of(extra)).toList());
    }

    public VerifierBuilder removeCollectors(Predicate<EvidenceCollector> unwanted) {
        return collectors(collectors.stream().filter(unwanted.negate()).toList());
    }

    public VerifierBuilder pageMatcher(PageMatcher choice) {
        matcher = choice;
        return this;
    }

    public VerifierBuilder truthModel(TruthModel choice) {
        truthModel = choice;
        return this;
    }

    /** Other weights for the features of findings than the {@linkplain EvidenceWeights#fitted fitted} ones. */
    public VerifierBuilder evidenceWeights(LogisticModel choice) {
        weights = choice;
        return this;
    }

    /** One more sign of which predicate a label is. It is not saved with a verifier, so give it again to load one. */
    public VerifierBuilder labelSimilarity(LabelSimilarity choice) {
        similarity = choice;
        return this;
    }

    public VerifierBuilder seed(long value) {
        seed = value;
        return this;
    }

    /** All processors by default. Results do not depend on it. */
    public VerifierBuilder threads(int count) {
        workers = new Workers(count);
        return this;
    }

    /**
     * Learns how reliable each source of evidence is.
     *
     * @throws IllegalStateException if a part has not been chosen
     */
    public Verifier learn() {
        if (matcher == null || truthModel == null || collectors.isEmpty()) {
            throw new IllegalStateException(
                    "choose a page matcher, collectors and a truth model, or start from Okele.verifier");
        }
        return new VerifierLearner(
                        settings(), InputCopies.without(kb, pages), kb, matcher, collectors, similarity, workers)
                .learn(truthModel);
    }

    /**
     * The verifier that was {@linkplain Verifier#save saved}, on this builder's pages, knowledge base and threads. The file's
     * components are looked for by name among the chosen ones, and a matcher or truth model also among the registered ones.
     *
     * @throws InputException if the file is unreadable, no verifier or altered, or a component is missing
     */
    public Verifier load(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return load(in);
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        } catch (InputException refusal) {
            throw new InputException(file + ": " + refusal.getMessage(), refusal);
        }
    }

    /** As {@link #load(Path)}. The stream stays open, and is read no further. */
    public Verifier load(InputStream in) throws IOException {
        return StoredVerifier.read(in)
                .load(
                        InputCopies.without(kb, pages),
                        kb,
                        Stream.ofNullable(matcher).toList(),
                        collectors,
                        Stream.ofNullable(truthModel).toList(),
                        similarity,
                        workers);
    }

    private VerifierSettings settings() {
        return new VerifierSettings(vertical, known, keywords, weights, seed);
    }

    CommonSpelling spelling(Iterable<Triple> triples) {
        return new CommonSpelling(triples, kb);
    }
}
