package dev.okele.llm;

import com.google.common.collect.ImmutableSortedMap;
import dev.okele.core.statistics.Proportion;
import java.util.List;
import java.util.Map;

/**
 * What one model has done so far.
 *
 * @param calls those that were made, whether or not they were answered; a call and its retries are one
 * @param tokens in and out, as the server counts them, or else as they are estimated
 * @param cached the answers that an earlier run had left in the cache
 * @param dropped the answers that their page did not bear out
 * @param failures each different cause for which a call failed
 * @param controls by task, how the model did on its control questions
 * @param measures by task, how it did where the examples or the other extractors gave the answer
 */
public record ModelUsage(
        String model,
        long calls,
        long tokens,
        long cached,
        long dropped,
        boolean isBudgetSpent,
        List<String> failures,
        Map<String, ControlScore> controls,
        Map<String, Proportion> measures) {
    public ModelUsage {
        failures = List.copyOf(failures);
        controls = ImmutableSortedMap.copyOf(controls);
        measures = ImmutableSortedMap.copyOf(measures);
    }
}
