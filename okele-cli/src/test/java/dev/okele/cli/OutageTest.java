package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two sites disagree on one tarn, and the one that is right fails. No address tells which tarn a page is about. */
class OutageTest {
    private static final int DISPUTED = 15;
    private static final int AGREED = 14;
    private static final int ALL = 16;
    private static final int WRONG_DEPTH = 999;
    private static final String WRONG_ROW = Tarns.id(DISPUTED) + "\t" + Tarns.BASE + "depth\t" + WRONG_DEPTH + "\t";
    private static final String SURVEYED_ROW = Tarns.id(DISPUTED) + "\t" + Tarns.BASE + "surveyed\t";

    @TempDir
    Path folder;

    /** Always right, and silent on the dates. */
    @AutoClose
    final WebSite survey =
            new WebSite(uri -> item(uri, tarn -> "<table><tr><th>Depth<td>" + Tarns.depth(tarn) + " m</table>"));

    /** Wrong on one example, and on the disputed tarn. */
    @AutoClose
    final WebSite guide = new WebSite(uri -> item(
            uri,
            tarn -> "<p>A walk for a fine day.<dl><dt>Depth<dd>"
                    + (tarn == DISPUTED ? WRONG_DEPTH : tarn == 3 ? 500 : Tarns.depth(tarn)) + " m<dt>Surveyed<dd>"
                    + Tarns.surveyed(tarn) + "</dl>"));

    @AutoClose
    final WebSite engine = new WebSite(this::search);

    private final List<Object> sources = new ArrayList<>();
    private String cache = "cache";

    private static String item(URI uri, IntFunction<String> facts) {
        if (!uri.getPath().equals("/item")) {
            return null;
        }
        int tarn = Integer.parseInt(uri.getQuery().substring("page=".length()));
        return "<title>" + Tarns.name(tarn) + "</title><h1>" + Tarns.name(tarn) + "</h1>" + facts.apply(tarn);
    }

    private String search(URI request) {
        if (request.getPath().equals("/sitemap.xml")) {
            return pagesOf(survey).collect(Collectors.joining("\n"));
        }
        String query = URLDecoder.decode(request.getRawQuery(), StandardCharsets.UTF_8);
        return IntStream.range(0, ALL)
                .filter(tarn -> query.contains(Tarns.name(tarn)))
                .boxed()
                .flatMap(tarn -> Stream.of(survey, guide)
                        .map(site -> "{\"url\": \"%s\", \"title\": \"%s\", \"content\": \"%2$s has a depth of %d m.\"}"
                                .formatted(
                                        site.url("/item?page=" + tarn),
                                        Tarns.name(tarn),
                                        site == guide && tarn == DISPUTED ? WRONG_DEPTH : Tarns.depth(tarn))))
                .collect(Collectors.joining(",", "{\"results\": [", "]}"));
    }

    private static Stream<String> pagesOf(WebSite site) {
        return IntStream.range(0, ALL).mapToObj(tarn -> site.url("/item?page=" + tarn));
    }

    private void list(WebSite... sites) throws IOException {
        Path urls = Files.write(
                folder.resolve("urls.txt"),
                Stream.of(sites).flatMap(OutageTest::pagesOf).toList());
        sources.clear();
        sources.addAll(List.of("--urls", urls));
    }

