package dev.okele.fusion.auto;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import dev.okele.core.store.EmptyIfAbsent;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.Votes;
import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Equations;
import dev.okele.fusion.iteration.Recipe;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.Shards;
import dev.okele.fusion.label.LabelTask;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What one look at the claims shows, before any truth is estimated: the kind of each property, and the large voices.
 *
 * @param watchedVoices the number of each voice that is large enough for its copying to be measured
 * @param tasks the properties whose values are labels
 * @param closeness for each property
 */
record ClaimProfile(
        List<ClaimProfile.OfProperty> profiles,
        Map<String, Integer> watchedVoices,
        @EmptyIfAbsent List<LabelTask> tasks,
        @EmptyIfAbsent List<Closeness> closeness)
        implements Recipe<Qualities> {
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

        SortedMap<String, List<Value>> labels = new TreeMap<>();
        Streams.forEachPair(
                scope.stored().properties().stream(),
                byProperty.stream(),
                (property, counts) -> labels.put(property, counts.labels()));
        labels.values().removeIf(values -> values.size() < 2);
        // With a claim for each label, a source's matrix takes no more room than judging its claims takes time.
        return new ClaimProfile(
                byProperty.stream().map(PropertyCounts::profile).toList(),
                watched,
                LabelTask.allOf(labels, claims, scope, 1),
                byProperty.stream().map(PropertyCounts::closeness).toList());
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

    Closeness closeness(Ballot ballot) {
        return closeness.isEmpty() ? Closeness.NONE : closeness.get(ballot.property());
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
}
