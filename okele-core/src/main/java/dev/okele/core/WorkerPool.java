package dev.okele.core;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one call of {@link Workers}. An executor's threads allocate between tasks, so in a full heap they die with
 * a stack trace, and leave the caller waiting for ever. These wait on monitors, and allocate only inside a task.
 */
final class WorkerPool implements AutoCloseable {
    private final int size;
    private final List<Thread> threads = new ArrayList<>();
    private final Queue<Task<?>> waiting = new ArrayDeque<>();
    private boolean isClosed;
    private volatile @Nullable OutOfMemoryError outOfMemory;

    WorkerPool(int size) {
        this.size = size;
    }

    <R> Task<R> submit(Supplier<R> work) {
        if (threads.size() < size) {
            Thread thread = new Thread(this::work, "okele-worker-" + threads.size());
            thread.setDaemon(true);
            threads.add(thread);
            thread.start();
        }
        Task<R> task = new Task<>(work);
        synchronized (this) {
            waiting.add(task);
            notify();
        }
        return task;
    }

    private void work() {
        for (Task<?> task = next(); task != null; task = next()) {
            task.run();
        }
    }

    private synchronized @Nullable Task<?> next() {
        while (waiting.isEmpty() && !isClosed) {
            try {
                wait();
            } catch (InterruptedException | OutOfMemoryError leftByTask) {
                // Only close() ends a worker.
            }
        }
        // One task's interrupt is not the next one's.
        Thread.interrupted();
        return isClosed ? null : waiting.poll();
    }

    /** Lets running tasks end. An interrupt would close any file channel that they share with other callers. */
    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
            notifyAll();
        }
        for (int i = 0; i < threads.size(); i++) {
            Uninterruptibles.joinUninterruptibly(threads.get(i));
        }
    }

    final class Task<R> {
        private final Supplier<R> work;
        private @Nullable R result;
        private @Nullable Throwable failure;
        private boolean isDone;

        private Task(Supplier<R> work) {
            this.work = work;
        }

        private void run() {
            try {
                failure = outOfMemory;
                if (failure == null) {
                    result = work.get();
                }
            } catch (OutOfMemoryError thrown) {
                failure = thrown;
                outOfMemory = thrown;
            } catch (Throwable thrown) {
                failure = thrown;
            }
            synchronized (this) {
                isDone = true;
                notifyAll();
            }
        }

        /** Waits for the result, and throws what the task threw. An interrupt cancels the wait. */
        @SuppressWarnings("NullAway") // The result is null only where the task gave null.
        synchronized R await() {
            try {
                while (!isDone) {
                    wait();
                }
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw new CancellationException("interrupted");
            }
            if (failure == null) {
                return result;
            }
            // A full heap breaks what tasks share, so it is the cause of their other failures.
            Throwables.throwIfUnchecked(outOfMemory == null ? failure : outOfMemory);
            throw new IllegalStateException(failure);
        }
    }
}
