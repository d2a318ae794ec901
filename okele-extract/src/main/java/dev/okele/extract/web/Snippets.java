package dev.okele.extract.web;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.okele.core.page.Page;
import dev.okele.extract.search.Hit;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Makes a search engine's snippet stand in for a page that was not read. */
final class Snippets {
    private static final Pattern ELLIPSIS = Pattern.compile("\\s*(?:\\.{3,}|…)\\s*");

    /** Engines put the page's own date first, which says nothing about its topic. */
    private static final Pattern DATELINE = Pattern.compile("^[^.!?]{0,20}(?:\\d{4}| ago) [—–·-] ");

    /** From the start of a sentence to the end of one. After a cut, even a capital may be mid-sentence. */
    private static final Pattern FROM_START = Pattern.compile("(?s)^([\\p{Lu}\\p{Lo}].*[.!?。])(?:\\s|$)");

    private static final Pattern AFTER_CUT = Pattern.compile("(?s)[.!?。]\\s+([\\p{Lu}\\p{Lo}].*[.!?。])(?:\\s|$)");
    private static final int LONGEST = 2000;

    private Snippets() {}

    /** A page of the hit's title and whole sentences, if it has any. Half a sentence may end in half a number. */
    static Optional<Page> page(URI address, Hit hit, Optional<Instant> retrieved) {
        String text = DATELINE.matcher(Ascii.truncate(hit.snippet().strip(), LONGEST, "..."))
                .replaceFirst("");
        List<String> parts = Splitter.on(ELLIPSIS).splitToList(text);
        Document page = Document.createShell(address.toString());
        page.title(hit.title());
        Element snippet = page.body().appendElement("div").addClass("search-snippet");
        for (int i = 0; i < parts.size(); i++) {
            boolean isStart = i == 0 && FROM_START.matcher(parts.get(i)).find();
            Matcher sentences = (isStart ? FROM_START : AFTER_CUT).matcher(parts.get(i));
            if (sentences.find()) {
                snippet.appendElement("p").text(sentences.group(1));
            }
        }
        return snippet.hasText() ? Optional.of(Page.snippet(address.toString(), retrieved, page)) : Optional.empty();
    }
}
