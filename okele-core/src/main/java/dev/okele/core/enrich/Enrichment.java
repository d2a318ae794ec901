package dev.okele.core.enrich;

import dev.okele.core.Secrets;
import dev.okele.core.kb.Entity;
import java.util.List;

/**
 * What was found for one entity.
 *
 * @param facts by property id, then most probable first
 * @param rejected the other values that pages gave, in the same order. One that a failed site could have outvoted is among
 *     them, with the probability that it would then have had
 * @param pagesRead how many pages were about the entity
 * @param failures what could not be fetched or read; the facts come from the rest
 * @param faults what was left unread because it was malformed or past a limit, each after its page's address or the entity's id
 */
public record Enrichment(
        Entity entity,
        Outcome outcome,
        List<Fact> facts,
        List<Fact> rejected,
        int pagesRead,
        List<String> failures,
        List<String> faults) {
    public Enrichment {
        facts = List.copyOf(facts);
        rejected = List.copyOf(rejected);
        failures = Secrets.stripAll(failures);
        faults = Secrets.stripAll(faults);
    }

    /** Facts that come from elsewhere, for a {@link FactWriter}. */
    public static Enrichment of(Entity entity, List<Fact> facts) {
        return new Enrichment(
                entity,
                facts.isEmpty() ? Outcome.NO_CLAIMS : Outcome.ENRICHED,
                facts,
                List.of(),
                0,
                List.of(),
                List.of());
    }
}
