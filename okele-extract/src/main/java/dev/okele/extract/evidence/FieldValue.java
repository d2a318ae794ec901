package dev.okele.extract.evidence;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.okele.core.claim.Evidence;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.page.Span;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.ListedNames;
import dev.okele.extract.field.SchemaOrg;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One value of a field: all of its text, or an item of its list. Thread-safe. */
final class FieldValue {
    /** A longer item is running text, which is read as sentences. */
    private static final int LONGEST = 1000;

    /** How far an item may have moved in its field through the tidying of what stands before it. */
    private static final int MAX_SHIFT = 2000;

    /** Stands for a separator while a line is cut, where it separates nothing. */
    private static final char MASK = '\uE000';

    private static final CharMatcher SEPARATORS = CharMatcher.anyOf(",/，");
    private static final CharMatcher EDGES = CharMatcher.anyOf(" ,;:，");

    private final Page page;
    private final Field field;
    private final String text;

    /** Where the text starts in the field's. */
    private final int offset;

    private final boolean isItem;
    private final ListedNames reader;
    private final Supplier<List<Value>> dates = Suppliers.memoize(() -> hasDigit() ? readDates() : List.of());
    private final Supplier<List<Value>> numbers = Suppliers.memoize(() -> hasDigit() ? readNumbers() : List.of());
    private final Supplier<List<String>> spellings = Suppliers.memoize(this::readSpellings);
    private final Supplier<Optional<String>> name = Suppliers.memoize(this::readName);

    private FieldValue(Page page, Field field, String text, int offset, boolean isItem, ListedNames reader) {
        this.page = page;
        this.field = field;
        this.text = text;
        this.offset = offset;
        this.isItem = isItem;
        this.reader = reader;
    }

    /** Each item once, and then the other texts by which the field may name an object. */
    static List<FieldValue> of(Page page, Field field, ListedNames reader) {
        String text = field.text();
        ValueParser parser = page.content().values();
        Map<String, FieldValue> values = new LinkedHashMap<>();
        Optional<String> decoded = SchemaOrg.decode(field.key(), text);
        decoded.ifPresent(name -> values.put(name, new FieldValue(page, field, name, 0, true, reader)));
        List<Span> items =
                field.form() == Field.Form.NAME ? List.of(new Span(0, text.length())) : items(text, parser, reader);
        for (int i = 0; i < items.size(); i++) {
            Span item = items.get(i);
            values.computeIfAbsent(
                    text.substring(item.start(), item.end()),
                    own -> new FieldValue(page, field, own, item.start(), decoded.isEmpty(), reader));
            // A name may have a comma or a conjunction.
            Span previous = items.get(Math.max(0, i - 1));
            String pair = text.substring(previous.start(), item.end());
            if (pair.indexOf('\n') < 0) {
                values.computeIfAbsent(pair, own -> new FieldValue(page, field, own, previous.start(), false, reader));
            }
        }
        Stream.concat(Stream.of(text), field.aliases().stream())
                .forEach(other ->
                        values.computeIfAbsent(other, own -> new FieldValue(page, field, own, 0, false, reader)));
        return values.values().stream()
                .filter(value -> !value.text.isEmpty()
                        && value.text.length() <= LONGEST
                        && !parser.retracts(CharMatcher.anyOf(" ()").trimFrom(Brackets.inside(value.text)), true))
                .toList();
    }

    /** A line in brackets is a note on the one before, and a line that ends in a colon a label. */
    private static List<Span> items(String text, ValueParser parser, ListedNames reader) {
        List<Span> items = new ArrayList<>();
        Span listed = OpenList.items(text, parser.language());
        int start = listed.start();
        for (String line : Splitter.on('\n').split(text.substring(listed.start(), listed.end()))) {
            if (!line.endsWith(":") && !(line.startsWith("(") && line.endsWith(")"))) {
                String masked = masked(line, parser);
                int from = 0;
                for (String piece : reader.items(masked)) {
                    String item = piece.strip();
                    int at = masked.indexOf(item, from);
                    if (at >= 0) {
                        from = at + item.length();
                        items.add(new Span(start + at, start + from));
                    }
                }
            }
            start += line.length() + 1;
        }
        return items;
    }

