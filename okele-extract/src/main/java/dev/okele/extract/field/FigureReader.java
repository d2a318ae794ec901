package dev.okele.extract.field;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Expected;
import dev.okele.core.value.History;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Names;
import dev.okele.core.value.NumberLine;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the ways to read a field as one property's numbers or dates, by a {@link Reading}. */
record FigureReader(PropertyProfile profile, PageContent page, Function<Expected, NumberLines> lines) {
    /** A value is never further into a line. */
    private static final int LONGEST_LINE = 600;

    /** Later lines are not looked at for a rival. */
    private static final int LINES_COMPARED = 6;

    private static final Splitter LINES = Splitter.on('\n').omitEmptyStrings();
    private static final Pattern PADDED_CODE = Pattern.compile("0\\d{4,}");
    private static final Pattern ISO_DAY = Pattern.compile("(\\d{4})-\\d\\d-\\d\\d.*");

    FigureReader(PropertyProfile profile, PageContent page) {
        this(profile, page, expected -> new NumberLines(page.values().expecting(expected)));
    }

    /** A line's numbers as they are written, before their label's unit and any conversion. */
    static List<Parse<Quantity>> numbers(
            String line, Field field, NumberLines lines, ValueParser.Pick pick, Reading.Mark mark, boolean withOthers) {
        Matcher day = field.form().isDeclared() ? ISO_DAY.matcher(line) : null;
        if (day != null && day.matches()) {
            // For a knowledge base that keeps years as numbers.
            return lines
                    .parser()
                    .date(line, ValueParser.Pick.ONLY)
                    .map(date -> date.withValue(Value.number(day.group(1))))
                    .stream()
                    .toList();
        }
        // Data has a decimal point, so only a comma shows that it is in the page's locale.
        boolean isPoint = mark == Reading.Mark.POINT || (field.form() == Field.Form.DATA && !line.contains(","));
        NumberLine scanned = lines.of(
                shortened(line),
                isPoint
                        ? DecimalMark.POINT
                        : mark == Reading.Mark.COMMA
                                ? DecimalMark.COMMA
                                : lines.parser().decimalMark());
        List<Parse<Quantity>> parses = withOthers
                ? scanned.parses(pickIn(field, pick))
                : scanned.picked(pickIn(field, pick)).map(List::of).orElse(List.of());
        return mark != Reading.Mark.EITHER
                ? parses
                : parses.stream()
                        .filter(found -> !DecimalMark.isAmbiguous(line.substring(found.start(), found.end())))
                        .toList();
    }

    /** The picked number of a field's first line, whatever it leaves over. */
    static Optional<Parse<Quantity>> number(Field field, NumberLines lines, ValueParser.Pick pick, Reading.Mark mark) {
        List<Parse<Quantity>> picked = numbers(Texts.firstLine(field.text()), field, lines, pick, mark, false);
        return picked.isEmpty() ? Optional.empty() : Optional.of(picked.get(0));
    }

    /** A number with what its label says of it, as far as that fits the conversion. */
    static Optional<Quantity> underLabel(Quantity written, Heading heading, Reading.Numbers reading) {
        if (reading.pick() == ValueParser.Pick.SECOND) {
            return Optional.of(written);
        }
        Conversion conversion = reading.conversion();
        if (heading.unit().isNone() && heading.power() == 0) {
            return Optional.of(written);
        }
        Quantity number = written.relabelled(Currencies.following(written.unit(), List.of(heading.unit())));
        boolean unitFits = heading.unit().equals(conversion.stated())
                || heading.unit().isConvertibleTo(conversion.meant())
                || (heading.unit().isMoney() && conversion.meant().isMoney());
        Quantity withUnit = number.unit().isNone() && unitFits ? number.relabelled(heading.unit()) : number;
        return conversion.power() == 0
                ? heading.applyTo(number).map(scaled -> scaled.relabelled(withUnit.unit()))
                : Optional.of(withUnit);
    }

    /** One for each value that the field may give. */
    List<Parses> read(Reading.Figures reading, Field field) {
        if (reading.all()) {
            List<Parses> each = new ArrayList<>();
            for (String line : LINES.split(field.text())) {
                List<Parse<Value>> parses = parse(reading, line, field);
                parses.replaceAll(parse -> parse.without(Leftover.Place.RIVAL));
                each.add(new Parses(line, parses));
            }
            return each;
        }
        if (reading instanceof Reading.Dates) {
            // A whole date may follow a line that has a name or a place.
            String text = reading.pick() == ValueParser.Pick.WHOLE ? field.text() : Texts.firstLine(field.text());
            return List.of(new Parses(text, parse(reading, text, field)));
        }
        String text = reading.pick() == ValueParser.Pick.WHOLE
                ? new History(page.values()).present(field.text())
                : field.text();
        return List.of(new Parses(
                text, text.indexOf('\n') < 0 ? parse(reading, text, field) : overLines(reading, text, field)));
    }

