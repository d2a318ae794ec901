package dev.okele.graph.rdf;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The namespaces and ids of Wikidata's RDF. */
final class WikidataVocabulary {
    static final String ENTITY = "http://www.wikidata.org/entity/";
    static final String CLAIM = "http://www.wikidata.org/prop/";
    static final String DIRECT = CLAIM + "direct/";
    static final String ONTOLOGY = "http://wikiba.se/ontology#";

    private static final String SITE = "https?://(?:www\\.|m\\.)?wikidata\\.org/";
    private static final Pattern ITEM = Pattern.compile("(?:wd:|" + SITE + "(?:entity|wiki)/)?[Qq]([1-9]\\d{0,17})");
    private static final Pattern PROPERTY =
            Pattern.compile("(?:wdt?:|" + SITE + "(?:entity/|prop/(?:direct/)?|wiki/Property:))?[Pp]([1-9]\\d{0,8})");
    private static final Pattern PREFIXED = Pattern.compile("\\b(wd|wdt|p|ps|pq|wikibase):(\\w+)");
    private static final Map<String, String> NAMESPACES = Map.of(
            "wd",
            ENTITY,
            "wdt",
            DIRECT,
            "p",
            CLAIM,
            "ps",
            CLAIM + "statement/",
            "pq",
            CLAIM + "qualifier/",
            "wikibase",
            ONTOLOGY);

    private WikidataVocabulary() {}

    /** {@code Q42}, from that, from its IRI or from its page's address. */
    static Optional<String> item(String id) {
        return Optional.of(ITEM.matcher(id)).filter(Matcher::matches).map(found -> "Q" + found.group(1));
    }

    /** {@code P31}, from that or from one of its IRIs. */
    static Optional<String> property(String id) {
        return Optional.of(PROPERTY.matcher(id)).filter(Matcher::matches).map(found -> "P" + found.group(1));
    }

    /** A piece of a query, with Wikidata's usual prefixes written out. */
    static String expand(String pattern) {
        return PREFIXED.matcher(pattern).replaceAll(name -> "<" + NAMESPACES.get(name.group(1)) + name.group(2) + ">");
    }
}
