package dev.okele.cli;

import com.google.common.base.Strings;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/** An invented site on a port of the loopback address. Where its content is null, it answers 404. */
final class WebSite implements AutoCloseable {
    final AtomicInteger requests = new AtomicInteger();
    volatile int status = 200;

    /** The addresses that get the {@link #status}; the others get 200. */
    volatile Predicate<URI> affected = uri -> true;

    private final HttpServer server;

    WebSite(Function<URI, String> content) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            String body = content.apply(exchange.getRequestURI());
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(
                    body == null ? 404 : affected.test(exchange.getRequestURI()) ? status : 200, 0);
            exchange.getResponseBody().write(Strings.nullToEmpty(body).getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
