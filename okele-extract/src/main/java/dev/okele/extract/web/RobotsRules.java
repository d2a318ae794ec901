package dev.okele.extract.web;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import dev.okele.http.HttpTransport;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;

/** The parsed robots.txt (RFC 9309) of the sites that were last asked about. Thread-safe. */
final class RobotsRules {
    /** How old a cached file may be. With the hour for which its parsed rules are kept, that is the RFC's limit of a day. */
    static final Duration MAX_AGE = Duration.ofHours(23);

    /** Gets a site's file, and parses it. */
    @FunctionalInterface
    interface Loader {
        BaseRobotRules load(URI file, Fetcher.Reader<BaseRobotRules> parser) throws IOException;
    }

    private final Loader loader;
    private final BiConsumer<URI, Duration> onCrawlDelay;
    private final Duration longestCrawlDelay;
    private final Cache<URI, BaseRobotRules> byFile = CacheBuilder.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    /** A site with a {@code Crawl-delay} over {@code longestCrawlDelay} allows nothing. */
    RobotsRules(Loader loader, BiConsumer<URI, Duration> onCrawlDelay, Duration longestCrawlDelay) {
        this.loader = loader;
        this.onCrawlDelay = onCrawlDelay;
        this.longestCrawlDelay = longestCrawlDelay;
    }

    /**
     * Whether the page may be fetched.
     *
     * @throws IOException if its site's robots.txt fails
     */
    boolean allows(URI page) throws IOException {
        URI file = page.resolve("/robots.txt");
        BaseRobotRules rules = byFile.getIfPresent(file);
        if (rules == null) {
            try {
                rules = loader.load(file, this::parse);
            } catch (IOException failure) {
                throw new IOException("robots.txt: " + failure.getMessage(), failure);
            }
            if (!rules.isAllowNone()) {
                onCrawlDelay.accept(page, Duration.ofMillis(Math.max(0, rules.getCrawlDelay())));
            }
            byFile.put(file, rules);
        }
        return rules.isAllowed(page.toString());
    }

    /** A missing file has no body here, and so allows everything. */
    private BaseRobotRules parse(Reply reply) {
        return new SimpleRobotRulesParser(longestCrawlDelay.toMillis(), 0)
                .parseContent(
                        reply.address().toString(), reply.body(), reply.contentType(), List.of(HttpTransport.PRODUCT));
    }
}
