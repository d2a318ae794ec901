package dev.okele.extract.match;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.okele.core.language.Languages;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Page;
import dev.okele.core.value.Names;
import dev.okele.extract.name.LegalForms;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameOccurrence;
import dev.okele.extract.name.NameTokens;
import dev.okele.extract.name.NameTokens.Gap;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Accounts for the words around a name in one heading. A measure, a legal form, a known fact, the noun for the class, the
 * site's name and what other headings of the class have are explained. Whatever else stands near the name is a deviation.
 */
final class WrappingReader {
    private static final Pattern NUMERAL = Pattern.compile("X{0,2}(?:IX|IV|V?I{0,3})|[Ⅰ-Ⅻ].*|第.*|[二三四五六七八九]");
    private static final Pattern HAS_NUMBER = Pattern.compile("[\\p{N}一二三四五六七八九十]|[IVX]$");
    private static final Pattern INITIALS = Pattern.compile("\\p{Lu}{1,2}");
    private static final Pattern DIGITS = Pattern.compile("[\\d.]+");
    private static final int LONGEST_SUFFIX = 3;
    private static final int LONGEST_SEQUEL_NUMBER = 2;

    /** Where no space ends a word, its first characters stand for it. */
    private static final int UNSPACED_WORD = 2;

    /** Tokens that no space parts. In its key, each number is "#". */
    private record Word(int from, int to, String text, String key, Gap gap, boolean isInBrackets) {
        boolean isFigure() {
            return key.contains("#");
        }
    }

    private final Page page;
    private final Subject subject;
    private final Predicate<String> isFamiliar;
    private final NameOccurrence name;
    private final NameTokens text;
    private final boolean hasSecondName;
    private final Set<Integer> otherNames = new HashSet<>();
    private final Set<Deviation> deviations = EnumSet.noneOf(Deviation.class);

    private WrappingReader(
            Page page, Subject subject, Predicate<String> isFamiliar, NameOccurrence name, List<NameOccurrence> all) {
        this.page = page;
        this.subject = subject;
        this.isFamiliar = isFamiliar;
        this.name = name;
        this.text = name.text();
        List<NameOccurrence> others = all.stream()
                .filter(other -> other.to() <= name.from() || other.from() >= name.to())
                .toList();
        others.forEach(other -> otherNames.addAll(other.tokens()));
        hasSecondName = others.stream()
                .anyMatch(other -> !text.gapBefore(other.from()).isAtMost(Gap.COLON)
                        && !text.gapBefore(other.to()).isAtMost(Gap.COLON));
    }

    /**
     * How a text has the entity's name, by all the places where it has.
     *
     * @param isTitle whether the text is a title, whose later parts are commonly the site's name and sections
     */
    static Optional<Wrapping> read(
            Page page, List<NameOccurrence> all, boolean isTitle, Subject subject, Predicate<String> isFamiliar) {

        List<Wrapping> each = all.stream()
                .map(name -> new WrappingReader(page, subject, isFamiliar, name, all).read(isTitle))
                .toList();
        // A sequel's mark on one of two names holds for both.
        return each.stream()
                .min(Wrapping.ORDER)
                .map(best -> each.stream()
                        .filter(other -> other.name().to() <= best.name().from()
                                || other.name().from() >= best.name().to())
                        .filter(other -> other.deviations().contains(Deviation.VARIANT)
                                || (other.deviations().contains(Deviation.WORD_AFTER)
                                        && Scripts.hasUnspaced(other.name().written())))
                        .findFirst()
                        .orElse(best));
    }

