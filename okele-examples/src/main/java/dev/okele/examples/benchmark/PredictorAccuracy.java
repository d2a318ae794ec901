package dev.okele.examples.benchmark;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.SetMultimap;
import dev.okele.core.Component;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.table.TableReader;
import dev.okele.graph.evaluate.RankingScores;
import dev.okele.graph.gnn.GnnPaper;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Scores property predictors on prepared tasks: {@code PredictorAccuracy NAME[,NAME...] FOLDER...}. Each folder has
 * {@code kb.nt.gz}, a {@code classes.tsv} of name and class, and for each name a {@code NAME/test.tsv} of the hidden
 * subject and predicate pairs. Predictors learn from the whole knowledge base, except that {@code gnn-paper} learns
 * each class apart, as in the paper. The
 * system property {@code seed} changes the seed, and {@code -DallEpochs=true} keeps {@code gnn-paper} from stopping early.
 */
public final class PredictorAccuracy {

    private PredictorAccuracy() {}

    public static void main(String[] arguments) {
        if (arguments.length < 2) {
            System.err.println("usage: PredictorAccuracy NAME[,NAME...] FOLDER...");
            System.exit(2);
        }
        Map<Path, Training> trainings = new LinkedHashMap<>();
        Arrays.stream(arguments)
                .skip(1)
                .map(Path::of)
                .forEach(folder -> trainings.put(
                        folder,
                        Training.of(RdfKnowledgeBase.load(folder.resolve("kb.nt.gz")))
                                .withSeed(Long.getLong("seed", Training.DEFAULT_SEED))));
        for (String name : Splitter.on(',').split(arguments[0])) {
            PropertyPredictor predictor = Arrays.stream(GnnPaper.Ablation.values())
                    .<PropertyPredictor>map(new GnnPaper()::with)
                    .filter(ablated -> ablated.name().equals(name))
                    .findFirst()
                    .orElseGet(() -> Component.named(PropertyPredictor.class, name));
            Map<String, RankingScores> byTask = new LinkedHashMap<>();
            trainings.forEach((folder, training) -> byTask.putAll(score(predictor, folder, training)));
            RankingScores mean = RankingScores.mean(byTask.values());
            System.out.printf(
                    Locale.ROOT,
                    "%s: P@5 %.3f, NDCG@5 %.3f, P@10 %.3f, NDCG@10 %.3f, MAP %.3f; MAP by task:",
                    name,
                    mean.precisionAt5(),
                    mean.ndcgAt5(),
                    mean.precisionAt10(),
                    mean.ndcgAt10(),
                    mean.averagePrecision());
            byTask.forEach(
                    (task, scores) -> System.out.printf(Locale.ROOT, " %s %.3f", task, scores.averagePrecision()));
            System.out.println();
        }
    }

    private static Map<String, RankingScores> score(PropertyPredictor predictor, Path folder, Training training) {
        Supplier<PropertyPredictor.Model> ofAll = Suppliers.memoize(() -> predictor.learn(training));
        Map<String, RankingScores> byTask = new LinkedHashMap<>();
        for (Map.Entry<String, String> task :
                pairs(folder.resolve("classes.tsv"), "name", "class").entries()) {
            PropertyPredictor.Model model = predictor instanceof GnnPaper paper
                    ? (Boolean.getBoolean("allEpochs") ? paper.withoutEarlyStopping() : paper)
                            .learn(training.withExamples(training.examples().stream()
                                    .filter(entity -> entity.types().contains(task.getValue()))
                                    .toList()))
                    : ofAll.get();
            SetMultimap<String, String> hidden =
                    pairs(folder.resolve(task.getKey()).resolve("test.tsv"), "subject", "predicate");
            byTask.put(
                    task.getKey(),
                    RankingScores.mean(hidden.keySet().stream()
                            .map(id ->
                                    RankingScores.of(model.predict(training.kb().entity(id)), hidden.get(id)))
                            .toList()));
        }
        return byTask;
    }

    private static SetMultimap<String, String> pairs(Path file, String key, String value) {
        ImmutableSetMultimap.Builder<String, String> pairs = ImmutableSetMultimap.builder();
        try (TableReader table = TableReader.open(file, key, value)) {
            table.forEach(row -> pairs.put(row.get(key), row.get(value)));
        }
        return pairs.build();
    }
}
