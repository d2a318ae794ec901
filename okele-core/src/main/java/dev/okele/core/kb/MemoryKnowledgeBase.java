package dev.okele.core.kb;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSetMultimap;
import dev.okele.core.value.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An immutable knowledge base in memory. */
public final class MemoryKnowledgeBase implements KnowledgeBase {
    private final ImmutableMap<String, Entity> entities;
    private final List<Declaration> declarations;
    private final ImmutableSetMultimap<String, String> superclasses;
    private final Supplier<ImmutableListMultimap<String, Entity>> byName = Suppliers.memoize(this::indexNames);

    private MemoryKnowledgeBase(Builder builder) {
        entities = ImmutableMap.copyOf(builder.entities);
        declarations = List.copyOf(builder.declarations.values());
        superclasses = builder.superclasses.build();
    }

    public static MemoryKnowledgeBase of(Iterable<Entity> entities) {
        Builder builder = builder();
        entities.forEach(builder::add);
        return builder.build();
    }

    public static Builder builder() {
        return new Builder();
    }

    @Override
    public Optional<Entity> find(String id) {
        return Optional.ofNullable(entities.get(id));
    }

    @Override
    public Stream<Entity> entities() {
        return entities.values().stream();
    }

    @Override
    public List<Entity> named(String name) {
        return byName.get().get(Names.key(name));
    }

    @Override
    public Collection<Declaration> declarations() {
        return declarations;
    }

    @Override
    public Set<String> superclasses(String type) {
        return superclasses.get(type);
    }

    private ImmutableListMultimap<String, Entity> indexNames() {
        ImmutableListMultimap.Builder<String, Entity> index = ImmutableListMultimap.builder();
        for (Entity entity : entities.values()) {
            entity.allNames().stream().map(Names::key).distinct().forEach(key -> index.put(key, entity));
        }
        return index.build();
    }

    /** Collects entities and an optional schema. */
    public static final class Builder {
        private final Map<String, Entity> entities = new TreeMap<>();
        private final Map<String, Declaration> declarations = new TreeMap<>();
        private final ImmutableSetMultimap.Builder<String, String> superclasses = ImmutableSetMultimap.builder();

        private Builder() {}

        /**
         * Adds an entity.
         *
         * @throws IllegalArgumentException if another has its id
         */
        public Builder add(Entity entity) {
            checkArgument(
                    entities.putIfAbsent(entity.id(), entity) == null, "two entities have the id %s", entity.id());
            return this;
        }

        /**
         * Adds what the schema says of a property.
         *
         * @throws IllegalArgumentException if it is declared already
         */
        public Builder declare(Declaration declaration) {
            String id = declaration.id();
            checkArgument(declarations.putIfAbsent(id, declaration) == null, "%s is declared twice", id);
            return this;
        }

        public Builder subclass(String type, String superclass) {
            superclasses.put(type, superclass);
            return this;
        }

        public MemoryKnowledgeBase build() {
            return new MemoryKnowledgeBase(this);
        }
    }
}
