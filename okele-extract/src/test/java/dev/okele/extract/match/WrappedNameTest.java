package dev.okele.extract.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.kb.Entity;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.page.Page;
import dev.okele.core.value.Value;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrappedNameTest {
    private static final List<String> COLOURS = List.of("blau", "rot");

    private final InventedCrawl crawl = new InventedCrawl();

    private boolean matches(String label, String type, String heading) {
        Entity entity = crawl.add(Entity.builder("e").label(label).type(type));
        crawl.page("new.example/1", "<h1>" + heading + "</h1>");
        return !crawl.pagesOf(entity).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 18V Cordless Drill with Two Batteries ; true
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 Cordless Drill (Blue)  ; true
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 - Drill - 18 V         ; true
            Brenn Torq K12       ; Drill   ; Brenn Torq K-12, 1.4 kg               ; true
            Brenn Torq K12 XR    ; Drill   ; BRENN TORQ K12XR 18V Drill            ; true
            Brenn Torq K12       ; Drill   ; Brenn K12 18V Drill                   ; true
            Brenn Torq K1        ; Drill   ; Brenn Torq K12 18V Drill              ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K120 18V Drill             ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K12S 18V Drill             ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K12+ 18V Drill             ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 Pro 18V Drill          ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 Mark II Drill          ; false
            Brenn Torq K12 XR    ; Drill   ; Brenn Torq K12 18V Drill              ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 Charger                ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 18V Battery            ; false
            Brenn Torq K12       ; Drill   ; Brenn Torq K12 Drill Case             ; false
            Brenn Torq K12       ; Drill   ; Case for Brenn Torq K12 Drill         ; false
            Brenn Torq K12       ; Drill   ; Holt Rotor K12 18V Drill              ; false
            Winter Post          ; Film    ; Winter Post / La Poste d'hiver (1961) ; true
            Winter Post          ; Film    ; Winter Post (Part 2)                  ; false
            Winter Post          ; Film    ; Winter Post (II)                      ; false
            Winter Post          ; Film    ; Winter Post - The Sequel              ; false
            Winter Post          ; Film    ; Winter Post | Episode 4               ; false
            Winter Post          ; Film    ; Winter Post 2                         ; false
            Winter Post          ; Film    ; Winter Post III                       ; false
            Winter Post          ; Film    ; Winter Post: The Thaw                 ; false
            Winter Post          ; Film    ; Return of the Winter Post             ; false
            Winter Post          ; Film    ; 冬日邮差 / Winter Post                ; true
            冬日邮差             ; Film    ; 冬日邮差 Winter Post (1961)           ; true
            冬日邮差             ; Film    ; 冬日邮差2 / Winter Post 2             ; false
            冬日邮差             ; Film    ; 冬日邮差 第二季 Winter Post           ; false
            冬日邮差             ; Film    ; 冬日邮差归来                          ; false
            Orm Tools            ; Company ; Orm Tools GmbH &amp Co. KG            ; true
            Ormstal              ; Company ; ORMSTAL Sp. z o.o.                    ; true
            Winter Post          ; Film    ; Зимняя почта (Winter Post)            ; true
            Winter Post          ; Film    ; Зимняя почта 2 (Winter Post 2)        ; false
            Orm Tools, Inc.      ; Company ; Orm Tools                             ; true
            Ормсталь             ; Company ; ООО «Ормсталь»                        ; true
            Orm Tools Ltd        ; Company ; Orm Tools GmbH                        ; false
            Orm Tools            ; Company ; Orm Tools Holding AG                  ; false
            Anna Tarrow          ; Person  ; Anna M. Tarrow                        ; true
            Anna K. Tarrow       ; Person  ; Anna M. Tarrow                        ; false
            Anna Tarrow          ; Person  ; Anna Tarrow Jr.                       ; false
            """)
    void aSiteWithoutExamplesIsReadByThePrior(String label, String type, String heading, boolean expected) {
        assertEquals(expected, matches(label, type, heading));
    }

    @Test
    void theLongestNameInTheKnowledgeBaseWins() {
        Entity longer = crawl.add(Entity.builder("l").label("Brenn K12 Hammer").type("Drill"));
        assertFalse(matches("Brenn K12", "Drill", "Brenn K12 Hammer Drill"));
        assertEquals(List.of("new.example/1"), crawl.pagesOf(longer));
    }

    @Test
    void aShopsOwnWordsAreLearnedInAnyLanguage() {
        for (int i = 0; i < 6; i++) {
            String name = "Brenn K" + (21 + 3 * i);
            String weight = Integer.toString(1210 + 170 * i);
            String speed = Integer.toString(450 + 90 * i);
            crawl.add(Entity.builder("k" + i)
                    .label(name)
                    .type("Drill")
                    .fact("weight", Value.number(weight))
                    .fact("speed", Value.number(speed)));
            crawl.page(
                    "laden.example/" + i,
                    german("Akkuschrauber " + name + " " + (12 + i) + "V bürstenlos " + COLOURS.get(i % 2)
                            + " mit Koffer"),
                    "Gewicht",
                    weight,
                    "Drehzahl",
                    speed);
            crawl.page("laden.example/akku" + i, german("Ersatzakku für " + name), "Gewicht", "310");
        }
        Entity drill = crawl.add(Entity.builder("e").label("Brenn K50").type("Drill"));
        crawl.page(
                "laden.example/a",
                german("Akkuschrauber Brenn K 50 bürstenlos rot mit Ladegerät"),
                "Gewicht",
                "990",
                "Drehzahl",
                "700");
        crawl.page("laden.example/b", german("Ersatzakku für Brenn K50"), "Gewicht", "310");
        crawl.page(
                "laden.example/c",
                german("Akkuschrauber Brenn K50 Pro bürstenlos rot"),
                "Gewicht",
                "1500",
                "Drehzahl",
                "900");
        crawl.page("laden.example/d", german("Brenn K50 Koffer"), "Gewicht", "800");
        crawl.page("markt.example/e", german("Akkuschrauber Brenn K50 blau"));
        assertEquals(List.of("laden.example/a", "markt.example/e"), crawl.pagesOf(drill));
    }

    @Test
    void aShopOfAccessoriesTeachesNoWords() {
        for (int i = 0; i < 6; i++) {
            String maker = List.of("Brenn", "Holt", "Sarre").get(i % 3);
            crawl.add(Entity.builder("k" + i)
                    .label(maker + " K2" + i)
                    .type("Drill")
                    .fact("maker", Value.text(maker))
                    .fact("weight", Value.number("1" + i + "00")));
            crawl.page(
                    "cases.example/" + i,
                    "<h1>Koffer für " + maker + " K2" + i + "</h1>",
                    "Marke",
                    maker,
                    "Gewicht",
                    "800");
        }
        crawl.page("cases.example/a", "<h1>Koffer für Brenn K50</h1>", "Marke", "Brenn", "Gewicht", "800");
        assertEquals(
                List.of(),
                crawl.pagesOf(crawl.add(Entity.builder("e").label("Brenn K50").type("Drill"))));
    }

    @Test
    void aSiteMayHeadItsPagesWithOfficialNames() {
        for (int i = 0; i < 12; i++) {
            String name = "Orm" + (char) ('a' + i) + "ria";
            crawl.add(Entity.builder(name)
                    .label(name)
                    .type("Land")
                    .fact("area", Value.number("1" + i + "77"))
                    .fact("founded", Value.date("18" + (10 + i))));
            crawl.page(
                    "atlas.example/" + name,
                    "<title>" + name + "</title><h1>"
                            + (i == 0 ? "United Provinces" : "Duchy " + "XYZ".repeat(i) + " of " + name) + "</h1>",
                    "Area",
                    "1" + i + "77",
                    "Founded",
                    "18" + (10 + i));
        }
        crawl.page("atlas.example/Vell", "<title>Vell</title><h1>Northern League</h1>", "Area", "5", "Founded", "1700");
        crawl.page(
                "atlas.example/Upper_Vell", "<title>Upper Vell</title><h1>Vell</h1>", "Area", "9", "Founded", "1600");
        assertEquals(
                List.of("atlas.example/Vell"),
                crawl.pagesOf(crawl.add(Entity.builder("e").label("Vell").type("Land"))));
    }

    @Test
    void aRelatedThingsPageIsNoMatchThoughItStatesTheFacts() {
        List<Entity> towns = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            String name = "Orm" + (char) ('a' + i) + "by";
            towns.add(crawl.add(Entity.builder(name)
                    .label(name)
                    .type("Town")
                    .fact("county", Value.text("Shire" + i))
                    .fact("harbour", Value.text(name + " Bay"))
                    .fact("founded", Value.date("18" + (10 + i)))));
            crawl.page(
                    "wiki.example/" + i,
                    "<h1>" + name + (i < 3 ? " Bay" : "") + "</h1><p>It lies in Shire" + i + ", settled in 18"
                            + (10 + i) + ".");
        }
        assertEquals(List.of(), crawl.pagesOf(towns.get(0)));
        assertEquals(List.of("wiki.example/5"), crawl.pagesOf(towns.get(5)));
    }

    private static String german(String heading) {
        return "<html lang=de><title>" + heading + " | Laden</title><h1>" + heading + "</h1>";
    }

    @Test
    void aNameMayBeListedAmongTheTopicsOthers() {
        Entity town =
                crawl.add(Entity.builder("e").label("Port Ellin").type("Town").fact("founded", Value.date("1811")));
        crawl.add(Entity.builder("k").label("Skarra").type("Town"));
        crawl.page("a.example/1", "<h1>Vellmark</h1>", "Former names", "Orlhaven, Port Ellin", "Founded", "1811");
        crawl.page("b.example/1", "<h1>Skarra</h1>", "Former names", "Port Ellin", "Founded", "1811");
        crawl.page("c.example/1", "<h1>Dunlow</h1>", "Twinned with", "Port Ellin", "Founded", "1811");
        assertEquals(List.of("a.example/1"), crawl.pagesOf(town));
    }

    @Test
    void aMissingOrRedirectedPageIsNoMatchOnASiteWithoutExamples() {
        Entity lake = crawl.add(Entity.builder("e").label("Little Orm").type("Lake"));
        crawl.page("a.example/little-orm", "<html lang=fr><title>Little Orm</title><h1>Page introuvable</h1>");
        crawl.page("b.example/Little_Orm", "<title>Great Vell - Lakes</title><h1>Great Vell</h1>");
        assertEquals(List.of(), crawl.pagesOf(lake));
    }

    @Test
    void anIndexFindsACodeInAnySpacingAndAFirmWithoutItsForm(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.html"), "<h1>Brenn K12XR 18V Drill</h1>");
        Files.writeString(folder.resolve("b.html"), "<h1>Orm Tools</h1>");
        try (PageIndex index = PageIndex.open(folder)) {
            for (String name : List.of("Brenn Torq K-12 XR", "Orm Tools GmbH")) {
                assertEquals(
                        1,
                        index.candidates(Entity.builder("e").label(name).build())
                                .size(),
                        name);
            }
        }
    }

    @Test
    void anyHeadingIsJudgedWithoutFailing() {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "Orm", "K12", "the", "2", "1.8", " ", " ", "-", ": ", ", ", "(", ")", " / ", "+", "#", "冬", "ー",
                "\u0301", "𠮷", "İ", "GmbH", "II", "½");
        Supplier<String> text = () -> random.ints(1 + random.nextInt(6), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        PageMatcher.Model matcher = crawl.finder().matcher();
        for (int i = 0; i < 3000; i++) {
            String name = text.get();
            Page page = Page.of("https://new.example/1", "<h1>" + text.get() + name + text.get() + "</h1>");
            matcher.match(
                            page,
                            List.of(Entity.builder("e")
                                    .label(name)
                                    .type("Drill")
                                    .build()))
                    .forEach(match ->
                            assertTrue(match.isNamesake() || match.region().probability() > 0.5, name));
        }
    }
}
