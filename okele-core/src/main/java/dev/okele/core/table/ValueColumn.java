package dev.okele.core.table;

import dev.okele.core.InputException;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Identifiers;
import dev.okele.core.value.Names;
import dev.okele.core.value.Notation;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.QuantityReader;
import dev.okele.core.value.Unit;
import dev.okele.core.value.UnitReader;
import dev.okele.core.value.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Types the cells of one column or predicate: as dates, numbers, IRIs or text. What one cell leaves open, the others
 * settle: whether {@code 1913} is a year, and how {@code 1,234} and {@code 01/02/2024} are read. Immutable.
 */
public final class ValueColumn implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(ValueColumn.class);
    private static final Pattern IRI = Pattern.compile("(?:[a-z][a-z0-9+.-]*://|urn:)\\S+");
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d{0,40})(?:\\.\\d{1,40})?");
    private static final Pattern BARE_NUMBER = Pattern.compile("[-+−]?[\\d.,'’\\h]+(?:[eE][-+]?\\d+)?");

    /** A cell that starts with a word is a date that ends in its year, or an amount after its currency. */
    private static final Pattern AFTER_WORD = Pattern.compile(
            "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|a\\.?d\\b).*|.{3,24}\\b\\d{4}\\.?|[A-Z]{1,3}\\p{Sc}.*|[A-Z]{3} ?\\d.*|v\\d.*|PT?\\d.*");

    private static final Pattern VERSION = Pattern.compile("v?\\d++(?:\\.\\d++){2,}(?:[-+].*)?|v\\d++\\.\\d++");
    private static final Pattern YEAR = Pattern.compile("\\d{3,4}");

    /** Leading zeros and inner hyphens make an identifier, such as a postcode or a telephone number. */
    private static final Pattern IDENTIFIER = Pattern.compile("0\\d.*|\\d+-\\d+");

    private static final Pattern TIME_OF_DAY = Pattern.compile(".*[T ](?!00:00(?::00(?:\\.0+)?)?Z?$)\\d\\d:\\d\\d.*");
    private static final Pattern DAY_OR_MONTH_FIRST =
            Pattern.compile("(?:0?[1-9]|1[0-2])([-/])(?:0?[1-9]|1[0-2])\\1\\d{4}");
    private static final Pattern WITHOUT_CENTURY = Pattern.compile("\\d\\d?/\\d\\d?/\\d\\d");
    private static final Pattern COMMA_EITHER_WAY = Pattern.compile("-?[1-9]\\d{0,2},\\d{3}(?:\\h?[^\\d.,].*)?");

    /** No date or measure is longer, and most text that is would only waste the readers' time. */
    private static final int MAX_TYPED_LENGTH = 64;

    /** Among so many numbers, a cell such as 1.2.3 is a slip of the pen, and does not make them versions. */
    private static final int NUMBERS_PER_VERSION = 10;

    /** What most of a column's cells are. */
    private enum Kind {
        NUMBERS_OR_DATES,
        /** Versions or long codes, which only look like numbers. */
        VERSIONS,
        /** Among which "+" stands, so that "-" is a value too. */
        SIGNS,
        TEXT
    }

    /**
     * What the cells settle. It is sent to another machine in place of the readers.
     *
     * @param commaLead how many more cells prove a decimal comma than a decimal point
     * @param languages those that its months may be in; none for English
     */
    private record Settled(DateReader.Order order, long commaLead, boolean hasYears, Kind kind, List<Locale> languages)
            implements Serializable {
        Settled withYears(boolean has) {
            return new Settled(order, commaLead, has, kind, languages);
        }

        private Object readResolve() {
            return new ValueColumn(this);
        }
    }

    private final Settled settled;
    private final List<DateReader> dates;
    private final QuantityReader numbers;

    private ValueColumn(Settled settled) {
        this.settled = settled;
        this.dates = settled.languages.isEmpty()
                ? List.of(DateReader.ENGLISH.withOrder(settled.order))
                : settled.languages.stream()
                        .map(language -> DateReader.of(language).withOrder(settled.order))
                        .toList();
        this.numbers = new QuantityReader(settled.commaLead > 0);
    }

    private Object writeReplace() {
        return settled;
    }

    /** The column that has these different cells, or their {@link #standIn}s. */
    public static ValueColumn of(Collection<String> cells) {
        List<String> typed = cells.stream()
                .filter(ValueColumn::mayBeTyped)
                .map(Characters::plain)
                .toList();
        List<String> spelt = typed.stream()
                .filter(cell -> !PLAIN_NUMBER.matcher(cell).matches()
                        && !YEAR.matcher(cell).matches())
                .sorted()
                .toList();
        spelt.stream()
                .filter(WITHOUT_CENTURY.asMatchPredicate())
                .findFirst()
                .ifPresent(cell -> LOG.warn(
                        "'{}' has no century, so it is read as text; if it is a date, write its year in full", cell));
        DateReader.Order order = DateReader.orderOf(spelt);
        DateReader english = DateReader.ENGLISH.withOrder(order);
        List<String> undated =
                spelt.stream().filter(cell -> english.read(cell).isEmpty()).toList();
        List<String> unread = undated.stream()
                .filter(cell -> QuantityReader.DECIMAL_POINT.readSingle(cell).isEmpty())
                .toList();
        long words = cells.stream()
                .filter(cell -> !mayBeTyped(cell))
                .map(ValueColumn::standIn)
                .filter(Names::hasLetter)
                .distinct()
                .count();
        List<Locale> languages = ColumnLanguages.of(unread, words);
        int values = typed.size() - (languages.isEmpty() ? unread.size() : 0);
        int fullDates = spelt.size() - undated.size() + (languages.isEmpty() ? 0 : unread.size());
        long otherNumbers = count(
                typed,
                PLAIN_NUMBER.asMatchPredicate().and(YEAR.asMatchPredicate().negate()));
        long versions = count(unread, VERSION.asMatchPredicate().or(Identifiers::isGroupedDigits));
        Kind kind = versions > 0 && versions * NUMBERS_PER_VERSION >= otherNumbers && versions > fullDates
                ? Kind.VERSIONS
                : 2L * values > typed.size() + words
                        ? Kind.NUMBERS_OR_DATES
                        : cells.contains("+") ? Kind.SIGNS : Kind.TEXT;
        return new ValueColumn(new Settled(
                order, kind == Kind.VERSIONS ? 0 : commaLead(typed), fullDates > otherNumbers, kind, languages));
    }

    /** What tells {@link #of} as much as a cell does. All of a column's text has a few stand-ins, however much there is. */
    public static String standIn(String cell) {
        if (mayBeTyped(cell) || cell.length() == 1) {
            return cell;
        }
        return MissingValues.isAlwaysMissing(cell)
                        || MissingValues.isMissingAmongNumbers(cell)
                        || !Names.hasLetter(cell)
                ? ""
                : Character.toString('a' + Math.floorMod(cell.hashCode(), 26));
    }

    /** This column, with whatever its own cells leave open settled as in another. */
    public ValueColumn orElse(ValueColumn other) {
        return new ValueColumn(new Settled(
                settled.order == DateReader.Order.UNKNOWN ? other.settled.order : settled.order,
                settled.commaLead == 0 ? other.settled.commaLead : settled.commaLead,
                settled.hasYears || other.settled.hasYears,
                settled.kind,
                settled.languages.isEmpty()
                                || (!other.settled.languages.isEmpty()
                                        && settled.languages.containsAll(other.settled.languages))
                        ? other.settled.languages
                        : settled.languages));
    }

    /** This column, which is a sample of another and has its kind of values. */
    public ValueColumn asPartOf(ValueColumn whole) {
        Settled both = orElse(whole).settled;
        return new ValueColumn(
                new Settled(both.order, both.commaLead, both.hasYears, whole.settled.kind, both.languages));
    }

    /** As {@link #orElse}, for the table that the column stands in, whose dates do not make its numbers years. */
    public ValueColumn within(ValueColumn table) {
        return new ValueColumn(orElse(table).settled.withYears(settled.hasYears));
    }

    /** Whether most of its cells are numbers or dates. */
    public boolean isTyped() {
        return settled.kind == Kind.NUMBERS_OR_DATES;
    }

    /** Whether a cell only says that there is no value, as "n/a" and a dash do, and "NA" among numbers. */
    public boolean isMissing(String cell) {
        return MissingValues.isAlwaysMissing(cell)
                || (MissingValues.isMark(cell) && settled.kind != Kind.SIGNS)
                || ((isTyped() || settled.kind == Kind.VERSIONS) && MissingValues.isMissingAmongNumbers(cell));
    }

    /** Whether the cell's one point or comma may group thousands or mark decimals, and no other cell settles which. */
    public boolean leavesOpen(String cell) {
        return settled.commaLead == 0
                && settled.kind != Kind.VERSIONS
                && COMMA_EITHER_WAY.matcher(cell.replace('.', ',')).matches();
    }

    /** Whether its numbers have a decimal comma. */
    public boolean hasDecimalComma() {
        return numbers.decimalComma();
    }

    /** This column, with numbers of three or four digits read as years. */
    public ValueColumn ofYears() {
        return new ValueColumn(settled.withYears(true));
    }

    /**
     * The value of a cell. A number without a unit or scale word is exact, since tables drop trailing zeros: {@code
     * 30.1} beside {@code 30.12} is another reading, not a rounder one.
     *
     * @throws InputException if it is a date whose day and month cannot be told apart
     */
    public Value read(String cell) {
        if (cell.indexOf(':') > 0 && IRI.matcher(cell).matches()) {
            return Value.entity(cell, "");
        }
        return !mayBeTyped(cell)
                        || settled.kind == Kind.VERSIONS
                        || (cell.indexOf(':') > 0 && TIME_OF_DAY.matcher(cell).matches())
                ? Value.text(cell)
                : typed(Characters.plain(cell)).orElseGet(() -> Value.text(cell));
    }

    /** The same, but an ambiguous date stays text. */
    public Value readOrText(String cell) {
        try {
            return read(cell);
        } catch (InputException ambiguous) {
            return Value.text(cell);
        }
    }

    private Optional<Value> typed(String cell) {
        boolean plain = PLAIN_NUMBER.matcher(cell).matches();
        if (YEAR.matcher(cell).matches() ? settled.hasYears : !plain) {
            Set<DateValue> found =
                    dates.stream().flatMap(reader -> reader.read(cell).stream()).collect(Collectors.toSet());
            if (found.size() > 1) {
                throw new InputException(
                        "'" + cell
                                + "' names different months in different languages, and the other dates do not settle which; write it as year-month-day");
            }
            if (found.size() == 1) {
                return Optional.of(found.iterator().next());
            }
            if (DAY_OR_MONTH_FIRST.matcher(cell).matches()) {
                throw new InputException("'" + cell + "' may have its day or its month first, and the other dates do"
                        + " not settle which; write it as year-month-day");
            }
        }
        if (plain && !numbers.decimalComma()) {
            return Optional.of(new Quantity(new BigDecimal(cell), Unit.NONE, 0));
        }
        // Among names, "TOP 40" is no amount of money.
        if (IDENTIFIER.matcher(cell).matches() || (Character.isLetter(cell.charAt(0)) && !isTyped())) {
            return Optional.empty();
        }
        return numbers.readSingle(cell)
                .or(() -> new QuantityReader(numbers.decimalComma(), new UnitReader(Notation.ofScript(cell)), List::of)
                        .readSingle(cell))
                .map(number ->
                        BARE_NUMBER.matcher(cell).matches() ? new Quantity(number.amount(), Unit.NONE, 0) : number);
    }

    private static long commaLead(List<String> cells) {
        List<String> measures = cells.stream()
                .filter(cell -> cell.indexOf(',') >= 0 || cell.indexOf('.') >= 0)
                .toList();
        long lead = DecimalMark.leadOfComma(measures.stream());
        if (lead == 0) {
            measures.stream()
                    .filter(COMMA_EITHER_WAY.asMatchPredicate())
                    .min(Comparator.naturalOrder())
                    .ifPresent(cell -> LOG.warn(
                            "The comma in '{}' is read as grouping thousands; if it is a decimal comma, write a point",
                            cell));
        }
        return lead;
    }

    private static long count(List<String> cells, Predicate<String> test) {
        return cells.stream().filter(test).count();
    }

    /** A quick test that spares most text the readers. */
    public static boolean mayBeTyped(String cell) {
        return cell.length() <= MAX_TYPED_LENGTH
                && Characters.hasDigit(cell)
                && (!Character.isLetter(cell.charAt(0))
                        || AFTER_WORD.matcher(cell).matches());
    }
}
