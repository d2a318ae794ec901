package dev.okele.extract.search;

import dev.okele.core.RefusedException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/**
 * Proposes addresses for an entity. The built-in ones are {@link MediaWiki}, {@link Searxng} and {@link BraveSearch};
 * your own is one method. An implementation must be safe to call from several threads.
 */
@FunctionalInterface
public interface Search {
    /** What a search covers, which decides the queries that it is given. */
    enum Scope {
        /** Many sites. It finds the vertical sites, and must obey {@link Query#site}. */
        WEB,
        /** One site. */
        SITE,
        /** A look-up by {@link Query#entity}, made once for each entity and not counted as a query. */
        ENTITY
    }

    /**
     * The hits, the best first. Of those from the whole {@linkplain Scope#WEB web}, the first {@value Query#HITS} count.
     *
     * @throws IOException if this query failed; the entity is then reported as failed
     * @throws RefusedException if no query can succeed, as when a key is refused; the run then stops
     */
    List<Hit> find(Query query, Client client) throws IOException;

    default Scope scope() {
        return Scope.WEB;
    }

    /** The service's address. The user chose it, so its host and port may be private. */
    default Optional<URI> address() {
        return Optional.empty();
    }
}
