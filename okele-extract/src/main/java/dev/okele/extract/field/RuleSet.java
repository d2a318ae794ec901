package dev.okele.extract.field;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.store.Storable;
import dev.okele.core.value.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What the examples showed of the keys that pages offer, in each place, and pooled over all places. Immutable. */
public final class RuleSet implements Storable<RuleSet.Stored> {
    private static final int MAX_SAMPLES = 200;

    /** Sites use one label in different ways, so however large one is, it counts as only so many examples for others. */
    private static final int PLACE_WEIGHT = 5;

    /** The log likelihood ratio at which known values prove a label's meaning, or refute it. */
    private static final int CONVINCING = 8;

    /** A key on a site, or in one table of one of its pages, which {@code table} then names. */
    public record Place(String site, String table, Key key) {}

    /** A sample for learning, with the key under which it counts for other places, and its table's whole column. */
    public record Observation(Place place, Key label, Sample sample, Optional<Column> column) {}

    /** A set of examples, with what finds the observations on each one's pages. */
    public record Teaching(Training training, RuleLearner learner, Function<Entity, List<Observation>> observer) {}

    /** The stored form. */
    public record Stored(Map<Place, KeyStatistics> places) {}

    /** What other places showed of one label and property. */
    record Elsewhere(Hits same, Hits near, Proportion precision) {
        static final Elsewhere NONE = new Elsewhere(Hits.NONE, Hits.NONE, Proportion.NONE);

        static Elsewhere of(RuleCounts counts) {
            double tried = counts.same().tried();
            // One example is spent on choosing an unusual reading.
            Hits spent = counts.isUnusual() ? new Hits(1, 1, 0) : Hits.NONE;
            return new Elsewhere(
                    counts.same().minus(spent).cappedAt(2 * PLACE_WEIGHT),
                    counts.near().minus(spent).cappedAt(2 * PLACE_WEIGHT),
                    counts.precision().cappedAt((int) Math.min(PLACE_WEIGHT, tried)));
        }

        Elsewhere plus(Elsewhere other) {
            return new Elsewhere(same.plus(other.same), near.plus(other.near), precision.plus(other.precision));
        }

        Elsewhere minus(Elsewhere other) {
            return new Elsewhere(same.minus(other.same), near.minus(other.near), precision.minus(other.precision));
        }

        boolean proves() {
            return new RuleCounts(same, near, precision, Proportion.NONE, false).evidence(false) >= CONVINCING;
        }

        /** Whether most of its values were wrong. A list of keywords has the known value too, among many others. */
        boolean isMostlyWrong() {
            return 2 * precision.right() < precision.judged();
        }

        boolean refutes() {
            return 2 * near.evidence(true) <= -CONVINCING;
        }
    }

    private final Map<Place, KeyStatistics> places;
    private final Table<Key, String, Elsewhere> pooled = HashBasedTable.create();
    private final Table<Key, String, Shapes> shapes = HashBasedTable.create();
    private final SetMultimap<String, Unit> units = HashMultimap.create();

    private final SetMultimap<String, String> triedBySite = HashMultimap.create();

    public RuleSet(Stored stored) {
        places = ImmutableMap.copyOf(stored.places());
        places.forEach((place, statistics) -> triedBySite.putAll(
                place.site(),
                Maps.filterValues(statistics.tried(), count -> count >= KeyStatistics.ENOUGH)
                        .keySet()));
        for (KeyStatistics place : places.values()) {
            place.tried()
                    .keySet()
                    .forEach(
                            id -> pooled.row(place.label()).merge(id, Elsewhere.of(place.counts(id)), Elsewhere::plus));
        }
        ListMultimap<Map.Entry<Key, String>, Shapes> ofPlaces = ArrayListMultimap.create();
        for (KeyStatistics place : places.values()) {
            place.rules().forEach((id, rule) -> {
                // Under an unusual conversion, a leftover may be the unit.
                if (rule.reading() instanceof Reading.Figures figures
                        && !rule.counts().isUnusual()) {
                    ofPlaces.put(Map.entry(place.label(), id), figures.shapes());
                }
                if (rule.reading() instanceof Reading.Numbers numbers
                        && !numbers.conversion().target().isNone()
                        && (rule.counts().evidence(false) >= CONVINCING
                                || requireNonNull(pooled.get(place.label(), id)).proves()
                                // One amount that is the known one shows the currency, since no rate converts.
                                || (numbers.conversion().target().isMoney()
                                        && rule.counts().same().hits() > 0))) {
                    units.put(id, numbers.conversion().target());
                }
            });
        }
        Multimaps.asMap(ofPlaces).forEach((key, all) -> shapes.put(key.getKey(), key.getValue(), Shapes.sum(all)));
    }

