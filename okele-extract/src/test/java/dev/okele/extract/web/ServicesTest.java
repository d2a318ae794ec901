package dev.okele.extract.web;

import static dev.okele.extract.web.Loopback.answer;
import static dev.okele.extract.web.Loopback.inTurn;
import static dev.okele.extract.web.Loopback.json;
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
import dev.okele.core.kb.KnowledgeBaseView;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.kb.Translation;
import dev.okele.core.page.Candidates;
import dev.okele.extract.search.BraveSearch;
import dev.okele.extract.search.Client;
import dev.okele.extract.search.Hit;
import dev.okele.extract.search.MediaWiki;
import dev.okele.extract.search.Query;
import dev.okele.extract.search.Search;
import dev.okele.extract.search.Searxng;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each service against a server that answers as its documentation says, errors included. */
class ServicesTest {
    private static final String KEY = "BSA-invented-key";

    @AutoClose
    final Loopback net = new Loopback();

    @TempDir
    Path cache;

    private BraveSearch brave(Loopback.Handler handler) {
        return new BraveSearch(URI.create(net.on("brave.test/res/v1/web/search", handler)), KEY + "\r\n");
    }

    private MediaWiki wiki(Loopback.Handler handler) {
        return new MediaWiki(URI.create(net.on("wiki.test/w/api.php", handler)));
    }

    private Searxng searxng(Loopback.Handler handler) {
        return new Searxng(URI.create(net.on("searx.test/search", handler)));
    }

    private Candidates run(Search search) {
        return searchOnce(net.builder(cache).search(search));
    }

    private static Loopback.Handler braveError(int status, String code) {
        return json(status, Map.of("type", "ErrorResponse", "error", Map.of("code", code, "detail", "token " + KEY)));
    }

    @Test
    void braveGetsItsKeyAndNobodyElseDoes() throws IOException {
        Map<String, String> open = Map.of("url", net.page("a.test/osk", "<h1>Osk</h1>"), "title", "Osk");
        Map<String, String> shut = Map.of(
                "url",
                net.on("b.test/shut", answer(403, "text/html", "")),
                "title",
                "Osk",
                "description",
                "It&#x27;s <strong>deep</strong>.");

        Candidates found = run(brave(inTurn(
                braveError(429, "RATE_LIMITED"),
                json(200, Map.of("type", "search", "web", Map.of("results", List.of(open, shut)))),
                json(200, Map.of("type", "search")))));

        assertEquals(List.of(), found.failures());
        assertEquals(
                List.of("Osk", "Osk It's deep."),
                found.pages().stream().map(page -> page.document().text()).toList());
        assertEquals("false", net.requests.get(0).parameters().get("spellcheck"));
        net.requests.forEach(request ->
                assertEquals(request.host().equals("brave.test") ? KEY : "", request.header("X-Subscription-Token")));
        try (Stream<Path> files = Files.list(cache)) {
            assertFalse(Files.readString(files.findFirst().orElseThrow(), StandardCharsets.ISO_8859_1)
                    .contains(KEY));
        }
    }

    @Test
    void aKeyDoesNotFollowARedirect() {
        Candidates found = run(brave(Loopback.redirect(net.page("other.test/search", "{}"))));

        assertTrue(found.failures().get(0).contains("key is not sent on"), found.toString());
        assertEquals(List.of(), net.requestsFor("other.test/search"));
    }

    @ParameterizedTest
    @CsvSource({"422,SUBSCRIPTION_TOKEN_INVALID", "401,", "403,", "429,QUOTA_LIMITED"})
    void aRefusedKeyStopsTheRunAtOnce(int status, String code) {
        List<Entity> lakes =
                IntStream.range(0, 50).mapToObj(i -> lake("Osk " + i)).toList();
        try (WebPages web = net.builder(cache)
                .search(brave(braveError(status, String.valueOf(code))))
                .open()) {
            for (Entity lake : web.readAhead(lakes, Optional::of)) {
                String message = assertThrows(InputException.class, () -> web.search(lake))
                        .getMessage();
                assertTrue(message.contains("refused the key") && !message.contains(KEY), message);
            }
        }
        assertTrue(net.requests.size() <= Loopback.HURRIED.connections(), net.requests.toString());
    }

