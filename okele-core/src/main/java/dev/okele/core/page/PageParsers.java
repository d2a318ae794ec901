package dev.okele.core.page;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The {@link PageParser}s that are registered on the class path. */
public final class PageParsers {
    private static final List<PageParser> REGISTERED =
            ImmutableList.copyOf(ServiceLoader.load(PageParser.class, PageParser.class.getClassLoader()));

    private PageParsers() {}

    /** In the order of the class path. Where two claim a media type or an extension, the first reads it. */
    public static List<PageParser> all() {
        return REGISTERED;
    }

    public static Optional<PageParser> forMediaType(String type) {
        return REGISTERED.stream()
                .filter(parser -> parser.mediaTypes().contains(type))
                .findFirst();
    }

    public static Optional<PageParser> forExtension(String extension) {
        return REGISTERED.stream()
                .filter(parser -> parser.extensions().contains(extension))
                .findFirst();
    }

    /** That of {@code okele-extract}. Without that module, a page has only its title and its text. */
    static PageParser forHtml() {
        return forMediaType(PageParser.HTML)
                .orElse(page -> PageContent.builder()
                        .title(page.document().title())
                        .passage(page.document().text())
                        .build());
    }
}
