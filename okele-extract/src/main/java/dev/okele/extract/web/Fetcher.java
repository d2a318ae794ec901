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
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketException;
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
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.jspecify.annotations.Nullable;

/** Gets an address from the cache or else the network, through redirects and retries, as robots.txt allows. Thread-safe. */
final class Fetcher implements Closeable {
    /** The name that robots.txt addresses this library by. */
    static final String ROBOT = "okele";

    static final int MAX_REDIRECTS = 5;
    static final int ATTEMPTS = 3;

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

    /** A failure that another attempt may not meet. */
    private static final class PassingException extends IOException {
        PassingException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final WarcCache cache;
    private final ServingSites servingSites;
    private final Set<FetchFailure> failures = ConcurrentHashMap.newKeySet();
    private final @Nullable Transport transport;
    private final Politeness politeness;
    private final Duration maxAge;
    private final Predicate<String> isWanted;
    private final Instant opened = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private final Map<String, Host> hosts = new ConcurrentHashMap<>();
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
            @Nullable Transport transport,
            Politeness politeness,
            Duration maxAge,
            Predicate<String> isWanted) {
        this.cache = cache;
        servingSites = new ServingSites(cache);
        this.transport = transport;
        this.politeness = politeness;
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
            for (int attempt = 1; ; attempt++) {
                Deque<Reply> chain = new ArrayDeque<>();
                try {
                    T result = follow(address, purpose, secrets, reader, chain);
                    // Earlier attempts are not charged, since the cache will not repeat them.
                    chain.forEach(meter::add);
                    return result;
                } catch (RefusedException refused) {
                    refusal = refused;
                    throw refused;
                } catch (PassingException failure) {
                    if (attempt == ATTEMPTS) {
                        chain.forEach(meter::add);
                        throw new IOException(failure.getMessage() + ", on each of " + ATTEMPTS + " attempts", failure);
                    }
                    backOff(attempt);
                } catch (IOException failure) {
                    chain.forEach(meter::add);
                    meter.add(failure instanceof SocketTimeoutException ? politeness.timeout() : Duration.ZERO);
                    throw failure;
                }
            }
        }
    }

    /** One attempt, whose replies are added to {@code chain}. */
    private <T> T follow(URI first, Purpose purpose, Map<String, String> secrets, Reader<T> reader, Deque<Reply> chain)
            throws IOException {
        List<Reply> fresh = new ArrayList<>();
        walk(first, purpose, secrets, date -> isFresh(purpose, date), chain, fresh);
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
                walk(first, purpose, secrets, date -> false, chain, fresh);
            }
        }
        Reply last = chain.getLast();
        T result;
        try {
            result = reader.read(last);
            last.requireAnswer();
        } catch (IOException failure) {
            // MediaWiki refuses for maxlag with status 200 and a Retry-After.
            throw last.isFailure() || last.retryAfter().isPresent() ? new PassingException(failure) : failure;
        }
        keep(purpose, fresh);
        return result;
    }

    /** Follows the redirects, with the cached replies whose dates pass. Those from the network go to {@code fresh} too. */
    private void walk(
            URI first,
            Purpose purpose,
            Map<String, String> secrets,
            Predicate<Instant> isUsable,
            Deque<Reply> chain,
            List<Reply> fresh)
            throws IOException {
        for (Optional<URI> next = Optional.of(first);
                next.isPresent();
                next = chain.getLast().location()) {
            if (!chain.isEmpty() && !secrets.isEmpty()) {
                throw new IOException("the service redirects, and its key is not sent on");
            }
            if (chain.size() > MAX_REDIRECTS) {
                throw new IOException("more than " + MAX_REDIRECTS + " redirects");
            }
            try {
                chain.add(hop(next.get(), purpose, secrets, isUsable, fresh));
            } catch (BarredException barred) {
                keep(purpose, fresh);
                throw barred;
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

    private Reply hop(
            URI address, Purpose purpose, Map<String, String> secrets, Predicate<Instant> isUsable, List<Reply> fresh)
            throws IOException {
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
        Reply reply = request(address, purpose, secrets);
        fresh.add(reply);
        return reply;
    }

    private Reply request(URI address, Purpose purpose, Map<String, String> secrets) throws IOException {
        Transport network = transport;
        if (network == null) {
            throw new IOException("not in the cache, and the run is offline");
        }
        try {
            return host(address).visit(leastCost -> {
                checkNotRefused();
                requests.incrementAndGet();
                return network.get(address, purpose, secrets, leastCost);
            });
        } catch (SocketException
                | NoHttpResponseException
                | ConnectionClosedException
                | TruncatedChunkException failure) {
            throw new PassingException(failure);
        }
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
                host(page).slowTo(Duration.ofMillis(Math.max(0, rules.getCrawlDelay())));
            }
            robots.put(file, rules);
        }
        return rules;
    }

    /** A missing file has no body here, and so allows everything. A longer Crawl-delay than is waited for bars all. */
    private static BaseRobotRules parseRules(Reply reply) {
        return new SimpleRobotRulesParser(Host.LONGEST_WAIT.toMillis(), 0)
                .parseContent(reply.address().toString(), reply.body(), reply.contentType(), List.of(ROBOT));
    }

    private Host host(URI address) {
        return hosts.computeIfAbsent(Addresses.operator(address), unused -> new Host(politeness));
    }

    private void backOff(int attempt) {
        try {
            TimeUnit.MILLISECONDS.sleep(politeness.interval().toMillis() << attempt);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    @Override
    public void close() {
        if (transport != null) {
            transport.close();
        }
    }
}
