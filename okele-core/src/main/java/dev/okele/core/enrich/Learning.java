package dev.okele.core.enrich;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.LearningGaps;
import dev.okele.core.page.Region;
import dev.okele.core.page.Survey;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.truth.TruthModel;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of {@link EnricherBuilder#learn}: from the examples, and then from a sample of the long tail. */
final class Learning {
    private static final Logger LOG = LoggerFactory.getLogger(Enricher.class);

    /** The page matcher, the predictor, the extractors, the held-out claims, and the truth model with self-teaching. */
    private static final int STEPS = 5;

    /** The sample's pages are read only a few times, and take several times their bare size once they have been. */
    private static final int HEAP_PER_BYTE_OF_SAMPLE = 20;

    /** The chosen components. */
    record Parts(
            PropertyPredictor predictor, PageMatcher matcher, List<ValueExtractor> extractors, TruthModel truthModel) {
        Learners learners(List<Entity> examples, int examplesPerType) {
            return new Learners(
                    examples,
                    ProvisionalFacts.NONE,
                    examplesPerType,
                    Learners.Learner.of(predictor, predictor.codec()),
                    Learners.Learner.of(matcher, matcher.codec()),
                    extractors.stream()
                            .map(extractor -> Learners.Learner.of(extractor, extractor.codec()))
                            .toList(),
                    Learners.Learner.of(truthModel, truthModel.codec()),
                    false);
        }
    }

    /** The entities whose pages are read. */
    record Subjects(List<Entity> examples, List<Entity> reviewed, List<Entity> sample) {
        static Subjects of(Training all, int examplesPerType) {
            List<Entity> examples = Training.richest(
                    all.examples().stream().filter(example -> !example.names().isEmpty()), examplesPerType);
            return new Subjects(examples, Reviews.of(all.kb()).besides(examples), LongTailSample.of(all));
        }

        List<Entity> all() {
            return Stream.of(examples, reviewed, sample)
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
        }

        /** A live source is paid for the sample only where the examples cannot be enough. */
        List<Entity> toSearchFor(Schema schema) {
            return (ExampleCoverage.isLikelyPartial(examples, schema)
                            ? this
                            : new Subjects(examples, reviewed, List.of()))
                    .all();
        }
    }

    /** What has been learned of pages and claims so far. */
    private record Stage(
            PageFinder finder, ClaimReader reader, HeldOutClaims heldOut, Judge judge, ProvisionalFacts provisional) {}

    private final Parts parts;
    private final Progress progress;
    private final LearningGaps.Recorder gaps = new LearningGaps.Recorder();
    private final Set<String> surveyed = new HashSet<>();
    private int stepsDone;

    Learning(Parts parts, Progress progress) {
        this.parts = parts;
        this.progress = progress;
    }

    Enricher learn(Training chosen, int examplesPerType, double minProbability) {
        step();
        Training given = NotedSimilarity.in(chosen, gaps::add);
        Subjects subjects = Subjects.of(given, examplesPerType);
        List<Entity> searched = subjects.toSearchFor(given.schema());
        searched.forEach(entity -> surveyed.add(entity.id()));
        Survey survey = given.pages().survey(searched);
        Training named = given.withExamples(subjects.examples()).withPages(survey.examplePages());
        PageFinder finder = new PageFinder(survey.examplePages(), survey.sites(), learnMatcher(named));
        Training located = locate(named, finder);
        step();
        List<ValueExtractor> extractors = Previews.prepare(parts.extractors(), located, subjects.sample(), gaps::add);
        Schema schema = new ConventionFinder(extractors, located, subjects.sample()).find(given.examples());
        Training training = located.withSchema(schema);
        Training all = given.withSchema(schema);
        PropertyPredictor predictor = NoPredictor.unless(parts.predictor(), all);
        PropertyChooser properties = PropertyChooser.learn(predictor, all);
        step();
        Reviews reviews = Reviews.of(all.kb());
        List<CrossFitting.Fold<MaskedExample>> folds = MaskedExample.deal(training, reviews, subjects.reviewed());
        // Learned together, since extractors share work: first the reader that is kept, then one for each fold.
        Iterator<ClaimReader> readers = ClaimReader.learnEach(
                extractors,
                Stream.concat(Stream.of(training), folds.stream().map(fold -> MaskedExample.taughtBy(fold, training)))
                        .toList());
        ClaimReader reader = readers.next();
        step();
        HeldOutClaims unmerged = HeldOutClaims.extract(
                training,
                properties,
                example -> find(example, finder, training),
                folds,
                readers,
                AnswerKey.of(all.examples()),
                reviews);
        step();
        Mirrors mirrors = Mirrors.find(unmerged.claims(), training);
        HeldOutClaims heldOut = unmerged.map(mirrors::merge);
        Stage learned = selfTeach(
                new Stage(
                        finder,
                        reader,
                        heldOut,
                        Judge.learn(parts.truthModel(), heldOut, training),
                        ProvisionalFacts.NONE),
                training,
                extractors,
                some -> new SelfTeacher(some, subjects.sample(), properties, mirrors));
        RuleDecisions decisions = RuleDecisions.learn(
                training.withRegions(entity -> find(entity, learned.finder(), training)),
                subjects.all().stream()
                        .filter(entity -> reviews.properties().containsKey(entity.id()))
                        .toList(),
                reviews,
                learned.reader());
        step();
        LOG.info(
                "Learned from {} examples, with claims on {} of their properties, and from provisional facts of {} entities",
                training.examples().size(),
                heldOut.entries().size(),
                learned.provisional().entities().size());
        return new Enricher(
                all,
                properties,
                new ReadingModels(
                        learned.finder().withPages(given.pages()),
                        learned.reader().with(decisions),
                        mirrors,
                        heldOut.siteReliabilities(),
                        Optional.of(learned.heldOut()),
                        KnownSource.of(learned.heldOut().allClaims(), gaps.sitesRead()),
                        gaps.gaps()),
                learned.judge(),
                minProbability,
                parts.learners(named.examples(), examplesPerType)
                        .withPredictor(predictor)
                        .with(learned.provisional()));
    }

    private Stage selfTeach(
            Stage first, Training training, List<ValueExtractor> extractors, Function<Training, SelfTeacher> teachers) {
        SelfTeacher teacher = teachers.apply(training);
        List<SelfTeacher.Enriched> enriched = teacher.enrich(first.reader(), first.judge());
        if (enriched.isEmpty()) {
            return first;
        }
        PageFinder finder = first.finder();
        // Where a site names its topic in an unusual place, only facts can show that. The lesson is kept unless it
        // loses pages.
        List<Entity> ofMatcher = List.of();
        if (parts.matcher().learnsFromProvisionalFacts() && ExampleCoverage.areFew(training.examples())) {
            List<Entity> early = Lists.transform(enriched, SelfTeacher.Enriched::asExample);
            PageFinder taught = new PageFinder(
                    finder.pages(), finder.sites(), learnMatcher(ProvisionalFacts.addTo(training, early)));
            SelfTeacher next = teachers.apply(locate(training, taught));
            List<SelfTeacher.Enriched> more = next.enrich(first.reader(), first.judge());
            if (votes(more) >= votes(enriched)) {
                finder = taught;
                teacher = next;
                enriched = more;
                ofMatcher = early;
            }
        }
        ProvisionalFacts provisional = teacher.toKeep(enriched, ofMatcher);
        ClaimReader reader = teacher.teach(extractors, first.reader(), enriched, provisional);
        HeldOutClaims heldOut = first.heldOut().beside(teacher.claims(reader));
        return new Stage(finder, reader, heldOut, Judge.learn(parts.truthModel(), heldOut, training), provisional);
    }

    private PageMatcher.Model learnMatcher(Training training) {
        return HintedMatcher.of(parts.matcher().learn(training), training.hints());
    }

    private static long votes(List<SelfTeacher.Enriched> enriched) {
        return enriched.stream()
                .flatMap(result -> result.facts().stream())
                .mapToLong(fact -> fact.voices().size())
                .sum();
    }

    /** Every fold asks for the regions again. They hold their pages, so they give way when memory is short. */
    private Training locate(Training training, PageFinder finder) {
        Set<String> examples = training.examples().stream().map(Entity::id).collect(Collectors.toSet());
        Cache<String, List<Region>> known = CacheBuilder.newBuilder()
                .softValues()
                .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE_OF_SAMPLE)
                .<String, List<Region>>weigher((id, regions) -> examples.contains(id) ? 0 : bytesOfWholePages(regions))
                .build();
        Training located = training.withRegions(entity -> known.asMap()
                .computeIfAbsent(
                        entity.id(),
                        id -> examples.contains(id)
                                ? find(entity, finder, training)
                                : EntityFailures.orNothing(
                                        () -> LongTailSample.toRead(find(entity, finder, training)))));
        // Found here on all threads, since an extractor may ask for them one by one.
        training.workers().forEach(training.examples(), located.regions(), regions -> {});
        return located;
    }

    /** A list is shared by many entities, and so is not counted. */
    private static int bytesOfWholePages(List<Region> regions) {
        return Ints.saturatedCast(regions.stream()
                .filter(Region::isWholePage)
                .mapToLong(region -> region.page().content().bytes())
                .sum());
    }

    private List<Region> find(Entity entity, PageFinder finder, Training training) {
        PageFinder.Found found = HintedMatcher.find(finder, entity, training.hints());
        if (surveyed.contains(entity.id())) {
            gaps.add(entity.id(), found.failures(), found.outage(), found.regions());
        }
        return found.regions();
    }

    private void step() {
        progress.update("Learning", stepsDone++, STEPS);
    }
}
