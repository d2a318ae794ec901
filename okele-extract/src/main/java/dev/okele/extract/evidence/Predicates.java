package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.okele.core.language.Languages;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import dev.okele.extract.name.NameKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Tells which predicate some words speak of, also where two share their objects, as "major" and "other" sources do. */
final class Predicates {
    /** How words stand to a predicate. */
    enum Match {
        MATCHED("pred-match"),
        UNMATCHED("pred-unmatch"),
        /** They name another predicate better, so they are no evidence for this one. */
        ANOTHER("");

        final String pattern;

        Match(String pattern) {
            this.pattern = pattern;
        }
    }

    /** "Former capital" says that a town is not the capital. */
    private static final List<String> NOT_NOW = Words.of("former formerly previous previously past proposed planned")
            .stems();

    private final Map<String, Words> names;
    private final Map<String, List<String>> objects;

    Predicates(Question question, Vertical vertical) {
        objects = question.objects();
        names = Maps.toMap(
                objects.keySet(),
                predicate -> Words.of(
                        String.join(" ", NameKeys.distinctive(Names.words(vertical.predicateName(predicate))))));
    }

    /** By the Jaccard similarity of a label to the predicates. */
    Match ofLabel(String label, Triple triple) {
        Words words = Words.of(Brackets.without(label));
        List<String> own = requireNonNull(names.get(triple.predicate())).stems();
        boolean isOfAnotherTime =
                words.stems().stream().anyMatch(word -> NOT_NOW.contains(word) && !own.contains(word));
        return isOfAnotherTime ? Match.ANOTHER : match(triple, words::jaccard, Words.SIMILAR);
    }

    /** By the share of the predicates' words that a phrase has. */
    Match ofPhrase(Words phrase, Triple triple) {
        return match(
                triple,
                name -> (double) name.stems().stream()
                                .filter(stem -> hasStem(phrase, stem))
                                .count()
                        / Math.max(1, name.size()),
                0.5);
    }

    /** The predicate that the label is, word for word. */
    Optional<String> called(String label) {
        Words words = Words.of(Brackets.without(label));
        return names.keySet().stream()
                .filter(predicate -> words.isSame(requireNonNull(names.get(predicate))))
                .findFirst();
    }

    private Match match(Triple triple, ToDoubleFunction<Words> fit, double needed) {
        double own = fit.applyAsDouble(requireNonNull(names.get(triple.predicate())));
        boolean outdone = names.entrySet().stream().anyMatch(other -> {
            double theirs = fit.applyAsDouble(other.getValue());
            return theirs > own
                    && theirs >= needed
                    && objects.getOrDefault(other.getKey(), List.of()).contains(triple.object());
        });
        if (outdone) {
            return Match.ANOTHER;
        }
        return own >= needed ? Match.MATCHED : Match.UNMATCHED;
    }

    private static boolean hasStem(Words phrase, String stem) {
        return phrase.stems().stream()
                .anyMatch(word -> word.equals(stem) || Languages.usual().shareStem(word, stem));
    }
}
