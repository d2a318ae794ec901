package dev.okele.graph.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.okele.core.RefusedException;
import dev.okele.core.Secrets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.GZIPInputStream;

/** Posts to one address: a few at a time, within limits of time and size, and with retries that obey the server. */
final class Courier {
    /** Wikidata allows five, for all programs behind one address. */
    private static final int AT_ONCE = 3;

    private static final int MAX_BYTES = 64 << 20;
    private static final int ERROR_BYTES = 300;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);

    record Reply(String type, ByteArrayInputStream body) {}

    /** A failure that would only come again. */
    private static final class Final extends IOException {
        Final(String message) {
            super(message);
        }
    }

    private final URI address;
    private final String name;
    private final Map<String, String> headers;
    private final Duration timeout;
    private final int retries;
    private final Semaphore slots = new Semaphore(AT_ONCE, true);
    private final AtomicReference<Instant> notBefore = new AtomicReference<>(Instant.MIN);

    /** Once retries have not helped, requests get one attempt each until one succeeds: a batch must not crawl. */
    private volatile boolean isDown;

    Courier(URI address, Map<String, String> headers, Duration timeout, int retries) {
        this.address = address;
        this.name = Secrets.stripWithQuery(address.toString());
        this.headers = Map.copyOf(headers);
        this.timeout = timeout;
        this.retries = retries;
    }

    Reply post(String type, String content, String accept) {
        slots.acquireUninterruptibly();
        try {
            for (int attempt = 0; ; attempt++) {
                try {
                    waitForTurn();
                    Reply reply = send(type, content, accept);
                    isDown = false;
                    return reply;
                } catch (Final failure) {
                    throw failed(failure);
                } catch (IOException failure) {
                    if (attempt == retries || isDown) {
                        isDown = true;
                        throw failed(failure);
                    }
                    pauseFor(FIRST_PAUSE.multipliedBy(1L << Math.min(attempt, 6)));
                }
            }
        } finally {
            slots.release();
        }
    }

    private UncheckedIOException failed(IOException cause) {
        String what = cause instanceof UnknownHostException
                ? "unknown host"
                : Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        String message = name + ": " + what;
        return new UncheckedIOException(message, new IOException(message));
    }

    private void pauseFor(Duration pause) {
        notBefore.accumulateAndGet(Instant.now().plus(pause), Comparators::max);
    }

    private void waitForTurn() throws IOException {
        for (Instant now = Instant.now(), turn = requireNonNull(notBefore.get());
                turn.isAfter(now);
                now = Instant.now(), turn = requireNonNull(notBefore.get())) {
            if (turn.isAfter(now.plus(LONGEST_PAUSE))) {
                throw new Final("the server wants no request before " + turn.truncatedTo(ChronoUnit.SECONDS));
            }
            Uninterruptibles.sleepUninterruptibly(Duration.between(now, turn));
        }
    }

    private Reply send(String type, String content, String accept) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) timeout.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        headers.forEach(connection::setRequestProperty);
        connection.setRequestProperty("Accept", accept);
        connection.setRequestProperty("Accept-Encoding", "gzip");
        connection.setRequestProperty("Content-Type", type);
        connection.setDoOutput(true);
        try {
            try (OutputStream out = connection.getOutputStream()) {
                out.write(content.getBytes(StandardCharsets.UTF_8));
            }
            check(connection);
            try (InputStream body = unpacked(connection, connection.getInputStream())) {
                return new Reply(
                        Strings.nullToEmpty(connection.getContentType()).toLowerCase(Locale.ROOT),
                        read(body, deadline));
            }
        } catch (IOException | RuntimeException failure) {
            connection.disconnect();
            throw failure;
        }
    }

    private void check(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        // Virtuoso marks with either of these what it had found when its time was up.
        if (status == 206 || "S1TAT".equals(connection.getHeaderField("X-SQL-State"))) {
            throw new CutShortException(name + " ran out of time, and gave only part of its answer");
        }
        if (status / 100 == 2) {
            return;
        }
        if (status == 401 || status == 403) {
            throw new RefusedException(name + ": access refused (HTTP " + status + "); "
                    + (headers.containsKey("Authorization")
                            ? "check the credentials"
                            : "it may need credentials, or a contact"));
        }
        if (status / 100 == 3) {
            throw new Final(
                    "redirects to " + Secrets.stripWithQuery(String.valueOf(connection.getHeaderField("Location")))
                            + ", which is not followed; give the final address");
        }
        String message = "HTTP " + status + explanation(connection);
        if (status != 429 && status < 500) {
            throw new Final(message);
        }
        Optional.ofNullable(connection.getHeaderField("Retry-After"))
                .ifPresent(when -> pauseFor(
                        when.strip().matches("\\d{1,9}")
                                ? Duration.ofSeconds(Long.parseLong(when.strip()))
                                : Duration.between(
                                        Instant.now(),
                                        Instant.ofEpochMilli(connection.getHeaderFieldDate("Retry-After", 0)))));
        throw new IOException(message);
    }

    /** The first line of an error in plain text, where servers name a fault in the query. */
    private static String explanation(HttpURLConnection connection) throws IOException {
        InputStream body = connection.getErrorStream();
        if (body == null || !Strings.nullToEmpty(connection.getContentType()).startsWith("text/plain")) {
            return "";
        }
        try (InputStream text = unpacked(connection, body)) {
            return new String(text.readNBytes(ERROR_BYTES), StandardCharsets.UTF_8)
                    .strip()
                    .lines()
                    .findFirst()
                    .map(line -> ": " + CharMatcher.javaIsoControl().replaceFrom(line, ' '))
                    .orElse("");
        }
    }

    private static InputStream unpacked(HttpURLConnection connection, InputStream body) throws IOException {
        return "gzip".equalsIgnoreCase(connection.getContentEncoding()) ? new GZIPInputStream(body) : body;
    }

    private ByteArrayInputStream read(InputStream body, long deadline) throws IOException {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        byte[] part = new byte[1 << 16];
        for (int count = body.read(part); count >= 0; count = body.read(part)) {
            if (whole.size() + count > MAX_BYTES) {
                throw new CutShortException(name + " gave an answer of more than " + (MAX_BYTES >> 20) + " MB");
            }
            if (System.nanoTime() - deadline > 0) {
                throw new SocketTimeoutException("the answer timed out");
            }
            whole.write(part, 0, count);
        }
        return new ByteArrayInputStream(whole.toByteArray());
    }
}
