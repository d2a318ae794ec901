package dev.okele.extract.parse.outline;

import dev.okele.core.page.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * The visible text of a page, one line for each block, with the tree of elements over it. It is a fraction of the size
 * of the DOM, so it can be kept while the DOM is let go. Immutable.
 */
public final class Outline {
    /** The attribute of the root element that holds the HTTP header {@code Content-Language}. */
    public static final String SERVED_LANGUAGE = "data-content-language";

    private final String title;
    private final String language;
    private final String text;
    private final BoxTree tree;
    private final Links links;
    private final TableSource.All tables;

    Outline(String title, String language, String text, BoxTree tree, Links links, TableSource.All tables) {
        this.title = title;
        this.language = language;
        this.text = text;
        this.tree = tree;
        this.links = links;
        this.tables = tables;
    }

    /**
     * Walks a document once.
     *
     * @param carriers is given each element that may hold markup or data, shown or not, in order. That spares their
     *     readers a walk of their own
     */
    public static Outline of(Document document, Consumer<Element> carriers) {
        return OutlineBuilder.build(document, carriers);
    }

    public String title() {
        return title;
    }

    /** The language tag that the page declares, or empty. */
    public String language() {
        return language;
    }

    /** Lines are separated by {@code \n}, and words by one space. Raised and lowered digits are Unicode's own. */
    public String text() {
        return text;
    }

    public String text(Span span) {
        return text.substring(span.start(), span.end());
    }

    /** Empty if the page shows nothing. */
    public Optional<Box> body() {
        return tree.size() == 0 ? Optional.empty() : Optional.of(new Box(tree, 0));
    }

    /** The boxes of the wanted kinds, in document order. */
    public List<Box> boxes(Predicate<Kind> wanted) {
        return tree.select(wanted, false);
    }

    /** As {@link #boxes}, but only the first of each kind. */
    public List<Box> firstBoxes(Predicate<Kind> wanted) {
        return tree.select(wanted, true);
    }

    /** The text of its first {@code h1}, or empty. */
    public String heading() {
        return firstBoxes(kind -> kind.tag().equals("h1")).stream()
                .findFirst()
                .map(box -> text(box.span()))
                .orElse("");
    }

    public Links links() {
        return links;
    }

    public TableSource.All tables() {
        return tables;
    }

    /** The line that an offset lies on. */
    public Span lineAt(int offset) {
        int end = text.indexOf('\n', offset);
        return new Span(text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? text.length() : end);
    }

    /** The smallest box that holds all of a span. */
    public Box around(Span span) {
        return new Box(tree, tree.around(span.start(), span.end()));
    }

    /** Roughly the memory that this takes. */
    public int bytes() {
        return 2 * text.length() + tree.bytes() + links.bytes() + tables.bytes();
    }
}
