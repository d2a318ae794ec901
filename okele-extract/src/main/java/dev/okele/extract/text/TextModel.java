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
import dev.okele.core.language.Language;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.grammar.Grammar;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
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
        PriorWeights weights,
        KnownNamesByLanguage known,
        LabelCues cues,
        BagEncoder encoder,
        FeatureIndex rows,
        RelationModel relations,
        BagCalibration calibration,
        SeenPatterns patterns)
        implements ValueExtractor.Model, Described {
    /** Less likely values are not claimed. */
    private static final double LEAST_CONFIDENCE = 0.25;

    private record Extraction(Property property, Bag bag, ProseMention mention, double confidence) {}

    /** Examples and properties stand as their ids. */
    record Stored(
            List<String> examplesRead,
            List<String> properties,
            FeatureIndex rows,
            RelationModel relations,
            BagCalibration calibration,
            SeenPatterns patterns) {}

    static TextModel of(Stored stored, Training training) {
        Map<String, Entity> examples = Maps.uniqueIndex(training.examples(), Entity::id);
        List<Entity> read = stored.examplesRead().stream()
                .distinct()
                .map(id -> requireNonNull(examples.get(id), id))
                .toList();
        LabelCues cues = new LabelCues(training.schema().properties(), training.kb());
        return new TextModel(
                training.kb(),
                training.weights(),
                new KnownNamesByLanguage(read, training.examples(), training.kb()),
                cues,
                new BagEncoder(
                        stored.properties().stream()
                                .map(training.schema()::property)
                                .toList(),
                        cues,
                        training.weights()),
                stored.rows(),
                stored.relations(),
                stored.calibration(),
                stored.patterns());
    }

    Stored stored() {
        return new Stored(
                known.examplesRead(),
                IntStream.range(0, encoder.size())
                        .mapToObj(column -> encoder.property(column).id())
                        .toList(),
                rows,
                relations,
                calibration,
                patterns);
    }

    @Override
    public List<Note> describe() {
        Stream<Note> stated = IntStream.range(0, encoder.size())
                .filter(column -> patterns.examples(column) > 0)
                .mapToObj(column -> new Note(
                        "",
                        encoder.property(column).id(),
                        "examples whose prose states it",
                        Integer.toString(patterns.examples(column))));
        return Stream.concat(Stream.of(Note.general("features", rows.size())), stated)
                .toList();
    }

    @Override
    public List<Claim> extract(Request request) {
        Set<ValuePhrase.Kind> kinds = EnumSet.noneOf(ValuePhrase.Kind.class);
        request.properties().forEach(property -> kinds.addAll(BagEncoder.kindsFor(property)));
        Set<Property> wanted = Set.copyOf(request.properties());
        List<Claim> claims = new ArrayList<>();
        for (Region region : request.regions()) {
            Prose.readable(region).ifPresent(prose -> {
                Entity entity = request.entity();
                PageBags page = PageBags.of(
                        entity, prose.language(), prose.about(entity, kb), kinds, known.in(prose.language()));
                withoutOverlaps(Stream.concat(learned(page, wanted), byLabel(page, wanted))
                                .toList())
                        .forEach(extraction ->
                                claim(extraction, entity, region.page()).ifPresent(claims::add));
            });
        }
        return claims;
    }

    @Override
    public List<String> faults(Page page) {
        return Prose.of(page).faults();
    }

    private Stream<Extraction> learned(PageBags page, Set<Property> wanted) {
        List<EncodedBag> encoded = rows.number(encoder.encode(page));
        return BagCalibration.candidates(
                        page.bags(), encoded.stream().map(relations::score).toList())
                .stream()
                .filter(scored -> calibration.probability(scored) >= LEAST_CONFIDENCE
                        && wanted.contains(encoder.property(scored.column())))
                .flatMap(scored ->
                        extraction(scored, page.bags().get(scored.bag()), encoded.get(scored.bag())).stream());
    }

    /** The evidence is the mention that has most of the attention. */
    private Optional<Extraction> extraction(BagCalibration.ScoredBag scored, Bag bag, EncodedBag encoded) {
        int column = scored.column();
        int best = relations.mostAttended(encoded, column);
        ProseMention mention = bag.mentions().get(best);
        return patterns.allow(column, mention) || Ints.contains(encoded.cued()[best], column)
                ? Optional.of(new Extraction(
                        encoder.property(column),
                        bag,
                        mention,
                        Math.min(
                                calibration.probability(scored),
                                patterns.ceiling(column, prior(PropertyMatcher.Fit.EXACT)))))
                : Optional.empty();
    }

    private Stream<Extraction> byLabel(PageBags page, Set<Property> wanted) {
        if (wanted.stream().allMatch(property -> encoder.indexOf(property) >= 0)) {
            return Stream.empty();
        }
        return page.bags().stream()
                .flatMap(bag -> bag.mentions().stream()
                        .flatMap(mention -> cues.of(bag, mention, page.language()).stream()
                                .filter(match ->
                                        wanted.contains(match.property()) && encoder.indexOf(match.property()) < 0)
                                .map(match -> new Extraction(match.property(), bag, mention, prior(match.fit())))));
    }

    private double prior(PropertyMatcher.Fit fit) {
        return LogisticModel.sigmoid(fit.logOdds(weights));
    }

    /** Of several readings of the same words, a property gets only the best. */
    private static List<Extraction> withoutOverlaps(List<Extraction> extractions) {
        List<Extraction> kept = new ArrayList<>();
        for (Extraction extraction : ImmutableList.sortedCopyOf(
                Comparator.comparingDouble(Extraction::confidence).reversed(), extractions)) {
            if (kept.stream()
                    .noneMatch(other -> other.property().equals(extraction.property())
                            && other.bag().overlaps(extraction.bag()))) {
                kept.add(extraction);
            }
        }
        return kept;
    }

    private Optional<Claim> claim(Extraction extraction, Entity entity, Page page) {
        // A surname or an acronym is shown where the page spells it out.
        ProseMention stated =
                extraction.mention().text().equals(extraction.bag().stated())
                        ? extraction.mention()
                        : extraction.bag().mentions().get(0);
        Evidence evidence = Evidence.on(
                        page, TextExtractor.NAME, extraction.mention().pattern(), stated.text())
                .at(stated.span());
        return extraction
                .bag()
                .valueFor(extraction.property())
                .flatMap(value -> uninflected(value, extraction, page.content().language()))
                .map(value -> typedIfNew(value, extraction, page.content().language()))
                .map(value -> Claim.extracted(
                        entity.id(), extraction.property().id(), value, extraction.confidence(), evidence));
    }

    /** A name that the sentence may have inflected is claimed only if the knowledge base shows its own form. */
    private Optional<Value> uninflected(Value value, Extraction extraction, Language language) {
        ValuePhrase phrase = extraction.bag().phrase();
        if (language instanceof Grammar || !phrase.kind().isWords()) {
            return Optional.of(value);
        }
        Optional<Value> own = extraction.property().kind() == Value.Kind.TEXT
                ? known.in(language).spelling(phrase.key()).map(Value::text)
                : new Linker(kb)
                        .in(language)
                        .linkDeclined(extraction.property(), value.label())
                        .map(Value.class::cast);
        return own.or(() -> Optional.of(value)
                .filter(unused ->
                        !patterns.mayBeDeclined(extraction.bag().mentions().get(0))));
    }

    /** The enricher links names. Only the sentence can type a new entity whose property has no range. */
    private Value typedIfNew(Value value, Extraction extraction, Language language) {
        Property property = extraction.property();
        if (property.kind() != Value.Kind.ENTITY || !property.ranges().isEmpty() || value instanceof EntityValue) {
            return value;
        }
        return new Linker(kb)
                .in(language)
                .linkOrMint(property, value.label())
                .filter(EntityValue::isNew)
                .<Value>map(created -> created.withType(extraction.bag().type().iri()))
                .orElse(value);
    }
}
