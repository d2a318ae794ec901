package dev.okele.extract.field;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives the fields of one record or table their properties (schema matching): by known values, by labels, and by kind
 * and unit. Thread-safe.
 */
public final class FieldMapper {
    /** A class with fewer examples may well have properties that they lack. */
    private static final int MIN_FOR_FOREIGN = 20;

    /** Known values come before any label, and a label's words before its nearness in meaning. */
    private static final Comparator<Option> BEST_FIRST = Comparator.comparing(
                    (Option option) -> option.rule().isEmpty())
            .thenComparing(option -> option.features().containsKey(FieldFeatures.NEAR))
            .thenComparingDouble(option -> -option.logOdds());

    private static final int MIN_FOR_EXACT = 5;

    /**
     * The properties that an entity's fields may have.
     *
     * @param foreign the ids of those that only other classes use
     * @param classWords the nouns for the entity's classes, which a label may add or leave out
     */
    public record Scope(Set<String> properties, Set<String> foreign, Set<String> classWords) {}

    /**
     * A field or a table's column, with what known values showed of it in its own place.
     *
     * @param pooled what of that place is a part of the {@link RuleSet}, and so is not from elsewhere
     */
    public record Input(Column column, KeyStatistics statistics, KeyStatistics pooled, boolean isGuess) {
        /** A field whose label only its words mark as one. */
        public static Input guessed(Column column, Key label) {
            return new Input(column, KeyStatistics.none(label), KeyStatistics.none(label), true);
        }

        /** This input with what more known values than the examples' have shown. */
        public Input with(KeyStatistics fuller) {
            return new Input(column, fuller, pooled, isGuess);
        }
    }

    /**
     * One input as one property.
     *
     * @param input its place among the inputs
     * @param features what the decision rests on, by name
     */
    public record Option(
            int input,
            FieldMapping mapping,
            PropertyMatcher.Fit fit,
            Optional<Rule> rule,
            SortedMap<String, Double> features,
            double logOdds) {
        /** Whether it gave nearly every known value of several examples, as one field does for two properties that mean the same. */
        private boolean isExact() {
            return rule.map(known -> known.counts().same())
                    .filter(same -> same.tried() >= MIN_FOR_EXACT && 10 * same.hits() >= 9 * same.tried())
                    .isPresent();
        }

        public Property property() {
            return mapping.profile().property();
        }
    }

    private final Schema schema;
    private final RuleLearner learner;
    private final RuleSet rules;
    private final LogisticModel weights;
    private final LabelMeanings meanings;
    private final Multiset<String> classSizes = HashMultiset.create();
    private final SetMultimap<String, String> propertiesByClass = HashMultimap.create();
    private final Set<String> used = new HashSet<>();
    private final LabelFits fits;

    public FieldMapper(Training training, RuleLearner learner, RuleSet rules, LabelFits fits) {
        this.fits = fits;
        this.schema = training.schema();
        this.learner = learner;
        this.rules = rules;
        this.weights = training.weights().fields();
        this.meanings = new LabelMeanings(training.similarity());
        for (Entity example : training.examples()) {
            used.addAll(example.properties());
            example.types().forEach(type -> propertiesByClass.putAll(type, example.properties()));
            classSizes.addAll(example.types());
        }
    }

    /** The properties that are not wanted take part too, so that no wanted one gets a field of theirs. */
    public Scope scope(Request request, Set<String> classWords) {
        Entity entity = request.entity();
        Set<String> own = new HashSet<>();
        entity.types().forEach(type -> own.addAll(propertiesByClass.asMap().getOrDefault(type, Set.of())));
        boolean isWellKnown = entity.types().stream().anyMatch(type -> classSizes.count(type) >= MIN_FOR_FOREIGN);
        Set<String> properties = Stream.of(
                        own, Lists.transform(request.properties(), Property::id), entity.properties())
                .flatMap(Collection::stream)
                .filter(id -> schema.find(id).isPresent())
                .sorted()
                .collect(ImmutableSet.toImmutableSet());
        Set<String> foreign = properties.stream()
                .filter(id -> isWellKnown && used.contains(id) && !own.contains(id))
                .collect(ImmutableSet.toImmutableSet());
        return new Scope(properties, foreign, classWords);
    }

