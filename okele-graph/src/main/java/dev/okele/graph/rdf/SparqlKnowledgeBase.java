package dev.okele.graph.rdf;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import dev.okele.core.InputException;
import dev.okele.core.kb.ClassNames;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Exclusions;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.graph.store.TripleStore;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A knowledge base in a triple store. It holds a sample of the popular entities, and asks the store for everything else,
 * in batches and once. Thread-safe; the store must stay open while it is used.
 *
 * <pre>{@code
 * TripleStore store = SparqlEndpoint.builder("https://query.wikidata.org/sparql").contact("me@example.org").build();
 * KnowledgeBase kb = SparqlKnowledgeBase.builder(store).wikidata().addClass("Q39715").open();
 * }</pre>
 */
public final class SparqlKnowledgeBase implements KnowledgeBase {
    /** The commonest reason among the {@link #skippedProperties}. */
    public static final String IDENTIFIER = "is an identifier";

    private static final Logger LOG = LoggerFactory.getLogger(SparqlKnowledgeBase.class);
    private static final int MAX_NAMESAKES = 1000;
    private static final int LONGEST_NAME = 250;

    private final Dialect dialect;
    private final Sampler sampler;
    private final Set<String> classes;
    private final int maxLongTail;
    private final Lookups lookups;
    private final BatchCache<Dialect.Description> descriptions;
    private final BatchCache<List<Lookups.Bearer>> bearers;
    private final BatchCache<Set<String>> topics;
    private final BatchCache<List<Lookups.Sitelink>> sitelinks;
    private final BatchCache<Set<String>> superclasses;
    private final Map<String, Dialect.Description> sample;
    private final ImmutableSetMultimap<String, String> heldNames;
    private final boolean holdsAllNames;
    private final Dialect.Properties properties;

    private SparqlKnowledgeBase(Builder builder) {
        LanguageChoice language = new LanguageChoice(builder.language);
        dialect =
                builder.isWikidata ? new WikidataItems(builder.store, language) : new PlainRdf(builder.store, language);
        sampler = new Sampler(builder.store, dialect);
        classes = ImmutableSortedSet.copyOf(Lists.transform(
                builder.classes,
                name -> dialect.iri(name)
                        .filter(iri -> !name.matches("\\w+:\\w+") || !iri.equals(name))
                        .orElseGet(
                                () -> ClassNames.resolve(name, builder.isWikidata ? List.of() : sampler.classes()))));
        maxLongTail = builder.maxLongTail;
        Set<String> popular = sampler.popular(classes, builder.examplesPerClass);
        popular.removeIf(id -> dialect.iri(id).isEmpty());
        if (popular.isEmpty()) {
            throw new InputException(builder.store + " has no entity with a fact"
                    + (classes.isEmpty() ? "" : " under " + String.join(" or ", classes))
                    + "; if they are in named graphs, name those");
        }
        lookups = Lookups.of(builder.store, dialect, language, popular);
        bearers = new BatchCache<>(lookups::bearers, List.of());
        topics = new BatchCache<>(lookups::topics, Set.of());
        sitelinks = new BatchCache<>(lookups::sitelinks, List.of());
        superclasses = new BatchCache<>(this::lookUpSuperclasses, Set.of());
        descriptions = new BatchCache<>(this::describe, Dialect.Description.NOTHING);
        sample = descriptions.getAll(popular);
        Optional<ImmutableSetMultimap<String, String>> allNames = builder.isWikidata || builder.maxNamesHeld == 0
                ? Optional.empty()
                : lookups.allNames(builder.maxNamesHeld);
        holdsAllNames = allNames.isPresent();
        heldNames = ImmutableSetMultimap.<String, String>builder()
                .putAll(indexNames(sample.values()))
                .putAll(allNames.orElse(ImmutableSetMultimap.of()))
                .build();
        properties = dialect.properties(sample.values().stream()
                .flatMap(one -> one.uses().stream())
                .collect(ImmutableMultiset.toImmutableMultiset()));
    }

    public static Builder builder(TripleStore store) {
        return new Builder(store);
    }

    /** The classes that were asked for, by IRI. */
    public Set<String> classes() {
        return classes;
    }

    /** By name, the sample's properties that are never proposed, each with the reason. */
    public Map<String, String> skippedProperties() {
        return properties.skipped();
    }

    @Override
    public Optional<Entity> find(String id) {
        return description(id).entity();
    }

    /** The sample. */
    @Override
    public Stream<Entity> entities() {
        return sample.values().stream().flatMap(one -> one.entity().stream());
    }

    @Override
    public List<Entity> named(String name) {
        return named(name, List.of());
    }