    private Wrapping read(boolean isTitle) {
        List<Word> before = words(0, name.from());
        List<Word> inside = words(name.from(), name.to());
        List<Word> after = words(name.to(), text.size());
        mark(Deviation.LACKS_WORDS, name.lacksWords());
        mark(Deviation.WORDS_INSIDE, !inside.isEmpty());
        // One word may be the product's line, but more are likely to name another product.
        mark(
                Deviation.WORD_BEFORE,
                inside.stream()
                                .filter(word -> !word.isFigure() && !isExplained(word))
                                .count()
                        > 1);
        readBefore(before);
        readAfter(after, isTitle);
        readAsides(after, isTitle);
        Set<String> words = new HashSet<>();
        before.stream()
                .filter(unused -> !deviations.contains(Deviation.SECOND_NAME))
                .forEach(word -> words.add("<" + word.key()));
        List<Word> own = after.stream()
                .takeWhile(word -> !isListed(WordList.ACCOMPANIMENTS, word))
                .toList();
        own.forEach(word -> words.add(word.key()));
        after.stream().filter(Word::isInBrackets).forEach(word -> words.add(word.key()));
        return new Wrapping(
                name,
                deviations,
                words,
                Stream.concat(before.stream(), own.stream()).anyMatch(this::isClassNoun),
                hasSecondName && deviations.isEmpty());
    }

    private void readBefore(List<Word> before) {
        Gap gap = text.gapBefore(name.from());
        for (Word word : Lists.reverse(before)) {
            if (!isExplained(word, "<" + word.key()) && !word.isInBrackets()) {
                // A number may count the pages of a series.
                boolean isNumbering = word.from() == 0
                        && word.key().equals("#")
                        && text.text().startsWith(".", text.get(word.to() - 1).end());
                boolean isTranslated = gap == Gap.BRACKET
                        && isInBrackets()
                        && Collections.disjoint(Scripts.allOf(word.text()), Scripts.allOf(name.written()));
                mark(
                        gap == Gap.SLASH || isTranslated
                                ? Deviation.SECOND_NAME
                                : gap.isAtMost(Gap.COLON) || gap == Gap.BRACKET
                                        ? Deviation.WORD_BEFORE
                                        : Deviation.OTHER_PART,
                        !isNumbering);
                return;
            }
            gap = word.isInBrackets() ? gap : Comparators.max(gap, word.gap());
        }
    }

    private void readAfter(List<Word> after, boolean isTitle) {
        List<Word> rest = after;
        if (!rest.isEmpty() && isSuffix(rest.get(0))) {
            Word suffix = rest.get(0);
            deviations.add(
                    suffix.gap() == Gap.NONE || NUMERAL.matcher(suffix.text()).matches()
                            ? Deviation.SUFFIX
                            : Deviation.PART_NUMBER);
            rest = rest.subList(1, rest.size());
        }
        rest = withoutLegalForm(rest.stream().dropWhile(Word::isInBrackets).toList());
        if (rest.isEmpty()) {
            return;
        }
        Word first = rest.get(0);
        Gap gap = first.gap() == Gap.BRACKET ? gapAfterBracket(first) : first.gap();
        List<Word> clause = Stream.concat(
                        Stream.of(first),
                        rest.stream()
                                .skip(1)
                                .takeWhile(word ->
                                        word.gap().isAtMost(Gap.SPACE) && !isListed(WordList.ACCOMPANIMENTS, word)))
                .toList();
        boolean isUnknown = !isClassNoun(clause.get(clause.size() - 1))
                && !(first.isFigure() && isMeasure(clause))
                && clause.stream().anyMatch(word -> !isExplained(word));
        switch (gap == Gap.SPACE && isInOtherScript(clause) ? Gap.SLASH : gap) {
            case NONE, JOINER, SPACE -> readClause(clause);
            case COMMA -> mark(Deviation.WORD_AFTER, isUnknown);
            case COLON -> mark(Deviation.SUBTITLE, isUnknown);
            case DASH -> mark(Deviation.OTHER_PART, isUnknown && !isTitle);
            case SLASH -> {
                mark(Deviation.SECOND_NAME, isUnknown);
                mark(Deviation.VARIANT, isUnknown && endsInSequelNumber(clause));
            }
            case BRACKET, BAR -> {}
        }
    }

