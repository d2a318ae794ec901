package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.KnownTriples;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Evidence from patterns that the known triples teach by distant supervision: the words before a predicate's objects in
 * sentences, the fields that hold them on each site, and the words that such a field uses for each object.
 */
public final class ClosedExtraction implements EvidenceCollector {
    private static final int MIN_RIGHT = 2;
    private static final int CUE_WORDS = 2;

    /** With more true objects than this, a subject does not show which of them a word stands for. */
    private static final int MAX_TRUTHS = 20;

    /** How often each pattern was right, counting each occasion once. */
    private static final class PatternCounts<K> {
        private final Set<List<?>> seen = new HashSet<>();
        private final Map<K, Proportion> counts = new LinkedHashMap<>();

        void add(K pattern, Object occasion, boolean isRight) {
            if (seen.add(List.of(pattern, occasion))) {
                counts.merge(pattern, new Proportion(isRight ? 1 : 0, 1), Proportion::plus);
            }
        }

        /** The {@linkplain #precision precisions} of the reliable ones. */
        Map<K, Double> reliable() {
            Map<K, Double> precisions = new LinkedHashMap<>();
            counts.forEach((pattern, count) -> precision(count).ifPresent(share -> precisions.put(pattern, share)));
            return precisions;
        }
    }

    /** The words before an object in a sentence. */
    private record Cue(String predicate, String words) {
        static Optional<Cue> of(ObjectMention mention) {
            int start = mention.occurrence().start();
            return start < CUE_WORDS || mention.place() == ObjectMention.Proximity.IN_NAME
                    ? Optional.empty()
                    : Optional.of(new Cue(
                            mention.triple().predicate(),
                            String.join(" ", mention.sentence().words().slice(start - CUE_WORDS, start))));
        }
    }

    private record SiteField(String predicate, String site, String label) {
        static SiteField of(String predicate, FieldValue value) {
            return new SiteField(predicate, value.page().site(), value.labelKey());
        }
    }

    /** A site's own word in a field, which may stand for an object. */
    private record SiteWord(SiteField field, String words) {
        static SiteWord of(String predicate, FieldValue value) {
            return new SiteWord(SiteField.of(predicate, value), value.words().key());
        }
    }

    private record LearnedPatterns(
            String system,
            Vertical vertical,
            Map<Cue, Double> cues,
            Map<SiteField, Double> fields,
            Map<SiteWord, Map<String, Double>> meanings)
            implements SentenceModel {
        @Override
        public List<Finding> collect(Question question) {
            PageMatches matches = PageMatches.of(question, vertical);
            List<Finding> findings = new ArrayList<>();
            for (ObjectMention mention : matches.mentions()) {
                Cue.of(mention)
                        .filter(cues::containsKey)
                        .ifPresent(cue -> findings.add(
                                mention.finding(system, "learned phrase", cue.words(), requireNonNull(cues.get(cue)))));
            }
            Map<String, Set<String>> asked = Maps.toMap(
                    question.objects().keySet(),
                    predicate -> Set.copyOf(question.objects().getOrDefault(predicate, List.of())));
            for (FieldMatch field : fields.isEmpty() ? List.<FieldMatch>of() : matches.fields()) {
                asked.forEach((predicate, objects) -> read(field, question.subject(), predicate, objects, findings));
            }
            return findings;
        }

        private void read(
                FieldMatch field, String subject, String predicate, Set<String> objects, List<Finding> findings) {
            FieldValue value = field.value();
            Double precision = fields.get(SiteField.of(predicate, value));
            if (precision == null) {
                return;
            }
            List<Triple> literal = field.literal(predicate);
            if (literal.isEmpty()) {
                meanings.getOrDefault(SiteWord.of(predicate, value), Map.of()).forEach((object, ofWord) -> {
                    if (objects.contains(object)) {
                        findings.add(value.finding(
                                new Triple(subject, predicate, object),
                                system,
                                "learned word" + field.relevance().note,
                                ofWord * field.relevance().trust));
                    }
                });
            } else if (field.relevance() == PageRelevance.ABOUT) {
                literal.forEach(triple -> findings.add(value.finding(triple, system, "learned field", precision)));
            }
        }
    }

    @Override
    public Model learn(Vertical vertical) {
        KnownTriples known = vertical.known();
        PatternCounts<Cue> cues = new PatternCounts<>();
        PatternCounts<SiteField> fields = new PatternCounts<>();
        for (Question question : vertical.examples()) {
            for (ObjectMention mention : PageMatches.of(question, vertical).mentions()) {
                Cue.of(mention)
                        .ifPresent(cue -> known.label(mention.triple())
                                .ifPresent(isTrue -> cues.add(cue, mention.triple(), isTrue)));
            }
            for (FieldMatch field : ownFields(question, vertical)) {
                for (String predicate : question.objects().keySet()) {
                    field.literal(predicate)
                            .forEach(triple -> known.label(triple)
                                    .ifPresent(isTrue ->
                                            fields.add(SiteField.of(predicate, field.value()), triple, isTrue)));
                }
            }
        }
        Map<SiteField, Double> reliable = fields.reliable();
        return new LearnedPatterns(name(), vertical, cues.reliable(), reliable, meanings(vertical, reliable.keySet()));
    }

    /** Each object that ever went with a field's words is tried wherever those words stand. */
    private static Map<SiteWord, Map<String, Double>> meanings(Vertical vertical, Set<SiteField> fields) {
        Map<SiteWord, Map<String, List<String>>> truthsBySubject = new HashMap<>();
        for (Question question : vertical.examples()) {
            List<FieldMatch> own = ownFields(question, vertical);
            for (String predicate : question.objects().keySet()) {
                List<String> truths = vertical.known().truths(question.subject(), predicate);
                own.stream()
                        .filter(field -> !truths.isEmpty()
                                && truths.size() <= MAX_TRUTHS
                                && fields.contains(SiteField.of(predicate, field.value())))
                        .forEach(field -> truthsBySubject
                                .computeIfAbsent(SiteWord.of(predicate, field.value()), unused -> new TreeMap<>())
                                .put(question.subject(), truths));
            }
        }
        return Maps.toMap(truthsBySubject.keySet(), word -> {
            Collection<List<String>> truths =
                    requireNonNull(truthsBySubject.get(word)).values();
            Multiset<String> right = HashMultiset.create();
            truths.forEach(right::addAll);
            Map<String, Double> objects = new TreeMap<>();
            right.forEachEntry((object, count) ->
                    precision(new Proportion(count, truths.size())).ifPresent(share -> objects.put(object, share)));
            return objects;
        });
    }

    /** Empty unless a pattern was right at least twice, and more often than not. */
    private static Optional<Double> precision(Proportion count) {
        return Optional.of(count.smoothed(Priors.NEAR))
                .filter(unused -> count.right() >= MIN_RIGHT && 2 * count.right() > count.judged());
    }

    private static List<FieldMatch> ownFields(Question question, Vertical vertical) {
        return PageMatches.of(question, vertical).fields().stream()
                .filter(field -> field.relevance() == PageRelevance.ABOUT)
                .toList();
    }
}
