package dev.okele.core;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs independent tasks on a number of threads and hands back their results in input order, so that the number never
 * shows in a result. No thread outlives a call.
 */
public record Workers(int threads) {
    private static final int QUEUED_PER_THREAD = 8;

    public Workers {
        checkArgument(threads >= 1, "threads must be at least 1, not %s", threads);
    }

    /** One thread for each processor. */
    public static Workers allProcessors() {
        return new Workers(Runtime.getRuntime().availableProcessors());
    }

    public <T, R> List<R> map(Iterable<T> inputs, Function<? super T, ? extends R> task) {
        List<R> results = new ArrayList<>();
        forEach(inputs, task, results::add);
        return results;
    }

    /** Gives each result to {@code sink} on the calling thread, and holds only a few results at a time. */
    public <T, R> void forEach(Iterable<T> inputs, Function<? super T, ? extends R> task, Consumer<? super R> sink) {
        if (threads == 1) {
            inputs.forEach(input -> sink.accept(unlessInterrupted(task.apply(input))));
            return;
        }
        Deque<WorkerPool.Task<R>> pending = new ArrayDeque<>();
        try (WorkerPool pool = new WorkerPool(threads)) {
            for (T input : inputs) {
                pending.add(pool.submit(() -> task.apply(input)));
                if (pending.size() >= (long) threads * QUEUED_PER_THREAD) {
                    sink.accept(unlessInterrupted(pending.remove().await()));
                }
            }
            while (!pending.isEmpty()) {
                sink.accept(unlessInterrupted(pending.remove().await()));
            }
        }
    }

    /** An interrupt may have spoilt the result, by closing a channel that its task was reading. */
    private static <R> R unlessInterrupted(R result) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        return result;
    }

    /** Waits for a result, and throws what its task threw. An interrupt cancels the wait. */
    public static <R> R await(Future<R> future) {
        try {
            return unlessInterrupted(future.get());
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (ExecutionException failure) {
            Throwables.throwIfUnchecked(requireNonNull(failure.getCause()));
            throw new IllegalStateException(failure);
        }
    }
}
