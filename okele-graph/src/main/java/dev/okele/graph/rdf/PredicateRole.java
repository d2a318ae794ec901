package dev.okele.graph.rdf;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Set;

/** What a predicate says about its subject. */
enum PredicateRole {
    TYPE("rdf:type"),
    LABEL("rdfs:label skos:prefLabel schema:name foaf:name dcterms:title dc:title freebase:type.object.name"),
    ALIAS("skos:altLabel skos:hiddenLabel schema:alternateName dcterms:alternative freebase:common.topic.alias"),
    DESCRIPTION("rdfs:comment skos:definition schema:description dcterms:description dc:description"),
    SUPERCLASS("rdfs:subClassOf"),
    DOMAIN("rdfs:domain schema:domainIncludes"),
    RANGE("rdfs:range schema:rangeIncludes"),
    EQUIVALENT("owl:equivalentProperty"),
    /** A fact, unless its subject is a property. */
    UNIT("qudt:unit qudt:hasUnit schema:unitText"),
    /** Leads from a blank node to the members of a list or union. */
    MEMBER("rdf:first rdf:rest owl:unionOf"),
    HOUSEKEEPING("skos:note skos:scopeNote skos:editorialNote skos:changeNote skos:historyNote skos:example"
            + " skos:inScheme skos:exactMatch skos:closeMatch schema:sameAs schema:mainEntityOfPage"
            + " foaf:isPrimaryTopicOf prov:wasDerivedFrom dbo:abstract wdt:P1630"),
    FACT("");

    static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
    static final String RDFS = "http://www.w3.org/2000/01/rdf-schema#";
    static final String OWL = "http://www.w3.org/2002/07/owl#";

    static final List<String> HOUSEKEEPING_PREFIXES =
            List.of("http://dbpedia.org/ontology/wikiPage", "http://wikiba.se/ontology#");

    private static final ImmutableSetMultimap<String, String> NAMESPACES =
            ImmutableSetMultimap.<String, String>builder()
                    .put("rdf", RDF)
                    .put("rdfs", RDFS)
                    .put("owl", OWL)
                    .put("skos", "http://www.w3.org/2004/02/skos/core#")
                    .putAll("schema", "http://schema.org/", "https://schema.org/")
                    .put("foaf", "http://xmlns.com/foaf/0.1/")
                    .put("dcterms", "http://purl.org/dc/terms/")
                    .put("dc", "http://purl.org/dc/elements/1.1/")
                    .put("prov", "http://www.w3.org/ns/prov#")
                    .put("qudt", "http://qudt.org/schema/qudt/")
                    .put("dbo", "http://dbpedia.org/ontology/")
                    .put("wdt", WikidataVocabulary.DIRECT)
                    .put("freebase", "http://rdf.freebase.com/ns/")
                    .build();

    private static final ImmutableMap<String, PredicateRole> BY_PREDICATE = index();

    private final String predicates;

    PredicateRole(String predicates) {
        this.predicates = predicates;
    }

    static PredicateRole of(String predicate) {
        boolean housekeeping =
                isBuiltIn(predicate) || HOUSEKEEPING_PREFIXES.stream().anyMatch(predicate::startsWith);
        return BY_PREDICATE.getOrDefault(predicate, housekeeping ? HOUSEKEEPING : FACT);
    }

    /** The predicates that are listed under these roles. */
    static List<String> predicates(PredicateRole... roles) {
        return List.copyOf(
                Maps.filterValues(BY_PREDICATE, Set.of(roles)::contains).keySet());
    }

    /** Among the predicates of one role, the lower number is preferred. */
    static int preference(String predicate) {
        return BY_PREDICATE.keySet().asList().indexOf(predicate);
    }

    /** Whether the term belongs to RDF, RDFS or OWL themselves. */
    static boolean isBuiltIn(String iri) {
        return iri.startsWith(RDF) || iri.startsWith(RDFS) || iri.startsWith(OWL);
    }

    private static ImmutableMap<String, PredicateRole> index() {
        ImmutableMap.Builder<String, PredicateRole> index = ImmutableMap.builder();
        for (PredicateRole role : values()) {
            for (String name : Splitter.on(' ').omitEmptyStrings().split(role.predicates)) {
                int colon = name.indexOf(':');
                NAMESPACES
                        .get(name.substring(0, colon))
                        .forEach(namespace -> index.put(namespace + name.substring(colon + 1), role));
            }
        }
        return index.buildOrThrow();
    }
}
