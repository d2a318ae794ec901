package dev.okele.extract.evidence;

import com.google.common.collect.Iterables;
import dev.okele.core.claim.Evidence;
import dev.okele.core.language.Language;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Span;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Names;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Triple;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.SchemaOrg;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One value of a field: all of its text, or an item of its list.
 *
 * @param inTable whether the field is a cell of a table
 * @param offset where the text starts in the field's
 */
record FieldValue(Page page, Field field, boolean inTable, String text, int offset) {
    /** A longer item is running text, which is read as sentences. */
    private static final int LONGEST = 1000;

    /** A note in brackets, which is passed over, or else what may separate two items. */
    private static final Pattern SEPARATOR =
            Pattern.compile("\\([^()\\n]*+\\)|\\[[^\\[\\]\\n]*+]|(?<separator>[\\n;|•、,]| [/·] )");

    /** How far an item may have moved in its field through the tidying of what stands before it. */
    private static final int MAX_SHIFT = 2000;

    private static final Page.View<List<FieldValue>> OF_TOPIC =
            page -> read(page, page.content().topic());

    static List<FieldValue> of(Page page, PageRecord record) {
        return record instanceof PageRecord.Topic ? page.view(OF_TOPIC) : read(page, record);
    }

    private static List<FieldValue> read(Page page, PageRecord record) {
        List<FieldValue> values = new ArrayList<>();
        for (Field field : record.fields()) {
            // An item's unlabelled fields are those of the things that it refers to.
            if (!(record instanceof PageRecord.Item && field.label().lines().isEmpty())) {
                boolean inTable = record instanceof PageRecord.Row || field.form() == Field.Form.CELL;
                items(field, page.content().values()).forEach((text, offset) -> {
                    if (!text.isEmpty() && text.length() <= LONGEST) {
                        values.add(new FieldValue(page, field, inTable, text, offset));
                    }
                });
            }
        }
        return List.copyOf(values);
    }

    /** Each item once, with its offset. */
    private static Map<String, Integer> items(Field field, ValueParser parser) {
        String text = field.text();
        Optional<String> decoded = SchemaOrg.decode(field.key(), text);
        Map<String, Integer> items = new LinkedHashMap<>();
        decoded.ifPresent(name -> items.put(name, 0));
        int start = 0;
        int count = 0;
        if (field.form() != Field.Form.NAME) {
            BitSet inValue = insideValues(text, parser);
            for (Matcher found = SEPARATOR.matcher(text); found.find(); ) {
                if (found.start("separator") >= 0
                        && (text.charAt(found.start()) == '\n' || !inValue.get(found.start()))) {
                    addItem(text, start, found.start(), items);
                    start = found.end();
                    count++;
                }
            }
        }
        addItem(text, start, text.length(), items);
        // A name may have a comma.
        if (count == 1 && text.indexOf('\n') < 0) {
            addItem(text, 0, text.length(), items);
        }
        field.aliases().forEach(alias -> items.putIfAbsent(alias, 0));
        return items;
    }

    private static void addItem(String text, int start, int end, Map<String, Integer> items) {
        String item = text.substring(start, end).stripLeading();
        items.putIfAbsent(item.stripTrailing(), end - item.length());
    }

    /** The commas of "1,416 m" and "May 3, 1979" separate nothing. */
    private static BitSet insideValues(String text, ValueParser parser) {
        BitSet inside = new BitSet();
        if (text.indexOf(',') >= 0) {
            Iterables.concat(
                            parser.quantityReader().findAll(text),
                            parser.dateReader().findAll(text))
                    .forEach(value -> inside.set(value.start(), value.end()));
        }
        return inside;
    }

    /** The field's label in the form under which it is learned. */
    String labelKey() {
        return Key.Label.of(field.label().text()).name();
    }

    /** Its words, but for those of a note in brackets. */
    Stems words() {
        return Stems.of(Brackets.without(text), page.content().language());
    }

    /** Its dates, but for those of a note in brackets. */
    List<Value> dates() {
        return understood(page.content().values().parseDates(text, ValueParser.Pick.ONLY))
                .<Value>map(Parse::value)
                .toList();
    }

    /** Its numbers, with the unit and scale that the label names. In brackets, only a measure counts. */
    List<Value> numbers() {
        ValueParser ofPage = page.content().values();
        // Data has a decimal point, so only a comma shows that it is in the page's locale.
        ValueParser parser =
                field.form() == Field.Form.DATA && !text.contains(",") ? ofPage.with(DecimalMark.POINT) : ofPage;
        Heading heading = Heading.of(field.label(), page.content());
        return understood(parser.parseQuantities(text, ValueParser.Pick.ONLY))
                .<Value>flatMap(number -> heading.applyTo(number.value()).stream())
                .toList();
    }

    /** With no examples, only a remark, a rival or the label's own words may be left over. */
    private <T> Stream<Parse<T>> understood(List<Parse<T>> parses) {
        List<String> label = Names.words(field.label().text());
        Language language = page.content().language();
        return parses.stream()
                .filter(parse -> parse.isPicked()
                        || text.lastIndexOf('(', parse.start()) <= text.lastIndexOf(')', parse.start()))
                .filter(parse -> parse.leftovers().stream()
                        .allMatch(leftover -> leftover.place() == Leftover.Place.REMARK
                                || leftover.place() == Leftover.Place.RIVAL
                                || leftover.equals(Leftover.FRACTION)
                                || (leftover.place().isOfWords()
                                        && Names.hasLetter(leftover.words())
                                        && Names.words(leftover.words()).stream()
                                                .allMatch(word -> label.stream()
                                                        .anyMatch(own -> language.shareStem(word, own))))));
    }

    Finding finding(Triple triple, String system, String pattern, double prior) {
        return new Finding(triple, Evidence.on(page, system, pattern, text).at(span()), labelKey(), prior);
    }

    private Span span() {
        Span whole = field.span();
        int start = Math.min(whole.end(), whole.start() + offset);
        Span near = new Span(start, Math.min(whole.end(), start + text.length() + MAX_SHIFT));
        Span found = page.content().spanOf(text, near);
        return page.content().text().startsWith(text, found.start()) && found.length() == text.length() ? found : whole;
    }
}
