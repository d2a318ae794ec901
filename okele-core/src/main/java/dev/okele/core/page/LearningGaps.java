package dev.okele.core.page;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What failed while a model learned.
 *
 * @param failures each query or page that failed, with its cause
 * @param unmeasured the sites of which too little was read to tell what they state, and how reliably
 */
public record LearningGaps(List<String> failures, Outage unmeasured) {
    /** Stands for the sites that a search would have shown, where it failed both while learning and now. */
    private static final String UNSEEN_SITE = "unseen.invalid";

    public LearningGaps {
        failures = List.copyOf(failures);
    }

    /** Those of some sites that were left unmeasured, given the ones that the model has a record of. */
    public Set<String> among(Collection<String> sites, Set<String> known) {
        return sites.stream()
                .filter(site -> unmeasured.sites().contains(site) || (unmeasured.isAnySite() && !known.contains(site)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The unmeasured sites that bear on an entity: those that fail for it, and those that have a page about it. */
    public Set<String> concerning(Outage outage, Collection<String> sitesWithPages, Set<String> known) {
        Stream<String> hidden = outage.isAnySite()
                ? Stream.concat(unmeasured.sites().stream(), Stream.of(UNSEEN_SITE))
                : Stream.empty();
        return among(
                Stream.concat(hidden, Stream.concat(outage.sites().stream(), sitesWithPages.stream()))
                        .toList(),
                known);
    }

    /** A failure for each unmeasured site among those that have a page about an entity. */
    public List<String> failuresAmong(Collection<String> sitesWithPages, Set<String> known) {
        return among(sitesWithPages, known).stream()
                .map(site -> site + ": its pages could not be fetched while the model learned; learn again")
                .toList();
    }

    /** Gathers the gaps as the examples' pages are searched for. Thread-safe. */
    public static final class Recorder {
        /** A site's page about one example would have taught nothing. */
        private static final int FEWEST_MISSED = 2;

        /** A site that was read for this many examples is measured, whatever else of it failed. */
        private static final int ENOUGH_READ = 5;

        private final Set<String> failures = new TreeSet<>();
        private final Map<String, Outage> outages = new HashMap<>();
        private final Map<String, Set<String>> sitesRead = new HashMap<>();

        /** Notes one search. An example may be searched for several times. */
        public synchronized void add(String example, List<String> failed, Outage outage, List<Region> regions) {
            failures.addAll(failed);
            outages.merge(example, outage, Outage::plus);
            sitesRead.put(
                    example,
                    regions.stream()
                            .map(Region::page)
                            .filter(page -> !page.isSnippet())
                            .map(Page::site)
                            .collect(Collectors.toSet()));
        }

        /** Notes a failure that hid no page. */
        public synchronized void add(String failure) {
            failures.add(failure);
        }

        /** The sites that served a page about an example. */
        public synchronized Set<String> sitesRead() {
            return sitesRead.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
        }

        public synchronized LearningGaps gaps() {
            Multiset<String> read = HashMultiset.create();
            Multiset<String> missed = HashMultiset.create();
            sitesRead.forEach((example, sites) -> {
                read.addAll(sites);
                missed.addAll(Sets.difference(
                        outages.getOrDefault(example, Outage.NONE).sites(), sites));
            });
            long unsearched =
                    outages.values().stream().filter(Outage::isAnySite).count();
            return new LearningGaps(
                    List.copyOf(failures),
                    new Outage(
                            Sets.filter(
                                    missed.elementSet(),
                                    site -> missed.count(site) >= FEWEST_MISSED
                                            && read.count(site) < Math.min(ENOUGH_READ, missed.count(site))),
                            2 * unsearched > outages.size()));
        }
    }
}
