package dev.okele.spark;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.okele.Okele;
import dev.okele.core.InputException;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.SavedModel;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.extract.pages.IndexShard;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Enriches on a cluster, with the facts that one machine would find. No page and no claim passes through the driver.
 *
 * <pre>{@code
 * try (SparkEnricher job = SparkEnricher.open(spark, KbSource.file(spark, "hdfs:///kb.nt"), "hdfs:///crawl");
 *         SparkResults results = job.enrich(job.learn(), job.longTailEntities(), Wanted.PREDICTED)) {
 *     results.facts().write().parquet("hdfs:///facts");
 * }
 * }</pre>
 */
public final class SparkEnricher implements AutoCloseable {
    private static final long ENTITIES_PER_TASK = 2000;

    /** Changes the builder that {@link Okele#enricher} returns. It runs on the executors. */
    @FunctionalInterface
    public interface Settings extends Serializable {
        EnricherBuilder apply(EnricherBuilder defaults);
    }

    private final SparkSession spark;
    private final JavaSparkContext context;
    private final PerExecutor<KnowledgeBase> kb;
    private final ClusterStorage storage;
    private final String pages;
    private @Nullable ShardedCrawl crawl;
    private final Settings settings;

    private SparkEnricher(SparkSession spark, KbSource source, String pages, Settings settings) {
        this.spark = spark;
        this.context = Jobs.context(spark);
        this.settings = settings;
        this.storage = new ClusterStorage(spark);
        this.pages = storage.existing(pages);
        PerExecutor<KnowledgeBase> base = new PerExecutor<>(context, source::open);
        this.kb = base;
        // A bad knowledge base or setting shows now, and not after the crawl has been read.
        runOnEach(
                onOneExecutor(),
                unused -> builder(settings, base, entity -> List.of()).checkSavable());
    }

    /** As {@link #open(SparkSession, KbSource, String, Settings)}, with the library's defaults. */
    public static SparkEnricher open(SparkSession spark, KbSource kb, String pages) {
        return open(spark, kb, pages, defaults -> defaults);
    }

    /**
     * Opens the knowledge base. The crawl is read and indexed by the first call that needs it.
     *
     * @param pages a WARC file, or a folder of WARC files and saved pages, on any file system that Hadoop reads
     * @throws InputException if the crawl is missing, the knowledge base cannot be read, or a component has no codec
     */
    public static SparkEnricher open(SparkSession spark, KbSource kb, String pages, Settings settings) {
        return Jobs.run(() -> new SparkEnricher(spark, kb, pages, settings));
    }

    /** How many pages can be found. */
    public long pages() {
        return crawl().size();
    }

    /** How many more could not be read. */
    public long unreadablePages() {
        return crawl().unreadable();
    }

    /**
     * Finds a mistake in what is asked for before the hours that indexing and learning may take.
     *
     * @throws InputException if an id or a wanted property is unknown
     */
    public void check(Dataset<String> ids, Wanted wanted) {
        List<String> only = wanted.only();
        List<String> except = wanted.except();
        PerExecutor<KnowledgeBase> base = kb;
        if (!wanted.equals(Wanted.PREDICTED)) {
            runOnEach(
                    onOneExecutor(),
                    unused -> new Wanted(only, except)
                            .check(Training.of(base.get()).schema()));
        }
        runOnEach(ids.toJavaRDD(), id -> base.get().entity(id));
    }

    /** Learns in one task, from the richest entities of each class and their pages. */
    public SavedModel learn() {
        PerExecutor<KnowledgeBase> base = kb;
        Settings chosen = settings;
        JavaRDD<String> examples = onOneExecutor()
                .flatMap(unused -> Lists.transform(
                                builder(chosen, base, entity -> List.of()).examples(), Entity::id)
                        .iterator());
        return Jobs.run(() -> {
            JavaRDD<PageJoin.Subject> subjects = numbered(examples);
            try {
                long count = subjects.count();
                byte[] model = PageJoin.join(crawl(), base, subjects, count, Math.max(1, count))
                        .mapPartitions(
                                joined -> List.of(learn(chosen, base, joined)).iterator())
                        .first();
                return SavedModel.read(new ByteArrayInputStream(model));
            } finally {
                subjects.unpersist(false);
            }
        });
    }

