package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.okele.Okele;
import dev.okele.core.Workers;
import dev.okele.core.batch.ResumableBatch;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.EntityValue;
import dev.okele.curation.Decisions;
import dev.okele.extract.pages.PageIndex;
import dev.okele.extract.search.Searxng;
import dev.okele.extract.web.WebPages;
import dev.okele.extract.web.WebPagesBuilder;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files that the first release wrote, which every later one must open. Those under {@code mills} have a knowledge base
 * and pages of their own, and what that release gave for them is under {@code expected}. No fixture is ever changed.
 */
class StoredFormatsTest {
    private static final Path FIXTURES = Path.of("src/test/formats/1");
    private static final Path SAMPLE = Path.of("../okele-examples/sample");
    private static final Path CRAWL = FIXTURES.resolve("crawl");
    private static final Path MILLS = FIXTURES.resolve("mills");
    private static final String MILL = "https://example.org/mills/";
    private static final double TOLERANCE = 0.05;
    private static final Map<String, String> INPUTS = Map.of("crawl", "sample");
    private static final Entity QUARN =
            Entity.builder("https://example.org/peak/17").label("Quarn").build();

    @TempDir
    Path folder;

    private static EnricherBuilder builder(PageSource pages) {
        return Okele.enricher(RdfKnowledgeBase.load(SAMPLE.resolve("kb.ttl")), pages);
    }

    private Path copyOf(String fixture) throws IOException {
        return copy(FIXTURES.resolve(fixture), folder.resolve("copy"));
    }

