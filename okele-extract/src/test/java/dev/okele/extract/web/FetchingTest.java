package dev.okele.extract.web;

import static dev.okele.extract.web.Loopback.answer;
import static dev.okele.extract.web.Loopback.finding;
import static dev.okele.extract.web.Loopback.inTurn;
import static dev.okele.extract.web.Loopback.lake;
import static dev.okele.extract.web.Loopback.redirect;
import static dev.okele.extract.web.Loopback.searchOnce;
import static dev.okele.extract.web.Loopback.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.extract.search.Hit;
import dev.okele.extract.search.Search;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FetchingTest {
    private static final Loopback.Handler OSK = answer(200, "text/html", "<h1>Osk</h1>");

    @AutoClose
    final Loopback net = new Loopback();

    @TempDir
    Path cache;

    private Candidates fetch(String... urls) {
        return searchOnce(net.builder(cache).search(finding(urls)));
    }

    @Test
    void aRequestNamesTheOperatorAndNoRunStartsWithoutOne() {
        fetch(net.on("a.test/osk", OSK));

        assertEquals(2, net.requests.size());
        net.requests.forEach(
                request -> assertTrue(request.header("User-Agent").matches("okele/\\S+ \\(curator@example.org\\)")));
        assertThrows(
                InputException.class,
                () -> WebPages.builder(cache).search(finding()).open());
        for (String contact : List.of("", "me", "a@b\r\nX-Other: 1", "(a@b)")) {
            assertThrows(InputException.class, () -> WebPages.builder(cache).contact(contact));
        }
    }

    @Test
    void aSiteBehindAProxyThatRefusesUpgradesIsRead() {
        String page = net.on(
                "a.test/osk",
                (request, exchange) -> (request.header("Upgrade").isEmpty()
                                ? OSK
                                : answer(403, "text/plain", "upgrade_failed"))
                        .answer(request, exchange));
        assertEquals(List.of(page), urls(fetch(page)));
    }

    @Test
    void robotsTxtIsObeyedAfterARedirectToo() {
        net.on(
                "a.test/robots.txt",
                answer(
                        200,
                        "text/plain",
                        "User-agent: *\nDisallow: /\n\nUser-agent: OKELE\nDisallow: /x\nAllow: /x/open"));
        String open = net.on("a.test/x/open", OSK);

        Candidates found = fetch(
                open,
                net.on("a.test/x/shut", OSK),
                net.url("a.test/y/../x/shut"),
                net.on("b.test/moved", redirect(net.url("a.test/x/shut"))));

        assertEquals(List.of(open), urls(found));
        assertEquals(List.of(), found.failures());
        assertTrue(net.requests.stream().noneMatch(request -> request.path().endsWith("shut")));
        assertEquals(1, net.requestsFor("a.test/robots.txt").size());
    }

    @Test
    void nothingIsFetchedWhileRobotsTxtFails() {
        net.on("a.test/robots.txt", answer(503, "text/html", "down"));

        Candidates found = fetch(net.on("a.test/osk", OSK));

        assertTrue(found.failures().get(0).contains("robots.txt: HTTP 503"), found.toString());
        assertEquals(List.of(), net.requestsFor("a.test/osk"));
        assertEquals(Fetcher.ATTEMPTS, net.requestsFor("a.test/robots.txt").size());
    }

    @Test
    void aHostGetsNoMoreConnectionsThanAllowedWhileOthersAreServed() {
        AtomicInteger open = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        CountDownLatch bothHosts = new CountDownLatch(3);
        Loopback.Handler waits = (request, exchange) -> {
            bothHosts.countDown();
            (bothHosts.await(5, TimeUnit.SECONDS) ? OSK : answer(404, "text/html", "")).answer(request, exchange);
        };
        for (int i = 0; i < 6; i++) {
            net.on("a.test/" + i, (request, exchange) -> {
                most.accumulateAndGet(open.incrementAndGet(), Math::max);
                Thread.sleep(30);
                open.decrementAndGet();
                waits.answer(request, exchange);
            });
        }
        net.on("b.test/6", waits);
        List<Entity> lakes = IntStream.range(0, 7).mapToObj(i -> lake("" + i)).toList();
        Search byName = (query, client) ->
                List.of(Hit.of(net.url((query.name().equals("6") ? "b" : "a") + ".test/" + query.name())));

        try (WebPages web = net.builder(cache).search(byName).open()) {
            web.readAhead(lakes, Optional::of)
                    .forEach(lake -> assertEquals(1, web.search(lake).pages().size()));
        }
        assertTrue(most.get() <= 2, most.toString());
    }

    @Test
    void theIntervalAndALongerCrawlDelayAreKept() {
        net.on("b.test/robots.txt", answer(200, "text/plain", "User-agent: *\nCrawl-delay: 0.3"));
        for (Map.Entry<String, Integer> host : Map.of("a", 100, "b", 300).entrySet()) {
            long start = System.nanoTime();
            String[] pages = IntStream.range(0, 3)
                    .mapToObj(i -> net.on(host.getKey() + ".test/" + i, OSK))
                    .toArray(String[]::new);

            searchOnce(net.builder(cache)
                    .search(finding(pages))
                    .politeness(new Politeness(Duration.ofMillis(100), 3, Duration.ofSeconds(9))));

            assertTrue(Iterables.getLast(net.requests).nanos() - start >= 3 * host.getValue() * 1_000_000L);
        }
    }

    @Test
    void retryAfterIsWaitedFor() {
        String url = net.on("a.test/osk", inTurn(answer(429, "text/html", "<p>Slow down", "Retry-After", "1"), OSK));

        assertEquals(List.of(url), urls(fetch(url)));

        List<Loopback.Request> tries = net.requestsFor("a.test/osk");
        assertTrue(tries.get(1).nanos() - tries.get(0).nanos() >= 1_000_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3600", "99999999999999999999999", "Fri, 31 Dec 2900 23:59:59 GMT"})
    void aHostThatAsksForALongPauseIsLeftAlone(String retryAfter) {
        String url = net.on("a.test/osk", answer(503, "text/html", "", "Retry-After", retryAfter));

        try (WebPages web = net.builder(cache).search(finding(url)).open()) {
            assertTrue(web.search(lake("Osk")).failures().get(0).contains("pause"));
            assertThrows(UncheckedIOException.class, () -> web.candidates(lake("Velm")));
        }
        assertEquals(1, net.requestsFor("a.test/osk").size());
    }

    @Test
    void aHostThatNeverAnswersIsNotWaitedForByEveryEntity() {
        String url = net.on("a.test/robots.txt", (request, exchange) -> Thread.sleep(60_000));
        Politeness brief = new Politeness(Duration.ZERO, 1, Duration.ofMillis(50));

        try (WebPages web =
                net.builder(cache).search(finding(url)).politeness(brief).open()) {
            for (int i = 0; i < 30; i++) {
                assertEquals(1, web.search(lake("Osk " + i)).failures().size());
            }
            assertEquals(Fetcher.MAX_UNANSWERED, web.usage().requests());
        }
    }

    @Test
    void aFaultInYourOwnSearchConcernsOnlyItsEntity() {
        String url = net.on("a.test/osk", OSK);
        Search faulty =
                (query, client) -> List.of(Hit.of(List.of(url).get(query.name().equals("Osk") ? 0 : 1)));

        try (WebPages web = net.builder(cache).search(faulty).open()) {
            assertEquals(
                    List.of(url),
                    urls(web.survey(List.of(lake("Velm"), lake("Osk")))
                            .examplePages()
                            .search(lake("Osk"))));
            assertEquals(1, web.usage().learningFailures());
        }
    }

    static Stream<Arguments> faults() throws IOException {
        Loopback.Handler endless = (request, exchange) -> {
            exchange.sendResponseHeaders(200, 0);
            while (!Thread.currentThread().isInterrupted()) {
                exchange.getResponseBody().write(new byte[1 << 16]);
            }
        };
        Loopback.Handler trickle = (request, exchange) -> {
            exchange.sendResponseHeaders(200, 0);
            while (!Thread.currentThread().isInterrupted()) {
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
                Thread.sleep(50);
            }
        };
        Loopback.Handler cutOff = (request, exchange) -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().write("<h1>Osk</h1>Depth: 1".getBytes(StandardCharsets.UTF_8));
            throw new IOException("the connection breaks");
        };
        return Stream.of(
                Arguments.of("HTTP 500, on each of 3", answer(500, "text/html", "<h1>Osk</h1>")),
                Arguments.of("HTTP 429", answer(429, "text/html", "")),
                Arguments.of("more than 5 redirects", redirect("osk")),
                Arguments.of("no HTTP address", redirect("file:///osk.html")),
                Arguments.of("larger than 16 MB", endless),
                Arguments.of(
                        "larger than 16 MB",
                        answer(200, "text/html", Loopback.gzip(new byte[17 << 20]), "Content-Encoding", "gzip")),
                Arguments.of("no whole answer within", trickle),
                Arguments.of("no whole answer within", (Loopback.Handler) (request, exchange) -> Thread.sleep(60_000)),
                Arguments.of("on each of 3", cutOff));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aFaultIsReportedSparesOtherPagesAndIsNotCached(String cause, Loopback.Handler fault) {
        String bad = net.on("a.test/osk", fault);
        String good = net.on("b.test/osk", OSK);
        fetch(good);
        Politeness limits = new Politeness(Duration.ZERO, 2, Duration.ofSeconds(cause.contains("within") ? 1 : 20));

        Candidates found =
                searchOnce(net.builder(cache).search(finding(bad, good)).politeness(limits));

        assertEquals(List.of(good), urls(found));
        assertTrue(
                found.failures().get(0).startsWith(bad)
                        && found.failures().get(0).contains(cause),
                found.toString());
        net.on("a.test/osk", OSK);
        assertEquals(List.of(bad, good), urls(fetch(bad, good)));
    }

    @Test
    void aPageHasItsFinalAddressAndItsOwnEncoding() throws IOException {
        byte[] html = "<h1>Brévanne</h1>".getBytes(StandardCharsets.ISO_8859_1);
        net.on(
                "a.test/lacs/Brévanne 1",
                answer(200, "text/html; charset=windows-1252", Loopback.gzip(html), "Content-Encoding", "gzip"));
        String moved = net.on("a.test/old/1", redirect("../lacs/Br%C3%A9vanne 1#top"));

        Candidates found = fetch(
                moved, net.url("A.TEST/lacs/Brévanne 1"), "javascript:alert(1)", "ftp://a.test/", "http://u:p@a.test/");

        assertEquals(List.of(net.url("a.test/lacs/Br%C3%A9vanne%201")), urls(found));
        assertEquals("Brévanne", found.pages().get(0).document().text());
    }

    @Test
    void missingPagesAndOtherMediaAreAnswersNotFailures() {
        Candidates found = fetch(
                net.on("a.test/pdf", answer(200, "application/pdf", "%PDF Osk")),
                net.on("a.test/login", answer(403, "text/html", "<h1>Osk</h1>")),
                net.url("a.test/missing"));

        assertEquals(new Candidates(List.of(), List.of(), false), found);
    }

    @Test
    void aBarredSiteIsNeverContacted() {
        String barred = net.on("b.test/osk", OSK);

        String moved = net.on("a.test/osk", redirect(barred));
        searchOnce(net.builder(cache).search(finding(barred, moved)).onlyPages(url -> !url.contains("b.test")));

        assertEquals(
                Set.of("a.test"),
                net.requests.stream().map(Loopback.Request::host).collect(Collectors.toSet()));
    }

    @Test
    void closingEndsAWaitingSearchAndLeavesNoThread() throws InterruptedException {
        CountDownLatch asked = new CountDownLatch(1);
        String url = net.on("a.test/osk", (request, exchange) -> {
            asked.countDown();
            Thread.sleep(60_000);
        });
        WebPages web = net.builder(cache).search(finding(url)).open();
        CompletableFuture<Candidates> search = CompletableFuture.supplyAsync(() -> web.search(lake("Osk")));
        asked.await();

        web.close();

        assertThrows(CompletionException.class, search::join);
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().matches("okele-fetch.*")) {
                thread.join(1000);
                assertFalse(thread.isAlive(), thread.getName());
            }
        }
    }
}
