package dev.okele.examples.weights;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.okele.Okele;
import dev.okele.core.InputException;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.Training;
import dev.okele.core.page.PageSource;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.verify.EvidenceWeights;
import dev.okele.extract.pages.PageIndex;
import dev.okele.llm.LanguageModels;
import dev.okele.llm.OpenAiServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Fits the two weights that need an embedding model, that of a field's label and that of a finding's, while all others stay. It prints
 * each with every domain left out too. They go into both columns of {@code prior-weights.tsv}, where a fit without such a model
 * leaves them. The folders are those of {@link FitPriorWeights}.
 *
 * <pre>FitSimilarityWeights URL MODEL CACHE [DOMAIN=]FOLDER...</pre>
 */
public final class FitSimilarityWeights {
    private static final String FEATURE = "label is near in meaning";

    /** So that one large set does not outweigh the others. */
    private static final int ROWS_PER_SET = 400;

    /** The inverse variance of the Gaussian prior around 0; wide, since the feature is under 1. */
    private static final double PENALTY = 0.01;

    private static final double FIXED = 1e6;

    private FitSimilarityWeights() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 4) {
            throw new InputException("usage: FitSimilarityWeights URL MODEL CACHE [DOMAIN=]FOLDER...");
        }
        ListMultimap<String, LogisticModel.Row> fields = LinkedListMultimap.create();
        ListMultimap<String, LogisticModel.Row> findings = LinkedListMultimap.create();
        try (LanguageModels models = LanguageModels.builder()
                .embeddings(OpenAiServer.at(URI.create(arguments[0])), arguments[1])
                .cache(Path.of(arguments[2]))
                .open()) {
            for (String folder : List.of(arguments).subList(3, arguments.length)) {
                if (!VerificationSet.isOne(folder)) {
                    EvaluationSet set = EvaluationSet.read(folder);
                    fields.putAll(
                            set.domain(), sample(fieldRows(set.withoutFacts().orElse(set), models.similarity())));
                }
                VerificationSet triples = VerificationSet.read(folder);
                try (PageSource pages = PageIndex.open(triples.pages())) {
                    // Asked alone, so that only labels speak.
                    findings.putAll(
                            triples.domain(),
                            sample(triples.rows(EvidenceWeights.fitted(), models.similarity(), pages, true)));
                }
            }
        }
        System.out.println("decision\tleft out\tweight\trows\ttrue\tlog loss without\twith");
        report("field", PriorWeights.fitted().fields(), fields);
        report(EvidenceWeights.DECISION, EvidenceWeights.fitted(), findings);
    }

    private static List<LogisticModel.Row> fieldRows(EvaluationSet set, LabelSimilarity similarity) {
        try (PageSource pages = PageIndex.open(set.pages())) {
            Enricher enricher = Okele.enricher(set.kb(), pages).learn();
            FieldRows rows = new FieldRows(
                    set,
                    Training.of(set.kb())
                            .withExamples(List.of())
                            .withSchema(enricher.schema())
                            .withSimilarity(similarity));
            set.entities()
                    .forEach(entity -> rows.add(
                            entity, set.gold().reveal(entity, enricher.schema(), set.kb()), enricher.regions(entity)));
            return rows.rows();
        }
    }

    private static List<LogisticModel.Row> sample(List<LogisticModel.Row> rows) {
        List<LogisticModel.Row> near = new ArrayList<>(rows);
        near.removeIf(row -> !row.features().containsKey(FEATURE));
        Collections.shuffle(near, new Random(Training.DEFAULT_SEED));

        return near.subList(0, Math.min(ROWS_PER_SET, near.size()));
    }

    /** The counts and losses are those of the domain that is left out, or else of all. */
    private static void report(
            String decision, LogisticModel shipped, ListMultimap<String, LogisticModel.Row> byDomain) {
        LogisticModel without =
                LogisticModel.of(Maps.filterKeys(shipped.stored().weights(), name -> !name.equals(FEATURE)));
        for (String leftOut : Iterables.concat(List.of(""), byDomain.keySet())) {
            LogisticModel fitted = without.refinedBy(
                    List.copyOf(Multimaps.filterKeys(byDomain, domain -> !domain.equals(leftOut))
                            .values()),
                    name -> name.equals(FEATURE) ? PENALTY : FIXED);
            List<LogisticModel.Row> tested =
                    leftOut.isEmpty() ? byDomain.values().stream().toList() : byDomain.get(leftOut);
            System.out.printf(
                    Locale.ROOT,
                    "%s\t%s\t%.2f\t%d\t%d\t%.3f\t%.3f%n",
                    decision,
                    leftOut,
                    fitted.stored().weights().getOrDefault(FEATURE, 0.0),
                    tested.size(),
                    tested.stream().filter(LogisticModel.Row::isTrue).count(),
                    FitPriorWeights.logLoss(without, tested),
                    FitPriorWeights.logLoss(fitted, tested));
        }
    }
}
