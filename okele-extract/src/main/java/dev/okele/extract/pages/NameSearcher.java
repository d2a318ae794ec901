package dev.okele.extract.pages;

import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;

/** Runs a {@link NameQuery}, which grows only with an entity's names, and so needs no limit on its clauses. */
class NameSearcher extends IndexSearcher {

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
        return search(query, most, BEST_FIRST).scoreDocs;
    }
}
