package dev.okele.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.learn.Training;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Unit;
import dev.okele.fusion.evaluation.FusionComparison;
import dev.okele.fusion.evaluation.FusionScore;
import dev.okele.fusion.evaluation.Gold;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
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

    @Option(
            names = "--error-report",
            paramLabel = "FILE",
            description = "Also write each model's mean absolute error on each predicate with numbers, as TSV.")
    private @Nullable Path errorReport;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Seed of the intervals and the test (default: ${DEFAULT-VALUE}).")
    private long seed = Training.DEFAULT_SEED;

    @Mixin
    private RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        List<TruthModel> models = input.configured(
                names.isEmpty()
                        ? Component.registered(TruthModel.class)
                        : names.stream()
                                .map(name -> Component.named(TruthModel.class, name))
                                .toList());
        RunOptions.probability("--min-probability", minProbability);
        Workers workers = run.workers();
        run.format(List.of("tsv"));

        ClaimsFile file = input.read();
        List<ClaimsFile.KnownValue> truths = file.readTriples(requireNonNull(goldFile));
        Gold gold = completeGold ? Gold.complete(truths) : Gold.of(truths);
        ClaimSet claims = file.builder().build();
        List<FusionComparison> scores = FusionComparison.of(models, claims, gold, minProbability, seed, workers);
        int items = scores.get(0).score().items();
        if (items == 0) {
            throw new InputException(goldFile + ": no subject and predicate in it has claims"
                    + (input.known() == null ? "" : " and is absent from " + input.known()));
        }
        if (errorReport != null) {
            OutputFiles.write(errorReport, out -> writeErrors(scores, out));
        }
        run.write(out -> write(scores, out));
        run.summarise("Scored %s on %s".formatted(Console.count(scores.size(), "model"), Console.count(items, "item")));
        return 0;
    }

    private static void write(List<FusionComparison> scores, OutputStream out) throws IOException {
        TsvWriter table = new TsvWriter(
                out,
                "model",
                "precision",
                "recall",
                "f1",
                "calibration_error",
                "seconds",
                "precision_low",
                "precision_high",
                "recall_low",
                "recall_high",
                "f1_low",
                "f1_high",
                "p_value",
                "mae",
                "mae_low",
                "mae_high");
        for (FusionComparison row : scores) {
            FusionScore score = row.score();
            List<String> cells = Lists.newArrayList(score.model());
            DoubleStream.of(
                            score.precision(),
                            score.recall(),
                            score.f1(),
                            score.calibrationError(),
                            score.time().toNanos() / 1e9)
                    .mapToObj(Console::share)
                    .forEach(cells::add);
            for (FusionComparison.Interval interval : List.of(row.precision(), row.recall(), row.f1())) {
                cells.add(Console.share(interval.low()));
                cells.add(Console.share(interval.high()));
            }
            cells.add(row.pValue().isPresent() ? TsvWriter.number(row.pValue().getAsDouble()) : "");
            cells.addAll(row.error()
                    .filter(error -> error.unit().isPresent())
                    .map(EvaluateFusionCommand::cells)
                    .orElse(List.of("", "", "")));
            table.row(cells.toArray(new String[0]));
        }
        table.flush();
    }

    private static void writeErrors(List<FusionComparison> scores, OutputStream out) throws IOException {
        TsvWriter table = new TsvWriter(out, "model", "predicate", "unit", "items", "mae", "mae_low", "mae_high");
        for (FusionComparison row : scores) {
            row.errorsByProperty().forEach((predicate, error) -> {
                List<String> cells = Lists.newArrayList(
                        row.score().model(),
                        predicate,
                        error.unit().map(Unit::symbol).orElse(""),
                        String.valueOf(error.items()));
                cells.addAll(cells(error));
                table.row(cells.toArray(new String[0]));
            });
        }
        table.flush();
    }

    private static List<String> cells(FusionComparison.AbsoluteError error) {
        return DoubleStream.of(
                        error.mean(), error.interval().low(), error.interval().high())
                .mapToObj(TsvWriter::number)
                .toList();
    }
}