    @Test
    void anAnswerThatIsNoResultFailsAndIsAskedAgainNextTime() {
        for (Loopback.Handler fault : List.of(
                answer(200, "text/html", "<h1>Maintenance</h1>"),
                answer(200, "application/json", "{\"results\": [{\"url\": "),
                answer(200, "application/json", ""),
                answer(200, "application/json", "{}"),
                answer(404, "text/html", "<h1>Not found</h1>"),
                braveError(422, "VALIDATION"),
                answer(502, "text/html", "<h1>Bad gateway</h1>"))) {
            for (Search search : List.of(brave(fault), wiki(fault), searxng(fault))) {
                net.requests.clear();
                Candidates found = run(search);
                assertEquals(1, found.failures().size(), search + " " + found);
                assertFalse(net.requests.isEmpty() || found.toString().contains(KEY));
            }
        }
    }

    @Test
    void aDeadEndpointFails() {
        Search search = searxng(json(200, Map.of()));
        net.close();

        assertTrue(run(search).failures().get(0).startsWith("the search for \"Osk\" lake in http://searx.test"));
    }

    @Test
    void searxngWithoutEnginesHasFailedAndWithoutJsonSaysWhatToDo() {
        Loopback.Handler suspended =
                json(200, Map.of("results", List.of(), "unresponsive_engines", List.of(List.of("a", "CAPTCHA"))));

        assertTrue(run(searxng(suspended)).failures().get(0).contains("did not answer"));
        assertTrue(assertThrows(InputException.class, () -> run(searxng(answer(403, "text/html", "Forbidden"))))
                .getMessage()
                .contains("search.formats"));
    }

    @ParameterizedTest
    @CsvSource({"b, ''", "c, all of SearXNG's web engines"})
    void suspendedEnginesFailAnEmptySearchOnlyIfNoWebEngineIsLeft(String enabled, String failure) {
        List<String> web = List.of("general", "web");
        net.on(
                "searx.test/config",
                json(
                        200,
                        Map.of(
                                "engines",
                                List.of(
                                        Map.of("name", "a", "enabled", true, "categories", web),
                                        Map.of("name", "b", "enabled", enabled.equals("b"), "categories", web),
                                        Map.of("name", "c", "enabled", true, "categories", List.of("general"))))));

        List<String> failures = run(searxng(json(
                        200,
                        Map.of(
                                "results",
                                List.of(),
                                "unresponsive_engines",
                                List.of(List.of("a", "Suspended: CAPTCHA"))))))
                .failures();

        assertEquals(failure.isEmpty(), failures.isEmpty(), failures.toString());
        assertTrue(failures.toString().contains(failure));
    }

    @Test
    void aHiddenConfigurationIsNamed() {
        net.on("searx.test/config", answer(404, "text/html", ""));
        List<String> failures = run(searxng(json(
                        200,
                        Map.of(
                                "results",
                                List.of(),
                                "unresponsive_engines",
                                List.of(List.of("a", "Ausgesetzt: CAPTCHA"))))))
                .failures();

        assertTrue(failures.get(0).contains("its /config"), failures.toString());
    }

    @Test
    void searxngsLimiterIsNamed() {
        assertTrue(run(searxng(answer(429, "text/html", "Too Many Requests")))
                .failures()
                .get(0)
                .contains("limiter.toml"));
    }

    @ParameterizedTest
    @CsvSource({
        "Osk, '', , ",
        "Osk, en, , ",
        "Kalte Nase, de, de, de",
        "Старый Брод, '', ru, ru",
        "青い湖, '', ja, jp",
        "青湖, '', zh, zh-hans",
        "Llyn Osk, cy, cy, "
    })
    void aNameIsSearchedForInItsLanguage(String label, String language, String ofSearxng, String ofBrave) {
        Entity lake = Entity.builder("lake").label(label).build();
        KnowledgeBase kb = new KnowledgeBaseView() {
            @Override
            public KnowledgeBase whole() {
                return MemoryKnowledgeBase.of(List.of(lake));
            }

            @Override
            public Entity visible(Entity entity) {
                return entity;
            }

            @Override
            public String labelLanguage(Entity entity) {
                return language;
            }
        };
        try (WebPages web = net.builder(cache)
                .knowledgeBase(kb)
                .search(net.searxng(query -> List.of()))
                .search(brave(json(200, Map.of("type", "search"))))
                .open()) {
            web.search(lake);
        }

        assertEquals(2, net.requests.size());
        net.requests.forEach(request -> assertEquals(
                request.host().equals("brave.test") ? ofBrave : ofSearxng,
                request.parameters().get(request.host().equals("brave.test") ? "search_lang" : "language")));
    }

