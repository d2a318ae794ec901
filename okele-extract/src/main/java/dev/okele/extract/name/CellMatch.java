package dev.okele.extract.name;

import java.util.List;

/**
 * How a table's cell names an entity.
 *
 * @param unpaired the words that only one of the two has
 */
public record CellMatch(NameMatcher.Likeness likeness, WordDifference difference, List<String> unpaired) {
    static final CellMatch NONE = new CellMatch(NameMatcher.Likeness.OTHER, WordDifference.NONE);

    public CellMatch {
        unpaired = List.copyOf(unpaired);
    }

    CellMatch(NameMatcher.Likeness likeness, WordDifference difference) {
        this(likeness, difference, List.of());
    }

    public boolean isMatch() {
        return likeness != NameMatcher.Likeness.OTHER;
    }
}
