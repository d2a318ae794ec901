package dev.okele.examples.benchmark;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The benchmark of whole jobs. A job is a folder, as {@link TimedJob} reads it. The property {@code rounds} is how often each runs.
 *
 * <pre>
 * EnrichSpeed cold|saved|warm [JOB...]          on your own folders, or else on an invented one
 * EnrichSpeed tenfold [GROWTH...]
 * EnrichSpeed large
 * EnrichSpeed generate FOLDER GROWTH SIZE
 * </pre>
 */
public final class EnrichSpeed {
    private static final int TOWNS = 1000;

    private EnrichSpeed() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("okele-benchmark-");
        try {
            run(
                    arguments.length == 0 ? "" : arguments[0],
                    Stream.of(arguments).skip(1).toList(),
                    scratch);
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static void run(String benchmark, List<String> arguments, Path scratch)
            throws IOException, InterruptedException {
        ColdSpeed cold = new ColdSpeed(scratch, "1g", Integer.getInteger("rounds", 3));
        Path invented = scratch.resolve("towns");
        switch (benchmark) {
            case "cold" -> {
                ColdSpeed.printHeader();
                for (String job : jobs(arguments, invented)) {
                    cold.measure(job, TimedJob.of(job));
                }
            }
            case "saved" -> {
                ColdSpeed.printHeader();
                for (String job : jobs(arguments, invented)) {
                    cold.measureWithModel(job, TimedJob.of(job));
                }
            }
            case "warm" -> {
                for (String job : jobs(arguments, invented)) {
                    WarmSpeed.run(TimedJob.of(job));
                }
            }
            case "tenfold" -> {
                ColdSpeed.printHeader();
                for (Growth growth :
                        arguments.isEmpty() ? List.of(Growth.values()) : Lists.transform(arguments, Growth::of)) {
                    cold.measureTenfold(growth);
                }
            }
            case "large" -> {
                InventedWeb.write(
                        invented,
                        (int) Math.ceil(10_000_000 / InventedWeb.TRIPLES_PER_TOWN),
                        100_000 / InventedWeb.LAYOUTS,
                        InventedWeb.LAYOUTS);
                ColdSpeed.printHeader();
                new ColdSpeed(scratch, "4g", 1)
                        .measure("10 million triples and 100,000 pages in 4 GB", TimedJob.enrich(invented));
            }
            case "generate" ->
                Growth.of(arguments.get(1)).write(Path.of(arguments.get(0)), Integer.parseInt(arguments.get(2)));
            default -> throw new IllegalArgumentException("choose cold, saved, warm, tenfold, large or generate");
        }
    }

    private static List<String> jobs(List<String> named, Path invented) throws IOException {
        if (!named.isEmpty()) {
            return named;
        }
        Growth.PAGES.write(invented, TOWNS);
        return List.of(invented.toString());
    }
}
