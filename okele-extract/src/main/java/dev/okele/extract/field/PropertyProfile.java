package dev.okele.extract.field;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Collections2;
import com.google.common.collect.ListMultimap;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Expected;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.QuantityReader;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.ShortNames;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the examples' values of one property are like. */
public final class PropertyProfile {
    private static final int MIN_FOR_RANGE = 3;

    /** Long-tail entities are the small ones, so their numbers may lie this many times beyond the known ones. */
    private static final int LEEWAY = 10;

    /** The same, where the size of a number is all that tells its unit. */
    private static final int UNIT_LEEWAY = 5;

    /** Every reading and fold asks of the same texts. */
    private static final BoundedMemo<String, Boolean> FIGURES =
            new BoundedMemo<>(500_000, (text, is) -> 50 + text.length(), PropertyProfile::readsAsFigure);

    private final Property property;
    private final List<Entity> users;
    private final KnowledgeBase kb;
    private final Supplier<Vocabulary> vocabulary;
    private final Supplier<Map<String, Optional<Value>>> byShortName;
    private final LoadingCache<Entity, KnownValues> known;

    /** Sorted, and without their signs. */
    private final double[] sizes;

    private final boolean hasWords;
    private final boolean hasFigures;

    private final List<Value> values;
    private final Supplier<TextType> textType;
    private final Supplier<Optional<Integer>> centralYear;
    private final Expected expected;
    private final ConcurrentMap<Unit, List<Conversion>> conversions = new ConcurrentHashMap<>();
    private final List<String> nameWords;

    /** Sorted, and with their signs. */
    private final double[] amounts;

    /** {@code users} are the examples that have the property. */
    PropertyProfile(Property property, List<Entity> users, KnowledgeBase kb) {
        this.property = property;
        this.users = users;
        nameWords = Names.words(String.join(" ", property.names()));
        this.kb = kb;
        List<Value> values = users.stream()
                .flatMap(user -> user.values(property.id()).stream())
                .toList();
        vocabulary = Suppliers.memoize(() -> new Vocabulary(property, users, kb));
        byShortName = Suppliers.memoize(() -> byShortName(property, values));
        known = CacheBuilder.newBuilder()
                .weakKeys()
                .build(CacheLoader.from(entity -> new KnownValues(entity, property, kb)));
        this.values = values;
        centralYear = Suppliers.memoize(() -> ShortYears.centre(values));
        textType = Suppliers.memoize(() -> TextType.of(property, values));
        amounts = values.stream()
                .flatMap(value -> value instanceof Quantity ? property.conform(value).stream() : Stream.empty())
                .filter(Quantity.class::isInstance)
                .mapToDouble(value -> ((Quantity) value).amount().doubleValue())
                .sorted()
                .toArray();
        sizes = Arrays.stream(amounts).map(Math::abs).sorted().toArray();
        boolean isPrice = isPrice(property);
        expected = new Expected(
                isPrice ? Currencies.ANY : property.unit(),
                !isPrice && property.unit().isNone() && Datatypes.isWhole(property.datatype()));
        boolean isText = property.kind() == Value.Kind.TEXT;
        long figures = values.stream()
                .filter(value -> isText && isFigure(value.label()))
                .count();
        hasWords = !isText || values.isEmpty() || 10 * figures < 9L * values.size();
        hasFigures = isText && 10 * figures >= values.size();
    }

    /** A profile for each property of the schema, by id, made when it is first asked for. */
    public static Function<String, PropertyProfile> allOf(Training training) {
        ListMultimap<String, Entity> users = ArrayListMultimap.create();
        training.examples().forEach(example -> example.properties().forEach(id -> users.put(id, example)));
        Schema schema = training.schema();
        KnowledgeBase kb = training.kb();
        ConcurrentMap<String, PropertyProfile> made = new ConcurrentHashMap<>();
        return id -> made.computeIfAbsent(
                id, unused -> new PropertyProfile(schema.property(id), List.copyOf(users.get(id)), kb));
    }

    public Property property() {
        return property;
    }

    List<Entity> users() {
        return users;
    }

    KnowledgeBase kb() {
        return kb;
    }

    Vocabulary vocabulary() {
        return vocabulary.get();
    }

    KnownValues valuesOf(Entity entity) {
        return known.getUnchecked(entity);
    }

    /** Whether an example has this value, or the knowledge base an entity of this name. */
    public boolean isKnownName(String text) {
        return vocabulary().find(text).isPresent() || !kb.named(text).isEmpty();
    }

    List<Value> known() {
        return values;
    }

    TextType textType() {
        return textType.get();
    }

    /** Whether its name says that it is money, and nothing names the currency. */
    static boolean isPrice(Property property) {
        return property.unit().isNone()
                && property.kind() == Value.Kind.QUANTITY
                && Languages.anyHas(WordList.MONEY_WORDS, Names.words(String.join(" ", property.names())));
    }

    boolean isPrice() {
        return expected.unit().equals(Currencies.ANY);
    }

    boolean isBoolean() {
        return textType() == TextType.BOOLEAN;
    }

    /** What its numbers are due to be, under a heading. */
    Expected expected(Heading heading) {
        return expected.unit().isNone() && !heading.unit().isNone() ? new Expected(heading.unit(), false) : expected;
    }

