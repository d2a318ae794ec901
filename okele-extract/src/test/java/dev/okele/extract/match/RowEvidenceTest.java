package dev.okele.extract.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.Value;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What, besides an equal name, finds an entity's rows and tells them from its namesakes'. */
class RowEvidenceTest {
    private static final List<String> NAMES = List.of("Orm", "Vellby", "Iskar", "Dunnet", "Sarre", "Hollin");
    private static final List<String> LANDS = List.of("Arden", "Borvia", "Cael", "Dray", "Esk", "Fenn");

    private static Entity.Builder town(String name) {
        return Entity.builder("urn:" + name.replace(' ', '_')).label(name).type("Town");
    }

    private static Entity town(String name, String land) {
        return town(name).fact("land", Value.text(land)).build();
    }

    private static List<Entity> towns(IntFunction<Entity> town) {
        return IntStream.range(0, NAMES.size()).mapToObj(town).toList();
    }

    private static List<Entity> towns() {
        return towns(i -> town(NAMES.get(i), LANDS.get(i)));
    }

    private static String lines(IntFunction<String> line) {
        return IntStream.range(0, NAMES.size())
                .mapToObj(i -> line.apply(i) + "\n")
                .collect(Collectors.joining());
    }

    private static String table(String rows) {
        return "Town|Land\n" + lines(i -> NAMES.get(i) + "|" + LANDS.get(i)) + rows;
    }

    private static Page page(String table) {
        return Page.of(
                "https://lists.example/1",
                "<table>"
                        + table.lines()
                                .map(row -> "<tr><td>" + row.replace("|", "<td>"))
                                .collect(Collectors.joining()));
    }

    private static List<Region> regions(Entity entity, String table, List<Entity> known) {
        KnowledgeBase kb = MemoryKnowledgeBase.of(Iterables.concat(known, List.of(entity)));
        return new TopicMatcher()
                .learn(Training.of(kb)).match(page(table), List.of(entity)).stream()
                        .filter(match -> !match.isNamesake())
                        .map(PageMatcher.Match::region)
                        .toList();
    }

    private static List<String> rows(Entity entity, String table, List<Entity> known) {
        return regions(entity, table, known).stream()
                .map(region -> region.element().text())
                .toList();
    }

    private static List<String> rows(String name, String table) {
        return rows(town(name).build(), table, towns());
    }

    @Test
    void aQualifierAfterACommaMayStandInAnotherCellOrBeLeftOut() {
        assertEquals(List.of("Karsk Dray"), rows("Karsk, Dray", table("Karsk|Arden\nKarsk|Dray")));
        assertEquals(List.of("Karsk Arden"), rows("Karsk, Upper Tolk", table("Karsk|Arden")));
        assertEquals(
                List.of("Karsk (UT) Arden"), rows("Karsk, Upper Tolk", table("Karsk (UT)|Arden\nKarsk (Wenn)|Arden")));
    }

    @Test
    void anotherValueWhereOtherRowsHaveTheQualifierIsANamesake() {
        assertEquals(List.of(), rows("Karsk, Dray", table("Karsk|Arden")));
    }

    @Test
    void aQualifierBringsTheFactsThatItsOtherBearersShare() {
        List<Entity> known = new ArrayList<>(towns());
        known.addAll(List.of(town("Pell, Tolk", "Dray"), town("Rudd, Tolk", "Dray")));
        assertEquals(List.of("Karsk Dray"), rows(town("Karsk, Tolk").build(), table("Karsk|Arden\nKarsk|Dray"), known));
    }

    @Test
    void theKnownRowsShowWhichColumnHasQualifiers() {
        List<Entity> known = towns(i -> town(NAMES.get(i) + ", " + LANDS.get(i), LANDS.get(i)));
        assertEquals(List.of(), rows(town("Karsk, Ostria").build(), table("Karsk|Arden"), known));
    }

    @ParameterizedTest
    @CsvSource({"Karsk (II)", "Karsk (Part 2)", "Karsk (TV series)", "Rusk (Karsk)", "Karsk / Part Two", "Karsks"})
    void aLoneVariantIsAnotherThing(String cell) {
        assertEquals(List.of(), rows("Karsk", table(cell + "|Esk")));
    }

    @Test
    void aQualifierAloneIsNotTheName() {
        assertEquals(List.of(), rows("Karsk, Tolk", table("Tolk|Arden")));
    }

    @Test
    void wordsAreAddedOnlyWhereTheKnownRowsShowThatHabit() {
        List<String> added = List.of("Harbour", "Bridge", "Cross", "Mills", "Quay", "Green");
        String longer = "Town|Land\nOrm|Arden\n"
                + lines(i -> i == 0 ? "Aske|Dray" : NAMES.get(i) + " " + added.get(i) + "|" + LANDS.get(i));
        assertEquals(List.of("Karsk Ferry Esk"), rows("Karsk", longer + "Karsk Ferry|Esk"));
        assertEquals(List.of(), rows("Karsk", table("Karsk Ferry|Esk")));
        assertEquals(List.of(), rows("Karsk", longer + "Karsk Ferry|Esk\nKarsk Moor|Dray"));
        assertEquals(List.of(), rows("Karsk", longer + "Karsk 2|Esk"));
        String others = "Town|Land\nOrm|Arden\n"
                + lines(i -> i == 0 ? "Aske|Dray" : NAMES.get(i) + " " + added.get(i) + "|Elsewhere");
        assertEquals(List.of(), rows("Karsk", others + "Karsk Ferry|Esk"));
    }

