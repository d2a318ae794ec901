package dev.okele.extract.field;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Learns rules from samples, for every kind of key (wrapper induction). It proposes readings, screens them on a few
 * samples, and measures the promising ones on all. An extractor only chooses the keys. Thread-safe, while each sample
 * stays with one thread.
 */
public final class RuleLearner {
    private static final int SAMPLES_SCREENED = 10;
    private static final int SAMPLES_FOR_ONE_KEY = 30;
    private static final int READINGS_KEPT = 2;

    /** A reading with a lower mean F1 does not get the values out, as from prose. */
    private static final double LEAST_SCORE = 0.15;

    /** What a reading's score keeps for each step from the usual one, which it must therefore clearly beat. */
    private static final double LOOSENESS_DISCOUNT = 0.9;

    /** A field may have this many lines for each known value, and as many again; with more it is a whole section. */
    private static final int LINES_PER_VALUE = 5;

    private final Function<String, PropertyProfile> profiles;
    private final PropertyShortlist shortlist;
    private final Supplier<AnswerKey> answers;
    private final LogisticModel weights;

    public RuleLearner(Training training) {

        this.profiles = PropertyProfile.allOf(training);
        this.shortlist = new PropertyShortlist(training.schema(), profiles);
        List<Entity> examples = training.examples();
        this.answers = Suppliers.memoize(() -> AnswerKey.of(examples));
        this.weights = training.weights().fields();
    }

    public PropertyProfile profile(String property) {
        return profiles.apply(property);
    }

    /** The precision to expect of a rule that examples have borne out, before its counts. */
    public double priorPrecision(Key key, Property property, Language language) {
        return new FieldFeatures().label(fit(key, property, language)).priorPrecision(weights);
    }

    /**
     * For a key that the page itself offers, such as a column or a term: the best reading for each property that the
     * known values speak for.
     *
     * @param label the key under which the result counts for other places
     * @param column the field's values, if there are more than the samples'
     */
    public KeyStatistics study(Key label, List<Sample> samples, Optional<Column> column) {
        List<Sample> filled =
                samples.stream().filter(sample -> !sample.isBlank()).toList();
        Map<String, List<Sample>> byProperty = shortlist.samplesByProperty(filled, SAMPLES_FOR_ONE_KEY);
        Map<String, Rule> rules = new HashMap<>();
        if (!filled.isEmpty()) {
            Column values = column.orElseGet(() -> Column.of(filled));
            byProperty.forEach(
                    (id, users) -> bestRule(label, users, profile(id), values).ifPresent(rule -> rules.put(id, rule)));
        }
        return new KeyStatistics(label, Maps.transformValues(byProperty, Collection::size), rules);
    }

    /**
     * For keys that were guessed from where values stand: a list of rules in which each covers the samples where those
     * before it find nothing, as on a site with several layouts.
     *
     * @param samples for each key, a sample from each of the same pages, in one order
     */
    public List<Rule> cover(String property, Map<Key, List<Sample>> samples) {
        PropertyProfile profile = profile(property);
        List<RuleSequence.Candidate> candidates = new ArrayList<>();
        // Many keys find the very same text; only the first, which fails most safely, could be chosen.
        Set<List<Sample>> seen = new HashSet<>();
        Trial leader = null;
        Language language = samples.values().stream()
                .flatMap(List::stream)
                .findFirst()
                .map(sample -> sample.page().language())
                .orElseGet(Languages::usual);
        Map<Key, PropertyMatcher.Fit> fits =
                Maps.toMap(samples.keySet(), key -> fit(key, profile.property(), language));
        for (Key key : ImmutableList.sortedCopyOf(
                Comparator.comparingInt(key -> -RuleSequence.safety(key, requireNonNull(fits.get(key)))),
                samples.keySet())) {
            if (leader != null && !mayImprove(leader, key, requireNonNull(samples.get(key)), profile)) {
                continue;
            }
            List<Sample> all = List.copyOf(requireNonNull(samples.get(key)));
            PropertyMatcher.Fit fit = requireNonNull(fits.get(key));
            if (seen.add(all)) {
                SampleScorer scorer = new SampleScorer(all, profile, answers.get());
                for (ReadingSearch.Option option : promising(key, fit, all, profile)) {
                    candidates.add(
                            new RuleSequence.Candidate(key, fit, new Trial(option, scorer, Reading.Translation.ANY)));
                }
                leader = RuleSequence.leader(candidates).orElse(null);
            }
        }
        return candidates.isEmpty()
                ? List.of()
                : new RuleSequence(candidates, Lists.transform(seen.iterator().next(), Sample::entity), weights)
                        .rules();
    }

