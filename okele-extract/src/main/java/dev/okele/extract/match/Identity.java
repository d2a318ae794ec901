package dev.okele.extract.match;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.value.Names;
import dev.okele.extract.read.Occurrences;
import dev.okele.extract.read.Spellings;
import dev.okele.extract.read.Thesaurus;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether a page that bears an entity's name is about that entity, or about a namesake. */
final class Identity {
    /** The log odds that one strong hint is worth: about as much as a distinctive known fact, at 20 to 1. */
    private static final double HINT = 3;

    /** What encyclopedias name in brackets after a title that is borrowed from something else. */
    private static final Set<String> NAMED_AFTER = Set.of(
            "film",
            "album",
            "song",
            "novel",
            "play",
            "opera",
            "musical",
            "series",
            "magazine",
            "game",
            "band",
            "ship",
            "horse",
            "surname",
            "disambiguation");

    private final KnowledgeBase kb;
    private final KnownFacts facts;
    private final Set<String> taughtTypes;
    private final Set<String> classWords;
    private final ConcurrentMap<String, Optional<String>> headWords = new ConcurrentHashMap<>();

    Identity(Training training) {
        kb = training.kb();
        facts = new KnownFacts(kb, training.schema());
        taughtTypes = training.examples().stream()
                .flatMap(entity -> entity.types().stream())
                .collect(Collectors.toUnmodifiableSet());
        classWords = Stream.concat(
                        taughtTypes.stream(),
                        training.schema().properties().stream().flatMap(property -> property.ranges().stream()))
                .flatMap(this::headWord)
                .collect(Collectors.toUnmodifiableSet());
    }

    boolean holds(Page page, SiteProfile site, String name, Entity entity) {
        double unknownNamesake = Math.log(site.namesakeRate() / (1 - site.namesakeRate()));
        Iterable<Entity> rivals = () -> Stream.of(name, Spellings.withoutBrackets(name), entity.label())
                .distinct()
                .flatMap(spelling -> kb.named(spelling).stream())
                .filter(rival -> !rival.id().equals(entity.id()) && Likeness.of(name, rival) != Likeness.OTHER)
                .filter(rival -> !isStubOf(entity, rival))
                .iterator();
        // Mostly nothing on the page could change the answer, and searching it is slow.
        if (Iterables.isEmpty(rivals) && leastEvidence(site, name, entity) > unknownNamesake) {
            return true;
        }
        double own = evidence(page, site, name, entity);
        return own > unknownNamesake && Iterables.all(rivals, rival -> own > evidence(page, site, name, rival) + 0.5);
    }

    /**
     * A bare name with no facts, of no class or of one that has no examples, is there only as some fact's value. It is
     * no rival to an entity of a class that the knowledge base describes.
     */
    private boolean isStubOf(Entity entity, Entity rival) {
        return rival.facts().isEmpty()
                && Collections.disjoint(rival.types(), taughtTypes)
                && !Collections.disjoint(entity.types(), taughtTypes);
    }

    private double evidence(Page page, SiteProfile site, String name, Entity entity) {
        return ofName(site, name, entity)
                + ofClass(
                        site,
                        name,
                        entity,
                        word -> !Occurrences.on(page).ofName(word).isEmpty())
                + facts.evidence(page, entity, site.rates());
    }

    /** That of a page which has nothing but the name. */
    private double leastEvidence(SiteProfile site, String name, Entity entity) {
        return ofName(site, name, entity)
                + ofClass(site, name, entity, word -> false)
                + facts.leastEvidence(entity, site.rates());
    }

    private static double ofName(SiteProfile site, String name, Entity entity) {
        return switch (Likeness.of(name, entity)) {
            case SAME -> 0;
            case NEAR -> -1;
            // Only a known fact makes up for it.
            case QUALIFIED, OTHER -> Math.log(site.namesakeRate()) - 0.5;
        };
    }

    private double ofClass(SiteProfile site, String name, Entity entity, Predicate<String> isOnPage) {
        if (entity.types().isEmpty()) {
            return 0;
        }
        Set<String> types = kb.allTypes(entity);
        Set<String> ownWords = types.stream().flatMap(this::headWord).collect(Collectors.toSet());
        List<String> qualifier = Names.words(Spellings.inBrackets(name));
        if (!Collections.disjoint(qualifier, ownWords)) {
            return HINT;
        }
        boolean otherClass = !Collections.disjoint(qualifier, classWords);
        boolean otherSite = !site.types().isEmpty() && Collections.disjoint(site.types(), types);
        if (otherClass || otherSite) {
            return Math.log(site.namesakeRate()) - HINT;
        }
        if (Iterables.any(ownWords, isOnPage::test)) {
            return 1;
        }
        // The knowledge base need not have a class of films for "(1999 film)" to count against a peak.
        String kind = qualifier.isEmpty() ? "" : qualifier.get(qualifier.size() - 1);
        boolean isBorrowed = NAMED_AFTER.contains(kind)
                && !ownWords.contains("thing")
                && Likeness.of(name, entity) != Likeness.SAME
                && Collections.disjoint(Thesaurus.synonyms(kind), ownWords);
        return isBorrowed ? Math.log(site.namesakeRate()) : 0;
    }

    /** "element" for a class {@code ChemicalElement}. */
    private Stream<String> headWord(String type) {
        return headWords
                .computeIfAbsent(
                        type, unused -> Optional.ofNullable(Iterables.getLast(Names.words(kb.className(type)), null)))
                .stream();
    }
}