    /** The later parts of the text, in brackets or behind a separator, of which any may number a sequel. */
    private void readAsides(List<Word> after, boolean isTitle) {
        for (int from = 0, to; from < after.size(); from = to) {
            Word first = after.get(from);
            to = from + 1;
            while (to < after.size() && after.get(to).gap().isAtMost(Gap.SPACE)) {
                to++;
            }
            List<Word> part = after.subList(from, to);
            boolean isApart = first.isInBrackets() || (from == 0 && !first.gap().isAtMost(Gap.SPACE));
            List<Word> unknown =
                    part.stream().filter(word -> !isExplained(word)).toList();
            if (!isApart
                    || unknown.isEmpty()
                    || part.stream().anyMatch(word -> !word.isFigure() && isExplained(word))) {
                continue;
            }
            String written = text.text(first.from(), after.get(to - 1).to());
            boolean isMarked = (first.isInBrackets() || !isTitle)
                    && unknown.stream().anyMatch(word -> isListed(WordList.VARIANT_MARKS, word));
            mark(Deviation.VARIANT, isMarked || (NameKeys.numbersPart(written) && !isMeasure(part)));
            // Only in English can a noun be held against the class.
            mark(
                    Deviation.QUALIFIER,
                    first.isInBrackets()
                            && !page.content().language().equals(Languages.usual())
                            && part.stream().noneMatch(Word::isFigure)
                            && (written.length() > LONGEST_SUFFIX || Scripts.hasUnspaced(written))
                            && Scripts.allOf(name.written()).containsAll(Scripts.allOf(written)));
        }
    }

    /** Whether a second name is numbered, as the first is not. */
    private boolean endsInSequelNumber(List<Word> clause) {
        return NameKeys.numbersPart(clause.get(clause.size() - 1).text())
                && !HAS_NUMBER.matcher(name.written()).find();
    }

    private List<Word> withoutLegalForm(List<Word> words) {
        for (int count = Math.min(words.size(), LegalForms.MAX_WORDS); count > 0; count--) {
            if (LegalForms.isOne(
                    text.text(words.get(0).from(), words.get(count - 1).to()))) {
                return withoutLegalForm(
                        words.stream().skip(count).dropWhile(Word::isInBrackets).toList());
            }
        }
        return words;
    }

    /** The words that follow the name with nothing between. */
    private void readClause(List<Word> clause) {
        Word first = clause.get(0);
        Word last = clause.get(clause.size() - 1);
        if (isListed(WordList.ACCOMPANIMENTS, first)) {
            mark(Deviation.WORD_AFTER, !name.endsInCode() && !isExplained(first));
            return;
        }
        if (isVariantMark(clause)) {
            deviations.add(Deviation.VARIANT);
        } else if (!isExplained(first) && !(first.isFigure() && isMeasure(clause))) {
            // Between a name of plain words and the usual description, one more word most likely lengthens the name.
            boolean lengthens = !name.endsInCode()
                    && clause.size() > 1
                    && isFamiliar.test(clause.get(1).key())
                    && !isClassNoun(clause.get(1));
            deviations.add(
                    !lengthens && clause.stream().anyMatch(this::isClassNoun)
                            ? Deviation.DESCRIPTION
                            : Deviation.WORD_AFTER);
        }
        boolean isUnit =
                clause.size() > 1 && clause.get(clause.size() - 2).key().equals("#");
        mark(
                Deviation.OTHER_NOUN,
                clause.size() > 1
                        && !last.isFigure()
                        && !isUnit
                        && !isExplained(last)
                        && !deviations.contains(Deviation.WORD_AFTER));
    }

    /** A name in another script than the Latin is often followed by the original one, with only a space between. */
    private boolean isInOtherScript(List<Word> clause) {
        Word first = clause.get(0);
        Set<UnicodeScript> own = Sets.difference(Scripts.allOf(name.written()), Set.of(UnicodeScript.LATIN));
        return !own.isEmpty()
                && !isListed(WordList.VARIANT_MARKS, first)
                && !NUMERAL.matcher(first.text()).matches()
                && clause.stream()
                        .filter(word -> !word.key().equals("#"))
                        .findFirst()
                        .filter(word -> !word.isFigure())
                        .filter(word -> !own.containsAll(Scripts.allOf(word.text())))
                        .isPresent();
    }

