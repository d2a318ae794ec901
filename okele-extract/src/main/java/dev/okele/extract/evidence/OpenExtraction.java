package dev.okele.extract.evidence;

import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Evidence from extraction without a vocabulary: a subject, a phrase and an object in a sentence, and the fields of any record,
 * such as a DOM tree, a site's template or a markup item, which the paper leaves to the future. The pattern says whether the
 * words matched the predicate, or the other triples showed them to be its own.
 */
public final class OpenExtraction extends TaughtCollector {
    @Override
    List<Finding> collect(Question question, Roles roles, Vertical vertical) {
        List<Finding> findings = new ArrayList<>(
                new FieldEvidence(name(), question, vertical, roles).collect(field -> !field.inTable()));
        PageMatches matches = PageMatches.of(question, vertical);
        Function<String, Map<String, Role>> ofPredicate = roles.forSubjectOf(question, matches);
        Set<List<?>> taken = new HashSet<>();
        for (ObjectMention mention : matches.mentions()) {
            Role role = mention.phrase()
                    .map(phrase ->
                            ofPredicate.apply(mention.triple().predicate()).getOrDefault(phrase.key(), Role.UNSEEN))
                    .orElse(Role.UNSEEN);
            boolean isNamed = mention.namesPredicate();
            boolean isTaught = role.isTaught() && (isNamed || (!mention.isOutsideProse() && mention.isOfSubject()));
            String pattern = (isNamed ? "pred-match" : isTaught ? "pred-taught" : "pred-unmatch") + " in a sentence";
            List<?> place = List.of(mention.triple(), mention.page(), pattern);
            if ((isNamed || isTaught || mention.isBesideSubject()) && !taken.contains(place) && mention.isAsserted()) {
                taken.add(place);
                EvidenceFeatures features = new EvidenceFeatures("phrase")
                        .withRole("phrase names the predicate", isNamed)
                        .withTaught("phrase", isTaught || isNamed ? role : Role.UNSEEN);
                findings.add(features.finding(mention.triple(), mention.evidence(name(), pattern), vertical.weights()));
            }
        }
        return findings;
    }
}
