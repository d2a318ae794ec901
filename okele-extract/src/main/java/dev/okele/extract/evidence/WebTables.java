package dev.okele.extract.evidence;

import dev.okele.core.page.Page;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Vertical;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Evidence from relational tables, both infoboxes and lists, on pages that mention the vertical. Subjects and objects
 * match by name or by a Jaccard similarity of 0.35, and the pattern says whether the predicate matched.
 */
public final class WebTables implements EvidenceCollector {
    @Override
    public Model learn(Vertical vertical) {
        return question -> {
            Set<Page> relevant = question.pages().stream()
                    .filter(page -> vertical.keywords().isEmpty() || mentionsAny(page, vertical.keywords()))
                    .collect(Collectors.toSet());
            return FieldEvidence.collect(
                    name(), question, vertical, item -> item.inTable() && relevant.contains(item.page()));
        };
    }

    private static boolean mentionsAny(Page page, List<String> keywords) {
        Words title = Words.of(page.content().title());
        return keywords.stream()
                .map(Words::of)
                .anyMatch(keyword -> title.indexOf(keyword) >= 0
                        || Sentence.on(page).stream()
                                .anyMatch(sentence -> sentence.words().indexOf(keyword) >= 0));
    }
}
