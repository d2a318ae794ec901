package dev.okele.extract.name;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.okele.core.kb.Entity;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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

    private record Name(String text, String plainKey, String key, String bareKey, String firmKey) {
        static Name of(String text) {
            String key = NameKeys.key(text);
            String bare = Brackets.without(text);
            String bareKey = bare.equals(text) ? key : NameKeys.key(bare);
            String firm = LegalForms.without(bare);
            return new Name(text, Names.key(text), key, bareKey, firm.equals(bare) ? bareKey : NameKeys.key(firm));
        }
    }

    private final List<Name> names;
    private final Supplier<List<NamePattern>> patterns = Suppliers.memoize(this::patterns);

    public NameMatcher(Entity entity) {
        names = entity.names().stream().map(Name::of).toList();
    }

    /** The keys under which to index a name. A text and an entity that it names share one; the first is the whole name's. */
    public static List<String> indexKeys(String name) {
        Set<String> keys = new LinkedHashSet<>(List.of("=" + NameKeys.bareKey(name)));
        keys.addAll(NameKeys.words(name));
        return List.copyOf(keys);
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
        Name written = Name.of(text);
        int comma = text.indexOf(',');
        Likeness best = Likeness.OTHER;
        for (Name name : names) {
            if (name.key().equals(written.key()) || name.plainKey().equals(written.plainKey())) {
                return Likeness.SAME;
            }
            boolean isBareSame = name.bareKey().equals(written.bareKey())
                    || name.firmKey().equals(written.bareKey())
                    || name.bareKey().equals(written.firmKey());
            if (isBareSame && qualifiersAgree(Brackets.inside(name.text()), Brackets.inside(text))) {
                best = Likeness.NEAR;
            } else if (best == Likeness.OTHER
                    && (isBareSame
                            || name.firmKey().equals(written.firmKey())
                            || (comma > 0
                                    && NameKeys.key(text.substring(0, comma)).equals(name.bareKey())))) {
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

    /** For a cell, where space is tight.
     *
     *
     * @param commonWords those that many names of the entity's class have, such as "mount"
     * @param beside the texts of the record's other fields
     */
    public Likeness compareShortened(String text, Set<String> commonWords, List<String> beside) {
        Likeness whole = compare(text);
        if (whole != Likeness.OTHER) {
            return whole;
        }
        List<String> written = alternatives(text).toList();
        List<String> bare = bareNames();
        return written.stream().anyMatch(one -> bare.stream().anyMatch(name -> isShort(one, name, commonWords, beside)))
                ? Likeness.SHORT
                : Likeness.OTHER;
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

    private static boolean isShort(String text, String name, Set<String> commonWords, List<String> beside) {
        List<String> written = NameKeys.words(text);
        List<String> named = NameKeys.words(name);
        if (commonWords.containsAll(written) || commonWords.containsAll(named)) {
            return false;
        }
        if (isInOrder(named, written)) {
            return written.stream().allMatch(word -> named.contains(word) || commonWords.contains(word));
        }
        // "Town Hall, Corrowen" is the "Town Hall" whose row has Corrowen.
        return isInOrder(written, named)
                && named.stream()
                        .filter(word -> !written.contains(word) && !commonWords.contains(word))
                        .allMatch(word -> !named.get(0).equals(word)
                                && beside.stream().anyMatch(other -> isPartOfName(other, word, named)));
    }

    /** Only a text that is nothing but words of the name: a title's word may turn up anywhere in a row by chance. */
    private static boolean isPartOfName(String text, String word, List<String> named) {
        List<String> words = Names.words(text);
        return Names.hasLetter(text) && words.contains(word) && named.containsAll(words);
    }

    private static boolean isInOrder(List<String> some, List<String> all) {
        int matched = 0;
        for (String word : all) {
            matched += matched < some.size() && some.get(matched).equals(word) ? 1 : 0;
        }
        return matched == some.size();
    }

    private static Stream<String> alternatives(String name) {
        String bare = Brackets.without(name);
        return Stream.concat(Stream.of(bare), ALTERNATIVES.splitToStream(bare)).distinct();
    }
}
