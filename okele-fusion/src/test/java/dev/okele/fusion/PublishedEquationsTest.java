package dev.okele.fusion;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Fusion;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Value;
import org.junit.jupiter.api.Test;

/**
 * One iteration of each model, worked out from its published equations. Sources a and b say x, c says y, and a alone z.
 */
class PublishedEquationsTest {
    private static final double EXACT = 1e-9;

    private static Fusion fuse(TruthModel model) {
        return model.fuse(ClaimSet.builder()
                .cardinality("p", Cardinality.ONE)
                .add(claim("disputed", "x", "a"))
                .add(claim("disputed", "x", "b"))
                .add(claim("disputed", "y", "c"))
                .add(claim("lone", "z", "a"))
                .build());
    }

    private static Claim claim(String subject, String value, String source) {
        return Claim.of(subject, "p", Value.text(value), source);
    }

    private static double scoreOfX(TruthModel model) {
        ScoredValue best = fuse(model).judge("disputed", "p").get(0);
        assertEquals("x", best.value().label());
        return best.probability();
    }

    private static double qualityOf(int source, TruthModel model) {
        return fuse(model).report().sources().get(source).quality();
    }

    private static double fromOdds(double odds) {
        return odds / (1 + odds);
    }

    /** τ = ln 10; σ*(x) = 2τ − ρτ/2; s = 1 / (1 + exp(−γσ*)); trust is the mean of s. */
    @Test
    void truthFinder() {
        double x = fromOdds(Math.pow(10, 0.3 * 1.75));
        double z = fromOdds(Math.pow(10, 0.3));

        assertEquals(x, scoreOfX(new TruthFinder(0.9, 0.3, 0.5, 0)), EXACT);
        assertEquals((x + z) / 2, qualityOf(0, new TruthFinder(0.9, 0.3, 0.5, 1)), EXACT);
    }

    /** With trust 1, x is invested 1/2 + 1 and y 1. Source b gets back its part, 1 / 1.5, of the belief 1.5 · share. */
    @Test
    void pooledInvestment() {
        double share = fromOdds(Math.pow(1.5, 1.4));
        double a = 0.5 * (share + 1) / 2;

        assertEquals(share, scoreOfX(new PooledInvestment(1.4, 0)), EXACT);
        assertEquals(fromOdds(Math.pow((a + share) / (1 - share), 1.4)), scoreOfX(new PooledInvestment(1.4, 1)), EXACT);
    }

    /**
     * The odds of x are (0.8 · 0.8 · 0.2) / (0.2 · 0.2 · 0.8). The lone claim counts as honest; 0.8 is the smoothing.
     */
    @Test
    void simpleLca() {
        assertEquals(0.8, scoreOfX(new Lca(0.8, 0)), EXACT);
        assertEquals((0.8 + 1 + 0.8) / 3, qualityOf(0, new Lca(0.8, 1)), EXACT);
    }

    /** Each source multiplies the odds by (n + α) / (its sum) if the value is true, over the same if it is false. */
    @Test
    void latentTruthModel() {
        Ltm.Counts falsePositives = new Ltm.Counts(1, 9);
        Ltm.Counts sensitivity = new Ltm.Counts(5, 5);
        double x = fromOdds(5 * 5 * 0.5 / 0.9);
        double y = fromOdds(5 * 0.5 / 0.9 * 0.5 / 0.9);
        double z = fromOdds(5);
        double a = (5 + x + z) / (10 + x + y + z) / ((3 - x - z) / (13 - x - y - z));
        double b = (5 + x) / (10 + x + y) / ((2 - x) / (12 - x - y));
        double c = (5 + x) / (10 + x + y) / ((10 - x) / (12 - x - y));

        assertEquals(x, scoreOfX(new Ltm(falsePositives, sensitivity, 0.5, 0)), EXACT);
        assertEquals(fromOdds(a * b * c), scoreOfX(new Ltm(falsePositives, sensitivity, 0.5, 1)), EXACT);
    }

    /** In a domain of 3, giving one value has the exponent 2/3 and omitting one 1/6.  */
    @Test
    void multiTruthBayesianModel() {
        double x = Math.pow(4, 2 * 2.0 / 3 - 1.0 / 6);
        double best = (fromOdds(x) + fromOdds(Math.pow(4, 0.5))) / Math.pow(2, 0.8);
        double b = fromOdds(x) / best;
        double c = (1 - fromOdds(x)) / (1 - fromOdds(Math.pow(4, 2.0 / 3 - 2.0 / 6)));

        assertEquals(fromOdds(x), scoreOfX(new Mbm(0.8, 0)), EXACT);
        assertEquals(b, qualityOf(1, new Mbm(0.8, 1)), EXACT);
        assertEquals(
                fromOdds(Math.pow(99 * b / (1 - b), 2.0 / 3) / Math.pow(c / (1 - c), 1.0 / 6)),
                scoreOfX(new Mbm(0.8, 1)),
                EXACT);
    }

    @Test
    void inMbmASourceThatIsMostlyWrongSpeaksAgainstItsValue() {
        assertTrue(fuse(new Mbm(0.3, 0)).judge("lone", "p").get(0).probability() < 0.5);
    }

    /**
     * χ²(0.025) is 0.050636 for two claims and 0.000982 for one. Source c errs once, and a is charged half an error.
     */
    @Test
    void catdOnCategories() {
        assertEquals(0.050636 / 0.5, qualityOf(0, new Catd().withIterations(1)), 1e-6);
        assertEquals(0.000982, qualityOf(2, new Catd().withIterations(1)), 1e-6);
    }

    /**
     * v = (a + N) / (b + Σ(z − y)²) and z = (λμ + Σvy) / (λ + Σv), with b = a · 4(1 − 1/K) · ΣW·z(1 − z) / ΣW. The vote
     * gives x, y and z the shares 2/3, 1/3 and 1, which the first scores only come near.
     */
    @Test
    void bayesianWeightedAverage() {
        double b = 15 * 4 * (1 - 1.0 / 2) * (2 * 3 * 2.0 / 9) / 7;
        double first = (15 + 3) / (b + 2.0 / 9);
        double second = (15 + 2) / (b + 2.0 / 9);
        double third = (15 + 2) / (b + 8.0 / 9);
        Bwa once = new Bwa(15, 1, 1);

        assertEquals(first, qualityOf(0, once), 1e-3);
        assertEquals(third, qualityOf(2, once), 1e-3);
        assertEquals((2.0 / 3 + first + second) / (1 + first + second + third), scoreOfX(once), 1e-4);
    }

    /**
     * The updates are reconstructed from FACTY's definitions. With one truth, x has the votes 40 · 40 against 40. Source
     * b gives a value for the one slot, so its precision is at the cap of 0.99, and its accuracy is p(x) over that.
     */
    @Test
    void hybridsAccuracy() {
        double x = fromOdds(40);

        assertEquals(x, scoreOfX(new Hybrid().withIterations(0)), EXACT);
        assertEquals(x / 0.99, qualityOf(1, new Hybrid().withIterations(1)), EXACT);
    }
}
