package dev.okele.extract.web;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Runs jobs for many hosts side by side. Each host has a queue of its own, so a busy host ties up no more threads than it
 * has connections, and serves the lowest sequence number first, so the entity that a batch waits for is not overtaken.
 */
final class HostQueues implements Closeable {
    static final int THREADS = 64;

    private record Job(long sequence, Runnable work) {}

    private static final class HostQueue {
        final PriorityQueue<Job> waiting = new PriorityQueue<>(Comparator.comparingLong(Job::sequence));
        int running;
    }

    private final int connections;
    private final Map<String, HostQueue> byHost = new HashMap<>();
    private final IdentityHashMap<CompletableFuture<?>, String> unfinished = new IdentityHashMap<>();
    private final ExecutorService pool = Executors.newFixedThreadPool(
            THREADS,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("okele-fetch-%d")
                    .build());

    HostQueues(int connections) {
        this.connections = connections;
    }

    int connections() {
        return connections;
    }

    synchronized <T> CompletableFuture<T> submit(String host, long sequence, Supplier<T> job) {
        checkState(!pool.isShutdown(), "the page source is closed");
        HostQueue queue = byHost.computeIfAbsent(host, unused -> new HostQueue());
        CompletableFuture<T> result =
                CompletableFuture.supplyAsync(job, work -> queue.waiting.add(new Job(sequence, work)));
        unfinished.put(result, host);
        startNext(host, queue);
        return result.whenComplete((value, failure) -> forget(result));
    }

    private synchronized void forget(CompletableFuture<?> result) {
        unfinished.remove(result);
    }

    private synchronized void startNext(String host, HostQueue queue) {
        if (queue.running < connections && !queue.waiting.isEmpty() && !pool.isShutdown()) {
            Job job = queue.waiting.remove();
            queue.running++;
            pool.execute(() -> {
                job.work().run();
                finish(host, queue);
            });
        } else if (queue.running == 0) {
            byHost.remove(host);
        }
    }

    private synchronized void finish(String host, HostQueue queue) {
        queue.running--;
        startNext(host, queue);
    }

    /** Cancels the jobs. Those that are blocked on a socket end only when it is closed. */
    synchronized void cancel() {
        pool.shutdownNow();
        List.copyOf(unfinished.keySet()).forEach(result -> result.cancel(false));
    }

    @Override
    public void close() {
        cancel();
        Uninterruptibles.awaitTerminationUninterruptibly(pool);
    }
}
