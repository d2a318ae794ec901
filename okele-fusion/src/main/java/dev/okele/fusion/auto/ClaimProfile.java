package dev.okele.fusion.auto;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.Votes;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Equations;
import dev.okele.fusion.iteration.Recipe;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.Shards;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one look at the claims shows, before any truth is estimated: the kind of each property, and the large voices.
 *
 * @param watchedVoices the number of each voice that is large enough for its copying to be measured
 */
record ClaimProfile(List<ClaimProfile.OfProperty> profiles, Map<String, Integer> watchedVoices)
        implements Recipe<Qualities> {
    private static final int MOST_LABELS = 16;
    private static final int LEAST_ITEMS_PER_LABEL = 10;
    private static final int MOST_WATCHED_VOICES = 256;
    private static final int LEAST_ITEMS_TO_WATCH = 10;

    /** Which of a property's values can be near one another. */
    enum Kind {
        /** A few values that recur on many items; none is near another. */
        LABELS,
        /** Numbers with fractions or units. Whole numbers, which may count or identify, are exact. */
        MEASUREMENTS,
        /** Everything else; only its texts have variants. */
        NAMES
    }

    /**
     * One property.
     *
     * @param labels how many there are, if its values are labels
     * @param spread the interquartile range of its numbers
     */
    record OfProperty(Kind kind, int labels, double spread) implements Serializable {}

    static ClaimProfile of(Shards claims, Scope scope) {
        List<PropertyCounts> byProperty = claims.reduce(part -> countValues(part, scope), (first, second) -> {
            Streams.forEachPair(first.stream(), second.stream(), PropertyCounts::addAll);
            return first;
        });
        Multiset<String> voices = claims.count(ClaimProfile::voices);
        Map<String, Integer> watched = new HashMap<>();

        // Cut by size alone, so that no name decides between two voices of one size.
        int tooSmall = voices.entrySet().stream()
                .map(Multiset.Entry::getCount)
                .sorted(Comparator.reverseOrder())
                .skip(MOST_WATCHED_VOICES)
                .findFirst()
                .orElse(0);
        voices.elementSet().stream()
                .filter(voice -> voices.count(voice) > tooSmall && voices.count(voice) >= LEAST_ITEMS_TO_WATCH)
                .sorted()
                .forEach(voice -> watched.put(voice, watched.size()));
        return new ClaimProfile(byProperty.stream().map(PropertyCounts::profile).toList(), watched);
    }

    private static List<PropertyCounts> countValues(ClaimSet claims, Scope scope) {
        List<PropertyCounts> byProperty = Stream.generate(PropertyCounts::new)
                .limit(scope.propertyCount())
                .toList();
        claims.items().forEach(item -> byProperty.get(scope.propertyOf(item)).add(item));
        return byProperty;
    }

    private static Multiset<String> voices(ClaimSet claims) {
        Multiset<String> voices = HashMultiset.create();
        for (Item item : claims.items()) {
            Votes votes = item.votes();
            for (int voice = 0; voice < votes.voiceCount(); voice++) {
                voices.add(votes.nameOfVoice(voice));
            }
        }
        return voices;
    }

    @Override
    public Equations<Qualities> equations(Scope scope) {
        return new AutoEquations(scope, this);
    }

    OfProperty profile(Ballot ballot) {
        return profiles.get(ballot.property());
    }

    /** How many voices are large enough for their copying to be measured. */
    int watchedCount() {
        return watchedVoices.size();
    }

    /** For each voice of the item, its number among the watched ones, or −1. */
    int[] watched(Ballot ballot) {
        int[] numbers = new int[ballot.voices()];
        Arrays.setAll(
                numbers, voice -> watchedVoices.getOrDefault(ballot.votes().nameOfVoice(voice), -1));
        return numbers;
    }

    private static final class PropertyCounts implements Serializable {
        private final Set<Value> distinct = new HashSet<>();
        private final NumberSample sizes = new NumberSample();
        private long items;
        private long values;
        private long numbers;
        private boolean measured;

        void addAll(PropertyCounts other) {
            other.distinct.forEach(this::note);
            sizes.addAll(other.sizes);
            items += other.items;
            values += other.values;
            numbers += other.numbers;
            measured |= other.measured;
        }

        private void note(Value value) {
            if (distinct.size() <= MOST_LABELS) {
                distinct.add(value);
            }
        }

        void add(Item item) {
            Votes votes = item.votes();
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
                }
            }
        }

        OfProperty profile() {
            if (distinct.size() > 1
                    && distinct.size() <= MOST_LABELS
                    && items >= (long) LEAST_ITEMS_PER_LABEL * distinct.size()) {
                return new OfProperty(Kind.LABELS, distinct.size(), 0);
            }
            return measured && 2 * numbers > values
                    ? new OfProperty(Kind.MEASUREMENTS, 0, sizes.interquartileRange())
                    : new OfProperty(Kind.NAMES, 0, 0);
        }
    }
}