    @ParameterizedTest
    @CsvSource({
        "Port %s, %s",
        "Port %s, Puerto %s",
        "%1$s %1$ssson, %1$ssson %1$s",
        "Anna M. %s, A. %s",
        "%s, %s / Tolkburg Minster"
    })
    void aTableMayVaryEveryName(String known, String written) {
        List<Entity> all = towns(i -> town(known.formatted(NAMES.get(i)), LANDS.get(i)));
        String table = "Ort|Staat\n" + lines(i -> written.formatted(NAMES.get(i)) + "|" + LANDS.get(i))
                + written.formatted("Karsk") + "|Esk";
        assertEquals(
                List.of(written.formatted("Karsk") + " Esk"),
                rows(town(known.formatted("Karsk")).build(), table, all));
    }

    @Test
    void aQualifierMayStandInFullWidthBrackets() {
        assertEquals(List.of("柳湾 南浦"), rows("柳湾（南浦）", table("柳湾|东川\n柳湾|南浦")));
    }

    @Test
    void codesStandInWhereNoColumnHasNames() {
        Entity karsk = town("Karsk").fact("gazetteerId", Value.text("gz20000")).build();
        assertEquals(List.of("gz20000 310"), rows(karsk, "No|Homes\ngz10000|12\ngz20000|310\ngz30000|44", towns()));
    }

    @Test
    void aLooseMatchIsLessProbable() {
        double exact = regions(town("Karsk").build(), table("Karsk|Esk"), towns())
                .get(0)
                .probability();
        double loose = regions(town("Karsk").build(), table("Karsk (Upper)|Esk"), towns())
                .get(0)
                .probability();
        assertTrue(exact > 0.95 && loose < 0.95, exact + " " + loose);
    }

    @ParameterizedTest
    @CsvSource({
        "Skärnö Bro, Sk?rn? Bro",
        "Karsk II, Karsk 2",
        "Karsk, Karsk • Tolkburg",
        "Karsk Town, Karsk",
        "Karsk Works GmbH, Karsk Works"
    })
    void aCellMaySpellTheNameOtherwise(String name, String cell, @TempDir Path folder) throws IOException {
        assertEquals(List.of(cell + " Esk"), rows(name, table(cell + "|Esk")));
        Files.writeString(folder.resolve("list.html"), "<meta charset=utf-8><table><tr><td>" + cell);
        try (PageIndex index = PageIndex.open(folder)) {
            assertEquals(1, index.candidates(town(name).build()).size());
        }
    }

    @Test
    void anotherInitialOrALastLetterIsAnotherName() {
        assertEquals(List.of(), rows("Anna Tarrow", table("B. Tarrow|Esk\nAnna Tarrow X|Dray")));
        assertEquals(List.of(), rows("Anna M. Tarrow", table("Anna K. Tarrow|Esk")));
    }

    @Test
    void theRestOfANameMayStandInAnotherCell() {
        assertEquals(List.of("Harbour Borvia"), rows("Borvian Harbour", table("Harbour|Arden\nHarbour|Borvia")));
    }

    @Test
    void aScriptWithoutSpacesHasCommonWordsToo() {
        List<String> names = List.of("青岚", "白沙", "云溪", "石泉", "松江", "鹤鸣");
        List<Entity> known = towns(i -> town(names.get(i) + "镇", LANDS.get(i)));
        String table = "名称|Land\n" + lines(i -> names.get(i) + "镇|" + LANDS.get(i)) + "枫桥镇|Esk\n东枫桥镇|Dray";
        assertEquals(List.of("枫桥镇 Esk"), rows(town("枫桥").build(), table, known));
    }

    @Test
    void aLinkSettlesARowForOrAgainstUnderAnyName() {
        Entity karsk = Entity.builder("https://register.example/place/40017")
                .label("Karsk")
                .type("Town")
                .build();
        IntFunction<String> link = id -> "<a href=https://register.example/place/" + id + ">";
        assertEquals(
                List.of("Karsk Dray"),
                rows(
                        karsk,
                        table(link.apply(40016) + "Karsk</a>|Arden\n" + link.apply(40017) + "Karsk</a>|Dray"),
                        towns()));
        assertEquals(List.of(), rows(karsk, table(link.apply(40016) + "Karsk</a>|Arden"), towns()));
        assertEquals(List.of("Tolkburg Dray"), rows(karsk, table(link.apply(40017) + "Tolkburg</a>|Dray"), towns()));
        assertEquals(
                List.of("Karsk Dray entry"),
                rows(
                        karsk,
                        table("Karsk|Arden|" + link.apply(40016) + "entry</a>\nKarsk|Dray|" + link.apply(40017)
                                + "entry</a>"),
                        towns()));
    }

