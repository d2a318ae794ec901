package dev.okele.extract.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import dev.okele.core.Workers;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Span;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No wording here shares a word with a property's label, so all that is found was learned. */
class DistantSupervisionTest {
    private static final String PAGE =
            "<p>Dovrin Clockworks was started in 1964 by Petra Ansgarth. It is based in Ambry and makes clocks. It opened a shop in Corrowen in 1971.";
    private static final Training TRAINING = examples(40);
    private static final ValueExtractor.Model MODEL = new TextExtractor().learn(TRAINING);

    /** Each founder and town is also named in a sentence that does not state the fact, as others are. */
    private static Training examples(int count) {
        Firms firms = new Firms();
        for (int i = 0; i < count; i++) {
            String name = Firms.word(i) + " Works";
            String founder = Firms.word(100 + i) + " " + Firms.word(200 + i);
            String town = Firms.word(300 + i);
            String product = List.of("clocks", "mooring lines", "lamps").get(i % 3);
            Entity firm = Entity.builder("firm" + i)
                    .label(name)
                    .type("Company")
                    .fact("founder", firms.known(founder, "Person"))
                    .fact("headquarters", firms.known(town, "Town"))
                    .fact("founded", Value.date(Integer.toString(1900 + i)))
                    .fact("product", Value.text(product))
                    .build();
            List<String> sentences = new ArrayList<>(List.of(
                    name + " was started in " + (1900 + i) + " by " + founder + ".",
                    "It is based in " + town + " and makes " + product + ".",
                    "It opened a shop in " + (i % 2 == 0 ? town : Firms.word(400 + i)) + " in " + (1950 + i) + ".",
                    "It was praised by " + (i % 2 == 0 ? Firms.word(500 + i) + " " + Firms.word(600 + i) : founder)
                            + "."));
            Collections.rotate(sentences, i);
            firms.example(firm, String.join(" ", sentences));
        }
        return firms.training();
    }

    private static List<Claim> read(String html) {
        return Firms.claims(MODEL, TRAINING, Firms.DOVRIN, html);
    }

    @Test
    void findsNewNamesDatesAndKnownTerms() {
        assertEquals(
                "founded=1964; founder=Petra Ansgarth; headquarters=Ambry; product=clocks", Firms.summary(read(PAGE)));
    }

    /** Half of the people who praise a firm are its founder, but their bags are explained by another sentence. */
    @Test
    void aWordingThatOnlyKeepsCompanyWithAFactIsNotLearned() {
        assertEquals("", Firms.summary(read("<p>It was praised by Osric Thale. It opened a shop in Corrowen.")));
    }

    @Test
    void theEvidenceIsTheMentionThatStatesTheFact() {
        Claim claim =
                Iterables.getOnlyElement(read("<p>It was praised by Petra Ansgarth. It was started by Ansgarth."));
        assertEquals("Petra Ansgarth", claim.value().label());
        assertEquals("started by <name>", claim.evidence().orElseThrow().pattern());
        assertEquals(
                Optional.of(new Span(18, 32)), claim.evidence().orElseThrow().span());
    }

    @Test
    void aLearnedWordingIsStillNotTakenFromANeighbourOrADenial() {
        assertEquals(
                "",
                Firms.summary(read("<p>It is not based in Ambry. Ellery Works was started in 1938 by Osric Thale.")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            about 1964             | founded=1964; founder=Petra Ansgarth
            before 1964            | founder=Petra Ansgarth
            after May 1964         | founder=Petra Ansgarth
            before May 3, 1964     | founder=Petra Ansgarth
            """)
    void aBoundIsNoValue(String when, String expected) {
        assertEquals(expected, Firms.summary(read("<p>Dovrin Clockworks was started " + when + " by Petra Ansgarth.")));
    }

    @Test
    void threeExamplesTeachAWordingButNoCertainty() {
        Training few = examples(3);
        List<Claim> claims = Firms.claims(new TextExtractor().learn(few), few, Firms.DOVRIN, PAGE);
        assertEquals(
                "founded=1964; founder=Petra Ansgarth; headquarters=Ambry",
                Firms.summary(claims.stream()
                        .filter(claim -> !claim.property().equals("product"))
                        .toList()));
        claims.forEach(claim -> assertTrue(claim.confidence() < 0.95));
    }

    @Test
    void theThreadCountChangesNothing() {
        Function<Integer, List<Claim>> on = threads -> Firms.claims(
                new TextExtractor().learn(TRAINING.withWorkers(new Workers(threads))), TRAINING, Firms.DOVRIN, PAGE);
        assertEquals(on.apply(1), on.apply(3));
    }
}
