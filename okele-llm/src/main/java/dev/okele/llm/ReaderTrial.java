package dev.okele.llm;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Preview;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Region;
import dev.okele.core.statistics.Proportion;
import dev.okele.extract.field.KnownValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A model's reading of some entities whose values are known: an example's own, or else those that the other extractors are sure of.
 * It is made once, and each fold takes its measure from the entities that it may see.
 */
final class ReaderTrial {
    private static final int CALLS_PER_SITE = 8;
    private static final int MOST_CALLS = 48;
    private static final int EXAMPLES_LOOKED_AT = 60;

    /** A site whose prose gave nothing for so many entities is not asked about again. */
    private static final int ENOUGH_TO_GIVE_UP = 5;

    /** A claim that is so confident stands in for a known value. */
    private static final double SURE = 0.75;

    /**
     * What a saved model keeps of the trial.
     *
     * @param model the name of the one that was tried
     * @param byProperty how many of its values were right
     */
    record Measure(String model, Map<String, Proportion> byProperty, Set<String> barrenSites) {
        Proportion overall() {
            return byProperty.values().stream().reduce(Proportion.NONE, Proportion::plus);
        }
    }

    private record Mark(String entity, String property, boolean isRight) {}

    private final Chat chat;
    private final ListMultimap<String, Claim> claims = ArrayListMultimap.create();
    private final List<Mark> marks = new ArrayList<>();
    private final Multiset<String> asked = HashMultiset.create();
    private final Multiset<String> answered = HashMultiset.create();
    private final Set<String> fruitful = new HashSet<>();

    private ReaderTrial(Chat chat) {
        this.chat = chat;
    }

    /** One call after another, so that a small budget always reaches the same entities. */
    static ReaderTrial run(Chat chat, Training training, Preview preview) {
        ReaderTrial trial = new ReaderTrial(chat);
        Quotations quotations = new Quotations(chat, training);
        Supplier<Function<Entity, List<Claim>>> others =
                Suppliers.memoize(() -> preview.others().apply(training));
        List<Entity> richestFirst = ImmutableList.sortedCopyOf(
                Comparator.comparingInt(example -> -example.facts().size()), training.examples());
        for (Entity entity : Stream.concat(richestFirst.stream().limit(EXAMPLES_LOOKED_AT), preview.sample().stream())
                .distinct()
                .toList()) {
            List<Region> regions = trial.asked.size() >= MOST_CALLS
                    ? List.of()
                    : training.regions().apply(entity).stream()
                            .filter(region -> trial.asked.count(region.page().site()) < CALLS_PER_SITE)
                            .toList();
            for (SitePassages passages :
                    SitePassages.find(entity, WantedProperty.likelyOf(List.of(entity), training), regions)) {
                try {
                    if (trial.asked.size() >= MOST_CALLS
                            || !Controls.SHIPPED.ofReader(chat).isPassed()) {
                        return trial;
                    }
                    trial.asked.add(passages.site());
                    trial.add(entity, passages.site(), quotations.read(entity, passages, List.of()), others, training);
                } catch (NoAnswerException failure) {
                    failure.reportTo(preview.failures());
                }
            }
        }
        return trial;
    }

    private void add(
            Entity entity,
            String site,
            List<Claim> read,
            Supplier<Function<Entity, List<Claim>>> others,
            Training training) {
        answered.add(site);
        if (!read.isEmpty()) {
            fruitful.add(site);
        }
        claims.putAll(entity.id(), read);
        Supplier<Entity> asOthersRead = Suppliers.memoize(() -> {
            Entity.Builder known = Entity.builder(entity.id());
            others.get().apply(entity).stream()
                    .filter(claim -> claim.confidence() >= SURE)
                    .forEach(claim -> known.fact(claim.property(), claim.value()));
            return known.build();
        });
        for (Claim claim : read) {
            Entity known = entity.values(claim.property()).isEmpty() ? asOthersRead.get() : entity;
            if (!known.values(claim.property()).isEmpty()) {
                KnownValues values =
                        new KnownValues(known, training.schema().property(claim.property()), training.kb());
                marks.add(new Mark(
                        entity.id(),
                        claim.property(),
                        values.compare(claim.value()).isAtLeast(KnownValues.Likeness.ALMOST)));
            }
        }
    }

    /** What was read for an entity; nothing if it was not tried. */
    List<Claim> claimsOf(Entity entity) {
        return claims.asMap().getOrDefault(entity.id(), List.of()).stream().toList();
    }

    Measure without(Set<String> heldOut) {
        Map<String, Proportion> byProperty = new TreeMap<>();
        marks.stream()
                .filter(mark -> !heldOut.contains(mark.entity()))
                .forEach(mark ->
                        byProperty.merge(mark.property(), new Proportion(mark.isRight() ? 1 : 0, 1), Proportion::plus));
        return new Measure(
                chat.name(),
                byProperty,
                answered.elementSet().stream()
                        .filter(site -> answered.count(site) >= ENOUGH_TO_GIVE_UP && !fruitful.contains(site))
                        .collect(Collectors.toSet()));
    }
}
