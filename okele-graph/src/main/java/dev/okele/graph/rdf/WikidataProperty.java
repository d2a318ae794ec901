package dev.okele.graph.rdf;

import com.google.common.collect.Maps;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Declaration;
import dev.okele.graph.store.TripleStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.jena.sparql.engine.binding.Binding;

/**
 * What Wikidata says of one of its properties.
 *
 * @param type the last part of its {@code wikibase:propertyType}
 * @param constraints the item ids of its constraints, less those that are deprecated or mere suggestions
 */
record WikidataProperty(
        String type,
        List<String> formatters,
        Set<String> constraints,
        Set<String> valueClasses,
        Set<String> equivalents) {
    static final WikidataProperty UNKNOWN = new WikidataProperty("unknown", List.of(), Set.of(), Set.of(), Set.of());

    private static final String REQUIRED_QUALIFIER = "Q21510856";
    private static final String COMMONS_LINK = "Q21510852";
    private static final String SINGLE_VALUE = "Q19474404";
    private static final String SINGLE_BEST_VALUE = "Q52060874";
    private static final String VALUE_TYPE = "Q21510865";
    private static final String AS_INSTANCE = "Q21503252";
    private static final String SUGGESTION = "Q62026391";
    private static final Map<String, String> RANGES = Map.of(
            "WikibaseItem",
            "",
            "Quantity",
            "",
            "Time",
            "",
            "String",
            Datatypes.STRING,
            "Monolingualtext",
            Datatypes.LANG_STRING);

    /** By IRI, of the form {@code wd:P31}. */
    static Map<String, WikidataProperty> lookUp(TripleStore store, List<String> ids) {
        String pattern = Sparql.union(
                Sparql.values("s", ids),
                WikidataVocabulary.expand("?s wikibase:propertyType ?type"),
                WikidataVocabulary.expand("?s wdt:P1630 ?formatter"),
                WikidataVocabulary.expand("?s wdt:P1628 ?equivalent"),
                WikidataVocabulary.expand(
                        "?s p:P2302 ?rule . ?rule ps:P2302 ?constraint ; wikibase:rank ?rank OPTIONAL { ?rule pq:P2316 ?status }"
                                + " OPTIONAL { ?rule pq:P2308 ?class ; pq:P2309 ?relation } FILTER(?rank != wikibase:DeprecatedRank)"));
        Map<String, List<Binding>> rows = store
                .select("SELECT ?s ?type ?formatter ?equivalent ?constraint ?status ?class ?relation { " + pattern
                        + " }")
                .stream()
                .filter(row -> !is(row, "status", SUGGESTION))
                .collect(Collectors.groupingBy(row -> Sparql.get(row, "s")));
        return Map.copyOf(Maps.transformValues(
                rows,
                own -> new WikidataProperty(
                        column(own, "type").stream()
                                .findFirst()
                                .orElse(UNKNOWN.type)
                                .replace(WikidataVocabulary.ONTOLOGY, ""),
                        List.copyOf(column(own, "formatter")),
                        column(own, "constraint").stream()
                                .flatMap(id -> WikidataVocabulary.item(id).stream())
                                .collect(Collectors.toSet()),
                        column(
                                own.stream()
                                        .filter(row ->
                                                is(row, "constraint", VALUE_TYPE) && is(row, "relation", AS_INSTANCE))
                                        .toList(),
                                "class"),
                        column(own, "equivalent"))));
    }

    boolean isIdentifier() {
        return type.equals("ExternalId");
    }

    /** Why its values are no facts to learn from or propose. */
    Optional<String> reasonToSkip() {
        if (isIdentifier()) {
            return Optional.of(SparqlKnowledgeBase.IDENTIFIER);
        }
        if (!RANGES.containsKey(type)) {
            return Optional.of("has the unsupported type " + type);
        }
        if (constraints.contains(COMMONS_LINK)) {
            return Optional.of("names a page on Commons");
        }
        return constraints.contains(REQUIRED_QUALIFIER) ? Optional.of("needs a qualifier") : Optional.empty();
    }

    Declaration.Builder declare(String id) {
        Declaration.Builder declaration = Declaration.builder(id);
        valueClasses.forEach(declaration::range);
        equivalents.forEach(declaration::equivalent);
        if (constraints.contains(SINGLE_VALUE) || constraints.contains(SINGLE_BEST_VALUE)) {
            declaration.cardinality(Cardinality.ONE);
        }
        return declaration.datatype(RANGES.getOrDefault(type, ""));
    }

    private static boolean is(Binding row, String variable, String item) {
        return Sparql.get(row, variable).equals(WikidataVocabulary.ENTITY + item);
    }

    private static Set<String> column(List<Binding> rows, String variable) {
        return rows.stream()
                .map(row -> Sparql.get(row, variable))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
