package dev.okele.extract.match;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Equivalence;
import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.page.Region;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Names;
import dev.okele.extract.field.Texts;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides which records of a page are an entity (entity resolution). Its topic, its rows and its items are all scored by
 * one logistic model, and held against the other entities of that name and against one another. Immutable and
 * thread-safe.
 */
public final class RecordMatcher {
    /** The lead in log odds that settles a choice between records, or between entities of one name. */
    private static final double MARGIN = 0.5;

    /** From this probability on, no more evidence is sought for a record. */
    static final double SURE = 0.995;

    /** Subjects are kept until they have so many names, where the rest of one counts as {@link #NAMES_PER_SUBJECT}. */
    private static final int NAMES_KEPT = 100_000;

    private static final int NAMES_PER_SUBJECT = 10;

    /** Two descriptions of one thing differ in these, and namesakes agree in them. */
    private static final Set<Key> UNINFORMATIVE = Stream.of("name", "url", "image", "description", "sameAs")
            .map(Key.Term::new)
            .collect(Collectors.toUnmodifiableSet());

    /** A record that bears an entity's name, with the features by which it is judged. */
    public record Judged(PageRecord record, SortedMap<String, Double> features) {}

    /** A candidate as one entity. It does not hold if it is improbable, or if a rival fits it as well. */
    record Scored(PageRecord record, RecordFeatures features, double logOdds, boolean holds, double probability) {}

    /** Of some records that bear a name, the ones that are the entity, the best first. */
    record Choice(List<Scored> chosen, List<Scored> all) {
        static final Choice NONE = new Choice(List.of(), List.of());

        List<PageRecord> records() {
            return Lists.transform(chosen, Scored::record);
        }
    }

    private record Rival(String name, Entity entity, double logOdds) {}

    private final LogisticModel weights;
    private final KnownEntities known;
    private final BoundedMemo<Equivalence.Wrapper<Entity>, Subject> subjects;
    private final Cache<Object, Rival> lastRivals =
            CacheBuilder.newBuilder().weakKeys().build();
    private final TopicCandidates topics;
    private final RowCandidates rows;
    private final ItemCandidates items;

    public RecordMatcher(Training training) {
        weights = training.weights().records();
        KnownEntities entities = new KnownEntities(training);
        PageFacts facts = new PageFacts(training.kb(), training.schema());
        List<Entity> examples = training.examples();
        Supplier<SetMultimap<String, String>> common = Suppliers.memoize(() -> commonWords(examples));
        List<Property> identifying = KnownIdentifiers.identifying(training.schema(), examples);
        known = entities;
        subjects = new BoundedMemo<>(
                NAMES_KEPT,
                (key, subject) -> NAMES_PER_SUBJECT
                        + subject.entity.aliases().size()
                        + subject.entity.translations().size(),
                key -> {
                    Entity entity = requireNonNull(key.get());
                    return new Subject(
                            entity,
                            entities.classWords(entity),
                            entity.types().stream()
                                    .flatMap(type -> common.get().get(type).stream())
                                    .collect(Collectors.toSet()),
                            facts,
                            identifying);
                });
        topics = new TopicCandidates(training, entities, ClassVocabulary.NONE);
        rows = new RowCandidates(training, entities, this::subject);
        items = new ItemCandidates(training.kb(), entities, ClassVocabulary.NONE);
    }

    /** One that knows a vocabulary, and shares what {@code other} has worked out of the same training's entities. */
    RecordMatcher(RecordMatcher other, Training training, ClassVocabulary vocabulary) {
        weights = other.weights;
        known = other.known;
        subjects = other.subjects;
        rows = other.rows;
        topics = new TopicCandidates(training, known, vocabulary);
        items = new ItemCandidates(training.kb(), known, vocabulary);
    }

    public KnownEntities known() {
        return known;
    }

    /** The items that are the entity, within a region that a matcher found without naming its records. */
    public List<PageRecord.Item> itemsIn(Region region, Entity entity) {
        List<Integer> outer = region.path();
        return chooseItems(region.page(), subject(entity), region.isWholePage()).records().stream()
                .filter(item -> item.path().size() >= outer.size()
                        && item.path().subList(0, outer.size()).equals(outer))
                .map(PageRecord.Item.class::cast)
                .toList();
    }

    /** Every record that bears the entity's name, whether or not it is taken for it. */
    List<Judged> judge(Page page, SiteProfile site, Entity entity) {
        Subject subject = subject(entity);
        return Stream.of(
                        topics.find(page, site, subject).stream(),
                        page.content().tables().stream()
                                .flatMap(table ->
                                        rows.in(page, table).stream().flatMap(found -> found.find(subject).stream())),
                        items.find(page, subject, false).stream())
                .flatMap(candidates -> candidates)
                .map(candidate -> new Judged(
                        candidate.record(), candidate.features().apply(subject).values()))
                .toList();
    }

