package dev.okele.extract.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageLanguageTest {
    private static final String ENGLISH =
            "The mill was built by the river, and it has ground corn for the farms that lie around it ever since. Its sails were renewed after a storm, which took the cap with them.";

    private static String languageOf(String html) {
        return Page.of("https://a.example/", html).content().language().code();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pt | O moinho fica junto ao rio e ainda hoje mói o milho das quintas da região.
            pl | Młyn stoi nad rzeką i do dziś miele zboże z okolicznych gospodarstw.
            fi | Mylly seisoo joen rannalla ja jauhaa yhä lähiseudun tilojen viljaa.
            nl | De molen staat aan de rivier en maalt nog steeds het graan van de boerderijen uit de omgeving.
            ru | Мельница стоит на берегу реки и до сих пор мелет зерно для окрестных хозяйств.
            uk | Млин стоїть на березі річки і досі меле зерно для навколишніх господарств.
            el | Ο μύλος βρίσκεται δίπλα στο ποτάμι.
            zh | 这座磨坊位于河边，至今仍在使用。
            ja | この水車小屋は川のそばにあります。
            th | โรงสีตั้งอยู่ริมแม่น้ำ
            """)
    void aMissingTagOrOneThatATemplateLeftGivesWayToTheText(String code, String text) {
        assertEquals(code, languageOf("<p>" + text));
        assertEquals(code, languageOf("<html lang=en-US><p>" + text));
    }

    @Test
    void aForeignTagGivesWayOnlyToPlentyOfText() {
        assertEquals("en", languageOf("<html lang=de><p>" + ENGLISH));
        assertEquals("de", languageOf("<html lang=de><p>Built in 1850."));
        assertEquals("zh", languageOf("<html lang=zh><p>" + "导演 编剧 主演 类型 语言 片长 评论 ".repeat(3) + "<p>" + ENGLISH));
        assertEquals("ru", languageOf("<html lang=de><p>Мельница стоит на берегу реки и до сих пор мелет зерно."));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p>" + ENGLISH,
                "<h1>São Brás</h1><dl><dt>Height<dd>30 m</dl>",
                "<p>Orm is a mill in Velm.",
                "<html lang=en><p>" + ENGLISH + "<p>Très joli moulin, à visiter dès l'été."
            })
    void englishStaysEnglish(String html) {
        assertEquals("en", languageOf(html));
    }

    @Test
    void theTagComesBeforeThePragmaAndThatBeforeTheHeader(@TempDir Path folder) throws IOException {
        String pragma = "<meta http-equiv=Content-Language content=fr>";
        assertEquals("it", served(folder, "<html lang=it>" + pragma + "<h1>Orm</h1>"));
        assertEquals("fr", served(folder, pragma + "<h1>Orm</h1>"));
        assertEquals("de", served(folder, "<h1>Orm</h1>"));
    }

    private static String served(Path folder, String html) throws IOException {
        String http = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Language: de-AT\r\n\r\n" + html;
        Path crawl = Files.writeString(
                folder.resolve("crawl.warc"),
                "WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:test:1>\r\nWARC-Date: 2024-01-01T00:00:00Z\r\n"
                        + "WARC-Target-URI: https://a.example/\r\nContent-Type: application/http;msgtype=response\r\nContent-Length: "
                        + http.length() + "\r\n\r\n" + http + "\r\n\r\n");
        // The second time, the page comes from the kept index.
        PageIndex.open(crawl, folder.resolve("index"), new Workers(1)).close();
        try (PageIndex pages = PageIndex.open(crawl, folder.resolve("index"), new Workers(1))) {
            PageContent page = pages.candidates(Entity.builder("e").label("Orm").build())
                    .get(0)
                    .content();
            assertEquals("Orm", page.text().strip());
            return page.language().code();
        }
    }
}
