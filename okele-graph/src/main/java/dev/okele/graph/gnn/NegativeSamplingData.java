package dev.okele.graph.gnn;

import com.google.common.collect.Sets;
import dev.okele.core.kb.Entity;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.graph.evaluate.RankingScores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Training data for a transductive network: each property of each entity, with four sampled negatives for each. */
final class NegativeSamplingData implements AdamTrainer.TrainingData {
    private static final int NEGATIVES = 4;
    private static final int VALIDATION_BATCH = 50;

    private final ValidationSplit examples;
    private final PairNetwork network;
    private final int batchSize;
    private final long seed;
    private long pairsDrawn;

    NegativeSamplingData(ValidationSplit examples, PairNetwork network, int batchSize, long seed) {
        this.examples = examples;
        this.network = network;
        this.batchSize = batchSize;
        this.seed = seed;
    }

    long pairsDrawn() {
        return pairsDrawn;
    }

    @Override
    public List<Supplier<TrainingBatch>> batches(int epoch) {
        SplittableRandom random = SeededRandom.of(seed, epoch);
        Edges known = examples.known;
        IntStream.Builder rows = IntStream.builder();
        IntStream.Builder columns = IntStream.builder();
        for (int row = 0; row < known.owners(); row++) {
            int[] has = known.targetsOf(row);
            int negatives = has.length < known.targets ? NEGATIVES * has.length : 0;
            for (int i = 0; i < has.length + negatives; i++) {
                rows.add(row);
                columns.add(i < has.length ? has[i] : drawAbsent(has, known.targets, random));
            }
        }
        int[] allRows = rows.build().toArray();
        int[] allColumns = columns.build().toArray();
        pairsDrawn += allRows.length;
        return SeededRandom.chunks(SeededRandom.shuffled(allRows.length, random), batchSize).stream()
                .<Supplier<TrainingBatch>>map(pairs -> () -> batch(
                        Arrays.stream(pairs).map(pair -> allRows[pair]).toArray(),
                        Arrays.stream(pairs).map(pair -> allColumns[pair]).toArray()))
                .toList();
    }

    /** 1 - MAP. The loss would not do: it counts every hidden property as a negative. */
    @Override
    public double validationError(Function<Function<GradientTape, GradientTape.Node>, Matrix> forward) {
        int columns = examples.known.targets;
        List<RankingScores> scores = new ArrayList<>();
        for (int[] rows : SeededRandom.chunks(examples.validationRows, VALIDATION_BATCH)) {
            Matrix logits = forward.apply(network.logitsOfRows(rows, columns));
            if (!logits.isFinite()) {
                return Double.NaN;
            }
            for (int i = 0; i < rows.length; i++) {
                int first = i * columns;
                Entity shown = examples.shown.get(rows[i]);
                scores.add(RankingScores.of(
                        examples.whole
                                .properties()
                                .rank(shown, column -> LogisticModel.sigmoid(logits.cells[first + column][0])),
                        Sets.difference(examples.whole.entities().get(rows[i]).properties(), shown.properties())));
            }
        }
        return 1 - RankingScores.mean(scores).averagePrecision();
    }

    private TrainingBatch batch(int[] rows, int[] columns) {
        Edges known = examples.known;
        Matrix labels = new Matrix(rows.length, 1);
        for (int i = 0; i < rows.length; i++) {
            boolean has =
                    Arrays.binarySearch(known.target, known.start[rows[i]], known.start[rows[i] + 1], columns[i]) >= 0;
            labels.cells[i][0] = has ? 1 : 0;
        }
        return new TrainingBatch(
                network.logits(rows, columns), labels, Matrix.filled(rows.length, 1, 1f / rows.length));
    }

    private static int drawAbsent(int[] ascending, int columns, SplittableRandom random) {
        int absent = random.nextInt(columns - ascending.length);
        for (int i = 0; i < ascending.length && ascending[i] <= absent; i++) {
            absent++;
        }
        return absent;
    }
}
