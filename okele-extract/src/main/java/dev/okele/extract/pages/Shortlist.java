package dev.okele.extract.pages;

import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Picks an entity's candidates from its hits, best first. */
final class Shortlist {
    static final int MAX_PAGES = 1000;

    /** How many hits are looked at. Some may be captures that later ones have replaced. */
    static final int HITS = 2 * MAX_PAGES;

    private static final int MAX_PAGES_BY_FACTS = 50;

    private Shortlist() {}

    /** The numbers of the pages that may have an entity's name. */
    static List<Integer> hits(NameSearcher searcher, Entity entity) {
        return hits(
                searcher,
                NameQuery.withRareWords(
                        byName(searcher, entity), entity, term -> pagesWith(searcher.getIndexReader(), term)),
                HITS);
    }

    /** {@code entries} gives null for a page that a later capture has replaced. */
    static Candidates search(
            List<Integer> hits,
            Entity entity,
            IntFunction<Catalogue.@Nullable Entry> entries,
            IntFunction<Page> pages) {
        return of(
                entity,
                hits.stream()
                        .filter(number -> entries.apply(number) != null)
                        .limit(MAX_PAGES)
                        .map(pages::apply)
                        .toList(),
                hits.size() == HITS);
    }

    /** The pages that state most of the entity's facts; or, where the index shows none, all that have its name. */
    static Candidates searchByFacts(
            NameSearcher searcher,
            Entity entity,
            IntFunction<Catalogue.@Nullable Entry> entries,
            IntFunction<Page> pages) {
        List<Page> found =
                hits(searcher, NameQuery.withFacts(byName(searcher, entity), entity), MAX_PAGES_BY_FACTS).stream()
                        .filter(number -> entries.apply(number) != null)
                        .map(pages::apply)
                        .toList();
        return found.isEmpty()
                ? search(hits(searcher, entity), entity, entries, pages)
                : of(entity, found, found.size() == MAX_PAGES_BY_FACTS);
    }

    private static Query byName(NameSearcher searcher, Entity entity) {
        return NameQuery.of(entity, word -> isIndexed(searcher.getIndexReader(), word));
    }

    private static List<Integer> hits(NameSearcher searcher, Query query, int most) {
        try {
            return Stream.of(searcher.best(query, most))
                    .map(hit -> ((Number) ((FieldDoc) hit).fields[1]).intValue())
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static Candidates of(Entity entity, List<Page> pages, boolean hasMoreHits) {
        List<String> limits = new ArrayList<>();
        if (hasMoreHits || pages.size() == MAX_PAGES) {
            limits.add(entity.id() + ": only the best " + pages.size() + " pages with its name were read");
        }
        if (entity.ownNames().size() > NameQuery.MAX_NAMES) {
            limits.add(entity.id() + ": only its first " + NameQuery.MAX_NAMES + " names were searched for");
        }
        return new Candidates(pages, List.of(), false, limits);
    }

    private static boolean isIndexed(IndexReader reader, String word) {
        return NameQuery.FIELDS.stream().anyMatch(field -> pagesWith(reader, new Term(field, word)) > 0);
    }

    private static int pagesWith(IndexReader reader, Term term) {
        try {
            return reader.docFreq(term);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
