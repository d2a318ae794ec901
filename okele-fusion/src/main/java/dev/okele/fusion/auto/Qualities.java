package dev.okele.fusion.auto;

import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.store.EmptyIfAbsent;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Table;
import java.io.Serializable;
import java.util.List;

/**
 * What {@link Auto} has learned.
 *
 * @param skill for each source, how often it is right against how often its claims' confidences promise
 * @param recall for each source, how often it lists a true value of an item with many
 * @param repetition for each property, the chance that two wrong claims on one item are the same
 * @param dependence for each pair of watched voices, as {@link Copying} measures it
 * @param biases for each task of labels, as {@link LabelBias} measures them
 * @param ease for each property, as {@link PropertyEase} measures it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read in the innermost loop.
record Qualities(
        double[] skill,
        double[] recall,
        double[] repetition,
        Table dependence,
        @EmptyIfAbsent List<Table> biases,
        @EmptyIfAbsent List<Double> ease)
        implements Serializable {
    /** The accuracy that is expected of a fully confident claim before anything is known of its source. */
    static final double INITIAL_ACCURACY = 0.8;

    /** What a claim's confidence promises: itself up to a half, and from there rising to the initial accuracy. */
    static double promise(double confidence) {
        return Math.max(0.01, Math.min(confidence, 0.5 + (confidence - 0.5) * (2 * INITIAL_ACCURACY - 1)));
    }

    double accuracy(int source, double confidence) {
        return Odds.clamped(skill[source] * promise(confidence));
    }

    /** How many wrong values a source lists for each true value that an item has. */
    double errorsPerTruth(int source) {
        double accuracy = accuracy(source, 1);
        return recall[source] * (1 - accuracy) / accuracy;
    }

    double accuracy(Ballot ballot, int vote) {
        return accuracy(ballot.source(vote), ballot.confidence(vote));
    }

    /** The accuracy on the item's property. It stays out of learning, where an easy property would hide who is best. */
    double easedAccuracy(Ballot ballot, int vote) {
        double accuracy = accuracy(ballot, vote);
        double shift = ease.isEmpty() ? 0 : ease.get(ballot.property());
        return shift == 0 ? accuracy : Odds.clamped(LogisticModel.sigmoid(Odds.logit(accuracy) + shift));
    }
}
