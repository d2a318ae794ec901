package dev.okele.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.okele.core.claim.Claim;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import dev.okele.core.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "https://me:pw@a.test/x|https://a.test/x",
                "https://me:p/d#1@a.test/x|https://a.test/x",
                "https://a.test/x?access_token=1|https://a.test/x",
                "https://a.test/x?Api-Key=k&page=2|https://a.test/x?page=2",
                "https://a.test/x?a=1&password=p;w&b=2#top|https://a.test/x?a=1&b=2#top",
                "https://a.test/x?a=1;PHPSESSID=f00;b=2|https://a.test/x?a=1;b=2",
                "https://a.test/x?pwd=1&user%5Bpassword%5D=2&print#top|https://a.test/x?print#top",
                "https://a.test/x?token=t0ps3cret#top|https://a.test/x#top",
                "https://a.test/x#access_token=t&view=map|https://a.test/x#view=map",
                "https://a.test/#/lake?id=7&key=hunter2|https://a.test/#/lake?id=7",
                "https://a.test/x;jsessionid=F00/y;v=2?a=1|https://a.test/x/y;v=2?a=1",
                "https://a.test/(S(lit3py55t21z5v55))/x|https://a.test/x",
                "https://a.test/x?X-Amz-Credential=c&X-Amz-Expires=9&X-Amz-Signature=f|https://a.test/x?X-Amz-Expires=9",
                "https://a.test/x?code=4f9a1c07be3d42e8a6b05d17&t=eyJa.eyJb.c|https://a.test/x",
                "https://a.test/x?next=%2Fy%3Faccess_token%3D1&a=1|https://a.test/x?a=1",
                "a.test/x?user=ann&pass=Sesame&id=2|a.test/x?user=ann&id=2",
                "a.test/x?token=4815162&userpass=a&passw=b&pw=c|a.test/x",
                "a.test/x?sid=f00ba4ba5|a.test/x"
            })
    void credentialsGo(String address, String stripped) {
        assertEquals(stripped, Secrets.strip(address));
        assertEquals("see " + stripped + ": HTTP 503", Secrets.stripAll("see " + address + ": HTTP 503"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://a.test/item?page=15&id=4f9a1c07be3d42e8a6b05d17&&x=",
                "https://a.test/?key=quarn&sid=20480137&session=spring-2024",
                "https://a.test/?key=Q123456",
                "https://a.test/?key=15&sid=4711&session=2019-20&pass=Grey_Saddle&token=ABC&code=DE",
                "https://a.test/?pageToken=Cg0aB4&sortKey=depth&keyword=token&author=Tarrow&s=deep+lakes",
                "https://a.test:8080/@anna/1?mail=a@b.test",
                "https://a.test/@anna;v=2/(1)/100%?q=%#key",
                "text = more @ text"
            })
    void ordinaryAddressesStayAsTheyAre(String address) {
        assertEquals(address, Secrets.strip(address));
        assertEquals(address, Secrets.stripAll(address));
    }

    @Test
    void aLongAddressTakesLittleTime() {
        for (String part : List.of("a=", "&a", ";", "?a=;", "/(", "=:", "%25", "Ab_")) {
            String address = "https://a.test/?key=&code=" + part.repeat(50_000) + "&" + part.repeat(50_000) + "=1";
            assertTimeoutPreemptively(Duration.ofSeconds(10), () -> Secrets.stripAll(address));
        }
    }

    @Test
    void whatAUsersOwnPartsHandOverLosesThem() {
        String address = "https://me:pw@a.test/x?api_key=1";
        Page page = Page.lazy(address, Optional.empty(), () -> Jsoup.parse("<a href=y>Y</a>", address));
        assertEquals("https://a.test/x", page.url());
        assertEquals("https://a.test/y", page.document().expectFirst("a").absUrl("href"));
        assertEquals(Claim.of("s", "p", Value.text("v"), page.url()), Claim.of("s", "p", Value.text("v"), address));

        List<String> given = List.of(address + ": failed");
        List<String> stripped = List.of(page.url() + ": failed");
        assertEquals(stripped, new Candidates(List.of(), given, false).failures());
        Entity entity = Entity.builder("e").build();
        assertEquals(
                stripped, new Enrichment(entity, Outcome.FAILED, List.of(), List.of(), 0, given, given).failures());
    }
}
