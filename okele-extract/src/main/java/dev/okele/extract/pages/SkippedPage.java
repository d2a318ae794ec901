package dev.okele.extract.pages;

import dev.okele.core.Secrets;

/** A page, or the rest of a file, that could not be read. */
public record SkippedPage(String address, String cause) {
    public SkippedPage {
        address = Secrets.strip(address);
        cause = Secrets.stripAll(cause);
    }
}
