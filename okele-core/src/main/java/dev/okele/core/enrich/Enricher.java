package dev.okele.core.enrich;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.okele.core.InputException;
import dev.okele.core.RefusedException;
import dev.okele.core.Secrets;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.explain.Reason;
import dev.okele.core.hint.Hints;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Supplement;
import dev.okele.core.learn.Training;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the facts that an entity lacks: it predicts the missing properties, extracts values from the entity's pages, and
 * fuses them into facts with probabilities and evidence (Figure 2 of the OKELE paper).
 *
 * <pre>{@code
 * Enricher enricher = Okele.enricher(kb, pages).learn();
 * List<Fact> facts = enricher.enrich(kb.entity("https://example.org/peak/17")).facts();
 * }</pre>
 *
 * <p>Immutable and thread-safe. A result depends only on what was learned, the knowledge base, the entity and its pages.
 * The page source must stay open while the enricher is used.
 */
public final class Enricher {

    private static final Logger LOG = LoggerFactory.getLogger(Enricher.class);

    private final Training training;
    private final PropertyChooser properties;
    private final ReadingModels reading;
    private final Judge judge;
    private final double minProbability;
    private final Learners learners;
    private final MissingClaims missingClaims;

    Enricher(
            Training training,
            PropertyChooser properties,
            ReadingModels reading,
            Judge judge,
            double minProbability,
            Learners learners) {
        this.training = training;
        this.properties = properties;
        this.reading = reading;
        this.judge = judge;
        this.minProbability = minProbability;
        this.learners = learners;
        missingClaims = new MissingClaims(reading.sources(), reading.mirrors());
        reading.finder().pages().expectPagesFrom(missingClaims.servingSites());
    }

    /** A builder with no parts chosen. Most programs start from {@code Okele.enricher}, which chooses the defaults. */
    public static EnricherBuilder builder(KnowledgeBase kb, PageSource pages) {
        return new EnricherBuilder(kb, pages);
    }

    /** Finds whatever the entity is predicted to lack. It need not be in the knowledge base. */
    public Enrichment enrich(Entity entity) {
        return enrich(entity, Wanted.PREDICTED);
    }

    /**
     * Finds the wanted properties.
     *
     * @throws InputException if one of them is unknown
     */
    public Enrichment enrich(Entity entity, Wanted wanted) {
        Entity subject = withStoredFacts(entity);
        List<Property> missing = properties.choose(subject, wanted);
        if (subject.names().isEmpty() || missing.isEmpty()) {
            Outcome reason = missing.isEmpty() ? Outcome.NOTHING_MISSING : Outcome.NO_NAME;
            return new Enrichment(entity, reason, List.of(), List.of(), 0, List.of(), List.of());
        }
        PageFinder.Found pages = find(subject);
        Supplement<Claim> claims = claims(subject, missing, pages);
        PageFinder.Found found = pages.plusGapsOf(claims);
        Judge.Verdict verdict = judge.decide(
                subject,
                missing,
                claims.items(),
                missingClaims.unheard(reading.gaps(), found.outage(), found.sites()),
                minProbability);
        List<String> faults = reading.faults(found);
        return new Enrichment(
                entity,
                verdict.outcome(found, !faults.isEmpty()),
                verdict.facts(),
                verdict.rejected(),
                found.pages().size(),
                found.failures(),
                faults);
    }

    /**
     * Enriches on several threads, and gives the results to {@code sink} in input order on the calling thread. Only a few
     * entities and results are held at a time. An entity on which a component fails is {@link Outcome#FAILED}, and the rest go on.
     *
     * @throws InputException if a wanted property is unknown
     * @throws RefusedException if a service refuses access
     * @throws CancellationException if the calling thread is interrupted
     */
    public void enrichAll(Iterable<Entity> entities, Wanted wanted, Consumer<Enrichment> sink) {
        wanted.check(schema());
        training.workers().forEach(readAhead(entities, wanted), entity -> enrichOrReport(entity, wanted), sink);
    }

    private Enrichment enrichOrReport(Entity entity, Wanted wanted) {
        return EntityFailures.orElse(() -> enrich(entity, wanted), failure -> {
            LOG.atDebug().log(() ->
                    Secrets.stripAll("Failed on " + entity.id() + ": " + Throwables.getStackTraceAsString(failure)));
            return new Enrichment(
                    entity, Outcome.FAILED, List.of(), List.of(), 0, List.of(entity.id() + ": " + failure), List.of());
        });
    }

