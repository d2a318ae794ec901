package dev.okele.extract.evidence;

import dev.okele.core.language.Language;
import dev.okele.core.page.Page;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Vertical;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Evidence from relational tables, both infoboxes and lists, on pages that mention the vertical. Subjects and objects
 * match by name or by a Jaccard similarity of 0.35, and the pattern says whether the label matched the predicate, or the other triples showed the field to be its own.
 */
public final class WebTables extends TaughtCollector {
    @Override
    List<Finding> collect(Question question, Roles roles, Vertical vertical) {
        Set<Page> relevant = question.pages().stream()
                .filter(page -> vertical.keywords().isEmpty() || mentionsAny(page, vertical.keywords()))
                .collect(Collectors.toSet());
        return new FieldEvidence(name(), question, vertical, roles)
                .collect(field -> field.inTable() && relevant.contains(field.page()));
    }

    private static boolean mentionsAny(Page page, List<String> keywords) {
        Language language = page.content().language();
        Stems title = Stems.of(page.content().title(), language);
        return keywords.stream()
                .map(keyword -> Stems.of(keyword, language).all())
                .anyMatch(keyword -> title.indexOf(keyword) >= 0
                        || PageSentences.of(page).all().stream()
                                .anyMatch(sentence -> sentence.words().indexOf(keyword) >= 0));
    }
}
