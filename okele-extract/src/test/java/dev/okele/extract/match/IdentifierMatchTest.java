package dev.okele.extract.match;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.kb.Entity;
import dev.okele.core.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdentifierMatchTest {
    private static final String ISBN = "9781234567897";
    private static final String OTHER_ISBN = "9789876543217";

    private final InventedCrawl crawl = new InventedCrawl();

    private static Entity.Builder book(String id) {
        return Entity.builder(id).label("Winter Post").type("Book");
    }

    @Test
    void anIsbnSettlesForAndAgainstInAnySpellingAndUnderAnyName() {
        Entity book = crawl.add(book("e").fact("isbn", Value.text(ISBN)));
        crawl.add(book("rival"));
        crawl.page("a.example/1", "<h1>Winter Post</h1>", "ISBN-10", "1-234-56789-X", "Pages", "200");
        crawl.page("b.example/1", "<h1>Winter Post</h1>", "EAN", OTHER_ISBN, "Pages", "200");
        crawl.page("c.example/1", "<h1>La Poste d'hiver</h1>", "ISBN", "978-1-234-56789-7", "Pages", "200");
        crawl.page("d.example/1", "<h1>Summer Post</h1><p>The sequel to " + ISBN, "ISBN", OTHER_ISBN, "Pages", "90");
        assertEquals(List.of("a.example/1", "c.example/1"), crawl.pagesOf(book));
    }

    @Test
    void anItemsIdentifierSettlesThePage() {
        Entity book = crawl.add(book("e").fact("isbn", Value.text(ISBN)));
        String html =
                "<h1>Winter Post</h1><script type=application/ld+json>{\"@context\":\"https://schema.org\",\"@type\":\"Book\",\"name\":\"Winter Post\",\"isbn\":\"%s\"}</script>";
        crawl.page("a.example/1", html.formatted(ISBN));
        crawl.page("b.example/1", html.formatted(OTHER_ISBN));
        assertEquals(List.of("a.example/1"), crawl.pagesOf(book));
    }

    @Test
    void aLinkOfTheKnowledgeBaseSettlesItsPageAndThoseBesideIt() {
        Entity book = crawl.add(book("e"));
        crawl.link(book, "http://www.register.example/title/bk0012345/");
        crawl.page("register.example/title/bk0012345", "<h1>Vinterposten</h1>");
        crawl.page("register.example/title/bk0012345/editions", "<h1>Winter Post</h1>");
        crawl.page("register.example/title/bk0098765", "<h1>Winter Post</h1>");
        crawl.page("a.example/1", "<h1>Winter Post</h1><a href=https://register.example/title/bk0012345>Register</a>");
        crawl.page("b.example/1", "<h1>Winter Post</h1><a href=https://register.example/title/bk0098765>Register</a>");
        assertEquals(
                List.of("a.example/1", "register.example/title/bk0012345", "register.example/title/bk0012345/editions"),
                crawl.pagesOf(book));
    }

    @Test
    void aSameAsPicksOneOfTwoEntities() {
        Entity first = crawl.add(book("https://kb.example/id/17"));
        Entity second = crawl.add(book("https://kb.example/id/18"));
        crawl.page(
                "a.example/1",
                "<h1>Winter Post</h1><script type=application/ld+json>{\"@context\":\"https://schema.org\",\"@type\":\"Book\",\"name\":\"Winter Post\",\"numberOfPages\":200,\"sameAs\":\"http://kb.example/id/18\"}</script>");
        assertEquals(List.of(), crawl.pagesOf(first));
        assertEquals(List.of("a.example/1"), crawl.pagesOf(second));
    }

    @Test
    void aLinkThatWasRedirectedOrLeadsToAHomePageSettlesNothing() {
        Entity book = crawl.add(book("e"));
        crawl.link(book, "https://wiki.example/Winter_Post");
        crawl.link(book, "https://press.example/");
        crawl.page("wiki.example/Winter_Post", "<title>Anna Tarrow - Wiki</title><h1>Anna Tarrow</h1>");
        crawl.page("press.example/", "<h1>Orm Press</h1><p>Our latest: Winter Post.");
        assertEquals(List.of(), crawl.pagesOf(book));
    }

    @Test
    void aPhoneNumberIsNoIdentifier() {
        Entity shop = crawl.add(
                Entity.builder("e").label("Orm Books").type("Shop").fact("phone", Value.text("020-7946-0018")));
        crawl.page("a.example/1", "<h1>Orm Books</h1>", "Phone", "020-7946-0999", "Open", "daily");
        assertEquals(List.of("a.example/1"), crawl.pagesOf(shop));
    }
}
