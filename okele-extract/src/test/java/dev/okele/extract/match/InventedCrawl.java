package dev.okele.extract.match;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.KnowledgeBaseView;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.VerticalSites;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A knowledge base and pages, on which the default matcher finds each entity's pages. */
final class InventedCrawl {
    private final List<Entity> entities = new ArrayList<>();
    private final List<Page> pages = new ArrayList<>();
    private final ListMultimap<String, String> links = ArrayListMultimap.create();

    Entity add(Entity.Builder entity) {
        entities.add(entity.build());
        return Iterables.getLast(entities);
    }

    void link(Entity entity, String url) {
        links.put(entity.id(), url);
    }

    /** Fields are given as a label, its value, the next label, and so on. */
    void page(String url, String html, String... fields) {
        String rows = Lists.partition(List.of(fields), 2).stream()
                .map(row -> "<tr><th>" + row.get(0) + "<td>" + row.get(1))
                .collect(Collectors.joining());
        pages.add(Page.of("https://" + url, html + "<table>" + rows + "</table>"));
    }

    KnowledgeBase kb() {
        KnowledgeBase whole = MemoryKnowledgeBase.of(entities);
        return new KnowledgeBaseView() {
            @Override
            public KnowledgeBase whole() {
                return whole;
            }

            @Override
            public Entity visible(Entity entity) {
                return entity;
            }

            @Override
            public List<String> links(Entity entity) {
                return links.get(entity.id());
            }
        };
    }

    /** Every page is proposed for every entity. */
    PageFinder finder() {
        PageSource all = entity -> pages;
        return new PageFinder(
                all,
                VerticalSites.NONE,
                new TopicMatcher().learn(Training.of(kb()).withPages(all)));
    }

    /** The addresses of the entity's pages, without their scheme. */
    List<String> pagesOf(Entity entity) {
        return finder().find(entity).pages().stream()
                .map(page -> page.url().substring("https://".length()))
                .toList();
    }
}
