package dev.okele.graph.gnn;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Equations 5 to 13 of the OKELE paper, on the entity-property graph of its section 3.1. */
final class PaperNetwork implements PairNetwork {
    private static final int SIZE = 16;
    private static final int NEIGHBOURS = 100;
    private static final Map<Integer, Float> MIX = Map.of(
            NeighbourIndex.dice(SimilarityAspect.TYPE), 0.3f,
            NeighbourIndex.dice(SimilarityAspect.PROPERTY), 0.3f,
            NeighbourIndex.dice(SimilarityAspect.VALUE), 0.4f);

    private final Weights weights = new Weights();
    private final Edges toProperties;
    private final Edges toHolders;

    /** For each row, the rows of its neighbours. */
    private final List<int[]> neighbours;

    private final Weights.Slot entityEmbeddings;
    private final Weights.Slot propertyEmbeddings;
    private final InteractionLayer fromProperties;
    private final Optional<InteractionLayer> fromNeighbours;
    private final InteractionLayer fromHolders;
    private final DenseLayer entityItself;
    private final DenseLayer propertyItself;
    private final DenseLayer hidden;
    private final DenseLayer output;

    PaperNetwork(ValidationSplit examples, Set<GnnPaper.Ablation> ablations) {
        toProperties = examples.known;
        toHolders = toProperties.reversed();
        boolean attends = !ablations.contains(GnnPaper.Ablation.NO_ATTENTION);
        boolean interacts = !ablations.contains(GnnPaper.Ablation.NO_ENTITY_INTERACTION);
        neighbours = interacts && !ablations.contains(GnnPaper.Ablation.NO_TOP_K)
                ? nearest(examples)
                : Collections.nCopies(toProperties.owners(), examples.popularRows);
        Initialisation initialisation = Initialisation.STANDARD_NORMAL;
        entityEmbeddings = weights.gaussian(toProperties.owners(), SIZE, 1);
        propertyEmbeddings = weights.gaussian(toProperties.targets, SIZE, 1);
        fromProperties = new InteractionLayer(weights, SIZE, attends, initialisation);
        fromNeighbours = interacts
                ? Optional.of(new InteractionLayer(weights, SIZE, attends, initialisation))
                : Optional.empty();
        fromHolders = new InteractionLayer(weights, SIZE, attends, initialisation);
        entityItself = new DenseLayer(weights, SIZE, SIZE, initialisation);
        propertyItself = new DenseLayer(weights, SIZE, SIZE, initialisation);
        hidden = new DenseLayer(weights, SIZE, SIZE, initialisation);
        output = new DenseLayer(weights, SIZE, 1, initialisation);
    }

    @Override
    public Weights weights() {
        return weights;
    }

    /** Each entity and property of the batch is modelled once, however many pairs it is in. */
    @Override
    public Function<GradientTape, GradientTape.Node> logits(int[] rows, int[] columns) {
        Edges pairRows = Edges.selecting(rows, toProperties.owners());
        Edges pairColumns = Edges.selecting(columns, toProperties.targets);
        int[] entities = pairRows.usedTargets();
        int[] properties = pairColumns.usedTargets();
        return tape -> {
            GradientTape.Node product = tape.times(
                    tape.rows(modelEntities(tape, entities), pairRows.renumbered(entities).target),
                    tape.rows(modelProperties(tape, properties), pairColumns.renumbered(properties).target));
            // Equation 13.
            return output.linear(tape, hidden.selu(tape, product));
        };
    }

    /** Equation 5. */
    private GradientTape.Node modelEntities(GradientTape tape, int[] rows) {
        GradientTape.Node own = tape.rows(tape.weight(entityEmbeddings), rows);
        GradientTape.Node latent = tape.plus(
                fromProperties.apply(tape, toProperties.from(rows), own, tape.weight(propertyEmbeddings)),
                entityItself.selu(tape, own));
        if (fromNeighbours.isEmpty()) {
            return latent;
        }
        Edges edges = Edges.of(Arrays.stream(rows).mapToObj(neighbours::get).toList(), toProperties.owners());
        return tape.plus(latent, fromNeighbours.get().apply(tape, edges, own, tape.weight(entityEmbeddings)));
    }

    /** Equation 10. */
    private GradientTape.Node modelProperties(GradientTape tape, int[] columns) {
        GradientTape.Node own = tape.rows(tape.weight(propertyEmbeddings), columns);
        return tape.plus(
                fromHolders.apply(tape, toHolders.from(columns), own, tape.weight(entityEmbeddings)),
                propertyItself.selu(tape, own));
    }

    private static List<int[]> nearest(ValidationSplit examples) {
        TermDictionary dictionary = new TermDictionary(examples.shown, examples.whole.properties());
        List<EncodedEntity> encoded =
                examples.shown.stream().map(dictionary::encode).toList();
        int[] popular = examples.popularRows;
        NeighbourIndex index = new NeighbourIndex(
                dictionary, Arrays.stream(popular).mapToObj(encoded::get).toList(), MIX, NEIGHBOURS);
        int[] placeOfRow = new int[encoded.size()];
        Arrays.fill(placeOfRow, -1);
        for (int place = 0; place < popular.length; place++) {
            placeOfRow[popular[place]] = place;
        }
        return IntStream.range(0, encoded.size())
                .mapToObj(row -> index.nearest(encoded.get(row).terms(), placeOfRow[row]).rows)
                .map(places ->
                        Arrays.stream(places).map(place -> popular[place]).toArray())
                .toList();
    }
}