    /**
     * Learns from what each example's pages offer, for trainings that differ only in their examples. An example counts once in a place.
     * A place is studied for all of them at once, so that its samples are parsed once.
     */
    public static List<RuleSet> learnEach(List<Teaching> teachings) {
        List<Map<Place, List<Observation>>> observed =
                teachings.stream().map(RuleSet::observe).toList();
        Set<Place> all = new LinkedHashSet<>();
        List<Map<Place, KeyStatistics>> learned = new ArrayList<>();
        for (Map<Place, List<Observation>> byPlace : observed) {
            all.addAll(byPlace.keySet());
            learned.add(new LinkedHashMap<>(Maps.transformValues(
                    byPlace, seen -> KeyStatistics.none(seen.get(0).label()))));
        }
        if (!all.isEmpty()) {
            Set<String> ofFirst =
                    Set.copyOf(Lists.transform(teachings.get(0).training().examples(), Entity::id));
            List<Boolean> folds = teachings.stream()
                    .map(teaching -> ofFirst.containsAll(
                            Lists.transform(teaching.training().examples(), Entity::id)))
                    .toList();
            teachings
                    .get(0)
                    .training()
                    .workers()
                    .forEach(
                            all,
                            place -> Map.entry(place, study(place, teachings, folds, observed)),
                            studied -> studied.getValue()
                                    .forEach((number, statistics) ->
                                            learned.get(number).put(studied.getKey(), statistics)));
        }
        return learned.stream().map(places -> new RuleSet(new Stored(places))).toList();
    }

    private static Map<Place, List<Observation>> observe(Teaching teaching) {
        Map<Place, List<Observation>> byPlace = new LinkedHashMap<>();
        teaching.training().workers().forEach(teaching.training().examples(), teaching.observer(), all -> {
            Set<Place> seen = new HashSet<>();
            for (Observation observation : all) {
                List<Observation> taken = byPlace.computeIfAbsent(observation.place(), unused -> new ArrayList<>());
                if (seen.add(observation.place()) && taken.size() < MAX_SAMPLES) {
                    taken.add(observation);
                }
            }
        });
        return byPlace;
    }

    /** By the number of each teaching that has the place. Its observations are then dropped, with all that was read from them. */
    private static Map<Integer, KeyStatistics> study(
            Place place, List<Teaching> teachings, List<Boolean> folds, List<Map<Place, List<Observation>>> observed) {
        Map<Integer, KeyStatistics> studied = new HashMap<>();
        Map<String, Sample> shared = new HashMap<>();
        Optional<Column> column = Optional.empty();
        for (int i = 0; i < teachings.size(); i++) {
            List<Observation> seen = observed.get(i).get(place);
            if (seen != null) {
                List<Sample> samples = new ArrayList<>();
                for (Observation observation : seen) {
                    samples.add(shared.merge(
                            observation.sample().entity().id(),
                            observation.sample(),
                            (known, own) -> known.isLike(own) ? known : own));
                }
                column = column.isPresent() ? column : seen.get(0).column();
                Key label = seen.get(0).label();
                KeyStatistics ofAll =
                        folds.get(i) && studied.containsKey(0) ? studied.get(0) : KeyStatistics.none(label);
                studied.put(i, teachings.get(i).learner().study(label, samples, column, ofAll));
                seen.clear();
            }
        }
        return studied;
    }

    @Override
    public Stored stored() {
        return new Stored(places);
    }

    public Optional<KeyStatistics> at(Place place) {
        return Optional.ofNullable(places.get(place));
    }

    /** Whether several examples with the property had a field on the site. */
    public boolean isTried(String site, String property) {
        return triedBySite.containsEntry(site, property);
    }

    /** A column with what was learned of it in its place, if anything. */
    public FieldMapper.Input input(Place place, Key label, Column column) {
        KeyStatistics learned = at(place).orElseGet(() -> KeyStatistics.none(label));
        return new FieldMapper.Input(column, learned, learned, false);
    }

    /** A line for each rule that known values have proved. */
    public List<Described.Note> describe(Function<Place, String> wording) {
        List<Described.Note> notes = new ArrayList<>();
        places.forEach((place, statistics) -> statistics.rules().forEach((id, rule) -> {
            Proportion precision = rule.counts().precision();
            if (rule.counts().evidence(false) >= CONVINCING
                    || requireNonNull(pooled.get(statistics.label(), id)).proves()) {
                notes.add(Described.Note.of(
                        place.site(),
                        id,
                        "precision of " + wording.apply(place),
                        precision.right() / Math.max(1, precision.judged())));
            }
        }));
        return notes;
    }

    /** By property id, what all places showed of a label. */
    Map<String, Elsewhere> everywhere(Key label) {
        return pooled.containsRow(label) ? pooled.row(label) : Map.of();
    }

    /** What all places showed of a label's shapes for a property. */
    Shapes shapes(Key label, String property) {
        return Objects.requireNonNullElse(shapes.get(label, property), Shapes.NONE);
    }

    /** The unit that a property's numbers turned out to be in, if all places agree on one. */
    Optional<Unit> unitOf(String property) {
        return Optional.of(units.asMap().getOrDefault(property, Set.of()))
                .filter(found -> found.size() == 1)
                .map(Iterables::getOnlyElement);
    }
}
