package dev.okele.curation;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.InputException;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.table.ValueColumn;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.QuantityReader;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes facts of rows: by their details where they have some, and otherwise in a knowledge base's conventions. */
final class RowReader {
    private static final Pattern IRI = Pattern.compile("(?:[a-z][a-z0-9+.-]*://|urn:)\\S+");

    /** A spreadsheet that has lost a cell's format shows a date as the days since this one. */
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

    /** A bare number past this is such a count of days, not a year. */
    private static final int LAST_YEAR = 2200;

    private final @Nullable Terms terms;

    RowReader(@Nullable KnowledgeBase kb) {
        terms = kb == null ? null : new Terms(kb);
    }

    /** Reads these rows, whose cells settle among them how dates and numbers are written. */
    Function<FactRow, Fact> reader(List<FactRow> rows) {
        if (terms != null) {
            terms.kb()
                    .expect(() -> rows.stream()
                            .flatMap(row -> Stream.of(row.get("subject"), row.get("object")))
                            .toList());
        }
        ValueColumn whole =
                ValueColumn.of(rows.stream().map(row -> row.get("object")).collect(Collectors.toSet()));
        Map<String, ValueColumn> columns = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.get("predicate"),
                        Collectors.mapping(
                                row -> row.get("object"),
                                Collectors.collectingAndThen(
                                        Collectors.toSet(),
                                        cells -> ValueColumn.of(cells).orElse(whole)))));
        return row -> {
            ValueColumn column = requireNonNull(columns.get(row.get("predicate")));
            return FactJson.property(id(row, "predicate"), row.get("predicate_label"), row.details())
                    .map(property -> detailed(row, property, column))
                    .orElseGet(() -> plain(row, column));
        };
    }

    private Fact detailed(FactRow row, Property property, ValueColumn column) {
        Value written = FactJson.value(property, row.get("object_label"), row.details())
                .orElseThrow(() -> new InputException("the details hold no valid object"));
        String subject = id(row, "subject");
        String cell = row.get("object");
        if (isRespelling(cell, written)) {
            requireSameName(row);
            return fact(subject, property, written, row);
        }
        Value corrected = value(row, property, column, Entity.builder(subject).build());
        // To link a new entity is to confirm what the pages say. Any other change is the curator's own word.
        return written instanceof EntityValue link && link.isNew()
                ? fact(subject, property, corrected, row)
                : new Fact(subject, property, corrected, 1, List.of());
    }

    /** Beside an id, the label looks like the cell to correct. A name with a digit may have become a spreadsheet's date. */
    private static void requireSameName(FactRow row) {
        String written = row.details()
                .path("new_entity")
                .asText(row.details().path("entity").asText());
        String shown = row.get("object_label");
        if (written.matches("\\D+") && !shown.isEmpty() && !Names.key(shown).equals(Names.key(written))) {
            throw new InputException("object_label was changed from '" + written + "' to '" + shown
                    + "', but not object; write the new value's id or name there");
        }
    }

    private Fact plain(FactRow row, ValueColumn column) {
        Terms known = knowledge("the row has no details, so its datatype is unknown");
        Entity subject = known.entity(id(row, "subject"));
        Property property = known.property(id(row, "predicate"));
        return fact(subject.id(), property, value(row, property, column, subject), row);
    }

    private Value value(FactRow row, Property property, ValueColumn column, Entity subject) {
        String cell = row.get("object");
        if (property.kind() == Value.Kind.ENTITY) {
            String id = id(row, "object");
            String label = row.get("object_label");
            EntityValue minted = EntityValue.mint(property.range().orElse(""), label.isEmpty() ? id : label);
            if (minted.id().equals(id)) {
                return minted;
            }
            return terms == null && IRI.matcher(id).matches()
                    ? Value.entity(id, "")
                    : knowledge("'" + cell + "' is no IRI").link(property, id, subject);
        }
        if (property.kind() == Value.Kind.DATE && cell.matches("\\d{4,9}") && Integer.parseInt(cell) > LAST_YEAR) {
            throw new InputException(
                    "'" + cell + "' looks like a spreadsheet's count of days; write the date as year-month-day");
        }
        Value read = property.kind() == Value.Kind.TEXT
                ? Value.text(cell)
                : DateValue.parse(cell)
                        .filter(date -> property.kind() == Value.Kind.DATE && cell.matches("-?\\d{4}(-.*)?"))
                        .map(Value.class::cast)
                        .orElseGet(() -> column.read(cell));
        return property.conform(read instanceof Quantity number ? Quantity.of(number.amount(), number.unit()) : read)
                .orElseThrow(() -> new InputException("'" + cell + "' is no value for " + property.label()
                        + ", which takes a " + property.kind().name().toLowerCase(Locale.ROOT)));
    }

    /** Whether the cell is what saving it from a spreadsheet can make of the value. */
    private static boolean isRespelling(String cell, Value written) {
        String lexical = written.lexical();
        if (squeezed(cell).equals(squeezed(lexical))) {
            return true;
        }
        Optional<DateValue> date = DateValue.parse(lexical).filter(parsed -> parsed.month() > 0);
        if (date.isPresent()) {
            return isDateIn(cell, date.get());
        }
        if (!lexical.matches("[-+]?\\d{1,280}(?:\\.\\d{1,280})?")) {
            return written instanceof TextValue && cell.equalsIgnoreCase(lexical) && cell.matches("TRUE|FALSE");
        }
        BigDecimal amount = new BigDecimal(lexical);
        boolean isRounded = cell.matches("(?i).*\\de[-+]?\\d+") || amount.precision() > 9;
        return Stream.of(false, true)
                .flatMap(comma -> new QuantityReader(comma).read(cell).stream())
                .filter(read -> read.unit().isNone()
                        || (written instanceof Quantity number && read.unit().equals(number.unit())))
                .anyMatch(read -> isRounded
                        ? read.amount()
                                        .compareTo(amount.round(new MathContext(
                                                Math.min(15, read.amount().precision()))))
                                == 0
                        : read.amount().compareTo(amount) == 0);
    }

    /** A spreadsheet may put the day or the month first, drop the century, give a month its first day, or count days. */
    private static boolean isDateIn(String cell, DateValue date) {
        DateValue day = new DateValue(date.year(), date.month(), Math.max(1, date.day()));
        if (cell.equals(
                Long.toString(ChronoUnit.DAYS.between(DAY_ZERO, LocalDate.of(day.year(), day.month(), day.day()))))) {
            return true;
        }
        String century = Integer.toString(date.year() / 100);
        return Stream.of(cell, cell.replaceFirst("(?<=[-/. ])(?=\\d\\d$)", century))
                .flatMap(text -> Stream.of(DateReader.Order.values())
                        .flatMap(order -> DateReader.ENGLISH.withOrder(order).read(text).stream()))
                .anyMatch(read -> read.equals(date) || read.equals(day));
    }

    private static String squeezed(String text) {
        return Normalizer.normalize(CharMatcher.whitespace().trimAndCollapseFrom(text, ' '), Normalizer.Form.NFC);
    }

    private static String id(FactRow row, String column) {
        return row.get(column).replaceFirst("^<(.+)>$", "$1");
    }

    private static Fact fact(String subject, Property property, Value value, FactRow row) {
        List<Claim> claims = row.details().has("evidence")
                ? FactJson.claims(subject, property, value, row.details())
                : Splitter.on(' ')
                        .omitEmptyStrings()
                        .splitToStream(row.get("sources"))
                        .map(url -> Claim.extracted(
                                subject,
                                property.id(),
                                value,
                                1,
                                new Evidence(url, Optional.empty(), "file", "sources", row.get("object"))))
                        .toList();
        return new Fact(subject, property, value, row.probability(), claims);
    }

    private Terms knowledge(String why) {
        if (terms == null) {
            throw new InputException(why + "; give the knowledge base");
        }
        return terms;
    }
}
