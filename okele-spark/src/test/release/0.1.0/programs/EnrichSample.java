package dev.okele.examples.enrich;

import dev.okele.Okele;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;

/** Enriches the sample's long-tail peaks with the defaults, and prints each fact with its evidence. */
public final class EnrichSample {
    private EnrichSample() {}

    public static void main(String[] arguments) {
        run(Path.of(arguments.length > 0 ? arguments[0] : "okele-examples/sample"), System.out);
    }

    static void run(Path sample, PrintStream out) {
        KnowledgeBase kb = RdfKnowledgeBase.load(sample.resolve("kb.ttl"));
        try (PageSource pages = PageIndex.open(sample.resolve("pages"))) {
            Enricher enricher = Okele.enricher(kb, pages).learn();
            for (int number = 17; number <= 20; number++) {
                Enrichment result = enricher.enrich(kb.entity("https://example.org/peak/" + number));
                out.println(result.entity().label() + ": " + result.outcome().description());
                for (Fact fact : result.facts()) {
                    out.printf(Locale.ROOT, "  %s = %s (%.2f)%n", fact.property(), fact.value(), fact.probability());
                    fact.evidence()
                            .forEach(evidence -> out.printf("    \"%s\" on %s%n", evidence.stated(), evidence.url()));
                }
            }
        }
    }
}
