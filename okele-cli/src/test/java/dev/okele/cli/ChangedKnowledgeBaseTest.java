package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.okele.Okele;
import dev.okele.core.InputException;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.SavedModel;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.core.value.TextValue;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.baseline.Popularity;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import dev.okele.graph.rdf.SparqlKnowledgeBase;
import dev.okele.graph.store.TripleStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.riot.RDFDataMgr;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A model of the sample is loaded beside edited copies of its knowledge base. */
class ChangedKnowledgeBaseTest {
    private static final String FUNCTIONAL = " a <http://www.w3.org/2002/07/owl#FunctionalProperty> .";
    private static final String ELEVATIONS = "(?<=:elevation )\\d+";
    private static final String SECOND_COLUMN = "(?m)(?<=^[A-Za-z ]{1,20},)\\d+";

    @TempDir
    static Path folder;

    private static PageSource pages;
    private static Source graph;
    private static Source sheet;
    private static Source texts;
    private static Source years;

    /** A knowledge base's text, and the model that was learned before it was edited. */
    private record Source(String extension, String text, Path model) {
        Source learned(String name) throws IOException {
            Path file = folder.resolve(name + ".model");
            Okele.enricher(read(), pages).predictor(new Popularity()).learn().save(file);
            return new Source(extension, text, file);
        }

        Source with(String regex, String replacement) {
            return edited(text.replaceAll(regex, replacement));
        }

        Source plus(String more) {
            return edited(text + more + "\n");
        }

        Source numbers(String regex, DoubleFunction<Object> change) {
            return edited(Pattern.compile(regex)
                    .matcher(text)
                    .replaceAll(number ->
                            change.apply(Double.parseDouble(number.group())).toString()));
        }

        Source longTail() {
            return extension.equals("ttl")
                    ? with("(?m)^peak:\\d+ .*\n    :.*\n.*\n", "")
                    : with("(?m)^[A-Za-z ]+,\\d.*\n", "");
        }

        Source withModelOf(Source other) {
            return new Source(extension, text, other.model);
        }

        private Source edited(String other) {
            assertNotEquals(text, other);
            return new Source(extension, other, model);
        }

        Path file() throws IOException {
            return Files.writeString(folder.resolve("kb." + extension), text);
        }

        KnowledgeBase read() throws IOException {
            return extension.equals("ttl") ? RdfKnowledgeBase.load(file()) : Spreadsheet.read(file());
        }

        Enricher load() throws IOException {
            return Okele.enricher(read(), pages).load(model);
        }

        /** Those of Quarn, which is 1,416 m or 4,646 ft high. */
        List<Fact> facts() throws IOException {
            return load().enrich(read().named("Quarn").get(0)).facts();
        }

        Fact fact(String property) throws IOException {
            return facts().stream()
                    .filter(fact -> fact.property().id().endsWith(property))
                    .findFirst()
                    .orElseThrow();
        }

        @Override
        public String toString() {
            return extension;
        }
    }

    @BeforeAll
    static void learn() throws IOException {
        pages = PageIndex.open(Path.of(Sample.PAGES));
        graph = new Source("ttl", Files.readString(Path.of(Sample.KB)), folder).learned("graph");
        sheet = new Source("csv", Files.readString(Path.of(Sample.KB).resolveSibling("peaks.csv")), folder)
                .learned("sheet");
        texts = regionsAsText().learned("texts");
        years = inYears().learned("years");
    }

    @AfterAll
    static void close() {
        pages.close();
    }

    private static Source inFeet() {
        return graph.with("elevation \\(m\\)", "elevation (ft)").numbers(ELEVATIONS, m -> Math.round(m / 0.3048));
    }

    private static Source regionsAsText() {
        return graph.with(" ; rdfs:range :Region", "").with(":region place:(\\S+)", ":region \"$1\"@en");
    }

    private static Source inYears() {
        return graph.with("(?<=\\d{4})-\\d\\d-\\d\\d", "").with("xsd:date", "xsd:gYear");
    }

    private static List<String> values(List<Fact> facts) {
        return facts.stream().map(fact -> fact.value().lexical()).sorted().toList();
    }

