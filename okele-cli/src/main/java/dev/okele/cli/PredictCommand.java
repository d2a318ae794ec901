package dev.okele.cli;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.core.table.TsvWriter;
import dev.okele.graph.gnn.Device;
import dev.okele.graph.gnn.Explanation;
import dev.okele.graph.gnn.Gnn;
import dev.okele.graph.gnn.GnnModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code okele predict}. */
@Command(name = "predict", description = "Ranks the properties that each entity lacks.")
final class PredictCommand implements Callable<Integer> {
    private static final int CHUNK = 256;
    private static final int REASONS = 3;

    @Mixin
    private KbOptions source = new KbOptions();

    @Mixin
    @SuppressWarnings("UnusedVariable") // StoreOptions finds it among the given options.
    private final StoreOptions.Contact contact = new StoreOptions.Contact();

    @Option(
            names = "--entities",
            required = true,
            paramLabel = "FILE",
            order = 2,
            description = "The entities to predict for, one id a line.")
    private Path entityFile = Path.of("");

    @Option(
            names = "--top",
            paramLabel = "K",
            order = 3,
            description = "Properties to list for each entity; 0 is all (default: 10).")
    private int top = 10;

    @Option(
            names = "--explain",
            order = 4,
            description = "Add the similar entities and known properties that weighed most (gnn only).")
    private boolean explain;

    @Mixin
    private PredictorOptions choice = new PredictorOptions();

    @Mixin
    private RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        if (top < 0) {
            throw new InputException("--top must be 0 or more, not " + top);
        }
        run.format(List.of("tsv"));
        Workers workers = run.workers();
        PropertyPredictor predictor = choice.predictor();
        if (explain && !(predictor instanceof Gnn)) {
            throw new InputException("--explain needs --predictor gnn, not " + predictor.name());
        }
        KnowledgeBase kb = source.load(run);
        List<Entity> entities = EntityList.read(entityFile, kb);
        PropertyPredictor.Model model = predictor.learn(Training.of(kb).withWorkers(workers));
        boolean onGpu = model instanceof GnnModel && choice.device().usesGpu();
        run.write(out -> {
            TsvWriter table = explain
                    ? new TsvWriter(out, "subject", "predicate", "score", "similar_entities", "known_properties")
                    : new TsvWriter(out, "subject", "predicate", "score");
            (onGpu ? new Workers(1) : workers)
                    .forEach(
                            Lists.partition(entities, CHUNK),
                            chunk -> rows(model, chunk, onGpu),
                            rows -> rows.forEach(table::row));
            table.flush();
        });
        run.summarise("Ranked the properties of " + Console.count(entities.size(), "entity") + " with "
                + predictor.name() + (onGpu ? " on the GPU" : ""));
        return 0;
    }

    private List<String[]> rows(PropertyPredictor.Model model, List<Entity> entities, boolean onGpu) {
        Iterator<List<ScoredProperty>> rankings = onGpu
                ? ((GnnModel) model).predictAll(entities, Device.CUDA).iterator()
                : entities.stream().map(model::predict).iterator();
        List<String[]> rows = new ArrayList<>();
        for (Entity entity : entities) {
            for (ScoredProperty scored : Iterables.limit(rankings.next(), top == 0 ? Integer.MAX_VALUE : top)) {
                List<String> row = Lists.newArrayList(entity.id(), scored.property(), TsvWriter.number(scored.score()));
                if (explain) {
                    Explanation why = ((GnnModel) model).explain(entity, scored.property());
                    row.add(strongest(why.similarEntities()));
                    row.add(strongest(why.knownProperties()));
                }
                rows.add(row.toArray(String[]::new));
            }
        }
        return rows;
    }

    private static String strongest(List<Explanation.Influence> influences) {
        return influences.stream()
                .filter(influence -> influence.weight() > 0)
                .limit(REASONS)
                .map(Explanation.Influence::id)
                .collect(Collectors.joining(" "));
    }
}
