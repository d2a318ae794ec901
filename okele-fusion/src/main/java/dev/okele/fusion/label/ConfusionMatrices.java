package dev.okele.fusion.label;

import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The confusion matrices of one task. Counts and rates are tables with a column for each true label. Each
 * source has a row for each label that it may give, then all sources together do, and the last row is the prior.
 */
public final class ConfusionMatrices implements Serializable {
    private final List<Value> labels;
    private final Map<Value, Integer> byValue = new HashMap<>();
    private final Map<String, Integer> byKey = new HashMap<>();
    private final int[] sources;
    private final int priorRow;

    public ConfusionMatrices(LabelTask task) {
        labels = task.labels();
        for (int label = 0; label < labels.size(); label++) {
            byValue.put(labels.get(label), label);
            byKey.put(LabelTask.key(labels.get(label)), label);
        }
        sources = task.sources().stream().mapToInt(Integer::intValue).toArray();
        priorRow = (sources.length + 1) * labels.size();
    }

    public Table newTable() {
        return new Table(priorRow + 1, labels.size());
    }

    /** An item's votes as answers to this task; empty unless each candidate is another of the labels. */
    public Optional<Answers> answers(Ballot ballot) {
        int[] given = new int[ballot.candidates()];
        int[] rows = new int[ballot.first(given.length)];
        for (int candidate = 0; candidate < given.length; candidate++) {
            int label = labelOf(ballot.votes().value(candidate));
            for (int earlier = 0; earlier < candidate; earlier++) {
                label = given[earlier] == label ? -1 : label;
            }
            if (label < 0) {
                return Optional.empty();
            }
            given[candidate] = label;
            for (int vote = ballot.first(candidate); vote < ballot.first(candidate + 1); vote++) {
                rows[vote] = firstRow(ballot.source(vote)) + label;
            }
        }
        return Optional.of(new Answers(ballot, labels, given, rows));
    }

    /** The M step: under each true label, a source's answers as shares of their sum. */
    public Table rates(Table counts, double smoothing) {
        Table rates = newTable();
        int size = labels.size();
        double items = Arrays.stream(counts.row(priorRow)).sum();
        for (int truth = 0; truth < size; truth++) {
            rates.set(priorRow, truth, (counts.get(priorRow, truth) + smoothing) / (items + size * smoothing));
            for (int first = 0; first < priorRow; first += size) {
                double total = size * smoothing;
                for (int row = first; row < first + size; row++) {
                    total += counts.get(row, truth);
                }
                for (int row = first; row < first + size; row++) {
                    rates.set(row, truth, (counts.get(row, truth) + smoothing) / total);
                }
            }
        }
        return rates;
    }

    /** Where a source's matrix starts; that of all sources together, if it has none. */
    private int firstRow(int source) {
        int place = Arrays.binarySearch(sources, source);
        return (place < 0 ? sources.length : place) * labels.size();
    }

    /** −1 if the value is none of the labels. */
    private int labelOf(Value value) {
        Integer label = byValue.get(value);
        return label != null ? label : byKey.getOrDefault(LabelTask.key(value), -1);
    }
}
