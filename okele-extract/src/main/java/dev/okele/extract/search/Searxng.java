package dev.okele.extract.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.okele.core.InputException;
import dev.okele.core.RefusedException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.HttpStatus;

/** A SearXNG instance, which must have {@code json} among its {@code search.formats}. */
public final class Searxng implements Search {
    /** "Suspended: CAPTCHA", in the instance's language. The one other reason with a colon is an SSL error. */
    private static final Pattern SUSPENDED = Pattern.compile("(?:(?!SSL)[^:])+: ");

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
        URI request = SearchApis.with(endpoint, "q", query.text(), "format", "json");
        // Much that is not English has an English name, so for those the instance's default stays.
        if (query.language().matches("(?!en$)[a-z]{2,3}")) {
            request = SearchApis.inLanguage(request, client, "language", query.language());
        }
        return client.get(request, Map.of(), (status, body) -> hits(status, body, client));
    }

    @Override
    public Optional<URI> address() {
        return Optional.of(endpoint);
    }

    @Override
    public String toString() {
        return "SearXNG " + endpoint;
    }

    private List<Hit> hits(int status, String body, Client client) throws IOException {
        if (status == HttpStatus.SC_TOO_MANY_REQUESTS) {
            throw new IOException(
                    "SearXNG's limiter refuses programs (HTTP 429); set server.limiter to false in its settings.yml, or add this machine to pass_ip in its limiter.toml");
        }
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
        if (hits.isEmpty()) {
            requireWorkingEngines(answer.path("unresponsive_engines"), client);
        }
        return hits;
    }

    /** An engine stays suspended for up to days, so finding nothing is an answer as long as another one searched the web. */
    private void requireWorkingEngines(JsonNode unresponsive, Client client) throws IOException {
        Set<String> suspended = new TreeSet<>();
        for (JsonNode engine : unresponsive) {
            if (!SUSPENDED.matcher(engine.path(1).asText("")).lookingAt()) {
                throw new IOException("no results, and some of SearXNG's engines did not answer");
            }
            suspended.add(engine.path(0).asText(""));
        }
        if (!suspended.isEmpty()
                && suspended.containsAll(client.get(endpoint.resolve("config"), Map.of(), Searxng::webEngines))) {
            throw new IOException("no results, and all of SearXNG's web engines are suspended");
        }
    }

    /** The enabled engines of the default category, less those such as dictionaries where the instance tells them apart. */
    private static List<String> webEngines(int status, String body) throws IOException {
        if (status != HttpStatus.SC_OK) {
            throw new IOException(
                    "no results, some of SearXNG's engines are suspended, and its /config, which shows if any is left, answers HTTP "
                            + status);
        }

        List<JsonNode> general = SearchApis.elements(
                        SearchApis.json(status, body).path("engines"))
                .filter(engine -> engine.path("enabled").asBoolean() && isIn("general", engine))
                .toList();
        List<JsonNode> web =
                general.stream().filter(engine -> isIn("web", engine)).toList();
        return (web.isEmpty() ? general : web)
                .stream().map(engine -> engine.path("name").asText("")).toList();
    }

    private static boolean isIn(String category, JsonNode engine) {
        return Streams.stream(engine.path("categories"))
                .anyMatch(name -> name.asText().equals(category));
    }
}
