package dev.okele.graph.gnn;

import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The network of {@link Gnn}: equations 5 to 9 with no weight for any entity. An entity's embedding is the sum of its
 * terms' embeddings, and a neighbour's is its row of properties, so that the attention over neighbours is a vote.
 */
final class InductiveNetwork {
    private static final int SIZE = 64;

    /** The most weights that lead straight from a term to a property. The commonest terms get them. */
    private static final int MAX_SHORTCUT_WEIGHTS = 1 << 18;

    private static final float FEATURE_DROPOUT = 0.1f;
    private static final float HIDDEN_DROPOUT = 0.2f;

    /** Adam's steps are about equal for all weights, and the similarities' weights must move further than the others. */
    private static final float SIMILARITY_GAIN = 10;

    private static final float SHORTCUT_GAIN = 2;

    /** The rows of a batch, joined into one graph. */
    final class Graph {
        private final Edges toFeatures;
        private final Matrix featureWeights;
        private final Edges toShortcuts;
        private final Matrix shortcutWeights;
        private final int[] knownProperties;
        private final Edges toProperties;
        private final Edges toNeighbours;
        private final Edges targetSets;
        private final Matrix similarities;
        private @Nullable Matrix hiddenMask;

        Graph(List<ReferenceEntities.View> views) {
            toFeatures = Edges.of(Lists.transform(views, view -> view.features), references.embeddings());
            featureWeights = toFeatures.weightsByDegree(0.5);
            toShortcuts = Edges.of(
                    Lists.transform(
                            views,
                            view -> Arrays.stream(view.features)
                                    .filter(row -> row < shortcutTerms)
                                    .toArray()),
                    shortcutTerms);
            shortcutWeights = toShortcuts.weightsByDegree(0.5);
            for (int edge = 0; edge < toShortcuts.size(); edge++) {
                shortcutWeights.cells[0][edge] *= SHORTCUT_GAIN;
            }
            Edges known = Edges.of(Lists.transform(views, view -> view.properties), references.properties.targets);
            knownProperties = known.usedTargets();
            toProperties = known.renumbered(knownProperties);
            Edges nearest = Edges.of(Lists.transform(views, view -> view.neighbours.rows), references.ids.size());
            int[] neighbours = nearest.usedTargets();
            toNeighbours = nearest.renumbered(neighbours);
            targetSets = references.properties.from(neighbours);
            similarities = new Matrix(NeighbourIndex.MEASURES, nearest.size());
            for (int measure = 0; measure < NeighbourIndex.MEASURES; measure++) {
                for (int owner = 0; owner < views.size(); owner++) {
                    float[] row = views.get(owner).neighbours.measures[measure];
                    for (int i = 0; i < row.length; i++) {
                        similarities.cells[measure][nearest.start[owner] + i] = SIMILARITY_GAIN * row[i];
                    }
                }
            }
        }

        /** Applies dropout to the inputs and hidden units, for training. */
        Graph withDropout(SplittableRandom random) {
            drop(featureWeights, FEATURE_DROPOUT, random);
            hiddenMask = Matrix.filled(toFeatures.owners(), SIZE, 1);
            drop(hiddenMask, HIDDEN_DROPOUT, random);
            return this;
        }

        /** A row for each entity, and a column for each property. */
        GradientTape.Node logits(GradientTape tape) {
            GradientTape.Node entity = embed(tape);
            GradientTape.Node known = tape.rows(tape.weight(propertyEmbeddings), knownProperties);
            GradientTape.Node votes = tape.poolSets(toNeighbours, attend(tape, entity), targetSets);
            GradientTape.Node latent = tape.plus(
                    tape.plus(fromProperties.apply(tape, toProperties, entity, known), fromVotes.selu(tape, votes)),
                    fromItself.selu(tape, entity));
            if (hiddenMask != null) {
                latent = tape.times(latent, tape.constant(hiddenMask));
            }
            GradientTape.Node advice = tape.times(tape.activate(Activation.LOG_ODDS, votes), tape.weight(trustInVotes));

            GradientTape.Node direct = tape.pool(toShortcuts, tape.constant(shortcutWeights), tape.weight(shortcuts));
            return tape.plus(tape.plus(output.linear(tape, latent), advice), direct);
        }

        /** The weight of each neighbour, in the order of the views. */
        GradientTape.Node attention(GradientTape tape) {
            return attend(tape, embed(tape));
        }

        private GradientTape.Node embed(GradientTape tape) {
            return tape.pool(toFeatures, tape.constant(featureWeights), tape.weight(termEmbeddings));
        }

        private GradientTape.Node attend(GradientTape tape, GradientTape.Node entity) {
            GradientTape.Node bySimilarity = tape.product(tape.weight(similarityWeights), tape.constant(similarities));
            GradientTape.Node byContent = overNeighbours.scoresOfSets(tape, toNeighbours, entity, targetSets);
            return tape.softmax(toNeighbours, tape.plus(bySimilarity, byContent));
        }
    }

    final Weights weights = new Weights();
    private final ReferenceEntities references;
    private final Weights.Slot termEmbeddings;
    private final Weights.Slot propertyEmbeddings;
    private final Weights.Slot similarityWeights;
    private final Weights.Slot trustInVotes;
    private final int shortcutTerms;
    private final Weights.Slot shortcuts;
    private final InteractionLayer fromProperties;
    private final AttentionLayer overNeighbours;
    private final DenseLayer fromVotes;
    private final DenseLayer fromItself;
    private final DenseLayer output;

    /** Untrained, the network is a vote of neighbours weighted by similarity; training corrects that vote. */
    InductiveNetwork(ReferenceEntities references) {
        this.references = references;
        int properties = references.properties.targets;
        termEmbeddings = weights.gaussian(references.embeddings(), SIZE, 0.05);
        propertyEmbeddings = weights.gaussian(properties, SIZE, 0.1);
        float[] mix = new float[NeighbourIndex.MEASURES];
        ReferenceEntities.MIX.forEach((measure, weight) -> mix[measure] = weight);
        // A neighbour of another class starts with almost no weight.
        mix[NeighbourIndex.cover(SimilarityAspect.TYPE)] = 0.5f;
        similarityWeights = weights.startingAt(Matrix.of(mix));
        trustInVotes = weights.startingAt(Matrix.filled(1, properties, 1));
        shortcutTerms = Math.min(references.embeddings(), MAX_SHORTCUT_WEIGHTS / properties);
        shortcuts = weights.startingAt(new Matrix(shortcutTerms, properties));
        fromProperties = new InteractionLayer(weights, SIZE, true, Initialisation.SCALED);
        overNeighbours = new AttentionLayer(weights, properties, SIZE, Initialisation.SCALED);
        fromVotes = new DenseLayer(weights, properties, SIZE, Initialisation.SCALED);
        fromItself = new DenseLayer(weights, SIZE, SIZE, Initialisation.SCALED);
        output = new DenseLayer(weights, SIZE, properties, Initialisation.ZERO);
    }

    Graph graph(List<ReferenceEntities.View> views) {
        return new Graph(views);
    }

    private static void drop(Matrix matrix, float share, SplittableRandom random) {
        for (float[] row : matrix.cells) {
            for (int j = 0; j < row.length; j++) {
                row[j] = random.nextFloat() < share ? 0 : row[j] / (1 - share);
            }
        }
    }
}
