package dev.okele.examples.weights;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.okele.core.InputException;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.Training;
import dev.okele.core.page.PageSource;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/**
 * Fits the prior weights on folders of evaluation data, and writes them as {@code prior-weights.tsv}. For each set it
 * prints the F1 with those weights, and with the weights of a fit that its domain had no part in. The verifier's weights are fitted too if some folder has labelled triples; see {@link FitEvidenceWeights}.
 *
 * <pre>FitPriorWeights OUT [--no-scores] [DOMAIN=]FOLDER...</pre>
 */
public final class FitPriorWeights {
    /** So that one large set does not outweigh the others. */
    private static final int ROWS_PER_SET = 400;

    /** The inverse variance of the Gaussian prior around each starting weight. */
    private static final int PENALTY = 4;

    /**
     * These keep their weights. The first six give log odds already, or guard against misleading labels, of which the data has too few. The next four only order rival fields or items, which a row does not show. The last, and the
     * bias of a record, say how common namesakes are, and the data has hardly any.
     */
    private static final Set<String> UNFITTED = Set.of(
            "known facts",
            "known values for",
            "known values against",
            "label is proven elsewhere",
            "unmeasured confidence",
            "label is a synonym",
            "exact values",
            "converts units",
            "main item",
            "nested item",
            "words in the name");

    private static final int FIXED = 1_000_000;

    private record Labelled(EvaluationSet set, ListMultimap<Decision, LogisticModel.Row> rows) {}

    private FitPriorWeights() {}

    public static void main(String[] arguments) throws IOException {
        List<String> folders = new ArrayList<>(List.of(arguments));
        boolean scores = !folders.remove("--no-scores");
        if (folders.size() < 2) {
            throw new InputException("usage: FitPriorWeights OUT [--no-scores] [DOMAIN=]FOLDER...");
        }
        run(Path.of(folders.remove(0)), folders, scores, System.out);
    }

    /** Writes the weights into {@code out}, and beside them those without each domain. */
    static void run(Path out, List<String> folders, boolean scores, PrintStream report) throws IOException {
        List<Labelled> all = new ArrayList<>();
        for (String folder : Iterables.filter(folders, one -> !VerificationSet.isOne(one))) {
            EvaluationSet set = EvaluationSet.read(folder);
            try (PageSource pages = PageIndex.open(set.pages())) {
                all.add(new Labelled(set, sample(LabelledRows.of(set, pages))));
                set.withoutFacts().ifPresent(bare -> all.add(new Labelled(bare, sample(UntaughtRows.of(bare, pages)))));
            }
        }
        Files.createDirectories(out);
        PriorWeights shipped = write(all, out.resolve("prior-weights.tsv"));
        if (folders.stream().anyMatch(VerificationSet::isOne)) {
            FitEvidenceWeights.run(out.resolve("prior-weights.tsv"), folders, scores, report);
        }
        report.println("set\tdomain\tdecision\trows\ttrue\tlog loss at the start\twith its domain left out");
        Map<String, PriorWeights> leftOut = new HashMap<>();
        for (Labelled own : all) {
            String domain = own.set().domain();
            PriorWeights others = write(
                    all.stream()
                            .filter(other -> !other.set().domain().equals(domain))
                            .toList(),
                    out.resolve("without-" + domain + ".tsv"));
            leftOut.put(domain, others);
            for (Decision decision :
                    Sets.intersection(EnumSet.allOf(Decision.class), own.rows().keySet())) {
                List<LogisticModel.Row> rows = own.rows().get(decision);
                report.printf(
                        Locale.ROOT,
                        "%s\t%s\t%s\t%d\t%d\t%.3f\t%.3f%n",
                        own.set().name(),
                        domain,
                        decision.label,
                        rows.size(),
                        rows.stream().filter(LogisticModel.Row::isTrue).count(),
                        logLoss(decision.model.apply(PriorWeights.unfitted()), rows),
                        logLoss(decision.model.apply(others), rows));
            }
        }
        if (scores) {
            report.println("\nset\tdomain\tF1\twith its domain left out");
            for (Labelled own : all) {
                EvaluationSet set = own.set();
                try (PageSource pages = PageIndex.open(set.pages())) {
                    report.printf(
                            Locale.ROOT,
                            "%s\t%s\t%.3f\t%.3f%n",
                            set.name(),
                            set.domain(),
                            set.score(shipped, pages),
                            set.score(requireNonNull(leftOut.get(set.domain())), pages));
                }
            }
        }
    }

    private static ListMultimap<Decision, LogisticModel.Row> sample(ListMultimap<Decision, LogisticModel.Row> rows) {
        ListMultimap<Decision, LogisticModel.Row> kept = ArrayListMultimap.create();
        Multimaps.asMap(rows).forEach((decision, all) -> {
            List<LogisticModel.Row> shuffled = new ArrayList<>(all);
            Collections.shuffle(shuffled, new Random(Training.DEFAULT_SEED));
            kept.putAll(decision, Iterables.limit(shuffled, ROWS_PER_SET));
        });
        return kept;
    }

    /** Fits, and writes each weight with its start and the number of rows that had its feature. */
    private static PriorWeights write(List<Labelled> sets, Path file) throws IOException {
        StringBuilder table = new StringBuilder("decision\tfeature\tstart\tfitted\trows\n");
        List<LogisticModel> models = new ArrayList<>();
        for (Decision decision : Decision.values()) {
            List<LogisticModel.Row> rows = sets.stream()
                    .flatMap(set -> set.rows().get(decision).stream())
                    .toList();
            LogisticModel start = decision.model.apply(PriorWeights.unfitted());
            Map<String, Double> fitted = new TreeMap<>(Maps.transformValues(
                    start.refinedBy(
                                    rows,
                                    feature -> UNFITTED.contains(feature)
                                                    || (decision == Decision.RECORD && feature.equals("bias"))
                                            ? FIXED
                                            : PENALTY * meanSquare(feature, rows))
                            .stored()
                            .weights(),
                    weight -> Math.round(100 * weight) / 100.0));
            fitted.forEach((feature, weight) -> table.append(String.format(
                    Locale.ROOT,
                    "%s\t%s\t%.2f\t%.2f\t%d\n",
                    decision.label,
                    feature,
                    start.stored().weights().getOrDefault(feature, 0.0),
                    weight,
                    rows.stream()
                            .filter(row -> row.features().containsKey(feature))
                            .count())));
            models.add(LogisticModel.of(fitted));
        }
        Files.writeString(file, table + FitEvidenceWeights.shippedRows());
        return new PriorWeights(models.get(0), models.get(1), models.get(2), models.get(3));
    }

    /** A feature with large values gets a narrower prior, so that every weight may move the log odds about as far. */
    private static double meanSquare(String feature, List<LogisticModel.Row> rows) {
        return Math.max(
                1,
                rows.stream()
                        .mapToDouble(row -> row.features().getOrDefault(feature, 0.0))
                        .filter(x -> x != 0)
                        .map(x -> x * x)
                        .average()
                        .orElse(1));
    }

    static double logLoss(LogisticModel model, List<LogisticModel.Row> rows) {
        return rows.stream()
                .mapToDouble(row -> Math.log1p(Math.exp((row.isTrue() ? -1 : 1) * model.logOdds(row.features()))))
                .average()
                .orElse(0);
    }
}
