package dev.okele.spark;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.okele.core.InputException;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.table.Cells;
import dev.okele.core.table.ValueColumn;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.ClaimConventions;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.Fusion;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.LearningReport;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.Selection;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Value;
import dev.okele.fusion.auto.Auto;
import dev.okele.fusion.iteration.ShardedModel;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Fuses a table of claims on a cluster, with the models' own equations. The claims are shuffled once, by subject. Each
 * iteration then sends the sources' qualities out, and only sums come back.
 *
 * <pre>{@code
 * try (SparkFusion fusion = SparkFusion.builder(claims).truthModel(new Hybrid()).learn()) {
 *     fusion.values(0.5).write().parquet("hdfs:///fused");
 * }
 * }</pre>
 */
public final class SparkFusion implements AutoCloseable {
    private static final long CLAIMS_PER_PARTITION = 500_000;
    private static final StructType VALUES =
            StructType.fromDDL("subject STRING, predicate STRING, object STRING, probability DOUBLE");

    private static final StructType EXPLAINED = VALUES.add("tied", "boolean")
            .add("for", "string")
            .add("against", "string")
            .add("claimed", "boolean");

    private record Known(String subject, String property, Value value, boolean isTrue) implements Serializable {}

    private final SparkSession spark;
    private final JavaRDD<ClaimSet> parts;
    private final TruthModel.Model model;

    private SparkFusion(SparkSession spark, JavaRDD<ClaimSet> parts, TruthModel.Model model) {
        this.spark = spark;
        this.parts = parts;
        this.model = model;
    }

    /**
     * Starts from a table with the columns subject, predicate, object and source, and optionally confidence and voice.
     * Cells are read as those of a {@link ClaimsFile}.
     */
    public static Builder builder(Dataset<Row> claims) {
        return new Builder(claims);
    }

    /** A row for each value that comes out at the threshold: subject, predicate, object and probability. */
    public Dataset<Row> values(double minProbability) {
        return table(minProbability, false);
    }

    /**
     * The rows of {@link #values} with four more columns: tied, the sources for and against the value, and claimed,
     * which is false for an estimate that no source gave.
     */
    public Dataset<Row> explained(double minProbability) {
        return table(minProbability, true);
    }

    private Dataset<Row> table(double minProbability, boolean explain) {
        checkArgument(
                minProbability >= 0 && minProbability <= 1,
                "minProbability must be from 0 to 1, not %s",
                minProbability);
        TruthModel.Model learned = model;
        JavaRDD<Row> rows = parts.flatMap(part -> {
            Fusion fusion = new Fusion(part, learned);
            return Iterators.concat(Iterators.transform(
                    part.items().iterator(), item -> rows(fusion.select(item, minProbability), explain)));
        });
        return spark.createDataFrame(rows, explain ? EXPLAINED : VALUES);
    }

    /** Each source's quality. */
    public LearningReport report() {
        return model.report();
    }

    /** Frees the executors of the claims. */
    @Override
    public void close() {
        parts.unpersist(false);
    }

    private static Iterator<Row> rows(Selection selection, boolean explain) {
        Item item = selection.item();
        Set<ScoredValue> tied = Set.copyOf(selection.tied());
        return Iterators.transform(selection.values().iterator(), value -> {
            Candidate candidate = value.candidate();
            List<Object> cells = Lists.newArrayList(
                    item.subject(), item.property(), ClaimsFile.spelling(candidate), value.probability());
            if (explain) {
                Joiner sources = Joiner.on(" | ");
                Collections.addAll(
                        cells,
                        tied.contains(value),
                        sources.join(candidate.sourcesFor()),
                        sources.join(candidate.sourcesAgainst()),
                        candidate.isClaimed());
            }
            return RowFactory.create(cells.toArray());
        });
    }

    /** The choices of a fusion. Not thread-safe. */
    public static final class Builder {
        private final Dataset<Row> claims;
        private final Map<String, Cardinality> cardinalities = new HashMap<>();
        private ShardedModel truthModel = new Auto();
        private @Nullable String known;

