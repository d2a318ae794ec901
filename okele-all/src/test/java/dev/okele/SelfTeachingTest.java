package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.claim.Claim;
import dev.okele.core.enrich.ContradictedExample;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sheets with few examples or none, and sites that no example is on. */
class SelfTeachingTest {
    private static final int FEW = 4;

    @TempDir
    Path folder;

    private KnowledgeBase sheet(String headings, int filled, IntFunction<String> cells) throws IOException {
        List<String> lines = new ArrayList<>(List.of("Lake," + headings));
        for (int i = 0; i < Lakes.ALL; i++) {
            lines.add(Lakes.name(i) + "," + (i < filled ? cells.apply(i) : headings.replaceAll("[^,]", "")));
        }
        return Spreadsheet.read(Files.write(folder.resolve("lakes.csv"), lines));
    }

    private KnowledgeBase names(String headings) throws IOException {
        return sheet(headings, 0, i -> "");
    }

    private static Enrichment last(Enricher enricher, KnowledgeBase kb) {
        return enricher.enrich(kb.entity(Lakes.name(Lakes.ALL - 1)));
    }

    private static Fact only(Enrichment result, String property) {
        return Iterables.getOnlyElement(result.facts().stream()
                .filter(fact -> fact.property().id().equals(property))
                .toList());
    }

    @Test
    void headingsAndNamesAreEnough() throws IOException {
        KnowledgeBase kb = names("Depth (m),Surveyed,Fish,Drains into");
        Enricher enricher =
                new Lakes().site("survey.example", Lakes::trueFacts).builder(kb).learn();
        Enrichment result = last(enricher, kb);

        assertEquals(List.of("615 m"), Lakes.values(result, "Depth (m)"));
        assertEquals(Value.date(Lakes.surveyed(35)), only(result, "Surveyed").value());
        assertEquals(Lakes.fish(35).stream().sorted().toList(), Lakes.values(result, "Fish"));
        assertEquals(List.of(Lakes.river(35)), Lakes.values(result, "Drains into"));
        assertEquals(Cardinality.ONE, enricher.schema().property("Drains into").cardinality());
        assertFalse(enricher.isCalibrated());
    }

    @Test
    void aColumnWithoutAUnitTakesThatOfThePages() throws IOException {
        KnowledgeBase kb = names("Depth");
        Lakes lakes =
                new Lakes().site("survey.example", i -> "<p>Depth: " + (i == 35 ? "0.5 km" : Lakes.depth(i) + " m"));

        assertEquals(List.of("500 m"), Lakes.values(last(lakes.builder(kb).learn(), kb), "Depth"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"from $5", "up to 3 years", "Starts at $5", "vanaf 5 €", "Season pass 2 years"})
    void aTextKeepsTheFigureThatEndsIt(String text) throws IOException {
        KnowledgeBase kb = names("Permit");
        Lakes lakes =
                new Lakes().site("survey.example", i -> "<p>Permit: " + (i == 35 ? text : "At " + Lakes.river(i)));

        assertEquals(List.of(text), Lakes.values(last(lakes.builder(kb).learn(), kb), "Permit"));
    }

    @Test
    void aNewColumnIsFilledInATaughtSheet() throws IOException {
        KnowledgeBase kb = sheet("Depth (m),Surveyed", Lakes.ALL, i -> Lakes.depth(i) + ",");
        Enricher enricher =
                new Lakes().site("survey.example", Lakes::trueFacts).builder(kb).learn();

        assertEquals(
                Value.date(Lakes.surveyed(35)),
                only(last(enricher, kb), "Surveyed").value());
    }

    @Test
    void aPropertysDescriptionNamesItsField() {
        MemoryKnowledgeBase.Builder builder = MemoryKnowledgeBase.builder()
                .declare(Declaration.builder("p7")
                        .name("p7")
                        .description("The greatest depth of the lake, in metres.")
                        .range(Datatypes.DECIMAL)
                        .build());
        builder.add(Entity.builder("lake").label(Lakes.name(3)).type("Lake").build());
        KnowledgeBase kb = builder.build();
        Lakes lakes = new Lakes()
                .site("survey.example", i -> "<p>Greatest depth: " + Lakes.depth(i) + " m<p>Lake level: 90 m");

        assertEquals(List.of("71 m"), Lakes.values(lakes.builder(kb).learn().enrich(kb.entity("lake")), "p7"));
    }

    @Test
    void proseExplainsAField() throws IOException {
        KnowledgeBase kb = names("Discoverer");
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> "<p>First seen by: " + Lakes.river(i)
                                + (i < 12 ? "<p>" + Lakes.name(i) + " was discovered by " + Lakes.river(i) + "." : ""));

        assertEquals(
                List.of(Lakes.river(35)), Lakes.values(last(lakes.builder(kb).learn(), kb), "Discoverer"));
    }

