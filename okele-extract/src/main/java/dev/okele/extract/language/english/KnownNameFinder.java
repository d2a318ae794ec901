package dev.okele.extract.language.english;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the known names that the rules missed: in lower case, or run together with another. */
final class KnownNameFinder {
    private static final int LONGEST_NAME = 6;

    private KnownNameFinder() {}

    /** A name's first word that is no function word, unless that is a number or a part of a date. */
    static Optional<String> indexWord(String name) {
        return Splitter.on(CharMatcher.anyOf(" ,"))
                .splitToStream(name.toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty() && !WordClass.isFunctionWord(WordClass.maskOf(word)))
                .findFirst()
                .filter(word -> Character.isLetter(word.charAt(0)) && !WordClass.CALENDAR.isIn(WordClass.maskOf(word)));
    }

    /** The sentence's own phrases, and then the known names. */
    static List<ValuePhrase> withKnownNames(ParsedSentence sentence, AnalysedProse.Gazetteer gazetteer) {
        Tokens tokens = sentence.tokens();
        List<ValuePhrase> phrases = new ArrayList<>(sentence.phrases());
        for (int from = 0; from < tokens.size(); from++) {
            if (gazetteer.mayHaveIndexWord(tokens.hash(from)) && gazetteer.hasIndexWord(tokens.form(from))) {
                ValuePhrase known = longestAt(tokens, from, gazetteer);
                if (known != null && addIfNew(phrases, known) && known.kind() == ValuePhrase.Kind.NAME) {
                    sentence.nameAt(from)
                            .filter(whole -> known.to() < whole.to() && tokens.isCapital(known.to()))
                            .ifPresent(whole -> addIfNew(
                                    phrases,
                                    PhraseFinder.ofWords(
                                            tokens, known.to(), whole.to(), ValuePhrase.Kind.NAME, false)));
                }
            }
        }
        return phrases;
    }

    private static @Nullable ValuePhrase longestAt(Tokens tokens, int from, AnalysedProse.Gazetteer gazetteer) {
        boolean isName = tokens.isCapital(from);
        for (int to = Math.min(tokens.size(), from + LONGEST_NAME); to > from; to--) {
            if (!tokens.isMark(to - 1) && !tokens.isFunctionWord(to - 1)) {
                ValuePhrase phrase = PhraseFinder.ofWords(
                        tokens, from, to, isName ? ValuePhrase.Kind.NAME : ValuePhrase.Kind.TERM, !isName);
                if (gazetteer.has(phrase)) {
                    return phrase;
                }
            }
        }
        return null;
    }

    private static boolean addIfNew(List<ValuePhrase> phrases, ValuePhrase phrase) {
        return phrases.stream().noneMatch(other -> other.from() == phrase.from() && other.to() == phrase.to())
                && phrases.add(phrase);
    }
}
