package dev.okele.core.verify;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.okele.core.InputException;
import dev.okele.core.Secrets;
import dev.okele.core.Workers;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.enrich.Progress;
import dev.okele.core.explain.Reason;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Supplement;
import dev.okele.core.page.LearningGaps;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.truth.TruthModel;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says which of some given triples are true, and why: it collects evidence for each and for its rivals, and fuses it.
 *
 * <pre>{@code
 * Verifier verifier = Okele.verifier(pages).vertical(triples).known(labels).learn();
 * for (Verification answer : verifier.verifyAll(triples)) {
 *     System.out.println(answer.triple() + " " + answer.verdict() + " " + answer.probability());
 * }
 * }</pre>
 *
 * <p>Immutable and thread-safe. A triple's answer depends only on what was learned, the triple and its subject's pages,
 * never on a known label of its own. The page source must stay open while the verifier is used.
 */
public final class Verifier {
    private static final Logger LOG = LoggerFactory.getLogger(Verifier.class);

    /** What was learned about finding evidence, which stays when the truth model is swapped.
     *
     * @param studied by subject, the questions that learning asked, for as long as memory allows and until they are asked again
     */
    record Retrieval(
            CommonSpelling spelling,
            QuestionFactory questions,
            List<EvidenceCollector.Model> collectors,
            ImmutableListMultimap<String, Triple> verticalBySubject,
            VerdictLearner verdictLearner,
            LearningGaps gaps,
            Workers workers,
            Origin origin,
            Cache<String, Question> studied) {}

    /** What saving needs besides the models: the settings, the matcher's examples, and the components that learned. */
    record Origin(
            VerifierSettings settings,
            Schema schema,
            List<Entity> examples,
            PageMatcher matcher,
            List<EvidenceCollector> collectors) {}

    private final Retrieval retrieval;
    private final TruthModel truthModel;
    private final VerdictModel verdicts;
    private final double threshold;
    private final Set<String> knownSites;

    Verifier(Retrieval retrieval, TruthModel truthModel, double threshold) {
        this(retrieval, truthModel, retrieval.verdictLearner().learn(truthModel), threshold);
    }

    private Verifier(Retrieval retrieval, TruthModel truthModel, VerdictModel verdicts, double threshold) {
        checkArgument(threshold >= 0 && threshold <= 1, "the threshold must be from 0 to 1, not %s", threshold);
        this.retrieval = retrieval;
        this.truthModel = truthModel;
        this.verdicts = verdicts;
        this.threshold = threshold;
        knownSites = verdicts.sites().stream().map(SiteReliability::site).collect(Collectors.toUnmodifiableSet());
    }

    /** A builder with no parts chosen. Most programs start from {@code Okele.verifier}, which chooses the defaults. */
    public static VerifierBuilder builder(PageSource pages) {
        return new VerifierBuilder(pages);
    }

    /** Checks one triple, which need not be in the vertical. */
    public Verification verify(Triple triple) {
        return verifyAll(List.of(triple)).get(0);
    }

    /** One answer for each triple, in order. Each subject's pages are read once, on several threads. */
    public List<Verification> verifyAll(List<Triple> triples) {
        return verifyAll(triples, Progress.IGNORE);
    }

    /** As {@link #verifyAll(List)}, with progress by subject. */
    public List<Verification> verifyAll(List<Triple> triples, Progress progress) {
        List<List<Triple>> batches = batches(Lists.transform(triples, retrieval.spelling()::of));
        Map<Triple, Verification> answers = new HashMap<>();
        AtomicInteger done = new AtomicInteger();
        Iterable<List<Triple>> ahead = retrieval
                .questions()
                .pages()
                .readAhead(
                        batches,
                        batch -> Optional.of(QuestionFactory.withShorterNames(
                                entity(batch.get(0).subject()))));
        retrieval.workers().forEach(ahead, this::answerOrFail, found -> {
            found.forEach(answer -> answers.put(answer.triple(), answer));
            progress.update("Verifying", done.incrementAndGet(), batches.size());
        });
        return triples.stream()
                .map(triple -> requireNonNull(answers.get(retrieval.spelling().of(triple)))
                        .withTriple(triple))
                .toList();
    }

