package dev.okele.core.kb;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.okele.core.store.EmptyIfAbsent;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A thing and what is known about it. Ids are any strings, not only IRIs.
 *
 * @param label its main name; empty if it has none
 * @param aliases its other names
 * @param types the ids of its classes, sorted
 * @param facts its values by property id, sorted by id; types and names are not among them
 * @param translations the names that it has only in other languages than its label's
 */
public record Entity(
        String id,
        String label,
        List<String> aliases,
        Set<String> types,
        Map<String, List<Value>> facts,
        @EmptyIfAbsent List<Translation> translations) {
    public Entity {
        checkArgument(!id.isBlank(), "an entity needs an id");
        aliases = aliases.stream()
                .filter(alias -> !alias.isBlank() && !alias.equals(label))
                .distinct()
                .toList();
        types = ImmutableSortedSet.copyOf(types);
        ImmutableSortedMap.Builder<String, List<Value>> sorted = ImmutableSortedMap.naturalOrder();
        facts.forEach((property, values) -> {
            if (!values.isEmpty()) {
                sorted.put(property, List.copyOf(ImmutableSet.copyOf(values)));
            }
        });
        facts = sorted.buildOrThrow();
        List<String> own = aliases;
        translations = Translation.merged(translations, name -> name.equals(label) || own.contains(name));
    }

    /** An entity whose names are all in one language. */
    public Entity(String id, String label, List<String> aliases, Set<String> types, Map<String, List<Value>> facts) {
        this(id, label, aliases, types, facts, List.of());
    }

    public static Builder builder(String id) {
        return new Builder(id);
    }

    /** The label, the aliases, and then the translations that {@linkplain Translation#isUniversal count on any page}. */
    public List<String> names() {
        return Translation.after(ownNames(), translations, Translation::isUniversal);
    }

    /** The label, the aliases, and then the translations into the language with this code, and into English. */
    public List<String> names(String language) {
        return Translation.after(ownNames(), translations, translation -> translation.countsIn(language));
    }

    /** The label, the aliases, and then every translation. An index of names has these. */
    public List<String> allNames() {
        return Translation.after(ownNames(), translations, translation -> true);
    }

    /** The label, then the aliases. */
    public List<String> ownNames() {
        return label.isBlank()
                ? aliases
                : aliases.isEmpty()
                        ? List.of(label)
                        : Collections.unmodifiableList(Lists.asList(label, aliases.toArray(String[]::new)));
    }

    /** The ids of the properties that have a value. */
    public Set<String> properties() {
        return facts.keySet();
    }

    /** The values of a property; empty if it has none. */
    public List<Value> values(String property) {
        return facts.getOrDefault(property, List.of());
    }

    /** This entity with only the given properties. */
    public Entity keeping(Collection<String> properties) {
        return withFacts(Maps.filterKeys(facts, properties::contains));
    }

    /** This entity with other facts in place of its own. */
    public Entity withFacts(Map<String, List<Value>> others) {
        return new Entity(id, label, aliases, types, others, translations);
    }

    /** This entity with the names, types and facts of another record of it added. */
    public Entity mergedWith(Entity other) {
        Builder merged = builder(id).label(label.isBlank() ? other.label : label);
        for (Entity part : List.of(this, other)) {
            part.ownNames().forEach(merged::alias);
            part.translations.forEach(merged::translation);
            part.types.forEach(merged::type);
            part.facts.forEach((property, values) -> values.forEach(value -> merged.fact(property, value)));
        }
        return merged.build();
    }

    /** A link to this entity, to be the value of another's fact. */
    public EntityValue asValue() {
        return Value.entity(id, label);
    }

    /** Collects an entity's names, types and facts. */
    public static final class Builder {
        private final String id;
        private String label = "";
        private final List<String> aliases = new ArrayList<>();
        private final List<Translation> translations = new ArrayList<>();
        private final Set<String> types = new HashSet<>();
        private final Map<String, List<Value>> facts = new HashMap<>();

        private Builder(String id) {
            this.id = id;
        }

        public Builder label(String name) {
            label = name;
            return this;
        }

        public Builder alias(String name) {
            aliases.add(name);
            return this;
        }

        public Builder translation(Translation name) {
            translations.add(name);
            return this;
        }

        public Builder type(String type) {
            types.add(type);
            return this;
        }

        public Builder fact(String property, Value value) {
            facts.computeIfAbsent(property, unused -> new ArrayList<>()).add(value);
            return this;
        }

        public Entity build() {
            return new Entity(id, label, aliases, types, facts, translations);
        }
    }
}
