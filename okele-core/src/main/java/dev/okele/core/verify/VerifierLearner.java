package dev.okele.core.verify;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.Workers;
import dev.okele.core.claim.Claim;
import dev.okele.core.enrich.Mirrors;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Supplement;
import dev.okele.core.learn.Training;
import dev.okele.core.page.LearningGaps;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Survey;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Learns a {@link Verifier}: whose pages are whose, what the collectors look for, and how far their findings can be trusted. */
record VerifierLearner(
        VerifierSettings settings,
        PageSource pages,
        KnowledgeBase kb,
        PageMatcher matcher,
        List<EvidenceCollector> collectors,
        LabelSimilarity similarity,
        Workers workers) {
    /** As in section 2 of the paper, a triple's rivals are its predicate's commonest objects. */
    private static final int COMMON_OBJECTS = 20;

    private static final int MAX_EXAMPLES = 1000;
    private static final int SAMPLE = 200;
    private static final int SUBJECTS_PER_PREDICATE = 30;

    Verifier learn(TruthModel truthModel) {
        boolean fromKb = settings.known().isEmpty();
        CommonSpelling spelling = settings.spelling(kb);
        ImmutableListMultimap<String, Triple> given = settings.bySubject(spelling);
        List<Triple> asked = given.values().asList();
        KnownTriples labels =
                new KnownTriples(spelling.of(fromKb ? StoredTriples.of(kb, asked, MAX_EXAMPLES) : settings.known()));
        ImmutableListMultimap<String, Triple> labelled = bySubject(labels.triples());
        List<String> knownSubjects =
                shuffled(labelled.keySet()).stream().limit(MAX_EXAMPLES).toList();
        List<String> otherSubjects = sample(Sets.difference(given.keySet(), labelled.keySet()), given);

        Survey survey = pages.survey(Stream.concat(knownSubjects.stream(), otherSubjects.stream())
                .map(subject -> QuestionFactory.entity(subject, kb))
                .toList());
        Training training = knownSubjects.isEmpty()
                ? matcherTraining(given, otherSubjects, survey.examplePages())
                : matcherTraining(bySubject(labels.trueTriples().toList()), knownSubjects, survey.examplePages());
        QuestionFactory questions = new QuestionFactory(
                kb,
                new PageFinder(survey.examplePages(), survey.sites(), matcher.learn(training)),
                commonObjects(
                        labelled.isEmpty()
                                ? recurringNames(asked)
                                : Streams.concat(labels.trueTriples(), labels.triples().stream(), asked.stream())));
        // Where the labels are the knowledge base's own facts, it must not also be their evidence.
        List<Question> examples = workers.map(knownSubjects, subject -> {
            Entity entity = QuestionFactory.entity(subject, kb);
            return questions.ask(subject, fromKb ? entity.keeping(List.of()) : entity, labelled.get(subject));
        });
        List<Question> others = workers.map(
                otherSubjects,
                subject -> questions.ask(subject, QuestionFactory.entity(subject, kb), given.get(subject)));
        LearningGaps.Recorder gaps = new LearningGaps.Recorder();
        Iterables.concat(examples, others)
                .forEach(one -> gaps.add(one.subject(), one.failures(), one.outage(), one.regions()));

        Vertical whole = settings.vertical(
                        kb,
                        spelling,
                        labels,
                        examples,
                        Stream.concat(others.stream(), examples.stream())
                                .limit(Math.max(SAMPLE, others.size()))
                                .toList(),
                        workers)
                .withSimilarity(similarity);
        List<EvidenceCollector.Model> models = learnCollectors(whole);
        List<Finding> unlabelled = !examples.isEmpty()
                ? List.of()
                : workers.map(others, question -> collect(models, question, gaps)).stream()
                        .flatMap(List::stream)
                        .toList();
        List<VerdictLearner.KnownSubject> heldOut = heldOut(whole, gaps);
        Mirrors mirrors = mirrors(
                examples.isEmpty() ? others : examples,
                Stream.concat(unlabelled.stream(), heldOut.stream().flatMap(subject -> subject.findings().stream())),
                training);
        VerdictLearner verdictLearner = new VerdictLearner(
                heldOut,
                unlabelled,
                labels,
                Maps.toMap(questions.commonObjects().keySet(), labels::cardinality),
                mirrors,
                workers);
        Cache<String, Question> studied = CacheBuilder.newBuilder().softValues().build();
        others.forEach(question -> studied.put(question.subject(), question));
        return new Verifier(
                new Verifier.Retrieval(
                        spelling,
                        questions.withPages(pages),
                        models,
                        given,
                        verdictLearner,
                        gaps.gaps(),
                        workers,
                        new Verifier.Origin(settings, training.schema(), training.examples(), matcher, collectors),
                        studied),
                truthModel,
                0.5);
    }

    private List<EvidenceCollector.Model> learnCollectors(Vertical from) {
        return workers.map(collectors, collector -> collector.learn(from));
    }

    private static List<Finding> collect(
            List<EvidenceCollector.Model> models, Question question, LearningGaps.Recorder gaps) {
        Supplement<Finding> findings = Findings.collect(models, question);
        findings.failures().forEach(gaps::add);
        return findings.items();
    }

    private List<VerdictLearner.KnownSubject> heldOut(Vertical whole, LearningGaps.Recorder gaps) {
        List<CrossFitting.Fold<Question>> folds =
                CrossFitting.deal(whole.examples(), Question::subject, VerdictLearner.FOLDS);
        List<VerdictLearner.KnownSubject> subjects = new ArrayList<>();
        for (int i = 0; i < folds.size(); i++) {
            int fold = i;
            List<Question> heldOut = folds.get(fold).heldOut();
            List<EvidenceCollector.Model> models = learnCollectors(
                    whole.without(heldOut.stream().map(Question::subject).collect(Collectors.toSet())));
            subjects.addAll(workers.map(
                    heldOut,
                    question -> new VerdictLearner.KnownSubject(
                            question.subject(), question.objects(), fold, collect(models, question, gaps))));
        }
        return subjects;
    }

    /** Subjects with their true triples as facts, or else with the given ones, which show the matcher where sites name their topics. */
    private Training matcherTraining(
            ImmutableListMultimap<String, Triple> truths, List<String> subjects, PageSource theirPages) {

        List<Entity> examples = subjects.stream()
                .filter(truths::containsKey)
                .map(subject -> {
                    Entity entity = QuestionFactory.entity(subject, kb);
                    Entity.Builder facts = Entity.builder(entity.id());
                    truths.get(subject).forEach(triple -> facts.fact(triple.predicate(), triple.value()));
                    return entity.facts().isEmpty() ? entity.mergedWith(facts.build()) : entity;
                })
                .toList();
        return new Training(
                kb, Schema.infer(kb, examples), examples, theirPages, entity -> List.of(), settings.seed(), workers);
    }

    static Map<String, List<String>> commonObjects(Stream<Triple> triples) {
        Map<String, Multiset<String>> counts = new TreeMap<>();
        triples.forEach(triple -> counts.computeIfAbsent(triple.predicate(), unused -> TreeMultiset.create())
                .add(triple.object()));
        return ImmutableSortedMap.copyOf(Maps.transformValues(
                counts,
                objects -> Multisets.copyHighestCountFirst(objects).elementSet().stream()
                        .limit(COMMON_OBJECTS)
                        .toList()));
    }

    private List<String> shuffled(Set<String> subjects) {
        List<String> shuffled = new ArrayList<>(new TreeSet<>(subjects));
        Collections.shuffle(shuffled, new Random(settings.seed()));
        return shuffled;
    }

    /** Some of the subjects, and more for as long as one has a predicate that few of those have. */
    private List<String> sample(Set<String> subjects, ImmutableListMultimap<String, Triple> given) {
        List<String> taken = new ArrayList<>();
        Multiset<String> covered = HashMultiset.create();
        for (String subject : shuffled(subjects)) {
            Set<String> predicates =
                    given.get(subject).stream().map(Triple::predicate).collect(Collectors.toSet());
            if (taken.size() < SAMPLE
                    || (taken.size() < MAX_EXAMPLES
                            && predicates.stream()
                                    .anyMatch(predicate -> covered.count(predicate) < SUBJECTS_PER_PREDICATE))) {
                taken.add(subject);
                covered.addAll(predicates);
            }
        }
        return taken;
    }

    /** Sites whose findings and text are the same for the same subjects have one voice. */
    private Mirrors mirrors(List<Question> questions, Stream<Finding> findings, Training training) {
        Map<String, Question> bySubject = Maps.uniqueIndex(questions, Question::subject);
        List<Claim> claims = findings.filter(Finding::isFromPage)
                .map(finding -> Claim.extracted(
                        finding.triple().subject(),
                        finding.triple().predicate(),
                        Value.text(finding.triple().object()),
                        finding.prior(),
                        finding.evidence()))
                .toList();
        return Mirrors.find(
                claims,
                training.withExamples(questions.stream()
                                .map(question ->
                                        Entity.builder(question.subject()).build())
                                .toList())
                        .withRegions(entity ->
                                requireNonNull(bySubject.get(entity.id())).regions()));
    }

    /** With no label to show that a rival is false, one is worth looking for only if it is a name that recurs. */
    private static Stream<Triple> recurringNames(Collection<Triple> triples) {
        Multiset<List<String>> counts = HashMultiset.create();
        triples.forEach(triple -> counts.add(List.of(triple.predicate(), triple.object())));
        return triples.stream()
                .filter(triple -> counts.count(List.of(triple.predicate(), triple.object())) > 1
                        && triple.value() instanceof TextValue);
    }

    private static ImmutableListMultimap<String, Triple> bySubject(Iterable<Triple> triples) {
        return Multimaps.index(triples, Triple::subject);
    }
}