    private void searchInstead() {
        sources.clear();
        sources.addAll(List.of("--searxng", engine.url("")));
    }

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("kb.ttl"), Tarns.turtle(ALL));
        list(survey, guide);
    }

    private Sample.Run run(Object... command) {
        List<Object> arguments = Lists.newArrayList(command);
        arguments.addAll(sources);
        arguments.addAll(List.of("--kb", folder.resolve("kb.ttl"), "--cache", folder.resolve(cache)));
        arguments.addAll(List.of("--contact", "me@example.org", "--delay", "0", "--allow-host", "127.0.0.1"));
        return Sample.okele(arguments.toArray());
    }

    private Path learn(String... options) {
        Path model = folder.resolve("tarns.model");
        run(Stream.concat(Stream.of("learn", "--out", model), Stream.of(options))
                        .toArray())
                .succeeded();
        cache = "another cache";
        return model;
    }

    private static void failOn(WebSite site, int tarn, int status) {
        site.status = status;
        site.affected = uri -> ("page=" + tarn).equals(uri.getQuery());
    }

    private static void assertRight(Sample.Run run) {
        assertEquals(0, run.status(), run.err());
        assertTrue(run.out().contains(Tarns.depthRow(DISPUTED)), run.out());
    }

    private static void assertListed(Sample.Run run, String failure) {
        assertEquals(1, run.status(), run.out() + run.err());
        assertTrue(run.err().contains(failure), run.err());
    }

    private static void assertHeldBack(Sample.Run run, String failure) {
        assertFalse(run.out().contains(WRONG_ROW), run.out() + run.err());
        assertListed(run, failure);
    }

    @ParameterizedTest
    @ValueSource(ints = {503, 403})
    void aValueThatTheFailedPageCouldHaveOutvotedIsHeldBackUntilItIsRead(int status) {
        failOn(survey, DISPUTED, status);
        Sample.Run failed = run("enrich");
        assertHeldBack(failed, survey.url("/item?page=15") + ": HTTP " + status);
        assertTrue(failed.out().contains(SURVEYED_ROW) && failed.out().contains(Tarns.depthRow(AGREED)), failed.out());
        assertEquals(failed.out(), run("enrich", "--threads", "1").out());
        Sample.Run offline = run("enrich", "--offline");
        assertHeldBack(offline, "HTTP " + status);
        assertEquals(failed.out(), offline.out());

        survey.status = 200;
        assertRight(run("enrich"));
    }

    @Test
    void aValueThatTheFailedSiteCouldNotHaveOutvotedComesOut() {
        failOn(guide, DISPUTED, 503);
        Sample.Run run = run("enrich");
        assertListed(run, guide.url("/item?page=15"));
        assertTrue(run.out().contains(Tarns.depthRow(DISPUTED)), run.out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "majority", "okele", "accu"})
    void aSavedModelHoldsBackWhateverTheBatch(String truthModel) throws IOException {
        Path model = learn("--truth-model", truthModel);
        survey.status = 403;
        Path one = Files.writeString(folder.resolve("one.txt"), Tarns.id(DISPUTED));
        Sample.Run alone = run("enrich", "--model", model, "--entities", one);
        assertHeldBack(alone, survey.url("/item"));
        assertTrue(alone.out().contains(SURVEYED_ROW), alone.out());
        assertEquals(
                alone.out().lines().skip(1).toList(),
                run("enrich", "--model", model)
                        .out()
                        .lines()
                        .filter(row -> row.startsWith(Tarns.id(DISPUTED)))
                        .toList());

        survey.status = 200;
        assertRight(run("enrich", "--model", model));
    }

    @Test
    void aHeldBackValueIsAmongTheRejected() throws IOException {
        failOn(survey, DISPUTED, 503);
        Path page = folder.resolve("review.html");
        assertListed(run("enrich", "--out", page), "HTTP 503");
        assertTrue(Files.readString(page).contains(WRONG_DEPTH + " m"));
        String row = run("enrich", "--min-probability", "0")
                .out()
                .lines()
                .filter(line -> line.startsWith(WRONG_ROW))
                .findFirst()
                .orElseThrow();
        assertTrue(row.matches(".*\t0\\.[0-4]\\d*\t.*"), row);
    }

    @Test
    void aSiteThatIsDownFromTheStartCouldHaveStatedAnything() {
        survey.close();
        assertHeldBack(run("enrich"), survey.url("/item"));
    }

    @Test
    void aModelLearnedInAnOutageSaysSoAndHoldsBack() {
        survey.status = 503;
        Path model = folder.resolve("tarns.model");
        assertListed(run("learn", "--out", model), "HTTP 503");
        assertHeldBack(run("enrich", "--model", model), "HTTP 503");
        survey.status = 200;
        Sample.Run later = run("enrich", "--model", model);
        assertHeldBack(later, "learn again");
        assertTrue(later.out().contains(Tarns.depthRow(AGREED)), later.out());

        run("learn", "--out", model).succeeded();
        assertRight(run("enrich", "--model", model));
    }

    @Test
    void aFailureWhileLearningIsListedThoughNoEntityMeetsIt() {
        searchInstead();
        failOn(survey, 2, 503);
        Sample.Run run = run("enrich");
        assertListed(run, survey.url("/item?page=2"));
        assertTrue(run.out().contains(Tarns.depthRow(DISPUTED)), run.out());
        assertListed(run("extract"), survey.url("/item?page=2"));
    }

    @Test
    void aHitThatFailsHoldsBack() {
        searchInstead();
        failOn(survey, DISPUTED, 403);
        assertHeldBack(run("enrich"), survey.url("/item?page=15"));
    }

    @Test
    void aSearchOrASitemapThatFailsMayHideAnySite() throws IOException {
        Path model = learn();
        engine.status = 503;
        list(guide);
        assertHeldBack(run("enrich", "--model", model, "--searxng", engine.url("")), "HTTP 503");
        assertHeldBack(run("enrich", "--model", model, "--sitemap", engine.url("/sitemap.xml")), "sitemap.xml");
        engine.status = 200;
        assertRight(run("enrich", "--model", model, "--sitemap", engine.url("/sitemap.xml")));
    }

    @Test
    void aRefusalDoesNotHideTheGoodCopy() {
        Sample.Run first = run("enrich");
        assertRight(first);
        survey.status = 403;
        assertHeldBack(run("enrich", "--max-age", "0"), "HTTP 403");
        assertEquals(first.out(), run("enrich", "--offline").succeeded().out());
        assertEquals(first.out(), run("enrich").succeeded().out());
    }

    @Test
    void aSiteThatAlwaysRefusesIsOnlyCounted() {
        survey.status = 403;
        for (String requests : List.of("(34 requests; ", "(0 requests; ")) {
            Sample.Run run = run("enrich").succeeded();
            assertTrue(run.err().contains(requests + ALL + " more closed"), run.err());
            assertTrue(run.out().contains(Tarns.depthRow(AGREED)), run.out());
        }
    }

    @Test
    void aSiteThatAModelKnowsOnlyFromSnippetsHasServedNoPage() {
        searchInstead();
        survey.status = 403;
        Path model = learn();
        Sample.Run run = run("enrich", "--model", model).succeeded();
        assertTrue(run.out().contains(survey.url("/item?page=" + AGREED)), run.out());
    }

    @Test
    void verifyHoldsBackTheVerdictsThatTheFailedSiteCouldHaveTurned() throws IOException {
        List<String> rows = List.of(WRONG_ROW, Tarns.depthRow(DISPUTED), Tarns.depthRow(AGREED));
        Path triples = Files.writeString(
                folder.resolve("triples.tsv"),
                rows.stream().map(String::strip).collect(Collectors.joining("\n", "subject\tpredicate\tobject\n", "")));
        failOn(survey, DISPUTED, 503);
        Sample.Run failed = run("verify", triples);
        assertEquals(List.of("failed", "failed", "supported"), verdicts(failed), failed.out());
        assertListed(failed, survey.url("/item?page=15"));

        survey.status = 200;
        Sample.Run whole = run("verify", triples).succeeded();
        assertEquals(List.of("contradicted", "supported", "supported"), verdicts(whole), whole.out());

        cache = "another cache";
        survey.close();
        Sample.Run down = run("verify", triples);
        assertEquals(List.of("failed", "failed", "failed"), verdicts(down), down.out());
    }

    private static List<String> verdicts(Sample.Run run) {
        return run.out().lines().skip(1).map(row -> row.split("\t", -1)[4]).toList();
    }

    @Test
    void everyOtherCommandListsTheFailure() throws IOException {
        Path known = Files.writeString(
                folder.resolve("known.tsv"),
                IntStream.range(0, ALL)
                        .mapToObj(tarn -> Tarns.name(tarn) + "\tdepth\t" + Tarns.depth(tarn) + " m\n")
                        .collect(Collectors.joining("", "subject\tpredicate\tobject\n", "")));
        failOn(survey, DISPUTED, 503);
        String failure = survey.url("/item?page=15") + ": HTTP 503";
        assertListed(run("extract"), failure);
        assertListed(run("evaluate", "enrichment"), failure);
        assertListed(run("evaluate", "verification", known), failure);
        searchInstead();
        assertListed(run("evaluate", "verification", known), failure);
    }
}
