package dev.okele.extract.field;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Languages;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.History;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes one property's values out of the fields of one page, by a {@link Reading}. Every extractor but that for prose reads through it. Not thread-safe. */
final class FieldReader {
    /** A longer line that is no list is prose, and a value is never further into it. */
    private static final int LONGEST_LINE = 2000;

    /** The same, for a line that is to be a name or a list of names as a whole. */
    private static final int LONGEST_NAMES = 600;

    private static final Splitter LINES = Splitter.on('\n').omitEmptyStrings();

    private static final Pattern NOTES = Pattern.compile(";| [(\\[]|\\((?<=\\p{L}.)");
    private static final Pattern CAPITALISED = Pattern.compile(
            "(?:\\p{Ll}{1,3} )?(\\p{Lu}[\\p{L}\\p{N}'’.-]*+(?: (?:\\p{Ll}{2,3} )?\\p{Lu}[\\p{L}\\p{N}'’.-]*+){0,7})");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}'’-]*+");

    private final PropertyProfile profile;
    private final PageContent page;
    private final Entity subject;
    private final boolean isExample;
    private @Nullable NameReader nameReader;

    /** Most readings of a field start from the same lines, and ask the same of them. */
    private final Map<String, List<String>> linesOfText = new HashMap<>();

    private final Map<String, List<Stated>> firstKnown = new HashMap<>();

    /** {@code isExample} tells whether the knowledge base has the subject's values, so that their being known proves nothing. */
    FieldReader(PropertyProfile profile, PageContent page, Entity subject, boolean isExample) {
        this.profile = profile;
        this.page = page;
        this.subject = subject;
        this.isExample = isExample;
    }

    private NameReader names() {
        if (nameReader == null) {
            nameReader = new NameReader(profile, page.values());
        }
        return nameReader;
    }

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

    /** The values, with the site's own words translated. */
    List<Stated> read(Reading reading, Field field) {
        if (reading instanceof Reading.Words words) {
            List<Stated> read = readAsWritten(words, field);
            NameReader names = names();
            StandIns standIns = new StandIns(profile, page.values());
            // Not while a rule is measured, where one that picks up phrases must be seen to be wrong.
            return words.glossary().isPlaceholder(read)
                    ? List.of()
                    : translated(words, read, words.glossary().translate(read)).stream()
                            .filter(stated ->
                                    !names.isDoubtfulName(stated.value()) && !standIns.include(stated.value()))
                            .toList();
        }
        Reading.Figures figures = (Reading.Figures) reading;
        ParseChooser chooser = new ParseChooser(figures.shapes(), profile);
        List<Stated> values = new ArrayList<>(1);
        for (Parses line : new FigureReader(profile, page).read(figures, field)) {
            chooser.choose(line).ifPresent(values::add);
        }
        return values;
    }

    /** Keeps of a glossary's translations those that the reading allows. */
    static List<Stated> translated(Reading.Words reading, List<Stated> read, List<Stated> translations) {
        if (reading.translation() == Reading.Translation.ANY
                || (reading.translation() != Reading.Translation.CODES && translations.equals(read))) {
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

    private static String shortened(String line) {
        return Texts.isProse(line, LONGEST_LINE) ? line.substring(0, line.lastIndexOf(' ', LONGEST_LINE) + 1) : line;
    }

    /** A site may mark the label as a part of the value: "Colour: red". */
    private static Field withoutOwnLabel(Field field) {
        int colon = field.form() == Field.Form.MARKED ? field.text().indexOf(": ") : -1;
        return colon > 0
                        && Names.key(field.text().substring(0, colon))
                                .equals(Names.key(field.label().text()))
                ? field.withText(field.text().substring(colon + 2))
                : field;
    }

    List<Stated> readAsWritten(Reading.Words reading, Field written) {
        Field field = withoutOwnLabel(written);
        Optional<List<Stated>> typed = new TypedTexts(profile, page).read(field, reading);
        if (typed.isPresent()) {
            return typed.get();
        }
        NameReader names = names();
        if (field.form().isDeclared()) {
            Optional<List<Stated>> declared = new DeclaredValues(profile, names).read(field, reading);
            if (declared.isPresent()) {
                return declared.get();
            }
        }

        String text = reading.cut() == Reading.Cut.NAME && !reading.all()
                ? new History(page.values()).present(field.text())
                : field.text();
        List<String> lines = linesOfText.computeIfAbsent(text, FieldReader::valueLines);
        boolean searches =
                reading.all() || reading.cut() == Reading.Cut.KNOWN || reading.cut() == Reading.Cut.MARKED_ITEM;
        List<Stated> read = new ArrayList<>();
        for (int i = 0; i < lines.size() && (searches || i == 0); i++) {
            for (Stated stated : cut(reading, shortened(lines.get(i)), lines.size() > 1, names)) {
                if (isKnownEntity(stated) || profile.mayBe(stated.text())) {
                    read.add(profile.completed(stated));
                    if (!reading.all()) {
                        return List.copyOf(read);
                    }
                }
            }
        }
        return read.size() < 2 ? List.copyOf(read) : ImmutableSet.copyOf(read).asList();
    }

    /** A line in brackets is a note on the one before, and a line that ends in a colon a label. */
    private static List<String> valueLines(String text) {
        List<String> lines = Lists.newArrayList(LINES.split(text));
        lines.removeIf(line -> line.endsWith(":") || (line.startsWith("(") && line.endsWith(")")));
        return lines;
    }

    private List<Stated> firstKnown(String line) {
        return firstKnown.computeIfAbsent(line, text -> profile.vocabulary().spot(text, page.language(), subject, 1));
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
            case KNOWN ->
                limit == 1 || firstKnown(line).isEmpty()
                        ? firstKnown(line)
                        : profile.vocabulary().spot(line, page.language(), subject, limit);
        };
    }

    /** The start of a line, which cuts no known value short: "Upper Belisk, since 1900" does not give "Upper". */
    private List<Stated> opening(Optional<String> start, String line, NameReader names) {
        return listOf(start.flatMap(words -> firstKnown(line).stream()
                .filter(known -> known.text().length() > words.length() && line.startsWith(known.text()))
                .findFirst()
                .or(() -> names.whole(words))));
    }

    /** "Corrowen, Belisk" is the known Corrowen, unless it is a known name itself. */
    private Optional<Stated> name(String line, NameReader names) {
        Optional<Stated> whole = names.item(line);
        // After a figure it means "per" or "out of".
        if (line.contains(" / ")
                && !Characters.isFigure(line.substring(0, line.indexOf(" / ")))
                && whole.filter(found -> profile.vocabulary().isKnown(found.value()))
                        .isEmpty()
                && !profile.vocabulary().hasInside(Set.of("/"))) {
            return items(line, names, 1).stream().findFirst();
        }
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
        for (String item : new LinkedHashSet<>(names.items(line, limit))) {
            Optional<Stated> value = names.item(item);
            if (value.isPresent()) {
                items.add(value.get());
            }
        }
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
