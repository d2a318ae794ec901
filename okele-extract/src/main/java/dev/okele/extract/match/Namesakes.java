package dev.okele.extract.match;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.Page;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.extract.field.ValueFinder;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The entities that bear one name. Where they are many, they are indexed by their facts, so that a page is held only against
 * those that could win it. Immutable and thread-safe.
 */
final class Namesakes {
    /** Up to so many are simply all tried. */
    static final int FEW = 16;

    /** Two of a kind are kept, since one may be the entity itself. */
    private static final int KEPT_OF_A_KIND = 2;

    private static final Page.View<Set<String>> WORDS = page -> new HashSet<>(Names.tokens(String.join(
            " ", page.content().title(), page.content().text(), page.content().hiddenText())));

    /** The words and the numbers of a record. */
    record Statements(Set<String> words, Supplier<Stream<Quantity>> quantities) {}

    /** A value of an entity: the rarest word of one of its names, or a number of a property. */
    private record Clue(String word, String property, double amount) {}

    private final List<Entity> all;
    private final Schema schema;
    private final KnowledgeBase kb;
    private final Supplier<Index> index = Suppliers.memoize(Index::new);

    Namesakes(List<Entity> all, Schema schema, KnowledgeBase kb) {
        this.all = all;
        this.schema = schema;
        this.kb = kb;
    }

    List<Entity> all() {
        return all;
    }

    /** Those with a fact that the page may state, and some that stand for the rest, which it fits alike. */
    Stream<Entity> contendersOn(Page page) {
        return contendersFor(() -> new Statements(
                page.view(WORDS),
                () -> ValueFinder.on(page).quantities().stream().map(Mention::value)));
    }

    /** The same for any record. */
    Stream<Entity> contendersFor(Supplier<Statements> record) {
        return all.size() <= FEW ? all.stream() : index.get().on(record.get());
    }

    private final class Index {
        private final ListMultimap<String, Entity> byWord = ArrayListMultimap.create();
        private final Map<Property, NavigableMap<Double, List<Entity>>> byAmount = new LinkedHashMap<>();
        private final List<Entity> standIns = new ArrayList<>();

        Index() {
            Multiset<String> words = HashMultiset.create();
            all.forEach(entity -> texts(entity).forEach(words::addAll));
            List<Set<Clue>> clues =
                    all.stream().map(entity -> clues(entity, words)).toList();
            Multiset<Clue> counts = HashMultiset.create(Iterables.concat(clues));
            Multiset<List<Object>> kinds = HashMultiset.create();
            for (int i = 0; i < all.size(); i++) {
                Entity entity = all.get(i);
                List<Object> kind = List.of(
                        entity.types(),
                        entity.properties(),
                        Brackets.inside(entity.label()).isEmpty());
                if (kinds.add(kind, 1) < KEPT_OF_A_KIND) {
                    standIns.add(entity);
                }
                Set<Clue> common = Set.copyOf(Sets.filter(clues.get(i), clue -> counts.count(clue) > FEW));
                boolean isNewKind = kinds.add(List.of(kind, common), 1) < KEPT_OF_A_KIND;
                clues.get(i).stream()
                        .filter(clue -> isNewKind || !common.contains(clue))
                        .forEach(clue -> add(clue, entity));
            }
        }

        private void add(Clue clue, Entity entity) {
            if (clue.property().isEmpty()) {
                byWord.put(clue.word(), entity);
            } else {
                byAmount.computeIfAbsent(schema.property(clue.property()), unused -> new TreeMap<>())
                        .computeIfAbsent(clue.amount(), unused -> new ArrayList<>())
                        .add(entity);
            }
        }

        Stream<Entity> on(Statements record) {
            Stream<Entity> byWords = record.words().stream().flatMap(word -> byWord.get(word).stream());
            Stream<Entity> byNumbers = byAmount.entrySet().stream()
                    .flatMap(known -> record.quantities()
                            .get()
                            .flatMap(stated -> near(known.getKey(), known.getValue(), stated)));
            return Stream.of(byWords, byNumbers, standIns.stream()).flatMap(some -> some);
        }

        private Stream<Entity> near(Property property, NavigableMap<Double, List<Entity>> known, Quantity stated) {
            Optional<Quantity> converted =
                    property.unit().isNone() || stated.unit().isNone()
                            ? Optional.of(stated)
                            : stated.to(property.unit());
            return converted.stream().flatMap(quantity -> {
                double amount = quantity.amount().doubleValue();
                double width = ((Quantity) property.withTolerance(quantity)).resolution();
                return known.subMap(amount - width, true, amount + width, true).values().stream()
                        .flatMap(List::stream);
            });
        }

        private Set<Clue> clues(Entity entity, Multiset<String> words) {
            Set<Clue> clues = new HashSet<>();
            texts(entity)
                    .forEach(text -> text.stream()
                            .min(Comparator.comparingInt(words::count))
                            .ifPresent(word -> clues.add(new Clue(word, "", 0))));
            entity.facts()
                    .forEach((property, values) -> values.forEach(value -> {
                        if (value instanceof Quantity number
                                && schema.find(property).isPresent()) {
                            clues.add(new Clue("", property, number.amount().doubleValue()));
                        }
                    }));
            return clues;
        }

        /** The words of its qualifier, and of each way in which a page may write one of its values. */
        private Stream<List<String>> texts(Entity entity) {
            Stream<String> values = entity.facts().values().stream()
                    .flatMap(List::stream)
                    .filter(value -> !(value instanceof Quantity))
                    .flatMap(value -> value instanceof DateValue date
                            ? Stream.of(Integer.toString(Math.abs(date.year())))
                            : ShortNames.fullNames(value, kb).stream());
            return Stream.concat(values, Stream.of(NameKeys.qualifier(entity.label())))
                    .map(Names::tokens);
        }
    }
}
