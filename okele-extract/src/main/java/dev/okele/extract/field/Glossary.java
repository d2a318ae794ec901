package dev.okele.extract.field;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.Keep;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.store.Storable;
import dev.okele.core.value.Value;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A site's own words for the knowledge base's values, such as a code or a plural. A word is
 * translated when, in most of at least two examples, it stood where that value was due.
 */
public final class Glossary implements Storable<Glossary.Stored> {
    private static final int MIN_EXAMPLES = 2;

    private final Multiset<String> uses = HashMultiset.create();
    private final Map<String, Multiset<Value>> due = new HashMap<>();
    private final Set<String> placeholders = new TreeSet<>();

    /** The words that were all of a field, and wrong; only while counting. */
    private final Multiset<Value> wrongAlone = HashMultiset.create();

    /** How each wrong word was written; only while counting. */
    private final Map<String, String> spellings = new HashMap<>();

    /** The stored form: the words that stood for some value often enough, with how often each was read. */
    public record Stored(
            Map<String, Integer> uses, Map<String, Map<Value, Integer>> due, Optional<Set<String>> placeholders) {}

    public Glossary() {}

    @Keep
    private Glossary(Stored stored) {
        stored.uses().forEach(uses::add);
        stored.placeholders().ifPresent(placeholders::addAll);
        stored.due()
                .forEach((word, counts) ->
                        counts.forEach(due.computeIfAbsent(word, unused -> LinkedHashMultiset.create())::add));
    }

    @Override
    public Stored stored() {
        Map<String, Map<Value, Integer>> often = new TreeMap<>();
        due.forEach((word, values) -> values.forEachEntry((value, count) -> {
            if (count >= MIN_EXAMPLES) {
                often.computeIfAbsent(word, unused -> new LinkedHashMap<>()).put(value, count);
            }
        }));
        return new Stored(Maps.toMap(often.keySet(), uses::count), often, Optional.of(placeholders));
    }

    /** Counts one example: what was read on its page, and what it is known to have. */
    void add(List<Stated> read, Entity entity, Property property, Predicate<Value> isWrong) {
        List<Value> missed = null;
        for (Value value : Stated.distinctValues(read)) {
            String word = Vocabulary.identity(value);
            uses.add(word);
            if (isWrong.test(value)) {
                spellings.putIfAbsent(word, value.label());
                wrongAlone.add(value, read.size() == 1 ? 1 : 0);
                missed = missed == null ? missed(read, entity, property) : missed;
                due.computeIfAbsent(word, unused -> LinkedHashMultiset.create()).addAll(missed);
            }
        }
    }

    /** A word that stood alone against unlike known values, and is no example's own, says that the site has none. */
    void findPlaceholders(Vocabulary known) {
        wrongAlone.forEachEntry((value, count) -> {
            String word = Vocabulary.identity(value);
            if (count >= MIN_EXAMPLES
                    && count == uses.count(word)
                    && !known.isKnown(value)
                    && requireNonNull(due.get(word)).entrySet().stream()
                            .allMatch(meant -> 2 * meant.getCount() <= count)) {
                placeholders.add(word);
            }
        });
        wrongAlone.clear();
    }

    boolean isPlaceholder(List<Stated> read) {
        return read.size() == 1
                && placeholders.contains(Vocabulary.identity(read.get(0).value()));
    }

    /** A word that every example has, whatever its value, stands for none of them. Call it when all are counted. */
    void dropConstantWords(int examples) {
        due.entrySet()
                .removeIf(word -> uses.count(word.getKey()) == examples
                        && word.getValue().entrySet().stream().allMatch(value -> value.getCount() < examples));
    }

    /** Keeps of a word's meanings those that it is short for. Call it when all are counted. */
    void keepAbbreviations() {
        due.forEach((word, values) -> values.elementSet()
                .removeIf(value -> !ShortNames.shortens(requireNonNull(spellings.get(word)), value.label())));
    }

    /** Translates what was read for an entity that is no example. */
    List<Stated> translate(List<Stated> read) {
        return translate(read, List::of, 0);
    }

    /** Translates what was read for an example as if that example had not been counted. */
    List<Stated> translateWithout(List<Stated> read, Entity example, Property property) {
        return read.isEmpty() || due.isEmpty()
                ? read
                : translate(read, Suppliers.memoize(() -> missed(read, example, property)), 1);
    }

    private List<Stated> translate(List<Stated> read, Supplier<List<Value>> ownMissed, int ownUses) {
        if (due.isEmpty()) {
            return read;
        }
        List<Stated> translated = new ArrayList<>(read.size());
        for (Stated stated : read) {
            translated.add(translate(stated, ownMissed, ownUses));
        }
        return translated;
    }

    private Stated translate(Stated stated, Supplier<List<Value>> ownMissed, int ownUses) {
        String word = Vocabulary.identity(stated.value());
        int least = Math.max(MIN_EXAMPLES, (uses.count(word) - ownUses) / 2 + 1);
        for (Multiset.Entry<Value> entry :
                due.getOrDefault(word, ImmutableMultiset.of()).entrySet()) {
            if (entry.getCount() > least
                    || (entry.getCount() == least && !ownMissed.get().contains(entry.getElement()))) {
                return new Stated(requireNonNull(entry.getElement()), stated.text());
            }
        }
        return stated;
    }

    private static List<Value> missed(List<Stated> read, Entity entity, Property property) {
        List<Value> missed = new ArrayList<>();
        for (Value known : Iterables.limit(entity.values(property.id()), Trial.VALUES_MARKED)) {
            if (!Iterables.any(
                    read, stated -> property.compare(stated.value(), known).isCompatible())) {
                missed.add(known);
            }
        }
        return missed;
    }
}
