package dev.okele.extract.field;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Languages;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Takes one property's values out of a field, by a {@link Reading}. Every extractor but that for prose reads through it.
 *
 * @param isExample whether the knowledge base has the subject's values, so that their being known proves nothing
 */
record FieldReader(PropertyProfile profile, PageContent page, Entity subject, boolean isExample) {
    /** A longer line that is no list is prose, and a value is never further into it. */
    private static final int LONGEST_LINE = 2000;

    /** The same, for a line that is to be a name or a list of names as a whole. */
    private static final int LONGEST_NAMES = 600;

    private static final Splitter LINES = Splitter.on('\n').omitEmptyStrings();
    private static final Pattern ISO_DAY = Pattern.compile("(\\d{4})-\\d\\d-\\d\\d.*");
    private static final Pattern NOTES = Pattern.compile(";| [(\\[]|\\((?<=\\p{L}.)");
    private static final Pattern CAPITALISED = Pattern.compile(
            "(?:\\p{Ll}{1,3} )?(\\p{Lu}[\\p{L}\\p{N}'’.-]*+(?: (?:\\p{Ll}{2,3} )?\\p{Lu}[\\p{L}\\p{N}'’.-]*+){0,7})");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}'’-]*+");

    /** Of a value's translations, the one in the property's language. */
    static List<Field> inOneLanguage(List<Field> fields, Property property) {
        if (fields.size() < 2) {
            return fields;
        }
        Function<String, String> code = tag -> Locale.forLanguageTag(tag).getLanguage();
        List<String> languages = fields.stream()
                .map(Field::language)
                .filter(tag -> !tag.isEmpty())
                .map(code)
                .distinct()
                .toList();
        if (languages.size() < 2) {
            return fields;
        }
        String wanted = property.language().isEmpty() ? Languages.usual().code() : code.apply(property.language());
        String kept = languages.contains(wanted) ? wanted : languages.get(0);
        return fields.stream()
                .filter(field -> field.language().isEmpty()
                        || code.apply(field.language()).equals(kept))
                .toList();
    }

    /** A line's number as it is written, before its label's unit and any conversion. */
    static Optional<Mention<Quantity>> number(
            String line, Field field, ValueParser ofPage, ValueParser.Pick pick, Reading.Mark mark) {
        Matcher day = field.form().isDeclared() ? ISO_DAY.matcher(line) : null;
        if (day != null && day.matches()) {
            // For a knowledge base that keeps years as numbers.
            return ofPage.date(line, ValueParser.Pick.ONLY)
                    .map(date -> new Mention<>(Value.number(day.group(1)), 0, line.length()));
        }
        // Data has a decimal point, so only a comma shows that it is in the page's locale.
        boolean isPoint = mark == Reading.Mark.POINT || (field.form() == Field.Form.DATA && !line.contains(","));
        ValueParser parser = isPoint
                ? ofPage.with(DecimalMark.POINT)
                : mark == Reading.Mark.COMMA ? ofPage.with(DecimalMark.COMMA) : ofPage;
        return parser.quantity(shortened(line), pickIn(field, pick))
                .filter(found -> mark != Reading.Mark.EITHER
                        || !DecimalMark.isAmbiguous(line.substring(found.start(), found.end())));
    }

    /** A number with what its label says of it, as far as that fits the conversion. */
    static Optional<Quantity> underLabel(Quantity number, Heading heading, Reading.Numbers reading) {
        if (reading.pick() == ValueParser.Pick.SECOND) {
            return Optional.of(number);
        }
        Conversion conversion = reading.conversion();
        boolean unitFits =
                heading.unit().equals(conversion.stated()) || heading.unit().isConvertibleTo(conversion.meant());
        Quantity withUnit = number.unit().isNone() && unitFits ? number.relabelled(heading.unit()) : number;
        return conversion.power() == 0
                ? heading.applyTo(number).map(scaled -> scaled.relabelled(withUnit.unit()))
                : Optional.of(withUnit);
    }

    /** The values, with the site's own words translated. */
    List<Stated> read(Reading reading, Field field) {
        List<Stated> read = readAsWritten(reading, field);
        return reading instanceof Reading.Words words
                ? translated(words, read, words.glossary().translate(read))
                : read;
    }

    /** Keeps of a glossary's translations those that the reading allows. */
    static List<Stated> translated(Reading.Words reading, List<Stated> read, List<Stated> translations) {
        if (reading.translation() == Reading.Translation.ANY) {
            return translations;
        }
        return IntStream.range(0, read.size())
                .mapToObj(i -> !translations.get(i).equals(read.get(i))
                                && ShortNames.shortens(
                                        read.get(i).text(),
                                        translations.get(i).value().label())
                        ? translations.get(i)
                        : read.get(i))
                .filter(stated -> reading.translation() != Reading.Translation.CODES
                        || !ShortNames.isCode(stated.value().label()))
                .toList();
    }

    List<Stated> readAsWritten(Reading reading, Field field) {
        if (reading instanceof Reading.Words words) {
            return words(words, field);
        }
        List<Stated> read = new ArrayList<>(1);
        if (reading instanceof Reading.Numbers numbers) {
            for (String line : Iterables.limit(LINES.split(field.text()), numbers.all() ? Integer.MAX_VALUE : 1)) {
                number(line, field, page.values(), numbers.pick(), numbers.mark())
                        .ifPresent(found -> underLabel(found.value(), Heading.of(field.label()), numbers)
                                .flatMap(number -> numbers.conversion().apply(number, profile.property()))
                                .ifPresent(value -> read.add(stated(value, line, found))));
            }
        } else if (reading instanceof Reading.Dates dates) {
            ValueParser parser = page.values().with(dates.order());
            // A whole date may follow a line that has a name or a place.
            boolean isOneText = dates.pick() == ValueParser.Pick.WHOLE && !dates.all();
            for (String line : isOneText
                    ? List.of(field.text())
                    : Iterables.limit(LINES.split(field.text()), dates.all() ? Integer.MAX_VALUE : 1)) {
                parser.date(shortened(line), pickIn(field, dates.pick()))
                        .ifPresent(found -> profile.property()
                                .conform(found.value())
                                .ifPresent(value -> read.add(stated(value, line, found))));
            }
        }
        return read;
    }

    private static ValueParser.Pick pickIn(Field field, ValueParser.Pick pick) {
        return pick == ValueParser.Pick.WHOLE && field.form().isDeclared() ? ValueParser.Pick.ONLY : pick;
    }

    private static String shortened(String line) {
        return Texts.isProse(line, LONGEST_LINE) ? line.substring(0, line.lastIndexOf(' ', LONGEST_LINE) + 1) : line;
    }

    private static Stated stated(Value value, String line, Mention<?> found) {
        return new Stated(value, line.substring(found.start(), found.end()));
    }

    private List<Stated> words(Reading.Words reading, Field field) {
        NameReader names = new NameReader(profile, page.values());
        if (field.form().isDeclared()) {
            Optional<List<Stated>> declared = new DeclaredValues(profile, names).read(field, reading);
            if (declared.isPresent()) {
                return declared.get();
            }
        }
        // A line in brackets is a note on the one before, and a line that ends in a colon a label.
        List<String> lines = LINES.splitToStream(field.text())
                .filter(line -> !line.endsWith(":") && !(line.startsWith("(") && line.endsWith(")")))
                .toList();
        boolean searches =
                reading.all() || reading.cut() == Reading.Cut.KNOWN || reading.cut() == Reading.Cut.MARKED_ITEM;
        Set<Stated> read = new LinkedHashSet<>();
        for (String line : Iterables.limit(lines, searches ? lines.size() : 1)) {
            for (Stated stated : cut(reading, shortened(line), lines.size() > 1, names)) {
                if (isKnownEntity(stated) || profile.mayBe(stated.text())) {
                    read.add(profile.completed(stated));
                    if (!reading.all()) {
                        return List.copyOf(read);
                    }
                }
            }
        }
        return List.copyOf(read);
    }

    private List<Stated> cut(Reading.Words reading, String line, boolean isOneOfSeveral, NameReader names) {
        int limit = reading.all() ? Integer.MAX_VALUE : 1;
        return switch (reading.cut()) {
            case NAME -> Texts.isProse(line, LONGEST_NAMES) ? List.of() : listOf(name(line, names));
            case LIST -> Texts.isProse(line, LONGEST_NAMES) ? List.of() : listed(line, isOneOfSeveral, names);
            case LINE -> listOf(names.whole(line));
            case WITHOUT_NOTES -> listOf(names.whole(NOTES.split(line, 2)[0]));
            case ITEM -> items(line, names, limit);
            case MARKED_ITEM ->
                !isMarked(line)
                        ? List.of()
                        : names.items(line, Integer.MAX_VALUE).stream()
                                .filter(this::isMarked)
                                .flatMap(item -> names.item(item).stream())
                                .toList();
            case UPRIGHT -> listOf(names.item(Names.upright(line)).map(found -> new Stated(found.value(), line)));
            case CAPITALISED -> opening(leading(CAPITALISED, 1, line), line, names);
            case WORD -> opening(leading(WORD, 0, line), line, names);
            case KNOWN -> profile.vocabulary().spot(line, subject, limit);
        };
    }

    /** The start of a line, which cuts no known value short: "Upper Belisk, since 1900" does not give "Upper". */
    private List<Stated> opening(Optional<String> start, String line, NameReader names) {
        return listOf(start.flatMap(words -> profile.vocabulary().spot(line, subject, 1).stream()
                .filter(known -> known.text().length() > words.length() && line.startsWith(known.text()))
                .findFirst()
                .or(() -> names.whole(words))));
    }

    /** "Corrowen, Belisk" is the known Corrowen, unless it is a known name itself. */
    private Optional<Stated> name(String line, NameReader names) {
        Optional<Stated> whole = names.item(line);
        boolean mayBePlace =
                !isExample && line.contains(", ") && profile.property().kind() == Value.Kind.ENTITY;
        return mayBePlace && whole.filter(FieldReader::isKnownEntity).isEmpty()
                ? items(line, names, 1).stream()
                        .filter(FieldReader::isKnownEntity)
                        .findFirst()
                        .or(() -> whole)
                : whole;
    }

    /** Where lines separate the names, a comma is inside one. */
    private static List<Stated> listed(String line, boolean isOneOfSeveral, NameReader names) {
        if (isOneOfSeveral && !line.contains(",")) {
            return listOf(names.item(line));
        }
        List<Stated> items = items(line, names, Integer.MAX_VALUE);
        boolean areKnown = !items.isEmpty() && items.stream().allMatch(FieldReader::isKnownEntity);
        return isOneOfSeveral && !line.endsWith(",") && !areKnown ? listOf(names.item(line)) : items;
    }

    static List<Stated> items(String line, NameReader names, int limit) {
        List<Stated> items = new ArrayList<>();
        names.items(line, limit).forEach(item -> names.item(item).ifPresent(items::add));
        return items;
    }

    /** As in "Velmic (official)", for a property "official language". */
    private boolean isMarked(String item) {
        String marks = Brackets.inside(item);
        return !marks.isEmpty()
                && PropertyMatcher.of(page.language()).literalFit(Names.phrase(marks), profile.property())
                        != PropertyMatcher.Fit.NONE;
    }

    private static Optional<String> leading(Pattern pattern, int group, String line) {
        Matcher match = pattern.matcher(line);
        return match.lookingAt() ? Optional.of(match.group(group)) : Optional.empty();
    }

    private static boolean isKnownEntity(Stated stated) {
        return stated.value() instanceof EntityValue link && !link.isNew();
    }

    private static List<Stated> listOf(Optional<Stated> found) {
        return found.map(List::of).orElse(List.of());
    }
}
