package dev.okele.graph.gnn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.Splitter;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Value;
import dev.okele.graph.usage.PropertyIndex;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NeighbourIndexTest {
    private static final Map<Integer, Float> MIX = Map.of(
            NeighbourIndex.dice(SimilarityAspect.TYPE), 0.3f,
            NeighbourIndex.dice(SimilarityAspect.PROPERTY), 0.3f,
            NeighbourIndex.dice(SimilarityAspect.VALUE), 0.4f);

    @Test
    void similaritiesFollowEquationsOneToThree() {
        List<Entity> entities = List.of(
                entity("a", "Person Actor", "born=Oslo film=Dawn"),
                entity("b", "Person Actor Singer", "died=Oslo film=Dusk song=Air"),
                entity("c", "Person", "born=Rome"),
                entity("d", "Person", "wrote=Ode"));

        NeighbourIndex.Neighbours nearest = nearestToFirst(entities, 2);
        assertArrayEquals(new int[] {1, 2}, nearest.rows);
        // Person weighs 4/4, Actor 4/2 and Singer 4/1; Oslo weighs log 2, and the other values log 4.
        assertEquals(2 * 3.0 / (3 + 7), nearest.measures[NeighbourIndex.dice(SimilarityAspect.TYPE)][0], 1e-6);
        assertEquals(2 * 1.0 / (2 + 3), nearest.measures[NeighbourIndex.dice(SimilarityAspect.PROPERTY)][0], 1e-6);
        assertEquals(2 * 1.0 / (3 + 5), nearest.measures[NeighbourIndex.dice(SimilarityAspect.VALUE)][0], 1e-6);
    }

    @Test
    void aRareSharedValueIsFoundAmongFarMoreEntitiesThanAreCompared() {
        List<Entity> entities = new ArrayList<>(List.of(entity("a", "Person", "born=Vik job=clerk")));
        IntStream.range(1, 2000).forEach(i -> entities.add(entity("p" + i, "Person", "born=Rome job=clerk")));
        entities.add(entity("z", "Person", "born=Vik job=clerk"));

        NeighbourIndex.Neighbours nearest = nearestToFirst(entities, 3);
        assertEquals(2000, nearest.rows[0]);
        assertEquals(1, nearest.measures[NeighbourIndex.dice(SimilarityAspect.PROPERTY)][0]);
    }

    @Test
    void samplingThinsLargeClassesAndKeepsSmallOnesWhole() {
        List<Entity> sample = ReferenceEntities.sample(Albums.entities(200), 23, new SplittableRandom(1));

        assertEquals(
                Map.of(Set.of("Album"), 10L, Set.of("Ship"), 10L, Set.of("Lighthouse"), 3L),
                sample.stream().collect(Collectors.groupingBy(Entity::types, Collectors.counting())));
    }

    private static NeighbourIndex.Neighbours nearestToFirst(List<Entity> entities, int count) {
        PropertyIndex properties =
                PropertyMatrix.of(Training.of(MemoryKnowledgeBase.of(entities))).properties();
        TermDictionary dictionary = new TermDictionary(entities, properties);
        List<EncodedEntity> encoded = entities.stream().map(dictionary::encode).toList();
        return new NeighbourIndex(dictionary, encoded, MIX, count)
                .nearest(encoded.get(0).terms(), 0);
    }

    private static Entity entity(String id, String types, String facts) {
        Entity.Builder entity = Entity.builder(id);
        Splitter.on(' ').split(types).forEach(entity::type);
        Splitter.on(' ')
                .withKeyValueSeparator('=')
                .split(facts)
                .forEach((property, value) -> entity.fact(property, Value.entity(value, "")));
        return entity.build();
    }
}
