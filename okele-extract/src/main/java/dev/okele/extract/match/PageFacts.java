package dev.okele.extract.match;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.Page;
import dev.okele.extract.field.ValueFinder;
import dev.okele.extract.name.ShortNames;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Looks for an entity's known facts anywhere on a page. */
record PageFacts(KnowledgeBase kb, Schema schema) {
    private static final int MAX_PROPERTIES = 20;
    private static final int MAX_VALUES = 5;

    /** For each of the entity's properties, whether the page states one of its values. */
    Map<String, Boolean> on(Page page, Entity entity) {
        Map<String, Boolean> stated = new TreeMap<>();
        properties(entity)
                .forEach(property -> stated.put(
                        property.id(),
                        entity.values(property.id()).stream()
                                .limit(MAX_VALUES)
                                .anyMatch(value -> !ValueFinder.on(page)
                                        .of(property, value, kb)
                                        .isEmpty())));
        return stated;
    }

    /** Whether a page states a fact that the entity's name does not give away. That of an accessory states only the maker. */
    static boolean statesMoreThanName(Map<String, Boolean> stated, Entity entity) {
        return stated.entrySet().stream().anyMatch(fact -> fact.getValue() && !isInName(entity, fact.getKey()));
    }

    static boolean isInName(Entity entity, String property) {
        return entity.values(property).stream()
                .anyMatch(value -> ShortNames.spaced(entity.label()).contains(ShortNames.spaced(value.label())));
    }

    /** The log likelihood ratio that a page is about the entity, by the facts {@link #on} it. */
    static double evidence(Map<String, Boolean> stated, FactRates rates) {
        return stated.entrySet().stream()
                .mapToDouble(fact -> rates.evidence(fact.getKey(), fact.getValue()))
                .sum();
    }

    /** That of a page which states none of its facts. */
    double leastEvidence(Entity entity, FactRates rates) {
        return properties(entity)
                .mapToDouble(property -> rates.evidence(property.id(), false))
                .sum();
    }

    Stream<Property> properties(Entity entity) {
        return entity.properties().stream()
                .flatMap(id -> schema.find(id).stream())
                .limit(MAX_PROPERTIES);
    }
}
