package dev.okele.core.enrich;

import dev.okele.core.claim.Claim;
import java.util.List;

/**
 * What an entity's pages say, before fusion.
 *
 * @param failures what could not be fetched or read; the claims come from the rest
 * @param isBudgetSpent whether a live source left out a query or a page
 * @param faults as in {@link Enrichment#faults}
 */
public record ExtractedClaims(List<Claim> claims, List<String> failures, boolean isBudgetSpent, List<String> faults) {
    public ExtractedClaims {
        claims = List.copyOf(claims);
        failures = List.copyOf(failures);
        faults = List.copyOf(faults);
    }

    /** Claims from pages that were read whole. */
    public ExtractedClaims(List<Claim> claims, List<String> failures, boolean isBudgetSpent) {
        this(claims, failures, isBudgetSpent, List.of());
    }
}
