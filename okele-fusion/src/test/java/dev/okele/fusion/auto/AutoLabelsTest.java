package dev.okele.fusion.auto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import dev.okele.core.store.Data;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.LearningReport;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Value;
import dev.okele.fusion.DawidSkene;
import dev.okele.fusion.Lca;
import dev.okele.fusion.Majority;
import dev.okele.fusion.evaluation.FusionScore;
import dev.okele.fusion.evaluation.Gold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AutoLabelsTest {
    private static final int WORKERS = 40;

    private record Crowd(ClaimSet claims, Gold gold) {
        double f1(TruthModel model) {
            return FusionScore.of(model, claims, gold, 0.01).f1();
        }
    }

    /** The label that a worker gives, from the worker's number and the true label. */
    private static Crowd crowd(Random random, int items, int answers, IntSupplier truths, IntBinaryOperator answer) {
        return crowd(random, items, answers, truths, answer, AutoLabelsTest::label);
    }

    private static Crowd crowd(
            Random random,
            int items,
            int answers,
            IntSupplier truths,
            IntBinaryOperator answer,
            IntFunction<Value> spelling) {
        ClaimSet.Builder claims = ClaimSet.builder();
        List<ClaimsFile.KnownValue> gold = new ArrayList<>();
        List<Integer> workers =
                new ArrayList<>(IntStream.range(0, WORKERS).boxed().toList());
        for (int item = 0; item < items; item++) {
            int truth = truths.getAsInt();
            gold.add(new ClaimsFile.KnownValue("s" + item, "p", label(truth), true));
            Collections.shuffle(workers, random);
            for (int worker : workers.subList(0, answers)) {
                claims.add(
                        Claim.of("s" + item, "p", spelling.apply(answer.applyAsInt(worker, truth)), "worker" + worker));
            }
        }
        return new Crowd(claims.build(), Gold.of(gold));
    }

    private static DoubleSummaryStatistics qualities(Crowd crowd) {
        return new Auto()
                .learn(crowd.claims()).report().sources().stream()
                        .mapToDouble(LearningReport.SourceQuality::quality)
                        .summaryStatistics();
    }

    private static Value label(int number) {
        return Value.text("kind " + (char) ('a' + number));
    }

    /** All are equally accurate, so only their favourite labels tell them apart. */
    private static Crowd withFavourites() {
        Random random = new Random(1);
        return crowd(
                random,
                1500,
                5,
                () -> random.nextInt(3),
                (worker, truth) -> random.nextDouble() < 0.45 ? truth : worker % 3);
    }

    @Test
    void itLearnsWhichLabelsEachWorkerConfuses() {
        Crowd crowd = withFavourites();
        double auto = crowd.f1(new Auto());

        assertTrue(auto > crowd.f1(new Lca()) + 0.1, () -> "F1 is " + auto);
        assertEquals(crowd.f1(new DawidSkene()), auto, 0.03);
    }

    @Test
    void aSavedModelKeepsTheConfusions() {
        ClaimSet claims = withFavourites().claims();
        Codec<TruthModel.Model> codec = new Auto().codec().orElseThrow();
        TruthModel.Model learned = new Auto().learn(claims);
        TruthModel.Model loaded = codec.load(
                Data.fromBytes(codec.save(learned).toBytes()), Training.of(MemoryKnowledgeBase.of(List.of())));

        claims.items().forEach(item -> assertEquals(learned.judge(item), loaded.judge(item)));
    }

    @Test
    void noisyVotesForARareLabelDoNotMakeItCommon() {
        Random random = new Random(2);
        Crowd crowd = crowd(
                random,
                2000,
                3,
                () -> random.nextDouble() < 0.1 ? 1 : 0,
                (worker, truth) -> random.nextDouble() < 0.75 ? truth : 1 - truth);

        assertTrue(crowd.f1(new Auto()) > crowd.f1(new Majority()) + 0.03);
    }

    @Test
    void aLoneVoiceIsBelievedOnARareLabel() {
        Random random = new Random(3);
        Crowd crowd = crowd(random, 1000, 1, () -> random.nextDouble() < 0.02 ? 1 : 0, (worker, truth) -> truth);

        assertEquals(
                1, FusionScore.of(new Auto(), crowd.claims(), crowd.gold(), 0.5).f1());
    }

    @Test
    void workersThatDifferOnlyByChanceCountAlike() {
        Random random = new Random(4);
        Crowd crowd = crowd(
                random,
                200,
                3,
                () -> random.nextInt(4),
                (worker, truth) -> random.nextDouble() < 0.6 ? truth : random.nextInt(4));
        DoubleSummaryStatistics qualities = qualities(crowd);

        assertEquals(qualities.getMin(), qualities.getMax(), 0.02);
    }

    private static void assertNearDawidSkene(Crowd crowd) {
        double auto = crowd.f1(new Auto());

        assertTrue(auto > crowd.f1(new Majority()) + 0.02, () -> "F1 is " + auto);
        assertTrue(auto > crowd.f1(new DawidSkene()) - 0.015, () -> "F1 is " + auto);
    }

    private static IntBinaryOperator yesOrNo(Random random) {
        return (worker, truth) -> random.nextDouble() < 0.55 + 0.4 * worker / WORKERS ? truth : 1 - truth;
    }

    @Test
    void onTwoLabelsTheBetterWorkersCountMore() {
        Random random = new Random(5);

        Crowd crowd = crowd(random, 1500, 5, () -> random.nextInt(2), yesOrNo(random));
        DoubleSummaryStatistics qualities = qualities(crowd);

        assertNearDawidSkene(crowd);
        assertEquals(0.55, qualities.getMin(), 0.1);
        assertEquals(0.94, qualities.getMax(), 0.06);
    }

    @Test
    void manyNoisyVotesFindARareLabel() {
        Random random = new Random(6);

        assertNearDawidSkene(crowd(random, 1000, 10, () -> random.nextDouble() < 0.1 ? 1 : 0, yesOrNo(random)));
    }

    @Test
    void workersThatAlwaysGiveOneLabelDoNotMakeItCommon() {
        Random random = new Random(7);

        assertNearDawidSkene(crowd(
                random,
                1000,
                5,
                () -> random.nextInt(4),
                (worker, truth) -> worker % 5 < 2 ? 0 : random.nextDouble() < 0.85 ? truth : random.nextInt(4)));
    }

    @Test
    void twoSpellingsOfALabelAreOneLabel() {
        Random random = new Random(8);

        assertNearDawidSkene(crowd(
                random,
                1500,
                5,
                () -> random.nextInt(10),
                (worker, truth) -> random.nextDouble() < 0.45 ? truth : worker % 10,
                number -> random.nextBoolean()
                        ? label(number)
                        : Value.text(label(number).label().toUpperCase(Locale.ROOT))));
    }
}
