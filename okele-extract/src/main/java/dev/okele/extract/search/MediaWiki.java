package dev.okele.extract.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.okele.core.InputException;
import dev.okele.core.RefusedException;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hc.core5.http.HttpStatus;

/**
 * The search of any MediaWiki site, Wikipedia included. It finds the articles whose title or text has the name. They are
 * then fetched at their ordinary addresses, as Wikimedia's robot policy asks.
 */
public final class MediaWiki implements Search {
    /** The characters that MediaWiki leaves as they are in an article's address. */
    private static final Escaper TITLE = new PercentEscaper("-_.;@$!*(),/~:", false);

    private final URI api;

    /**
     * A wiki by the address of its API, such as {@code https://en.wikipedia.org/w/api.php}.
     *
     * @throws InputException if that is not the address of an {@code api.php}
     */
    public MediaWiki(URI api) {
        this.api = SearchApis.checked(api, "a wiki");
        if (!api.getPath().endsWith("/api.php")) {
            throw new InputException(
                    api + ": give the address of the wiki's api.php, which its page Special:Version lists");
        }
    }

    @Override
    public List<Hit> find(Query query, Client client) throws IOException {
        // Without CirrusSearch, a search of the text is unranked and ignores titles, so those are looked up as well.
        URI request = SearchApis.with(
                api,
                "action",
                "query",
                "format",
                "json",
                "formatversion",
                "2",
                "maxlag",
                "5",
                "meta",
                "siteinfo",
                "list",
                "search|prefixsearch",
                "srsearch",
                query.text(),
                "srwhat",
                "text",
                "srprop",
                "",
                "srlimit",
                Integer.toString(Query.HITS),
                "pssearch",
                titlePrefix(query));
        return client.get(request, Map.of(), (status, body) -> hits(query, result(status, body)));
    }

    @Override
    public Scope scope() {
        return Scope.SITE;
    }

    @Override
    public Optional<URI> address() {
        return Optional.of(api);
    }

    @Override
    public String toString() {
        return "MediaWiki " + api;
    }

    /** A title keeps the punctuation that a query drops. */
    private static String titlePrefix(Query query) {
        return query.entity().names().stream()
                .map(Brackets::without)
                .filter(name -> Names.key(name).equals(Names.key(query.name())))
                .filter(name -> name.chars().noneMatch(Character::isISOControl))
                .findFirst()
                .orElse(query.name());
    }

    private JsonNode result(int status, String body) throws IOException {
        String code = SearchApis.jsonOrMissing(body).at("/error/code").asText("");
        if (status == HttpStatus.SC_UNAUTHORIZED || status == HttpStatus.SC_FORBIDDEN || code.equals("readapidenied")) {
            throw new RefusedException(api + ": the wiki refuses access; it must be readable without logging in");
        }
        if (!code.isEmpty()) {
            throw new IOException("the wiki answered with the error " + code.replaceAll("[^\\w-]", ""));
        }
        return SearchApis.json(status, body).path("query");
    }

    /** The hits have no snippets, since a wiki may cut those from its markup. */
    private List<Hit> hits(Query query, JsonNode result) throws IOException {
        String articlePath = result.at("/general/articlepath").asText("");
        if (!articlePath.startsWith("/") || !articlePath.contains("$1")) {
            throw new IOException("the answer does not say where the wiki's articles are");
        }
        Stream<String> named = titles(result.path("prefixsearch"))
                .filter(title -> Names.key(Brackets.without(title)).equals(Names.key(query.name())));
        String origin = api.getScheme() + "://" + api.getRawAuthority();
        return Stream.concat(named, titles(result.path("search")))
                .distinct()
                .map(title ->
                        new Hit(origin + articlePath.replace("$1", TITLE.escape(title.replace(' ', '_'))), title, ""))
                .toList();
    }

    private static Stream<String> titles(JsonNode pages) throws IOException {
        // A name such as "Special:Random" leads a search by prefix out of the articles' namespace.
        return SearchApis.elements(pages)
                .filter(page -> page.path("ns").asInt() == 0)
                .map(page -> page.path("title").asText(""));
    }
}
