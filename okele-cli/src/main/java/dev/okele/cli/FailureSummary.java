package dev.okele.cli;

import com.google.common.collect.Iterables;
import dev.okele.extract.pages.UnreadFiles;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Lists the files that a run did not read, and its transient failures, which give it the exit status 1. */
final class FailureSummary {
    private static final int NAMED = 20;

    private final Set<String> failures = new LinkedHashSet<>();

    private List<UnreadFiles> unread = List.of();
    private OpenModels models = new OpenModels(Optional.empty());

    FailureSummary add(List<String> some) {
        failures.addAll(some);
        return this;
    }

    /** Adds all that failed in a live source, whether or not a result depends on it. */
    FailureSummary add(PageOptions.Pages pages) {
        unread = pages.unread();
        pages.live().ifPresent(web -> add(web.failures()));
        return this;
    }

    /** Adds all that failed in a language model, and has its use reported too. */
    FailureSummary add(OpenModels used) {
        models = used;
        used.usage().forEach(usage -> add(usage.failures()));
        return this;
    }

    /** Gives the exit status. */
    int report(Console console) {
        models.report(console);
        reportUnread(console);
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

    private void reportUnread(Console console) {
        if (unread.isEmpty()) {
            return;
        }
        console.say("Did not read "
                + Console.count(unread.stream().mapToLong(UnreadFiles::count).sum(), "file") + ":");
        for (UnreadFiles group : Iterables.limit(unread, NAMED)) {
            // Pictures and styles need no naming, but a document that was meant to be read does.
            List<String> named = group.cause().equals(UnreadFiles.NO_PARSER)
                    ? group.examples().subList(0, 1)
                    : group.examples();
            console.say(String.format(
                    Locale.ROOT,
                    "  %,d %s, %s: %s%s",
                    group.count(),
                    group.kind(),
                    group.cause(),
                    String.join(", ", named),
                    named.size() < group.count() ? " and others" : ""));
        }
        if (unread.size() > NAMED) {
            console.say("  and " + Console.count(unread.size() - NAMED, "other kind"));
        }
    }
}
