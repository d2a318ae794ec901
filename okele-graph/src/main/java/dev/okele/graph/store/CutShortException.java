package dev.okele.graph.store;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A store gave only part of an answer. A smaller question may still get a whole one. */
public final class CutShortException extends UncheckedIOException {
    private final boolean isTimeOut;

    public CutShortException(String message) {
        this(message, false);
    }

    private CutShortException(String message, boolean isTimeOut) {
        super(message, new IOException(message));
        this.isTimeOut = isTimeOut;
    }

    /** For a store that stopped because its time was up. */
    public static CutShortException timeOut(String message) {
        return new CutShortException(message, true);
    }

    /** Whether the work took too long. If not, the answer was too large, and asking for fewer rows helps. */
    public boolean isTimeOut() {
        return isTimeOut;
    }
}