    @Test
    void aTranslationIsSearchedForInItsLanguageWithoutTheType() {
        Entity lake = Entity.builder("lake")
                .label("Old Ford")
                .type("lake")
                .translation(Translation.label("Alte Furt", "de"))
                .build();
        try (WebPages web =
                net.builder(cache).search(net.searxng(query -> List.of())).open()) {
            web.search(lake);
        }

        assertEquals(
                List.of("\"Alte Furt\""),
                net.requests.stream()
                        .map(request -> request.parameters())
                        .filter(asked -> "de".equals(asked.get("language")))
                        .map(asked -> asked.get("q"))
                        .toList());
    }

    @Test
    void offlineAnAnswerThatWasCachedWithoutALanguageIsUsed() {
        Search engine = net.searxng(query -> List.of());
        Entity lake = Entity.builder("lake").label("Старый Брод").build();
        Search withoutLanguage = new Search() {
            @Override
            public List<Hit> find(Query query, Client client) throws IOException {
                return engine.find(new Query(lake, query.name(), query.type(), query.site()), client);
            }

            @Override
            public Optional<URI> address() {
                return engine.address();
            }
        };
        try (WebPages web = net.builder(cache).search(withoutLanguage).open()) {
            web.search(lake);
        }

        try (WebPages web = WebPages.builder(cache).search(engine).offline(true).open()) {
            assertEquals(List.of(), web.search(lake).failures());
        }
    }

    @Test
    void aLaggingWikiIsAskedAgainAndItsArticlesAreTrusted() {
        net.page("wiki.test/wiki/Osk_(lake)", "<h1>Osk (lake)</h1>");
        net.page("wiki.test/wiki/Lakes_&_tarns?", "<h1>Lakes</h1>");
        Map<String, Object> result = Map.of(
                "general", Map.of("articlepath", "/wiki/$1", "server", "//elsewhere.test"),
                "prefixsearch", List.of(Map.of("title", "Osk (lake)"), Map.of("title", "Oskar")),
                "search", List.of(Map.of("title", "Lakes & tarns?")));
        Search wiki = wiki(inTurn(
                json(200, Map.of("error", Map.of("code", "maxlag")), "Retry-After", "1"),
                json(200, Map.of("query", result))));

        Candidates found = searchOnce(Loopback.guarded(cache).search(wiki));

        assertEquals(
                List.of(net.url("wiki.test/wiki/Osk_(lake)"), net.url("wiki.test/wiki/Lakes_%26_tarns%3F")),
                urls(found));
        assertEquals("5", net.requests.get(0).parameters().get("maxlag"));
        assertTrue(net.requests.get(1).nanos() - net.requests.get(0).nanos() >= 1_000_000_000);
    }

    @Test
    void aLabelStaysTextInAQuery() {
        Entity odd = Entity.builder("e")
                .label("\"Osk\" OR\n!!g :fr <3 -site:x.test <b>=SUM</b> O'Neil & C++ &q=1")
                .alias("!!!")
                .alias("word ".repeat(500))
                .type("NOT site:y")
                .build();
        try (WebPages web =
                net.builder(cache).search(net.searxng(query -> List.of())).open()) {
            web.search(odd);
        }

        assertEquals(
                "\"Osk OR g fr 3 site x.test b SUM b O'Neil C++ q 1\" y",
                net.queries().get(0));
        assertEquals(3, net.queries().size());
        net.queries().forEach(query -> assertTrue(query.length() <= 400 && query.split(" ", -1).length <= 50));
    }

    @Test
    void aBadAddressOrKeyIsRefusedWithoutRepeatingASecret() {
        for (Executable bad : List.<Executable>of(
                () -> new Searxng(URI.create("https://me:secret@searx.test")),
                () -> new Searxng(URI.create("searx.test")),
                () -> new MediaWiki(URI.create("https://wiki.test/wiki/Main_Page")),
                () -> new BraveSearch(URI.create("https://brave.test"), "secret\nkey"),
                () -> WebPages.builder(cache).page("https://me:secret@a.test/"))) {
            assertFalse(assertThrows(InputException.class, bad).getMessage().contains("secret"));
        }
    }
}