    Choice chooseTopic(Page page, SiteProfile site, Subject subject) {
        return choose(
                topics.find(page, site, subject).map(List::of).orElse(List.of()),
                subject,
                name -> known.rivalsOn(page, subject.entity, name));
    }

    Optional<TopicName> topicName(Page page, SiteProfile site, Entity entity) {
        return topics.name(page, site, subject(entity));
    }

    /** All that speaks for a whole page that was matched, by its topic or else by an item. */
    RecordFeatures topicFeatures(Region region, SiteProfile site, Entity entity) {
        Subject subject = subject(entity);
        return Stream.concat(
                        topics.find(region.page(), site, subject).stream(),
                        items.find(region.page(), subject, false).stream())
                .map(candidate -> candidate.features().apply(subject))
                .max(Comparator.comparingDouble(features -> weights.logOdds(features.values())))
                .orElseThrow();
    }

    /** That a record is the entity, and neither its best rival nor something that the knowledge base lacks. */
    static double probability(double logOdds, double rivalLogOdds) {
        return 1 / (1 + StrictMath.exp(-logOdds) + StrictMath.exp(rivalLogOdds - logOdds));
    }

    Choice chooseRows(Page page, RecordTable table, Subject subject) {
        return rows.in(page, table)
                .map(found -> choose(
                        found.find(subject),
                        subject,
                        candidate -> found.rivals(candidate, subject),
                        (first, second) -> found.areOneThing(first, second).orElseGet(() -> agree(first, second))))
                .orElse(Choice.NONE);
    }

    /**
     * Plain data repeats what the markup says, with less to tell things apart, so it only adds to the markup's choice. Each
     * script or kind of element is a list of its own.
     */
    Choice chooseItems(Page page, Subject subject, boolean isTopic) {
        List<RecordCandidate> named = items.find(page, subject, isTopic);
        if (named.isEmpty()) {
            return Choice.NONE;
        }
        // The page's topic has already been held against the rivals.
        Function<String, Stream<Entity>> rivals =
                name -> isTopic ? Stream.empty() : known.rivalsOn(page, subject.entity, name);
        ListMultimap<String, RecordCandidate> byList = Multimaps.index(named, ItemCandidates::listOf);
        Choice markup = choose(byList.get(""), subject, rivals);
        if (markup.chosen().isEmpty()
                && markup.all().stream().anyMatch(item -> item.features().isPlainName())
                && !isTopic) {
            return markup;
        }
        List<Scored> chosen = new ArrayList<>(markup.chosen());
        List<Scored> all = new ArrayList<>(markup.all());
        for (String list : Sets.difference(byList.keySet(), Set.of(""))) {
            Choice data = choose(byList.get(list), subject, rivals);
            chosen.addAll(data.chosen());
            all.addAll(isTopic ? List.of() : data.all());
        }
        return new Choice(chosen, all);
    }

    Subject subject(Entity entity) {
        // By identity, since an entity's hash code takes in all its facts.
        return subjects.get(Equivalence.identity().wrap(entity));
    }

    private Choice choose(List<RecordCandidate> candidates, Subject subject, Function<String, Stream<Entity>> rivals) {
        return choose(candidates, subject, candidate -> rivals.apply(candidate.name()), RecordMatcher::agree);
    }

    /** Records that are equally likely all count if they agree, as when a name spans two rows, and none does otherwise. */
    private Choice choose(
            List<RecordCandidate> candidates,
            Subject subject,
            Function<RecordCandidate, Stream<Entity>> rivals,
            BiPredicate<PageRecord, PageRecord> agreement) {
        if (candidates.isEmpty()) {
            return Choice.NONE;
        }
        List<Scored> all = candidates.stream()
                .map(candidate -> score(candidate, subject, () -> rivals.apply(candidate)))
                .toList();
        List<Scored> holding = all.stream()
                .filter(Scored::holds)
                .sorted(Comparator.comparingDouble(scored -> -scored.logOdds()))
                .toList();
        List<Scored> chosen = new ArrayList<>();
        for (Scored other : holding) {
            Scored best = holding.get(0);
            boolean isTied = other.logOdds() > best.logOdds() - MARGIN;
            boolean isSameSyntax = syntax(other).equals(syntax(best));
            boolean agrees = other.record().equals(best.record()) || agreement.test(best.record(), other.record());
            if (isTied && isSameSyntax && !agrees) {
                return new Choice(List.of(), all);
            }
            // Beside an item that is confirmed, another in the same list is a namesake unless it is confirmed too.
            boolean isAsGood = other.record() instanceof PageRecord.Item
                    && other.features().get(RecordFeatures.CLASS_NAMED)
                            == best.features().get(RecordFeatures.CLASS_NAMED)
                    && (!isSameSyntax
                            || other.features().isConfirmed()
                            || !best.features().isConfirmed());
            if (agrees && (isTied || isAsGood)) {
                chosen.add(other);
            }
        }
        return new Choice(chosen, all);
    }

