package dev.okele.extract.match;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.field.ValueFinder;
import dev.okele.extract.name.NameMatcher;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds whether a page as a whole bears an entity's name, and what speaks for its being about that entity. */
final class TopicCandidates {
    private final KnowledgeBase kb;
    private final PageFacts facts;

    /** The nouns for the classes that the examples have, or link to. */
    private final Set<String> classWords;

    TopicCandidates(Training training, KnownEntities known) {
        kb = training.kb();
        facts = new PageFacts(kb, training.schema());
        classWords = Stream.concat(
                        known.classWords().stream(),
                        training.schema().properties().stream()
                                .flatMap(property -> property.ranges().stream())
                                .flatMap(known::headWord))
                .collect(Collectors.toUnmodifiableSet());
    }

    Optional<RecordCandidate> find(Page page, SiteProfile site, Subject subject) {
        return topicName(page, site, subject)
                .map(name -> new RecordCandidate(
                        page.content().topic(),
                        name,
                        entity -> features(
                                        page,
                                        site,
                                        name,
                                        entity,
                                        word -> !ValueFinder.on(page)
                                                .ofName(word)
                                                .isEmpty())
                                .withPageFacts(facts.evidence(page, entity.entity, site.rates())),
                        // Mostly nothing on the page could change the answer, and searching it is slow.
                        Optional.of(entity -> features(page, site, name, entity, word -> false)
                                .withPageFacts(facts.leastEvidence(entity.entity, site.rates())))));
    }

    private RecordFeatures features(
            Page page, SiteProfile site, String name, Subject subject, Predicate<String> isOnPage) {
        RecordFeatures features = new RecordFeatures(subject.names.compare(name));
        Optional<String> ofClass =
                subject.types.isEmpty() ? Optional.empty() : ofClass(page, site, name, subject, isOnPage);
        ofClass.ifPresent(feature -> features.with(feature, true));
        // That a site has few namesakes is no help to a page that looks like one.
        boolean isSuspect = features.likeness() == NameMatcher.Likeness.DOUBTFUL
                || features.get(RecordFeatures.OTHER_CLASS) + features.get(RecordFeatures.BORROWED_TITLE) > 0;
        return features.with(
                RecordFeatures.SITE_PRIOR,
                isSuspect
                        ? 0
                        : LogisticModel.logit(SiteProfile.USUAL_NAMESAKE_RATE)
                                - LogisticModel.logit(site.namesakeRate()));
    }

    private Optional<String> ofClass(
            Page page, SiteProfile site, String name, Subject subject, Predicate<String> isOnPage) {
        List<String> qualifier = Names.words(Brackets.inside(name));
        if (!Collections.disjoint(qualifier, subject.classWords)) {
            return Optional.of(RecordFeatures.QUALIFIER_NAMES_CLASS);
        }
        if (!Collections.disjoint(qualifier, classWords)
                || (!site.types().isEmpty() && Collections.disjoint(site.types(), subject.types))) {
            return Optional.of(RecordFeatures.OTHER_CLASS);
        }
        if (Iterables.any(subject.classWords, isOnPage::test)) {
            return Optional.of(RecordFeatures.CLASS_NAMED);
        }
        // The knowledge base need not have a class of films for "(1999 film)" to count against a peak.
        String kind = qualifier.isEmpty() ? "" : qualifier.get(qualifier.size() - 1);
        Language language = page.content().language();
        boolean isBorrowed = language.words(WordList.BORROWED_TITLES).contains(kind)
                && !subject.classWords.contains("thing")
                && subject.names.compare(name) != NameMatcher.Likeness.SAME
                && subject.classWords.stream().noneMatch(word -> language.isSynonym(word, kind));
        return Optional.of(RecordFeatures.BORROWED_TITLE).filter(unused -> isBorrowed);
    }

    /**
     * The page's spelling of the entity's name, if that is its topic. Titles get copied from page to page and file names
     * misspelt, so the slots vote.
     */
    private Optional<String> topicName(Page page, SiteProfile site, Subject subject) {
        Map<String, String> inFavour = new LinkedHashMap<>();
        Map<String, String> others = new LinkedHashMap<>();
        for (Slot slot : site.slots()) {
            slot.read(page)
                    .ifPresent(text -> (subject.names.compare(text) == NameMatcher.Likeness.OTHER ? others : inFavour)
                            .putIfAbsent(slot.place(), text));
        }
        if (inFavour.isEmpty()) {
            return Optional.empty();
        }
        others.entrySet()
                .removeIf(other -> inFavour.containsKey(other.getKey())
                        || !site.namesAnother(other.getValue(), subject.entity, inFavour.keySet(), kb));
        String trusted = site.slots().stream()
                .map(Slot::place)
                .filter(place -> inFavour.containsKey(place) || others.containsKey(place))
                .findFirst()
                .orElseThrow();
        boolean wins =
                inFavour.size() == others.size() ? inFavour.containsKey(trusted) : inFavour.size() > others.size();
        // The longest spelling has the qualifier, if any has.
        return wins ? inFavour.values().stream().max(Comparator.comparingInt(String::length)) : Optional.empty();
    }
}
