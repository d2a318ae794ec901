package dev.okele.examples.weights;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.io.Resources;
import dev.okele.core.InputException;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.Training;
import dev.okele.core.page.PageSource;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.verify.EvidenceWeights;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Fits the verifier's prior weights, and rewrites their rows of a file of weights; its other rows stay. For each set it prints
 * the scores with those weights, and with the weights of a fit that its domain had no part in.
 *
 * <pre>FitEvidenceWeights FILE [--no-scores] [DOMAIN=]FOLDER...</pre>
 */
public final class FitEvidenceWeights {
    /** So that one large set does not outweigh the others. */
    private static final int ROWS_PER_SET = 400;

    /** The inverse variance of the Gaussian prior around each starting weight. With less, one domain decides some weights. */
    private static final int PENALTY = 8;

    private FitEvidenceWeights() {}

    public static void main(String[] arguments) throws IOException {
        List<String> folders = new ArrayList<>(List.of(arguments));
        boolean scores = !folders.remove("--no-scores");
        if (folders.size() < 2) {
            throw new InputException("usage: FitEvidenceWeights FILE [--no-scores] [DOMAIN=]FOLDER...");
        }
        run(Path.of(folders.remove(0)), folders, scores, System.out);
    }

    static void run(Path file, List<String> folders, boolean scores, PrintStream report) throws IOException {
        List<VerificationSet> sets = new ArrayList<>();
        ListMultimap<String, LogisticModel.Row> byDomain = LinkedListMultimap.create();
        for (String folder : folders) {
            VerificationSet set = VerificationSet.read(folder);
            sets.add(set);
            try (PageSource pages = PageIndex.open(set.pages())) {
                // Where triples are known, they measure the sources, and the priors hardly count.
                for (boolean alone : set.known().isEmpty() ? List.of(false, true) : List.<Boolean>of()) {
                    List<LogisticModel.Row> rows = new ArrayList<>(set.rows(EvidenceWeights.unfitted(), pages, alone));
                    Collections.shuffle(rows, new Random(Training.DEFAULT_SEED));
                    byDomain.putAll(set.domain(), Iterables.limit(rows, ROWS_PER_SET));
                }
            }
        }
        LogisticModel shipped = fit(byDomain.values());
        write(file, shipped, byDomain.values());
        if (scores) {
            report.println("set\tweights\tP\tR\tF1\tcontradicted P\tcontradicted R\tcalibration error");
            for (VerificationSet set : sets) {
                try (PageSource pages = PageIndex.open(set.pages())) {
                    report.println(set.name() + "\tfitted\t" + set.score(shipped, pages));
                    LogisticModel others = fit(Multimaps.filterKeys(byDomain, domain -> !domain.equals(set.domain()))
                            .values());
                    report.println(set.name() + "\twithout " + set.domain() + "\t" + set.score(others, pages));
                }
            }
        }
    }

    /** The verifier's rows of the shipped file, for a fit that leaves them as they are. */
    static String shippedRows() throws IOException {
        return Resources.readLines(
                        Resources.getResource(PriorWeights.class, "prior-weights.tsv"), StandardCharsets.UTF_8)
                .stream()
                .filter(FitEvidenceWeights::isOwn)
                .map(row -> row + "\n")
                .collect(Collectors.joining());
    }

    private static LogisticModel fit(Collection<LogisticModel.Row> rows) {
        return LogisticModel.of(Maps.transformValues(
                EvidenceWeights.unfitted()
                        .refinedBy(List.copyOf(rows), feature -> PENALTY)
                        .stored()
                        .weights(),
                weight -> Math.round(100 * weight) / 100.0));
    }

    private static void write(Path file, LogisticModel fitted, Collection<LogisticModel.Row> rows) throws IOException {
        List<String> lines = new ArrayList<>(
                Files.exists(file) ? Files.readAllLines(file) : List.of("decision\tfeature\tstart\tfitted\trows"));
        lines.removeIf(FitEvidenceWeights::isOwn);
        Map<String, Double> start = EvidenceWeights.unfitted().stored().weights();
        fitted.stored()
                .weights()
                .forEach((feature, weight) -> lines.add(String.format(
                        Locale.ROOT,
                        "%s\t%s\t%.2f\t%.2f\t%d",
                        EvidenceWeights.DECISION,
                        feature,
                        start.getOrDefault(feature, 0.0),
                        weight,
                        rows.stream()
                                .filter(row -> row.features().containsKey(feature))
                                .count())));
        Files.writeString(file, String.join("\n", lines) + "\n");
    }

    private static boolean isOwn(String row) {
        return row.startsWith(EvidenceWeights.DECISION + "\t");
    }
}
