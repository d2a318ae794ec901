package dev.okele.core.statistics;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Measures what is learned on examples that had no part in learning it. Judged on their own examples, all rules look perfect. */
public final class CrossFitting {
    /** One part of the items, held out from what the rest teach. Both keep the items' order. */
    public record Fold<T>(List<T> taught, List<T> heldOut) {
        public Fold {
            taught = List.copyOf(taught);
            heldOut = List.copyOf(heldOut);
        }
    }

    /** The model that all items teach, and what each item gave under a model that had not seen it. */
    public record Fitted<M, R>(M model, List<R> heldOutResults) {}

    private CrossFitting() {}

    /**
     * Deals the items into at most so many folds, none of them empty. Groups take turns in the order in which they first
     * appear, so shuffle or sort the items first.
     *
     * @param group equal for items that must stay in one fold, such as the pages of one entity
     */
    public static <T> List<Fold<T>> deal(List<T> items, Function<? super T, ?> group, int folds) {
        Map<Object, Integer> numbers = new HashMap<>();
        int[] foldOf = items.stream()
                .mapToInt(item -> numbers.computeIfAbsent(group.apply(item), unused -> numbers.size() % folds))
                .toArray();
        List<Fold<T>> dealt = new ArrayList<>();
        for (int fold = 0; fold < Math.min(folds, numbers.size()); fold++) {
            List<T> taught = new ArrayList<>();
            List<T> heldOut = new ArrayList<>();
            for (int i = 0; i < foldOf.length; i++) {
                (foldOf[i] == fold ? heldOut : taught).add(items.get(i));
            }
            dealt.add(new Fold<>(taught, heldOut));
        }
        return dealt;
    }

    /** What each held-out item gives under the model that the rest of its fold taught, fold by fold. */
    public static <T, M, R> List<R> heldOutResults(
            List<Fold<T>> folds, Function<List<T>, M> learn, BiFunction<M, T, Stream<R>> test, Workers workers) {
        return joined(workers.map(folds, fold -> fit(fold, learn, test).heldOutResults()));
    }

    /**
     * The same for models that are large, or are learned together. It takes one for each fold, when that fold's turn comes,
     * and the threads share the fold's items.
     */
    public static <T, M, R> List<R> heldOutResultsInTurn(
            List<Fold<T>> folds, Iterator<M> models, BiFunction<M, T, Stream<R>> test, Workers workers) {
        List<R> results = new ArrayList<>();
        for (Fold<T> fold : folds) {
            M model = models.next();
            workers.forEach(fold.heldOut(), item -> test.apply(model, item).toList(), results::addAll);
        }
        return results;
    }

    /** As {@link #heldOutResults}, while it also learns from all the items. */
    public static <T, M, R> Fitted<M, R> fit(
            List<T> all,
            List<Fold<T>> folds,
            Function<List<T>, M> learn,
            BiFunction<M, T, Stream<R>> test,
            Workers workers) {
        List<Fitted<M, R>> fitted = workers.map(
                Iterables.concat(List.of(new Fold<>(all, List.of())), folds), fold -> fit(fold, learn, test));
        return new Fitted<>(fitted.get(0).model(), joined(Lists.transform(fitted, Fitted::heldOutResults)));
    }

    private static <T, M, R> Fitted<M, R> fit(
            Fold<T> fold, Function<List<T>, M> learn, BiFunction<M, T, Stream<R>> test) {
        M model = learn.apply(fold.taught());
        return new Fitted<>(
                model,
                fold.heldOut().stream().flatMap(item -> test.apply(model, item)).toList());
    }

    private static <R> List<R> joined(List<List<R>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }
}
