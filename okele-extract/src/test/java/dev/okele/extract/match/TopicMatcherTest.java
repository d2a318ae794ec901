package dev.okele.extract.match;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicMatcherTest {
    private static final List<String> NAMES = List.of("Aldmere", "Brackwater", "Corrin", "Dunlow", "Eskar", "Farrow");

    private final List<Entity> entities = new ArrayList<>();
    private final List<Page> pages = new ArrayList<>();

    private static Entity.Builder thing(String id, String name, String type) {
        return Entity.builder(id).label(name).type(type);
    }

    /** Six popular entities of a type, with pages that state their years and makers. */
    private void teach(String type, String site, BiFunction<String, String, String> layout) {
        for (int i = 0; i < NAMES.size(); i++) {
            String name = NAMES.get(i) + " " + type.charAt(0) + "x";
            String year = Integer.toString(1950 + 7 * i);
            entities.add(thing(type + i, name, type)
                    .fact("year", Value.date(year))
                    .fact("maker", Value.text("Maker" + i))
                    .build());
            pages.add(Page.of("https://" + site + "/" + i, layout.apply(name, "<p>" + year + " by Maker" + i)));
        }
    }

    private void teach(String type, String site) {
        teach(type, site, (name, facts) -> "<h1>" + name + "</h1>" + facts);
    }

    private Entity add(Entity.Builder entity) {
        entities.add(entity.build());
        return Iterables.getLast(entities);
    }

    private String verdict(Entity entity, String url, String html) {
        PageMatcher.Model matcher = new TopicMatcher()
                .learn(Training.of(MemoryKnowledgeBase.of(entities)).withPages(PageSource.of(pages)));
        return matcher.match(Page.of(url, html), List.of(entity)).stream()
                .map(match -> match.isNamesake() ? "namesake" : "about")
                .findFirst()
                .orElse("other");
    }

    @Test
    void findsTheTopicWhereTitlesAreAllAlikeAndAMenuNamesEveryone() {
        String menu = "<title>Atlas</title><ul><li>Garth<li>" + String.join(" Tx<li>", NAMES) + " Tx</ul>";
        teach(
                "Town",
                "atlas.example",
                (name, facts) -> menu + "<div>North :: <span class=topic>" + name + "</span></div>" + facts);
        Entity garth = add(thing("g", "Garth", "Town"));
        assertEquals(
                "about",
                verdict(garth, "https://atlas.example/9", menu + "<div>South :: <span class=topic>Garth</span></div>"));
        assertEquals(
                "other",
                verdict(garth, "https://atlas.example/8", menu + "<div>South :: <span class=topic>Holm</span></div>"));
    }

    @Test
    void anAddressIsNotCutIntoParts() {
        teach("Town", "atlas.example");
        pages.clear();
        entities.forEach(town -> pages.add(Page.of(
                "https://atlas.example/" + town.label().replace(' ', '_') + ":_" + town.id(),
                "<p>" + town.facts().values())));
        Entity garth = add(thing("g", "Garth", "Town"));

        assertEquals("about", verdict(garth, "https://atlas.example/Garth", "<p>A town"));
        assertEquals("other", verdict(garth, "https://atlas.example/Garth:_The_Siege", "<p>A battle"));
    }

    @Test
    void aCopiedTitleIsOutvoted() {
        Entity garth = add(thing("g", "Garth", "Town"));
        Entity holm = add(thing("h", "Holm", "Town"));
        String html = "<title>Garth</title><h1>Holm</h1>";
        assertEquals("other", verdict(garth, "https://new.example/holm.html", html));
        assertEquals("about", verdict(holm, "https://new.example/holm.html", html));
    }

    @Test
    void aCopiedTitleIsOutvotedByATopicThatTheKnowledgeBaseLacks() {
        teach("Town", "atlas.example", (name, facts) -> "<title>" + name + "</title><h1>" + name + "</h1>" + facts);
        Entity garth = add(thing("g", "Garth", "Town"));
        assertEquals("other", verdict(garth, "https://atlas.example/9", "<title>Garth</title><h1>Holm</h1>"));
        assertEquals("about", verdict(garth, "https://atlas.example/8", "<title>Garth</title><h1>Grath</h1>"));
    }

    @Test
    void anAddressThatShortensALongerNameIsNoMatch() {
        Entity garth = add(thing("g", "Garth", "Town"));
        assertEquals("other", verdict(garth, "https://new.example/garth", "<h1>Garth Holloway</h1>"));
        assertEquals("about", verdict(garth, "https://new.example/garth", "<h1>Gazetteer</h1>"));
    }

    @Test
    void aNewSiteNeedNotRepeatWhatIsKnown() {
        Entity.Builder garth = thing("g", "Garth", "Town");
        IntStream.range(0, 5).forEach(i -> garth.fact("p" + i, Value.text("value" + i)));
        assertEquals("about", verdict(add(garth), "https://new.example/1", "<h1>Garth</h1>"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The Garth       | Garth, The        | about
            Saint Ives      | ST. IVES          | about
            Haemmerton      | Hemmerton         | other
            Garth           | East Garth        | other
            Marlen          | Marlenia          | other
            Tarnwick        | Barnwick          | other
            Garth           | Garth, Eddervale  | namesake
            """)
    void spellingsOfANameMatchAndSimilarNamesDoNot(String label, String heading, String expected) {
        Entity entity = add(thing("e", label, "Town"));
        assertEquals(expected, verdict(entity, "https://new.example/1", "<h1>" + heading + "</h1>"));
    }

    @Test
    void anAlbumAFilmAndABookOfOneNameAreToldApart() {
        teach("Album", "records.example");
        teach("Film", "cinema.example");
        teach("Book", "books.example");
        Map<String, Entity> bySite = Map.of(
                "records.example", add(thing("a", "Winter Post", "Album")),
                "cinema.example", add(thing("f", "Winter Post", "Film")),
                "books.example", add(thing("b", "Winter Post", "Book")));
        bySite.forEach((site, right) -> bySite.values()
                .forEach(entity -> assertEquals(
                        entity.equals(right) ? "about" : "namesake",
                        verdict(entity, "https://" + site + "/9", "<h1>Winter Post</h1>"))));
        String qualified = "<h1>Winter Post (1961 film)</h1>";
        assertEquals("about", verdict(bySite.get("cinema.example"), "https://wiki.example/1", qualified));
        assertEquals("namesake", verdict(bySite.get("books.example"), "https://wiki.example/1", qualified));
    }

    @Test
    void aFilmIsANamesakeThoughTheKnowledgeBaseHasNoFilms() {
        Entity peak = add(thing("p", "Hask", "Peak"));
        Entity movie = add(thing("m", "Rime", "Movie"));
        assertEquals("namesake", verdict(peak, "https://wiki.example/1", "<h1>Hask (1999 film)</h1>"));
        assertEquals("about", verdict(peak, "https://wiki.example/2", "<h1>Hask (Northmark)</h1>"));
        assertEquals("about", verdict(movie, "https://wiki.example/3", "<h1>Rime (1999 film)</h1>"));
    }

    @Test
    void twoPeopleOfOneNameAreToldApartByWhatIsKnownOfThem() {
        teach("Person", "lives.example");
        Entity elder = add(thing("p", "Jo Marsh", "Person").fact("year", Value.date("1890")));
        Entity younger = add(thing("q", "Jo Marsh", "Person").fact("year", Value.date("1971")));
        String html = "<h1>Jo Marsh</h1><p>1971 by Maker9";
        assertEquals("namesake", verdict(elder, "https://lives.example/9", html));
        assertEquals("about", verdict(younger, "https://lives.example/9", html));
    }

    @Test
    void twoPeopleThatNothingTellsApartGetNoPage() {
        Entity first = add(thing("p", "Jo Marsh", "Person"));
        add(thing("q", "Jo Marsh", "Person"));
        assertEquals("namesake", verdict(first, "https://lives.example/9", "<h1>Jo Marsh</h1>"));
    }

    @Test
    void aNamesakeOutsideTheKnowledgeBaseIsToldByTheFactsThatItsPageLacks() {
        teach("Person", "lives.example");
        Entity known = add(thing("p", "Jo Marsh", "Person")
                .fact("year", Value.date("1890"))
                .fact("maker", Value.text("Guild")));
        assertEquals("namesake", verdict(known, "https://lives.example/9", "<h1>Jo Marsh</h1><p>1971 by Maker9"));
    }
}
