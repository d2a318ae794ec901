package dev.okele.graph.gnn;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.store.StoredAs;
import dev.okele.graph.usage.ClassPrior;
import dev.okele.graph.usage.PropertyIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@link Gnn} has learned. It is immutable and thread-safe, and {@link #predict} loads no native code. */
public final class GnnModel implements PropertyPredictor.Model, Described {
    private static final TensorEngine JAVA = new JavaEngine();
    private static final int BATCH = 256;

    /** The part that is missing when no network was trained. */
    record Trained(List<Entity> sample, ReferenceEntities references, InductiveNetwork network, List<Matrix> weights) {}

    /** The reference entities are stored whole, and their terms and index are rebuilt. An untrained model has none. */
    record Stored(ClassPrior prior, @StoredAs("teachers") List<Entity> references, List<float[][]> weights) {}

    private final PropertyIndex properties;
    private final ClassPrior prior;
    private final @Nullable Trained trained;
    private final Map<String, Integer> referenceRows;

    GnnModel(ClassPrior prior, @Nullable Trained trained) {
        this.properties = prior.properties();
        this.prior = prior;
        this.trained = trained;
        List<String> ids = trained == null ? List.of() : trained.references().ids;
        referenceRows =
                IntStream.range(0, ids.size()).boxed().collect(ImmutableMap.toImmutableMap(ids::get, row -> row));
    }

    static GnnModel of(Stored stored) {
        List<Entity> sample = stored.references();
        if (sample.isEmpty()) {
            return new GnnModel(stored.prior(), null);
        }
        PropertyIndex properties = stored.prior().properties();
        TermDictionary dictionary = new TermDictionary(sample, properties);
        ReferenceEntities references = new ReferenceEntities(
                Lists.transform(sample, Entity::id),
                dictionary,
                sample.stream().map(dictionary::encode).toList(),
                properties.size());
        InductiveNetwork network = new InductiveNetwork(references);
        return new GnnModel(
                stored.prior(), new Trained(sample, references, network, network.weights.fromStored(stored.weights())));
    }

    Stored stored() {
        return trained == null
                ? new Stored(prior, List.of(), List.of())
                : new Stored(prior, trained.sample(), Weights.toStored(trained.weights()));
    }

    @Override
    public List<Note> describe() {
        return List.of(
                Note.general("properties ranked", properties.size()),
                Note.general("entities that the network was trained on", referenceRows.size()));
    }

    /** Whether a network was trained; if not, there were too few examples or properties, and every score is a count. */
    public boolean isTrained() {
        return trained != null;
    }

    /** Each score is the probability that a popular entity like this one has the property. */
    @Override
    public List<ScoredProperty> predict(Entity entity) {
        return trained == null || !hasKnownProperty(entity)
                ? prior.predict(entity)
                : predictBatch(trained, JAVA, trained.weights(), List.of(entity))
                        .get(0);
    }

    /**
     * The predictions for many entities, in their order, computed in batches on a device. On a GPU they differ from
     * {@link #predict}'s by rounding; on the CPU they are the same.
     *
     * @throws InputException if the device is {@link Device#CUDA} and cannot be used
     */
    public List<List<ScoredProperty>> predictAll(List<Entity> entities, Device device) {
        try (TensorEngine engine = device.usesGpu() ? new Nd4jEngine() : new JavaEngine()) {
            return predictAll(entities, engine);
        }
    }

    /**
     * The similar entities and known properties behind one prediction.
     *
     * @throws InputException if the property is not among those predicted for the entity
     */
    public Explanation explain(Entity entity, String property) {
        double score = score(entity, property);
        ScoredProperty prediction = new ScoredProperty(property, score);
        if (trained == null || !hasKnownProperty(entity)) {
            return new Explanation(prediction, List.of(), List.of());
        }
        List<Explanation.Influence> known = Arrays.stream(properties.of(entity))
                .mapToObj(properties::id)
                .map(id -> new Explanation.Influence(
                        id, score - score(entity.keeping(Sets.difference(entity.properties(), Set.of(id))), property)))
                .toList();
        return new Explanation(
                prediction,
                similarEntities(trained, entity, properties.find(property).orElseThrow()),
                known);
    }

    List<List<ScoredProperty>> predictAll(List<Entity> entities, TensorEngine engine) {
        if (trained == null) {
            return entities.stream().map(prior::predict).toList();
        }
        List<Tensor> weights = trained.weights().stream().map(engine::hold).toList();
        List<List<ScoredProperty>> byNetwork = new ArrayList<>();
        for (List<Entity> batch :
                Lists.partition(entities.stream().filter(this::hasKnownProperty).toList(), BATCH)) {
            byNetwork.addAll(predictBatch(trained, engine, weights, batch));
        }
        Iterator<List<ScoredProperty>> next = byNetwork.iterator();
        return entities.stream()
                .map(entity -> hasKnownProperty(entity) ? next.next() : prior.predict(entity))
                .toList();
    }

    private List<List<ScoredProperty>> predictBatch(
            Trained model, TensorEngine engine, List<? extends Tensor> weights, List<Entity> entities) {
        List<ReferenceEntities.View> views =
                entities.stream().map(entity -> view(model, entity)).toList();
        Matrix logits = AdamTrainer.forward(engine, weights, model.network().graph(views)::logits);
        return IntStream.range(0, entities.size())
                .mapToObj(
                        i -> properties.rank(entities.get(i), column -> LogisticModel.sigmoid(logits.cells[i][column])))
                .toList();
    }

    private List<Explanation.Influence> similarEntities(Trained model, Entity entity, int property) {
        ReferenceEntities.View view = view(model, entity);
        float[] attention =
                AdamTrainer.forward(JAVA, model.weights(), model.network().graph(List.of(view))::attention).cells[0];
        int[] rows = view.neighbours.rows;
        return IntStream.range(0, rows.length)
                .filter(i -> Arrays.binarySearch(model.references().properties.targetsOf(rows[i]), property) >= 0)
                .mapToObj(i -> new Explanation.Influence(model.references().ids.get(rows[i]), attention[i]))
                .toList();
    }

    private ReferenceEntities.View view(Trained model, Entity entity) {
        return model.references()
                .view(model.references().dictionary.encode(entity), referenceRows.getOrDefault(entity.id(), -1));
    }

    /** A property that only entities outside the sample have tells the network nothing. */
    private boolean hasKnownProperty(Entity entity) {
        return properties.of(entity).length > 0;
    }

    private double score(Entity entity, String property) {
        return predict(entity).stream()
                .filter(scored -> scored.property().equals(property))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        property + " is not predicted for " + entity.id() + ": it has it, or no example does"))
                .score();
    }
}
