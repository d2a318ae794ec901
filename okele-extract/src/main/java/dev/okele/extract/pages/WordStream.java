package dev.okele.extract.pages;

import dev.okele.core.value.Names;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.util.BytesRef;

/** Gives Lucene the {@link Names#tokens}, so that the index and the rest of the library agree on them. */
final class WordStream extends TokenStream {
    private static final int LONGEST_WORD = 100;

    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final BytesRef plain = new BytesRef(LONGEST_WORD);
    private final char[] text;
    private int at;

    /** The text is ASCII from {@link #at} up to here. */
    private int plainEnd;

    private Iterator<String> folded = Collections.emptyIterator();

    WordStream(String text) {
        this.text = text.toCharArray();
    }

    static List<String> words(String text) {
        return Names.tokens(text).stream()
                .filter(word -> word.length() <= LONGEST_WORD)
                .toList();
    }

    /** Every word of a crawl passes here, so those in ASCII go straight into bytes. */
    @Override
    public boolean incrementToken() {
        while (at < text.length || folded.hasNext()) {
            if (folded.hasNext()) {
                String word = folded.next();
                if (word.length() <= LONGEST_WORD) {
                    term.setBytesRef(new BytesRef(word));
                    return true;
                }
            } else if (at >= plainEnd) {
                startStretch();
            } else if (copyWord()) {
                term.setBytesRef(plain);
                return true;
            }
        }
        return false;
    }

    /** Takes the text up to the next piece, between spaces, that must be normalised; or that piece. */
    private void startStretch() {
        int other = at;
        while (other < text.length && text[other] < 0x80) {
            other++;
        }
        plainEnd = other;
        while (other < text.length && plainEnd > at && text[plainEnd - 1] > ' ') {
            plainEnd--;
        }
        if (plainEnd == at) {
            int end = other;
            while (end < text.length && text[end] > ' ') {
                end++;
            }
            folded = Names.tokens(new String(text, at, end - at)).iterator();
            at = end;
        }
    }

    /** Reads one word, if any stands here, and the character after it. */
    private boolean copyWord() {
        int length = 0;
        while (at < plainEnd) {
            char c = text[at++];
            int lower = c | 0x20;
            if ((lower < 'a' || lower > 'z') && (c < '0' || c > '9')) {
                break;
            }
            if (length++ < LONGEST_WORD) {
                plain.bytes[length - 1] = (byte) lower;
            }
        }
        plain.length = length;
        return length > 0 && length <= LONGEST_WORD;
    }
}
