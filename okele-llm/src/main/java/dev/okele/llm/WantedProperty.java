package dev.okele.llm;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Training;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A property, as a model is shown it. */
record WantedProperty(String name, String takes) {
    /** More would crowd a small model's context. */
    static final int MOST = 40;

    static WantedProperty of(Property property) {
        boolean isMany = property.cardinality() == Cardinality.MANY;
        return new WantedProperty(
                property.label(),
                switch (property.kind()) {
                    case QUANTITY -> property.unit().isNone() ? "a number" : "a number in " + property.unit();
                    case DATE -> "a date";
                    case ENTITY -> isMany ? "names" : "a name";
                    // Until the pages have shown its kind, a property without examples takes text.
                    case TEXT -> isMany ? "values" : "a value";
                });
    }

    /** The properties that some entities may have: those that the examples of their classes use most, then those that none uses. */
    static List<Property> likelyOf(Collection<Entity> entities, Training training) {
        Set<String> types = entities.stream()
                .flatMap(entity -> training.kb().allTypes(entity).stream())
                .collect(Collectors.toSet());
        Multiset<String> inClass = HashMultiset.create();
        Set<String> used = new HashSet<>();
        for (Entity example : training.examples()) {
            used.addAll(example.properties());
            if (types.isEmpty() || !Collections.disjoint(types, example.types())) {
                inClass.addAll(example.properties());
            }
        }
        return training.schema().properties().stream()
                .filter(property -> inClass.contains(property.id())
                        || (!used.contains(property.id())
                                && (types.isEmpty()
                                        || property.domains().isEmpty()
                                        || !Collections.disjoint(types, property.domains()))))
                .sorted(Comparator.comparingInt(property -> -inClass.count(property.id())))
                .toList();
    }

    /** Numbered from 1, since an answer names a property by its number. */
    static void addAll(List<WantedProperty> properties, ObjectNode data) {
        ArrayNode list = data.putArray("properties");
        properties.forEach(property -> list.addObject()
                .put("id", list.size())
                .put("name", property.name())
                .put("takes", property.takes()));
    }
}