    /** Why a triple gets its verdict: the pages, the evidence, the rivals and, unless it is supported, the nearest miss. */
    public Reason explain(Triple triple) {
        Triple spelt = retrieval.spelling().of(triple);
        try {
            Question question = ask(List.of(spelt));
            Supplement<Finding> findings = collect(question);
            return new VerdictExplainer(
                            spelt,
                            question,
                            verdicts,
                            retrieval.origin().settings().weights(),
                            threshold)
                    .explain(
                            answer(List.of(spelt), question, findings).get(0).withTriple(triple),
                            findings.items(),
                            retrieval.questions().explain(question));
        } catch (UncheckedIOException failure) {
            return VerdictExplainer.failed(triple, String.valueOf(failure.getMessage()));
        }
    }

    /** Precision and recall by threshold on the known triples, each judged by a verifier that had not seen its subject. */
    public PrecisionCurve heldOutCurve() {
        return verdicts.heldOut();
    }

    /** For each site and store, the share of the known triples that it gave evidence for which were true. */
    public List<SiteReliability> siteReliabilities() {
        return verdicts.sites();
    }

    /** The queries and pages that failed while this verifier learned. Learn again to retry them. */
    public List<String> learningFailures() {
        return retrieval.gaps().failures();
    }

    /** Where a triple's evidence is looked for: the rows that are about its subject, and else whole pages. */
    public List<Region> regions(Triple triple) {
        QuestionFactory questions = retrieval.questions();
        Question question = ask(
                questions.withPages(questions.pages().withoutRetries()),
                List.of(retrieval.spelling().of(triple)));
        Set<Page> withRegions = question.regions().stream().map(Region::page).collect(Collectors.toSet());
        return Stream.concat(
                        question.regions().stream(),
                        question.pages().stream()
                                .filter(page -> !withRegions.contains(page))
                                .map(Region::wholePage))
                .toList();
    }

    /** The name that a subject or object goes by: its own words, or the label of the entity whose id it is. */
    public String name(String term) {
        return Vertical.names(term, retrieval.questions().kb()).get(0);
    }

    /** The name that a predicate goes by: its own words, or the label of the property whose id it is. */
    public String predicateName(String term) {
        return retrieval.spelling().predicateLabel(term);
    }

    /** The probability that a triple with evidence needs to be supported; 0.5 unless it was set. */
    public double threshold() {
        return threshold;
    }

    public Verifier withThreshold(double probability) {
        return new Verifier(retrieval, truthModel, verdicts, probability);
    }

    /**
     * This verifier with the threshold that reaches a precision on the {@linkplain #heldOutCurve held-out triples}.
     *
     * @throws InputException if no threshold does
     */
    public Verifier withPrecision(double precision) {
        checkArgument(precision >= 0 && precision <= 1, "precision must be from 0 to 1, not %s", precision);
        return withThreshold(heldOutCurve()
                .reaching(precision)
                .orElseThrow(() -> new InputException(
                        heldOutCurve().points().isEmpty()
                                ? "a precision can only be measured on known triples that have evidence, and there are none"
                                : "no threshold reaches a precision of " + precision + " on the known triples"))
                .threshold());
    }

    /** This verifier with another truth model. No page is read. */
    public Verifier withTruthModel(TruthModel model) {
        return new Verifier(retrieval, model, threshold);
    }

    /**
     * Saves what was learned and the threshold, for {@link VerifierBuilder#load}. The file appears whole or not at all.
     *
     * @throws InputException if a component cannot be saved, or the path cannot be a file
     */
    public void save(Path file) throws IOException {
        OutputFiles.write(file, this::save);
    }

    /** As {@link #save(Path)}. The stream stays open. The same verifier always gives the same bytes. */
    public void save(OutputStream out) throws IOException {
        StoredVerifier.of(retrieval, truthModel, threshold).write(out);
    }

