package dev.okele.core.enrich;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Region;
import dev.okele.core.value.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Internal: the sites that are copies of another, and so have its voice. */
public record Mirrors(Map<String, String> originals) {
    private static final int MIN_SHARED_ENTITIES = 2;
    private static final int PAGES_COMPARED = 3;
    private static final double SAME_CLAIMS = 0.9;
    private static final double SAME_TEXT = 0.8;
    private static final int SHINGLE_WORDS = 4;

    /**
     * Finds pairs of sites whose pages about the same examples have the same text. Independent sites agree too when they
     * are right, so equal claims only say which pairs are worth comparing.
     */
    public static Mirrors find(List<Claim> claims, Training training) {
        Map<String, Map<String, Set<String>>> statedByEntityAndSite = new TreeMap<>();
        Map<String, Entity> examples = Maps.uniqueIndex(training.examples(), Entity::id);
        // Entities that were only reviewed have claims too, but their pages are not kept.
        Iterables.filter(claims, claim -> examples.containsKey(claim.subject()))
                .forEach(claim -> statedByEntityAndSite
                        .computeIfAbsent(claim.subject(), unused -> new TreeMap<>())
                        .computeIfAbsent(claim.voice(), unused -> new HashSet<>())
                        .add(claim.property() + " " + claim.value().lexical()));
        Multiset<List<String>> shared = LinkedHashMultiset.create();
        ListMultimap<List<String>, String> alike = ArrayListMultimap.create();
        statedByEntityAndSite.forEach((entity, sites) ->
                sites.forEach((first, ofFirst) -> sites.forEach((second, ofSecond) -> {
                    if (first.compareTo(second) < 0) {
                        shared.add(List.of(first, second));
                        if (ofFirst.equals(ofSecond)) {
                            alike.put(List.of(first, second), entity);
                        }
                    }
                })));
        Map<String, String> originals = new HashMap<>();
        Map<List<String>, int[]> shingles = new HashMap<>();
        BiFunction<String, String, int[]> ofPage = (id, site) -> shingles.computeIfAbsent(
                List.of(id, site),
                unused -> shingles(site, training.regions().apply(requireNonNull(examples.get(id)))));
        for (List<String> pair : shared.elementSet()) {
            List<String> entities = alike.get(pair);
            if (entities.size() >= Math.max(MIN_SHARED_ENTITIES, SAME_CLAIMS * shared.count(pair))
                    && entities.stream()
                            .limit(PAGES_COMPARED)
                            .allMatch(
                                    id -> areSameText(ofPage.apply(id, pair.get(0)), ofPage.apply(id, pair.get(1))))) {
                String original = originals.getOrDefault(pair.get(0), pair.get(0));
                String copy = originals.getOrDefault(pair.get(1), pair.get(1));
                originals.replaceAll((site, voice) -> voice.equals(copy) ? original : voice);
                originals.put(copy, original);
            }
        }
        return new Mirrors(Map.copyOf(originals));
    }

    public Claim merge(Claim claim) {
        return claim.withVoice(originals.getOrDefault(claim.voice(), claim.voice()));
    }

    private static boolean areSameText(int[] first, int[] second) {
        int shared = 0;
        for (int one = 0, other = 0; one < first.length && other < second.length; ) {
            int order = Integer.compare(first[one], second[other]);
            shared += order == 0 ? 1 : 0;
            one += order <= 0 ? 1 : 0;
            other += order >= 0 ? 1 : 0;
        }
        return shared > SAME_TEXT * Math.max(first.length, second.length);
    }

    /** The hashes of the runs of words on a site's first page, sorted and each once. */
    private static int[] shingles(String site, List<Region> regions) {
        List<String> words = regions.stream()
                .map(Region::page)
                .filter(page -> page.site().equals(site))
                .findFirst()
                .map(page -> Names.words(page.content().text()))
                .orElse(List.of());
        return IntStream.rangeClosed(SHINGLE_WORDS, words.size())
                .map(end -> String.join(" ", words.subList(end - SHINGLE_WORDS, end))
                        .hashCode())
                .sorted()
                .distinct()
                .toArray();
    }
}
