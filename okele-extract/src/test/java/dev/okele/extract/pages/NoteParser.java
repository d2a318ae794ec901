package dev.okele.extract.pages;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads plain text. At version 0 it claims no format, as if it were not on the class path. */
public final class NoteParser implements PageParser {
    static final AtomicInteger VERSION = new AtomicInteger();

    @Override
    public PageContent parse(Page page) {
        String text = new String(page.bytes(), page.charset());
        return switch (text) {
            case "refused" -> throw new UncheckedIOException(new IOException("it is locked"));
            case "bug" -> throw new IllegalStateException("a slip");
            case "endless" -> parse(page);
            default -> PageContent.builder().passage(text).build();
        };
    }

    @Override
    public Set<String> mediaTypes() {
        return version() == 0 ? Set.of() : Set.of("text/x-note");
    }

    @Override
    public Set<String> extensions() {
        return version() == 0 ? Set.of() : Set.of("note");
    }

    @Override
    public int version() {
        return VERSION.get();
    }
}
