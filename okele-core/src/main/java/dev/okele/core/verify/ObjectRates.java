package dev.okele.core.verify;

import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Multimaps;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.value.Names;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * How often each object is true among some known subjects: of all of them, and of those that have some other value. That only
 * weighs the evidence for an object, and never stands in for it. Immutable.
 */
final class ObjectRates {
    /** A subject with more true triples shows little of which goes with which, and would take long. */
    private static final int MAX_TRUTHS = 100;

    /** A predicate with one of its objects. */
    private record Pair(String predicate, String object) {
        static Pair of(Triple triple) {
            return new Pair(triple.predicate(), Names.key(triple.object()));
        }
    }

    /** The subjects are numbered, so that those which two sets share are quick to count. */
    private final Map<Pair, BitSet> subjectsByTruth = new HashMap<>();

    private final Map<String, BitSet> subjectsByPredicate = new HashMap<>();

    ObjectRates(KnownTriples known, Set<String> subjects) {
        Map<String, Integer> numbers = new HashMap<>();
        Multimaps.index(
                        known.trueTriples()
                                .filter(triple -> subjects.contains(triple.subject()))
                                .iterator(),
                        Triple::subject)
                .asMap()
                .values()
                .stream()
                .filter(truths -> truths.size() <= MAX_TRUTHS)
                .flatMap(Collection::stream)
                .forEach(triple -> {
                    int subject = numbers.computeIfAbsent(triple.subject(), unused -> numbers.size());
                    subjectsByTruth
                            .computeIfAbsent(Pair.of(triple), unused -> new BitSet())
                            .set(subject);
                    subjectsByPredicate
                            .computeIfAbsent(triple.predicate(), unused -> new BitSet())
                            .set(subject);
                });
    }

    /**
     * How much likelier the triple's object is among the subjects that have this one's other values, in mean log odds.
     *
     * @param context triples of the same subject that are probably true
     */
    double lift(Triple triple, Collection<Triple> context) {
        Pair own = Pair.of(triple);
        BitSet having = subjectsOf(own);
        if (having.isEmpty()) {
            return 0;
        }
        BitSet judged = judgedOn(triple.predicate());
        double base = (double) having.cardinality() / judged.cardinality();
        double usual = LogisticModel.logit(base);
        return context.stream()
                .map(Pair::of)
                .distinct()
                .filter(other -> !other.equals(own))
                .map(this::subjectsOf)
                .mapToDouble(alike ->
                        LogisticModel.logit(new Proportion(shared(alike, having), shared(alike, judged)).smoothed(base))
                                - usual)
                .average()
                .orElse(0);
    }

    /** The log odds that a known subject has the triple's object; 0 if none has the predicate. */
    double logOdds(Triple triple) {
        int judged = judgedOn(triple.predicate()).cardinality();
        return LogisticModel.logit(new Proportion(subjectsOf(Pair.of(triple)).cardinality(), judged).smoothed(0.5));
    }

    private BitSet subjectsOf(Pair truth) {
        return requireNonNullElseGet(subjectsByTruth.get(truth), BitSet::new);
    }

    private BitSet judgedOn(String predicate) {
        return requireNonNullElseGet(subjectsByPredicate.get(predicate), BitSet::new);
    }

    private static int shared(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.and(second);
        return both.cardinality();
    }
}
