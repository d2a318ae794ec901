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
final class PageDownloader {
    /** What came of asking for a page. */
    enum Status {
        READ,
        /** The site says that there is no such page. */
        GONE,
        /** It is closed to robots, was refused, or is not HTML. */
        CLOSED
    }

    /** The answer at the end of any redirects. */
    record Download(Status status, URI address, Instant date, Optional<FetchFailure> refusal) {}

    private final Fetcher fetcher;
    private final Cache<Download, Page> pages =
            CacheBuilder.newBuilder().softValues().build();
    private final Set<URI> read = ConcurrentHashMap.newKeySet();
    private final Set<URI> closed = ConcurrentHashMap.newKeySet();

    PageDownloader(Fetcher fetcher) {
        this.fetcher = fetcher;
    }

    BudgetTracker.Task<Download> task(URI address) {
        return new BudgetTracker.Task<>(
                address.toString(), Addresses.hostGroup(address), Outage.at(address.toString()), meter -> {
                    Download download = fetch(address, meter);
                    if (download.refusal().isPresent()) {
                        fetcher.failures().add(download.refusal().get());
                    } else if (download.status() != Status.GONE) {
                        (download.status() == Status.READ ? read : closed).add(download.address());
                    }
                    return download;
                });
    }

    /** Why a page's task gave no answer, if it failed or was refused. */
    static Optional<FetchFailure> failure(BudgetTracker.Result<Download> result) {
        return result.failure().or(() -> result.value().flatMap(Download::refusal));
    }

    Page page(Download download) {
        String url = download.address().toString();
        return pages.asMap()
                .computeIfAbsent(
                        download,
                        unused -> Page.lazy(url, Optional.of(download.date()), () -> Jsoup.parse(html(download), url)));
    }

    String html(Download download) {
        try {
            Reply reply = fetcher.cache()
                    .findContent(ResourceKind.PAGE, download.address(), download.date()::equals)
                    .orElseThrow(() -> new IOException("it is no longer in the cache"));
            return HtmlBytes.decode(reply.body(), reply.contentType(), reply.contentLanguage());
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

    private Download fetch(URI address, CostMeter meter) throws IOException {
        try {
            return fetcher.get(
                    address,
                    ResourceKind.PAGE,
                    Map.of(),
                    meter,
                    reply -> new Download(
                            status(reply),
                            reply.address(),
                            reply.date(),
                            Optional.of(reply)
                                    .filter(Reply::isRefusal)
                                    .map(refused -> FetchFailure.refusal(address, refused))));
        } catch (DisallowedException disallowed) {
            return new Download(Status.CLOSED, address, Instant.EPOCH, Optional.empty());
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
