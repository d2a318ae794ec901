package dev.okele.extract.match;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.Span;
import dev.okele.extract.field.ValueFinder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Learns how sites wrap names and which fields they have, from the pages that state an example's facts. A sequel or an
 * accessory states some too, so only those of an example's pages on a site that state about the most teach.
 */
final class HabitLearner {
    /** So many of a site's richest examples are studied, and so many of their pages for labels. */
    private static final int MAX_EXAMPLES = 60;

    private static final int MAX_PAGES_FOR_LABELS = 20;

    /** A label is usual unless more than one page in so many lacks it. */
    private static final int UNUSUAL_ONE_IN = 5;

    private record Confirmed(Entity entity, Page page, TopicName topic, double evidence) {}

    private final Training training;
    private final RecordMatcher records;
    private final SiteProfiler.Profiles profiles;
    private final PageFacts facts;
    private final TopicNameFinder names;

    HabitLearner(Training training, RecordMatcher records, SiteProfiler.Profiles profiles) {
        this.training = training;
        this.records = records;
        this.profiles = profiles;
        facts = new PageFacts(training.kb(), training.schema());
        names = new TopicNameFinder(training.kb(), records.known());
    }

    /** The profiles with their habits, and with the vocabulary of all sites. */
    SiteProfiler.Profiles learn(Map<String, List<ExamplePage>> bySite) {
        List<List<Confirmed>> confirmed = training.workers().map(List.copyOf(bySite.values()), this::confirm);
        Map<String, SetMultimap<String, String>> uses = new HashMap<>();
        for (Confirmed one : Iterables.concat(Lists.transform(confirmed, HabitLearner::teachers))) {
            List<String> words = Stream.concat(
                            one.topic().wrapping().stream().flatMap(wrapping -> wrapping.words().stream()),
                            StatedKinds.learnedFrom(one.page(), one.topic()))
                    .toList();
            for (String type : ClassVocabulary.typesOf(one.entity())) {
                words.forEach(word -> uses.computeIfAbsent(type, unused -> HashMultimap.create())
                        .put(word, one.entity().id()));
            }
        }
        // A page's own use of a word must not make it familiar there.
        ClassVocabulary others = ClassVocabulary.of(uses, ClassVocabulary.MIN_EXAMPLES + 1);
        Map<String, SiteProfile> learned = new HashMap<>(profiles.bySite());
        List<List<Confirmed>> known = confirmed.stream()
                .filter(site -> !site.isEmpty()
                        && learned.containsKey(site.get(0).page().site()))
                .toList();
        training.workers()
                .map(
                        known,
                        site -> Map.entry(
                                site.get(0).page().site(),
                                profiles.of(site.get(0).page()).with(habits(site, others))))
                .forEach(site -> learned.put(site.getKey(), site.getValue()));
        return new SiteProfiler.Profiles(
                Map.copyOf(learned),
                profiles.general(),
                Optional.of(ClassVocabulary.of(uses, ClassVocabulary.MIN_EXAMPLES)));
    }

    /** Where most names stand bare, those with more words are other things'. */
    private static List<Confirmed> teachers(List<Confirmed> site) {
        List<Confirmed> bare =
                site.stream().filter(one -> one.topic().deviations().isEmpty()).toList();
        long wrapped = site.stream()
                .filter(one -> one.topic()
                        .wrapping()
                        .filter(wrapping -> !wrapping.words().isEmpty())
                        .isPresent())
                .count();
        return 2 * wrapped > site.size() ? site : bare;
    }

    private List<Confirmed> confirm(List<ExamplePage> pairs) {
        return Multimaps.asMap(Multimaps.index(pairs, pair -> pair.entity().id())).values().stream()
                .sorted(Comparator.comparingInt(
                        own -> -own.get(0).entity().facts().size()))
                .map(this::confirmOwn)
                .filter(own -> !own.isEmpty())
                .limit(MAX_EXAMPLES)
                .flatMap(List::stream)
                .toList();
    }

    private List<Confirmed> confirmOwn(List<ExamplePage> pairs) {
        List<Confirmed> named = new ArrayList<>();
        for (ExamplePage pair : pairs) {
            SiteProfile site = profiles.of(pair.page());
            names.find(pair.page(), site, records.subject(pair.entity()), word -> false)
                    .filter(topic -> Set.of(RecordFeatures.HEADING_DIFFERS).containsAll(topic.objections())
                            && ((topic.deviations().isEmpty()
                                            && topic.objections().isEmpty())
                                    || pair.statesMoreThanName()))
                    .ifPresent(topic ->
                            named.add(new Confirmed(pair.entity(), pair.page(), topic, pair.evidence(site.rates()))));
        }
        double best = named.stream().mapToDouble(Confirmed::evidence).max().orElse(0);
        return named.stream()
                .filter(one -> one.evidence() > 0 && one.evidence() > best - RecordFeatures.ONE_FACT)
                .toList();
    }

    private SiteHabits habits(List<Confirmed> site, ClassVocabulary vocabulary) {
        List<Confirmed> some = site.subList(0, Math.min(site.size(), MAX_PAGES_FOR_LABELS));
        Map<String, String> labels = labels(some);
        List<String> usual = labels.keySet().stream()
                .filter(label -> UNUSUAL_ONE_IN
                                * some.stream()
                                        .filter(one -> !one.page()
                                                .view(SiteHabits.LABELS)
                                                .contains(label))
                                        .count()
                        <= some.size())
                .toList();
        SiteHabits fields = new SiteHabits(site.size(), Map.of(), labels, usual);
        Map<String, Integer> counts = new TreeMap<>();
        for (Confirmed one : site) {
            names.find(one.page(), profiles.of(one.page()), records.subject(one.entity()), vocabulary.of(one.entity()))
                    .ifPresent(topic ->
                            topic.deviations().forEach(deviation -> counts.merge(deviation.feature, 1, Integer::sum)));
            // A page that is missing or redirected may state a fact by chance.
            if (one.evidence() > 2 * RecordFeatures.ONE_FACT) {
                one.topic().objections().forEach(objection -> counts.merge(objection, 1, Integer::sum));
            }
            if (fields.lacksFields(one.page())) {
                counts.merge(Deviation.LACKS_FIELDS.feature, 1, Integer::sum);
            }
        }
        return new SiteHabits(site.size(), counts, labels, usual);
    }

    /** A label states the property whose known value stood in its field most often, if that is on half of its pages. */
    private Map<String, String> labels(List<Confirmed> site) {
        Map<String, Multiset<String>> stated = new TreeMap<>();
        for (Confirmed one : site) {
            facts.properties(one.entity()).forEach(property -> {
                List<Span> places = ValueFinder.on(one.page())
                        .of(property, one.entity().values(property.id()).get(0), training.kb());
                one.page().content().topic().fields().stream()
                        .filter(field -> places.stream().anyMatch(field.span()::contains))
                        .map(SiteHabits::keyOf)
                        .distinct()
                        .forEach(label -> stated.computeIfAbsent(label, unused -> TreeMultiset.create())
                                .add(property.id()));
            });
        }
        Map<String, String> labels = new TreeMap<>();
        stated.forEach((label, properties) -> {
            String best = Multisets.copyHighestCountFirst(properties).iterator().next();
            long pages = site.stream()
                    .filter(one -> one.page().view(SiteHabits.LABELS).contains(label))
                    .count();
            if (properties.count(best) >= ClassVocabulary.MIN_EXAMPLES && 2L * properties.count(best) >= pages) {
                labels.put(label, best);
            }
        });
        return labels;
    }
}
