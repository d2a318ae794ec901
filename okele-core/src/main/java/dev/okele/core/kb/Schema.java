package dev.okele.core.kb;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.Keep;
import dev.okele.core.InputException;
import dev.okele.core.store.Storable;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The properties of a knowledge base, each from its {@link Declaration} and, where that is silent, from its use. */
public final class Schema implements Storable<Schema.Stored> {
    private static final int NAMES_SHOWN = 40;
    private static final CharMatcher AROUND_ID = CharMatcher.anyOf("<> ");
    private static final Pattern CLOSING_UNIT = Pattern.compile("(.+?)(?:, ?| in | / | |_)([^ ,_]+)");

    /** In order of id. */
    private final ImmutableMap<String, Property> properties;

    Schema(Map<String, Property> properties) {
        this.properties = ImmutableMap.copyOf(new TreeMap<>(properties));
    }

    /** The stored form. */
    public record Stored(List<Property> properties) {}

    @Keep
    private Schema(Stored stored) {
        this(Maps.uniqueIndex(stored.properties(), Property::id));
    }

    @Override
    public Stored stored() {
        return new Stored(List.copyOf(properties()));
    }

    /** Works out every property that the knowledge base declares or that one of the entities uses. */
    public static Schema infer(KnowledgeBase kb, Iterable<Entity> entities) {
        return new Schema(Maps.transformValues(uses(kb, entities), use -> use.toProperty(kb)));
    }

    static Map<String, PropertyUse> uses(KnowledgeBase kb, Iterable<Entity> entities) {
        Map<String, PropertyUse> uses = new HashMap<>();
        kb.declarations().forEach(declared -> uses.put(declared.id(), new PropertyUse(declared)));
        for (Entity entity : entities) {
            entity.facts()
                    .forEach((id, values) -> uses.computeIfAbsent(
                                    id,
                                    unused -> new PropertyUse(
                                            Declaration.builder(id).build()))
                            .add(values));
        }
        return uses;
    }

    /** This schema with some properties added, or in place of those with their ids. */
    public Schema with(Collection<Property> others) {
        Map<String, Property> all = new HashMap<>(properties);
        others.forEach(property -> all.put(property.id(), property));
        return new Schema(all);
    }

    /** In order of id. */
    public Collection<Property> properties() {
        return properties.values();
    }

    public Optional<Property> find(String id) {
        return Optional.ofNullable(properties.get(id));
    }

    /**
     * The property with this id or, failing that, with this label or last part of an id. A label's unit or note
     * may be left out: "Weight" finds "Weight (kg)".
     *
     * @throws InputException if there is none, or several
     */
    public Property property(String idOrName) {
        String wanted = AROUND_ID.trimFrom(idOrName);
        Property exact = properties.get(wanted);
        if (exact != null) {
            return exact;
        }
        List<Property> found = properties().stream()
                .filter(property -> property.isCalled(wanted))
                .toList();
        if (found.isEmpty()) {
            found = properties().stream()
                    .filter(property -> isCalledWithoutNote(property, wanted))
                    .toList();
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        throw new InputException(
                found.isEmpty()
                        ? "unknown property '" + idOrName + "'; choose from: " + list(properties(), Property::label)
                        : "'" + idOrName + "' names several properties: " + list(found, Property::id));
    }

    private static boolean isCalledWithoutNote(Property property, String name) {
        return property.names().stream()
                .map(Schema::withoutNote)
                .map(Names::key)
                .anyMatch(Names.key(name)::equals);
    }

    private static String withoutNote(String name) {
        String bare = Brackets.without(name);
        Matcher ending = CLOSING_UNIT.matcher(bare);
        return ending.matches() && Unit.parse(ending.group(2)).isPresent() ? ending.group(1) : bare;
    }

    private static String list(Collection<Property> properties, Function<Property, String> name) {
        String names = properties.stream().map(name).limit(NAMES_SHOWN).collect(Collectors.joining(", "));
        return properties.size() > NAMES_SHOWN ? names + " and " + (properties.size() - NAMES_SHOWN) + " more" : names;
    }
}
