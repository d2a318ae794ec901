package dev.okele.extract.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.okele.core.learn.PriorWeights;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import dev.okele.extract.field.PropertyMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Learns the {@link Roles} from the given triples of a vertical's sample. It reads no label of theirs. Not thread-safe. */
final class RoleLearner {
    private static final int FOLDS = 10;

    /** So that one subject with a long list neither outweighs the others nor takes long. */
    private static final int TRIPLES_PER_ITEM = 30;

    /** The log odds from which the triples are taken to have settled a place, for it or against it. */
    private static final double SETTLED = 2;

    /** Those from which a place is so surely two predicates' that they are wordings of one. */
    private static final double SHARED = 4;

    /** One subject's triples with one predicate. */
    private record Item(
            String predicate,
            ObjectType type,
            RoleEstimator.Observation observation,
            Map<String, PropertyMatcher.Fit> fits) {}

    private final Vertical vertical;
    private final Map<PropertyMatcher.Fit, Double> priors =
            Maps.toMap(List.of(PropertyMatcher.Fit.values()), fit -> fit.logOdds(PriorWeights.fitted()));
    private final Map<String, PredicateSample> predicates = new TreeMap<>();
    private final SetMultimap<String, String> wordings = HashMultimap.create();

    RoleLearner(Vertical vertical) {
        this.vertical = vertical;
    }

    Roles learn() {
        List<Question> sample = vertical.sample();
        List<PageMatches> matches = vertical.workers().map(sample, question -> PageMatches.of(question, vertical));
        Map<String, List<Key>> templates = TemplateFields.propose(sample, matches);
        SetMultimap<String, String> phrasesByCue = recurringPhrases(sample, matches);
        vertical.workers()
                .forEach(
                        sample,
                        question -> observe(question, templates, phrasesByCue),
                        items -> items.forEach(this::add));
        findWordings();

        List<String> subjects =
                sample.stream().map(question -> question.entity().id()).toList();
        List<Set<String>> heldOut = new ArrayList<>(List.of(Set.of()));
        Map<String, Integer> tableBySubject = new TreeMap<>();
        for (CrossFitting.Fold<String> fold : CrossFitting.deal(subjects, subject -> subject, FOLDS)) {
            fold.heldOut().forEach(subject -> tableBySubject.put(subject, heldOut.size()));
            heldOut.add(Set.copyOf(fold.heldOut()));
        }
        return new Roles(vertical.workers().map(heldOut, this::tableWithout), tableBySubject, templates);
    }

    /** The keys of the phrases that lead to a given object of several subjects, by their cue. */
    private static SetMultimap<String, String> recurringPhrases(List<Question> sample, List<PageMatches> matches) {
        Map<List<String>, Integer> firstSubject = new HashMap<>();
        SetMultimap<String, String> recurring = HashMultimap.create();
        for (int i = 0; i < sample.size(); i++) {
            for (ObjectMention mention : matches.get(i).mentions()) {
                if (sample.get(i).given().contains(mention.triple())
                        && mention.phrase().isPresent()
                        && !mention.isOutsideProse()) {
                    GoverningPhrase phrase = mention.phrase().get();
                    Integer first =
                            firstSubject.putIfAbsent(List.of(mention.triple().predicate(), phrase.key()), i);
                    if (first != null && first != i) {
                        recurring.put(phrase.cue(), phrase.key());
                    }
                }
            }
        }
        return recurring;
    }

