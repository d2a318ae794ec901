package dev.okele.extract.field;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Learns rules from samples, for every kind of key (wrapper induction). It proposes readings, screens them on a few
 * samples, and measures the promising ones on all. An extractor only chooses the keys. Thread-safe, while each sample
 * stays with one thread.
 */
public final class RuleLearner {
    static final int SAMPLES_SCREENED = 10;
    static final int SAMPLES_FOR_ONE_KEY = 30;

    /**
     * Among so many examples, no one of them decides which rules are worth trying. Folds of them then only measure again
     * the rules that all of them gave.
     */
    private static final int ENOUGH_TO_SETTLE = 20;

    /** A reading with a lower mean F1 does not get the values out, as from prose. */
    static final double LEAST_SCORE = 0.15;

    /** What a reading's score keeps for each step from the usual one, which it must therefore clearly beat. */
    private static final double LOOSENESS_DISCOUNT = 0.9;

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
        return study(label, samples, column, KeyStatistics.none(label));
    }

    /** The same for a fold of the samples that gave {@code ofAll}. */
    KeyStatistics study(Key label, List<Sample> samples, Optional<Column> column, KeyStatistics ofAll) {
        List<Sample> filled =
                samples.stream().filter(sample -> !sample.isBlank()).toList();
        Map<String, List<Sample>> byProperty = shortlist.samplesByProperty(filled, SAMPLES_FOR_ONE_KEY);
        Map<String, Rule> rules = new HashMap<>();
        if (!filled.isEmpty()) {
            Column values = column.orElseGet(() -> Column.of(filled));
            byProperty.forEach((id, users) -> (ofAll.tried().getOrDefault(id, 0) < ENOUGH_TO_SETTLE
                            ? bestRule(label, users, profile(id), values)
                            : Optional.ofNullable(ofAll.rules().get(id))
                                    .flatMap(rule ->
                                            measured(label, tryOn(users, ReadingSearch.Option.of(rule), profile(id)))))
                    .ifPresent(rule -> rules.put(id, rule)));
        }
        return new KeyStatistics(label, Maps.transformValues(byProperty, Collection::size), rules);
    }

    /** For one property's keys that were guessed from where values stand. */
    public RuleSearch search(String property) {
        return new RuleSearch(profile(property), answers.get(), weights);
    }

    /** How safely a key fails on a page unlike the examples; higher is safer. */
    public static int safety(Key key, Property property, Language language) {
        return RuleSequence.safety(key, fit(key, property, language));
    }

    static PropertyMatcher.Fit fit(Key key, Property property, Language language) {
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
        } else if (samples.size() > SAMPLES_SCREENED && !new ReadingSearch(profile, key).comesNear(samples)) {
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
        return measured(
                key,
                informative.size() == samples.size() && tried.containsKey(best)
                        ? tried.get(best)
                        : tryOn(samples, best, profile));
    }

    private Trial tryOn(List<Sample> samples, ReadingSearch.Option option, PropertyProfile profile) {
        return new Trial(option, new SampleScorer(samples, profile, answers.get()), Reading.Translation.ABBREVIATIONS);
    }

    /** Empty unless the known values speak for it. */
    private static Optional<Rule> measured(Key key, Trial trial) {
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
}
