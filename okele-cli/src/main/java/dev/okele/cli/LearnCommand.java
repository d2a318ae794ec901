package dev.okele.cli;

import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.truth.TruthModel;
import dev.okele.extract.web.WebPages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "learn",
        sortOptions = false,
        description = "Learns from a knowledge base and its pages, and saves the model to --out.")
final class LearnCommand implements Callable<Integer> {
    @Mixin
    private final LearningOptions inputs = new LearningOptions();

    @Option(names = "--truth-model", paramLabel = "NAME", order = 20, description = "The model that fuses the claims.")
    private @Nullable String truthModel;

    @Mixin
    private final RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        Path out = run.file().orElseThrow(() -> new InputException("learn needs --out FILE, for the model"));
        Optional<TruthModel> model =
                Optional.ofNullable(truthModel).map(name -> Component.named(TruthModel.class, name));
        KnowledgeBase kb = inputs.loadKnowledgeBase(run);
        try (LearningOptions.Session session = inputs.open(run, kb)) {
            EnricherBuilder builder = session.builder(kb);
            model.ifPresent(builder::truthModel);
            Enricher enricher = builder.checkSavable().learn();
            session.progress().clear();
            int status = new FailureSummary()
                    .add(enricher.learningFailures())
                    .add(session.pages())
                    .add(session.models())
                    .report(run.console());
            if (session.pages().usage().filter(WebPages.Usage::isOutage).isPresent()) {
                run.summarise("Saved no model, after reading " + session.pageSummary());
                return 1;
            }
            enricher.save(out);
            if (!enricher.isCalibrated()) {
                run.console().say(EnrichCommand.UNCALIBRATED);
            }
            run.summarise("Saved what was learned from " + session.pageSummary());
            return status;
        }
    }
}
