package dev.okele.core.truth;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Fills the columns of a {@link ClaimStore} item by item, and decides which claim of a voice is its vote. */
final class StoreWriter {
    /** One claim on the item in hand, with its voice and source as numbers. */
    record Row(Value value, int voice, int source, double confidence, Optional<Evidence> evidence) {
        /** Within a voice the most confident claim comes first; the rest of the order only makes it total. */
        static final Comparator<Row> ORDER = Comparator.comparingInt(Row::voice)
                .thenComparingDouble(row -> -row.confidence)
                .thenComparingInt(Row::source)
                .thenComparing(Row::value, ValueOrder::compare)
                .thenComparing(Row::evidence, Row::compareEvidence);

        private static int compareEvidence(Optional<Evidence> one, Optional<Evidence> other) {
            if (one.isEmpty() || other.isEmpty()) {
                return Boolean.compare(one.isPresent(), other.isPresent());
            }
            // Most differ in their address, and the whole text is slow to make.
            int byAddress = one.get().url().compareTo(other.get().url());
            return byAddress != 0 || one.equals(other)
                    ? byAddress
                    : one.get().toString().compareTo(other.get().toString());
        }
    }

    final IntColumn itemSubject = new IntColumn();
    final IntColumn itemProperty = new IntColumn();
    final IntColumn itemRivals = new IntColumn();
    final IntColumn itemValues = new IntColumn();
    final IntColumn itemVoices = new IntColumn();
    final List<Value> values = new ArrayList<>();
    final IntColumn valueClaims = new IntColumn();
    final IntColumn valueVotes = new IntColumn();
    final Map<Integer, int[]> refinements = new HashMap<>();
    final IntColumn voteClaim = new IntColumn();
    final IntColumn voteVoice = new IntColumn();
    final IntColumn voiceClaim = new IntColumn();
    final IntColumn voiceValues = new IntColumn();
    final IntColumn claimSource = new IntColumn();
    final IntColumn claimVoice = new IntColumn();
    final List<Value> claimValue;
    final double[] claimConfidence;
    final List<Optional<Evidence>> claimEvidence = new ArrayList<>();
    private final boolean hasEvidence;

    StoreWriter(int claims, boolean hasConfidences, boolean hasEvidence) {
        this.claimValue = new ArrayList<>(claims);
        this.claimConfidence = new double[hasConfidences ? claims : 0];
        this.hasEvidence = hasEvidence;
    }

    void addItem(int subject, int property, Cardinality cardinality, List<Row> rows) {
        List<ValueGroup> groups = ValueMerger.merge(rows, cardinality);
        int[] voices = distinctVoices(rows);
        itemSubject.add(subject);
        itemProperty.add(property);
        itemRivals.add(groups.size() - count(groups, ValueGroup::isCoarse));
        itemValues.add(values.size());
        itemVoices.add(voiceClaim.size());

        Map<ValueGroup, List<Integer>> ownVotes = new HashMap<>();
        for (ValueGroup group : groups) {
            if (group.isCoarse()) {
                refinements.put(
                        values.size(),
                        group.finer.stream()
                                .mapToInt(rival -> rival.place)
                                .sorted()
                                .toArray());
            }
            values.add(group.value);
            valueClaims.add(claimValue.size());
            ownVotes.put(group, addClaims(group));
        }
        int[] bestClaim = new int[voices.length];
        int[] valueCount = new int[voices.length];
        for (ValueGroup group : groups) {
            for (int claim : requireNonNull(ownVotes.get(group))) {
                int voice = Arrays.binarySearch(voices, claimVoice.get(claim));
                if (valueCount[voice]++ == 0 || isBetter(claim, bestClaim[voice])) {
                    bestClaim[voice] = claim;
                }
            }
        }
        for (ValueGroup group : groups) {
            valueVotes.add(voteClaim.size());
            for (int claim : withRelatedVotes(group, ownVotes)) {
                voteClaim.add(claim);
                voteVoice.add(Arrays.binarySearch(voices, claimVoice.get(claim)));
            }
        }
        for (int voice = 0; voice < voices.length; voice++) {
            voiceClaim.add(bestClaim[voice]);
            voiceValues.add(valueCount[voice]);
        }
    }

    /** Stores the claims of a value, and returns those that are votes. */
    private List<Integer> addClaims(ValueGroup group) {
        List<Integer> votes = new ArrayList<>();
        // A voice that gives 1979 and 1979-05-25 has given one value, and does not support 1979-06-01.
        Set<Integer> morePrecise = group.voicesOfRefinements();
        Row previous = null;
        for (Row row : group.rows) {
            if (row.equals(previous)) {
                continue;
            }
            if ((previous == null || previous.voice != row.voice) && !morePrecise.contains(row.voice)) {
                votes.add(claimValue.size());
            }
            if (claimConfidence.length > 0) {
                claimConfidence[claimValue.size()] = row.confidence;
            }
            if (hasEvidence) {
                claimEvidence.add(row.evidence);
            }
            claimValue.add(row.value);
            claimSource.add(row.source);
            claimVoice.add(row.voice);
            previous = row;
        }
        return votes;
    }

    private Collection<Integer> withRelatedVotes(ValueGroup group, Map<ValueGroup, List<Integer>> ownVotes) {
        List<Integer> own = requireNonNull(ownVotes.get(group));
        if (group.finer.isEmpty() && group.coarser.isEmpty()) {
            return own;
        }
        Map<Integer, Integer> byVoice = new TreeMap<>();
        for (ValueGroup related : Iterables.concat(List.of(group), group.finer, group.coarser)) {
            requireNonNull(ownVotes.get(related)).forEach(claim -> byVoice.putIfAbsent(claimVoice.get(claim), claim));
        }
        return byVoice.values();
    }

    private boolean isBetter(int claim, int other) {
        if (claimConfidence.length > 0 && claimConfidence[claim] != claimConfidence[other]) {
            return claimConfidence[claim] > claimConfidence[other];
        }
        return claimSource.get(claim) < claimSource.get(other);
    }

    private static int count(List<ValueGroup> groups, Predicate<ValueGroup> test) {
        return Iterables.size(Iterables.filter(groups, test::test));
    }

    private static int[] distinctVoices(List<Row> rows) {
        int[] voices = new int[rows.size()];
        Arrays.setAll(voices, row -> rows.get(row).voice);
        Arrays.sort(voices);
        int distinct = 0;
        for (int voice : voices) {
            if (distinct == 0 || voices[distinct - 1] != voice) {
                voices[distinct++] = voice;
            }
        }
        return Arrays.copyOf(voices, distinct);
    }
}
