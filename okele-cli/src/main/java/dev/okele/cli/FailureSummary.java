package dev.okele.cli;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists the transient failures of a run, which give it the exit status 1. */
final class FailureSummary {
    private static final int NAMED = 20;

    private final Set<String> failures = new LinkedHashSet<>();

    FailureSummary add(List<String> some) {
        failures.addAll(some);
        return this;
    }

    /** Adds all that failed in a live source, whether or not a result depends on it. */
    FailureSummary add(PageOptions.Pages pages) {
        pages.live().ifPresent(web -> add(web.failures()));
        return this;
    }

    /** Gives the exit status. */
    int report(Console console) {
        if (failures.isEmpty()) {
            return 0;
        }
        console.say("Met " + Console.count(failures.size(), "failure") + "; run the command again to retry:");
        failures.stream().limit(NAMED).forEach(failure -> console.say("  " + failure));
        if (failures.size() > NAMED) {
            console.say("  and " + Console.count(failures.size() - NAMED, "other"));
        }
        return 1;
    }
}
