package dev.okele.extract.field;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Comparators;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.extract.field.Wordings.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says how well a label names a property: a column's header, the term of an infobox, a key such as {@code birthDate},
 * or the words before a value in a sentence. It looks at words alone, so the caller must still check that the value is
 * of the property's kind. Immutable and thread-safe.
 */
public final class PropertyMatcher {
    /** How a label names a property, from best to worst. */
    public enum Fit {
        /** The same IRI, or one that the knowledge base declares to be equivalent. */
        DECLARED,
        /** One of its names, whatever the case, the punctuation and a note in brackets. */
        EXACT,
        /** The same words in another form or order: "Directed by" for "director", "Released" for "release date". */
        STEM,
        /** The last word of a longer name, where no example can tell: "Range" for "mountain range". */
        HEAD,
        /** The same in other words: "Altitude" for "elevation", "Born" for "birth date". */
        SYNONYM,
        /** One has the other's words and more: "Urban population" for "population". Too weak to stand alone. */
        PART,
        /** They only share a word. */
        WORD,
        NONE;

        public boolean isAtLeast(Fit other) {
            return compareTo(other) <= 0;
        }

        /** The log odds that a label with this fit, and no more to go by, introduces the property's value. */
        public double logOdds(PriorWeights weights) {
            return LogisticModel.logit(new FieldFeatures().label(this).belief(weights.fields()));
        }
    }

    /** A property that a label names. */
    public record Match(Property property, Fit fit) {}

    private static final int MAX_WORDS_FOR_SYNONYMS = 3;
    private static final int SHORTEST_ABBREVIATION = 3;
    /** One for each language, since each keeps the properties' names cut into words. */
    private static final BoundedMemo<Language, PropertyMatcher> MATCHERS = new BoundedMemo<>(100, PropertyMatcher::new);

    private final Language language;
    private final Wordings wordings;
    private final LoadingCache<Property, Set<String>> translations = CacheBuilder.newBuilder()
            .weakKeys()
            .build(CacheLoader.from(property -> property.translations().stream()
                    .filter(name -> name.isLabel() && !name.isShort())
                    .map(name -> joined(name.text()))
                    .filter(name -> !name.isEmpty())
                    .collect(Collectors.toUnmodifiableSet())));

    private final BiPredicate<String, String> sharesStem;
    private final BiPredicate<String, String> abbreviates;

    private PropertyMatcher(Language language) {
        this.language = language;
        wordings = new Wordings(language);
        sharesStem = language::shareStem;
        abbreviates = sharesStem.or(
                (written, named) -> written.length() >= SHORTEST_ABBREVIATION && named.startsWith(written));
    }

    /** For labels in this language. */
    public static PropertyMatcher of(Language language) {
        return MATCHERS.get(language);
    }

    /** The best fit of the label to any of the property's names. A dictionary is read only if no word form fits. */
    public Fit fit(String label, Property property) {
        return fit(wordings.of(label), property);
    }

    /** As {@link #fit}, without synonyms, and so without ever reading a dictionary. */
    public Fit literalFit(String label, Property property) {
        return literalFit(wordings.of(label), property);
    }

    /** Whether the label has the words of one of the properties, in any form. */
    public boolean namesAny(String label, List<Property> properties) {
        Wording wording = wordings.of(label);
        for (Property property : properties) {
            if (literalFit(wording, property).isAtLeast(Fit.STEM)) {
                return true;
            }
        }
        return false;
    }

    /** The same as {@link #literalFit(String, Property)} for a field's label, which may also fit by its IRI and by what its vocabulary means by it. */
    public Fit literalFit(FieldLabel label, Property property) {
        return Comparators.min(
                termFit(label, property), literalFit(Heading.of(label).name(), property));
    }

    /**
     * The properties that the label names best, in the order given: several if they fit equally well, and none if it
     * names none. A dictionary is read only if no word form fits any of them.
     */
    public List<Match> best(String label, Collection<Property> properties) {
        Wording wording = wordings.of(label);
        List<Match> literal = bestBy(properties, property -> literalFit(wording, property));
        return reach(literal, Fit.STEM) ? literal : bestBy(properties, property -> fit(wording, property));
    }

    /** As {@link #best}, without synonyms. */
    public List<Match> bestLiteral(String label, Collection<Property> properties) {
        Wording wording = wordings.of(label);
        return bestBy(properties, property -> literalFit(wording, property));
    }

