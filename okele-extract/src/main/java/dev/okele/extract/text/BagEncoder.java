package dev.okele.extract.text;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Encodes bags for the relation model, which has a column for each property that it scores. */
final class BagEncoder {
    /** What it costs, in log odds, that a mention may be about another name. */
    private static final float ASIDE = -2f;

    private static final int[] NONE = {};

    private final List<Property> properties;
    private final Map<String, Integer> byId = new HashMap<>();
    private final LabelCues cues;
    private final float cuePrior;

    BagEncoder(List<Property> properties, LabelCues cues, PriorWeights weights) {
        this.properties = List.copyOf(properties);
        this.cues = cues;
        this.cuePrior = (float) PropertyMatcher.Fit.EXACT.logOdds(weights) - RelationModel.UNCUED;
        properties.forEach(property -> byId.put(property.id(), byId.size()));
    }

    int size() {
        return properties.size();
    }

    Property property(int column) {
        return properties.get(column);
    }

    /** The property's column, or -1. */
    int indexOf(Property property) {
        return byId.getOrDefault(property.id(), -1);
    }

    /** The page's bags, with hashed features. */
    List<EncodedBag> encode(PageBags page) {
        Multiset<Object> seen = HashMultiset.create();
        Map<Object, int[]> fitting = new HashMap<>();
        List<EncodedBag> encoded = new ArrayList<>();
        for (Bag bag : page.bags()) {
            ValuePhrase phrase = bag.phrase();
            int rank = seen.add(phrase.kind().isWords() ? bag.type() : phrase.kind(), phrase.isMain() ? 1 : 0);
            int size = bag.mentions().size();
            int[][] features = new int[size][];
            float[] priors = new float[size];
            int[][] cued = new int[size][];
            for (int i = 0; i < size; i++) {
                ProseMention mention = bag.mentions().get(i);
                features[i] = MentionFeatures.of(page.entity(), bag, mention, rank);
                priors[i] = RelationModel.UNCUED + (mention.isAside() ? ASIDE : 0);
                cued[i] = columnsOf(cues.of(bag, mention, page.language()));
            }
            Object shape = phrase.value() instanceof Quantity quantity ? quantity.unit() : phrase.kind();
            encoded.add(new EncodedBag(
                    features, priors, cued, cuePrior, fitting.computeIfAbsent(shape, unused -> fitting(phrase))));
        }
        return encoded;
    }

    private int[] columnsOf(List<PropertyMatcher.Match> matches) {
        return matches.isEmpty()
                ? NONE
                : matches.stream()
                        .mapToInt(match -> indexOf(match.property()))
                        .filter(column -> column >= 0)
                        .toArray();
    }

    private int[] fitting(ValuePhrase phrase) {
        return IntStream.range(0, size())
                .filter(column -> fits(property(column), phrase))
                .toArray();
    }

    private static boolean fits(Property property, ValuePhrase phrase) {
        if (property.kind() == Value.Kind.QUANTITY && kindsFor(property).contains(phrase.kind())) {
            Unit unit = phrase.value() instanceof Quantity quantity ? quantity.unit() : Unit.NONE;
            return property.unit().isNone()
                    ? unit.isNone() || unit.isSelfEvident()
                    : unit.isConvertibleTo(property.unit());
        }
        return kindsFor(property).contains(phrase.kind());
    }

    /** The kinds of phrase that can state a property. Some knowledge bases keep dates and numbers as text. */
    static Set<ValuePhrase.Kind> kindsFor(Property property) {
        return switch (property.kind()) {
            case ENTITY -> EnumSet.of(ValuePhrase.Kind.NAME, ValuePhrase.Kind.TERM);
            case DATE -> EnumSet.of(ValuePhrase.Kind.DATE, ValuePhrase.Kind.YEAR);
            case QUANTITY -> EnumSet.of(ValuePhrase.Kind.NUMBER, ValuePhrase.Kind.YEAR);
            case TEXT -> EnumSet.allOf(ValuePhrase.Kind.class);
        };
    }
}
