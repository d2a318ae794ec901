package dev.okele.extract.text;

import com.google.common.base.CharMatcher;
import dev.okele.core.outline.Box;
import dev.okele.core.outline.Kind;
import dev.okele.core.outline.Outline;
import dev.okele.core.outline.Span;
import java.util.Iterator;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Picks the lines of a page that may be running text. */
final class ProseLines {

    private static final int SHORTEST_LINE = 8;
    private static final int MAX_DEPTH_CHECKED = 50;
    private static final int LONGEST_HEADING = 80;

    /** A cell or a labelled line with this much text is running text rather than a datum. */
    private static final int SHORTEST_PROSE_CELL = 300;

    private static final Set<String> FURNITURE =
            Set.of("nav", "menu", "footer", "aside", "button", "caption", "th", "dt", "blockquote");
    private static final Pattern FIELD_LABEL = Pattern.compile("[^ :.]{1,30}(?: [^ :.]{1,30}){0,2} ?: ");
    private static final CharMatcher STOPS = CharMatcher.anyOf(".!?");
    private static final CharMatcher CLOSERS = CharMatcher.anyOf("\"”’')");

    private ProseLines() {}

    /** Gives each line with the last heading above it, up to {@link Prose#MAX_CHARACTERS}. Returns whether it had to stop there. */
    static boolean forEach(Outline outline, BiConsumer<Span, String> action) {
        String text = outline.text();
        Iterator<Box> headings = outline.boxes(Kind::isHeading).iterator();
        Span next = headings.hasNext() ? headings.next().span() : null;
        String heading = "";
        int left = Prose.MAX_CHARACTERS;
        for (int start = 0; start < text.length() && left > 0; ) {
            int lineBreak = text.indexOf('\n', start);
            int end = lineBreak < 0 ? text.length() : lineBreak;
            for (;
                    next != null && next.end() <= start;
                    next = headings.hasNext() ? headings.next().span() : null) {
                heading = next.length() <= LONGEST_HEADING ? outline.text(next) : "";
            }
            Span line = new Span(start, Math.min(end, start + left));
            if (line.length() >= SHORTEST_LINE && mayBeProse(outline, line)) {
                action.accept(line, heading);
                left -= line.length();
            }
            start = end + 1;
        }
        return left == 0;
    }

    static boolean endsInStop(String text) {
        String bare = CLOSERS.trimTrailingFrom(text);
        return !bare.isEmpty() && STOPS.matches(bare.charAt(bare.length() - 1));
    }

    private static boolean mayBeProse(Outline outline, Span line) {
        String text = outline.text(line);
        if (!(endsInStop(text) || text.contains(". "))
                || (text.length() < SHORTEST_PROSE_CELL
                        && text.indexOf(':') >= 0
                        && FIELD_LABEL.matcher(text).lookingAt())) {
            return false;
        }
        boolean inParagraph = false;
        Box box = outline.around(line);
        for (int depth = 0; box != null && depth < MAX_DEPTH_CHECKED; depth++, box = box.parent()) {
            inParagraph |= box.tag().equals("p");
            boolean isDatum = (box.tag().equals("td") || box.tag().equals("dd"))
                    && !inParagraph
                    && box.span().length() < SHORTEST_PROSE_CELL;
            if (isDatum || box.kind().isHeading() || FURNITURE.contains(box.tag())) {
                return false;
            }
        }
        return true;
    }
}
