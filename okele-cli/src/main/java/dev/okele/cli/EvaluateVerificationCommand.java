package dev.okele.cli;

import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.learn.Training;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.TripleFile;
import dev.okele.core.verify.VerificationTrial;
import dev.okele.plot.LinePlot;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verification",
        sortOptions = false,
        description = "Scores each evidence collector and truth model on triples whose truth is known.")
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
final class EvaluateVerificationCommand implements Callable<Integer> {
    private static final int RECALL_STEPS = 50;

    @Parameters(
            paramLabel = "TRIPLES",
            description =
                    "Subject, predicate, object and optionally label. If all are true, false ones are made from them.")
    private Path triples;

    @Mixin
    private final EvidenceOptions evidence = new EvidenceOptions();

    @Option(
            names = "--known-share",
            paramLabel = "P",
            order = 10,
            description = "The share of the subjects that teach the verifier (default: 0.2).")
    private double knownShare = 0.2;

    @Option(
            names = "--truth-models",
            split = ",",
            paramLabel = "NAME",
            order = 11,
            description = "The models to compare (default: accu,precrec,hybrid,auto).")
    private List<String> truthModels = List.of("accu", "precrec", "hybrid", "auto");

    @Option(
            names = "--curve",
            paramLabel = "FILE",
            order = 12,
            description = "Also draw the models' precision by recall, as SVG.")
    private @Nullable Path curve;

    @Mixin
    private final RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        run.format(List.of("tsv"));
        if (!(knownShare >= 0 && knownShare < 1)) {
            throw new InputException("--known-share must be at least 0 and below 1, not " + knownShare);
        }
        List<TruthModel> models = truthModels.stream()
                .map(name -> Component.named(TruthModel.class, name))
                .toList();
        Map<Triple, Boolean> labelled = TripleFile.readLabelled(triples);
        try (EvidenceOptions.Session session = evidence.open(run)) {
            VerificationTrial trial =
                    VerificationTrial.run(session.builder(), labelled, knownShare, Training.DEFAULT_SEED);
            List<VerificationTrial.Score> ofModels =
                    models.stream().map(trial::score).toList();
            VerificationTrial.Score baseline =
                    trial.scoreSearchBaseline(session.pages().source());
            // First, since a closed pipe ends the command.
            if (curve != null) {
                OutputFiles.write(curve, out -> out.write(plot(ofModels).getBytes(StandardCharsets.UTF_8)));
            }
            run.write(out -> {
                TsvWriter table = new TsvWriter(
                        out, "kind", "name", "accepted", "precision", "recall", "f1", "recall_at_precision_0.9");
                trial.scoreCollectors().forEach(score -> write("collector", score, table));
                ofModels.forEach(score -> write("model", score, table));
                write("baseline", baseline, table);
                table.flush();
            });
            int status = new FailureSummary()
                    .add(trial.failures())
                    .add(session.pages())
                    .add(session.models())
                    .report(run.console());
            run.summarise("Scored " + Console.count(trial.size(), "triple") + " on "
                    + session.pages().summary());
            return status;
        }
    }

    private static void write(String kind, VerificationTrial.Score score, TsvWriter table) {
        table.row(
                kind,
                score.name(),
                Integer.toString(score.accepted()),
                Console.share(score.precision()),
                Console.share(score.recall()),
                Console.share(score.f1()),
                Console.share(score.recallAtHighPrecision()));
    }

    private static String plot(List<VerificationTrial.Score> scores) {
        List<Double> recalls = IntStream.rangeClosed(0, RECALL_STEPS)
                .mapToObj(step -> (double) step / RECALL_STEPS)
                .toList();
        Map<String, List<Double>> lines = new LinkedHashMap<>();
        scores.forEach(score -> lines.put(
                score.name(), recalls.stream().map(score.curve()::precisionAt).toList()));
        return LinePlot.sideBySide(List.of(new LinePlot("recall", recalls, "precision", lines)));
    }
}
