package dev.okele.extract.table;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.field.RelatedSections;
import dev.okele.extract.field.Texts;
import dev.okele.extract.match.KnownEntities;
import dev.okele.extract.name.NameKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the fields of a page that are about its topic. Thread-safe. */
final class TopicFields {
    private static final Page.View<List<Entry>> ENTRIES = page -> page.content().topic().fields().stream()
            .filter(field -> !RelatedSections.contain(page, field.span())
                    && !RelatedSections.isOfRelatedThing(
                            field.label().section(), page.content().language()))
            .map(Entry::of)
            .toList();
    /** Each line that is tried as a label takes memory, and a page about one thing is shorter. */
    private static final int LONGEST_PAGE_GUESSED = 300_000;

    private static final Page.View<List<Key>> LABELS =
            page -> page.content().text().length() > LONGEST_PAGE_GUESSED
                    ? List.of()
                    : page.content().labelKeys();

    private static final Pattern LABEL_END = Pattern.compile("\\p{L} ?[:：]");
    private static final int LONGEST_GUESSED_LIST = 10;
    private static final int LONGEST_PROPERTY_NAME = 50;

    /**
     * A field with its label taken apart.
     *
     * @param identity equal for fields that say the same of a thing
     * @param asName its text in lower case, or empty if that is too long for a property's name
     */
    private record Entry(Field field, String identity, String asName) {
        static Entry of(Field field) {
            Heading heading = Heading.of(field.label());
            return new Entry(
                    field,
                    heading.year() == 0 ? heading.key() : heading.key() + '|' + heading.year(),
                    field.text().length() <= LONGEST_PROPERTY_NAME
                            ? field.text().toLowerCase(Locale.ROOT)
                            : "");
        }
    }

    private final KnownEntities known;
    private final Set<String> propertyNames = new HashSet<>();

    TopicFields(KnownEntities known, Schema schema) {
        this.known = known;
        schema.properties()
                .forEach(property -> propertyNames.add(property.label().toLowerCase(Locale.ROOT)));
    }

    /** A label with several values on one page belongs to as many things, such as related items, and is left out. */
    List<Field> of(Page page, Entity topic) {
        Map<String, Boolean> isOthers = new HashMap<>();
        Function<String, Boolean> namesAnother = title -> namesAnother(title, topic);
        Map<String, Field> fields = new LinkedHashMap<>();
        Set<String> repeated = new HashSet<>();
        for (Entry entry : page.view(ENTRIES)) {
            // A value that names a property is the header of a list.
            if (propertyNames.contains(entry.asName())
                    || isOthers.computeIfAbsent(entry.field().label().section(), namesAnother)) {
                continue;
            }
            Field earlier = fields.putIfAbsent(entry.identity(), entry.field());
            if (earlier != null
                    && !earlier.text().startsWith(entry.field().text())
                    && !entry.field().text().startsWith(earlier.text())) {
                repeated.add(entry.identity());
            }
        }
        fields.keySet().removeAll(repeated);
        return List.copyOf(fields.values());
    }

    /**
     * The fields after words that are a property's name, where nothing else marks those as a label. A menu or a section has such words
     * too, so no line of the value may be another label, or a mere link.
     */
    List<Field> guessed(Page page, List<Property> properties) {
        PageContent content = page.content();
        PropertyMatcher matcher = PropertyMatcher.of(content.language());
        List<Field> fields = new ArrayList<>();
        for (Key key : page.view(LABELS)) {
            if (matcher.namesAny(key.words(), properties) && !isMarked(content, key)) {
                List<Span> found = content.find(key);
                if (!found.isEmpty()
                        && !RelatedSections.precede(page, found.get(0))
                        && found.size() <= LONGEST_GUESSED_LIST
                        && found.stream().allMatch(span -> isValue(content, span))) {
                    fields.add(Field.shown(
                            key,
                            FieldLabel.of(key.words()),
                            String.join("\n", Lists.transform(found, content::text)),
                            new Span(
                                    found.get(0).start(),
                                    found.get(found.size() - 1).end())));
                }
            }
        }
        // In a run of properties' names, such as a list of filters, none has a value.
        Set<Key> inRun = new HashSet<>();
        for (Field field : fields) {
            if (propertyNames.contains(Texts.firstLine(field.text()).toLowerCase(Locale.ROOT))) {
                inRun.add(field.key());
                inRun.add(Key.Label.of(Texts.firstLine(field.text())));
            }
        }
        fields.removeIf(field -> inRun.contains(field.key()));
        return fields;
    }

    /** Whether the page has the label as that of a field or a column, which is then read as such or not at all. */
    private static boolean isMarked(PageContent page, Key key) {
        return Stream.concat(
                        page.topic().fields().stream().map(Field::key),
                        page.tables().stream()
                                .flatMap(table -> table.columns().stream())
                                .map(column -> Key.Label.of(column.text())))
                .anyMatch(key::equals);
    }

    private static boolean isValue(PageContent page, Span span) {
        String text = page.text(span);
        return !text.isEmpty()
                && !text.startsWith(":")
                && !text.contains("\n")
                && !LABEL_END.matcher(text).find()
                && !(page.lineAt(span.start()).equals(span)
                        && page.linkSpans(span).contains(span));
    }

    private boolean namesAnother(String title, Entity topic) {
        return !title.isEmpty()
                && Iterables.any(
                        known.named(title),
                        named -> known.areAlike(named, topic) && !named.id().equals(topic.id()))
                && topic.names().stream()
                        .noneMatch(name -> NameKeys.bareKey(name).equals(NameKeys.bareKey(title)));
    }
}
