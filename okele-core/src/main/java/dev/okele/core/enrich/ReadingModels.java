package dev.okele.core.enrich;

import dev.okele.core.claim.Claim;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Supplement;
import dev.okele.core.learn.Training;
import dev.okele.core.page.LearningGaps;
import dev.okele.core.page.PageSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What was learned about pages, which stays when the predictor or the truth model is swapped. */
record ReadingModels(
        PageFinder finder,
        ClaimReader reader,
        Mirrors mirrors,
        List<SiteReliability> sites,
        Optional<HeldOutClaims> heldOut,
        List<KnownSource> sources,
        LearningGaps gaps) {

    ReadingModels withPages(PageSource other) {
        return new ReadingModels(finder.withPages(other), reader, mirrors, sites, heldOut, sources, gaps);
    }

    /** The claims of a site's mirrors have its voice. */
    Supplement<Claim> claims(Request request, Training training) {
        Supplement<Claim> read = reader.readSupplemented(request);
        return read.withItems(Reviews.withoutExcluded(
                training,
                request.entity(),
                read.items().stream().map(mirrors::merge).toList()));
    }

    /** The limits that were reached, and the parts of pages that could not be read. */
    List<String> faults(PageFinder.Found found) {
        return Stream.concat(found.limits().stream(), reader.faults(found.pages()).stream())
                .distinct()
                .toList();
    }

    ExtractedClaims extracted(PageFinder.Found pages, Supplement<Claim> claims) {
        PageFinder.Found found = pages.plusGapsOf(claims);
        return new ExtractedClaims(
                claims.items(), found.failures(), found.isBudgetSpent(), faults(found), found.outage(), found.sites());
    }
}
