package dev.okele.http;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/**
 * Retries with exponential back-off. {@code Retry-After} is left to the {@link HostThrottle}, since it holds for every
 * request to the host.
 *
 * @param attempts how many there are at most, the first included
 * @param firstPause the pause after the first attempt; it doubles after each of the next six
 */
public record RetryPolicy(int attempts, Duration firstPause) {
    private static final int MAX_DOUBLINGS = 6;

    /** One attempt, which throws a {@link TransientException} if it is worth repeating. */
    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws IOException;
    }

    public RetryPolicy {
        checkArgument(attempts >= 1, "attempts must be at least 1, not %s", attempts);
    }

    /**
     * The result of the first attempt that succeeds.
     *
     * @throws TransientException that of the last attempt, if none is left
     * @throws CancellationException if the thread is interrupted during a pause
     */
    public <T> T run(Attempt<T> attempt) throws IOException {
        for (int retries = 0; ; retries++) {
            try {
                return attempt.run();
            } catch (TransientException failure) {
                if (retries + 1 == attempts) {
                    throw failure;
                }
                pause(firstPause.multipliedBy(1L << Math.min(retries, MAX_DOUBLINGS)));
            }
        }
    }

    private static void pause(Duration time) {
        try {
            TimeUnit.MILLISECONDS.sleep(time.toMillis());
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }
}