    private static Lakes labelledAndOpaque() {
        return new Lakes()
                .site("survey.example", i -> i < 30 ? Lakes.trueFacts(i) : "")
                .site("tarn.example", i -> "<p>Zmax: " + Lakes.depth(i) + "<p>Ref: " + (7000 + 3 * i));
    }

    @Test
    void aSiteWithATellingLabelTeachesOneWithout() throws IOException {
        KnowledgeBase kb = names("Depth (m)");
        Fact fact = only(last(labelledAndOpaque().builder(kb).learn(), kb), "Depth (m)");

        assertEquals("615 m", fact.value().label());
        assertEquals(List.of("tarn.example"), fact.voices());
    }

    @Test
    void aSavedModelKeepsWhatTheSampleTaught() throws IOException {
        KnowledgeBase kb = names("Depth (m),Surveyed,Fish");
        Lakes lakes = labelledAndOpaque();
        Enricher learned = lakes.builder(kb).learn();
        learned.save(folder.resolve("lakes.model"));
        Enricher loaded = lakes.builder(kb).load(folder.resolve("lakes.model"));

        assertTrue(loaded.isSavable());
        for (Entity lake : learned.longTailEntities()) {
            assertFalse(learned.enrich(lake).facts().isEmpty());
            assertEquals(learned.enrich(lake).facts(), loaded.enrich(lake).facts());
        }
    }

    @Test
    void aLoneSiteGainsNothingByRepeatingItself() throws IOException {
        KnowledgeBase kb = names("Elevation (m)");
        Lakes lakes = new Lakes().site("survey.example", i -> "<p>Altitude: " + Lakes.depth(i) + " m");
        Enricher untaught = new Lakes().builder(kb).learn().withPages(PageSource.of(lakes.pages));

        assertEquals(confidence(untaught, kb), confidence(lakes.builder(kb).learn(), kb), 0.02);
    }

    /** Without the doubt that the page is about a namesake. */
    private static double confidence(Enricher enricher, KnowledgeBase kb) {
        Claim best = only(last(enricher, kb), "Elevation (m)").claims().get(0);
        return best.confidence() / best.evidence().orElseThrow().certainty();
    }

    @Test
    void sitesThatAgreeReachNineInTenThoughNoExampleIsOnThem() throws IOException {
        KnowledgeBase kb = sheet("Depth (m)", 12, i -> "" + Lakes.depth(i));
        Lakes lakes = new Lakes()
                .site("survey.example", i -> i < 30 ? Lakes.trueFacts(i) : "")
                .site("tarn.example", i -> i < 12 ? "" : "<p>Zmax: " + Lakes.depth(i))
                .site(
                        "anglers.example",
                        i -> i < 12
                                ? ""
                                : "<p>Rods for hire at the pier.<div class=deep>" + Lakes.depth(i) + " m</div>");
        Fact fact = only(last(lakes.builder(kb).learn(), kb), "Depth (m)");

        assertEquals(Set.of("tarn.example", "anglers.example"), Set.copyOf(fact.voices()));
        assertTrue(fact.probability() >= 0.9, fact.toString());
    }

    private static Lakes aSiteForEach(IntFunction<String> layout) {
        Lakes lakes = new Lakes();
        for (int site = 0; site < Lakes.ALL; site++) {
            int own = site;
            lakes.site("lake" + site + ".example", i -> i == own ? layout.apply(i) : "");
        }
        return lakes;
    }

    @Test
    void aClassThatManySitesShareIsReadOnANewOne() throws IOException {
        KnowledgeBase kb = sheet("Depth (m)", 12, i -> "" + Lakes.depth(i));
        Lakes lakes = aSiteForEach(i -> "<div>".repeat(i % 4) + "<p>Visitors: " + (900 + i) + "<p><span class=lk-z>"
                + Lakes.depth(i) + "</span>");

        assertEquals(List.of("615 m"), Lakes.values(last(lakes.builder(kb).learn(), kb), "Depth (m)"));
    }

    @Test
    void aStructuredValueIsTheItemsAndAReviewIsNot() throws IOException {
        KnowledgeBase kb = names("Rating,Author");
        Lakes lakes = aSiteForEach(i -> """
                <script type="application/ld+json">{"@context": "https://schema.org", "@type": "LakeBodyOfWater", "name": "%s",
                 "aggregateRating": {"@type": "AggregateRating", "ratingCount": 120, "bestRating": 5, "ratingValue": 4.2},
                 "review": {"@type": "Review", "author": "a walker", "reviewRating": {"@type": "Rating", "ratingValue": 1}}}</script>
                """.formatted(Lakes.name(i)));
        Enrichment result = last(lakes.builder(kb).learn(), kb);

        assertEquals(List.of("4.2"), Lakes.values(result, "Rating"));
        assertEquals(List.of(), Lakes.values(result, "Author"));
    }

