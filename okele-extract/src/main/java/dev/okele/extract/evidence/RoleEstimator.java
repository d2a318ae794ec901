package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Booleans;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.statistics.Proportion;
import dev.okele.extract.field.PropertyMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Estimates which places give one predicate's values, jointly with which of its triples are true, by belief propagation. A
 * place of the predicate's has a true object most of the time, and hardly ever a false one. Any other has objects at a rate
 * of its own, whether they are true or not. So once the directors' field is found, it shows which triples are false, and the
 * writers' field gains nothing from having those.
 */
final class RoleEstimator {
    private static final int ROUNDS = 3;

    /** The shares of true objects that a place of the predicate's may have; both are as likely. */
    private static final double[] RECALLS = {0.6, 0.95};

    private static final double FALSE_HITS = 0.02;

    /** The rates at which another place may have the objects, and how common each rate is. */
    private static final double[] CHANCES = {0.005, 0.05, 0.25};

    private static final double[] CHANCE_PRIORS = {0.75, 0.2, 0.05};

    /** "Many triples are true": the least share that is assumed, where a subject is given one object. */
    private static final double LEAST_TRUE = 0.35;

    private static final double MOST_TRUE = 0.9;

    /** Places are not independent, so no number of them makes a triple more certain than this. */
    private static final double SURE = 0.98;

    private static final double PROVEN = 0.9;

    /** The log odds of the explanation that the pages have no place for the predicate at all. */
    private static final double NO_PLACE = -2.5;

    /**
     * False triples tend to make the same mistake. So where no label vouches for a place, one subject's object shows nothing,
     * and each further one adds at most these log odds.
     */
    private static final double PER_FURTHER_SUBJECT = 1.4;

    /** To overrule a label, a place needs the objects of so many more subjects than false triples could account for. */
    private static final int LEAD_OVER_LABEL = 5;

    /**
     * One subject's triples with one predicate.
     *
     * @param places the keys of its fields and phrases that could have had such an object, each with its number of values
     * @param hits for each triple, the keys of those that have its object
     */
    record Observation(String subject, Map<String, Integer> places, List<Set<String>> hits) {}

    /** A field or phrase, with the triples that it could have had. */
    private static final class Place {
        final double prior;
        final LabelRank rank;

        int[] triples = {};
        boolean[] isHit = {};
        int size;
        int hits;
        Proportion lists = Proportion.NONE;
        int values;
        int subjectsHit;

        /** What it last told each of those triples, in log odds. */
        double[] messages = {};

        /** The log odds that it is the predicate's, before any other place has spoken. */
        double alone;

        double logOdds;
        Proportion recall = Proportion.NONE;

        /** How many more subjects had an object in it that a better named field lacked, than had one in both. */
        int dissent;

        /** Whether its objects are taken for mistakes, so that it has no say in which triples are true. */
        boolean isNeighbour;

        Place(double prior, LabelRank rank) {
            this.prior = prior;
            this.rank = rank;
        }

        /** Adds one subject's triples, which are numbered from {@code first}. */
        void add(String key, List<Set<String>> hitsByTriple, int first) {
            triples = Ints.ensureCapacity(triples, size + hitsByTriple.size(), size);
            isHit = Booleans.ensureCapacity(isHit, size + hitsByTriple.size(), size);
            int before = hits;
            for (int i = 0; i < hitsByTriple.size(); i++, size++) {
                triples[size] = first + i;
                isHit[size] = hitsByTriple.get(i).contains(key);
                hits += isHit[size] ? 1 : 0;
            }
            subjectsHit += hits > before ? 1 : 0;
        }
    }

    private final Map<String, Place> places = new HashMap<>();

    /** The log odds that each triple is true. */
    private final double[] beliefs;

