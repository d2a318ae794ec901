package dev.okele.extract.text;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.Keep;
import dev.okele.core.store.Storable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Multi-instance logistic regression. Each mention has log odds for each property, the sum of its features' weights. A
 * bag's odds are the sum of its mentions' odds, so one good mention is enough; and the gradient is shared out among the
 * mentions by their softmax, which is attention: a mention that does not state the fact learns little from it.
 */
final class RelationModel implements Storable<RelationModel.Stored> {
    /** The log odds of a mention that nothing speaks for, which is a probability of about 0.02. */
    static final float UNCUED = -4;

    private static final int EPOCHS = 6;
    private static final float RATE = 0.1f;
    private static final float SHARED_RATE = 0.05f;
    private static final float CUE_RATE = 0.5f;

    /** Smaller errors are not worth the time of an update. */
    private static final float LEAST_ERROR = 0.004f;

    private static final float NEGLIGIBLE_ALONE = (float) StrictMath.log(LEAST_ERROR);
    private static final float NEGLIGIBLE_IN_BAG = (float) StrictMath.log(LEAST_ERROR / Bag.MENTIONS_WEIGHED);

    private final int columns;

    /** A row for each feature: a weight for each column, then one that all columns share. */
    private final float[] weights;

    /** Likewise, what has been learned of labels on top of their prior. */
    private final float[] cueWeights;

    private RelationModel(int rows, int columns) {
        this.columns = columns;
        this.weights = new float[rows * (columns + 1)];
        this.cueWeights = new float[columns + 1];
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Stored(float[] weights, float[] cueWeights) {}

    @Keep
    private RelationModel(Stored stored) {
        this.columns = stored.cueWeights().length - 1;
        this.weights = stored.weights();
        this.cueWeights = stored.cueWeights();
    }

    @Override
    public Stored stored() {
        return new Stored(weights, cueWeights);
    }

    /** Learns by AdaGrad, in an order that depends only on the seed. */
    static RelationModel learn(List<LabelledPage> pages, int rows, int columns, long seed) {
        RelationModel model = new RelationModel(rows, columns);
        RelationModel squares = new RelationModel(rows, columns);
        List<LabelledPage> order = new ArrayList<>(pages);
        Random random = new Random(seed);
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(order, random);
            for (LabelledPage page : order) {
                for (int bag = 0; bag < page.bags().size(); bag++) {
                    model.update(page.bags().get(bag), page.right().get(bag), page.judged(), squares);
                }
            }
        }
        return model;
    }

    /** The log odds of each mention, in the columns that the value fits. */
    float[][] scoreMentions(EncodedBag bag) {
        float[][] scores = new float[bag.size()][];
        for (int mention = 0; mention < bag.size(); mention++) {
            float[] sums = new float[columns];
            scores[mention] = sums;
            float shared = 0;
            int[] fitting = bag.fitting();
            for (int row : bag.features()[mention]) {
                int start = row * (columns + 1);
                shared += weights[start + columns];
                for (int column : fitting) {
                    sums[column] += weights[start + column];
                }
            }
            shared += bag.priors()[mention];
            for (int column : fitting) {
                sums[column] += shared;
            }
            for (int column : bag.cued()[mention]) {
                sums[column] += bag.cuePrior() + cueWeights[column] + cueWeights[columns];
            }
        }
        return scores;
    }

    /** The mention of a bag that has most of the attention for a column. */
    int mostAttended(EncodedBag bag, int column) {
        float[][] scores = scoreMentions(bag);
        return IntStream.range(0, scores.length)
                .boxed()
                .max(Comparator.comparingDouble(mention -> scores[mention][column]))
                .orElseThrow();
    }

    /** The log odds of the bag, by column; minus infinity where the value does not fit. */
    float[] score(EncodedBag bag) {
        float[][] mentions = scoreMentions(bag);
        float[] scores = new float[columns];
        Arrays.fill(scores, Float.NEGATIVE_INFINITY);
        for (int column : bag.fitting()) {
            scores[column] =
                    mentions.length == 1 ? mentions[0][column] : (float) StrictMath.log(odds(mentions, column));
        }
        return scores;
    }

    /** Only the best mentions count, or a long page would prove any value by naming it often. */
    private static double odds(float[][] mentions, int column) {
        if (mentions.length > Bag.MENTIONS_WEIGHED) {
            return Stream.of(mentions)
                    .mapToDouble(mention -> StrictMath.exp(mention[column]))
                    .sorted()
                    .skip(mentions.length - Bag.MENTIONS_WEIGHED)
                    .sum();
        }
        double odds = 0;
        for (float[] mention : mentions) {
            odds += StrictMath.exp(mention[column]);
        }
        return odds;
    }

    private void update(EncodedBag bag, BitSet right, BitSet judged, RelationModel squares) {
        float[][] scores = scoreMentions(bag);
        float[] sharedErrors = new float[bag.size()];
        for (int column : bag.fitting()) {
            if (!judged.get(column) || (!right.get(column) && isNegligible(scores, column))) {
                continue;
            }
            double odds = odds(scores, column);
            double error = (right.get(column) ? 1 : 0) - odds / (1 + odds);
            if (Math.abs(error) < LEAST_ERROR) {
                continue;
            }
            for (int mention = 0; mention < bag.size(); mention++) {
                float share = (float) (error * StrictMath.exp(scores[mention][column]) / odds);
                sharedErrors[mention] += share;
                updateRows(bag.features()[mention], column, share, RATE, squares);
                if (Ints.contains(bag.cued()[mention], column)) {
                    step(cueWeights, squares.cueWeights, column, share, CUE_RATE);
                    step(cueWeights, squares.cueWeights, columns, share, CUE_RATE);
                }
            }
        }
        for (int mention = 0; mention < bag.size(); mention++) {
            updateRows(bag.features()[mention], columns, sharedErrors[mention], SHARED_RATE, squares);
        }
    }

    /** Whether the odds are surely below the least error, which spares most bags the exponentials. */
    private static boolean isNegligible(float[][] mentions, int column) {
        float limit = mentions.length == 1 ? NEGLIGIBLE_ALONE : NEGLIGIBLE_IN_BAG;
        for (float[] mention : mentions) {
            if (mention[column] >= limit) {
                return false;
            }
        }
        return true;
    }

    private void updateRows(int[] rows, int column, float error, float rate, RelationModel squares) {
        if (Math.abs(error) >= LEAST_ERROR) {
            for (int row : rows) {
                step(weights, squares.weights, row * (columns + 1) + column, error, rate);
            }
        }
    }

    private static void step(float[] weights, float[] squares, int at, float error, float rate) {
        squares[at] += error * error;
        weights[at] += rate * error / (float) Math.sqrt(1 + squares[at]);
    }
}
