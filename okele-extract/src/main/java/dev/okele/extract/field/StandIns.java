package dev.okele.extract.field;

import com.google.common.base.CharMatcher;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the texts that stand where a value is missing, and are more than a listed placeholder. */
record StandIns(PropertyProfile profile, ValueParser parser) {
    private static final int LONGEST = 50;

    /** A longer text says something besides. */
    private static final int MOST_WORDS_BEFORE_PLACEHOLDER = 2;

    /** What a template or a script failed to fill in, and a code of zeros alone. */
    private static final Pattern UNFILLED = Pattern.compile(
            "\\{\\{.*}}|\\$\\{.*}|\\{%.*%}|<%.*%>|%[A-Za-z_]{3,}%|\\[object \\w+]|https?://|0{2}[0 ./-]{6,}");

    private static final List<WordList> FILLERS =
            List.of(WordList.FUNCTION_WORDS, WordList.MARKER_WORDS, WordList.COMMON_WORDS, WordList.NUMBER_WORDS);

    /** What an example has, or the knowledge base names, is none. */
    boolean include(Value value) {
        // Not the stated text, which for an address may rightly be a link's "Click here".
        String text = value.label();
        return (endsInPrompt(text)
                        || (text.length() <= LONGEST
                                && (UNFILLED.matcher(text).matches()
                                        || (text.endsWith("…") && parser.isPlaceholder(text.replace("…", "...")))
                                        || endsList(text)
                                        || (text.indexOf(' ') > 0 && (endsInPlaceholder(text) || saysNothing(text))))))
                && !profile.vocabulary().isKnown(value);
    }

    /** As "Orl Works See all" does, where a link has run into the value. */
    private boolean endsInPrompt(String text) {
        int last = text.lastIndexOf(' ') + 1;
        int start = text.lastIndexOf(' ', last - 2) + 1;
        Set<String> prompts = parser.language().words(WordList.PROMPTS);
        return start > 0
                && Character.isUpperCase(text.charAt(start))
                && last < text.length()
                && Character.isLowerCase(text.charAt(last))
                && prompts.contains(Names.phrase(text.substring(start, last)))
                && prompts.contains(Names.phrase(text.substring(last)));
    }

    /** As the item "et al." does. */
    private boolean endsList(String text) {
        return parser.language()
                .words(WordList.OPEN_ENDS)
                .contains(CharMatcher.is('.').trimTrailingFrom(text));
    }

    /** As "Data not available" does. With capitals it may be a title. */
    private boolean endsInPlaceholder(String text) {
        int start = text.indexOf(' ') + 1;
        for (int words = 0; start > 0 && words < MOST_WORDS_BEFORE_PLACEHOLDER; words++) {
            if (start < text.length()
                    && Character.isLowerCase(text.charAt(start))
                    && parser.isPlaceholder(text.substring(start))) {
                return true;
            }
            start = text.indexOf(' ', start) + 1;
        }
        return false;
    }

    /** Whether it has, beside the property's name, only a placeholder or a prompt: "Unknown city", "Select a city". */
    private boolean saysNothing(String text) {
        Language language = parser.language();
        List<String> all = Names.words(text);
        List<String> words =
                all.stream().filter(word -> !profile.nameWords().contains(word)).toList();
        Set<String> prompts = language.words(WordList.PROMPTS);
        return !words.isEmpty()
                && ((words.size() < all.size() && parser.isPlaceholder(String.join(" ", words)))
                        || (!Collections.disjoint(words, prompts)
                                && !mayBeTitle(text, all)
                                && words.stream().allMatch(word -> prompts.contains(word) || isFiller(word))));
    }

    /** As "The Message" is: its one word of a prompt is the last, and has a capital. */
    private boolean mayBeTitle(String text, List<String> words) {
        int last = text.lastIndexOf(' ') + 1;
        return words.size() > 1
                && last < text.length()
                && Character.isUpperCase(text.charAt(last))
                && words.subList(0, words.size() - 1).stream().allMatch(this::isFiller);
    }

    private boolean isFiller(String word) {
        return FILLERS.stream().anyMatch(list -> parser.language().words(list).contains(word));
    }
}
