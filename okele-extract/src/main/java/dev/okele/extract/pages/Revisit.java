package dev.okele.extract.pages;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A WARC {@code revisit} record: at this address and date, a page was found as an earlier record holds it.
 *
 * @param originalKeys whichever it gives of that record's id, its payload's digest, and its address with its date
 */
public record Revisit(String address, Instant date, List<String> originalKeys) implements Serializable {
    /** Why a revisit gives no page. */
    public static final String WITHOUT_ORIGINAL = "a revisit of a page that is not in the crawl";

    RawPage copyOf(RawPage original) {
        return new RawPage(
                address,
                false,
                Optional.of(date),
                original.contentType(),
                original.contentLanguage(),
                original.format(),
                original.bytes());
    }
}
