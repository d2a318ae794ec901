package dev.okele.graph.rdf;

import dev.okele.graph.store.TripleStore;
import java.util.List;
import org.apache.jena.sparql.engine.binding.Binding;

/**
 * Has Blazegraph join a query's patterns in the order in which they are written. Its own planner overlooks the {@code VALUES} of a
 * subquery, and then starts from a pattern that matches the whole graph.
 *
 * @param isAlways whether every query is written in its best order; if not, those that start from {@code VALUES} are
 */
record WrittenOrderStore(TripleStore blazegraph, boolean isAlways) implements TripleStore {
    private static final String HINT =
            " <http://www.bigdata.com/queryHints#Query> <http://www.bigdata.com/queryHints#optimizer> \"None\" . ";

    /** Any other store stays as it is. It takes the hint for a pattern, which matches nothing. */
    static TripleStore of(TripleStore store, boolean isAlways) {
        return store.select("SELECT ?obeyed {" + HINT + "BIND(1 AS ?obeyed) }").isEmpty()
                ? store
                : new WrittenOrderStore(store, isAlways);
    }

    @Override
    public List<Binding> select(String query) {
        if (!isAlways && !query.contains("VALUES ?")) {
            return blazegraph.select(query);
        }
        int body = query.indexOf('{') + 1;
        return blazegraph.select(query.substring(0, body) + HINT + query.substring(body));
    }

    @Override
    public void update(String request) {
        blazegraph.update(request);
    }

    @Override
    public String toString() {
        return blazegraph.toString();
    }
}
