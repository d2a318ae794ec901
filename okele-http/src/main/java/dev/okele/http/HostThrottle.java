package dev.okele.http;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http.HttpStatus;

/** Limits the rate and the concurrency of the requests to one host, and obeys its {@code Retry-After}. Thread-safe. */
public final class HostThrottle {
    private static final int INTERVALS_AFTER_429 = 10;

    /**
     * What a host may be sent.
     *
     * @param connections how many requests may be open at once
     * @param interval the least time between the starts of two requests
     * @param longestWait while the host asks for a longer pause, its requests fail rather than hold up the run
     * @param maxUnanswered after so many requests in a row without an answer, the others fail for {@code longestWait}
     */
    public record Limits(int connections, Duration interval, Duration longestWait, int maxUnanswered) {}

    /** Sends one request. */
    @FunctionalInterface
    public interface Sender {
        HttpResponse send() throws IOException;
    }

    private final Limits limits;
    private final Semaphore connections;
    private Duration interval;
    private long lastStart = System.nanoTime() - TimeUnit.DAYS.toNanos(1);
    private long pausedUntil = lastStart;
    private long lastUnanswered = lastStart;
    private int unanswered;

    public HostThrottle(Limits limits) {
        this.limits = limits;
        connections = new Semaphore(limits.connections(), true);
        interval = limits.interval();
    }

    /**
     * Sends a request as soon as the limits allow.
     *
     * @throws CancellationException if the thread is interrupted while it waits
     */
    public HttpResponse send(Sender sender) throws IOException {
        try {
            connections.acquire();
            try {
                for (long wait = tryStart(); wait > 0; wait = tryStart()) {
                    TimeUnit.NANOSECONDS.sleep(wait);
                }
                HttpResponse response = sender.send();
                // Before the connection is released, so that no waiting request misses a pause.
                noteResponse(response);
                return response;
            } catch (IOException failure) {
                Throwable cause = failure instanceof TransientException ? failure.getCause() : failure;
                if (cause instanceof SocketTimeoutException || cause instanceof SocketException) {
                    noteUnanswered();
                }
                throw failure;
            } finally {
                connections.release();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    /** Lengthens the interval, as a {@code Crawl-delay} does. */
    public synchronized void slowTo(Duration longerInterval) {
        interval = Comparators.max(interval, longerInterval);
    }

    /** The least time between two requests of one connection, when all connections are busy. */
    public synchronized Duration intervalPerConnection() {
        return interval.multipliedBy(limits.connections());
    }

    private synchronized void noteResponse(HttpResponse response) {
        unanswered = 0;
        Duration pause = response.retryAfter()
                .orElse(
                        response.status() == HttpStatus.SC_TOO_MANY_REQUESTS
                                ? interval.multipliedBy(INTERVALS_AFTER_429)
                                : Duration.ZERO);
        long now = System.nanoTime();
        pausedUntil = now + Math.max(pausedUntil - now, pause.toNanos());
    }

    private synchronized void noteUnanswered() {
        unanswered++;
        lastUnanswered = System.nanoTime();
    }

    /** The nanoseconds left to wait; if there are none, the request counts as started. */
    private synchronized long tryStart() throws IOException {
        long now = System.nanoTime();
        Duration longestWait = limits.longestWait();
        if (pausedUntil - now > longestWait.toNanos()) {
            throw new IOException("the host has asked for a pause of more than " + longestWait.toSeconds() + " s");
        }
        if (unanswered >= limits.maxUnanswered() && now - lastUnanswered < longestWait.toNanos()) {
            throw new IOException("the host has not answered the last " + limits.maxUnanswered() + " requests");
        }
        long wait = Math.max(pausedUntil - now, lastStart + interval.toNanos() - now);
        if (wait <= 0) {
            lastStart = now;
        }
        return wait;
    }
}
