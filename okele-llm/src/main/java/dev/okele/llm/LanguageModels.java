package dev.okele.llm;

import com.google.common.io.Closer;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.verify.VerifierBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A chat model, an embedding model or both, as parts of an enricher or a verifier. A chat model only points at what a page has:
 * the library reads the value, and measures how far the model can be trusted.
 *
 * <pre>{@code
 * OpenAiServer server = OpenAiServer.at(URI.create("http://localhost:11434/v1"));
 * try (LanguageModels models = LanguageModels.builder().chat(server, "my-model").cache(Path.of("cache")).open()) {
 *     Enricher enricher = models.addTo(Okele.enricher(kb, pages)).learn();
 *     List<Fact> facts = enricher.enrich(entity).facts();
 * }
 * }</pre>
 *
 * <p>Thread-safe. It must stay open while what it was added to is used.
 */
public final class LanguageModels implements AutoCloseable {
    private final Optional<Chat> chat;
    private final Optional<EmbeddingSimilarity> similarity;
    private final List<Closeable> opened;

    LanguageModels(Optional<Chat> chat, Optional<EmbeddingSimilarity> similarity, List<Closeable> opened) {
        this.chat = chat;
        this.similarity = similarity;
        this.opened = List.copyOf(opened);
    }

    public static LanguageModelsBuilder builder() {
        return new LanguageModelsBuilder();
    }

    /** Adds the {@link #extractors} to those already chosen, and the {@link #similarity}. */
    public EnricherBuilder addTo(EnricherBuilder builder) {
        extractors().forEach(builder::addExtractor);
        return builder.labelSimilarity(similarity());
    }

    /** Adds a chat model as the collector {@code llm-judge}, and the {@link #similarity}. */
    public VerifierBuilder addTo(VerifierBuilder builder) {
        chat.map(PassageJudge::new).ifPresent(builder::addCollector);
        return builder.labelSimilarity(similarity());
    }

    /** {@code llm-teacher}, which says what a site's fields are, and {@code llm-reader}, for prose; none without a chat model. */
    public List<ValueExtractor> extractors() {
        return chat.map(own -> List.<ValueExtractor>of(new FieldTeacher(own), new PassageReader(own)))
                .orElse(List.of());
    }

    /** That of the embedding model, or else {@link LabelSimilarity#NONE}. */
    public LabelSimilarity similarity() {
        return similarity.isPresent() ? similarity.get() : LabelSimilarity.NONE;
    }

    /** What each model has done so far, the chat model first. */
    public List<ModelUsage> usage() {
        return Stream.concat(chat.map(Chat::meter).stream(), similarity.map(EmbeddingSimilarity::meter).stream())
                .map(CallMeter::usage)
                .toList();
    }

    @Override
    public void close() {
        try (Closer closer = Closer.create()) {
            opened.forEach(closer::register);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
