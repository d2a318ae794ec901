package dev.okele.core.enrich;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.page.VerticalSites;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the parts of pages that are about an entity: the source proposes, and the matcher decides. */
record PageFinder(PageSource pages, VerticalSites sites, PageMatcher.Model matcher) {
    private static final Logger LOG = LoggerFactory.getLogger(PageFinder.class);

    PageFinder {
        pages = pages.focusedOn(sites);
    }

    record Found(
            List<Region> regions,
            boolean sawNamesake,
            boolean isBudgetSpent,
            List<String> failures,
            List<String> limits) {
        /** Why the entity has no facts, if the cause lies with its pages. */
        Optional<Outcome> reasonForNothing() {
            if (!failures.isEmpty()) {
                return Optional.of(Outcome.FAILED);
            }
            if (isBudgetSpent) {
                return Optional.of(Outcome.BUDGET_SPENT);
            }
            return regions.isEmpty()
                    ? Optional.of(sawNamesake ? Outcome.NAMESAKE : Outcome.NO_PAGES)
                    : Optional.empty();
        }

        List<Page> pages() {
            return regions.stream().map(Region::page).distinct().toList();
        }
    }

    Found find(Entity entity) {
        Candidates candidates;
        try {
            candidates = pages.search(entity);
        } catch (UncheckedIOException failure) {
            return new Found(
                    List.of(), false, false, List.of(report("the search for " + entity.id(), failure)), List.of());
        }
        List<PageMatcher.Match> matches = new ArrayList<>();
        List<String> failures = new ArrayList<>(candidates.failures());
        for (Page page : ImmutableList.sortedCopyOf(Comparator.comparing(Page::url), candidates.pages())) {
            try {
                matches.addAll(matcher.match(page, List.of(entity)));
            } catch (UncheckedIOException failure) {
                failures.add(report(page.url(), failure));
            }
        }
        return new Found(
                matches.stream()
                        .filter(match -> !match.isNamesake())
                        .map(PageMatcher.Match::region)
                        .distinct()
                        .toList(),
                matches.stream().anyMatch(PageMatcher.Match::isNamesake),
                candidates.isBudgetSpent(),
                failures,
                candidates.limits());
    }

    private static String report(String what, UncheckedIOException failure) {
        String message = what + ": " + Throwables.getRootCause(failure).getMessage();
        LOG.warn("Failed: {}", message);
        return message;
    }
}
