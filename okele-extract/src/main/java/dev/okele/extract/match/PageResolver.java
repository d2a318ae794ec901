package dev.okele.extract.match;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.page.Page;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Names;
import dev.okele.extract.name.NameMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Holds the pages that were each taken for an entity against one another. Where two are about different things, the one that
 * the evidence clearly picks stays, or neither, so that their facts are never blended. Immutable and thread-safe.
 */
record PageResolver(
        RecordMatcher records, SiteProfiler.Profiles profiles, PageComparison comparison, LogisticModel weights) {
    /** So many of the likeliest pages are compared with every other. */
    private static final int MAX_COMPARED = 40;

    /** The lead in log odds by which one thing is picked: odds of four to one. */
    private static final double LEAD = Math.log(4);

    /** How two pages stand to each other. */
    private enum Relation {
        ALIKE,
        /** Their fields contradict one another. */
        AT_ODDS,
        /** Their headings say that they are two things. */
        NAMED_APART
    }

    /** A page that was taken for the entity. Each part is worked out when it is first needed. */
    private record Contender(
            PageMatcher.Match match,
            Optional<TopicName> topic,
            Supplier<PageComparison.Description> description,
            Supplier<RecordFeatures> features) {
        Page page() {
            return match.region().page();
        }

        String qualifier() {
            return topic.map(TopicName::qualifier).orElse("");
        }

        List<Integer> years() {
            return qualifier().isEmpty() ? List.of() : NameMatcher.years(Names.words(qualifier()));
        }

        Set<Deviation> deviations() {
            return topic.map(TopicName::deviations).orElse(Set.of());
        }

        boolean isSure() {
            return match.region().probability() >= RecordMatcher.SURE;
        }
    }

    List<PageMatcher.Match> resolve(Entity entity, List<PageMatcher.Match> matches) {
        List<PageMatcher.Match> topics = matches.stream()
                .filter(match -> !match.isNamesake()
                        && match.region().isWholePage()
                        && match.region()
                                .records()
                                .contains(match.region().page().content().topic()))
                .sorted(Comparator.comparingDouble(match -> -match.region().probability()))
                .toList();
        long rejected = matches.stream()
                .filter(match -> match.isNamesake()
                        && match.region().isWholePage()
                        && match.region().probability() < SiteProfile.USUAL_NAMESAKE_RATE)
                .count();
        if (topics.isEmpty() || topics.size() + rejected < 2) {
            return matches;
        }
        Map<Page, Double> probabilities = probabilities(
                topics.stream().map(match -> contender(match, entity)).toList(), rejected);
        return matches.stream()
                .map(match -> {
                    double probability = Math.min(
                            match.region().probability(),
                            probabilities.getOrDefault(match.region().page(), 1.0));
                    return match.isNamesake() || probability == match.region().probability()
                            ? match
                            : new PageMatcher.Match(
                                    entity, match.region().withProbability(probability), 2 * probability <= 1);
                })
                .toList();
    }

    /** For each page that the others cast doubt on. {@code rejected} more bear the name and are something else. */
    private Map<Page, Double> probabilities(List<Contender> all, long rejected) {
        List<Contender> leading = all.subList(0, Math.min(all.size(), MAX_COMPARED));
        Map<Page, Double> logOdds = new HashMap<>();
        ToDoubleFunction<Contender> support =
                one -> logOdds.computeIfAbsent(one.page(), unused -> logOdds(one, leading));
        Map<Page, Double> probabilities = new HashMap<>();
        List<Contender> namedApart = new ArrayList<>();
        for (Contender one : all) {
            ListMultimap<Relation, Contender> related = Multimaps.index(
                    leading, other -> one.page().equals(other.page()) ? Relation.ALIKE : relation(one, other));
            Stream.concat(related.get(Relation.AT_ODDS).stream(), related.get(Relation.NAMED_APART).stream())
                    .mapToDouble(support)
                    .max()
                    .ifPresent(rival -> {
                        double own = support.applyAsDouble(one);
                        probabilities.put(one.page(), own - rival < LEAD ? 0 : RecordMatcher.probability(own, rival));
                    });
            if (related.containsKey(Relation.NAMED_APART)) {
                namedApart.add(one);
            }
        }
        // Where headings show two things and nothing picks one, a page that shows neither may be about either.
        boolean isUndecided = !namedApart.isEmpty()
                && namedApart.stream().allMatch(one -> probabilities.getOrDefault(one.page(), 0.0) == 0);
        // A site with few namesakes vouches for its page, unless the two are so alike that only a year tells them
        // apart.
        boolean isDated =
                isUndecided && namedApart.stream().noneMatch(one -> one.years().isEmpty());
        long others = rejected + Collections.frequency(probabilities.values(), 0.0);
        for (Contender one : all) {
            if (others > 0
                    && !probabilities.containsKey(one.page())
                    && (isDated || !one.isSure())
                    && !one.features().get().isConfirmed()) {
                probabilities.put(
                        one.page(),
                        isDated || (isUndecided && !profiles.of(one.page()).isLearned())
                                ? 0
                                : weights.probability(one.features()
                                        .get()
                                        .with(RecordFeatures.CRAWL_NAMESAKES, RecordFeatures.commonness(others + 1))
                                        .values()));
            }
        }
        return probabilities;
    }

    private Contender contender(PageMatcher.Match match, Entity entity) {
        Page page = match.region().page();
        SiteProfile site = profiles.of(page);
        return new Contender(
                match,
                records.topicName(page, site, entity),
                Suppliers.memoize(() -> comparison.describe(match.region(), site)),
                Suppliers.memoize(() -> records.topicFeatures(match.region(), site, entity)));
    }

    private Relation relation(Contender one, Contender other) {
        boolean isOneSite = one.page().site().equals(other.page().site());
        List<Integer> years = one.years();
        List<Integer> otherYears = other.years();
        // Sources date one thing a year apart, but a site does not.
        boolean areYearsApart = !years.isEmpty()
                && !otherYears.isEmpty()
                && Math.abs(years.get(0) - otherYears.get(0)) > (isOneSite ? 0 : 1);
        if (!isOneSite && !areYearsApart && one.isSure() && other.isSure()) {
            return Relation.ALIKE;
        }
        double evidence =
                comparison.evidence(one.description().get(), other.description().get());
        boolean isConfirmed = evidence > RecordFeatures.ONE_FACT;
        if (areYearsApart
                ? evidence <= 2 * RecordFeatures.ONE_FACT
                : isOneSite && !isConfirmed && !NameMatcher.qualifiersAgree(one.qualifier(), other.qualifier())) {
            return Relation.NAMED_APART;
        }
        if (isOneSite) {
            // A site that has the plain name on one page means something else by a name with more to it.
            return evidence < 0
                            || (!isConfirmed
                                    && one.deviations().isEmpty()
                                            != other.deviations().isEmpty()
                                    && !(one.isSure() && other.isSure()))
                    ? Relation.AT_ODDS
                    : Relation.ALIKE;
        }
        // One value that two sites differ on is for fusion to settle.
        double prior = LogisticModel.logit(
                one.match().region().probability() * other.match().region().probability());
        return evidence + Math.max(prior, RecordFeatures.ONE_FACT) < 0 ? Relation.AT_ODDS : Relation.ALIKE;
    }

    /** Its own evidence, and that of each other site's page that is surely the entity's and states the same. */
    private double logOdds(Contender one, List<Contender> leading) {
        long witnesses = leading.stream()
                .filter(other -> !other.page().site().equals(one.page().site())
                        && (one.qualifier().isEmpty() || other.features().get().isConfirmed())
                        && comparison.evidence(
                                        one.description().get(),
                                        other.description().get())
                                > RecordFeatures.ONE_FACT)
                .map(other -> other.page().site())
                .distinct()
                .count();
        // A page with a qualifier says itself that there are namesakes, however few its site has.
        return weights.logOdds(Maps.filterKeys(
                        one.features().get().values(),
                        feature -> one.qualifier().isEmpty() || !feature.equals(RecordFeatures.SITE_PRIOR)))
                + RecordFeatures.ONE_FACT * witnesses;
    }
}
