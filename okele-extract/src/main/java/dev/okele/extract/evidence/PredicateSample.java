package dev.okele.extract.evidence;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.okele.extract.field.PropertyMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Where one predicate's triples had their objects. Each question on it leaves some subjects out. Not thread-safe while it is filled. */
final class PredicateSample {
    /** So many objects that turned up elsewhere and never in a place show that it is not the predicate's. */
    private static final int TELLING_MISSES = 3;

    final List<RoleEstimator.Observation> observations = new ArrayList<>();
    final Multiset<ObjectType> types = TreeMultiset.create();

    /** The places worth a look, by key, with the best fit of their label. */
    final Map<String, PropertyMatcher.Fit> fits = new HashMap<>();

    /** Whether a place's label names the predicate, or a part of it. */
    boolean isNamed(String key) {
        return fits.getOrDefault(key, PropertyMatcher.Fit.NONE).isAtLeast(PropertyMatcher.Fit.PART);
    }

    ObjectType type() {
        return Collections.max(types.elementSet(), Comparator.comparingInt(types::count));
    }

    /** Of the subjects that have a place, the share that have an object in it. */
    double share(String key, Set<String> without) {
        return having(key, without)
                .mapToInt(one -> one.hits().stream().anyMatch(keys -> keys.contains(key)) ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** Whether a place never had its objects, though other places of the same subjects did. */
    boolean avoids(String key, Set<String> without) {
        return share(key, without) == 0
                && hits(key, without).filter(keys -> !keys.isEmpty()).count() >= TELLING_MISSES;
    }

    /** The other places that have, of the objects that this one lacks, at least as many as this one has. */
    Stream<String> alternatives(String key, Set<String> without) {
        long own = hits(key, without).filter(keys -> keys.contains(key)).count();
        Multiset<String> others = TreeMultiset.create();
        hits(key, without).filter(keys -> !keys.contains(key)).forEach(others::addAll);
        return others.elementSet().stream().filter(other -> others.count(other) >= own);
    }

    private Stream<Set<String>> hits(String key, Set<String> without) {
        return having(key, without).flatMap(one -> one.hits().stream());
    }

    private Stream<RoleEstimator.Observation> having(String key, Set<String> without) {
        return observations.stream().filter(one -> one.places().containsKey(key) && !without.contains(one.subject()));
    }
}
