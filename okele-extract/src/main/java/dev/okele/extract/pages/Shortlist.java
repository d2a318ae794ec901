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
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.jspecify.annotations.Nullable;

/** Picks an entity's candidates from its hits, best first. */
final class Shortlist {
    static final int MAX_PAGES = 1000;

    /** How many hits are looked at. Some may be captures that later ones have replaced. */
    static final int HITS = 2 * MAX_PAGES;

    private Shortlist() {}

    /** {@code entries} gives null for a page that a later capture has replaced. */
    static Candidates search(
            IndexSearcher searcher,
            Entity entity,
            IntFunction<Catalogue.@Nullable Entry> entries,
            IntFunction<Page> pages) {
        try {
            ScoreDoc[] hits = searcher.search(
                            NameQuery.of(entity, word -> isIndexed(searcher.getIndexReader(), word)),
                            HITS,
                            PageIndex.BEST_FIRST)
                    .scoreDocs;
            List<Page> found = Stream.of(hits)
                    .map(hit -> ((Number) ((FieldDoc) hit).fields[1]).intValue())
                    .filter(number -> entries.apply(number) != null)
                    .limit(MAX_PAGES)
                    .map(pages::apply)
                    .toList();
            return of(entity, found, hits.length == HITS);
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
        try {
            return reader.docFreq(new Term(NameQuery.BODY, word)) > 0
                    || reader.docFreq(new Term(NameQuery.HEAD, word)) > 0;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
