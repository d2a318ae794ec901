package dev.okele.core.kb;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a name into an entity: one of the knowledge base where one fits, or else a new one. */
public final class Linker {
    private static final Pattern ENDING = Pattern.compile("(?:\\.html?)?/*(?:\\?.*)?$");

    private final KnowledgeBase kb;

    private final Language language;

    /** For names in the {@linkplain Languages#usual usual} language. */
    public Linker(KnowledgeBase kb) {
        this(kb, Languages.usual());
    }

    private Linker(KnowledgeBase kb, Language language) {
        this.kb = kb;
        this.language = language;
    }

    /** This linker, for the names on a page in a language. */
    public Linker in(Language ofPage) {
        return new Linker(kb, ofPage);
    }

    /**
     * The one entity that has this name and fits the property's range. A label counts for more than an alias, and an
     * entity of the range for more than one without a type. Namesakes that remain give no link.
     */
    public Optional<EntityValue> link(Property property, String name) {
        return only(candidates(property, name, false));
    }

    /**
     * As {@link #link}, for a name in a sentence, where a language may {@linkplain Language#declinesNames decline} it. In a field, a
     * name that differs in its ending is someone else's.
     */
    public Optional<EntityValue> linkDeclined(Property property, String name) {
        return only(candidates(property, name, language.declinesNames()));
    }

    /** Those that have the name as it is written, or else in another number or case. */
    private List<Entity> candidates(Property property, String name, boolean mayBeDeclined) {
        List<Entity> exact = preferLabels(fitting(property, named(name, property)), name);
        // English has no stems, and its plurals are left to what the examples show.
        if (!exact.isEmpty() || language.code().equals(Languages.usual().code()) || Scripts.hasUnspaced(name)) {
            return exact;
        }
        StemIndex stems = StemIndex.of(kb, language);
        String key = StemIndex.key(name, language);
        return fitting(
                property,
                Streams.stream(mayBeDeclined ? stems.named(key) : stems.nouns(key))
                        .flatMap(entity -> kb.find(entity.id()).stream())
                        .toList());
    }

    private List<Entity> named(String name, Property property) {
        List<Entity> usual = kb.named(name, property.ranges());
        List<Entity> local = kb.alsoNamed(name, property.ranges(), language.code());
        List<Entity> found = local.isEmpty()
                ? usual
                : Stream.concat(usual.stream(), local.stream()).distinct().toList();
        return found.isEmpty()
                        || found.stream()
                                .allMatch(entity -> entity.translations().isEmpty())
                ? found
                : found.stream()
                        .filter(entity -> !isOnlyForeignAbbreviation(entity, name))
                        .toList();
    }

    private boolean isOnlyForeignAbbreviation(Entity entity, String name) {
        String key = Names.key(name);
        return entity.translations().stream()
                        .anyMatch(other ->
                                !other.isUniversal() && Names.key(other.text()).equals(key))
                && !hasKey(entity.names(), key)
                && !hasKey(entity.names(language.code()), key);
    }

    private static boolean hasKey(List<String> names, String key) {
        return names.stream().map(Names::key).anyMatch(key::equals);
    }

    /** The direct classes of a linked entity, or the one that a new entity's source suggests. */
    public Set<String> classesOf(EntityValue link) {
        return link.isNew()
                ? (link.type().isEmpty() ? Set.of() : Set.of(link.type()))
                : kb.find(link.id()).map(Entity::types).orElse(Set.of());
    }

    /** See {@link KnowledgeBase#expect}. */
    public void expect(Supplier<List<String>> names) {
        kb.expect(names);
        kb.alsoExpect(names, language.code());
    }

    /** The linked entity; or a new one if nothing has this name; or empty if several do. */
    public Optional<EntityValue> linkOrMint(Property property, String name) {
        List<Entity> fitting = candidates(property, name, false);
        return fitting.isEmpty() && !name.isBlank()
                ? Optional.of(EntityValue.mint(property.range().orElse(""), name.strip()))
                : only(fitting);
    }

