package dev.okele.extract.evidence;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.okele.core.claim.Evidence;
import dev.okele.core.page.Key;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.KnownTriples;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Evidence from patterns that the known triples teach by distant supervision: the words before a predicate's objects in
 * sentences, the fields that hold them on each site, and the words that such a field uses for each object.
 */
public final class ClosedExtraction implements EvidenceCollector {
    private static final int MIN_RIGHT = 2;
    private static final int CUE_WORDS = 2;

    /** How many items a pattern spoke on, and for how many of them it was right. */
    private static final class Tally<K> {
        private final Set<List<?>> seen = new HashSet<>();
        private final Multiset<K> spoken = HashMultiset.create();
        private final Multiset<K> right = HashMultiset.create();

        void add(K key, Object occasion, boolean isRight) {
            if (seen.add(List.of(key, occasion))) {
                spoken.add(key);
                right.add(key, isRight ? 1 : 0);
            }
        }

        /** Empty unless it was right at least twice, and more often than not. */
        Optional<Double> precision(K key) {
            return Optional.of(right.count(key) / (spoken.count(key) + 1.0))
                    .filter(unused -> right.count(key) >= MIN_RIGHT && 2 * right.count(key) > spoken.count(key));
        }
    }

    private record Cue(String predicate, String words) {}

    private record Place(String predicate, String site, String label) {
        static Place of(String predicate, Cells.Item item) {
            return new Place(
                    predicate, item.page().site(), Key.Label.of(item.label()).name());
        }
    }

    private record Usage(Place place, String words, String object) {}

    private record Learned(String system, Vertical vertical, Tally<Cue> cues, Tally<Place> places, Tally<Usage> usages)
            implements Model {
        @Override
        public List<Finding> collect(Question question) {
            List<Finding> findings = new ArrayList<>();
            for (Statements.Statement statement : Statements.of(question, vertical)) {
                cue(statement)
                        .ifPresent(cue -> cues.precision(cue)
                                .ifPresent(precision -> findings.add(
                                        statement.finding(system, "learned phrase", cue.words(), precision))));
            }
            Targets objects = new Targets(question, vertical);
            for (Cells.Item item : Cells.of(question)) {
                Set<Triple> named = literallyNamed(item, objects);
                question.objects()
                        .forEach((predicate, asked) -> places.precision(Place.of(predicate, item))
                                .ifPresent(ofPlace -> {
                                    boolean isLiteral = named.stream()
                                            .anyMatch(
                                                    triple -> triple.predicate().equals(predicate));
                                    for (String object : asked) {
                                        Triple triple = new Triple(question.subject(), predicate, object);
                                        Optional<Double> precision = isLiteral
                                                ? Optional.of(ofPlace)
                                                        .filter(unused -> named.contains(triple)
                                                                && item.standing() == Standing.ABOUT)
                                                : usages.precision(usage(predicate, item, object));
                                        String pattern =
                                                (isLiteral ? "learned field" : "learned word") + item.standing().note;
                                        precision.ifPresent(prior -> findings.add(new Finding(
                                                triple,
                                                Evidence.on(item.page(), system, pattern, item.text()),
                                                Key.Label.of(item.label()).name(),
                                                prior * item.standing().trust)));
                                    }
                                }));
            }
            return findings;
        }
    }

    @Override
    public Model learn(Vertical vertical) {
        Learned learned = new Learned(name(), vertical, new Tally<>(), new Tally<>(), new Tally<>());
        KnownTriples known = vertical.known();
        List<Map.Entry<Question, Cells.Item>> fields = new ArrayList<>();
        SetMultimap<List<?>, String> suggested =
                MultimapBuilder.hashKeys().hashSetValues().build();
        for (Question question : vertical.examples()) {
            for (Statements.Statement statement : Statements.of(question, vertical)) {
                cue(statement)
                        .ifPresent(cue -> known.label(statement.triple())
                                .ifPresent(isTrue -> learned.cues().add(cue, statement.triple(), isTrue)));
            }
            Targets objects = new Targets(question, vertical);
            Cells.of(question).stream()
                    .filter(item -> item.standing() == Standing.ABOUT)
                    .forEach(item -> {
                        fields.add(Map.entry(question, item));
                        literallyNamed(item, objects)
                                .forEach(triple -> known.label(triple)
                                        .ifPresent(isTrue -> learned.places()
                                                .add(Place.of(triple.predicate(), item), triple, isTrue)));
                        question.objects()
                                .keySet()
                                .forEach(predicate -> suggested.putAll(
                                        List.of(Place.of(predicate, item), Words.of(item.text())),
                                        known.truths(question.subject(), predicate)));
                    });
        }
        // Each object that ever went with a field's words is tried wherever those words stand.
        for (Map.Entry<Question, Cells.Item> field : fields) {
            String subject = field.getKey().subject();
            Cells.Item item = field.getValue();
            for (String predicate : field.getKey().objects().keySet()) {
                List<String> truths = known.truths(subject, predicate);
                if (!truths.isEmpty()
                        && learned.places().precision(Place.of(predicate, item)).isPresent()) {
                    suggested
                            .get(List.of(Place.of(predicate, item), Words.of(item.text())))
                            .forEach(object -> learned.usages()
                                    .add(usage(predicate, item, object), subject, truths.contains(object)));
                }
            }
        }
        return learned;
    }

    private static Usage usage(String predicate, Cells.Item item, String object) {
        return new Usage(Place.of(predicate, item), Words.of(item.text()).toString(), object);
    }

    private static Set<Triple> literallyNamed(Cells.Item item, Targets objects) {
        return Maps.filterValues(objects.named(item), Targets.Likeness.SAME::equals).keySet().stream()
                .map(Targets.Sought::triple)
                .collect(Collectors.toSet());
    }

    private static Optional<Cue> cue(Statements.Statement statement) {
        int start = statement.hit().start();
        return start < CUE_WORDS || statement.inName()
                ? Optional.empty()
                : Optional.of(new Cue(
                        statement.triple().predicate(),
                        statement
                                .sentence()
                                .words()
                                .slice(start - CUE_WORDS, start)
                                .toString()));
    }
}
