package dev.okele.graph.rdf;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import dev.okele.core.InputException;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.ClassNames;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Exclusions;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.value.Names;
import dev.okele.graph.store.SparqlEndpoint;
import dev.okele.graph.store.TripleStore;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    private static final int MEMBERS_PER_LONG_TAIL_ENTITY = 5;

    private final StoreProfile profile;
    private final EntitySampler sampler;
    private final Set<String> classes;
    private final int maxLongTail;
    private final long mostMembers;
    private final EntityLoader loader;
    private final NameLookup names;
    private final StoreProfile.Properties properties;

    private SparqlKnowledgeBase(Builder builder, boolean isWikidata) {
        TripleStore store = WrittenOrderStore.of(builder.store, isWikidata);
        LanguagePreference language = new LanguagePreference(builder.language);
        profile = isWikidata ? new WikidataProfile(store, language) : new RdfProfile(store, language);
        sampler = new EntitySampler(store, profile);
        classes = ImmutableSortedSet.copyOf(Lists.transform(
                builder.classes,
                name -> profile.iri(name)
                        .filter(iri -> !name.matches("\\w+:\\w+") || !iri.equals(name))
                        .orElseGet(() -> ClassNames.resolve(name, isWikidata ? List.of() : sampler.classes()))));
        maxLongTail = builder.maxLongTail;
        mostMembers = Math.max(
                (long) EntitySampler.MEMBERS_PER_EXAMPLE * builder.examplesPerClass,
                (long) MEMBERS_PER_LONG_TAIL_ENTITY * maxLongTail);
        Optional<String> elsewhere = isWikidata ? ScholarlyGraph.notice(store, classes) : Optional.empty();
        Set<String> popular = sampler.popular(classes, builder.examplesPerClass);
        popular.removeIf(id -> profile.iri(id).isEmpty());
        if (popular.isEmpty()) {
            throw new InputException(store + " has no entity with a fact"
                    + (classes.isEmpty() ? "" : " under " + String.join(" or ", classes))
                    + "; " + elsewhere.orElse("if they are in named graphs, name those"));
        }
        elsewhere.ifPresent(notice -> LOG.warn("Left out: {}", notice));
        LookupQueries queries = LookupQueries.of(store, profile, language, popular);
        BatchCache<List<LookupQueries.Namesake>> byName = new BatchCache<>(queries::namesakes, List.of());
        loader =
                new EntityLoader(profile, queries, popular, labels -> byName.expect(labels.filter(NameLookup::isName)));
        names = new NameLookup(
                loader.sample(),
                isWikidata || builder.maxNamesHeld == 0 ? Optional.empty() : queries.allNames(builder.maxNamesHeld),
                queries,
                byName);
        properties = profile.properties(loader.sample().stream()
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
        return loader.description(id).entity();
    }

    /** The sample. */
    @Override
    public Stream<Entity> entities() {
        return loader.sample().stream().flatMap(one -> one.entity().stream());
    }

    @Override
    public List<Entity> named(String name) {
        return named(name, List.of());
    }

    /** The types come with the names, so namesakes of other classes are never read. */
    @Override
    public List<Entity> named(String name, Collection<String> within) {
        return load(names.ids(name, found -> ofClasses(found, within)));
    }

    @Override
    public List<Entity> alsoNamed(String name, Collection<String> within, String language) {
        return load(names.idsIn(language, name, found -> ofClasses(found, within)));
    }

    private List<Entity> load(List<String> ids) {
        loader.expectEntities(ids);
        return ids.stream().flatMap(id -> find(id).stream()).toList();
    }

    private Stream<LookupQueries.Namesake> ofClasses(List<LookupQueries.Namesake> found, Collection<String> within) {
        loader.expectClasses(found.stream().flatMap(namesake -> namesake.types().stream()));
        return found.stream()
                .filter(namesake -> within.isEmpty()
                        || namesake.types().isEmpty()
                        || !Collections.disjoint(
                                allTypes(new Entity(namesake.id(), "", List.of(), namesake.types(), Map.of())),
                                within));
    }

    @Override
    public Optional<Entity> describedAt(String url) {
        return find(url)
                .or(() -> Optional.of(loader.topics(url))
                        .filter(ids -> ids.size() == 1)
                        .flatMap(ids -> find(ids.iterator().next())));
    }

    @Override
    public void alsoExpect(Supplier<? extends Collection<String>> texts, String language) {
        names.expectIn(language, texts);
    }

    @Override
    public void expect(Supplier<? extends Collection<String>> namesAndUrls) {
        Collection<String> texts = namesAndUrls.get();
        names.expect(texts);
        loader.expectPages(texts);
        loader.expectEntities(texts);
    }

    /** Without classes, those that the knowledge base was opened with. At most {@link Builder#maxLongTail} are listed. */
    @Override
    public List<Entity> longTail(Set<String> within) {
        Set<String> asked = within.isEmpty()
                ? classes
                : within.stream()
                        .map(type ->
                                profile.iri(type).orElseThrow(() -> new InputException("no class has the id " + type)))
                        .collect(Collectors.toSet());
        List<Entity> found = new ArrayList<>();
        for (Iterator<List<String>> pages = sampler.pages(asked, mostMembers); pages.hasNext(); ) {
            List<String> page = pages.next();
            loader.expectEntities(page);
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
        return KnowledgeBase.super.label(id).or(() -> profile.term(id).map(Entity::label));
    }

    @Override
    public List<String> classNames(String type, String language) {
        return find(type)
                .filter(named -> !named.label().isBlank())
                .or(() -> profile.term(type))
                .map(named -> named.names(language))
                .orElseGet(() -> List.of(Names.fromId(type)));
    }

    @Override
    public Collection<Declaration> declarations() {
        return properties.declared();
    }

    @Override
    public Set<String> superclasses(String type) {
        return loader.superclasses(type);
    }

    /** Sitelinks that the user can read, then the entity's own links, then sitelinks in other languages. */
    @Override
    public List<String> links(Entity entity) {
        Map<Boolean, List<String>> byForeign = loader.sitelinks(entity.id()).stream()
                .sorted(Comparator.comparingInt(LookupQueries.Sitelink::languageRank)
                        .thenComparing(LookupQueries.Sitelink::url))
                .collect(Collectors.groupingBy(
                        link -> link.languageRank() >= LanguagePreference.FOREIGN,
                        Collectors.mapping(LookupQueries.Sitelink::url, Collectors.toList())));
        return Stream.of(
                        byForeign.getOrDefault(false, List.of()),
                        loader.description(entity.id()).links(),
                        byForeign.getOrDefault(true, List.of()))
                .flatMap(List::stream)
                .filter(PageLinks::isWeb)
                .distinct()
                .toList();
    }

    @Override
    public Exclusions exclusions(Entity entity) {
        return loader.description(entity.id()).exclusions();
    }

    @Override
    public String labelLanguage(Entity entity) {
        return loader.description(entity.id()).language();
    }

    /** See {@link WikidataProfile#asStored}. */
    Optional<String> asStored(Fact fact) {
        return profile instanceof WikidataProfile wikidata
                ? profile.iri(fact.subject())
                        .flatMap(id -> WikidataVocabulary.property(
                                        fact.property().id())
                                .flatMap(code -> wikidata.asStored(id, code, fact.value())))
                : Optional.empty();
    }

    private static boolean isLongTail(Entity entity) {
        return entity.facts().size() <= LONG_TAIL_PROPERTIES && !entity.names().isEmpty();
    }

    /** What to read from a store. Not thread-safe. */
    public static final class Builder {
        private final TripleStore store;
        private final List<String> classes = new ArrayList<>();
        private Locale language = Locale.ENGLISH;
        private boolean isWikidata;
        private boolean isPlain;
        private int examplesPerClass = 500;
        private int maxLongTail = 10_000;
        private int maxNamesHeld = 100_000;

        private Builder(TripleStore store) {
            this.store = store;
        }

        /** Reads the store as Wikidata's RDF, with its classes, ranks, units and precisions, whether or not it is recognised as that. It needs a class. */
        public Builder wikidata() {
            isWikidata = true;
            isPlain = false;
            return this;
        }

        /** Reads the store as plain RDF, even if it has Wikidata's statements. */
        public Builder plainRdf() {
            isWikidata = false;
            isPlain = true;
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

        /** The language of the labels, English by default. Names in other languages become translations. */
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
            boolean asWikidata = isWikidata || (!isPlain && WikidataRecogniser.isWikidata(store));
            boolean needsClass = isWikidata || store instanceof SparqlEndpoint;
            if (asWikidata
                    && ((needsClass && classes.isEmpty())
                            || !classes.stream()
                                    .allMatch(type ->
                                            WikidataVocabulary.item(type).isPresent()))) {
                throw new InputException((classes.isEmpty()
                                ? "Wikidata is too large to sample whole"
                                : "Wikidata's classes are not found by name")
                        + "; name a class by its id, such as Q39715 for lighthouses");
            }
            return new SparqlKnowledgeBase(this, asWikidata);
        }
    }
}
