package dev.okele.extract.web;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import dev.okele.core.RefusedException;
import dev.okele.core.page.Sites;
import dev.okele.extract.search.Client;
import dev.okele.http.HostThrottle;
import dev.okele.http.HttpRequest;
import dev.okele.http.HttpResponse;
import dev.okele.http.HttpTransport;
import dev.okele.http.RetryPolicy;
import dev.okele.http.TransientException;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gets an address from the cache or else the network, through redirects and retries, as robots.txt allows. Thread-safe. */
final class Fetcher implements Closeable {
    static final int MAX_REDIRECTS = 5;
    static final int ATTEMPTS = 3;

    /** After so many requests in a row without an answer, a host's other requests fail for a while. */
    static final int MAX_UNANSWERED = 10;

    /** The longest {@code Retry-After} or {@code Crawl-delay} that is waited for. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    /** RFC 9309's limit. The parsed rules are kept for an hour of it. */
    private static final Duration ROBOTS_AGE = Duration.ofHours(23);

    private static final int ROBOTS_KEPT = 1000;

    /** How long a site that has never served a page is left alone after it refused one. */
    private static final Duration REFUSAL_AGE = Duration.ofDays(1);

    /** Makes sense of the reply at the end of the redirects. Nothing is cached unless it returns. */
    @FunctionalInterface
    interface Reader<T> {
        T read(Reply reply) throws IOException;
    }

    private final WarcCache cache;
    private final ServingSites servingSites;
    private final Set<FetchFailure> failures = ConcurrentHashMap.newKeySet();
    private final @Nullable HttpTransport transport;
    private final Politeness politeness;
    private final RetryPolicy retries;
    private final Duration maxAge;
    private final Predicate<String> isWanted;
    private final Instant opened = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private final Map<String, HostThrottle> throttles = new ConcurrentHashMap<>();
    private final Interner<String> locks = Interners.newWeakInterner();
    private final Cache<URI, BaseRobotRules> robots = CacheBuilder.newBuilder()
            .maximumSize(ROBOTS_KEPT)
            .expireAfterWrite(Duration.ofHours(1))
            .build();
    private final AtomicLong requests = new AtomicLong();
    private volatile @Nullable RefusedException refusal;

    /** Without a transport it is offline. {@code isWanted} is asked of the address of every page and redirect. */
    Fetcher(
            WarcCache cache,
            @Nullable HttpTransport transport,
            Politeness politeness,
            Duration maxAge,
            Predicate<String> isWanted) {
        this.cache = cache;
        servingSites = new ServingSites(cache);
        this.transport = transport;
        this.politeness = politeness;
        retries = new RetryPolicy(ATTEMPTS, politeness.interval().multipliedBy(2));
        this.maxAge = maxAge;
        this.isWanted = isWanted;
    }

    boolean isOffline() {
        return transport == null;
    }

    boolean isWanted(URI page) {
        return isWanted.test(page.toString());
    }

    boolean isCachedOrBarred(URI page) {
        try {
            return cache.find(Purpose.PAGE, page, date -> true).isPresent()
                    || !rules(page).isAllowed(page.toString());
        } catch (IOException rulesNotCached) {
            return false;
        }
    }

    WarcCache cache() {
        return cache;
    }

    ServingSites servingSites() {
        return servingSites;
    }

    /** Every failure and refusal so far. Whoever meets one adds it. */
    Set<FetchFailure> failures() {
        return failures;
    }

    long requests() {
        return requests.get();
    }

    /** A client for a search, whose costs go to the meter. */
    Client client(Meter meter) {
        return new Client() {
            @Override
            public <T> T get(URI address, Map<String, String> secrets, Client.Reader<T> reader) throws IOException {
                return Fetcher.this.get(
                        address,
                        Purpose.SERVICE,
                        secrets,
                        meter,
                        reply -> reader.read(reply.status(), new String(reply.body(), StandardCharsets.UTF_8)));
            }
        };
    }

    /**
     * What the reader makes of the address.
     *
     * @throws BarredException if it is a page that must not be fetched
     * @throws RefusedException if a reader has thrown one, now or earlier
     */
    <T> T get(URI address, Purpose purpose, Map<String, String> secrets, Meter meter, Reader<T> reader)
            throws IOException {
        // Whoever wants the same address meanwhile waits, and then finds it in the cache.
        synchronized (locks.intern(purpose + " " + address)) {
            // Only the last attempt is charged, since the cache will not repeat the others.
            Deque<Reply> chain = new ArrayDeque<>();
            try {
                return retries.run(() -> {
                    chain.clear();
                    return follow(purpose.request(address, secrets), purpose, reader, chain);
                });
            } catch (RefusedException refused) {
                refusal = refused;
                throw refused;
            } catch (TransientException failure) {
                throw new IOException(failure.getMessage() + ", on each of " + ATTEMPTS + " attempts", failure);
            } catch (SocketTimeoutException failure) {
                meter.add(politeness.timeout());
                throw failure;
            } finally {
                chain.forEach(meter::add);
            }
        }
    }

