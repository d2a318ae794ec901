package dev.okele.graph.rdf;

import com.google.common.collect.AbstractIterator;
import dev.okele.graph.store.CutShortException;
import dev.okele.graph.store.TripleStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lists a store's entities with queries that are ordered and bounded. */
record EntitySampler(TripleStore store, StoreProfile profile) {
    private static final Logger LOG = LoggerFactory.getLogger(SparqlKnowledgeBase.class);
    private static final int MAX_CLASSES = 50;

    /** Under the 10,000 rows that Virtuoso will sort by default. */
    private static final int PAGE = 5000;

    private static final int SMALLEST_PAGE = 16;

    /** In a vast store, the members that are looked at for each example that is wanted. */
    static final int MEMBERS_PER_EXAMPLE = 100;

    private static final int FEWEST_MEMBERS = 1000;

    /** The store's commonest classes. */
    List<String> classes() {
        String query = "SELECT ?s (COUNT(?member) AS ?size) { ?member " + Sparql.iri(profile.instanceOf())
                + " ?s FILTER(isIRI(?s) && "
                + Stream.of(PredicateRole.RDF, PredicateRole.RDFS, PredicateRole.OWL)
                        .map(namespace -> "!STRSTARTS(STR(?s), " + Sparql.text(namespace, "") + ")")
                        .collect(Collectors.joining(" && "))
                + ") " + notProvenance("member") + " } GROUP BY ?s ORDER BY DESC(?size) ?s";
        List<String> classes = first(store, query, MAX_CLASSES);
        if (classes.size() == MAX_CLASSES) {
            LOG.warn("Only the {} commonest classes are sampled; name a class to learn from another", MAX_CLASSES);
        }
        return classes;
    }

