package dev.okele.graph.rdf;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.okele.core.kb.Entity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;

/** The web pages that statements give for entities: official sites, sitelinks, and identifiers with a formatter URL. */
final class PageLinks {
    static final String FORMATTER = WikidataVocabulary.DIRECT + "P1630";

    /** From an entity to a page, the most reliable first. */
    static final List<String> TO_PAGE = List.of(
            WikidataVocabulary.DIRECT + "P856",
            "http://xmlns.com/foaf/0.1/homepage",
            "http://schema.org/url",
            "https://schema.org/url",
            "http://xmlns.com/foaf/0.1/isPrimaryTopicOf",
            "http://schema.org/mainEntityOfPage",
            "https://schema.org/mainEntityOfPage",
            "http://schema.org/sameAs",
            "https://schema.org/sameAs",
            WikidataVocabulary.DIRECT + "P973",
            "http://xmlns.com/foaf/0.1/page",
            PredicateRole.RDFS + "seeAlso");

    /** From a page to its entity. */
    static final List<String> FROM_PAGE =
            List.of("http://schema.org/about", "https://schema.org/about", "http://xmlns.com/foaf/0.1/primaryTopic");

    private static final Map<String, Integer> RANKS =
            Maps.toMap(Iterables.concat(TO_PAGE, FROM_PAGE), TO_PAGE::indexOf);
    private static final Pattern WEB = Pattern.compile("(?i)https?://[^\\s/?#]\\S*");

    /** What MediaWiki leaves unescaped, in titles and in the identifiers that it puts into formatter URLs. */
    static final Escaper AS_MEDIAWIKI = new PercentEscaper("-._~;@$!*(),/:", false);

    private record Link(int rank, String url) {}

    private final ListMultimap<String, Link> bySubject =
            MultimapBuilder.hashKeys().arrayListValues(1).build();
    private final Map<String, String> formatters = new HashMap<>();

    void add(Triple triple) {
        String predicate = triple.getPredicate().getURI();
        Integer rank = RANKS.get(predicate);
        if ((rank == null && !predicate.equals(FORMATTER))
                || !triple.getSubject().isURI()
                || triple.getObject().isBlank()) {
            return;
        }
        String subject = triple.getSubject().getURI();
        Node object = triple.getObject();
        String target = object.isURI()
                ? object.getURI()
                : object.getLiteralLexicalForm().strip();
        if (rank == null) {
            formatters.merge(
                    subject.replace(WikidataVocabulary.ENTITY, WikidataVocabulary.DIRECT), target, Comparators::min);
        } else if (rank < 0) {
            bySubject.put(target, new Link(rank, subject));
        } else {
            bySubject.put(subject, new Link(rank, target));
        }
    }

    List<String> of(Entity entity) {
        Stream<String> stated = bySubject.get(entity.id()).stream()
                .sorted(Comparator.comparingInt(Link::rank).thenComparing(Link::url))
                .map(Link::url);
        Stream<String> formatted = entity.properties().stream()
                .filter(formatters::containsKey)
                .flatMap(property -> entity.values(property).stream()
                        .map(id -> format(requireNonNull(formatters.get(property)), id.lexical())));
        return Stream.concat(stated, formatted)
                .filter(PageLinks::isWeb)
                .distinct()
                .toList();
    }

    static String format(String formatter, String identifier) {
        return formatter.replace("$1", AS_MEDIAWIKI.escape(identifier));
    }

    static boolean isWeb(String url) {
        return WEB.matcher(url).matches();
    }
}
