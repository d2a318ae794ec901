package dev.okele.core.value;

import java.util.List;
import java.util.stream.Stream;

/**
 * One way to read a value from a field, with all that it leaves unexplained. With no leftovers, the value is read whole.
 *
 * @param start where its text starts, with any sign or word of approximation and any other end of its range
 * @param isPicked whether it stands where the value was looked for; the others are the field's further values
 */
public record Parse<T>(T value, int start, int end, List<Leftover> leftovers, boolean isApproximate, boolean isPicked) {
    public Parse {
        leftovers = List.copyOf(leftovers);
    }

    static <T> Parse<T> whole(T value, int length) {
        return new Parse<>(value, 0, length, List.of(), false, true);
    }

    public <U> Parse<U> withValue(U other) {
        return new Parse<>(other, start, end, leftovers, isApproximate, isPicked);
    }

    public Parse<T> withLeftovers(List<Leftover> others) {
        return new Parse<>(value, start, end, others, isApproximate, isPicked);
    }

    public Parse<T> with(Leftover more) {
        return withLeftovers(Stream.concat(leftovers.stream(), Stream.of(more)).toList());
    }

    public Parse<T> without(Leftover.Place place) {
        return has(place)
                ? withLeftovers(leftovers.stream()
                        .filter(leftover -> leftover.place() != place)
                        .toList())
                : this;
    }

    Parse<T> moved(Leftover.Place from, Leftover.Place to) {
        return withLeftovers(leftovers.stream()
                .map(leftover -> leftover.place() == from ? new Leftover(to, leftover.words()) : leftover)
                .toList());
    }

    public Parse<T> picked(boolean is) {
        return is == isPicked ? this : new Parse<>(value, start, end, leftovers, isApproximate, is);
    }

    public boolean has(Leftover.Place place) {
        for (int i = 0; i < leftovers.size(); i++) {
            if (leftovers.get(i).place() == place) {
                return true;
            }
        }
        return false;
    }
}
