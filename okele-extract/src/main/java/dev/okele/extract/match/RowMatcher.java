package dev.okele.extract.match;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.Names;
import dev.okele.extract.grid.Cell;
import dev.okele.extract.grid.Listing;
import dev.okele.extract.grid.Roster;
import dev.okele.extract.grid.Rosters;
import dev.okele.extract.grid.Row;
import dev.okele.extract.grid.Tables;
import dev.okele.extract.read.PageLocale;
import dev.okele.extract.read.Spellings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds an entity's rows on a list page. A row counts only if its key cell names the entity, and neither its facts nor
 * the classes of the other rows show a namesake. Immutable and thread-safe.
 */
final class RowMatcher {
    /** The log odds that a row with an entity's name is about it, before anything else is seen. */
    private static final double PRIOR = 2;

    /** The log odds of a qualifier that the row bears out or belies: as much as a distinctive known fact. */
    private static final double HINT = 3;

    /** The lead in log odds that settles a choice between rows, or between entities of one name. */
    private static final double MARGIN = 0.5;

    /** A word is common in a class when this share of its examples' names have it, and at least five. */
    private static final double COMMON_SHARE = 0.08;

    private static final int COMMON_COUNT = 5;

    /** A part of a name that more rows have leads to none of them. */
    private static final int MAX_ROWS_PER_KEY = 30;

    private static final int ROWS_KEPT = 500_000;
    private static final Pattern YEAR = Pattern.compile("[12]\\d{3}");

    /** What is worked out once for a list. It must not hold the list, which is its weak key. */
    private static final class Prepared {
        final int keyColumn;
        final Map<String, List<Integer>> rowsByKey = new HashMap<>();

        /** Worked out when a row first names an entity. */
        private @Nullable RowFacts facts;

        Prepared(Listing listing, int keyColumn) {
            this.keyColumn = keyColumn;
            for (int row = 0; row < listing.rows().size(); row++) {
                for (String key : RowName.keys(keyOf(listing.rows().get(row), keyColumn))) {
                    rowsByKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(row);
                }
            }
        }

        synchronized RowFacts facts(Supplier<RowFacts> maker) {
            facts = facts == null ? maker.get() : facts;
            return facts;
        }
    }

    private record Candidate(Row row, RowName.Form form, double evidence) {}

    private final KnowledgeBase kb;
    private final Schema schema;
    private final Rosters rosters;
    private final ImmutableSetMultimap<String, String> commonWords;
    private final Cache<Listing, Optional<Prepared>> prepared = CacheBuilder.newBuilder()
            .weakKeys()
            .maximumWeight(ROWS_KEPT)
            .concurrencyLevel(1)
            .<Listing, Optional<Prepared>>weigher(
                    (listing, unused) -> listing.rows().size())
            .build();

    RowMatcher(Training training) {
        kb = training.kb();
        schema = training.schema();
        rosters = new Rosters(training);
        commonWords = commonWords(training.examples());
    }

    List<PageMatcher.Match> match(Page page, Entity entity) {
        List<Listing> listings = Tables.of(page).listings();
        if (listings.isEmpty()) {
            return List.of();
        }
        RowName name = nameOf(entity);
        List<String> keys = name.keys();
        List<PageMatcher.Match> matches = new ArrayList<>();
        for (Listing listing : listings) {
            prepared.asMap()
                    .computeIfAbsent(
                            listing, unused -> rosters.keyColumn(listing).map(column -> new Prepared(listing, column)))
                    .ifPresent(list ->
                            matches.addAll(choose(page, entity, candidates(page, listing, list, entity, name, keys))));
        }
        return matches;
    }

    private List<Candidate> candidates(
            Page page, Listing listing, Prepared list, Entity entity, RowName name, List<String> keys) {
        SortedSet<Integer> numbers = new TreeSet<>();
        for (String key : keys) {
            List<Integer> rows = list.rowsByKey.getOrDefault(key, List.of());
            if (rows.size() <= MAX_ROWS_PER_KEY || RowName.isWholeName(key)) {
                numbers.addAll(rows);
            }
        }
        List<Candidate> candidates = new ArrayList<>();
        for (int number : numbers) {
            Row row = listing.rows().get(number);
            RowName.Form form = name.formIn(keyOf(row, list.keyColumn), row);
            if (form != RowName.Form.OTHER) {
                RowFacts facts = list.facts(() -> new RowFacts(
                        listing, rosters.lookUp(listing, list.keyColumn), PageLocale.of(page), kb, schema));
                double own = evidence(listing, facts, number, entity, form);
                boolean holds = own > 0 && beatsRivals(listing, facts, number, entity, own);
                candidates.add(new Candidate(row, form, holds ? own : Double.NEGATIVE_INFINITY));
            }
        }
        return candidates;
    }

    /** Rows that are equally likely all count if they agree, as when a key cell spans them, and none does otherwise. */
    private static List<PageMatcher.Match> choose(Page page, Entity entity, List<Candidate> candidates) {
        if (candidates.isEmpty()) {
            return List.of();
        }
        double best = candidates.stream().mapToDouble(Candidate::evidence).max().orElse(0);
        List<Row> chosen = candidates.stream()
                .filter(candidate -> candidate.evidence() > 0 && candidate.evidence() > best - MARGIN)
                .map(Candidate::row)
                .toList();
        boolean isSettled = chosen.stream().allMatch(row -> areOfOneThing(chosen.get(0), row));
        List<PageMatcher.Match> matches = new ArrayList<>();
        for (Candidate candidate : candidates) {
            boolean counts = isSettled && chosen.contains(candidate.row());
            if (counts || candidate.form().evidence >= RowName.Form.NEAR.evidence) {
                matches.add(new PageMatcher.Match(
                        entity, new Region(page, candidate.row().path()), !counts));
            }
        }
        return matches;
    }

