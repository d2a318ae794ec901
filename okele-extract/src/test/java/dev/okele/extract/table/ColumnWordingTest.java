package dev.okele.extract.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Columns that write the known values in their own way. */
class ColumnWordingTest {
    private static final List<String> NAMES =
            List.of("Orm", "Vell", "Isk", "Dunn", "Sarre", "Holl", "Brae", "Tolk", "Wenn", "Aske", "Pell", "Rudd");
    private static final List<String> RIGS = List.of("Gaff", "Lug", "Sprit", "Junk", "Square", "Lateen");
    private static final Entity KARSK =
            Entity.builder("karsk").label("Karsk").type("Boat").build();

    /** The claims about Karsk, where the other boats have one property and the table one more column. */
    private static List<String> read(IntFunction<Value> known, String heading, IntFunction<String> cell, String own) {
        MemoryKnowledgeBase.Builder builder = MemoryKnowledgeBase.builder().add(KARSK);
        StringBuilder html = new StringBuilder("<table><tr><th>Boat<th>" + heading);
        for (int i = 0; i < NAMES.size(); i++) {
            builder.add(Entity.builder(NAMES.get(i))
                    .label(NAMES.get(i))
                    .type("Boat")
                    .fact("feature", known.apply(i))
                    .build());
            html.append("<tr><td>").append(NAMES.get(i)).append("<td>").append(cell.apply(i));
        }
        IntStream.range(0, NAMES.size())
                .mapToObj(known)
                .filter(EntityValue.class::isInstance)
                .distinct()
                .forEach(value -> builder.add(
                        Entity.builder(value.lexical()).label(value.label()).build()));
        Page page = Page.of("https://boats.example/", html + "<tr><td>Karsk<td>" + own);
        return TableExtractorTest.claims(builder.build(), KARSK, List.of(page), page).stream()
                .map(claim -> claim.value().label())
                .toList();
    }

    private static Value entity(String name) {
        return Value.entity("urn:" + Names.key(name), name);
    }

    private static String rig(int row) {
        return RIGS.get(row % RIGS.size());
    }

    @Test
    void aValueMayLackTheWordsThatManyValuesEndIn() {
        assertEquals(
                List.of("Lug sailing rig"),
                read(i -> entity(rig(i) + " sailing rig"), "Art", ColumnWordingTest::rig, "Lug"));
    }

    @Test
    void knownNamesWithAWordMoreShowTheColumn() {
        assertEquals(
                List.of("Enn Crab"),
                read(i -> entity(rig(i) + " Mark"), "Art", i -> "Enn " + rig(i) + " Mark", "Enn Crab"));
    }

    @Test
    void anAbbreviationIsSpeltOutEvenIfEveryRowHasIt() {
        assertEquals(
                List.of("Tolk Marine 3"),
                read(i -> entity(i == 0 ? "Other" : "Tolk Marine 3"), "Feature", i -> "TM3", "TM3"));
    }

    @Test
    void aCodeOfTheEntitysOwnNameIsNoValue() {
        assertEquals(
                List.of(),
                read(
                        i -> entity(NAMES.get(i) + "ish Yard"),
                        "Kennung",
                        i -> NAMES.get(i).substring(0, 3).toUpperCase(Locale.ROOT),
                        "KAR"));
    }

    @Test
    void aRecurringWordInSmallLettersIsNoName() {
        IntFunction<String> cell = i -> i < 3 ? "onbek." : NAMES.get(i) + " Yard";
        assertEquals(List.of(), read(i -> entity(i < 3 ? "Same Yard" : cell.apply(i)), "Werf", cell, "onbek."));
        assertEquals(
                List.of("eYard"),
                read(
                        i -> entity(i < 3 ? "eYard" : cell.apply(i)),
                        "Werf",
                        i -> i < 3 ? "eYard" : cell.apply(i),
                        "eYard"));
    }

    @Test
    void oneMiswrittenNumberDoesNotPutAColumnsNotationInDoubt() {
        StringBuilder html =
                new StringBuilder("<table><tr><th>Boat<th>Cost<tr><td>Slip<td>3,3635<tr><td>Karsk<td>957,000");
        IntStream.range(0, 30)
                .forEach(i -> html.append("<tr><td>Boat ")
                        .append(NAMES.get(i % 12))
                        .append(RIGS.get(i / 12))
                        .append("<td>1,")
                        .append(100 + i)
                        .append(",000"));
        KnowledgeBase kb = MemoryKnowledgeBase.of(List.of(
                KARSK,
                Entity.builder("o")
                        .label("Orm")
                        .type("Boat")
                        .fact("cost", Value.number("1200000"))
                        .build()));
        Page page = Page.of("https://boats.example/", html.toString());
        assertEquals(
                List.of("957000"),
                TableExtractorTest.claims(kb, KARSK, List.of(), page).stream()
                        .map(claim -> claim.value().label())
                        .toList());
    }

    @Test
    void knownDatesGiveTheCenturyAndTheOrder() {
        IntFunction<Value> known = i -> new DateValue(1880 + 3 * i, 1 + i, 14 + i);
        IntFunction<String> cell = i -> String.format(Locale.ROOT, "%d.%d.%02d", 14 + i, 1 + i, (80 + 3 * i) % 100);
        assertEquals(List.of("1907-04-03"), read(known, "Stapellauf", cell, "3.4.07"));
        assertEquals(List.of("1871-04-03"), read(known, "Stapellauf", cell, "3.4.71"));
    }

    @Test
    void aDateWithoutItsCenturyNeedsKnownOnes() {
        assertEquals(List.of(), read(i -> new DateValue(1880 + i, 1, 1), "Feature", i -> "", "23.4.07"));
        assertEquals(
                List.of(),
                read(
                        i -> new DateValue(1700 + 25 * i, 1, 14),
                        "Feature",
                        i -> String.format(Locale.ROOT, "14.1.%02d", 25 * i % 100),
                        "23.4.07"));
    }
}
