package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.batch.ResumableBatch;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.graph.baseline.Popularity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A page source of the user's own, in which one site fails. */
class HeldBackTest {
    private static final int DISPUTED = Lakes.POPULAR;
    private static final String GOOD = "survey.example";
    private static final String SLOPPY = "guide.example";

    /** The good site gives no fish, and the sloppy one is wrong on a sixth of the depths and rivers. */
    static final Lakes LAKES = new Lakes()
            .site(GOOD, i -> Lakes.trueFacts(i).replaceFirst("<p>Fish.*", ""))
            .site(
                    SLOPPY,
                    i -> "<p>A walk for a fine day."
                            + Lakes.trueFacts(i % 6 == 0 ? i + 5 : i)
                                    .replaceFirst("<p>Surveyed.*", "<p>Fish: " + String.join(", ", Lakes.fish(i))));

    private static final Entity LAKE = LAKES.kb.entity("lake" + DISPUTED);

    private static PageSource without(String site) {
        PageSource whole = PageSource.of(LAKES.pages);
        return new PageSource() {
            @Override
            public List<Page> candidates(Entity entity) {
                return whole.candidates(entity).stream()
                        .filter(page -> !page.site().equals(site))
                        .toList();
            }

            @Override
            public Candidates search(Entity entity) {
                return new Candidates(candidates(entity), List.of("https://" + site + "/7: HTTP 503"), false);
            }
        };
    }

    /** The file was saved in the first format, which names a model's sources only in its truth model. */
    static Stream<Enricher> enrichers() {
        return Stream.of(LAKES.builder().learn(), LAKES.builder().load(Path.of("src/test/formats/1/two-sites.model")));
    }

    @ParameterizedTest
    @MethodSource("enrichers")
    void onlyWhatTheFailedSiteCouldHaveOutvotedIsHeldBack(Enricher whole) {
        Enricher enricher = whole.withPages(without(GOOD));
        Enrichment result = enricher.enrich(LAKE);
        assertEquals(List.of("fish", "fish"), properties(result.facts()));
        assertEquals(List.of("depth", "outflow"), properties(result.rejected()));
        assertTrue(result.rejected().stream().allMatch(fact -> fact.probability() < 0.5));
        assertEquals(List.of("https://" + GOOD + "/7: HTTP 503"), result.failures());
        assertEquals(
                result.facts(),
                enricher.fuse(LAKE, Wanted.PREDICTED, enricher.extract(LAKE, Wanted.PREDICTED))
                        .facts());

        assertEquals(
                List.of("depth", "outflow", "surveyed"),
                properties(whole.withPages(without(SLOPPY)).enrich(LAKE).facts()));
        assertEquals(
                whole.enrich(LAKE).facts(),
                whole.withPages(without("unknown.example")).enrich(LAKE).facts());
    }

    private static List<String> properties(List<Fact> facts) {
        return facts.stream().map(fact -> fact.property().id()).toList();
    }

    @Test
    void aBatchThatLearnedInAnOutageLearnsAgain(@TempDir Path folder) throws IOException {
        List<Enrichment> results = new ArrayList<>();
        for (PageSource pages : List.of(without(GOOD), PageSource.of(LAKES.pages))) {
            EnricherBuilder builder = Okele.enricher(LAKES.kb, pages).predictor(new Popularity());
            try (ResumableBatch batch = ResumableBatch.open(folder, Map.of())) {
                batch.enrichAll(batch.learn(builder), List.of(LAKE), Wanted.PREDICTED, results::add);
            }
        }
        assertFalse(properties(results.get(0).facts()).contains("depth"));
        assertEquals(LAKES.builder().learn().enrich(LAKE), results.get(1));
    }
}
