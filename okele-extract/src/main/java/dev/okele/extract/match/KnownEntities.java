package dev.okele.extract.match;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.name.NameKeys;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the knowledge base's entities that a text names, and says what classes they are of. Immutable and thread-safe. */
public final class KnownEntities {
    private static final int BEARERS_KEPT = 1_000_000;

    private final KnowledgeBase kb;
    private final Set<String> taughtTypes;
    private final Set<String> classWords;
    private final ConcurrentMap<String, Optional<String>> headWords = new ConcurrentHashMap<>();

    /** The knowledge base finds "Orm (film)" under that name only. */
    private final ImmutableListMultimap<String, Entity> examplesByBareName;

    private final Schema schema;
    private final Cache<String, Namesakes> crowds = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(BEARERS_KEPT)
            .<String, Namesakes>weigher((name, bearers) -> bearers.all().size())
            .build();

    public KnownEntities(Training training) {
        kb = training.kb();
        schema = training.schema();
        taughtTypes = training.examples().stream()
                .flatMap(entity -> entity.types().stream())
                .collect(Collectors.toUnmodifiableSet());
        classWords = taughtTypes.stream().flatMap(this::headWord).collect(Collectors.toUnmodifiableSet());
        examplesByBareName = Multimaps.index(training.examples(), entity -> NameKeys.bareKey(entity.label()));
    }

    /** The entities that bear a name, with or without a qualifier in brackets, and that are more than a fact's value. */
    public List<Entity> named(String name) {
        return bearers(name).filter(entity -> !isStub(entity)).toList();
    }

    /** The other entities that a record of this name may be about. A stub is no rival to an entity of a described class. */
    Stream<Entity> rivals(Entity entity, String name) {
        return rivals(entity, name, bearers -> bearers.all().stream());
    }

    /** Of very many {@link #rivals}, only those that could win a record of this page. */
    Stream<Entity> rivalsOn(Page page, Entity entity, String name) {
        return rivals(entity, name, bearers -> bearers.contendersOn(page));
    }

    private Stream<Entity> rivals(Entity entity, String name, Function<Namesakes, Stream<Entity>> some) {
        boolean isDescribed = !Collections.disjoint(entity.types(), taughtTypes);
        return Stream.of(name, Brackets.without(name), entity.label(), Brackets.without(entity.label()))
                .distinct()
                .map(this::namesakes)
                .distinct()
                .flatMap(some)
                .filter(rival -> !rival.id().equals(entity.id()) && !(isDescribed && isStub(rival)));
    }

    /** How many entities of any class have this one's label. */
    int bearersOfLabel(Entity entity) {
        return namesakes(Brackets.without(entity.label())).all().size();
    }

    /** Whether an entity is among those that are {@link #named} so. */
    boolean bears(Entity entity, String name) {
        return !isStub(entity)
                && Collections.binarySearch(namesakes(name).all(), entity, Comparator.comparing(Entity::id)) >= 0;
    }

    boolean hasCommonName(Entity entity) {
        return bearersOfLabel(entity) > Namesakes.FEW;
    }

    /** Whether some other entity has just this name. */
    boolean isBorneByAnother(String name, Entity entity) {
        return kb.named(name).stream().anyMatch(other -> !other.id().equals(entity.id()));
    }

    /** Whether one is of the other's class, or either has none. */
    public boolean areAlike(Entity first, Entity second) {
        return first.types().isEmpty()
                || second.types().isEmpty()
                || !Collections.disjoint(first.types(), second.types())
                || !Collections.disjoint(kb.allTypes(first), second.types())
                || !Collections.disjoint(first.types(), kb.allTypes(second));
    }

    /** The last word of the name of each class that has examples. */
    Set<String> classWords() {
        return classWords;
    }

    /** The same for an entity's own classes and their superclasses. */
    public Set<String> classWords(Entity entity) {
        return kb.allTypes(entity).stream().flatMap(this::headWord).collect(Collectors.toCollection(TreeSet::new));
    }

    /** "element" for a class {@code ChemicalElement}. */
    Stream<String> headWord(String type) {
        return headWords
                .computeIfAbsent(
                        type, unused -> Optional.ofNullable(Iterables.getLast(Names.words(kb.className(type)), null)))
                .stream();
    }

    /** Whether a text has one of these nouns, or its plural. */
    static boolean mentions(String text, Set<String> nouns, Language language) {
        return !text.isEmpty()
                && Names.words(text).stream()
                        .map(language::singular)
                        .anyMatch(word -> nouns.stream()
                                .anyMatch(noun -> language.singular(noun).equals(word)));
    }

    private Stream<Entity> bearers(String name) {
        return namesakes(name).all().stream();
    }

    private Namesakes namesakes(String name) {
        Namesakes known = crowds.getIfPresent(name);
        if (known != null) {
            return known;
        }
        Map<String, Entity> byId = new TreeMap<>();
        Iterables.concat(kb.named(name), examplesByBareName.get(NameKeys.bareKey(name)))
                .forEach(entity -> byId.putIfAbsent(entity.id(), entity));
        Namesakes found = new Namesakes(List.copyOf(byId.values()), schema, kb);
        return byId.size() <= Namesakes.FEW
                ? found
                : requireNonNullElse(crowds.asMap().putIfAbsent(name, found), found);
    }

    /** A bare name with no facts, of no class or of one that has no examples, is there only as some fact's value. */
    private boolean isStub(Entity entity) {
        return entity.facts().isEmpty() && Collections.disjoint(entity.types(), taughtTypes);
    }
}
