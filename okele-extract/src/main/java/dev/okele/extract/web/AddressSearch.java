package dev.okele.extract.web;

import com.google.common.collect.ImmutableListMultimap;
import dev.okele.core.kb.Entity;
import dev.okele.core.value.Names;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.search.Client;
import dev.okele.extract.search.Hit;
import dev.okele.extract.search.Query;
import dev.okele.extract.search.Search;
import java.net.URI;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds listed pages that have not been fetched, by the names that their addresses end in. Immutable. */
final class AddressSearch implements Search {
    private final ImmutableListMultimap<String, URI> byWord;

    AddressSearch(Collection<URI> addresses) {
        ImmutableListMultimap.Builder<String, URI> index = ImmutableListMultimap.builder();
        addresses.forEach(address -> Set.copyOf(words(address)).forEach(word -> index.put(word, address)));
        this.byWord = index.build();
    }

    @Override
    public List<Hit> find(Query query, Client client) {
        return query.entity().names().stream()
                .flatMap(this::containing)
                .distinct()
                .map(address -> Hit.of(address.toString()))
                .toList();
    }

    @Override
    public Scope scope() {
        return Scope.ENTITY;
    }

    boolean hasPageOf(Entity entity) {
        return entity.names().stream().flatMap(this::containing).findAny().isPresent();
    }

    /** The addresses with every word of the name, those with fewest others first. */
    private Stream<URI> containing(String name) {
        List<String> words = NameKeys.words(name);
        return words.stream().map(byWord::get).min(Comparator.comparingInt(List::size)).stream()
                .flatMap(List::stream)
                .map(address -> Map.entry(address, words(address)))
                .filter(entry -> entry.getValue().containsAll(words))
                .sorted(Comparator.comparingInt(entry -> entry.getValue().size()))
                .map(Map.Entry::getKey);
    }

    private static List<String> words(URI address) {
        return NameKeys.distinctive(Names.words(NameKeys.inAddress(address.toString())));
    }
}
