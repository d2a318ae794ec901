package dev.okele.fusion.auto;

import dev.okele.core.truth.Item;
import dev.okele.core.truth.Votes;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.fusion.label.LabelTask;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the items of one property show of its kind. The counts of separate parts add up. */
final class PropertyCounts implements Serializable {
    private static final int MOST_LABELS = 16;
    private static final int LEAST_ITEMS_PER_LABEL = 10;

    private final Map<String, Value> distinct = new TreeMap<>();

    /** Spares the work of a key for each claim. */
    private final Set<Value> spellings = new HashSet<>();

    private final NumberSample sizes = new NumberSample();
    private long items;
    private long values;
    private long numbers;
    private boolean measured;
    private long rivals;
    private double logDistances;

    void addAll(PropertyCounts other) {
        other.distinct.values().forEach(this::note);
        sizes.addAll(other.sizes);
        items += other.items;
        values += other.values;
        numbers += other.numbers;
        measured |= other.measured;
        rivals += other.rivals;
        logDistances += other.logDistances;
    }

    private void note(Value value) {
        if (distinct.size() <= MOST_LABELS && spellings.add(value)) {
            LabelTask.note(distinct, value);
        }
    }

    void add(Item item) {
        Votes votes = item.votes();
        Value usual = votes.value(mostVoted(votes));
        items++;
        for (int candidate = 0; candidate < votes.candidateCount(); candidate++) {
            Value value = votes.value(candidate);
            values++;
            note(value);
            if (value instanceof Quantity quantity) {
                double size = NearValues.size(quantity);
                sizes.add((long) item.subject().hashCode() << Integer.SIZE | candidate, size);
                numbers++;
                measured |= !quantity.unit().isNone() || size != Math.rint(size);
                double distance = Closeness.between(usual, value);
                if (distance > 0 && Double.isFinite(distance)) {
                    rivals++;
                    logDistances += Math.log(distance);
                }
            }
        }
    }

    private static int mostVoted(Votes votes) {
        int best = 0;
        for (int candidate = 1; candidate < votes.candidateCount(); candidate++) {
            if (votes.firstVote(candidate + 1) - votes.firstVote(candidate)
                    > votes.firstVote(best + 1) - votes.firstVote(best)) {
                best = candidate;
            }
        }
        return best;
    }

    private boolean areLabels() {
        return distinct.size() > 1
                && distinct.size() <= MOST_LABELS
                && items >= (long) LEAST_ITEMS_PER_LABEL * distinct.size();
    }

    /** One spelling of each label, in order; none if the values are not labels. */
    List<Value> labels() {
        return areLabels() ? List.copyOf(distinct.values()) : List.of();
    }

    ClaimProfile.OfProperty profile() {
        if (areLabels()) {
            return new ClaimProfile.OfProperty(ClaimProfile.Kind.LABELS, distinct.size(), 0);
        }
        return measured && areNumbers()
                ? new ClaimProfile.OfProperty(ClaimProfile.Kind.MEASUREMENTS, 0, sizes.interquartileRange())
                : new ClaimProfile.OfProperty(ClaimProfile.Kind.NAMES, 0, 0);
    }

    Closeness closeness() {
        return areNumbers() && rivals > 0
                ? Closeness.of(logDistances, rivals, sizes.interquartileRange())
                : Closeness.NONE;
    }

    private boolean areNumbers() {
        return 2 * numbers > values;
    }
}
