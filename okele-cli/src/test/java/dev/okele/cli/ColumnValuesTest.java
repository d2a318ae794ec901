package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import dev.okele.core.truth.ClaimsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cell of a user's file is read whole, as the rest of its column shows it to be meant. */
class ColumnValuesTest {
    @TempDir
    Path folder;

    /** The values that {@code fuse} has for one item, beside another item's cells. Each cell is from another source. */
    private Set<String> fused(String cells, String others) throws IOException {
        StringBuilder table = new StringBuilder("subject\tpredicate\tobject\tsource\n");
        Splitter splitter = Splitter.on(" ; ").omitEmptyStrings();
        splitter.split(cells).forEach(cell -> table.append("x\tp\t" + cell + "\ts" + table.length() + "\n"));
        splitter.split(others).forEach(cell -> table.append("y" + table.length() + "\tp\t" + cell + "\tt\n"));
        return ClaimsFile.read(Files.writeString(folder.resolve("claims.tsv"), table))
                .builder()
                .build()
                .items()
                .stream()
                .filter(item -> item.subject().equals("x"))
                .flatMap(item -> item.candidates().stream())
                .map(candidate -> candidate.value().label())
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', emptyValue = "", textBlock = """
            <5 ; >5 ; 5                  | 7 ; 8 ; 9        | <5 ; >5 ; 5
            1.1 ; 1.10 ; 1.1             | 1.2.3            | 1.1 ; 1.10
            1.1 ; 1.10                   | 2.5              | 1.10
            1.1 ; 11                     | 1.2.3            | 1.1 ; 11
            1.1 ; 1.10                   | v1.2.3           | 1.1 ; 1.10
            <5 ; <-5                     | 7 ; 8 ; 9        | <5 ; <-5
            a.b.example ; ab.example     | ''               | a.b.example ; ab.example
            not available ; k.A. ; 12    | 14               | 12
            PT1H5M ; 65 min              | ''               | 65 min
            9780000123456 ; 978-0-00-012345-6 | ''          | 978-0-00-012345-6
            N/A ; N/A ; 12               | ''               | 12
            NA ; null ; - ; ? ; 12       | 14               | 12
            NA ; - ; #N/A ; NO           | SE ; DK          | NA ; NO
            - ; +                        | ''               | - ; +
            10–20 m ; 15 m               | 30 m             | 10–20 m ; 15 m
            $5 ; €5 ; USD 5 ; £5         | $7               | 5 $ ; 5 EUR ; 5 £
            TOP 40 ; Top 40              | Folk ; Jazz      | TOP 40
            １２ ; ١٢ ; 12                | ''               | 12
            128万 ; 1280000              | ''               | 1280000
            3 février 1979 ; 1979-02-03  | 14 août 1980     | 1979-02-03
            3. März 1979 ; Mai 1979      | Oktober 1980     | 1979-03-03 ; 1979-05
            3 мая 1979 г.                | 1 июня 1980      | 1979-05-03
            1974年7月29日                 | ''               | 1974-07-29
            3 listopada 1979             | 2 stycznia 1980  | 1979-11-03
            3 listopada 1979             | 2 siječnja 1980  | 1979-10-03
            Mars 2020                    | Vega ; Orbiter 2 | Mars 2020
            """)
    void cellsAreOneValueOnlyIfTheyMeanTheSame(String cells, String others, String values) throws IOException {
        assertEquals(Set.copyOf(Splitter.on(" ; ").splitToList(values)), fused(cells, others));
    }

    @Test
    void aMonthThatTwoLanguagesCountDifferentlyIsRefused() throws IOException {
        Path file = Files.writeString(
                folder.resolve("claims.tsv"), "subject\tpredicate\tobject\tsource\nx\tp\t3 listopada 1979\ta\n");

        String error = Sample.okele("fuse", file).err();

        assertTrue(error.contains("'3 listopada 1979' names different months in different languages"), error);
    }

    @Test
    void aSheetInAnotherLanguageIsFilledInItsOwnCurrency() throws IOException {
        Path pages = Files.createDirectory(folder.resolve("pages"));
        List<String> names = List.of("Orlmühle", "Vellmühle", "Tarnmühle", "Quarnmühle", "Elskmühle");
        List<String> built =
                List.of("3. März 1879", "14. Oktober 1802", "1. Mai 1791", "9. Dezember 1850", "2. Juli 1811");
        List<String> prices = List.of("4,50 €", "6,20 €", "3,90 €", "7,10 €", "8,30 CHF");
        StringBuilder sheet = new StringBuilder("Name;Erbaut;Eintritt\n");
        for (int i = 0; i < names.size(); i++) {
            sheet.append(names.get(i) + (i < 3 ? ";" + built.get(i) + ";" + prices.get(i) : ";;") + "\n");
            Files.writeString(
                    pages.resolve(i + ".html"),
                    "<html lang=de><meta charset=utf-8><h1>%s</h1><p>Baujahr: %s<p>Karte: %s"
                            .formatted(names.get(i), built.get(i), prices.get(i)));
        }
        Path filled = folder.resolve("filled.csv");

        Sample.okele(
                        "enrich",
                        "--kb",
                        Files.writeString(folder.resolve("mills.csv"), sheet),
                        "--pages",
                        pages,
                        "--predictor",
                        "popularity",
                        "--out",
                        filled)
                .succeeded();

        List<String> rows = Files.readAllLines(filled);
        assertTrue(rows.get(4).startsWith("Quarnmühle;1850-12-09;7,10 €;"), rows::toString);
        assertTrue(rows.get(5).startsWith("Elskmühle;1811-07-02;;"), rows::toString);
    }

    @ParameterizedTest
    @CsvSource({"n/a, n/a", "not applicable, not applicable", "nil, nil", "NA, 35", "TBD, 35"})
    void amongNumbersOnlyACellThatAsksForAValueIsFilled(String cell, String expected) throws IOException {
        Path pages = Files.createDirectory(folder.resolve("pages"));
        List<String> names = List.of("Orl Mill", "Vell Mill", "Tarn Mill", "Quarn Mill");
        StringBuilder sheet = new StringBuilder("Name,Height\n");
        for (int i = 0; i < names.size(); i++) {
            sheet.append(names.get(i) + "," + (i < 3 ? String.valueOf(14 + 7 * i) : cell) + "\n");
            Files.writeString(
                    pages.resolve(i + ".html"), "<h1>%s</h1><p>Height: %s".formatted(names.get(i), 14 + 7 * i));
        }
        sheet.append("Elsk Mill,\n");
        Path filled = folder.resolve("filled.csv");

        Sample.okele(
                        "enrich",
                        "--kb",
                        Files.writeString(folder.resolve("mills.csv"), sheet),
                        "--pages",
                        pages,
                        "--predictor",
                        "popularity",
                        "--out",
                        filled)
                .succeeded();

        assertEquals(
                expected,
                Splitter.on(',').splitToList(Files.readAllLines(filled).get(4)).get(1));
    }
}
