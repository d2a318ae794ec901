package dev.okele.extract.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Translation;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.page.Page;
import dev.okele.core.value.Value;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesakeTest {
    private final InventedCrawl crawl = new InventedCrawl();

    @BeforeEach
    void teachShips() {
        for (int i = 0; i < 6; i++) {
            String name = "Vell " + "Ash Birch Cedar Elm Fir Oak".split(" ", -1)[i];
            String year = Integer.toString(1900 + 9 * i);
            String crew = Integer.toString(20 + 13 * i);
            crawl.add(Entity.builder("s" + i)
                    .label(name)
                    .type("Ship")
                    .fact("launched", Value.date(year))
                    .fact("crew", Value.number(crew))
                    .fact("price", Value.number("7" + i + "000")));
            crawl.page("fleet.example/" + i, "<h1>" + name + "</h1>", "In service", year, "Crew", crew);
        }
    }

    private static Entity.Builder ship(String id) {
        return Entity.builder(id).label("Orm Star").type("Ship");
    }

    @Test
    void ofTwoPagesWithDifferentFactsTheEvidencePicksOneOrNeither() {
        crawl.page("fleet.example/old", "<h1>Orm Star</h1>", "In service", "1931", "Crew", "64");
        crawl.page("fleet.example/new", "<h1>Orm Star</h1>", "In service", "1988", "Crew", "7");
        assertEquals(List.of(), crawl.pagesOf(ship("e").build()));
        assertEquals(
                List.of("fleet.example/new"),
                crawl.pagesOf(ship("e").fact("crew", Value.number("7")).build()));
    }

    @Test
    void duplicatesAndSubPagesAreOneThing() {
        crawl.page(
                "fleet.example/a",
                "<h1>Orm Star</h1>",
                "In service",
                "1931",
                "Price",
                "$50,000",
                "Updated",
                "2011-03-04");
        crawl.page(
                "fleet.example/b",
                "<h1>Orm Star</h1>",
                "In service",
                "1931",
                "Price",
                "$95,000",
                "Updated",
                "2020-05-06");
        crawl.page("fleet.example/c", "<h1>Orm Star</h1>", "Crew", "64", "Flag", "None");
        assertEquals(3, crawl.pagesOf(ship("e").build()).size());
    }

    @Test
    void aPlainPageMayBeEitherOfTwoThatOnlyYearsTellApart() {
        crawl.page("a.example/1", "<h1>Orm Star (1931)</h1>");
        crawl.page("b.example/1", "<h1>Orm Star (1988)</h1>");
        crawl.page("fleet.example/x", "<h1>Orm Star</h1>", "Crew", "64", "Flag", "None");
        assertEquals(List.of(), crawl.pagesOf(ship("e").build()));
    }

    @Test
    void twoSitesThatDifferInEverythingAreNotBlended() {
        crawl.page("a.example/1", "<h1>Orm Star</h1>", "Launched", "1931", "Crew", "64");
        crawl.page("b.example/1", "<h1>Orm Star</h1>", "Launched", "1988", "Crew", "7");
        assertEquals(List.of(), crawl.pagesOf(ship("e").build()));
    }

    @Test
    void twoSitesThatDifferInOneValueAreLeftToFusion() {
        crawl.page("a.example/1", "<h1>Orm Star</h1>", "Launched", "1931", "Flag", "None");
        crawl.page("b.example/1", "<h1>Orm Star</h1>", "Launched", "1988", "Flag", "None");
        assertEquals(2, crawl.pagesOf(ship("e").build()).size());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ship    | <h1>Orm Star (schooner)</h1>                                          | true
            Ship    | <h1>Orm Star (Northmark)</h1>                                         | true
            Ship    | <h1>Orm Star (novel)</h1>                                             | false
            Lake    | <h1>Orm Star (village)</h1>                                           | false
            Person  | <h1>Orm Star (footballer)</h1>                                        | true
            Person  | <h1>Orm Star (chemistry)</h1>                                         | true
            Person  | <h1>Orm Star (rally racer)</h1>                                    | true
            Person  | <h1>Orm Star (song)</h1>                                              | false
            Place   | <h1>Orm Star (village)</h1><p>Orm Star is a road in the north.        | true
            Thing   | <h1>Orm Star (album)</h1><p>Orm Star is an album of songs.            | true
            Ship    | <h1>Orm Star</h1><p>Orm Star is a ferry built in Vellmark.            | true
            Ship    | <h1>Orm Star</h1><p>Orm Star is a member of the Vell class.           | true
            Ship    | <h1>Orm Star</h1><p>Orm Star is a card game for two.                  | false
            Ship    | <h1>Orm Star</h1><p>The Orm Star (born 1950) was a folk singer.       | false
            Company | <h1>Orm Star</h1><p>Orm Star is a brewery in the north.               | true
            Ship    | <h1>Orm Star</h1><p>Orm Star is a bargain.                            | true
            Ship    | <html lang=de><h1>Orm Star (Roman)</h1>                               | false
            Country | <h1>Orm Star</h1><p>Orm Star is an island in the north.               | true
            Ship    | <h1>Orm Star</h1><p itemscope itemtype=https://schema.org/Movie><b itemprop=name>Orm Star</b> | false
            """)
    void whatAPageSaysItIsCountsAgainstTheClass(String type, String html, boolean expected) {
        crawl.page("new.example/1", html);
        assertEquals(
                expected,
                !crawl.pagesOf(Entity.builder("e").label("Orm Star").type(type).build())
                        .isEmpty());
    }

    @Test
    void aNameThatIsShortOrBorneByOthersIsLessProbable() {
        crawl.page("new.example/1", "<h1>Orm</h1>");
        crawl.page("new.example/2", "<h1>Northern Star of Vellmark</h1>");
        Entity orm = Entity.builder("e").label("Orm").type("Ship").build();
        double alone = probability(orm);
        assertTrue(alone
                < probability(Entity.builder("f")
                        .label("Northern Star of Vellmark")
                        .type("Ship")
                        .build()));
        List.of("River", "Town")
                .forEach(type -> crawl.add(Entity.builder(type).label("Orm").type(type)));
        assertTrue(probability(orm) < alone);
    }

    private double probability(Entity entity) {
        return Iterables.getOnlyElement(crawl.finder().find(entity).regions()).probability();
    }

    @Test
    void amongManyOfOneNameEachGetsItsOwnPageAndTwinsGetNone() {
        List<Entity> ships = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            String crew = Integer.toString(100 + 7 * Math.min(i, 38));
            ships.add(crawl.add(ship("n" + i).fact("crew", Value.number(crew))));
            crawl.page("fleet.example/n" + i, "<h1>Orm Star</h1>", "In service", "1950", "Crew", crew);
        }
        PageFinder finder = crawl.finder();
        for (int i = 0; i < ships.size(); i++) {
            assertEquals(
                    i < 38 ? List.of("https://fleet.example/n" + i) : List.of(),
                    Lists.transform(finder.find(ships.get(i)).pages(), Page::url));
        }
    }

    @Test
    void anIndexProposesForACommonNameOnlyThePagesWithAKnownFact(@TempDir Path folder) throws IOException {
        for (int i = 0; i < 5; i++) {
            Files.writeString(folder.resolve(i + ".html"), "<h1>Orm Star</h1><p>Tonnage: 1" + i + ",500");
        }
        try (PageIndex index = PageIndex.open(folder)) {
            assertEquals(
                    1,
                    index.searchByFacts(ship("e")
                                    .fact("tonnage", Value.number("13500"))
                                    .build())
                            .pages()
                            .size());
            assertEquals(
                    5,
                    index.searchByFacts(
                                    ship("e").fact("tonnage", Value.number("9")).build())
                            .pages()
                            .size());
        }
    }

    @Test
    void aWordThatNamesItInAnotherLanguageIsNotItsNameHere() {
        crawl.page("a.example/1", "<html lang=en><h1>Gift</h1>");
        crawl.page("b.example/1", "<html lang=de><h1>Gift</h1>");

        assertEquals(
                List.of("b.example/1"),
                crawl.pagesOf(
                        ship("e").translation(Translation.label("Gift", "de")).build()));
    }

    @Test
    void aYearThatThePageContradictsMakesItANamesakes() {
        crawl.page("a.example/1", "<h1>Orm Star</h1>", "Year", "1988", "Flag", "None");

        assertEquals(
                List.of(), crawl.pagesOf(ship("e").label("Orm Star (1931 ship)").build()));
        assertEquals(
                1,
                crawl.pagesOf(ship("e").label("Orm Star (1988 ship)").build()).size());
    }
}
