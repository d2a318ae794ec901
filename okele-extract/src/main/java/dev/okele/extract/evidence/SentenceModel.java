package dev.okele.extract.evidence;

import dev.okele.core.page.Page;
import dev.okele.core.verify.EvidenceCollector;
import java.util.List;

/** The model of a collector that reads {@link PageSentences}, and so must say where they were cut short. */
@FunctionalInterface
interface SentenceModel extends EvidenceCollector.Model {
    @Override
    default List<String> faults(Page page) {
        return PageSentences.of(page).faults();
    }
}
