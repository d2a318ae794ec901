package dev.okele.extract.match;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowMatcherTest {
    private static final List<Entity> KNOWN = List.of(
            film("Salt Harbour", 1961),
            film("The Long Thaw", 1974),
            film("Paper Kites", 1988),
            film("Night Ferry", 1995),
            album("Low Tide"),
            album("Amber Wires"),
            album("Glass Acre"));
    private static final String FILMS = "Salt Harbour|1961\nThe Long Thaw|1974\nPaper Kites|1988\n";

    private static Entity film(String name, int year) {
        return Entity.builder(name + year)
                .label(name)
                .type("Film")
                .fact("year", new DateValue(year, 0, 0))
                .build();
    }

    private static Entity film(String name) {
        return Entity.builder("film " + name).label(name).type("Film").build();
    }

    private static Entity album(String name) {
        return Entity.builder("album " + name)
                .label(name)
                .type("Album")
                .fact("band", Value.text("Enn"))
                .build();
    }

    /** The text of the entity's rows, and "namesake" for each that only bears its name. */
    private static List<String> rows(Entity entity, String table, Entity... others) {
        String html =
                table.lines().map(row -> "<tr><td>" + row.replace("|", "<td>")).collect(Collectors.joining());
        Page page = Page.of("https://lists.example/1", "<table>" + html + "</table>");
        KnowledgeBase kb = MemoryKnowledgeBase.of(Iterables.concat(KNOWN, List.of(entity), List.of(others)));
        return new TopicMatcher()
                .learn(Training.of(kb)).match(page, List.of(entity)).stream()
                        .map(match -> match.isNamesake()
                                ? "namesake"
                                : match.region().element().text())
                        .toList();
    }

    @Test
    void onlyTheKeyCellNamesARow() {
        String table = "Title|Year|Inspired by\nSalt Harbour|1961|Red Moor\nRed Moor|1950|Ash\nPaper Kites|1988|Elm";
        assertEquals(List.of("Red Moor 1950 Ash"), rows(film("Red Moor"), table));
        assertEquals(List.of(), rows(film("Elm"), table));
    }

    @Test
    void aKnownFactPicksOneOfTwoRowsAndWithoutOneNeitherCounts() {
        String table = "Title|Year\n" + FILMS + "Red Moor|1950\nRed Moor|2004";
        assertEquals(List.of("namesake", "Red Moor 2004"), rows(film("Red Moor", 2004), table));
        assertEquals(List.of("Red Moor 1950", "namesake"), rows(film("Red Moor (1950 film)"), table));
        assertEquals(List.of("namesake", "namesake"), rows(film("Red Moor"), table));
    }

    @Test
    void theRightClassDoesNotMakeUpForAWrongFact() {
        assertEquals(List.of("namesake"), rows(film("Red Moor", 2004), "Film|Year\n" + FILMS + "Red Moor|1950"));
    }

    @Test
    void theOtherRowsShowTheClass() {
        String albums = "Title|Year\nLow Tide|1990\nAmber Wires|1991\nGlass Acre|1992\nRed Moor|1993";
        assertEquals(List.of("namesake"), rows(film("Red Moor"), albums));
        assertEquals(List.of("Red Moor 1993"), rows(album("Red Moor"), albums, film("Red Moor")));
    }

    @Test
    void soDoTheHeadingAndTheBrackets() {
        assertEquals(List.of("namesake"), rows(film("Red Moor"), "Album|Year\nRed Moor|1993\nAsh|1994"));
        assertEquals(List.of("namesake"), rows(film("Red Moor"), "Title|Year\nRed Moor (album)|1993\nAsh|1994"));
    }

    @Test
    void aListWhoseKnownNamesAllHaveOtherFactsIsOfNamesakes() {
        String novels = "Title|Year\nSalt Harbour|1920\nThe Long Thaw|1931\nPaper Kites|1902\nRed Moor|1899";
        assertEquals(List.of("namesake"), rows(film("Red Moor"), novels));
    }

    @Test
    void twoEntitiesOfOneNameAndClassGetNoRow() {
        Entity twin = Entity.builder("twin").label("Red Moor").type("Film").build();
        assertEquals(List.of("namesake"), rows(film("Red Moor"), "Title|Year\n" + FILMS + "Red Moor|1950", twin));
    }

    @Test
    void aNameThatIsOneLetterApartIsAnother() {
        String table = "Title|Year\n" + FILMS + "The Lamplihgter|1950\nRocky Shore II|1980";
        assertEquals(List.of(), rows(film("The Lamplighter", 1950), table));
        assertEquals(List.of(), rows(film("The Lamplighter"), table));
        assertEquals(List.of(), rows(film("Rocky Shore III", 1980), table));
    }

    @Test
    void aNameMayBeTurnedAboutOrLackItsClassesCommonWords() {
        assertEquals(
                List.of("Lamplighter, The 1950"),
                rows(film("The Lamplighter"), "Title|Year\n" + FILMS + "Lamplighter, The|1950"));
        Entity[] peaks = Stream.of("Orm", "Vell", "Isk", "Dunn", "Sarre")
                .map(name -> Entity.builder(name)
                        .label("Mount " + name)
                        .type("Summit")
                        .fact("range", Value.text("Enns"))
                        .build())
                .toArray(Entity[]::new);
        String table = "Name|Height\nMt Orm|900\nMt Vell|800\nKarsk|700\nNorth Ulla|600";
        assertEquals(
                List.of("Karsk 700"),
                rows(Entity.builder("k").label("Mount Karsk").type("Summit").build(), table, peaks));
        assertEquals(
                List.of(), rows(Entity.builder("u").label("Ulla").type("Summit").build(), table, peaks));
    }
}
