package dev.okele.core.verify;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.okele.core.Secrets;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.value.Names;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the {@link Question} for a subject: who it is, which objects to look for, and on which pages. */
record Questioner(
        KnowledgeBase kb, PageSource pages, PageMatcher.Model matcher, Map<String, List<String>> commonObjects) {
    private static final Logger LOG = LoggerFactory.getLogger(Questioner.class);

    /** Shorter names lose their sense with a word less. */
    private static final int MIN_WORDS_TO_SHORTEN = 3;

    private static final int MAX_WORDS_TO_SHORTEN = 8;

    static Entity entity(String subject, KnowledgeBase kb) {
        return Vertical.resolve(subject, kb)
                .filter(stored -> !stored.names().isEmpty())
                .orElseGet(() -> Entity.builder(subject)
                        .label(Vertical.names(subject, kb).get(0))
                        .build());
    }

    Question ask(String subject, Entity entity, Collection<Triple> triples) {
        Map<String, Set<String>> objects = new TreeMap<>();
        triples.forEach(triple -> objects.computeIfAbsent(
                        triple.predicate(),
                        predicate -> new TreeSet<>(commonObjects.getOrDefault(predicate, List.of())))
                .add(triple.object()));
        // The predicates that were not asked show where a field or sentence belongs to another one.
        commonObjects.forEach((predicate, common) -> objects.putIfAbsent(predicate, new TreeSet<>(common)));
        List<Page> kept = new ArrayList<>();
        List<Region> regions = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        List<String> limits = new ArrayList<>();
        boolean isBudgetSpent = false;
        Outage outage;
        try {
            Candidates found = pages.search(withShorterNames(entity));
            failures.addAll(found.failures());
            limits.addAll(found.limits());
            isBudgetSpent = found.isBudgetSpent();
            outage = found.outage();
            for (Page page : ImmutableList.sortedCopyOf(Comparator.comparing(Page::url), found.pages())) {
                List<PageMatcher.Match> matches = matcher.match(page, List.of(entity));
                if (matches.isEmpty() || !matches.stream().allMatch(PageMatcher.Match::isNamesake)) {
                    kept.add(page);
                }
                matches.stream().filter(match -> !match.isNamesake()).forEach(match -> regions.add(match.region()));
            }
        } catch (UncheckedIOException failure) {
            outage = Outage.ANY_SITE;
            failures.add(Secrets.stripAll(
                    subject + ": " + Throwables.getRootCause(failure).getMessage()));
            LOG.warn("Failed: {}", failures.get(failures.size() - 1));
        }
        return new Question(
                subject,
                entity,
                Maps.transformValues(objects, List::copyOf),
                kept,
                regions,
                failures,
                isBudgetSpent,
                limits,
                outage);
    }

    Questioner withPages(PageSource others) {
        return new Questioner(kb, others, matcher, commonObjects);
    }

    /** The paper allows for small variations of a name, so the search is also for the name less any one word. */
    static Entity withShorterNames(Entity entity) {
        List<String> words = Names.words(entity.names().get(0));
        List<String> aliases = new ArrayList<>(entity.aliases());
        for (int i = 0;
                words.size() >= MIN_WORDS_TO_SHORTEN && words.size() <= MAX_WORDS_TO_SHORTEN && i < words.size();
                i++) {
            List<String> shorter = new ArrayList<>(words);
            shorter.remove(i);
            aliases.add(String.join(" ", shorter));
        }
        return new Entity(entity.id(), entity.label(), aliases, entity.types(), entity.facts());
    }
}
