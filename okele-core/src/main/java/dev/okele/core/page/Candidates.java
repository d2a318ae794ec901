package dev.okele.core.page;

import dev.okele.core.Secrets;
import java.util.List;

/**
 * What a search for one entity's pages came to.
 *
 * @param failures each query or page that failed, with its cause
 * @param isBudgetSpent whether a query or a page was left out because the budget had run out
 * @param limits each limit that left out pages, in words
 * @param outage whose pages the failures may have hidden; values that those could have outvoted are held back
 */
public record Candidates(
        List<Page> pages, List<String> failures, boolean isBudgetSpent, List<String> limits, Outage outage) {
    public Candidates {
        pages = List.copyOf(pages);
        failures = Secrets.stripAll(failures);
        limits = Secrets.stripAll(limits);
    }

    /** A search whose failures tell their sites as {@link Outage#of} reads them. */
    public Candidates(List<Page> pages, List<String> failures, boolean isBudgetSpent, List<String> limits) {
        this(pages, failures, isBudgetSpent, limits, Outage.of(failures));
    }

    /** A search that reached no limit. */
    public Candidates(List<Page> pages, List<String> failures, boolean isBudgetSpent) {
        this(pages, failures, isBudgetSpent, List.of());
    }
}
