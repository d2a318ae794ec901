package dev.okele.extract.grammar;

/** The words and marks of a sentence, as offsets into its page's text. */
public interface TokenSequence {
    int size();

    int start(int token);

    int end(int token);

    /** The token that holds an offset of the text, or else the next one. The offset must be before the last one's end. */
    default int at(int offset) {
        int token = 0;
        while (end(token) <= offset) {
            token++;
        }
        return token;
    }

    /** The text from one token up to but not including another. */
    String text(int from, int to);

    /** Whether it starts with a digit. */
    boolean isNumber(int token);

    /** Whether it is a word with this ending. */
    boolean endsWith(int token, String ending);
}
