package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.ObjectArrays;
import dev.okele.core.enrich.Outcome;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on an invented web, in which each port of the loopback address is a site. */
class WebCommandsTest {
    private static final int ON_VERTICAL_SITE = Tarns.POPULAR;
    private static final int ON_UNKNOWN_SITE = Tarns.POPULAR + 1;
    private static final int IN_LIST = Tarns.POPULAR + 2;
    private static final int IN_SNIPPET = Tarns.POPULAR + 3;
    private static final int NOWHERE = Tarns.POPULAR + 4;
    private static final int ALL = Tarns.POPULAR + 5;

    @TempDir
    Path folder;

    @AutoClose
    final WebSite gazetteer = new WebSite(uri ->
            uri.getPath().matches("/\\d+") ? page(Integer.parseInt(uri.getPath().substring(1))) : null);

    @AutoClose
    final WebSite club = new WebSite(uri -> switch (uri.getPath()) {
        case "/robots.txt" -> "User-agent: *\nDisallow: /members";
        case "/ours" -> page(ON_UNKNOWN_SITE);
        case "/list" ->
            "<h1>Tarns of the north</h1><table><tr><th>Tarn<th>Depth" + "<tr><td>Ashe Pool<td>8 m<tr><td>"
                    + Tarns.name(IN_LIST) + "<td>" + Tarns.depth(IN_LIST) + " m<tr><td>Yew Pool<td>5 m</table>";
        default -> null;
    });

    @AutoClose
    final WebSite engine = new WebSite(this::search);

    private static String page(int tarn) {
        return "<title>" + Tarns.name(tarn) + "</title><h1>" + Tarns.name(tarn) + "</h1><table><tr><th>Depth<td>"
                + Tarns.depth(tarn) + " m<tr><th>Surveyed<td>" + Tarns.surveyed(tarn) + "</table>";
    }

