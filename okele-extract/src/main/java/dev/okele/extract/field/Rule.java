package dev.okele.extract.field;

import dev.okele.core.page.Key;

/**
 * Where a property's values are, and how they are read.
 *
 * @param id names it in its claims' sources, whose reliability is learned; it stays when the wording changes
 */
public record Rule(String id, Key key, Reading reading, RuleCounts counts) {
    public Rule(Key key, Reading reading, RuleCounts counts) {
        this(idOf(key, reading), key, reading, counts);
    }

    static String idOf(Key key, Reading reading) {
        return key.id() + "/" + reading.id();
    }

    @Override
    public String toString() {
        return reading + " " + key;
    }
}
