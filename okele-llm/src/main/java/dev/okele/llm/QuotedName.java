package dev.okele.llm;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import java.util.List;
import java.util.stream.Stream;

/** Some words of a sentence, which a model takes for a name or a term. */
record QuotedName(String text, Span span, Language language) {
    private static final int MOST_WORDS = 10;

    /** Such as the "van" of "Ilsa van Oske". */
    private static final int LONGEST_PARTICLE = 3;

    /** The dots join the parts of a foreign name in Chinese and Japanese. */
    private static final CharMatcher JOINERS = CharMatcher.anyOf("-‐‑·・");

    private static final CharMatcher APOSTROPHES = CharMatcher.anyOf("'’");
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    /** Neither a clause nor a part of a longer name, as "Velm" is of "Upper Velm". */
    boolean isWhole() {
        return WORDS.splitToList(name()).size() <= MOST_WORDS
                && span.length() < text.length() - 1
                && (span.start() == 0 || !(isJoined(span.start(), span.start() - 1, -1) && !followsClitic()))
                && (span.end() == text.length() || !isJoined(span.end() - 1, span.end(), 1))
                && !(isCapitalised(name()) && !language.capitalisesNouns() && (followsName() || precedesName()));
    }

    /** Whether it may be in another case than its own. What follows a dash or a colon is not. */
    boolean mayBeDeclined() {
        String before = text.substring(0, span.start()).strip();
        return language.declinesNames() && !before.matches("(?s).*[—–:]");
    }

    private String name() {
        return text.substring(span.start(), span.end());
    }

    /** Whether the word goes on from its character at one edge to that outside it. */
    private boolean isJoined(int inside, int outside, int step) {
        char own = text.charAt(inside);
        char next = text.charAt(outside);
        char beyond = outside + step >= 0 && outside + step < text.length() ? text.charAt(outside + step) : ' ';
        if (JOINERS.matches(next)) {
            return Character.isLetterOrDigit(beyond);
        }
        if (APOSTROPHES.matches(next)) {
            // "O'Venn" is one name, and "d'Orle" and "Venn's" are not.
            return Character.isUpperCase(beyond);
        }
        return (Scripts.isUnspaced(own) || Scripts.isUnspaced(next))
                ? isKatakana(own) && isKatakana(next)
                : isOfWord(own) && isOfWord(next);
    }

    /** Arabic and Hebrew write "in" and "and" as one letter, onto the name. */
    private boolean followsClitic() {
        byte direction = Character.getDirectionality(text.charAt(span.start() - 1));
        return (direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
                        || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC)
                && (span.start() == 1 || text.charAt(span.start() - 2) == ' ');
    }

    /** A sentence's first word has its capital anyway, so it is no name if it is a common word. */
    private boolean followsName() {
        List<String> before = Lists.reverse(WORDS.splitToList(text.substring(0, span.start())));
        int place = before.size() > 1 && isParticle(before.get(0)) ? 1 : 0;
        if (!text.startsWith(" ", span.start() - 1) || before.isEmpty()) {
            return false;
        }
        String word = before.get(place);
        return isCapitalised(word)
                && Character.isLetter(word.charAt(word.length() - 1))
                && !(place == before.size() - 1 && isCommon(word));
    }

    private boolean precedesName() {
        List<String> after = WORDS.splitToList(text.substring(span.end()));
        return text.startsWith(" ", span.end())
                && !after.isEmpty()
                && isCapitalised(after.get(after.size() > 1 && isParticle(after.get(0)) ? 1 : 0));
    }

    private boolean isParticle(String word) {
        return word.length() <= LONGEST_PARTICLE && word.chars().allMatch(Character::isLowerCase) && !isCommon(word);
    }

    private boolean isCommon(String word) {
        String key = String.join(" ", Names.words(word));
        return Stream.of(
                        WordList.FUNCTION_WORDS,
                        WordList.COMMON_WORDS,
                        WordList.CONJUNCTIONS,
                        WordList.PRONOUNS,
                        WordList.POSSESSIVES)
                .anyMatch(list -> language.words(list).contains(key));
    }

    private static boolean isCapitalised(String word) {
        return Character.isUpperCase(word.charAt(0));
    }

    private static boolean isKatakana(char character) {
        return character == 'ー' || Character.UnicodeScript.of(character) == Character.UnicodeScript.KATAKANA;
    }

    private static boolean isOfWord(char character) {
        return Character.isAlphabetic(character)
                || Character.isDigit(character)
                || Character.getType(character) == Character.NON_SPACING_MARK;
    }
}
