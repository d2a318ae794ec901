package dev.okele.extract.field;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Expected;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one key finds on one page about an entity whose facts are known. It remembers what was read from it, since every
 * property, reading and fold asks much the same. Not thread-safe.
 */
public final class Sample {
    private static final int CHARACTERS_SEARCHED = 500;

    /** The ways to read its first numbers or dates, and what they show of shapes if a value that is almost, or only near, a known one is right. */
    record Parsed(List<Parses> lines, Shapes ifAlmost, Shapes ifNear) {}

    /** What it is as one property, whichever the examples are. */
    private record AsProperty(
            KnownValues known,
            Map<Reading, Parsed> figures,
            Map<Reading.Mark, Map<ValueParser.Pick, Optional<Quantity>>> numbers) {}

    private final Entity entity;
    private final PageContent page;
    private final List<Field> fields;
    private final Map<Expected, NumberLines> lines = new HashMap<>();
    private final Map<Property, AsProperty> byProperty = new HashMap<>();
    private final Map<Reading, List<Stated>> names = new HashMap<>();
    private @Nullable PropertyProfile readFor;
    private @Nullable AsProperty current;
    private @Nullable FieldReader nameReader;
    private int lineCount;
    private @Nullable String words;
    private @Nullable Heading heading;

    /** {@code fields} are empty if the key finds nothing there. */
    public Sample(Entity entity, PageContent page, List<Field> fields) {
        this.entity = entity;
        this.page = page;
        this.fields = fields;
    }

    Entity entity() {
        return entity;
    }

    PageContent page() {
        return page;
    }

    List<Field> fields() {
        return fields;
    }

    boolean isLike(Sample other) {
        return entity.equals(other.entity) && page.equals(other.page) && fields.equals(other.fields);
    }

    /** That of its first field, which it must have. */
    Heading heading() {
        if (heading == null) {
            heading = Heading.of(fields.get(0).label(), page);
        }
        return heading;
    }

    boolean isBlank() {
        for (Field field : fields) {
            if (!field.links().isEmpty() || !page.values().isPlaceholder(field.text())) {
                return false;
            }
        }
        return true;
    }

    int lines() {
        if (lineCount == 0) {
            lineCount = fields.stream()
                    .mapToInt(field -> 1 + CharMatcher.is('\n').countIn(field.text()))
                    .sum();
        }
        return lineCount;
    }

    /** The start of its text, {@linkplain ShortNames#spaced spaced}. */
    String words() {
        if (words == null) {
            words = ShortNames.spaced(
                    Ascii.truncate(String.join(" ", Lists.transform(fields, Field::text)), CHARACTERS_SEARCHED, ""));
        }
        return words;
    }

    /** Its entity's values. */
    KnownValues known(PropertyProfile profile) {
        return turnTo(profile).known();
    }

    /** The number of its first line, as it is written. */
    Optional<Quantity> number(ValueParser.Pick pick, Reading.Mark mark, PropertyProfile profile) {
        if (fields.isEmpty()) {
            return Optional.empty();
        }
        Map<ValueParser.Pick, Optional<Quantity>> known =
                turnTo(profile).numbers().computeIfAbsent(mark, unused -> new EnumMap<>(ValueParser.Pick.class));
        if (!known.containsKey(pick)) {
            known.put(
                    pick,
                    FigureReader.number(fields.get(0), lines(profile.expected(heading())), pick, mark)
                            .map(Parse::value));
        }
        return requireNonNull(known.get(pick));
    }

    /** Its first names or texts, with no word translated. */
    List<Stated> read(Reading.Words reading, PropertyProfile profile) {
        turnTo(profile);
        List<Stated> read = names.get(reading);
        if (read == null) {
            FieldReader reader = nameReader == null ? new FieldReader(profile, page, entity, true) : nameReader;
            nameReader = reader;
            read = first(profile, field -> reader.readAsWritten(reading, field));
            names.put(reading, read);
        }
        return read;
    }

    Parsed parse(Reading.Figures reading, PropertyProfile profile) {
        AsProperty own = turnTo(profile);
        Parsed parsed = own.figures().get(reading);
        if (parsed == null) {
            FigureReader reader = new FigureReader(profile, page, this::lines);
            List<Parses> read = first(profile, field -> reader.read(reading, field));
            List<Parse<Value>> all = new ArrayList<>();
            List<KnownValues.Likeness> likenesses = new ArrayList<>();
            for (Parses line : read) {
                for (Parse<Value> parse : line.parses()) {
                    all.add(parse);
                    likenesses.add(own.known().compare(parse.value()));
                }
            }
            Shapes ifAlmost = Shapes.of(all, likenesses, KnownValues.Likeness.ALMOST);
            parsed = new Parsed(
                    read,
                    ifAlmost,
                    likenesses.contains(KnownValues.Likeness.NEAR)
                            ? Shapes.of(all, likenesses, KnownValues.Likeness.NEAR)
                            : ifAlmost);
            own.figures().put(reading, parsed);
        }
        return parsed;
    }

    private NumberLines lines(Expected expected) {
        return lines.computeIfAbsent(
                expected, due -> new NumberLines(page.values().expecting(due)));
    }

    /** How names and short years are read depends on the examples, so it must not reach a fold that holds some of them out. */
    private AsProperty turnTo(PropertyProfile profile) {
        if (current == null || !profile.equals(readFor)) {
            readFor = profile;
            names.clear();
            nameReader = null;
            current = byProperty.get(profile.property());
            if (current == null) {
                current = new AsProperty(profile.valuesOf(entity), new HashMap<>(), new EnumMap<>(Reading.Mark.class));
                byProperty.put(profile.property(), current);
            } else if (profile.property().kind() == Value.Kind.DATE
                    && fields.stream().anyMatch(field -> field.text().lines().anyMatch(ShortYears::isIn))) {
                current.figures().clear();
            }
        }
        return current;
    }

    private <T> List<T> first(PropertyProfile profile, Function<Field, List<T>> reader) {
        List<T> all = new ArrayList<>(1);
        for (Field field : FieldReader.inOneLanguage(fields, profile.property())) {
            if (all.size() < Trial.VALUES_MARKED) {
                all.addAll(reader.apply(field));
            }
        }
        return all.size() <= Trial.VALUES_MARKED ? all : List.copyOf(all.subList(0, Trial.VALUES_MARKED));
    }
}