        private Builder(Dataset<Row> claims) {
            this.claims = claims;
        }

        /** Any built-in model; {@link Auto} by default. */
        public Builder truthModel(ShardedModel choice) {
            truthModel = choice;
            return this;
        }

        /** A file of known truths, as {@link ClaimsFile#readTriples} reads it. It must fit in the driver's memory. */
        public Builder known(String location) {
            known = location;
            return this;
        }

        /** Declares how many true values a predicate has for one subject. */
        public Builder cardinality(String predicate, Cardinality count) {
            cardinalities.put(predicate, count);
            return this;
        }

        /**
         * Learns the sources' qualities.
         *
         * @throws InputException if a column or a cell is missing or malformed, or a declared predicate has no claim
         */
        public SparkFusion learn() {
            return Jobs.run(() -> {
                JavaRDD<ClaimSet> parts = parts(claims.sparkSession(), ClaimRow.of(claims));
                try {
                    return new SparkFusion(claims.sparkSession(), parts, truthModel.learn(new RddShards(parts)));
                } catch (Exception failure) {
                    parts.unpersist(false);
                    throw failure;
                }
            });
        }

        private JavaRDD<ClaimSet> parts(SparkSession spark, JavaRDD<ClaimRow> table) throws IOException {
            JavaSparkContext context = Jobs.context(spark);
            int partitions = Jobs.partitions(context, claims.count(), CLAIMS_PER_PARTITION);
            JavaRDD<ClaimRow> rows = table.mapToPair(row -> new Tuple2<>(row.id("subject"), row))
                    .partitionBy(new HashPartitioner(partitions))
                    .values();
            ClaimConventions conventions = conventions(rows);
            ClaimsFile typing = ClaimsFile.ofPart(conventions, Collections.<Cells>emptyIterator());
            Set<String> absent = Sets.difference(cardinalities.keySet(), typing.predicates());
            if (!absent.isEmpty()) {
                throw new InputException("no claim has the predicate '" + Collections.min(absent) + "'");
            }
            List<ClaimsFile.KnownValue> truths =
                    known == null ? List.of() : new ClusterStorage(spark).withCopy(known, typing::readTriples);
            JavaRDD<Known> labels = context.parallelizePairs(truths.stream()
                            .map(truth -> new Tuple2<>(
                                    truth.subject(),
                                    new Known(truth.subject(), truth.property(), truth.value(), truth.isTrue())))
                            .toList())
                    .partitionBy(new HashPartitioner(partitions))
                    .values();
            Broadcast<ClaimConventions> shared = context.broadcast(conventions);
            Map<String, Cardinality> declared = Map.copyOf(cardinalities);
            // A set of claims cannot be written to disk; one that is evicted is built again from the shuffle.
            return rows.zipPartitions(
                            labels,
                            (own, told) -> List.of(part(shared.value(), declared, own, told))
                                    .iterator())
                    .persist(StorageLevel.MEMORY_ONLY());
        }

        private static ClaimConventions conventions(JavaRDD<ClaimRow> rows) {
            Map<String, ValueColumn> columns = rows.mapToPair(
                            row -> new Tuple2<>(row.id("predicate"), ValueColumn.standIn(row.get("object"))))
                    .distinct()
                    .groupByKey()
                    .mapValues(cells -> ValueColumn.of(ImmutableList.copyOf(cells)))
                    .collectAsMap();
            List<String> speakers = rows.flatMap(
                            row -> List.of(row.get("source"), row.get("voice")).iterator())
                    .distinct()
                    .collect();
            return new ClaimConventions(columns, speakers);
        }

        private static ClaimSet part(
                ClaimConventions conventions,
                Map<String, Cardinality> declared,
                Iterator<ClaimRow> rows,
                Iterator<Known> truths) {
            ClaimSet.Builder part = ClaimsFile.ofPart(conventions, rows).builder();
            declared.forEach(part::cardinality);
            truths.forEachRemaining(
                    truth -> part.known(truth.subject(), truth.property(), truth.value(), truth.isTrue()));
            return part.build();
        }
    }
}
