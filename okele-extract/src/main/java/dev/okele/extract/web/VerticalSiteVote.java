package dev.okele.extract.web;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.VerticalSites;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds vertical sites (section 4.1 of the paper): each example votes for the sites on which a search finds its name. */
final class VerticalSiteVote {
    /** The paper samples as many popular entities of each class. */
    private static final int VOTERS_PER_TYPE = 200;

    private static final int SITES_PER_TYPE = 3;
    private static final int MIN_VOTES = 2;
    private static final double MIN_SHARE = 0.1;

    private VerticalSiteVote() {}

    /** The examples in the order in which they are searched for: each class's richest in turn. */
    static List<Entity> voters(List<Entity> examples) {
        ListMultimap<String, Entity> byType =
                MultimapBuilder.treeKeys().arrayListValues().build();
        examples.stream()
                .sorted(Comparator.comparingInt(
                                (Entity example) -> -example.facts().size())
                        .thenComparing(Entity::id))
                .forEach(example -> VerticalSites.typesOf(example).forEach(type -> byType.put(type, example)));
        List<List<Entity>> classes = Multimaps.asMap(byType).values().stream()
                .sorted(Comparator.comparingInt(members -> -members.size()))
                .map(members -> members.subList(0, Math.min(members.size(), VOTERS_PER_TYPE)))
                .toList();
        return SearchRunner.interleave(classes).stream().distinct().toList();
    }

    /** The sites with most votes in each class; of two with as many, the one that was ranked higher. */
    static VerticalSites count(List<EntitySearch> voters) {
        Multiset<String> turnout = HashMultiset.create();
        Map<String, Map<String, IntSummaryStatistics>> ranks = new HashMap<>();
        for (EntitySearch voter : voters) {
            for (String type : VerticalSites.typesOf(voter.entity())) {
                turnout.add(type);
                voter.votes()
                        .forEach((site, rank) -> ranks.computeIfAbsent(type, unused -> new TreeMap<>())
                                .computeIfAbsent(site, unused -> new IntSummaryStatistics())
                                .accept(rank));
            }
        }
        Map<String, List<String>> winners = Maps.transformEntries(
                ranks,
                (type, sites) -> requireNonNull(sites).entrySet().stream()
                        .filter(site ->
                                site.getValue().getCount() >= Math.max(MIN_VOTES, MIN_SHARE * turnout.count(type)))
                        .sorted(Map.Entry.comparingByValue(Comparator.comparingLong(IntSummaryStatistics::getCount)
                                .reversed()
                                .thenComparingLong(IntSummaryStatistics::getSum)))
                        .limit(SITES_PER_TYPE)
                        .map(Map.Entry::getKey)
                        .toList());
        return new VerticalSites(Maps.filterValues(winners, sites -> !sites.isEmpty()));
    }
}
