package dev.okele.http;

import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;

/**
 * The response to one request.
 *
 * @param contentType the printable characters of that header, or empty
 * @param headers the first value of each header, by its name in lower case
 * @param body decompressed; empty if it was left unread
 * @param elapsed from the start of the request to the last byte
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HttpResponse(int status, String contentType, Map<String, String> headers, byte[] body, Duration elapsed) {
    /** Keeps a pause countable in nanoseconds. */
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(365);

    /** Whether the status says that the server could not answer just now: 408, 429 or 5xx. */
    public static boolean isTransient(int status) {
        return status == HttpStatus.SC_REQUEST_TIMEOUT
                || status == HttpStatus.SC_TOO_MANY_REQUESTS
                || status >= HttpStatus.SC_SERVER_ERROR;
    }

    /** Whether the status denies access: 401 or 403. */
    public static boolean isRefusal(int status) {
        return status == HttpStatus.SC_UNAUTHORIZED || status == HttpStatus.SC_FORBIDDEN;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(Ascii.toLowerCase(name)));
    }

    /** The pause that {@code Retry-After} asks for, in seconds or as a date (RFC 9110, section 10.2.3). */
    public Optional<Duration> retryAfter() {
        return header(HttpHeaders.RETRY_AFTER).flatMap(HttpResponse::parseRetryAfter);
    }

    private static Optional<Duration> parseRetryAfter(String value) {
        if (value.matches("\\d+")) {
            return Optional.of(Duration.ofSeconds(
                    (long) Math.min(Double.parseDouble(value), (double) LONGEST_RETRY_AFTER.toSeconds())));
        }
        return Optional.ofNullable(DateUtils.parseStandardDate(value))
                // The date holds even if its day of the week is wrong.
                .or(() -> Optional.ofNullable(
                        DateUtils.parseDate(value.replaceFirst("^\\w+, ", ""), DateTimeFormatter.RFC_1123_DATE_TIME)))
                .map(date -> Duration.between(Instant.now(), date))
                .map(pause -> Comparators.min(Comparators.max(pause, Duration.ZERO), LONGEST_RETRY_AFTER));
    }
}