    private Scored score(RecordCandidate candidate, Subject subject, Supplier<Stream<Entity>> rivals) {
        Optional<RecordFeatures> enough = candidate
                .leastFeatures()
                .filter(unused -> rivals.get().findAny().isEmpty())
                .map(least -> least.apply(subject))
                .filter(least -> weights.probability(least.values()) >= SURE);
        RecordFeatures features = enough.orElseGet(() -> candidate.features().apply(subject));
        double own = weights.logOdds(features.values());
        double rival =
                own > 0 && enough.isEmpty() ? bestRival(candidate, subject, own, rivals) : Double.NEGATIVE_INFINITY;
        // Which rival is found to fit as well depends on earlier calls, so its odds must not show.
        boolean isBeaten = own <= rival + MARGIN;
        return new Scored(
                candidate.record(), features, own, own > 0 && !isBeaten, isBeaten ? 0 : probability(own, rival));
    }

    /**
     * The log odds of the best rival, or of the first that fits as well as the entity. The one that last kept the record from a
     * namesake is tried first. That changes no answer, and spares the rest.
     */
    private double bestRival(RecordCandidate candidate, Subject subject, double own, Supplier<Stream<Entity>> rivals) {
        ToDoubleFunction<Entity> logOdds = rival -> {
            RecordFeatures other = candidate.features().apply(subject(rival));
            return other.likeness() == NameMatcher.Likeness.OTHER && other.get(RecordFeatures.SAME_ID) == 0
                    ? Double.NEGATIVE_INFINITY
                    : weights.logOdds(other.values());
        };
        // A row is copied when it is matched, and its fields are not.
        Object key = candidate.record() instanceof PageRecord.Row row ? row.fields() : candidate.record();
        Rival last = lastRivals.getIfPresent(key);
        if (last != null
                && last.name().equals(candidate.name())
                && !last.entity().id().equals(subject.entity.id())
                && own <= last.logOdds() + MARGIN
                && rivals.get().findAny().isPresent()) {
            return last.logOdds();
        }
        double best = Double.NEGATIVE_INFINITY;
        for (Entity rival : rivals.get().toList()) {
            best = Math.max(best, logOdds.applyAsDouble(rival));
            if (own <= best + MARGIN) {
                // Only one that bears the record's own name is a rival to every namesake.
                if (known.bears(rival, candidate.name())) {
                    lastRivals.put(key, new Rival(candidate.name(), rival, best));
                }
                break;
            }
        }
        return best;
    }

    private static String syntax(Scored scored) {
        return scored.record() instanceof PageRecord.Item item ? item.identity().syntax() : "";
    }

    /** Whether two records agree on at least as many keys as they differ on. */
    private static boolean agree(PageRecord first, PageRecord second) {
        SetMultimap<Key, String> one = informativeValues(first);
        SetMultimap<Key, String> other = informativeValues(second);
        return Sets.intersection(one.keySet(), other.keySet()).stream()
                        .mapToInt(key -> Collections.disjoint(one.get(key), other.get(key)) ? -1 : 1)
                        .sum()
                >= 0;
    }

    private static SetMultimap<Key, String> informativeValues(PageRecord record) {
        Key name = new Key.Column(
                record instanceof PageRecord.Row row ? row.nameColumn().orElse(-1) : -1);
        SetMultimap<Key, String> values = HashMultimap.create();
        for (Field field : record.fields()) {
            // A term without a label belongs to another thing than the item.
            boolean isOwn =
                    !(field.key() instanceof Key.Term) || !field.label().lines().isEmpty();
            if (isOwn
                    && !field.key().equals(name)
                    && !UNINFORMATIVE.contains(field.key())
                    && !Texts.isBlank(field.text())) {
                values.put(field.key(), Names.key(field.text()));
            }
        }
        return values;
    }

    private static SetMultimap<String, String> commonWords(List<Entity> examples) {
        ListMultimap<String, String> labels = ArrayListMultimap.create();
        examples.forEach(example -> example.types().forEach(type -> labels.put(type, example.label())));
        ImmutableSetMultimap.Builder<String, String> common = ImmutableSetMultimap.builder();
        labels.asMap().forEach((type, names) -> common.putAll(type, NameKeys.commonWords(names)));
        return common.build();
    }
}
