package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pages whose addresses hold a secret, through every command that writes an address. */
class SecretsCommandsTest {
    private static final String SECRET = "zq81XvhushW0";
    private static final int ALL = Tarns.POPULAR + 2;
    private static final int LAST = ALL - 1;

    @TempDir
    Path folder;

    /** It has no page for a request without the token. */
    @AutoClose
    final WebSite site = new WebSite(uri -> String.valueOf(uri.getQuery()).endsWith("&access_token=" + SECRET)
            ? uri.getPath().equals("/list") ? list() : page(number(uri))
            : null);

    private Path kb;

    private static int number(URI address) {
        return Integer.parseInt(address.getQuery().replaceAll("^page=|&.*", ""));
    }

    private static String page(int tarn) {
        return "<h1>" + Tarns.name(tarn) + "</h1><table><tr><th>Depth<td>" + Tarns.depth(tarn)
                + " m<td>https://tarns.example/?api_key=" + SECRET + "</table>";
    }

    private static String list() {
        return IntStream.range(0, ALL)
                .mapToObj(tarn -> "<tr><td>" + Tarns.name(tarn) + "<td>" + Tarns.depth(tarn) + " m")
                .collect(Collectors.joining("", "<h1>Tarns</h1><table><tr><th>Tarn<th>Depth", "</table>"));
    }

    @BeforeEach
    void writeKnowledgeBase() throws IOException {
        kb = Files.writeString(folder.resolve("kb.ttl"), Tarns.turtle(ALL));
    }

    /** Runs a command, and checks its output, its messages and its log. */
    private static Sample.Run okele(List<Object> source, Object... command) {
        List<Object> arguments = Lists.newArrayList(command);
        arguments.addAll(source);
        PrintStream standard = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            Sample.Run run = Sample.okele(arguments.toArray());
            String written = run.out() + run.err() + log.toString(StandardCharsets.UTF_8);
            assertFalse(written.contains(SECRET), written);
            return run;
        } finally {
            System.setErr(standard);
        }
    }

    private void assertCitedWithoutSecret(List<Object> source, String address) throws IOException {
        assertTrue(okele(source, "enrich").succeeded().out().contains(address));
        assertTrue(okele(source, "extract").succeeded().out().contains(address));
        Path triples = Files.writeString(
                folder.resolve("triples.tsv"),
                "subject\tpredicate\tobject\n" + Tarns.depthRow(LAST).strip());
        assertTrue(okele(source, "verify", triples).succeeded().out().contains(address));
        for (String format : List.of("csv", "jsonl", "nq", "trig", "ru", "html")) {
            Path out = folder.resolve("facts." + format);
            okele(source, "enrich", "--out", out).succeeded();
            String text = Files.readString(out);
            assertTrue(text.contains("page") && !text.contains(SECRET), format);
        }
        Path model = folder.resolve("tarns.model");
        okele(source, "learn", "--out", model).succeeded();
        assertFalse(Files.readString(model, StandardCharsets.ISO_8859_1).contains(SECRET));
        okele(List.of(), "inspect", model).succeeded();
    }

    private List<Object> live() throws IOException {
        Path urls = Files.write(
                folder.resolve("urls.txt"),
                IntStream.rangeClosed(0, ALL)
                        .mapToObj(i ->
                                site.url((i == ALL ? "/list" : "/item") + "?page=" + i + "&access_token=" + SECRET))
                        .toList());
        return List.of(
                "--kb",
                kb,
                "--urls",
                urls,
                "--cache",
                folder.resolve("cache"),
                "--contact",
                "me@example.org",
                "--delay",
                "0");
    }

    @Test
    void aPageIsFetchedWithItsTokenAndCitedWithoutIt() throws IOException {
        String address = site.url("/item?page=" + LAST);
        assertCitedWithoutSecret(live(), address);
        List<Object> warc = List.of("--kb", kb, "--pages", folder.resolve("cache"), "--index", folder.resolve("index"));
        assertCitedWithoutSecret(warc, address);
    }

    @Test
    void aCanonicalLinkLosesItsPassword() throws IOException {
        Path pages = Files.createDirectory(folder.resolve("pages"));
        for (int tarn = 0; tarn < ALL; tarn++) {
            Files.writeString(
                    pages.resolve(tarn + ".html"),
                    "<link rel=canonical href='https://me:%s@tarns.example/page%d;jsessionid=%1$s#token=%1$s'>%s"
                            .formatted(SECRET, tarn, page(tarn)));
        }
        assertCitedWithoutSecret(List.of("--kb", kb, "--pages", pages), "https://tarns.example/page" + LAST);
    }

    @Test
    void aFailureOrAMistakeIsReportedWithoutIt() throws IOException {
        site.status = 503;
        site.affected = uri -> number(uri) == LAST;
        Sample.Run failed = okele(live(), "enrich");
        assertTrue(failed.err().contains(site.url("/item?page=" + LAST) + ": HTTP 503"), failed.err());

        String address = site.url("/map.xml?api_key=" + SECRET);
        for (List<String> mistake : List.of(
                List.of("--sitemap", address),
                List.of("--sitemap", address.replace("http", "ftp")),
                List.of("--wiki", address + " x"),
                List.of("--no-such-option", address))) {
            assertEquals(
                    2, okele(live(), "enrich", mistake.get(0), mistake.get(1)).status());
        }
    }

    @Test
    void theSourcesInAFileOfClaimsOrOfFactsLoseIt() throws IOException {
        String address = "https://tarns.example/osk?password=" + SECRET;
        Path claims = Files.writeString(
                folder.resolve("claims.tsv"), "subject\tpredicate\tobject\tsource\nOsk\tdepth\t12\t" + address);
        Path report = folder.resolve("sources.tsv");
        Sample.Run fused = okele(List.of(), "fuse", claims, "--explain", "--source-report", report);
        assertTrue(fused.out().contains("https://tarns.example/osk"), fused.out() + fused.err());
        assertFalse(Files.readString(report).contains(SECRET));

        Path facts = Files.writeString(
                folder.resolve("facts.tsv"),
                "subject\tpredicate\tobject\tprobability\tsources\nOsk\tdepth\t12\t0.9\t" + address);
        Path page = Files.writeString(folder.resolve("other.html"), "<h1>Velm</h1>");
        Sample.Run verified = okele(List.of(), "verify", facts, "--extracted", facts, "--pages", page);
        assertTrue(verified.out().contains("https://tarns.example/osk"), verified.out() + verified.err());
    }
}
