package dev.okele.examples.benchmark;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import dev.okele.Okele;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verifier;
import dev.okele.examples.benchmark.Accuracy.Answer;
import dev.okele.examples.benchmark.DisagreeingWeb.Origin;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The defaults do not get less accurate. The bounds leave room for what another seed for learning changes, and little
 * more. Tighten them when a change improves the figures, which the test prints.
 */
class AccuracyTest {
    @TempDir
    Path folder;

    @Test
    void enriching() throws IOException {
        DisagreeingWeb web = new DisagreeingWeb(400, 1);
        KnowledgeBase kb = web.kb();
        try (PageSource pages = PageIndex.open(web.write(folder))) {
            Accuracy measured = measure(Okele.enricher(kb, pages).learn(), web, kb);
            assertNoWorse(new Accuracy(0.89, 0.83, 0.07, 0.09), measured, "Enriching");
        }
    }

    @Test
    void verifying() throws IOException {
        DisagreeingWeb web = new DisagreeingWeb(160, 1);
        Map<Triple, Boolean> labels = labels(web);
        try (PageSource pages = PageIndex.open(web.write(folder))) {
            Verifier verifier = Okele.verifier(pages)
                    .knowledgeBase(web.kb())
                    .vertical(List.copyOf(labels.keySet()))
                    .learn();
            assertNoWorse(new Accuracy(0.805, 0.755, 0.155, 0.175), measure(verifier, labels), "Verifying");
        }
    }

    private static Accuracy measure(Enricher enricher, DisagreeingWeb web, KnowledgeBase kb) {
        List<Answer> answers = new ArrayList<>();
        long truths = 0;
        for (int town : web.longTail()) {
            Enrichment result = enricher.enrich(kb.entity(web.id(town)));
            result.facts().forEach(fact -> answers.add(new Answer(fact.probability(), true, isRight(fact, web, town))));
            result.rejected()
                    .forEach(fact -> answers.add(new Answer(fact.probability(), false, isRight(fact, web, town))));
            for (TownProperty property : TownProperty.values()) {
                truths += web.values(town, property, Origin.TRUTH).size();
            }
        }
        return Accuracy.of(answers, truths);
    }

    private static boolean isRight(Fact fact, DisagreeingWeb web, int town) {
        return Stream.of(TownProperty.values())
                .filter(property -> property.id().equals(fact.property().id()))
                .anyMatch(property -> web.values(town, property, Origin.TRUTH).stream()
                        .anyMatch(truth -> property.isSame(fact.value(), truth)));
    }

    /** The long tail's true triples, and the false ones that several sites share. */
    private static Map<Triple, Boolean> labels(DisagreeingWeb web) {
        Map<Triple, Boolean> labels = new LinkedHashMap<>();
        for (int town : web.longTail()) {
            for (TownProperty property : TownProperty.values()) {
                for (Origin origin : Origin.values()) {
                    for (Value value : web.values(town, property, origin)) {
                        labels.putIfAbsent(
                                new Triple(web.id(town), property.id(), value.label()), origin == Origin.TRUTH);
                    }
                }
            }
        }
        return labels;
    }

    private static Accuracy measure(Verifier verifier, Map<Triple, Boolean> labels) {
        List<Answer> answers = verifier.verifyAll(List.copyOf(labels.keySet())).stream()
                .filter(answer -> answer.verdict() != Verdict.NO_EVIDENCE)
                .map(answer -> new Answer(
                        answer.probability(), answer.verdict() == Verdict.SUPPORTED, labels.get(answer.triple())))
                .toList();
        return Accuracy.of(answers, Iterables.frequency(labels.values(), true));
    }

    private static void assertNoWorse(Accuracy bounds, Accuracy measured, String job) {
        System.out.println(job + ": " + measured);
        assertAll(
                job + " has " + measured + "; the bounds are " + bounds,
                () -> assertTrue(measured.precision() >= bounds.precision(), "precision fell"),
                () -> assertTrue(measured.recall() >= bounds.recall(), "recall fell"),
                () -> assertTrue(measured.calibrationError() <= bounds.calibrationError(), "calibration error rose"),
                () -> assertTrue(measured.brierScore() <= bounds.brierScore(), "the Brier score rose"));
    }
}
