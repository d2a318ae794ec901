package dev.okele.core.enrich;

import dev.okele.core.Secrets;
import dev.okele.core.claim.Claim;
import dev.okele.core.page.Outage;
import java.util.List;
import java.util.Set;

/**
 * What an entity's pages say, before fusion.
 *
 * @param failures what could not be fetched or read; the claims come from the rest
 * @param isBudgetSpent whether a live source left out a query or a page
 * @param faults as in {@link Enrichment#faults}
 * @param outage whose pages the failures may have hidden
 * @param sites the sites with a page that is about the entity, or could be
 */
public record ExtractedClaims(
        List<Claim> claims,
        List<String> failures,
        boolean isBudgetSpent,
        List<String> faults,
        Outage outage,
        Set<String> sites) {
    public ExtractedClaims {
        claims = List.copyOf(claims);
        failures = Secrets.stripAll(failures);
        faults = Secrets.stripAll(faults);
        sites = Set.copyOf(sites);
    }

    /** Claims from pages that were read whole. */
    public ExtractedClaims(List<Claim> claims, List<String> failures, boolean isBudgetSpent) {
        this(claims, failures, isBudgetSpent, List.of(), Outage.of(failures), Set.of());
    }
}
