package dev.okele.core.enrich;

import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.Training;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.function.Consumer;

/** Notes each failure of a similarity. Learning passes over a sampled entity that fails, and would learn less without a word. */
record NotedSimilarity(LabelSimilarity similarity, Consumer<String> failures) implements LabelSimilarity {
    static Training in(Training training, Consumer<String> failures) {
        return training.similarity().equals(NONE)
                ? training
                : training.withSimilarity(new NotedSimilarity(training.similarity(), failures));
    }

    @Override
    public double between(String label, String name) {
        try {
            return similarity.between(label, name);
        } catch (UncheckedIOException failure) {
            throw noted(failure);
        }
    }

    @Override
    public void expect(Collection<String> texts) {
        try {
            similarity.expect(texts);
        } catch (UncheckedIOException failure) {
            throw noted(failure);
        }
    }

    private UncheckedIOException noted(UncheckedIOException failure) {
        failures.accept(String.valueOf(failure.getMessage()));
        return failure;
    }
}