    /** The types come with the names, so namesakes of other classes are never read. */
    @Override
    public List<Entity> named(String name, Collection<String> within) {
        List<Lookups.Bearer> found = !holdsAllNames && isName(name) ? bearers.get(name) : List.of();
        superclasses.expect(found.stream().flatMap(bearer -> bearer.types().stream()));
        Stream<String> fitting = found.stream()
                .filter(bearer -> within.isEmpty()
                        || bearer.types().isEmpty()
                        || !Collections.disjoint(
                                allTypes(new Entity(bearer.id(), "", List.of(), bearer.types(), Map.of())), within))
                .map(Lookups.Bearer::id)
                .limit(MAX_NAMESAKES);
        List<String> ids = Stream.concat(heldNames.get(Names.key(name)).stream(), fitting)
                .distinct()
                .sorted()
                .toList();
        descriptions.expect(ids.stream().filter(id -> !sample.containsKey(id)));
        return ids.stream().flatMap(id -> find(id).stream()).toList();
    }

    @Override
    public Optional<Entity> describedAt(String url) {
        return find(url)
                .or(() -> Optional.of(url)
                        .filter(this::isPage)
                        .map(topics::get)
                        .filter(ids -> ids.size() == 1)
                        .flatMap(ids -> find(ids.iterator().next())));
    }

    @Override
    public void expect(Supplier<? extends Collection<String>> namesAndUrls) {
        Collection<String> texts = namesAndUrls.get();
        bearers.expect(texts.stream().filter(text -> !holdsAllNames && isName(text)));
        topics.expect(texts.stream().filter(this::isPage));
        descriptions.expect(texts.stream().flatMap(text -> dialect.iri(text).stream()));
    }

    /** Without classes, those that the knowledge base was opened with. At most {@link Builder#maxLongTail} are listed. */
    @Override
    public List<Entity> longTail(Set<String> within) {
        Set<String> asked = within.isEmpty()
                ? classes
                : within.stream()
                        .map(type ->
                                dialect.iri(type).orElseThrow(() -> new InputException("no class has the id " + type)))
                        .collect(Collectors.toSet());
        List<Entity> found = new ArrayList<>();
        for (Iterator<List<String>> pages = sampler.pages(asked); pages.hasNext(); ) {
            List<String> page = pages.next();
            descriptions.expect(page.stream().flatMap(id -> dialect.iri(id).stream()));
            for (Entity entity : (Iterable<Entity>)
                    page.stream().map(this::find).flatMap(Optional::stream).filter(SparqlKnowledgeBase::isLongTail)
                            ::iterator) {
                if (found.size() == maxLongTail) {
                    LOG.warn(
                            "Only the first {} long-tail entities are taken; raise the limit, or list the ones to work on",
                            maxLongTail);
                    return found;
                }
                found.add(entity);
            }
        }
        return found;
    }

    @Override
    public Optional<String> label(String id) {
        return KnowledgeBase.super.label(id).or(() -> dialect.termLabel(id));
    }

    @Override
    public Collection<Declaration> declarations() {
        return properties.declared();
    }

    @Override
    public Set<String> superclasses(String type) {
        return dialect.iri(type).map(superclasses::get).orElse(Set.of());
    }

    /** Sitelinks that the user can read, then the entity's own links, then sitelinks in other languages. */
    @Override
    public List<String> links(Entity entity) {
        Map<Boolean, List<String>> byForeign = dialect.iri(entity.id()).map(sitelinks::get).orElse(List.of()).stream()
                .sorted(Comparator.comparingInt(Lookups.Sitelink::languageRank).thenComparing(Lookups.Sitelink::url))
                .collect(Collectors.groupingBy(
                        link -> link.languageRank() >= LanguageChoice.FOREIGN,
                        Collectors.mapping(Lookups.Sitelink::url, Collectors.toList())));
        return Stream.of(
                        byForeign.getOrDefault(false, List.of()),
                        description(entity.id()).links(),
                        byForeign.getOrDefault(true, List.of()))
                .flatMap(List::stream)
                .filter(PageLinks::isWeb)
                .distinct()
                .toList();
    }

    @Override
    public Exclusions exclusions(Entity entity) {
        return description(entity.id()).exclusions();
    }

    private Dialect.Description description(String id) {
        return dialect.iri(id)
                .map(iri -> Objects.requireNonNullElseGet(sample.get(iri), () -> descriptions.get(iri)))
                .orElse(Dialect.Description.NOTHING);
    }

