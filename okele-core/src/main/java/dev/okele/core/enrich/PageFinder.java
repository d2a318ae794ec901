package dev.okele.core.enrich;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import dev.okele.core.Secrets;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.page.VerticalSites;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
            Set<String> namesakeSites,
            boolean isBudgetSpent,
            List<String> failures,
            List<String> limits,
            Outage outage) {
        /** Why the entity has no facts, if the cause lies with its pages. */
        Optional<Outcome> reasonForNothing() {
            if (!failures.isEmpty()) {
                return Optional.of(Outcome.FAILED);
            }
            if (isBudgetSpent) {
                return Optional.of(Outcome.BUDGET_SPENT);
            }
            return regions.isEmpty()
                    ? Optional.of(namesakeSites.isEmpty() ? Outcome.NO_PAGES : Outcome.NAMESAKE)
                    : Optional.empty();
        }

        /** The sites with a page that is about the entity, or could be. */
        Set<String> sites() {
            return Sets.union(namesakeSites, pages().stream().map(Page::site).collect(Collectors.toSet()));
        }

        Found plusFailures(List<String> more) {
            return new Found(
                    regions,
                    namesakeSites,
                    isBudgetSpent,
                    Stream.concat(failures.stream(), more.stream()).toList(),
                    limits,
                    outage);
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
                    List.of(),
                    Set.of(),
                    false,
                    List.of(report("the search for " + entity.id(), failure)),
                    List.of(),
                    Outage.ANY_SITE);
        }
        List<PageMatcher.Match> matches = new ArrayList<>();
        List<String> failures = new ArrayList<>(candidates.failures());
        Outage outage = candidates.outage();
        for (Page page : ImmutableList.sortedCopyOf(Comparator.comparing(Page::url), candidates.pages())) {
            try {
                matches.addAll(matcher.match(page, List.of(entity)));
            } catch (UncheckedIOException failure) {
                failures.add(report(page.url(), failure));
                outage = outage.plus(Outage.at(page.url()));
            }
        }
        return new Found(
                matches.stream()
                        .filter(match -> !match.isNamesake())
                        .map(PageMatcher.Match::region)
                        .distinct()
                        .toList(),
                matches.stream()
                        .filter(PageMatcher.Match::isNamesake)
                        .map(match -> match.region().page().site())
                        .collect(Collectors.toSet()),
                candidates.isBudgetSpent(),
                failures,
                candidates.limits(),
                outage);
    }

    private static String report(String what, UncheckedIOException failure) {
        String message =
                Secrets.stripAll(what + ": " + Throwables.getRootCause(failure).getMessage());
        LOG.warn("Failed: {}", message);
        return message;
    }
}
