package dev.okele.extract.pages;

import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;

/** Runs a {@link NameQuery}, which grows only with an entity's names, and so needs no limit on its clauses. */
class NameSearcher extends IndexSearcher {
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
}