    /** What the collectors find for some triples and their rivals, before it is fused. Each finding has its features. */
    public List<Finding> findings(List<Triple> triples) {
        return retrieval
                .workers()
                .map(
                        batches(Lists.transform(triples, retrieval.spelling()::of)),
                        batch -> collect(ask(batch)).items())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** The vertical's triples of a subject are asked together. Any other is asked alone, so that it changes no answer. */
    List<List<Triple>> batches(List<Triple> triples) {
        Set<Triple> ofVertical = new HashSet<>();
        triples.stream()
                .map(Triple::subject)
                .distinct()
                .forEach(subject ->
                        ofVertical.addAll(retrieval.verticalBySubject().get(subject)));
        Map<Object, List<Triple>> batches = new LinkedHashMap<>();
        triples.stream()
                .distinct()
                .forEach(triple -> batches.computeIfAbsent(
                                ofVertical.contains(triple) ? triple.subject() : triple, unused -> new ArrayList<>())
                        .add(triple));
        return List.copyOf(batches.values());
    }

    private List<Verification> answer(List<Triple> batch, Question question, Supplement<Finding> findings) {
        List<String> faults = faults(question);
        Set<String> sites = sitesOf(question);
        List<String> failures = Streams.concat(
                        question.failures().stream(),
                        findings.failures().stream(),
                        retrieval.gaps().failuresAmong(sites, knownSites).stream())
                .toList();
        return assess(batch, findings.items(), question.outage(), sites).stream()
                .map(answer -> answer.withUnread(faults, failures))
                .map(answer -> question.isBudgetSpent() || findings.isBudgetSpent()
                        ? answer.withPagesMissing(Verdict.BUDGET_SPENT)
                        : answer)
                .map(answer -> failures.isEmpty() ? answer : answer.withPagesMissing(Verdict.FAILED))
                .toList();
    }

    static Set<String> sitesOf(Question question) {
        return question.regions().stream().map(region -> region.page().site()).collect(Collectors.toSet());
    }

    private List<String> faults(Question question) {
        Set<String> faults = new LinkedHashSet<>(question.limits());
        for (Page page : question.pages()) {
            Consumer<String> note = fault -> faults.add(page.url() + ": " + fault);
            page.content().faults().forEach(note);
            for (EvidenceCollector.Model collector : retrieval.collectors()) {
                collector.faults(page).forEach(note);
            }
        }
        return List.copyOf(faults);
    }

    Question ask(List<Triple> batch) {
        Question question = ask(retrieval.questions(), batch);
        // The same question on the same pages has its objects found already.
        Question studied = retrieval.studied().asMap().remove(question.subject());
        return studied != null && studied.equals(question) ? studied : question;
    }

    private Question ask(QuestionFactory questions, List<Triple> batch) {
        String subject = batch.get(0).subject();
        List<Triple> asked = Stream.concat(retrieval.verticalBySubject().get(subject).stream(), batch.stream())
                .toList();
        return questions.ask(subject, entity(subject), asked);
    }

    /** A remote knowledge base that fails takes only this batch with it. */
    private List<Verification> answerOrFail(List<Triple> batch) {
        try {
            Question question = ask(batch);
            return answer(batch, question, collect(question));
        } catch (UncheckedIOException failure) {
            String message = Secrets.stripAll(batch.get(0).subject() + ": " + failure.getMessage());
            LOG.warn("Failed: {}", message);
            return Lists.transform(
                    batch,
                    triple -> new Verification(
                            triple,
                            0,
                            Verdict.FAILED,
                            List.of(),
                            List.of(),
                            Optional.empty(),
                            List.of(),
                            List.of(message)));
        }
    }

    Entity entity(String subject) {
        return QuestionFactory.entity(subject, retrieval.questions().kb());
    }

    Supplement<Finding> collect(Question question) {
        return Findings.collect(retrieval.collectors(), question);
    }

    List<Verification> assess(List<Triple> batch, List<Finding> findings, Outage outage, Set<String> sitesWithPages) {
        Set<String> unmeasured = retrieval.gaps().concerning(outage, sitesWithPages, knownSites);
        List<Triple> context = verdicts.fusion().context(findings);
        return batch.stream()
                .collect(Collectors.groupingBy(Triple::predicate, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(item -> verdicts.assess(item, findings, context, outage, unmeasured, threshold).stream())
                .toList();
    }

    Workers workers() {
        return retrieval.workers();
    }
}
