package dev.okele.core.value;

import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import java.util.Locale;
import java.util.Set;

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
        for (String phrase :
                Character.isLetter(Characters.at(text, end - 1)) ? language.words(list) : Set.<String>of()) {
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
        char first = Character.toLowerCase(Characters.at(text, start));
        int found = -1;
        for (String phrase : Character.isLetter(first) ? language.words(list) : Set.<String>of()) {
            if (phrase.charAt(0) == first
                    && text.regionMatches(true, start, phrase, 0, phrase.length())
                    && Characters.isBreak(text, start + phrase.length())) {
                found = Math.max(found, start + phrase.length());
            }
        }
        return found;
    }

    boolean anywhere(WordList list, String text) {
        for (int at = 0; at < text.length(); at++) {
            if (startsWord(text, at) && after(list, text, at) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWord(String text, int at) {
        return Character.isLetter(text.charAt(at)) && Characters.isBreak(text, at);
    }

    /** Blanks every phrase of a list. */
    void blank(WordList list, StringBuilder text) {
        String plain = text.toString();
        for (int at = 0; at < plain.length(); at++) {
            Surroundings.blank(text, at, startsWord(plain, at) ? after(list, plain, at) : at);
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
