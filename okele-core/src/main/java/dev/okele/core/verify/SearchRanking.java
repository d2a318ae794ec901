package dev.okele.core.verify;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A baseline in the manner of T-Verifier, as section 6 of the FACTY paper describes it: search for the subject with each
 * object, rank an item's objects by learned weights on features of the results, and accept the first.
 */
final class SearchRanking {
    private static final Page.View<ImmutableListMultimap<String, Integer>> POSITIONS = page -> {
        List<String> words =
                Names.words(page.content().title() + " " + page.content().text());
        ImmutableListMultimap.Builder<String, Integer> positions = ImmutableListMultimap.builder();
        IntStream.range(0, words.size()).forEach(i -> positions.put(words.get(i), i));
        return positions.build();
    };

    private SearchRanking() {}

    /** The features of each triple of one subject that has any result. */
    static Map<Triple, SortedMap<String, Double>> search(List<Triple> triples, Entity subject, PageSource pages) {
        List<String> name = Names.words(subject.names().get(0));
        List<Page> results = pages.search(subject).pages();
        Map<Triple, SortedMap<String, Double>> found = new LinkedHashMap<>();
        for (Triple triple : triples) {
            List<String> object = Names.words(triple.object());
            SortedMap<String, Double> features = new TreeMap<>();
            for (int rank = 0; rank < results.size() && !object.isEmpty() && !name.isEmpty(); rank++) {
                ImmutableListMultimap<String, Integer> positions =
                        results.get(rank).view(POSITIONS);
                if (positions.keySet().containsAll(object) && positions.keySet().containsAll(name)) {
                    int distance = Math.abs(positions.get(object.get(0)).get(0)
                            - positions.get(name.get(0)).get(0));
                    features.merge("results", 1.0 / results.size(), Double::sum);
                    features.merge("rank", 1.0 / (1 + rank), Math::max);
                    features.merge("nearness", 1 / Math.log(Math.E + distance), Math::max);
                    features.put("bias", 1.0);
                }
            }
            if (!features.isEmpty()) {
                found.put(triple, features);
            }
        }
        return found;
    }

    /** The first triple of each subject and predicate, with its score. */
    static Map<Triple, Double> choose(Map<Triple, SortedMap<String, Double>> searched, Map<Triple, Boolean> known) {
        List<LogisticModel.Row> rows = new ArrayList<>();
        known.forEach((triple, isTrue) -> Optional.ofNullable(searched.get(triple))
                .ifPresent(features -> rows.add(new LogisticModel.Row(features, isTrue))));
        LogisticModel weights = LogisticModel.fit(rows, feature -> 1);
        Map<List<String>, Map.Entry<Triple, Double>> best = new HashMap<>();
        searched.forEach((triple, features) -> best.merge(
                List.of(triple.subject(), triple.predicate()),
                Map.entry(triple, weights.probability(features)),
                (first, second) -> second.getValue() > first.getValue() ? second : first));
        return ImmutableMap.copyOf(best.values());
    }
}
