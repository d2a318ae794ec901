package dev.okele.extract.text;

import com.google.common.collect.MapMaker;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Language;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Region;
import dev.okele.core.page.Span;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.language.neutral.NeutralGrammar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A page's running text, as its language analyses it. Thread-safe. */
final class Prose {
    /** The most prose that is read of a page; several times that of the longest encyclopedia articles. */
    private static final int MAX_CHARACTERS = 1_000_000;

    private static final Page.View<Prose> VIEW = page -> read(page.content());

    private final Language language;
    private final AnalysedProse analysed;
    private final int characters;

    /** By the topic without its facts. The extractors and the folds share each while any of them holds it. */
    private final Map<Topic, AnalysedProse.Discourse> discourses =
            new MapMaker().concurrencyLevel(1).initialCapacity(1).weakValues().makeMap();

    private record Topic(Entity bare, KnowledgeBase kb) {}

    private Prose(Language language, AnalysedProse analysed, int characters) {
        this.language = language;
        this.analysed = analysed;
        this.characters = characters;
    }

    Language language() {
        return language;
    }

    int characters() {
        return characters;
    }

    static Prose of(Page page) {
        return page.view(VIEW);
    }

    /** The prose of a region that has a sentence to read. A row or an item of a list page has none. */
    static Optional<Prose> readable(Region region) {
        return region.isWholePage()
                ? Optional.of(of(region.page())).filter(prose -> !prose.analysed.isEmpty())
                : Optional.empty();
    }

    AnalysedProse.Discourse about(Entity entity, KnowledgeBase kb) {
        Topic topic = new Topic(entity.withFacts(Map.of()), kb);
        return discourses.computeIfAbsent(topic, unused -> analysed.about(topic.bare(), kb));
    }

    /** The limits that left some of it unread. */
    List<String> faults() {
        List<String> faults = new ArrayList<>();
        if (characters == MAX_CHARACTERS) {
            faults.add("skipped the prose after its first " + MAX_CHARACTERS + " characters");
        }
        faults.addAll(analysed.faults());
        return faults;
    }

    private static Prose read(PageContent content) {
        List<Passage> passages = new ArrayList<>();
        int left = MAX_CHARACTERS;
        for (Passage passage : content.passages()) {
            int start = passage.span().start();
            Span kept = new Span(start, Math.min(passage.span().end(), start + left));
            if (!kept.isEmpty()) {
                passages.add(new Passage(kept, passage.heading()));
                left -= kept.length();
            }
        }
        Language language = content.language();
        return new Prose(
                language, NeutralGrammar.unlessOwn(language).analyse(content, passages), MAX_CHARACTERS - left);
    }
}
