package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Unit;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a question's objects in fields, sentences and stored values, in a time that does not grow with their number. Thread-safe. */
final class ObjectMatcher {
    /** How many words before an object a negation may stand. */
    private static final int NEGATION_REACH = 4;

    private static final int ROUND_ZEROS = 3;

    /** Fewer digits, with no separator or unit, may be a postcode or a serial number, which nobody rounds. */
    private static final int LONGEST_CODE = 7;

    /** Rounding to one digit changes an amount too much to prove it: 1.4 million is not "1 million". */
    private static final double MOST_ROUNDING = 0.1;

    /** An amount of at least this many times its resolution has three digits. */
    private static final int THREE_DIGITS = 100;

    /** How many of a predicate's given objects each value is held against for what no index finds, such as an abbreviation. */
    private static final int GIVEN_COMPARED = 5;

    /** An object in a text, from word {@code start} up to word {@code end}. */
    record Occurrence(Triple triple, int start, int end) {}

    /** How a field's value names an object, from best to worst. */
    enum ObjectFit {
        SAME("", "", true),
        /** The page has fewer digits than the object, but enough to tell it from other amounts. */
        ROUNDED(", rounded", "page is less precise", true),
        /** The page has the number, but not its unit. */
        UNITLESS(", no unit", "unit is not stated", true),
        SIMILAR(", similar object", "object is similar", false),
        /** It proves nothing, but may be the same value: a year for a day, a measure within 1%, or an abbreviation. */
        COMPATIBLE("", "", false);

        final String note;
        final String feature;

        /** Whether it shows that the field has the predicate's objects. */
        final boolean teaches;

        ObjectFit(String note, String feature, boolean teaches) {
            this.note = note;
            this.feature = feature;
            this.teaches = teaches;
        }
    }

    private record GivenName(Triple triple, LooseMatch.NameForms forms) {}

    private record TypedObject(Triple triple, Value value) {}

    private final Map<Triple, List<String>> names = new LinkedHashMap<>();
    private final ConcurrentMap<Language, NameIndex> nameIndexes = new ConcurrentHashMap<>();
    private final ListMultimap<String, Triple> byObject = ArrayListMultimap.create();
    private final Map<String, ObjectType> types = new HashMap<>();
    private final SetMultimap<String, Unit> units = HashMultimap.create();
    private final ListMultimap<String, GivenName> givenNames = ArrayListMultimap.create();
    private final ListMultimap<String, TypedObject> givenAmounts = ArrayListMultimap.create();
    private final ValueIndex<TypedObject> typed;
    private final boolean hasTyped;
    private final Set<Triple> given;

    ObjectMatcher(Question question, Vertical vertical) {
        given = question.given();
        PredicateMatcher predicates = PredicateMatcher.of(vertical);
        List<TypedObject> numbersAndDates = new ArrayList<>();
        List<ValueParser> parsers = question.regions().stream()
                .map(region -> region.page().content().values())
                .toList();
        question.objects().forEach((predicate, objects) -> {
            Multiset<ObjectType> ofGiven = TreeMultiset.create();
            Multiset<ObjectType> ofAll = TreeMultiset.create();
            for (String object : objects) {
                Triple triple = new Triple(question.subject(), predicate, object);
                List<Value> readings = read(triple, parsers);
                Value value = readings.get(0);
                boolean isGiven = given.contains(triple);
                ofAll.add(ObjectType.of(value));
                ofGiven.add(ObjectType.of(value), isGiven ? 1 : 0);
                byObject.put(object, triple);
                if (triple.value() instanceof TextValue) {
                    names.put(triple, vertical.names(object));
                }
                if (!(value instanceof TextValue)) {
                    readings.forEach(reading -> numbersAndDates.add(new TypedObject(
                            triple, reading instanceof Quantity number ? asRounded(number, object) : reading)));
                } else if (isGiven && givenNames.get(predicate).size() < GIVEN_COMPARED) {
                    givenNames.put(predicate, new GivenName(triple, LooseMatch.NameForms.of(object)));
                }
                if (value instanceof Quantity number) {
                    units.put(predicate, number.unit());
                    if (isGiven && givenAmounts.get(predicate).size() < GIVEN_COMPARED) {
                        givenAmounts.put(
                                predicate,
                                new TypedObject(
                                        triple,
                                        isMeasure(number)
                                                ? predicates
                                                        .property(predicate, Value.Kind.QUANTITY)
                                                        .withTolerance(number)
                                                : number));
                    }
                }
            }
            Multiset<ObjectType> counts = ofGiven.isEmpty() ? ofAll : ofGiven;
            types.put(
                    predicate,
                    counts.elementSet().stream()
                            .max(Comparator.comparingInt(counts::count))
                            .orElse(ObjectType.NAME));
        });
        typed = new ValueIndex<>(numbersAndDates, TypedObject::value);
        hasTyped = !numbersAndDates.isEmpty();
    }

