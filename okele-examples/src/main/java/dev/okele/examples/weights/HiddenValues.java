package dev.okele.examples.weights;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.table.TableReader;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The hidden facts of a set, each with its accepted spellings. They label and score; no run reads them. */
final class HiddenValues {
    private final ListMultimap<List<String>, List<String>> spellings = ArrayListMultimap.create();

    private HiddenValues() {}

    /** Reads subject, predicate, object, and optionally {@code also}, with other spellings between bars. */
    static HiddenValues read(Path file) {
        HiddenValues gold = new HiddenValues();
        try (TableReader table = TableReader.open(file, "subject", "predicate", "object")) {
            table.forEach(row -> gold.spellings.put(
                    List.of(row.get("subject"), row.get("predicate")),
                    Splitter.on(" | ").omitEmptyStrings().splitToList(row.get("object") + " | " + row.get("also"))));
        }
        return gold;
    }

    boolean has(String subject, Property property) {
        return spellings.containsKey(List.of(subject, property.id()));
    }

    boolean isRight(String subject, Property property, Value value) {
        return find(subject, property, value).isPresent();
    }

    /** The entity with its hidden facts in place of its known ones. */
    Entity reveal(Entity entity, Schema schema, KnowledgeBase kb) {
        Map<String, List<Value>> facts = new HashMap<>();
        for (Property property : schema.properties()) {
            facts.put(
                    property.id(),
                    spellings.get(List.of(entity.id(), property.id())).stream()
                            .flatMap(List::stream)
                            .flatMap(text -> kb
                                    .find(text)
                                    .<Value>map(Entity::asValue)
                                    .or(() -> new Linker(kb)
                                            .conform(property, Value.text(text), entity, Optional.empty()))
                                    .stream())
                            .toList());
        }
        return entity.withFacts(facts);
    }

    /** A hidden fact is credited once, so a second spelling of it counts as wrong. */
    double f1(List<Fact> facts) {
        List<Fact> judged = facts.stream()
                .filter(fact -> has(fact.subject(), fact.property()))
                .toList();
        long right = judged.stream()
                .flatMap(fact -> find(fact.subject(), fact.property(), fact.value())
                        .map(found -> List.of(fact.subject(), fact.property().id(), found))
                        .stream())
                .distinct()
                .count();
        return 2.0 * right / Math.max(1, judged.size() + spellings.size());
    }

    private Optional<List<String>> find(String subject, Property property, Value value) {
        return spellings.get(List.of(subject, property.id())).stream()
                .filter(texts -> texts.stream().anyMatch(text -> matches(property, value, text)))
                .findFirst();
    }

    /** A value must be at least as precise as the hidden one. */
    private static boolean matches(Property property, Value value, String text) {
        return value.lexical().equals(text)
                || Names.key(value.label()).equals(Names.key(text))
                || property.conform(Value.text(text))
                        .map(hidden -> property.compare(value, hidden))
                        .filter(agreement -> agreement == Agreement.EQUAL || agreement == Agreement.FINER)
                        .isPresent();
    }
}
