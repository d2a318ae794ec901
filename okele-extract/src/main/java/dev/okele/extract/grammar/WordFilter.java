package dev.okele.extract.grammar;

import java.util.BitSet;

/** Rules out most words that are not in a set by their {@link String#hashCode}, which a grammar has before it makes the word. */
public final class WordFilter {
    private static final int MASK = 0x3FFF;

    private final BitSet hashes = new BitSet();

    public void add(int hash) {
        hashes.set(hash & MASK);
    }

    /** False only if no word with this hash was added. */
    public boolean mayHave(int hash) {
        return hashes.get(hash & MASK);
    }
}