    /** A field has one property, and a property one field, unless known values show it to have more. */
    public List<Option> map(List<Input> inputs, Scope scope) {
        List<Option> ranked = new ArrayList<>();
        for (List<Option> options : options(inputs, scope, 0)) {
            options.sort(BEST_FIRST);
            // Two properties that fit equally well leave it open.
            boolean isOpen = options.size() > 1 && BEST_FIRST.compare(options.get(0), options.get(1)) == 0;
            for (int i = 0; i < options.size(); i++) {
                if ((i == 0 && !isOpen)
                        || (options.get(i).isExact() && options.get(0).isExact())) {
                    ranked.add(options.get(i));
                }
            }
        }
        Comparator<Option> byFit = BEST_FIRST.thenComparing(option -> isNarrowed(option, inputs));
        ranked.sort(byFit.thenComparingInt(option ->
                -Heading.of(inputs.get(option.input()).column().label()).year()));
        Set<String> taken = new HashSet<>();
        List<Option> chosen = new ArrayList<>();
        for (Option option : ranked) {
            boolean mayRepeat = option.rule().isPresent()
                    && option.property().cardinality() == Cardinality.MANY
                    && option.mapping().reading() instanceof Reading.Words words
                    && words.cut() != Reading.Cut.KNOWN;
            if (taken.add(option.property().id()) || mayRepeat) {
                chosen.add(option);
            }
        }
        return chosen;
    }

    private static boolean isNarrowed(Option option, List<Input> inputs) {
        Column column = inputs.get(option.input()).column();
        return Heading.of(column.label(), column.page())
                .isNarrowed(option.property(), column.page().language());
    }

