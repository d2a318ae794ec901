package dev.okele.core.page;

import dev.okele.core.kb.Entity;
import dev.okele.core.value.Names;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Proposes pages for an entity: a crawl, a search engine or a list in memory. It may propose too many, since a page
 * matcher decides which are about the entity. An implementation must be safe to call from several threads, and should
 * return the same {@link Page} object for a page that it proposes often.
 */
@FunctionalInterface
public interface PageSource extends AutoCloseable {
    /**
     * The pages that may be about the entity.
     *
     * @throws UncheckedIOException if they cannot be fetched; the entity is then reported as failed
     */
    List<Page> candidates(Entity entity);

    /** The candidates, with what kept a live source from finding more. The library asks through this method. */
    default Candidates search(Entity entity) {
        return new Candidates(candidates(entity), List.of(), false);
    }

    /** For an entity with a very common name. A source may leave out the pages that state none of its facts. */
    default Candidates searchByFacts(Entity entity) {
        return search(entity);
    }

    /** Called once as learning starts. A live source finds the examples' pages, within its budget for learning. */
    default Survey survey(List<Entity> examples) {
        return new Survey(this, VerticalSites.NONE);
    }

    /** A view of this source that also searches the sites that a {@link #survey} found. It needs no closing. */
    default PageSource focusedOn(VerticalSites sites) {
        return this;
    }

    /** Names the sites that served pages to a model while it learned. If one of them refuses access, a live source has failed. */
    default void expectPagesFrom(Set<String> sites) {}

    /** A view for showing evidence: where a search partly failed, it gives what that found, and tries nothing again. */
    default PageSource withoutRetries() {
        return this;
    }

    /**
     * The same jobs in the same order. As they are taken, a slow source starts on those that come next.
     *
     * @param subject the entity that a job will {@link #search} for, if any
     */
    default <T> Iterable<T> readAhead(Iterable<T> jobs, Function<? super T, Optional<Entity>> subject) {
        return jobs;
    }

    @Override
    default void close() {}

    /** A few pages in memory, each proposed for the entities that its text, markup or address names. */
    static PageSource of(Collection<Page> pages) {
        List<Page> all = List.copyOf(pages);
        Page.View<String> words = page -> {
            PageContent content = page.content();
            String text = String.join(" ", page.url(), content.title(), content.text(), content.hiddenText());
            return " " + String.join(" ", Names.tokens(text)) + " ";
        };
        return entity -> {
            List<String> names = entity.names().stream()
                    .map(name -> " " + String.join(" ", Names.tokens(name)) + " ")
                    .toList();
            return all.stream()
                    .filter(page -> names.stream().anyMatch(page.view(words)::contains))
                    .toList();
        };
    }
}
