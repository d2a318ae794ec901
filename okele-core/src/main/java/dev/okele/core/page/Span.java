package dev.okele.core.page;

/** A stretch of a page's {@linkplain PageContent#text text}, from {@code start} up to but not including {@code end}. */
public record Span(int start, int end) {
    /** That of a value which the page does not show, such as one in a script. */
    public static final Span NONE = new Span(0, 0);

    public int length() {
        return end - start;
    }

    public boolean isEmpty() {
        return end <= start;
    }

    public boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }
}
