package dev.okele.cli;

import static java.util.Objects.requireNonNull;

import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.TruthModel;
import dev.okele.fusion.evaluation.FusionScore;
import dev.okele.fusion.evaluation.Gold;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fusion", description = "Compares truth models on claims whose true values are known.")
final class EvaluateFusionCommand implements Callable<Integer> {
    @Mixin
    private ClaimsOptions input = new ClaimsOptions();

    @Option(
            names = "--gold",
            paramLabel = "FILE",
            required = true,
            description = "All true values of the items to score: subject, predicate, object.")
    private @Nullable Path goldFile;

    @Option(names = "--complete-gold", description = "Also score the items without gold, as having no true value.")
    private boolean completeGold;

    @Option(
            names = "--truth-model",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = ClaimsOptions.ModelNames.class,
            description = "Any of: ${COMPLETION-CANDIDATES} (default: all).")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--min-probability",
            paramLabel = "P",
            description = "Score the values that reach this (default: ${DEFAULT-VALUE}).")
    private double minProbability = 0.5;

    @Mixin
    private RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        List<TruthModel> models = names.isEmpty()
                ? Component.registered(TruthModel.class)
                : names.stream()
                        .map(name -> Component.named(TruthModel.class, name))
                        .toList();
        RunOptions.probability("--min-probability", minProbability);
        Workers workers = run.workers();
        run.format(List.of("tsv"));

        ClaimsFile file = input.read();
        List<ClaimsFile.KnownValue> truths = file.readTriples(requireNonNull(goldFile));
        Gold gold = completeGold ? Gold.complete(truths) : Gold.of(truths);
        ClaimSet claims = file.builder().build();
        List<FusionScore> scores = workers.map(models, model -> FusionScore.of(model, claims, gold, minProbability));
        if (scores.get(0).items() == 0) {
            throw new InputException(goldFile + ": no subject and predicate in it has claims"
                    + (input.known() == null ? "" : " and is absent from " + input.known()));
        }
        run.write(out -> write(scores, out));
        run.summarise("Scored %s on %s"
                .formatted(
                        Console.count(scores.size(), "model"),
                        Console.count(scores.get(0).items(), "item")));
        return 0;
    }

    private static void write(List<FusionScore> scores, OutputStream out) throws IOException {
        TsvWriter table = new TsvWriter(out, "model", "precision", "recall", "f1", "calibration_error", "seconds");
        for (FusionScore score : scores) {
            table.row(
                    score.model(),
                    Console.share(score.precision()),
                    Console.share(score.recall()),
                    Console.share(score.f1()),
                    Console.share(score.calibrationError()),
                    Console.share(score.time().toNanos() / 1e9));
        }
        table.flush();
    }
}
