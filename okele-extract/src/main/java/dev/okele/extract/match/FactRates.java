package dev.okele.extract.match;

import com.google.common.primitives.Doubles;
import dev.okele.core.statistics.Proportion;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * For each property, how often a page states the known value of its own topic, and how often that of another entity.
 * Their ratio turns the known facts that a page has or lacks into evidence that it is about an entity.
 */
record FactRates(Map<String, Rate> byProperty) {
    /** How often a page or a row states a known value of some other entity. */
    static final double CHANCE = 0.05;

    /** How often an entity's own record agrees with the knowledge base under the property's label. */
    static final double AGREEMENT = 0.9;

    /** With no pages to count, a stated fact says much and a missing one little. */
    private static final Rate PRIOR = new Rate(0.3, CHANCE);

    /** No rate is taken for certain: the knowledge base has errors too. */
    private static final double LEAST_RATE = 0.02;

    record Rate(double own, double other) {
        /** The log likelihood ratio of "about this entity" to "about another", given whether the value is stated. */
        double evidence(boolean isStated) {
            return own <= other ? 0 : isStated ? Math.log(own / other) : Math.log((1 - own) / (1 - other));
        }
    }

    /** Whether a page states a property's value for its topic, and for another entity if one was tried. */
    record Observation(String property, boolean isOwn, boolean isStated) {}

    static final FactRates UNKNOWN = new FactRates(Map.of());

    /** Counts the observations, and falls back on {@code general} where they are few. */
    static FactRates of(Collection<Observation> observations, FactRates general) {
        Map<String, Rate> rates = new HashMap<>(general.byProperty);
        observations.stream()
                .collect(Collectors.groupingBy(Observation::property))
                .forEach((property, seen) -> {
                    Rate prior = general.rate(property);
                    rates.put(property, new Rate(share(seen, true, prior.own()), share(seen, false, prior.other())));
                });
        return new FactRates(Map.copyOf(rates));
    }

    double evidence(String property, boolean isStated) {
        return rate(property).evidence(isStated);
    }

    /** For a field that is labelled as the property, and so is expected to state it. */
    Rate whereLabelled(String property) {
        Rate rate = rate(property);
        return new Rate(rate.equals(PRIOR) ? AGREEMENT : rate.own(), rate.other());
    }

    private Rate rate(String property) {
        return byProperty.getOrDefault(property, PRIOR);
    }

    private static double share(List<Observation> seen, boolean own, double prior) {
        List<Observation> relevant =
                seen.stream().filter(one -> one.isOwn() == own).toList();
        long stated = relevant.stream().filter(Observation::isStated).count();
        return Doubles.constrainToRange(
                new Proportion((double) stated, relevant.size()).smoothed(prior), LEAST_RATE, 1 - LEAST_RATE);
    }
}
