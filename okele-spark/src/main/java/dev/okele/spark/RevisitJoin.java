package dev.okele.spark;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import dev.okele.extract.pages.CrawledPage;
import dev.okele.extract.pages.Revisit;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Gives each WARC revisit the page of its original, whichever task read that. The archives are read a second time, and a
 * Bloom filter of the revisits' keys keeps most other pages out of the join.
 */
final class RevisitJoin {
    private static final int MAX_KEYS_PER_REVISIT = 3;

    /**
     * A revisit, with its position in the crawl.
     *
     * @param firstPosition that of the first revisit of its address
     */
    record Found(Revisit revisit, long position, long firstPosition) implements Serializable {
        /** As on one machine, an address keeps its latest revisit, and of two as late the first. */
        private Found merge(Found other) {
            int byDate = revisit.date().compareTo(other.revisit.date());
            Found kept = byDate > 0 || (byDate == 0 && position < other.position) ? this : other;
            return new Found(kept.revisit, kept.position, Math.min(firstPosition, other.firstPosition));
        }
    }

    /** One machine reads the copies in the order of their originals, and then of the revisits. */
    private record Order(long original, long revisit) implements Comparable<Order>, Serializable {
        @Override
        public int compareTo(Order other) {
            return Comparator.comparingLong(Order::original)
                    .thenComparingLong(Order::revisit)
                    .compare(this, other);
        }
    }

    private RevisitJoin() {}

    /**
     * A page for each revisited address, numbered after the pages of all splits; an unreadable one if it has no original.
     *
     * @param count how many revisits were found
     */
    static JavaRDD<CrawledPage> copies(
            JavaSparkContext context, JavaRDD<CrawlSplit> splits, JavaRDD<Found> found, long count) {
        int partitions = found.getNumPartitions();
        JavaPairRDD<String, Found> latest =
                found.keyBy(one -> one.revisit().address()).reduceByKey(Found::merge, partitions);
        Broadcast<BloomFilter<CharSequence>> wanted = context.broadcast(
                latest.values().mapPartitions(own -> keys(own, count)).treeReduce(RevisitJoin::union));
        JavaPairRDD<String, CrawledPage> originalsByKey = splits.flatMap(
                        split -> split.originals(wanted.value()::mightContain))
                .keyBy(CrawledPage::address)
                .reduceByKey(RevisitJoin::earlier, partitions);
        JavaPairRDD<String, CrawledPage> originalsByAddress = latest.flatMapValues(
                        one -> one.revisit().originalKeys().iterator())
                .mapToPair(Tuple2::swap)
                .join(originalsByKey, partitions)
                .mapToPair(Tuple2::_2)
                .reduceByKey(RevisitJoin::earlier, partitions);
        long firstNumber = CrawlSplit.firstNumberOf(splits.getNumPartitions());
        return latest.leftOuterJoin(originalsByAddress, partitions)
                .values()
                .keyBy(pair -> new Order(
                        pair._2().isPresent() ? pair._2().get().number() : Long.MAX_VALUE,
                        pair._1().firstPosition()))
                .sortByKey(true, partitions)
                .values()
                .zipWithIndex()
                .map(indexed -> {
                    Revisit revisit = indexed._1()._1().revisit();
                    long number = firstNumber + indexed._2();
                    return indexed._1()._2().isPresent()
                            ? indexed._1()._2().get().revisited(revisit, number)
                            : CrawledPage.unreadable(number, revisit.address(), Revisit.WITHOUT_ORIGINAL);
                });
    }

    private static Iterator<BloomFilter<CharSequence>> keys(Iterator<Found> revisits, long count) {
        BloomFilter<CharSequence> keys =
                BloomFilter.create(Funnels.unencodedCharsFunnel(), MAX_KEYS_PER_REVISIT * count);
        revisits.forEachRemaining(one -> one.revisit().originalKeys().forEach(keys::put));
        return List.of(keys).iterator();
    }

    private static BloomFilter<CharSequence> union(BloomFilter<CharSequence> first, BloomFilter<CharSequence> second) {
        first.putAll(second);
        return first;
    }

    private static CrawledPage earlier(CrawledPage first, CrawledPage second) {
        return first.number() < second.number() ? first : second;
    }
}