    /**
     * A value in the property's convention; empty if it cannot be one of its values. A name is linked by the target of
     * its link, then by label or alias and range, and among namesakes to the one that the subject is connected with.
     *
     * @param target the address that the value's text links to on its page
     */
    public Optional<Value> conform(Property property, Value value, Entity subject, Optional<String> target) {
        if (property.kind() != Value.Kind.ENTITY || !(value instanceof TextValue || value instanceof EntityValue)) {
            return property.conform(value);
        }
        Optional<EntityValue> linked = target.flatMap(url -> byTarget(property, url, value.label()));
        if (linked.isEmpty() && value instanceof EntityValue) {
            return Optional.of(value);
        }
        return linked.or(() -> linkOrMint(property, value.label()))
                .or(() -> byContext(fitting(property, named(value.label(), property)), subject))
                .map(Value.class::cast);
    }

    /** The entity whose id is the address, or else one of this name whose id or label ends as the address does. */
    private Optional<EntityValue> byTarget(Property property, String url, String name) {
        Optional<EntityValue> exact =
                only(fitting(property, kb.describedAt(url).stream().toList()));
        String ending = lastSegment(url);
        if (exact.isPresent() || Names.key(ending).equals(Names.key(name))) {
            return exact;
        }
        List<Entity> byId = named(name, property).stream()
                .filter(entity -> Names.key(lastSegment(entity.id())).equals(Names.key(ending)))
                .toList();
        boolean extendsName = Names.words(ending).containsAll(Names.words(name));
        return only(fitting(property, byId.isEmpty() && extendsName ? named(ending, property) : byId));
    }

    /** The one namesake with the most ties to the subject: links either way, and linked entities in common. */
    private static Optional<EntityValue> byContext(List<Entity> namesakes, Entity subject) {
        Set<String> ofSubject = neighbourhood(subject);
        TreeMap<Integer, List<Entity>> byTies = namesakes.stream()
                .collect(Collectors.groupingBy(
                        entity -> Sets.intersection(ofSubject, neighbourhood(entity))
                                .size(),
                        TreeMap::new,
                        Collectors.toList()));
        return byTies.isEmpty() || byTies.lastKey() == 0
                ? Optional.empty()
                : only(byTies.lastEntry().getValue());
    }

    private static Set<String> neighbourhood(Entity entity) {
        Stream<String> linked = entity.facts().values().stream()
                .flatMap(List::stream)
                .filter(EntityValue.class::isInstance)
                .map(Value::lexical);
        return Stream.concat(Stream.of(entity.id()), linked).collect(Collectors.toSet());
    }

    private List<Entity> fitting(Property property, List<Entity> entities) {
        List<Entity> inRange = new ArrayList<>();
        List<Entity> untyped = new ArrayList<>();
        for (Entity entity : entities) {
            if (property.ranges().isEmpty()
                    || !Collections.disjoint(entity.types(), property.ranges())
                    || !Collections.disjoint(kb.allTypes(entity), property.ranges())) {
                inRange.add(entity);
            } else if (entity.types().isEmpty()) {
                untyped.add(entity);
            }
        }
        return inRange.isEmpty() ? untyped : inRange;
    }

    private List<Entity> preferLabels(List<Entity> entities, String name) {
        if (entities.size() < 2) {
            return entities;
        }
        String key = Names.key(name);
        return entities.stream()
                .collect(Collectors.groupingBy(entity -> rank(entity, key), TreeMap::new, Collectors.toList()))
                .firstEntry()
                .getValue();
    }

    /** The label in the page's language comes first, then the other names that count in it, and last those of other languages. */
    private int rank(Entity entity, String key) {
        List<String> labels = entity.translations().stream()
                .filter(other -> other.isLabel() && other.isIn(language.code()))
                .map(Translation::text)
                .toList();
        if (hasKey(labels.isEmpty() ? List.of(entity.label()) : labels, key)) {
            return 0;
        }
        return hasKey(entity.names(language.code()), key) ? 1 : 2;
    }

    private static Optional<EntityValue> only(List<Entity> entities) {
        return entities.size() == 1 ? Optional.of(entities.get(0).asValue()) : Optional.empty();
    }

    private static String lastSegment(String url) {
        String path = ENDING.matcher(url).replaceFirst("");
        String segment = path.substring(CharMatcher.anyOf("/#").lastIndexIn(path) + 1);
        try {
            return URLDecoder.decode(segment, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return segment;
        }
    }
}
