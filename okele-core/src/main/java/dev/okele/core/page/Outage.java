package dev.okele.core.page;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.Set;

/**
 * Whose pages some failures may have hidden.
 *
 * @param sites the {@linkplain Sites#of sites} on which a page failed
 * @param isAnySite whether something failed that could have led to any site, such as a search of the web
 */
public record Outage(Set<String> sites, boolean isAnySite) {
    public static final Outage NONE = new Outage(Set.of(), false);
    public static final Outage ANY_SITE = new Outage(Set.of(), true);

    public Outage {
        sites = ImmutableSortedSet.copyOf(sites);
    }

    /** The failure of the page at this address. */
    public static Outage at(String url) {
        return new Outage(Set.of(Sites.of(url)), false);
    }

    /** A failure that starts with an address is taken to be that page's, and any other to concern any site. */
    public static Outage of(Collection<String> failures) {
        return failures.stream()
                .map(failure -> Splitter.on(": ").split(failure).iterator().next())
                .map(place -> Sites.isUrl(place) ? at(place) : ANY_SITE)
                .reduce(NONE, Outage::plus);
    }

    public Outage plus(Outage other) {
        return new Outage(Sets.union(sites, other.sites), isAnySite || other.isAnySite);
    }

    public boolean covers(String site) {
        return isAnySite || sites.contains(site);
    }

    public boolean isEmpty() {
        return !isAnySite && sites.isEmpty();
    }
}
