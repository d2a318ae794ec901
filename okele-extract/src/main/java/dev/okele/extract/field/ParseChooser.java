package dev.okele.extract.field;

import com.google.common.collect.Iterables;
import dev.okele.core.claim.Doubt;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses among the ways to read one line the one that can be trusted, if any.
 *
 * @param without what the line's own example added to the shapes, which must not vouch for it
 */
record ParseChooser(Shapes shapes, Map<Leftover.Place, Proportion> rare, Shapes without, PropertyProfile profile) {
    /** How often a value that is said to be approximate is right. */
    private static final double APPROXIMATELY_RIGHT = 0.85;

    ParseChooser(Shapes shapes, PropertyProfile profile) {
        this(shapes, shapes.rare(), Shapes.NONE, profile);
    }

    ParseChooser without(Shapes own) {
        return new ParseChooser(shapes, rare, own, profile);
    }

    /** A value is read only if it is more likely understood than not. */
    Optional<Stated> choose(Parses line) {
        List<Parse<Value>> picked = new ArrayList<>();
        boolean hasConvention = false;
        for (Parse<Value> parse : line.parses()) {
            if (parse.isPicked()) {
                picked.add(parse);
                hasConvention |= parse.has(Leftover.Place.CONVENTION);
            }
        }
        // The examples' convention comes before the usual one.
        Parse<Value> chosen =
                hasConvention ? byExamples(picked).or(() -> bySize(picked)).orElse(null) : null;
        for (int i = 0; chosen == null && i < picked.size(); i++) {
            chosen = isTrusted(picked.get(i)) ? picked.get(i) : null;
        }
        if (chosen == null && picked.size() < line.parses().size()) {
            chosen = marked(line).orElse(null);
        }
        return chosen == null ? Optional.empty() : Optional.of(stated(line, chosen));
    }

    /** While a rule is measured, words that no other example has are given the benefit of the doubt. */
    Optional<Stated> attempt(Parses line) {
        Optional<Stated> chosen = choose(line);
        for (Parse<Value> parse : line.parses()) {
            if (chosen.isEmpty() && parse.isPicked() && Iterables.all(parse.leftovers(), this::isNewOrTrusted)) {
                return Optional.of(stated(line, parse));
            }
        }
        return chosen;
    }

    private boolean isNewOrTrusted(Leftover leftover) {
        return (!shapes.hasMet(leftover, without)
                        && (leftover.place().isOfWords() || leftover.place() == Leftover.Place.RIVAL))
                || isTrusted(leftover);
    }

    private Optional<Parse<Value>> byExamples(List<Parse<Value>> picked) {
        return picked.stream()
                .filter(parse -> parse.has(Leftover.Place.CONVENTION)
                        && parse.leftovers().stream().allMatch(this::isConfirmed)
                        && isTrusted(parse))
                .findFirst();
    }

    /** Of the conventions that no example has met, the only one whose value is like the known ones. */
    private Optional<Parse<Value>> bySize(List<Parse<Value>> picked) {
        List<Parse<Value>> fitting = picked.stream()
                .filter(parse -> parse.has(Leftover.Place.CONVENTION)
                        && profile.isInRange(parse.value())
                        && parse.leftovers().stream().noneMatch(leftover -> leftover.isRating() && picked.size() > 1))
                .toList();
        return fitting.size() != 1
                ? Optional.empty()
                : Optional.of(fitting.get(0))
                        .filter(parse -> parse.leftovers().stream()
                                .noneMatch(leftover -> leftover.place() == Leftover.Place.CONVENTION
                                        && shapes.hasMet(leftover, without)))
                        .map(parse -> parse.without(Leftover.Place.CONVENTION))
                        .filter(this::isTrusted);
    }

    /** The one further value with the words that marked the known ones, wherever it stands: "34 mpg hwy / 27 mpg city". */
    private Optional<Parse<Value>> marked(Parses line) {
        List<Parse<Value>> marked = line.parses().stream()
                .filter(parse -> !parse.isPicked()
                        && parse.leftovers().stream()
                                .anyMatch(leftover -> leftover.place().isOfWords()
                                        && isConfirmed(leftover)
                                        && line.parses().stream()
                                                .noneMatch(other -> !other.equals(parse)
                                                        && other.leftovers().contains(leftover))))
                .map(parse -> parse.without(Leftover.Place.RIVAL))
                .filter(this::isTrusted)
                .toList();
        return marked.size() == 1 ? Optional.of(marked.get(0)) : Optional.empty();
    }

    private boolean isConfirmed(Leftover leftover) {
        return shapes.confirms(leftover, without, rare);
    }

    private boolean isTrusted(Parse<Value> parse) {
        for (Leftover leftover : parse.leftovers()) {
            if (!isTrusted(leftover)) {
                return false;
            }
        }
        return true;
    }

    private boolean isTrusted(Leftover leftover) {
        return 2 * shapes.certainty(leftover, without, rare) > 1;
    }

    private Stated stated(Parses line, Parse<Value> parse) {
        List<Doubt> doubts = new ArrayList<>();
        Leftover weakest = null;
        double least = 1;
        for (Leftover leftover : parse.leftovers()) {
            double certainty = shapes.certainty(leftover, without, rare);
            if (certainty < least) {
                weakest = leftover;
                least = certainty;
            }
        }
        if (weakest != null) {
            doubts.add(new Doubt("few examples confirm the shape \"" + weakest + '"', least));
        }
        if (parse.isApproximate()) {
            doubts.add(new Doubt("the page calls it approximate", APPROXIMATELY_RIGHT));
        }
        if (profile.isUnlikelyZero(parse.value())) {
            doubts.add(new Doubt("a zero far from the known values may stand for none", 1 - APPROXIMATELY_RIGHT));
        }
        return new Stated(
                parse.value(),
                line.text().substring(parse.start(), parse.end()),
                doubts.isEmpty() ? Optional.empty() : doubts.stream().reduce(Doubt::and));
    }
}
