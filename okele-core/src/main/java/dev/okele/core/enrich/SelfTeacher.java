package dev.okele.core.enrich;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Region;
import dev.okele.core.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lets sites teach one another. It enriches a sample of the long tail, and the extractors learn again with those provisional facts beside
 * the examples, on the sites that the examples do not cover.
 */
final class SelfTeacher {
    /** If so many entities of the sample have only covered pages, the others are not read. */
    private static final int ENTITIES_PROBED = 10;

    private static final double LEAST_PROBABILITY = 0.5;

    /** An entity of the sample, with its provisional facts. */
    record Enriched(Entity entity, List<Fact> facts) {
        Map<String, List<Fact>> byProperty() {
            return Multimaps.asMap(
                    Multimaps.index(facts, fact -> fact.property().id()));
        }

        Entity asExample() {
            Map<String, List<Value>> all = new HashMap<>(entity.facts());
            byProperty().forEach((id, found) -> all.put(id, Lists.transform(found, Fact::value)));
            return entity.withFacts(all);
        }
    }

    private final Training training;
    private final List<Entity> sample;
    private final PropertyChooser chooser;
    private final Mirrors mirrors;
    private final ExampleCoverage covered;

    SelfTeacher(Training training, List<Entity> sample, PropertyChooser chooser, Mirrors mirrors) {
        this.training = training;
        this.sample = sample;
        this.chooser = chooser;
        this.mirrors = mirrors;
        covered = ExampleCoverage.of(training);
    }

    /** The entities of the sample for which something is found; none if the examples cover its pages. */
    List<Enriched> enrich(ClaimReader reader, Judge judge) {
        if (!training.workers()
                .map(
                        Iterables.limit(sample, ENTITIES_PROBED),
                        entity -> uncovered(entity).isEmpty())
                .contains(false)) {
            return List.of();
        }
        return TeachingFacts.among(
                training
                        .workers()
                        .map(sample, entity -> {
                            List<Property> wanted = uncovered(entity);
                            return new Enriched(
                                    entity,
                                    judge.decide(
                                                    entity,
                                                    wanted,
                                                    claims(entity, wanted, reader),
                                                    Judge.Missing.NONE,
                                                    LEAST_PROBABILITY)
                                            .facts());
                        })
                        .stream()
                        .toList(),
                training.examples());
    }

    ProvisionalFacts toKeep(List<Enriched> enriched, List<Entity> ofMatcher) {
        return new ProvisionalFacts(
                enriched.stream().map(Enriched::asExample).toList(),
                List.copyOf(ofMatcher),
                ConfidenceLimits.of(enriched, training, covered));
    }

    /** The reader, with those of its extractors learned again that can learn from provisional facts. */
    ClaimReader teach(
            List<ValueExtractor> extractors,
            ClaimReader reader,
            List<Enriched> enriched,
            ProvisionalFacts provisional) {
        Set<String> real = training.examples().stream().map(Entity::id).collect(Collectors.toSet());
        Map<String, Enriched> byId =
                Maps.uniqueIndex(enriched, result -> result.entity().id());
        Training taught = ProvisionalFacts.addTo(training, provisional.entities())
                .withRegions(example -> {
                    Enriched own = byId.get(example.id());
                    return own == null
                            ? training.regions().apply(example)
                            : real.contains(example.id())
                                    ? training.regions().apply(own.entity())
                                    : uncoveredRegions(own);
                });
        List<ValueExtractor.Model> models = Streams.zip(
                        extractors.stream(),
                        reader.extractors().stream(),
                        (extractor, model) -> extractor.learnsFromProvisionalFacts() ? extractor.learn(taught) : model)
                .toList();
        return new ClaimReader(
                models,
                reader.linker(),
                reader.examples(),
                SitePlaceholders.learn(taught),
                provisional.limits(),
                reader.hints(),
                reader.decisions());
    }

    /** What a reader says of the sample, from which a truth model can learn which sources agree. */
    List<Claim> claims(ClaimReader reader) {
        return training.workers().map(sample, entity -> claims(entity, uncovered(entity), reader)).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<Claim> claims(Entity entity, List<Property> wanted, ClaimReader reader) {
        return wanted.isEmpty()
                ? List.of()
                : EntityFailures.orNothing(() -> Reviews.withoutExcluded(
                                training,
                                entity,
                                reader.read(new Request(
                                        entity, wanted, training.regions().apply(entity)))))
                        .stream()
                        .map(mirrors::merge)
                        .toList();
    }

    /** The properties that an entity lacks, and that one of its pages may state in a way that the examples do not show. */
    private List<Property> uncovered(Entity entity) {
        List<Region> regions = training.regions().apply(entity);
        return chooser.choose(entity, Wanted.PREDICTED).stream()
                .filter(property -> entity.values(property.id()).isEmpty())
                .filter(property -> regions.stream()
                        .anyMatch(region -> !covered.covers(region.page().site(), property.id())))
                .toList();
    }

    private List<Region> uncoveredRegions(Enriched own) {
        return training.regions().apply(own.entity()).stream()
                .filter(region -> own.facts().stream()
                        .anyMatch(fact -> !covered.covers(
                                region.page().site(), fact.property().id())))
                .toList();
    }
}
