package dev.okele.core.table;

import com.google.common.base.CharMatcher;
import dev.okele.core.InputException;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.QuantityReader;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
    private static final Pattern MONTH_FIRST =
            Pattern.compile("(?i)(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|a\\.?d\\b)");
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

    private final DateReader.Order order;
    private final DateReader dates;

    /** How many more cells prove a decimal comma than a decimal point. */
    private final long commaLead;

    private final QuantityReader numbers;
    private final boolean hasYears;

    private ValueColumn(DateReader.Order order, long commaLead, boolean hasYears) {
        this.order = order;
        this.dates = DateReader.ENGLISH.withOrder(order);
        this.commaLead = commaLead;
        this.numbers = new QuantityReader(commaLead > 0);
        this.hasYears = hasYears;
    }

    /** What is sent to another machine in place of the readers. */
    private record Settled(DateReader.Order order, long commaLead, boolean hasYears) implements Serializable {
        private Object readResolve() {
            return new ValueColumn(order, commaLead, hasYears);
        }
    }

    private Object writeReplace() {
        return new Settled(order, commaLead, hasYears);
    }

    /** The column that has these different cells, of which only those that {@link #mayBeTyped} count. */
    public static ValueColumn of(Collection<String> cells) {
        List<String> typed = cells.stream().filter(ValueColumn::mayBeTyped).toList();
        List<String> spelt = typed.stream()
                .filter(cell -> !PLAIN_NUMBER.matcher(cell).matches()
                        && !YEAR.matcher(cell).matches())
                .toList();
        spelt.stream()
                .filter(WITHOUT_CENTURY.asMatchPredicate())
                .min(Comparator.naturalOrder())
                .ifPresent(cell -> LOG.warn(
                        "'{}' has no century, so it is read as text; if it is a date, write its year in full", cell));
        DateReader.Order order = DateReader.orderOf(spelt);
        DateReader dates = DateReader.ENGLISH.withOrder(order);
        long fullDates =
                spelt.stream().filter(cell -> dates.read(cell).isPresent()).count();
        long otherNumbers = count(
                typed,
                PLAIN_NUMBER.asMatchPredicate().and(YEAR.asMatchPredicate().negate()));
        return new ValueColumn(order, commaLead(typed), fullDates > otherNumbers);
    }

    /** This column, with whatever its own cells leave open settled as in another. */
    public ValueColumn orElse(ValueColumn other) {
        return new ValueColumn(
                order == DateReader.Order.UNKNOWN ? other.order : order,
                commaLead == 0 ? other.commaLead : commaLead,
                hasYears || other.hasYears);
    }

    /** As {@link #orElse}, for the table that the column stands in, whose dates do not make its numbers years. */
    public ValueColumn within(ValueColumn table) {
        ValueColumn settled = orElse(table);
        return new ValueColumn(settled.order, settled.commaLead, hasYears);
    }

    /** Whether the cell's one point or comma may group thousands or mark decimals, and no other cell settles which. */
    public boolean leavesOpen(String cell) {
        return commaLead == 0
                && COMMA_EITHER_WAY.matcher(cell.replace('.', ',')).matches();
    }

    /** Whether its numbers have a decimal comma. */
    public boolean hasDecimalComma() {
        return numbers.decimalComma();
    }

    /** This column, with numbers of three or four digits read as years. */
    public ValueColumn ofYears() {
        return new ValueColumn(order, commaLead, true);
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
        if (!mayBeTyped(cell)
                || (cell.indexOf(':') > 0 && TIME_OF_DAY.matcher(cell).matches())) {
            return Value.text(cell);
        }
        boolean plain = PLAIN_NUMBER.matcher(cell).matches();
        if (YEAR.matcher(cell).matches() ? hasYears : !plain) {
            Optional<DateValue> date = dates.read(cell);
            if (date.isPresent()) {
                return date.get();
            }
            if (DAY_OR_MONTH_FIRST.matcher(cell).matches()) {
                throw new InputException("'" + cell + "' may have its day or its month first, and the other dates do"
                        + " not settle which; write it as year-month-day");
            }
        }
        if (plain && !numbers.decimalComma()) {
            return new Quantity(new BigDecimal(cell), Unit.NONE, 0);
        }
        Optional<Quantity> number = IDENTIFIER.matcher(cell).matches() ? Optional.empty() : numbers.read(cell);
        if (number.isEmpty()) {
            return Value.text(cell);
        }
        return BARE_NUMBER.matcher(cell).matches() ? new Quantity(number.get().amount(), Unit.NONE, 0) : number.get();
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

    /** A quick test that spares most text the readers: a cell that starts with a word can only be a date. */
    public static boolean mayBeTyped(String cell) {
        return cell.length() <= MAX_TYPED_LENGTH
                && CharMatcher.inRange('0', '9').matchesAnyOf(cell)
                && (!Character.isLetter(cell.charAt(0))
                        || MONTH_FIRST.matcher(cell).lookingAt());
    }
}
