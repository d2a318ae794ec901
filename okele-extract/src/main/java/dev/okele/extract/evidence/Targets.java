package dev.okele.extract.evidence;

import com.google.common.collect.Comparators;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The objects that a question asks for, ready to be found in fields and sentences. */
final class Targets {
    private static final int SHORTEST_CLIPPING = 2;

    /** "Niger" is not short for "Nigeria". */
    private static final int LEAST_CLIPPED = 3;

    /** One object of one predicate. */
    record Sought(Triple triple, List<Words> names, Value value) {
        String predicate() {
            return triple.predicate();
        }
    }

    /** An object in a sentence, from word {@code start} up to word {@code end}. */
    record Hit(Sought sought, int start, int end) {}

    /** How a field's item names an object, and how much of its source's prior that leaves. */
    enum Likeness {
        SAME("", 1),
        CLIPPED(", short form", 0.8),
        SIMILAR(", similar object", 0.5);

        final String note;
        final double trust;

        Likeness(String note, double trust) {
            this.note = note;
            this.trust = trust;
        }
    }

    private final List<Sought> all = new ArrayList<>();
    private final List<Sought> typed = new ArrayList<>();
    private final SetMultimap<String, Sought> byFirstWord =
            MultimapBuilder.hashKeys().linkedHashSetValues().build();
    private final SetMultimap<String, Sought> byOpening =
            MultimapBuilder.hashKeys().linkedHashSetValues().build();

    Targets(Question question, Vertical vertical) {
        question.objects()
                .forEach((predicate, objects) -> objects.forEach(object -> {
                    Triple triple = new Triple(question.subject(), predicate, object);
                    Value value = triple.value();
                    List<Words> names = value instanceof TextValue
                            ? vertical.names(object).stream()
                                    .map(Words::of)
                                    .filter(name -> name.size() > 0)
                                    .toList()
                            : List.of();
                    Sought sought = new Sought(triple, names, value);
                    all.add(sought);
                    if (!(value instanceof TextValue)) {
                        typed.add(sought);
                    }
                    for (Words name : names) {
                        byFirstWord.put(name.stems().get(0), sought);
                        name.stems().forEach(stem -> byOpening.put(opening(stem), sought));
                    }
                }));
    }

    /** The objects that a sentence states and does not deny; of a predicate's that overlap, the longest. */
    List<Hit> in(Sentence sentence, ValueParser locale) {
        List<Hit> hits = new ArrayList<>();
        Words words = sentence.words();
        for (int i = 0; i < words.size(); i++) {
            for (Sought sought : byFirstWord.get(words.stems().get(i))) {
                for (Words name : sought.names()) {
                    if (words.slice(i, i + name.size()).equals(name)) {
                        hits.add(new Hit(sought, i, i + name.size()));
                    }
                }
            }
        }
        String text = sentence.text();
        for (Sought sought : typed) {
            for (Mention<? extends Value> mention : mentions(sought, text, locale)) {
                int start = Words.of(text.substring(0, mention.start())).size();
                hits.add(new Hit(
                        sought,
                        start,
                        start
                                + Words.of(text.substring(mention.start(), mention.end()))
                                        .size()));
            }
        }
        return hits.stream()
                .filter(hit -> !sentence.denies(hit.start()))
                .filter(hit -> hits.stream().noneMatch(other -> encloses(other, hit)))
                .toList();
    }

    /** The objects that one item of a field names: for each predicate, those that it names best. */
    Map<Sought, Likeness> named(Cells.Item item) {
        Words words = Words.of(Brackets.without(item.text()));
        Map<Sought, Likeness> found = new LinkedHashMap<>();
        List<Value> dates = typed.isEmpty() ? List.of() : item.dates();
        List<Value> numbers = typed.isEmpty() ? List.of() : item.numbers();
        // A bare year is a number, which a date proves too.
        typed.stream()
                .filter(sought -> Stream.concat(
                                dates.stream(), sought.value() instanceof DateValue ? Stream.empty() : numbers.stream())
                        .filter(stated -> !(stated instanceof DateValue) || !isMeasure(sought.value()))
                        .anyMatch(stated -> proves(stated, sought.value())))
                .forEach(sought -> found.put(sought, Likeness.SAME));
        words.stems().stream()
                .flatMap(stem -> byOpening.get(opening(stem)).stream())
                .distinct()
                .forEach(sought -> sought.names().stream()
                        .flatMap(name -> likeness(words, name).stream())
                        .min(Comparator.naturalOrder())
                        .ifPresent(likeness -> found.put(sought, likeness)));
        Map<String, Likeness> best = new HashMap<>();
        found.forEach((sought, likeness) -> best.merge(sought.predicate(), likeness, Comparators::min));
        found.entrySet()
                .removeIf(entry -> entry.getValue() != best.get(entry.getKey().predicate()));
        return found;
    }

