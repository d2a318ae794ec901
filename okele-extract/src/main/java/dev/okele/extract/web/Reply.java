package dev.okele.extract.web;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.hc.core5.http.HttpStatus;

/**
 * The answer to one request.
 *
 * @param location where it redirects to, if it does
 * @param cost what it counts against a {@link Budget}'s time
 * @param body unpacked; empty if it was not wanted
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Reply(
        URI address,
        int status,
        String contentType,
        Optional<URI> location,
        Optional<Duration> retryAfter,
        Instant date,
        Duration cost,
        byte[] body) {

    /** Whether the status says that the server could not answer just now. */
    boolean isFailure() {
        return status == HttpStatus.SC_REQUEST_TIMEOUT
                || status == HttpStatus.SC_TOO_MANY_REQUESTS
                || status >= HttpStatus.SC_SERVER_ERROR;
    }

    /** Whether the status denies access, which a site may do for a while or always. */
    boolean isRefusal() {
        return status == HttpStatus.SC_UNAUTHORIZED || status == HttpStatus.SC_FORBIDDEN;
    }

    void requireAnswer() throws IOException {
        if (isFailure()) {
            throw new IOException("HTTP " + status);
        }
    }
}
