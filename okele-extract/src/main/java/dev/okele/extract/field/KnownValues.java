package dev.okele.extract.field;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.page.Field;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Identifiers;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.ShortNames;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One entity's values of one property, ready to be held against what a page says. Immutable and thread-safe. */
public final class KnownValues {
    /** How a value or a field stands to the known ones, from best to worst. */
    public enum Likeness {
        SAME,
        /** A short form of a known name, or a number within its rounding. */
        ALMOST,
        /** Counts and measures drift, sources differ on a year, and tables leave words out, without meaning another thing. */
        NEAR,
        OTHER,
        /** It has no value of the property's kind. */
        BLANK;

        public boolean isAtLeast(Likeness other) {
            return compareTo(other) <= 0;
        }
    }

    /** The shares of a known number by which another may miss it. */
    private static final double SAME_NUMBER = 0.01;

    static final double ROUNDED_NUMBER = 0.05;
    static final double NEAR_NUMBER = 0.2;

    /** How much of a field, and how many of the values, are compared word by word. */
    private static final int LONGEST_TEXT = 500;

    private static final int MAX_COMPARED = 30;
    private static final int LONGEST_DATE = 60;
    private static final char FIRST_OTHER_SCRIPT = '\u0590';

    private final Property property;
    private final KnowledgeBase kb;
    private final List<Value> values;
    private final double[] amounts;
    private final Set<String> ids = new HashSet<>();
    private final Set<String> keys = new HashSet<>();
    private final Supplier<Set<String>> shortForms;

    public KnownValues(Entity entity, Property property, KnowledgeBase kb) {
        this.property = property;
        this.kb = kb;
        List<Value> all = entity.values(property.id());
        this.values = all;
        this.amounts = all.stream()
                .filter(Quantity.class::isInstance)
                .mapToDouble(value -> ((Quantity) property.conform(value)
                                .filter(Quantity.class::isInstance)
                                .orElse(value))
                        .amount()
                        .doubleValue())
                .toArray();
        if (isWords()) {
            all.forEach(value -> {
                ids.add(value.lexical());
                keys.add(Agreement.key(value));
            });
        }
        this.shortForms = Suppliers.memoize(() -> all.stream()
                .limit(MAX_COMPARED)
                .flatMap(value -> ShortNames.of(value, property, kb).stream())
                .collect(Collectors.toSet()));
    }

    /** How many values a field is expected to give. */
    int expected() {
        return property.cardinality() == Cardinality.ONE ? 1 : values.size();
    }

    /** Compares a value that was read for the property. */
    public Likeness compare(Value value) {
        if (isWords()) {
            boolean isLinked = value instanceof EntityValue link && !link.isNew() && !link.isAddress();
            if (ids.contains(value.lexical()) || (!isLinked && keys.contains(Agreement.key(value)))) {
                return Likeness.SAME;
            }
            String words = ShortNames.spaced(value.label());
            return shortForms.get().contains(words)
                    ? Likeness.ALMOST
                    : overlapsKnown(words) ? Likeness.NEAR : Likeness.OTHER;
        }
        Likeness near = value instanceof Quantity number
                ? compare(number.amount().doubleValue(), number.resolution())
                : Likeness.OTHER;
        if (near != Likeness.OTHER || !(value instanceof Quantity)) {
            for (Value known : values) {
                if (property.compare(value, known).isCompatible()
                        && (near == Likeness.ALMOST || !(value instanceof Quantity))) {
                    return Likeness.SAME;
                }
            }
        }
        return near;
    }

    /** Compares an amount in the property's unit, in doubles, which is many times quicker. It is never the same. */
    public Likeness compare(double amount, double resolution) {
        Likeness best = Likeness.OTHER;
        for (double known : amounts) {
            double gap = Math.abs(amount - known);
            // As for years, the spread may be far less than the size.
            double size = Math.min(Math.abs(known), property.spread());
            if (gap <= Math.max(SAME_NUMBER * size, Math.min(resolution / 2, ROUNDED_NUMBER * Math.abs(known)))) {
                return Likeness.ALMOST;
            }
            best = gap <= NEAR_NUMBER * size ? Likeness.NEAR : best;
        }
        return best;
    }

    /**
     * Whether some words are a known name with words left out or added: "Puzzle" for "Tile puzzle game". A code is not,
     * since it shortens the entity's own name as readily.
     */
    private boolean overlapsKnown(String words) {
        return Names.hasLetter(words)
                && Iterables.any(
                        shortForms.get(),
                        known -> known.contains(words)
                                || (words.length() <= 2 * known.length() && words.contains(known)));
    }

    /** Whether a value is only a coarser form of a known one, as a year is of a day. */
    boolean isCoarse(Value value) {
        return !isWords() && values.stream().anyMatch(known -> property.compare(value, known) == Agreement.COARSER);
    }

    /** Compares all that a field says, cheaply: nothing is linked, and no reading is chosen. */
    public Likeness compare(Field field, ValueParser parser) {
        if (!Collections.disjoint(ids, field.links())) {
            return Likeness.SAME;
        }
        Likeness best = Likeness.BLANK;
        for (String name : field.names()) {
            String text = Ascii.truncate(name, LONGEST_TEXT, "");
            if (!parser.isPlaceholder(text)) {
                best = Comparators.min(
                        best,
                        switch (property.kind()) {
                            case QUANTITY -> compareNumbers(text, field, parser);
                            case DATE -> compareDates(text, parser);
                            case ENTITY, TEXT ->
                                hasInflected(text, parser.language())
                                        ? Likeness.ALMOST
                                        : compareWords(
                                                SchemaOrg.decode(field.key(), text)
                                                        .orElse(text),
                                                text,
                                                field);
                        });
            }
        }
        return best;
    }

