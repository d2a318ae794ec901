package dev.okele.extract.evidence;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Span;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.ValueParser;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the {@link GoverningPhrase} of an object in one sentence, and whether that speaks of the subject. It goes by word lists
 * and marks alone, so it serves any language, and errs on the side of saying no. Not thread-safe.
 */
final class ClauseReader {
    /** How far a cue may stand before its object, and the subject before the cue. */
    private static final int CUE_REACH = 14;

    private static final int SUBJECT_REACH = 30;
    private static final int MAX_ITEM_WORDS = 6;
    private static final int LONGEST_PARTICLE = 2;
    private static final List<WordList> EMPTY_WORDS = List.of(
            WordList.FUNCTION_WORDS,
            WordList.COMMON_WORDS,
            WordList.MARKER_WORDS,
            WordList.CONJUNCTIONS,
            WordList.PRONOUNS,
            WordList.POSSESSIVES,
            WordList.APPROXIMATIONS);
    private static final CharMatcher COMMAS = CharMatcher.anyOf(",、，");
    private static final CharMatcher STOPS = CharMatcher.anyOf(";；");

    private enum Kind {
        EMPTY,
        FIGURE,
        NAME,
        SUBJECT,
        CONTENT
    }

    private final Stems words;
    private final Optional<Span> subject;
    private final Kind[] kinds;

    /** For each word, where the list starts that it opens an item of; else its own place. */
    private final int[] heads;

    /** @param subject the words that name it */
    ClauseReader(Stems words, Optional<Span> subject, ValueParser parser) {
        this.words = words;
        this.subject = subject;
        kinds = new Kind[words.size()];
        Arrays.setAll(kinds, this::kind);
        if (Characters.hasDigit(words.text())) {
            for (Mention<?> figure : Iterables.concat(
                    parser.dateReader().findAll(words.text()),
                    parser.quantityReader().findAll(words.text()))) {
                Arrays.fill(kinds, words.countBefore(figure.start()), words.countBefore(figure.end()), Kind.FIGURE);
            }
        }
        subject.ifPresent(name -> Arrays.fill(kinds, name.start(), name.end(), Kind.SUBJECT));
        heads = new int[words.size()];
        Arrays.setAll(heads, word -> {
            int previous = previousItem(word);
            return previous < 0 ? word : heads[previous];
        });
    }

    private Kind kind(int word) {
        String written = words.written(word, word + 1);
        boolean isCapital = word > 0
                && Character.isUpperCase(written.charAt(0))
                && !words.language().capitalisesNouns();
        if (Character.isDigit(written.charAt(0))) {
            return word > 0 && isCapitalised(word - 1) && words.gapBefore(word).equals(" ") && Names.hasLetter(written)
                    ? Kind.NAME
                    : Kind.FIGURE;
        }
        // Where function words are not listed, their length must tell them, or "in" alone would be taken for a cue.
        boolean isParticle = written.length() <= LONGEST_PARTICLE
                && words.language().words(WordList.FUNCTION_WORDS).isEmpty()
                && !Scripts.hasUnspaced(written);
        return isCapital ? Kind.NAME : isParticle || words.isAny(word, EMPTY_WORDS) ? Kind.EMPTY : Kind.CONTENT;
    }

    private boolean isCapitalised(int word) {
        return Character.isUpperCase(words.written(word, word + 1).charAt(0));
    }

    /** Where the item before this one starts, if a comma or a conjunction leads to the word; else -1. */
    private int previousItem(int word) {
        boolean followsAnd = word > 1 && words.is(word - 1, WordList.CONJUNCTIONS);
        int last = word - (followsAnd ? 2 : 1);
        if (last < 0
                || !(followsAnd || followsComma(word))
                || kinds[last] == Kind.EMPTY
                || kinds[last] == Kind.SUBJECT) {
            return -1;
        }
        for (int start = last;
                start > 0
                        && last - start < MAX_ITEM_WORDS
                        && kinds[start] != Kind.EMPTY
                        && kinds[start] != Kind.SUBJECT;
                start--) {
            if (followsComma(start)) {
                return isLike(start, word) ? start : -1;
            }
        }
        boolean isCommon = kinds[last] == Kind.CONTENT;
        int start = last;
        while (start > 0
                && last - start < MAX_ITEM_WORDS
                && (isCommon
                        ? kinds[start - 1] == Kind.CONTENT
                        : kinds[start - 1] == Kind.NAME || kinds[start - 1] == Kind.FIGURE)) {
            start--;
        }
        // Words in lower case that no function word leads to are a clause.
        return start > 0 && (!isCommon || kinds[start - 1] == Kind.EMPTY) && isLike(start, word) ? start : -1;
    }

    /** A date is no item among names. */
    private boolean isLike(int first, int second) {
        return (kinds[first] == Kind.FIGURE) == (kinds[second] == Kind.FIGURE);
    }

    private boolean followsComma(int word) {
        String gap = words.gapBefore(word);
        return COMMAS.matchesAnyOf(gap) && !gap.equals(",");
    }