    private String search(URI request) {
        String query = URLDecoder.decode(request.getRawQuery(), StandardCharsets.UTF_8);
        int tarn = IntStream.range(0, ALL)
                .filter(i -> query.contains(Tarns.name(i)))
                .findFirst()
                .orElseThrow();
        String name = Tarns.name(tarn);
        String hit = "{\"url\": \"%s\", \"title\": \"%s\", \"content\": \"%s\"}";
        String results = switch (tarn) {
            case ON_VERTICAL_SITE -> query.contains("site:") ? hit.formatted(gazetteer.url("/" + tarn), name, "") : "";
            case ON_UNKNOWN_SITE -> hit.formatted(club.url("/ours"), name, "");
            case IN_LIST -> hit.formatted(club.url("/list"), "Tarns of the north", "");
            case IN_SNIPPET ->
                hit.formatted(
                        club.url("/members/1"),
                        name,
                        name + " has a depth of " + Tarns.depth(tarn) + " m. It was surveyed in 18...");
            case NOWHERE -> "";
            default -> hit.formatted(gazetteer.url("/" + tarn), name, "");
        };
        return "{\"results\": [" + results + "]}";
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private Sample.Run offline(String command, String... more) throws IOException {
        return Sample.okele((Object[]) ObjectArrays.concat(
                new String[] {
                    command,
                    "--kb",
                    file("kb.ttl", Tarns.turtle(ALL)),
                    "--cache",
                    folder.resolve("cache").toString()
                },
                more,
                String.class));
    }

    private Sample.Run live(String command, String... more) throws IOException {
        String[] options = {
            "--searxng", engine.url(""), "--contact", "me@example.org", "--delay", "0", "--allow-host", "127.0.0.1"
        };
        return offline(command, ObjectArrays.concat(options, more, String.class));
    }

    @Test
    void factsComeFromAVerticalSiteAnUnknownSiteAListAndASnippet() throws IOException {
        Sample.Run run = live("enrich");

        assertEquals(0, run.status(), run.err());
        for (int tarn : List.of(ON_VERTICAL_SITE, ON_UNKNOWN_SITE, IN_LIST, IN_SNIPPET)) {
            assertTrue(run.out().contains(Tarns.depthRow(tarn)), tarn + run.out() + run.err());
        }
        assertFalse(run.out().contains(Tarns.id(IN_SNIPPET) + "\t" + Tarns.BASE + "surveyed"), run.out());
        assertTrue(run.err().contains("no page is about it (" + Tarns.name(NOWHERE) + ")"), run.err());
        Sample.Run again = live("enrich", "--threads", "1");
        assertEquals(run.out(), again.out());
        assertTrue(again.err().contains("(0 requests; 1 more closed"), again.err());
    }

    @Test
    void aSavedModelSearchesItsVerticalSitesWhateverTheBatch() throws IOException {
        String model = folder.resolve("tarns.okele").toString();
        assertEquals(0, live("learn", "--out", model).status());
        String one = file("one.txt", Tarns.id(ON_VERTICAL_SITE));

        Sample.Run alone = live("enrich", "--model", model, "--entities", one);

        assertTrue(alone.out().contains(Tarns.depthRow(ON_VERTICAL_SITE)), alone.err());
        assertTrue(live("enrich").out().startsWith(alone.out()));
    }

    @Test
    void aFailureASpentBudgetAndARefusalAreEachToldApart() throws IOException {
        String model = folder.resolve("tarns.okele").toString();
        live("learn", "--out", model);
        club.status = 500;

        Sample.Run failed = live("enrich", "--model", model);
        assertEquals(1, failed.status());
        assertTrue(
                failed.out().contains(Tarns.depthRow(ON_VERTICAL_SITE))
                        && failed.err().contains(Outcome.FAILED.description() + " (" + Tarns.name(ON_UNKNOWN_SITE)),
                failed.err());
        assertEquals(
                failed.out(),
                offline("enrich", "--model", model, "--searxng", engine.url(""), "--offline")
                        .out());
        assertEquals(1, live("extract", "--model", model).status());

        Sample.Run spent = live("enrich", "--model", model, "--budget", "0,0,9");
        assertTrue(spent.status() == 0 && spent.err().contains("5 entities: its budget"), spent.err());

        engine.status = 403;
        for (String command : List.of("enrich", "extract")) {
            Sample.Run refused = live(command, "--model", model, "--max-age", "0");
            assertTrue(refused.status() == 2 && refused.err().contains("search.formats"), refused.err());
        }

        engine.status = 500;
        byte[] earlier = Files.readAllBytes(Path.of(model));
        assertEquals(
                1,
                live("learn", "--out", model, "--max-age", "0", "--bar-domains", "spam.example")
                        .status());
        assertArrayEquals(earlier, Files.readAllBytes(Path.of(model)));
    }

    @Test
    void theReviewPageAsksNoFailedSiteAgain() throws IOException {
        String triples = file(
                "triples.tsv",
                "subject\tpredicate\tobject\n" + Tarns.depthRow(IN_SNIPPET).strip() + "\n");
        club.status = 500;
        for (List<String> command : List.of(List.of("enrich"), List.of("verify", triples))) {
            List<Integer> requests = new ArrayList<>();
            for (String out : List.of("facts.tsv", "review.html")) {
                club.requests.set(0);
                Stream<String> options = Stream.of(
                        "--out", folder.resolve(out).toString(), "--threads", "1", "--bar-domains", "spam.example");
                live(
                        command.get(0),
                        Stream.concat(command.stream().skip(1), options).toArray(String[]::new));
                requests.add(club.requests.get());
            }
            assertTrue(requests.get(0) > 0);
            assertEquals(requests.get(0), requests.get(1), command.get(0));
            assertTrue(Files.readString(folder.resolve("review.html")).contains("has a depth of"));
        }
    }

    @Test
    void verifySearchesAsEnrichDoes() throws IOException {
        String triples = file(
                "triples.tsv",
                "subject\tpredicate\tobject\n"
                        + Tarns.depthRow(ON_VERTICAL_SITE).strip() + "\n");

        Sample.Run run = live("verify", triples);

        assertTrue(
                run.out().contains("\tsupported\t") && run.out().contains(gazetteer.url("/")), run.out() + run.err());
        assertTrue(live("verify", triples, "--budget", "0,0,9").out().contains("\tbudget-spent\t"));
    }

    @Test
    void aListAsASpreadsheetSavesItIsReadBesideSavedPages() throws IOException {
        Path urls = Files.writeString(
                folder.resolve("urls.csv"),
                "URL;\r\n;\r\n \"" + club.url("/list") + "\";\r\n",
                StandardCharsets.UTF_16);

        Sample.Run run = offline(
                "enrich",
                "--urls",
                urls.toString(),
                "--pages",
                file("saved.html", page(NOWHERE)),
                "--contact",
                "me@example.org",
                "--delay",
                "0");

        assertTrue(
                run.out().contains(Tarns.depthRow(IN_LIST)) && run.out().contains(Tarns.depthRow(NOWHERE)),
                run.out() + run.err());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--offline|name the pages",
                "--searxng ENGINE|needs --contact",
                "--searxng ENGINE --contact me|email address or a URL",
                "--searxng ENGINE --offline|no such cache",
                "--searxng ENGINE --contact a@b --budget 5|three whole numbers",
                "--searxng ENGINE --contact a@b --delay -1|--delay must be",
                "--searxng ENGINE --contact a@b --timeout 0|--timeout must be",
                "--wiki ENGINE --contact a@b|api.php",
                "--urls LIST --contact a@b|line 2: 'club.example/list' must be an http"
            })
    void badSettingsAreRefusedBeforeAnyRequest(String options, String message) throws IOException {
        String list = file("urls.txt", engine.url("") + "\nclub.example/list\n");
        Map<String, String> values = Map.of("ENGINE", engine.url(""), "LIST", list);

        Sample.Run run = offline(
                "enrich",
                Splitter.on(' ')
                        .splitToStream(options)
                        .map(word -> values.getOrDefault(word, word))
                        .toArray(String[]::new));

        assertTrue(run.status() == 2 && run.err().contains(message), run.err());
        assertEquals(0, engine.requests.get());
        assertFalse(Files.exists(folder.resolve("cache")));
    }
}
