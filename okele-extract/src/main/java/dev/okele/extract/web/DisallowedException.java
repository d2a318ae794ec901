package dev.okele.extract.web;

import java.io.IOException;

/** A page that must not be fetched. That is an answer, not a failure. */
final class DisallowedException extends IOException {
    DisallowedException(String reason) {
        super(reason);
    }
}
