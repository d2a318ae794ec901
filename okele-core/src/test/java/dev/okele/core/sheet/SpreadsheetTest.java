package dev.okele.core.sheet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.okele.core.InputException;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.FactWriter;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetTest {
    private static final String CLEAN = """
            Peak,Height (m),First climbed,Rock,Surveyed
            Åskja,1516.5,1914-09-19,basalt; tuff,1901
            Hask,980.25,1900-02-01,slate,1950
            Quarn,,,n/a,
            """;

    @TempDir
    Path folder;

    private Spreadsheet read(String content, Charset charset) throws IOException {
        return Spreadsheet.read(Files.writeString(folder.resolve("peaks.csv"), content, charset));
    }

    private Spreadsheet read(String content) throws IOException {
        return read(content, StandardCharsets.UTF_8);
    }

    private static Map<String, String> facts(Spreadsheet sheet) {
        Map<String, String> facts = new TreeMap<>();
        sheet.entities()
                .forEach(entity -> entity.facts()
                        .forEach((property, values) -> facts.put(
                                entity.id() + " " + Names.key(property),
                                values.stream()
                                        .map(value -> value.kind() + " " + value.lexical())
                                        .toList()
                                        .toString())));
        return facts;
    }

    @Test
    void aRowIsAnEntityAndAColumnATypedProperty() throws IOException {
        Spreadsheet sheet = read(CLEAN);
        assertEquals(
                List.of(Value.text("basalt"), Value.text("tuff")),
                sheet.entity("Åskja").values("Rock"));
        assertEquals(List.of(Value.date("1950")), sheet.entity("Hask").values("Surveyed"));
        assertEquals(
                Unit.of("m"), Training.of(sheet).schema().property("Height (m)").unit());
        assertEquals(List.of(Entity.builder("Quarn").label("Quarn").type("peak").build()), sheet.longTail(Set.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Peaks, as of 2020\n\nPEAK;HEIGHT (M);First Climbed;Rock;Surveyed\r\n;;;;\r\n Åskja ;1.516,5;19.09.1914;\"basalt\ntuff\";1901\r\nHask;980,25;01.02.1900;slate;1950\r\nQuarn;;;-;\r\n",
                "Peaks,,,,,\rSource,survey,,,,\r,Rock,Peak,Height (m),First climbed,Surveyed\r0,basalt|tuff,Åskja,\"1,516.5\",9/19/1914,1901\r1,slate,Hask,980.25,2/1/1900,1950\r2,,Quarn\r",
                "Peak\tHeight (m)\tFirst climbed\tRock\tSurveyed\nÅskja\t1516.5\t19 September 1914\tbasalt; tuff\t1901\nHask\t980.25\tFeb 1, 1900\tslate\t1950\nQuarn\n"
            })
    void aTableAsPeopleSaveItGivesTheSameFacts(String saved) throws IOException {
        Map<String, String> clean = facts(read(CLEAN));
        for (Charset charset :
                List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16, Charset.forName("windows-1252"))) {
            assertEquals(clean, facts(read(saved, charset)));
        }
    }

    @Test
    void formulasAreNoNamesAndASpeedIsNoYear() throws IOException {
        Spreadsheet sheet = read("Calc,Mill,Speed\n=C2*2,Orl,1450\n=C3*2,Tarn,1800\n");
        assertEquals("[QUANTITY 1450]", facts(sheet).get("Orl speed"));
    }

    @ParameterizedTest
    @CsvSource({
        "Employed, 1204 1873 1551 1032 1996, QUANTITY",
        "Employed, 1113 1208 1187, QUANTITY",
        "Employed, 1414 1725 2061, QUANTITY",
        "Employed, 1800 1950 1900, QUANTITY",
        "Employed, 1873 1902 450, QUANTITY",
        "Surveyed, 1852 1908 1871 1934, DATE",
        "First climbed, 1492 1865 1871 1913 1953, DATE",
        "Founded, 1096 1209 1451 1891, DATE",
        "Year, 1990 2000 2010, DATE"
    })
    void countsAreNoYearsUnderAHeadingThatOnlyEndsInEd(String heading, String values, Value.Kind kind)
            throws IOException {
        StringBuilder table = new StringBuilder("Name," + heading + "\n");
        Splitter.on(' ').split(values).forEach(value -> table.append("Mill " + value + "," + value + "\n"));
        assertEquals(
                kind,
                Training.of(read(table.toString())).schema().property(heading).kind());
    }

    @Test
    void aFactWithNoPlaceInTheTableIsRefused() throws IOException {
        Spreadsheet other = read("Peak,Stone,Rock\nHask,slate,slate\nQuarn,,\nOrl,,\n");
        Schema schema = Training.of(other).schema();
        FactWriter filler = read("Peak,Rock\nHask,slate\nQuarn,\n").filler(new ByteArrayOutputStream());
        BiFunction<String, String, String> refusal = (id, property) -> {
            Fact fact = new Fact(id, schema.property(property), Value.text("marl"), 0.75, List.of());
            Enrichment result = Enrichment.of(other.entity(id), List.of(fact));
            return String.valueOf(assertThrows(InputException.class, () -> filler.write(result))
                    .getMessage());
        };
        assertTrue(refusal.apply("Quarn", "Stone").contains("no column 'Stone' for a fact of Quarn"));
        assertTrue(refusal.apply("Orl", "Rock").contains("no row for Orl"));
    }

    @Test
    void noValueIsLookedForWhereACellSaysThatThereIsNone() throws IOException {
        Spreadsheet sheet = read("Peak,Rock,Hut,Height,Range\nHask,slate,Orl Hut,980,Velm\nQuarn,,n/a,-,Velm\n");
        assertEquals(
                Set.of("Hut", "Height"), sheet.exclusions(sheet.entity("Quarn")).closed());
    }

    @Test
    void theFirstColumnNeedsNoHeading() throws IOException {
        Spreadsheet sheet = read(",Seat,Language\nNorthmark,Orl,Oskan\nVelm,Tarn,Velmic\n");
        assertEquals(List.of(Value.text("Orl")), sheet.entity("Northmark").values("Seat"));
    }

    @Test
    void aCellBetweenTabsMayHaveLinesAndAnErrorIsNoValue() throws IOException {
        Spreadsheet sheet = read("Peak\tRock\tHeight\nHask\t\"slate\ntuff\"\t#DIV/0!\nOrl\tmarl\t13\n");
        assertEquals(
                Map.of(
                        "Hask rock",
                        "[TEXT slate, TEXT tuff]",
                        "Orl rock",
                        "[TEXT marl]",
                        "Orl height",
                        "[QUANTITY 13]"),
                facts(sheet));
    }

    @Test
    void aHeadingMayBeWrapped() throws IOException {
        assertEquals(facts(read(CLEAN)), facts(read(CLEAN.replace("Height (m)", "\"Height\n(m)\""))));
    }

    @Test
    void aLabelOrTitleThatRepeatsBesideNamesIsAProperty() throws IOException {
        Spreadsheet albums = read("Album,Label,Year\nThaw,Orl Records,1990\nRime,Orl Records,1992\nSleet,Tarn,\n");
        assertEquals(List.of(Value.text("Tarn")), albums.entity("Sleet").values("Label"));
        assertEquals(
                2,
                read("sku,title,year\nb1,Thaw,1990\nb2,Thaw,\n").named("Thaw").size());
    }

    @Test
    void otherColumnsSettleADecimalMarkOrTheOrderOfADate() throws IOException {
        Entity hask = read("Peak;Height;Area;Climbed;Mapped\nHask;1.516;12,5;25/05/1979;01/02/1980\n")
                .entity("Hask");
        assertEquals("1516", hask.values("Height").get(0).lexical());
        assertEquals(List.of(Value.date("1980-02-01")), hask.values("Mapped"));
    }

    @Test
    void aMarkForAMissingNumberIsAnEmptyCell() throws IOException {
        Spreadsheet sheet = read("name,code,area\nA,NA,12\nB,OS,NA\nC,VE,NaN\n");
        assertEquals(List.of("B", "C"), Lists.transform(sheet.longTail(Set.of()), Entity::id));
        assertEquals(List.of(), sheet.entity("B").values("area"));
        assertEquals(List.of(Value.text("NA")), sheet.entity("A").values("code"));
    }

    @Test
    void aFilledTableCanBeFilledAgain() throws IOException {
        String filled =
                "Peak,Rock,Rock: probability,Rock: sources\r\nHask,slate,0.9,https://a.example/1\r\nOrl,tuff,,\r\n";
        Spreadsheet sheet = read(filled + "Quarn,,,\r\n");
        assertEquals(Set.of("Rock"), sheet.entity("Hask").properties());
        assertEquals(List.of(sheet.entity("Quarn")), sheet.longTail(Set.of()));

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FactWriter filler = sheet.filler(out);
        Fact fact =
                new Fact("Quarn", Training.of(sheet).schema().property("Rock"), Value.text("marl"), 0.75, List.of());
        filler.write(new Enrichment(
                sheet.entity("Quarn"), Outcome.ENRICHED, List.of(fact), List.of(), 1, List.of(), List.of()));
        filler.finish();
        assertEquals("\ufeff" + filled + "Quarn,marl,0.75,\r\n", out.toString(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Peaks, surveyed\nAs of May, 2020\nPeak;Height\nHask;980,5\nOrl;12,5\n",
                "Peak,Height,Rock,\nHask,about right,slate,check this\nOrl,12.5,tuff,\n"
            })
    void neitherTitlesWithCommasNorNotesBesideTheTableHideItsHeader(String saved) throws IOException {
        assertEquals("12.5", read(saved).entity("Orl").values("Height").get(0).lexical());
    }

    @Test
    void commasPartAListOnlyWhereItsItemsAlsoStandAlone() throws IOException {
        Spreadsheet sheet =
                read("name,languages,seat\nA,\"Oskan, Velmic\",\"Orl, Northmark\"\nB,Oskan,Tarn\nC,Velmic,Orl\n");
        assertEquals(2, sheet.entity("A").values("languages").size());
        assertEquals(List.of(Value.text("Orl, Northmark")), sheet.entity("A").values("seat"));
    }

    @Test
    void namesakesStayApartAndOptionalColumnsDescribeTheRow() throws IOException {
        Spreadsheet sheet =
                read("id,Name,Aliases,Class,year\n,Thaw,,film,1990\n,Thaw,,book,\nq3,Rime,Hoar; Frost,book,2001\n");
        assertEquals(List.of("Thaw", "Thaw #2"), Lists.transform(sheet.named("thaw"), Entity::id));
        assertEquals(
                Entity.builder("q3")
                        .label("Rime")
                        .alias("Hoar")
                        .alias("Frost")
                        .type("book")
                        .fact("year", Value.date("2001"))
                        .build(),
                sheet.entity("q3"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,a/,1            | line 2: the row has no name
            id,name/1,A/1,B      | line 3: the id '1' is also on line 2
            name,a,A/B,1,2       | line 1: the header names the column 'a' twice
            name,born/A,1-2-1990 | line 2: '1-2-1990' may have its day or its month first
            name;m/A;1.516       | line 2: '1.516' may have thousands or decimals
            x,y/1,2/3,4          | no column holds the entities' names
            name/A/B             | has no header that names two or more columns
            """)
    void aTableThatCannotBeReadNamesTheCause(String lines, String cause) {
        String message = assertThrows(InputException.class, () -> read(lines.replace('/', '\n')))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }

    /** Gives every open cell of a column this text. */
    private static String fill(Spreadsheet sheet, String heading, String text) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FactWriter filler = sheet.filler(out);
        for (Entity entity : sheet.longTail(Set.of())) {
            Value value = Value.text(text);
            Evidence evidence = new Evidence("site/" + entity.id(), Optional.empty(), "table", "", "");
            Fact fact = new Fact(
                    entity.id(),
                    Training.of(sheet).schema().property(heading),
                    value,
                    0.75,
                    List.of(Claim.extracted(entity.id(), heading, value, 1, evidence)));
            filler.write(new Enrichment(entity, Outcome.ENRICHED, List.of(fact), List.of(), 1, List.of(), List.of()));
        }
        filler.finish();
        return out.toString(StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t"})
    void whatTheUserWroteComesBackExactlyAndFillingAgainChangesNothing(String separator) throws IOException {
        String written = """
                "Peaks" as of 2020, 5" scale

                Peak|Rock|"Phone
                (day)"| Calc |Code
                Hask| slate |+44 1234 0|=B5*2| 007\s
                ||||
                Quarn|?|'+44 1|"=IF(B7=""a"";1,2)"|"two\r
                lines"

                Orl|n/a|-|#REF!|unknown||
                Åsk|tuff""";
        String filled = """
                \ufeff"Peaks" as of 2020, 5" scale

                Peak|Rock|"Phone
                (day)"| Calc |Code|Rock: probability|Rock: sources
                Hask| slate |+44 1234 0|=B5*2| 007 ||
                ||||
                Quarn|'=1+1|'+44 1|"=IF(B7=""a"";1,2)"|"two\r
                lines"|0.75|site/Quarn

                Orl|n/a|-|#REF!|unknown||
                Åsk|tuff|||||""".replace("|", separator).replace("0.75", separator.equals(";") ? "0,75" : "0.75");

        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16)) {
            assertEquals(filled, fill(read(written.replace("|", separator), charset), "Rock", "=1+1"));
        }
        assertEquals(List.of(Value.text("=1+1")), read(filled).entity("Quarn").values("Rock"));
        assertEquals(filled, fill(read(filled), "Rock", "marl"));
    }

    @Test
    void aQuotedCellAfterSpacesIsOneCell() throws IOException {
        assertEquals(
                "\ufeffname, seat, Rock,Rock: probability,Rock: sources\rA, \"x, y\" ,marl,0.75,site/A\rB, z, tuff,,\r",
                fill(read("name, seat, Rock\rA, \"x, y\" , \rB, z, tuff\r"), "Rock", "marl"));
    }

    @Test
    void aCommaStartsNoFormulaInATableWithAnotherSeparator() throws IOException {
        String filled = fill(read("name\tRock\nA\t\nB\ttuff\n"), "Rock", "marl,=1+1");
        assertTrue(filled.contains("A\tmarl,'=1+1\t"), filled);
        assertEquals(List.of(Value.text("marl,=1+1")), read(filled).entity("A").values("Rock"));
    }

    @Test
    void staleNotesAreReplacedAndAUsersOwnAreKept() throws IOException {
        String header = "name,Rock,rock: probability,rock: sources\n";
        assertEquals(
                "\ufeff" + header + "A,marl,0.75,site/A\nB,marl,0.75,ask the warden\nC,tuff,,\n",
                fill(read(header + "A,,0.9,old/A\nB,,,ask the warden\nC,tuff,,\n"), "Rock", "marl"));
    }

    @Test
    void theAddedColumnsDoNotChangeHowATableIsRead() throws IOException {
        Spreadsheet heights = read("""
                name;Height;Area;Rock;Rock: probability;Rock: sources
                A;1.516;2.5;tuff;0,75;site/A
                B;;;marl;0,8;site/B
                """);
        assertEquals("1.516", heights.entity("A").values("Height").get(0).lexical());

        Spreadsheet namesakes = read("Peak,Rock,Rock: sources\nA,tuff,site/a\nA,tuff,site/b\nB,tuff,site/c\n");
        assertEquals(2, namesakes.named("A").size());
    }

    @Test
    void onlyEmptyCellsAreFilledInTheTablesOwnConventionAndTextStaysText() throws IOException {
        Spreadsheet sheet = read("Peak;Height (m);Rock\nHask;980,25;slate\nQuarn;;n/a\nOrl;12,5;\n");
        Schema schema = Training.of(sheet).schema();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FactWriter filler = sheet.filler(out);
        BiFunction<String, Value, Fact> fact = (property, value) -> new Fact(
                "",
                schema.property(property),
                value,
                0.75,
                List.of(Claim.extracted(
                        "",
                        property,
                        value,
                        1,
                        new Evidence("https://a.example/1", Optional.empty(), "table", "", ""))));
        for (Entity entity : sheet.longTail(Set.of())) {
            List<Fact> facts = List.of(
                    fact.apply("Height (m)", Value.quantity("1416.5", "m")),
                    fact.apply("Rock", Value.text("=HYPERLINK(\"x\")")));
            filler.write(new Enrichment(entity, Outcome.ENRICHED, facts, List.of(), 1, List.of(), List.of()));
        }
        filler.finish();
        assertEquals(
                List.of(
                        "\ufeffPeak;Height (m);Rock;Height (m): probability;Height (m): sources;Rock: probability;Rock: sources",
                        "Hask;980,25;slate;;;;",
                        "Quarn;1416,5;n/a;0,75;https://a.example/1;;",
                        "Orl;12,5;\"'=HYPERLINK(\"\"x\"\")\";;;0,75;https://a.example/1"),
                out.toString(StandardCharsets.UTF_8).lines().toList());
    }
}
