package dev.okele.extract.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.name.NameMatcher;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Learns a {@link SiteProfile} for each site that has pages about several examples. */
final class SiteProfiler {
    private static final int MIN_EXAMPLES = 3;
    private static final int MIN_EXAMPLES_FOR_TYPES = 5;
    private static final int MAX_SLOTS_TRIED = 12;
    private static final int MAX_SLOTS = 4;
    private static final int MAX_PAGES_CHECKED = 40;
    private static final double MIN_AGREEMENT = 0.9;

    private record Sighting(ExamplePage pair, Set<Slot.Use> slots) {}

    private record Site(
            String name, List<Slot> slots, List<ExamplePage> pairs, List<FactRates.Observation> observations) {}

    /** The profiles of the known sites, and the one for all others. */
    record Profiles(Map<String, SiteProfile> bySite, SiteProfile general, Optional<ClassVocabulary> vocabulary) {
        SiteProfile of(Page page) {
            return bySite.getOrDefault(page.site(), general);
        }
    }

    private final Training training;
    private final PageFacts facts;
    private final RecordMatcher records;

    SiteProfiler(Training training, RecordMatcher records) {
        this.training = training;
        this.records = records;
        this.facts = new PageFacts(training.kb(), training.schema());
    }

    Profiles learn() {
        Map<String, List<Sighting>> bySite = new TreeMap<>();
        training.workers()
                .forEach(
                        training.examples(),
                        this::sightings,
                        found -> found.forEach(sighting -> bySite.computeIfAbsent(
                                        sighting.pair().page().site(), site -> new ArrayList<>())
                                .add(sighting)));
        List<Site> sites = training.workers().map(bySite.entrySet(), site -> study(site.getKey(), site.getValue()));
        FactRates general = FactRates.of(
                sites.stream().flatMap(site -> site.observations().stream()).toList(), FactRates.UNKNOWN);
        Map<String, SiteProfile> profiles = new HashMap<>();
        for (Site site : sites) {
            if (!site.slots().isEmpty()) {
                profiles.put(site.name(), profile(site, general));
            }
        }
        // A site that was never studied may not state facts that the studied ones always do.
        Profiles found = new Profiles(
                Map.copyOf(profiles),
                SiteProfile.unknown(FactRates.UNKNOWN, SiteProfile.USUAL_NAMESAKE_RATE),
                Optional.empty());
        return new HabitLearner(training, records, found)
                .learn(Maps.transformValues(bySite, all -> Lists.transform(all, Sighting::pair)));
    }

    /** The example's pages that have its name in some slot, or in some form in their heading. */
    private List<Sighting> sightings(Entity example) {
        List<String> names =
                example.names().stream().map(Brackets::without).distinct().toList();
        NameMatcher matcher = records.subject(example).names;
        try {
            List<Page> pages = records.known().hasCommonName(example)
                    ? training.pages().searchByFacts(example).pages()
                    : training.pages().candidates(example);
            return pages.stream()
                    .map(page -> new Sighting(new ExamplePage(example, page, facts), Slot.naming(page, names)))
                    .filter(sighting -> !sighting.slots().isEmpty()
                            || isInHeading(sighting.pair().page(), matcher))
                    .toList();
        } catch (UncheckedIOException failure) {
            LoggerFactory.getLogger(SiteProfiler.class).debug("No pages for {}", example.id(), failure);
            return List.of();
        }
    }

    private static boolean isInHeading(Page page, NameMatcher names) {
        return Stream.of(PageContent.HEADING, PageContent.TITLE)
                .flatMap(place -> page.content().topicName(place).stream())
                .anyMatch(text ->
                        !names.findIn(TopicNameFinder.tokens(page, text)).isEmpty());
    }

    private Site study(String name, List<Sighting> sightings) {
        Map<Slot.Use, List<ExamplePage>> bySlot = new TreeMap<>();
        sightings.forEach(sighting -> sighting.slots()
                .forEach(slot -> bySlot.computeIfAbsent(slot, unused -> new ArrayList<>())
                        .add(sighting.pair())));

        // A tail is assumed only where it explains clearly more examples. Some pages with one are sequels and
        // accessories.
        Map<String, Long> withoutTail = new HashMap<>();
        bySlot.forEach((use, pairs) ->
                withoutTail.merge(use.slot().place(), use.hasTail() ? 0 : examplesIn(pairs), Math::max));
        bySlot.entrySet()
                .removeIf(use -> use.getKey().hasTail()
                        && MIN_AGREEMENT * examplesIn(use.getValue())
                                <= requireNonNull(
                                        withoutTail.get(use.getKey().slot().place())));
        bySlot.replaceAll((use, pairs) -> use.hasTail()
                        || (pairs.size() > examplesIn(pairs)
                                && records.known().hasCommonName(pairs.get(0).entity()))
                ? bestOfEach(pairs)
                : pairs);
        Map<Slot.Use, Double> scores = new HashMap<>();
        List<Slot.Use> ranked = bySlot.keySet().stream()
                .filter(slot -> examplesIn(requireNonNull(bySlot.get(slot))) >= MIN_EXAMPLES)
                .sorted(Comparator.comparingLong(slot -> -examplesIn(requireNonNull(bySlot.get(slot)))))
                .limit(MAX_SLOTS_TRIED)
                .collect(Collectors.toCollection(ArrayList::new));
        ranked.forEach(slot -> scores.put(slot, score(requireNonNull(bySlot.get(slot)))));
        ranked.sort(Comparator.<Slot.Use>comparingDouble(slot -> -requireNonNull(scores.get(slot)))
                .thenComparing(slot -> !SiteProfile.USUAL_SLOTS.contains(slot.slot())));
        if (ranked.isEmpty()) {
            return new Site(name, List.of(), List.of(), List.of());
        }
        List<ExamplePage> pairs = requireNonNull(bySlot.get(ranked.get(0)));
        List<FactRates.Observation> observations = observe(sample(pairs));
        if (!isTopic(ranked.get(0).slot(), observations) || isForAccessories(ranked.get(0), sample(pairs))) {
            return new Site(name, List.of(), List.of(), List.of());
        }
        Set<ExamplePage> trusted = new HashSet<>(pairs);
        Set<String> places = new HashSet<>();
        List<Slot> slots = ranked.stream()
                .filter(slot -> agreement(requireNonNull(bySlot.get(slot)), trusted) >= MIN_AGREEMENT)
                // A place that has the name only now and then, among other words, holds some other name.
                .filter(slot -> !slot.hasTail()
                        || examplesIn(requireNonNull(bySlot.get(slot))) >= MIN_AGREEMENT * examplesIn(pairs))
                .map(Slot.Use::slot)
                .filter(slot -> places.add(slot.place()))
                .limit(MAX_SLOTS)
                .toList();
        return new Site(name, slots, pairs, observations);
    }

