package dev.okele.extract.language.neutral;

import com.google.common.base.CharMatcher;
import dev.okele.core.language.Scripts;
import dev.okele.core.page.Span;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.grammar.FigureFinder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * A sentence, with all that can be known of it without an entity.
 *
 * @param stems those of its tokens; empty for a mark
 * @param links the token after each link's text, by its first token
 */
record NeutralSentence(NeutralTokens tokens, List<String> stems, FigureFinder figures, Map<Integer, Integer> links) {
    /** No name is looked for past so many tokens. */
    static final int LONGEST_NAME = 8;

    /** Where each character is a token, a name or a unit has about so many times as many. */
    private static final int CHARACTERS_PER_WORD = 3;

    static NeutralSentence of(NeutralTokens tokens, ValueParser values, List<Span> links) {
        Map<Integer, Integer> linked = new HashMap<>();
        for (Span link : links) {
            if (link.start() >= tokens.start(0) && link.end() <= tokens.end(tokens.size() - 1)) {
                int from = tokens.at(link.start());
                int to = tokens.at(link.end() - 1) + 1;
                if (!tokens.isMark(from) && tokens.start(from) == link.start() && tokens.end(to - 1) == link.end()) {
                    linked.put(from, to);
                }
            }
        }
        boolean isUnspaced = Scripts.hasUnspaced(tokens.text(0, tokens.size()));
        return new NeutralSentence(
                tokens,
                IntStream.range(0, tokens.size())
                        .mapToObj(token -> tokens.isMark(token) ? "" : tokens.stem(token))
                        .toList(),
                new FigureFinder(tokens, values, FigureFinder.REACH * (isUnspaced ? CHARACTERS_PER_WORD : 1)),
                Map.copyOf(linked));
    }

    /**
     * The token after the longest stretch from a token on that is a name; that token itself if none is.
     *
     * @param isName is given the stretch's {@linkplain StemIndex#key key} and the token after it
     */
    int longestName(int from, BiPredicate<String, Integer> isName) {
        int most = LONGEST_NAME * (Scripts.isUnspaced(tokens.first(from)) ? CHARACTERS_PER_WORD : 1);
        StringBuilder key = new StringBuilder();
        int longest = from;
        for (int token = from; token < Math.min(tokens.size(), from + most); token++) {
            if (!tokens.isMark(token)) {
                key.append(token == from ? "" : " ").append(stems.get(token));
                longest = isName.test(key.toString(), token + 1) ? token + 1 : longest;
            }
        }
        return longest;
    }

    boolean isQuestion() {
        return CharMatcher.anyOf("?？¿؟").matchesAnyOf(tokens.text(0, tokens.size()));
    }
}
