package dev.okele.curation;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multimaps;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.FactWriter;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Region;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Agreement;
import dev.okele.core.verify.Verification;
import dev.okele.core.verify.Verifier;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes one self-contained HTML file on which a curator accepts and rejects facts. {@link Decisions} reads what they
 * download from it. Not thread-safe.
 *
 * <pre>{@code
 * FactWriter page = ReviewPage.of(enricher, out);
 * enricher.enrichAll(entities, Wanted.PREDICTED, page::write);
 * page.finish();
 * }</pre>
 */
public final class ReviewPage implements FactWriter {
    private static final int MAX_RIVALS = 8;

    private final ReviewDocument document;
    private final Function<Entity, List<Region>> regions;

    private ReviewPage(ReviewDocument document, Function<Entity, List<Region>> regions) {
        this.document = document;
        this.regions = regions;
    }

    /** A page for an enricher's results. It asks for each entity's pages again, to show the words around each value. */
    public static ReviewPage of(Enricher enricher, OutputStream out) {
        return new ReviewPage(
                new ReviewDocument(
                        out,
                        "enrich",
                        enricher.minProbability(),
                        enricher.isCalibrated(),
                        enricher.siteReliabilities()),
                enricher::regions);
    }

    /** A page that shows each value as it was stated, with no words around it and no reliability of sites. */
    public static ReviewPage of(OutputStream out) {
        return new ReviewPage(new ReviewDocument(out, "enrich", 0.5, true, List.of()), entity -> List.of());
    }

    /** Writes the whole page for a verifier's answers. */
    public static void write(Verifier verifier, List<Verification> answers, OutputStream out) throws IOException {
        ReviewDocument document = new ReviewDocument(
                out, "verify", 0, !verifier.heldOutCurve().points().isEmpty(), verifier.siteReliabilities());
        Multimaps.asMap(Multimaps.index(
                        ImmutableSet.copyOf(answers), answer -> answer.triple().subject()))
                .forEach((subject, own) -> {
                    Excerpts excerpts = excerpts(
                            own.stream().anyMatch(answer -> !answer.evidence().isEmpty()),
                            () -> verifier.regions(own.get(0).triple()));
                    ObjectNode entity = FactJson.object().put("id", subject).put("label", name(verifier, subject));
                    ArrayNode items = entity.putArray("items");
                    for (Verification answer : own) {
                        String object = answer.triple().object();
                        String predicate =
                                verifier.predicateName(answer.triple().predicate());
                        List<Evidence> evidence = FactJson.forCell(answer.evidence());
                        ObjectNode item = items.addObject()
                                .put("predicate", answer.triple().predicate())
                                .put("label", predicate)
                                .put("verdict", answer.verdict().label());
                        answer.rival().ifPresent(rival -> item.put("favoured", rival));
                        item.putArray("values")
                                .add(value(
                                                object,
                                                Sites.isUrl(object) ? name(verifier, object) : object,
                                                answer.probability(),
                                                evidence,
                                                one -> excerpts.of(one, object))
                                        .set(
                                                "details",
                                                FactJson.object().set("evidence", FactJson.evidence(evidence))));
                    }
                    document.add(entity);
                });
        document.finish();
    }

    @Override
    public void write(Enrichment result) {
        Entity subject = result.entity();
        ObjectNode entity = FactJson.object().put("id", subject.id()).put("label", subject.label());
        if (result.outcome() != Outcome.ENRICHED) {
            entity.put("reason", result.outcome().description());
        }
        result.failures().forEach(entity.putArray("failures")::add);
        ArrayNode items = entity.putArray("items");
        List<List<Fact>> contests = contests(result);
        Excerpts excerpts = excerpts(!contests.isEmpty(), () -> regions.apply(subject));
        for (List<Fact> rivals : contests) {
            Property property = rivals.get(0).property();
            ObjectNode item = items.addObject()
                    .put("predicate", property.id())
                    .put("label", property.label())
                    .put("proposed", result.facts().contains(rivals.get(0)));
            ArrayNode values = item.putArray("values");
            for (Fact fact : rivals) {
                List<Evidence> evidence = FactJson.forCell(fact.evidence());
                values.add(value(
                                fact.value().lexical(),
                                fact.value().label(),
                                fact.probability(),
                                evidence,
                                one -> excerpts.of(one, fact.value().label()))
                        .set("details", FactJson.details(fact, evidence)));
            }
        }
        document.add(entity);
    }

    @Override
    public void finish() throws IOException {
        document.finish();
    }

    /** The values that compete for one place, the proposed one first. A value of a many-valued property stands alone. */
    private static List<List<Fact>> contests(Enrichment result) {
        Stream<Fact> others = result.rejected().stream()
                .filter(other -> result.facts().stream()
                        .noneMatch(fact -> fact.property().equals(other.property())
                                && fact.property().compare(other.value(), fact.value()) == Agreement.COARSER));
        return Stream.concat(result.facts().stream(), others)
                .collect(Collectors.groupingBy(fact -> fact.property().id(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(facts -> facts.get(0).property().cardinality() == Cardinality.ONE
                        ? Stream.of(facts.subList(0, Math.min(facts.size(), 1 + MAX_RIVALS)))
                        : facts.stream().map(List::of))
                .toList();
    }

    private static String name(Verifier verifier, String term) {
        try {
            return verifier.name(term);
        } catch (UncheckedIOException unavailable) {
            return term;
        }
    }

    private static Excerpts excerpts(boolean needed, Supplier<List<Region>> regions) {
        try {
            return new Excerpts(needed ? regions.get() : List.of());
        } catch (UncheckedIOException unavailable) {
            // The values are still shown, as they were stated.
            return new Excerpts(List.of());
        }
    }

    private static ObjectNode value(
            String object,
            String label,
            double probability,
            List<Evidence> evidence,
            Function<Evidence, Excerpts.Excerpt> excerptOf) {
        ObjectNode value = FactJson.object()
                .put("object", object)
                .put("label", label)
                .put("probability", FactJson.rounded(probability));
        ArrayNode quotes = value.putArray("quotes");
        for (Evidence one : evidence) {
            Excerpts.Excerpt excerpt = excerptOf.apply(one);
            quotes.addArray()
                    .add(Sites.isUrl(one.url()) || one.url().contains(".") ? Sites.of(one.url()) : one.url())
                    .add(excerpt.before())
                    .add(excerpt.value())
                    .add(excerpt.after());
        }
        return value;
    }
}
