package dev.okele.graph.store;

import com.google.common.base.CharMatcher;
import dev.okele.core.RefusedException;
import dev.okele.core.Secrets;
import dev.okele.http.BodyTooLargeException;
import dev.okele.http.HostThrottle;
import dev.okele.http.HttpRequest;
import dev.okele.http.HttpResponse;
import dev.okele.http.HttpTransport;
import dev.okele.http.RetryPolicy;
import dev.okele.http.TransientException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Posts to one SPARQL endpoint, and decides which responses are answers, partial answers or failures. Thread-safe. */
final class SparqlHttpClient implements Closeable {
    /** Wikidata allows five queries at once, for all programs behind one address. */
    private static final HostThrottle.Limits LIMITS =
            new HostThrottle.Limits(3, Duration.ZERO, Duration.ofMinutes(2), Integer.MAX_VALUE);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final int MAX_BYTES = 64 << 20;
    private static final int ERROR_BYTES_SHOWN = 300;
    private static final int PARTIAL_CONTENT = 206;
    private static final int SERVER_ERROR = 500;

    private final URI address;
    private final String name;
    private final Map<String, String> credentials;
    private final HttpTransport transport;
    private final int retries;
    private final HostThrottle throttle = new HostThrottle(LIMITS);

    /** Once retries have not helped, each request gets one attempt until one succeeds, so that a batch fails fast. */
    private volatile boolean isDown;

    SparqlHttpClient(URI address, Map<String, String> credentials, HttpTransport transport, int retries) {
        this.address = URI.create(address.toASCIIString());
        this.name = Secrets.stripWithQuery(address.toString());
        this.credentials = credentials;
        this.transport = transport;
        this.retries = retries;
    }

    /**
     * A successful and whole response.
     *
     * @throws CutShortException if the server gave only part of its answer, or too large a one
     * @throws RefusedException if it denied access
     * @throws UncheckedIOException if it failed in another way
     */
    HttpResponse post(String mediaType, String content, String accept) {
        HttpRequest request = new HttpRequest(
                address,
                accept,
                credentials,
                Optional.of(new HttpRequest.Content(mediaType, content)),
                (status, type) -> wantsBody(status, type) ? MAX_BYTES : 0);
        try {
            HttpResponse response = new RetryPolicy(isDown ? 1 : 1 + retries, FIRST_PAUSE)
                    .run(() -> checked(throttle.send(() -> send(request))));
            isDown = false;
            return response;
        } catch (IOException failure) {
            if (failure instanceof TransientException) {
                isDown = true;
            }
            // The cause is left out, since its own causes may quote the address with its query.
            String message = name + ": " + failure.getMessage();
            throw new UncheckedIOException(message, new IOException(message));
        }
    }

    /** Of a failure, only plain text is read: that is where servers name a fault in the query. */
    private static boolean wantsBody(int status, String contentType) {
        return status / 100 == 2
                ? status != PARTIAL_CONTENT
                : status >= 400 && !HttpResponse.isRefusal(status) && contentType.startsWith("text/plain");
    }

    /** A run cannot do without its knowledge base, so unlike a page it is asked again after a time-out too. */
    private HttpResponse send(HttpRequest request) throws TransientException {
        try {
            return transport.send(request);
        } catch (BodyTooLargeException tooLarge) {
            throw new CutShortException(name + " gave an answer " + tooLarge.getMessage());
        } catch (UnknownHostException unknown) {
            throw new TransientException(new IOException("unknown host"));
        } catch (IOException failure) {
            throw new TransientException(failure);
        }
    }

    private HttpResponse checked(HttpResponse response) throws IOException {
        int status = response.status();
        // Virtuoso marks with either of these what it had found when its time was up.
        if (status == PARTIAL_CONTENT || response.header("X-SQL-State").equals(Optional.of("S1TAT"))) {
            throw CutShortException.timeOut(name + " ran out of time, and gave only part of its answer");
        }
        if (status / 100 == 2) {
            return response;
        }
        // Blazegraph's answer if its time is up before the first row. The same query would take as long again.
        if (status == SERVER_ERROR
                && new String(response.body(), StandardCharsets.UTF_8).contains("TimeoutException")) {
            throw CutShortException.timeOut(name + " ran out of time");
        }
        if (HttpResponse.isRefusal(status)) {
            throw new RefusedException(name + ": access refused (HTTP " + status + "); "
                    + (credentials.isEmpty() ? "it may need credentials, or a contact" : "check the credentials"));
        }
        if (status / 100 == 3) {
            throw new IOException("redirects to "
                    + Secrets.stripWithQuery(response.header("Location").orElse("nowhere"))
                    + ", which is not followed; give the final address");
        }
        IOException failure = new IOException("HTTP " + status + firstLine(response.body()));
        throw HttpResponse.isTransient(status) ? new TransientException(failure) : failure;
    }

    private static String firstLine(byte[] error) {
        return new String(error, 0, Math.min(error.length, ERROR_BYTES_SHOWN), StandardCharsets.UTF_8)
                .strip()
                .lines()
                .findFirst()
                .map(line -> ": " + CharMatcher.javaIsoControl().replaceFrom(line, ' '))
                .orElse("");
    }

    @Override
    public void close() {
        transport.close();
    }
}
