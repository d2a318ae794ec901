package dev.okele.extract.name;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Entity;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says how a text on a page names one entity, be it a heading, a cell or an item's name. Immutable. */
public final class NameMatcher {
    /** How a text names the entity, from best to worst. Different names are often one letter apart, so each has its weight. */
    public enum Likeness {
        SAME,
        /** Less a qualifier in brackets, or a legal form. */
        NEAR,
        /** With or without words that many of its class have, or that stand beside it: "Orm" for "Mount Orm". */
        SHORT,
        /** With more after a comma, or with another qualifier or legal form. */
        DOUBTFUL,
        OTHER;

        public boolean isAtLeast(Likeness other) {
            return compareTo(other) <= 0;
        }
    }

    private static final Pattern YEAR = Pattern.compile("[12]\\d{3}");
    private static final Splitter ALTERNATIVES = Splitter.on(" / ").limit(3);

    private static final Splitter NAME_BREAKS = Splitter.on(CharMatcher.anyOf("()（）/"))
            .trimResults()
            .omitEmptyStrings()
            .limit(3);

    private record Name(String text, String plainKey, String key, String bareKey, String firmKey) {
        /** A heading or a cell is held against many entities. */
        private static final BoundedMemo<String, Name> KNOWN =
                new BoundedMemo<>(1_000_000, (text, name) -> 50 + text.length(), Name::read);

        static Name of(String text) {
            return KNOWN.get(text);
        }

        private static Name read(String text) {
            String key = NameKeys.key(text);
            String bare = Brackets.without(text);
            String bareKey = bare.equals(text) ? key : NameKeys.key(bare);
            String firm = LegalForms.without(bare);
            return new Name(text, Names.key(text), key, bareKey, firm.equals(bare) ? bareKey : NameKeys.key(firm));
        }
    }

    /** A name without its qualifier, and the words of each of its alternatives. */
    private record Unqualified(String key, String qualifier, List<List<String>> parts) {
        static Unqualified of(String name) {
            String head = NameKeys.unqualified(name);
            return new Unqualified(
                    NameKeys.key(head),
                    NameKeys.qualifier(name),
                    alternatives(head)
                            .map(LegalForms::without)
                            .map(NameKeys::parts)
                            .toList());
        }
    }

    /**
     * A cell, taken apart once for all the entities that it is held against.
     *
     * @param wordings its words as they stand, and upright
     * @param secondNames what it has in brackets, or before or after a slash
     */
    private record CellText(List<List<String>> wordings, List<String> secondNames) {
        private static final BoundedMemo<String, CellText> KNOWN =
                new BoundedMemo<>(1_000_000, (text, cell) -> 100 + text.length(), CellText::read);

        private static CellText read(String text) {
            return new CellText(
                    Stream.of(text, Names.upright(Brackets.without(text)))
                            .distinct()
                            .map(one -> NameKeys.parts(LegalForms.without(one)))
                            .toList(),
                    NAME_BREAKS
                            .splitToStream(text)
                            .filter(part -> !part.equals(text))
                            .toList());
        }
    }

    private final List<Name> names;
    private final Supplier<List<Unqualified>> unqualified =
            Suppliers.memoize(() -> spellings("").stream().map(Unqualified::of).toList());
    private final Supplier<List<NamePattern>> patterns = Suppliers.memoize(this::patterns);

    public NameMatcher(Entity entity) {
        names = entity.names().stream().map(Name::of).toList();
    }

    /** The keys under which to index a whole name. A cell shares one with an entity, unless they differ in their words. */
    public static Set<String> indexKeys(String name) {
        Set<String> keys = new HashSet<>();
        String lost = NameKeys.withLostLetters(name);
        for (String one : lost.equals(name) ? List.of(name) : List.of(name, lost)) {
            keys.add(NameKeys.bareKey(one));
            keys.add(NameKeys.key(LegalForms.without(NameKeys.unqualified(one))));
        }
        return keys;
    }

    /** The years among some words. */
    public static List<Integer> years(Collection<String> words) {
        return words.stream()
                .filter(YEAR.asMatchPredicate())
                .map(Integer::valueOf)
                .toList();
    }

    /** The entity's names without their qualifiers, and each half of "A / B". */
    public List<String> bareNames() {
        return names.stream()
                .flatMap(name -> alternatives(name.text()))
                .distinct()
                .toList();
    }

    /** For a place with room for the whole name. It is never {@link Likeness#SHORT}. */
    public Likeness compare(String text) {
        return compare(text, names);
    }