    /** Every property that something points to and that can be read from an input, however improbable. */
    public List<Option> allOptions(List<Input> inputs, Scope scope) {
        return options(inputs, scope, Double.NEGATIVE_INFINITY).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<List<Option>> options(List<Input> inputs, Scope scope, double least) {
        Function<Column, LabelFits.Named> known = fits.in(scope);
        List<Property> compared = toCompare(inputs, scope);
        List<List<Option>> all = new ArrayList<>(inputs.size());
        for (Input input : inputs) {
            FieldLabel label = input.column().label();
            Map<String, PropertyMatcher.Fit> named = fitsOf(known.apply(input.column()));
            // A term says what its field is even where it has no label, but a column without a heading says nothing.
            boolean isAnonymous = !(input.statistics().label() instanceof Key.Term)
                    && Heading.of(label).name().isEmpty();
            Map<String, RuleSet.Elsewhere> everywhere =
                    isAnonymous ? Map.of() : rules.everywhere(input.statistics().label());
            boolean namesProperty = Iterables.any(named.values(), fit -> fit.isAtLeast(PropertyMatcher.Fit.SYNONYM));
            LabelMeanings.Nearest nearest = compared.isEmpty() || namesProperty
                    ? null
                    : meanings.nearest(label, compared).orElse(null);
            List<Option> options = new ArrayList<>();
            Set<String> ids = pointedTo(input, named.keySet(), everywhere);
            if (nearest != null && nearest.nearness() > 0) {
                ids.add(nearest.property());
            }
            for (String id : isAnonymous ? scope.properties() : ids) {
                double nearness = nearest != null && nearest.property().equals(id) ? nearest.nearness() : 0;
                if (scope.properties().contains(id)) {
                    RuleSet.Elsewhere elsewhere = everywhere.getOrDefault(id, RuleSet.Elsewhere.NONE);
                    option(
                                    all.size(),
                                    input,
                                    id,
                                    named.getOrDefault(id, PropertyMatcher.Fit.NONE),
                                    isAnonymous
                                            ? elsewhere
                                            : elsewhere.minus(RuleSet.Elsewhere.of(
                                                    input.pooled().counts(id))),
                                    new Context(
                                            isAnonymous,
                                            namesProperty,
                                            scope.foreign().contains(id),
                                            nearness,
                                            least))
                            .ifPresent(options::add);
                }
            }
            all.add(options);
        }
        return all;
    }

    /** The properties whose names the labels are compared with in meaning; none without a similarity. */
    private List<Property> toCompare(List<Input> inputs, Scope scope) {
        if (!meanings.isUsed() || inputs.isEmpty()) {
            return List.of();
        }
        List<Property> properties =
                scope.properties().stream().map(schema::property).toList();
        meanings.expect(
                inputs.stream().map(input -> input.column().label()),
                properties.stream().map(Property::label));
        return properties;
    }

    /** In order of id. A label that never gave a property's known values anywhere does not point to it. */
    private static Set<String> pointedTo(Input input, Set<String> named, Map<String, RuleSet.Elsewhere> everywhere) {
        Set<String> ids = new TreeSet<>(named);
        ids.addAll(input.statistics().rules().keySet());
        for (Map.Entry<String, RuleSet.Elsewhere> other : everywhere.entrySet()) {
            if (other.getValue().near().hits() > 0 || other.getValue().same().hits() > 0) {
                ids.add(other.getKey());
            }
        }
        return ids;
    }

    /** {@code namesProperty} tells whether the label names any property in scope. */
    private record Context(
            boolean isAnonymous, boolean namesProperty, boolean isForeign, double nearness, double least) {}

    private Optional<Option> option(
            int index, Input input, String id, PropertyMatcher.Fit fit, RuleSet.Elsewhere elsewhere, Context context) {
        Rule rule = input.statistics().rules().get(id);
        boolean needsHelp = !fit.isAtLeast(PropertyMatcher.Fit.SYNONYM);
        if (needsHelp
                && input.statistics().label() instanceof Key.Term
                && schema.property(id).cardinality() == Cardinality.MANY
                && elsewhere
                        .plus(RuleSet.Elsewhere.of(input.pooled().counts(id)))
                        .isMostlyWrong()) {
            return Optional.empty();
        }
        // One small number is in some field by chance.
        if (needsHelp
                && rule != null
                && rule.reading() instanceof Reading.Numbers
                && rule.counts().same().tried() < 2
                && !elsewhere.proves()
                && input.column().fields().size() == 1) {
            return Optional.empty();
        }
        boolean isProven = needsHelp && !context.isForeign() && elsewhere.proves();
        boolean isFamiliar = needsHelp
                && !isProven
                && (context.isAnonymous()
                        || fit == PropertyMatcher.Fit.PART
                        || (rule != null && !context.namesProperty()))
                && !context.isForeign()
                && new DefaultReading(input.column(), learner.profile(id), Shapes.NONE).hasFamiliarValues();
        // A label that only resembles the property may be a narrower one, as "urban population" is.
        if (rule == null && needsHelp && !isProven && !isFamiliar && (context.nearness() == 0 || context.isForeign())) {
            return Optional.empty();
        }
        FieldFeatures features = isProven
                ? new FieldFeatures().provenElsewhere()
                : isFamiliar
                        ? new FieldFeatures().familiar()
                        : new FieldFeatures().label(fit).near(rule == null ? context.nearness() : 0);
        double prior = features.declared(input.statistics().label() instanceof Key.Term)
                .guessed(input.isGuess())
                .foreign(context.isForeign())
                .priorPrecision(weights);
        features.refutedElsewhere(!needsHelp && elsewhere.refutes())
                .counts(input.statistics().counts(id));
        if (weights.logOdds(features.values()) <= context.least()
                || input.column().fields().isEmpty()) {
            return Optional.empty();
        }
        PropertyProfile profile = learner.profile(id);
        Optional<Reading> found = rule != null
                ? Optional.of(withShapes(rule, input, id))
                : new DefaultReading(
                                input.column(),
                                profile,
                                rules.shapes(input.statistics().label(), id))
                        .find(rules.unitOf(id));
        return found.map(reading -> {
            double belief = input.statistics()
                    .counts(id)
                    .precision()
                    .smoothed(elsewhere.precision().smoothed(features.belief(weights)));
            FieldMapping mapping = rule != null
                    ? new FieldMapping(
                            profile,
                            rule.id(),
                            reading,
                            FieldMapping.Confidence.of(
                                    rule.counts(), elsewhere.precision().smoothed(prior)))
                    : new FieldMapping(
                            profile,
                            Rule.idOf(input.statistics().label(), reading),
                            reading,
                            new FieldMapping.Confidence(belief, belief));
            SortedMap<String, Double> values = features.reading(reading).values();
            return new Option(index, mapping, fit, Optional.ofNullable(rule), values, weights.logOdds(values));
        });
    }

    /** A rule with few examples of its own takes the shapes of its label's everywhere, which include its own. */
    private Reading withShapes(Rule rule, Input input, String property) {
        boolean borrows = !input.statistics().hasEnoughExamples()
                && input.statistics().equals(input.pooled())
                && !rule.counts().isUnusual();
        return borrows && rule.reading() instanceof Reading.Figures figures && figures.pick() == ValueParser.Pick.WHOLE
                ? figures.with(rules.shapes(input.statistics().label(), property))
                : rule.reading();
    }

    /** With no example to tell, "Range" is rather the mountain range than a synonym of "region". */
    private Map<String, PropertyMatcher.Fit> fitsOf(LabelFits.Named named) {
        String narrower = named.narrower().orElse(null);
        return narrower != null && !used.contains(narrower) ? Map.of(narrower, PropertyMatcher.Fit.HEAD) : named.fits();
    }

    public LogisticModel weights() {
        return weights;
    }
}
