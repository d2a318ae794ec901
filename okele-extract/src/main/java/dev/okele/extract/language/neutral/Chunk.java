package dev.okele.extract.language.neutral;

import com.google.common.base.Ascii;

/**
 * The tokens of a sentence that act as one: a word, a mark, a whole name or a figure.
 *
 * @param to the token after its last
 * @param word a word or a mark in lower case; for the other kinds, the kind in angle brackets
 * @param stem the same, without a word's ending
 */
record Chunk(Kind kind, int from, int to, String word, String stem) {
    enum Kind {
        WORD,
        /** One that the language lists as harmless, or a noun for the topic's class. */
        FUNCTION_WORD,
        MARK,
        /** The name of the page's topic. */
        TOPIC,
        NAME,
        FIGURE
    }

    static Chunk slot(Kind kind, int from, int to) {
        String symbol = "<" + Ascii.toLowerCase(kind.name()) + ">";
        return new Chunk(kind, from, to, symbol, symbol);
    }

    boolean is(Kind other) {
        return kind == other;
    }

    /** Whether it is one of these marks. */
    boolean isMark(String marks) {
        return kind == Kind.MARK && marks.contains(word);
    }

    boolean endsClause() {
        return isMark(",;，；،؛()（）[]");
    }
}
