package dev.okele.spark.job;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ImmutableList;
import com.google.common.io.MoreFiles;
import dev.okele.Okele;
import dev.okele.core.Component;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.FactWriter;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.io.InputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageParser;
import dev.okele.core.page.PageSource;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Value;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import dev.okele.spark.KbSource;
import dev.okele.spark.SparkEnricher;
import dev.okele.spark.SparkResults;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
@EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "Spark 4.1 itself runs only on Java 17 and 21")
class SparkJobTest {
    private static final Path SAMPLE =
            Path.of("../okele-examples/sample").toAbsolutePath().normalize();
    private static final Path KB = SAMPLE.resolve("kb.ttl");
    private static final Path PAGES = SAMPLE.resolve("pages");

    private static SparkSession spark;

    @TempDir
    Path folder;

    /** The local disk under a scheme of its own, which only Hadoop can read. */
    public static final class Elsewhere extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("elsewhere:///");
        }

        @Override
        public FSDataInputStream open(org.apache.hadoop.fs.Path file, int bufferSize) throws IOException {
            if (file.getName().startsWith("locked")) {
                throw new AccessControlException("not for you");
            }
            if (file.getName().startsWith("shaky") && TaskContext.get().attemptNumber() == 0) {
                throw new IOException("the connection broke");
            }
            return super.open(file, bufferSize);
        }
    }

    private record Run(int status, String err) {}

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master("local[2,2]")
                .config("spark.ui.enabled", false)
                .config("spark.default.parallelism", 3)
                .config("spark.hadoop.fs.elsewhere.impl", Elsewhere.class.getName())
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Run job(Object... arguments) {
        StringWriter err = new StringWriter();
        int status = SparkJob.run(
                () -> spark,
                new PrintWriter(err, true),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Run(status, err.toString());
    }

    private static void assertSucceeds(Run run) {
        assertEquals(0, run.status(), run.err());
    }

    private static void assertRefused(String cause, Run run) {
        assertTrue(run.status() == 2 && run.err().contains(cause), run.toString());
    }

    /** The rows of all parts, in order and without their headers. */
    private static List<String> rows(Path out) throws IOException {
        List<String> rows = new ArrayList<>();
        for (Path part : ImmutableList.sortedCopyOf(MoreFiles.listFiles(out))) {
            if (part.getFileName().toString().startsWith("part-")) {
                try (InputStream in = InputFiles.open(part)) {
                    new String(in.readAllBytes(), StandardCharsets.UTF_8)
                            .lines()
                            .skip(1)
                            .forEach(rows::add);
                }
            }
        }
        return rows;
    }

    private static List<String> rows(Enricher enricher, List<Entity> entities) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FactWriter writer = FactWriter.tsv(out);
        enricher.enrichAll(entities, Wanted.PREDICTED, writer::write);
        writer.finish();
        return out.toString(StandardCharsets.UTF_8).lines().skip(1).toList();
    }

    @Test
    void theJobLearnsTheModelAndFindsTheFactsOfOneMachine() throws IOException {
        Path model = folder.resolve("sample.model");
        Path out = folder.resolve("facts.tsv.gz");

        assertSucceeds(job("learn", "--kb", "elsewhere:" + KB, "--pages", "elsewhere:" + PAGES, "--out", model));
        assertSucceeds(job("enrich", "--kb", KB, "--pages", PAGES, "--model", model, "--out", out));

        try (PageSource pages = PageIndex.open(PAGES)) {
            Enricher local = Okele.enricher(RdfKnowledgeBase.load(KB), pages).learn();
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            local.save(saved);
            assertArrayEquals(saved.toByteArray(), Files.readAllBytes(model));
            assertEquals(rows(local, local.longTailEntities()), rows(out));
            assertTrue(rows(out).size() > 10);

            Files.write(model, Arrays.copyOf(saved.toByteArray(), saved.size() + 1));
        }
        assertRefused(
                model.toString(),
                job("enrich", "--kb", KB, "--pages", PAGES, "--model", model, "--out", folder.resolve("no.tsv")));
    }

    private static String capture(String url, int year, String html) {
        return "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Record-ID: <urn:test:%s>\r\nWARC-Date: %d-01-01T00:00:00Z\r\n"
                        .formatted(url.hashCode(), year)
                + "WARC-Target-URI: %s\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"
                        .formatted(url, html.length(), html);
    }

    /** Reads a name and, on the next line, a depth. */
    public static final class Soundings implements PageParser {
        @Override
        public PageContent parse(Page page) {
            List<String> lines =
                    new String(page.bytes(), page.charset()).lines().toList();
            return PageContent.builder()
                    .heading(lines.get(0))
                    .field("Depth", lines.get(1))
                    .build();
        }

        @Override
        public Set<String> extensions() {
            return Set.of("sounding");
        }

        @Override
        public Set<String> mediaTypes() {
            return Set.of("text/x-sounding");
        }
    }

    @Test
    void aRegisteredParserReadsItsFilesAndRecords() throws IOException {
        Path crawl = Files.createDirectory(folder.resolve("crawl"));
        Files.writeString(crawl.resolve("saved.sounding"), "Loch Frrach\n61 m");
        Files.writeString(crawl.resolve("torn.sounding"), "Loch Hrrach");
        Files.writeString(
                crawl.resolve("all.warc"),
                capture("https://a.example/g", 2020, "Loch Grrach\n72 m").replace("text/html", "text/x-sounding"));
        Dataset<String> ids = spark.createDataset(List.of("lake5", "lake6", "lake7"), Encoders.STRING());
        Path out = folder.resolve("facts.tsv");

        try (SparkEnricher job = SparkEnricher.open(spark, SparkJobTest::lakes, crawl.toString());
                SparkResults results = job.enrich(job.learn(), ids, Wanted.PREDICTED)) {
            results.write(out.toString());
            assertEquals(List.of(2L, 1L), List.of(job.pages(), job.unreadablePages()));
        }
        assertEquals(
                List.of("lake5\tdepth\t61", "lake6\tdepth\t72"),
                rows(out).stream()
                        .map(row -> row.replaceFirst("(\t[^\t]*){3}$", ""))
                        .toList());
    }

    private static KnowledgeBase lakes() {
        return MemoryKnowledgeBase.of(IntStream.range(0, 8)
                .mapToObj(i -> {
                    Entity.Builder lake = Entity.builder("lake" + i)
                            .label("Loch " + (char) ('A' + i) + "rrach")
                            .type("Lake");
                    return (i < 5 ? lake.fact("depth", Value.quantity("" + (20 + 17 * i), "m")) : lake).build();
                })
                .toList());
    }

    @Test
    void theDatasetHasEachListedEntityOnceAndItsLatestCapture() throws IOException {
        Path crawl = Files.createDirectory(folder.resolve("crawl"));
        for (int year : List.of(2020, 2024, 2022)) {
            Files.writeString(
                    crawl.resolve(MoreFiles.listFiles(crawl).size() + ".warc"),
                    IntStream.range(0, 7)
                            .mapToObj(i -> capture(
                                    "https://survey.example/" + i,
                                    year,
                                    "<h1>" + lakes().entity("lake" + i).label() + "</h1><p>Depth: "
                                            + (17 * i + year - 2004) + " m"))
                            .collect(Collectors.joining()));
        }
        Files.writeString(crawl.resolve("notes.warc"), "no archive");
        Dataset<String> ids = spark.createDataset(List.of("lake7", "lake6", "lake5", "lake6"), Encoders.STRING());
        Path out = folder.resolve("facts.parquet");

        try (SparkEnricher job = SparkEnricher.open(spark, SparkJobTest::lakes, crawl.toString());
                SparkResults results = job.enrich(job.learn(), ids, Wanted.PREDICTED)) {
            results.write(out.toString());

            assertEquals(List.of(7L, 1L), List.of(job.pages(), job.unreadablePages()));
            assertEquals(
                    "[[lake7,no_pages], [lake6,enriched], [lake5,enriched]]",
                    results.entities()
                            .select("subject", "outcome")
                            .collectAsList()
                            .toString());
        }
        assertEquals(
                "[[lake5,105,2024], [lake6,122,2024]]",
                spark.read()
                        .parquet(out.toString())
                        .sort("subject")
                        .selectExpr("subject", "object", "year(evidence[0].retrieved + interval 1 day)")
                        .collectAsList()
                        .toString());
    }

    private static String revisit(String url, int year, String reference) {
        return "WARC/1.1\r\nWARC-Type: revisit\r\nWARC-Record-ID: <urn:again:%s>\r\nWARC-Date: %d-01-01T00:00:00Z\r\n"
                        .formatted(url.hashCode(), year)
                + "WARC-Target-URI: %s\r\n%s\r\nContent-Length: 0\r\n\r\n\r\n\r\n".formatted(url, reference);
    }

    @Test
    void aRevisitFindsItsOriginalInAnotherTasksFile() throws IOException {
        Path crawl = Files.createDirectory(folder.resolve("crawl"));
        String site = "https://survey.example/";
        StringBuilder originals = new StringBuilder();
        StringBuilder revisits = new StringBuilder();
        for (int i = 0; i < 8; i++) {
            String page = "<h1>" + lakes().entity("lake" + i).label() + "</h1><p>Depth: %d m";
            originals.append(capture(site + i, 2020, page.formatted(20 + 17 * i)));
            revisits.append(capture(site + i, 2021, page.formatted(999)).replace("urn:test", "urn:wrong"));
            String byId = "WARC-Refers-To: <urn:test:" + (site + i).hashCode() + ">";
            revisits.append(revisit(site + i, 2023, i % 2 == 0 ? byId : "WARC-Refers-To-Date: 2020-01-01T00:00:00Z"));
            revisits.append(revisit("https://mirror.example/" + i, 2022, byId));
        }
        Files.writeString(crawl.resolve("a.warc"), revisits);
        Files.writeString(crawl.resolve("b.warc"), originals);
        Files.writeString(
                crawl.resolve("c.warc"),
                revisit(site + 5, 2022, "WARC-Refers-To: <urn:wrong:" + (site + 5).hashCode() + ">")
                        + revisit(site + "lost", 2022, "WARC-Refers-To: <urn:nowhere>"));
        Path out = folder.resolve("facts.tsv");
        try (SparkEnricher job = SparkEnricher.open(spark, SparkJobTest::lakes, crawl.toString());
                SparkResults results = job.enrich(job.learn(), job.longTailEntities(), Wanted.PREDICTED);
                PageIndex pages = PageIndex.open(crawl)) {
            results.write(out.toString());
            Enricher local = Okele.enricher(lakes(), pages).learn();
            assertEquals(List.of(16L, 1L), List.of(job.pages(), job.unreadablePages()));
            assertEquals(rows(local, local.longTailEntities()), rows(out));
            assertEquals(
                    "[[105], [122], [139]]",
                    results.facts().select("object").collectAsList().toString());
        }
    }

    @Test
    void aKnowledgeBaseWithRelativeIrisHasTheIdsOfOneMachine() throws IOException {
        Path kb = Files.writeString(folder.resolve("my kb.ttl"), "<#osk> <#depth> 12 .");
        assertEquals(
                RdfKnowledgeBase.load(kb).entities().toList(),
                KbSource.file(spark, kb.toString()).open().entities().toList());
    }

    @Test
    void aClosedPageIsCountedWhileAFailedReadIsTriedAgain() throws IOException {
        Path crawl = Files.createDirectory(folder.resolve("crawl"));
        for (String name : List.of("Category:Lakes.html", "locked.html", "shaky.html")) {
            Files.writeString(crawl.resolve(name), "<h1>Loch Arrach</h1>");
        }

        try (SparkEnricher local = SparkEnricher.open(spark, SparkJobTest::lakes, crawl.toString());
                SparkEnricher remote = SparkEnricher.open(spark, SparkJobTest::lakes, "elsewhere:" + crawl)) {
            assertEquals(List.of(3L, 0L), List.of(local.pages(), local.unreadablePages()));
            assertEquals(List.of(2L, 1L), List.of(remote.pages(), remote.unreadablePages()));
        }
    }

    @Test
    void aMistakeInWhatIsAskedShowsBeforeTheCrawlIsRead() throws IOException {
        Path out = folder.resolve("out.tsv");
        Path ids = Files.writeString(folder.resolve("ids.txt"), "\n");

        assertRefused("hieght", job("enrich", "--kb", KB, "--pages", KB, "--properties", "hieght", "--out", out));
        assertRefused("lists no entity", job("enrich", "--kb", KB, "--pages", KB, "--entities", ids, "--out", out));
        Files.writeString(ids, "urn:nowhere\n");
        assertRefused("urn:nowhere", job("enrich", "--kb", KB, "--pages", KB, "--entities", ids, "--out", out));
    }

    @Test
    void claimsAreCleanedOrRefusedAsOnOneMachine() throws IOException {
        String header = "subject\tpredicate\tobject\tsource\tnote\tnote\n";
        Path joined = Files.writeString(
                folder.resolve("joined.tsv"),
                header + "s\tseat\t\"Orl, Osk\"\ta\n\t\n" + header + "s\tseat\tOrl, Osk\tb\t\n");
        Path out = folder.resolve("fused.tsv");

        assertSucceeds(job("fuse", joined, "--truth-model", "accu", "--out", out));
        assertEquals(fused(Component.named(TruthModel.class, "accu"), ClaimsFile.read(joined)), rows(out));
        assertEquals(1, rows(out).size());

        Path wide =
                Files.writeString(folder.resolve("wide.csv"), "subject,predicate,object,source\ns,seat,Orl, Osk,a\n");
        assertRefused("more cells than the header", job("fuse", wide, "--out", folder.resolve("no.tsv")));
        Files.writeString(joined, header + "source\tsubject\tpredicate\tobject\n");
        assertRefused("two headers", job("fuse", joined, "--out", folder.resolve("no.tsv")));
        Files.writeString(joined, "subject\tpredicate\tobject\tsource\tObject\n");
        assertRefused("'object' twice", job("fuse", joined, "--out", folder.resolve("no.tsv")));
        Files.writeString(joined, "");
        assertRefused("need the columns", job("fuse", joined, "--out", folder.resolve("no.tsv")));
    }

    /** Sources of falling quality, with decimal commas and a name in two spellings; some truths are known. */
    private Path claims() throws IOException {
        StringBuilder claims = new StringBuilder("Subject\tpredicate\tobject\tsource\n");
        StringBuilder known = new StringBuilder("subject\tpredicate\tobject\n");
        Random random = new Random(8);
        for (int item = 0; item < 60; item++) {
            for (int source = 0; source < 6; source++) {
                String name = (item % 2 == 0 ? "site" : "SITE") + source;
                int size = random.nextInt(8) > source ? item + 1 : 1 + random.nextInt(99);
                claims.append("s%d\tsize\t%d,%s\t%s\n".formatted(item, size, item == 0 ? "25" : "250", name));
                claims.append("s%d\ttag\t\"t%d\" x\t%s\n".formatted(item, random.nextInt(2 + source), name));
                claims.append(
                        "s%d\tgrade\tg%d\t%s\n".formatted(item, (random.nextBoolean() ? item : source) % 3, name));
            }
            known.append(item % 3 == 0 ? "s%d\tsize\t%d,25\n".formatted(item, item + 1) : "");
        }
        Files.writeString(folder.resolve("known.tsv"), known);
        return Files.writeString(folder.resolve("claims.tsv"), claims);
    }

    private static List<String> fused(TruthModel model, ClaimsFile file) {
        return model.fuse(file.builder().build())
                .select(0.5)
                .flatMap(selection -> selection.values().stream()
                        .map(value -> TsvWriter.line(
                                selection.item().subject(),
                                selection.item().property(),
                                ClaimsFile.spelling(value.candidate()),
                                TsvWriter.number(value.probability()))))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"accu", "precrec", "hybrid", "catd", "crh", "dawid-skene", "okele", "auto"})
    void fusionGivesTheValuesOfOneMachine(String name) throws IOException {
        Path claims = claims();
        Path known = folder.resolve("known.tsv");
        Path out = folder.resolve("fused.tsv");

        assertSucceeds(job("fuse", claims, "--truth-model", name, "--known", known, "--out", out));

        List<String> expected = fused(
                Component.named(TruthModel.class, name), ClaimsFile.read(claims).withKnown(known));
        assertEquals(expected, ImmutableList.sortedCopyOf(rows(out)));
        assertTrue(expected.size() > 40);
    }

    @Test
    void anEstimateThatNoSourceClaimedIsMarked() throws IOException {
        Path claims = Files.writeString(
                folder.resolve("claims.csv"),
                "subject,predicate,object,source\nweir,drop,2.1 m,a\nweir,drop,2.1 m,b\nweir,drop,2.7 m,c\nsluice,drop,2.1 m,d\nsluice,drop,2.4 m,e\n");
        Path means = folder.resolve("means.tsv");
        Path votes = folder.resolve("votes.tsv");

        assertSucceeds(job("fuse", claims, "--truth-model", "catd", "--explain", "--out", means));
        assertSucceeds(
                job("fuse", claims, "--truth-model", "catd", "--numbers", "categorical", "--explain", "--out", votes));

        assertTrue(
                rows(means).contains("sluice\tdrop\t2.25 m\t1\tfalse\t\td | e\tfalse"),
                rows(means).toString());
        assertEquals(1, rows(votes).size());
        assertTrue(
                rows(votes).get(0).endsWith("\tfalse\ta | b\tc\ttrue"),
                rows(votes).toString());
    }

    @Test
    void badInputGetsItsCauseAndNoOutput() throws IOException {
        Path out = folder.resolve("out.tsv");
        Path claims = folder.resolve("claims.tsv");
        Path model = Files.writeString(folder.resolve("cut.model"), "OKELE model\n");
        String header = "subject\tpredicate\tobject\tsource\tconfidence\n";

        assertRefused("no such file", job("fuse", claims, "--out", out));
        Files.writeString(claims, "subject;predicate;object;source\n");
        assertRefused("need the columns", job("fuse", claims, "--out", out));
        Files.writeString(claims, header + "a\tp\t1\tx\tsure\n");
        assertRefused("confidence must be", job("fuse", claims, "--out", out));
        Files.writeString(claims, header + "a\tp\tcafé\tx\t1\n", StandardCharsets.ISO_8859_1);
        assertRefused("not UTF-8", job("fuse", claims, "--out", out));
        assertRefused("exists already", job("fuse", claims, "--out", claims));
        assertRefused(
                model + ": is cut off", job("enrich", "--kb", KB, "--pages", PAGES, "--model", model, "--out", out));
        assertRefused(
                "choose one of", job("enrich", "--kb", KB, "--pages", PAGES, "--predictor", "psychic", "--out", out));
        assertRefused("not a WARC", job("enrich", "--kb", KB, "--pages", KB, "--out", out));
        assertRefused("unknown output format", job("enrich", "--kb", KB, "--pages", PAGES, "--out", "facts.docx"));
        assertFalse(Files.exists(out));
    }
}
