package dev.okele.graph.rdf;

import dev.okele.core.kb.Entity;
import dev.okele.core.value.EntityValue;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Loads entities from a store in batches and caches them. Loading one groups what it links to into the next batches. Thread-safe. */
final class EntityLoader {
    private final StoreProfile profile;
    private final LookupQueries queries;
    private final Consumer<Stream<String>> expectNames;
    private final BatchCache<StoreProfile.Description> descriptions;
    private final BatchCache<Set<String>> topics;
    private final BatchCache<List<LookupQueries.Sitelink>> sitelinks;
    private final BatchCache<Set<String>> superclasses;
    private final Map<String, StoreProfile.Description> sample;

    /**
     * Loads the sample, which is never evicted.
     *
     * @param expectNames is given the labels of each batch, whose namesakes are likely to be looked up
     */
    EntityLoader(
            StoreProfile profile, LookupQueries queries, Set<String> sampleIds, Consumer<Stream<String>> expectNames) {
        this.profile = profile;
        this.queries = queries;
        this.expectNames = expectNames;
        topics = new BatchCache<>(queries::topics, Set.of());
        sitelinks = new BatchCache<>(queries::sitelinks, List.of());
        superclasses = new BatchCache<>(this::lookUpSuperclasses, Set.of());
        descriptions = new BatchCache<>(this::describe, StoreProfile.Description.NOTHING);
        sample = descriptions.getAll(sampleIds);
    }

    Collection<StoreProfile.Description> sample() {
        return sample.values();
    }

    StoreProfile.Description description(String id) {
        return profile.iri(id)
                .map(iri -> Objects.requireNonNullElseGet(sample.get(iri), () -> descriptions.get(iri)))
                .orElse(StoreProfile.Description.NOTHING);
    }

    /** The ids of the entities that a web page is about. */
    Set<String> topics(String url) {
        return isPage(url) ? topics.get(url) : Set.of();
    }

    List<LookupQueries.Sitelink> sitelinks(String id) {
        return profile.iri(id).map(sitelinks::get).orElse(List.of());
    }

    Set<String> superclasses(String type) {
        return profile.iri(type).map(superclasses::get).orElse(Set.of());
    }

    /** Has those of the texts that are ids loaded together, when the first is needed. */
    void expectEntities(Collection<String> texts) {
        descriptions.expect(
                texts.stream().flatMap(text -> profile.iri(text).stream()).filter(iri -> !sample.containsKey(iri)));
    }

    /** As {@link #expectEntities}, for the {@link #topics} of addresses. */
    void expectPages(Collection<String> texts) {
        topics.expect(texts.stream().filter(this::isPage));
    }

    /** As {@link #expectEntities}, for the {@link #superclasses} of classes. */
    void expectClasses(Stream<String> types) {
        superclasses.expect(types);
    }

    /** These entities' values, classes and pages are likely to be asked for next. */
    private Map<String, StoreProfile.Description> describe(List<String> ids) {
        Map<String, StoreProfile.Description> described = profile.describe(ids);
        List<Entity> entities = described.values().stream()
                .flatMap(one -> one.entity().stream())
                .sorted(Comparator.comparing(Entity::id))
                .toList();
        Supplier<Stream<String>> types = () -> entities.stream()
                .flatMap(entity -> entity.types().stream())
                .flatMap(type -> profile.iri(type).stream());
        descriptions.expect(Stream.concat(
                types.get(),
                entities.stream().flatMap(EntityLoader::linked).flatMap(link -> profile.iri(link.id()).stream())));
        superclasses.expect(types.get());
        sitelinks.expect(ids.stream());
        expectNames.accept(entities.stream().map(Entity::label));
        return described;
    }

    private Map<String, Set<String>> lookUpSuperclasses(List<String> types) {
        Map<String, Set<String>> above = queries.superclasses(types);
        superclasses.expect(above.values().stream().flatMap(Set::stream));
        descriptions.expect(above.values().stream().flatMap(Set::stream));
        return above;
    }

    static Stream<EntityValue> linked(Entity entity) {
        return entity.facts().values().stream()
                .flatMap(List::stream)
                .filter(EntityValue.class::isInstance)
                .map(EntityValue.class::cast);
    }

    private boolean isPage(String url) {
        return PageLinks.isWeb(url)
                && profile.mayKnowPage(url)
                && StandardCharsets.UTF_8.newEncoder().canEncode(url);
    }
}
