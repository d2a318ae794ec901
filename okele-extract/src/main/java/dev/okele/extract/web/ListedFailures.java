package dev.okele.extract.web;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Outage;
import dev.okele.core.page.VerticalSites;
import dev.okele.extract.name.NameKeys;
import java.net.URI;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The listed pages and sitemaps that failed, and the entities that this affects. A page could be about any entity, unless its address names
 * another entity of the same class. Immutable.
 */
final class ListedFailures {
    /** Failures that mean the same for every entity, so that one of them can stand for all. */
    private record Kind(Outage outage, boolean isRefusal, Set<String> classesNamed) {}

    private final Map<URI, FetchFailure> byAddress;
    private final Map<Kind, FetchFailure> firstOfKind = new LinkedHashMap<>();

    ListedFailures(List<FetchFailure> ofSitemaps, Map<URI, FetchFailure> ofPages, KnowledgeBase kb) {
        byAddress = Map.copyOf(ofPages);
        ofSitemaps.forEach(failure -> add(failure, Set.of()));
        ofPages.forEach((address, failure) -> add(
                failure,
                kb.named(NameKeys.inAddress(address.toString())).stream()
                        .flatMap(named -> VerticalSites.typesOf(named).stream())
                        .collect(Collectors.toSet())));
    }

    private void add(FetchFailure failure, Set<String> classesNamed) {
        firstOfKind.putIfAbsent(new Kind(failure.outage(), failure.isRefusal(), classesNamed), failure);
    }

    /** {@code leftOut} has the addresses that contain the entity's name, and that its budget did not allow to try again. */
    Stream<FetchFailure> concerning(Entity entity, Collection<URI> leftOut) {
        return Stream.concat(
                leftOut.stream().flatMap(address -> Stream.ofNullable(byAddress.get(address))),
                firstOfKind.entrySet().stream()
                        .filter(kind ->
                                Collections.disjoint(kind.getKey().classesNamed(), VerticalSites.typesOf(entity)))
                        .map(Map.Entry::getValue));
    }

    /** The sites that refused a listed page. */
    Set<String> refusingSites() {
        return firstOfKind.keySet().stream()
                .filter(Kind::isRefusal)
                .flatMap(kind -> kind.outage().sites().stream())
                .collect(Collectors.toSet());
    }
}
