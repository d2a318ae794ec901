package dev.okele.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HttpTransportTest {
    private static final int LIMIT = 1 << 20;
    private static final HttpHandler EMPTY = exchange -> exchange.sendResponseHeaders(204, -1);

    private final PrintStream standardError = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private HttpServer server;

    @AutoClose
    private final HttpTransport transport = HttpTransport.withSystemSettings("", Duration.ofSeconds(20));

    @BeforeEach
    void start() throws IOException {
        System.setErr(new PrintStream(log, true, UTF_8));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
        System.setErr(standardError);
    }

    private HttpRequest get(String target, Map<String, String> credentials, HttpHandler handler) {
        URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + target);
        server.createContext(address.getPath(), exchange -> {
            try (exchange) {
                handler.handle(exchange);
            }
        });
        return new HttpRequest(address, "*/*", credentials, Optional.empty(), (status, type) -> LIMIT);
    }

    private static HttpHandler gzipped(int bytes) {
        return exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                out.write(new byte[bytes]);
            }
        };
    }

    @Test
    void theLimitIsOnTheDecompressedBody() throws IOException {
        assertEquals(
                LIMIT, transport.send(get("/full", Map.of(), gzipped(LIMIT))).body().length);
        assertThrows(BodyTooLargeException.class, () -> transport.send(get("/over", Map.of(), gzipped(LIMIT + 1))));
    }

    @Test
    void theDeadlineIsForTheLastByte() {
        HttpRequest trickle = get("/", Map.of(), exchange -> {
            exchange.sendResponseHeaders(200, 0);
            for (int i = 0; i < 100; i++) {
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
            }
        });
        try (HttpTransport brief = HttpTransport.withSystemSettings("", Duration.ofMillis(500))) {
            assertThrows(SocketTimeoutException.class, () -> brief.send(trickle));
        }
    }

    @Test
    void aBodyThatBreaksOffIsATransientFailure() {
        HttpRequest cutOff = get("/", Map.of(), exchange -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().write('x');
            throw new IOException("the connection breaks");
        });
        assertThrows(TransientException.class, () -> transport.send(cutOff));
    }

    @Test
    void aConnectionIsUsedAgain() throws IOException {
        List<Integer> ports = new CopyOnWriteArrayList<>();
        HttpRequest request = get("/", Map.of(), exchange -> {
            ports.add(exchange.getRemoteAddress().getPort());
            gzipped(10).handle(exchange);
        });
        transport.send(request);
        transport.send(request);
        assertEquals(List.of(2, 1), List.of(ports.size(), Set.copyOf(ports).size()));
    }

    @Test
    void noSecretReachesTheLog() throws IOException {
        List<String> received = new CopyOnWriteArrayList<>();
        HttpHandler noting = exchange -> {
            received.add(exchange.getRequestHeaders().getFirst("X-Token"));
            EMPTY.handle(exchange);
        };
        HttpRequest request = get("/header", Map.of("X-Token", "hunter2"), noting);
        transport.send(request);
        assertThrows(IOException.class, () -> transport.send(get("/query?api_key=hunter2", Map.of(), noting)));
        assertEquals(List.of("hunter2"), received);
        assertTrue(log.toString(UTF_8).contains("/header"), "the log is on");
        assertFalse((log.toString(UTF_8) + request).contains("hunter2"));
    }

    @Test
    void onlyARequestWithoutCredentialsOrContentFollowsARedirect() throws IOException {
        HttpRequest open = get("/open", Map.of(), EMPTY);
        URI target = open.address().resolve("/moved");
        assertEquals(target, open.redirectedTo(target).address());
        assertThrows(
                IOException.class,
                () -> get("/keyed", Map.of("X-Token", "t"), EMPTY).redirectedTo(target));
        HttpRequest post = new HttpRequest(
                open.address(),
                "*/*",
                Map.of(),
                Optional.of(new HttpRequest.Content("text/plain", "")),
                open.bodyLimit());
        assertThrows(IOException.class, () -> post.redirectedTo(target));
    }

    @Test
    void aDirectTransportIgnoresTheHttpProxy() throws IOException {
        // The server is its own proxy, and can tell by the form of the request's target.
        HttpRequest request = get(
                "/",
                Map.of(),
                exchange ->
                        exchange.sendResponseHeaders(exchange.getRequestURI().isAbsolute() ? 502 : 204, -1));
        Properties usual = (Properties) System.getProperties().clone();
        System.setProperty("http.proxyHost", "127.0.0.1");
        System.setProperty("http.proxyPort", "" + server.getAddress().getPort());
        System.setProperty("http.nonProxyHosts", "");
        try (HttpTransport direct =
                HttpTransport.direct("", Duration.ofSeconds(20), SystemDefaultDnsResolver.INSTANCE)) {
            assertEquals(
                    List.of(204, 502),
                    List.of(
                            direct.send(request).status(),
                            transport.send(request).status()));
        } finally {
            System.setProperties(usual);
        }
    }
}
