package dev.okele.examples.benchmark;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Locale;

/**
 * How good some answers are.
 *
 * @param calibrationError the mean gap between probability and share right, over ten bins of all answers
 * @param brierScore the mean squared error of the probabilities, which also rises when they tell less apart
 */
record Accuracy(double precision, double recall, double calibrationError, double brierScore) {
    private static final int BINS = 10;

    /** A value or triple that was judged, whether or not it was accepted. */
    record Answer(double probability, boolean isAccepted, boolean isRight) {
        double error() {
            return probability - (isRight ? 1 : 0);
        }
    }

    /** The {@code truths} are all that could have been accepted, whether or not a page states them. */
    static Accuracy of(List<Answer> answers, long truths) {
        List<Answer> accepted = answers.stream().filter(Answer::isAccepted).toList();
        double right = (double) accepted.stream().filter(Answer::isRight).count();
        double gaps = answers.stream()
                .collect(groupingBy(answer -> Math.min(BINS - 1, (int) (answer.probability() * BINS))))
                .values()
                .stream()
                .mapToDouble(
                        bin -> Math.abs(bin.stream().mapToDouble(Answer::error).sum()))
                .sum();
        double squares = answers.stream()
                .mapToDouble(answer -> answer.error() * answer.error())
                .sum();
        return new Accuracy(right / accepted.size(), right / truths, gaps / answers.size(), squares / answers.size());
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "precision %.3f, recall %.3f, calibration error %.3f, Brier score %.3f",
                precision,
                recall,
                calibrationError,
                brierScore);
    }
}
