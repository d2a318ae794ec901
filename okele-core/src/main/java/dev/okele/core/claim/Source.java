package dev.okele.core.claim;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import dev.okele.core.Secrets;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Whose reliability a claim depends on: a path from the general to the particular, such as extractor, site and pattern.
 * Where a source has made few claims or none, its prefixes speak for it.
 */
public record Source(List<String> path) implements Comparable<Source>, Serializable {
    private static final String SEPARATOR = " > ";
    private static final Comparator<Iterable<String>> ORDER =
            Comparators.lexicographical(Comparator.<String>naturalOrder());

    public Source {
        checkArgument(!path.isEmpty(), "a source needs a name");
        path = Secrets.stripAll(path);
    }

    public static Source of(String... path) {
        return new Source(List.of(path));
    }

    /** Reads what {@link #toString} writes. Any other name is a path of one step. */
    public static Source parse(String text) {
        return new Source(Splitter.on(SEPARATOR).splitToList(text));
    }

    /** The source one step more general, if there is one. */
    public Optional<Source> parent() {
        return path.size() == 1 ? Optional.empty() : Optional.of(new Source(path.subList(0, path.size() - 1)));
    }

    @Override
    public int compareTo(Source other) {
        return ORDER.compare(path, other.path);
    }

    @Override
    public String toString() {
        return path.stream().map(step -> step.replace(SEPARATOR, ">")).collect(Collectors.joining(SEPARATOR));
    }
}
