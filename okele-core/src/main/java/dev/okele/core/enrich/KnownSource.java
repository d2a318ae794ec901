package dev.okele.core.enrich;

import com.google.common.collect.Maps;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.claim.Source;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.Sites;
import dev.okele.core.truth.LearningReport;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A way in which a site stated a property of the examples.
 *
 * @param confidence the mean of its claims'
 * @param isServed whether the site served pages; of one that refuses robots, only a search engine's snippets are read
 */
record KnownSource(String site, String property, Source source, int claims, double confidence, boolean isServed) {
    private record Key(String site, String property, Source source) {}

    static List<KnownSource> of(List<Claim> heldOut, Set<String> sitesRead) {
        return heldOut.stream()
                .collect(Collectors.groupingBy(
                        claim -> new Key(
                                claim.evidence()
                                        .map(evidence -> Sites.of(evidence.url()))
                                        .orElse(claim.voice()),
                                claim.property(),
                                claim.source()),
                        Collectors.summarizingDouble(Claim::confidence)))
                .entrySet()
                .stream()
                .map(group -> new KnownSource(
                        group.getKey().site(),
                        group.getKey().property(),
                        group.getKey().source(),
                        (int) group.getValue().getCount(),
                        group.getValue().getAverage(),
                        sitesRead.contains(group.getKey().site())))
                .sorted(Comparator.comparing(KnownSource::source)
                        .thenComparing(KnownSource::site)
                        .thenComparing(KnownSource::property))
                .toList();
    }

    /**
     * For a model that was saved without its sources. The truth model names them, and each is taken to be as confident as
     * its site was right. Prose may have been a snippet. If the truth model names none,
     * any site may state any property.
     */
    static List<KnownSource> estimate(LearningReport report, List<SiteReliability> sites, Schema schema) {
        Map<String, Double> shareRight = Maps.transformValues(
                Maps.uniqueIndex(sites, SiteReliability::site), site -> (site.right() + 0.5) / (site.checked() + 1));
        List<KnownSource> reported = report.sources().stream()
                // The path of an extracted claim's source is its extractor, site, property and pattern.
                .filter(known -> known.source().path().size() == 4)
                .map(known -> {
                    List<String> path = known.source().path();
                    double confidence = Math.max(shareRight.getOrDefault(path.get(1), 0.0), known.quality());
                    return new KnownSource(
                            path.get(1),
                            path.get(2),
                            known.source(),
                            known.claims(),
                            Math.min(1, confidence),
                            !path.get(0).equals("text"));
                })
                .toList();
        return !reported.isEmpty()
                ? reported
                : shareRight.entrySet().stream()
                        .flatMap(site -> schema.properties().stream()
                                .map(property -> new KnownSource(
                                        site.getKey(),
                                        property.id(),
                                        Source.of(site.getKey()),
                                        1,
                                        site.getValue(),
                                        true)))
                        .toList();
    }
}
