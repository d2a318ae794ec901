package dev.okele.extract.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.okele.core.InputException;
import dev.okele.core.RefusedException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.core5.http.HttpStatus;

/** A SearXNG instance, which must have {@code json} among its {@code search.formats}. */
public final class Searxng implements Search {
    private final URI endpoint;

    /**
     * An instance by its address, with or without {@code /search}.
     *
     * @throws InputException if that is not an HTTP address
     */
    public Searxng(URI instance) {
        String path = SearchApis.checked(instance, "SearXNG").getRawPath();
        endpoint = instance.resolve(path.replaceFirst("(/search)?/*$", "") + "/search");
    }

    @Override
    public List<Hit> find(Query query, Client client) throws IOException {
        return client.get(SearchApis.with(endpoint, "q", query.text(), "format", "json"), Map.of(), this::hits);
    }

    @Override
    public Optional<URI> address() {
        return Optional.of(endpoint);
    }

    @Override
    public String toString() {
        return "SearXNG " + endpoint;
    }

    private List<Hit> hits(int status, String body) throws IOException {
        if (status == HttpStatus.SC_UNAUTHORIZED || status == HttpStatus.SC_FORBIDDEN) {
            throw new RefusedException(endpoint + ": SearXNG refuses access (HTTP " + status
                    + "); add json to search.formats in its settings.yml");
        }
        JsonNode answer = SearchApis.json(status, body);
        List<Hit> hits = SearchApis.elements(answer.path("results"))
                .map(result -> new Hit(
                        result.path("url").asText(""),
                        result.path("title").asText(""),
                        result.path("content").asText("")))
                .toList();
        if (hits.isEmpty() && !answer.path("unresponsive_engines").isEmpty()) {
            throw new IOException("no results, and some of SearXNG's engines did not answer");
        }
        return hits;
    }
}