    private List<Item> observe(
            Question question, Map<String, List<Key>> templates, SetMultimap<String, String> phrasesByCue) {
        PageMatches matches = PageMatches.of(question, vertical);
        List<FieldMatch> fields = matches.fieldsWith(templates).stream()
                .filter(field -> field.relevance() == PageRelevance.ABOUT)
                .toList();
        Set<String> phrases = new HashSet<>();
        question.pages().stream()
                .filter(question::isAbout)
                .flatMap(page -> PageSentences.of(page).all().stream())
                .forEach(sentence -> sentence.words().all().stream()
                        .filter(phrasesByCue::containsKey)
                        .forEach(cue -> phrases.addAll(phrasesByCue.get(cue))));

        SetMultimap<Triple, String> hits = HashMultimap.create();
        fields.forEach(field -> field.named().stream()
                .filter(named -> named.fit().teaches)
                .forEach(named -> hits.put(named.triple(), field.field().key())));
        matches.mentions()
                .forEach(mention -> mention.phrase()
                        .filter(phrase ->
                                phrases.contains(phrase.key()) && !mention.isOutsideProse() && mention.mayBeOfSubject())
                        .ifPresent(phrase -> hits.put(mention.triple(), phrase.key())));

        List<Item> items = new ArrayList<>();
        Multimaps.asMap(Multimaps.index(question.given(), Triple::predicate)).forEach((predicate, triples) -> {
            ObjectType type = matches.objects().type(predicate);
            List<Set<String>> ofTriples =
                    triples.stream().limit(TRIPLES_PER_ITEM).map(hits::get).toList();
            Map<String, Integer> places = new HashMap<>();
            Map<String, PropertyMatcher.Fit> fits = new HashMap<>();
            phrases.forEach(phrase -> places.put(phrase, 1));
            for (FieldMatch match : fields) {
                RecordField field = match.field();
                int count = matches.objects().valuesFor(predicate, field).size();
                if (!field.key().isEmpty()
                        && (count > 0 || ofTriples.stream().anyMatch(keys -> keys.contains(field.key())))) {
                    places.merge(field.key(), Math.max(1, count), Math::max);
                    PropertyMatcher.Fit fit = matches.predicates().fit(field, predicate, type);
                    if (fit.isAtLeast(PropertyMatcher.Fit.PART)) {
                        fits.merge(field.key(), fit, Comparators::min);
                    }
                }
            }
            ofTriples.forEach(keys -> keys.forEach(key -> fits.putIfAbsent(key, PropertyMatcher.Fit.NONE)));
            items.add(new Item(
                    predicate,
                    type,
                    new RoleEstimator.Observation(question.entity().id(), places, ofTriples),
                    fits));
        });
        return items;
    }

    private void add(Item item) {
        PredicateSample predicate = predicates.computeIfAbsent(item.predicate(), unused -> new PredicateSample());
        predicate.observations.add(item.observation());
        predicate.types.add(item.type());
        item.fits().forEach((key, fit) -> predicate.fits.merge(key, fit, Comparators::min));
    }

    /** Only predicates with a word in common are compared, so that the time does not grow with the square of their number. */
    private void findWordings() {
        PredicateMatcher matcher = PredicateMatcher.of(vertical);
        SetMultimap<String, String> byStart = HashMultimap.create();
        predicates.forEach((name, predicate) -> matcher.wordStarts(name).forEach(start -> {
            byStart.get(start).stream()
                    .filter(other -> areAlike(name, other) && matcher.areWordings(name, other, predicate.type()))
                    .forEach(other -> wordings.put(name, other));
            byStart.put(start, name);
        }));
    }

    private boolean areAlike(String first, String second) {
        return get(first).type().isLike(get(second).type());
    }