    private static boolean areOfOneThing(Row first, Row second) {
        int same = 0;
        int different = 0;
        for (int column = 0; column < first.cells().size(); column++) {
            Cell one = first.cells().get(column);
            Cell other = second.cells().get(column);
            if (!one.isBlank() && !other.isBlank()) {
                same += one.text().equals(other.text()) ? 1 : 0;
                different += one.text().equals(other.text()) ? 0 : 1;
            }
        }
        return same > different;
    }

    private boolean beatsRivals(Listing listing, RowFacts list, int number, Entity entity, double own) {
        Row row = listing.rows().get(number);
        String cell = keyOf(row, list.roster().keyColumn());
        return Stream.of(cell, Spellings.withoutBrackets(entity.label()))
                .distinct()
                .flatMap(spelling -> rosters.named(spelling).stream())
                .filter(rival -> !rival.id().equals(entity.id()))
                .allMatch(rival -> own
                        > MARGIN
                                + evidence(
                                        listing,
                                        list,
                                        number,
                                        rival,
                                        nameOf(rival).formIn(cell, row)));
    }

    /** The log odds that the row is about the entity. */
    private double evidence(Listing listing, RowFacts list, int number, Entity entity, RowName.Form form) {
        Row row = listing.rows().get(number);
        double facts = list.evidence(row, entity) + ofQualifiers(row, list.roster(), entity);
        // The right class does not make up for a wrong fact: most namesakes in a list are of its class.
        if (facts <= -PRIOR || (form == RowName.Form.DOUBTFUL && facts < PRIOR)) {
            return Double.NEGATIVE_INFINITY;
        }
        return PRIOR
                + form.evidence
                + facts
                + ofOtherRows(list.roster(), number, entity)
                + ofHeadings(listing, list.roster(), entity)
                + (list.isBelied() ? -2 * HINT : 0);
    }

    /** What the brackets of "The Ring (2002 film)" say, on the entity's side and on the cell's. */
    private double ofQualifiers(Row row, Roster roster, Entity entity) {
        Set<String> ownClasses = rosters.classWords(entity);
        String written = Spellings.inBrackets(keyOf(row, roster.keyColumn()));
        if (!ownClasses.isEmpty()
                && Rosters.mentions(written, rosters.classWords())
                && !Rosters.mentions(written, ownClasses)) {
            return -2 * HINT;
        }
        List<String> qualifier = Names.words(Spellings.inBrackets(entity.label())).stream()
                .filter(word -> !ownClasses.contains(word))
                .toList();
        if (qualifier.isEmpty()) {
            return 0;
        }
        Set<String> words = row.cells().stream()
                .flatMap(cell -> Names.words(cell.text()).stream())
                .collect(Collectors.toSet());
        List<Integer> years = years(qualifier);
        List<Integer> stated = years(words);
        if (words.containsAll(qualifier) || !Collections.disjoint(years, stated)) {
            return HINT;
        }
        boolean isOtherYear = !years.isEmpty()
                && !stated.isEmpty()
                && stated.stream().allMatch(year -> Math.abs(year - years.get(0)) > 1);
        return isOtherYear ? -HINT : 0;
    }

    private static List<Integer> years(Collection<String> words) {
        return words.stream()
                .filter(YEAR.asMatchPredicate())
                .map(Integer::valueOf)
                .toList();
    }

    private double ofOtherRows(Roster roster, int number, Entity entity) {
        int known = 0;
        int alike = 0;
        for (Map.Entry<Integer, List<Entity>> other : roster.known().entrySet()) {
            if (other.getKey() != number) {
                known++;
                alike += other.getValue().stream().anyMatch(named -> rosters.areAlike(named, entity)) ? 1 : 0;
            }
        }
        double share = (alike + 0.1) / (known + 0.2);
        if (share > 0.5) {
            return Math.min(1.5, 0.75 * alike) * share;
        }
        // In a long list, a few names are known from other classes by chance.
        return Math.log(2 * share) * Math.min(1, 5.0 * known / roster.sampled());
    }

    private double ofHeadings(Listing listing, Roster roster, Entity entity) {
        Set<String> own = rosters.classWords(entity);
        for (String text : List.of(listing.headings().get(roster.keyColumn()).name(), listing.title())) {
            if (Rosters.mentions(text, own)) {
                return 1;
            }
            if (!own.isEmpty() && Rosters.mentions(text, rosters.classWords())) {
                return -PRIOR - MARGIN;
            }
        }
        return 0;
    }

    private RowName nameOf(Entity entity) {
        Set<String> common = new HashSet<>(rosters.classWords(entity));
        entity.types().forEach(type -> common.addAll(commonWords.get(type)));
        return new RowName(entity, common);
    }

    private static String keyOf(Row row, int keyColumn) {
        return Rosters.nameIn(row.cells().get(keyColumn));
    }

    private static ImmutableSetMultimap<String, String> commonWords(List<Entity> examples) {
        Multiset<String> sizes = HashMultiset.create();
        Map<String, Multiset<String>> words = new TreeMap<>();
        for (Entity example : examples) {
            sizes.addAll(example.types());
            for (String type : example.types()) {
                words.computeIfAbsent(type, unused -> TreeMultiset.create())
                        .addAll(Set.copyOf(RowName.words(example.label())));
            }
        }
        ImmutableSetMultimap.Builder<String, String> common = ImmutableSetMultimap.builder();
        words.forEach((type, counts) -> counts.forEachEntry((word, count) -> {
            if (count >= Math.max(COMMON_COUNT, COMMON_SHARE * sizes.count(type))) {
                common.put(type, word);
            }
        }));
        return common.build();
    }
}