    /** One attempt, whose replies are added to {@code chain}. */
    private <T> T follow(HttpRequest first, Purpose purpose, Reader<T> reader, Deque<Reply> chain) throws IOException {
        List<Reply> fresh = new ArrayList<>();
        walk(first, purpose, date -> isFresh(purpose, date), chain, fresh);
        if (purpose != Purpose.SERVICE && chain.getLast().isRefusal()) {
            Optional<Reply> copy = chain.stream()
                    .flatMap(hop -> cache.findContent(purpose, hop.address(), date -> isFresh(purpose, date)).stream())
                    .findFirst();
            if (copy.isPresent()) {
                chain.clear();
                chain.add(copy.get());
            } else if (fresh.size() < chain.size() && isWorthAskingAgain(chain)) {
                chain.clear();
                fresh.clear();
                walk(first, purpose, date -> false, chain, fresh);
            }
        }
        Reply last = chain.getLast();
        T result;
        try {
            result = reader.read(last);
            last.requireAnswer();
        } catch (IOException failure) {
            // MediaWiki refuses for maxlag with status 200 and a Retry-After.
            throw last.isFailure() || last.retryAfter().isPresent() ? new TransientException(failure) : failure;
        }
        keep(purpose, fresh);
        return result;
    }

    /** Follows the redirects, with the cached replies whose dates pass. Those from the network go to {@code fresh} too. */
    private void walk(
            HttpRequest first, Purpose purpose, Predicate<Instant> isUsable, Deque<Reply> chain, List<Reply> fresh)
            throws IOException {
        HttpRequest request = first;
        while (true) {
            try {
                chain.add(hop(request, purpose, isUsable, fresh));
            } catch (BarredException barred) {
                keep(purpose, fresh);
                throw barred;
            }
            Optional<URI> target = chain.getLast().location();
            if (target.isEmpty()) {
                return;
            }
            request = request.redirectedTo(target.get());
            if (chain.size() > MAX_REDIRECTS) {
                throw new IOException("more than " + MAX_REDIRECTS + " redirects");
            }
        }
    }

    /** Whether a cached refusal may have passed. What this run fetched for others counts only against its own refusals. */
    private boolean isWorthAskingAgain(Deque<Reply> chain) {
        Instant date = chain.getLast().date();
        Predicate<String> hasServed = date.isBefore(opened) ? servingSites::contains : servingSites::containsByNow;
        return !isOffline()
                && (date.isBefore(Instant.now().minus(REFUSAL_AGE))
                        || chain.stream()
                                .map(hop -> Sites.of(hop.address().toString()))
                                .anyMatch(hasServed));
    }

    private Reply hop(HttpRequest request, Purpose purpose, Predicate<Instant> isUsable, List<Reply> fresh)
            throws IOException {
        URI address = request.address();
        if (purpose == Purpose.PAGE && !isWanted(address)) {
            throw new BarredException("its site is barred");
        }
        Optional<Reply> cached = cache.find(purpose, address, isUsable);
        if (cached.isPresent()) {
            return cached.get();
        }
        if (purpose == Purpose.PAGE && !rules(address).isAllowed(address.toString())) {
            throw new BarredException("robots.txt bars it");
        }
        Reply reply = send(request);
        fresh.add(reply);
        return reply;
    }

    private Reply send(HttpRequest request) throws IOException {
        HttpTransport network = transport;
        if (network == null) {
            throw new IOException("not in the cache, and the run is offline");
        }
        HostThrottle throttle = throttle(request.address());
        HttpResponse response = throttle.send(() -> {
            checkNotRefused();
            requests.incrementAndGet();
            return network.send(request);
        });
        return Reply.of(request.address(), response, throttle.intervalPerConnection());
    }

    /** Throws the refusal that has stopped the run, if one has. */
    void checkNotRefused() {
        RefusedException cause = refusal;
        if (cause != null) {
            throw cause;
        }
    }

    private void keep(Purpose purpose, List<Reply> replies) throws IOException {
        for (Reply reply : replies) {
            cache.put(purpose, reply);
        }
    }

    /** Ages are reckoned once a day, so that a run sees one version of a page and a service still sees new ones. */
    private boolean isFresh(Purpose purpose, Instant date) {
        Instant now = Instant.now();
        Instant today =
                opened.plus(Duration.ofDays(Duration.between(opened, now).toDays()));
        return isOffline()
                || (Duration.between(date, today).compareTo(maxAge) <= 0
                        && (purpose != Purpose.ROBOTS || date.isAfter(now.minus(ROBOTS_AGE))));
    }

    private BaseRobotRules rules(URI page) throws IOException {
        URI file = page.resolve("/robots.txt");
        BaseRobotRules rules = robots.getIfPresent(file);
        if (rules == null) {
            try {
                rules = get(file, Purpose.ROBOTS, Map.of(), new Meter(), Fetcher::parseRules);
            } catch (IOException failure) {
                throw new IOException("robots.txt: " + failure.getMessage(), failure);
            }
            if (!rules.isAllowNone()) {
                throttle(page).slowTo(Duration.ofMillis(Math.max(0, rules.getCrawlDelay())));
            }
            robots.put(file, rules);
        }
        return rules;
    }

    /** A missing file has no body here, and so allows everything. A longer Crawl-delay than is waited for bars all. */
    private static BaseRobotRules parseRules(Reply reply) {
        return new SimpleRobotRulesParser(LONGEST_WAIT.toMillis(), 0)
                .parseContent(
                        reply.address().toString(), reply.body(), reply.contentType(), List.of(HttpTransport.PRODUCT));
    }

    private HostThrottle throttle(URI address) {
        return throttles.computeIfAbsent(
                Addresses.operator(address),
                unused -> new HostThrottle(new HostThrottle.Limits(
                        politeness.connections(), politeness.interval(), LONGEST_WAIT, MAX_UNANSWERED)));
    }

    @Override
    public void close() {
        if (transport != null) {
            transport.close();
        }
    }
}
