package dev.okele.graph.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.okele.core.InputException;
import dev.okele.core.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SparqlEndpointTest {
    private static final String JSON = "application/sparql-results+json";
    private static final String ROW = "{\"s\":{\"type\":\"uri\",\"value\":\"urn:a\"}}";
    private static final String END = "{\"endOfAnswer\":{\"type\":\"literal\",\"value\":\"1\"}}";
    private static final String START = "{\"head\":{\"vars\":[\"s\",\"endOfAnswer\"]},\"results\":{\"bindings\":[";
    private static final String WHOLE = START + ROW + "," + END + "]}}";

    private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
    private final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                requests.add(exchange);
                Objects.requireNonNullElse(script.poll(), reply(200, JSON, WHOLE))
                        .handle(exchange);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static HttpHandler reply(int status, String type, String body, String... header) {
        return exchange -> {
            exchange.getResponseHeaders().add("Content-Type", type);
            if (header.length > 0) {
                exchange.getResponseHeaders().add(header[0], header[1]);
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
        };
    }

    private SparqlEndpoint.Builder endpoint() {
        return SparqlEndpoint.builder("http://127.0.0.1:" + server.getAddress().getPort() + "/sparql")
                .retries(1);
    }

    private static int rows(TripleStore store) {
        return store.select("SELECT ?s { ?s ?p ?o }").size();
    }

    private static String failure(TripleStore store) {
        return assertThrows(UncheckedIOException.class, () -> rows(store)).getMessage();
    }

    @Test
    void aRequestCarriesTheContactAndTheCredentials() {
        assertEquals(
                1,
                rows(endpoint()
                        .contact("me@example.org")
                        .credentials("ann", "sécret")
                        .build()));
        assertTrue(requests.get(0).getRequestHeaders().getFirst("User-Agent").endsWith(" (me@example.org)"));
        assertEquals(
                "Basic YW5uOnPDqWNyZXQ=", requests.get(0).getRequestHeaders().getFirst("Authorization"));
    }

    @Test
    void everyWayOfCuttingAnAnswerShortIsNoticed() {
        script.addAll(List.of(
                reply(200, JSON, START + ROW + "]}}"),
                reply(200, JSON, START + ROW + ",{\"s\":SPARQL-QUERY: java.util.concurrent.TimeoutException"),
                reply(200, JSON, WHOLE, "X-SQL-State", "S1TAT"),
                reply(206, JSON, WHOLE),
                reply(500, "text/plain", "SPARQL-QUERY: queryStr=SELECT\njava.util.concurrent.TimeoutException"),
                exchange -> {
                    exchange.sendResponseHeaders(200, 0);
                    while (true) {
                        exchange.getResponseBody().write(new byte[1 << 16]);
                    }
                }));
        TripleStore store = endpoint().build();
        for (boolean isTimeOut : List.of(false, true, true, true, true, false)) {
            assertEquals(
                    isTimeOut,
                    assertThrows(CutShortException.class, () -> rows(store)).isTimeOut());
        }
        assertEquals(1, rows(store));
    }

    @Test
    void aBusyServerIsAskedAgainWhenItSays() {
        script.add(reply(429, "text/html", "<h1>Slow down</h1>", "Retry-After", "1"));
        Instant before = Instant.now();
        assertEquals(1, rows(endpoint().build()));
        assertFalse(Instant.now().isBefore(before.plusSeconds(1)));
    }

    @Test
    void aSilentServerIsAskedAgain() {
        script.add(exchange -> Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(3)));
        assertEquals(1, rows(endpoint().timeout(Duration.ofSeconds(1)).build()));
        assertEquals(2, requests.size());
    }

    @Test
    void aLongRetryAfterFailsWithoutAnotherRequest() {
        script.add(reply(429, "text/html", "", "Retry-After", "Fri, 31 Dec 2999 23:59:59 GMT"));
        TripleStore store = endpoint().build();
        assertTrue(failure(store).contains("a pause of more than 120 s"));
        failure(store);
        assertEquals(1, requests.size());
    }

    @Test
    void retriesAreBoundedAndStopWhileTheServerIsDown() {
        script.addAll(Collections.nCopies(3, reply(503, "text/plain", "Out of order\nat line 1")));
        TripleStore store = endpoint().build();
        assertTrue(failure(store).endsWith("HTTP 503: Out of order"));
        failure(store);
        assertEquals(3, requests.size());
        assertEquals(1, rows(store));
    }

    @Test
    void htmlARedirectASilenceAndADeadServerAreFailures() {
        script.addAll(List.of(
                reply(200, "text/html", "<p>Maintenance"),
                reply(302, "text/html", "", "Location", "/sparql"),
                exchange -> Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2))));
        TripleStore store = endpoint().retries(0).build();
        assertTrue(failure(store).contains("'text/html', not with SPARQL results"));
        assertTrue(failure(store).contains("redirects to /sparql"));
        assertTrue(failure(endpoint().retries(0).timeout(Duration.ofMillis(200)).build())
                .contains("no whole answer within 0.2 s"));
        server.stop(0);
        assertTrue(failure(store).startsWith("http://127.0.0.1"));
    }

    @Test
    void refusedCredentialsAreBadInputAndNeverShown() {
        script.add(reply(401, "text/plain", "bad token hunter2"));
        String refused = assertThrows(
                        RefusedException.class,
                        () -> rows(endpoint().bearerToken("hunter2").build()))
                .getMessage();
        assertTrue(refused.contains("access refused") && !refused.contains("hunter2"), refused);
        assertEquals(1, requests.size());
        assertFalse(assertThrows(InputException.class, () -> SparqlEndpoint.builder("http://ann:hunter2@127.0.0.1/"))
                .getMessage()
                .contains("hunter2"));
        assertThrows(InputException.class, () -> endpoint().contact("me\r\nX-Evil: 1"));
    }

    @Test
    void aKeyInTheAddressIsSentButNeverShown() {
        String address = "http://127.0.0.1:" + server.getAddress().getPort() + "/sparql";
        TripleStore store =
                SparqlEndpoint.builder(address + "?key=hunter2").retries(0).build();
        script.addAll(List.of(
                reply(503, "text/html", ""),
                reply(403, "text/html", ""),
                reply(200, "text/html", ""),
                reply(200, JSON, START + "]}}"),
                reply(301, "text/html", "", "Location", "/query?key=hunter2")));
        while (!script.isEmpty()) {
            String message = Throwables.getStackTraceAsString(assertThrows(RuntimeException.class, () -> rows(store)));
            assertTrue(message.contains(address) && !message.contains("hunter2"), message);
        }
        assertEquals("key=hunter2", requests.get(0).getRequestURI().getQuery());
        assertEquals(address, store.toString());
        for (String refused : List.of(
                "http://ann:hunter2/x@127.0.0.1/", address + "?key=hunter2 x", "ftp://127.0.0.1/?key=hunter2")) {
            assertFalse(Throwables.getStackTraceAsString(
                            assertThrows(InputException.class, () -> SparqlEndpoint.builder(refused)))
                    .contains("hunter2"));
        }
    }

    @Test
    void aLoginPageDoesNotPassForAnUpdate() {
        script.add(reply(200, "text/html", "<FORM><input name=password></FORM>"));
        assertThrows(InputException.class, () -> endpoint().build().update("INSERT DATA {}"));
    }
}