    /**
     * A topic's slot names many examples, each on one page, and that page states their facts. A link to a neighbour or
     * an author also names many, but on several pages each, which are about something else.
     */
    private static double score(List<ExamplePage> pairs) {
        double stated = sample(pairs).stream()
                .mapToDouble(ExamplePage::statedShare)
                .average()
                .orElse(0);
        double examples = (double) examplesIn(pairs);
        return examples * (examples / pairs.size()) * (stated + 0.1);
    }

    /** For each example, the pages that state most of its facts. */
    private static List<ExamplePage> bestOfEach(List<ExamplePage> pairs) {

        return Multimaps.index(pairs, pair -> pair.entity().id()).asMap().values().stream()
                .flatMap(own -> {
                    double best = own.size() == 1
                            ? 0
                            : own.stream()
                                    .mapToDouble(ExamplePage::statedShare)
                                    .max()
                                    .orElseThrow();
                    return own.stream().filter(pair -> own.size() == 1 || pair.statedShare() >= best);
                })
                .toList();
    }

    /** An unusual place must prove itself by the facts, since the site's real topics may be no examples at all. */
    private static boolean isTopic(Slot slot, List<FactRates.Observation> observations) {
        if (slot.place().matches("h1.*|" + Slot.TITLE + "|" + Slot.ADDRESS)) {
            return true;
        }
        Map<Boolean, Double> stated = observations.stream()
                .collect(Collectors.partitioningBy(
                        FactRates.Observation::isOwn, Collectors.averagingInt(seen -> seen.isStated() ? 1 : 0)));
        return stated.getOrDefault(true, 0.0) > stated.getOrDefault(false, 0.0) + 0.15;
    }

    /** Words beside the name may make every page another thing's, which states only what the name gives away. */
    private static boolean isForAccessories(Slot.Use use, List<ExamplePage> pairs) {
        return (use.hasTail()
                        || Names.hasLetter(use.slot().before() + use.slot().after()))
                && pairs.stream()
                        .allMatch(pair -> pair.entity().properties().stream()
                                .anyMatch(property -> PageFacts.isInName(pair.entity(), property)))
                && 2 * pairs.stream().filter(ExamplePage::statesMoreThanName).count() < pairs.size();
    }

    private List<FactRates.Observation> observe(List<ExamplePage> pairs) {
        List<FactRates.Observation> observations = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i++) {
            ExamplePage pair = pairs.get(i);
            Entity other = pairs.get((i + 1) % pairs.size()).entity();
            pair.stated()
                    .forEach((property, stated) -> observations.add(new FactRates.Observation(property, true, stated)));
            if (!other.id().equals(pair.entity().id())) {
                facts.on(pair.page(), other)
                        .forEach((property, stated) ->
                                observations.add(new FactRates.Observation(property, false, stated)));
            }
        }
        return observations;
    }

    private static SiteProfile profile(Site site, FactRates general) {
        FactRates rates = FactRates.of(site.observations(), general);
        List<ExamplePage> checked = sample(site.pairs());
        double[] evidence =
                checked.stream().mapToDouble(pair -> pair.evidence(rates)).toArray();
        // Expectation maximisation for the weight of the namesakes in the mixture.
        double rate = SiteProfile.USUAL_NAMESAKE_RATE;
        for (int round = 0; round < 20; round++) {
            double odds = (1 - rate) / rate;
            double namesakes = Arrays.stream(evidence)
                    .map(ratio -> LogisticModel.sigmoid(-ratio - Math.log(odds)))
                    .sum();
            rate = new Proportion(namesakes, evidence.length).smoothed(SiteProfile.USUAL_NAMESAKE_RATE);
        }
        Set<String> types = examplesIn(site.pairs()) < MIN_EXAMPLES_FOR_TYPES
                ? Set.of()
                : site.pairs().stream()
                        .flatMap(pair -> pair.entity().types().stream())
                        .collect(Collectors.toUnmodifiableSet());
        return new SiteProfile(site.slots(), types, rates, rate, Optional.empty());
    }

    /** The richest examples' pages, which say most about a site. */
    private static List<ExamplePage> sample(List<ExamplePage> pairs) {
        return pairs.stream()
                .sorted(Comparator.comparingInt(pair -> -pair.entity().facts().size()))
                .limit(MAX_PAGES_CHECKED)
                .toList();
    }

    private static long examplesIn(List<ExamplePage> pairs) {
        return pairs.stream().map(pair -> pair.entity().id()).distinct().count();
    }

    private static double agreement(List<ExamplePage> pairs, Set<ExamplePage> trusted) {
        return (double) pairs.stream().filter(trusted::contains).count() / pairs.size();
    }
}
