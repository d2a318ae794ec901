package dev.okele.http;

import java.io.IOException;
import java.util.Objects;

/** A failure that another attempt may not meet, and that a {@link RetryPolicy} therefore retries. */
public final class TransientException extends IOException {
    public TransientException(IOException cause) {
        super(Objects.toString(cause.getMessage(), cause.toString()), cause);
    }
}
