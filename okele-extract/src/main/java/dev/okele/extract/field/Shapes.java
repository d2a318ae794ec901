package dev.okele.extract.field;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Value;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the examples showed of the text that a field's numbers or dates leave over. A value with a leftover is trusted only as
 * far as examples with the same one were right.
 *
 * @param counts for each leftover, the examples in which a value with it was the known one
 * @param all the examples in which any value was
 * @param assumed leftovers that something else than examples confirms
 * @param unmeasured the places whose leftovers are all trusted, by a rule that was learned without shapes
 */
public record Shapes(
        Map<Leftover, Proportion> counts, Proportion all, Set<Leftover> assumed, Set<Leftover.Place> unmeasured) {
    private static final Comparator<Leftover> ORDER = (one, other) -> one.place() == other.place()
            ? one.words().compareTo(other.words())
            : one.place().compareTo(other.place());

    public static final Shapes NONE = new Shapes(Map.of(), Proportion.NONE, Set.of(), Set.of());

    /** For a rule of format 1, which took a value whatever stood beside it. */
    public static final Shapes UNMEASURED = new Shapes(
            Map.of(),
            Proportion.NONE,
            Set.of(),
            Sets.immutableEnumSet(
                    Leftover.Place.BEFORE, Leftover.Place.AFTER, Leftover.Place.REMARK, Leftover.Place.RIVAL));

    /** How often a remark that no example had leaves its value as it is. */
    private static final double HARMLESS_REMARKS = 0.8;

    public Shapes {
        counts = counts.isEmpty() ? Map.of() : ImmutableSortedMap.copyOf(counts, ORDER);
        assumed = assumed.isEmpty() ? Set.of() : ImmutableSortedSet.copyOf(ORDER, assumed);
    }

    /** What one example shows, by the ways to read its field and how each stands to the known values. */
    static Shapes of(
            List<Parse<Value>> parses, List<KnownValues.Likeness> likenesses, KnownValues.Likeness leastRight) {
        if (parses.isEmpty()) {
            return NONE;
        }
        Map<Leftover, Proportion> counts = new HashMap<>();
        Proportion all = Proportion.NONE;
        for (int i = 0; i < parses.size(); i++) {
            Proportion one = new Proportion(likenesses.get(i).isAtLeast(leastRight) ? 1 : 0, 1);
            all = all.right() > 0 ? all : one;
            for (Leftover leftover : parses.get(i).leftovers()) {
                counts.merge(leftover, one, (first, next) -> first.right() > 0 ? first : next);
            }
        }
        return new Shapes(counts, all, Set.of(), Set.of());
    }

    static Shapes sum(List<Shapes> parts) {
        Map<Leftover, Proportion> counts = new HashMap<>();
        Set<Leftover> assumed = new HashSet<>();
        Set<Leftover.Place> unmeasured = EnumSet.noneOf(Leftover.Place.class);
        Proportion all = Proportion.NONE;
        for (Shapes part : parts) {
            if (!part.counts.isEmpty() || !part.assumed.isEmpty() || !part.unmeasured.isEmpty()) {
                part.counts.forEach((leftover, count) -> counts.merge(leftover, count, Proportion::plus));
                assumed.addAll(part.assumed);
                unmeasured.addAll(part.unmeasured);
            }
            all = all.plus(part.all);
        }
        return new Shapes(counts, all, assumed, unmeasured);
    }

    static Shapes assuming(Leftover leftover) {
        return new Shapes(Map.of(), Proportion.NONE, Set.of(leftover), Set.of());
    }

    /** The probability that a leftover does not change its value, as if one example had not been counted.
     *
     * @param rare its {@link #rare} leftovers
     */
    double certainty(Leftover leftover, Shapes without, Map<Leftover.Place, Proportion> rare) {
        if (assumed.contains(leftover) || unmeasured.contains(leftover.place())) {
            return 1;
        }
        Proportion own = count(leftover).minus(without.count(leftover));
        Proportion whole = all.minus(without.all);
        if (own.judged() == 0 || whole.right() == 0) {
            return prior(leftover, whole, rare);
        }
        // A field may be outdated whatever its shape, so a shape is held only against the field's other examples.
        double precision = whole.right() / whole.judged();
        return 2 * own.judged() > whole.judged()
                ? Math.min(1, own.right() / own.judged() / precision)
                : Math.min(1, (2 * own.right() / precision + prior(leftover, whole, rare)) / (2 * own.judged() + 1));
    }

    /** Words that the examples had only once show how words that they never had will do (Good and Turing). */
    private double prior(Leftover leftover, Proportion whole, Map<Leftover.Place, Proportion> rareByPlace) {
        Leftover.Place place = leftover.place();
        boolean isRemark = place == Leftover.Place.REMARK;
        if (!place.isOfWords() || whole.right() == 0) {
            return leftover.equals(Leftover.FRACTION) ? 1 : Proportion.NONE.smoothed(isRemark ? HARMLESS_REMARKS : 0);
        }
        Proportion rare = rareByPlace.getOrDefault(place, Proportion.NONE);
        rare = count(leftover).judged() <= 1 ? rare.minus(count(leftover)) : rare;
        if (isRemark) {
            // A later value of a field is wrong for being another one, whatever its remark.
            Proportion rivals = count(Leftover.AFTER_RIVAL);
            rare = new Proportion(
                    rare.right(), Math.max(rare.right(), rare.judged() - (rivals.judged() - rivals.right())));
        }
        boolean varies = isRemark || 4 * rare.judged() >= whole.judged();
        return (varies
                        ? new Proportion(
                                Math.min(rare.judged(), rare.right() * whole.judged() / whole.right()), rare.judged())
                        : Proportion.NONE)
                .smoothed(isRemark ? HARMLESS_REMARKS : 0);
    }

    /** By their place, the sum of the leftovers that at most one example had. */
    Map<Leftover.Place, Proportion> rare() {
        Map<Leftover.Place, Proportion> rare = new EnumMap<>(Leftover.Place.class);
        counts.forEach((leftover, count) -> {
            if (count.judged() <= 1) {
                rare.merge(leftover.place(), count, Proportion::plus);
            }
        });
        return rare;
    }

    /** Whether examples other than one had this very leftover beside a known value, or something else confirms it. */
    boolean confirms(Leftover leftover, Shapes without, Map<Leftover.Place, Proportion> rare) {
        return assumed.contains(leftover)
                || (count(leftover).right() > without.count(leftover).right()
                        && 2 * certainty(leftover, without, rare) > 1);
    }

    boolean hasMet(Leftover leftover, Shapes without) {
        return count(leftover).judged() > without.count(leftover).judged();
    }

    private Proportion count(Leftover leftover) {
        return counts.getOrDefault(leftover, Proportion.NONE);
    }
}