    /** An object may write its date, unit or separators in the language of the subject's pages, so "1.234" has two readings. */
    private static List<Value> read(Triple triple, List<ValueParser> parsers) {
        Value value = triple.value();
        String text = triple.object();
        boolean isOpen = value instanceof TextValue
                || (value instanceof Quantity && CharMatcher.anyOf(".,").matchesAnyOf(text));
        if (!isOpen || !Characters.hasDigit(text) || text.startsWith("0")) {
            return List.of(value);
        }
        return parsers.stream()
                .filter(parser -> !parser.language().equals(Languages.usual()))
                .flatMap(parser -> Stream.<Parse<? extends Value>>concat(
                        parser.parseDates(text, ValueParser.Pick.WHOLE).stream(),
                        parser.parseQuantities(text, ValueParser.Pick.WHOLE).stream()))
                .filter(parse -> parse.isPicked() && parse.leftovers().isEmpty())
                .<Value>map(Parse::value)
                .findFirst()
                .map(local -> value instanceof TextValue
                        ? List.of(local)
                        : local instanceof Quantity && !local.equals(value) ? List.of(value, local) : List.of(value))
                .orElse(List.of(value));
    }

    /** The zeros of 5,400,000 stand for digits that were rounded away.  */
    private static Quantity asRounded(Quantity number, String written) {
        boolean mayBeCode =
                written.length() < LONGEST_CODE && CharMatcher.inRange('0', '9').matchesAllOf(written);
        return mayBeCode ? number : LooseMatch.rounded(number, ROUND_ZEROS);
    }

    /** What most of a predicate's objects are. */
    ObjectType type(String predicate) {
        return requireNonNull(types.get(predicate));
    }

    /** The triples that have this object, under any predicate. */
    List<Triple> withObject(String object) {
        return byObject.get(object);
    }

    /** The objects that a sentence states and does not deny, in order; of a predicate's that overlap, the longest. */
    List<Occurrence> in(Stems words, ValueParser parser) {
        List<Occurrence> found = nameIndex(words.language()).in(words);
        if (hasTyped && Characters.hasDigit(words.text())) {
            for (Mention<? extends Value> stated :
                    Iterables.concat(parser.dates(words.text()), parser.quantities(words.text()))) {
                provenBy(stated.value())
                        .filter(object ->
                                object.value().kind() == stated.value().kind())
                        .forEach(object -> found.add(new Occurrence(
                                object.triple(), words.countBefore(stated.start()), words.countBefore(stated.end()))));
            }
        }
        return found.isEmpty()
                ? found
                : outermost(found).stream()
                        .filter(one -> one.start() < one.end()
                                && !words.hasAny(WordList.NEGATIONS, one.start() - NEGATION_REACH, one.start()))
                        .toList();
    }

    /** The objects that one value of a field names: for each predicate, those that it names best. */
    Map<Triple, ObjectFit> named(FieldValue value) {
        NameIndex index = nameIndex(value.page().content().language());
        Map<Triple, ObjectFit> found = new LinkedHashMap<>();
        if (hasTyped
                && value.isItem()
                && !(value.dates().isEmpty() && value.numbers().isEmpty())) {
            for (Value stated : Iterables.concat(value.dates(), value.numbers())) {
                // A bare year is a number, which a date proves too.
                typed.compatibleWith(stated).stream()
                        .filter(object -> stated instanceof DateValue
                                ? !isMeasure(object.value())
                                : object.value() instanceof Quantity)
                        .forEach(object -> found.merge(object.triple(), fit(stated, object.value()), Comparators::min));
            }

            // Nobody rounds a year.
            givenAmounts.values().stream()
                    .filter(object -> !ObjectType.isYear(object.triple().object()) || !ObjectType.hasYear(value.text()))
                    .filter(object -> value.numbers().stream()
                            .anyMatch(number -> LooseMatch.ofAmounts((Quantity) number, (Quantity) object.value())))
                    .forEach(object -> found.putIfAbsent(object.triple(), ObjectFit.COMPATIBLE));
        }
        if (!names.isEmpty()) {
            value.spellings()
                    .forEach(text -> index.exactly(text)
                            .forEach(triple -> found.put(
                                    triple,
                                    value.text().endsWith("?")
                                                    && !triple.object().endsWith("?")
                                            ? ObjectFit.COMPATIBLE
                                            : ObjectFit.SAME)));
        }
        if (!names.isEmpty() && value.isItem()) {
            Set<String> answered =
                    found.keySet().stream().map(Triple::predicate).collect(Collectors.toSet());
            index.similar(value.text()).stream()
                    .filter(triple -> !answered.contains(triple.predicate()))
                    .forEach(triple -> found.put(triple, ObjectFit.SIMILAR));
            // That a common object is the value itself does not show that a given one is something else.
            Set<String> settled = found.keySet().stream()
                    .filter(triple -> found.get(triple) == ObjectFit.SAME && given.contains(triple))
                    .map(Triple::predicate)
                    .collect(Collectors.toSet());
            LooseMatch.NameForms stated = LooseMatch.NameForms.of(value.text());
            givenNames.values().stream()
                    .filter(name -> !settled.contains(name.triple().predicate())
                            && LooseMatch.ofNames(
                                    stated, name.forms(), value.page().content().language()))
                    .forEach(name -> found.putIfAbsent(name.triple(), ObjectFit.COMPATIBLE));
        }
        return found;
    }

