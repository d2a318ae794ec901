package dev.okele.core.value;

import com.google.common.base.Ascii;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import java.util.List;
import java.util.Locale;

/** Looks for a language's listed words and phrases beside a place in a text. */
record ListedWords(Language language) {
    /** Where the longest phrase of a list that ends here starts, past any point and space; -1 if there is none. */
    int before(WordList list, String text, int place) {
        int end = place;
        while (Characters.at(text, end - 1) == ' ') {
            end--;
        }
        end = Characters.at(text, end - 1) == '.' ? end - 1 : end;
        int found = -1;
        char last = Characters.at(text, end - 1);
        for (String phrase :
                Character.isLetter(last) ? PhraseIndex.of(language, list).endingWith(last) : List.<String>of()) {
            int start = end - phrase.length();
            if (text.regionMatches(true, start, phrase, 0, phrase.length())
                    && Characters.isBreak(text, start)
                    && (found < 0 || start < found)) {
                found = start;
            }
        }
        return found;
    }

    /** Where the longest one that starts here ends, past any space; -1 if there is none. */
    int after(WordList list, String text, int place) {
        int start = Characters.afterSpace(text, place);
        return Character.isLetter(Characters.at(text, start)) ? end(PhraseIndex.of(language, list), text, start) : -1;
    }

    private static int end(PhraseIndex phrases, String text, int start) {
        List<String> candidates = phrases.startingWith(Character.toLowerCase(text.charAt(start)));
        int found = -1;
        for (int i = 0; i < candidates.size(); i++) {
            String phrase = candidates.get(i);
            if (text.regionMatches(true, start, phrase, 0, phrase.length())
                    && Characters.isBreak(text, start + phrase.length())) {
                found = Math.max(found, start + phrase.length());
            }
        }
        return found;
    }

    boolean anywhere(WordList list, String text) {
        PhraseIndex phrases = PhraseIndex.of(language, list);
        for (int at = 0; at < text.length(); at++) {
            if (startsWord(text, at) && end(phrases, text, at) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWord(String text, int at) {
        char c = text.charAt(at);
        // Most places are inside a word of ASCII letters.
        boolean isInside = at > 0 && Ascii.isLowerCase(c) && Ascii.isLowerCase(text.charAt(at - 1));
        return !isInside && Character.isLetter(c) && Characters.isBreak(text, at);
    }

    /** Blanks every phrase of a list. */
    void blank(WordList list, StringBuilder text) {
        String plain = text.toString();
        PhraseIndex phrases = PhraseIndex.of(language, list);
        for (int at = 0; at < plain.length(); at++) {
            if (startsWord(plain, at)) {
                Surroundings.blank(text, at, end(phrases, plain, at));
            }
        }
    }

    /** Whether the words or signs beside a value make it a bound: "up to 500 m", "4,000+". */
    boolean isBound(String text, int start, int end) {
        // A plus before a number is a sum or a time zone.
        boolean orMore =
                Characters.at(text, end) == '+' && !Characters.isDigit(text, Characters.afterSpace(text, end + 1));
        int sign = Characters.beforeSpace(text, start) - 1;
        return orMore
                || "<>≤≥≦≧".indexOf(Characters.at(text, Characters.at(text, sign) == '=' ? sign - 1 : sign)) >= 0
                || after(WordList.TRAILING_BOUNDS, text, end) >= 0
                || before(WordList.BOUNDS, text, start) >= 0;
    }

    /** Whether a text is what stands between the ends of a range, or between alternatives. */
    boolean joinsEnds(String gap) {
        String joint = gap.strip();
        return (joint.length() == 1 && "-–—~…".contains(joint))
                || language.words(WordList.RANGE_WORDS).contains(joint.toLowerCase(Locale.ROOT));
    }
}