    /** The commas of "1,416 m" and "May 3, 1979" separate nothing. */
    private static String masked(String line, ValueParser parser) {
        if (!Characters.hasDigit(line) || SEPARATORS.matchesNoneOf(line)) {
            return line;
        }
        char[] masked = line.toCharArray();
        for (Mention<?> value : Iterables.concat(
                parser.quantityReader().findAll(line), parser.dateReader().findAll(line))) {
            IntStream.range(value.start(), value.end())
                    .filter(at -> SEPARATORS.matches(masked[at]))
                    .forEach(at -> masked[at] = MASK);
        }
        return new String(masked);
    }

    Page page() {
        return page;
    }

    String text() {
        return text;
    }

    /** False for another spelling of an item, or several items together. */
    boolean isItem() {
        return isItem;
    }

    /** Its words, but for those of a note in brackets. */
    Stems words() {
        return Stems.of(Brackets.without(text), page.content().language());
    }

    List<Value> dates() {
        return dates.get();
    }

    List<Value> numbers() {
        return numbers.get();
    }

    /** The texts that name what it names: its own, that without its notes or a date, and each script's part of that. */
    List<String> spellings() {
        return spellings.get();
    }

    /** The name that it is, or that it has beside a date; empty for a figure, a placeholder or prose. */
    Optional<String> name() {
        return name.get();
    }

    private boolean hasDigit() {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isDigit(text.charAt(at)) || Character.getType(text.charAt(at)) == Character.OTHER_NUMBER) {
                return true;
            }
        }
        return false;
    }

    private Optional<String> readName() {
        String rest = withoutDates();
        return rest.equals(Brackets.without(text)) && !numbers().isEmpty() ? Optional.empty() : reader.name(rest);
    }

    private List<String> readSpellings() {
        String rest = withoutDates();
        Set<String> all = new LinkedHashSet<>(List.of(text, Brackets.without(text), rest));
        // A name is often followed by its original in another script.
        for (int space = Scripts.hasUnspaced(rest) ? rest.indexOf(' ') : -1;
                space > 0;
                space = rest.indexOf(' ', space + 1)) {
            String before = rest.substring(0, space);
            String after = rest.substring(space + 1);
            if (Names.hasLetter(before)
                    && Names.hasLetter(after)
                    && Collections.disjoint(Scripts.allOf(before), Scripts.allOf(after))) {
                all.addAll(List.of(before, after));
            }
        }
        all.remove("");
        return List.copyOf(all);
    }

    /** The place of "3 May 1979 in Orl". */
    private String withoutDates() {
        String bare = Brackets.without(text);
        List<Mention<DateValue>> found =
                hasDigit() ? page.content().values().dateReader().findAll(bare) : List.of();
        if (found.size() != 1 || found.get(0).value().month() == 0) {
            return bare;
        }
        String rest = EDGES.trimFrom(
                found.get(0).end() < bare.length()
                        ? bare.substring(found.get(0).end())
                        : bare.substring(0, found.get(0).start()));
        int space = rest.indexOf(' ');
        return space > 0
                        && page.content()
                                .language()
                                .words(WordList.FUNCTION_WORDS)
                                .contains(rest.substring(0, space))
                ? rest.substring(space + 1)
                : rest;
    }

    /** Its dates, but for those of a note in brackets. */
    private List<Value> readDates() {
        return understood(page.content().values().parseDates(text, ValueParser.Pick.ONLY))
                .<Value>map(Parse::value)
                .toList();
    }

    /** Its numbers, with the unit and scale that the label names. In brackets, only a measure counts. */
    private List<Value> readNumbers() {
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
        if (parses.isEmpty()) {
            return Stream.empty();
        }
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

    Evidence evidence(String system, String pattern) {
        return Evidence.on(page, system, pattern, text).at(span());
    }

    private Span span() {
        Span whole = field.span();
        int start = Math.min(whole.end(), whole.start() + offset);
        Span near = new Span(start, Math.min(whole.end(), start + text.length() + MAX_SHIFT));
        Span found = page.content().spanOf(text, near);
        return page.content().text().startsWith(text, found.start()) && found.length() == text.length() ? found : whole;
    }
}
