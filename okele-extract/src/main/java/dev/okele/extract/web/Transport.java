package dev.okele.extract.web;

import com.google.common.base.CharMatcher;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.okele.core.RefusedException;
import dev.okele.core.Secrets;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one HTTP request, within a time and a size. It follows no redirect, keeps no cookie and uses no proxy. */
final class Transport implements Closeable {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int LONGEST_HEADER = 64 << 10;
    private static final int MAX_HEADERS = 500;
    private static final long LONGEST_RETRY_SECONDS = Duration.ofDays(365).toSeconds();

    /** HttpClient writes every header to these, at DEBUG. */
    private static final List<String> HEADER_LOGS =
            List.of("org.apache.hc.client5.http.headers", "org.apache.hc.client5.http.wire");

    /** And the request's line to this one. */
    private static final Logger REQUEST_LOG =
            LoggerFactory.getLogger("org.apache.hc.client5.http.impl.classic.MainClientExec");

    private final CloseableHttpClient client;
    private final Duration timeout;
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("okele-timeout")
                    .build());

    Transport(String userAgent, Duration timeout, AddressGuard guard) {
        this.timeout = timeout;
        alarms.setRemoveOnCancelPolicy(true);
        Http1Config limits = Http1Config.custom()
                .setMaxLineLength(LONGEST_HEADER)
                .setMaxHeaderCount(MAX_HEADERS)
                .build();
        client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(guard)
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(limits)
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.of(timeout))
                                .setSocketTimeout(Timeout.of(timeout))
                                .build())
                        .setMaxConnTotal(2 * HostQueues.THREADS)
                        .setMaxConnPerRoute(HostQueues.THREADS)
                        .build())
                .setRoutePlanner(new DefaultRoutePlanner(null))
                // Envoy answers the offer to upgrade to TLS with 403, which would pass for a closed page.
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
                .setUserAgent(userAgent)
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .build();
    }

    /** The reply, whose cost is its response time but at least {@code leastCost}. */
    Reply get(URI address, Purpose purpose, Map<String, String> secrets, Duration leastCost) throws IOException {
        if (!secrets.isEmpty() && isLoggingHeaders()) {
            throw new RefusedException(
                    "the key would be logged; set these loggers to INFO: " + String.join(", ", HEADER_LOGS));
        }
        if ((REQUEST_LOG.isDebugEnabled() || isLoggingHeaders())
                && !Secrets.strip(address.toString()).equals(address.toString())) {
            throw new IOException("a secret in its address would be logged; set org.apache.hc.client5.http to INFO");
        }
        HttpGet request = new HttpGet(address);
        request.setHeader(HttpHeaders.ACCEPT, purpose.accept);
        request.setHeader(HttpHeaders.ACCEPT_ENCODING, "gzip");
        secrets.forEach(request::setHeader);
        Stopwatch watch = Stopwatch.createStarted();
        // A socket's time-out does not stop a body that trickles for ever.
        Future<?> alarm = alarms.schedule(request::cancel, timeout.toNanos(), TimeUnit.NANOSECONDS);
        try {
            ClassicHttpResponse response = client.executeOpen(null, request, null);
            String type = CharMatcher.inRange(' ', '~')
                    .retainFrom(header(response, HttpHeaders.CONTENT_TYPE).orElse(""));
            byte[] body = new byte[0];
            if (response.getEntity() != null && purpose.wantsBody(response.getCode(), type)) {
                body = purpose.read(response.getEntity().getContent());
                response.close();
            }
            return new Reply(
                    address,
                    response.getCode(),
                    type,
                    location(address, response),
                    header(response, HttpHeaders.RETRY_AFTER).flatMap(Transport::delay),
                    Instant.now().truncatedTo(ChronoUnit.MILLIS),
                    Comparators.max(watch.elapsed(), leastCost).truncatedTo(ChronoUnit.MILLIS),
                    body);
        } catch (IOException | IllegalStateException failure) {
            // HttpClient throws the latter when a request is cancelled between two of its steps.
            if (request.isCancelled() || failure instanceof InterruptedIOException) {
                throw new SocketTimeoutException("no whole answer within " + timeout.toMillis() / 1000.0 + " s");
            }
            throw failure;
        } finally {
            alarm.cancel(false);
            // Closing would read an unwanted or endless body to its end.
            request.cancel();
        }
    }

    private static boolean isLoggingHeaders() {
        return HEADER_LOGS.stream().map(LoggerFactory::getLogger).anyMatch(Logger::isDebugEnabled);
    }

    private static Optional<URI> location(URI address, ClassicHttpResponse response) throws IOException {
        if (!REDIRECTS.contains(response.getCode())) {
            return Optional.empty();
        }
        return Optional.of(header(response, HttpHeaders.LOCATION)
                .map(raw -> new String(raw.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8))
                .flatMap(target -> Addresses.resolve(address, target))
                .orElseThrow(() -> new IOException("a redirect to no HTTP address")));
    }

    private static Optional<Duration> delay(String retryAfter) {
        if (retryAfter.matches("\\d+")) {
            return Optional.of(Duration.ofSeconds(
                    (long) Math.min(Double.parseDouble(retryAfter), (double) LONGEST_RETRY_SECONDS)));
        }
        return Optional.ofNullable(DateUtils.parseStandardDate(retryAfter))
                .map(date -> Duration.between(Instant.now(), date))
                .map(wait -> Comparators.min(
                        Comparators.max(wait, Duration.ZERO), Duration.ofSeconds(LONGEST_RETRY_SECONDS)));
    }

    private static Optional<String> header(ClassicHttpResponse response, String name) {
        return Optional.ofNullable(response.getFirstHeader(name))
                .map(Header::getValue)
                .map(String::strip);
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
        alarms.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(alarms);
    }
}
