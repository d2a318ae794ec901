package dev.okele.extract.field;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.okele.core.language.Language;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the rules for one property among keys that were guessed from where its values stand. Each rule covers the samples
 * where those before it find nothing, as on a site with several layouts.
 */
public final class RuleSearch {
    private static final int READINGS_KEPT = 2;

    /** A field may have this many lines for each known value, and as many again; with more it is a whole section. */
    private static final int LINES_PER_VALUE = 5;

    private final PropertyProfile profile;
    private final AnswerKey answers;
    private final LogisticModel weights;

    RuleSearch(PropertyProfile profile, AnswerKey answers, LogisticModel weights) {
        this.profile = profile;
        this.answers = answers;
        this.weights = weights;
    }

    /** {@code samples} has for each key a sample from each of the same pages, in one order. */
    public List<Rule> among(Map<Key, List<Sample>> samples, Language language) {
        List<RuleSequence.Candidate> candidates = new ArrayList<>();
        // Many keys find the very same text; only the first, which fails most safely, could be chosen.
        Set<List<Sample>> seen = new HashSet<>();
        Trial leader = null;
        Map<Key, PropertyMatcher.Fit> fits =
                Maps.toMap(samples.keySet(), key -> RuleLearner.fit(key, profile.property(), language));
        for (Key key : ImmutableList.sortedCopyOf(
                Comparator.comparingInt(key -> -RuleSequence.safety(key, requireNonNull(fits.get(key)))),
                samples.keySet())) {
            PropertyMatcher.Fit fit = requireNonNull(fits.get(key));
            List<Sample> lazy = requireNonNull(samples.get(key));
            // Under the property's own name, even words that are no known value may stand for one.
            if (leader != null
                    && !RuleSequence.isLabelled(key, fit)
                    && !avoidsErrors(leader, lazy)
                    && !mayImprove(leader, key, lazy)) {
                continue;
            }
            List<Sample> all = List.copyOf(lazy);
            if (seen.add(all)) {
                candidates.addAll(tried(key, fit, promising(key, fit, all), all));
                leader = RuleSequence.leader(candidates).orElse(null);
            }
        }
        return candidates.isEmpty()
                ? List.of()
                : new RuleSequence(candidates, Lists.transform(seen.iterator().next(), Sample::entity), weights)
                        .rules();
    }

    private List<RuleSequence.Candidate> tried(
            Key key, PropertyMatcher.Fit fit, Collection<ReadingSearch.Option> options, List<Sample> samples) {
        SampleScorer scorer = new SampleScorer(samples, profile, answers);
        return options.stream()
                .map(option -> new RuleSequence.Candidate(key, fit, new Trial(option, scorer, Reading.Translation.ANY)))
                .toList();
    }

    /** Whether a key finds nothing on most of the first samples that the leading rule reads wrongly. */
    private static boolean avoidsErrors(Trial leader, List<Sample> all) {
        int[] wrong = IntStream.range(0, all.size())
                .filter(i -> leader.outcomes().get(i).isMarked()
                        && leader.outcomes().get(i).score() == 0)
                .limit(RuleLearner.SAMPLES_SCREENED)
                .toArray();
        return 2
                        * Arrays.stream(wrong)
                                .filter(i -> all.get(i).fields().isEmpty())
                                .count()
                > wrong.length;
    }

    /** Whether a key does better on some sample that the leading rule misses. */
    private boolean mayImprove(Trial leader, Key key, List<Sample> all) {
        List<Integer> missed = IntStream.range(0, all.size())
                .filter(i -> leader.outcomes().get(i).score() < 1)
                .filter(i -> !all.get(i).fields().isEmpty())
                .filter(i -> profile.property().kind() == Value.Kind.QUANTITY
                        || all.get(i).known(profile).mayBeIn(all.get(i), profile))
                .limit(RuleLearner.SAMPLES_SCREENED)
                .boxed()
                .toList();
        if (missed.isEmpty()) {
            return false;
        }
        List<Sample> few = missed.stream().map(all::get).toList();
        SampleScorer scorer = new SampleScorer(few, profile, answers);
        for (ReadingSearch.Option option : new ReadingSearch(profile, key).options(few, Column.of(few))) {
            List<Trial.Outcome> outcomes = new Trial(option, scorer, Reading.Translation.ANY).outcomes();
            for (int i = 0; i < few.size(); i++) {
                if (outcomes.get(i).score()
                        > leader.outcomes().get(missed.get(i)).score()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The readings that are right most often on a few samples, and those that are most often right when they speak. */
    private List<ReadingSearch.Option> promising(Key key, PropertyMatcher.Fit fit, List<Sample> all) {
        List<Sample> present =
                all.stream().filter(sample -> !sample.fields().isEmpty()).toList();
        int count = Math.min(RuleLearner.SAMPLES_SCREENED, present.size());
        List<Sample> few = IntStream.range(0, count)
                .mapToObj(i -> present.get(i * present.size() / count))
                .toList();
        int spareLines = few.stream()
                .mapToInt(sample -> LINES_PER_VALUE
                                * (1
                                        + sample.entity()
                                                .values(profile.property().id())
                                                .size())
                        - sample.lines())
                .sum();
        if (few.isEmpty() || spareLines < 0) {
            return List.of();
        }
        List<Sample> some = present.subList(0, Math.min(RuleLearner.SAMPLES_FOR_ONE_KEY, present.size()));
        List<ReadingSearch.Option> options = new ReadingSearch(profile, key).options(some, Column.of(some));
        if (count < RuleLearner.SAMPLES_SCREENED || profile.property().kind() == Value.Kind.QUANTITY) {
            return options;
        }
        SampleScorer scorer = new SampleScorer(few, profile, answers);
        Map<ReadingSearch.Option, Trial> screened = new LinkedHashMap<>();
        long holding = few.stream()
                .filter(sample -> sample.known(profile).mayBeIn(sample, profile))
                .count();
        int faultless = 0;
        for (int i = 0; i < options.size() && faultless < READINGS_KEPT; i++) {
            Trial trial = new Trial(options.get(i), scorer, Reading.Translation.ANY);
            if (trial.scoreWhenSpeaking() >= RuleLearner.LEAST_SCORE || RuleSequence.isLabelled(key, fit)) {
                screened.put(options.get(i), trial);
            }
            // No later reading can beat one that gets out every known value that is there.
            faultless += 2 * holding > count && trial.totalScore() >= holding ? 1 : 0;
        }
        Set<ReadingSearch.Option> kept =
                Sets.union(best(screened, Trial::totalScore), best(screened, Trial::scoreWhenSpeaking));
        return screened.keySet().stream().filter(kept::contains).toList();
    }

    private static Set<ReadingSearch.Option> best(
            Map<ReadingSearch.Option, Trial> trials, ToDoubleFunction<Trial> measure) {
        return trials.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -measure.applyAsDouble(entry.getValue())))
                .limit(READINGS_KEPT)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
