package dev.okele.fusion.auto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Source;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.Fusion;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.LearningReport;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.Selection;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.fusion.Majority;
import dev.okele.fusion.evaluation.FusionScore;
import dev.okele.fusion.evaluation.Gold;
import dev.okele.fusion.evaluation.SyntheticClaims;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoTest {
    private static List<Claim> oneItem(Value... values) {
        return IntStream.range(0, values.length)
                .mapToObj(source -> Claim.of("s", "p", values[source], "source" + source))
                .toList();
    }

    private static List<String> selected(List<Claim> claims) {
        return new Auto()
                .fuse(ClaimSet.of(claims))
                .select(0.5)
                .flatMap(selection -> selection.values().stream())
                .map(value -> value.value().label())
                .toList();
    }

    private static Value exactly(String amount) {
        return new Quantity(new BigDecimal(amount), Unit.NONE, 0);
    }

    @Test
    void nearMeasurementsSupportOneAnother() {
        assertEquals(
                List.of("2.01"),
                selected(oneItem(exactly("2.005"), exactly("2.01"), exactly("2.02"), exactly("5.5"), exactly("5.5"))));
    }

    @Test
    void theReportedQualityIsTheShareOfASourcesClaimsThatAreTrueWhateverTheirConfidence() {
        List<Claim> claims = new ArrayList<>();
        for (int item = 0; item < 200; item++) {
            Value truth = Value.text("true" + item);
            for (String source : List.of("a", "b", "c")) {
                claims.add(Claim.of("s" + item, "p", truth, source));
            }
            claims.add(Claim.of("s" + item, "p", item % 2 == 0 ? truth : Value.text("false" + item), "unsure")
                    .withConfidence(0.4));
        }

        assertEquals(
                0.5,
                new Auto().fuse(ClaimSet.of(claims)).report().sources().get(3).quality(),
                0.05);
    }

    @Test
    void aSourceThatOnlyRepeatsItsVoiceIsReportedAtItsOwnConfidence() {
        List<Claim> claims = new ArrayList<>();
        for (int item = 0; item < 50; item++) {
            Claim sure = Claim.of("s" + item, "p", Value.text("true" + item), "sure");
            claims.add(sure);
            claims.add(new Claim(
                    sure.subject(), "p", sure.value(), Source.of("unsure"), sure.voice(), 0.4, Optional.empty()));
        }

        List<LearningReport.SourceQuality> sources =
                new Auto().fuse(ClaimSet.of(claims)).report().sources();
        assertEquals(sources.get(0).quality() / 2, sources.get(1).quality(), 0.05);
    }

    @Test
    void wholeNumbersAreExact() {
        assertEquals(
                List.of("9000"),
                selected(oneItem(exactly("2001"), exactly("2002"), exactly("2003"), exactly("9000"), exactly("9000"))));
    }

    @Test
    void variantsOfANameSupportTheFullest() {
        Value[] names = Stream.of("A. Lindholt", "Ada Lindholt", "Ada M. Lindholt", "Bo Krell", "Bo Krell")
                .map(Value::text)
                .toArray(Value[]::new);

        assertEquals(List.of("Ada M. Lindholt"), selected(oneItem(names)));
    }

    @ParameterizedTest
    @CsvSource({
        "Ada Lindholt,Ann Lindholt",
        "Apollo 11 crew,Apollo 12 crew",
        "Guinea,Equatorial Guinea",
        "Henry V,Henry VI",
        "New Zambia,New Gambia"
    })
    void differentNamesStayRivals(String first, String second) {
        assertEquals(List.of(), selected(oneItem(Value.text(first), Value.text(second))));
    }

    @Test
    void namesListedSideBySideAreBothKept() {
        List<Claim> claims = Stream.of("a", "b")
                .flatMap(source -> Stream.of("Ada Lindholt", "Ada M. Lindholt")
                        .map(name -> Claim.of("s", "p", Value.text(name), source)))
                .toList();

        assertEquals(List.of("Ada Lindholt", "Ada M. Lindholt"), selected(claims));
    }

    @Test
    void votesForAYearDoNotVouchForADoubtfulDay() {
        List<Claim> claims = new ArrayList<>(oneItem(Value.date("1979"), Value.date("1979"), Value.date("1979")));
        claims.add(Claim.of("s", "p", Value.date("1979-01-01"), "guess").withConfidence(0.2));
        Item item = Item.of(claims, Cardinality.ONE);

        List<ScoredValue> judged = new Auto().learn(ClaimSet.of(List.of())).judge(item);

        assertEquals(
                Value.date("1979"),
                Selection.of(item, judged, 0.5).values().get(0).value());
    }

    @ParameterizedTest
    @CsvSource({"1,0.704", "0.6,0.5408", "0.5,0.5", "0.3,0.3"})
    void withNothingLearnedALoneClaimHasWhatItsConfidencePromisesLessSharedErrors(double confidence, double expected) {
        for (Cardinality cardinality : Cardinality.values()) {
            Item item =
                    Item.of(List.of(Claim.of("s", "p", Value.text("x"), "a").withConfidence(confidence)), cardinality);

            assertEquals(
                    expected,
                    new Auto().learn(ClaimSet.of(List.of())).judge(item).get(0).probability(),
                    1e-9);
        }
    }

    @Test
    void copiesOfAPoorSourceDoNotOutvoteIndependentOnes() {
        Random random = new Random(3);
        ClaimSet.Builder claims = ClaimSet.builder();
        List<ClaimsFile.KnownValue> gold = new ArrayList<>();
        for (int item = 0; item < 400; item++) {
            String subject = "s" + item;
            gold.add(new ClaimsFile.KnownValue(subject, "p", Value.text("right" + item), true));
            for (int source = 0; source < 6; source++) {
                boolean right = random.nextDouble() < (source == 0 ? 0.5 : 0.8);
                Value value = Value.text(right ? "right" + item : "wrong" + item + "/" + source);
                for (int copy = 0; copy < (source == 0 ? 4 : 1); copy++) {
                    claims.add(Claim.of(subject, "p", value, "source" + source + "/" + copy));
                }
            }
        }

        assertTrue(FusionScore.of(new Majority(), claims.build(), Gold.of(gold), 0.01)
                        .f1()
                < 0.9);
        assertTrue(
                FusionScore.of(new Auto(), claims.build(), Gold.of(gold), 0.5).f1() > 0.98);
    }

    @ParameterizedTest
    @CsvSource({"1,0,ONE", "6,0.2,MANY"})
    void itFindsTheNumberOfTruthsAndIsCalibrated(int truths, double extra, Cardinality expected) {
        SyntheticClaims.Sample sample = new SyntheticClaims()
                .withSize(6, 400)
                .withTruths(truths, 0)
                .withExtra(extra)
                .generate(5);

        FusionScore score = FusionScore.of(new Auto(), sample.claims(), sample.gold(), 0);

        assertEquals(
                expected,
                new Auto()
                        .learn(sample.claims())
                        .cardinality(sample.claims().items().get(0)));
        // These sources share no errors, so the allowance for them makes the probabilities run a little low.
        assertTrue(score.calibrationError() < 0.04, score::toString);
    }

    /** Three sources that never agree. Each is off by up to this much, and the items' numbers lie far apart. */
    private static Fusion readings(int noise) {
        Random random = new Random(7);
        ClaimSet.Builder claims = ClaimSet.builder();
        for (int item = 0; item < 200; item++) {
            int truth = random.nextInt(100_000);
            for (int source = 0; source < 3; source++) {
                claims.add(Claim.of(
                        "s" + item,
                        "p",
                        exactly("" + (3 * (truth + random.nextInt(noise)) + source)),
                        "source" + source));
            }
        }
        Stream.of("500000", "500004", "500090")
                .forEach(reading -> claims.add(Claim.of("asked", "p", exactly(reading), "new " + reading)));
        return new Auto().fuse(claims.build());
    }

    @Test
    void whereErrorsFallNearTheTruthTheMiddleNumberLeads() {
        List<ScoredValue> judged = readings(5).judge("asked", "p");

        assertEquals(
                List.of("500004", "500000", "500090"),
                Lists.transform(judged, value -> value.value().label()));
        assertTrue(judged.get(0).probability() > judged.get(2).probability());
    }

    @Test
    void whereRivalNumbersAreUnrelatedTheyTie() {
        List<ScoredValue> judged = readings(100_000_000).judge("asked", "p");

        assertTrue(judged.get(0).ties(judged.get(2)), judged::toString);
    }

    /** The sources seldom agree on four properties, which makes them look poor on a fifth, where errors repeat. */
    @Test
    void agreementOfPoorSourcesDoesNotCountAgainstAValue() {
        Random random = new Random(5);
        ClaimSet.Builder claims = ClaimSet.builder();
        for (int item = 0; item < 200; item++) {
            for (int source = 0; source < 10; source++) {
                for (String property : List.of("a", "b", "c", "d", "easy")) {
                    boolean isEasy = property.equals("easy");
                    boolean isRight = item == 0 || random.nextDouble() < (isEasy ? 0.7 : 0.2);
                    Value value = Value.text(isRight ? "right" + item : "wrong" + item + "/" + (isEasy ? 0 : source));
                    claims.add(Claim.of("s" + item, property, value, "source" + source));
                }
            }
        }

        double unanimous =
                new Auto().fuse(claims.build()).judge("s0", "easy").get(0).probability();
        assertTrue(unanimous > 0.8, () -> "ten of ten voices give " + unanimous);
    }

    @Test
    void knownTruthsThatShowNoSharedErrorLiftTheDoubt() {
        ClaimSet.Builder claims = ClaimSet.builder();
        for (int item = 0; item < 300; item++) {
            for (String source : List.of("a", "b", "c")) {
                claims.add(Claim.of("s" + item, "p", Value.text("v" + item), source));
            }
        }
        double before = new Auto().fuse(claims.build()).judge("s0", "p").get(0).probability();
        IntStream.range(100, 300).forEach(item -> claims.known("s" + item, "p", Value.text("v" + item), true));

        assertEquals(0.91, before, 0.01);
        assertEquals(1, new Auto().fuse(claims.build()).judge("s0", "p").get(0).probability(), 0.01);
    }

    /** Every source repeats an item's common misconception, which the claims alone cannot show. */
    @Test
    void knownTruthsCalibrateIt() {
        Random random = new Random(11);
        ClaimSet.Builder claims = ClaimSet.builder();
        List<ClaimsFile.KnownValue> gold = new ArrayList<>();
        for (int item = 0; item < 900; item++) {
            Value truth = Value.text("right" + item);
            Value told = random.nextDouble() < 0.7 ? truth : Value.text("myth" + item);
            for (int source = 0; source < 8; source++) {
                claims.add(Claim.of("s" + item, "p", told, "source" + item % 150 + "/" + source));
            }
            gold.add(new ClaimsFile.KnownValue("s" + item, "p", truth, true));
        }
        double before =
                FusionScore.of(new Auto(), claims.build(), Gold.of(gold), 0.5).calibrationError();
        gold.subList(0, 300).forEach(known -> claims.known(known.subject(), "p", known.value(), true));

        double after =
                FusionScore.of(new Auto(), claims.build(), Gold.of(gold), 0.5).calibrationError();

        assertTrue(before > 0.25 && after < 0.1, before + " became " + after);
    }
}
