package dev.okele.extract.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.okele.core.explain.Reason;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.page.Region;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.extract.name.NameMatcher;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@link TopicMatcher} learns. Only the profiles come from pages; the rest follows from the examples. */
public final class TopicModel implements PageMatcher.Model, Described {
    private final SiteProfiler.Profiles profiles;
    private final RecordMatcher records;
    private final PageResolver resolver;
    private final KnowledgeBase kb;
    private final LogisticModel weights;

    TopicModel(SiteProfiler.Profiles profiles, Training training) {
        this(profiles, training, new RecordMatcher(training));
    }

    TopicModel(SiteProfiler.Profiles profiles, Training training, RecordMatcher untaught) {
        this.profiles = profiles;
        this.records =
                new RecordMatcher(untaught, training, profiles.vocabulary().orElse(ClassVocabulary.NONE));
        this.resolver = new PageResolver(
                records,
                profiles,
                new PageComparison(training.schema()),
                training.weights().records());
        this.kb = training.kb();
        this.weights = training.weights().records();
    }

    SiteProfiler.Profiles profiles() {
        return profiles;
    }

    /** Every record of the page that bears the entity's name, with the features by which it is taken for it or not. */
    public List<RecordMatcher.Judged> judge(Page page, Entity entity) {
        return records.judge(page, profiles.of(page), entity);
    }

    @Override
    public List<Note> describe() {
        List<Note> notes = new ArrayList<>();
        new TreeMap<>(profiles.bySite()).forEach((site, profile) -> {
            notes.add(new Note(
                    site,
                    "",
                    "names its topic in",
                    profile.slots().stream().map(Slot::place).distinct().collect(Collectors.joining(", "))));
            notes.add(Note.of(site, "", "share of namesakes", profile.namesakeRate()));
        });
        return notes;
    }

    @Override
    public List<PageMatcher.Match> match(Page page, Collection<Entity> candidates) {
        kb.expect(() -> PagePhrases.of(page));
        List<PageMatcher.Match> matches = new ArrayList<>();
        for (Entity entity : candidates) {
            matches.addAll(match(page, entity));
        }
        return matches;
    }

    @Override
    public List<PageMatcher.Match> resolve(Entity entity, List<PageMatcher.Match> matches) {
        return resolver.resolve(entity, matches);
    }

    @Override
    public List<Reason> explain(Page page, Entity entity) {
        return judge(page, entity).stream()
                .sorted(Comparator.comparingDouble(judged -> -weights.logOdds(judged.features())))
                .map(judged -> Reason.of(
                        (judged.record() instanceof PageRecord.Topic
                                        ? "its topic"
                                        : judged.record() instanceof PageRecord.Item item
                                                ? "an item in "
                                                        + item.identity().syntax()
                                                : "a row")
                                + " is the entity with probability "
                                + Reason.share(weights.probability(judged.features())),
                        Reason.ofScore(weights, judged.features())))
                .toList();
    }

    @Override
    public boolean hasCommonName(Entity entity) {
        return records.known().hasCommonName(entity);
    }

    private List<PageMatcher.Match> match(Page page, Entity entity) {
        Subject subject = records.subject(entity);
        RecordMatcher.Choice topic = records.chooseTopic(page, profiles.of(page), subject);
        boolean isTopic = !topic.chosen().isEmpty();
        boolean isNamesake = !isTopic
                && topic.all().stream().anyMatch(scored -> scored.features().isPlainName());
        RecordMatcher.Choice items = records.chooseItems(page, subject, isTopic);
        PageMatcher.Match namesake = new PageMatcher.Match(
                entity,
                Region.wholePage(page)
                        .withProbability(isNamesake ? topic.all().get(0).probability() : 0),
                true);
        if (isTopic && isAboutOtherWork(items)) {
            return List.of(namesake);
        }

        List<PageMatcher.Match> namesakes = new ArrayList<>(isNamesake ? List.of(namesake) : List.of());
        Map<List<Integer>, Double> probabilities = new HashMap<>();
        ListMultimap<List<Integer>, PageRecord> byPath =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        Optional<RecordFeatures> bestItem = items.chosen().stream().findFirst().map(RecordMatcher.Scored::features);
        if (isTopic
                || (!isNamesake && bestItem.filter(TopicModel::isDeclaredTopic).isPresent())) {
            byPath.put(List.of(), page.content().topic());
            byPath.putAll(List.of(), items.records());
            // An item that only repeats the page's name adds nothing to it.
            Stream.concat(
                            topic.chosen().stream(),
                            items.chosen().stream()
                                    .filter(item -> !isTopic || item.features().isConfirmed()))
                    .forEach(scored -> probabilities.merge(List.of(), scored.probability(), Math::max));
        }
        // On a namesake's page, the name in a row is the namesake's too.
        for (RecordTable table :
                isNamesake ? List.<RecordTable>of() : page.content().tables()) {
            RecordMatcher.Choice rows = records.chooseRows(page, table, subject);
            if (rows.all().isEmpty()) {
                continue;
            }
            Set<RecordMatcher.Scored> chosen = Sets.newIdentityHashSet();
            chosen.addAll(rows.chosen());
            for (RecordMatcher.Scored row : rows.all()) {
                if (chosen.contains(row)) {
                    byPath.put(row.record().path(), row.record());
                    probabilities.merge(row.record().path(), row.probability(), Math::max);
                } else if (row.features().likeness().isAtLeast(NameMatcher.Likeness.NEAR)) {
                    namesakes.add(new PageMatcher.Match(
                            entity, new Region(page, row.record().path()), true));
                }
            }
        }
        // The text is taken for a namesake's when it lacks the known facts, which may stand in the markup alone.
        if (!byPath.containsKey(List.of())
                && bestItem.filter(best -> !isNamesake || best.isConfirmed()).isPresent()) {
            for (RecordMatcher.Scored item : items.chosen()) {
                byPath.put(item.record().path(), item.record());
                probabilities.merge(item.record().path(), item.probability(), Math::max);
            }
        }
        if (byPath.isEmpty()
                && namesakes.isEmpty()
                && items.all().stream().anyMatch(item -> item.features().isPlainName())) {
            namesakes.add(namesake);
        }
        if (byPath.isEmpty() && namesakes.size() < 2) {
            return namesakes;
        }
        Stream<PageMatcher.Match> found = Multimaps.asMap(byPath).values().stream()
                .map(some -> new PageMatcher.Match(
                        entity,
                        Region.of(page, some)
                                .withProbability(requireNonNull(
                                        probabilities.get(some.get(0).path()))),
                        false));
        return Stream.concat(namesakes.stream(), found)
                .sorted(Comparator.comparing(
                        match -> match.region().path(),
                        Comparators.lexicographical(Comparator.<Integer>naturalOrder())))
                .toList();
    }

    private static boolean isDeclaredTopic(RecordFeatures item) {
        return item.get(RecordFeatures.MAIN_ITEM) > 0 && item.get(RecordFeatures.CLASS_NAMED) > 0;
    }

    private static boolean isAboutOtherWork(RecordMatcher.Choice items) {
        List<RecordMatcher.Scored> named = items.all().stream()
                .filter(item -> item.features().isPlainName())
                .toList();
        return !named.isEmpty()
                && named.stream()
                        .allMatch(item -> ItemCandidates.isOtherWork((PageRecord.Item) item.record(), item.features()));
    }
}
