package dev.okele.extract.name;

import dev.okele.core.value.Characters;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One name, ready to be found in longer texts. Immutable. */
final class NamePattern {
    /** A code of this length tells a thing apart beside its maker's name, and one of the second length does alone. */
    private static final int SHORTEST_CODE = 3;

    private static final int SHORTEST_LONE_CODE = 5;

    private final NameTokens name;
    private final String key;
    private final List<String> words = new ArrayList<>();

    /** The first word with a digit; or the number of words. */
    private final int firstCoded;

    /** The key of that word and all after it, which mark the model and its variant. */
    private final String code;

    private final boolean endsInCode;

    NamePattern(String text) {
        name = NameTokens.of(text);
        key = name.key(0, name.size());
        int coded = -1;
        int start = name.size();
        for (int at = 0; at < name.size(); at = name.endOfWord(at)) {
            if (coded < 0 && name.hasNumber(at, name.endOfWord(at))) {
                coded = words.size();
                start = at;
            }
            words.add(name.key(at, name.endOfWord(at)));
        }
        firstCoded = coded < 0 ? words.size() : coded;
        code = name.key(start, name.size());
        endsInCode = words.subList(Math.max(0, words.size() - 2), words.size()).stream()
                        .anyMatch(word -> Characters.hasDigit(word))
                && (Characters.hasDigit(words.get(words.size() - 1))
                        || words.get(words.size() - 1).length() <= SHORTEST_CODE);
    }

    Optional<NameOccurrence> findIn(NameTokens text) {
        List<Integer> whole = key.isEmpty() ? List.of() : run(text, key);
        if (!whole.isEmpty()) {
            return Optional.of(new NameOccurrence(text, whole, false, endsInCode));
        }
        return hasCode() ? byCode(text) : butForInitials(text);
    }

    /** The spellings of its code, with and without spaces, each after the first word unless it is distinctive alone. */
    List<String> codeSpellings() {
        if (!hasCode()) {
            return List.of();
        }
        int first = name.indexOf(code);
        List<String> spellings =
                List.of((code.length() >= SHORTEST_LONE_CODE && Names.hasLetter(code) ? "" : words.get(0) + " ")
                        + name.get(first).key());
        for (int at = first + 1; at < name.size(); at++) {
            String next = name.text(at, at + 1);
            List<String> gaps = at - first <= SHORTEST_CODE
                    ? List.of("", " ")
                    : List.of(name.gapBefore(at) == NameTokens.Gap.NONE ? "" : " ");
            spellings = spellings.stream()
                    .flatMap(start -> gaps.stream().map(gap -> start + gap + next))
                    .toList();
        }
        return spellings;
    }

    private boolean hasCode() {
        return firstCoded > 0 && endsInCode && code.length() >= (Names.hasLetter(code) ? 2 : SHORTEST_CODE);
    }

    /** Shops drop, add and move the words before a code, such as the product's line, but keep the code. */
    private Optional<NameOccurrence> byCode(NameTokens text) {
        List<Integer> coded = run(text, code);
        if (coded.isEmpty()) {
            return Optional.empty();
        }
        Set<Integer> tokens = new HashSet<>(coded);
        int found = 0;
        for (String word : words.subList(0, firstCoded)) {
            List<Integer> run = run(text, word);
            int end = run.isEmpty() ? 0 : run.get(run.size() - 1) + 1;
            boolean isNear = !run.isEmpty()
                    && (run.get(0) == coded.get(coded.size() - 1) + 1
                            || (end <= coded.get(0)
                                    && IntStream.rangeClosed(end, coded.get(0))
                                            .allMatch(at -> text.gapBefore(at).isAtMost(NameTokens.Gap.COMMA))));
            if (isNear) {
                tokens.addAll(run);
                found++;
            }
        }
        boolean isDistinctive =
                Names.hasLetter(code) && code.length() >= (found > 0 ? SHORTEST_CODE : SHORTEST_LONE_CODE);
        return found == firstCoded
                        || isDistinctive
                        || (found > 0
                                && found >= firstCoded - 1
                                && code.length() > SHORTEST_CODE
                                && NameMatcher.years(List.of(code)).isEmpty())
                ? Optional.of(new NameOccurrence(text, List.copyOf(tokens), found < firstCoded, true))
                : Optional.empty();
    }

    /** "Anna M. Tarrow" and "Anna Tarrow", either way round. */
    private Optional<NameOccurrence> butForInitials(NameTokens text) {
        if (words.size() == 3 && isInitial(words.get(1))) {
            return Optional.of(run(text, words.get(0) + words.get(2)))
                    .filter(run -> !run.isEmpty())
                    .map(run -> new NameOccurrence(text, run, true, false));
        }
        List<Integer> tokens = new ArrayList<>(words.size() == 2 ? run(text, words.get(0)) : List.of());
        int initial = tokens.isEmpty() ? text.size() : tokens.get(tokens.size() - 1) + 1;
        int end = initial < text.size() && isInitial(text.get(initial).key())
                ? text.endOf(words.get(1), initial + 1)
                : -1;
        IntStream.range(initial + 1, end).forEach(tokens::add);
        return end < 0 ? Optional.empty() : Optional.of(new NameOccurrence(text, tokens, false, false));
    }

    private static boolean isInitial(String word) {
        return word.length() == 1 && Character.isLowerCase(word.charAt(0));
    }

    private static List<Integer> run(NameTokens text, String key) {
        int from = text.indexOf(key);
        return from < 0
                ? List.of()
                : IntStream.range(from, text.endOf(key, from)).boxed().toList();
    }
}
