package dev.okele.extract.field;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.statistics.LogisticModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Chooses among guessed rules a list in which each covers the samples where those before it find nothing. The best of
 * many guesses looks better than it is, so the whole choice is repeated on folds, and a rule's precision is that on the
 * samples which had no part in choosing it.
 */
record RuleSequence(List<Candidate> candidates, List<Entity> entities, LogisticModel weights) {
    private static final int FOLDS = 5;
    private static final int MAX_RULES = 4;
    private static final double MIN_SCORE = 0.25;

    /** A rule with this mean score on so many samples has found the field. */
    private static final double LEADING_SCORE = 0.5;

    private static final int FEWEST_FOR_LEADER = 10;

    /** One-sided 95% for Wilson's lower bound. */
    private static final double Z = 1.645;

    /** The head start, in score, for each degree of {@link #safety}. */
    private static final double SAFETY_BONUS = 0.02;

    /** A key with one reading, tried on a sample of each entity. */
    record Candidate(Key key, PropertyMatcher.Fit fit, Trial trial) {}

    /**
     * How safely a key fails on a page unlike the examples: a label says what its field is, while a bare position holds
     * whatever has moved there.
     */
    static int safety(Key key, PropertyMatcher.Fit fit) {
        int ofKind = key instanceof Key.Label ? 3 : key instanceof Key.Path path && path.isGuarded() ? 2 : 0;
        return ofKind + (fit == PropertyMatcher.Fit.NONE ? 0 : 2);
    }

    static boolean isLabelled(Key key, PropertyMatcher.Fit fit) {
        return key instanceof Key.Label && fit != PropertyMatcher.Fit.NONE;
    }

    /** The best of the candidates, if it is right on most of enough samples. */
    static Optional<Trial> leader(List<Candidate> candidates) {
        return candidates.stream()
                .map(Candidate::trial)
                .max(Comparator.comparingDouble(Trial::totalScore))
                .filter(trial -> trial.outcomes().size() >= FEWEST_FOR_LEADER
                        && trial.totalScore()
                                >= LEADING_SCORE * trial.outcomes().size()
                        && trial.counts(trial.outcomes()).same().evidence(true) > 0);
    }

    List<Rule> rules() {
        List<Integer> all = IntStream.range(0, entities.size()).boxed().toList();
        ListMultimap<Candidate, Trial.Outcome> heldOut = ImmutableListMultimap.copyOf(CrossFitting.heldOutResults(
                CrossFitting.deal(all, sample -> entities.get(sample).id(), FOLDS),
                this::choose,
                (chosen, sample) -> chosen.stream()
                        .map(candidate -> Map.entry(
                                candidate, candidate.trial().outcomes().get(sample)))
                        .filter(outcome -> outcome.getValue().spoke())
                        .limit(1),
                new Workers(1)));
        return choose(all).stream()
                .flatMap(candidate -> measured(candidate, heldOut.get(candidate)).stream())
                .toList();
    }

    /** Empty for a rule that did not hold up out of sample, and has no label to vouch for it. */
    private Optional<Rule> measured(Candidate candidate, List<Trial.Outcome> heldOut) {
        RuleCounts counts = candidate.trial().counts(heldOut);
        double prior = new FieldFeatures().label(candidate.fit()).priorPrecision(weights);
        return counts.precision().smoothed(prior) < MIN_SCORE
                        || (counts.precision().right() == 0 && !isLabelled(candidate.key(), candidate.fit()))
                ? Optional.empty()
                : Optional.of(new Rule(candidate.key(), candidate.trial().reading(), counts));
    }

    private List<Candidate> choose(List<Integer> samples) {
        List<Candidate> chosen = new ArrayList<>();
        List<Integer> open = new ArrayList<>(samples);
        while (chosen.size() < MAX_RULES) {
            Candidate best = null;
            double bestMerit = 0;
            for (Candidate candidate : candidates) {
                double merit = merit(candidate, open);
                if (merit > bestMerit && isTheProperty(candidate, open)) {
                    best = candidate;
                    bestMerit = merit;
                }
            }
            if (best == null) {
                break;
            }
            List<Trial.Outcome> outcomes = best.trial().outcomes();
            open.removeIf(i -> outcomes.get(i).spoke());
            chosen.add(best);
        }
        return chosen;
    }

    /** A footer that says "English" is right for every English book, and tells nothing. */
    private boolean isTheProperty(Candidate candidate, List<Integer> samples) {
        Hits same = candidate
                .trial()
                .counts(Iterables.filter(
                        Lists.transform(samples, candidate.trial().outcomes()::get), Trial.Outcome::isMarked))
                .same();
        boolean beatsChance = same.evidence(true) > 0;
        // A lone example may be mistyped, so only the property's own name can confirm it.
        if (entities.size() == 1 && !candidate.fit().isAtLeast(PropertyMatcher.Fit.SYNONYM)) {
            return false;
        }
        // Of just two examples, one must be able to propose the label that the other confirms.
        return isLabelled(candidate.key(), candidate.fit())
                ? beatsChance || 2 * same.hits() > same.tried()
                : beatsChance
                        && same.hits()
                                >= (candidate.key() instanceof Key.Label && entities.size() == 2 ? samples.size() : 2);
    }

    /** The lower bound of the rule's mean score where it speaks; 0 if that mean is too low. */
    private static double merit(Candidate candidate, List<Integer> samples) {
        double count = 0;
        double score = 0;
        for (int i : samples) {
            Trial.Outcome outcome = candidate.trial().outcomes().get(i);
            if (outcome.isMarked()) {
                count++;
                score += outcome.score();
            }
        }
        if (score == 0 || score < MIN_SCORE * count) {
            return 0;
        }
        double mean = score / count;
        double spread = Z * Math.sqrt(mean * (1 - mean) / count + Z * Z / (4 * count * count));
        return (mean + Z * Z / (2 * count) - spread) / (1 + Z * Z / count)
                + SAFETY_BONUS * safety(candidate.key(), candidate.fit());
    }
}