    /** The ids of the knowledge base's {@linkplain KnowledgeBase#longTail long-tail entities}, in order. */
    public Dataset<String> longTailEntities() {
        PerExecutor<KnowledgeBase> base = kb;
        JavaRDD<String> ids = onOneExecutor()
                .flatMap(unused -> Lists.transform(base.get().longTail(Set.of()), Entity::id)
                        .iterator());
        return spark.createDataset(ids.rdd(), Encoders.STRING());
    }

    /**
     * Enriches each entity once, and keeps the results on the executors in the order of the ids.
     *
     * @throws InputException if an id or a wanted property is unknown, or a component of the model is missing
     */
    public SparkResults enrich(SavedModel model, Dataset<String> ids, Wanted wanted) {

        List<String> only = wanted.only();
        List<String> except = wanted.except();
        PerExecutor<KnowledgeBase> base = kb;
        Settings chosen = settings;
        return Jobs.run(() -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            model.writeTo(out);
            byte[] bytes = out.toByteArray();
            PerExecutor<Enricher> enricher = new PerExecutor<>(
                    context,
                    () -> builder(chosen, base, entity -> List.of()).threads(1).load(new ByteArrayInputStream(bytes)));
            runOnEach(
                    onOneExecutor(),
                    unused -> new Wanted(only, except).check(enricher.get().schema()));
            JavaRDD<PageJoin.Subject> subjects = numbered(ids.toJavaRDD());
            try {
                long count = subjects.count();
                long perBlock = LongMath.divide(
                        Math.max(1, count), Jobs.partitions(context, count, ENTITIES_PER_TASK), RoundingMode.CEILING);
                return new SparkResults(
                        spark,
                        PageJoin.join(crawl(), base, subjects, count, perBlock)
                                .mapPartitions(joined ->
                                        enrich(enricher.get(), base.get(), new Wanted(only, except), joined)));
            } finally {
                subjects.unpersist(false);
            }
        });
    }

    /** Frees the executors of the index and the knowledge base. Results that are lost after this take longer to compute again. */
    @Override
    public synchronized void close() {
        if (crawl != null) {
            crawl.shards.unpersist(false);
        }
        kb.release();
    }

    private synchronized ShardedCrawl crawl() {
        crawl = crawl == null ? Jobs.run(() -> new ShardedCrawl(context, storage, pages)) : crawl;
        return crawl;
    }

    private static <T> void runOnEach(JavaRDD<T> items, VoidFunction<T> action) {
        Jobs.run(() -> {
            items.foreach(action);
            return items;
        });
    }

    private JavaRDD<Integer> onOneExecutor() {
        return context.parallelize(List.of(0), 1);
    }

    /** Each id once, in order of first appearance. */
    private JavaRDD<PageJoin.Subject> numbered(JavaRDD<String> ids) {
        int partitions = Math.max(ids.getNumPartitions(), crawl().shards.getNumPartitions());
        return ids.zipWithIndex()
                .reduceByKey(Math::min, partitions)
                .mapToPair(Tuple2::swap)
                .sortByKey(true, partitions)
                .values()
                .zipWithIndex()
                .map(numbered -> new PageJoin.Subject(numbered._2(), numbered._1()))
                .persist(StorageLevel.MEMORY_AND_DISK());
    }

    private static EnricherBuilder builder(Settings settings, PerExecutor<KnowledgeBase> kb, PageSource pages)
            throws IOException {
        return settings.apply(
                Okele.enricher(kb.get(), pages).threads(TaskContext.get().cpus()));
    }

    private static byte[] learn(Settings settings, PerExecutor<KnowledgeBase> kb, Iterator<Serializable> joined)
            throws IOException {
        Map<String, Supplier<List<Page>>> pages = new HashMap<>();
        SpooledPages.groupByEntity(joined).forEachRemaining(entity -> pages.put(entity.id(), entity.pages()));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        builder(
                        settings,
                        kb,
                        entity -> pages.getOrDefault(entity.id(), List::of).get())
                .learn()
                .save(out);
        return out.toByteArray();
    }

    private static Iterator<Enrichment> enrich(
            Enricher enricher, KnowledgeBase kb, Wanted wanted, Iterator<Serializable> joined) throws IOException {
        return Iterators.transform(SpooledPages.groupByEntity(joined), entity -> {
            List<Enrichment> result = new ArrayList<>(1);
            // As a batch of one, so that a failure is this entity's alone.
            enricher.withPages(IndexShard.Hit.asSource(entity.pages()))
                    .enrichAll(List.of(kb.entity(entity.id())), wanted, result::add);
            return result.get(0);
        });
    }
}
