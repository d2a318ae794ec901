package dev.okele.core.kb;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.okele.core.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * How the properties that a model learned stand to those of the knowledge base that it is loaded with, and the
 * conversion of ids and units between them. Immutable.
 */
public final class SchemaMapping {
    private final Map<String, PropertyMapping> byLearnedId;
    private final Map<String, PropertyMapping> byCurrentId;
    private final Schema learned;
    private final Schema current;
    private final boolean isConverting;
    private final List<String> conflicts;
    private final List<String> leftOut;

    SchemaMapping(Schema saved, List<PropertyMapping> mappings, List<String> conflicts, List<String> leftOut) {
        byLearnedId = Maps.uniqueIndex(mappings, mapping -> mapping.learned().id());
        byCurrentId = Maps.uniqueIndex(mappings, mapping -> mapping.current().id());
        Map<String, Property> all = new HashMap<>(Maps.uniqueIndex(saved.properties(), Property::id));
        all.putAll(Maps.transformValues(byLearnedId, PropertyMapping::learned));
        Map<String, Property> kept = Maps.transformValues(byCurrentId, PropertyMapping::current);
        learned = new Schema(all);
        current = new Schema(kept);
        isConverting = !all.equals(kept);
        this.conflicts = List.copyOf(conflicts);
        this.leftOut = List.copyOf(leftOut);
    }

    /**
     * Compares a model's schema with a knowledge base.
     *
     * @param taught the ids of the properties that the model had examples of
     * @param examples the model's examples, with the facts that they had
     * @param richest the entities that show the knowledge base's conventions
     */
    public static SchemaMapping between(
            Schema saved, Set<String> taught, List<Entity> examples, KnowledgeBase kb, List<Entity> richest) {
        return new SchemaMatcher(saved, taught, examples, kb, richest).match();
    }

    /** The differences that cannot be converted, each naming its property. If there are any, the rest is incomplete. */
    public List<String> conflicts() {
        return conflicts;
    }

    /** The properties that only one side has, and that are not to be looked for, each with the reason. */
    public List<String> leftOut() {
        return leftOut;
    }

    /** The schema for the model's parts, with the ids and units that they learned. */
    public Schema learned() {
        return learned;
    }

    /** The properties that can be found, as the knowledge base has them. */
    public Schema current() {
        return current;
    }

    /** Whether the two schemas differ. */
    public boolean isConverting() {
        return isConverting;
    }

    public String currentId(String learnedId) {
        PropertyMapping mapping = byLearnedId.get(learnedId);
        return mapping == null ? learnedId : mapping.current().id();
    }

    public String learnedId(String currentId) {
        PropertyMapping mapping = byCurrentId.get(currentId);
        return mapping == null ? currentId : mapping.learned().id();
    }

    /** A value that the model read, in the knowledge base's unit; empty if it cannot be one of the property's. */
    public Optional<Value> toCurrent(String learnedId, Value value) {
        return Optional.ofNullable(byLearnedId.get(learnedId)).flatMap(mapping -> mapping.toCurrent(value));
    }

    /** One of the model's examples, as the knowledge base would have it. */
    public Entity toCurrent(Entity example) {
        return convert(example, byLearnedId, PropertyMapping::learned, PropertyMapping::current);
    }

    /** An entity of the knowledge base, as the model's parts expect it. */
    public Entity toLearned(Entity entity) {
        return convert(entity, byCurrentId, PropertyMapping::current, PropertyMapping::learned);
    }

    private Entity convert(
            Entity entity,
            Map<String, PropertyMapping> byId,
            Function<PropertyMapping, Property> from,
            Function<PropertyMapping, Property> to) {
        if (!isConverting) {
            return entity;
        }
        Map<String, List<Value>> facts = new HashMap<>();
        entity.facts().forEach((id, values) -> {
            PropertyMapping mapping = byId.get(id);
            if (mapping == null) {
                facts.putIfAbsent(id, values);
            } else {
                Property source = from.apply(mapping);
                Property target = to.apply(mapping);
                facts.put(
                        target.id(),
                        Lists.transform(values, value -> PropertyMapping.convert(value, source.unit(), target.unit())));
            }
        });
        return entity.withFacts(facts);
    }
}
