package dev.okele.extract.name;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Pairs the words of a cell with those of a name, and accounts for the rest. */
final class WordAlignment {
    private static final int SHORTEST_STEM = 4;
    private static final int LONGEST_ENDING = 3;

    private final List<String> written;
    private final List<String> named;
    private final Predicate<String> isCommon;
    private final List<String> shared = new ArrayList<>();
    private final List<String> added = new ArrayList<>();
    private final List<String> missing;

    /** Takes the {@linkplain NameKeys#parts parts} of both. */
    WordAlignment(List<String> written, List<String> named, Predicate<String> isCommon) {
        this.written = normalised(written, named);
        this.named = normalised(named, written);
        this.isCommon = isCommon;
        missing = new ArrayList<>(this.named);
        for (String word : this.written) {
            (missing.remove(word) ? shared : added).add(word);
        }
    }

    /** Empty if they are different names. {@code beside} are the texts of the row's other cells. */
    Optional<CellMatch> match(List<String> beside) {
        return difference(beside)
                .map(difference -> new CellMatch(
                        NameMatcher.Likeness.SHORT,
                        difference,
                        ImmutableList.copyOf(Iterables.concat(added, missing))));
    }

    private Optional<WordDifference> difference(List<String> beside) {
        if (shared.isEmpty()) {
            return Optional.empty();
        }
        List<String> turned = new ArrayList<>(written);
        Collections.rotate(turned, -1);
        if (turned.equals(named)
                && !written.equals(named)
                && written.stream().noneMatch(word -> isCommon.test(word) || word.length() == 1)) {
            return Optional.of(WordDifference.ORDER);
        }
        if (differInInitials(written) || differInInitials(turned)) {
            return Optional.of(WordDifference.INITIALS);
        }
        List<String> telling = uncommon(shared);
        if (!isInOrder(telling, named) || hasSequelMark(added) || hasSequelMark(missing)) {
            return Optional.empty();
        }
        List<String> unknownAdded = uncommon(added);
        List<String> unknownMissing = uncommon(missing);
        if (added.isEmpty()
                && !unknownMissing.isEmpty()
                && unknownMissing.stream().allMatch(word -> standsIn(word, beside))) {
            return Optional.of(WordDifference.WORDS_BESIDE);
        }
        if (added.size() == 1 && missing.size() == 1 && differInEnding(added.get(0), missing.get(0))) {
            return Optional.of(WordDifference.ENDING);
        }
        if (telling.stream().allMatch(WordAlignment::marksSequel)
                || (shared.size() == 1 && shared.get(0).length() == 1)) {
            return Optional.empty();
        }
        if (unknownAdded.isEmpty() && unknownMissing.isEmpty()) {
            return Optional.of(
                    added.isEmpty() || missing.isEmpty() ? WordDifference.COMMON_WORDS : WordDifference.SWAPPED_WORD);
        }
        if (unknownMissing.isEmpty() && isMainPart(written, unknownAdded)) {
            return Optional.of(WordDifference.ADDED_WORDS);
        }
        return unknownAdded.isEmpty() && isMainPart(named, unknownMissing)
                ? Optional.of(WordDifference.MISSING_WORDS)
                : Optional.empty();
    }

    private List<String> uncommon(List<String> words) {
        List<String> uncommon = new ArrayList<>(words.size());
        for (String word : words) {
            if (!isCommon.test(word)) {
                uncommon.add(word);
            }
        }
        return uncommon;
    }

    private static boolean hasSequelMark(List<String> words) {
        for (String word : words) {
            if (marksSequel(word)) {
                return true;
            }
        }
        return false;
    }

    /** They end in one word and open with one letter, and whatever else only one has is an initial or stands for one. */
    private boolean differInInitials(List<String> written) {
        if (written.size() < 2
                || named.size() < 2
                || (added.isEmpty() && missing.isEmpty())
                || !written.get(written.size() - 1).equals(named.get(named.size() - 1))
                || marksSequel(named.get(named.size() - 1))
                || written.get(0).charAt(0) != named.get(0).charAt(0)) {
            return false;
        }
        BiPredicate<List<String>, List<String>> areExplained = (words, others) ->
                words.stream().allMatch(word -> isInitial(word) || others.contains(word.substring(0, 1)));
        BiPredicate<List<String>, List<String>> hasLoneInitial = (words, others) -> words.stream()
                .anyMatch(word -> isInitial(word) && others.stream().noneMatch(other -> other.startsWith(word)));
        // Two initials that differ are two people's.
        boolean clash = hasLoneInitial.test(added, missing) && hasLoneInitial.test(missing, added);
        return !clash
                && areExplained.test(added, missing)
                && areExplained.test(missing, added)
                && Iterables.all(Iterables.concat(added, missing), word -> !Characters.hasDigit(word));
    }

    private static boolean isInitial(String word) {
        return word.length() == 1 && Character.isLowerCase(word.charAt(0));
    }

    private boolean isMainPart(List<String> whole, List<String> rest) {
        return rest.size() <= shared.size() || whole.subList(0, shared.size()).equals(shared);
    }

    /** Only a cell that is nothing but words of the name counts: a title's word may turn up anywhere in a row by chance. */
    private boolean standsIn(String word, List<String> cells) {
        BiPredicate<String, String> isLike = (one, other) -> one.equals(other) || differInEnding(one, other);
        return cells.stream()
                .filter(Names::hasLetter)
                .map(NameKeys::parts)
                .anyMatch(words -> words.stream().anyMatch(one -> isLike.test(one, word))
                        && words.stream().allMatch(one -> missing.stream().anyMatch(other -> isLike.test(one, other))));
    }

    private static boolean differInEnding(String one, String other) {
        int stem = Strings.commonPrefix(one, other).length();
        return stem >= Math.max(SHORTEST_STEM, Math.min(one.length(), other.length()) - 1)
                && Math.max(one.length(), other.length()) - stem <= LONGEST_ENDING;
    }

    private static boolean marksSequel(String word) {
        return Characters.hasDigit(word) || (word.length() == 1 && !Scripts.hasUnspaced(word));
    }

    /** Two words are one where the other name writes them together. */
    private static List<String> normalised(List<String> words, List<String> others) {
        List<String> joined = new ArrayList<>(words.size());
        for (int i = 0; i < words.size(); i++) {
            boolean joins = i + 1 < words.size()
                    && hasJoined(others, words.get(i), words.get(i + 1))
                    && !Characters.hasDigit(words.get(i + 1));
            joined.add(joins ? words.get(i) + words.get(++i) : NameKeys.inDigits(words.get(i)));
        }
        return joined;
    }

    private static boolean hasJoined(List<String> words, String first, String second) {
        for (String word : words) {
            if (word.length() == first.length() + second.length() && word.startsWith(first) && word.endsWith(second)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInOrder(List<String> some, List<String> all) {
        int matched = 0;
        for (String word : all) {
            matched += matched < some.size() && some.get(matched).equals(word) ? 1 : 0;
        }
        return matched == some.size();
    }
}
