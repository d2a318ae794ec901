package dev.okele.core.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.InputException;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.TripleFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever the text, a reader gives a result or an {@link InputException}. */
class ReaderFuzzTest {
    private static final String SEED = "2020";

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.of(
                        "0",
                        "1",
                        "12",
                        "31",
                        "007",
                        "1914",
                        "99999999999",
                        ".",
                        ",",
                        "-",
                        "−",
                        "+",
                        "/",
                        " ",
                        "\u00a0",
                        "'",
                        "\"",
                        "e",
                        "E-",
                        "e999",
                        "×10",
                        "^",
                        "⁻",
                        "²",
                        "⁹",
                        "m",
                        "km",
                        "ft",
                        "in",
                        "lb",
                        "°F",
                        "K",
                        "%",
                        " per ",
                        " to ",
                        "–",
                        "million",
                        "sq ",
                        "May",
                        "Feb",
                        "BC",
                        "AD",
                        "th",
                        "T",
                        ":",
                        "Z",
                        "(",
                        ")",
                        "٣",
                        "İ",
                        "\ud835\udfd9")
                .list()
                .ofMinSize(1)
                .ofMaxSize(9)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<String> tables() {
        return Arbitraries.of(
                        "subject",
                        "predicate",
                        "object",
                        "source",
                        "name",
                        "subject,predicate,object,source\n",
                        "a,b,c,d\n",
                        "name;x\n",
                        ",",
                        ";",
                        "\t",
                        "\"",
                        "\"\"",
                        "\n",
                        "\r",
                        " ",
                        "\ufeff",
                        "\0",
                        "é",
                        "1,5",
                        "1/2/2020",
                        "x")
                .list()
                .ofMaxSize(25)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = SEED, tries = 5000)
    void aTypedCellAgreesWithItselfAndCanBeWritten(@ForAll("values") String cell, @ForAll("values") String other) {
        ValueColumn column = ValueColumn.of(List.of(cell, other));
        Unit.parse(cell);
        Unit.namedIn(cell);
        DateReader.ENGLISH
                .findAll(cell)
                .forEach(date -> assertEquals(
                        Optional.of(date.value()), DateValue.parse(date.value().lexical())));
        try {
            for (Value value : List.of(column.read(cell), Triple.valueOf(cell))) {
                assertEquals(Agreement.EQUAL, Agreement.between(value, value), value.label());
                assertEquals(
                        Agreement.between(value, column.read(other)).isCompatible(),
                        Agreement.between(column.read(other), value).isCompatible());
            }
        } catch (InputException ambiguous) {
            assertTrue(ambiguous.getMessage().contains("its day or its month"));
        }
    }

    @Property(seed = SEED, tries = 500)
    void aTableIsReadOrRefusedByName(@ForAll("tables") String content) throws IOException {
        Path file = Files.writeString(Files.createTempFile("fuzz", ".csv"), content);
        List<Consumer<Path>> readers = List.of(
                ClaimsFile::read,
                TripleFile::readLabelled,
                Spreadsheet::read,
                path -> TableReader.forEachItem(
                        path, List.of("name"), "x"::equals, (item, line) -> assertFalse(item.isEmpty())));
        try {
            for (Consumer<Path> reader : readers) {
                try {
                    reader.accept(file);
                } catch (InputException refusal) {
                    assertTrue(refusal.getMessage().startsWith(file.toString()), refusal.getMessage());
                }
            }
        } finally {
            Files.delete(file);
        }
    }
}