    private RoleEstimator(
            List<Observation> observations,
            Map<String, PropertyMatcher.Fit> fits,
            Map<PropertyMatcher.Fit, Double> priors) {
        int triples = 0;
        for (Observation observation : observations) {
            int first = triples;
            observation.places().forEach((key, values) -> {
                PropertyMatcher.Fit fit = fits.get(key);
                if (fit != null) {
                    Place place = places.computeIfAbsent(
                            key, unused -> new Place(requireNonNull(priors.get(fit)), LabelRank.of(fit)));
                    place.lists = place.lists.plus(new Proportion(values > 1 ? 1 : 0, 1));
                    place.values += values;
                    place.add(key, observation.hits(), first);
                }
            });
            triples += observation.hits().size();
        }
        findNeighbours(observations);
        double least = LEAST_TRUE * observations.size() / Math.max(1, triples);
        int mostHits = places.values().stream()
                .filter(place -> !place.isNeighbour)
                .mapToInt(place -> place.hits)
                .max()
                .orElse(0);
        beliefs = new double[triples];
        Arrays.fill(
                beliefs,
                LogisticModel.logit(
                        Math.min(MOST_TRUE, Math.max(least, new Proportion(mostHits, triples).smoothed(least)))));
        places.values().forEach(place -> place.messages = new double[place.size]);
    }

    /**
     * @param fits the places worth a look, by key, with how their labels name the predicate
     * @param priors the log odds that such a label alone gives
     */
    static Map<String, Role> estimate(
            List<Observation> observations,
            Map<String, PropertyMatcher.Fit> fits,
            Map<PropertyMatcher.Fit, Double> priors) {
        RoleEstimator estimator = new RoleEstimator(observations, fits, priors);
        List<Place> order = new ArrayList<>(new TreeMap<>(estimator.places).values());
        order.forEach(place -> {
            estimator.update(place, false);
            place.alone = place.prior + place.logOdds;
        });
        for (int round = 0; round < ROUNDS; round++) {
            // The likeliest speaks first, so that two rival places do not silence each other in turn.
            order.sort(Comparator.comparingDouble(place -> -place.prior - place.logOdds));
            order.forEach(place -> estimator.update(place, true));
        }
        limitByLosers(order);
        return ImmutableSortedMap.copyOf(Maps.transformValues(
                estimator.places,
                place -> new Role(
                        place.rank == LabelRank.OTHER
                                ? Math.min(place.logOdds, PER_FURTHER_SUBJECT * Math.max(0, place.subjectsHit - 1))
                                : place.logOdds,
                        place.recall,
                        place.lists,
                        place.values,
                        place.subjectsHit >= LEAST_TRUE * place.lists.judged())));
    }

    /**
     * A false object is often a neighbouring field's: the average depth for the greatest. So a place that mostly disagrees with a
     * better named field is taken for such a neighbour, unless that would leave far too few of the triples true.
     */
    private void findNeighbours(List<Observation> observations) {
        Map<String, Place> named = Map.copyOf(Maps.filterValues(places, place -> place.rank != LabelRank.OTHER));
        for (Observation observation : observations) {
            named.entrySet().stream()
                    .filter(place -> observation.places().containsKey(place.getKey()))
                    .map(place -> place.getValue().rank)
                    .min(Comparator.naturalOrder())
                    .ifPresent(best -> countDissent(observation, best));
        }
        for (Place place : places.values()) {
            if (place.dissent > 0) {
                int ofBetter = named.values().stream()
                        .filter(other -> other.rank.isAbove(place.rank))
                        .mapToInt(other -> other.subjectsHit)
                        .max()
                        .orElse(0);
                place.isNeighbour = place.subjectsHit < ofBetter * (1 - LEAST_TRUE) / LEAST_TRUE + LEAD_OVER_LABEL;
            }
        }
    }

    /** @param best the rank of the subject's best named field */
    private void countDissent(Observation observation, LabelRank best) {
        Set<Place> agreeing = new HashSet<>();
        Set<Place> differing = new HashSet<>();
        for (Set<String> keys : observation.hits()) {
            List<Place> hit =
                    keys.stream().map(places::get).filter(Objects::nonNull).toList();
            (hit.stream().anyMatch(place -> place.rank == best) ? agreeing : differing).addAll(hit);
        }
        agreeing.forEach(place -> place.dissent--);
        differing.forEach(place -> place.dissent++);
    }

