package dev.okele.core.enrich;

import com.google.common.collect.Lists;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.explain.Reason;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.KnowledgeBaseView;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.SchemaMapping;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.ScoredProperty;
import dev.okele.core.learn.Supplement;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lets the parts of a saved model work for a knowledge base with other property ids or units. Each part is asked in the
 * terms that it learned in, and its answer is converted, so no component needs to know. Where nothing is to be
 * converted, a part is returned as it is.
 */
record ModelConverter(SchemaMapping mapping) {
    private record LearnedView(KnowledgeBase whole, SchemaMapping mapping) implements KnowledgeBaseView {
        @Override
        public Entity visible(Entity entity) {
            return mapping.toLearned(entity);
        }
    }

    KnowledgeBase asLearned(KnowledgeBase kb) {
        return mapping.isConverting() ? new LearnedView(kb, mapping) : kb;
    }

    PropertyPredictor.Model predictor(PropertyPredictor.Model model) {
        if (!mapping.isConverting()) {
            return model;
        }
        return entity -> model.predict(mapping.toLearned(entity)).stream()
                .map(scored -> new ScoredProperty(mapping.currentId(scored.property()), scored.score()))
                .toList();
    }

    PropertyChooser.Usage usage(PropertyChooser.Usage usage) {
        if (!mapping.isConverting()) {
            return usage;
        }
        Map<String, Set<String>> types = new HashMap<>();
        usage.typesUsing().forEach((id, using) -> types.put(mapping.currentId(id), using));
        return new PropertyChooser.Usage(types);
    }

    List<KnownSource> sources(List<KnownSource> learned) {
        return learned.stream()
                .map(known -> new KnownSource(
                        known.site(),
                        mapping.currentId(known.property()),
                        known.source(),
                        known.claims(),
                        known.confidence(),
                        known.isServed()))
                .toList();
    }

    PageMatcher.Model matcher(PageMatcher.Model model) {
        if (!mapping.isConverting()) {
            return model;
        }
        return (page, candidates) -> candidates.stream()
                .flatMap(entity -> model.match(page, List.of(mapping.toLearned(entity))).stream()
                        .map(match -> new PageMatcher.Match(entity, match.region(), match.isNamesake())))
                .toList();
    }

    ValueExtractor.Model extractor(ValueExtractor.Model model) {
        if (!mapping.isConverting()) {
            return model;
        }
        return new ValueExtractor.Model() {
            @Override
            public List<Claim> extract(Request request) {
                return model.extract(asLearned(request)).stream()
                        .flatMap(claim -> toCurrent(claim).stream())
                        .toList();
            }

            @Override
            public Supplement<Claim> supplement(Request request, List<Claim> found) {
                Supplement<Claim> more = model.supplement(
                        asLearned(request),
                        Lists.transform(
                                found,
                                claim -> restated(
                                        claim, mapping.learnedId(claim.property()), claim.value(), claim.evidence())));
                return more.withItems(more.items().stream()
                        .flatMap(claim -> toCurrent(claim).stream())
                        .toList());
            }

            @Override
            public List<Reason> explain(Request request) {
                return model.explain(asLearned(request));
            }

            @Override
            public List<String> faults(Page page) {
                return model.faults(page);
            }
        };
    }

    private Request asLearned(Request request) {
        return new Request(
                mapping.toLearned(request.entity()),
                Lists.transform(
                        request.properties(),
                        property -> mapping.learned()
                                .find(mapping.learnedId(property.id()))
                                .orElseThrow()),
                request.regions());
    }

    /** The source stays, since its reliability was learned under the old name. */
    private Optional<Claim> toCurrent(Claim claim) {
        Optional<Property> learned = mapping.learned().find(claim.property());
        Optional<Property> current = mapping.current().find(mapping.currentId(claim.property()));
        if (learned.isEmpty() || current.isEmpty()) {
            return Optional.empty();
        }
        Property target = current.get();
        boolean isInOtherUnit = !target.unit().equals(learned.get().unit())
                && target.unit().isConvertibleTo(learned.get().unit());
        Optional<Evidence> evidence = claim.evidence()
                .map(read -> isInOtherUnit
                        ? new Evidence(
                                read.url(),
                                read.retrieved(),
                                read.extractor(),
                                read.pattern() + ", then converted to " + target.unit(),
                                read.stated(),
                                read.span(),
                                read.doubt(),
                                read.place())
                        : read);
        return mapping.toCurrent(claim.property(), claim.value())
                .map(value -> restated(claim, target.id(), value, evidence));
    }

    private static Claim restated(Claim claim, String property, Value value, Optional<Evidence> evidence) {
        return new Claim(claim.subject(), property, value, claim.source(), claim.voice(), claim.confidence(), evidence);
    }

    /** Quantities carry their unit, so only the property's id needs to change. */
    TruthModel.Model truthModel(TruthModel.Model model) {
        if (!mapping.isConverting()) {
            return model;
        }
        return new TruthModel.Model() {
            @Override
            public List<ScoredValue> judge(Item item) {
                Item learned = asLearned(item);
                if (learned.equals(item)) {
                    return model.judge(item);
                }
                // The order of an item's candidates depends only on their values.
                double[] scores = new double[item.candidates().size()];
                model.judge(learned).stream()
                        .filter(scored -> !scored.candidate().isCoarse())
                        .forEach(scored -> scores[scored.candidate().index()] = scored.probability());
                return item.score(scores);
            }

            @Override
            public Cardinality cardinality(Item item) {
                return model.cardinality(asLearned(item));
            }
        };
    }

    private Item asLearned(Item item) {
        String id = mapping.learnedId(item.property());
        if (id.equals(item.property())) {
            return item;
        }
        return Item.of(
                item.candidates().stream()
                        .flatMap(candidate -> candidate.evidence().stream())
                        .distinct()
                        .map(claim -> restated(claim, id, claim.value(), claim.evidence()))
                        .toList(),
                item.cardinality());
    }

    Calibration calibration(Calibration calibration) {
        Map<String, Double> weights = new HashMap<>();
        calibration
                .regression()
                .stored()
                .weights()
                .forEach((name, weight) -> weights.put(
                        name.startsWith(Calibration.OFFSET)
                                ? Calibration.OFFSET + mapping.currentId(name.substring(Calibration.OFFSET.length()))
                                : name,
                        weight));
        return new Calibration(LogisticModel.of(weights), calibration.samples());
    }
}
