package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.okele.core.InputException;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import dev.okele.fusion.Majority;
import dev.okele.graph.baseline.Popularity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EnricherTest {
    private static final int LAKE = Lakes.POPULAR;
    private static final int WITHOUT_PAGES = Lakes.ALL - 1;

    /** One careful site, and two that give one wrong depth for two lakes in three. */
    private static final Lakes LAKES = new Lakes()
            .site("survey.example", i -> i == WITHOUT_PAGES ? "" : Lakes.trueFacts(i))
            .site("rumour.example", i -> i == WITHOUT_PAGES ? "" : "<p>How deep: " + rumour(i) + " m")
            .site(
                    "hearsay.example",
                    i -> i == WITHOUT_PAGES ? "" : "<dl><dt>Deepest point<dd>" + rumour(i) + " m</dl>");

    private static final Enricher ENRICHER = LAKES.builder().learn();

    private static int rumour(int lake) {
        return Lakes.depth(lake) + (lake % 3 == 1 ? 0 : 900);
    }

    private static Entity lake(int number) {
        return LAKES.kb.entity("lake" + number);
    }

    private static Fact fact(Enrichment result, String property) {
        return result.facts().stream()
                .filter(fact -> fact.property().id().equals(property))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aReliableSiteOutweighsTwoUnreliableOnes() {
        Enrichment result = ENRICHER.enrich(lake(LAKE));
        assertEquals(List.of(Lakes.depth(LAKE) + " m"), Lakes.values(result, "depth"));
        assertEquals(
                List.of(rumour(LAKE) + " m"),
                result.rejected().stream().map(fact -> fact.value().label()).toList());
        assertTrue(ENRICHER.isCalibrated());
    }

    @Test
    void factsAreLinkedOrNewAndCarryTheirEvidence() {
        Enrichment result = ENRICHER.enrich(lake(LAKE));
        assertEquals(Lakes.fish(LAKE).stream().sorted().toList(), Lakes.values(result, "fish"));
        assertFalse(((EntityValue) fact(result, "fish").value()).isNew());
        assertEquals(
                EntityValue.mint("River", Lakes.river(LAKE)).id(),
                fact(result, "outflow").value().lexical());
        Evidence evidence = fact(result, "surveyed").evidence().get(0);
        assertEquals("https://survey.example/" + LAKE, evidence.url());
        assertEquals(Lakes.surveyed(LAKE), evidence.stated());
        assertEquals(Optional.of(Instant.EPOCH), evidence.retrieved());
    }

    @Test
    void anEntityInNoKnowledgeBaseIsEnrichedLikeAnyOther() {
        Lakes lakes = new Lakes().site("survey.example", Lakes::trueFacts);
        lakes.pages.add(Page.of("https://survey.example/new", "<h1>Loch Nova</h1><p>Depth: 100 ft"));
        Entity stranger =
                Entity.builder("not an IRI").label("Loch Nova").type("Lake").build();
        assertEquals(List.of("30.48 m"), Lakes.values(lakes.builder().learn().enrich(stranger), "depth"));
    }

    @Test
    void whatIsKnownIsNotProposedAgain() {
        List<String> fish = Lakes.fish(LAKE);
        Entity partly = Entity.builder("lake" + LAKE)
                .fact("fish", Value.entity(fish.get(0), fish.get(0)))
                .fact("surveyed", Value.date(Lakes.surveyed(LAKE)))
                .build();
        Enrichment result = ENRICHER.enrich(partly);
        assertEquals(List.of(fish.get(1)), Lakes.values(result, "fish"));
        assertEquals(List.of(), Lakes.values(result, "surveyed"));
        assertEquals(List.of(), ENRICHER.enrich(lake(0).keeping(List.of())).facts());
    }

    @Test
    void theCallerNamesPropertiesToFindOrLeaveOut() {
        Function<Wanted, Set<String>> found = wanted -> ENRICHER.enrich(lake(LAKE), wanted).facts().stream()
                .map(fact -> fact.property().id())
                .collect(Collectors.toSet());
        assertEquals(Set.of("depth"), found.apply(Wanted.only("Depth")));
        assertEquals(Set.of("outflow", "surveyed"), found.apply(Wanted.except("depth", "fish")));
        assertThrows(InputException.class, () -> found.apply(Wanted.only("colour")));
    }

    @Test
    void anEntityWithoutFactsSaysWhy() {
        assertEquals(Outcome.NO_PAGES, ENRICHER.enrich(lake(WITHOUT_PAGES)).outcome());
        assertEquals(
                Outcome.NO_NAME,
                ENRICHER.enrich(Entity.builder("x").type("Lake").build()).outcome());
        assertEquals(
                Outcome.NOTHING_MISSING,
                ENRICHER.enrich(lake(0), Wanted.only("depth")).outcome());
        Entity film =
                Entity.builder("film").label(Lakes.name(LAKE)).type("Film").build();
        assertEquals(Outcome.NAMESAKE, ENRICHER.enrich(film).outcome());
        assertEquals(
                Outcome.BELOW_THRESHOLD,
                LAKES.builder().minProbability(1).learn().enrich(lake(LAKE)).outcome());
    }

    @Test
    void aFailedFetchIsNotReportedAsNothingFound() {
        PageSource working = PageSource.of(LAKES.pages);
        PageSource flaky = entity -> {
            if (entity.id().equals("lake" + LAKE) || entity.id().equals("lake0")) {
                throw new UncheckedIOException(new IOException("timed out"));
            }
            return working.candidates(entity);
        };
        Enricher enricher =
                Okele.enricher(LAKES.kb, flaky).predictor(new Popularity()).learn();
        assertEquals(Outcome.FAILED, enricher.enrich(lake(LAKE)).outcome());
        assertEquals(Outcome.ENRICHED, enricher.enrich(lake(LAKE + 1)).outcome());
    }

    @Test
    void neitherThreadsNorTheBatchNorTheLocaleChangeAResult() {
        List<Entity> batch =
                IntStream.range(LAKE, Lakes.ALL).mapToObj(EnricherTest::lake).toList();
        Locale before = Locale.getDefault();
        List<Enrichment> together = new ArrayList<>();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR"));
            LAKES.builder().threads(4).learn().enrichAll(Lists.reverse(batch), Wanted.PREDICTED, together::add);
        } finally {
            Locale.setDefault(before);
        }
        Enricher alone = LAKES.builder().threads(1).learn();
        assertEquals(batch.stream().map(alone::enrich).toList(), Lists.reverse(together));
    }

    @Test
    void aMirrorHasTheVoiceOfItsOriginal() {
        Lakes lakes = new Lakes()
                .site("a.example", Lakes::trueFacts)
                .site("copy.example", Lakes::trueFacts)
                .site("www.a.example", Lakes::trueFacts)
                .site("own.example", i -> "<p>An independent look.<p>Maximum depth: " + Lakes.depth(i) + " m");
        Fact depth = fact(lakes.builder().learn().enrich(lake(LAKE)), "depth");
        assertEquals(Set.of("a.example", "own.example"), Set.copyOf(depth.voices()));
        assertEquals(4, depth.evidence().stream().map(Evidence::url).distinct().count());
    }

    @Test
    void amongManySitesThatAgreeOnlyThoseWithTheSameTextShareAVoice() {
        Lakes lakes = new Lakes();
        for (String owner : List.of("a", "b", "c", "d")) {
            String words = IntStream.range(0, 40)
                    .mapToObj(word -> owner + "x".repeat(word % 7) + "y".repeat(word / 7))
                    .collect(Collectors.joining(" "));
            for (String host : List.of(owner + ".example", owner + "1.example", owner + "2.example")) {
                lakes = lakes.site(host, i -> "<p>Maximum depth: " + Lakes.depth(i) + " m<p>" + words);
            }
        }
        Fact depth = fact(lakes.builder().learn().enrich(lake(LAKE)), "depth");
        assertEquals(Set.of("a.example", "b.example", "c.example", "d.example"), Set.copyOf(depth.voices()));
        assertEquals(12, depth.evidence().stream().map(Evidence::url).distinct().count());
    }

    @Test
    void aYearSupportsTheFullDateWhichAloneComesOut() {
        Lakes lakes = new Lakes()
                .site("a.example", Lakes::trueFacts)
                .site(
                        "b.example",
                        i -> "<p>Year of survey: " + Lakes.surveyed(i).substring(0, 4));
        Enrichment result = lakes.builder().learn().enrich(lake(LAKE));
        assertEquals(List.of(Lakes.surveyed(LAKE)), Lakes.values(result, "surveyed"));
        assertEquals(2, fact(result, "surveyed").voices().size());
    }

    @Test
    void spellingsOfAnUnknownNameMakeOneEntity() {
        Lakes lakes = new Lakes()
                .site("a.example", Lakes::trueFacts)
                .site(
                        "b.example",
                        i -> "<p>Outflow: "
                                + (i < LAKE ? Lakes.river(i) : Lakes.river(i).replace("Allt", "A.")));
        Fact outflow = fact(lakes.builder().learn().enrich(lake(LAKE)), "outflow");
        assertEquals(Lakes.river(LAKE), outflow.value().label());
        assertEquals(2, outflow.voices().size());
    }

    @Test
    void anExtractorThatOnlyRemembersItsExamplesGetsNoCredit() {
        ValueExtractor parrot = training -> {
            Map<String, Entity> seen = Maps.uniqueIndex(training.examples(), Entity::id);
            return request -> {
                Entity known = seen.get(request.entity().id());
                Value depth = known == null
                        ? Value.text("7 m")
                        : known.values("depth").get(0);
                Evidence evidence =
                        Evidence.on(request.regions().get(0).page(), "parrot", "from memory", depth.label());
                return List.of(Claim.extracted(request.entity().id(), "depth", depth, 0.99, evidence));
            };
        };
        Enrichment result = LAKES.builder().extractors(List.of(parrot)).learn().enrich(lake(LAKE));
        assertEquals(List.of(), result.facts());
        assertEquals("7 m", result.rejected().get(0).value().label());
    }

    @Test
    void swappingTheTruthModelReadsNoPage() {
        AtomicInteger searches = new AtomicInteger();
        PageSource pages = PageSource.of(LAKES.pages);
        PageSource counted = entity -> {
            searches.incrementAndGet();
            return pages.candidates(entity);
        };
        Enricher learned =
                Okele.enricher(LAKES.kb, counted).predictor(new Popularity()).learn();
        int before = searches.get();
        Enricher swapped = learned.withTruthModel(new Majority());
        assertEquals(before, searches.get());
        assertEquals(LAKES.builder().truthModel(new Majority()).learn().enrich(lake(LAKE)), swapped.enrich(lake(LAKE)));
    }

    @Test
    void aKnowledgeBaseWithoutFactsIsRefused() {
        KnowledgeBase empty =
                MemoryKnowledgeBase.of(List.of(Entity.builder("a").label("A").build()));
        assertThrows(InputException.class, () -> LAKES.builder(empty).learn());
    }
}
