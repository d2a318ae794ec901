package dev.okele.cli;

import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.llm.LanguageModels;
import dev.okele.llm.ModelUsage;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A run's language models, if it has any, and what is said of them at its end. */
record OpenModels(Optional<LanguageModels> models) implements AutoCloseable {
    /** How the names of a chat model's extractors start. */
    static final String EXTRACTOR_PREFIX = "llm-";

    List<ValueExtractor> extractors() {
        return models.isEmpty() ? List.of() : models.get().extractors();
    }

    LabelSimilarity similarity() {
        return models.isEmpty() ? LabelSimilarity.NONE : models.get().similarity();
    }

    List<ModelUsage> usage() {
        return models.isEmpty() ? List.of() : models.get().usage();
    }

    /** Opens something else too; if that fails, the models are closed. */
    <T> T alongside(Supplier<T> opener) {
        try {
            return opener.get();
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    void report(Console console) {
        for (ModelUsage usage : usage()) {
            String model = "The language model " + usage.model();
            console.say(model + " took " + Console.count(usage.calls(), "call") + " and "
                    + Console.count(usage.tokens(), "token")
                    + (usage.cached() == 0
                            ? ""
                            : "; " + Console.count(usage.cached(), "answer") + " came from the cache")
                    + (usage.dropped() == 0
                            ? ""
                            : "; the pages did not bear out " + Console.count(usage.dropped(), "answer"))
                    + ".");
            usage.controls()
                    .forEach((task, score) -> console.say("  " + task + ": right on " + score.right() + " of "
                            + Console.count(score.asked(), "control question")
                            + (score.obeysPages() ? ", and it obeyed a page" : "")
                            + (score.isPassed() ? "" : "; not used")));
            usage.measures()
                    .forEach((task, marks) -> console.say("  " + task + ": right on " + (int) marks.right() + " of "
                            + (int) marks.judged() + " known answers from these pages"));
            if (usage.isBudgetSpent()) {
                console.say("  Its budget ran out. The next run goes on from the cache; or raise --llm-budget.");
            }
        }
    }

    @Override
    public void close() {
        if (models.isPresent()) {
            models.get().close();
        }
    }
}