    private Likeness compareNumbers(String text, Field field, ValueParser parser) {
        Likeness best = Likeness.BLANK;
        List<Quantity> stated = field.form().isDeclared()
                ? Lists.transform(
                        FigureReader.numbers(
                                text, field, new NumberLines(parser), ValueParser.Pick.WHOLE, Reading.Mark.PAGE, true),
                        Parse::value)
                : Lists.transform(parser.quantities(text), Mention::value);
        for (Quantity number : stated) {
            Quantity written = Heading.of(field.label()).applyTo(number).orElse(number);
            double amount = written.amount().doubleValue();
            // A knowledge base that names no unit has most likely the page's own or the base unit.
            best = Comparators.min(
                    best,
                    property.unit().isNone() || written.unit().isNone()
                            ? Comparators.min(
                                    compare(amount, 0),
                                    compare(amount * written.unit().factor(), 0))
                            : compare(written.amountIn(property.unit()), 0));
        }
        return best;
    }

    private Likeness compareDates(String text, ValueParser parser) {
        Likeness best = Likeness.BLANK;
        for (Parse<DateValue> stated : parser.parseDates(text, ValueParser.Pick.ONLY)) {
            boolean isNear = values.stream()
                    .anyMatch(known -> known instanceof DateValue date
                            && Math.abs(date.year() - stated.value().year()) <= 1);
            best = Comparators.min(
                    best, Comparators.min(compare(stated.value()), isNear ? Likeness.NEAR : Likeness.OTHER));
        }
        return best;
    }

    private Likeness compareWords(String decoded, String text, Field field) {
        String words = ShortNames.spaced(decoded);
        if (keys.contains(Identifiers.key(text))
                || keys.contains(NameKeys.key(decoded))
                || Iterables.any(shortForms.get(), words::contains)) {
            return Likeness.ALMOST;
        }
        for (Value known : Iterables.limit(values, MAX_COMPARED)) {
            // Markup names people in full, where a knowledge base may have a stage name.
            if (ShortNames.shortens(text, known.label())
                    || (field.form().isDeclared()
                            && !Collections.disjoint(Names.words(decoded), Names.words(known.label())))) {
                return Likeness.NEAR;
            }
        }
        return Likeness.OTHER;
    }

    /** A quick test of whether a text may give a known value. It spares most fields the reading of names and dates. */
    boolean mayBeIn(Sample sample, PropertyProfile profile) {
        if (profile.textType() != TextType.WORDS) {
            return profile.isBoolean()
                    ? sample.fields().stream().allMatch(field -> field.text().length() <= LONGEST_DATE)
                    : sample.read(Reading.Words.usual(property), profile).stream()
                            .anyMatch(stated -> compare(stated.value()) == Likeness.SAME);
        }
        for (Field field : sample.fields()) {
            String text = field.text();
            if ((field.form().isDeclared()
                            && compare(field, sample.page().values()).isAtLeast(Likeness.ALMOST))
                    || hasInflected(text, sample.page().language())
                    || isRespelled(text, profile)) {
                return true;
            }
            for (Value value : Iterables.limit(values, MAX_COMPARED)) {
                String name = value.label();
                if (value instanceof DateValue date
                        ? mayHaveYear(text, date)
                        : (ShortNames.mayBeAbbreviated(text)
                                        ? ShortNames.shortens(text, name)
                                        : !text.isEmpty() && name.contains(text))
                                || (text.length() == name.length() + 1
                                        && NameKeys.key(text).equals(NameKeys.key(name)))) {
                    return true;
                }
            }
        }
        return isWords()
                && (Iterables.any(shortForms.get(), sample.words()::contains) || overlapsKnown(sample.words()));
    }

    private boolean hasInflected(String text, Language language) {
        return property.kind() == Value.Kind.ENTITY
                && text.length() <= LONGEST_TEXT
                && Iterables.any(
                        Iterables.limit(values, MAX_COMPARED),
                        value -> !InflectedNames.find(text, value, kb, language, 1)
                                .isEmpty());
    }

    /** Other digits and other calendars do not show the year. */
    private static boolean mayHaveYear(String text, DateValue date) {
        return text.contains(Integer.toString(date.year() > 0 ? date.year() : 1 - date.year()))
                || ShortYears.isIn(text)
                || (Characters.hasDigit(text)
                        && text.length() <= LONGEST_DATE
                        && text.chars().anyMatch(c -> c >= FIRST_OTHER_SCRIPT && Character.isLetterOrDigit(c)));
    }

    private boolean isWords() {
        return property.kind() == Value.Kind.ENTITY || property.kind() == Value.Kind.TEXT;
    }

    /** The page may raise the digits that the known text has level. */
    private boolean isRespelled(String text, PropertyProfile profile) {
        String level = property.kind() == Value.Kind.TEXT ? profile.vocabulary().respell(text) : text;
        return !level.equals(text) && compare(Value.text(level)) == Likeness.SAME;
    }
}
