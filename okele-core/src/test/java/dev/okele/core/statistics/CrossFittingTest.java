package dev.okele.core.statistics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.Workers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A model here is the list of what taught it. */
class CrossFittingTest {
    private static final List<String> PAGES = List.of("a1", "b1", "a2", "c1");
    private static final List<CrossFitting.Fold<String>> FOLDS = CrossFitting.deal(PAGES, page -> page.charAt(0), 2);
    private static final List<String> HELD_OUT =
            List.of("a1 by [b1]", "a2 by [b1]", "c1 by [b1]", "b1 by [a1, a2, c1]");

    private static Stream<String> test(List<String> model, String page) {
        return Stream.of(page + " by " + model);
    }

    @Test
    void eachItemIsTestedByAModelThatSawNothingOfItsGroup() {
        assertEquals(
                new CrossFitting.Fitted<>(PAGES, HELD_OUT),
                CrossFitting.fit(PAGES, FOLDS, taught -> taught, CrossFittingTest::test, new Workers(3)));
    }

    @Test
    void modelsThatAreTakenInTurnGiveTheSame() {
        assertEquals(
                HELD_OUT,
                CrossFitting.heldOutResultsInTurn(
                        FOLDS,
                        FOLDS.stream().map(CrossFitting.Fold::taught).iterator(),
                        CrossFittingTest::test,
                        new Workers(3)));
    }
}