    @Test
    void aLinkInAnotherCellLeadsToWhatThatCellNames() {
        Entity karsk = Entity.builder("https://register.example/place/40017")
                .label("Karsk")
                .type("Town")
                .build();
        String table = "Town|Twin\n"
                + lines(i -> NAMES.get(i) + "|<a href=https://register.example/place/4001" + (7 - i) + ">"
                        + (i == 0 ? "Karsk" : LANDS.get(i)) + "</a>");
        assertEquals(
                List.of("Karsk Orm"),
                rows(karsk, table + "Karsk|<a href=https://register.example/place/40001>Orm</a>", towns()));
    }

    @Test
    void aCodeSettlesARowUnlessItsColumnHasOtherThingsCodes() {
        List<Entity> known = towns(i ->
                town(NAMES.get(i)).fact("gazetteerId", Value.text("gz1000" + i)).build());
        Entity karsk = town("Karsk").fact("gazetteerId", Value.text("gz20000")).build();
        String own = "Town|No\n" + lines(i -> NAMES.get(i) + "|gz1000" + i);
        assertEquals(List.of("Tolkburg gz20000"), rows(karsk, own + "Karsk|gz30000\nTolkburg|gz20000", known));
        String seats = "Town|Seat\n" + lines(i -> NAMES.get(i) + "|gz5000" + i);
        assertEquals(List.of("Karsk gz30000"), rows(karsk, seats + "Karsk|gz30000\nTolkburg|gz20000", known));
    }

    @Test
    void rowsThatDifferInASingleValuedPropertyAreNeverBlended() {
        String table = "Town|Land|Kind|Coast\n" + lines(i -> NAMES.get(i) + "|" + LANDS.get(i) + "|port|yes");
        assertEquals(List.of(), rows("Karsk", table + "Karsk|Arden|port|yes\nKarsk|Dray|port|yes"));
        assertEquals(
                2,
                rows("Karsk", table + "Karsk|Arden|port|yes\nKarsk|Arden|spa|yes")
                        .size());
    }

    @Test
    void rowsAreOneThingWhereKnownEntitiesHaveSeveralToo() {
        List<Entity> known = towns(i -> town(NAMES.get(i))
                .fact("ferry", Value.text(LANDS.get(i) + " Line"))
                .fact("ferry", Value.text("Packet " + LANDS.get(5 - i)))
                .build());
        String once = "Town|Ferry\n" + lines(i -> NAMES.get(i) + "|" + LANDS.get(i) + " Line");
        String own = "Karsk|Tolk Line\nKarsk|Wenn Packet";
        assertEquals(
                2,
                rows(
                                town("Karsk").build(),
                                once + lines(i -> NAMES.get(i) + "|Packet " + LANDS.get(5 - i)) + own,
                                known)
                        .size());
        assertEquals(List.of(), rows(town("Karsk").build(), once + lines(i -> NAMES.get(i) + "|Other") + own, known));
    }

    @Test
    void rowsAreOneThingIfTheyShareALinkAndTwoIfTheirLinksDiffer() {
        assertEquals(
                2,
                rows("Karsk", table("<a href=/k>Karsk</a>|Arden\n<a href=/k>Karsk</a>|Dray"))
                        .size());
        assertEquals(List.of(), rows("Karsk", table("<a href=/k>Karsk</a>|Arden\n<a href=/k2>Karsk</a>|Arden")));
    }

    @Test
    void eachOfManyNamesakesGetsItsOwnRow() {
        List<Entity> all = IntStream.range(0, 200)
                .mapToObj(i -> Entity.builder("t" + i)
                        .label("Karsk")
                        .type("Town")
                        .fact("ward", Value.text("W" + i % 20 + "x"))
                        .fact("bailiff", Value.text("B" + i / 20 + "y"))
                        .build())
                .toList();
        Page page = page("Town|Ward|Bailiff\n"
                + IntStream.range(0, 200)
                        .mapToObj(i -> "Karsk|W" + i % 20 + "x|B" + i / 20 + "y\n")
                        .collect(Collectors.joining()));
        PageMatcher.Model matcher = new TopicMatcher().learn(Training.of(MemoryKnowledgeBase.of(all)));
        for (int i = 0; i < all.size(); i += 7) {
            assertEquals(
                    List.of("Karsk W" + i % 20 + "x B" + i / 20 + "y"),
                    matcher.match(page, List.of(all.get(i))).stream()
                            .filter(match -> !match.isNamesake())
                            .map(match -> match.region().element().text())
                            .toList());
        }
    }

    @Test
    void theNamesMayStandInAnyColumn() {
        IntFunction<String> before = row -> IntStream.range(0, 12)
                .mapToObj(column -> "Note " + (char) ('a' + row) + (char) ('a' + column) + "|")
                .collect(Collectors.joining());
        String table =
                "Remark|".repeat(12) + "Ort\n" + lines(i -> before.apply(i) + NAMES.get(i)) + before.apply(9) + "Karsk";
        assertEquals(1, rows("Karsk", table).size());
    }
}