    private boolean opensClause(int word) {
        return STOPS.matchesAnyOf(words.gapBefore(word)) || words.is(word, WordList.CONTRASTS);
    }

    /** The first word of the list that an object is in. One that a verb follows opens a clause, and is in none. */
    int head(ObjectMatcher.Occurrence object) {
        int next = object.end();
        boolean goesOn =
                next < words.size() && words.gapBefore(next).isBlank() && !words.is(next, WordList.CONJUNCTIONS);
        boolean followsCommaAnd = object.start() > 1
                && words.is(object.start() - 1, WordList.CONJUNCTIONS)
                && followsComma(object.start() - 1);
        return goesOn && (kinds[next] == Kind.CONTENT || followsCommaAnd) ? object.start() : heads[object.start()];
    }

    /** Whether a negation stands between the subject and an object's list, in the same clause. */
    boolean isNegated(ObjectMatcher.Occurrence object) {
        int head = head(object);
        if (subject.filter(name -> name.start() >= object.end()).isPresent()) {
            return words.hasAny(
                    WordList.NEGATIONS,
                    object.end(),
                    Math.min(object.end() + CUE_REACH, subject.get().start()));
        }
        int from = Math.max(
                subject.map(Span::end).orElse(words.is(0, WordList.PRONOUNS) ? 0 : head), head - SUBJECT_REACH);
        for (int word = head - 1; word >= from && !opensClause(word + 1); word--) {
            if (words.is(word, WordList.NEGATIONS)) {
                return true;
            }
        }
        return false;
    }

    /** A date may stand between a cue and its name, and a name between a cue and its date. A value of the object's own sort takes the cue. */
    Optional<GoverningPhrase> phrase(ObjectMatcher.Occurrence object) {
        if (isPartOfLonger(object)) {
            return Optional.empty();
        }
        int head = head(object);
        Kind own = kinds[object.start()] == Kind.FIGURE ? Kind.FIGURE : Kind.NAME;
        if (subject.filter(name -> name.start() >= object.end()).isPresent() && !hasMeaning(0, head)) {
            return phraseAfter(object, head);
        }
        int link = head - 1;
        while (link > 0
                && kinds[link] == Kind.EMPTY
                && kinds[link - 1] == Kind.EMPTY
                && !words.is(link - 1, WordList.CONJUNCTIONS)) {
            link--;
        }
        for (int word = head - 1; word >= Math.max(0, head - CUE_REACH) && !opensClause(word + 1); word--) {
            if (kinds[word] == Kind.CONTENT) {
                return Optional.of(new GoverningPhrase(
                        word,
                        words.all().get(word),
                        kinds[link] == Kind.EMPTY ? words.all().get(link) : "",
                        head));
            }
            if (kinds[word] == own || words.is(word, WordList.CONJUNCTIONS)) {
                return Optional.empty();
            }
        }
        return phraseAfter(object, head);
    }

    /** "Orl Heights" is not Orl, nor "Anna Tarrow's son" Anna Tarrow. */
    private boolean isPartOfLonger(ObjectMatcher.Occurrence object) {
        int next = object.end();
        if (next == words.size() || kinds[next - 1] == Kind.FIGURE) {
            return false;
        }
        String gap = words.gapBefore(next);
        return (kinds[next] == Kind.NAME
                        && (gap.equals(" ") || gap.equals("-"))
                        && isCapitalised(next - 1)
                        && !words.is(next, WordList.NAME_SUFFIXES))
                || (!gap.contains(" ")
                        && !followsComma(next)
                        && words.is(next, WordList.POSSESSIVES)
                        && next + 1 < words.size()
                        && !followsComma(next + 1));
    }

    /** "Anna climbed Quarn", "Quarn has 5 huts", and the verb that ends a clause in many languages. */
    private Optional<GoverningPhrase> phraseAfter(ObjectMatcher.Occurrence object, int head) {
        int name =
                subject.map(Span::start).filter(start -> start >= object.end()).orElse(-1);
        int cue = -1;
        for (int word = object.end(); word < (name < 0 ? words.size() : name); word++) {
            if (word - object.end() >= MAX_ITEM_WORDS
                    || words.is(word, WordList.POSSESSIVES)
                    || kinds[word] == Kind.NAME
                    || opensClause(word)
                    || followsComma(word)) {
                return name < 0 && cue >= 0
                        ? Optional.of(new GoverningPhrase(cue, words.all().get(cue), "", head))
                        : Optional.empty();
            }
            if (kinds[word] == Kind.CONTENT) {
                cue = word;
            } else if (name < 0 && cue >= 0) {
                break;
            }
        }
        return cue < 0
                ? Optional.empty()
                : Optional.of(new GoverningPhrase(cue, words.all().get(cue), "", head));
    }

    /** How the words before a label tie it to the subject. */
    enum Tie {
        SUBJECT,
        /** It is said of a description, such as "the peak", which only a grammar can resolve. */
        UNRESOLVED,
        /** It is said of something else: "her parents", "the author of Quarn". */
        OTHER
    }