    private static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
        return to;
    }

    private static void assertKnownFacts(Enrichment result) {
        List<String> facts = result.facts().stream()
                .map(fact -> fact.property().label() + " " + fact.value().lexical())
                .toList();
        assertTrue(facts.containsAll(List.of("elevation (m) 1416", "first ascent 1914-09-19")), facts::toString);
        assertTrue(result.facts().stream()
                .flatMap(fact -> fact.evidence().stream())
                .anyMatch(evidence -> evidence.extractor().equals("template")));
    }

    @Test
    void theModelGivesKnownFacts() {
        try (PageSource pages = PageIndex.open(SAMPLE.resolve("pages"))) {
            assertKnownFacts(
                    builder(pages).load(FIXTURES.resolve("sample.model")).enrich(QUARN));
        }
    }

    @Test
    void theBatchResumes() throws IOException {
        Enricher withoutPages = builder(entity -> List.of()).load(FIXTURES.resolve("sample.model"));
        try (ResumableBatch batch = ResumableBatch.open(copyOf("batch"), INPUTS)) {
            batch.enrichAll(withoutPages, List.of(QUARN), Wanted.PREDICTED, StoredFormatsTest::assertKnownFacts);
            assertEquals(1, batch.resumed());
        }
    }

    @Test
    void theIndexIsUsedAsItIs() throws IOException {
        try (PageIndex pages = PageIndex.open(CRAWL, copyOf("index"), new Workers(1))) {
            assertTrue(pages.isReused());
            assertEquals(
                    "Quarn 1416 m", pages.candidates(QUARN).get(0).document().text());
        }
    }

    @Test
    void noFixtureHasChanged() throws IOException {
        Hasher all = Hashing.sha256().newHasher();
        try (Stream<Path> files = Files.walk(FIXTURES)) {
            for (String name : files.filter(Files::isRegularFile)
                    .map(file -> FIXTURES.relativize(file).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .toList()) {
                all.putUnencodedChars(name).putBytes(Files.readAllBytes(FIXTURES.resolve(name)));
            }
        }
        assertEquals(
                "2509d44886b9ab5b7884e61aa7ed33ca7b072205ccf50a0e6a929bc40114ae06",
                all.hash().toString());
    }

    private static EnricherBuilder mills(KnowledgeBase kb, PageSource pages) {
        return Okele.enricher(kb, pages).addExtractor(new RoofCodes());
    }

    private static KnowledgeBase kb(String name) {
        return RdfKnowledgeBase.load(MILLS.resolve(name));
    }

    private static List<List<String>> rows(Path table) throws IOException {
        return Files.readAllLines(table).stream()
                .skip(1)
                .map(Splitter.on('\t')::splitToList)
                .toList();
    }

    private static List<List<String>> expected(String table) throws IOException {
        return rows(MILLS.resolve("expected").resolve(table));
    }

    /** The rows must be equal in all but their probability, which must be near. */
    private static void assertRows(List<List<String>> expected, List<List<String>> actual, int probability) {
        Map<String, Double> wanted = probabilities(expected, probability);
        Map<String, Double> found = probabilities(actual, probability);
        assertEquals(Set.of(), Sets.difference(wanted.keySet(), found.keySet()), "missing from " + found.keySet());
        assertEquals(Set.of(), Sets.difference(found.keySet(), wanted.keySet()), "not expected");
        wanted.forEach((row, value) -> assertEquals(value, found.get(row), TOLERANCE, row));
    }

    private static Map<String, Double> probabilities(List<List<String>> rows, int column) {
        return rows.stream()
                .collect(Collectors.toMap(
                        row -> row.subList(0, column) + " " + row.subList(column + 1, row.size()),
                        row -> Double.valueOf(row.get(column))));
    }

    private static void assertMillFacts(String table, KnowledgeBase kb, PageSource pages) throws IOException {
        Enricher enricher = mills(kb, pages).load(MILLS.resolve("mills.model"));
        List<Enrichment> results = IntStream.rangeClosed(30, 33)
                .mapToObj(number -> enricher.enrich(kb.entity(MILL + "mill" + number)))
                .toList();

        assertTrue(enricher.isCalibrated());
        results.forEach(result -> assertEquals(List.of(), result.failures()));
        assertRows(
                expected(table),
                results.stream()
                        .flatMap(result -> result.facts().stream())
                        .map(fact -> List.of(
                                fact.subject().replace(MILL, ""),
                                fact.property().id().replace(MILL, ""),
                                fact.value().lexical().replace(MILL, ""),
                                sorted(fact.evidence().stream().map(Evidence::extractor)),
                                sorted(fact.voices().stream()),
                                String.valueOf(fact.probability())))
                        .toList(),
                5);
    }

    private static String sorted(Stream<String> words) {
        return words.distinct().sorted().collect(Collectors.joining(" "));
    }

    /**
     * Each of these is read rightly only through what the model learned.
     *
     * <ul>
     *   <li>Label templates: height (bare feet), output (thousands), built (month first), crop (a list), cap (a glossary).
     *   <li>Path templates, on a site whose profile alone finds the topic: keeper, parish.
     *   <li>A phrase template: restored.
     *   <li>Tables: span (a column of a list that has since lost its known rows), shaft (an infobox's field).
     *   <li>Markup: listed and patron (fields known by their values), elevation (bare feet).
     *   <li>Prose: wright. A user's codec: roof.
     *   <li>Mirrors, source qualities and calibration: steps, visitors.
     * </ul>
     */
    @ParameterizedTest
    @ValueSource(strings = {"kb.ttl", "long-tail.ttl"})
    void everyPartOfAModelKeepsWhatItLearned(String kb) throws IOException {
        try (PageSource pages = PageIndex.open(MILLS.resolve("crawl"))) {
            assertMillFacts("facts.tsv", kb(kb), pages);
        }
    }

    /** Each file is named for its predictor and its truth model. */
    @Test
    void everyOtherPredictorAndTruthModelLoads() throws IOException {
        KnowledgeBase kb = kb("kb.ttl");
        List<List<String>> found = new ArrayList<>();
        try (PageSource pages = PageIndex.open(MILLS.resolve("crawl"))) {
            for (Path model : MoreFiles.listFiles(MILLS.resolve("components"))) {
                Okele.enricher(kb, pages)
                        .minProbability(0)
                        .load(model)
                        .enrich(kb.entity(MILL + "mill30"))
                        .facts()
                        .forEach(fact -> found.add(List.of(
                                model.getFileName().toString().replace(".model.gz", ""),
                                fact.property().label(),
                                fact.value().lexical(),
                                String.valueOf(fact.probability()))));
            }
        }
        assertRows(expected("components.tsv"), found, 3);
    }

    /** It may be built again, since it holds nothing that the crawl does not. */
    @Test
    void aKeptIndexGivesTheSameFacts() throws IOException {
        try (PageSource pages = PageIndex.open(MILLS.resolve("crawl"), copyOf("mills/index"), new Workers(1))) {
            assertMillFacts("facts.tsv", kb("kb.ttl"), pages);
        }
    }

    /** The cache has pages, redirects, a 404, robots.txt files, a sitemap and searches. */
    @Test
    void aCachedRunIsRepeatedOffline() throws IOException {
        KnowledgeBase kb = kb("kb.ttl");
        WebPagesBuilder web = WebPages.builder(copyOf("mills/cache"))
                .offline(true)
                .resolver(host -> {
                    throw new AssertionError("looked up " + host);
                })
                .knowledgeBase(kb)
                .sitemap("http://cards.example/sitemap.xml")
                .search(new Searxng(URI.create("http://search.example/")));
        Files.readAllLines(MILLS.resolve("urls.txt")).forEach(web::page);
        try (WebPages pages = web.open()) {
            assertMillFacts("cache.tsv", kb, pages);
        }
    }

    /** The command was killed at the third of its four entities, with some of its decisions already made. */
    @ParameterizedTest(name = "with an index of format {0}")
    @ValueSource(strings = {"1", "0"})
    void aKilledCommandResumesWithItsFinishedResults(String indexFormat) throws IOException {
        Path out = folder.resolve("filled.tsv");
        Path batch = copy(MILLS.resolve("batch"), folder.resolve("filled.tsv.resume"));
        if (!indexFormat.equals("1")) {
            restamp(batch.resolve("scratch"), indexFormat);
        }
        Gate.PASSED.clear();

        Sample.Run run = Sample.okele(
                        "enrich",
                        "--kb=" + MILLS.resolve("kb.ttl"),
                        "--pages=" + MILLS.resolve("crawl"),
                        "--entities=" + MILLS.resolve("entities.txt"),
                        "--known=" + MILLS.resolve("decisions.csv"),
                        "--extractors=template,table,markup,text,gate",
                        "--skip-properties=roof",
                        "--min-probability=0.55",
                        "--out=" + out)
                .succeeded();

        assertTrue(run.err().contains("Resumed after 2 entities"), run.err());
        assertEquals(Set.of(MILL + "mill32", MILL + "mill33"), Gate.PASSED);
        assertRows(expected("batch.tsv"), rows(out), 4);
        assertEquals(finished(expected("batch.tsv")), finished(rows(out)));
        assertFalse(Files.exists(batch));
    }

    private static List<List<String>> finished(List<List<String>> rows) {
        return rows.stream().filter(row -> row.get(0).matches(".*3[01]")).toList();
    }

    /** So a release with another format of index would find it. */
    private static void restamp(Path index, String format) throws IOException {
        try (Directory directory = FSDirectory.open(index);
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            Map<String, String> stamp =
                    new HashMap<>(SegmentInfos.readLatestCommit(directory).getUserData());
            stamp.put("format", format);
            writer.setLiveCommitData(stamp.entrySet());
        }
    }

    @Test
    void decisionsAreWrittenBackAsTheyWere() throws IOException {
        Path out = folder.resolve("accepted.nt");

        Sample.okele("apply", MILLS.resolve("decisions.csv"), "--out", out).succeeded();

        assertEquals(
                Set.copyOf(Files.readAllLines(MILLS.resolve("expected/accepted.nt"))),
                Set.copyOf(Files.readAllLines(out)));
        assertEquals(
                List.of(MILL + "rye", "7015", "urn:okele:entity:430dc5141e0067ea791af284"),
                Decisions.read(List.of(MILLS.resolve("decisions.csv"))).rejected().stream()
                        .map(fact -> fact.value().lexical())
                        .toList());
    }

    /** These ids are in users' stores. */
    @Test
    void aNewEntityGetsTheIdThatItAlwaysHad() throws IOException {
        for (List<String> row : expected("minted-ids.tsv")) {
            assertEquals(row.get(2), EntityValue.mint(row.get(0), row.get(1)).id(), row.toString());
        }
    }

    /** That release read "$1.50" and "41.5°" in a sheet as text, and knew no currency. */
    @Test
    void modelsFromBeforeMoneyWasTypedGiveTheirFacts() throws IOException {
        Path money = FIXTURES.resolve("money");
        Path films = Path.of("src/test/resources/inputs/money-currencies");
        Path filled = folder.resolve("filled.csv");

        Sample.okele(
                        "enrich",
                        "--kb",
                        money.resolve("tales.csv"),
                        "--pages",
                        money.resolve("pages"),
                        "--model",
                        money.resolve("tales.model"),
                        "--out",
                        filled)
                .succeeded();
        String facts = Sample.okele(
                        "enrich",
                        "--kb",
                        films.resolve("kb.ttl"),
                        "--pages",
                        films.resolve("pages"),
                        "--model",
                        money.resolve("films.model"))
                .succeeded()
                .out();

        assertTrue(Files.readString(filled).contains("Bram Tale,6500000,$6.50,46.5°,6%,"));
        assertTrue(facts.contains("Harbour_of_Moths\thttps://kb.example/ontology/budget\t21000000\t"), facts);
    }
}
