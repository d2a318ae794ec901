package dev.okele.spark;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.math.LongMath;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.extract.pages.CrawledPage;
import dev.okele.extract.pages.IndexShard;
import dev.okele.extract.pages.ShardSearch;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Brings entities and their pages together by shuffles. Each entity's terms are joined with the crawl's, which tells
 * the shards to ask and the counts to score with. Its best hits are chosen as on one machine. Each page then goes once
 * to each block of entities that wants it.
 */
final class PageJoin {
    /** An entity, with its position in the batch. */
    record Subject(long place, String id) implements Serializable {}

    /** A page that is sent to one block of entities, with its rank among the candidates of each. */
    record RoutedPage(CrawledPage page, String url, Map<Long, Integer> ranks) implements Serializable {}

    private record ShardQuery(Subject subject, Map<String, Long> pagesWith) implements Serializable {}

    private record PageRequest(long page, String url, long place, int rank) implements Serializable {}

    private PageJoin() {}

    /**
     * What {@link #groupByEntity} reads. A partition is a run of {@code perBlock} entities in order, each after its pages.
     *
     * @param subjects with the places from 0 to before {@code count}
     */
    static JavaRDD<Serializable> join(
            ShardedCrawl crawl, PerExecutor<KnowledgeBase> kb, JavaRDD<Subject> subjects, long count, long perBlock) {
        IndexShard.Totals totals = crawl.totals();
        KeyRangePartitioner byShard = new KeyRangePartitioner(crawl.shards.getNumPartitions(), 1);
        JavaRDD<ShardQuery> queries = subjects.flatMapToPair(
                        subject -> ShardSearch.terms(kb.get().entity(subject.id())).stream()
                                .map(term -> new Tuple2<>(term, subject))
                                .iterator())
                .join(crawl.terms, crawl.terms.partitioner().get())
                .mapToPair(found -> new Tuple2<>(
                        found._2()._1(), new Tuple2<>(found._1(), found._2()._2())))
                .groupByKey()
                .flatMapToPair(uses -> route(kb.get(), uses._1(), uses._2()))
                .partitionBy(byShard)
                .values();
        JavaRDD<PageRequest> requests = crawl.shards
                .zipPartitions(
                        queries, (shard, asked) -> search(new ShardSearch(shard.next(), totals), kb.get(), asked))
                .filter(answer -> !answer._2().isEmpty())
                .mapToPair(answer -> answer)
                .reduceByKey(IndexShard.Hit::best)
                .flatMapToPair(best -> requests(best._1(), best._2()))
                .partitionBy(byShard)
                .values();
        int blocks = Math.toIntExact(Math.max(1, LongMath.divide(count, perBlock, RoundingMode.CEILING)));
        return crawl.pages
                .zipPartitions(requests, (pages, wanted) -> routedPages(pages, wanted, perBlock))
                .union(subjects.map(subject -> new Tuple2<Long, Serializable>(2 * subject.place() + 1, subject)))
                .mapToPair(keyed -> keyed)
                .repartitionAndSortWithinPartitions(new KeyRangePartitioner(blocks, 2 * perBlock))
                .values();
    }

    /** Reads one partition: each id with its candidates, in order. A page is held only from the first entity that wants it to the last. */
    static <P> Iterator<Map.Entry<String, List<P>>> groupByEntity(
            Iterator<Serializable> partition, Function<RoutedPage, P> unpack) {
        Map<Long, SortedMap<Integer, P>> waiting = new HashMap<>();
        return new AbstractIterator<>() {
            @Override
            protected Map.@Nullable Entry<String, List<P>> computeNext() {
                while (partition.hasNext()) {
                    Serializable next = partition.next();
                    if (next instanceof Subject subject) {
                        SortedMap<Integer, P> pages = waiting.remove(subject.place());
                        return Map.entry(subject.id(), pages == null ? List.of() : List.copyOf(pages.values()));
                    }
                    RoutedPage routed = (RoutedPage) next;
                    P page = unpack.apply(routed);
                    routed.ranks()
                            .forEach((place, rank) -> waiting.computeIfAbsent(place, unused -> new TreeMap<>())
                                    .put(rank, page));
                }
                return endOfData();
            }
        };
    }

    private static Iterator<Tuple2<Integer, ShardQuery>> route(
            KnowledgeBase kb, Subject subject, Iterable<Tuple2<String, ShardedCrawl.TermStatistics>> uses) {
        Map<String, BitSet> shards = new HashMap<>();
        ShardQuery query = new ShardQuery(subject, new HashMap<>());
        for (Tuple2<String, ShardedCrawl.TermStatistics> use : uses) {
            shards.put(use._1(), use._2().shards());
            query.pagesWith().put(use._1(), use._2().pages());
        }
        return ShardSearch.shardsFor(kb.entity(subject.id()), term -> shards.getOrDefault(term, new BitSet())).stream()
                .mapToObj(shard -> new Tuple2<>(shard, query))
                .iterator();
    }

    private static Iterator<Tuple2<Long, List<IndexShard.Hit>>> search(
            ShardSearch shard, KnowledgeBase kb, Iterator<ShardQuery> asked) {
        return Iterators.transform(asked, query -> {
            try {
                Subject subject = query.subject();
                return new Tuple2<>(subject.place(), shard.hits(kb.entity(subject.id()), query.pagesWith()));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    private static Iterator<Tuple2<Integer, PageRequest>> requests(long place, List<IndexShard.Hit> hits) {
        List<Tuple2<Integer, PageRequest>> requests = new ArrayList<>();
        for (IndexShard.Hit hit : IndexShard.Hit.candidates(hits)) {
            requests.add(new Tuple2<>(hit.shard(), new PageRequest(hit.page(), hit.url(), place, requests.size())));
        }
        return requests.iterator();
    }

    /** A page's key sorts just before that of the first entity that wants it. */
    private static Iterator<Tuple2<Long, Serializable>> routedPages(
            Iterator<CrawledPage> pages, Iterator<PageRequest> requests, long perBlock) {
        ListMultimap<Long, PageRequest> byPage = Multimaps.index(requests, PageRequest::page);
        return Iterators.concat(Iterators.transform(pages, page -> {
            Map<Long, RoutedPage> byBlock = new HashMap<>();
            for (PageRequest request : byPage.get(page.number())) {
                byBlock.computeIfAbsent(
                                request.place() / perBlock,
                                block -> new RoutedPage(page, request.url(), new HashMap<>()))
                        .ranks()
                        .put(request.place(), request.rank());
            }
            return byBlock.values().stream()
                    .map(routed -> new Tuple2<Long, Serializable>(
                            2 * Collections.min(routed.ranks().keySet()), routed))
                    .iterator();
        }));
    }
}
