package dev.okele.graph.baseline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each baseline's formula, on cases small enough to work out by hand. */
class BaselinesTest {
    private static final Training FOUR = training("T: a b", "T: a b", "T: a c", "T: c d");

    @Test
    void popularityIsTheShareOfTheClass() {
        Training twoClasses = training("T: a b", "T: a b", "T: a c", "T: c d", "U: d e");

        assertEquals(0.5, score(new Popularity(), twoClasses, "T: a", "b"), 0.001);
        assertEquals(0, score(new Popularity(), twoClasses, "T: a", "e"), 0.001);
        assertEquals(0.2, score(new Popularity(), twoClasses, "Unknown: a", "e"), 0.001);
    }

    @Test
    void aLongTailOfSparseEntitiesDoesNotDiluteTheShares() {
        List<String> rows = new ArrayList<>(Collections.nCopies(5, "T: a b c d e f"));
        rows.addAll(Collections.nCopies(25, "T: a"));

        assertEquals(1, score(new Popularity(), training(rows.toArray(String[]::new)), "T: a", "b"), 0.001);
    }

    @Test
    void associationRulesAverageConfidences() {
        assertEquals((2.0 / 3 + 0.5) / 2, score(new AssociationRules(), FOUR, "T: a", "b"), 1e-9);
    }

    @Test
    void itemKnnIsTheCosineOfColumns() {
        assertEquals(2 / Math.sqrt(3 * 2), score(new ItemKnn(), FOUR, "T: a", "b"), 1e-9);
    }

    @Test
    void userKnnWeighsVotesByTheCosineOfRows() {
        // The cosines are 1/2, 1/2, 1 and 1/2.
        assertEquals(1 / 2.5, score(new UserKnn(), FOUR, "T: a c", "b"), 1e-9);
    }

    @Test
    void easeIsARidgeRegressionOnTheOtherColumns() {
        Training untyped = training(": a b", ": a b", ": a", ": b");
        double weight = 2 / (3 + Ease.PENALTY_PER_ROW * 4);

        assertEquals(CoOccurrences.squash(weight), score(new Ease(), untyped, ": a", "b"), 1e-9);
    }

    @Test
    void aPropertyThatOnlyPartOfAClassHasIsNotObligatory() {
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            rows.add((i < 36 ? "Person Dead: name died" : "Person: name job") + (i % 3 == 0 ? " born" : ""));
        }
        Training people = training(rows.toArray(String[]::new));

        assertTrue(score(new Popularity(), people, "Person: name", "died")
                > score(new Popularity(), people, "Person: name", "born"));
        assertTrue(score(new Obligatory(), people, "Person: name", "born") > 0.5);
        assertTrue(score(new Obligatory(), people, "Person: name", "died") < 0.5);
        assertTrue(score(new Obligatory(), people, "Person Dead: name", "died") > 0.5);
    }

    private static double score(PropertyPredictor predictor, Training training, String row, String property) {
        return predictor.learn(training).predict(entity("new", row)).stream()
                .filter(scored -> scored.property().equals(property))
                .findFirst()
                .orElseThrow()
                .score();
    }

    private static Training training(String... rows) {
        return Training.of(MemoryKnowledgeBase.of(IntStream.range(0, rows.length)
                .mapToObj(i -> entity("e" + i, rows[i]))
                .toList()));
    }

    /** From "types: properties". */
    private static Entity entity(String id, String row) {
        Splitter words = Splitter.on(' ').omitEmptyStrings();
        Entity.Builder entity = Entity.builder(id);
        words.split(row.substring(0, row.indexOf(':'))).forEach(entity::type);
        words.split(row.substring(row.indexOf(':') + 1)).forEach(property -> entity.fact(property, Value.text(id)));
        return entity.build();
    }
}
