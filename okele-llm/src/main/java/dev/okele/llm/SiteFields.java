package dev.okele.llm;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Preview;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Names;
import dev.okele.extract.table.KeyedFields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of one site, as the pages of some entities show them, and what the other extractors made of each. */
final class SiteFields {
    private static final int EXAMPLES_READ = 60;
    private static final int VALUES_SHOWN = 3;
    private static final int LONGEST_VALUE = 80;
    private static final int MOST_KEYS = 120;
    private static final int CONTROL_KEYS = 6;

    /** Where a site has so many entities, a key that only one has is no part of its layout. */
    private static final int ENOUGH_FOR_LAYOUT = 5;

    /** A key on one entity's page, with the properties that were read from it. */
    record Sighting(Entity entity, Page page, KeyedFields.Entry entry, Set<String> readAs) {}

    /** One key, with a sighting for each entity. */
    record SiteKey(List<Sighting> sightings) {
        KeyedFields.Entry first() {
            return sightings.get(0).entry();
        }

        boolean isUnread() {
            return sightings.stream().allMatch(sighting -> sighting.readAs().isEmpty());
        }

        /** The one property that it gave for most entities. */
        Optional<String> placedAs() {
            Multiset<String> counts = HashMultiset.create();
            sightings.forEach(sighting -> counts.addAll(sighting.readAs()));
            return counts.elementSet().size() == 1 && 2 * counts.size() > sightings.size()
                    ? Optional.of(counts.iterator().next())
                    : Optional.empty();
        }

        FieldQuestion.Shown shown() {
            return new FieldQuestion.Shown(
                    first().label(),
                    sightings.stream()
                            .map(sighting -> Chat.shortened(
                                    sighting.entry().fields().get(0).text().replace("\n", "; "), LONGEST_VALUE))
                            .filter(value -> !Chat.addressesModel(value))
                            .distinct()
                            .limit(VALUES_SHOWN)
                            .toList());
        }
    }

    private record Seen(List<Sighting> sightings, SetMultimap<String, String> readBySite) {}

    private final String site;
    private final Set<Entity> entities = new LinkedHashSet<>();
    private final Multiset<String> read = HashMultiset.create();
    private final Map<Key, Map<String, Sighting>> sightings = new LinkedHashMap<>();

    private SiteFields(String site) {
        this.site = site;
    }

    /** Each site that the sample or the examples have a page on, the one with most entities first. */
    static List<SiteFields> of(Preview preview) {
        Training training = preview.training();
        Function<Entity, List<Claim>> others = preview.others().apply(training);
        KeyedFields keyed = new KeyedFields(training);
        Map<String, SiteFields> sites = new TreeMap<>();
        training.workers()
                .forEach(
                        Stream.concat(training.examples().stream().limit(EXAMPLES_READ), preview.sample().stream())
                                .distinct()
                                .toList(),
                        entity -> see(entity, training.regions().apply(entity), others.apply(entity), keyed),
                        seen -> {
                            seen.sightings()
                                    .forEach(sighting -> sites.computeIfAbsent(
                                                    sighting.page().site(), SiteFields::new)
                                            .add(sighting));
                            seen.readBySite()
                                    .asMap()
                                    .forEach((site, ids) -> sites.computeIfAbsent(site, SiteFields::new)
                                            .read
                                            .addAll(ids));
                        });
        return sites.values().stream()
                .sorted(Comparator.comparingInt(site -> -site.entities.size()))
                .toList();
    }

    private static Seen see(Entity entity, List<Region> regions, List<Claim> claims, KeyedFields keyed) {
        List<Claim> sure = claims.stream()
                .filter(claim -> claim.confidence() > 0.5 && claim.evidence().isPresent())
                .toList();
        Set<String> names = entity.names().stream().map(Names::key).collect(Collectors.toSet());
        List<Sighting> sightings = new ArrayList<>();
        for (Region region : regions) {
            List<Claim> onPage = sure.stream()
                    .filter(claim -> claim.evidence()
                            .orElseThrow()
                            .url()
                            .equals(region.page().url()))
                    .toList();
            for (KeyedFields.Entry entry : keyed.of(region, entity)) {
                if (!names.contains(Names.key(entry.fields().get(0).text())) && !Chat.addressesModel(entry.label())) {
                    sightings.add(new Sighting(
                            entity,
                            region.page(),
                            entry,
                            onPage.stream()
                                    .filter(claim -> entry.fields().stream()
                                            .anyMatch(claim.evidence().orElseThrow()::isIn))
                                    .map(Claim::property)
                                    .collect(Collectors.toSet())));
                }
            }
        }
        SetMultimap<String, String> bySite = HashMultimap.create();
        sure.forEach(claim -> bySite.put(Sites.of(claim.evidence().orElseThrow().url()), claim.property()));
        return new Seen(sightings, bySite);
    }

    private void add(Sighting sighting) {
        entities.add(sighting.entity());
        sightings
                .computeIfAbsent(sighting.entry().key(), unused -> new LinkedHashMap<>())
                .putIfAbsent(sighting.entity().id(), sighting);
    }

    String site() {
        return site;
    }

    /** The properties that its entities may have, and that nothing reads here for most of them. */
    List<Property> openProperties(Training training) {
        Set<String> placed = keys().flatMap(key -> key.placedAs().stream()).collect(Collectors.toSet());
        return WantedProperty.likelyOf(entities, training).stream()
                .filter(property -> 2 * read.count(property.id()) <= entities.size() && !placed.contains(property.id()))
                .limit(WantedProperty.MOST)
                .toList();
    }

    List<SiteKey> unreadKeys() {
        return keys().filter(key -> key.isUnread() && !key.shown().values().isEmpty())
                .limit(MOST_KEYS)
                .toList();
    }

    /** Keys whose property the library knows, and by which an answer can be checked. */
    List<SiteKey> controlKeys() {
        return keys().filter(key -> key.placedAs().isPresent())
                .limit(CONTROL_KEYS)
                .toList();
    }

    /** The commonest first. */
    private Stream<SiteKey> keys() {
        return sightings.values().stream()
                .filter(own -> own.size() > 1 || entities.size() < ENOUGH_FOR_LAYOUT)
                .map(own -> new SiteKey(List.copyOf(own.values())))
                .sorted(Comparator.comparingInt(key -> -key.sightings().size()));
    }
}