    /** The objects that a stored value is. */
    Set<Triple> equalTo(Value value, List<String> itsNames) {
        Set<Triple> found = new LinkedHashSet<>(byObject.get(value.lexical()));
        provenBy(value).forEach(object -> found.add(object.triple()));
        itsNames.forEach(name -> found.addAll(nameIndex(Languages.usual()).exactly(name)));
        return found;
    }

    /** Those items of a field that could be objects of the predicate, each in the form of one. */
    Map<FieldValue, String> valuesFor(String predicate, RecordField field) {
        Map<FieldValue, String> values = new LinkedHashMap<>();
        for (FieldValue value : field.values()) {
            String object = value.isItem() ? asObject(value, predicate).orElse(null) : null;
            if (object != null) {
                values.put(value, object);
            }
        }
        return values;
    }

    private Optional<String> asObject(FieldValue value, String predicate) {
        ObjectType type = type(predicate);
        if (type == ObjectType.NAME) {
            return value.name();
        }
        if (value.dates().isEmpty() && value.numbers().isEmpty()) {
            return Optional.empty();
        }
        Stream<Value> dates = value.dates().stream()
                .filter(date -> type == ObjectType.DATE || ((DateValue) date).precision() != DateValue.Precision.YEAR);
        Stream<Value> numbers = value.numbers().stream()
                .filter(number -> !isRange(number) && isComparable(((Quantity) number).unit(), predicate));
        Stream<Value> read = switch (type) {
            case DATE -> dates;
            case YEAR ->
                Stream.concat(dates.map(date -> ((DateValue) date).truncatedTo(DateValue.Precision.YEAR)), numbers);
            default -> dates.findAny().isPresent() ? Stream.empty() : numbers;
        };
        String bare = Brackets.without(value.text());
        return read.findFirst().map(first -> first.equals(Triple.valueOf(bare)) ? bare : first.label());
    }

    private boolean isComparable(Unit unit, String predicate) {
        return unit.isNone()
                || units.get(predicate).stream().anyMatch(other -> other.isNone() || unit.isConvertibleTo(other));
    }

    /** False for a bare number where the predicate's objects have a unit, and the other way round. */
    boolean hasLikeUnit(String predicate, String object) {
        return !(Triple.valueOf(object) instanceof Quantity number)
                || type(predicate) == ObjectType.DATE
                || units.get(predicate).stream()
                        .anyMatch(unit -> unit.isNone() == number.unit().isNone());
    }

    private NameIndex nameIndex(Language language) {
        NameIndex known = nameIndexes.get(language);
        return known != null ? known : nameIndexes.computeIfAbsent(language, unused -> new NameIndex(names, language));
    }

    private Stream<TypedObject> provenBy(Value stated) {
        return typed.compatibleWith(stated).stream()
                .filter(object -> fit(stated, object.value()).compareTo(ObjectFit.ROUNDED) <= 0);
    }

    /** For values that agree. A day proves its year, but a year does not prove a day, nor a range its middle. */
    private static ObjectFit fit(Value stated, Value given) {
        boolean isCoarser = Agreement.between(stated, given) == Agreement.COARSER;
        boolean hasDigits = stated instanceof Quantity number
                && number.amount().abs().doubleValue() >= THREE_DIGITS * number.resolution();
        boolean isFarOff = stated instanceof Quantity exact
                && given instanceof Quantity round
                && !isRange(round)
                && Math.abs(exact.amountIn(round.unit()) / round.amount().doubleValue() - 1) > MOST_ROUNDING;
        if ((isRange(stated) && !isRange(given)) || (isCoarser && !hasDigits) || isFarOff) {
            return ObjectFit.COMPATIBLE;
        }
        if (stated instanceof Quantity && !isMeasure(stated) && isMeasure(given)) {
            return ObjectFit.UNITLESS;
        }
        return isCoarser ? ObjectFit.ROUNDED : ObjectFit.SAME;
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

    private static boolean isMeasure(Value value) {
        return value instanceof Quantity number && !number.unit().isNone();
    }

    private static boolean isRange(Value value) {
        return value instanceof Quantity number && number.isWideRange();
    }
}
