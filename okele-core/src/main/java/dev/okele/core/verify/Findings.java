package dev.okele.core.verify;

import dev.okele.core.learn.Supplement;
import dev.okele.core.page.Page;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Runs the collectors on a question. */
final class Findings {
    private Findings() {}

    /** With what costly collectors add to the others'. */
    static Supplement<Finding> collect(List<EvidenceCollector.Model> collectors, Question question) {
        Supplement<Finding> all = Supplement.of(first(collectors, question));
        for (EvidenceCollector.Model collector : collectors) {
            all = all.plus(collector.supplement(question, all.items()));
        }
        return all;
    }

    /** A value that was not asked for is no rival where another collector has read the same words as one that was. */
    private static List<Finding> first(List<EvidenceCollector.Model> collectors, Question question) {
        Map<String, Page> pages = new HashMap<>();
        question.pages().forEach(page -> pages.putIfAbsent(page.url(), page));
        List<Finding> all = collectors.stream()
                .flatMap(collector -> collector.collect(question).stream())
                .map(finding -> finding.placedOn(pages))
                .distinct()
                .toList();
        Set<Triple> asked = Question.triples(question.subject(), question.objects());
        Predicate<Finding> isAsked = finding -> asked.contains(finding.triple());
        if (all.stream().allMatch(isAsked)) {
            return all;
        }
        Function<Finding, List<String>> place = finding -> List.of(
                finding.triple().predicate(),
                finding.evidence().url(),
                finding.evidence().stated());
        Set<List<String>> explained = all.stream().filter(isAsked).map(place).collect(Collectors.toSet());
        return all.stream()
                .filter(finding -> isAsked.test(finding) || !explained.contains(place.apply(finding)))
                .toList();
    }
}
