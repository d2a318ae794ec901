package dev.okele.graph.rdf;

import com.google.common.collect.ImmutableList;
import dev.okele.core.value.Unit;
import dev.okele.graph.store.TripleStore;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The labels and aliases of Wikidata's items and properties. Thread-safe. */
final class WikidataLabels {
    static final String LABEL = PredicateRole.RDFS + "label";
    static final String ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel";

    private record Name(String text, String tag, boolean isAlias) {}

    private final TripleStore store;
    private final LanguagePreference language;
    private final BatchCache<List<Name>> names;

    WikidataLabels(TripleStore store, LanguagePreference language) {
        this.store = store;
        this.language = language;
        this.names = new BatchCache<>(this::lookUp, List.of());
    }

    void load(Collection<String> ids) {
        names.getAll(ids);
    }

    /** The label in the user's language, or else {@code mul}, English or any; then the other names that the user can read. */
    List<String> of(String id) {
        List<Name> all = names.get(id);
        return all.stream()
                .filter(name -> !language.isForeign(name.tag())
                        || name.tag().equals(all.get(0).tag()))
                .map(Name::text)
                .distinct()
                .toList();
    }

    String label(String id) {
        return of(id).stream().findFirst().orElse("");
    }

    /** Units are known by their English labels. One that is not converts to nothing else. */
    Unit unit(String item) {
        return names.get(item).stream()
                .filter(name -> !name.isAlias()
                        && (name.tag().equals("en") || name.tag().equals("mul")))
                .flatMap(name -> Unit.parse(name.text()).stream())
                .findFirst()
                .orElseGet(() -> new Unit(of(item).stream().findFirst().orElse(item), item, 1, 0));
    }

    private Map<String, List<Name>> lookUp(List<String> ids) {
        String tags =
                language.usualTags().stream().map(tag -> Sparql.text(tag, "")).collect(Collectors.joining(", "));
        Map<String, List<Name>> found = new HashMap<>(select(ids, "FILTER(LCASE(LANG(?name)) IN (" + tags + "))"));
        // A famous item has hundreds of labels, so all languages are asked for only where the usual ones gave none.
        List<String> nameless =
                ids.stream().filter(id -> !found.containsKey(id)).toList();
        if (!nameless.isEmpty()) {
            found.putAll(select(nameless, ""));
        }
        return found;
    }

    private Map<String, List<Name>> select(List<String> ids, String filter) {
        Comparator<Name> bestFirst = Comparator.comparing(Name::isAlias)
                .thenComparingInt(name -> language.rank(name.tag()))
                .thenComparing(Name::tag)
                .thenComparing(Name::text);
        String pattern = Sparql.union(
                Sparql.values("s", ids),
                "?s " + Sparql.iri(LABEL) + " ?name " + filter,
                "?s " + Sparql.iri(ALIAS) + " ?name " + filter + " BIND(1 AS ?alias)");
        return store.select("SELECT ?s ?name ?alias { " + pattern + " }").stream()
                .filter(row -> row.get("name").isLiteral())
                .collect(Collectors.groupingBy(
                        row -> Sparql.get(row, "s"),
                        Collectors.mapping(
                                row -> new Name(
                                        Sparql.get(row, "name"),
                                        row.get("name").getLiteralLanguage(),
                                        row.contains("alias")),
                                Collectors.collectingAndThen(
                                        Collectors.toList(), list -> ImmutableList.sortedCopyOf(bestFirst, list)))));
    }
}
