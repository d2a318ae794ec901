package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verification;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One subject with very many objects, of which the verifier must read the last as well as the first. */
class LongListsTest {
    private static final int LISTED = 15_000;
    private static final int UNLISTED = 100;

    /** The names share two of their three words, so each is similar to all the others. */
    private static String object(String kind, int number) {
        return kind.equals("numbers")
                ? Integer.toString(1000 + number)
                : "Lesser Moth " + Integer.toString(number, 36) + "x";
    }

    private static List<Triple> triples(String subject, String kind, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Triple(subject, "stock", object(kind, i)))
                .toList();
    }

    private static Page page(String subject, String before, String between, String after, List<Triple> listed) {
        return Page.of(
                "https://a.example/" + subject,
                "<h1>" + subject + "</h1>"
                        + listed.stream().map(Triple::object).collect(Collectors.joining(between, before, after)));
    }

    private static List<Verification> verify(Page page, List<Triple> triples) {
        return Okele.verifier(PageSource.of(List.of(page)))
                .vertical(triples)
                .learn()
                .verifyAll(triples);
    }

    private static long count(Verdict verdict, List<Verification> answers) {
        return answers.stream().filter(answer -> answer.verdict() == verdict).count();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            names   | <p>Stock:<ul><li>         | <li>               | </ul>
            numbers | <p>Stock:<ul><li>         | <li>               | </ul>
            names   | <table><tr><th>Stock<td>  | <tr><th>Stock<td>  | </table>
            numbers | <table><tr><th>Stock<td>  | <tr><th>Stock<td>  | </table>
            names   | <dl><dt>Stock<dd>         | ', '               | </dl>
            numbers | <dl><dt>Stock<dd>         | ', '               | </dl>
            names   | '<p>Hask has in stock '   | ', '               | ' and more.'
            numbers | '<p>Hask has in stock '   | ', '               | ' and more.'
            """)
    void everyListedObjectIsSupportedAndNoOther(String kind, String before, String between, String after) {
        List<Triple> triples = triples("Hask", kind, LISTED + UNLISTED);
        List<Verification> answers = verify(page("Hask", before, between, after, triples.subList(0, LISTED)), triples);
        assertEquals(LISTED, count(Verdict.SUPPORTED, answers.subList(0, LISTED)));
        assertEquals(UNLISTED, count(Verdict.NO_EVIDENCE, answers.subList(LISTED, answers.size())));
        assertEquals(List.of(), answers.get(0).faults());
    }

    @Test
    void aKnownSubjectMayHaveAsMany() {
        List<Triple> known = triples("Orl", "names", LISTED);
        List<Triple> asked = triples("Hask", "names", 2);
        PageSource pages = PageSource.of(List.of(
                page("Orl", "<dl><dt>Stock<dd>", ", ", "</dl>", known),
                page("Hask", "<dl><dt>Stock<dd>", ", ", "</dl>", asked)));
        Map<Triple, Boolean> labels = known.stream().collect(Collectors.toMap(triple -> triple, triple -> true));
        Verification answer =
                Okele.verifier(pages).vertical(asked).known(labels).learn().verify(asked.get(1));
        assertTrue(answer.evidence().stream().anyMatch(read -> read.pattern().equals("learned field")));
    }

    @Test
    void aLateItemOfASentenceIsReadAloneAndIsDeniedWithTheFirst() {
        List<Triple> listed = triples("Hask", "names", 100);
        List<Triple> last = listed.subList(99, 100);
        Verification stated = verify(page("Hask", "<p>It has in stock ", ", ", ".", listed), last)
                .get(0);
        assertEquals(Verdict.SUPPORTED, stated.verdict());
        assertTrue(stated.evidence().get(0).stated().endsWith(last.get(0).object()));
        assertEquals(
                1, count(Verdict.NO_EVIDENCE, verify(page("Hask", "<p>It does not stock ", ", ", ".", listed), last)));
    }

    @Test
    void theLimitsOnAPagesSentencesAreNamed() {
        List<Triple> one = triples("Hask", "names", 1);
        String lines = IntStream.range(0, 200_001).mapToObj(i -> i + "<br>").collect(Collectors.joining());
        assertEquals(
                List.of("https://a.example/Hask: skipped the running text after the first 200000 sentences"),
                verify(page("Hask", lines, "", "", one), one).get(0).faults());
        assertEquals(
                List.of("https://a.example/Hask: skipped the running text after the first 4000000 characters"),
                verify(page("Hask", "<p>" + "wax ".repeat(1_000_001), "", "", one), one)
                        .get(0)
                        .faults());
    }
}