    /** @param label the first word of what names the role */
    Tie tie(GoverningPhrase phrase, int label, boolean isOwnPage) {
        int end = Math.min(label, phrase.head());
        if (subject.filter(name -> name.start() > phrase.word()).isPresent()) {
            // "The height of Quarn is", "Anna climbed Quarn"; but not "Anna climbed Quarn's neighbour".
            int after = subject.get().end();
            boolean ownsNext = after < words.size() && words.is(after, WordList.POSSESSIVES);
            return hasMeaning(0, end) || ownsNext ? Tie.OTHER : Tie.SUBJECT;
        }
        int opening = 0;
        while (opening < end
                && (kinds[opening] == Kind.FIGURE || (kinds[opening] == Kind.EMPTY && !isPronoun(opening)))) {
            opening++;
        }
        int from = subject.map(Span::end).orElse(opening);
        for (int word = from; word < end; word++) {
            if (words.is(word, WordList.POSSESSIVES) && hasMeaning(word + 1, end)) {
                return Tie.OTHER;
            }
        }
        if (isHedged(from, end) || (label < phrase.head() && describesAnother(from, label, phrase.head()))) {
            return Tie.OTHER;
        }
        // Where negations are not listed, any word may be one.
        if (words.language().words(WordList.NEGATIONS).isEmpty() && hasMeaning(from, end)) {
            return Tie.OTHER;
        }
        if (subject.isPresent()) {
            // A noun may stand right before the name, as in "the peak Quarn".
            return end - from > SUBJECT_REACH || hasMeaning(0, subject.get().start() - 1) ? Tie.OTHER : Tie.SUBJECT;
        }
        if (!isOwnPage || end - from > SUBJECT_REACH) {
            return Tie.OTHER;
        }
        return opening == end || isPronoun(opening) ? Tie.SUBJECT : Tie.UNRESOLVED;
    }

    /** Whether the words since the last conjunction make a plan, hearsay or a thing of the past of what follows.  */
    private boolean isHedged(int from, int label) {
        if (label > from && !words.gapBefore(label).isEmpty() && words.is(label - 1, WordList.OTHER_TIMES)) {
            return true;
        }
        Set<String> hedges = words.language().words(WordList.HEDGES);
        for (int word = label - 1;
                word >= Math.max(from, label - CUE_REACH)
                        && !words.is(word, WordList.CONJUNCTIONS)
                        && !opensClause(word);
                word--) {
            if (kinds[word] != Kind.NAME
                    && (words.is(word, WordList.HEDGES) || hedges.contains(words.written(word, word + 2)))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a label follows the object of another verb, as in "supplies a bakery founded by". A definition's noun is the subject. */
    private boolean describesAnother(int from, int label, int head) {
        if (label <= from || label - from > SUBJECT_REACH || isDefinition(from, label)) {
            return false;
        }
        if (followsComma(label) || words.gapBefore(label).contains("(")) {
            // "Written by Osk, directed by Ida and sold by Una" is a series.
            return kinds[label - 1] == Kind.NAME
                    && !words.hasAny(WordList.CONJUNCTIONS, head, head + SUBJECT_REACH)
                    && hasVerbWithObject(from, label);
        }
        // "Has a chimney with a height of".
        boolean isAttached = IntStream.range(Math.max(from + 1, label - 2), label)
                .anyMatch(word ->
                        words.is(word, WordList.ACCOMPANIMENTS) && kinds[word - 1] == Kind.CONTENT && word - from > 1);
        return isAttached || (hasMeaning(label - 1, label) && hasVerbWithObject(from, label));
    }

    /** Whether, since the last conjunction, a word with a meaning has a function word or a name after it. */
    private boolean hasVerbWithObject(int from, int to) {
        boolean hasObject = false;
        for (int word = to - 1; word >= from && !words.is(word, WordList.CONJUNCTIONS) && !opensClause(word); word--) {
            if (hasObject && kinds[word] == Kind.CONTENT) {
                return true;
            }
            hasObject |= kinds[word] == Kind.EMPTY || kinds[word] == Kind.NAME;
        }
        return false;
    }

    private boolean isDefinition(int from, int to) {
        String text = " " + words.written(from, to).toLowerCase(Locale.ROOT) + " ";
        return followsComma(from)
                || words.language().words(WordList.DEFINITIONS).stream()
                        .anyMatch(start -> text.contains(Scripts.hasUnspaced(start) ? start : " " + start + " "));
    }

    /** Whether the word before a label makes another role of it, as in "assistant director Anna Tarrow". */
    boolean isQualified(GoverningPhrase phrase, int label) {
        return label > 0
                && phrase.word() + 1 == phrase.head()
                && kinds[label - 1] == Kind.CONTENT
                && words.gapBefore(label).isBlank()
                && !words.gapBefore(label).isEmpty();
    }

    private boolean isPronoun(int word) {
        return words.is(word, WordList.PRONOUNS) || words.is(word, WordList.POSSESSIVES);
    }

    private boolean hasMeaning(int from, int to) {
        return IntStream.range(from, to).anyMatch(word -> kinds[word] == Kind.CONTENT || kinds[word] == Kind.NAME);
    }
}
