package dev.okele.graph.gnn;

import static dev.okele.graph.gnn.Albums.albumOn;
import static dev.okele.graph.gnn.Albums.score;
import static dev.okele.graph.gnn.Albums.top;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Value;
import dev.okele.graph.baseline.Popularity;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GnnTest {
    private static final Training TRAINING = Albums.training(60);
    private static final GnnModel MODEL = new Gnn().learn(TRAINING);

    @Test
    void anObscureAlbumIsAdvisedByItsOwnKindAndNotByTheAwardWinners() {
        List<ScoredProperty> obscure = MODEL.predict(albumOn("cellar"));

        assertTrue(score(new Popularity().learn(TRAINING).predict(albumOn("cellar")), "award") > 0.7);
        assertTrue(score(obscure, "award") < 0.1, obscure::toString);
        assertEquals(Set.of("artist", "year", "tapeLength", "pressing", "zine"), top(obscure, 5));
        assertTrue(score(MODEL.predict(albumOn("major")), "award") > 0.9);
    }

    @Test
    void noNetworkIsTrainedWhereEveryPropertyIsTakenAnyway() {
        int properties = PropertyMatrix.of(TRAINING).columns();
        Entity album = albumOn("cellar");

        GnnModel counting = new Gnn().learnToChoose(TRAINING, properties);
        assertFalse(counting.isTrained());
        assertEquals(top(MODEL.predict(album), properties), top(counting.predict(album), properties));
        assertTrue(Gnn.builder()
                .epochs(1)
                .build()
                .learnToChoose(TRAINING, properties - 1)
                .isTrained());
    }

    @Test
    void scoresAreProbabilities() {
        Entity undecided = Entity.builder("new")
                .type("Album")
                .fact("year", Value.date("2500"))
                .build();

        assertEquals(0.75, score(MODEL.predict(undecided), "award"), 0.2);
        assertEquals(1, score(MODEL.predict(undecided), "artist"), 0.05);
        assertEquals(0, score(MODEL.predict(undecided), "beam"), 0.05);
    }

    @Test
    void anExplanationNamesSimilarEntitiesAndTheTellingProperty() {
        Entity album = Entity.builder("new")
                .type("Album")
                .fact("year", Value.date("1980"))
                .fact("label", Value.entity("cellar", ""))
                .build();

        Explanation why = MODEL.explain(album, "zine");
        assertEquals(score(MODEL.predict(album), "zine"), why.prediction().score());
        assertTrue(why.similarEntities().get(0).id().startsWith("demo"));
        assertEquals("label", why.knownProperties().get(0).id());
        assertThrows(InputException.class, () -> MODEL.explain(album, "year"));
    }

    @Test
    void aClassOfThreeExamplesKeepsItsOwnProperties() {
        Entity light = Entity.builder("new")
                .type("Lighthouse")
                .fact("year", Value.date("1980"))
                .build();

        List<ScoredProperty> ranking = MODEL.predict(light);
        assertEquals(Set.of("focalHeight", "lens", "keeper"), top(ranking, 3), ranking::toString);
        assertTrue(score(ranking, "lens") > 0.3, ranking::toString);
    }

    @Test
    void anEntityMayHaveNoTypeOrSeveral() {
        Entity untyped = Entity.builder("new").fact("beam", Value.number("12")).build();
        Entity lightship = Entity.builder("new")
                .type("Ship")
                .type("Lighthouse")
                .fact("year", Value.date("1980"))
                .build();

        assertEquals(Set.of("year", "builder", "length", "flag"), top(MODEL.predict(untyped), 4));
        assertEquals(
                Set.of("builder", "length", "beam", "flag", "focalHeight", "lens", "keeper"),
                top(MODEL.predict(lightship), 7));
    }

    @Test
    void unknownPropertiesAndTypesAreIgnored() {
        Entity odd = Entity.builder("new")
                .type("Album")
                .type("Unheard")
                .fact("label", Value.entity("cellar", ""))
                .fact("unheard", Value.entity("major", ""))
                .build();

        assertEquals(MODEL.predict(albumOn("cellar")), MODEL.predict(odd));
    }

    @Test
    void withNoKnownPropertyAnEntityGetsItsClassPrior() {
        Entity bare = Entity.builder("new").type("Album").build();

        assertEquals(new Popularity().learn(TRAINING).predict(bare), MODEL.predict(bare));
        assertEquals(0.75, score(MODEL.predict(bare), "award"), 0.001);
    }

    @Test
    void tooFewExamplesAreCounted() {
        Training few = Albums.training(2);
        GnnModel model = new Gnn().learn(few);

        assertFalse(model.isTrained());
        assertEquals(new Popularity().learn(few).predict(albumOn("cellar")), model.predict(albumOn("cellar")));
    }

    @Test
    void neitherThreadsNorBatchesChangeAScore() {
        Gnn quick = Gnn.builder().epochs(2).build();
        List<Entity> entities =
                List.of(albumOn("cellar"), Entity.builder("bare").build(), albumOn("major"));
        GnnModel one = quick.learn(TRAINING.withWorkers(new Workers(1)));
        GnnModel three = quick.learn(TRAINING.withWorkers(new Workers(3)));

        assertEquals(entities.stream().map(one::predict).toList(), three.predictAll(entities, Device.CPU));
        assertNotEquals(
                one.predict(albumOn("major")), quick.learn(TRAINING.withSeed(7)).predict(albumOn("major")));
    }

    @Test
    void aDivergingRunStops() {
        Gnn reckless = Gnn.builder().learningRate(1e12).build();

        String message = assertThrows(IllegalStateException.class, () -> reckless.learn(TRAINING))
                .getMessage();
        assertTrue(message.contains("diverged"), message);
    }

    @Test
    void settingsOutOfRangeAreRefused() {
        assertThrows(
                IllegalArgumentException.class, () -> Gnn.builder().epochs(0).build());
        assertThrows(
                IllegalArgumentException.class,
                () -> Gnn.builder().learningRate(Double.NaN).build());
    }

    @Test
    void thePapersNetworkCanRunAllItsEpochs() {
        Training training = Albums.training(10);
        long inOneEpoch = new GnnPaper().withEpochs(1).learn(training).pairsTrained();

        assertTrue(new GnnPaper().learn(training).pairsTrained() < 100 * inOneEpoch);
        assertEquals(
                100 * inOneEpoch,
                new GnnPaper().withoutEarlyStopping().learn(training).pairsTrained());
    }
}
