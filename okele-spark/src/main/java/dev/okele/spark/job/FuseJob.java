package dev.okele.spark.job;

import com.google.common.collect.Iterators;
import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.io.InputFiles;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.truth.TruthModel;
import dev.okele.fusion.Numbers;
import dev.okele.fusion.iteration.ShardedModel;
import dev.okele.spark.ClusterFiles;
import dev.okele.spark.SparkFusion;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "fuse",
        sortOptions = false,
        description = "Decides which of many sources' conflicting claims are true.")
@SuppressWarnings("NullAway.Init") // picocli sets the required options.
final class FuseJob implements Callable<Integer> {

    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "CLAIMS",
            description =
                    "A .parquet, .tsv or .csv file or folder: subject, predicate, object, source, and optionally confidence and voice.")
    private String claims;

    @Option(names = "--truth-model", paramLabel = "NAME", description = "The model that fuses them (default: auto).")
    private String truthModel = "auto";

    @Option(
            names = "--known",
            paramLabel = "FILE",
            description = "Known truths: subject, predicate, object, and optionally label.")
    private @Nullable String known;

    @Option(
            names = "--single-valued",
            split = ",",
            paramLabel = "PREDICATE",
            description = "Predicates that have one true value for a subject.")
    private List<String> single = List.of();

    @Option(
            names = "--multi-valued",
            split = ",",
            paramLabel = "PREDICATE",
            description = "Predicates that may have several.")
    private List<String> multiple = List.of();

    @Option(
            names = "--numbers",
            paramLabel = "KIND",
            description =
                    "How catd and crh take numbers: inferred, continuous, or categorical for codes (default: inferred).")
    private @Nullable Numbers numbers;

    @Option(
            names = "--explain",
            description =
                    "Add the sources for and against each value, whether it is tied, and whether any source claimed it.")
    private boolean explain;

    @Option(names = "--min-probability", paramLabel = "P", description = "Leave out values below this (default: 0.5).")
    private double minProbability = 0.5;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FOLDER",
            description = "A new folder, ending in .parquet or .tsv.")
    private String out;

    @Override
    public Integer call() {
        if (!(Component.named(TruthModel.class, truthModel) instanceof ShardedModel named)) {
            throw new InputException(
                    truthModel + " cannot run on a cluster: it is no " + ShardedModel.class.getSimpleName());
        }
        ShardedModel model = numbers == null
                ? named
                : numbers.applyTo(named)
                        .orElseThrow(() -> new InputException("--numbers needs --truth-model catd or crh"));
        if (!Collections.disjoint(single, multiple)) {
            throw new InputException("a predicate cannot be both single-valued and multi-valued");
        }
        SparkJob.probability(minProbability);
        boolean isParquet = format(out, "parquet", "tsv").equals("parquet");
        SparkSession spark = SparkJob.session(command);
        ClusterFiles.checkWritable(spark, out);
        SparkFusion.Builder builder = SparkFusion.builder(read(spark)).truthModel(model);
        single.forEach(predicate -> builder.cardinality(predicate, Cardinality.ONE));
        multiple.forEach(predicate -> builder.cardinality(predicate, Cardinality.MANY));
        try (SparkFusion fusion = (known == null ? builder : builder.known(known)).learn()) {
            Dataset<Row> values = explain ? fusion.explained(minProbability) : fusion.values(minProbability);
            if (isParquet) {
                values.write().parquet(out);
            } else {
                writeTsv(values);
            }
            SparkJob.say(
                    command,
                    "Fused the claims with %s, in %d iterations.",
                    model.name(),
                    fusion.report().iterations());
        }
        return 0;
    }

    private Dataset<Row> read(SparkSession spark) {
        String format = format(claims, "parquet", "tsv", "csv");
        String location = ClusterFiles.existing(spark, claims);
        return format.equals("parquet")
                ? spark.read().parquet(location)
                : ClaimsText.read(spark, location, format.equals("tsv"));
    }

    private void writeTsv(Dataset<Row> values) {
        String header = TsvWriter.line(values.columns());
        JavaRDD<String> lines = values.toJavaRDD()
                .mapPartitions(
                        rows -> Iterators.concat(List.of(header).iterator(), Iterators.transform(rows, FuseJob::line)));
        values.sparkSession()
                .createDataset(lines.rdd(), Encoders.STRING())
                .write()
                .option("compression", out.toLowerCase(Locale.ROOT).endsWith(".gz") ? "gzip" : "none")
                .text(out);
    }

    private static String line(Row row) {
        return TsvWriter.line(IntStream.range(0, row.size())
                .mapToObj(row::get)
                .map(cell -> cell instanceof Double number ? TsvWriter.number(number) : cell.toString())
                .toArray(String[]::new));
    }

    private static String format(String location, String... known) {
        String format = InputFiles.extension(Path.of(location));
        if (!List.of(known).contains(format)) {
            throw new InputException(
                    location + ": unknown format; end the name in one of: ." + String.join(", .", known));
        }
        return format;
    }
}
