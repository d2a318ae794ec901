package dev.okele.examples.benchmark;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Times whole jobs, each in a new JVM: the API with only its heap set, the command line, and the floor with the options of each.
 * They take turns, and each has the median of its rounds. It must run in the checkout's root.
 */
record ColdSpeed(Path scratch, String heap, int rounds) {
    private static final int POLL_MILLISECONDS = 20;
    private static final List<String> LAUNCHER_OPTIONS = List.of("@okele-cli/src/dist/jvm.options");

    /** Seconds on the clock, and of all processors together. */
    record Time(double wall, double cpu) {
        static Time median(List<Time> times) {
            return new Time(
                    Quantiles.median().compute(Lists.transform(times, Time::wall)),
                    Quantiles.median().compute(Lists.transform(times, Time::cpu)));
        }
    }

    /** A job beside its floor under the same JVM options. */
    record Run(Time floor, Time job) {
        static Run median(List<Run> runs) {
            return new Run(
                    Time.median(Lists.transform(runs, Run::floor)), Time.median(Lists.transform(runs, Run::job)));
        }
    }

    record Times(Run api, Run commandLine) {}

    static void printHeader() {
        System.out.println(
                "job\tresults\tfloor s\tCPU s\tAPI s\tCPU s\ttimes the floor\tits floor s\tCPU s\tcommand s\tCPU s\ttimes the floor");
    }

    /** Prints a line. */
    Times measure(String name, TimedJob job) throws IOException, InterruptedException {
        List<Run> api = new ArrayList<>();
        List<Run> commandLine = new ArrayList<>();
        String results = "";
        for (int round = 0; round < rounds; round++) {
            api.add(new Run(time(java(List.of(), ParsingFloor.class, job)), time(java(List.of(), ApiRun.class, job))));
            results = Files.readString(output()).strip();
            commandLine.add(
                    new Run(time(java(LAUNCHER_OPTIONS, ParsingFloor.class, job)), time(okele(job.commandLine()))));
        }
        Times times = new Times(Run.median(api), Run.median(commandLine));
        System.out.printf(Locale.ROOT, "%s\t%s", name, results);
        for (Run run : List.of(times.api(), times.commandLine())) {
            System.out.printf(
                    Locale.ROOT,
                    "\t%.2f\t%.1f\t%.2f\t%.1f\t%.1f",
                    run.floor().wall(),
                    run.floor().cpu(),
                    run.job().wall(),
                    run.job().cpu(),
                    run.job().wall() / run.floor().wall());
        }
        System.out.println();
        return times;
    }

    void measureWithModel(String name, TimedJob job) throws IOException, InterruptedException {
        Path model = scratch.resolve("model.okele");
        time(okele(List.of(
                "learn",
                "--kb",
                job.file("kb.").toString(),
                "--pages",
                job.file("pages").toString(),
                "--out",
                model.toString())));
        measure(name + ", with a saved model", job.withModel(model));
    }

    void measureTenfold(Growth growth) throws IOException, InterruptedException {
        Times small = measure(growth, growth.small());
        Times large = measure(growth, 10 * growth.small());
        System.out.printf(
                Locale.ROOT,
                "ten times the %s: %.1f times as long through the API, %.1f by the command%n",
                growth.label(),
                large.api().job().wall() / small.api().job().wall(),
                large.commandLine().job().wall() / small.commandLine().job().wall());
    }

    private Times measure(Growth growth, int size) throws IOException, InterruptedException {
        String name = size + " " + growth.label();
        Path folder = scratch.resolve(name);
        growth.write(folder, size);
        return measure(name, TimedJob.enrich(folder));
    }

    private List<String> java(List<String> options, Class<?> program, TimedJob job) {
        List<String> command = Lists.newArrayList(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        Collections.addAll(command, "-Xmx" + heap, "-cp", System.getProperty("java.class.path"), program.getName());
        command.addAll(job.arguments());
        return command;
    }

    private static List<String> okele(List<String> arguments) {
        return Stream.concat(Stream.of("./okele"), arguments.stream()).toList();
    }

    private Path output() {
        return scratch.resolve("output");
    }

    private Time time(List<String> command) throws IOException, InterruptedException {
        Path errors = scratch.resolve("errors");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(output().toFile()).redirectError(errors.toFile());
        builder.environment().put("JAVA_OPTS", "-Xmx" + heap);
        long start = System.nanoTime();
        Process process = builder.start();
        // A process that has ended no longer tells its processor time.
        Duration cpu = Duration.ZERO;
        while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            cpu = process.info().totalCpuDuration().orElse(cpu);
        }
        double wall = (System.nanoTime() - start) / 1e9;
        checkState(process.exitValue() == 0, "%s failed: %s", command, Files.readString(errors));
        return new Time(wall, cpu.toMillis() / 1e3);
    }
}
