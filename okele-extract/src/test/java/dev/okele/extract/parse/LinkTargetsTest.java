package dev.okele.extract.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTargetsTest {
    private static final List<String> PIECES = List.of(
            "/",
            "/",
            "/",
            "mailto:",
            "//",
            ".",
            "..",
            "a",
            "Peak",
            "é",
            "?",
            "#",
            "&",
            "=",
            ":",
            ":80",
            "@",
            "%20",
            "\\",
            ";",
            " ",
            "https://orm.example",
            "http://Orm.example");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://peaks.example/a/b?c#d",
                "http://peaks.example",
                "http://Peaks.example:8080/a/",
                "saved/page.html"
            })
    void aLinkLeadsWhereJsoupResolvesIt(String address) {
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            String target = List.of("/", "https://orm.example", "//orm.example/", "a", "../")
                            .get(i % 5)
                    + random.ints(random.nextInt(6), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .collect(Collectors.joining())
                            .stripTrailing();
            String html = "<a href='" + target + "'>Quarn</a>";
            String resolved = Jsoup.parse(html, address).expectFirst("a").absUrl("href");
            assertEquals(
                    Map.of("Quarn", resolved.isEmpty() ? target : resolved),
                    Page.of(address, html).content().links(),
                    target);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://orm.example/1",
                "//WWW.Orm.Example/1",
                "http://orm.example:80",
                "https://a@orm.example/",
                " HTTPS://orm.example/",
                "https://orm.\nexample/",
                "https://orm.example "
            })
    void aPageMayLinkToItsOwnSiteAndToThoseThatItNames(String target) {
        PageContent page = Page.of("https://peaks.example/a", "<a href='" + target + "'>Quarn</a>")
                .content();

        assertEquals(
                List.of(true, true, false),
                Stream.of("orm.example", "peaks.example", "lakes.example")
                        .map(page::mayLinkTo)
                        .toList());
    }

    @Test
    void askingForEachOfManySitesTakesLinearTime() {
        List<String> sites = IntStream.range(0, 30_000)
                .mapToObj(i -> "peak" + i + ".example")
                .toList();
        PageContent page = Page.of(
                        "https://peaks.example/",
                        sites.stream()
                                .map(site -> "<p><a href=https://" + site + "/home>Home</a>")
                                .collect(Collectors.joining()))
                .content();

        assertTimeout(Duration.ofSeconds(5), () -> assertTrue(sites.stream().allMatch(page::mayLinkTo)));
    }
}
