package dev.okele.core.enrich;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.okele.core.hint.Hint;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Region;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Counts how many of the wanted values a run found for each property, and looks on some of its pages for what it missed. Give it each
 * result. Not thread-safe.
 */
public final class RunSummary implements Consumer<Enrichment> {
    /** So many entities' pages are read again. */
    private static final int ENTITIES_READ = 10;

    private static final int LABELS_SHOWN = 3;
    private static final int PROPOSALS = 8;

    /**
     * One property.
     *
     * @param wanted the entities that lacked it
     * @param found those of them that got a value
     * @param likeRejected those that got none, since like values of the same rule were rejected
     * @param nearestLabels if under half did, the labels of unread fields that come closest
     */
    public record OfProperty(Property property, int wanted, int found, int likeRejected, List<String> nearestLabels) {}

    /**
     * What a run found and missed.
     *
     * @param unusedLabels the labels that most entities' pages have and no property matches, the commonest first
     * @param unmatchedHints the hints that fit no page of the run
     */
    public record Report(List<OfProperty> properties, List<String> unusedLabels, List<Hint> unmatchedHints) {}

    private final Enricher enricher;
    private final Wanted wanted;
    private final Multiset<Property> lacking = LinkedHashMultiset.create();
    private final Multiset<Property> found = HashMultiset.create();
    private final Multiset<Property> likeRejected = HashMultiset.create();
    private final List<Enrichment> sample = new ArrayList<>();
    private final Set<Hint> unmatched;

    public RunSummary(Enricher enricher, Wanted wanted) {
        this.enricher = enricher;
        this.wanted = wanted;
        unmatched = new LinkedHashSet<>(enricher.hints().all());
    }

    @Override
    public void accept(Enrichment result) {
        Entity entity = result.entity();
        if (result.outcome() == Outcome.FAILED || result.outcome() == Outcome.NO_NAME) {
            return;
        }
        Set<Property> given = result.facts().stream().map(Fact::property).collect(Collectors.toSet());
        for (Property property : enricher.lacking(entity, wanted)) {
            lacking.add(property);
            if (given.contains(property)) {
                found.add(property);
            } else if (result.rejected().stream()
                    .anyMatch(fact -> fact.property().equals(property) && RuleDecisions.weighOn(fact))) {
                likeRejected.add(property);
            }
        }
        if (result.pagesRead() > 0 && sample.size() < ENTITIES_READ) {
            sample.add(result);
        }
        if (!unmatched.isEmpty()) {
            List<Region> regions = enricher.regions(entity);
            unmatched.removeIf(hint -> hint.matches(entity, regions));
        }
    }

    public Report report() {
        List<List<UnreadFields.Unread>> unread = sample.stream()
                .map(result -> EntityFailures.orNothing(() -> UnreadFields.of(
                        result.entity(),
                        enricher.regions(result.entity()),
                        Stream.concat(result.facts().stream(), result.rejected().stream())
                                .flatMap(fact -> fact.claims().stream())
                                .toList())))
                .toList();
        Multiset<String> labels = LinkedHashMultiset.create();
        unread.forEach(ofEntity ->
                ofEntity.stream().map(UnreadFields.Unread::label).distinct().forEach(labels::add));
        Set<String> names = enricher.schema().properties().stream()
                .flatMap(property -> property.names().stream())
                .map(name -> Names.key(Brackets.without(name)))
                .collect(Collectors.toSet());
        return new Report(
                lacking.elementSet().stream()
                        .sorted(Comparator.comparing(Property::label))
                        .map(property -> new OfProperty(
                                property,
                                lacking.count(property),
                                found.count(property),
                                likeRejected.count(property),
                                2 * found.count(property) < lacking.count(property)
                                        ? nearest(property, unread)
                                        : List.of()))
                        .toList(),
                Multisets.copyHighestCountFirst(labels).elementSet().stream()
                        .filter(label -> labels.count(label) > Math.max(1, sample.size() / 2)
                                && !names.contains(Names.key(Brackets.without(label))))
                        .limit(PROPOSALS)
                        .toList(),
                List.copyOf(unmatched));
    }

    private static List<String> nearest(Property property, List<List<UnreadFields.Unread>> unread) {
        Map<String, Double> scores = new TreeMap<>();
        unread.forEach(ofEntity ->
                ofEntity.forEach(field -> scores.merge(field.label(), field.nearness(property), Double::sum)));
        return scores.entrySet().stream()
                .filter(label -> label.getValue() > 0)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(LABELS_SHOWN)
                .map(Map.Entry::getKey)
                .toList();
    }
}