    /** The item as an object of the predicate. Among numbers or dates, it is one that can be read as such. */
    Optional<String> asObject(Cells.Item item, String predicate) {
        List<Value> others = all.stream()
                .filter(sought -> sought.predicate().equals(predicate))
                .map(Sought::value)
                .toList();
        if (2 * others.stream().filter(TextValue.class::isInstance).count() > others.size()) {
            return Optional.of(item.text());
        }
        Stream<Value> dates =
                item.dates().stream().filter(date -> ((DateValue) date).precision() != DateValue.Precision.YEAR);
        Stream<Value> read = others.stream().anyMatch(DateValue.class::isInstance)
                ? item.dates().stream()
                : Stream.concat(dates, item.numbers().stream());
        return read.findFirst()
                .filter(value -> !isRange(value))
                .map(value -> value.equals(Triple.valueOf(item.text())) ? item.text() : written(value));
    }

    /** A round number keeps its exponent, which says how precise it is. */
    private static String written(Value value) {
        return value instanceof Quantity number
                ? (number.amount() + " " + number.unit().symbol()).strip()
                : value.label();
    }

    /** The objects that a stored value is. */
    List<Sought> equalTo(Value value, List<String> itsNames) {
        List<Words> names = itsNames.stream().map(Words::of).toList();
        return all.stream()
                .filter(sought -> sought.triple().object().equals(value.lexical())
                        || (sought.names().isEmpty()
                                ? proves(value, sought.value())
                                : !Collections.disjoint(sought.names(), names)))
                .toList();
    }

    private static Optional<Likeness> likeness(Words item, Words name) {
        if (item.isSame(name)) {
            return Optional.of(Likeness.SAME);
        }
        if (item.size() == 1 && name.size() == 1) {
            String stem = item.stems().get(0);
            String whole = name.stems().get(0);
            return Optional.of(Likeness.CLIPPED)
                    .filter(unused -> stem.length() >= SHORTEST_CLIPPING
                            && whole.length() >= stem.length() + LEAST_CLIPPED
                            && whole.startsWith(stem)
                            && whole.chars().allMatch(Character::isLetter));
        }
        return Optional.of(Likeness.SIMILAR).filter(unused -> item.jaccard(name) >= Words.SIMILAR);
    }

    private static List<? extends Mention<? extends Value>> mentions(Sought sought, String text, ValueParser locale) {
        List<? extends Mention<? extends Value>> stated =
                sought.value() instanceof DateValue ? locale.dates(text) : locale.quantities(text);
        return stated.stream()
                .filter(mention -> proves(mention.value(), sought.value()))
                .toList();
    }

    /** A day proves its year, but a year does not prove a day, nor a bare number a length, nor a range its middle. */
    private static boolean proves(Value stated, Value given) {
        Agreement agreement = Agreement.between(stated, given);
        boolean lacksUnit = stated instanceof Quantity && !isMeasure(stated) && isMeasure(given);
        return !lacksUnit
                && (!isRange(stated) || isRange(given))
                && (agreement == Agreement.EQUAL || agreement == Agreement.FINER);
    }

    private static boolean isMeasure(Value value) {
        return value instanceof Quantity number && !number.unit().isNone();
    }

    private static boolean isRange(Value value) {
        return value instanceof Quantity number && number.isWideRange();
    }

    private static boolean encloses(Hit outer, Hit inner) {
        return outer.sought().predicate().equals(inner.sought().predicate())
                && outer.start() <= inner.start()
                && inner.end() <= outer.end()
                && outer.end() - outer.start() > inner.end() - inner.start();
    }

    private static String opening(String stem) {
        return stem.substring(0, Math.min(stem.length(), SHORTEST_CLIPPING));
    }
}
