package dev.okele.cli;

import com.google.common.collect.Lists;
import dev.okele.core.Component;
import dev.okele.core.Workers;
import dev.okele.core.claim.Source;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.Fusion;
import dev.okele.core.truth.LearningReport;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.Selection;
import dev.okele.core.truth.TruthModel;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fuse", description = "Decides which of many sources' conflicting claims are true.")
final class FuseCommand implements Callable<Integer> {
    /** Items are handed to the threads in groups, since one takes only microseconds. */
    private static final int ITEMS_PER_TASK = 512;

    @Mixin
    private ClaimsOptions input = new ClaimsOptions();

    @Option(
            names = "--truth-model",
            paramLabel = "NAME",
            completionCandidates = ClaimsOptions.ModelNames.class,
            description = "One of: ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private String truthModel = "auto";

    @Option(
            names = "--min-probability",
            paramLabel = "P",
            description = "Leave out values below this; 0 lists every candidate (default: ${DEFAULT-VALUE}).")
    private double minProbability = 0.5;

    @Option(
            names = "--explain",
            description =
                    "Add the sources for and against each value, whether it is tied, and whether any source claimed it.")
    private boolean explain;

    @Option(
            names = "--source-report",
            paramLabel = "FILE",
            description = "Also write each source's estimated quality and number of claims, as TSV.")
    private @Nullable Path sourceReport;

    @Mixin
    private RunOptions run = new RunOptions();

    private long facts;
    private long unclaimed;
    private long ties;
    private long undecided;

    @Override
    public Integer call() throws IOException {
        TruthModel model = input.configured(List.of(Component.named(TruthModel.class, truthModel)))
                .get(0);
        RunOptions.probability("--min-probability", minProbability);
        Workers workers = run.workers();
        run.format(List.of("tsv"));

        Fusion fusion = model.fuse(input.read().builder().build());
        if (sourceReport != null) {
            OutputFiles.write(sourceReport, out -> writeSources(fusion.report(), out));
        }
        run.write(out -> writeFacts(fusion, workers, out));
        run.summarise(summary(model, fusion));
        return 0;
    }

    private void writeFacts(Fusion fusion, Workers workers, OutputStream out) throws IOException {
        TsvWriter table = explain
                ? new TsvWriter(
                        out, "subject", "predicate", "object", "probability", "tied", "for", "against", "claimed")
                : new TsvWriter(out, "subject", "predicate", "object", "probability");
        workers.forEach(
                Lists.partition(fusion.claims().items(), ITEMS_PER_TASK),
                items -> items.stream()
                        .map(item -> fusion.select(item, minProbability))
                        .toList(),
                selections -> selections.forEach(selection -> write(selection, table)));
        table.flush();
    }

    private void write(Selection selection, TsvWriter table) {
        facts += selection.values().size();
        ties += selection.tied().isEmpty() ? 0 : 1;
        undecided += selection.values().isEmpty() && selection.tied().isEmpty() ? 1 : 0;
        Set<ScoredValue> tied = Set.copyOf(selection.tied());
        for (ScoredValue value : selection.values()) {
            Candidate candidate = value.candidate();
            unclaimed += candidate.isClaimed() ? 0 : 1;
            List<String> cells = Lists.newArrayList(
                    selection.item().subject(),
                    selection.item().property(),
                    ClaimsFile.spelling(candidate),
                    TsvWriter.number(value.probability()));
            if (explain) {
                cells.add(String.valueOf(tied.contains(value)));
                cells.add(joined(candidate.sourcesFor()));
                cells.add(joined(candidate.sourcesAgainst()));
                cells.add(String.valueOf(candidate.isClaimed()));
            }
            table.row(cells.toArray(new String[0]));
        }
    }

    private static String joined(List<Source> sources) {
        return sources.stream().map(Source::toString).collect(Collectors.joining(" | "));
    }

    private static void writeSources(LearningReport report, OutputStream out) throws IOException {
        TsvWriter table = new TsvWriter(out, "source", "quality", "claims");
        for (LearningReport.SourceQuality source : report.sources()) {
            table.row(source.source().toString(), TsvWriter.number(source.quality()), String.valueOf(source.claims()));
        }
        table.flush();
    }

    private String summary(TruthModel model, Fusion fusion) {
        LearningReport report = fusion.report();
        List<String> notes = Lists.newArrayList(model.name());
        if (report.iterations() > 0) {
            notes.add((report.converged() ? "converged after " : "stopped after ")
                    + Console.count(report.iterations(), "iteration"));
        }
        if (!model.givesProbabilities()) {
            notes.add("its scores are not probabilities");
        }
        return "Fused %s from %s on %s (%s): %s, %s tied, %s below the threshold,"
                .formatted(
                        Console.count(fusion.claims().size(), "claim"),
                        Console.count(fusion.claims().sources().size(), "source"),
                        Console.count(fusion.claims().items().size(), "item"),
                        String.join("; ", notes),
                        Console.count(facts, "value")
                                + (unclaimed > 0 ? " (" + unclaimed + " that no source claimed)" : ""),
                        Console.count(ties, "item"),
                        Console.count(undecided, "item"));
    }
}
