package dev.okele.core.claim;

import dev.okele.core.Secrets;
import dev.okele.core.page.Page;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a value was read.
 *
 * @param pattern the rule that read it, in words for a person
 * @param stated the value's own text, as it stood on the page
 */
public record Evidence(String url, Optional<Instant> retrieved, String extractor, String pattern, String stated) {
    /** Every address loses its {@linkplain Secrets credentials}. */
    public Evidence {
        url = Secrets.strip(url);
        pattern = Secrets.stripAll(pattern);
        stated = Secrets.stripAll(stated);
    }

    /** The {@code sources} cell of a table: each address once, parted by spaces. */
    public static String sources(Stream<String> urls) {
        return urls.map(url -> url.replace(" ", "%20")).distinct().collect(Collectors.joining(" "));
    }

    public static Evidence on(Page page, String extractor, String pattern, String stated) {
        return new Evidence(page.url(), page.retrieved(), extractor, pattern, stated);
    }
}
