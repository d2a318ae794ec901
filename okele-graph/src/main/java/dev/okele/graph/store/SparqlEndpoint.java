package dev.okele.graph.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.okele.core.InputException;
import dev.okele.core.RefusedException;
import dev.okele.core.Secrets;
import dev.okele.http.HttpResponse;
import dev.okele.http.HttpTransport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.jena.atlas.AtlasException;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.resultset.ResultsReader;

/**
 * A server that speaks the SPARQL 1.1 Protocol. Thread-safe.
 *
 * <pre>{@code
 * TripleStore store = SparqlEndpoint.builder("https://kb.example/sparql").contact("me@example.org").build();
 * }</pre>
 *
 * <p>No request goes anywhere but to the given address, so redirects are not followed. Refused credentials are a
 * {@link RefusedException}. The JVM's proxy and TLS settings apply.
 */
public final class SparqlEndpoint implements TripleStore {
    private static final String END = "endOfAnswer";
    private static final String ACCEPT = "application/sparql-results+json, application/sparql-results+xml;q=0.8";

    private final String address;
    private final String graphs;
    private final SparqlHttpClient client;
    private final boolean isWikidata;
    private final boolean hasContact;

    private SparqlEndpoint(Builder builder) {
        address = Secrets.stripWithQuery(builder.address.toString());
        isWikidata = builder.isWikidata();
        hasContact = !builder.contact.isEmpty();
        graphs = builder.graphs.stream()
                .map(graph -> "&" + field("default-graph-uri", graph))
                .collect(Collectors.joining());
        client = new SparqlHttpClient(
                builder.address,
                builder.credentials,
                HttpTransport.withSystemSettings(builder.contact, builder.timeout),
                builder.retries);
    }

    /**
     * Starts the settings of an endpoint.
     *
     * @throws InputException if the address is not http or https, or holds a password
     */
    public static Builder builder(String address) {
        return new Builder(address);
    }

    /** Servers cap their answers without a word, so one more row is asked for, which sorts last and must arrive. */
    @Override
    public List<Binding> select(String query) {
        if (isWikidata && !hasContact) {
            throw new InputException("Wikidata's rules require a contact: your email address or URL");
        }
        String marked = "SELECT * { { " + query + " } UNION { SELECT (1 AS ?" + END + ") {} } } ORDER BY ?" + END;
        List<Binding> rows =
                rows(client.post("application/x-www-form-urlencoded", field("query", marked) + graphs, ACCEPT));
        List<Binding> answer = rows.stream().filter(row -> !row.contains(END)).toList();
        if (answer.size() == rows.size()) {
            throw new CutShortException(address + " cut its answer short after " + rows.size() + " rows");
        }
        return answer;
    }

    @Override
    public void update(String request) {
        if (isWikidata) {
            throw new InputException("this library never edits Wikidata; write QuickStatements, and run them yourself");
        }
        HttpResponse response = client.post("application/sparql-update", request, "*/*");
        // A login page, or a query form that ignored the request, answers 200 too.
        if (Ascii.toLowerCase(response.contentType()).contains("html")
                && new String(response.body(), StandardCharsets.UTF_8)
                        .toLowerCase(Locale.ROOT)
                        .contains("<form")) {
            throw new InputException(address + " answered with a form; give the address that takes SPARQL Update");
        }
    }

    private List<Binding> rows(HttpResponse response) {
        String type = Ascii.toLowerCase(response.contentType());
        boolean json = type.contains("json");
        if (!json && (!type.contains("xml") || type.contains("html"))) {
            throw new UncheckedIOException(
                    new IOException(address + " answered with '" + type + "', not with SPARQL results"));
        }
        try {
            return ResultsReader.create()
                    .lang(json ? ResultSetLang.RS_JSON : ResultSetLang.RS_XML)
                    .build()
                    .readRowSet(new ByteArrayInputStream(response.body()))
                    .stream()
                    .toList();
        } catch (JenaException | AtlasException broken) {
            // Wikidata's service stops in the middle of the document when its time is up.
            throw CutShortException.timeOut(address + " gave results that break off or are malformed");
        }
    }

    private static String field(String name, String value) {
        return name + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8);
    }

    /** Closes the connections that are kept open between requests. */
    @Override
    public void close() {
        client.close();
    }

    @Override
    public String toString() {
        return address;
    }

    /** The settings of an endpoint. Not thread-safe. */
    public static final class Builder {
        private static final CharMatcher PRINTABLE = CharMatcher.inRange(' ', '~');

        private final URI address;
        private final List<String> graphs = new ArrayList<>();
        private String contact = "";
        private Map<String, String> credentials = Map.of();
        private Duration timeout = Duration.ofSeconds(90);
        private int retries = 3;

        private Builder(String text) {
            if (Secrets.hasUserInfo(text)) {
                throw new InputException(
                        "an endpoint's address must not hold a user name or password; give them apart from it");
            }
            try {
                address = new URI(text.strip());
            } catch (URISyntaxException malformed) {
                throw new InputException(Secrets.stripWithQuery(text) + ": is no address: " + malformed.getReason());
            }
            if (address.getAuthority() == null
                    || !String.valueOf(address.getScheme()).matches("(?i)https?")) {
                throw new InputException(
                        Secrets.stripWithQuery(text) + ": an endpoint's address starts with http:// or https://");
            }
        }

        /** An email address or URL at which the server's operator can reach you, sent in the User-Agent. Wikidata needs it. */
        public Builder contact(String contact) {
            this.contact = printable(contact.strip(), "the contact");
            return this;
        }

        /** HTTP basic authentication. */
        public Builder credentials(String user, String password) {
            byte[] pair = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
            credentials = Map.of("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
            return this;
        }

        public Builder bearerToken(String token) {
            credentials = Map.of("Authorization", "Bearer " + printable(token.strip(), "the token"));
            return this;
        }

        /** Adds a named graph to those that queries read in place of the server's default graph. */
        public Builder graph(String iri) {
            graphs.add(iri);
            return this;
        }

        /** How long one attempt may take, 90 seconds by default. */
        public Builder timeout(Duration limit) {
            checkArgument(
                    limit.toMillis() >= 1 && limit.toDays() < 1, "timeout must be from 1 ms to a day, not %s", limit);
            timeout = limit;
            return this;
        }

        /** How often a request is repeated after a 408, a 429, a 5xx, a time-out or a lost connection, 3 times by default. */
        public Builder retries(int count) {
            checkArgument(count >= 0 && count <= 10, "retries must be from 0 to 10, not %s", count);
            retries = count;
            return this;
        }

        /** Makes the endpoint. It sends nothing yet. */
        public SparqlEndpoint build() {
            return new SparqlEndpoint(this);
        }

        /** Whether the address is one of Wikidata's own query services. */
        public boolean isWikidata() {
            return String.valueOf(address.getHost()).matches("(?i)(.*\\.)?wikidata\\.org\\.?");
        }

        private static String printable(String value, String what) {
            if (!PRINTABLE.matchesAllOf(value)) {
                throw new InputException(what + " may hold only printable ASCII characters");
            }
            return value;
        }
    }
}
