package dev.okele.cli;

import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.table.TsvWriter;
import dev.okele.graph.evaluate.LeaveOut;
import dev.okele.graph.evaluate.RankingScores;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code okele evaluate properties}. */
@Command(
        name = "properties",
        description = "Hides properties of popular entities, and scores how well each predictor finds them.")
final class EvaluatePropertiesCommand implements Callable<Integer> {
    @Mixin
    private KbOptions source = new KbOptions();

    @Mixin
    @SuppressWarnings("UnusedVariable") // StoreOptions finds it among the given options.
    private final StoreOptions.Contact contact = new StoreOptions.Contact();

    @Option(
            names = "--predictors",
            split = ",",
            paramLabel = "NAME",
            order = 2,
            defaultValue = "gnn,popularity,association-rules,obligatory,user-knn,item-knn,eals,ease",
            completionCandidates = PredictorNames.class,
            description = "The predictors to compare, of: ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private List<String> names = List.of();

    @Option(
            names = "--keep",
            paramLabel = "N",
            order = 3,
            description = "Properties that a test entity keeps (default: 5).")
    private int kept = 5;

    @Option(
            names = "--test-entities",
            paramLabel = "N",
            order = 4,
            description = "The most entities to test, up to a tenth of the popular ones (default: 1000).")
    private int testEntities = 1000;

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 5,
            description = "Seeds the sample and the learning (default: 2020).")
    private long seed = Training.DEFAULT_SEED;

    @Mixin
    private DeviceOption device = new DeviceOption();

    @Mixin
    private RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        if (kept < 0 || testEntities < 1) {
            throw new InputException(
                    kept < 0
                            ? "--keep must be 0 or more, not " + kept
                            : "--test-entities must be at least 1, not " + testEntities);
        }
        run.format(List.of("tsv"));

        Workers workers = run.workers();
        List<PropertyPredictor> predictors = names.stream()
                .map(name -> PredictorNames.named(name, device.device()))
                .toList();
        LeaveOut trial = LeaveOut.builder(source.load(run))
                .kept(kept)
                .testEntities(testEntities)
                .seed(seed)
                .workers(workers)
                .build();
        run.write(out -> {
            TsvWriter table = new TsvWriter(out, "predictor", "P@5", "NDCG@5", "P@10", "NDCG@10", "MAP");
            for (PropertyPredictor predictor : predictors) {
                RankingScores scores = trial.score(predictor);
                table.row(
                        predictor.name(),
                        Console.share(scores.precisionAt5()),
                        Console.share(scores.ndcgAt5()),
                        Console.share(scores.precisionAt10()),
                        Console.share(scores.ndcgAt10()),
                        Console.share(scores.averagePrecision()));
                table.flush();
            }
        });
        run.summarise("Scored " + Console.count(predictors.size(), "predictor") + " on "
                + Console.count(trial.testEntities(), "entity"));
        return 0;
    }
}
