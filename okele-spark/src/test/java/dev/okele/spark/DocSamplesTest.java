package dev.okele.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.MoreCollectors;
import com.google.common.io.MoreFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the Java blocks of the manual, and the blocks and example programs of the release. It is here because
 * only this module's class path has all that they use.
 */
class DocSamplesTest {
    private static final Path ROOT = Path.of("..");
    private static final Path RELEASE = Path.of("src/test/release/0.1.0");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```java( compile-only)?$(.*?)^```$");
    private static final String FRAME = """
            %s
            import java.io.*; import java.net.URI; import java.nio.file.*; import java.time.*; import java.util.*;
            import org.apache.jena.query.DatasetFactory; import org.apache.jena.riot.RDFDataMgr;
            import org.jsoup.nodes.Element; import org.apache.spark.sql.Dataset; import org.apache.spark.sql.Row;
            public class Sample {
                static KnowledgeBase kb; static PageSource pages; static Entity entity;
                static org.apache.spark.sql.SparkSession spark; static Dataset<Row> claims;
                %s
                public static void run(Path folder, PrintStream printed) throws Exception {
                    kb = RdfKnowledgeBase.load(folder.resolve("kb.ttl"));
                    entity = kb.entity("https://example.org/peak/17");
                    try (PageSource opened = PageIndex.open(folder.resolve("pages"))) {
                        pages = opened;
                        %s
                    }
                }
            }
            """;

    /** What the Javadoc's examples take as given. */
    private static final String JAVADOC_VARIABLES = """
            static Enricher enricher; static List<Entity> entities; static TripleStore store; static OutputStream out;
            static List<Triple> triples; static Map<Triple, Boolean> labels; static String url, html, kbChecksum, crawlChecksum;
            """;

    @TempDir
    Path folder;

    /** A Java block, and the page or section that it stands in. */
    private record Block(String place, String code, boolean runs) {
        static Stream<Block> in(String place, String markdown) {
            return BLOCK.matcher(markdown)
                    .results()
                    .map(block -> new Block(place, block.group(2), block.group(1) == null));
        }

        @Override
        public String toString() {
            return place;
        }
    }

    static List<Block> blocks() throws IOException {
        List<Block> blocks = new ArrayList<>();
        for (Path page : Iterables.concat(
                List.of(ROOT.resolve("README.md")),
                ImmutableList.sortedCopyOf(MoreFiles.listFiles(ROOT.resolve("docs"))))) {
            if (page.toString().endsWith(".md")) {
                Block.in(page.getFileName().toString(), Files.readString(page)).forEach(blocks::add);
            }
        }
        return blocks;
    }

    static Stream<Block> releasedBlocks() throws IOException {
        return Splitter.on("\n## ")
                .splitToStream(Files.readString(RELEASE.resolve("manual.md")))
                .flatMap(section -> Block.in(section.substring(0, section.indexOf('\n')), section));
    }

    @ParameterizedTest(name = "{0} [{index}]")
    @MethodSource("blocks")
    void compilesAndRuns(Block block) throws IOException, ReflectiveOperationException {
        compileAndRun(block, imports(), "");
    }

    /** The imports are frozen too, and name single types, so that a new type cannot make a name ambiguous. */
    @ParameterizedTest(name = "{0} [{index}]")
    @MethodSource("releasedBlocks")
    void aReleasedSampleStillCompilesAndRuns(Block block) throws IOException, ReflectiveOperationException {
        compileAndRun(block, Files.readString(RELEASE.resolve("imports.txt")), JAVADOC_VARIABLES);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            enrich.EnrichSample  | elevation (m) = 1416 m
            enrich.OwnTruthModel | elevation (m) = 1416 m
            enrich.OwnStores     | steep time = 300 s
            verify.VerifySample  | : supported
            """)
    void aReleasedProgramStillCompilesAndRuns(String name, String expected)
            throws IOException, ReflectiveOperationException {
        compile(name, RELEASE.resolve("programs/" + name.substring(name.indexOf('.') + 1) + ".java"));
        String printed = run("dev.okele.examples." + name);
        assertTrue(printed.contains(expected), printed);
    }

    private void compileAndRun(Block block, String imports, String variables)
            throws IOException, ReflectiveOperationException {
        String body = block.code()
                .replace("Path.of(", "folder.resolve(")
                .replace("okele-examples/sample/", "")
                .replace("System.out", "printed");
        compile(
                block.place(),
                Files.writeString(folder.resolve("Sample.java"), FRAME.formatted(imports, variables, body)));
        if (block.runs()) {
            assertEquals(block.code().contains("System.out"), !run("Sample").isEmpty(), block + " prints nothing");
        }
    }

    private void compile(String place, Path source) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        out,
                        out,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-d",
                        folder.toString(),
                        source.toString());
        assertEquals(0, status, place + "\n" + out.toString(StandardCharsets.UTF_8));
    }

    /** Calls a class's {@code run}, with a copy of the sample if it takes one, and returns what it printed. */
    private String run(String className) throws IOException, ReflectiveOperationException {
        copySample();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream printed = new PrintStream(out, true, StandardCharsets.UTF_8);
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Method run = Stream.of(loader.loadClass(className).getDeclaredMethods())
                    .filter(method -> method.getName().equals("run"))
                    .collect(MoreCollectors.onlyElement());
            run.setAccessible(true);
            run.invoke(null, run.getParameterCount() == 1 ? new Object[] {printed} : new Object[] {folder, printed});
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    private static String imports() throws IOException {
        StringBuilder imports = new StringBuilder();
        for (String module : List.of("core", "graph", "extract", "fusion", "all", "llm", "spark")) {
            Path sources = ROOT.resolve("okele-" + module + "/src/main/java");
            try (Stream<Path> files = Files.walk(sources)) {
                files.filter(file -> file.endsWith("package-info.java"))
                        .forEach(file -> imports.append("import ")
                                .append(Joiner.on('.').join(sources.relativize(file.getParent())))
                                .append(".*;\n"));
            }
        }
        return imports.toString();
    }

    private void copySample() throws IOException {
        Path sample = ROOT.resolve("okele-examples/sample");
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(sample.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }
}
