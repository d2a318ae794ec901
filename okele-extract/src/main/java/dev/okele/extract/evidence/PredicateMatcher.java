package dev.okele.extract.evidence;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.core.verify.Vertical;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.LabelMeanings;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.name.NameKeys;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says how well a label or a phrase names a predicate, by taking the predicate for a property. Thread-safe. */
final class PredicateMatcher {
    private static final Vertical.View<PredicateMatcher> VIEW = PredicateMatcher::new;
    private static final int FITS_KEPT = 200_000;
    private static final int WORD_START = 3;

    private record Comparison(FieldLabel label, Language language, String predicate, ObjectType type) {}

    private final Function<String, String> names;
    private final LabelMeanings meanings;
    private final ConcurrentMap<List<?>, Property> properties = new ConcurrentHashMap<>();
    private final ConcurrentMap<List<?>, List<String>> stems = new ConcurrentHashMap<>();

    /** A site repeats its labels on every page. */
    private final BoundedMemo<Comparison, PropertyMatcher.Fit> fits = new BoundedMemo<>(FITS_KEPT, this::compare);

    private PredicateMatcher(Vertical vertical) {
        names = vertical.withoutPages()::predicateName;
        meanings = new LabelMeanings(vertical.similarity());
    }

    static PredicateMatcher of(Vertical vertical) {
        return vertical.view(VIEW);
    }

    PropertyMatcher.Fit fit(FieldLabel label, Language language, String predicate, ObjectType type) {
        return label.lines().isEmpty() && label.iri().isEmpty()
                ? PropertyMatcher.Fit.NONE
                : fits.get(new Comparison(new FieldLabel(label.lines(), "", label.iri()), language, predicate, type));
    }

    PropertyMatcher.Fit fit(RecordField field, String predicate, ObjectType type) {
        PropertyMatcher.Fit fit = fit(field.label(), field.language(), predicate, type);
        return fit != PropertyMatcher.Fit.NONE && isConverse(field.label().text(), field.language(), predicate, type)
                ? PropertyMatcher.Fit.NONE
                : fit;
    }

    /** Names the fields and predicates that {@link #nearness} is about to be asked of. */
    void expect(List<FieldMatch> fields, Set<String> predicates) {
        if (meanings.isUsed() && !fields.isEmpty()) {
            meanings.expect(
                    fields.stream().map(match -> match.field().label()),
                    predicates.stream().map(names));
        }
    }

    /** How much nearer in meaning a field's label is to the predicate than an unrelated one; 0 without a similarity. */
    double nearness(RecordField field, String predicate, ObjectType type) {
        return !meanings.isUsed() || isConverse(field.label().text(), field.language(), predicate, type)
                ? 0
                : meanings.nearness(field.label(), names.apply(predicate));
    }

    private PropertyMatcher.Fit compare(Comparison asked) {
        PropertyMatcher matcher = PropertyMatcher.of(asked.language());
        String singular = Names.words(Heading.of(asked.label()).name()).stream()
                .map(asked.language()::singular)
                .collect(Collectors.joining(" "));
        PropertyMatcher.Fit best = PropertyMatcher.Fit.NONE;
        for (Value.Kind kind : asked.type().kinds()) {
            Property property = property(asked.predicate(), kind);
            best = Comparators.min(
                    best,
                    Comparators.min(
                            matcher.literalFit(asked.label(), property), matcher.literalFit(singular, property)));
            if (!best.isAtLeast(PropertyMatcher.Fit.STEM)) {
                best = Comparators.min(best, matcher.fit(asked.label().text(), property));
            }
        }
        return best;
    }

    /** "Owner of" names what the subject owns, not its owner. Only two named things can change places. */
    boolean isConverse(String wording, Language language, String predicate, ObjectType type) {
        return type == ObjectType.NAME
                && language.areConverse(Names.words(Brackets.without(wording)), Names.words(names.apply(predicate)));
    }

    boolean hasWord(String predicate, String stem, Language language) {
        return Stems.of(names.apply(predicate), language).all().contains(stem);
    }

    /** "Former capital" says that a town is not the capital. */
    boolean isOfAnotherTime(FieldLabel label, Language language, String predicate) {
        Stems words = Stems.of(Brackets.without(label.text()), language);
        return IntStream.range(0, words.size())
                .anyMatch(word -> words.is(word, WordList.OTHER_TIMES)
                        && !stems(predicate, language).contains(words.all().get(word)));
    }

    /** Whether two predicates have the same words in another form or order, as "director" and "directed by" do. */
    boolean areWordings(String first, String second, ObjectType type) {
        return !isConverse(names.apply(second), Languages.usual(), first, type)
                && type.kinds().stream()
                        .anyMatch(kind -> PropertyMatcher.of(Languages.usual())
                                .literalFit(names.apply(second), property(first, kind))
                                .isAtLeast(PropertyMatcher.Fit.STEM));
    }

    /** How its words start. Two wordings have one of these in common. */
    Set<String> wordStarts(String predicate) {
        return stems(predicate, Languages.usual()).stream()
                .map(word -> word.substring(0, Math.min(WORD_START, word.length())))
                .collect(Collectors.toSet());
    }

    /** The share of a predicate's words that a sentence has, wherever they stand. */
    double share(String predicate, Stems sentence) {
        Language language = sentence.language();
        List<String> own = stems(predicate, language);
        int found = 0;
        for (String stem : own) {
            found += Iterables.any(sentence.all(), word -> language.shareStem(word, stem)) ? 1 : 0;
        }
        return (double) found / Math.max(1, own.size());
    }

    Property property(String predicate, Value.Kind kind) {
        return properties.computeIfAbsent(
                List.of(predicate, kind),
                unused -> new Property(
                        Sites.isUrl(predicate) ? predicate : "",
                        List.of(names.apply(predicate)),
                        kind,
                        Set.of(),
                        List.of(),
                        "",
                        Unit.NONE,
                        "",
                        Cardinality.UNKNOWN,
                        Double.POSITIVE_INFINITY,
                        Set.of()));
    }

    private List<String> stems(String predicate, Language language) {
        return stems.computeIfAbsent(
                List.of(predicate, language),
                unused -> NameKeys.distinctive(
                        Stems.of(names.apply(predicate), language).all()));
    }
}