    @Test
    void aMenuIsNoField() throws IOException {
        KnowledgeBase kb = names("Fish");
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> "<h2>Fish</h2><ul><li><a href=/permits>Permits</a><li><a href=/tackle>Tackle</a></ul>");

        assertEquals(List.of(), last(lakes.builder(kb).learn(), kb).facts());
    }

    @Test
    void aPhraseThatMostPagesHaveIsNoValue() throws IOException {
        KnowledgeBase kb = names("Warden");
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> "<p>Warden: " + (i % 3 == 0 ? Lakes.river(i) : "Tell us who looks after this lake"));
        Enricher enricher = lakes.builder(kb).learn();

        assertEquals(List.of(), last(enricher, kb).facts());
        assertEquals(List.of(Lakes.river(3)), Lakes.values(enricher.enrich(kb.entity(Lakes.name(3))), "Warden"));
    }

    @Test
    void whatEveryPageOfASiteSaysIsNoValue() throws IOException {
        KnowledgeBase kb = names("Phone,Depth (m)");
        Lakes lakes = new Lakes()
                .site("survey.example", i -> Lakes.trueFacts(i) + "<h3>Contact us</h3><p>Phone: 0800 555 0101");

        assertEquals(
                List.of("Depth (m)"),
                Lists.transform(
                        last(lakes.builder(kb).learn(), kb).facts(),
                        fact -> fact.property().id()));
    }

    @Test
    void fieldsAmongRelatedThingsAndCommentsAreNotRead() throws IOException {
        KnowledgeBase kb = names("Depth (m),Author");
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> (i < 30 ? "<table><tr><th>Depth<td>" + Lakes.depth(i) + " m</table>" : "")
                                + "<h2>Nearby</h2><p>Depth: " + (900 + i) + " m<h2>Comments</h2><p>Author: "
                                + Lakes.river(i));

        assertEquals(List.of(), last(lakes.builder(kb).learn(), kb).facts());
    }

    @Test
    void codesYearsAndCountsAreToldApart() throws IOException {
        KnowledgeBase kb = names("Postcode,Visits per year,Surveyed,Size");
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> "<p>Postcode: 0" + (3200 + i) + "<p>Visits per year: " + (300 + i) + "<p>Surveyed: "
                                + (1900 + i) + "<p>Size: 27 x " + i + " x 20 m");
        Enrichment result = last(lakes.builder(kb).learn(), kb);

        assertEquals(
                List.of(Value.text("03235"), Value.text("27 x 35 x 20 m"), Value.date("1935")),
                Lists.transform(result.facts().subList(0, 3), Fact::value));
        assertEquals(
                Value.Kind.QUANTITY, only(result, "Visits per year").value().kind());
    }

    @Test
    void aBareNumberDoesNotOverruleAStatedUnit() throws IOException {
        KnowledgeBase kb = names("Depth (m)");
        Lakes bare = new Lakes().site("tarn.example", i -> "<p>Depth: " + 100 * Lakes.depth(i));
        assertTrue(only(last(bare.builder(kb).learn(), kb), "Depth (m)").probability() < 0.9);

        Lakes both = bare.site("survey.example", i -> "<p>Depth in cm: " + 100 * Lakes.depth(i));
        assertEquals(
                615,
                ((Quantity) only(last(both.builder(kb).learn(), kb), "Depth (m)")
                                .value())
                        .amount()
                        .doubleValue());
    }

    @Test
    void oneNumberThatMatchesByChanceTeachesNothing() throws IOException {
        KnowledgeBase kb = sheet("Islands", 1, i -> "7");
        Lakes lakes = new Lakes().site("survey.example", i -> "<p>Jetties: " + (7 + i));

        assertEquals(List.of(), last(lakes.builder(kb).learn(), kb).facts());
    }

    @Test
    void examplesSettleTheCurrencyForEverySite() throws IOException {
        KnowledgeBase kb = sheet("Permit price", 2, i -> "" + Lakes.depth(i));
        Lakes lakes = new Lakes()
                .site("survey.example", i -> i < 20 ? "<p>Permit price: €" + Lakes.depth(i) : "")
                .site("tarn.example", i -> i < 20 ? "" : "<p>Permit price: ¥" + 160 * Lakes.depth(i));

        assertEquals(List.of(), last(lakes.builder(kb).learn(), kb).facts());
    }

    @Test
    void aLoneExampleFromTheWrongFieldDoesNotOutweighTheLabel() throws IOException {
        KnowledgeBase kb = sheet("Depth (m)", 1, i -> "1500");
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> "<table><tr><th>Depth<td>" + Lakes.depth(i) + " m<tr><th>Width<td>" + (1500 + 31 * i)
                                + " m</table>");

        assertEquals(List.of("615 m"), Lakes.values(last(lakes.builder(kb).learn(), kb), "Depth (m)"));
    }

    @Test
    void knownEntitiesBetweenCommasAreAListAndCodesInDataAreNoNames() {
        MemoryKnowledgeBase.Builder builder = MemoryKnowledgeBase.builder()
                .declare(Declaration.builder("neighbour")
                        .name("neighbour")
                        .range("Lake")
                        .build());
        IntStream.range(0, Lakes.ALL)
                .forEach(i -> builder.add(Entity.builder(Lakes.name(i))
                        .label(Lakes.name(i))
                        .type("Lake")
                        .build()));
        KnowledgeBase kb = builder.build();
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> i < 20 ? "" : "<p>Neighbour: " + Lakes.name(i % 5) + ", " + Lakes.name(5 + i % 7))
                .site(
                        "tarn.example",
                        i -> "<script type=application/json>{\"name\": \"" + Lakes.name(i) + "\", \"neighbour\": [\"L"
                                + (char) ('A' + i % 26) + "\"]}</script>");
        Enricher enricher = lakes.builder(kb).learn();

        assertEquals(List.of(Lakes.name(0), Lakes.name(5)), Lakes.values(last(enricher, kb), "neighbour"));
        assertEquals(List.of(), enricher.enrich(kb.entity(Lakes.name(15))).facts());
    }

    @Test
    void oneFieldDoesNotFillTwoColumns() throws IOException {
        KnowledgeBase kb = names("Drainage basin,Region");
        Lakes lakes = new Lakes()
                .site("survey.example", i -> "<p>Basin: " + Lakes.river(i % 7))
                .site("tarn.example", i -> "<p>Part of: " + Lakes.river(i % 7));
        Enrichment result = last(lakes.builder(kb).learn(), kb);

        assertEquals(List.of(Lakes.river(0)), Lakes.values(result, "Drainage basin"));
        assertEquals(List.of(), Lakes.values(result, "Region"));
    }

    @Test
    void pagesShowListsThatAFewExamplesLack() throws IOException {
        KnowledgeBase kb = sheet("Fish", FEW, i -> Lakes.fish(i).get(0));
        Lakes lakes = new Lakes()
                .site(
                        "survey.example",
                        i -> "<p>Stock: " + String.join(" / ", Lakes.fish(i).subList(0, i < FEW ? 1 : 2)));

        assertEquals(
                Lakes.fish(35).stream().sorted().toList(),
                Lakes.values(last(lakes.builder(kb).learn(), kb), "Fish"));
    }

    @Test
    void examplesThatTakeOnlyTheFirstOfAListAreFollowed() throws IOException {
        KnowledgeBase kb = sheet("Fish", FEW, i -> Lakes.fish(i).get(0));
        Lakes lakes = new Lakes().site("survey.example", i -> "<p>Stock: " + String.join(" / ", Lakes.fish(i)));

        assertEquals(
                List.of(Lakes.fish(35).get(0)),
                Lakes.values(last(lakes.builder(kb).learn(), kb), "Fish"));
    }

    @Test
    void pagesShowFractionsThatAFewExamplesLack() throws IOException {
        KnowledgeBase kb = sheet("Area (ha)", FEW, i -> "" + (2 + i));
        Lakes lakes = new Lakes().site("survey.example", i -> "<p>Area: " + (2 + i) + (i < FEW ? "" : ".4") + " ha");

        assertEquals(List.of("37.4 ha"), Lakes.values(last(lakes.builder(kb).learn(), kb), "Area (ha)"));
    }

    @Test
    void moreExamplesNeverLoseAFact() throws IOException {
        Lakes lakes = labelledAndOpaque();
        for (int filled : List.of(0, 1, 2, 3, 5, 8, 13, 21)) {
            KnowledgeBase kb = sheet("Depth (m)", filled, i -> "" + Lakes.depth(i));
            assertEquals(
                    List.of("615 m"),
                    Lakes.values(last(lakes.builder(kb).learn(), kb), "Depth (m)"),
                    filled + " examples");
        }
    }

    @Test
    void aWrongExampleIsReportedAndChangesNoOtherRow() throws IOException {
        KnowledgeBase kb = sheet("Depth (m)", 10, i -> "" + (i == 3 ? 17 : Lakes.depth(i)));
        Enricher enricher = labelledAndOpaque().builder(kb).learn();
        ContradictedExample wrong = Iterables.getOnlyElement(enricher.contradictedExamples());

        assertEquals(Lakes.name(3), wrong.found().subject());
        assertEquals("17", wrong.known().get(0).lexical());
        assertEquals("71", wrong.found().value().lexical());
        assertEquals(List.of("615 m"), Lakes.values(last(enricher, kb), "Depth (m)"));
    }
}
