package dev.okele.extract.field;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Value;
import dev.okele.extract.field.KnownValues.Likeness;
import dev.okele.extract.field.Trial.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Holds what is read from some samples against their known values. Most readings of a sample give the same values, which are scored once. */
final class SampleScorer {
    /** A short name is right where the full one is known, but an exact value is better. */
    private static final double INEXACT_CREDIT = 0.8;

    /** A year stands in many fields, so one that gives the known day half as often is as good. */
    private static final double COARSE_DATE_CREDIT = 0.5;

    private static final int SHUFFLES = 3;
    private static final int OUTSIDERS = 20;

    private record Scored(List<Value> values, Outcome outcome) {}

    private final List<Sample> samples;
    private final PropertyProfile profile;
    private final AnswerKey answers;
    private final Supplier<List<KnownValues>> outsiders = Suppliers.memoize(this::outsiders);
    private final List<List<Scored>> scored = new ArrayList<>();

    SampleScorer(List<Sample> samples, PropertyProfile profile, AnswerKey answers) {
        this.samples = samples;
        this.profile = profile;
        this.answers = answers;
        for (int i = 0; i < samples.size(); i++) {
            scored.add(new ArrayList<>());
        }
    }

    List<Sample> samples() {
        return samples;
    }

    PropertyProfile profile() {
        return profile;
    }

    /** Of what was read from one sample. */
    Outcome score(int index, List<Stated> read) {
        if (read.isEmpty()) {
            return Outcome.SILENCE;
        }
        List<Value> values = Stated.distinctValues(read);
        for (Scored earlier : scored.get(index)) {
            if (earlier.values().equals(values)) {
                return earlier.outcome();
            }
        }
        Outcome outcome = outcome(index, values);
        scored.get(index).add(new Scored(values, outcome));
        return outcome;
    }

    boolean isWrong(Value value, Sample sample) {
        return mark(value, sample.known(profile).compare(value)) == AnswerKey.Mark.WRONG;
    }

    boolean hasKnownValue(List<Stated> read, Sample sample) {
        return !read.isEmpty()
                && best(Lists.transform(read, Stated::value), sample.known(profile))
                        .isAtLeast(Likeness.ALMOST);
    }

    private Outcome outcome(int index, List<Value> values) {
        Entity entity = samples.get(index).entity();
        KnownValues known = samples.get(index).known(profile);
        Proportion familiar = Proportion.NONE;
        Proportion unfamiliar = Proportion.NONE;
        Likeness best = Likeness.OTHER;
        double credit = 0;
        for (Value value : values) {
            Likeness likeness = known.compare(value);
            best = Comparators.min(best, likeness);
            credit += !likeness.isAtLeast(Likeness.ALMOST)
                    ? 0
                    : value instanceof DateValue && known.isCoarse(value)
                            ? COARSE_DATE_CREDIT
                            : likeness == Likeness.ALMOST || known.isCoarse(value) ? INEXACT_CREDIT : 1;
            AnswerKey.Mark mark = mark(value, likeness);
            if (mark != AnswerKey.Mark.UNKNOWN) {
                Proportion one = new Proportion(mark == AnswerKey.Mark.RIGHT ? 1 : 0, 1);
                boolean isFamiliar = profile.vocabulary().isFamiliar(value, entity);
                familiar = isFamiliar ? familiar.plus(one) : familiar;
                unfamiliar = isFamiliar ? unfamiliar : unfamiliar.plus(one);
            }
        }
        int expected = Math.min(Trial.VALUES_MARKED, known.expected());
        double score = 2 * Math.min(expected, credit) / (familiar.judged() + unfamiliar.judged() + expected);
        List<Likeness> byChance = new ArrayList<>();
        for (KnownValues other : decoys(index)) {
            byChance.add(best(values, other));
        }
        return new Outcome(
                true,
                Math.min(1, score),
                hits(Likeness.ALMOST, best, byChance),
                hits(Likeness.NEAR, best, byChance),
                familiar,
                unfamiliar);
    }

    private static Hits hits(Likeness least, Likeness own, List<Likeness> byChance) {
        double chance = 0;
        for (Likeness other : byChance) {
            chance += other.isAtLeast(least) ? 1 : 0;
        }
        return new Hits(1, own.isAtLeast(least) ? 1 : 0, chance / Math.max(1, byChance.size()));
    }

    private AnswerKey.Mark mark(Value value, Likeness likeness) {
        return likeness == Likeness.SAME ? AnswerKey.Mark.RIGHT : answers.markUnmatched(profile.property(), value);
    }

    private static Likeness best(List<Value> values, KnownValues known) {
        Likeness best = Likeness.OTHER;
        for (int i = 0; i < values.size() && !best.isAtLeast(Likeness.ALMOST); i++) {
            best = Comparators.min(best, known.compare(values.get(i)));
        }
        return best;
    }

    /** Other entities of the same place, which show what a constant would score; or other examples, if it has few. */
    private List<KnownValues> decoys(int index) {
        if (!outsiders.get().isEmpty()) {
            return outsiders.get();
        }
        Entity own = samples.get(index).entity();
        boolean isLocal = samples.size() >= SHUFFLES;
        List<Entity> all = isLocal ? Lists.transform(samples, Sample::entity) : profile.users();
        int start = isLocal ? index : Math.floorMod(own.id().hashCode(), Math.max(1, all.size()));
        int shuffles = Math.min(SHUFFLES, all.size() - 1);
        List<KnownValues> decoys = new ArrayList<>(SHUFFLES);
        for (int shuffle = 1; shuffle <= shuffles; shuffle++) {
            int place = (start + shuffle * all.size() / (shuffles + 1)) % all.size();
            Entity other = all.get(place);
            if (!other.id().equals(own.id())) {
                decoys.add(isLocal ? samples.get(place).known(profile) : profile.valuesOf(other));
            }
        }
        return decoys;
    }

    /**
     * Where all the samples share a value that most other examples lack, as a club's players do, only those others show what
     * chance gives. Else there are none.
     */
    private List<KnownValues> outsiders() {
        Value shared = samples.get(0).entity().values(profile.property().id()).get(0);
        Predicate<KnownValues> shares = known -> known.compare(shared).isAtLeast(Likeness.ALMOST);
        if (samples.size() < SHUFFLES || !Iterables.all(samples, sample -> shares.test(sample.known(profile)))) {
            return List.of();
        }
        Set<String> ids = samples.stream().map(sample -> sample.entity().id()).collect(Collectors.toSet());
        List<KnownValues> others = profile.users().stream()
                .filter(user -> !ids.contains(user.id()))
                .limit(OUTSIDERS)
                .map(profile::valuesOf)
                .toList();
        return ids.size() >= SHUFFLES
                        && others.size() >= SHUFFLES
                        && SHUFFLES * others.stream().filter(shares).count() <= others.size()
                ? others
                : List.of();
    }
}