    /** Whoever reads these entities is likely to ask about their values, classes and pages next. */
    private Map<String, Dialect.Description> describe(List<String> ids) {
        Map<String, Dialect.Description> described = dialect.describe(ids);
        List<Entity> entities = described.values().stream()
                .flatMap(one -> one.entity().stream())
                .sorted(Comparator.comparing(Entity::id))
                .toList();
        Supplier<Stream<String>> types = () -> entities.stream()
                .flatMap(entity -> entity.types().stream())
                .flatMap(type -> dialect.iri(type).stream());
        descriptions.expect(Stream.concat(
                types.get(),
                entities.stream()
                        .flatMap(SparqlKnowledgeBase::linked)
                        .flatMap(link -> dialect.iri(link.id()).stream())));
        superclasses.expect(types.get());
        sitelinks.expect(ids.stream());
        bearers.expect(entities.stream().map(Entity::label).filter(SparqlKnowledgeBase::isName));
        return described;
    }

    private Map<String, Set<String>> lookUpSuperclasses(List<String> types) {
        Map<String, Set<String>> above = lookups.superclasses(types);
        superclasses.expect(above.values().stream().flatMap(Set::stream));
        descriptions.expect(above.values().stream().flatMap(Set::stream));
        return above;
    }

    /** The sample and its values can be found in any spelling, as in a file. */
    private static ImmutableSetMultimap<String, String> indexNames(Collection<Dialect.Description> sample) {
        ImmutableSetMultimap.Builder<String, String> index = ImmutableSetMultimap.builder();
        sample.stream().flatMap(one -> one.entity().stream()).forEach(entity -> {
            entity.names().forEach(name -> index.put(Names.key(name), entity.id()));
            linked(entity)
                    .filter(link -> !link.label().isEmpty() && Sparql.isIri(link.id()))
                    .forEach(link -> index.put(Names.key(link.label()), link.id()));
        });
        return index.build();
    }

    private static Stream<EntityValue> linked(Entity entity) {
        return entity.facts().values().stream()
                .flatMap(List::stream)
                .filter(EntityValue.class::isInstance)
                .map(EntityValue.class::cast);
    }

    private static boolean isLongTail(Entity entity) {
        return entity.facts().size() <= LONG_TAIL_PROPERTIES && !entity.names().isEmpty();
    }

    private static boolean isName(String text) {
        return !text.isBlank()
                && text.length() <= LONGEST_NAME
                && !PageLinks.isWeb(text)
                && StandardCharsets.UTF_8.newEncoder().canEncode(text)
                && text.indexOf(0) < 0;
    }

    private boolean isPage(String url) {
        return PageLinks.isWeb(url)
                && dialect.mayKnowPage(url)
                && StandardCharsets.UTF_8.newEncoder().canEncode(url);
    }

    /** What to read from a store. Not thread-safe. */
    public static final class Builder {
        private final TripleStore store;
        private final List<String> classes = new ArrayList<>();
        private Locale language = Locale.ENGLISH;
        private boolean isWikidata;
        private int examplesPerClass = 500;
        private int maxLongTail = 10_000;
        private int maxNamesHeld = 100_000;

        private Builder(TripleStore store) {
            this.store = store;
        }

        /** Reads the store as Wikidata's RDF, with its classes, ranks, units and precisions. It needs a class. */
        public Builder wikidata() {
            isWikidata = true;
            return this;
        }

        /**
         * Samples this class and its subclasses, in place of the store's commonest classes.
         *
         * @param type an IRI, its last part, or a Wikidata id such as {@code Q8502}
         */
        public Builder addClass(String type) {
            classes.add(CharMatcher.anyOf("<> ").trimFrom(type));
            return this;
        }

        /** The language of the names to take, English by default. */
        public Builder language(Locale choice) {
            language = choice;
            return this;
        }

        /** How many of each class's richest entities to sample, 500 by default. */
        public Builder examplesPerClass(int count) {
            checkArgument(count >= 1, "examplesPerClass must be at least 1, not %s", count);
            examplesPerClass = count;
            return this;
        }

        /** How many long-tail entities to list at most, 10,000 by default. */
        public Builder maxLongTail(int count) {
            checkArgument(count >= 1, "maxLongTail must be at least 1, not %s", count);
            maxLongTail = count;
            return this;
        }

        /** A store with fewer names than this, 100,000 by default, gives them all at the start and is asked for none later. */
        public Builder maxNamesHeld(int count) {
            checkArgument(count >= 0, "maxNamesHeld must be 0 or more, not %s", count);
            maxNamesHeld = count;
            return this;
        }

        /**
         * Reads the sample.
         *
         * @throws InputException if the store refuses access, or has no entity of the classes
         * @throws UncheckedIOException if it fails
         */
        public SparqlKnowledgeBase open() {
            if (isWikidata
                    && (classes.isEmpty()
                            || !classes.stream()
                                    .allMatch(type -> Wikidata.item(type).isPresent()))) {
                throw new InputException(
                        "Wikidata is too large to sample whole; name a class by its id, such as Q39715 for lighthouses");
            }
            return new SparqlKnowledgeBase(this);
        }
    }
}
