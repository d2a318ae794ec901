package dev.okele.examples.weights;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.okele.Okele;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.Training;
import dev.okele.core.page.PageSource;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Value;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.TripleFile;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verification;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * Labelled triples, and the pages to check them against.
 *
 * @param domain equal for sets that are about the same things, and so are left out of a fit together
 * @param known other labelled triples, which a verifier is given; may be empty
 */
record VerificationSet(
        String domain, String name, Path pages, Map<Triple, Boolean> labels, Map<Triple, Boolean> known) {
    private static final int BINS = 10;
    private static final int ASKED_ALONE = 300;

    /** Whether {@code DOMAIN=FOLDER} has labelled triples of its own. */
    static boolean isOne(String argument) {
        return Files.exists(folder(argument).resolve("labels.tsv"));
    }

    /** A folder with {@code labels.tsv} and perhaps {@code known.tsv}; or an {@link EvaluationSet}, whose facts give the triples. */
    static VerificationSet read(String argument) throws IOException {
        Path folder = folder(argument);
        if (!isOne(argument)) {
            EvaluationSet set = EvaluationSet.read(argument);
            try (PageSource pages = PageIndex.open(set.pages())) {
                return new VerificationSet(
                        set.domain(),
                        set.name() + " (derived)",
                        set.pages(),
                        DerivedTriples.of(set.kb(), folder.resolve("gold.tsv"), pages),
                        Map.of());
            }
        }
        String name = folder.getFileName().toString();
        Path known = folder.resolve("known.tsv");
        return new VerificationSet(
                argument.contains("=") ? argument.substring(0, argument.indexOf('=')) : name,
                name,
                folder.resolve(Files.isDirectory(folder.resolve("pages")) ? "pages" : "pages.warc.gz"),
                TripleFile.readLabelled(folder.resolve("labels.tsv")),
                Files.exists(known) ? TripleFile.readLabelled(known) : Map.of());
    }

    private static Path folder(String argument) {
        return Path.of(argument.substring(argument.indexOf('=') + 1));
    }

    /**
     * A row for each triple that has evidence, and for each rival of a true one, with the features of its best finding, since that decides its probability.
     *
     * @param alone whether each triple is asked with no other to learn from, so that only labels speak
     */
    List<LogisticModel.Row> rows(LogisticModel weights, PageSource index, boolean alone) {
        return rows(weights, LabelSimilarity.NONE, index, alone);
    }

    List<LogisticModel.Row> rows(LogisticModel weights, LabelSimilarity similarity, PageSource index, boolean alone) {
        List<Triple> triples = new ArrayList<>(labels.keySet());
        Collections.shuffle(triples, new Random(Training.DEFAULT_SEED));
        SetMultimap<List<String>, Value> truths = HashMultimap.create();
        Maps.filterValues(labels, isTrue -> isTrue)
                .keySet()
                .forEach(triple -> truths.put(item(triple), triple.value()));
        Map<Triple, Finding> best = Okele.verifier(index)
                .evidenceWeights(weights)
                .labelSimilarity(similarity)
                .vertical(alone ? List.of() : triples)
                .learn()
                .findings(alone ? triples.subList(0, Math.min(ASKED_ALONE, triples.size())) : triples)
                .stream()
                .filter(finding ->
                        labels.containsKey(finding.triple()) || isWrong(finding, truths.get(item(finding.triple()))))
                .collect(Collectors.toMap(
                        Finding::triple,
                        finding -> finding,
                        BinaryOperator.maxBy(Comparator.comparingDouble(Finding::prior)),
                        LinkedHashMap::new));
        return best.values().stream()
                .map(finding -> new LogisticModel.Row(
                        new TreeMap<>(finding.features()), labels.getOrDefault(finding.triple(), false)))
                .toList();
    }

    /** Whether a field's only value is not the true one. */
    private static boolean isWrong(Finding finding, Set<Value> truths) {
        return finding.coverage() == Finding.Coverage.ONLY_VALUE
                && !truths.isEmpty()
                && truths.stream()
                        .noneMatch(truth -> Agreement.between(
                                        truth, finding.triple().value())
                                .isCompatible());
    }

    private static List<String> item(Triple triple) {
        return List.of(triple.subject(), triple.predicate());
    }

    /** The cells of a report's row: precision, recall and F1 of support, precision and recall of contradiction, and calibration error. */
    String score(LogisticModel weights, PageSource index) {
        List<Triple> triples = List.copyOf(labels.keySet());
        Multiset<List<?>> counts = HashMultiset.create();
        double[] gaps = new double[BINS];
        int withEvidence = 0;
        for (Verification answer : Okele.verifier(index)
                .evidenceWeights(weights)
                .vertical(triples)
                .known(known)
                .learn()
                .verifyAll(triples)) {
            boolean isTrue = labels.getOrDefault(answer.triple(), false);
            counts.add(List.of(answer.verdict(), isTrue));
            if (answer.verdict() != Verdict.NO_EVIDENCE) {
                gaps[Math.min(BINS - 1, (int) (BINS * answer.probability()))] +=
                        answer.probability() - (isTrue ? 1 : 0);
                withEvidence++;
            }
        }
        int truths = Collections.frequency(labels.values(), true);
        double right = counts.count(List.of(Verdict.SUPPORTED, true));
        double supported = right + counts.count(List.of(Verdict.SUPPORTED, false));
        double caught = counts.count(List.of(Verdict.CONTRADICTED, false));
        double contradicted = caught + counts.count(List.of(Verdict.CONTRADICTED, true));
        return DoubleStream.of(
                        right / Math.max(1, supported),
                        right / Math.max(1, truths),
                        2 * right / Math.max(1, supported + truths),
                        caught / Math.max(1, contradicted),
                        caught / Math.max(1, labels.size() - truths),
                        Arrays.stream(gaps).map(Math::abs).sum() / Math.max(1, withEvidence))
                .mapToObj(figure -> String.format(Locale.ROOT, "%.3f", figure))
                .collect(Collectors.joining("\t"));
    }
}