    /** The same entities, for a batch of your own. As they are taken, a live source fetches the next ones' pages. */
    public Iterable<Entity> readAhead(Iterable<Entity> entities, Wanted wanted) {
        return reading.finder().pages().readAhead(entities, entity -> toSearchFor(entity, wanted));
    }

    /** A failure is left for the entity's own turn, where it stops nothing else. */
    private Optional<Entity> toSearchFor(Entity entity, Wanted wanted) {
        try {
            return Optional.of(withStoredFacts(entity))
                    .filter(subject -> !subject.names().isEmpty()
                            && !properties.choose(subject, wanted).isEmpty());
        } catch (RuntimeException failure) {
            return Optional.empty();
        }
    }

    /**
     * What the entity's pages say, before fusion.
     *
     * @throws InputException if a wanted property is unknown
     */
    public ExtractedClaims extract(Entity entity, Wanted wanted) {
        Entity subject = withStoredFacts(entity);
        List<Property> missing = properties.choose(subject, wanted);
        if (subject.names().isEmpty() || missing.isEmpty()) {
            return new ExtractedClaims(List.of(), List.of(), false);
        }
        PageFinder.Found found = find(subject);
        return reading.extracted(found, claims(subject, missing, found));
    }

    /** The facts that claims from {@link #extract} make. It reads no page, and leaves out claims that are not wanted. */
    public Enrichment fuse(Entity entity, Wanted wanted, List<Claim> claims) {
        return fuse(entity, wanted, new ExtractedClaims(claims, List.of(), false));
    }

    /** As {@link #fuse(Entity, Wanted, List)}, and it holds back what the sites that failed could have outvoted. */
    public Enrichment fuse(Entity entity, Wanted wanted, ExtractedClaims extracted) {
        Entity subject = withStoredFacts(entity);
        Judge.Verdict verdict = judge.decide(
                subject,
                properties.choose(subject, wanted),
                Reviews.withoutExcluded(training, subject, extracted.claims()),
                missingClaims.unheard(reading.gaps(), extracted.outage(), extracted.sites()),
                minProbability);
        boolean hasFailed = verdict.facts().isEmpty() && !extracted.failures().isEmpty();
        return new Enrichment(
                entity,
                hasFailed ? Outcome.FAILED : verdict.outcome(),
                verdict.facts(),
                verdict.rejected(),
                0,
                extracted.failures(),
                extracted.faults());
    }

    /**
     * This enricher with another truth model. Only fusion and calibration are learned again, so no page is read.
     *
     * @throws IllegalStateException if it was loaded
     */
    public Enricher withTruthModel(TruthModel other) {
        return new Enricher(
                training,
                properties,
                reading,
                Judge.learn(other, heldOut(), training),
                minProbability,
                learners.withTruthModel(other));
    }

    /** This enricher with another predictor, which learns from the same examples, or from those that were saved. No page is read. */
    public Enricher withPredictor(PropertyPredictor other) {
        return new Enricher(
                training,
                new PropertyChooser(training, other.learn(training), properties.usage()),
                reading,
                judge,
                minProbability,
                learners.withPredictor(other));
    }

    /** This enricher on other pages, such as a newer crawl. */
    public Enricher withPages(PageSource other) {
        return new Enricher(training, properties, reading.withPages(other), judge, minProbability, learners);
    }

    /** Whether every component has a {@link Codec}, as all built-in ones do. */
    public boolean isSavable() {
        return learners.obstacleToSaving().isEmpty();
    }

    /**
     * Saves what was learned, for {@link EnricherBuilder#load}. The file appears whole or not at all.
     *
     * @throws InputException if a component has no codec, or the path cannot be a file
     */
    public void save(Path file) throws IOException {
        OutputFiles.write(file, this::save);
    }

    /** As {@link #save(Path)}. The stream stays open. The same model always gives the same bytes. */
    public void save(OutputStream out) throws IOException {
        learners.checkSavable();
        SavedModel.write(StoredModel.of(training, properties, reading, judge, minProbability, learners), out);
    }

    /** The truth model's settings; after loading, those of the component that loaded it. */
    public TruthModel truthModel() {
        return judge.settings();
    }

    /** The claims that the truth model learned from: about popular entities, by extractors that had not seen them. */
    public List<Claim> trainingClaims() {
        return heldOut().claims();
    }

    /** The held-out values that probabilities were learned from, to fit {@link PriorWeights#values} on several sets. */
    public List<LogisticModel.Row> calibrationRows() {
        return Judge.crossFit(truthModel(), heldOut(), training).heldOutResults().stream()
                .map(sample ->
                        new LogisticModel.Row(ValueFeatures.of(sample.item(), sample.scored()), sample.isRight()))
                .toList();
    }

