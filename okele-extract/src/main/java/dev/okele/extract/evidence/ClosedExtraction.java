package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.store.Data;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.KnownTriples;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.Collection;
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

    /** The precision that a pattern's counts are smoothed towards. */
    private static final double UNTRIED = 0.3;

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
                            String.join(" ", mention.words().slice(start - CUE_WORDS, start))));
        }
    }

    private record SiteField(String predicate, String site, String label) {
        static SiteField of(String predicate, RecordField field) {
            return new SiteField(predicate, field.page().site(), field.key());
        }
    }

    /** A site's own word in a field, which may stand for an object. */
    private record SiteWord(SiteField field, String words) {}

    /** Each pattern with its precision. */
    private record Patterns(
            Map<Cue, Double> cues, Map<SiteField, Double> fields, Map<SiteWord, Map<String, Double>> meanings) {}

    private record LearnedPatterns(String system, Vertical vertical, Patterns patterns) implements SentenceModel {
        @Override
        public List<Finding> collect(Question question) {
            PageMatches matches = PageMatches.of(question, vertical);
            List<Finding> findings = new ArrayList<>();
            for (ObjectMention mention : patterns.cues().isEmpty() ? List.<ObjectMention>of() : matches.mentions()) {
                Cue.of(mention)
                        .filter(cue -> patterns.cues().containsKey(cue) && mention.isAsserted())
                        .ifPresent(cue -> findings.add(new Finding(
                                mention.triple(),
                                mention.evidence(system, "learned phrase"),
                                cue.words(),
                                requireNonNull(patterns.cues().get(cue)))));
            }
            // Set.copyOf takes quadratic time for serial names, whose hash codes are neighbours.
            Map<String, Set<String>> asked = Maps.toMap(
                    question.objects().keySet(),
                    predicate -> ImmutableSet.copyOf(question.objects().getOrDefault(predicate, List.of())));
            for (FieldMatch field : patterns.fields().isEmpty() ? List.<FieldMatch>of() : matches.fields()) {
                asked.forEach((predicate, objects) -> read(field, question.subject(), predicate, objects, findings));
            }
            return findings;
        }

        private void read(
                FieldMatch match, String subject, String predicate, Set<String> objects, List<Finding> findings) {
            SiteField field = SiteField.of(predicate, match.field());
            Double precision = patterns.fields().get(field);
            if (precision == null) {
                return;
            }
            Set<FieldValue> understood = new HashSet<>();
            for (FieldMatch.NamedObject named : literal(match, predicate)) {
                understood.add(named.value());
                if (match.relevance() == PageRelevance.ABOUT) {
                    findings.add(new Finding(
                            named.triple(), named.value().evidence(system, "learned field"), field.label(), precision));
                }
            }
            for (FieldValue value : match.field().values()) {
                Map<String, Double> meant = understood.contains(value)
                        ? Map.of()
                        : patterns.meanings()
                                .getOrDefault(new SiteWord(field, value.words().key()), Map.of());
                meant.forEach((object, ofWord) -> {
                    if (objects.contains(object)) {
                        EvidenceFeatures features = new EvidenceFeatures("learned word")
                                .withRole()
                                .on(match.relevance())
                                .with(LogisticModel.PRIOR, LogisticModel.logit(ofWord));
                        findings.add(features.finding(
                                new Triple(subject, predicate, object),
                                value.evidence(system, "learned word" + match.relevance().note),
                                field.label(),
                                Finding.Coverage.UNKNOWN,
                                vertical.weights(),
                                1));
                    }
                });
            }
        }
    }

    @Override
    public Optional<Data> save(Model model) {
        return Optional.of(Data.of(Patterns.class, ((LearnedPatterns) model).patterns()));
    }

    @Override
    public Model load(Data saved, Vertical vertical) {
        return new LearnedPatterns(name(), vertical, saved.as(Patterns.class));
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
                    literal(field, predicate)
                            .forEach(named -> known.label(named.triple())
                                    .ifPresent(isTrue -> fields.add(
                                            SiteField.of(predicate, field.field()), named.triple(), isTrue)));
                }
            }
        }
        Map<SiteField, Double> reliable = fields.reliable();
        return new LearnedPatterns(
                name(),
                vertical.withoutPages(),
                new Patterns(cues.reliable(), reliable, meanings(vertical, reliable.keySet())));
    }

    /** Each object that ever went with a field's words is tried wherever those words stand. */
    private static Map<SiteWord, Map<String, Double>> meanings(Vertical vertical, Set<SiteField> fields) {
        Map<SiteWord, Map<String, List<String>>> truthsBySubject = new LinkedHashMap<>();
        for (Question question : vertical.examples()) {
            List<FieldMatch> own = ownFields(question, vertical);
            for (String predicate : question.objects().keySet()) {
                List<String> truths = vertical.known().truths(question.subject(), predicate);
                own.stream()
                        .filter(field -> !truths.isEmpty()
                                && truths.size() <= MAX_TRUTHS
                                && fields.contains(SiteField.of(predicate, field.field())))
                        .forEach(field -> field.field().values().stream()
                                .filter(FieldValue::isItem)
                                .forEach(value -> truthsBySubject
                                        .computeIfAbsent(
                                                new SiteWord(
                                                        SiteField.of(predicate, field.field()),
                                                        value.words().key()),
                                                unused -> new TreeMap<>())
                                        .put(question.subject(), truths)));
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
        return Optional.of(count.smoothed(UNTRIED))
                .filter(unused -> count.right() >= MIN_RIGHT && 2 * count.right() > count.judged());
    }

    private static List<FieldMatch> ownFields(Question question, Vertical vertical) {
        return PageMatches.of(question, vertical).fields().stream()
                .filter(field -> field.relevance() == PageRelevance.ABOUT)
                .toList();
    }

    /** The predicate's objects that a field has word for word, whatever its label. */
    private static List<FieldMatch.NamedObject> literal(FieldMatch field, String predicate) {
        return field.named().stream()
                .filter(one -> one.fit() == ObjectMatcher.ObjectFit.SAME
                        && one.triple().predicate().equals(predicate))
                .toList();
    }
}