    /**
     * As {@link #best}, for a field's label with its unit, its year and its stacked headers. It gives every property whose
     * own words the label has, since the field's values may rule out the best.
     *
     * @param classWords the nouns for the entity's classes, which a label may add or leave out
     */
    public List<Match> best(FieldLabel label, Collection<Property> properties, Set<String> classWords) {
        Heading heading = Heading.of(label);
        // A year or a unit may be a part of the property's own name.
        for (String text : List.of(heading.text(), heading.name())) {
            Wording wording = wordings.of(text);
            List<Match> literal = properties.stream()
                    .map(property -> new Match(
                            property, Comparators.min(termFit(label, property), literalFit(wording, property))))
                    .filter(match -> match.fit().isAtLeast(Fit.STEM))
                    .toList();
            if (!literal.isEmpty() || heading.name().isEmpty()) {
                return literal;
            }
        }
        // In a list of mountains, "Range" is the mountain range and "Mountain height" the height.
        for (String noun : classWords) {
            List<String> words = new ArrayList<>(Names.words(heading.name()));
            if (!words.remove(noun)) {
                words.add(0, noun);
            }
            List<Match> literal = bestLiteral(String.join(" ", words), properties);
            if (reach(literal, Fit.STEM)) {
                return withFit(literal, Fit.STEM);
            }
        }
        // "Height" under "Dimensions" is a height, but "Population" under "Capital" is the capital's.
        if (!heading.lastName().equals(heading.name()) && heading.name().endsWith(heading.lastName())) {
            String above = heading.name()
                    .substring(0, heading.name().length() - heading.lastName().length());
            List<Match> below = best(heading.lastName(), properties);
            if (reach(below, Fit.SYNONYM) && !reach(bestLiteral(above, properties), Fit.STEM)) {
                return withFit(below, Fit.SYNONYM);
            }
        }
        boolean namesRecord = language.words(WordList.NAME_HEADINGS).contains(Names.key(heading.name()));
        return namesRecord ? bestLiteral(heading.name(), properties) : best(heading.name(), properties);
    }

    /**
     * Whether a property's description opens with the label, as "The maiden voyage of the ship" does with "Maiden voyage". Later words
     * only qualify what it defines.
     */
    boolean isDefinedBy(String label, Property property, String description, Set<String> classWords) {
        List<String> written = wordings.of(label).words();
        Set<String> functionWords = language.words(WordList.FUNCTION_WORDS);
        List<String> opening =
                Names.words(Splitter.on(CharMatcher.anyOf(",.;:("))
                                .split(description)
                                .iterator()
                                .next())
                        .stream()
                        .dropWhile(
                                word -> functionWords.contains(word) || word.equals("s") || classWords.contains(word))
                        .takeWhile(word -> !functionWords.contains(word))
                        .toList();
        return !written.isEmpty()
                && compare(wordings.of(label), wordings.of(String.join("", opening), opening, false), property)
                        .isAtLeast(Fit.STEM);
    }

    /** Whether the label is the last word of a longer name of the property, and says more than its kind. */
    boolean isBroader(String label, Property property) {
        List<String> written = wordings.of(label).words();
        return written.size() == 1
                && !wordings.wordsOfKind(property.kind()).contains(language.singular(written.get(0)))
                && wordings.names(property).stream()
                        .anyMatch(name -> name.words().size() > 1
                                && language.singular(
                                                name.words().get(name.words().size() - 1))
                                        .equals(language.singular(written.get(0))));
    }

    private String joined(String name) {
        return wordings.of(name).joined();
    }

    private static boolean reach(List<Match> matches, Fit least) {
        return !matches.isEmpty() && matches.get(0).fit().isAtLeast(least);
    }

    private static List<Match> withFit(List<Match> matches, Fit fit) {
        return matches.stream().map(match -> new Match(match.property(), fit)).toList();
    }

    private static List<Match> bestBy(Collection<Property> properties, Function<Property, Fit> fitOf) {
        List<Match> best = new ArrayList<>();
        for (Property property : properties) {
            Fit fit = fitOf.apply(property);
            if (!best.isEmpty() && !best.get(0).fit().isAtLeast(fit)) {
                best.clear();
            }
            if (fit != Fit.NONE && (best.isEmpty() || best.get(0).fit() == fit)) {
                best.add(new Match(property, fit));
            }
        }
        return List.copyOf(best);
    }

