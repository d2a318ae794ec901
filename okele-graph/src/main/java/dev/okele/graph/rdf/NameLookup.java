package dev.okele.graph.rdf;

import com.google.common.collect.ImmutableSetMultimap;
import dev.okele.core.value.Names;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds a store's entities by name: in an index of the names that are held in memory, and for the rest by queries. Thread-safe. */
final class NameLookup {
    private static final int MAX_NAMESAKES = 1000;
    private static final int LONGEST_NAME = 250;

    private final ImmutableSetMultimap<String, String> held;
    private final boolean holdsAll;
    private final LookupQueries queries;

    private final BatchCache<List<LookupQueries.Namesake>> queried;

    /** Each language of the pages is asked for by itself, and not all of a store's hundreds. Empty for the usual ones. */
    private final ConcurrentMap<String, Optional<BatchCache<List<LookupQueries.Namesake>>>> byLanguage =
            new ConcurrentHashMap<>();

    /** {@code allNames} has every entity by the keys of its names, if the store is small enough to give them. */
    NameLookup(
            Collection<StoreProfile.Description> sample,
            Optional<ImmutableSetMultimap<String, String>> allNames,
            LookupQueries queries,
            BatchCache<List<LookupQueries.Namesake>> usual) {
        held = ImmutableSetMultimap.<String, String>builder()
                .putAll(indexNames(sample))
                .putAll(allNames.orElse(ImmutableSetMultimap.of()))
                .build();
        holdsAll = allNames.isPresent();
        this.queries = queries;
        this.queried = usual;
    }

    private Optional<BatchCache<List<LookupQueries.Namesake>>> queriedIn(String language) {
        return holdsAll
                ? Optional.empty()
                : byLanguage.computeIfAbsent(
                        language, code -> queries.in(code).map(own -> new BatchCache<>(own::namesakes, List.of())));
    }

    /** As {@link #expect}, for {@link #idsIn}. */
    void expectIn(String language, Supplier<? extends Collection<String>> texts) {
        queriedIn(language).ifPresent(cache -> cache.expect(texts.get().stream().filter(NameLookup::isName)));
    }

    /** As {@link #ids}, for those that only a query in another language than the usual ones finds. */
    List<String> idsIn(
            String language,
            String name,
            Function<List<LookupQueries.Namesake>, Stream<LookupQueries.Namesake>> filter) {
        return queriedIn(language).filter(unused -> isName(name)).stream()
                .flatMap(cache -> filter.apply(cache.get(name)))
                .map(LookupQueries.Namesake::id)
                .limit(MAX_NAMESAKES)
                .toList();
    }

    /** Has those of the texts that are names looked up together, when the first is needed. */
    void expect(Collection<String> texts) {
        queried.expect(texts.stream().filter(this::needsQuery));
    }

    /** The ids of the entities with the name, in order. {@code filter} thins out those that a query finds, by their types. */
    List<String> ids(String name, Function<List<LookupQueries.Namesake>, Stream<LookupQueries.Namesake>> filter) {
        Stream<String> found = filter.apply(needsQuery(name) ? queried.get(name) : List.of())
                .map(LookupQueries.Namesake::id)
                .limit(MAX_NAMESAKES);
        return Stream.concat(held.get(Names.key(name)).stream(), found)
                .distinct()
                .sorted()
                .toList();
    }

    private boolean needsQuery(String text) {
        return !holdsAll && isName(text);
    }

    static boolean isName(String text) {
        return !text.isBlank()
                && text.length() <= LONGEST_NAME
                && !PageLinks.isWeb(text)
                && StandardCharsets.UTF_8.newEncoder().canEncode(text)
                && text.indexOf(0) < 0;
    }

    /** The sample and its values can be found in any spelling, as in a file. */
    private static ImmutableSetMultimap<String, String> indexNames(Collection<StoreProfile.Description> sample) {
        ImmutableSetMultimap.Builder<String, String> index = ImmutableSetMultimap.builder();
        sample.stream().flatMap(one -> one.entity().stream()).forEach(entity -> {
            entity.allNames().forEach(name -> index.put(Names.key(name), entity.id()));
            EntityLoader.linked(entity)
                    .filter(link -> !link.label().isEmpty() && Sparql.isIri(link.id()))
                    .forEach(link -> index.put(Names.key(link.label()), link.id()));
        });
        return index.build();
    }
}