    static Stream<Arguments> conversions() {
        Source kilometres = graph.with("elevation \\(m\\)(.*)xsd:integer", "elevation (km)$1xsd:decimal")
                .numbers(ELEVATIONS, m -> m / 1000);
        Source feet =
                sheet.with("Elevation \\(m\\)", "Elevation (ft)").numbers(SECOND_COLUMN, m -> Math.round(m / 0.3048));
        return Stream.of(
                arguments("feet", inFeet(), "elevation", "4646 ft"),
                arguments("feet, long tail", inFeet().longTail(), "elevation", "4646 ft"),
                arguments("feet", feet, "Elevation (ft)", "4646 ft"),
                arguments("feet, long tail", feet.longTail(), "Elevation (ft)", "4646 ft"),
                arguments("feet, renamed", feet.with("Elevation", "Height"), "Height (ft)", "4646 ft"),
                arguments("kilometres", kilometres, "elevation", "1.416 km"),
                arguments(
                        "kilometres, long tail",
                        sheet.with("Elevation \\(m\\)", "Elevation (km)").longTail(),
                        "Elevation (km)",
                        "1.416 km"),
                arguments("a heading without its unit", sheet.with("Elevation \\(m\\)", "Top"), "Top", "1416"),
                arguments(
                        "a new id, long tail", graph.with(":elevation", ":top").longTail(), "top", "1416 m"),
                arguments("years", inYears(), "firstAscent", "1914"),
                arguments("years, long tail", inYears().longTail(), "firstAscent", "1914"));
    }

    @ParameterizedTest(name = "{1}: {0}")
    @MethodSource("conversions")
    void aCertainChangeIsConverted(String change, Source source, String property, String value) throws IOException {
        assertEquals(value, source.fact(property).value().label(), change);
        assertEquals(graph.facts().size(), source.facts().size());
    }

    static Stream<Arguments> harmlessChanges() {
        return Stream.of(
                arguments(
                        "a new peak", graph, graph.plus("peak:21 a :Peak ; rdfs:label \"Ulm\"@en ; :elevation 900 .")),
                arguments("a new property", graph, graph.plus("peak:1 :huts 2 . peak:2 :huts 1 .")),
                arguments("second values", graph, graph.with(":elevation (\\d+)", ":elevation $1, 7")),
                arguments("new measurements", graph, graph.numbers(ELEVATIONS, m -> Math.round(m + m % 97))),
                arguments("long tail", graph, graph.longTail()),
                arguments("long tail, no schema", graph, graph.longTail().with("(?m)^:.*\n", "")),
                arguments(
                        "long tail, no schema, a year",
                        graph,
                        graph.longTail().with("(?m)^:.*\n", "").plus("peak:20 :firstAscent \"1900\"^^xsd:gYear .")),
                arguments(
                        "a wider range",
                        graph,
                        graph.with("range :Rock", "range :Stone").plus(":Rock rdfs:subClassOf :Stone .")),
                arguments("a new row", sheet, sheet.plus("Ulm,900,,,,,")),
                arguments("a cell in feet", sheet, sheet.plus("Ulm,2900 ft,,,,,")),
                arguments("a full column", sheet, sheet.with("(?m)^(?=.)", "1,").with("1,Peak", "Visits,Peak")),
                arguments("long tail", sheet, sheet.longTail()),
                arguments("long tail, a typing error", sheet, sheet.longTail().plus("Ulm,high,,,,,")));
    }

    @ParameterizedTest(name = "{1}: {0}")
    @MethodSource("harmlessChanges")
    void aGrownOrSmallKnowledgeBaseGivesTheSameFacts(String change, Source before, Source after) throws IOException {
        assertEquals(values(before.facts()), values(after.facts()), change);
        assertEquals(before.load().schema().stored(), after.load().schema().stored());
    }

