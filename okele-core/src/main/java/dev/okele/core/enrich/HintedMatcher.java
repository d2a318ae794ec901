package dev.okele.core.enrich;

import com.google.common.collect.Iterables;
import dev.okele.core.explain.Reason;
import dev.okele.core.hint.Hints;
import dev.okele.core.hint.PageHint;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Region;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A page matcher that gives way to the user's hints. */
record HintedMatcher(PageMatcher.Model learned, List<PageHint> hints) implements PageMatcher.Model {
    static PageMatcher.Model of(PageMatcher.Model learned, Hints hints) {
        return hints.pages().isEmpty() ? learned : new HintedMatcher(learned, hints.pages());
    }

    /** The model that a codec can save. */
    static PageMatcher.Model unwrap(PageMatcher.Model model) {
        return model instanceof HintedMatcher hinted ? hinted.learned : model;
    }

    /** A page that is one entity's is no other's, unless a hint says that too. */
    private Optional<Boolean> verdict(Page page, Entity entity) {
        List<PageHint> ofPage = hints.stream().filter(hint -> hint.isFor(page)).toList();
        return ofPage.stream()
                .filter(hint -> hint.entity().equals(entity.id()))
                .map(PageHint::isTrue)
                .findFirst()
                .or(() -> ofPage.stream()
                        .filter(PageHint::isTrue)
                        .map(others -> false)
                        .findFirst());
    }

    @Override
    public List<PageMatcher.Match> match(Page page, Collection<Entity> candidates) {
        return candidates.stream()
                .flatMap(entity -> verdict(page, entity)
                        .map(isAbout -> {
                            List<PageRecord> records =
                                    new ArrayList<>(List.of(page.content().topic()));
                            learned.match(page, List.of(entity)).stream()
                                    .filter(match -> match.region().isWholePage())
                                    .forEach(match -> Iterables.addAll(
                                            records,
                                            Iterables.filter(match.region().matched(), PageRecord.Item.class)));
                            return Stream.of(new PageMatcher.Match(
                                    entity,
                                    records.size() == 1 ? Region.wholePage(page) : Region.of(page, records),
                                    !isAbout));
                        })
                        .orElseGet(() -> learned.match(page, List.of(entity)).stream()))
                .toList();
    }

    @Override
    public List<PageMatcher.Match> resolve(Entity entity, List<PageMatcher.Match> matches) {
        Map<Boolean, List<PageMatcher.Match>> byHint = matches.stream()
                .collect(Collectors.partitioningBy(
                        match -> verdict(match.region().page(), entity).isPresent()));
        return Stream.concat(
                        byHint.getOrDefault(true, List.of()).stream(),
                        learned.resolve(entity, byHint.getOrDefault(false, List.of())).stream())
                .sorted(Comparator.comparing(match -> match.region().page().url()))
                .toList();
    }

    @Override
    public List<Reason> explain(Page page, Entity entity) {
        return verdict(page, entity)
                .map(isAbout -> List.of(Reason.of("a hint says so")))
                .orElseGet(() -> learned.explain(page, entity));
    }

    @Override
    public boolean hasCommonName(Entity entity) {
        return learned.hasCommonName(entity);
    }

    /** The search also takes in the pages that hints give the entity. */
    static PageFinder.Found find(PageFinder finder, Entity entity, Hints hints) {
        return finder.find(entity, hints.query(entity));
    }
}
