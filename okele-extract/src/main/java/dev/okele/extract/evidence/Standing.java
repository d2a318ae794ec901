package dev.okele.extract.evidence;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.verify.Question;

/** How a page's topic stands to the subject, and how much of a source's prior that leaves. */
enum Standing {
    ABOUT("", 1),
    CLOSE(", close subject", 0.5),
    SIMILAR(", similar subject", 0.3),
    OTHER(", other subject", 0);

    private static final double CLOSE_NAME = 0.6;
    private static final Page.View<Sentence> TOPIC = page -> {
        String text = page.content()
                .topicName(PageContent.HEADING)
                .orElse(page.content().title());
        return new Sentence(text, Words.of(text));
    };

    final String note;
    final double trust;

    Standing(String note, double trust) {
        this.note = note;
        this.trust = trust;
    }

    static Standing of(Page page, Question question) {
        if (question.isAbout(page)) {
            return ABOUT;
        }
        Words topic = page.view(TOPIC).words();
        double likeness = question.entity().names().stream()
                .mapToDouble(name -> Words.of(name).jaccard(topic))
                .max()
                .orElse(0);
        if (likeness >= CLOSE_NAME) {
            return CLOSE;
        }
        return likeness >= Words.SIMILAR ? SIMILAR : OTHER;
    }
}
