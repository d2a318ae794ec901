package dev.okele.extract.match;

import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.field.ValueFinder;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds whether a page as a whole bears an entity's name or id, and what speaks for its being about that entity. */
final class TopicCandidates {
    private final KnownEntities known;
    private final PageFacts facts;
    private final TopicNameFinder names;
    private final StatedKinds kinds;
    private final ClassVocabulary vocabulary;

    TopicCandidates(Training training, KnownEntities known, ClassVocabulary vocabulary) {
        this.known = known;
        this.vocabulary = vocabulary;
        facts = new PageFacts(training.kb(), training.schema());
        names = new TopicNameFinder(training.kb(), known);
        kinds = new StatedKinds(training, known);
    }

    Optional<TopicName> name(Page page, SiteProfile site, Subject subject) {
        return names.find(page, site, subject, vocabulary.of(subject.entity));
    }

    Optional<RecordCandidate> find(Page page, SiteProfile site, Subject subject) {
        Optional<TopicName> own = name(page, site, subject);
        if (own.isEmpty() && identify(page, own, subject) != KnownIdentifiers.Verdict.SAME) {
            return Optional.empty();
        }
        Function<Subject, Optional<TopicName>> named =
                other -> other.entity.id().equals(subject.entity.id()) ? own : name(page, site, other);
        return Optional.of(new RecordCandidate(
                page.content().topic(),
                own.map(TopicName::name).orElse(""),
                other -> features(page, site, named.apply(other), other, true),
                // Mostly nothing on the page could change the answer, and searching it is slow.
                Optional.of(other -> features(page, site, named.apply(other), other, false))));
    }

    /** Unless it {@code searches} the page, neither the class nor any fact is taken to be stated. */
    private RecordFeatures features(
            Page page, SiteProfile site, Optional<TopicName> topic, Subject subject, boolean searches) {
        KnownIdentifiers.Verdict byId = identify(page, topic, subject);
        if (topic.isEmpty() && byId != KnownIdentifiers.Verdict.SAME) {
            return new RecordFeatures(NameMatcher.Likeness.OTHER);
        }
        RecordFeatures features = byId.addTo(
                        new RecordFeatures(topic.map(TopicName::likeness).orElse(NameMatcher.Likeness.SAME)))
                .with(RecordFeatures.NAME_ABSENT, topic.isEmpty())
                .with(RecordFeatures.ERROR_PAGE, topic.isEmpty() && TopicNameFinder.reportsError(page))
                .with(
                        Deviation.LACKS_FIELDS.feature,
                        site.usual().lacksFields(page) ? site.usual().surprise(Deviation.LACKS_FIELDS) : 0);
        topic.flatMap(TopicName::wrapping).ifPresent(wrapping -> features.withWrapping(wrapping, site.usual()));
        features.with(
                Deviation.IN_FIELD.feature, topic.filter(TopicName::isListed).isPresent());
        topic.ifPresent(name -> name.objections().forEach(objection -> features.with(objection, true)));
        Optional<String> ofClass = topic.filter(unused -> !subject.types.isEmpty())
                .flatMap(name -> ofClass(page, site, name, subject, searches));
        features.with(
                        RecordFeatures.FOREIGN_NAME,
                        topic.filter(name -> subject.isForeignWord(
                                        name.name(), page.content().language()))
                                .isPresent())
                .with(
                        RecordFeatures.OTHER_YEAR,
                        topic.filter(name -> isOfOtherYear(page, name, subject)).isPresent());
        ofClass.ifPresent(feature -> features.with(feature, true));
        // That a site has few namesakes is no help to a page that looks like one.
        boolean isRelated = features.get(RecordFeatures.LONGER_NAME) > 0
                || topic.stream().flatMap(name -> name.deviations().stream()).anyMatch(site.usual()::isSuspect);
        boolean isSuspect = isRelated
                || features.likeness() == NameMatcher.Likeness.DOUBTFUL
                || topic.filter(name -> name.objections().isEmpty()).isEmpty()
                || features.get(RecordFeatures.OTHER_CLASS)
                                + features.get(RecordFeatures.QUALIFIER_NAMES_OTHER_KIND)
                                + features.get(RecordFeatures.FOREIGN_NAME)
                                + features.get(RecordFeatures.OTHER_YEAR)
                        > 0;
        features.with(
                RecordFeatures.SITE_PRIOR,
                isSuspect
                        ? 0
                        : LogisticModel.logit(SiteProfile.USUAL_NAMESAKE_RATE)
                                - LogisticModel.logit(site.namesakeRate()));
        // The pages of related things share an entity's facts.
        double evidence = searches
                ? PageFacts.evidence(facts.on(page, subject.entity), site.rates())
                : facts.leastEvidence(subject.entity, site.rates());
        features.withPageFacts(isRelated ? Math.min(0, evidence) : evidence);
        return isSuspect
                ? features
                : features.withRarity(topic.orElseThrow().name(), known.bearersOfLabel(subject.entity));
    }

