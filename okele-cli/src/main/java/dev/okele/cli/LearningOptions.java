package dev.okele.cli;

import dev.okele.Okele;
import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.hint.Hints;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.curation.Decisions;
import dev.okele.graph.gnn.Device;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that learn from a knowledge base and its pages. */
@SuppressWarnings("NullAway.Init") // picocli sets the required options.
final class LearningOptions {
    @Mixin
    private final KbOptions kb = new KbOptions();

    @Mixin
    private final PageOptions pages = new PageOptions();

    @Option(
            names = "--extractors",
            split = ",",
            paramLabel = "NAME",
            order = 10,
            description =
                    "Any of template, table, markup and text, and with --llm-model llm-teacher and llm-reader (default: all).")
    private List<String> extractors = List.of();

    @Option(
            names = "--known",
            paramLabel = "FILE",
            order = 7,
            description =
                    "A curator's decisions, or other known triples. Sources are judged on them, and none is proposed again. May be repeated.")
    private List<Path> known = new ArrayList<>();

    @Option(
            names = "--hints",
            paramLabel = "FILE",
            order = 8,
            description =
                    "A table that says which label, selector or path is which property, or which page is which entity.")
    private @Nullable Path hints;

    @Mixin
    private final PredictorOptions predictor = new PredictorOptions();

    @Mixin
    private final LlmOptions llm = new LlmOptions();

    /**
     * The open pages and language models, and the settings to learn with.
     *
     * @param chosen the extractors that were named, if any were
     */
    record Session(
            PageOptions.Pages pages,
            OpenModels models,
            List<ValueExtractor> chosen,
            ProgressBar progress,
            UnaryOperator<EnricherBuilder> settings)
            implements AutoCloseable {
        EnricherBuilder builder(KnowledgeBase kb) {
            EnricherBuilder builder = builder(kb, chosen).labelSimilarity(models.similarity());
            if (chosen.isEmpty()) {
                models.extractors().forEach(builder::addExtractor);
            }
            return builder;
        }

        /** Whether it has a language model, and an extractor that needs none. */
        boolean canDoWithoutModels() {
            return models.models().isPresent()
                    && (chosen.isEmpty() || !withoutModels().isEmpty());
        }

        EnricherBuilder builderWithoutModels(KnowledgeBase kb) {
            return builder(kb, withoutModels());
        }

        private List<ValueExtractor> withoutModels() {
            return chosen.stream()
                    .filter(extractor -> !extractor.name().startsWith(OpenModels.EXTRACTOR_PREFIX))
                    .toList();
        }

        private EnricherBuilder builder(KnowledgeBase kb, List<ValueExtractor> extractors) {
            EnricherBuilder builder =
                    settings.apply(Okele.enricher(kb, pages.source()).progress(progress));
            return extractors.isEmpty() ? builder : builder.extractors(extractors);
        }

        String pageSummary() {
            return pages.summary();
        }

        @Override
        public void close() {
            try (models) {
                progress.clear();
                pages.close();
            }
        }
    }

    boolean hasChatModel() {
        return llm.hasChatModel();
    }

    Device device() {
        return predictor.device();
    }

    KnowledgeBase loadKnowledgeBase(RunOptions run) throws IOException {
        KnowledgeBase base = kb.load(run);
        return known.isEmpty() ? base : Decisions.read(known, base).over(base);
    }

    /** Checks the options, and then reads the pages. */
    Session open(RunOptions run, KnowledgeBase base) {
        Workers workers = run.workers();
        Hints given = hints == null ? Hints.NONE : Hints.read(hints);
        PropertyPredictor chosenPredictor = predictor.predictor();

        OpenModels models = llm.open(pages.fetching());
        return models.alongside(() -> {
            List<ValueExtractor> chosen = extractors.stream()
                    .map(name -> name.strip().toLowerCase(Locale.ROOT))
                    .distinct()
                    .map(name -> extractor(name, models))
                    .toList();
            return new Session(
                    pages.open(run, base),
                    models,
                    chosen,
                    new ProgressBar(run.console()),
                    builder -> builder.threads(workers.threads())
                            .predictor(chosenPredictor)
                            .hints(given));
        });
    }

    private static ValueExtractor extractor(String name, OpenModels models) {
        ValueExtractor registered = Component.named(ValueExtractor.class, name);
        return !name.startsWith(OpenModels.EXTRACTOR_PREFIX)
                ? registered
                : models.extractors().stream()
                        .filter(own -> own.name().equals(name))
                        .findFirst()
                        .orElseThrow(
                                () -> new InputException("the extractor " + name + " needs --llm and --llm-model"));
    }
}
