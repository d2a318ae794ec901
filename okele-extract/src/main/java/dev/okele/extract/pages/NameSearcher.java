package dev.okele.extract.pages;

import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TopFieldCollectorManager;

/** Runs a {@link NameQuery}, which grows only with an entity's names, and so needs no limit on its clauses. */
class NameSearcher extends IndexSearcher {
    private static final int FEW_PAGES = 20_000;
    private static final Sort BEST_FIRST =
            new Sort(SortField.FIELD_SCORE, new SortField(PageIndexer.NUMBER, SortField.Type.LONG));

    NameSearcher(IndexReader reader) {
        super(reader);
        setQueryCache(null);
    }

    /** Lucene's own ends by counting the clauses, against a limit that can be set only for the whole JVM. */
    @Override
    @SuppressWarnings("ReferenceEquality") // A query that is final returns itself.
    public Query rewrite(Query original) throws IOException {
        Query query = original;
        for (Query rewritten = query.rewrite(this); rewritten != query; rewritten = query.rewrite(this)) {
            query = rewritten;
        }
        return query;
    }

    /** The best hits, with their score and their page's number as the fields that they are sorted by. */
    ScoreDoc[] best(Query query, int most) throws IOException {
        // Unless it must count all hits, Lucene works out bounds for skipping some, which costs more than a few pages
        // do.
        int counted = getIndexReader().maxDoc() <= FEW_PAGES ? Integer.MAX_VALUE : most;
        int room = Math.min(most, Math.max(1, getIndexReader().maxDoc()));
        return search(query, new TopFieldCollectorManager(BEST_FIRST, room, null, counted, false)).scoreDocs;
    }
}
