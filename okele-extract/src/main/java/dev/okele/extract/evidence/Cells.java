package dev.okele.extract.evidence;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Region;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.core.verify.Question;
import dev.okele.extract.field.Heading;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The labelled values that pages give a subject: fields of its own pages, and cells of its rows in lists. */
final class Cells {
    private static final Splitter ITEMS = Splitter.onPattern("[\\n;|•]|,(?!\\d)(?! \\d{4}\\b)| / ")
            .trimResults()
            .omitEmptyStrings();
    private static final int LONGEST_ITEM = 100;

    /** One item of a labelled value. */
    record Item(Page page, Standing standing, boolean inTable, String label, String text) {
        /** Its dates, but for those of a note in brackets. */
        List<Value> dates() {
            return Lists.transform(page.content().values().dates(Brackets.without(text)), Mention::value);
        }

        /** Its numbers, with the unit and scale that the label names. In brackets, only a measure counts. */
        List<Value> numbers() {
            ValueParser reader = page.content().values();
            Stream<Quantity> plain =
                    reader.quantities(Brackets.without(text)).stream().map(number -> asLabelled(number.value()));
            Stream<Quantity> noted = reader.quantities(Brackets.inside(text)).stream()
                    .map(Mention::value)
                    .filter(number -> !number.unit().isNone());
            return Stream.<Value>concat(plain, noted).toList();
        }

        private Quantity asLabelled(Quantity number) {
            Heading heading = Heading.of(FieldLabel.of(label));
            // "2.5 million" under "in millions" is scaled once.
            int power = number.amount().scale() < 0 ? 0 : heading.power();
            BigDecimal amount = number.amount().scaleByPowerOfTen(power);
            return Quantity.isInRange(amount)
                    ? new Quantity(
                            amount,
                            number.unit().isNone() ? heading.unit() : number.unit(),
                            number.resolution() * Math.pow(10, power))
                    : number;
        }
    }

    private Cells() {}

    static List<Item> of(Question question) {
        List<Item> items = new ArrayList<>();
        for (Page page : question.pages()) {
            Standing standing = Standing.of(page, question);
            if (standing != Standing.OTHER) {
                page.content()
                        .topic()
                        .fields()
                        .forEach(field -> split(
                                new Item(
                                        page,
                                        standing,
                                        field.form() == Field.Form.CELL,
                                        field.label().text(),
                                        field.text()),
                                items));
            }
        }
        for (Region region : question.regions()) {
            for (PageRecord.Row row : Iterables.filter(region.records(), PageRecord.Row.class)) {
                row.fields()
                        .forEach(field -> split(
                                new Item(
                                        region.page(),
                                        Standing.ABOUT,
                                        true,
                                        Heading.of(field.label()).text(),
                                        field.text()),
                                items));
            }
        }
        return items;
    }

    /** The whole value is an item too, since a name may have a comma. */
    private static void split(Item whole, List<Item> items) {
        Stream.concat(
                        ITEMS.splitToStream(whole.text()),
                        Stream.of(whole.text())
                                .filter(text -> text.indexOf('\n') < 0 && text.indexOf(',') == text.lastIndexOf(',')))
                .distinct()
                .filter(text -> !text.isBlank() && text.length() <= LONGEST_ITEM)
                .forEach(text ->
                        items.add(new Item(whole.page(), whole.standing(), whole.inTable(), whole.label(), text)));
    }
}
