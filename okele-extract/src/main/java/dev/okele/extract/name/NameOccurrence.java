package dev.okele.extract.name;

import com.google.common.collect.ImmutableList;
import java.util.List;

/**
 * A name where it stands in a longer text, such as a heading.
 *
 * @param tokens those of the text that spell the name, in order; others may stand between them
 * @param lacksWords whether the text leaves out some of the name: a product's line before its code, or an initial
 * @param endsInCode whether the name ends in a number or a code, and so is complete without one
 */
public record NameOccurrence(NameTokens text, List<Integer> tokens, boolean lacksWords, boolean endsInCode) {
    public NameOccurrence {
        tokens = ImmutableList.sortedCopyOf(tokens);
    }

    /** Its first token. */
    public int from() {
        return tokens.get(0);
    }

    /** The token after it. */
    public int to() {
        return tokens.get(tokens.size() - 1) + 1;
    }

    /** As the text spells it. */
    public String written() {
        return text.text(from(), to());
    }

    /** What follows it at once in brackets; or else a year that closes the text so; or empty. */
    public String qualifier() {
        int end = to();
        while (end < text.size()
                && text.get(end).isInBrackets()
                && !text.get(to() - 1).isInBrackets()) {
            end++;
        }
        int last = text.size() - 1;
        boolean endsInYear = last >= to()
                && text.gapBefore(last) == NameTokens.Gap.BRACKET
                && !NameMatcher.years(List.of(text.get(last).key())).isEmpty();
        return end > to() ? text.text(to(), end) : endsInYear ? text.get(last).key() : "";
    }
}
