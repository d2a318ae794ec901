package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import dev.okele.graph.baseline.Popularity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a language of which nothing is known, the examples show which words beside a value leave it as it is. */
class ShapesTest {
    private static final int EXAMPLES = 12;

    /** A tag for private use, so that neither a data file nor CLDR has the language. */
    private static final String PAGE =
            "<html lang=qaa><h1>%s</h1><table><tr><th>Dypa<td>%s<tr><th>Mælt<td>%s<tr><th>Varda<td>%s</table>";

    private static final List<String> WARDENS =
            List.of("Anna Tarrow", "Bram Oster", "Cora Vell", "Dag Orlen", "Edda Quarn", "Finn Elsk");

    /** The last lake's facts, on a site that writes each example's depth in one shape. */
    private static Map<String, Fact> facts(String shape, String depth, String surveyed, String warden) {
        List<Entity> lakes = new ArrayList<>();
        List<Page> pages = new ArrayList<>();
        for (int i = 0; i <= EXAMPLES; i++) {
            Entity.Builder lake =
                    Entity.builder("lake" + i).label(Lakes.name(i)).type("Lake");
            String known = WARDENS.get(i % WARDENS.size());
            if (i < EXAMPLES) {
                lake.fact("depth", Value.quantity(String.valueOf(Lakes.depth(i)), "m"))
                        .fact("surveyed", Value.date("18" + (10 + 7 * i)))
                        .fact("warden", Value.text(known));
            }
            lakes.add(lake.build());
            pages.add(Page.of(
                    "https://vatn.example/" + i,
                    i < EXAMPLES
                            ? PAGE.formatted(
                                    Lakes.name(i),
                                    shape.replace("N", String.valueOf(Lakes.depth(i))),
                                    i == 3 ? "Ikkjo kjent" : "18" + (10 + 7 * i),
                                    known)
                            : PAGE.formatted(Lakes.name(i), depth, surveyed, warden)));
        }
        return Okele.enricher(MemoryKnowledgeBase.of(lakes), PageSource.of(pages))
                .predictor(new Popularity())
                .learn()
                .enrich(lakes.get(EXAMPLES))
                .facts()
                .stream()
                .collect(Collectors.toMap(fact -> fact.property().id(), fact -> fact));
    }

    private static String valueOf(Map<String, Fact> facts, String property) {
        return facts.containsKey(property) ? facts.get(property).value().lexical() : "none";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            N m          | 75 m            | 75
            N m          | 0.2 km          | 200
            N m          | uppta 75 m      | none
            N m          | 75 famnar       | none
            N m          | 75 m (ikkjo)    | none
            N m          | 60–75 m         | none
            N m          | 75 m, 90 m      | none
            N stikur     | 75 stikur       | 75
            N stikur     | 75 famnar       | none
            N stikur     | 75 m            | 75
            djupt N m    | djupt 75 m      | 75
            djupt N m    | uppta 75 m      | none
            N–999 m      | 75–999 m        | 75
            9 m / N m    | 9 m / 75 m      | 75
            """)
    void onlyAConfirmedShapeIsRead(String shape, String text, String depth) {
        assertEquals(depth, valueOf(facts(shape, text, "1850", "Gro Harn"), "depth"));
    }

    @Test
    void anUnknownWordBeforeAYearMayBeABound() {
        assertEquals("1850", valueOf(facts("N m", "75 m", "1850", "Gro Harn"), "surveyed"));
        assertEquals("none", valueOf(facts("N m", "75 m", "fyrr 1850", "Gro Harn"), "surveyed"));
    }

    @Test
    void aWordThatStandsForAMissingNumberIsNoName() {
        assertEquals("Gro Harn", valueOf(facts("N m", "75 m", "1850", "Gro Harn"), "warden"));
        assertEquals("none", valueOf(facts("N m", "75 m", "1850", "Ikkjo kjent"), "warden"));
        assertEquals("none", valueOf(facts("N m", "Manglar Enno", "1850", "Manglar Enno"), "warden"));
    }

    @Test
    void anApproximationIsLessProbableAndShowsItsWholeText() {
        Fact exact = facts("N m", "75 m", "1850", "Gro Harn").get("depth");
        Fact rough = facts("N m", "~75 m", "1850", "Gro Harn").get("depth");

        assertEquals(exact.value().lexical(), rough.value().lexical());
        assertTrue(rough.probability() < exact.probability());
        assertEquals("~75 m", rough.evidence().get(0).stated());
    }

    @Test
    void aWordThatStoodForZeroIsNoPlaceholder() {
        List<Entity> lakes = new ArrayList<>();
        List<Page> pages = new ArrayList<>();
        for (int i = 0; i <= EXAMPLES; i++) {
            Entity.Builder lake =
                    Entity.builder("lake" + i).label(Lakes.name(i)).type("Lake");
            if (i < EXAMPLES) {
                lake.fact("fee", Value.number(String.valueOf(i < 2 ? 0 : 3 * i)))
                        .fact("access", Value.text(WARDENS.get(i % WARDENS.size())));
            }
            lakes.add(lake.build());
            pages.add(Page.of(
                    "https://vatn.example/" + i,
                    "<h1>%s</h1><p>Fee: %s<p>Access: %s"
                            .formatted(
                                    Lakes.name(i),
                                    i < 2 ? "Free" : 3 * i,
                                    i < EXAMPLES ? WARDENS.get(i % WARDENS.size()) : "Free")));
        }

        List<Fact> facts = Okele.enricher(MemoryKnowledgeBase.of(lakes), PageSource.of(pages))
                .predictor(new Popularity())
                .learn()
                .enrich(lakes.get(EXAMPLES), Wanted.only("access"))
                .facts();

        assertEquals(
                List.of("Free"), Lists.transform(facts, fact -> fact.value().label()));
    }
}