    private boolean isInBrackets() {
        return text.get(name.from()).isInBrackets();
    }

    private boolean isSuffix(Word word) {
        return word.gap().isAtMost(Gap.JOINER)
                && !word.isFigure()
                && word.key().length() <= LONGEST_SUFFIX
                && (name.endsInCode() || !Names.hasLetter(word.text()))
                && !Scripts.hasUnspaced(word.text());
    }

    private boolean isVariantMark(List<Word> clause) {
        Word first = clause.get(0);
        if (isKnownFact(first)) {
            return false;
        }
        if (text.get(first.from()).isNumber()) {
            return first.gap().isAtMost(Gap.JOINER) || !isMeasure(clause);
        }
        return isListed(WordList.VARIANT_MARKS, first)
                || NUMERAL.matcher(first.text()).matches()
                || (INITIALS.matcher(first.text()).matches() && !isExplained(first));
    }

    /** Whether a clause opens with a size or a part number, and not with what numbers a sequel. */
    private boolean isMeasure(List<Word> clause) {
        Word first = clause.get(0);
        boolean isBare = first.key().equals("#");
        if (name.endsInCode() && text.get(first.from()).isNumber()) {
            return !isBare || first.text().length() > LONGEST_SEQUEL_NUMBER || clause.size() > 1;
        }
        String stated = text.text(
                first.from(), clause.get(isBare && clause.size() > 1 ? 1 : 0).to());
        return (!isBare && isFamiliar.test(first.key()))
                || page.content().values().quantities(stated).stream()
                        .anyMatch(found -> found.start() == 0
                                && found.end() == stated.length()
                                && !found.value().unit().isNone());
    }

    private Gap gapAfterBracket(Word word) {
        String between = text.text()
                .substring(
                        text.get(word.from() - 1).end(), text.get(word.from()).start());
        return CharMatcher.anyOf("-–—|:·/,").matchesAnyOf(between) ? Gap.DASH : Gap.SPACE;
    }

    private boolean isExplained(Word word) {
        return isExplained(word, word.key());
    }

    private boolean isExplained(Word word, String asLearned) {
        return otherNames.contains(word.from())
                || (isFamiliar.test(asLearned) && !asLearned.equals("#"))
                || isClassNoun(word)
                || LegalForms.isOne(word.text())
                || isKnownFact(word)
                || (word.key().length() > LONGEST_SUFFIX
                        && Names.key(page.site()).contains(word.key()));
    }

    /** A year, or the maker beside a code. Beside other names, a known value more likely names a part or a relative. */
    private boolean isKnownFact(Word word) {
        return (name.endsInCode() || word.isFigure())
                && subject.factWords.get().contains(text.key(word.from(), word.to()));
    }

    private boolean isClassNoun(Word word) {
        return KnownEntities.mentions(
                word.text(), subject.classWords, page.content().language());
    }

    private boolean isListed(WordList list, Word word) {
        return page.content().language().words(list).contains(word.key());
    }

    private void mark(Deviation deviation, boolean holds) {
        if (holds) {
            deviations.add(deviation);
        }
    }

    /** The words among some tokens that are no part of the name. */
    private List<Word> words(int from, int to) {
        List<Word> words = new ArrayList<>();
        for (int at = from, end; at < to; at = end) {
            end = at + 1;
            if (!name.tokens().contains(at)) {
                for (int last = Math.min(to, text.endOfWord(at));
                        end < last && !name.tokens().contains(end); ) {
                    end++;
                }
                String written = text.text(at, end);
                String key = text.key(at, Scripts.hasUnspaced(written) ? Math.min(end, at + UNSPACED_WORD) : end);
                words.add(new Word(
                        at,
                        end,
                        written,
                        DIGITS.matcher(key.replace("#", "+")).replaceAll("#"),
                        text.gapBefore(at),
                        text.get(at).isInBrackets() && !isInBrackets()));
            }
        }
        return words;
    }
}