    static Stream<Arguments> refusals() {
        Source unlabelled = graph.with("elevation \\(m\\)", "elevation");
        return Stream.of(
                arguments("'elevation (m)' is in m in the model, and kg here", graph.with("n \\(m\\)", "n (kg)")),
                arguments(
                        "'elevation (m)' was 2726 for Aldhorn, and is now 8944",
                        unlabelled.numbers(ELEVATIONS, m -> Math.round(m / 0.3048))),
                arguments(
                        "'elevation (m)' was 2726 for Aldhorn, and is now 2981",
                        unlabelled.numbers(ELEVATIONS, m -> Math.round(m / 0.9144))),
                arguments("'elevation (m)' was 2726 for Aldhorn", graph.with("n \\(m\\)", "n (ft)")),
                arguments(
                        "'elevation (m)' is now called 'elevation (ells)'",
                        graph.with("n \\(m\\)", "n (ells)").longTail()),
                arguments(
                        "'elevation (m)' is now called 'elevation in thousands'",
                        graph.with("n \\(m\\)", "n in thousands").longTail()),
                arguments("'region' takes entities in the model, and texts here", regionsAsText()),
                arguments(
                        "'region' takes entities in the model, and texts here",
                        regionsAsText().longTail()),
                arguments(
                        "'first ascent' takes dates in the model, and numbers here",
                        graph.with("range xsd:date", "range xsd:integer").longTail()),
                arguments("'first ascent' takes " + Datatypes.YEAR + " in the model", graph.withModelOf(years)),
                arguments(
                        "'rock' takes several values in the model, and one value here",
                        graph.plus(":rock" + FUNCTIONAL)),
                arguments("'Rock' takes several values in the model, and one value here", sheet.with(";.*", "")),
                arguments(
                        "'region' takes the class https://example.org/schema/Region", graph.with(":Region", ":Shire")),
                arguments(
                        "and https://example.org/schema/Shire here",
                        graph.with(" ; rdfs:range :Region", "").with(":Region", ":Shire")),
                arguments("'rock' was https://example.org/rock/gneiss", graph.with("org/rock/", "org/stone/")),
                arguments(
                        "'region' is in the language 'en' in the model, and 'de' here",
                        texts.with("(:region \\S+)@en", "$1@de")),
                arguments("class 'https://example.org/schema/Peak' in the model", graph.with(":Peak", ":Summit")),
                arguments(
                        "class 'peak' in the model, and 'lake' here",
                        sheet.with("^Peak", "Lake").longTail()),
                arguments(
                        "'elevation (m)' is missing, and nothing shows whether the new 'top (m)' is the same",
                        graph.with("elevation", "top").longTail()),
                arguments(
                        "'Elevation (m)' is missing, and nothing shows whether the new 'Height (m)' is the same",
                        sheet.with("Elevation", "Height").longTail()),
                arguments(
                        "'Elevation (m)' was 2726",
                        sheet.with("Elevation \\(m\\),(Prominence \\(m\\))", "$1,Elevation (m)")),
                arguments(
                        "the column 'Huts' has empty cells",
                        sheet.with("(?m)(?<=.)$", ",").with("Rock,", "Rock,Huts")),
                arguments(
                        "'region' (here Region) takes entities in the model, and texts here", sheet.withModelOf(graph)),
                arguments("takes texts in the model, and entities here", graph.withModelOf(sheet)));
    }

    @ParameterizedTest(name = "{1}: {0}")
    @MethodSource("refusals")
    void anUncertainChangeIsRefusedByName(String cause, Source source) {
        String message = assertThrows(InputException.class, source::load).getMessage();

        assertTrue(message.startsWith(source.model() + ": ") && message.contains(cause), message);
    }

    @Test
    void aRenamedPropertyKeepsItsProbabilities() throws IOException {
        Comparator<Fact> byValue = Comparator.comparing(fact -> fact.value().lexical());
        List<Fact> before = graph.facts().stream().sorted(byValue).toList();
        List<Fact> after = graph.with("(?<= |\n):(elevation|firstAscent|rock)\\b", ":new_$1").facts().stream()
                .sorted(byValue)
                .toList();

        assertEquals(values(before), values(after));
        for (int i = 0; i < before.size(); i++) {
            assertEquals(before.get(i).probability(), after.get(i).probability(), 1e-9);
        }
    }

    @Test
    void aNumberInTheNewUnitKeepsItsDigits() throws IOException {
        Source metres = graph.with("(elevation .*)xsd:integer", "$1xsd:decimal")
                .with(":elevation (\\d+)", ":elevation $1.0")
                .withModelOf(inFeet().learned("feet"));

        assertEquals("1416 m", onOnePage(metres, "1416 m"));
        // In whole metres it would be 1,416, which is 4,646 ft.
        assertEquals("4645 ft", onOnePage(inFeet(), "4645 ft"));
    }

