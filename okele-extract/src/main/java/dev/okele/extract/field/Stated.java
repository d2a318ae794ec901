package dev.okele.extract.field;

import dev.okele.core.claim.Doubt;
import dev.okele.core.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A value, and its own text on the page.
 *
 * @param doubt why the text may mean something else
 */
public record Stated(Value value, String text, Optional<Doubt> doubt) {
    public Stated(Value value, String text) {
        this(value, text, Optional.empty());
    }

    /** The values of some of these, each once, in order. */
    public static List<Value> distinctValues(List<Stated> read) {
        if (read.size() == 1) {
            return List.of(read.get(0).value());
        }
        Set<Value> values = new LinkedHashSet<>();
        for (Stated stated : read) {
            values.add(stated.value());
        }
        return List.copyOf(values);
    }
}
