package dev.okele.core.verify;

import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueIndex;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The values that have evidence for one subject and predicate, with their probabilities. Immutable. */
final class CalibratedValues {
    /** A rival contradicts when it is more likely than not, whatever threshold the user sets for support. */
    static final double PROBABLE = 0.5;

    record Scored(EvidenceFusion.FusedValue fused, double probability) {}

    private final List<Scored> scored;
    private final ValueIndex<Scored> index;

    /** The values that exclude others, or stand in a list that does; the most probable first. */
    private final List<Scored> exclusive;

    CalibratedValues(List<EvidenceFusion.FusedValue> values, LogisticModel calibration) {
        scored = normalised(values.stream()
                .map(value -> new Scored(value, calibration.probability(value.features())))
                .toList());
        index = index(scored);
        exclusive = scored.stream()
                .filter(value -> value.fused().isSingle() || value.fused().isListedWithAll())
                .sorted(Comparator.comparingDouble(Scored::probability).reversed())
                .toList();
    }

    /** The triple's object, if it has evidence. */
    Optional<Scored> own(Triple triple) {
        Value value = triple.value();
        return index.compatibleWith(value).stream()
                .filter(other -> Agreement.between(value, other.fused().value()) == Agreement.EQUAL)
                .findFirst();
    }

    /** That of the triple's object, or 0. */
    double probability(Triple triple) {
        return own(triple).map(Scored::probability).orElse(0.0);
    }

    /** The values that cannot be true beside the triple's object, the most probable first. */
    Stream<Scored> rivals(Triple triple) {
        Value value = triple.value();
        // A list speaks against an object only where nothing else makes that probable, and no list has it.
        boolean mayBeOneMore = index.compatibleWith(value).stream()
                .anyMatch(own -> !own.fused().isSingle()
                        && (own.probability() >= PROBABLE || own.fused().isListedWithAll()));
        return mayBeOneMore
                ? Stream.empty()
                : exclusive.stream()
                        .filter(other ->
                                !Agreement.between(value, other.fused().value()).isCompatible());
    }

    /** The other values that are stated or would exclude the triple's object, the most probable first. */
    List<Scored> others(Triple triple) {
        Optional<Scored> own = own(triple);
        return scored.stream()
                .filter(value -> !own.equals(Optional.of(value))
                        && (value.probability() >= PROBABLE || value.fused().isListedWithAll()))
                .sorted(Comparator.comparingDouble(Scored::probability).reversed())
                .toList();
    }

    /** The best rival, if it is {@link #PROBABLE}. */
    Optional<Scored> probableRival(Triple triple) {
        return exclusive.isEmpty() || exclusive.get(0).probability() < PROBABLE
                ? Optional.empty()
                : rivals(triple).findFirst().filter(rival -> rival.probability() >= PROBABLE);
    }

    /** Rivals for one place cannot be more than certain together. */
    private static List<Scored> normalised(List<Scored> scored) {
        List<Scored> exclusive = exclusive(scored);
        ValueIndex<Scored> index = index(exclusive);
        double all = sum(exclusive);
        return scored.stream()
                .map(value -> {
                    double rivals = all - sum(index.compatibleWith(value.fused().value()));
                    return new Scored(value.fused(), value.probability() / Math.max(1, value.probability() + rivals));
                })
                .toList();
    }

    private static List<Scored> exclusive(List<Scored> scored) {
        return scored.stream().filter(value -> value.fused().isSingle()).toList();
    }

    private static ValueIndex<Scored> index(List<Scored> scored) {
        return new ValueIndex<>(scored, value -> value.fused().value());
    }

    private static double sum(List<Scored> scored) {
        return scored.stream().mapToDouble(Scored::probability).sum();
    }
}