    /** Each predicate alone, and then together with its other wordings: those with its words, or with its best place. */
    private Roles.Table tableWithout(Set<String> subjects) {
        Map<String, Map<String, Role>> alone =
                new TreeMap<>(Maps.toMap(predicates.keySet(), name -> estimate(List.of(name), subjects, Set.of())));
        SetMultimap<String, String> foreign = foreignPlaces(alone, subjects);
        foreign.keySet().forEach(name -> alone.put(name, estimate(List.of(name), subjects, foreign.get(name))));
        Map<String, List<String>> groups = new HashMap<>();
        SetMultimap<String, String> byBestPlace = LinkedHashMultimap.create();
        alone.forEach((name, roles) -> {
            Optional<String> best = roles.entrySet().stream()
                    .filter(role -> role.getValue().logOdds() >= SHARED)
                    .max(Comparator.comparingDouble(role -> role.getValue().logOdds()))
                    .map(Map.Entry::getKey);
            groups.put(name, new ArrayList<>(List.of(name)));
            for (String other : Iterables.concat(
                    new TreeSet<>(wordings.get(name)),
                    best.map(byBestPlace::get).orElse(Set.of()))) {
                List<String> own = requireNonNull(groups.get(name));
                List<String> theirs = requireNonNull(groups.get(other));
                if (!theirs.contains(name)
                        && areAlike(name, other)
                        && own.stream()
                                .allMatch(one -> theirs.stream()
                                        .noneMatch(another -> lacksPlaceOf(one, another, alone, subjects)
                                                || lacksPlaceOf(another, one, alone, subjects)))) {
                    theirs.addAll(own);
                    own.forEach(member -> groups.put(member, theirs));
                }
            }
            best.ifPresent(key -> byBestPlace.put(key, name));
        });
        Map<List<String>, Map<String, Role>> pooled = new HashMap<>();
        return new Roles.Table(Maps.toMap(predicates.keySet(), name -> {
            List<String> group = requireNonNull(groups.get(name));
            return group.size() == 1
                    ? requireNonNull(alone.get(name))
                    : pooled.computeIfAbsent(
                            group,
                            unused -> estimate(
                                    group,
                                    subjects,
                                    group.stream()
                                            .map(foreign::get)
                                            .reduce(Sets::intersection)
                                            .orElseThrow()));
        }));
    }

    /** Width and height share a field of dimensions, but each has a field of its own that is not the other's. */
    private boolean lacksPlaceOf(String name, String other, Map<String, Map<String, Role>> alone, Set<String> without) {
        Map<String, Role> own = requireNonNull(alone.get(name));
        return requireNonNull(alone.get(other)).entrySet().stream()
                .filter(place -> place.getValue().logOdds() >= SETTLED)
                .map(Map.Entry::getKey)
                .anyMatch(key -> own.containsKey(key)
                        ? own.get(key).logOdds() <= -SETTLED
                        : !GoverningPhrase.isKey(key) && get(name).avoids(key, without));
    }

    /**
     * For each predicate, the places that are another's. A language model often gives an owner for a builder, so the owners' field has some
     * of the builders. It is not theirs if a field that no other predicate has won has as many of the rest.
     */
    private SetMultimap<String, String> foreignPlaces(Map<String, Map<String, Role>> roles, Set<String> without) {
        Map<List<?>, Double> shares = new HashMap<>();
        SetMultimap<String, String> owners = HashMultimap.create();
        roles.forEach((name, places) -> places.forEach((key, role) -> {
            if (role.isEstablished()) {
                owners.put(key, name);
            }
        }));
        SetMultimap<String, String> foreign = HashMultimap.create();
        roles.forEach((name, places) -> {
            PredicateSample own = get(name);
            for (String key : Sets.filter(places.keySet(), place -> owners.containsKey(place) && !own.isNamed(place))) {
                double share = own.share(key, without);
                for (String owner : owners.get(key)) {
                    double theirs = shares.computeIfAbsent(
                            List.of(owner, key), unused -> get(owner).share(key, without));
                    if (theirs > share
                            && areAlike(name, owner)
                            && !wordings.containsEntry(name, owner)
                            && !wordings.containsEntry(owner, name)
                            && own.alternatives(key, without)
                                    .anyMatch(
                                            other -> owners.get(other).stream().allMatch(name::equals))) {
                        foreign.put(name, key);
                        break;
                    }
                }
            }
        });
        return foreign;
    }

    private Map<String, Role> estimate(List<String> names, Set<String> without, Set<String> foreign) {
        Map<String, PropertyMatcher.Fit> fits = new HashMap<>();
        names.forEach(name -> get(name).fits.forEach((key, fit) -> fits.merge(key, fit, Comparators::min)));
        fits.keySet().removeAll(foreign);
        return RoleEstimator.estimate(
                names.stream()
                        .flatMap(name -> get(name).observations.stream())
                        .filter(observation -> !without.contains(observation.subject()))
                        .toList(),
                fits,
                priors);
    }

    private PredicateSample get(String name) {
        return requireNonNull(predicates.get(name));
    }
}
