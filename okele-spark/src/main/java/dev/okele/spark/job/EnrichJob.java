package dev.okele.spark.job;

import dev.okele.core.InputException;
import dev.okele.core.enrich.SavedModel;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.table.TableReader;
import dev.okele.spark.ClusterFiles;
import dev.okele.spark.SparkEnricher;
import dev.okele.spark.SparkResults;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "enrich", sortOptions = false, description = "Finds entities' missing facts on the pages of a crawl.")
@SuppressWarnings("NullAway.Init") // picocli sets the required options.
final class EnrichJob implements Callable<Integer> {
    private static final int FAILURES_SHOWN = 3;

    @Spec
    private CommandSpec command;

    @Mixin
    private final CrawlOptions inputs = new CrawlOptions();

    @Option(names = "--model", paramLabel = "FILE", description = "Use this saved model, and learn nothing.")
    private @Nullable String model;

    @Option(
            names = "--entities",
            paramLabel = "FILE",
            description = "One IRI a line, in UTF-8 (default: every long-tail entity).")
    private @Nullable String entities;

    @Option(
            names = "--properties",
            split = ",",
            paramLabel = "NAME",
            description = "The properties to find (default: those predicted).")
    private List<String> properties = List.of();

    @Option(names = "--skip-properties", split = ",", paramLabel = "NAME", description = "Properties to leave out.")
    private List<String> skipped = List.of();

    @Option(
            names = "--min-probability",
            paramLabel = "P",
            description = "The probability that a fact needs (default: 0.5).")
    private @Nullable Double minProbability;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FOLDER",
            description = "A new folder, whose extension picks the format: .parquet, .tsv, .nt and others.")
    private String out;

    @Override
    public Integer call() throws IOException {
        if (model != null && inputs.choosesComponents()) {
            throw new InputException(
                    "the components were settled when --model was learned; give them to learn instead");
        }
        Double threshold = minProbability == null ? null : SparkJob.probability(minProbability);
        SparkSession spark = SparkJob.session(command);
        SparkResults.checkWritable(spark, out);
        SavedModel saved = model == null ? null : ClusterFiles.readModel(spark, model);
        Dataset<String> listed = entities == null ? null : listed(spark, entities);
        Wanted wanted = new Wanted(properties, skipped);
        try (SparkEnricher job = inputs.open(spark, threshold);
                SparkResults results = enrich(spark, job, saved, listed, wanted)) {
            results.write(out);
            SparkResults.Summary summary = results.summary();
            if (summary.incomplete() > 0) {
                List<String> first = results.entities()
                        .where("size(failures) > 0")
                        .selectExpr("failures[0]")
                        .as(Encoders.STRING())
                        .takeAsList(FAILURES_SHOWN);
                SparkJob.say(
                        command,
                        "Something failed for %,d entities, such as: %s",
                        summary.incomplete(),
                        String.join("; ", first));
            }
            SparkJob.say(
                    command,
                    "Found %,d facts for %,d of %,d entities from %,d pages (%,d more unreadable).",
                    summary.facts(),
                    summary.enriched(),
                    summary.entities(),
                    job.pages(),
                    job.unreadablePages());
            return summary.incomplete() == 0 ? 0 : 1;
        }
    }

    private static SparkResults enrich(
            SparkSession spark,
            SparkEnricher job,
            @Nullable SavedModel saved,
            @Nullable Dataset<String> listed,
            Wanted wanted) {
        // A saved model has a schema of its own, which enrich checks.
        job.check(
                listed == null ? spark.emptyDataset(Encoders.STRING()) : listed,
                saved == null ? wanted : Wanted.PREDICTED);
        return job.enrich(
                saved == null ? job.learn() : saved, listed == null ? job.longTailEntities() : listed, wanted);
    }

    private static Dataset<String> listed(SparkSession spark, String file) {
        Dataset<String> ids = spark.read()
                .textFile(ClusterFiles.existing(spark, file))
                .map(
                        (MapFunction<String, String>)
                                line -> TableReader.clean(line).replaceFirst("^<(.*)>$", "$1"),
                        Encoders.STRING())
                .filter((FilterFunction<String>) id -> !id.isEmpty());
        if (ids.isEmpty()) {
            throw new InputException(file + ": lists no entity; write one id a line");
        }
        return ids;
    }
}
