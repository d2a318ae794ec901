package dev.okele.extract.evidence;

import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.List;

/**
 * Evidence from extraction without a vocabulary: a subject, a short phrase and an object in a sentence, and the labelled
 * fields of any record, such as a DOM tree or a markup item, which the paper leaves to the future. The pattern says whether the predicate matched.
 */
public final class OpenExtraction implements EvidenceCollector {
    @Override
    public Model learn(Vertical vertical) {
        return (SentenceModel) question -> {
            PageMatches matches = PageMatches.of(question, vertical);
            List<Finding> findings = new ArrayList<>(FieldEvidence.collect(name(), matches, value -> !value.inTable()));
            for (ObjectMention mention : matches.mentions()) {
                mention.relation()
                        .ifPresent(fit -> findings.add(mention.finding(
                                name(), fit.pattern + " in a sentence", "", Priors.RELATION * fit.trust)));
            }
            return findings;
        };
    }
}
