package dev.okele.extract.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Span;
import dev.okele.core.statistics.LogisticModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With no example page only the rules decide, so each of them shows here by itself. */
class ProseByLabelTest {
    private static final Training TRAINING = new Firms().training();
    private static final ValueExtractor.Model MODEL = new TextExtractor().learn(TRAINING);

    private static List<Claim> claims(String html) {
        return Firms.claims(MODEL, TRAINING, Firms.DOVRIN, html);
    }

    private static String read(String html) {
        return Firms.summary(claims(html));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Dovrin Clockworks was founded in 1964 by Petra Ansgarth.  | founded=1964; founder=Petra Ansgarth
            Dovrin was founded on 3 May 1964 by Dr. J. R. van Thale.  | founded=1964-05-03; founder=J. R. van Thale
            It was founded by Petra Ansgarth and Osric Thale.         | founder=Osric Thale; founder=Petra Ansgarth
            It was founded by Petra Ansgarth of Corrowen.             | founder=Petra Ansgarth
            Founded in 1964, the firm has its headquarters in Ambry.  | founded=1964; headquarters=Ambry
            It is headquartered in St. Ambry. It makes clocks.        | headquarters=St. Ambry
            Its headquarters are in Ambry, Belisk.                    | headquarters=Ambry
            Its founder was Petra Ansgarth.                           | founder=Petra Ansgarth
            Petra Ansgarth founded Dovrin Clockworks in 1964.         | founded=1964; founder=Petra Ansgarth
            It has a floor area of 2.5 ha.                            | floorArea=25000 m²
            It has 1,200 employees in 3 towns.                        | employees=1200
            It has 5 BC employees.                                    | ``
            It was founded in Corrowen.                               | ``
            It was founded by the Bank of Corrowen.                   | ``
            It has a floor area of 300.                               | ``
            It has a floor area of 2.5–9 ha.                          | ``
            Its employees are 100–900.                                | ``
            Its employees are 900.                                    | employees=900
            It was founded in the 1960s.                              | ``
            """)
    void aLabelIntroducesAValueOfItsKind(String prose, String expected) {
        assertEquals(expected, read("<p>" + prose));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Ellery Dial Company was founded in 1938 by Quentin Marlowick.                  | ``
            Its oldest rival is Ellery Dial Company. It was founded in 1938.               | ``
            Ellery Dial Company makes dials. The firm has its headquarters in Corrowen.    | ``
            Ellery makes dials. Its headquarters are in Corrowen. It was founded in 1938.  | ``
            Its rival Ellery was founded in 1938.                                          | ``
            Its parent company was founded in 1938.                                        | ``
            Founded in 1938, Ellery Dial Company makes dials.                              | ``
            Ellery, a rival of Dovrin Clockworks, was founded in 1938.                     | ``
            Dovrin Clockworks Museum was founded in 1990.                                  | ``
            It competes with Ellery, which was founded in 1938.                            | ``
            It competes with Ellery (founded in 1938) for orders.                          | ``
            It bought a firm that was founded in 1938.                                     | ``
            It bought Ellery, a dial maker founded in 1938.                                | ``
            It was founded in 1964, while Ellery was founded in 1938.                      | founded=1964
            Ellery bought Dovrin Clockworks and has its headquarters in Corrowen.          | ``
            Ellery was founded in 1938. Dovrin is younger. It was founded in 1964.         | founded=1964
            Petra Ansgarth ran it for years. It was founded in 1964.                       | founded=1964
            It buys from Ellery Dial.<h2>Ellery Dial</h2><p>It was founded in 1938.        | ``
            It buys from Ellery Dial.<h2>Early History</h2><p>It was founded in 1964.      | founded=1964
            Ellery Dial Company makes dials.<p>It was founded in 1938.                     | ``
            """)
    void aNeighboursFactsAreNotTheTopics(String prose, String expected) {
        assertEquals(expected, read("<p>" + prose));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Dovrin is a mill.                                  | founded=1964
            Dovrin is one of the town's mill sites.            | founded=1964
            This site has a new look. Dovrin is a mill.        | founded=1964
            This site has a new look. Dovrin Hall is a mill.   | ``
            Dovrin makes clocks.                               | ``
            """)
    void theTopicGoesByTheNounThatDefinesIt(String opening, String expected) {
        assertEquals(expected, read("<p>" + opening + " The mill was founded in 1964."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            It was not founded by Petra Ansgarth.                                | ``
            It wasn’t founded in 1938.                                           | ``
            It never had its headquarters in Corrowen.                           | ``
            It was founded in 1964, not in 1938.                                 | founded=1964
            It was founded in 1964 and was never headquartered in Corrowen.      | founded=1964
            It was not sold, but was founded by Petra Ansgarth.                  | founder=Petra Ansgarth
            It is wrongly said that it was founded in 1938.                      | ``
            It was founded in 1938 in the legend, which is untrue.               | ``
            It may have been founded in 1938.                                    | ``
            Was it founded in 1938?                                              | ``
            It was not only founded by Petra Ansgarth but run by her.            | founder=Petra Ansgarth
            """)
    void whatIsDeniedOrDoubtedIsNoFact(String prose, String expected) {
        assertEquals(expected, read("<p>" + prose));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Ansgarth was born in Corrowen on 3 May 1931.                     | birthDate=1931-05-03; birthPlace=Corrowen
            Petra Lind Ansgarth (born 3 May 1931) is a clockmaker.           | birthDate=1931-05-03
            She makes clocks. She was born in 1931. He was born in Ambry.    | birthDate=1931
            Her father was born in Ambry.                                    | ``
            Osric Ansgarth was born in 1902.                                 | ``
            She married Osric Thale (born 1929) in Ambry.                    | ``
            Osric Thale sells her clocks. He was born in 1929.               | ``
            """)
    void aPersonIsFollowedThroughSurnameAndPronouns(String prose, String expected) {
        Entity petra =
                Entity.builder("petra").label("Petra Ansgarth").type("Person").build();
        assertEquals(expected, Firms.summary(Firms.claims(MODEL, TRAINING, petra, "<p>" + prose)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<nav>%s</nav>",
                "<h2>%s</h2>",
                "<table><tr><td>%s</table>",
                "<footer><p>%s</footer>",
                "<p>Note: %s",
                "<html lang=de><p>%s"
            })
    void onlyEnglishRunningTextIsRead(String frame) {
        String sentence = "It was founded in 1964.";
        assertEquals("founded=1964", read("<table><tr><td><p>" + sentence));
        assertEquals("", read(frame.replace("%s", sentence)));
    }

    @Test
    void aVeryLongPageIsReadToItsEnd() {
        assertEquals(
                "founded=1964; founder=Petra Ansgarth",
                read("<p>It was founded in 1964. " + "It makes clocks. ".repeat(50_000)
                        + "It was founded by Petra Ansgarth."));
    }

    @Test
    void aClaimCarriesItsWordingItsSpanAndTheLabelsPrior() {
        Claim claim = Iterables.getOnlyElement(claims("<p>It was founded on May 3, 1964."));
        Evidence evidence = claim.evidence().orElseThrow();
        assertEquals(
                List.of("text", "founded on <date>", "May 3, 1964"),
                List.of(evidence.extractor(), evidence.pattern(), evidence.stated()));
        assertEquals(Optional.of(new Span(18, 29)), evidence.span());
        assertEquals(0.5, confidence(Map.of("label has the stem", 2.0), "It was founded in 1964."));
        assertEquals(0.73, confidence(Map.of("label is exact", 1.0), "It was founded in 1964."), 0.01);
        assertEquals(0.73, confidence(Map.of("label has the stem", 1.0), "It was founded by Petra Ansgarth."), 0.01);
    }

    private static double confidence(Map<String, Double> fieldWeights, String prose) {
        PriorWeights usual = PriorWeights.fitted();
        Training training = TRAINING.withWeights(
                new PriorWeights(usual.records(), usual.nameColumns(), LogisticModel.of(fieldWeights), usual.values()));
        return Iterables.getOnlyElement(
                        Firms.claims(new TextExtractor().learn(training), training, Firms.DOVRIN, "<p>" + prose))
                .confidence();
    }

    @Test
    void aWordIsNotTakenForAnotherWithItsHash() {
        String sameHash = Character.toString("by".hashCode());
        assertEquals("", read("<p>It was founded " + sameHash + " Petra Ansgarth."));
    }

    @Provide
    Arbitrary<List<String>> jumbles() {
        String pieces =
                "Dovrin Clockworks Ellery Petra The It Its his was is a the not founded headquarters rival which by in of and or"
                        + " 1964 3 May 1,200 m BC St. U.S. 's , . ; ( ) \" - ? van 𝒜 é 1964-05-03 10–20 -5 .5 1e999 employees";
        return Arbitraries.of(Splitter.on(' ').splitToList(pieces))
                .flatMap(piece -> Arbitraries.of(piece + " ", piece + " ", piece))
                .list()
                .ofMaxSize(25);
    }

    @Property(seed = "2020", tries = 1000)
    void anyJumbleOfWordsIsReadAndWhatIsStatedStandsInIt(@ForAll("jumbles") List<String> pieces) {
        String prose = String.join("", pieces) + ".";
        claims("<p>" + prose)
                .forEach(claim ->
                        assertTrue(prose.contains(claim.evidence().orElseThrow().stated())));
    }
}
