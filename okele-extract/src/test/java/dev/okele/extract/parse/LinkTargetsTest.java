package dev.okele.extract.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.page.Page;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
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
            String target = List.of("/", "https://orm.example", "a", "../").get(i % 4)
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
}
