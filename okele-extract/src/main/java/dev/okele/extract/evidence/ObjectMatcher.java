package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueIndex;
import dev.okele.core.value.ValueParser;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a question's objects in fields, sentences and stored values, in a time that does not grow with their number. Not thread-safe. */
final class ObjectMatcher {
    /** How many words before an object a negation may stand. */
    private static final int NEGATION_REACH = 4;

    /** An object in a text, from word {@code start} up to word {@code end}. */
    record Occurrence(Triple triple, int start, int end) {}

    /** How a field's value names an object, and how much of its source's prior that leaves. */
    enum ObjectFit {
        SAME("", 1),
        SIMILAR(", similar object", Priors.INEXACT);

        final String note;
        final double trust;

        ObjectFit(String note, double trust) {
            this.note = note;
            this.trust = trust;
        }
    }

    private record TypedObject(Triple triple, Value value) {}

    private final Map<Triple, List<String>> names = new LinkedHashMap<>();
    private final Map<Language, NameIndex> nameIndexes = new HashMap<>();
    private final ListMultimap<String, Triple> byObject = ArrayListMultimap.create();
    private final Map<String, Value.Kind> kinds = new HashMap<>();
    private final ValueIndex<TypedObject> typed;
    private final boolean hasTyped;

    ObjectMatcher(Question question, Vertical vertical) {
        List<TypedObject> numbersAndDates = new ArrayList<>();
        question.objects().forEach((predicate, objects) -> {
            Multiset<Value.Kind> counts = HashMultiset.create();
            for (String object : objects) {
                Triple triple = new Triple(question.subject(), predicate, object);
                Value value = triple.value();
                counts.add(value.kind());
                byObject.put(object, triple);
                if (value instanceof TextValue) {
                    names.put(triple, vertical.names(object));
                } else {
                    numbersAndDates.add(new TypedObject(triple, value));
                }
            }
            // A bare year is a number, so one date shows that the numbers are years.
            Value.Kind ofFigures = counts.contains(Value.Kind.DATE) ? Value.Kind.DATE : Value.Kind.QUANTITY;
            kinds.put(predicate, 2 * counts.count(Value.Kind.TEXT) > counts.size() ? Value.Kind.TEXT : ofFigures);
        });
        typed = new ValueIndex<>(numbersAndDates, TypedObject::value);
        hasTyped = !numbersAndDates.isEmpty();
    }

    /** What most of a predicate's objects are. */
    Value.Kind kind(String predicate) {
        return requireNonNull(kinds.get(predicate));
    }

    /** The triples that have this object, under any predicate. */
    List<Triple> withObject(String object) {
        return byObject.get(object);
    }

    /** The objects that a sentence states and does not deny, in order; of a predicate's that overlap, the longest. */
    List<Occurrence> in(Stems words, ValueParser parser) {
        List<Occurrence> found = nameIndex(words.language()).in(words);
        if (hasTyped) {
            for (Mention<? extends Value> stated :
                    Iterables.concat(parser.dates(words.text()), parser.quantities(words.text()))) {
                provenBy(stated.value())
                        .filter(object ->
                                object.value().kind() == stated.value().kind())
                        .forEach(object -> found.add(new Occurrence(
                                object.triple(), words.countBefore(stated.start()), words.countBefore(stated.end()))));
            }
        }
        return outermost(found).stream()
                .filter(one -> !words.hasAny(WordList.NEGATIONS, one.start() - NEGATION_REACH, one.start()))
                .toList();
    }

    /** The objects that one value of a field names: for each predicate, those that it names best. */
    Map<Triple, ObjectFit> named(FieldValue value) {
        NameIndex index = nameIndex(value.page().content().language());
        Map<Triple, ObjectFit> found = new LinkedHashMap<>();
        if (hasTyped) {
            // A bare year is a number, which a date proves too.
            Stream.concat(
                            value.dates().stream().flatMap(this::provenBy).filter(one -> !isMeasure(one.value())),
                            value.numbers().stream()
                                    .flatMap(this::provenBy)
                                    .filter(one -> one.value() instanceof Quantity))
                    .forEach(object -> found.put(object.triple(), ObjectFit.SAME));
        }
        index.same(value.text()).forEach(triple -> found.put(triple, ObjectFit.SAME));
        Set<String> answered = found.keySet().stream().map(Triple::predicate).collect(Collectors.toSet());
        index.similar(value.text()).stream()
                .filter(triple -> !answered.contains(triple.predicate()))
                .forEach(triple -> found.put(triple, ObjectFit.SIMILAR));
        return found;
    }

    /** The objects that a stored value is. */
    Set<Triple> equalTo(Value value, List<String> itsNames) {
        Set<Triple> found = new LinkedHashSet<>(byObject.get(value.lexical()));
        provenBy(value).forEach(object -> found.add(object.triple()));
        itsNames.forEach(name -> found.addAll(nameIndex(Languages.usual()).exactly(name)));
        return found;
    }

    /** A field's value as an object of the predicate. Among numbers or dates, it is one that can be read as such. */
    Optional<String> asObject(FieldValue value, String predicate) {
        if (kind(predicate) == Value.Kind.TEXT) {
            return Optional.of(value.text());
        }
        Stream<Value> read = kind(predicate) == Value.Kind.DATE
                ? value.dates().stream()
                : Stream.concat(
                        value.dates().stream()
                                .filter(date -> ((DateValue) date).precision() != DateValue.Precision.YEAR),
                        value.numbers().stream());
        return read.findFirst()
                .filter(first -> !isRange(first))
                .map(first -> first.equals(Triple.valueOf(value.text())) ? value.text() : written(first));
    }

    private NameIndex nameIndex(Language language) {
        return nameIndexes.computeIfAbsent(language, unused -> new NameIndex(names, language));
    }

    /** A day proves its year, but a year does not prove a day, nor a bare number a length, nor a range its middle. */
    private Stream<TypedObject> provenBy(Value stated) {
        return typed.compatibleWith(stated).stream().filter(object -> {
            Value given = object.value();
            boolean lacksUnit = stated instanceof Quantity && !isMeasure(stated) && isMeasure(given);
            return !lacksUnit
                    && (!isRange(stated) || isRange(given))
                    && Agreement.between(stated, given) != Agreement.COARSER;
        });
    }

    private static List<Occurrence> outermost(List<Occurrence> all) {
        all.sort(Comparator.comparingInt(Occurrence::start).thenComparingInt(one -> -one.end()));
        Map<String, Occurrence> last = new HashMap<>();
        List<Occurrence> kept = new ArrayList<>();
        for (Occurrence one : all) {
            Occurrence before = last.get(one.triple().predicate());
            if (before == null
                    || one.end() > before.end()
                    || (one.start() == before.start() && one.end() == before.end())) {
                kept.add(one);
                last.put(one.triple().predicate(), one);
            }
        }
        return kept;
    }

    /** A round number keeps its exponent, which says how precise it is. */
    private static String written(Value value) {
        return value instanceof Quantity number
                ? (number.amount() + " " + number.unit().symbol()).strip()
                : value.label();
    }

    private static boolean isMeasure(Value value) {
        return value instanceof Quantity number && !number.unit().isNone();
    }

    private static boolean isRange(Value value) {
        return value instanceof Quantity number && number.isWideRange();
    }
}
