package dev.okele.core.learn;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.okele.core.Secrets;
import dev.okele.core.explain.Reason;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.page.VerticalSites;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Internal: finds the parts of pages that are about an entity, for enrichment and verification. The source proposes, and
 * the matcher decides.
 */
public record PageFinder(PageSource pages, VerticalSites sites, PageMatcher.Model matcher) {
    private static final Logger LOG = LoggerFactory.getLogger(PageFinder.class);

    private static final int PAGES_EXPLAINED = 12;
    private static final int RECORDS_EXPLAINED = 2;

    public PageFinder {
        pages = pages.focusedOn(sites);
    }

    /**
     * What a search came to, in the order of the pages' addresses. The last four parts are as in {@link Candidates}.
     *
     * @param mentioning the pages that may mention the entity, less those that only have a namesake
     */
    public record Found(
            List<Region> regions,
            List<Page> mentioning,
            Set<String> namesakeSites,
            boolean isBudgetSpent,
            List<String> failures,
            List<String> limits,
            Outage outage) {
        /** The sites with a page that is about the entity, or could be. */
        public Set<String> sites() {
            return Sets.union(namesakeSites, pages().stream().map(Page::site).collect(Collectors.toSet()));
        }

        public Found plusFailures(List<String> more) {
            return new Found(
                    regions,
                    mentioning,
                    namesakeSites,
                    isBudgetSpent,
                    Stream.concat(failures.stream(), more.stream()).toList(),
                    limits,
                    outage);
        }

        /** With what failed or was left out after the pages were found. That hides no page, so it is no outage. */
        public Found plusGapsOf(Supplement<?> read) {
            return new Found(
                            regions,
                            mentioning,
                            namesakeSites,
                            isBudgetSpent || read.isBudgetSpent(),
                            failures,
                            limits,
                            outage)
                    .plusFailures(read.failures());
        }

        /** The pages of the regions. */
        public List<Page> pages() {
            return regions.stream().map(Region::page).distinct().toList();
        }
    }

    public PageFinder withPages(PageSource others) {
        return new PageFinder(others, sites, matcher);
    }

    public Found find(Entity entity) {
        return find(entity, entity);
    }

    /** Searches for {@code query}, which may have looser names than the entity that the pages must match. */
    public Found find(Entity entity, Entity query) {
        Candidates candidates = search(query);
        List<PageMatcher.Match> unresolved = new ArrayList<>();
        List<Page> mentioning = new ArrayList<>();
        List<String> failures = new ArrayList<>(candidates.failures());
        Outage outage = candidates.outage();
        for (Page page : ImmutableList.sortedCopyOf(Comparator.comparing(Page::url), candidates.pages())) {
            try {
                unresolved.addAll(matcher.match(page, List.of(entity)));
                mentioning.add(page);
            } catch (UncheckedIOException failure) {
                failures.add(report(page.url(), failure));
                outage = outage.plus(Outage.at(page.url()));
            }
        }
        List<PageMatcher.Match> matches = matcher.resolve(entity, unresolved);
        Map<Page, Boolean> hasOnlyNamesakes = new HashMap<>();
        matches.forEach(
                match -> hasOnlyNamesakes.merge(match.region().page(), match.isNamesake(), Boolean::logicalAnd));
        mentioning.removeIf(page -> hasOnlyNamesakes.getOrDefault(page, false));
        return new Found(
                matches.stream()
                        .filter(match -> !match.isNamesake())
                        .map(PageMatcher.Match::region)
                        .distinct()
                        .toList(),
                mentioning,
                matches.stream()
                        .filter(PageMatcher.Match::isNamesake)
                        .map(match -> match.region().page().site())
                        .collect(Collectors.toSet()),
                candidates.isBudgetSpent(),
                failures,
                candidates.limits(),
                outage);
    }

    private Candidates search(Entity query) {
        try {
            return matcher.hasCommonName(query) ? pages.searchByFacts(query) : pages.search(query);
        } catch (UncheckedIOException failure) {
            List<String> failures = List.of(report("the search for " + query.id(), failure));
            return new Candidates(List.of(), failures, false, List.of(), Outage.ANY_SITE);
        }
    }

    private static String report(String what, UncheckedIOException failure) {
        String message =
                Secrets.stripAll(what + ": " + Throwables.getRootCause(failure).getMessage());
        LOG.warn("Failed: {}", message);
        return message;
    }

    /**
     * Why each proposed page is read for the entity, or not; those that are read come first.
     * @param query what was searched for
     * @param ofRegion what more there is to say of a part that is read
     */
    public List<Reason> explain(Entity entity, Entity query, Found found, Function<Region, List<Reason>> ofRegion) {
        ListMultimap<String, Region> regions =
                Multimaps.index(found.regions(), region -> region.page().url());
        List<Page> pages = ImmutableList.sortedCopyOf(
                Comparator.comparing((Page page) -> !regions.containsKey(page.url()))
                        .thenComparing(Page::url),
                search(query).pages());
        List<Reason> lines = new ArrayList<>();
        for (Page page : Iterables.limit(pages, Math.max(regions.keySet().size(), PAGES_EXPLAINED))) {
            List<Reason> reasons = matcher.explain(page, entity);
            List<Reason> details = new ArrayList<>(Reason.first(reasons, RECORDS_EXPLAINED));
            regions.get(page.url()).forEach(region -> details.addAll(ofRegion.apply(region)));
            lines.add(new Reason(
                    page.url()
                            + (regions.containsKey(page.url())
                                    ? " is read"
                                    : reasons.isEmpty() ? " only mentions it" : " is not taken to be about it"),
                    details));
        }
        if (pages.size() > lines.size()) {
            lines.add(Reason.of("and " + (pages.size() - lines.size()) + " more that are not read"));
        }
        found.failures().forEach(failure -> lines.add(Reason.of("failed: " + failure)));
        found.limits().forEach(limit -> lines.add(Reason.of("limit: " + limit)));
        return lines;
    }
}
