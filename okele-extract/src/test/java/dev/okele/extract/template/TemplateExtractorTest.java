package dev.okele.extract.template;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TemplateExtractorTest {
    private static final List<String> PORTS = List.of("Osk", "Velm", "Tarn Isle", "Harrow", "Kell and Sound");
    private static final int EXAMPLES = 15;

    private record Ship(int number) {
        int length() {
            return 40 + 13 * number;
        }

        String year() {
            return Integer.toString(1900 + 3 * number);
        }

        String port() {
            return PORTS.get(number % PORTS.size());
        }

        List<String> calls() {
            return List.of(PORTS.get((number + 1) % PORTS.size()), PORTS.get((number + 3) % PORTS.size()));
        }

        Entity entity() {
            Entity.Builder ship = Entity.builder("ship" + number)
                    .label("Ship " + number)
                    .fact("length", Value.quantity(length() + ".0", "m"))
                    .fact("launched", Value.date(year() + "-05-0" + (1 + number % 9)))
                    .fact("port", Value.entity(port(), port()));
            calls().forEach(call -> ship.fact("calls", Value.entity(call, call)));
            return ship.build();
        }
    }

    private Training training;
    private TemplateModel model;

    private void learn(Function<Ship, String> layout) {
        MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder();
        PORTS.forEach(
                port -> kb.add(Entity.builder(port).label(port).type("Port").build()));
        Map<String, List<Region>> regions = new HashMap<>();
        for (int i = 0; i < EXAMPLES; i++) {
            kb.add(new Ship(i).entity());
            regions.put("ship" + i, regions(layout.apply(new Ship(i))));
        }
        training = Training.of(kb.build()).withRegions(entity -> regions.get(entity.id()));
        model = new TemplateExtractor().learn(training);
    }

    private static List<Region> regions(String html) {
        return List.of(Region.wholePage(Page.of("https://fleet.example/ship", html)));
    }

    private List<Claim> claims(String property, String html) {
        return model.extract(new Request(
                Entity.builder("new").build(), List.of(training.schema().property(property)), regions(html)));
    }

    private List<String> read(String property, String html) {
        return claims(property, html).stream()
                .map(claim -> claim.value().label())
                .toList();
    }

    @Test
    void aLabelFindsItsFieldWhereverItHasMoved() {
        learn(ship -> "<ul>" + (ship.number() % 2 == 0 ? "<li>Note: none" : "") + "<li>Home-" + ship.port()
                + "<li>Size: " + ship.length() + " m</ul>");
        assertEquals(List.of("Newhaven"), read("port", "<ul><li>Size: 77 m<li>Crew: 9<li>Home-Newhaven</ul>"));
        assertEquals(List.of("77 m"), read("length", "<ul><li>Size: 77 m<li>Crew: 9</ul>"));
    }

    @Test
    void anEstimateInSquareBracketsIsAValueButAFootnoteMarkIsNot() {
        learn(ship -> "<ul><li>Size: " + ship.length() + " m</ul>");
        assertEquals(List.of("77 m"), read("length", "<ul><li>Size: [77] m</ul>"));
        assertEquals(List.of(), read("length", "<ul><li>Size: [2]</ul>"));
    }

    @Test
    void aLeadingWordCutsNoKnownNameShort() {
        learn(ship -> "<p>Home: " + PORTS.get(ship.number() % PORTS.size()) + " since the refit");
        assertEquals(List.of("Kell and Sound"), read("port", "<p>Home: Kell and Sound since the refit"));
    }

    @Test
    void aLabelThatIsPartOfTheNameCountsForMoreThanNone() {
        List<Double> confidences = new ArrayList<>();
        for (String label : List.of("Home", "Home port")) {
            learn(ship -> "<p>" + label + ": " + ship.port());
            confidences.add(claims("port", "<p>" + label + ": Newhaven").get(0).confidence());
        }
        assertTrue(confidences.get(0) < confidences.get(1), confidences.toString());
    }

    @Test
    void anEmptyFieldDoesNotTakeItsNeighboursValue() {
        learn(ship -> "<dl><dt>Home<dd>" + ship.port() + "<dt>Owner<dd>Line</dl>");
        assertEquals(List.of(), read("port", "<dl><dt>Home<dd><dt>Owner<dd>Line</dl>"));
        assertEquals(List.of(), read("port", "<dl><dt>Home<dd>n/a<dt>Owner<dd>Line</dl>"));
    }

    @Test
    void classesAndIdsFindFieldsWithoutLabels() {
        learn(ship -> "<div>" + "<p>ad</p>".repeat(ship.number() % 3) + "<p class=home>" + ship.port()
                + "</p><div id=route>"
                + ship.calls().stream().map(call -> "<a>" + call + "</a>").collect(Collectors.joining())
                + "</div></div>");
        String html = "<div><p class=home>Osk</p><div id=route><a>Velm</a><a>Harrow</a><a>Newhaven</a></div></div>";
        assertEquals(List.of("Osk"), read("port", html));
        assertEquals(List.of("Velm", "Harrow", "Newhaven"), read("calls", html));
    }

    @Test
    void aListInOneTextIsSplitAtTheRightPlaces() {
        learn(ship -> "<p>Stops (2): " + ship.calls().get(0) + " 1,204 km, "
                + ship.calls().get(1) + " (summer, autumn) 9 km");
        assertEquals(
                List.of("Kell and Sound", "Newhaven", "Osk"),
                read("calls", "<p>Stops (3): Kell and Sound 3 km, Newhaven (a, b) 1,100 km, Osk 4 km"));
    }

    @Test
    void aValueIsFoundInsideALongerText() {
        learn(ship -> "<p>With " + (ship.number() + 20) + " cabins, she was launched on " + (1 + ship.number() % 9)
                + " May " + ship.year() + " and sold in 1999.");
        assertEquals(
                List.of("1931-07-02"),
                read("launched", "<p>Ordered in 1929, she was launched on 2 July 1931 at noon."));
    }

    @Test
    void aPhraseIsFollowedToTheEndOfItsSentence() {
        learn(ship -> "<p>" + (ship.number() + 20) + " left " + PORTS.get(ship.number() / 3) + ", but she sails from "
                + ship.port() + ". " + PORTS.get(ship.number() / 4) + " Line owns her.");
        assertEquals(
                List.of("Port Capt. Thale"), read("port", "<p>Now she sails from Port Capt. Thale. Velm owns her."));
        assertEquals(List.of("Osk N.W."), read("port", "<p>Now she sails from Osk N.W. The Velm Line owns her."));
    }

    @Test
    void thePointOfADateEndsNoSentence() {
        learn(ship ->
                "<html lang=de><p>" + "1880 geplant, ".repeat(ship.number() % 3) + "1890 bestellt, Stapellauf war am "
                        + (1 + ship.number() % 9) + ". Mai " + ship.year() + ". Sie sank 1999.");
        assertEquals(
                List.of("1931-07-12"),
                read("launched", "<html lang=de><p>1929 bestellt, Stapellauf war am 12. Juli 1931. Sie sank 1999."));
    }

    @Test
    void theSitesUnitIsLearnedWhereItIsLeftOut() {
        learn(ship -> "<table><tr><td>Size<td>" + Math.round(ship.length() / 0.3048) + "</table>");
        assertEquals(List.of("30.48 m"), read("length", "<table><tr><td>Size<td>100</table>"));
    }

    @Test
    void aLabelThatNamesAnotherUnitIsBelieved() {
        learn(ship -> "<table><tr><th>Size (m)<td>" + ship.length() + "</table>");
        assertEquals(List.of("30.48 m"), read("length", "<table><tr><th>Size (ft)<td>100</table>"));
    }

    @Test
    void theSitesOrderOfDayAndMonthIsLearned() {
        learn(ship -> "<p>Afloat: 05/0" + (1 + ship.number() % 9) + "/" + ship.year());
        assertEquals(List.of("1931-07-02"), read("launched", "<p>Afloat: 07/02/1931"));
    }

    @Test
    void theSitesOwnWordsForValuesAreLearned() {
        learn(ship -> "<p>Port code: X" + ship.port().charAt(0));
        List<Claim> claims = claims("port", "<p>Port code: XV");
        assertEquals("Velm", claims.get(0).value().lexical());
        assertEquals("XV", claims.get(0).evidence().orElseThrow().stated());
    }

    @Test
    void eachOfASitesLayoutsGetsATemplate() {
        learn(ship -> ship.number() % 2 == 0 ? "<p>Home: " + ship.port() : "<h3>Based at</h3><p>" + ship.port());
        assertEquals(List.of("Osk"), read("port", "<p>Home: Osk"));
        assertEquals(List.of("Velm"), read("port", "<h3>Based at</h3><p>Velm"));
    }

    @Test
    void aRareLayoutGetsATemplateBesideOneThatIsMostlyRight() {
        learn(ship -> ship.number() % 5 != 0 ? "<p>Home: " + ship.port() : "<div><b>" + ship.port() + "</b></div>");
        assertEquals(List.of("Osk"), read("port", "<p>Home: Osk"));
        assertEquals(List.of("Velm"), read("port", "<div><b>Velm</b></div>"));
    }

    @Test
    void aKeyThatIsSilentWhereASaferOneIsWrongIsPreferred() {
        learn(ship -> ship.number() % 3 != 0
                ? "<p>Size: <span class=own>" + ship.length() + " m</span>"
                : "<p>Size: " + (7 * ship.length()) + " m");
        assertTrue(
                claims("length", "<p>Size: <span class=own>77 m</span>").get(0).confidence() > 0.85);
        assertEquals(List.of(), read("length", "<p>Size: 539 m"));
    }

    @Test
    void aChangedLayoutGivesNothing() {
        learn(ship -> "<table><tr><th>Size<td>" + ship.length() + "<tr><th>Home<td>" + ship.port() + "</table>");
        String changed = "<table><tr><th>Crew<td>52<tr><th>Flag<td>Osk</table>";
        assertEquals(List.of(), read("length", changed));
        assertEquals(List.of(), read("port", changed));
    }

    @Test
    void aMenuThatNamesEveryValueTeachesNothing() {
        learn(ship -> "<ul><li>" + String.join("<li>", PORTS) + "</ul>");
        assertEquals(List.of(), model.sites());
    }

    @Test
    void confidenceIsTheShareThatWasRight() {
        learn(ship -> "<p>Size: " + (ship.length() + (ship.number() % 3 == 0 ? 25 : 0)) + " m<p>Home: " + ship.port());
        assertEquals(2 / 3.0, claims("length", "<p>Size: 77 m").get(0).confidence(), 0.05);
        assertTrue(claims("port", "<p>Home: Osk").get(0).confidence() > 0.9);
    }

    @Test
    void aTemplateReadsAsASentence() {
        learn(ship -> "<p>Size: " + Math.round(ship.length() / 0.3048) + " ft");
        SiteTemplates site = model.sites().get(0);
        assertEquals(EXAMPLES, site.examples());
        assertEquals(
                "the number in ft, converted to m after the label \"size\"",
                site.templates().get(0).rule());
    }
}