    /** The richest entities of each class; without classes, of each common class and of those that have none. */
    Set<String> popular(Set<String> classes, int perClass) {
        String type = Sparql.iri(profile.instanceOf());
        if (!classes.isEmpty()) {
            return classes.stream()
                    .map(one -> new Members(Set.of(one), (long) MEMBERS_PER_EXAMPLE * perClass, "its examples"))
                    .flatMap(members -> taken(store, members.page(profile::richestFirst, perClass), perClass).stream())
                    .collect(Collectors.toCollection(TreeSet::new));
        }
        Stream<String> patterns = Stream.concat(
                classes().stream().map(direct -> "?s " + type + " " + Sparql.iri(direct) + " ."),
                Stream.of("FILTER NOT EXISTS { ?s " + type + " ?type FILTER(?type NOT IN "
                        + Sparql.list(List.of(PredicateRole.OWL + "Thing", PredicateRole.OWL + "NamedIndividual"))
                        + ") } "
                        + notProvenance("s")));
        return patterns.flatMap(pattern -> first(store, profile.richestFirst(pattern), perClass).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Ids in ascending order, a page at a time. A page starts after the last id seen, as an offset would not be stable. */
    Iterator<List<String>> pages(Set<String> classes, long mostMembers) {
        Members members = new Members(classes, mostMembers, "its long tail");
        return new AbstractIterator<>() {
            private String last = "";
            private int size = PAGE;
            private boolean isDone;

            @Override
            protected @Nullable List<String> computeNext() {
                if (isDone) {
                    return endOfData();
                }
                Page page = members.page(
                        pattern -> "SELECT DISTINCT ?s { " + pattern + " " + profile.mayBePoor()
                                + " FILTER(isIRI(?s) && STR(?s) > " + Sparql.text(last, "") + ") } ORDER BY STR(?s)",
                        size);
                size = page.limit();
                isDone = page.ids().size() < size || page.ids().get(size - 1).compareTo(last) <= 0;
                last = page.ids().isEmpty() ? last : page.ids().get(page.ids().size() - 1);
                return page.usable();
            }
        };
    }

    /**
     * The {@code ?s} of some classes and their subclasses, or of anything with a name. In a vast store they are only the
     * first members that it gives, and fewer whenever a query over them runs out of time.
     */
    private final class Members {
        private final Set<String> classes;
        private final String purpose;
        private final boolean isBounded;
        private long most;
        private boolean isCounted;

        Members(Set<String> classes, long most, String purpose) {
            this.classes = classes;
            this.most = most;
            this.purpose = purpose;
            isBounded = profile.isVast() && !classes.isEmpty();
        }

        /** A page of the query that is made from the members' pattern. */
        Page page(UnaryOperator<String> query, int limit) {
            while (true) {
                try {
                    if (isBounded && !isCounted) {
                        warnIfLarger();
                        isCounted = true;
                    }
                    // Every member is sorted whatever the limit, so fewer rows would take as long.
                    return EntitySampler.page(store, query.apply(pattern()), limit, isBounded);
                } catch (CutShortException tooSlow) {
                    if (most <= FEWEST_MEMBERS) {
                        throw tooWide(tooSlow);
                    }
                    most /= 4;
                    isCounted = false;
                }
            }
        }

        private String pattern() {
            if (classes.isEmpty()) {
                return Sparql.values("p", profile.namePredicates()) + "?s ?p ?name .";
            }
            String instanceOf = Sparql.iri(profile.instanceOf());
            String under = Sparql.iri(profile.subclassOf()) + "* ";
            String members = Sparql.union(
                    "",
                    classes.stream()
                            .map(type -> isBounded
                                    ? "?class " + under + Sparql.iri(type) + " . ?s " + instanceOf + " ?class"
                                    : "?s " + instanceOf + "/" + under + Sparql.iri(type))
                            .toArray(String[]::new));
            // Without an order, a store stops at the limit.
            return isBounded ? "{ SELECT DISTINCT ?s { " + members + " } LIMIT " + most + " }" : members;
        }

        private void warnIfLarger() {
            if (store.select("SELECT (COUNT(*) AS ?count) { " + pattern() + " }").stream()
                    .anyMatch(row -> Sparql.get(row, "count").equals(Long.toString(most)))) {
                LOG.warn(
                        "{} is large, so only the first {} members that the store gives are searched for {}; a narrower class is searched whole",
                        String.join(" or ", classes),
                        most,
                        purpose);
            }
        }
    }

    private static UncheckedIOException tooWide(CutShortException cause) {
        return new UncheckedIOException(
                new IOException(cause.getMessage() + "; a narrower class is quicker to sample"));
    }

    private static String notProvenance(String variable) {
        return "FILTER(!REGEX(STR(?" + variable + "), " + Sparql.text("^" + Provenance.NODES, "") + "))";
    }

    /** The first {@code ?s} of an ordered query, sorted by id. Fewer come from a store that caps its answers. */
    static List<String> first(TripleStore store, String query, int limit) {
        return taken(store, page(store, query, limit, false), limit);
    }

    private static List<String> taken(TripleStore store, Page page, int limit) {
        if (page.limit() < limit) {
            LOG.warn(
                    "{} cuts its answers short, so only {} of up to {} were taken",
                    store,
                    page.ids().size(),
                    limit);
        }
        return page.usable();
    }

    private record Page(List<String> ids, int limit) {
        List<String> usable() {
            return ids.stream().filter(Sparql::isIri).toList();
        }
    }

    /** Asks for fewer rows until the answer is whole. A time-out is passed on if the caller has a better cure. */
    private static Page page(TripleStore store, String query, int limit, boolean passesTimeOutOn) {
        try {
            return new Page(
                    store.select(query + " LIMIT " + limit).stream()
                            .map(row -> Sparql.get(row, "s"))
                            .filter(id -> !id.isEmpty())
                            .sorted()
                            .toList(),
                    limit);
        } catch (CutShortException tooMuch) {
            if (passesTimeOutOn && tooMuch.isTimeOut()) {
                throw tooMuch;
            }
            if (limit <= SMALLEST_PAGE) {
                throw tooWide(tooMuch);
            }
            return page(store, query, Math.max(SMALLEST_PAGE, limit / 4), passesTimeOutOn);
        }
    }
}
