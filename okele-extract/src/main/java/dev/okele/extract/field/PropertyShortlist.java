package dev.okele.extract.field;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Sets;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Chooses the properties that a field is tried as. Those are all that an example has, unless it has very many numbers. Trying each
 * of those on each field would take the square of the time, and find many that are near by chance. Thread-safe.
 */
final class PropertyShortlist {
    private static final int MANY_NUMBERS = 100;
    private static final int NUMBERS_TRIED = 10;

    /** On either side of a stated number, so many known ones get a vote. */
    private static final int NEIGHBOURS = 2;

    private static final List<ValueParser.Pick> PICKS = List.of(ValueParser.Pick.FIRST, ValueParser.Pick.SECOND);

    /** An example's numbers in one unit, with their properties by amount, and one of those to read a field as. */
    private record Amounts(String anyProperty, NavigableMap<Double, List<String>> properties) {}

    /** An example's properties: those that are always tried, and the others by their unit. */
    private record Known(List<String> usual, Collection<Amounts> numbers) {}

    private final Schema schema;
    private final Function<String, PropertyProfile> profiles;
    private final Map<Entity, Known> byExample = new MapMaker().weakKeys().makeMap();
    private final Supplier<ListMultimap<String, String>> byName = Suppliers.memoize(this::indexNames);

    PropertyShortlist(Schema schema, Function<String, PropertyProfile> profiles) {
        this.schema = schema;
        this.profiles = profiles;
    }

    /** By property id, the first samples whose examples have it. */
    Map<String, List<Sample>> samplesByProperty(List<Sample> samples, int limit) {
        List<Known> known = new ArrayList<>();
        Map<String, Double> votes = new TreeMap<>();
        for (Sample sample : samples) {
            Known own = byExample.computeIfAbsent(sample.entity(), this::index);
            known.add(own);
            for (Amounts amounts : known.size() <= limit ? own.numbers() : List.<Amounts>of()) {
                nearest(sample, amounts).forEach((id, nearness) -> votes.merge(id, nearness, Double::sum));
            }
        }
        Set<String> chosen = new HashSet<>();
        if (known.stream().anyMatch(own -> !own.numbers().isEmpty())) {
            chosen.addAll(byName.get().get(Names.key(samples.get(0).heading().name())));
            Comparator<Map.Entry<String, Double>> mostFirst =
                    Map.Entry.<String, Double>comparingByValue().reversed();
            votes.entrySet().stream().sorted(mostFirst).limit(NUMBERS_TRIED).forEach(vote -> chosen.add(vote.getKey()));
        }
        Map<String, List<Sample>> byProperty = new HashMap<>();
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            Known own = known.get(i);
            for (String id : own.numbers().isEmpty()
                    ? own.usual()
                    : Sets.union(
                            Set.copyOf(own.usual()),
                            Sets.intersection(chosen, sample.entity().properties()))) {
                List<Sample> users = byProperty.computeIfAbsent(id, unused -> new ArrayList<>());
                if (users.size() < limit) {
                    users.add(sample);
                }
            }
        }
        return byProperty;
    }

    /** From 0 to 1, how near each of the nearest known numbers is to the sample's, under any conversion. */
    private Map<String, Double> nearest(Sample sample, Amounts amounts) {
        PropertyProfile profile = profiles.apply(amounts.anyProperty());
        Set<Quantity> written = new HashSet<>();
        for (ValueParser.Pick pick : PICKS) {
            for (DecimalMark mark : DecimalMark.values()) {
                sample.number(pick, Reading.Mark.of(mark), profile)
                        .flatMap(sample.heading()::applyTo)
                        .ifPresent(written::add);
            }
        }
        Map<String, Double> nearness = new HashMap<>();
        for (Quantity number : written) {
            for (Conversion conversion : profile.conversionsFrom(number.unit())) {
                double amount = conversion.of(0)
                        + (conversion.of(1) - conversion.of(0))
                                * number.amount().doubleValue();
                for (Map.Entry<Double, List<String>> other : Iterables.concat(
                        Iterables.limit(
                                amounts.properties().tailMap(amount, true).entrySet(), NEIGHBOURS),
                        Iterables.limit(
                                amounts.properties()
                                        .headMap(amount, false)
                                        .descendingMap()
                                        .entrySet(),
                                NEIGHBOURS))) {
                    double gap = amount == other.getKey()
                            ? 0
                            : Math.abs(amount / other.getKey() - 1) / KnownValues.NEAR_NUMBER;
                    if (gap < 1) {
                        other.getValue().forEach(id -> nearness.merge(id, 1 - gap, Math::max));
                    }
                }
            }
        }
        return nearness;
    }

    private Known index(Entity example) {
        List<Property> all = example.properties().stream()
                .flatMap(id -> schema.find(id).stream())
                .toList();
        boolean hasMany = all.stream()
                        .filter(property -> property.kind() == Value.Kind.QUANTITY)
                        .count()
                > MANY_NUMBERS;
        List<String> usual = new ArrayList<>();
        Map<Unit, Amounts> byUnit = new LinkedHashMap<>();
        for (Property property : all) {
            if (!hasMany || property.kind() != Value.Kind.QUANTITY) {
                usual.add(property.id());
                continue;
            }
            Amounts amounts =
                    byUnit.computeIfAbsent(property.unit(), unused -> new Amounts(property.id(), new TreeMap<>()));
            for (Value value : example.values(property.id())) {
                if (property.conform(value).orElse(value) instanceof Quantity number) {
                    amounts.properties()
                            .computeIfAbsent(number.amount().doubleValue(), unused -> new ArrayList<>())
                            .add(property.id());
                }
            }
        }
        return new Known(usual, byUnit.values());
    }

    private ListMultimap<String, String> indexNames() {
        ImmutableListMultimap.Builder<String, String> index = ImmutableListMultimap.builder();
        schema.properties()
                .forEach(property ->
                        property.names().forEach(name -> index.put(Names.key(Brackets.without(name)), property.id())));
        return index.build();
    }
}
