package dev.okele.core.verify;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueIndex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Labelled triples. An item with a true one is taken to be complete: its other objects are false. Immutable. */
public final class KnownTriples {
    private static final double MANY_VALUED_SHARE = 0.1;
    private static final int MIN_ITEMS_FOR_CARDINALITY = 3;

    private final ImmutableMap<Triple, Boolean> labels;
    private final ImmutableListMultimap<List<String>, Triple> byItem;
    private final Map<List<String>, ValueIndex<Triple>> indexes;
    private final Set<List<String>> complete;

    KnownTriples(Map<Triple, Boolean> labels) {
        this.labels = ImmutableMap.copyOf(labels);
        this.byItem = Multimaps.index(labels.keySet(), KnownTriples::item);
        this.indexes = Maps.toMap(byItem.keySet(), item -> new ValueIndex<>(byItem.get(item), Triple::value));
        this.complete = trueTriples().map(KnownTriples::item).collect(ImmutableSet.toImmutableSet());
    }

    /** Whether the triple is true, if that is known. */
    public Optional<Boolean> label(Triple triple) {
        ValueIndex<Triple> index = indexes.get(item(triple));
        if (index == null) {
            return Optional.empty();
        }
        Value value = triple.value();
        return index.compatibleWith(value).stream()
                .filter(known -> isTrue(known) || Agreement.between(value, known.value()) == Agreement.EQUAL)
                .findFirst()
                .map(this::isTrue)
                .or(() -> Optional.of(false).filter(unused -> complete.contains(item(triple))));
    }

    /** The true objects of a subject and predicate. */
    public List<String> truths(String subject, String predicate) {
        return byItem.get(List.of(subject, predicate)).stream()
                .filter(this::isTrue)
                .map(Triple::object)
                .toList();
    }

    Map<Triple, Boolean> labels() {
        return labels;
    }

    Set<Triple> triples() {
        return labels.keySet();
    }

    Stream<Triple> trueTriples() {
        return triples().stream().filter(this::isTrue);
    }

    Cardinality cardinality(String predicate) {
        Multiset<String> subjects = trueTriples()
                .filter(triple -> triple.predicate().equals(predicate))
                .map(Triple::subject)
                .collect(ImmutableMultiset.toImmutableMultiset());
        int items = subjects.elementSet().size();
        long withMany = subjects.entrySet().stream()
                .filter(subject -> subject.getCount() > 1)
                .count();
        if (withMany > MANY_VALUED_SHARE * items) {
            return Cardinality.MANY;
        }
        return items < MIN_ITEMS_FOR_CARDINALITY ? Cardinality.UNKNOWN : Cardinality.ONE;
    }

    KnownTriples without(Set<String> subjects) {
        return new KnownTriples(Maps.filterKeys(labels, triple -> !subjects.contains(triple.subject())));
    }

    private boolean isTrue(Triple triple) {
        return labels.getOrDefault(triple, false);
    }

    private static List<String> item(Triple triple) {
        return List.of(triple.subject(), triple.predicate());
    }
}