    private static String onOnePage(Source source, String elevation) throws IOException {
        Page page = Page.of(
                "https://new.example/1", "<h1>Quarn</h1><dl><dt>Elevation<dd>" + elevation + "<dt>Hut<dd>no</dl>");
        return Okele.enricher(source.read(), PageSource.of(List.of(page)))
                .minProbability(0)
                .load(source.model())
                .enrich(source.read().named("Quarn").get(0))
                .facts()
                .stream()
                .map(fact -> fact.value().label())
                .collect(Collectors.joining());
    }

    @Test
    void knownFactsInTheNewUnitStillTellANamesake() throws IOException {
        Page list = Page.of(
                "https://new.example/peaks",
                "<table><tr><th>Peak<th>Elevation (m)<th>Prominence (m)<tr><td>Aldhorn<td>2726<td>508"
                        + "<tr><td>Quarn<td>4646<td>111<tr><td>Quarn<td>1416<td>498<tr><td>Hask<td>1735<td>814</table>");
        Source source = inFeet().plus("peak:17 :elevation 4646 .");

        assertEquals(
                List.of("498"),
                values(source.load()
                        .withPages(PageSource.of(List.of(list)))
                        .enrich(source.read().named("Quarn").get(0))
                        .facts()));
    }

    @Test
    void theDatatypeAndTheLanguageTagFollowTheKnowledgeBase() throws IOException {
        Source doubles = graph.with("xsd:integer", "xsd:double").longTail();
        Source untagged = texts.with("(:region \\S+)@en", "$1");

        assertEquals(
                Datatypes.XSD + "double", doubles.fact("elevation").property().datatype());
        assertEquals("en", ((TextValue) texts.fact("region").value()).language());
        assertEquals("", ((TextValue) untagged.fact("region").value()).language());
    }

    @Test
    void aStoreIsComparedByItsSample() throws IOException {
        try (TripleStore store =
                TripleStore.of(RDFDataMgr.loadDataset(inFeet().file().toString()))) {
            KnowledgeBase kb = SparqlKnowledgeBase.builder(store).open();

            List<Fact> facts = Okele.enricher(kb, pages)
                    .load(graph.model())
                    .enrich(kb.named("Quarn").get(0))
                    .facts();

            assertTrue(values(facts).contains("4646"), facts::toString);
        }
    }

    @Test
    void aDroppedPropertyIsNotLookedFor() throws IOException {
        List<String> others = values(graph.facts()).stream()
                .filter(value -> !value.equals("1416"))
                .toList();
        Source withoutColumn = sheet.with("(?m)^([^,\n]*),[^,\n]*", "$1");

        assertEquals(
                others,
                values(graph.with(":elevation \\d+ ;|(?m)^:elevation.*", "").facts()));
        assertEquals(others.size(), withoutColumn.facts().size());
        assertFalse(values(withoutColumn.facts()).contains("1416"));
    }

    @Test
    void aConvertedModelIsNotSavedInPlaceOfItsFile() throws IOException {
        Enricher converted = inFeet().load();

        assertThrows(InputException.class, () -> converted.save(OutputStream.nullOutputStream()));
        assertEquals(
                converted.schema().stored(),
                SavedModel.read(graph.model()).schemaFor(inFeet().read()).stored());
    }

    private static Sample.Run enrich(Source source, Object... more) throws IOException {
        return Sample.okele(
                Stream.concat(Stream.of("enrich", "--kb", source.file(), "--model", source.model()), Stream.of(more))
                        .toArray());
    }

    @Test
    void theCommandFillsARenamedColumnAndRefusesBeforeItReadsPages() throws IOException {
        Source renamed = sheet.with("Elevation", "Height");
        Path filled = folder.resolve("filled.csv");

        Sample.Run run = enrich(renamed, "--pages", Sample.PAGES, "--properties", "Height (m)", "--out", filled);
        assertTrue(run.succeeded().err().contains("Found 3 facts"), run.err());
        assertTrue(Files.readString(filled).contains("Quarn,1416,,"));

        Sample.Run refused = enrich(renamed.longTail(), "--pages", folder.resolve("absent"));
        assertEquals(2, refused.status());
        assertTrue(refused.err().contains("'Height (m)'"), refused.err());
    }
}