    /** The same for the values that some claims give one property, which the caller marks. */
    public List<LogisticModel.Row> calibrationRows(Property property, List<Claim> claims, Predicate<Value> isRight) {
        return judge.rows(property, claims, isRight).toList();
    }

    private HeldOutClaims heldOut() {
        return reading.heldOut()
                .orElseThrow(() -> new IllegalStateException("a saved model keeps no training claims; learn again"));
    }

    /** The entities to enrich by default: the knowledge base's {@linkplain KnowledgeBase#longTail long tail}. */
    public List<Entity> longTailEntities() {
        return training.kb().longTail(Set.of());
    }

    /** The pages and rows that are about an entity. */
    public List<Region> regions(Entity entity) {
        PageFinder finder = reading.finder();
        return HintedMatcher.find(finder.withPages(finder.pages().withoutRetries()), withStoredFacts(entity), hints())
                .regions();
    }

    /**
     * Why the entity gets its values for a property, or none: the pages, the fields, and what each probability rests on.
     *
     * @param property its id or its label
     * @throws InputException if it is unknown
     */
    public Reason explain(Entity entity, String property) {
        return explainer(entity).apply(property);
    }

    /** As {@link #explain}, for several properties of one entity. Its pages are read once, when first needed, and then kept. */
    public Function<String, Reason> explainer(Entity entity) {
        Entity subject = withStoredFacts(entity);
        Supplier<PageFinder.Found> pages = Suppliers.memoize(() -> find(subject));
        Supplier<List<Property>> predicted = Suppliers.memoize(() -> properties.choose(subject, Wanted.PREDICTED));
        Supplier<Supplement<Claim>> usual = Suppliers.memoize(() -> claims(subject, predicted.get(), pages.get()));
        return property -> {
            List<Property> asked = properties.choose(subject, Wanted.only(property));
            if (asked.isEmpty() || subject.names().isEmpty()) {
                return Explainer.unsought(subject, schema().property(property));
            }
            boolean isPredicted = predicted.get().containsAll(asked);
            Supplement<Claim> read = isPredicted ? usual.get() : claims(subject, asked, pages.get());
            PageFinder.Found found = pages.get().plusGapsOf(read);
            List<Claim> claims = read.items();
            Judge.Missing unheard = missingClaims.unheard(reading.gaps(), found.outage(), found.sites());
            return new Explainer(subject, asked.get(0), found, reading, judge, minProbability)
                    .explain(claims, judge.decide(subject, asked, claims, unheard, minProbability), isPredicted);
        };
    }

    /** The wanted properties for which the entity has no value. */
    public List<Property> lacking(Entity entity, Wanted wanted) {
        Entity subject = withStoredFacts(entity);
        return properties.choose(subject, wanted).stream()
                .filter(property -> subject.values(property.id()).isEmpty())
                .toList();
    }

    public Hints hints() {
        return training.hints();
    }

    /** The examples' facts that their pages contradict, the surest first; none if this enricher was loaded. */
    public List<ContradictedExample> contradictedExamples() {
        return reading.heldOut()
                .map(heldOut -> ContradictedExample.among(heldOut, judge))
                .orElse(List.of());
    }

    /** How each site did on the examples, in order of name. */
    public List<SiteReliability> siteReliabilities() {
        return reading.sites();
    }

    /**
     * The queries and pages that failed while this enricher learned; none if it was loaded. Learn again to retry them. Until
     * then, an entity with a page on a site that could not be measured has that among its {@link Enrichment#failures}.
     */
    public List<String> learningFailures() {
        return reading.gaps().failures();
    }

    /** The probability that a fact needs. */
    public double minProbability() {
        return minProbability;
    }

    public Schema schema() {
        return training.schema();
    }

    /** Whether enough examples had pages to measure what a probability means. If not, they rest on prior reliabilities. */
    public boolean isCalibrated() {
        return judge.calibration().isLearned();
    }

    private PageFinder.Found find(Entity subject) {
        PageFinder.Found found = HintedMatcher.find(reading.finder(), subject, hints());
        return found.plusFailures(reading.gaps().failuresAmong(found.sites(), missingClaims.knownSites()));
    }

    private Supplement<Claim> claims(Entity subject, List<Property> wanted, PageFinder.Found found) {
        return reading.claims(new Request(subject, wanted, found.regions()), training);
    }

    /** An entity that was built in code may know less than the knowledge base does under its id. */
    private Entity withStoredFacts(Entity entity) {
        return training.kb()
                .find(entity.id())
                .filter(stored -> !stored.equals(entity))
                .map(entity::mergedWith)
                .orElse(entity);
    }
}
