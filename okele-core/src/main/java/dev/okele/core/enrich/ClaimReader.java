package dev.okele.core.enrich;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import dev.okele.core.Secrets;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Doubt;
import dev.okele.core.claim.Evidence;
import dev.okele.core.hint.Hints;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Supplement;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.Sites;
import dev.okele.core.page.Span;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Identifiers;
import dev.okele.core.value.Names;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the extractors, and puts their claims in the knowledge base's convention. */
record ClaimReader(
        List<ValueExtractor.Model> extractors,
        Linker linker,
        List<Entity> examples,
        SitePlaceholders placeholders,
        ConfidenceLimits limits,
        Hints hints,
        RuleDecisions decisions) {
    /** A match that is more probable than this leaves its claims as they are. */
    private static final double SURE = 0.995;

    /** A reader for each training. An extractor that shares no work between them learns when the reader is taken. */
    static Iterator<ClaimReader> learnEach(List<ValueExtractor> extractors, List<Training> trainings) {
        List<Iterator<? extends ValueExtractor.Model>> models = new ArrayList<>();
        extractors.forEach(
                extractor -> models.add(extractor.learnEach(trainings).iterator()));
        return Iterators.transform(
                trainings.iterator(),
                training -> new ClaimReader(
                        models.stream()
                                .<ValueExtractor.Model>map(Iterator::next)
                                .toList(),
                        new Linker(training.kb()),
                        training.examples(),
                        SitePlaceholders.learn(training),
                        ConfidenceLimits.NONE,
                        training.hints(),
                        RuleDecisions.NONE));
    }

    ClaimReader with(RuleDecisions others) {
        return new ClaimReader(extractors, linker, examples, placeholders, limits, hints, others);
    }

    List<String> faults(List<Page> pages) {
        return pages.stream()
                .flatMap(page -> Stream.concat(
                                page.content().faults().stream(),
                                extractors.stream().flatMap(extractor -> extractor.faults(page).stream()))
                        .map(fault -> page.url() + ": " + fault))
                .toList();
    }

    List<Claim> read(Request request) {
        return request.regions().isEmpty()
                ? List.of()
                : conformed(request, extractors.stream().flatMap(extractor -> extractor.extract(request).stream()));
    }

    /** With what costly extractors add where values are still missing. */
    Supplement<Claim> readSupplemented(Request request) {
        Supplement<Claim> all = Supplement.of(read(request));
        for (ValueExtractor.Model extractor :
                request.regions().isEmpty() ? List.<ValueExtractor.Model>of() : extractors) {
            Supplement<Claim> more = extractor.supplement(request, all.items());
            all = all.plus(more.items().isEmpty() ? more : more.withItems(conformed(request, more.items().stream())));
        }
        return all;
    }

    private List<Claim> conformed(Request request, Stream<Claim> extracted) {
        Map<String, Page> pages = new HashMap<>();
        request.regions().forEach(region -> pages.putIfAbsent(region.page().url(), region.page()));
        Map<String, Double> matched = new HashMap<>();
        request.regions().forEach(region -> matched.merge(region.page().url(), region.probability(), Math::max));
        ListMultimap<String, Claim> byProperty = ArrayListMultimap.create();
        extracted
                .filter(claim -> claim.subject().equals(request.entity().id()))
                .forEach(claim ->
                        byProperty.put(claim.property(), withDoubt(placed(limits.apply(claim), pages), matched)));
        List<Claim> claims = new ArrayList<>();
        for (Property property : request.properties()) {
            List<Claim> conformed = byProperty.get(property.id()).stream()
                    .flatMap(claim -> conform(claim, property, request.entity(), pages).stream())
                    .filter(claim -> !isPlaceholder(claim, request) && !isSitesOwnLink(claim))
                    .distinct()
                    .toList();
            withoutCopies(NewEntityTypes.inferred(
                            property, Respelling.unify(hints.applyTo(conformed, request.regions())), linker))
                    .forEach(claim ->
                            claims.add(decisions.apply(limits.boilerplate().apply(claim), request.regions())));
        }
        return claims;
    }

    private static Claim placed(Claim claim, Map<String, Page> pages) {
        return claim.evidence()
                .map(evidence -> pages.get(evidence.url()))
                .map(claim::placedOn)
                .orElse(claim);
    }

    /** A copy stays where the page's other reading of that value is more likely wrong than right. */
    private List<Claim> withoutCopies(List<Claim> claims) {
        Predicate<Claim> mayBeCopy = claim -> extractors.stream().anyMatch(extractor -> extractor.mayBeCopy(claim));
        if (claims.stream().noneMatch(mayBeCopy)) {
            return claims;
        }
        Function<Claim, List<String>> statement = claim -> List.of(
                claim.evidence().map(Evidence::url).orElse(""), claim.value().lexical());
        Set<List<String>> shown = claims.stream()
                .filter(claim -> claim.confidence() > 0.5 && !mayBeCopy.test(claim))
                .map(statement)
                .collect(Collectors.toSet());
        return claims.stream()
                .filter(claim -> !mayBeCopy.test(claim) || !shown.contains(statement.apply(claim)))
                .toList();
    }

    private static Claim withDoubt(Claim claim, Map<String, Double> matched) {
        double probability = claim.evidence()
                .map(evidence -> matched.getOrDefault(evidence.url(), 1.0))
                .orElse(1.0);
        return probability < SURE ? claim.with(new Doubt("the page may be about a namesake", probability)) : claim;
    }

    private boolean isPlaceholder(Claim claim, Request request) {
        return placeholders.isPlaceholder(claim, request.regions())
                && othersValues(claim)
                        .noneMatch(known -> Names.key(known.label())
                                .equals(Names.key(claim.value().label())));
    }

    /** A link such as "Add a website" leads to another page of the site, where no example's value is. */
    private boolean isSitesOwnLink(Claim claim) {
        Evidence evidence = claim.evidence().orElse(null);
        String address = claim.value().lexical();
        if (evidence == null
                || (claim.value() instanceof EntityValue link && !link.label().isEmpty())
                || !Sites.isUrl(address)
                || Identifiers.isWebAddress(evidence.stated())) {
            return false;
        }
        String site = Sites.of(address);
        return site.equals(Sites.of(evidence.url()))
                && othersValues(claim)
                        .map(Value::lexical)
                        .noneMatch(
                                known -> Sites.isUrl(known) && Sites.of(known).equals(site));
    }

    private Stream<Value> othersValues(Claim claim) {
        return examples.stream()
                .filter(example -> !example.id().equals(claim.subject()))
                .flatMap(example -> example.values(claim.property()).stream());
    }

    private Optional<Claim> conform(Claim claim, Property property, Entity subject, Map<String, Page> pages) {
        Optional<String> target = claim.evidence()
                .filter(evidence -> property.kind() == Value.Kind.ENTITY)
                .flatMap(evidence -> Optional.ofNullable(pages.get(evidence.url()))
                        .flatMap(page -> page.content()
                                .linkTarget(evidence.stated(), evidence.span().orElse(Span.NONE))));
        Linker ofPage = claim.evidence()
                .filter(evidence -> property.kind() == Value.Kind.ENTITY)
                .map(evidence -> pages.get(evidence.url()))
                .map(page -> linker.in(page.content().language()))
                .orElse(linker);
        return ofPage.conform(property, claim.value(), subject, target)
                // A page names its own topic everywhere; an entity is next to never its own value.
                .filter(value ->
                        !(value instanceof EntityValue link && link.id().equals(subject.id())))
                // A page may give its own address as a value.
                .map(value -> value instanceof TextValue text
                        ? new TextValue(Secrets.stripAll(text.text()), text.language())
                        : value)
                .map(property::withTolerance)
                .map(claim::withValue);
    }
}