    private static Likeness compare(String text, List<Name> names) {
        Name written = Name.of(text);
        int comma = text.indexOf(',');
        String beforeComma = comma > 0 ? NameKeys.key(text.substring(0, comma)) : "";
        Likeness best = Likeness.OTHER;
        for (Name name : names) {
            if (name.key().equals(written.key()) || name.plainKey().equals(written.plainKey())) {
                return Likeness.SAME;
            }
            boolean isBareSame = name.bareKey().equals(written.bareKey())
                    || name.firmKey().equals(written.bareKey())
                    || name.bareKey().equals(written.firmKey());
            if (isBareSame && NameKeys.numbersPart(Brackets.inside(text))) {
                best = Comparators.min(best, Likeness.DOUBTFUL);
            } else if (isBareSame && qualifiersAgree(Brackets.inside(name.text()), Brackets.inside(text))) {
                best = Likeness.NEAR;
            } else if (best == Likeness.OTHER
                    && (isBareSame
                            || name.firmKey().equals(written.firmKey())
                            || (comma > 0 && beforeComma.equals(name.bareKey())))) {
                best = Likeness.DOUBTFUL;
            }
        }
        return best;
    }

    /** Each of the entity's names that stands in a longer text. Whether the text names it so is for the caller to judge. */
    public List<NameOccurrence> findIn(NameTokens text) {
        List<NameOccurrence> found = new ArrayList<>();
        patterns.get().forEach(pattern -> pattern.findIn(text).ifPresent(found::add));
        return found;
    }

    private List<NamePattern> patterns() {
        return bareNames().stream()
                .flatMap(name -> Stream.of(name, LegalForms.without(name), Names.upright(name)))
                .distinct()
                .map(NamePattern::new)
                .toList();
    }

    /**
     * For a cell, where space is tight.
     *
     * @param isCommon tells the words that many names of the entity's class have, such as "mount"
     * @param beside the texts of the record's other fields
     */
    public CellMatch inCell(String text, Predicate<String> isCommon, List<String> beside) {
        Likeness whole = compare(text);
        if (whole == Likeness.OTHER && NameKeys.mayHaveLostLetters(text)) {
            whole = compare(text, spellings(text).stream().map(Name::of).toList());
        }
        if (whole != Likeness.OTHER) {
            return new CellMatch(whole, WordDifference.NONE);
        }
        List<Unqualified> heads = NameKeys.mayHaveLostLetters(text)
                ? spellings(text).stream().map(Unqualified::of).toList()
                : unqualified.get();
        for (Unqualified name : heads) {
            if (!name.qualifier().isEmpty() && name.key().equals(NameKeys.key(NameKeys.unqualified(text)))) {
                String own = NameKeys.qualifier(text);
                boolean agrees = qualifiersAgree(name.qualifier(), own) || ShortNames.shortens(own, name.qualifier());
                return new CellMatch(agrees ? Likeness.NEAR : Likeness.DOUBTFUL, WordDifference.QUALIFIER);
            }
        }
        CellText cell = CellText.KNOWN.get(text);
        List<CellMatch> matches = new ArrayList<>();
        for (List<String> written : cell.wordings()) {
            for (Unqualified name : heads) {
                for (List<String> words : name.parts()) {
                    new WordAlignment(written, words, isCommon).match(beside).ifPresent(matches::add);
                }
            }
        }
        for (String second : cell.secondNames()) {
            if (compare(second).isAtLeast(Likeness.NEAR)) {
                matches.add(new CellMatch(Likeness.SHORT, WordDifference.SECOND_NAME));
            }
        }
        return matches.isEmpty()
                ? CellMatch.NONE
                : Collections.min(matches, Comparator.comparing(CellMatch::difference));
    }

    /** The names as a text would have them: without their accented letters, if it has lost its own. */
    private List<String> spellings(String text) {
        List<String> all = Lists.transform(names, Name::text);
        return NameKeys.mayHaveLostLetters(text) ? Lists.transform(all, NameKeys::withLostLetters) : all;
    }

    /** "Orm (film)" may be "Orm (1999)", but not "Orm (album)". */
    public static boolean qualifiersAgree(String first, String second) {
        List<String> one = Names.words(first);
        List<String> other = Names.words(second);
        List<Integer> years = years(one);
        List<Integer> otherYears = years(other);
        if (!years.isEmpty() && !otherYears.isEmpty()) {
            return !Collections.disjoint(years, otherYears);
        }
        return years.size() == one.size()
                || otherYears.size() == other.size()
                || one.containsAll(other)
                || other.containsAll(one);
    }

    private static Stream<String> alternatives(String name) {
        String bare = Brackets.without(name);
        return Stream.concat(Stream.of(bare), ALTERNATIVES.splitToStream(bare)).distinct();
    }
}
