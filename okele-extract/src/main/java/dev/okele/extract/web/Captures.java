package dev.okele.extract.web;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Page;
import dev.okele.extract.pages.HtmlBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.core5.http.HttpStatus;
import org.jsoup.Jsoup;

/** Fetches pages, and makes them into {@link Page}s that are read from the cache when they are needed. Thread-safe. */
final class Captures {
    /** What came of asking for a page. */
    enum Status {
        READ,
        /** The site says that there is no such page. */
        GONE,
        /** It is closed to robots, was refused, or is not HTML. */
        CLOSED
    }

    /** The answer at the end of any redirects. */
    record Capture(Status status, URI address, Instant date, Optional<FetchFailure> refusal) {}

    private final Fetcher fetcher;
    private final Cache<Capture, Page> pages =
            CacheBuilder.newBuilder().softValues().build();
    private final Set<URI> read = ConcurrentHashMap.newKeySet();
    private final Set<URI> closed = ConcurrentHashMap.newKeySet();

    Captures(Fetcher fetcher) {
        this.fetcher = fetcher;
    }

    Account.Task<Capture> task(URI address) {
        return new Account.Task<>(
                address.toString(), Addresses.operator(address), Outage.at(address.toString()), meter -> {
                    Capture capture = fetch(address, meter);
                    if (capture.refusal().isPresent()) {
                        fetcher.failures().add(capture.refusal().get());
                    } else if (capture.status() != Status.GONE) {
                        (capture.status() == Status.READ ? read : closed).add(capture.address());
                    }
                    return capture;
                });
    }

    /** Why a page's task gave no answer, if it failed or was refused. */
    static Optional<FetchFailure> failure(Account.Result<Capture> result) {
        return result.failure().or(() -> result.value().flatMap(Capture::refusal));
    }

    Page page(Capture capture) {
        String url = capture.address().toString();
        return pages.asMap()
                .computeIfAbsent(
                        capture,
                        unused -> Page.lazy(url, Optional.of(capture.date()), () -> Jsoup.parse(html(capture), url)));
    }

    String html(Capture capture) {
        try {
            Reply reply = fetcher.cache()
                    .findContent(Purpose.PAGE, capture.address(), capture.date()::equals)
                    .orElseThrow(() -> new IOException("it is no longer in the cache"));
            return HtmlBytes.decode(reply.body(), reply.contentType());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    int readCount() {
        return read.size();
    }

    int closedCount() {
        return closed.size();
    }

    private Capture fetch(URI address, Meter meter) throws IOException {
        try {
            return fetcher.get(
                    address,
                    Purpose.PAGE,
                    Map.of(),
                    meter,
                    reply -> new Capture(
                            status(reply),
                            reply.address(),
                            reply.date(),
                            Optional.of(reply)
                                    .filter(Reply::isRefusal)
                                    .map(refused -> FetchFailure.refusal(address, refused))));
        } catch (BarredException barred) {
            return new Capture(Status.CLOSED, address, Instant.EPOCH, Optional.empty());
        }
    }

    private static Status status(Reply reply) throws IOException {
        if (reply.body().length == 0) {
            boolean isGone = reply.status() == HttpStatus.SC_NOT_FOUND || reply.status() == HttpStatus.SC_GONE;
            return isGone ? Status.GONE : Status.CLOSED;
        }
        // Bytes that are no text fail here, where the failure is reported, and not while an extractor learns.
        HtmlBytes.decode(reply.body(), reply.contentType());
        return Status.READ;
    }
}
