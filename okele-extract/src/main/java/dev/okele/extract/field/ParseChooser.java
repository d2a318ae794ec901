package dev.okele.extract.field;

import dev.okele.core.claim.Doubt;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses among the ways to read one line the one that can be trusted, if any.
 *
 * @param without what the line's own example added to the shapes, which must not vouch for it
 */
record ParseChooser(Shapes shapes, Shapes without, PropertyProfile profile) {
    /** How often a value that is said to be approximate is right. */
    private static final double APPROXIMATELY_RIGHT = 0.85;

    /** A value is read only if it is more likely understood than not. */
    Optional<Stated> choose(Parses line) {
        List<Parse<Value>> picked =
                line.parses().stream().filter(Parse::isPicked).toList();
        // The examples' convention comes before the usual one.
        return picked.stream()
                .filter(parse -> parse.has(Leftover.Place.CONVENTION)
                        && parse.leftovers().stream().allMatch(this::isConfirmed)
                        && isTrusted(parse))
                .findFirst()
                .map(parse -> stated(line, parse))
                .or(() -> bySize(picked).map(parse -> stated(line, parse)))
                .or(() -> picked.stream().filter(this::isTrusted).findFirst().map(parse -> stated(line, parse)))
                .or(() -> marked(line).map(parse -> stated(line, parse)));
    }

    /** While a rule is measured, words that no other example has are given the benefit of the doubt. */
    Optional<Stated> attempt(Parses line) {
        return choose(line)
                .or(() -> line.parses().stream()
                        .filter(parse -> parse.isPicked()
                                && parse.leftovers().stream()
                                        .allMatch(leftover -> isTrusted(leftover)
                                                || (!shapes.hasMet(leftover, without)
                                                        && (leftover.place().isOfWords()
                                                                || leftover.place() == Leftover.Place.RIVAL))))
                        .findFirst()
                        .map(parse -> stated(line, parse)));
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
                        .map(parse -> parse.withLeftovers(parse.leftovers().stream()
                                .filter(leftover -> leftover.place() != Leftover.Place.CONVENTION)
                                .toList()))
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
                .map(parse -> parse.withLeftovers(parse.leftovers().stream()
                        .filter(leftover -> leftover.place() != Leftover.Place.RIVAL)
                        .toList()))
                .filter(this::isTrusted)
                .toList();
        return marked.size() == 1 ? Optional.of(marked.get(0)) : Optional.empty();
    }

    private boolean isConfirmed(Leftover leftover) {
        return shapes.confirms(leftover, without);
    }

    private boolean isTrusted(Parse<Value> parse) {
        return parse.leftovers().stream().allMatch(this::isTrusted);
    }

    private boolean isTrusted(Leftover leftover) {
        return 2 * shapes.certainty(leftover, without) > 1;
    }

    private Stated stated(Parses line, Parse<Value> parse) {
        List<Doubt> doubts = new ArrayList<>();
        parse.leftovers().stream()
                .map(leftover -> new Doubt(
                        "few examples confirm the shape \"" + leftover + '"', shapes.certainty(leftover, without)))
                .filter(doubt -> doubt.certainty() < 1)
                .min(Comparator.comparingDouble(Doubt::certainty))
                .ifPresent(doubts::add);
        if (parse.isApproximate()) {
            doubts.add(new Doubt("the page calls it approximate", APPROXIMATELY_RIGHT));
        }
        if (profile.isUnlikelyZero(parse.value())) {
            doubts.add(new Doubt("a zero far from the known values may stand for none", 1 - APPROXIMATELY_RIGHT));
        }
        return new Stated(
                parse.value(),
                line.text().substring(parse.start(), parse.end()),
                doubts.stream().reduce(Doubt::and));
    }
}
