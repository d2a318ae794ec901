package dev.okele.core;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Input that cannot be used: a missing or malformed file, an unknown id or an unknown component name. The message is
 * written for the person who supplied the input, and names the file, line and cause where they are known.
 */
public sealed class InputException extends RuntimeException permits RefusedException {
    public InputException(String message) {
        super(Secrets.stripAll(message));
    }

    public InputException(String message, Throwable cause) {
        super(Secrets.stripAll(message), cause);
    }

    /** A fault on one line of a file; lines count from 1. */
    public static InputException at(Path file, long line, String cause) {
        return new InputException(file + ", line " + line + ": " + cause);
    }

    /** A file that could not be opened or read to its end. */
    public static InputException unreadable(Path file, IOException failure) {
        String cause;
        if (!Files.exists(file)) {
            cause = "no such file";
        } else if (Files.isDirectory(file)) {
            cause = "is a folder, not a file";
        } else if (!Files.isReadable(file)) {
            cause = "permission denied";
        } else if (failure instanceof EOFException) {
            cause = "the file is cut off";
        } else {
            cause = "cannot be read: " + failure.getMessage();
        }
        return new InputException(file + ": " + cause, failure);
    }
}