    /** A key that fails less safely can win a place only by doing better on a sample that the leading rule misses. */
    private boolean mayImprove(Trial leader, Key key, List<Sample> all, PropertyProfile profile) {
        List<Integer> missed = IntStream.range(0, all.size())
                .filter(i -> leader.outcomes().get(i).score() < 1)
                .filter(i -> !all.get(i).fields().isEmpty())
                .filter(i -> profile.property().kind() == Value.Kind.QUANTITY
                        || all.get(i).known(profile).mayBeIn(all.get(i), profile))
                .limit(SAMPLES_SCREENED)
                .boxed()
                .toList();
        if (missed.isEmpty()) {
            return false;
        }
        List<Sample> few = missed.stream().map(all::get).toList();
        SampleScorer scorer = new SampleScorer(few, profile, answers.get());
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

    /** How safely a key fails on a page unlike the examples; higher is safer. */
    public static int safety(Key key, Property property, Language language) {
        return RuleSequence.safety(key, fit(key, property, language));
    }

    private static PropertyMatcher.Fit fit(Key key, Property property, Language language) {
        PropertyMatcher matcher = PropertyMatcher.of(language);
        PropertyMatcher.Fit ofAll = matcher.literalFit(key.words(), property);
        return key instanceof Key.Label label
                ? Comparators.min(ofAll, matcher.literalFit(label.name(), property))
                : ofAll;
    }

    private Optional<Rule> bestRule(Key key, List<Sample> samples, PropertyProfile profile, Column column) {
        List<Sample> informative = samples;
        if (profile.property().kind() != Value.Kind.QUANTITY) {
            // Reading names is slow, so the field must first seem to hold the known ones.
            if (!seemsToHold(samples, profile, column)) {
                return Optional.empty();
            }
            informative = samples.stream()
                    .filter(sample -> sample.known(profile).mayBeIn(sample, profile))
                    .limit(SAMPLES_SCREENED)
                    .toList();
        } else if (samples.size() > SAMPLES_SCREENED
                && !new ReadingSearch(profile, key).comesNear(samples.subList(0, SAMPLES_SCREENED), column)) {
            return Optional.empty();
        }
        List<ReadingSearch.Option> options = new ReadingSearch(profile, key).options(samples, column);
        if (options.isEmpty()) {
            return Optional.empty();
        }
        SampleScorer screening = new SampleScorer(informative, profile, answers.get());
        Map<ReadingSearch.Option, Trial> tried = new HashMap<>();
        ReadingSearch.Option best = null;
        double bestScore = 0;
        for (ReadingSearch.Option option : options) {
            // Known values alone would hide every value that the examples lack.
            double discount = Math.pow(
                    LOOSENESS_DISCOUNT, option.equals(options.get(0)) ? 0 : isCut(option, Reading.Cut.KNOWN) ? 3 : 1);
            // The first word of any text is a value, so that cut needs the test on folds that guessed keys get.
            if (discount > bestScore && !isCut(option, Reading.Cut.WORD)) {
                Trial trial = new Trial(option, screening, Reading.Translation.ABBREVIATIONS);
                tried.put(option, trial);
                double score = discount * meanScore(trial);
                if (score > bestScore || best == null) {
                    best = option;
                    bestScore = score;
                }
            }
        }
        if (best == null) {
            return Optional.empty();
        }
        if (best.reading() instanceof Reading.Words && bestScore < LEAST_SCORE) {
            // A column of codes scores only once its glossary has been learned from all the samples.
            best = options.get(0);
        }
        Trial trial = informative.size() == samples.size() && tried.containsKey(best)
                ? tried.get(best)
                : new Trial(best, new SampleScorer(samples, profile, answers.get()), Reading.Translation.ABBREVIATIONS);
        RuleCounts counts = trial.counts(trial.outcomes());
        return counts.evidence(true) > 0
                        || counts.same().hits() == counts.same().tried()
                ? Optional.of(new Rule(key, trial.reading(), counts))
                : Optional.empty();
    }

    /** A number that is only near counts half. */
    private static double meanScore(Trial trial) {
        return trial.outcomes().stream()
                .mapToDouble(outcome -> Math.max(
                        outcome.score(), outcome.near().hits() > outcome.same().hits() ? 1 / 2.0 : 0))
                .average()
                .orElse(0);
    }

    private static boolean isCut(ReadingSearch.Option option, Reading.Cut cut) {
        return option.reading() instanceof Reading.Words words && words.cut() == cut;
    }

    private static boolean seemsToHold(List<Sample> samples, PropertyProfile profile, Column column) {
        Predicate<Sample> holds = sample -> sample.known(profile).mayBeIn(sample, profile);
        boolean hasHit = samples.stream().limit(SAMPLES_SCREENED).anyMatch(holds);
        if (!hasHit || samples.size() < 3 || profile.property().kind() == Value.Kind.DATE || profile.isBoolean()) {
            return hasHit;
        }
        long hits = samples.stream().filter(holds).count();
        long byChance = IntStream.range(0, samples.size())
                .filter(i -> samples.get((i + samples.size() / 2) % samples.size())
                        .known(profile)
                        .mayBeIn(samples.get(i), profile))
                .count();
        return new Hits(samples.size(), (double) hits, (double) byChance).evidence(true) > 0
                || PropertyMatcher.of(column.page().language())
                        .literalFit(column.label(), profile.property())
                        .isAtLeast(PropertyMatcher.Fit.PART);
    }

    /** The readings that are right most often on a few samples, and those that are most often right when they speak. */
    private List<ReadingSearch.Option> promising(
            Key key, PropertyMatcher.Fit fit, List<Sample> all, PropertyProfile profile) {
        List<Sample> present =
                all.stream().filter(sample -> !sample.fields().isEmpty()).toList();
        int count = Math.min(SAMPLES_SCREENED, present.size());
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
        List<Sample> some = present.subList(0, Math.min(SAMPLES_FOR_ONE_KEY, present.size()));
        List<ReadingSearch.Option> options = new ReadingSearch(profile, key).options(some, Column.of(some));
        if (count < SAMPLES_SCREENED || profile.property().kind() == Value.Kind.QUANTITY) {
            return options;
        }
        SampleScorer scorer = new SampleScorer(few, profile, answers.get());
        Map<ReadingSearch.Option, Trial> screened = new LinkedHashMap<>();
        long holding = few.stream()
                .filter(sample -> sample.known(profile).mayBeIn(sample, profile))
                .count();
        int faultless = 0;
        for (int i = 0; i < options.size() && faultless < READINGS_KEPT; i++) {
            Trial trial = new Trial(options.get(i), scorer, Reading.Translation.ANY);
            if (trial.scoreWhenSpeaking() >= LEAST_SCORE || RuleSequence.isLabelled(key, fit)) {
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
