package dev.okele.core.verify;

import com.google.common.collect.ImmutableSortedMap;
import dev.okele.core.Secrets;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import java.util.List;
import java.util.Map;

/**
 * What to find evidence for, about one subject.
 *
 * @param subject the subject as it was given
 * @param entity the knowledge base's entity, or one that has only the subject's name
 * @param objects for each predicate, the given objects and their likely rivals
 * @param pages the pages that may mention the subject, less those about a namesake
 * @param regions the pages and rows that are about it
 * @param failures what could not be fetched or read
 * @param isBudgetSpent whether a live source left out a query or a page
 * @param limits each limit that left out pages, in words
 * @param outage whose pages the failures may have hidden
 */
public record Question(
        String subject,
        Entity entity,
        Map<String, List<String>> objects,
        List<Page> pages,
        List<Region> regions,
        List<String> failures,
        boolean isBudgetSpent,
        List<String> limits,
        Outage outage) {
    public Question {
        objects = ImmutableSortedMap.copyOf(objects);
        pages = List.copyOf(pages);
        regions = List.copyOf(regions);
        failures = Secrets.stripAll(failures);
        limits = List.copyOf(limits);
    }

    /** A question whose search reached no limit. */
    public Question(
            String subject,
            Entity entity,
            Map<String, List<String>> objects,
            List<Page> pages,
            List<Region> regions,
            List<String> failures,
            boolean isBudgetSpent) {
        this(subject, entity, objects, pages, regions, failures, isBudgetSpent, List.of(), Outage.of(failures));
    }

    /** Whether the whole page is about the subject. */
    public boolean isAbout(Page page) {
        return regions.contains(Region.wholePage(page));
    }
}
