package dev.okele.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.Okele;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verification;
import java.util.List;
import org.junit.jupiter.api.Test;

/** This module's tests have Spark's ICU, as a job does. */
class OlderIcuTest {
    @Test
    void proseAndDatesAreReadInOtherLanguages() {
        Page page = Page.of(
                "https://berge.example/quarn",
                "<html lang=de><h1>Quarn</h1><p>Der Quarn ist ein Berg. Die Erstbesteigung war am 19. März 1914.</p>");
        Triple triple = new Triple("Quarn", "Erstbesteigung", "1914-03-19");

        Verification answer =
                Okele.verifier(PageSource.of(List.of(page))).learn().verify(triple);

        assertEquals(Verdict.SUPPORTED, answer.verdict());
    }
}
