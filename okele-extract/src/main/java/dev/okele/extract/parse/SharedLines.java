package dev.okele.extract.parse;

import com.google.common.base.CharMatcher;
import dev.okele.core.page.Span;
import dev.okele.core.value.Characters;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Outline;

/** Parts a line that has several labels with their values: "Height: 5 m | Width: 2 m". */
final class SharedLines {
    private static final int REACH = 300;

    /** These also part the items of one value, so only a short label with a capital may follow them, and none where the items have labels. */
    private static final CharMatcher WEAK = CharMatcher.anyOf(",;，；");

    private static final CharMatcher SEPARATORS = CharMatcher.anyOf("|｜•·").or(WEAK);

    private SharedLines() {}

    /**
     * The rest of a line after a label, up to the next label.
     *
     * @param next that label, without its colon; {@link Span#NONE} if there is none
     */
    record Part(Span value, Span next) {}

    static Part first(Outline outline, Span label, Span rest) {
        String text = outline.text();
        for (int colon = rest.start() + 1; colon < Math.min(rest.end(), rest.start() + REACH); colon++) {
            int start = LabelColons.isColon(text.charAt(colon))
                    ? startOfLabel(outline, label, new Span(rest.start(), colon))
                    : -1;
            if (start >= 0) {
                String value = SEPARATORS.or(CharMatcher.is(' ')).trimTrailingFrom(text.substring(rest.start(), start));
                Part part = new Part(new Span(rest.start(), rest.start() + value.length()), new Span(start, colon));
                return mayBeOneTitle(outline, label, part, rest) ? new Part(Span.NONE, Span.NONE) : part;
            }
        }
        return new Part(rest, Span.NONE);
    }

    /** "Orl, Part One: The Return" looks like "Orl Trust, Town: Vell". A figure, an element or a third label tells them apart. */
    private static boolean mayBeOneTitle(Outline outline, Span label, Part part, Span rest) {
        String text = outline.text();
        return text.startsWith(", ", part.value().end())
                && !Characters.hasDigit(outline.text(part.value()))
                && outline.around(part.next()).start() < part.next().start()
                && !text.startsWith(", ", label.start() - 2)
                && !outline.text(new Span(
                                part.next().end() + 1,
                                Math.min(rest.end(), part.next().end() + REACH)))
                        .contains(": ");
    }

    /** Where a label starts that ends the span: with an element like the first label's, or after a separator. Else -1. */
    private static int startOfLabel(Outline outline, Span first, Span span) {
        String before = outline.text(span);
        if (before.lastIndexOf('(') > before.lastIndexOf(')')
                || outline.text().startsWith("/", span.end() + 1)
                || Character.isDigit(before.charAt(before.length() - 1))) {
            return -1;
        }
        Box own = outline.around(new Span(span.end() - 1, span.end()));
        if (own.start() >= span.start()
                && own.end() <= span.end() + 1
                && own.kind().hasSelectorOf(outline.around(first).kind())) {
            return LabelledFields.isLabel(before.substring(own.start() - span.start())) ? own.start() : -1;
        }
        int separator = SEPARATORS.lastIndexIn(before);
        String label = before.substring(separator + 1).stripLeading();
        boolean isLabel = separator > 0
                && LabelledFields.isLabel(label)
                && (!WEAK.matches(before.charAt(separator))
                        || (!Character.isLowerCase(label.charAt(0))
                                && !before.contains(": ")
                                && CharMatcher.is(' ').countIn(label) < 2));
        return isLabel ? span.end() - label.length() : -1;
    }
}
