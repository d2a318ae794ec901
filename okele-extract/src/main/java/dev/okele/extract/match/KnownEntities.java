package dev.okele.extract.match;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.extract.name.NameKeys;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.Supplier;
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

    private final Supplier<ImmutableListMultimap<String, Entity>> examplesByWord;
    private final Supplier<ImmutableListMultimap<String, Entity>> examplesByQualifier;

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
        List<Entity> examples = training.examples();
        examplesByBareName =
                index(examples, label -> Stream.of(NameKeys.bareKey(label), NameKeys.key(NameKeys.unqualified(label))));
        examplesByQualifier =
                Suppliers.memoize(() -> index(examples, label -> Stream.of(Names.key(NameKeys.qualifier(label)))));
        examplesByWord = Suppliers.memoize(() -> index(examples, label -> NameKeys.parts(label).stream()));
    }

    /** The entities that bear a name, with or without a qualifier in brackets, and that are more than a fact's value. */
    public List<Entity> named(String name) {
        List<Entity> bearers = namesakes(name).all();
        return bearers.isEmpty()
                ? bearers
                : bearers.stream().filter(entity -> !isStub(entity)).toList();
    }

    /**
     * The facts that all other examples of an entity's class and qualifier have, as towns of one province have their
     * country. It takes two to show that.
     */
    Optional<Entity> impliedByQualifier(Entity entity) {
        String qualifier = Names.key(NameKeys.qualifier(entity.label()));
        List<Entity> peers = qualifier.isEmpty()
                ? List.of()
                : examplesByQualifier.get().get(qualifier).stream()
                        .filter(peer -> !peer.id().equals(entity.id()) && areAlike(peer, entity))
                        .limit(Namesakes.FEW)
                        .toList();
        ListMultimap<String, List<Value>> values = ArrayListMultimap.create();
        peers.forEach(peer -> peer.facts().forEach(values::put));
        Map<String, List<Value>> shared = new HashMap<>();
        Multimaps.asMap(values).forEach((property, all) -> {
            if (all.size() > 1 && entity.values(property).isEmpty()) {
                shared.put(
                        property,
                        all.get(0).stream()
                                .filter(value -> all.stream().allMatch(some -> some.contains(value)))
                                .toList());
            }
        });
        return Optional.of(new Entity(entity.id(), entity.label(), List.of(), entity.types(), shared))
                .filter(implied -> !implied.facts().isEmpty());
    }

    /** Whether the names of several examples of an entity's class have a word. */
    boolean isFrequent(String word, Entity entity) {
        return examplesByWord.get().get(word).stream()
                .filter(example -> areAlike(example, entity))
                .skip(NameKeys.COMMON_COUNT - 1)
                .findAny()
                .isPresent();
    }

    /** The examples that share a rare word with a name. */
    Stream<Entity> sharingWord(String name) {
        return NameKeys.parts(name).stream()
                .map(examplesByWord.get()::get)
                .filter(some -> some.size() <= Namesakes.FEW)
                .flatMap(List::stream)
                .distinct();
    }

    /** Of very many {@link #rivals}, only those that could win a row. */
    Stream<Entity> rivalsIn(Supplier<Namesakes.Statements> row, Entity entity, String name) {
        return rivals(entity, name, bearers -> bearers.contendersFor(row));
    }

    /** Of very many {@link #rivals}, only those that could win a record of this page. */
    Stream<Entity> rivalsOn(Page page, Entity entity, String name) {
        return rivals(entity, name, bearers -> bearers.contendersOn(page));
    }

    /** The other entities that a record of this name may be about. A stub is no rival to an entity of a described class. */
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
        for (String word : nouns.isEmpty() ? List.<String>of() : Names.words(text)) {
            String singular = language.singular(word);
            for (String noun : nouns) {
                if (language.singular(noun).equals(singular)) {
                    return true;
                }
            }
        }
        return false;
    }

    private Namesakes namesakes(String name) {
        Namesakes known = crowds.getIfPresent(name);
        if (known != null) {
            return known;
        }
        Map<String, Entity> byId = new TreeMap<>();
        kb.named(name).forEach(entity -> byId.putIfAbsent(entity.id(), entity));
        examplesByBareName.get(NameKeys.bareKey(name)).forEach(entity -> byId.putIfAbsent(entity.id(), entity));
        Namesakes found = new Namesakes(List.copyOf(byId.values()), schema, kb);
        return byId.size() <= Namesakes.FEW
                ? found
                : requireNonNullElse(crowds.asMap().putIfAbsent(name, found), found);
    }

    /** A bare name with no facts, of no class or of one that has no examples, is there only as some fact's value. */
    private boolean isStub(Entity entity) {
        return entity.facts().isEmpty() && Collections.disjoint(entity.types(), taughtTypes);
    }

    private static ImmutableListMultimap<String, Entity> index(
            List<Entity> entities, Function<String, Stream<String>> keysOfLabel) {
        ImmutableListMultimap.Builder<String, Entity> index = ImmutableListMultimap.builder();
        entities.forEach(entity -> keysOfLabel.apply(entity.label()).distinct().forEach(key -> index.put(key, entity)));
        return index.build();
    }
}
