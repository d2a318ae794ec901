package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.field.SchemaOrg;
import dev.okele.extract.name.NameKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Tells which predicate a label or phrase speaks of, also where two share their objects, as "major" and "other" sources
 * do. Not thread-safe.
 */
final class PredicateMatcher {
    /** The share of a predicate's words that a phrase must have. */
    private static final double HALF = 0.5;

    /** How words stand to a predicate, and how much of their source's prior that leaves. */
    enum PredicateFit {
        MATCHED("pred-match", 1),
        UNMATCHED("pred-unmatch", Priors.INEXACT),
        /** They name another predicate better, so they are no evidence for this one. */
        ANOTHER("", 0);

        final String pattern;
        final double trust;

        PredicateFit(String pattern, double trust) {
            this.pattern = pattern;
            this.trust = trust;
        }
    }

    private final ObjectMatcher objects;
    private final Map<String, Property> properties;
    private final Map<List<?>, List<String>> stems = new HashMap<>();
    private final Map<List<?>, Double> labelSimilarities = new HashMap<>();

    PredicateMatcher(Question question, Vertical vertical, ObjectMatcher objects) {
        this.objects = objects;
        properties = Maps.toMap(
                question.objects().keySet(),
                predicate -> new Property(
                        Sites.isUrl(predicate) ? predicate : "",
                        List.of(vertical.predicateName(predicate)),
                        objects.kind(predicate),
                        Set.of(),
                        List.of(),
                        "",
                        Unit.NONE,
                        "",
                        Cardinality.UNKNOWN,
                        Double.POSITIVE_INFINITY,
                        Set.of()));
    }

    /** A label matches if it means the predicate, or else reaches the paper's Jaccard similarity with it. */
    PredicateFit ofLabel(FieldLabel label, Language language, Triple triple) {
        Stems words = Stems.of(Brackets.without(label.text()), language);
        // "Former capital" says that a town is not the capital.
        boolean isOfAnotherTime = IntStream.range(0, words.size())
                .anyMatch(word -> words.is(word, WordList.OTHER_TIMES)
                        && !stems(triple.predicate(), language)
                                .contains(words.all().get(word)));
        ToDoubleFunction<String> similarity = predicate -> labelSimilarities.computeIfAbsent(
                List.of(label, language, predicate),
                unused -> means(label, language, predicate) ? 1 : words.jaccard(stems(predicate, language)));
        return isOfAnotherTime ? PredicateFit.ANOTHER : fit(triple, similarity, Stems.SIMILAR);
    }

    /** How a phrase stands to each triple's predicate, by the share of the predicate's words that it has. */
    Function<Triple, PredicateFit> ofPhrase(List<String> phrase, Language language) {
        Map<String, Double> shares = new HashMap<>();
        return triple ->
                fit(triple, predicate -> shares.computeIfAbsent(predicate, one -> share(one, phrase, language)), HALF);
    }

    /** The predicate that the label is, word for word or by its IRI. Another form may be another role: "founded", "founder". */
    Optional<String> called(FieldLabel label, Language language) {
        String key = Stems.of(Brackets.without(label.text()), language).key();
        return properties.keySet().stream()
                .filter(predicate -> (!key.isEmpty() && key.equals(String.join("", stems(predicate, language))))
                        || PropertyMatcher.of(language).literalFit(label.text(), property(predicate))
                                == PropertyMatcher.Fit.EXACT
                        || (!label.iri().isEmpty() && label.iri().equals(SchemaOrg.canonical(predicate))))
                .findFirst();
    }

    private boolean means(FieldLabel label, Language language, String predicate) {
        PropertyMatcher matcher = PropertyMatcher.of(language);
        return matcher.literalFit(label, property(predicate)).isAtLeast(PropertyMatcher.Fit.STEM)
                || matcher.fit(label.text(), property(predicate)).isAtLeast(PropertyMatcher.Fit.SYNONYM);
    }

    private double share(String predicate, List<String> phrase, Language language) {
        List<String> own = stems(predicate, language);
        long found = own.stream()
                .filter(stem -> phrase.stream().anyMatch(word -> language.shareStem(word, stem)))
                .count();
        return (double) found / Math.max(1, own.size());
    }

    private PredicateFit fit(Triple triple, ToDoubleFunction<String> similarity, double needed) {
        double own = similarity.applyAsDouble(triple.predicate());
        boolean isOutdone = objects.withObject(triple.object()).stream()
                .mapToDouble(other -> similarity.applyAsDouble(other.predicate()))
                .anyMatch(theirs -> theirs > own && theirs >= needed);
        if (isOutdone) {
            return PredicateFit.ANOTHER;
        }
        return own >= needed ? PredicateFit.MATCHED : PredicateFit.UNMATCHED;
    }

    private List<String> stems(String predicate, Language language) {
        return stems.computeIfAbsent(
                List.of(predicate, language),
                unused -> NameKeys.distinctive(Names.words(property(predicate).label())).stream()
                        .map(language::singular)
                        .toList());
    }

    private Property property(String predicate) {
        return requireNonNull(properties.get(predicate));
    }
}
