package dev.okele.core.enrich;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Region;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The entities whose pages are read while learning, for what the examples cannot show. */
final class LongTailSample {
    private static final int SIZE = 60;
    private static final int REGIONS_PER_SITE = 3;
    private static final int LONGEST_PAGE = 200_000;

    private LongTailSample() {}

    /** Named entities of the classes that have properties: first those with few facts, and else in an order set by the seed. */
    static List<Entity> of(Training training) {
        Set<String> classes = new HashSet<>();
        training.examples().forEach(example -> classes.addAll(example.types()));
        training.schema().properties().forEach(property -> classes.addAll(property.domains()));
        int half = ExampleCoverage.usualSize(training.examples()) / 2;
        HashFunction hash = Hashing.murmur3_32_fixed(Long.hashCode(training.seed()));
        Comparator<Entity> order = Comparator.comparing(
                        (Entity entity) -> entity.facts().size() > half)
                .thenComparingInt(entity -> hash.hashUnencodedChars(entity.id()).asInt())
                .thenComparing(Entity::id);
        KnowledgeBase kb = training.kb();
        try (Stream<Entity> entities = kb.entities()) {
            return entities.filter(entity -> !entity.names().isEmpty())
                    .filter(entity -> classes.isEmpty() || !Collections.disjoint(kb.allTypes(entity), classes))
                    .collect(Comparators.least(SIZE, order));
        }
    }

    /** Of a sampled entity's regions, those that are read while learning. A site's first few show its layout, and a huge page none. */
    static List<Region> toRead(List<Region> regions) {
        Multiset<String> bySite = HashMultiset.create();
        return regions.stream()
                .filter(region ->
                        !region.isWholePage() || region.page().content().text().length() <= LONGEST_PAGE)
                .filter(region -> bySite.add(region.page().site(), 1) < REGIONS_PER_SITE)
                .toList();
    }
}
