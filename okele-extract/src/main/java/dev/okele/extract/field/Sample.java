package dev.okele.extract.field;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Expected;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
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

    private record NumberChoice(ValueParser.Pick pick, Reading.Mark mark, Expected expected) {}

    private final Entity entity;
    private final PageContent page;
    private final List<Field> fields;
    private final Map<NumberChoice, Optional<Quantity>> numbers = new HashMap<>();
    private final Map<Reading, List<Stated>> names = new HashMap<>();
    private final Map<Reading, List<Parses>> figures = new HashMap<>();
    private @Nullable PropertyProfile readFor;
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

    /** That of its first field, which it must have. */
    Heading heading() {
        if (heading == null) {
            heading = Heading.of(fields.get(0).label(), page);
        }
        return heading;
    }

    boolean isBlank() {
        return fields.stream()
                .allMatch(field -> field.links().isEmpty() && page.values().isPlaceholder(field.text()));
    }

    int lines() {
        return fields.stream()
                .mapToInt(field -> 1 + CharMatcher.is('\n').countIn(field.text()))
                .sum();
    }

    /** The start of its text, {@linkplain ShortNames#spaced spaced}. */
    String words() {
        if (words == null) {
            words = ShortNames.spaced(
                    Ascii.truncate(String.join(" ", Lists.transform(fields, Field::text)), CHARACTERS_SEARCHED, ""));
        }
        return words;
    }

    /** The number of its first line, as it is written. */
    Optional<Quantity> number(ValueParser.Pick pick, Reading.Mark mark, PropertyProfile profile) {
        if (fields.isEmpty()) {
            return Optional.empty();
        }
        Expected expected = profile.expected(heading());
        return numbers.computeIfAbsent(
                new NumberChoice(pick, mark, expected),
                unused -> FigureReader.number(fields.get(0), page.values().expecting(expected), pick, mark)
                        .map(Parse::value));
    }

    /** Its first names or texts, with no word translated. */
    List<Stated> read(Reading.Words reading, PropertyProfile profile) {
        forget(profile);
        return names.computeIfAbsent(
                reading,
                unused -> first(
                        profile, field -> new FieldReader(profile, page, entity, true).readAsWritten(reading, field)));
    }

    /** The ways to read its first numbers or dates. */
    List<Parses> parse(Reading.Figures reading, PropertyProfile profile) {
        forget(profile);
        return figures.computeIfAbsent(
                reading, unused -> first(profile, field -> new FigureReader(profile, page).read(reading, field)));
    }

    /** How names are read depends on the examples, so it must not reach a fold that holds some of them out. */
    private void forget(PropertyProfile profile) {
        if (!profile.equals(readFor)) {
            names.clear();
            if (readFor == null || !readFor.property().equals(profile.property())) {
                figures.clear();
            }
            readFor = profile;
        }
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
