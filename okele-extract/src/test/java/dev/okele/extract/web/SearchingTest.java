package dev.okele.extract.web;

import static dev.okele.extract.web.Loopback.answer;
import static dev.okele.extract.web.Loopback.finding;
import static dev.okele.extract.web.Loopback.lake;
import static dev.okele.extract.web.Loopback.searchOnce;
import static dev.okele.extract.web.Loopback.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.kb.Translation;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Sites;
import dev.okele.core.page.Survey;
import dev.okele.extract.search.Client;
import dev.okele.extract.search.Hit;
import dev.okele.extract.search.MediaWiki;
import dev.okele.extract.search.Query;
import dev.okele.extract.search.Search;
import dev.okele.extract.search.Searxng;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchingTest {
    private static final List<Entity> POPULAR =
            Stream.of("Aal", "Birk", "Corr", "Dun").map(Loopback::lake).toList();

    @AutoClose
    final Loopback net = new Loopback();

    @TempDir
    Path cache;

    private Hit hit(String host, String name) {
        return new Hit(net.url(host + ".test/" + name), name, "");
    }

    /** The popular lakes are on lakes.test, which shows the others only to a search of that site. */
    private Search engine() {
        Stream.of("Aal", "Birk", "Corr", "Dun", "Osk")
                .forEach(name -> net.page("lakes.test/" + name, "<h1>" + name + "</h1>"));
        net.page("blog.test/Aal", "<h1>Aal</h1>");
        net.page("portal.test/news", "<h1>News</h1>");
        return net.searxng(query -> {
            String name = query.substring(1, query.lastIndexOf('"'));
            if (query.contains("site:")) {
                return List.of(hit("portal", "news"), hit("lakes", name));
            }
            return name.equals("Osk")
                    ? List.of()
                    : List.of(hit("portal", "news"), hit(name.equals("Aal") ? "blog" : "lakes", name));
        });
    }

    @Test
    void theSiteThatHasThePopularEntitiesIsSearchedForTheOthers() {
        Search engine = engine();
        try (WebPages web = net.builder(cache).search(engine).open()) {
            Survey survey = web.survey(POPULAR);

            assertEquals(
                    Map.of("Lake", List.of(Sites.of(net.url("lakes.test")))),
                    survey.sites().byType());
            assertEquals(
                    1,
                    net.queries().stream()
                            .filter(query -> query.contains("site:"))
                            .count());
            assertTrue(urls(survey.examplePages().search(lake("Aal"))).contains(net.url("lakes.test/Aal")));
            assertEquals(List.of(), urls(web.search(lake("Osk"))));
            assertEquals(
                    List.of(net.url("lakes.test/Osk")),
                    urls(web.focusedOn(survey.sites()).search(lake("Osk"))));
            assertFalse(web.usage().isLearningBudgetSpent());
        }
    }

    @Test
    void anEntityIsSoughtByItsAliasesAndItsMostSpecificClass() {
        KnowledgeBase kb = MemoryKnowledgeBase.of(
                List.of(Entity.builder("Q2").label("Crater Lake").build()));
        Entity osk = Entity.builder("e")
                .label("Osk (lake)")
                .alias("OSK")
                .alias("Oskvatn")
                .type("Q1")
                .type("Q2")
                .type("A/Thing")
                .build();
        try (WebPages web = net.builder(cache)
                .knowledgeBase(kb)
                .search(net.searxng(query -> List.of()))
                .open()) {
            web.search(osk);
        }

        assertEquals(Set.of("\"Osk\" crater lake", "\"Osk\"", "\"Oskvatn\" crater lake"), Set.copyOf(net.queries()));
    }

    @Test
    void translationsAddNoQueryOnceAPageIsFoundAndAtMostTwoBefore() {
        Search engine = engine();
        try (WebPages web = net.builder(cache).search(engine).open()) {
            web.search(translated("Aal"));
            assertTrue(net.queries().stream().allMatch(query -> query.startsWith("\"Aal\"")), net.queries()::toString);
        }
        try (WebPages web =
                net.builder(cache).search(net.searxng(query -> List.of())).open()) {
            web.search(translated("Osk"));
            assertEquals(
                    List.of("\"Lago Osk\"", "\"Osk 0\""),
                    net.queries().stream()
                            .filter(query -> query.matches(".*Osk.*") && !query.equals("\"Osk\""))
                            .sorted()
                            .toList());
        }
    }

    private static Entity translated(String name) {
        Entity.Builder lake = Entity.builder(name).label(name);
        IntStream.range(0, 300).forEach(i -> lake.translation(Translation.label(name + " " + i, "x" + i)));
        return lake.translation(Translation.label("Lago " + name, "it"))
                .translation(Translation.label("Lago " + name, "pt"))
                .build();
    }

    @Test
    void aBudgetLeavesOutTheSameWhetherOrNotThePagesAreCached() {
        String list = net.page("a.test/list", "<h1>Lakes</h1>");
        String own = net.page("a.test/Osk", "<h1>Osk</h1>");
        Search search = net.searxng(query -> List.of(Hit.of(list), Hit.of(own)));
        Function<Budget, Candidates> within =
                budget -> searchOnce(net.builder(cache).search(search).entityBudget(budget));
        Duration hour = Duration.ofHours(1);

        for (int run = 0; run < 2; run++) {
            Candidates onePage = within.apply(new Budget(2, 1, hour));
            assertTrue(onePage.isBudgetSpent() && urls(onePage).equals(List.of(own)), onePage.toString());
            Candidates oneQuery = within.apply(new Budget(1, 2, hour));
            assertTrue(oneQuery.isBudgetSpent() && urls(oneQuery).equals(List.of(own, list)), oneQuery.toString());
            assertFalse(within.apply(new Budget(2, 2, hour)).isBudgetSpent());
        }
    }

    @Test
    void aSlowHostSpendsOnlyItsOwnShareOfTheTimeInEveryRun() {
        Loopback.Handler slow = (request, exchange) -> {
            Thread.sleep(100);
            answer(200, "text/html", "<h1>Osk</h1>").answer(request, exchange);
        };
        Search search =
                finding(net.on("a.test/1", slow), net.on("a.test/2", slow), net.page("b.test/1", "<h1>Osk</h1>"));
        Politeness oneConnection = new Politeness(Duration.ZERO, 1, Duration.ofSeconds(9));
        Budget brief = new Budget(9, 9, Duration.ofMillis(50));

        for (Budget budget : List.of(brief, Budget.ENTITY, brief)) {
            Candidates found = searchOnce(
                    net.builder(cache).search(search).politeness(oneConnection).entityBudget(budget));
            assertEquals(budget.equals(brief), found.isBudgetSpent());
            assertEquals(budget.equals(brief) ? 2 : 3, found.pages().size());
            assertTrue(urls(found).contains(net.url("b.test/1")));
        }
    }

    @Test
    void learningHasABudgetOfItsOwn() {
        Search engine = engine();
        try (WebPages web = net.builder(cache)
                .search(engine)
                .learningBudget(new Budget(4, 1, Duration.ofHours(1)))
                .open()) {
            Survey survey = web.survey(POPULAR);
            POPULAR.forEach(survey.examplePages()::search);

            assertEquals(4, net.queries().size());
            assertEquals(1, web.usage().pages());
            assertTrue(web.usage().isLearningBudgetSpent());
            assertFalse(web.search(lake("Dun")).isBudgetSpent());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Osk is a lake. It was surveyed in 19...|Osk is a lake.",
                "Mar 3, 2020 — Osk is 4.5 m deep.|Osk is 4.5 m deep.",
                "… Velm is 30 m deep. Osk is 12 m deep. It has 3 ... not true that it is salt.|Osk is 12 m deep.",
                "Osk is 4.5 m deep and 12|",
                "Osk has a <b>depth</b> of 9 m.|Osk has a <b>depth</b> of 9 m."
            })
    void theWholeSentencesOfASnippetStandInForAClosedPage(String snippet, String kept) {
        net.on("a.test/robots.txt", answer(200, "text/plain", "User-agent: *\nDisallow: /"));
        Search search = net.searxng(query -> List.of(new Hit(net.url("a.test/osk"), "Osk", snippet)));

        assertEquals(
                Stream.ofNullable(kept).toList(),
                searchOnce(net.builder(cache).search(search)).pages().stream()
                        .map(page -> page.document().body().text())
                        .toList());
    }

    @Test
    void listedPagesAreFoundByTheirText() {
        String own = net.page("a.test/item/1", "<meta charset=koi8-r><h1>Osk</h1>Brévanne");
        String list = net.page("a.test/item/2", "<table><tr><td>Osk<td>12 m<tr><td>Velm<td>30 m</table>");

        try (WebPages web = Loopback.guarded(cache)
                .page(own)
                .page(list)
                .page(net.page("a.test/item/3", "Dun"))
                .open()) {
            assertEquals(List.of(own, list), urls(web.search(lake("Osk"))));
            assertEquals(
                    "Osk Brévanne",
                    web.candidates(lake("Osk")).get(0).document().text());
            assertEquals(List.of(list), urls(web.search(lake("Velm"))));
        }
    }

    @Test
    void pagesStayApartThatDifferOnlyInWhatLooksLikeASecret() {
        String item = net.on(
                "a.test/item",
                (request, exchange) -> answer(
                                200,
                                "text/html",
                                "<h1>Osk</h1>" + request.parameters().get("key"))
                        .answer(request, exchange));
        try (WebPages web = net.builder(cache)
                .page(item + "?key=north1")
                .page(item + "?key=south2")
                .open()) {
            assertEquals(
                    Set.of(item + " Osk north1", item + " Osk south2"),
                    web.candidates(lake("Osk")).stream()
                            .map(page -> page.url() + " " + page.document().text())
                            .collect(Collectors.toSet()));
        }
    }

    @Test
    void aListedPageThatFailsConcernsWhomeverItMayBeAbout() {
        KnowledgeBase kb = MemoryKnowledgeBase.of(List.of(
                lake("Osk"),
                Entity.builder("north").label("Northmark").type("Region").build()));
        String dun = net.page("a.test/Dun", "<h1>Dun</h1>");
        String named = net.on("a.test/osk.html", answer(500, "text/html", ""));
        String opaque = net.on("a.test/7", answer(500, "text/html", ""));
        String region = net.on("a.test/northmark", answer(500, "text/html", ""));

        for (Map.Entry<String, List<String>> failing : Map.of(
                        named,
                        List.of("Osk"),
                        opaque,
                        List.of("Osk", "Velm", "Dun"),
                        region,
                        List.of("Osk", "Velm", "Dun"))
                .entrySet()) {
            try (WebPages web = net.builder(cache)
                    .knowledgeBase(kb)
                    .page(dun)
                    .page(failing.getKey())
                    .open()) {
                assertEquals(
                        failing.getValue(),
                        Stream.of("Osk", "Velm", "Dun")
                                .filter(name ->
                                        !web.search(lake(name)).failures().isEmpty())
                                .toList());
            }
        }
    }

    @Test
    void aFailureTellsWhosePagesItHid() {
        String moved = net.on("a.test/osk", Loopback.redirect(net.on("b.test/osk", answer(503, "text/html", ""))));
        Outage both = Outage.at(moved).plus(Outage.at(net.url("b.test/")));
        assertEquals(both, searchOnce(net.builder(cache).search(finding(moved))).outage());
        assertEquals(
                both,
                searchOnce(net.builder(cache).search(finding(moved)).offline(true))
                        .outage());

        String api = net.on("wiki.test/api.php", answer(503, "text/html", ""));
        assertEquals(
                Outage.at(api),
                searchOnce(net.builder(cache).search(new MediaWiki(URI.create(api))))
                        .outage());
        assertEquals(
                Outage.ANY_SITE,
                searchOnce(net.builder(cache).search(new Searxng(URI.create(api))))
                        .outage());
    }

    @Test
    void aRefusalMeansTheSameWhateverWasFetchedForOthers() {
        net.on("a.test/Osk", answer(403, "text/html", ""));
        net.page("a.test/Dun", "<h1>Dun</h1>");
        Search byName = (query, client) -> List.of(hit("a", query.name()));
        List<String> refusal = List.of(net.url("a.test/Osk") + ": HTTP 403");
        try (WebPages web = net.builder(cache).search(byName).open()) {
            Candidates alone = web.search(lake("Osk"));
            assertEquals(List.of(), web.failures());
            web.search(lake("Dun"));
            assertEquals(alone, web.search(lake("Osk")));
            assertEquals(refusal, web.failures());
        }
        assertEquals(refusal, searchOnce(net.builder(cache).search(byName)).failures());
    }

    @Test
    void everyLinkIsFollowedAndNoneDisplacesAHit() {
        String[] links = IntStream.range(0, 30)
                .mapToObj(i -> net.page("a.test/" + i, "Osk"))
                .toArray(String[]::new);
        Search lookUp = new Search() {
            @Override
            public List<Hit> find(Query query, Client client) {
                return Stream.of(links).map(Hit::of).toList();
            }

            @Override
            public Scope scope() {
                return Scope.ENTITY;
            }
        };
        String list = net.page("b.test/list", "Osk");
        Candidates cut = searchOnce(net.builder(cache)
                .search(lookUp)
                .search(finding(list))
                .entityBudget(new Budget(9, 21, Duration.ofHours(1))));
        assertTrue(urls(cut).contains(list));
        assertEquals(List.of("lake/Osk: its budget of queries, pages or time ran out"), cut.limits());
        Candidates offline = searchOnce(
                net.builder(cache).search(lookUp).search(finding(list)).offline(true));
        assertEquals(
                List.of(urls(cut), cut.limits(), List.of()),
                List.of(urls(offline), offline.limits(), offline.failures()));

        Candidates whole = searchOnce(net.builder(cache).search(lookUp));
        assertEquals(List.of(List.of(links), List.of()), List.of(urls(whole), whole.limits()));
    }

    @Test
    void whatLeavesOutPagesIsNamed() {
        Search many = (query, client) -> IntStream.rangeClosed(0, Query.HITS)
                .mapToObj(i -> hit("a", i + "/Osk"))
                .toList();
        net.page("a.test/7", "Osk");
        assertTrue(searchOnce(net.builder(cache).search(many)).limits().get(0).contains("more hits bear its name"));

        String large =
                net.on("a.test/sitemap.xml", answer(200, "text/xml", sitemap("urlset", "url", net.url("a.test/7"))));
        assertTrue(searchOnce(net.builder(cache).sitemap(large).largestSitemap(0))
                .limits()
                .get(0)
                .startsWith(large + ": lists more than 0 pages"));

        Candidates ofCrawl = new Candidates(List.of(), List.of("http://c.test/1: damaged"), false, List.of("too many"));
        PageSource crawl = new PageSource() {
            @Override
            public List<Page> candidates(Entity entity) {
                return List.of();
            }

            @Override
            public Candidates search(Entity entity) {
                return ofCrawl;
            }
        };
        assertEquals(ofCrawl, searchOnce(net.builder(cache).search(finding()).alongside(crawl)));
    }

    private static String sitemap(String kind, String entry, String... urls) {
        return Stream.of(urls)
                .map(url -> "<" + entry + "><loc>" + url + "</loc></" + entry + ">")
                .collect(Collectors.joining(
                        "",
                        "<?xml version=\"1.0\"?><" + kind + " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">",
                        "</" + kind + ">"));
    }

    @Test
    void aLargeSitemapIsSearchedByAddressAndASmallOneByText() throws IOException {
        String own = net.page("a.test/lakes/lake-osk.html", "<h1>Osk</h1>");
        String opaque = net.page("a.test/7", "<h1>Lakes</h1>Osk");
        byte[] part = sitemap("urlset", "url", own, opaque, net.page("a.test/lakes/oskar", ""))
                .getBytes(StandardCharsets.UTF_8);
        String packed = net.on("a.test/part.xml.gz", answer(200, "application/gzip", Loopback.gzip(part)));
        String index = net.on(
                "a.test/sitemap.xml",
                answer(200, "text/xml", sitemap("sitemapindex", "sitemap", packed, net.url("a.test/sitemap.xml"))));

        assertEquals(
                List.of(own),
                urls(searchOnce(Loopback.guarded(cache).sitemap(index).largestSitemap(2))));
        assertEquals(4, net.requests.size());
        assertEquals(
                List.of(own, opaque), urls(searchOnce(Loopback.guarded(cache).sitemap(index))));
    }

    @Test
    void aWrongSitemapIsRefusedAndOneThatFailsIsReported() throws IOException {
        for (String wrong : List.of(
                net.url("a.test/missing.xml"), net.page("a.test/", "<!DOCTYPE html><html><h1>Home</h1></html>"))) {
            assertThrows(
                    InputException.class,
                    () -> net.builder(cache).sitemap(wrong).open());
        }
        for (Loopback.Handler fault : List.of(
                answer(500, "text/html", ""), answer(200, "application/gzip", Loopback.gzip(new byte[51 << 20])))) {
            assertEquals(
                    1,
                    searchOnce(net.builder(cache).sitemap(net.on("a.test/sitemap.xml", fault)))
                            .failures()
                            .size());
        }
    }
}