    /** The first line has the picked number, and the others may have rivals. */
    private List<Parse<Value>> overLines(Reading.Figures reading, String text, Field field) {
        List<Parse<Value>> all = new ArrayList<>();
        int offset = 0;
        for (String line : Iterables.limit(Splitter.on('\n').split(text), LINES_COMPARED)) {
            for (Parse<Value> parse :
                    line.startsWith("(") && offset > 0 ? List.<Parse<Value>>of() : parse(reading, line, field)) {
                if (offset == 0 || parse.isPicked()) {
                    all.add(new Parse<>(
                            parse.value(),
                            offset + parse.start(),
                            offset + parse.end(),
                            parse.leftovers(),
                            parse.isApproximate(),
                            offset == 0 && parse.isPicked()));
                }
            }
            offset += line.length() + 1;
        }
        int firstEnd = text.indexOf('\n');
        return all.stream()
                .map(parse -> parse.start() < firstEnd
                                && all.stream()
                                        .anyMatch(other -> other.start() > firstEnd
                                                && !profile.property()
                                                        .compare(parse.value(), other.value())
                                                        .isCompatible())
                        ? parse.with(Leftover.BEFORE_RIVAL)
                        : parse)
                .toList();
    }

    private List<Parse<Value>> parse(Reading.Figures reading, String text, Field field) {
        Property property = profile.property();
        List<Parse<Value>> parses = new ArrayList<>(1);
        if (reading instanceof Reading.Numbers numbers) {
            Heading heading = Heading.of(field.label(), page);
            for (Parse<Quantity> parse : numbers(
                    text, field, lines.apply(profile.expected(heading)), numbers.pick(), numbers.mark(), true)) {
                // As a number, a code would lose its leading zero.
                if (property.unit().isNone()
                        && text.startsWith("0", parse.start())
                        && PADDED_CODE
                                .matcher(text)
                                .region(parse.start(), parse.end())
                                .matches()) {
                    continue;
                }
                Optional<Quantity> number = underLabel(parse.value(), heading, numbers);
                Optional<Value> value = number.isEmpty()
                        ? Optional.empty()
                        : numbers.conversion().apply(number.get(), property);
                if (value.isPresent()) {
                    parses.add(explained(parse.withValue(value.get()), field));
                }
            }
        } else if (reading instanceof Reading.Dates dates && ShortYears.isIn(text)) {
            profile.centralYear()
                    .flatMap(year -> page.values()
                            .with(dates.order())
                            .date(ShortYears.inFull(text, year), ValueParser.Pick.ONLY))
                    .flatMap(date -> property.conform(date.value()))
                    .ifPresent(value ->
                            parses.add(new Parse<>(value, 0, text.length(), List.of(ShortYears.ASSUMED), false, true)));
        } else if (reading instanceof Reading.Dates dates) {
            for (Parse<DateValue> parse :
                    page.values().with(dates.order()).parseDates(shortened(text), pickIn(field, dates.pick()))) {
                property.conform(parse.value())
                        .ifPresent(value -> parses.add(explained(parse.withValue(value), field)));
            }
        }
        return parses;
    }

    /** Words that only name the property again are understood: "48 employees". */
    private Parse<Value> explained(Parse<Value> parse, Field field) {
        return parse.leftovers().isEmpty()
                ? parse
                : parse.withLeftovers(parse.leftovers().stream()
                        .filter(leftover -> !leftover.place().isOfWords() || !namesProperty(leftover.words(), field))
                        .toList());
    }

    private boolean namesProperty(String words, Field field) {
        // Where there is a unit, a label may name an unknown one.
        String label =
                profile.property().unit().isNone() ? Heading.of(field.label()).name() : "";
        if (profile.isPrice()
                && Splitter.on(' ')
                        .splitToStream(words)
                        .allMatch(word -> Languages.anyHas(WordList.MONEY_WORDS, List.of(Names.phrase(word))))) {
            return true;
        }
        Iterable<String> names = Iterables.concat(profile.nameWords(), Names.words(label));
        return Splitter.on(' ')
                .splitToStream(words)
                .allMatch(word -> Names.hasLetter(word)
                        && Iterables.any(
                                names,
                                name -> page.language().shareStem(Names.phrase(word), name)
                                        || (Characters.isUnspaced(word.charAt(0)) && name.contains(word))));
    }

    private static ValueParser.Pick pickIn(Field field, ValueParser.Pick pick) {
        return pick == ValueParser.Pick.WHOLE && field.form().isDeclared() ? ValueParser.Pick.ONLY : pick;
    }

    private static String shortened(String line) {
        return line.length() <= LONGEST_LINE ? line : line.substring(0, line.lastIndexOf(' ', LONGEST_LINE) + 1);
    }
}
