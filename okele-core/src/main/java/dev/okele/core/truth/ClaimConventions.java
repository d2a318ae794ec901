package dev.okele.core.truth;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Source;
import dev.okele.core.table.ValueColumn;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * What only the whole of a table of claims can settle: how each predicate's objects are typed, and which spellings of a
 * source are one. With it, the table's rows can be read in any parts. Immutable.
 */
public final class ClaimConventions implements Serializable {
    record Speaker(String name, Source source, String voice) implements Serializable {}

    final Map<String, ValueColumn> columns;
    private final Map<String, Speaker> bySpelling = new HashMap<>();

    /**
     * Names that differ only in case, Unicode form or a closing period are one, or its votes would count twice.
     *
     * @param columns by the {@link #id} of each predicate
     * @param speakers every cell of the columns source and voice
     */
    public ClaimConventions(Map<String, ValueColumn> columns, Collection<String> speakers) {
        this.columns = Map.copyOf(columns);
        Map<String, Speaker> byKey = new HashMap<>();
        for (String name : ImmutableList.sortedCopyOf(speakers)) {
            String key = CharMatcher.is('.')
                    .trimTrailingFrom(
                            Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT));
            bySpelling.put(
                    name,
                    byKey.computeIfAbsent(
                            key.isEmpty() ? name : key,
                            first -> new Speaker(name, Source.parse(name), Claim.voiceOf(name))));
        }
    }

    /** Ids are compared exactly, except that an accent may be saved apart from its letter. */
    public static String id(String cell) {
        return CharMatcher.ascii().matchesAllOf(cell) ? cell : Normalizer.normalize(cell, Normalizer.Form.NFC);
    }

    Speaker speaker(String spelling) {
        return requireNonNull(bySpelling.get(spelling));
    }
}
