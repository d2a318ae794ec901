package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A few triples, of which the false ones have a neighbouring field's value: they must not teach the verifier their mistake. */
class SmallBatchVerificationTest {
    private static final int LAKES = 12;

    private final List<Page> pages = new ArrayList<>();

    private static String lake(int i) {
        return "Marl" + (char) ('a' + i) + "ven Tarn";
    }

    private static String right(int i) {
        return (70 + 7 * i) + " m";
    }

    private static String wrong(int i) {
        return (11 + 2 * i) + " m";
    }

    private static String row(String label, String value) {
        return "<tr><th>" + label + "<td>" + value;
    }

    private void page(int i, String language, String rows) {
        pages.add(Page.of(
                "https://lakes.example/" + i,
                "<html lang=%s><title>%s</title><h1>%2$s</h1><table>%s<tr><th>Code<td>X%d</table>"
                        .formatted(language, lake(i), rows, i)));
    }

    private void site(String language, String own, String neighbour) {
        IntStream.range(0, LAKES).forEach(i -> page(i, language, row(neighbour, wrong(i)) + row(own, right(i))));
    }

    /** One triple for each lake; the first ones are false. */
    private static List<Triple> batch(String predicate, int size, int falseOnes) {
        return IntStream.range(0, size)
                .mapToObj(i -> new Triple(lake(i), predicate, i < falseOnes ? wrong(i) : right(i)))
                .toList();
    }

    private List<Verdict> verdicts(List<Triple> triples) {
        return Okele.verifier(PageSource.of(pages)).vertical(triples).learn().verifyAll(triples).stream()
                .map(Verification::verdict)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "en, max depth, Max. depth, Average depth",
        "en, length, Length, Shore length",
        "en, elevation, Altitude, Prominence",
        "en, elevation, Elevation, Height",
        "de, Tiefe, Tiefe, Mittlere Tiefe",
        "zh, 最大深度, 最大深度, 平均深度"
    })
    void theBetterNamedFieldDecides(String language, String predicate, String own, String neighbour) {
        site(language, own, neighbour);
        for (int size = 2; size <= LAKES; size++) {
            for (int falseOnes : List.of((size + 2) / 3, (size + 1) / 2)) {
                assertEquals(
                        IntStream.range(0, size)
                                .mapToObj(i -> i < falseOnes ? Verdict.CONTRADICTED : Verdict.SUPPORTED)
                                .toList(),
                        verdicts(batch(predicate, size, falseOnes)),
                        falseOnes + " false of " + size);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void norIsItOutweighedByWhatPagesWithoutItTaught(int others) {
        IntStream.range(0, others).forEach(i -> page(i, "en", row("Shore length", wrong(i))));
        page(others, "en", row("Shore length", wrong(others)) + row("Length", right(others)));
        assertLastLakeIsRight(others);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void norByWhatAnotherSiteTaught(int others) {
        IntStream.rangeClosed(0, others).forEach(i -> page(i, "en", row("Shore length", wrong(i))));
        pages.add(Page.of(
                "https://survey.example/1",
                "<h1>%s</h1><dl><dt>Length<dd>%s<dt>Outflow<dd>Isk</dl>".formatted(lake(others), right(others))));
        assertLastLakeIsRight(others);
    }

    private void assertLastLakeIsRight(int others) {
        List<Triple> triples = new ArrayList<>(batch("length", others + 1, others + 1));
        triples.add(new Triple(lake(others), "length", right(others)));
        assertEquals(
                List.of(Verdict.CONTRADICTED, Verdict.SUPPORTED),
                verdicts(triples).subList(others, others + 2));
    }

    @Test
    void aNeighbourSupportsNothingWhereTheNamedFieldIsMissing() {
        IntStream.range(0, LAKES)
                .forEach(i ->
                        page(i, "en", row("Average depth", wrong(i)) + (i == 0 ? "" : row("Max. depth", right(i)))));
        assertEquals(Verdict.UNSUPPORTED, verdicts(batch("max depth", 9, 5)).get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Width", "Shore length"})
    void whereNoFieldIsNamedNoVerdictIsWrong(String neighbour) {
        site("en", "End to end", neighbour);
        for (int size = 2; size <= LAKES; size++) {
            int falseOnes = (size + 1) / 2;
            List<Verdict> verdicts = verdicts(batch("length", size, falseOnes));
            for (int i = 0; i < size; i++) {
                assertNotEquals(
                        i < falseOnes ? Verdict.SUPPORTED : Verdict.CONTRADICTED, verdicts.get(i), i + " of " + size);
            }
        }
    }

    @Test
    void threeTriplesDoNotVouchForEachOther() {
        site("en", "End to end", "Width");
        assertEquals(Set.of(Verdict.UNSUPPORTED), Set.copyOf(verdicts(batch("length", 3, 3))));
    }

    @Test
    void manyTriplesOverruleAMisleadingLabel() {
        site("en", "End to end", "Length");
        assertEquals(Set.of(Verdict.SUPPORTED), Set.copyOf(verdicts(batch("length", LAKES, 0))));
    }
}
