package dev.okele.extract.table;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.extract.field.Heading;
import dev.okele.extract.match.KnownEntities;
import dev.okele.extract.name.NameKeys;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Picks the fields of a page that are about its topic. Thread-safe. */
final class TopicFields {
    private static final Page.View<List<Entry>> ENTRIES =
            page -> page.content().topic().fields().stream().map(Entry::of).toList();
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

    private boolean namesAnother(String title, Entity topic) {
        return !title.isEmpty()
                && Iterables.any(
                        known.named(title),
                        named -> known.areAlike(named, topic) && !named.id().equals(topic.id()))
                && topic.names().stream()
                        .noneMatch(name -> NameKeys.bareKey(name).equals(NameKeys.bareKey(title)));
    }
}
