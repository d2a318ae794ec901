package dev.okele.extract.pages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms that crawlers give their records. {@link WgetTest} has the real program write them. */
class WarcFormsTest {
    private static final String HTML = "200 OK\r\nContent-Type: text/html";

    @TempDir
    Path folder;

    static String record(String type, String path, int year, String fields, String block) {
        return "WARC/1.0\r\nWARC-Type: " + type + "\r\nWARC-Record-ID: <urn:test:" + path + year + ">\r\nWARC-Date: "
                + year
                + "-01-01T00:00:00Z\r\nWARC-Target-URI: <https://a.example/" + path + ">\r\n" + fields
                + "Content-Length: "
                + block.length() + "\r\n\r\n" + block + "\r\n\r\n";
    }

    static String response(String path, String head, String body) {
        return record("response", path, 2020, "", "HTTP/1.1 " + head + "\r\n\r\n" + body);
    }

    static String gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(StandardCharsets.ISO_8859_1));
        }
        return packed.toString(StandardCharsets.ISO_8859_1);
    }

    private static String chunk(String text) {
        return Integer.toHexString(text.length()) + "\r\n" + text + "\r\n";
    }

    /** Each page as its path, year and text, and each skipped one as "skipped" and its path. */
    private Set<String> read(String... files) throws IOException {
        for (int i = 0; i < files.length; i++) {
            Files.writeString(folder.resolve(i + ".warc"), files[i], StandardCharsets.ISO_8859_1);
        }
        try (PageIndex index = PageIndex.open(folder, new Workers(1))) {
            return Stream.concat(
                            index.candidates(Entity.builder("e").label("Osk").build()).stream()
                                    .map(page -> page.url() + " "
                                            + page.retrieved()
                                                    .orElseThrow()
                                                    .toString()
                                                    .substring(0, 4) + " "
                                            + page.document().text()),
                            index.skipped().stream().map(page -> "skipped " + page.address()))
                    .map(line -> line.replace("https://a.example/", ""))
                    .collect(Collectors.toSet());
        }
    }

    @Test
    void bodiesAreUnchunkedAndUnpacked() throws IOException {
        String chunked = HTML + "\r\nTransfer-Encoding: chunked";

        assertEquals(
                Set.of(
                        "chunked 2020 Osk 120",
                        "both 2020 Osk 120",
                        "common-crawl 2020 Osk 120",
                        "stale-header 2020 Osk 120"),
                read(response("chunked", chunked, chunk("Osk 1") + chunk("20") + chunk(""))
                        + response("both", chunked + "\r\nContent-Encoding: gzip", chunk(gzip("Osk 120")) + chunk(""))
                        + response(
                                "common-crawl",
                                HTML
                                        + "\r\nX-Crawler-Content-Encoding: gzip\r\nX-Crawler-Transfer-Encoding: chunked\r\nContent-Length: 7",
                                "Osk 120")
                        + response("stale-header", chunked, "<p>Osk 120")));
    }

    @Test
    void aDeflatedBodyIsUnpacked() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write("Osk 120".getBytes(StandardCharsets.UTF_8));
        }

        assertEquals(
                Set.of("1 2020 Osk 120"),
                read(response(
                        "1", HTML + "\r\nContent-Encoding: deflate", packed.toString(StandardCharsets.ISO_8859_1))));
    }

    @Test
    void halfAPageIsSkippedAndTheNextIsRead() throws IOException {
        String packed = gzip("Osk 120");

        assertEquals(
                Set.of(
                        "skipped short",
                        "skipped chunk",
                        "skipped gzip",
                        "skipped marked",
                        "skipped unknown",
                        "whole 2020 Osk"),
                read(response("short", HTML + "\r\nContent-Length: 7", "Osk 1")
                        + response("chunk", HTML + "\r\nTransfer-Encoding: chunked", chunk("Osk 1"))
                        + response(
                                "gzip", HTML + "\r\nContent-Encoding: gzip", packed.substring(0, packed.length() - 11))
                        + record(
                                "response",
                                "marked",
                                2020,
                                "WARC-Truncated: length\r\n",
                                "HTTP/1.1 " + HTML + "\r\n\r\nOsk 1")
                        + response("unknown", HTML + "\r\nContent-Encoding: br", "Osk 1")
                        + response("whole", HTML, "Osk")));
    }

    @Test
    void whatIsNoPageIsPassedOverSilently() throws IOException {
        assertEquals(
                Set.of("saved 2020 Osk"),
                read(record("warcinfo", "info", 2020, "", "software: Osk")
                        + record("request", "moved", 2020, "", "GET /Osk HTTP/1.1\r\n\r\n")
                        + response("moved", "301 Moved\r\nLocation: /saved\r\nContent-Type: text/html", "Osk")
                        + response("error", "500 Error\r\nContent-Type: text/html", "Osk")
                        + response("part", "206 Partial Content\r\nContent-Type: text/html", "Osk")
                        + response("picture", "200 OK\r\nContent-Type: image/png", "Osk")
                        + response("robots.txt", "200 OK\r\nContent-Type: text/plain", "Osk")
                        + record("metadata", "meta", 2020, "", "title: Osk")
                        + record("resource", "log", 2020, "Content-Type: text/plain\r\n", "Osk")
                                .replace("https:", "metadata:")
                        + record("resource", "saved", 2020, "Content-Type: text/html\r\n", "Osk")));
    }

    @Test
    void aRevisitGivesItsOriginalFromAnyFile() throws IOException {
        String head = "HTTP/1.1 " + HTML + "\r\n\r\n";
        String revisits = record("revisit", "a", 2022, "WARC-Refers-To: <urn:test:a2020>\r\n", head)
                + record("revisit", "copy", 2022, "WARC-Payload-Digest: sha1:AAAA\r\n", "")
                + record(
                        "revisit",
                        "b",
                        2022,
                        "WARC-Refers-To-Date: 2020-01-01T00:00:00Z\r\n",
                        "HTTP/1.1 304 Not Modified\r\n\r\n")
                + record("revisit", "lost", 2022, "WARC-Refers-To: <urn:test:elsewhere>\r\n", head)
                + record("revisit", "logo", 2022, "", "HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\r\n");
        String originals = record("response", "a", 2020, "WARC-Payload-Digest: sha1:AAAA\r\n", head + "Osk right")
                + record("response", "a", 2021, "", head + "Osk vandalised")
                + response("b", HTML, "Osk");

        assertEquals(
                Set.of("a 2022 Osk right", "copy 2022 Osk right", "b 2022 Osk", "skipped lost"),
                read(revisits, originals));
    }

    @Test
    void aRecordWithAWrongChecksumIsNotUsed() throws IOException {
        StringBuilder damaged = new StringBuilder(gzip(response("2", HTML, "Osk 2")));
        damaged.setCharAt(damaged.length() - 8, (char) (damaged.charAt(damaged.length() - 8) ^ 1));

        Set<String> pages = read(gzip(response("1", HTML, "Osk 1")) + damaged);

        assertTrue(
                pages.containsAll(Set.of("1 2020 Osk 1", "skipped 2")) && !pages.contains("2 2020 Osk 2"),
                pages.toString());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatIsCutAnywhereGivesItsWholeRecordsAndSaysSo(boolean isPacked) throws IOException {
        String whole = response("1", HTML, "Osk 1");
        String next = response("2", HTML, "Osk 123456789");
        String first = isPacked ? gzip(whole) : whole;
        String second = isPacked ? gzip(next) : next;
        Path file = folder.resolve("cut.warc");

        for (int length = 1; length < second.length(); length++) {
            Files.writeString(file, first + second.substring(0, length), StandardCharsets.ISO_8859_1);
            List<SkippedPage> skipped = new ArrayList<>();
            List<String> texts = new ArrayList<>();
            try (Crawl crawl = new Crawl(SavedPages.at(file), skipped::add)) {
                crawl.forEachRemaining(page -> texts.add(new String(page.bytes(), StandardCharsets.UTF_8)));
            }
            // The JDK takes up to 18 bytes after a gzip member for padding.
            boolean isTold = !skipped.isEmpty() || (isPacked && length <= 18);
            assertTrue(
                    texts.equals(List.of("Osk 1", "Osk 123456789")) || (texts.equals(List.of("Osk 1")) && isTold),
                    length + " " + texts + " " + skipped);
        }
    }

    @Test
    void aPackedBodyThatTheCrawlerCutShortIsReportedAsSuch() throws IOException {
        String http = "HTTP/1.1 " + HTML + "\r\nContent-Encoding: gzip\r\n\r\n"
                + gzip("Osk 120").substring(0, 14);
        Files.writeString(
                folder.resolve("0.warc"),
                record("response", "marked", 2020, "WARC-Truncated: length\r\n", http) + response("whole", HTML, "Osk"),
                StandardCharsets.ISO_8859_1);

        try (PageIndex index = PageIndex.open(folder)) {
            assertEquals(
                    List.of(new SkippedPage("https://a.example/marked", "the crawler cut it short")), index.skipped());
        }
    }
}
