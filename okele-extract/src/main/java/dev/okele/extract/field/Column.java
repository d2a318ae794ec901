package dev.okele.extract.field;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.RecordTable;
import dev.okele.core.statistics.Commonest;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.ValueParser;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values under one label: a column of a table, one field of a record, or that field on several pages of a site.
 * Together they show its conventions. Thread-safe.
 */
public final class Column {
    private static final int ROWS_SAMPLED = 300;
    private static final int FOR_UNIT = 15;
    private static final int ANY_YEAR = 2000;
    private static final int STRAYS_ONE_IN = 20;
    private static final int NAMES_PER_PLACEHOLDER = 4;
    private static final int FEWEST_PLACEHOLDERS = 3;
    private static final int LONGEST_PLACEHOLDER = 20;

    private final FieldLabel label;
    private final PageContent page;
    private final Supplier<List<Field>> fields;
    private final Supplier<List<Reading.Mark>> marks = Suppliers.memoize(this::findMarks);

    private Column(FieldLabel label, PageContent page, Supplier<Stream<Field>> all) {
        this.label = label;
        this.page = page;
        this.fields = Suppliers.memoize(() -> all.get()
                .filter(field -> !field.links().isEmpty() || !page.values().isPlaceholder(field.text()))
                .limit(ROWS_SAMPLED)
                .toList());
    }

    /** Of at least one field. */
    public static Column of(List<Field> fields, PageContent page) {
        return new Column(fields.get(0).label(), page, fields::stream);
    }

    public static Column of(RecordTable table, int column, PageContent page) {
        return new Column(
                table.columns().get(column),
                page,
                () -> table.sample(ROWS_SAMPLED).stream()
                        .map(row -> row.fields().get(column)));
    }

    /** One that is not to be read, such as the column of names. */
    public static Column empty(PageContent page) {
        return new Column(FieldLabel.NONE, page, Stream::empty);
    }

    /** Of samples that each have a field. */
    static Column of(List<Sample> samples) {
        return new Column(
                samples.get(0).fields().get(0).label(),
                samples.get(0).page(),
                () -> samples.stream().map(sample -> sample.fields().get(0)));
    }

    FieldLabel label() {
        return label;
    }

    PageContent page() {
        return page;
    }

    /** Those that have a value; a sample, if there are many. */
    List<Field> fields() {
        return fields.get();
    }

    /**
     * The readings of {@code 1.234} that the column allows, the likelier first: the one that its other numbers prove, or
     * else the page's and then the other.
     */
    List<Reading.Mark> decimalMarks() {
        return marks.get();
    }

    private List<Reading.Mark> findMarks() {
        Multiset<DecimalMark> proofs = HashMultiset.create();
        boolean isInDoubt = false;
        for (Field field : fields()) {
            String line = Texts.firstLine(field.text());
            if (field.form() != Field.Form.DATA && DecimalMark.standsIn(line)) {
                String number = page.values()
                        .pickedQuantity(line, ValueParser.Pick.WHOLE)
                        .filter(found -> !found.has(Leftover.Place.RANGE))
                        .map(found -> line.substring(found.start(), found.end()))
                        .orElse("");
                isInDoubt |= DecimalMark.isAmbiguous(number);
                DecimalMark.provenBy(number).ifPresent(proofs::add);
            }
        }
        // A stray is a slip of the pen.
        Set<DecimalMark> proven =
                Sets.filter(proofs.elementSet(), mark -> STRAYS_ONE_IN * proofs.count(mark) > proofs.size());
        DecimalMark ofPage = page.values().decimalMark();
        if (proven.size() == 1) {
            return List.of(proven.contains(ofPage) ? Reading.Mark.PAGE : Reading.Mark.of(ofPage.other()));
        }
        return !proven.isEmpty()
                ? List.of(Reading.Mark.EITHER)
                : isInDoubt ? List.of(Reading.Mark.PAGE, Reading.Mark.of(ofPage.other())) : List.of(Reading.Mark.PAGE);
    }

    DateReader.Order dateOrder() {
        return DateReader.orderOf(Lists.transform(fields(), field -> ShortYears.inFull(field.text(), ANY_YEAR)));
    }

    /**
     * The texts that stand in for a name that is not known, in any language: short ones that open with a small letter and
     * recur, where nearly all others have a capital.
     */
    public Set<String> placeholders() {
        Multiset<String> texts = HashMultiset.create(Lists.transform(fields(), Field::text));
        Set<String> small =
                Sets.filter(texts.elementSet(), text -> !text.isEmpty() && Character.isLowerCase(text.charAt(0)));
        long capitalised = texts.elementSet().stream()
                .filter(text -> !text.isEmpty() && Character.isUpperCase(text.charAt(0)))
                .count();
        return capitalised < (long) NAMES_PER_PLACEHOLDER * small.size()
                ? Set.of()
                : Set.copyOf(Sets.filter(
                        small,
                        text -> text.length() <= LONGEST_PLACEHOLDER && texts.count(text) >= FEWEST_PLACEHOLDERS));
    }

    /** The unit that most of the numbers have, or else the label's. */
    Unit unit(PropertyProfile profile) {
        Heading heading = Heading.of(label, page);
        return Commonest.of(
                numbers(profile)
                        .map(found -> found.value().unit().isNone()
                                ? heading.unit()
                                : Currencies.following(found.value().unit(), List.of(heading.unit())))
                        .toList(),
                heading.unit());
    }

    /** The total that all of several numbers are out of, which makes "4/5" a rating. */
    Optional<Leftover> constantTotal() {
        List<String> texts =
                fields().stream().limit(FOR_UNIT).map(Field::text).distinct().toList();
        Set<String> totals = texts.stream()
                .map(text -> text.substring(text.indexOf('/') + 1).strip())
                .collect(Collectors.toSet());
        return texts.size() > 1 && totals.size() == 1
                ? Optional.of(Leftover.outOf(totals.iterator().next()))
                : Optional.empty();
    }

    private Stream<Parse<Quantity>> numbers(PropertyProfile profile) {
        NumberLines lines = new NumberLines(page.values().expecting(profile.expected(Heading.of(label, page))));
        return fields().stream()
                .limit(FOR_UNIT)
                .flatMap(
                        field -> FigureReader.number(field, lines, ValueParser.Pick.WHOLE, Reading.Mark.PAGE).stream());
    }
}
