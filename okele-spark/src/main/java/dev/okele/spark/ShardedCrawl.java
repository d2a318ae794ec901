package dev.okele.spark;

import com.google.common.collect.Iterators;
import dev.okele.core.InputException;
import dev.okele.core.io.TemporaryFolder;
import dev.okele.extract.pages.CrawledPage;
import dev.okele.extract.pages.IndexShard;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;

/**
 * A crawl, spread over the cluster by the hash of each page's address, with an {@link IndexShard} for each part. The
 * files are read and the pages indexed once; the pages themselves stay in Spark's shuffle files until they are asked for.
 */
final class ShardedCrawl {
    private static final long BYTES_PER_READ = 128L << 20;
    private static final long BYTES_PER_SHARD = 64L << 20;

    /** How many pages of the crawl have a term, and in which shards. */
    record Use(long pages, BitSet shards) implements Serializable {}

    private record Place(int shard, long number) implements Comparable<Place>, Serializable {
        @Override
        public int compareTo(Place other) {
            return Long.compare(number, other.number);
        }
    }

    private record Census(IndexShard.Totals totals, long pages, long unreadable) implements Serializable {
        Census plus(Census other) {
            return new Census(totals.plus(other.totals), pages + other.pages, unreadable + other.unreadable);
        }
    }

    /** Partition {@code n} of these two is shard {@code n}. */
    final JavaRDD<CrawledPage> pages;

    final JavaRDD<IndexShard> shards;
    final JavaPairRDD<String, Use> terms;
    private final Census census;

    ShardedCrawl(JavaSparkContext context, Storage storage, String location) throws IOException {
        boolean isFolder = storage.isFolder(location);
        List<Storage.Listed> files = storage.list(location).stream()
                .filter(file -> !isFolder || CrawledPage.isCrawlFile(Path.of(file.name())))
                .toList();
        if (files.isEmpty()) {
            throw new InputException(location + ": holds no .html or .warc file");
        }
        long bytes = files.stream().mapToLong(Storage.Listed::bytes).sum();
        int count = Jobs.partitions(context, bytes, BYTES_PER_SHARD);
        List<List<Storage.Listed>> runs = runs(files, Math.min(BYTES_PER_READ, bytes / count));
        pages = context.parallelize(runs, runs.size())
                .mapPartitionsWithIndex(
                        (run, own) -> read(storage, own.next(), isFolder, (long) run << Integer.SIZE), false)
                .mapToPair(page ->
                        new Tuple2<>(new Place(Math.floorMod(page.address().hashCode(), count), page.number()), page))
                .repartitionAndSortWithinPartitions(new ByShard(count))
                .values();
        shards = pages.mapPartitionsWithIndex(
                        (shard, own) -> List.of(new IndexShard(shard, own)).iterator(), true)
                .persist(StorageLevel.MEMORY_AND_DISK());
        census = shards.map(shard -> new Census(shard.totals(), shard.size(), shard.skipped()))
                .treeReduce(Census::plus);
        terms = shards.mapPartitionsWithIndex(ShardedCrawl::terms, false)
                .mapToPair(pair -> pair)
                .groupByKey()
                .mapValues(ShardedCrawl::use);
    }

    IndexShard.Totals totals() {
        return census.totals();
    }

    long size() {
        return census.pages();
    }

    long unreadable() {
        return census.unreadable();
    }

    /** Neighbouring files, so that the pages' numbers keep the order that one machine would read them in. */
    private static List<List<Storage.Listed>> runs(List<Storage.Listed> files, long bytesEach) {
        List<List<Storage.Listed>> runs = new ArrayList<>();
        long filled = 0;
        for (Storage.Listed file : files) {
            if (runs.isEmpty() || filled + file.bytes() > bytesEach) {
                runs.add(new ArrayList<>());
                filled = 0;
            }
            runs.get(runs.size() - 1).add(file);
            filled += file.bytes();
        }
        return runs;
    }

    private static Iterator<CrawledPage> read(
            Storage storage, List<Storage.Listed> files, boolean isFolder, long firstNumber) throws IOException {
        List<CrawledPage> closed = new ArrayList<>();
        // They are numbered back from the end of the run's numbers.
        TemporaryFolder folder = storage.copy(
                files,
                isFolder
                        ? (file, cause) -> closed.add(CrawledPage.unreadable(
                                firstNumber + Integer.MAX_VALUE - closed.size(),
                                file.location(),
                                String.valueOf(cause.getMessage())))
                        : Storage.REFUSE);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> Storage.delete(folder));
        if (closed.size() == files.size()) {
            return closed.iterator();
        }
        Path root = isFolder ? folder.path() : folder.resolve(files.get(0).name());
        Stream<CrawledPage> pages = CrawledPage.read(root, firstNumber);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> pages.close());
        Iterator<CrawledPage> open = pages.iterator();
        try {
            return open.hasNext() ? Iterators.concat(open, closed.iterator()) : closed.iterator();
        } catch (InputException refusal) {
            throw Storage.about(files.get(0).location(), root.toString(), refusal);
        }
    }

    private static Iterator<Tuple2<String, int[]>> terms(int number, Iterator<IndexShard> shard) throws IOException {
        List<Tuple2<String, int[]>> terms = new ArrayList<>();
        shard.next().forEachTerm((term, pages) -> terms.add(new Tuple2<>(term, new int[] {number, pages})));
        return terms.iterator();
    }

    private static Use use(Iterable<int[]> shardsAndPages) {
        BitSet shards = new BitSet();
        long pages = 0;
        for (int[] one : shardsAndPages) {
            shards.set(one[0]);
            pages += one[1];
        }
        return new Use(pages, shards);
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
            return ((Place) key).shard();
        }
    }
}
