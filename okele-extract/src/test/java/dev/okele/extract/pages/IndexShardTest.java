package dev.okele.extract.pages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Translation;
import dev.okele.core.page.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexShardTest {
    private static final List<String> WORDS =
            List.of("saint", "st", "osk", "mount", "mt", "velm", "north", "ferry", "quay");
    private static final int SHARDS = 7;

    /** So many pages on so few sites that the ranking decides which are candidates. */
    @Test
    void shardsProposeThePagesOfOneIndexInItsOrder(@TempDir Path crawl) throws IOException {
        Random random = new Random(8);
        for (int page = 0; page < 150; page++) {
            Files.writeString(
                    Files.createDirectories(crawl.resolve("site" + page % 3)).resolve(page + ".html"),
                    "<meta charset=utf-8><h1>" + words(random, 2) + "</h1><p>" + words(random, 1 + random.nextInt(6))
                            + (page == 5 ? " tarn" : ""));
        }
        List<IndexShard> shards = shards(crawl);

        try (PageIndex whole = PageIndex.open(crawl)) {
            for (String name : List.of("Saint Osk", "St Velm", "Mount Quay", "Ferry", "Tarn", "Lochan Tarn")) {
                Entity entity = Entity.builder("e")
                        .label(name)
                        .alias(name + " North")
                        .translation(Translation.label("Quay " + name, "fr"))
                        .translation(Translation.label("Nowhere", "de"))
                        .translation(Translation.label("Osk", "nb"))
                        .build();
                List<String> expected =
                        whole.candidates(entity).stream().map(Page::url).toList();
                assertFalse(expected.isEmpty());
                assertEquals(expected, candidates(shards, entity), name);
            }
        }
    }

    /** The later a word, the rarer. */
    private static String words(Random random, int count) {
        return IntStream.range(0, count)
                .mapToObj(unused -> WORDS.get(random.nextInt(random.nextInt(WORDS.size()) + 1)))
                .collect(Collectors.joining(" "));
    }

    private static List<IndexShard> shards(Path crawl) throws IOException {
        List<IndexShard> shards = new ArrayList<>();
        for (int number : IntStream.range(0, SHARDS).toArray()) {
            try (Stream<CrawledPage> pages = CrawledPage.read(crawl, 0)) {
                // The first shards are so small that they lack some words.
                shards.add(new IndexShard(
                        number,
                        pages.filter(page -> Math.min(page.number() / 2, 4 + page.number() % 3) == number)
                                .iterator()));
            }
        }
        return shards;
    }

    private static List<String> candidates(List<IndexShard> shards, Entity entity) throws IOException {
        Map<String, Long> pagesWith = new HashMap<>();
        Map<String, BitSet> having = new HashMap<>();
        IndexShard.Totals totals = new IndexShard.Totals(Map.of(), Map.of());
        for (IndexShard shard : shards) {
            totals = totals.plus(shard.totals());
            shard.forEachTerm((term, pages) -> {
                pagesWith.merge(term, (long) pages, Long::sum);
                having.computeIfAbsent(term, unused -> new BitSet()).set(shard.number);
            });
        }
        List<IndexShard.Hit> hits = List.of();
        for (int shard : ShardSearch.shardsFor(entity, term -> having.getOrDefault(term, new BitSet())).stream()
                .toArray()) {
            hits = IndexShard.Hit.best(hits, new ShardSearch(shards.get(shard), totals).hits(entity, pagesWith));
        }
        return IndexShard.Hit.candidates(hits).stream().map(IndexShard.Hit::url).toList();
    }
}
