package dev.okele.cli;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts what a run left unread, and names each kind of it once. */
final class FaultSummary {
    private static final int KINDS_NAMED = 20;

    /** Hashes, since a large batch may meet millions. */
    private final Set<Long> seen = new HashSet<>();

    private final Map<String, String> firstOfKind = new LinkedHashMap<>();

    /** Each fault is a place, a colon and a cause. */
    void add(List<String> faults) {
        for (String fault : faults) {
            if (seen.add(Hashing.farmHashFingerprint64()
                            .hashUnencodedChars(fault)
                            .asLong())
                    && firstOfKind.size() < KINDS_NAMED) {
                String cause = fault.substring(fault.indexOf(": ") + 1);
                firstOfKind.putIfAbsent(CharMatcher.inRange('0', '9').removeFrom(cause), fault);
            }
        }
    }

    void report(Console console) {
        if (!seen.isEmpty()) {
            console.say("Left " + Console.count(seen.size(), "part")
                    + " of the input unread, as malformed or past a limit:");
            firstOfKind.values().forEach(fault -> console.say("  " + fault));
        }
    }
}
