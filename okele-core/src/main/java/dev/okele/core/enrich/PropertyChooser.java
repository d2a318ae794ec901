package dev.okele.core.enrich;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Training;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides which properties to look for. A missed property is a lost fact, and a needless one costs little. */
final class PropertyChooser {
    private static final int ALWAYS_TAKEN = 50;
    private static final double MIN_SCORE = 0.01;
    private static final int RANKINGS_KEPT = 256;

    private final KnowledgeBase kb;
    private final Schema schema;
    private final PropertyPredictor.Model predictor;
    private final Usage usage;
    /** A search ahead, the entity's own turn and the summary of a run each ask for it. */
    private final Cache<Entity, List<ScoredProperty>> rankings =
            CacheBuilder.newBuilder().weakKeys().maximumSize(RANKINGS_KEPT).build();

    /** Declared, but new to the predictor: only their labels can find them. */
    private final List<Property> unused;

    /** For each property that some example has, the classes of those that do. */
    record Usage(Map<String, Set<String>> typesUsing) {
        static Usage of(List<Entity> examples) {
            Map<String, Set<String>> types = new HashMap<>();
            for (Entity example : examples) {
                example.properties()
                        .forEach(property -> types.computeIfAbsent(property, unused -> new HashSet<>())
                                .addAll(example.types()));
            }
            return new Usage(types);
        }
    }

    static PropertyChooser learn(PropertyPredictor predictor, Training training) {
        return new PropertyChooser(
                training, predictor.learnToChoose(training, ALWAYS_TAKEN), Usage.of(training.examples()));
    }

    PropertyChooser(Training training, PropertyPredictor.Model predictor, Usage usage) {
        this.kb = training.kb();
        this.schema = training.schema();
        this.predictor = predictor;
        this.usage = usage;
        this.unused = schema.properties().stream()
                .filter(property -> !usage.typesUsing().containsKey(property.id()))
                .toList();
    }

    PropertyPredictor.Model predictor() {
        return predictor;
    }

    Usage usage() {
        return usage;
    }

    /** In order of id. A property that takes one value, and has it, is never among them. */
    List<Property> choose(Entity entity, Wanted wanted) {
        Set<Property> excluded = wanted.except().stream().map(schema::property).collect(Collectors.toSet());
        Set<String> closed = kb.exclusions(entity).closed();
        return (wanted.only().isEmpty()
                        ? predicted(entity)
                        : wanted.only().stream().map(schema::property))
                .filter(property -> !excluded.contains(property) && !closed.contains(property.id()))
                .filter(property -> property.cardinality() == Cardinality.MANY
                        || entity.values(property.id()).isEmpty())
                .distinct()
                .sorted(Comparator.comparing(Property::id))
                .toList();
    }

    /** Whether any example has the property. */
    boolean isUsed(Property property) {
        return usage.typesUsing().containsKey(property.id());
    }

    private Stream<Property> predicted(Entity entity) {
        List<ScoredProperty> kept = rankings.getIfPresent(entity);
        List<ScoredProperty> ranked = kept != null ? kept : predictor.predict(entity);
        rankings.put(entity, ranked);
        Stream<String> likely = IntStream.range(0, ranked.size())
                .filter(rank -> rank < ALWAYS_TAKEN || ranked.get(rank).score() >= MIN_SCORE)
                .mapToObj(rank -> ranked.get(rank).property());
        Set<String> types = kb.allTypes(entity);
        Stream<Property> known =
                Stream.concat(likely, entity.properties().stream()).flatMap(id -> schema.find(id).stream());
        return Stream.concat(known, unused.stream()).filter(property -> applies(property, types));
    }

    /** Entities often stray from a declared domain, so use by one of its classes counts as much. */
    private boolean applies(Property property, Set<String> types) {
        return types.isEmpty()
                || property.domains().isEmpty()
                || !Collections.disjoint(property.domains(), types)
                || !Collections.disjoint(usage.typesUsing().getOrDefault(property.id(), Set.of()), types);
    }
}
