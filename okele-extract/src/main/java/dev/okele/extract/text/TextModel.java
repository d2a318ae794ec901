package dev.okele.extract.text;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import dev.okele.extract.field.PropertyMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the examples taught about prose. Immutable and thread-safe. */
record TextModel(
        KnowledgeBase kb,
        KnownNames known,
        LabelCues cues,
        Columns columns,
        FeatureRows rows,
        RelationModel relations,
        Confidence confidence,
        Precedents precedents)
        implements ValueExtractor.Model, Described {
    /** Weaker readings are not claimed. */
    private static final double LEAST_CONFIDENCE = 0.25;

    private record Finding(Property property, Bag bag, Sighting mention, double confidence) {}

    /** Examples and properties stand as their ids. */
    record Stored(
            List<String> examplesRead,
            List<String> properties,
            FeatureRows rows,
            RelationModel relations,
            Confidence confidence,
            Precedents precedents) {}

    static TextModel of(Stored stored, Training training) {
        Map<String, Entity> examples = Maps.uniqueIndex(training.examples(), Entity::id);
        List<Entity> read = stored.examplesRead().stream()
                .distinct()
                .map(id -> requireNonNull(examples.get(id), id))
                .toList();
        LabelCues cues = new LabelCues(training.schema().properties(), training.kb());
        return new TextModel(
                training.kb(),
                new KnownNames(read, training.examples(), training.kb()),
                cues,
                new Columns(
                        stored.properties().stream()
                                .map(training.schema()::property)
                                .toList(),
                        cues),
                stored.rows(),
                stored.relations(),
                stored.confidence(),
                stored.precedents());
    }

    Stored stored() {
        return new Stored(
                known.examplesRead(),
                IntStream.range(0, columns.size())
                        .mapToObj(column -> columns.property(column).id())
                        .toList(),
                rows,
                relations,
                confidence,
                precedents);
    }

    @Override
    public List<Note> describe() {
        Stream<Note> stated = IntStream.range(0, columns.size())
                .filter(column -> precedents.examples(column) > 0)
                .mapToObj(column -> new Note(
                        "",
                        columns.property(column).id(),
                        "examples whose prose states it",
                        Integer.toString(precedents.examples(column))));
        return Stream.concat(Stream.of(Note.general("features", rows.size())), stated)
                .toList();
    }

    @Override
    public List<Claim> extract(Request request) {
        Set<Phrase.Kind> kinds = EnumSet.noneOf(Phrase.Kind.class);
        request.properties().forEach(property -> kinds.addAll(Columns.kindsFor(property)));
        Set<Property> wanted = Set.copyOf(request.properties());
        List<Claim> claims = new ArrayList<>();
        for (Region region : request.regions()) {
            if (region.isWholePage() && !Prose.of(region.page()).sentences().isEmpty()) {
                Reading reading = Reading.of(Narration.of(request.entity(), Prose.of(region.page()), kb), kinds, known);
                List<Finding> findings = Stream.concat(learned(reading, wanted), byLabel(reading, wanted))
                        .toList();
                withoutOverlaps(findings)
                        .forEach(finding ->
                                claim(finding, request.entity(), region.page()).ifPresent(claims::add));
            }
        }
        return claims;
    }

    @Override
    public List<String> faults(Page page) {
        return Prose.of(page).faults();
    }

    private Stream<Finding> learned(Reading reading, Set<Property> wanted) {
        List<Instances> encoded = rows.number(columns.encode(reading));
        return Confidence.options(
                        reading.bags(), encoded.stream().map(relations::score).toList())
                .stream()
                .filter(option ->
                        confidence.of(option) >= LEAST_CONFIDENCE && wanted.contains(columns.property(option.column())))
                .flatMap(option ->
                        finding(option, reading.bags().get(option.bag()), encoded.get(option.bag())).stream());
    }

    /** The evidence is the mention that has most of the attention. */
    private Optional<Finding> finding(Confidence.Option option, Bag bag, Instances encoded) {
        int column = option.column();
        float[][] scores = relations.scoreMentions(encoded);
        int best = IntStream.range(0, scores.length)
                .boxed()
                .max(Comparator.comparingDouble(mention -> scores[mention][column]))
                .orElseThrow();
        Sighting mention = bag.mentions().get(best);
        return precedents.allow(column, mention) || Ints.contains(encoded.cued()[best], column)
                ? Optional.of(new Finding(
                        columns.property(column),
                        bag,
                        mention,
                        Math.min(confidence.of(option), precedents.ceiling(column))))
                : Optional.empty();
    }

    private Stream<Finding> byLabel(Reading reading, Set<Property> wanted) {
        if (wanted.stream().allMatch(property -> columns.indexOf(property) >= 0)) {
            return Stream.empty();
        }
        return reading.bags().stream()
                .flatMap(bag -> bag.mentions().stream()
                        .flatMap(mention -> cues.of(bag, mention).stream()
                                .filter(match ->
                                        wanted.contains(match.property()) && columns.indexOf(match.property()) < 0)
                                .map(match -> new Finding(
                                        match.property(),
                                        bag,
                                        mention,
                                        match.fit() == PropertyMatcher.Fit.EXACT ? 0.8 : 0.7))));
    }

    /** Of several readings of the same words, a property gets only the best. */
    private static List<Finding> withoutOverlaps(List<Finding> findings) {
        List<Finding> kept = new ArrayList<>();
        for (Finding finding : ImmutableList.sortedCopyOf(
                Comparator.comparingDouble(Finding::confidence).reversed(), findings)) {
            if (kept.stream()
                    .noneMatch(other -> other.property().equals(finding.property())
                            && other.bag().overlaps(finding.bag()))) {
                kept.add(finding);
            }
        }
        return kept;
    }

    private Optional<Claim> claim(Finding finding, Entity entity, Page page) {
        Evidence evidence = Evidence.on(
                page,
                TextExtractor.NAME,
                finding.mention().pattern(),
                finding.bag().stated());
        return finding.bag()
                .valueFor(finding.property())
                .map(value -> typedIfNew(value, finding))
                .map(value ->
                        Claim.extracted(entity.id(), finding.property().id(), value, finding.confidence(), evidence));
    }

    /** The enricher links names. Only the sentence can type a new entity whose property has no range. */
    private Value typedIfNew(Value value, Finding finding) {
        Property property = finding.property();
        if (property.kind() != Value.Kind.ENTITY || !property.ranges().isEmpty()) {
            return value;
        }
        return new Linker(kb)
                .linkOrMint(property, value.label())
                .filter(EntityValue::isNew)
                .<Value>map(created -> created.withType(finding.bag().type().iri()))
                .orElse(value);
    }
}
