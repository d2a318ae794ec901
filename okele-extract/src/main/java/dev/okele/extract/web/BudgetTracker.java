package dev.okele.extract.web;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import dev.okele.core.InputException;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Sites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Spends one {@link Budget}, stage by stage. Within a stage the hosts run side by side, and each host's tasks in order, so
 * what the budget leaves out does not depend on timing.
 *
 * <p>A failure is not cached as an answer, but it is recorded, so that a run that is offline fails where the last one did, even if
 * another entity has fetched that page since.
 */
final class BudgetTracker {
    private static final Logger LOG = LoggerFactory.getLogger(WebPages.class);
    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * A query or a page, by the name that its failure is reported under.
     *
     * @param outage the sites whose pages are missing if it fails
     */
    record Task<T>(String name, String host, Outage outage, Work<T> work) {}

    @FunctionalInterface
    interface Work<T> {
        T run(CostMeter meter) throws IOException;
    }

    /** A task's value or its failure; neither if the budget left it out. */
    record Result<T>(Optional<T> value, Optional<FetchFailure> failure) {
        static <T> Result<T> leftOut() {
            return new Result<>(Optional.empty(), Optional.empty());
        }

        boolean isLeftOut() {
            return value.isEmpty() && failure.isEmpty();
        }
    }

    /** A failure as the cache records it, with the site that a redirect had led to. */
    record Failure(String cause, long millis, @Nullable String site) {}

    private final String owner;
    private final Fetcher fetcher;
    private final HostQueues queues;
    private final long sequence;
    private final Map<String, Failure> recorded;
    private final Map<String, Failure> failures = new ConcurrentSkipListMap<>();

    // The stages follow one another, so only one thread uses these at a time.
    private int queries;
    private int pages;
    private Duration time;

    /** {@code owner} names the entity or the job in the cache, so it must be the same in every run. */
    BudgetTracker(String owner, Budget budget, Fetcher fetcher, HostQueues queues, long sequence) {
        this.owner = owner;
        this.fetcher = fetcher;
        this.queues = queues;
        this.sequence = sequence;
        recorded = fetcher.cache().note(owner).map(BudgetTracker::decode).orElse(Map.of());
        queries = budget.queries();
        pages = budget.pages();
        time = budget.time();
    }

    <T> CompletableFuture<List<Result<T>>> query(List<Task<T>> tasks) {
        int allowed = Math.min(queries, tasks.size());
        queries -= allowed;
        return run(tasks, allowed);
    }

    <T> CompletableFuture<List<Result<T>>> fetch(List<Task<T>> tasks) {
        int allowed = Math.min(pages, tasks.size());
        pages -= allowed;
        return run(tasks, allowed);
    }

    /** Does a task on this thread, outside the budget. */
    <T> Result<T> runOutsideBudget(Task<T> task) {
        return attempt(task, new CostMeter());
    }

    /** Whether a page can be asked for: always, except offline where no run has asked for it. */
    boolean canRepeat(URI page) {
        return !fetcher.isOffline() || recorded.containsKey(page.toString()) || fetcher.isCachedOrDisallowed(page);
    }

    /** Records the failures in the cache. Call it after the last stage. */
    void recordFailures() {
        if (!fetcher.isOffline() && !failures.equals(recorded)) {
            try {
                fetcher.cache().putNote(owner, JSON.writeValueAsBytes(failures));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private <T> CompletableFuture<List<Result<T>>> run(List<Task<T>> tasks, int allowed) {
        ListMultimap<Map.Entry<String, Integer>, Integer> lanes =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        Multiset<String> hosts = HashMultiset.create();
        for (int i = 0; i < allowed; i++) {
            String host = tasks.get(i).host();
            lanes.put(Map.entry(host, hosts.add(host, 1) % queues.connections()), i);
        }
        List<Result<T>> results =
                Collections.synchronizedList(new ArrayList<>(Collections.nCopies(tasks.size(), Result.leftOut())));
        Duration left = time;
        List<CompletableFuture<Duration>> spent = lanes.asMap().entrySet().stream()
                .map(lane -> queues.submit(lane.getKey().getKey(), sequence, () -> {
                    Duration used = Duration.ZERO;
                    for (Iterator<Integer> next = lane.getValue().iterator();
                            next.hasNext() && used.compareTo(left) < 0; ) {
                        int index = next.next();
                        CostMeter meter = new CostMeter();
                        results.set(index, attempt(tasks.get(index), meter));
                        used = used.plus(meter.time());
                    }
                    return used;
                }))
                .toList();
        return CompletableFuture.allOf(spent.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> {
                    time = left.minus(spent.stream()
                            .map(CompletableFuture::join)
                            .max(Comparator.naturalOrder())
                            .orElse(Duration.ZERO));
                    return List.copyOf(results);
                });
    }

    private <T> Result<T> attempt(Task<T> task, CostMeter meter) {
        fetcher.checkNotRefused();
        Failure failure = fetcher.isOffline() ? recorded.get(task.name()) : null;
        if (failure != null) {
            meter.add(Duration.ofMillis(failure.millis()));
        } else {
            try {
                return new Result<>(Optional.of(task.work().run(meter)), Optional.empty());
            } catch (InputException | CancellationException stop) {
                throw stop;
            } catch (IOException | RuntimeException thrown) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("interrupted");
                }
                failure = new Failure(
                        Objects.toString(thrown.getMessage(), thrown.toString()),
                        meter.time().toMillis(),
                        meter.lastRedirect()
                                .map(target -> Sites.of(target.toString()))
                                .orElse(null));
            }
        }
        failures.put(task.name(), failure);
        Outage behindRedirect = failure.site() == null ? Outage.NONE : new Outage(Set.of(failure.site()), false);
        FetchFailure reported = new FetchFailure(
                task.name() + ": " + failure.cause(), task.outage().plus(behindRedirect), false);
        fetcher.failures().add(reported);
        LOG.warn("Failed: {}", reported.message());
        return new Result<>(Optional.empty(), Optional.of(reported));
    }

    private static Map<String, Failure> decode(byte[] note) {
        try {
            return JSON.readerForMapOf(Failure.class).readValue(note);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
