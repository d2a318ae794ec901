package dev.okele.spark.job;

import com.google.errorprone.annotations.FormatMethod;
import dev.okele.core.InputException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The entry point for {@code spark-submit}. Exits with 0 on success, 2 on bad usage or input, and 1 on any other failure. */
@Command(
        name = "okele-job.jar",
        description = "Enriches and fuses on Spark. Paths may be on any file system that Hadoop reads.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        subcommands = {LearnJob.class, EnrichJob.class, FuseJob.class})
public final class SparkJob {
    private final Supplier<SparkSession> session;

    private SparkJob(Supplier<SparkSession> session) {
        this.session = session;
    }

    public static void main(String[] arguments) {
        Supplier<SparkSession> session = () -> SparkSession.builder()
                .appName("okele " + arguments[0])
                .config("spark.serializer", JavaSerializer.class.getName())
                .getOrCreate();
        int status = run(session, new PrintWriter(System.err, true, StandardCharsets.UTF_8), arguments);
        SparkSession.getDefaultSession().foreach(spark -> {
            spark.stop();
            return spark;
        });
        // YARN takes any call of exit for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    static int run(Supplier<SparkSession> session, PrintWriter err, String... arguments) {
        return new CommandLine(new SparkJob(session))
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof InputException)) {
                        throw failure;
                    }
                    err.println("okele: " + failure.getMessage());
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(arguments);
    }

    static SparkSession session(CommandSpec command) {
        return ((SparkJob) command.root().userObject()).session.get();
    }

    @FormatMethod
    static void say(CommandSpec command, String format, Object... values) {
        command.commandLine().getErr().println(String.format(Locale.ROOT, format, values));
    }

    static double probability(double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new InputException("--min-probability must be from 0 to 1, not " + value);
        }
        return value;
    }
}
