package dev.okele.examples.verify;

import dev.okele.Okele;
import dev.okele.core.page.PageSource;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.TripleFile;
import dev.okele.core.verify.Verification;
import dev.okele.core.verify.Verifier;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Checks the sample's triples against its pages. The knowledge base's facts show how reliable each site is. */
public final class VerifySample {
    private VerifySample() {}

    public static void main(String[] arguments) {
        run(Path.of(arguments.length > 0 ? arguments[0] : "okele-examples/sample"), System.out);
    }

    static void run(Path sample, PrintStream out) {
        List<Triple> triples = TripleFile.read(sample.resolve("triples.tsv")).triples();
        try (PageSource pages = PageIndex.open(sample.resolve("pages"))) {
            Verifier verifier = Okele.verifier(pages)
                    .knowledgeBase(RdfKnowledgeBase.load(sample.resolve("kb.ttl")))
                    .vertical(triples)
                    .learn();
            for (Verification answer : verifier.verifyAll(triples)) {
                Triple triple = answer.triple();
                out.printf(
                        Locale.ROOT,
                        "%s, %s, %s: %s%s (%.2f)%n",
                        triple.subject(),
                        triple.predicate(),
                        triple.object(),
                        answer.verdict().label(),
                        answer.rival().map(rival -> " by " + rival).orElse(""),
                        answer.probability());
                answer.evidence().stream()
                        .limit(1)
                        .forEach(best -> out.printf("  \"%s\" on %s%n", best.stated(), best.url()));
            }
        }
    }
}
