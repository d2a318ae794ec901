package dev.okele.llm;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.okele.core.language.Scripts;
import dev.okele.core.learn.LabelSimilarity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The cosine of two texts' embeddings. Models differ in how near they put unrelated texts, so it is rescaled to make those 0. In a
 * script in which the model cannot pair the control words with their synonyms, it finds nothing similar: an English
 * model takes all Chinese words for much the same one. Thread-safe.
 */
final class EmbeddingSimilarity implements LabelSimilarity {
    private static final int TEXTS_PER_CALL = 64;

    /** @param unrelated the mean cosine of control words that are no synonyms */
    private record Scale(boolean isUsable, double unrelated) {
        Scale and(Scale other) {
            return new Scale(isUsable && other.isUsable, Math.max(unrelated, other.unrelated));
        }
    }

    private final EmbeddingModel model;
    private final CallMeter meter;
    private final AnswerCache cache;
    private final Cache<String, float[]> vectors =
            CacheBuilder.newBuilder().maximumSize(20_000).build();
    private final Map<UnicodeScript, Supplier<Scale>> scales =
            Maps.toMap(Controls.SHIPPED.synonyms().keySet(), script -> Suppliers.memoize(() -> measure(script)));

    EmbeddingSimilarity(EmbeddingModel model, CallMeter meter, AnswerCache cache) {
        this.model = model;
        this.meter = meter;
        this.cache = cache;
    }

    CallMeter meter() {
        return meter;
    }

    @Override
    public double between(String label, String name) {
        Scale own = scale(label).and(scale(name));
        return own.isUsable() ? (cosine(label, name) - own.unrelated()) / (1 - own.unrelated()) : 0;
    }

    @Override
    public void expect(Collection<String> texts) {
        List<String> unknown = texts.stream()
                .filter(text ->
                        vectors.getIfPresent(text) == null && scale(text).isUsable())
                .toList();
        if (!unknown.isEmpty()) {
            fetch(unknown);
        }
    }

    /** A script without control words needs a model that passes in all the others. */
    private Scale scale(String text) {
        Supplier<Scale> own = scales.get(Scripts.of(text));
        return own != null
                ? own.get()
                : scales.values().stream().map(Supplier::get).reduce(Scale::and).orElseThrow();
    }

    private Scale measure(UnicodeScript script) {
        List<List<String>> pairs = requireNonNull(Controls.SHIPPED.synonyms().get(script));
        fetch(pairs.stream().flatMap(List::stream).toList());
        ControlScore score = ControlScore.NONE;
        DoubleSummaryStatistics unrelated = new DoubleSummaryStatistics();
        for (List<String> pair : pairs) {
            DoubleSummaryStatistics others = pairs.stream()
                    .filter(other -> !other.equals(pair))
                    .mapToDouble(other -> cosine(pair.get(0), other.get(1)))
                    .summaryStatistics();
            score = score.plus(cosine(pair.get(0), pair.get(1)) > others.getMax(), false);
            unrelated.combine(others);
        }
        return new Scale(
                meter.noteControls(
                                "embeddings in " + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, script.name())
                                        + " script",
                                score)
                        .isPassed(),
                unrelated.getAverage());
    }

    private double cosine(String first, String second) {
        float[] one = vector(first);
        float[] other = vector(second);
        if (one.length != other.length) {
            throw unchecked(meter.failure("its vectors differ in length; if the model has changed, clear the cache"));
        }
        double product = 0;
        for (int i = 0; i < one.length; i++) {
            product += (double) one[i] * other[i];
        }
        return product;
    }

    private float[] vector(String text) {
        float[] known = vectors.getIfPresent(text);
        return known != null ? known : requireNonNull(fetch(List.of(text)).get(text));
    }

    /** One thread at a time, so that no text is embedded twice, and all see the vector that the cache keeps. */
    private synchronized Map<String, float[]> fetch(Collection<String> texts) {
        Map<String, float[]> found = new HashMap<>();
        List<String> unknown = new ArrayList<>();
        for (String text : new LinkedHashSet<>(texts)) {
            cache.get(text).ifPresentOrElse(bytes -> found.put(text, fromBytes(bytes)), () -> unknown.add(text));
        }
        try {
            for (List<String> batch : Lists.partition(unknown, TEXTS_PER_CALL)) {
                List<float[]> embedded = call(batch);
                for (int i = 0; i < batch.size(); i++) {
                    cache.put(batch.get(i), toBytes(embedded.get(i)));
                    found.put(batch.get(i), embedded.get(i));
                }
            }
        } catch (NoAnswerException failure) {
            throw unchecked(failure);
        }
        vectors.putAll(found);
        return found;
    }

    private List<float[]> call(List<String> texts) throws NoAnswerException {
        List<TextSegment> segments = texts.stream()
                .map(text -> TextSegment.from(Chat.sendable(text)))
                .toList();
        List<Embedding> embeddings = meter.call(
                        CallMeter.estimate(String.join("   ", texts)),
                        0,
                        () -> model.embedAll(segments),
                        Response::tokenUsage)
                .content();
        List<float[]> units = embeddings.stream()
                .flatMap(embedding -> unit(embedding.vector()).stream())
                .toList();
        if (embeddings.size() != texts.size() || units.size() != texts.size()) {
            throw meter.failure("it did not give a vector for each text");
        }
        meter.noteAnswered();
        return units;
    }

    private static Optional<float[]> unit(float[] vector) {
        double squares = 0;
        for (float part : vector) {
            squares += (double) part * part;
        }
        float[] unit = new float[vector.length];
        for (int i = 0; i < unit.length; i++) {
            unit[i] = (float) (vector[i] / Math.sqrt(squares));
        }
        return squares > 0 && Double.isFinite(squares) ? Optional.of(unit) : Optional.empty();
    }

    private static byte[] toBytes(float[] vector) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
        bytes.asFloatBuffer().put(vector);
        return bytes.array();
    }

    private static float[] fromBytes(byte[] bytes) {
        float[] vector = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
        return vector;
    }

    private static UncheckedIOException unchecked(NoAnswerException failure) {
        return new UncheckedIOException(failure.getMessage(), new IOException(failure.getMessage()));
    }
}
