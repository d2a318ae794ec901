package dev.okele.cli;

import dev.okele.core.InputException;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.SavedModel;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The inputs that {@code enrich} and {@code extract} share: what to learn from, and what to find. */
final class EnrichOptions {
    private static final Set<String> FIXED_BY_MODEL = Set.of("--predictor", "--extractors", "--truth-model");

    @Mixin
    private final LearningOptions learning = new LearningOptions();

    @Option(
            names = "--entities",
            paramLabel = "FILE",
            order = 3,
            description = "The entities to work on, one IRI a line (default: every long-tail entity).")
    private @Nullable Path entities;

    @Option(
            names = "--properties",
            split = ",",
            paramLabel = "NAME",
            order = 4,
            description = "The properties to find, by IRI or label (default: those predicted).")
    private List<String> properties = List.of();

    @Option(
            names = "--skip-properties",
            split = ",",
            paramLabel = "NAME",
            order = 5,
            description = "Properties to leave out.")
    private List<String> skipped = List.of();

    @Option(
            names = "--model",
            paramLabel = "FILE",
            order = 6,
            description = "Use this model, which learn saved, and learn nothing.")
    private @Nullable Path model;

    /** A learned enricher, and what to use it on. */
    record Job(
            KnowledgeBase kb,
            Enricher enricher,
            List<Entity> entities,
            Wanted wanted,
            LearningOptions.Session session) {
        ProgressBar progress() {
            return session.progress();
        }
    }

    /** A command's work, while the pages are open. */
    @FunctionalInterface
    interface Work {
        int run(Job job) throws IOException;
    }

    /** How a command gets its enricher when no model is given. */
    @FunctionalInterface
    interface Learner {
        Enricher learn(EnricherBuilder builder) throws IOException;
    }

    /** Checks all that is quick to check, then reads the pages, loads or learns, and does the work. */
    int run(RunOptions run, Consumer<EnricherBuilder> settings, Learner learner, Work work) throws IOException {
        SavedModel saved = model == null ? null : readModel(model, run);
        if (saved != null
                && learning.hasChatModel()
                && saved.describe().stream().noneMatch(line -> line.part().startsWith(OpenModels.EXTRACTOR_PREFIX))) {
            throw new InputException("--model was learned without a chat model; give --llm-model to learn too");
        }
        KnowledgeBase kb = learning.loadKnowledgeBase(run);
        List<Entity> listed = entities == null ? null : EntityList.read(entities, kb);
        Wanted wanted = new Wanted(properties, skipped);
        if (saved != null) {
            wanted.check(saved.schemaFor(kb));
        } else if (!wanted.equals(Wanted.PREDICTED)) {
            wanted.check(Training.of(kb).schema());
        }
        try (LearningOptions.Session session = learning.open(run, kb)) {
            EnricherBuilder builder = session.builder(kb);
            settings.accept(builder);
            Enricher enricher = saved == null ? learner.learn(builder) : builder.load(saved);
            session.progress().clear();
            return work.run(
                    new Job(kb, enricher, listed == null ? enricher.longTailEntities() : listed, wanted, session));
        }
    }

    private static SavedModel readModel(Path file, RunOptions run) {
        for (OptionSpec option : run.givenOptions()) {
            if (FIXED_BY_MODEL.contains(option.longestName())) {
                throw new InputException(
                        option.longestName() + " was settled when --model was learned; give it to learn instead");
            }
        }
        return SavedModel.read(file);
    }
}
