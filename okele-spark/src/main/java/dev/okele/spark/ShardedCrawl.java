package dev.okele.spark;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import dev.okele.core.InputException;
import dev.okele.extract.pages.CrawledPage;
import dev.okele.extract.pages.IndexShard;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.storage.StorageLevel;
import scala.Function1;
import scala.Tuple2;

/**
 * A crawl, spread over the cluster by the hash of each page's address, with an {@link IndexShard} for each part. The
 * files are read and the pages indexed once; the pages themselves stay in Spark's shuffle files until they are asked for.
 */
final class ShardedCrawl {
    private static final long BYTES_PER_READ = 128L << 20;
    private static final long BYTES_PER_SHARD = 64L << 20;

    /** How many pages of the crawl have a term, and in which shards. */
    record TermStatistics(long pages, BitSet shards) implements Serializable {}

    private record ShardKey(int shard, long number) implements Comparable<ShardKey>, Serializable {
        @Override
        public int compareTo(ShardKey other) {
            return Long.compare(number, other.number);
        }
    }

    private record ShardCounts(IndexShard.Totals totals, long pages, long unreadable) implements Serializable {
        ShardCounts plus(ShardCounts other) {
            return new ShardCounts(totals.plus(other.totals), pages + other.pages, unreadable + other.unreadable);
        }
    }

    /** Partition {@code n} of these two is shard {@code n}. */
    final JavaRDD<CrawledPage> pages;

    final JavaRDD<IndexShard> shards;
    final JavaPairRDD<String, TermStatistics> terms;
    private final ShardCounts counts;

    ShardedCrawl(JavaSparkContext context, ClusterStorage storage, String location) throws IOException {
        boolean isFolder = storage.isFolder(location);
        List<ClusterStorage.Listed> files = storage.list(location).stream()
                .filter(file -> !isFolder || CrawledPage.isCrawlFile(Path.of(file.name())))
                .toList();
        if (files.isEmpty()) {
            throw new InputException(location + ": holds no .html or .warc file");
        }
        long bytes = files.stream().mapToLong(ClusterStorage.Listed::bytes).sum();
        int count = Jobs.partitions(context, bytes, BYTES_PER_SHARD);
        List<CrawlSplit> splits = CrawlSplit.of(storage, files, isFolder, Math.min(BYTES_PER_READ, bytes / count));
        pages = shuffle(context, context.parallelize(splits, splits.size()), count);
        shards = pages.mapPartitionsWithIndex(
                        (shard, own) -> List.of(new IndexShard(shard, own)).iterator(), true)
                .persist(StorageLevel.MEMORY_AND_DISK());
        counts = shards.map(shard -> new ShardCounts(shard.totals(), shard.size(), shard.skipped()))
                .treeReduce(ShardCounts::plus);
        terms = shards.mapPartitionsWithIndex(ShardedCrawl::terms, false)
                .mapToPair(pair -> pair)
                .groupByKey()
                .mapValues(ShardedCrawl::statistics);
    }

    IndexShard.Totals totals() {
        return counts.totals();
    }

    long size() {
        return counts.pages();
    }

    long unreadable() {
        return counts.unreadable();
    }

    /** The pages by shard, each shard's in order of number. */
    private static JavaRDD<CrawledPage> shuffle(JavaSparkContext context, JavaRDD<CrawlSplit> splits, int count) {
        // Revisits go through the same shuffle into partitions after the pages', so the files are read once for both.
        JavaRDD<Serializable> shuffled = splits.flatMapToPair(split -> read(split, count))
                .repartitionAndSortWithinPartitions(new ByShard(2 * count))
                .values();
        JavaRDD<CrawledPage> pages = partitions(shuffled, 0, count).map(page -> (CrawledPage) page);
        JavaRDD<RevisitJoin.Found> revisits =
                partitions(shuffled, count, 2 * count).map(revisit -> (RevisitJoin.Found) revisit);
        long revisitCount = revisits.count();
        if (revisitCount == 0) {
            return pages;
        }
        JavaRDD<CrawledPage> copies = RevisitJoin.copies(context, splits, revisits, revisitCount)
                .keyBy(page -> new ShardKey(shardOf(page.address(), count), page.number()))
                .repartitionAndSortWithinPartitions(new ByShard(count))
                .values();
        return pages.zipPartitions(copies, (first, then) -> Iterators.concat(first, then));
    }

    private static Iterator<Tuple2<ShardKey, Serializable>> read(CrawlSplit split, int count) throws IOException {
        List<Tuple2<ShardKey, Serializable>> revisits = new ArrayList<>();
        Iterator<CrawledPage> pages = split.pages(revisit -> {
            long position = split.firstNumber() + revisits.size();
            revisits.add(new Tuple2<>(
                    new ShardKey(count + shardOf(revisit.address(), count), position),
                    new RevisitJoin.Found(revisit, position, position)));
        });
        Iterable<Tuple2<ShardKey, Serializable>> placed = () -> Iterators.transform(
                pages, page -> new Tuple2<>(new ShardKey(shardOf(page.address(), count), page.number()), page));
        // The list is whole only when the pages have ended, and Iterables.concat does not look at it before.
        return Iterables.concat(placed, revisits).iterator();
    }

    private static int shardOf(String address, int count) {
        return Math.floorMod(address.hashCode(), count);
    }

    private static <T> JavaRDD<T> partitions(JavaRDD<T> all, int from, int until) {
        Function1<Object, Object> isKept =
                (Function1<Object, Object> & Serializable) index -> (int) index >= from && (int) index < until;
        return all.wrapRDD(PartitionPruningRDD.create(all.rdd(), isKept));
    }

    private static Iterator<Tuple2<String, int[]>> terms(int number, Iterator<IndexShard> shard) throws IOException {
        List<Tuple2<String, int[]>> terms = new ArrayList<>();
        shard.next().forEachTerm((term, pages) -> terms.add(new Tuple2<>(term, new int[] {number, pages})));
        return terms.iterator();
    }

    private static TermStatistics statistics(Iterable<int[]> shardsAndPages) {
        BitSet shards = new BitSet();
        long pages = 0;
        for (int[] one : shardsAndPages) {
            shards.set(one[0]);
            pages += one[1];
        }
        return new TermStatistics(pages, shards);
    }

    private static final class ByShard extends Partitioner {
        private final int shards;

        ByShard(int shards) {
            this.shards = shards;
        }

        @Override
        public int numPartitions() {
            return shards;
        }

        @Override
        public int getPartition(Object key) {
            return ((ShardKey) key).shard();
        }
    }
}
