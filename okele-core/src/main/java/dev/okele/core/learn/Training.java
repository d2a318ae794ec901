package dev.okele.core.learn;

import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import dev.okele.core.Workers;
import dev.okele.core.hint.Hints;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a component learns from.
 *
 * @param examples the entities to learn from, each with at least one fact, in order of id
 * @param regions the parts of pages that are about an example; none until the page matcher has learned
 * @param seed the only randomness that a component may use
 * @param workers the threads that a component may use; their number must not change its result
 * @param weights what the built-in components decide by, before the examples
 * @param hints what the user says of fields and pages, with each property under its id
 * @param similarity how near labels are in meaning to the properties' names
 */
public record Training(
        KnowledgeBase kb,
        Schema schema,
        List<Entity> examples,
        PageSource pages,
        Function<Entity, List<Region>> regions,
        long seed,
        Workers workers,
        PriorWeights weights,
        Hints hints,
        LabelSimilarity similarity) {
    public static final long DEFAULT_SEED = 2020;

    /** How many examples {@link #of} takes of each class. */
    public static final int EXAMPLES_PER_TYPE = 5000;

    public Training {
        examples = ImmutableList.sortedCopyOf(Comparator.comparing(Entity::id), examples);
    }

    /** With no similarity of labels. */
    public Training(
            KnowledgeBase kb,
            Schema schema,
            List<Entity> examples,
            PageSource pages,
            Function<Entity, List<Region>> regions,
            long seed,
            Workers workers,
            PriorWeights weights,
            Hints hints) {
        this(kb, schema, examples, pages, regions, seed, workers, weights, hints, LabelSimilarity.NONE);
    }

    /** With no hints. */
    public Training(
            KnowledgeBase kb,
            Schema schema,
            List<Entity> examples,
            PageSource pages,
            Function<Entity, List<Region>> regions,
            long seed,
            Workers workers,
            PriorWeights weights) {
        this(kb, schema, examples, pages, regions, seed, workers, weights, Hints.NONE);
    }

    /** With the {@linkplain PriorWeights#fitted fitted} weights. */
    public Training(
            KnowledgeBase kb,
            Schema schema,
            List<Entity> examples,
            PageSource pages,
            Function<Entity, List<Region>> regions,
            long seed,
            Workers workers) {
        this(kb, schema, examples, pages, regions, seed, workers, PriorWeights.fitted());
    }

    /** The richest entities of each class, with no pages, the default seed and all processors. */
    public static Training of(KnowledgeBase kb) {
        List<Entity> examples;
        try (Stream<Entity> entities = kb.entities()) {
            examples = richest(entities, EXAMPLES_PER_TYPE);
        }
        return new Training(
                kb,
                Schema.infer(kb, examples),
                examples,
                entity -> List.of(),
                entity -> List.of(),
                DEFAULT_SEED,
                Workers.allProcessors());
    }

    /** Of the entities with a fact, those that are among the {@code perType} with most properties in some class. */
    public static List<Entity> richest(Stream<Entity> entities, int perType) {
        // Ties are broken by hash, since ids often sort by age or by name.
        Comparator<Entity> poorestFirst = Comparator.<Entity>comparingInt(
                        entity -> entity.facts().size())
                .thenComparingInt(entity -> Hashing.murmur3_32_fixed()
                        .hashUnencodedChars(entity.id())
                        .asInt())
                .thenComparing(Entity::id);
        Map<String, PriorityQueue<Entity>> byType = new HashMap<>();
        entities.filter(entity -> !entity.facts().isEmpty()).forEachOrdered(entity -> {
            for (String type : entity.types().isEmpty() ? Set.of("") : entity.types()) {
                PriorityQueue<Entity> kept = byType.computeIfAbsent(type, unused -> new PriorityQueue<>(poorestFirst));
                kept.add(entity);
                if (kept.size() > perType) {
                    kept.remove();
                }
            }
        });
        Map<String, Entity> chosen = new TreeMap<>();
        byType.values().forEach(kept -> kept.forEach(entity -> chosen.put(entity.id(), entity)));
        return List.copyOf(chosen.values());
    }

    public Training withExamples(List<Entity> others) {
        return new Training(kb, schema, others, pages, regions, seed, workers, weights, hints, similarity);
    }

    public Training withSchema(Schema other) {
        return new Training(kb, other, examples, pages, regions, seed, workers, weights, hints, similarity);
    }

    public Training withPages(PageSource source) {
        return new Training(kb, schema, examples, source, regions, seed, workers, weights, hints, similarity);
    }

    public Training withRegions(Function<Entity, List<Region>> ofExample) {
        return new Training(kb, schema, examples, pages, ofExample, seed, workers, weights, hints, similarity);
    }

    public Training withHints(Hints others) {
        return new Training(kb, schema, examples, pages, regions, seed, workers, weights, others, similarity);
    }

    public Training withSeed(long other) {
        return new Training(kb, schema, examples, pages, regions, other, workers, weights, hints, similarity);
    }

    public Training withWeights(PriorWeights others) {
        return new Training(kb, schema, examples, pages, regions, seed, workers, others, hints, similarity);
    }

    public Training withWorkers(Workers others) {
        return new Training(kb, schema, examples, pages, regions, seed, others, weights, hints, similarity);
    }

    public Training withSimilarity(LabelSimilarity other) {
        return new Training(kb, schema, examples, pages, regions, seed, workers, weights, hints, other);
    }
}
