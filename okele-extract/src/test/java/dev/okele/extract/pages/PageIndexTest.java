package dev.okele.extract.pages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.InputException;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Translation;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Span;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageIndexTest {
    @TempDir
    Path folder;

    private static Entity named(String name) {
        return Entity.builder("e").label(name).build();
    }

    private static List<String> urls(PageSource pages, String name) {
        return pages.candidates(named(name)).stream().map(Page::url).toList();
    }

    private static String response(String url, String date, String headers, String body) {
        String http = "HTTP/1.1 " + headers + "\r\n\r\n" + body;
        return "WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:test:" + url.hashCode() + ">\r\nWARC-Date: "
                + date
                + "T00:00:00Z\r\nWARC-Target-URI: " + url
                + "\r\nContent-Type: application/http;msgtype=response\r\nContent-Length: "
                + http.length() + "\r\n\r\n" + http + "\r\n\r\n";
    }

    private static String html(String url, String date, String body) {
        return response(url, date, "200 OK\r\nContent-Type: text/html; charset=windows-1252", body);
    }

    private Path warc(String records) throws IOException {
        Path file = folder.resolve("crawl.warc.gz");
        OutputFiles.write(file, out -> out.write(records.getBytes(StandardCharsets.ISO_8859_1)));
        return file;
    }

    @Test
    void aWarcGivesTheLatestCaptureOfEachHtmlPage() throws IOException {
        Path file = warc(html("https://a.example/1", "2024-01-01", "<h1>Brévanne</h1>new")
                + html("https://a.example/1", "2020-01-01", "<h1>Brévanne</h1>old")
                + response("https://a.example/2", "2024-01-01", "404 Not Found\r\nContent-Type: text/html", "Brévanne")
                + response("https://a.example/3", "2024-01-01", "200 OK\r\nContent-Type: image/png", "Brévanne"));
        try (PageIndex index = PageIndex.open(file)) {
            List<Page> found = index.candidates(named("brevanne"));
            assertEquals(1, index.size());
            System.gc();
            assertEquals("Brévanne new", found.get(0).document().text());
            assertEquals(
                    Optional.of(Instant.parse("2024-01-01T00:00:00Z")),
                    found.get(0).retrieved());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Osk", "Öst Velm", "Velm Öst", "orl-7 x", "Ǆuma", "ﬁrth", "Новый Оск", "K9"})
    void aNameIsFoundAmongAnyOtherCharacters(String name) throws IOException {
        List<String> settings = List.of(
                "%s", "é %s é", "(%s)", "«%s»", "a—%s—b", "é<p>%s<p>x", "x".repeat(150) + " %s.", "@%s[", "`%s{");
        for (int i = 0; i < settings.size(); i++) {
            Files.createDirectory(folder.resolve("site" + i));
            Files.writeString(
                    folder.resolve("site" + i + "/with.html"),
                    "<meta charset=utf-8>" + settings.get(i).formatted(name));
            Files.writeString(
                    folder.resolve("site" + i + "/without.html"),
                    "<meta charset=utf-8>" + settings.get(i).formatted("é" + name + "z"));
        }

        try (PageIndex index = PageIndex.open(folder)) {
            assertEquals(
                    IntStream.range(0, settings.size())
                            .mapToObj(i -> "site" + i + "/with.html")
                            .collect(Collectors.toSet()),
                    Set.copyOf(urls(index, name)));
        }
    }

    @Test
    void aSavedPagesLinksStartFromItsBaseOnEveryParse() throws IOException {
        Files.writeString(
                folder.resolve("osk.html"),
                "<link rel=canonical href=https://a.example/peaks/osk><base href=../wiki/><h1>Osk</h1><a href=Velm>Velm</a>");

        try (PageIndex index = PageIndex.open(folder)) {
            Page page = index.candidates(named("Osk")).get(0);
            assertEquals(
                    Optional.of("https://a.example/wiki/Velm"), page.content().linkTarget("Velm", Span.NONE));
            assertEquals(
                    "https://a.example/wiki/Velm",
                    page.document().expectFirst("a").absUrl("href"));
        }
    }

    @Test
    void aWarcThatIsCutOffGivesItsWholeRecords() throws IOException {
        String second = html("https://a.example/2", "2024-01-01", "<h1>Velm</h1>" + "more ".repeat(50));
        Path file = Files.writeString(
                folder.resolve("cut.warc"),
                html("https://a.example/1", "2024-01-01", "<h1>Osk</h1>") + second.substring(0, second.length() - 100));
        try (PageIndex index = PageIndex.open(file)) {
            assertEquals(List.of("https://a.example/1"), urls(index, "Osk"));
            assertEquals(List.of(), urls(index, "Velm"));
            assertFalse(index.skipped().isEmpty());
        }
    }

    @Test
    void aSavedPageHasItsCanonicalAddressOrItsPath() throws IOException {
        Files.createDirectory(folder.resolve("site"));
        Files.writeString(
                folder.resolve("site/a.html"), "<link rel=canonical href='https://a.example/osk'><h1>Osk</h1>");
        Files.writeString(folder.resolve("site/b.HTM"), "<p>A ferry to Osk.");
        try (PageIndex index = PageIndex.open(folder)) {
            assertEquals(List.of("https://a.example/osk", "site/b.HTM"), urls(index, "Osk"));
        }
    }

    @Test
    void unreadablePagesAreCountedAndTheRestGoOn() throws IOException {
        Files.writeString(folder.resolve("good.html"), "<h1>Osk</h1>");
        Files.write(folder.resolve("broken.html.gz"), new byte[] {0x1f, (byte) 0x8b, 1, 2, 3});
        OutputFiles.write(folder.resolve("huge.html.gz"), out -> out.write(new byte[PageIndex.MAX_PAGE_BYTES + 1]));
        Files.writeString(folder.resolve("other.warc"), "no archive");
        try (PageIndex index = PageIndex.open(folder)) {
            assertEquals(List.of("good.html"), urls(index, "Osk"));
            assertEquals(3, index.skipped().size(), index.skipped().toString());
        }
    }

    @Test
    void charactersInANameAreTextNotQuerySyntax() throws IOException {
        Files.writeString(folder.resolve("a.html"), "<h1>M*A*S*H: \"AND\" (OR)</h1>");
        Files.writeString(folder.resolve("b.html"), "<h1>Mash</h1>");
        try (PageIndex index = PageIndex.open(folder)) {
            assertEquals(List.of("a.html"), urls(index, "M*A*S*H: \"AND\""));
            assertEquals(List.of(), urls(index, "*"));
        }
    }

    @Test
    void whatIsNoCrawlIsRefusedByName() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.doc"), "hello");
        for (Path path : List.of(folder.resolve("missing"), notes, folder)) {
            String message = assertThrows(InputException.class, () -> PageIndex.open(path))
                    .getMessage();
            assertTrue(message.startsWith(path + ": "), message);
        }
    }

    private PageIndex indexOf(String... pages) throws IOException {
        for (int i = 0; i < pages.length; i++) {
            Files.writeString(folder.resolve(i + ".html"), "<meta charset=utf-8>" + pages[i]);
        }
        return PageIndex.open(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "青岚塔, 这座青岚塔建于湖边",
        "ミズガネ, これはミズガネです",
        "가람솔, 가람솔은 작은 마을이다",
        "บ้านลมเย็น, ที่บ้านลมเย็นมีตลาด",
        "Orm 7, 新款Orm 7手机"
    })
    void aNameIsFoundInTextWithoutSpaces(String name, String text) throws IOException {
        try (PageIndex index = indexOf("<p>" + text, "<p>" + new StringBuilder(text).reverse())) {
            assertEquals(1, urls(index, name).size());
            assertTrue(urls(index, name).get(0).endsWith("0.html"));
        }
        assertEquals(
                1,
                urls(PageSource.of(List.of(Page.of("https://a.example/", "<p>" + text))), name)
                        .size());
    }

    @Test
    void everyTranslationIsSearchedForButAShortOneOnlyInHeadings() throws IOException {
        Entity.Builder mill = Entity.builder("e").label("Old Mill").translation(Translation.label("Or", "fr"));
        StringBuilder all = new StringBuilder("<p>");
        for (int i = 0; i < 400; i++) {
            mill.translation(Translation.label("Molen van " + i, "nl"));
            all.append(" Molen van ").append(i);
        }
        mill.translation(Translation.label("Старая мельница", "ru"));
        try (PageIndex index = indexOf(all.toString(), "<p>Старая мельница", "<h1>Or</h1>", "<p>this or that")) {
            Candidates found = index.search(mill.build());
            assertEquals(3, found.pages().size());
            assertTrue(found.pages().stream().noneMatch(page -> page.url().endsWith("3.html")));
            assertEquals(List.of(), found.limits());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1", "UTF-16"})
    void aPageIsParsedAgainAsItWasAtFirst(String charset) throws IOException {
        byte[] body = "<h1>Brévanne</h1>".getBytes(charset);
        Path file = warc(response(
                "https://a.example/1",
                "2024-01-01",
                "200 OK\r\nContent-Language: fr\r\nContent-Type: text/html; charset="
                        + (charset.equals("UTF-16") ? "utf-8" : charset),
                new String(body, StandardCharsets.ISO_8859_1)));
        try (PageIndex index = PageIndex.open(file)) {
            Page page = index.candidates(named("brevanne")).get(0);
            Page again = Page.of(page.url(), page.document().outerHtml());

            assertEquals("Brévanne", again.content().text());
            assertEquals("fr", again.content().languageTag());
        }
    }

    @Test
    void aPageThatTheCacheHasDroppedIsReadAgainUnlessItIsStillHeld() throws IOException {
        // A script is weighed at many times its size, so a few of these fill the cache.
        String script = "<script>" + " ".repeat(10 << 20) + "</script>";
        Files.writeString(folder.resolve("0.html"), "<h1>Brévanne</h1>");
        for (long i = 0; i <= Runtime.getRuntime().maxMemory() / (20L * script.length()); i++) {
            Files.writeString(folder.resolve("large" + i + ".html"), "<h1>Osk</h1>" + script);
        }
        try (PageIndex index = PageIndex.open(folder)) {
            Page held = index.candidates(named("brevanne")).get(0);
            assertFalse(index.candidates(named("Osk")).isEmpty());
            assertSame(held, index.candidates(named("brevanne")).get(0));

            WeakReference<Page> dropped = new WeakReference<>(held);
            held = null;
            assertFalse(index.candidates(named("Osk")).isEmpty());
            System.gc();
            assertTrue(dropped.refersTo(null));
            assertEquals(
                    "Brévanne",
                    index.candidates(named("brevanne")).get(0).content().text());
        }
    }

    @Test
    void pagesPastTheRoomOfATemporaryIndexAreReadAgainToo() throws IOException {
        // Together more than the 256 MB that are kept uncompressed.
        int pages = 18;
        byte[] comment = ("<!--" + " ".repeat(15 << 20) + "-->").getBytes(StandardCharsets.UTF_8);
        for (int i = 0; i < pages; i++) {
            Path page = Files.writeString(folder.resolve(i + ".html"), "<h1>Osk " + i + "</h1>");
            Files.write(page, comment, StandardOpenOption.APPEND);
        }
        try (PageIndex index = PageIndex.open(folder)) {
            List<Page> found = index.candidates(named("Osk"));
            assertEquals(pages, found.size());
            for (Page page : found) {
                assertEquals(page.content().text(), page.document().text());
            }
        }
    }
}