    /** An address with the entity's name over a page with another has been redirected, and a home page is a maker's. */
    private static KnownIdentifiers.Verdict identify(Page page, Optional<TopicName> topic, Subject subject) {
        KnownIdentifiers identifiers = subject.identifiers.get();
        KnownIdentifiers.Verdict verdict = identifiers.of(page, true);
        boolean isMisleading = verdict == KnownIdentifiers.Verdict.SAME
                && topic.map(name -> name.objections().contains(RecordFeatures.HEADING_DIFFERS))
                        .orElseGet(() -> subject.names.compare(NameKeys.inAddress(page.url()))
                                        != NameMatcher.Likeness.OTHER
                                || PageAddress.of(page.url())
                                        .filter(address -> address.steps().isEmpty())
                                        .isPresent());
        KnownIdentifiers.Verdict own = isMisleading ? identifiers.of(page, false) : verdict;
        return own == KnownIdentifiers.Verdict.NONE && topic.isPresent() ? identifiers.ofMentions(page) : own;
    }

    private Optional<String> ofClass(Page page, SiteProfile site, TopicName topic, Subject subject, boolean searches) {
        Predicate<String> isFamiliar = vocabulary.of(subject.entity);
        Optional<String> byQualifier = kinds.ofQualifier(page, topic, subject, isFamiliar);
        if (byQualifier.isPresent()) {
            return byQualifier;
        }
        if (!site.types().isEmpty() && Collections.disjoint(site.types(), subject.types)) {
            return Optional.of(RecordFeatures.OTHER_CLASS);
        }
        Optional<String> byStatement = kinds.ofStatement(page, topic, subject, isFamiliar);
        if (byStatement.isPresent()) {
            return byStatement;
        }
        // A variant is of the same class, and an accessory's page names it.
        if (topic.deviations().stream().anyMatch(Deviation::suggestsAnother)) {
            return Optional.empty();
        }
        boolean isNamed = topic.wrapping().filter(Wrapping::namesClass).isPresent()
                || (searches
                        && subject.classWords.stream()
                                .anyMatch(word ->
                                        !ValueFinder.on(page).ofName(word).isEmpty()));
        return Optional.of(RecordFeatures.CLASS_NAMED).filter(unused -> isNamed);
    }

    /** Whether the year in the heading is none of the entity's, or the year in its name is none of the page's. */
    private static boolean isOfOtherYear(Page page, TopicName topic, Subject subject) {
        List<Integer> named = NameMatcher.years(Names.words(Brackets.inside(subject.entity.label())));
        List<Integer> headed = NameMatcher.years(Names.words(topic.qualifier()));
        if (named.isEmpty() == headed.isEmpty()) {
            return false;
        }
        List<Integer> own = named.isEmpty() ? NameMatcher.years(subject.factWords.get()) : named;
        List<Integer> stated = headed.isEmpty()
                        && page.content().topic().fields().stream()
                                .anyMatch(field -> !NameMatcher.years(List.of(field.text()))
                                        .isEmpty())
                ? NameMatcher.years(Names.words(page.content().text()))
                : headed;
        // A heading's year that is one of several known dates may be another event's.
        return own.size() == 1
                && !stated.isEmpty()
                && stated.stream().noneMatch(year -> Math.abs(year - own.get(0)) <= 1);
    }
}
