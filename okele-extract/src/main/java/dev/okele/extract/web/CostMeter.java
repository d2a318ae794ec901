package dev.okele.extract.web;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Adds up the time that one query or page costs against a {@link Budget}. Not thread-safe. */
final class CostMeter {
    private Duration time = Duration.ZERO;
    private Optional<Instant> lastDate = Optional.empty();

    private Optional<URI> lastRedirect = Optional.empty();

    void add(Duration cost) {
        time = time.plus(cost);
    }

    void add(Reply reply) {
        add(reply.cost());
        lastDate = Optional.of(reply.date());
        lastRedirect = reply.location().or(() -> lastRedirect);
    }

    Duration time() {
        return time;
    }

    /** When the last reply was fetched. */
    Optional<Instant> lastDate() {
        return lastDate;
    }

    /** Where the last redirect led. */
    Optional<URI> lastRedirect() {
        return lastRedirect;
    }
}
