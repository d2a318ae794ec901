package dev.okele.extract.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.extract.match.TopicMatcher;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableExtractorTest {
    private static final List<String> NAMES = List.of("Orm", "Vell", "Isk", "Dunn", "Sarre", "Holl");
    private static final List<Integer> HEIGHTS = List.of(2310, 1475, 3920, 860, 2985, 1120);
    private static final List<String> STATES = List.of("Texas", "Oregon", "Texas", "Oregon", "Texas", "Oregon");
    private static final Entity KARSK =
            Entity.builder("karsk").label("Karsk").type("Mountain").build();

    private static KnowledgeBase kb(Unit unit) {
        MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder().add(KARSK);
        Set.copyOf(STATES)
                .forEach(state ->
                        kb.add(Entity.builder(state).label(state).type("State").build()));
        for (int i = 0; i < NAMES.size(); i++) {
            kb.add(Entity.builder(NAMES.get(i))
                    .label(NAMES.get(i))
                    .type("Mountain")
                    .fact("elevation", Quantity.of(BigDecimal.valueOf(HEIGHTS.get(i) * 10L, 1), unit))
                    .fact("visitors", Quantity.of(BigDecimal.valueOf(7000L * (i + 1) * (i + 1)), Unit.NONE))
                    .fact("firstAscent", new DateValue(1850 + 9 * i, 3, 1 + i))
                    .fact("state", Value.entity(STATES.get(i), STATES.get(i)))
                    .fact("mountainRange", Value.text("Range " + (char) ('A' + i)))
                    .build());
        }
        return kb.build();
    }

    /** Rows are lines, and cells are separated by bars; the first row is the header. */
    private static Page list(String site, String rows) {
        String html =
                rows.lines().map(row -> "<tr><td>" + row.replace("|", "<td>")).collect(Collectors.joining());
        return Page.of("https://" + site + "/list", "<table>" + html + "</table>");
    }

    private static String knownRows(IntFunction<Object> cell) {
        return IntStream.range(0, NAMES.size())
                .mapToObj(i -> NAMES.get(i) + "|" + cell.apply(i) + "\n")
                .collect(Collectors.joining());
    }

    static List<Claim> claims(KnowledgeBase kb, Entity entity, List<Page> seen, Page page) {
        Training bare = Training.of(kb).withPages(PageSource.of(seen));
        Training taught = bare.withExamples(bare.examples().stream()
                .filter(example -> !example.id().equals(entity.id()))
                .toList());
        PageMatcher.Model matcher = new TopicMatcher().learn(taught);
        BiFunction<Entity, List<Page>, List<Region>> regions = (subject, pages) -> pages.stream()
                .flatMap(one -> matcher.match(one, List.of(subject)).stream())
                .filter(match -> !match.isNamesake())
                .map(PageMatcher.Match::region)
                .toList();
        return new TableExtractor()
                .learn(taught.withRegions(example -> regions.apply(example, seen)))
                .extract(new Request(
                        entity, List.copyOf(bare.schema().properties()), regions.apply(entity, List.of(page))));
    }

    private static List<String> said(List<Claim> claims) {
        return claims.stream()
                .map(claim -> claim.property() + "=" + claim.value().label())
                .sorted()
                .toList();
    }

    /** What a list gives when learning has not seen it. */
    private static List<String> unseen(String rows) {
        return said(claims(kb(Unit.of("m")), KARSK, List.of(), list("new.example", rows)));
    }

    private static List<String> infobox(String body) {
        return said(
                claims(kb(Unit.of("m")), KARSK, List.of(), Page.of("https://new.example/k", "<h1>Karsk</h1>" + body)));
    }

    @Test
    void aListWithNoKnownEntityIsReadByItsLabels() {
        List<Claim> claims = claims(kb(Unit.of("m")), KARSK, List.of(), list("new.example", """
                No.|Peak|Altitude (ft)|Visitors (thousands)|First ascent|Range|Huts
                1|Ulla|3,000|12|1 May 1901|Tarrows|4
                2|Karsk|5,000|2.5|3 June 1899|Enns|2"""));
        assertEquals(
                List.of("elevation=1524 m", "firstAscent=1899-06-03", "mountainRange=Enns", "visitors=2500"),
                said(claims));
        Claim ascent = claims.stream()
                .filter(claim -> claim.property().equals("firstAscent"))
                .findFirst()
                .orElseThrow();
        assertEquals(0.8, ascent.confidence(), 0.051);
        assertEquals(
                "column \"First ascent\": the date",
                ascent.evidence().orElseThrow().pattern());
        assertEquals("3 June 1899", ascent.evidence().orElseThrow().stated());
    }

    @Test
    void aLabelDoesNotOutweighKindUnitOrSize() {
        assertEquals(List.of(), unseen("Peak|Elevation|State\nUlla|high|12\nKarsk|low|14"));
        assertEquals(List.of(), unseen("Peak|Elevation (kg)|First ascent\nUlla|900|1200 m\nKarsk|800|1900 m"));
        assertEquals(List.of(), unseen("Peak|Elevation\nUlla|90000000\nKarsk|80000000"));
    }

    @Test
    void knownValuesFindTheColumnAndItsUnitWhetherOrNotLearningSawTheList() {
        Page page = list(
                "berge.example", "Gipfel|Höhe\n" + knownRows(i -> Math.round(HEIGHTS.get(i) / 0.3048)) + "Karsk|5000");
        for (List<Page> seen : List.of(List.of(page), List.<Page>of())) {
            List<Claim> claims = claims(kb(Unit.of("m")), KARSK, seen, page);
            assertEquals(List.of("elevation=1524 m"), said(claims));
            assertTrue(claims.get(0).confidence() > 0.85);
        }
    }

    @Test
    void knownValuesOverruleALabel() {
        assertEquals(List.of(), unseen("Peak|Elevation\n" + knownRows(i -> 200 + 37 * i) + "Karsk|410"));
    }

    @Test
    void anEntityDoesNotVouchForItsOwnRow() {
        Page page = list("new.example", "Peak|X\nOrm|2310\nVell|1475\nUlla|77");
        KnowledgeBase kb = kb(Unit.of("m"));
        Page alone = list("new.example", "Peak|X\nOrm|2310\nTarn|1475\nUlla|77");
        assertEquals(List.of(), said(claims(kb, kb.entity("Orm").keeping(List.of()), List.of(), alone)));
        assertEquals(
                List.of("elevation=77 m"),
                said(claims(
                        kb, Entity.builder("u").label("Ulla").type("Mountain").build(), List.of(), page)));
    }

    @Test
    void aLabelAndAUnitThatOneSiteTaughtServeAnother() {
        Page taught = list("berge.example", "Gipfel|Höhe (m)\n" + knownRows(HEIGHTS::get));
        KnowledgeBase withoutUnit = kb(Unit.NONE);
        Page same = list("new.example", "Gipfel|Höhe (m)\nUlla|900\nKarsk|1200");
        assertEquals(List.of("elevation=1200"), said(claims(withoutUnit, KARSK, List.of(taught), same)));
        Page inFeet = list("new.example", "Peak|Elevation (ft)\nUlla|3000\nKarsk|5000");
        assertEquals(List.of("elevation=1524"), said(claims(withoutUnit, KARSK, List.of(taught), inFeet)));
        assertEquals(List.of(), said(claims(withoutUnit, KARSK, List.of(), inFeet)), "feet and metres both fit");
    }

    @Test
    void aColumnSettlesItsAmbiguousNumbersOrLeavesThemOut() {
        assertEquals(List.of("elevation=1250 m"), unseen("Peak|Elevation\nUlla|980,5\nKarsk|1.250"));
        assertEquals(List.of("elevation=1250 m"), unseen("Peak|Elevation\nUlla|980.5\nKarsk|1,250"));
        assertEquals(List.of(), unseen("Peak|Elevation\nUlla|980,5\nEnn|870.5\nAsk|640\nKarsk|1.250"));
    }

    @Test
    void aColumnSettlesItsAmbiguousDatesOrLeavesThemOut() {
        assertEquals(List.of("firstAscent=1899-04-03"), unseen("Peak|First ascent\nUlla|25/05/1901\nKarsk|03/04/1899"));
        assertEquals(List.of("firstAscent=1899-03-04"), unseen("Peak|First ascent\nUlla|05/25/1901\nKarsk|03/04/1899"));
        assertEquals(List.of(), unseen("Peak|First ascent\nUlla|05/06/1901\nKarsk|03/04/1899"));
    }

    @Test
    void ofTwoColumnsTheLaterYearAndTheUnconvertedUnitWin() {
        assertEquals(
                List.of("elevation=1525 m", "visitors=9500"),
                unseen(
                        "Peak|Elevation (ft)|Elevation (m)|Visitors 2009|Visitors 2010\nUlla|3000|914|8000|8100\nKarsk|5000|1525|9000|9500"));
    }

    @Test
    void codesAreSpeltOutButWordsThatOnlyGoWithAValueAreNot() {
        String coded = "Peak|In\n" + knownRows(i -> STATES.get(i).equals("Texas") ? "TX" : "OR");
        assertEquals(List.of("state=Texas"), unseen(coded + "Karsk|TX"));
        assertEquals(List.of(), unseen(coded + "Karsk|NV"));
        assertEquals(List.of(), unseen("Peak|Climate\n" + knownRows(i -> i % 2 == 0 ? "dry" : "wet") + "Karsk|dry"));
    }

    @Test
    void readsDefinitionListsAndLabelledLines() {
        assertEquals(
                List.of("elevation=1200 m", "state=Oregon"),
                infobox(
                        "<dl><dt>Height<dd>c. 1,200 m</dl><p>State: Oregon, USA<p>First ascent: before 1900<p>Visitors: n/a"));
    }

    @Test
    void anInfoboxDoesNotGiveANeighboursFacts() {
        assertEquals(List.of("state=Texas"), infobox("<p>State: Texas<h2>Orm</h2><p>Elevation: 2310 m"));
        assertEquals(List.of(), infobox("<h2>Nearby</h2><p>Ulla<p>Elevation: 900 m<p>Enn<p>Elevation: 700 m"));
        assertEquals(
                List.of(),
                infobox("<table><tr><th>Nearby peak<th>Elevation<th>State<tr><td>Ulla<td>900 m<td>Texas</table>"));
    }

    @Test
    void aRelatedItemsCardIsNotTheTopics() {
        assertEquals(
                List.of("state=Texas"),
                infobox(
                        "<h2>Nearby peaks</h2><h3>Ulla</h3><p>Elevation: 900 m<h2>Facts</h2><h3>Place</h3><p>State: Texas"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<h2>Neighbour: Ulla</h2><p>Elevation: 900 m",
                "<h2>Next – Ulla</h2><dl><dt>Elevation<dd>900 m</dl>",
                "<table><caption>Compared with: Ulla</caption><tr><th>Elevation<td>900 m<tr><th>Visitors<td>12</table>"
            })
    void aSectionThatNamesARelatedThingIsNotTheTopics(String section) {
        assertEquals(List.of("state=Texas"), infobox("<p>State: Texas" + section));
    }

    @Test
    void aHeadingWithAColonMayBeTheTopicsOwn() {
        assertEquals(List.of("elevation=900 m"), infobox("<h2>Facts: Summit</h2><p>Elevation: 900 m"));
    }

    @ParameterizedTest
    @CsvSource({"The older Spur K10,false", "Spur K12 and Spur K10,true", "Spur 360 view,true", "Spur in figures,true"})
    void aSectionThatNamesASiblingByItsNumberIsNotTheTopics(String heading, boolean isRead) {
        Entity spur = Entity.builder("karsk").label("Spur K12").type("Mountain").build();
        Page page = Page.of("https://new.example/k", "<h1>Spur K12</h1><h2>" + heading + "</h2><p>Elevation: 900 m");

        assertEquals(
                isRead ? List.of("elevation=900 m") : List.of(), said(claims(kb(Unit.of("m")), spur, List.of(), page)));
    }

    @Test
    void theYearThatLabelsANumberIsNotThatNumber() {
        assertEquals(List.of("visitors=7500"), infobox("<dl><dt>Visitors<dd>2019: 7,500</dl>"));
    }

    @Test
    void aSitesInfoboxesTeachItsLabels() {
        BiFunction<String, Object, Page> page = (name, height) -> Page.of(
                "https://berge.example/" + name,
                "<h1>" + name + "</h1><table><tr><th>Höhe<td>" + height + "<tr><th>Elevation<td>450</table>");
        List<Page> seen = IntStream.range(0, NAMES.size())
                .mapToObj(i -> page.apply(NAMES.get(i), HEIGHTS.get(i)))
                .toList();
        assertEquals(
                List.of("elevation=1200 m"), said(claims(kb(Unit.of("m")), KARSK, seen, page.apply("Karsk", 1200))));
    }

    @Test
    void aColumnOfNumbersIsLearnedThoughItsFirstRowsHaveNone() {
        MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder().add(KARSK);
        StringBuilder rows = new StringBuilder("Name|Qx\n");
        for (int i = 0; i < 26; i++) {
            String name = (char) ('A' + i) + "orvik";
            int height = 1000 + 37 * i * i;
            kb.add(Entity.builder(name)
                    .label(name)
                    .type("Mountain")
                    .fact("elevation", Quantity.of(BigDecimal.valueOf(height), Unit.NONE))
                    .build());
            rows.append(name)
                    .append('|')
                    .append(i < 10 ? "under survey" : height)
                    .append('\n');
        }
        Page page = list("peaks.example", rows + "Karsk|4321");

        assertEquals(List.of("elevation=4321"), said(claims(kb.build(), KARSK, List.of(page), page)));
    }
}
