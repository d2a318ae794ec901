package dev.okele.core.enrich;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.statistics.Commonest;
import dev.okele.core.table.YearColumns;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out from the pages what a property's values are, where the schema does not say and the examples are too few to show it: their
 * kind, their unit, and whether an entity may have several.
 */
record ConventionFinder(List<ValueExtractor> extractors, Training training, List<Entity> sample) {
    private static final int ENTITIES_READ = 40;

    /** So many examples show that what they lack is rare. */
    private static final int ENOUGH_EXAMPLES = 30;

    /** Any field can be read as text, so a kind is taken if it reads this share of the fields that text does. */
    private static final double TYPED_SHARE = 0.6;

    /** Rounding moves such a number by at most half a percent. */
    private static final int LEAST_ROUNDED = 100;

    private static final Pattern CODE_START = Pattern.compile("0\\d\\d|\\+\\d\\d[\\d /-]{6}");
    private static final int SHORTEST_PLAIN_CODE = 8;

    /** Halves, thirds, quarters and eighths are taken as meant. */
    private static final String OUT_OF = "(?![1-7]/[2348]$)\\d+ ?/ ?\\d+";

    private static final Pattern OPEN_FRACTION = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}|" + OUT_OF);

    /** Among small numbers, "1.025" is a fraction too. */
    private static final Pattern OPEN_AMONG_SMALL = Pattern.compile("[1-9]\\d{0,2}[.,]\\d\\d0|" + OUT_OF);

    private static final int LEAST_LARGE = 100;

    /** {@code known} are all the entities that show the knowledge base's conventions. */
    Schema find(List<Entity> known) {
        Multiset<String> uses = HashMultiset.create();
        known.forEach(entity -> uses.addAll(entity.properties()));
        Map<String, Declaration> declared = Maps.uniqueIndex(training.kb().declarations(), Declaration::id);
        Function<Property, Declaration> declaration = property -> declared.getOrDefault(
                property.id(), Declaration.builder(property.id()).build());
        List<Property> unused = new ArrayList<>();
        List<Property> narrow = new ArrayList<>();
        for (Property property : training.schema().properties()) {
            int count = uses.count(property.id());
            if (count == 0) {
                unused.add(property);
            } else if (count < ENOUGH_EXAMPLES
                    && isNamed(property)
                    && property.cardinality() == Cardinality.ONE
                    && declaration.apply(property).cardinality() == Cardinality.UNKNOWN) {
                narrow.add(property);
            } else if (count < ENOUGH_EXAMPLES
                    && Datatypes.isWhole(property.datatype())
                    && isUntyped(declaration.apply(property))) {
                narrow.add(property);
            }
        }
        Schema found = training.schema().with(byLabels(unused, declaration)).with(byExamples(narrow));
        return found.with(training.hints().fields().stream()
                .filter(hint -> !hint.separator().isEmpty())
                .map(hint -> found.property(hint.property()))
                .filter(property -> declaration.apply(property).cardinality() == Cardinality.UNKNOWN)
                .map(property -> property.withCardinality(Cardinality.MANY))
                .toList());
    }

    private List<Property> byLabels(List<Property> unused, Function<Property, Declaration> declaration) {
        Predicate<Property> isUntyped = property -> isUntyped(declaration.apply(property));
        UnaryOperator<Property> ofNumbers = property -> property.withValues(
                Value.Kind.QUANTITY,
                Datatypes.DECIMAL,
                declaration.apply(property).statedUnit());
        UnaryOperator<Property> ofDates = property -> property.withValues(Value.Kind.DATE, Datatypes.DATE, Unit.NONE);
        List<Property> untyped = unused.stream().filter(isUntyped).toList();
        ListMultimap<String, Claim> asDeclared = read(
                extractors,
                List.of(),
                unused.stream()
                        .map(ConventionFinder::ofLists)
                        .map(ConventionFinder::inAnyUnit)
                        .toList());
        ListMultimap<String, Claim> asNumbers = read(
                extractors,
                List.of(),
                untyped.stream().map(ofNumbers).map(ConventionFinder::inAnyUnit).toList());
        ListMultimap<String, Claim> asDates =
                read(extractors, List.of(), untyped.stream().map(ofDates).toList());
        return unused.stream()
                .map(property -> {
                    List<Claim> plain = asDeclared.get(property.id());
                    List<Claim> numbers = asNumbers.get(property.id());
                    List<Claim> dates = asDates.get(property.id());
                    double needed = Math.max(1, TYPED_SHARE * places(plain));
                    if (!isUntyped.test(property)) {
                        return settle(property, plain);
                    }
                    if (!ofNumbers.apply(property).unit().isNone()) {
                        return settle(rounded(ofNumbers.apply(property), numbers), numbers);
                    }
                    if (places(dates.stream()
                                            .filter(claim ->
                                                    claim.value() instanceof DateValue date && date.month() > 0)
                                            .toList())
                                    >= needed
                            || areYears(property, numbers)) {
                        return settle(ofDates.apply(property), dates);
                    }
                    return places(numbers) >= needed && !areCodes(plain)
                            ? counted(settle(ofNumbers.apply(property), numbers), numbers)
                            : settle(property, plain);
                })
                .toList();
    }

    /** Lists and fractions, which a few examples lack by chance. An extractor reads lists unless the examples have only their first items. */
    private List<Property> byExamples(List<Property> narrow) {
        Set<String> ids = narrow.stream().map(Property::id).collect(Collectors.toSet());
        ListMultimap<String, Claim> asWidened = read(
                fieldReaders(),
                training.examples().stream()
                        .map(example -> example.keeping(ids))
                        .filter(example -> !example.facts().isEmpty())
                        .toList(),
                narrow.stream().map(ConventionFinder::widened).toList());
        return narrow.stream()
                .filter(property -> isNamed(property)
                        ? new ListEvidence(training, sample).isShownBy(asWidened.get(property.id()), property)
                        : haveFractions(asWidened.get(property.id())))
                .map(ConventionFinder::widened)
                .toList();
    }

    private static Property widened(Property property) {
        return isNamed(property)
                ? ofLists(property)
                : property.withValues(property.kind(), Datatypes.DECIMAL, property.unit());
    }

    /** Whether several entities have a number that rounding would clearly change. */
    private static boolean haveFractions(List<Claim> claims) {
        return claims.stream()
                        .filter(claim -> claim.confidence() > 0.5
                                && claim.value() instanceof Quantity number
                                && number.amount().stripTrailingZeros().scale() > 0
                                && number.amount().abs().doubleValue() < LEAST_ROUNDED)
                        .map(Claim::subject)
                        .distinct()
                        .count()
                > 1;
    }

    private static boolean isUntyped(Declaration declared) {
        return declared.ranges().isEmpty() && declared.datatype().isEmpty();
    }

    private List<ValueExtractor> fieldReaders() {
        return extractors.stream()
                .filter(ValueExtractor::learnsFromProvisionalFacts)
                .toList();
    }

    private static boolean isNamed(Property property) {
        return property.kind() == Value.Kind.ENTITY || property.kind() == Value.Kind.TEXT;
    }

    private static Property ofLists(Property property) {
        return isNamed(property) ? property.withCardinality(Cardinality.MANY) : property;
    }

    /** Where the pages that use its unit give only large whole numbers, a converted one gets no fraction either. */
    private static Property rounded(Property property, List<Claim> claims) {
        List<BigDecimal> amounts = claims.stream()
                .flatMap(claim -> claim.value() instanceof Quantity number ? Stream.of(number.amount()) : null)
                .toList();
        long whole = amounts.stream().filter(amount -> amount.scale() <= 0).count();
        return !property.unit().isMoney()
                        && 2 * whole > amounts.size()
                        && amounts.stream().allMatch(amount -> amount.abs().doubleValue() >= LEAST_ROUNDED)
                ? property.withValues(property.kind(), Datatypes.INTEGER, property.unit())
                : property;
    }

    /** Among counts, "3.500" and "3/5" are no fractions. Any other number with one shows that they are not counts. */
    private static Property counted(Property property, List<Claim> claims) {
        List<String> fractions = claims.stream()
                .filter(claim -> claim.value() instanceof Quantity number
                        && number.amount().scale() > 0)
                .map(claim -> claim.evidence().map(Evidence::stated).orElse(""))
                .toList();
        boolean hasLarge = claims.stream()
                .anyMatch(claim -> claim.value() instanceof Quantity number
                        && number.amount().scale() <= 0
                        && number.amount().doubleValue() >= LEAST_LARGE);
        return property.unit().isNone()
                        && !fractions.isEmpty()
                        && 2 * fractions.size() < claims.size()
                        && fractions.stream().allMatch((hasLarge ? OPEN_FRACTION : OPEN_AMONG_SMALL).asMatchPredicate())
                ? property.withValues(property.kind(), Datatypes.INTEGER, property.unit())
                : property;
    }

    private static Property inAnyUnit(Property property) {
        return property.kind() == Value.Kind.QUANTITY && property.unit().isNone()
                ? property.withValues(property.kind(), Datatypes.ANY_MEASURE, Unit.NONE)
                : property;
    }

    /** Four digits are a year only under a name that speaks of a time, or with the word for a year. */
    private static boolean areYears(Property property, List<Claim> numbers) {
        List<String> texts = numbers.stream()
                .map(claim -> claim.value().lexical())
                .distinct()
                .toList();
        // A stray such as 0 does not make numbers of the others.
        List<String> ofFourDigits =
                texts.stream().filter(text -> text.length() == 4).toList();
        boolean haveYearSign = !numbers.isEmpty()
                && numbers.stream()
                        .allMatch(claim -> claim.value() instanceof Quantity number
                                && number.unit().equals(Unit.of("yr")));
        return YearColumns.isOne(
                haveYearSign || Languages.anyHas(WordList.DATE_WORDS, Names.words(property.label()))
                        ? "year"
                        : property.label(),
                ofFourDigits.size() >= TYPED_SHARE * texts.size() ? ofFourDigits : texts);
    }

    /** A number has no leading zero or plus sign, and those of many digits differ in length. */
    private static boolean areCodes(List<Claim> texts) {
        List<String> stated =
                texts.stream().map(claim -> claim.value().label()).distinct().toList();
        return stated.stream().anyMatch(text -> CODE_START.matcher(text).lookingAt())
                || (stated.size() > 1
                        && stated.stream()
                                .allMatch(text -> text.length() == stated.get(0).length()
                                        && text.length() >= SHORTEST_PLAIN_CODE
                                        && text.chars().allMatch(Character::isDigit)));
    }

    /** What the sample's pages give for some properties, if they are as guessed. */
    private ListMultimap<String, Claim> read(
            List<ValueExtractor> readers, List<Entity> examples, List<Property> guesses) {
        ListMultimap<String, Claim> claims = ArrayListMultimap.create();
        if (!guesses.isEmpty()) {
            Training guessing =
                    training.withExamples(examples).withSchema(training.schema().with(guesses));
            List<ValueExtractor.Model> models =
                    readers.stream().map(extractor -> extractor.learn(guessing)).toList();
            training.workers()
                    .forEach(
                            Iterables.limit(sample, ENTITIES_READ),
                            entity -> {
                                Request request = new Request(
                                        entity, guesses, training.regions().apply(entity));
                                return EntityFailures.orNothing(() -> models.stream()
                                        .flatMap(model -> model.extract(request).stream())
                                        .toList());
                            },
                            read -> read.forEach(claim -> claims.put(claim.property(), claim)));
        }
        return claims;
    }

    private static long places(List<Claim> claims) {
        return claims.stream()
                .map(claim -> List.of(claim.subject(), claim.voice()))
                .distinct()
                .count();
    }

    private Property settle(Property property, List<Claim> claims) {
        Property settled = property;
        if (property.kind() == Value.Kind.QUANTITY && property.unit().isNone()) {
            List<Unit> units = Lists.transform(
                    claims, claim -> claim.value() instanceof Quantity number ? number.unit() : Unit.NONE);
            settled = property.withValues(property.kind(), property.datatype(), Commonest.of(units, Unit.NONE));
        }
        // A sentence may name only some of the values.
        Set<String> readers = fieldReaders().stream().map(ValueExtractor::name).collect(Collectors.toSet());
        List<Claim> ofFields = claims.stream()
                .filter(claim -> readers.contains(claim.source().path().get(0)))
                .toList();
        return property.cardinality() != Cardinality.UNKNOWN
                ? settled
                : settled.withCardinality(
                        isNamed(property)
                                        && (ofFields.isEmpty()
                                                || new ListEvidence(training, sample).isShownBy(ofFields, property))
                                ? Cardinality.MANY
                                : Cardinality.ONE);
    }
}
