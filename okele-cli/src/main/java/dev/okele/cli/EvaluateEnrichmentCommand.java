package dev.okele.cli;

import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.enrich.ClaimTable;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.trial.EnrichmentTrial;
import dev.okele.core.trial.Score;
import dev.okele.core.truth.TruthModel;
import dev.okele.llm.ModelUsage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "enrichment",
        sortOptions = false,
        description =
                "Hides the facts of some popular entities, enriches them, and scores the result by property, site and extractor.")
final class EvaluateEnrichmentCommand implements Callable<Integer> {
    @Mixin
    private final LearningOptions inputs = new LearningOptions();

    @Option(
            names = "--hide",
            paramLabel = "N",
            order = 20,
            description = "Entities to hide the facts of (default: 100, and at most 30%% of the popular ones).")
    private int hide = 100;

    @Option(
            names = "--keep",
            paramLabel = "N",
            order = 21,
            description = "Properties that each of them keeps (default: 0).")
    private int keep;

    @Option(
            names = "--truth-models",
            split = ",",
            paramLabel = "NAME",
            order = 22,
            description = "Truth models to compare with the default, each with and without prior truths.")
    private List<String> truthModels = List.of();

    @Option(
            names = "--predictors",
            split = ",",
            paramLabel = "NAME",
            order = 23,
            description = "Predictors to compare.")
    private List<String> predictors = List.of();

    @Option(
            names = "--training-claims",
            paramLabel = "FILE",
            order = 24,
            description = "Also write the held-out claims that the truth model learns from, as TSV.")
    private @Nullable Path trainingClaims;

    @Mixin
    private final RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        run.format(List.of("tsv"));
        if (hide < 1 || keep < 0) {
            throw new InputException(
                    hide < 1 ? "--hide must be at least 1, not " + hide : "--keep must be 0 or more, not " + keep);
        }
        List<TruthModel> models = truthModels.stream()
                .map(name -> Component.named(TruthModel.class, name))
                .toList();
        List<PropertyPredictor> others = predictors.stream()
                .map(name -> PredictorNames.named(name, inputs.device()))
                .toList();
        KnowledgeBase kb = inputs.loadKnowledgeBase(run);
        try (LearningOptions.Session session = inputs.open(run, kb)) {
            EnrichmentTrial trial = trial(kb, session::builder);
            List<Score> scores = new ArrayList<>(trial.score());
            List<Score> unaided = session.canDoWithoutModels()
                    ? trial(kb, session::builderWithoutModels).score().stream()
                            .map(EvaluateEnrichmentCommand::asUnaided)
                            .toList()
                    : List.of();
            scores.addAll(unaided);
            for (TruthModel model : models) {
                if (!model.name().equals(trial.enricher().truthModel().name())) {
                    scores.addAll(trial.score(model));
                }
                scores.addAll(trial.scoreWithoutPriorTruths(model));
            }
            others.forEach(predictor -> scores.addAll(trial.scorePredictor(predictor)));
            session.progress().clear();
            // First, since a closed pipe ends the command.
            if (trainingClaims != null) {
                OutputFiles.write(trainingClaims, out -> {
                    ClaimTable table = new ClaimTable(out);
                    trial.enricher().trainingClaims().forEach(table::write);
                    table.flush();
                });
            }
            run.write(out -> write(scores, out));
            int status = new FailureSummary()
                    .add(trial.failures())
                    .add(session.pages())
                    .add(session.models())
                    .report(run.console());
            if (!unaided.isEmpty()) {
                run.console()
                        .say(gain(
                                scores.get(0), unaided.get(0), session.models().usage()));
            }
            run.summarise("Scored " + Console.count(scores.get(0).hidden(), "hidden fact") + " of "
                    + Console.count(trial.size(), "entity") + " on " + session.pageSummary());
            return status;
        }
    }

    private EnrichmentTrial trial(KnowledgeBase kb, Function<KnowledgeBase, EnricherBuilder> setUp) {
        return EnrichmentTrial.builder(kb, setUp)
                .entities(hide)
                .propertiesKept(keep)
                .run();
    }

    private static Score asUnaided(Score score) {
        return new Score(
                score.model() + " without language models",
                score.breakdown(),
                score.name(),
                score.proposed(),
                score.right(),
                score.found(),
                score.hidden(),
                score.calibrationError(),
                score.claims(),
                score.rightClaims());
    }

    private static String gain(Score with, Score without, List<ModelUsage> usage) {
        return String.format(
                Locale.ROOT,
                "With language models: %+d right and %+d wrong facts, and F1 %s in place of %s, for %s and %s.",
                with.right() - without.right(),
                (with.proposed() - with.right()) - (without.proposed() - without.right()),
                Console.share(with.f1()),
                Console.share(without.f1()),
                Console.count(usage.stream().mapToLong(ModelUsage::calls).sum(), "call"),
                Console.count(usage.stream().mapToLong(ModelUsage::tokens).sum(), "token"));
    }

    private static void write(List<Score> scores, OutputStream out) throws IOException {
        TsvWriter table = new TsvWriter(
                out,
                "model",
                "by",
                "name",
                "hidden",
                "proposed",
                "precision",
                "recall",
                "f1",
                "calibration_error",
                "claims",
                "claim_precision");
        for (Score score : scores) {
            table.row(
                    score.model(),
                    score.breakdown().name().toLowerCase(Locale.ROOT),
                    score.name(),
                    Integer.toString(score.hidden()),
                    Integer.toString(score.proposed()),
                    Console.share(score.precision()),
                    Console.share(score.recall()),
                    Console.share(score.f1()),
                    Console.share(score.calibrationError()),
                    Integer.toString(score.claims()),
                    Console.share(score.claimPrecision()));
        }
        table.flush();
    }
}
