package dev.okele.extract.web;

import com.google.common.primitives.Chars;
import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.SiteMapURL;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.okele.core.InputException;
import dev.okele.core.Secrets;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Sites;
import dev.okele.http.HttpTransport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hc.core5.http.HttpStatus;

/** Reads a sitemap, and those that it is an index of. */
final class Sitemaps {
    static final int MAX_FILES = 500;
    static final int MAX_ADDRESSES = 1_000_000;

    /**
     * What a sitemap lists.
     *
     * @param failures its files that could not be read, each with the cause
     */
    record Listing(Set<URI> addresses, List<FetchFailure> failures) {}

    /** A refusal has no sitemap. It is not noted as other failures are, or it would hide a cached copy. */
    private record Answer(int status, Optional<AbstractSiteMap> sitemap) {}

    private Sitemaps() {}

    /**
     * Fetches the files one after another.
     *
     * @throws InputException if the address itself is missing or no sitemap, or lists too much
     */
    static Listing read(URI root, Fetcher fetcher, BudgetTracker tracker) {
        Listing listing = new Listing(new LinkedHashSet<>(), new ArrayList<>());
        Set<URI> seen = new HashSet<>(Set.of(root));
        for (Deque<URI> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
            URI file = open.remove();
            // A sitemap may list the pages of other sites too.
            Outage outage = Outage.at(file.toString()).plus(Outage.ANY_SITE);
            BudgetTracker.Result<Answer> result = tracker.runOutsideBudget(new BudgetTracker.Task<>(
                    file.toString(),
                    Addresses.hostGroup(file),
                    outage,
                    meter -> fetcher.get(
                            file,
                            ResourceKind.SITEMAP,
                            Map.of(),
                            meter,
                            reply -> answer(reply, file.equals(root), fetcher))));
            result.failure().ifPresent(listing.failures()::add);
            AbstractSiteMap sitemap = result.value().flatMap(Answer::sitemap).orElse(null);
            result.value().filter(answer -> answer.sitemap().isEmpty()).ifPresent(refused -> {
                FetchFailure failure = new FetchFailure(file + ": HTTP " + refused.status(), outage, false);
                fetcher.failures().add(failure);
                listing.failures().add(failure);
            });
            if (sitemap instanceof SiteMapIndex index) {
                addresses(index.getSitemaps().stream().map(AbstractSiteMap::getUrl))
                        .filter(seen::add)
                        .forEach(open::add);
            } else if (sitemap instanceof SiteMap pages) {
                addresses(pages.getSiteMapUrls().stream().map(SiteMapURL::getUrl))
                        .forEach(listing.addresses()::add);
            }
            if (seen.size() > MAX_FILES || listing.addresses().size() > MAX_ADDRESSES) {
                throw new InputException(String.format(
                        Locale.ROOT,
                        "%s: lists more than %,d sitemaps or %,d pages; name some of its parts instead",
                        root,
                        MAX_FILES,
                        MAX_ADDRESSES));
            }
        }
        return listing;
    }

    private static Stream<URI> addresses(Stream<URL> urls) {
        return urls.flatMap(url -> Addresses.parse(url.toString()).stream());
    }

    private static Answer answer(Reply reply, boolean isRoot, Fetcher fetcher) throws IOException {
        boolean isTransient = reply.isRefusal()
                && fetcher.servingSites().contains(Sites.of(reply.address().toString()));
        return new Answer(reply.status(), isTransient ? Optional.empty() : Optional.of(parse(reply, isRoot)));
    }

    private static AbstractSiteMap parse(Reply reply, boolean isRoot) throws IOException {
        reply.requireAnswer();
        String cause = "HTTP " + reply.status();
        if (reply.status() == HttpStatus.SC_OK) {
            try {
                return new SiteMapParser(false)
                        .parseSiteMap(
                                unpacked(reply.body()),
                                URI.create(Secrets.stripWithQuery(
                                                reply.address().toString()))
                                        .toURL());
            } catch (UnknownFormatException notSitemap) {
                cause = "not a sitemap";
            }
        }
        if (isRoot) {
            throw new InputException(reply.address() + ": " + cause);
        }
        throw new IOException(cause);
    }

    /** The parser would unpack a {@code .gz} file itself, but without a limit. */
    private static byte[] unpacked(byte[] body) throws IOException {
        byte[] bytes = isPacked(body)
                ? HttpTransport.readBody(
                        new GZIPInputStream(new ByteArrayInputStream(body)), ResourceKind.SITEMAP.maxBytes)
                : body;
        if (isPacked(bytes)) {
            throw new IOException("gzipped twice");
        }
        return bytes;
    }

    private static boolean isPacked(byte[] bytes) {
        return bytes.length >= 2 && Chars.fromBytes(bytes[1], bytes[0]) == GZIPInputStream.GZIP_MAGIC;
    }
}