    /**
     * Two places that have the objects of different triples, and about as many, explain them equally well. Whichever speaks first
     * wins by a wide margin, so a winner is trusted no further than it led the best loser before either spoke. Nor can places that repeat one another, as those of
     * several sites do, prove more together than the best of them does alone.
     */
    private static void limitByLosers(List<Place> places) {
        double bestLoser = places.stream()
                .filter(place -> !place.isNeighbour && place.logOdds < 0 && place.alone > place.prior)
                .mapToDouble(place -> place.alone)
                .reduce(NO_PLACE, Math::max);
        double lead = places.stream()
                        .filter(place -> place.logOdds > 0)
                        .mapToDouble(place -> place.alone)
                        .max()
                        .orElse(0)
                - bestLoser;
        for (Place place : places) {
            if (place.logOdds > 0) {
                place.logOdds = lead <= 0 ? 0 : lead * StrictMath.tanh(place.logOdds / lead);
            }
        }
    }

    /** Judges a place by what all the others say of its triples, and then may tell those triples what it says. */
    private void update(Place place, boolean speaks) {
        int size = place.size;
        int hits = place.hits;
        double[] ifOwn = new double[RECALLS.length];
        Arrays.fill(ifOwn, -StrictMath.log(RECALLS.length));
        double[] likelihoods = {1, 1};
        int proven = 0;
        int provenHits = 0;
        double belief = Double.NaN;
        double truth = 0;
        for (int i = 0; i < size; i++) {
            // Most triples of a subject are believed alike.
            double next = beliefs[place.triples[i]] - place.messages[i];
            if (next != belief) {
                belief = next;
                truth = Math.max(1 - SURE, Math.min(SURE, LogisticModel.sigmoid(belief)));
            }
            boolean isHit = place.isHit[i];
            for (int r = 0; r < RECALLS.length; r++) {
                double hit = truth * RECALLS[r] + (1 - truth) * FALSE_HITS;
                likelihoods[r] *= isHit ? hit : 1 - hit;
                if (likelihoods[r] < Float.MIN_NORMAL || i == size - 1) {
                    ifOwn[r] += StrictMath.log(likelihoods[r]);
                    likelihoods[r] = 1;
                }
            }
            proven += truth > PROVEN ? 1 : 0;
            provenHits += truth > PROVEN && isHit ? 1 : 0;
        }
        double[] ifOther = new double[CHANCES.length];
        Arrays.setAll(
                ifOther,
                c -> StrictMath.log(CHANCE_PRIORS[c])
                        + hits * StrictMath.log(CHANCES[c])
                        + (size - hits) * StrictMath.log1p(-CHANCES[c]));
        place.logOdds = logSum(ifOwn) - logSum(ifOther);
        place.recall = new Proportion(provenHits, proven);
        if (place.isNeighbour) {
            place.logOdds = Math.min(0, place.logOdds);
        } else if (speaks) {
            tell(place, mean(RECALLS, ifOwn), mean(CHANCES, ifOther));
        }
    }

    private void tell(Place place, double recall, double chance) {
        double own = LogisticModel.sigmoid(place.prior + place.logOdds);
        double ifTrue = own * recall + (1 - own) * chance;
        double ifFalse = own * FALSE_HITS + (1 - own) * chance;
        double ofHit = StrictMath.log(ifTrue / ifFalse);
        double ofMiss = StrictMath.log((1 - ifTrue) / (1 - ifFalse));
        for (int i = 0; i < place.size; i++) {
            double message = place.isHit[i] ? ofHit : ofMiss;
            beliefs[place.triples[i]] += message - place.messages[i];
            place.messages[i] = message;
        }
    }

    private static double logSum(double[] logs) {
        double most = Doubles.max(logs);
        return most
                + StrictMath.log(Arrays.stream(logs)
                        .map(log -> StrictMath.exp(log - most))
                        .sum());
    }

    private static double mean(double[] values, double[] logWeights) {
        double all = logSum(logWeights);
        return IntStream.range(0, values.length)
                .mapToDouble(i -> values[i] * StrictMath.exp(logWeights[i] - all))
                .sum();
    }
}