    /** See {@link Conversion#candidates}. */
    List<Conversion> conversionsFrom(Unit stated) {
        return conversions.computeIfAbsent(stated, unit -> Conversion.candidates(property, unit));
    }

    List<String> nameWords() {
        return nameWords;
    }

    /** Whether a number has a known one's sign, and is near their sizes; false if too few are known. */
    boolean isInRange(Value value) {
        if (!(value instanceof Quantity number) || amounts.length < MIN_FOR_RANGE) {
            return false;
        }
        int sign = number.amount().signum();
        return (sign < 0 ? amounts[0] < 0 : amounts[amounts.length - 1] > 0)
                && 2 * size(number) >= sizes[0]
                && size(number) <= 2 * sizes[sizes.length - 1];
    }

    /** Whether it is a zero that lies well below the least known numbers, by their size or by the gaps between them. */
    boolean isUnlikelyZero(Value value) {
        if (!(value instanceof Quantity number)
                || number.amount().signum() != 0
                || amounts.length < MIN_FOR_RANGE
                || amounts[0] <= 0) {
            return false;
        }
        double[] least =
                Arrays.stream(amounts).distinct().limit(MIN_FOR_RANGE + 1).toArray();
        return least[0] >= LEEWAY * LEEWAY
                || (least.length > 1
                        && least[0] > MIN_FOR_RANGE * (least[least.length - 1] - least[0]) / (least.length - 1)
                        && least[0] > 1);
    }

    /** The middle of the known dates; empty unless nearly all lie within one century, so that two digits tell a year. */
    Optional<Integer> centralYear() {
        return centralYear.get();
    }

    /** Whether a text is like the known ones: a date is no name, and a word no postcode. */
    boolean mayBe(String text) {
        // A code with a word's start, such as "B-12", may be either.
        return isFigure(text)
                ? hasFigures
                        || (Character.isLetter(text.charAt(0))
                                && DateReader.ENGLISH.read(text).isEmpty())
                : hasWords;
    }

    /** The known "Velmic language" for a new "Velmic", and the known "Fells" for "The Fells". */
    Stated completed(Stated stated) {
        return stated.value() instanceof EntityValue link && link.isNew()
                ? new Stated(
                        byShortName
                                .get()
                                .getOrDefault(NameKeys.key(link.label()), Optional.empty())
                                .orElse(link),
                        stated.text())
                : stated;
    }

    /** Whether the middle one of these numbers is of a size that the property can have; true if too few are known. */
    boolean isPlausible(List<Value> numbers) {
        if (sizes.length < MIN_FOR_RANGE) {
            return true;
        }
        double size = median(numbers);
        // A handful of examples show little of the range.
        double leeway = LEEWAY * Math.max(1, 30.0 / sizes.length);
        return size >= sizes[0] / leeway && size <= sizes[sizes.length - 1] * leeway;
    }

    /** Whether it is near the bulk of the known numbers; false if too few are known. */
    boolean isTypical(List<Value> numbers) {
        double size = median(numbers);
        return sizes.length >= MIN_FOR_RANGE
                && size >= sizes[sizes.length / 10] / UNIT_LEEWAY
                && size <= sizes[sizes.length - 1 - sizes.length / 10] * UNIT_LEEWAY;
    }

    /** Whether it is far above the bulk of the known numbers, and its hundredth is not below them; false if too few are known. */
    boolean suggestsHundredths(List<Value> numbers) {
        double size = median(numbers);
        return sizes.length >= MIN_FOR_RANGE
                && size > sizes[sizes.length - 1 - sizes.length / 10] * UNIT_LEEWAY
                && size / 100 >= sizes[0] / UNIT_LEEWAY;
    }

    private static double median(List<Value> numbers) {
        double[] sorted = numbers.stream()
                .mapToDouble(number -> size((Quantity) number))
                .sorted()
                .toArray();
        return sorted.length == 0 ? Double.NaN : sorted[sorted.length / 2];
    }

    private static double size(Quantity number) {
        return Math.abs(number.amount().doubleValue());
    }

    private static boolean isFigure(String text) {
        return Characters.hasDigit(text) && FIGURES.get(text);
    }

    private static boolean readsAsFigure(String text) {
        return text.chars().filter(Character::isDigit).count()
                        >= text.chars().filter(Character::isLetter).count()
                || QuantityReader.DECIMAL_POINT.read(text).isPresent()
                || DateReader.ENGLISH.findAll(text).stream()
                        .anyMatch(date -> date.value().month() > 0);
    }

    /** Values without the property's own word, or the last words that many of them have. Empty for a name that several share. */
    private static Map<String, Optional<Value>> byShortName(Property property, List<Value> values) {
        Set<Value> distinct = new LinkedHashSet<>(values);
        Set<String> common = NameKeys.commonWords(Collections2.transform(distinct, Value::label));
        Map<String, Optional<Value>> found = new HashMap<>();
        for (Value value : distinct) {
            List<String> words = NameKeys.parts(value.label());
            Set<String> keys = new HashSet<>(Set.of(NameKeys.key(ShortNames.withoutOwnWord(value.label(), property))));
            for (int end = words.size() - 1; end > 0 && common.contains(words.get(end)); end--) {
                keys.add(NameKeys.key(String.join(" ", words.subList(0, end))));
            }
            keys.forEach(key -> found.merge(key, Optional.of(value), (first, next) -> Optional.empty()));
        }
        return found;
    }
}
