package dev.okele.examples.enrich;

import dev.okele.Okele;
import dev.okele.core.claim.Claim;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.TruthModel;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;

/** A truth model of one's own, in place of the default: each voice's vote weighs as much as its claim's confidence. */
public final class OwnTruthModel implements TruthModel {
    @Override
    public Model learn(ClaimSet claims) {
        // The weight of "none of these", which keeps a lone claim from being certain.
        double doubt = 0.2;
        return item -> {
            double total = doubt
                    + item.candidates().stream()
                            .mapToDouble(OwnTruthModel::weight)
                            .sum();
            return item.score(
                    value -> weight(value) / (item.cardinality() == Cardinality.MANY ? doubt + weight(value) : total));
        };
    }

    private static double weight(Candidate value) {
        return value.claims().stream().mapToDouble(Claim::confidence).sum();
    }

    public static void main(String[] arguments) {
        run(Path.of(arguments.length > 0 ? arguments[0] : "okele-examples/sample"), System.out);
    }

    static void run(Path sample, PrintStream out) {
        KnowledgeBase kb = RdfKnowledgeBase.load(sample.resolve("kb.ttl"));
        try (PageSource pages = PageIndex.open(sample.resolve("pages"))) {
            Enricher enricher =
                    Okele.enricher(kb, pages).truthModel(new OwnTruthModel()).learn();
            for (Fact fact :
                    enricher.enrich(kb.entity("https://example.org/peak/17")).facts()) {
                out.printf(Locale.ROOT, "%s = %s (%.2f)%n", fact.property(), fact.value(), fact.probability());
            }
        }
    }
}
