package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.extract.pages.PageIndex;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes that are cut short. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EndingsTest {
    private static final String SAMPLE = " --kb " + Sample.KB + " --pages " + Sample.PAGES + " --predictor popularity";
    private static final String AT_GATE = "-Dgate.wait=https://example.org/peak/18";

    @TempDir
    Path temporary;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void stopProcesses() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    /** {@code @} stands for the folder. */
    private ProcessBuilder java(String options, Class<?> main, String line) {
        List<String> command = Lists.newArrayList(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"));
        Splitter.on(' ')
                .omitEmptyStrings()
                .split(options + " " + main.getName() + " " + line)
                .forEach(word -> command.add(word.replace("@", folder + "/")));
        return new ProcessBuilder(command);
    }

    private Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private Process startAndWaitAtGate(String line) throws IOException {
        Process process = start(java(AT_GATE, Main.class, line + SAMPLE + " --extractors template,gate --threads 1"));
        assertTrue(process.errorReader().lines().anyMatch(Gate.WAITING::equals));
        return process;
    }

    private static String said(Process process, int status) throws InterruptedException {
        String said = process.errorReader().lines().collect(Collectors.joining("\n"));
        assertEquals(status, process.waitFor(), said);
        return said;
    }

    /** Unlike {@link Process#destroy}, it leaves the streams open. */
    private static String terminate(Process process) throws InterruptedException {
        process.toHandle().destroy();
        return said(process, 143);
    }

    private List<Path> leftovers() throws IOException {
        return Stream.concat(MoreFiles.listFiles(temporary).stream(), MoreFiles.listFiles(folder).stream())
                .filter(path -> path.getFileName().toString().contains("okele-"))
                .sorted()
                .toList();
    }

    private void writeClaims() throws IOException {
        Files.writeString(folder.resolve("claims.csv"), "subject,predicate,object,source\nmill,built,1911,a\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fuse @claims.csv", "fuse @claims.csv --out /dev/stdout"})
    void aClosedPipeEndsQuietly(String line) throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("claims.csv"),
                IntStream.range(0, 10_000)
                        .mapToObj(i -> "mill " + i + ",built,1911,a\n")
                        .collect(Collectors.joining("", "subject,predicate,object,source\n", "")));
        Process process = start(java("", Main.class, line));

        assertEquals(
                "subject\tpredicate\tobject\tprobability", process.inputReader().readLine());
        process.getInputStream().close();

        assertEquals("", said(process, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fuse @claims.csv", "--help"})
    void aFullDiskIsStillAnError(String line) throws IOException, InterruptedException {
        writeClaims();
        String said = said(start(java("", Main.class, line).redirectOutput(new File("/dev/full"))), 1);
        assertTrue(said.matches("okele: .*IOException.*"), said);
    }

    @ParameterizedTest
    @CsvSource({"caller, 1", "worker, 3", "own, 1"})
    void aFullHeapGivesOneLineOnAnyThread(String thread, int threads) throws IOException, InterruptedException {
        String said = said(
                start(java(
                        "-Xmx64m -Dhog=" + thread,
                        Main.class,
                        "extract --extractors hog --out @claims.tsv --threads " + threads + SAMPLE)),
                1);

        assertTrue(said.matches("okele: out of memory in a heap of \\d+ MB; .* JAVA_OPTS=-Xmx1g"), said);
        assertEquals(List.of(), leftovers());
    }

    @Test
    void theNextRunClearsWhatAKillLeftAndSigtermLeavesNothing() throws IOException, InterruptedException {
        writeClaims();
        Path out = Files.writeString(folder.resolve("found.tsv"), "earlier");
        Process live = startAndWaitAtGate("extract --out @found.tsv");
        List<Path> inUse = leftovers();
        assertEquals(2, inUse.size());
        startAndWaitAtGate("extract --out @found.tsv").destroyForcibly().waitFor();
        assertEquals(4, leftovers().size());

        said(start(java("", Main.class, "fuse @claims.csv --out @fused.tsv")), 0);
        assertEquals(inUse, leftovers());

        assertEquals("", terminate(live));
        assertEquals(List.of(), leftovers());
        assertEquals("earlier", Files.readString(out));
    }

    @Test
    void sigtermLeavesABatchItsResultsButNoDraft() throws IOException, InterruptedException {
        Process process = startAndWaitAtGate("enrich --out @facts.tsv");
        assertTrue(Files.exists(folder.resolve("facts.tsv.resume/draft")));

        terminate(process);

        assertTrue(Files.notExists(folder.resolve("facts.tsv.resume/draft")));
        assertTrue(Files.size(folder.resolve("facts.tsv.resume/journal")) > 0);
    }

    @Test
    void anApplicationCanUseAndBuildIndexesWhileItShutsDown() throws IOException, InterruptedException {
        Process process = start(java("", Application.class, Sample.PAGES + " @found.txt"));
        assertEquals("ready", process.inputReader().readLine());
        List<Path> inUse = leftovers();
        assertEquals(2, inUse.size());
        // The second index must not have cost the first its lock.
        writeClaims();
        said(start(java("", Main.class, "fuse @claims.csv")), 0);
        assertEquals(inUse, leftovers());

        terminate(process);

        assertEquals("true true", Files.readString(folder.resolve("found.txt")));
        assertEquals(List.of(), leftovers());
    }

    @Test
    void nothingStaysRegisteredAfterClose() throws IOException, InterruptedException {
        Process process = start(java("--add-opens java.base/java.lang=ALL-UNNAMED", HookCount.class, Sample.PAGES));
        assertEquals("1 0", process.inputReader().readLine());
        said(process, 0);
    }

    /** Closes nothing, and writes its result from a slow shutdown hook. */
    static final class Application {
        private Application() {}

        public static void main(String[] arguments) throws InterruptedException {
            Path crawl = Path.of(arguments[0]);
            PageIndex first = PageIndex.open(crawl);
            PageIndex.open(crawl);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                try {
                    OutputFiles.write(Path.of(arguments[1]), out -> {
                        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
                        out.write((finds(first) + " " + finds(PageIndex.open(crawl))).getBytes(StandardCharsets.UTF_8));
                    });
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }));
            System.out.println("ready");
            Thread.currentThread().join();
        }

        private static boolean finds(PageIndex index) {
            return index.candidates(Entity.builder("e").label("Quarn").build())
                    .get(0)
                    .document()
                    .text()
                    .contains("Quarn");
        }
    }

    /** Prints how many of the library's shutdown hooks there are with an index open, and after it. */
    static final class HookCount {
        private HookCount() {}

        public static void main(String[] arguments) throws ReflectiveOperationException {
            PageIndex index = PageIndex.open(Path.of(arguments[0]));
            long open = hooks();
            index.close();
            System.out.println(open + " " + hooks());
        }

        private static long hooks() throws ReflectiveOperationException {
            Field hooks = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
            hooks.setAccessible(true);
            return ((Map<?, ?>) hooks.get(null))
                    .keySet().stream()
                            .filter(hook -> ((Thread) hook).getName().startsWith("okele"))
                            .count();
        }
    }
}