    private static Fit termFit(FieldLabel label, Property property) {
        if (label.iri().isEmpty()) {
            return Fit.NONE;
        }
        if (Stream.concat(Stream.of(property.id()), property.equivalents().stream())
                .anyMatch(id -> id.contains(":") && SchemaOrg.canonical(id).equals(label.iri()))) {
            return Fit.DECLARED;
        }
        PropertyMatcher english = of(Languages.of("en"));
        // Beside "ratingValue", "ratingCount" is not the rating.
        if (label.text().endsWith(" value")
                && english.literalFit(label.text().replaceFirst(" value$", ""), property) == Fit.EXACT) {
            return Fit.EXACT;
        }
        return SchemaOrg.glosses(label.iri()).stream()
                        .anyMatch(gloss -> english.literalFit(gloss, property).isAtLeast(Fit.STEM))
                ? Fit.STEM
                : Fit.NONE;
    }

    private Fit fit(Wording label, Property property) {
        Fit literal = literalFit(label, property);
        return !literal.isAtLeast(Fit.STEM)
                        && (isInOtherLanguage(label, property) || isSynonym(label.telling(property), property))
                ? Fit.SYNONYM
                : literal;
    }

    private Fit literalFit(Wording label, Property property) {
        Fit best = Fit.NONE;
        for (Wording name : label.joined().isEmpty() ? List.<Wording>of() : wordings.names(property)) {
            best = Comparators.min(best, compare(label, name, property));
        }
        return best;
    }

    private Fit compare(Wording label, Wording name, Property property) {
        if (label.joined().equals(name.joined())) {
            return Fit.EXACT;
        }
        BiPredicate<String, String> alike = label.isAbbreviated() ? abbreviates : sharesStem;
        List<String> written = label.telling(property);
        List<String> named = name.telling(property);
        if (isCompound(written, named) || isCompound(named, written)) {
            return Fit.STEM;
        }
        int writtenFound = found(written, named, alike);
        boolean labelWithin = writtenFound == written.size();
        boolean nameWithin =
                writtenFound > 0 && found(named, written, (word, other) -> alike.test(other, word)) == named.size();
        if (labelWithin && nameWithin) {
            return Fit.STEM;
        }
        // "Year" alone says no more than that its values are dates.
        boolean onlyKind = property.kind() == Value.Kind.DATE
                && wordings.wordsOfKind(property.kind()).containsAll(written);
        return labelWithin || nameWithin || onlyKind ? Fit.PART : writtenFound > 0 ? Fit.WORD : Fit.NONE;
    }

    /** As "spinrate" is of "spinning rate": one word made of the start of the first and all of the second. */
    private boolean isCompound(List<String> one, List<String> two) {
        if (one.size() != 1 || two.size() != 2 || !one.get(0).endsWith(two.get(1))) {
            return false;
        }
        String start = one.get(0).substring(0, one.get(0).length() - two.get(1).length());
        return start.length() >= SHORTEST_ABBREVIATION && two.get(0).startsWith(start);
    }

    /** A page of a few labels may not show its language. The word may also mean something else there, as a synonym may. */
    private boolean isInOtherLanguage(Wording label, Property property) {
        return !property.translations().isEmpty()
                && translations.getUnchecked(property).contains(label.joined());
    }

    private boolean isSynonym(List<String> written, Property property) {
        if (written.isEmpty() || written.size() > MAX_WORDS_FOR_SYNONYMS) {
            return false;
        }
        BiPredicate<String, String> alike =
                (word, named) -> language.shareStem(word, named) || language.isSynonym(word, named);
        for (Wording name : wordings.names(property)) {
            List<String> named = name.telling(property);
            boolean wordForWord = named.size() == written.size()
                    && found(written, named, alike) == written.size()
                    && found(named, written, (word, other) -> alike.test(other, word)) == named.size();
            if (wordForWord || language.isSynonym(String.join(" ", written), String.join(" ", named))) {
                return true;
            }
        }
        return false;
    }

    /** How many of the words are like one of the others. */
    private static int found(List<String> words, List<String> others, BiPredicate<String, String> alike) {
        int found = 0;
        for (String word : words) {
            for (String other : others) {
                if (alike.test(word, other)) {
                    found++;
                    break;
                }
            }
        }
        return found;
    }
}
