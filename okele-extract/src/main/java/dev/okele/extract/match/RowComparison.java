package dev.okele.extract.match;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.value.Names;
import dev.okele.extract.field.Texts;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Tells whether two rows of one name are one thing, as a work is in each of its editions, or namesakes. Thread-safe. */
final class RowComparison {
    private final RowLookup index;
    private final TableEvidence table;
    private final Supplier<Boolean> repeatsEntities = Suppliers.memoize(this::repeatsEntities);
    private final ConcurrentMap<Integer, Boolean> keys = new ConcurrentHashMap<>();

    RowComparison(RowLookup index, TableEvidence table) {
        this.index = index;
        this.table = table;
    }

    /**
     * Empty if the table does not show it.
     *
     * @param singleValued the properties of which an entity has only one value
     */
    Optional<Boolean> areOneThing(
            PageContent page, PageRecord.Row first, PageRecord.Row second, List<Property> singleValued) {
        Field name = first.fields().get(index.nameColumn());
        Field otherName = second.fields().get(index.nameColumn());
        List<String> links = RowLookup.links(page, name);
        List<String> otherLinks = RowLookup.links(page, otherName);
        if (!links.isEmpty() && !otherLinks.isEmpty() && links.get(0).equals(otherLinks.get(0))) {
            return Optional.of(true);
        }
        if (!NameMatcher.qualifiersAgree(NameKeys.qualifier(name.text()), NameKeys.qualifier(otherName.text()))) {
            return Optional.of(false);
        }
        if (IntStream.range(0, first.fields().size())
                .anyMatch(column -> column != index.nameColumn()
                        && !Texts.isBlank(first.text(column))
                        && first.text(column).equals(second.text(column))
                        && isKey(column))) {
            return Optional.of(true);
        }
        if (repeatsEntities.get() && NameKeys.key(name.text()).equals(NameKeys.key(otherName.text()))) {
            return Optional.of(true);
        }
        boolean conflicts = (!links.isEmpty() && !otherLinks.isEmpty())
                || singleValued.stream()
                        .flatMap(property -> table.facts().columnOf(property).stream())
                        .anyMatch(column -> differ(first.text(column), second.text(column), page));
        return conflicts ? Optional.of(false) : Optional.empty();
    }

    private static boolean differ(String one, String other, PageContent page) {
        return !Names.key(one).equals(Names.key(other))
                && !page.values().isPlaceholder(one)
                && !page.values().isPlaceholder(other);
    }

    /** Whether many names have a value in the column, and hardly two of them the same. */
    private boolean isKey(int column) {
        return keys.computeIfAbsent(column, unused -> {
            SetMultimap<String, String> names = HashMultimap.create();
            table.sample().stream()
                    .filter(row -> !Texts.isBlank(row.text(column)))
                    .forEach(row -> names.put(row.text(column), NameKeys.key(index.name(row))));
            return names.keySet().size() > Namesakes.FEW
                    && Namesakes.FEW * (names.size() - names.keySet().size()) < names.size();
        });
    }

    /** Whether the known entities with several rows have their facts in each of them, more often than not. */
    private boolean repeatsEntities() {
        int lead = table.witnesses()
                .map(table::subjectOf)
                .distinct()
                .mapToInt(subject -> {
                    List<Double> evidence = index.named(subject.entity.label()).stream()
                            .limit(Namesakes.FEW)
                            .map(row -> table.facts().evidence(row.fields(), subject))
                            .toList();
                    return evidence.size() < 2 || Collections.max(evidence) <= 0
                            ? 0
                            : Collections.min(evidence) > 0 ? 1 : -1;
                })
                .sum();
        return lead > 1;
    }
}
