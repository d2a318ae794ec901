package dev.okele.extract.match;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.value.Names;
import dev.okele.extract.field.SchemaOrg;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the items of a page that bear an entity's name or id, and what speaks for their being that entity. The page
 * itself, its reviews and its breadcrumbs bear the name too, and are left out. Immutable and thread-safe.
 */
record ItemCandidates(KnowledgeBase kb, KnownEntities known, ClassVocabulary vocabulary) {
    /** So many items of a page are searched for a wrapped name or a code. */
    private static final int MAX_SEARCHED = 200;

    private static final int LONGEST_NAME = 300;
    private static final Page.View<Index> MARKUP = page -> new Index(page.content(), false);
    private static final Page.View<Index> DATA = page -> new Index(page.content(), true);

    /** An entity's classes: their ids, the head nouns of their names, and the categories that it may be of. */
    private record Classes(Set<String> ids, Set<String> nouns, Set<TypeCategory> categories) {}

    /** The items of a page's markup, or of its plain data, by name and by id. Thread-safe. */
    private static final class Index {

        /** Those that are searched for a wrapped name or a code. */
        final List<PageRecord.Item> outer;

        final ListMultimap<String, PageRecord.Item> byName = ArrayListMultimap.create();
        final ListMultimap<String, PageRecord.Item> byId = ArrayListMultimap.create();

        /** Those that are not nested, and have no name or just the page's title. */
        final List<PageRecord.Item> unnamed = new ArrayList<>();

        final ConcurrentMap<PageRecord.Item, FieldFacts> facts = new ConcurrentHashMap<>();

        Index(PageContent page, boolean ofData) {
            List<PageRecord.Item> all = page.items().stream()
                    .filter(item -> item.identity().isPlainData() == ofData)
                    .toList();
            for (PageRecord.Item item : all) {
                List<String> names = item.identity().names();
                item.identity().ids().forEach(id -> byId.put(id, item));
                names.stream()
                        .filter(name -> name.length() <= LONGEST_NAME)
                        .map(NameKeys::bareKey)
                        .distinct()
                        .forEach(key -> byName.put(key, item));
                if (item.identity().rank() != PageRecord.Item.Rank.NESTED
                        && (names.isEmpty() || names.contains(page.title()))) {
                    unnamed.add(item);
                }
            }
            // A page's state may have its menus before its topic.
            outer = Stream.concat(
                            all.stream().limit(MAX_SEARCHED),
                            all.stream()
                                    .skip(MAX_SEARCHED)
                                    .filter(item -> ofData && item.identity().rank() == PageRecord.Item.Rank.MAIN)
                                    .limit(MAX_SEARCHED))
                    .filter(item -> item.identity().rank() != PageRecord.Item.Rank.NESTED
                            && !(ofData && item.identity().names().isEmpty()))
                    .toList();
        }
    }

    /** {@code isTopic} says that the page is known to be about the entity, so that an item of its class needs no name. */
    List<RecordCandidate> find(Page page, Subject subject, boolean isTopic) {
        if (page.content().items().isEmpty()) {
            return List.of();
        }
        return ImmutableList.copyOf(Iterables.concat(inMarkup(page, subject, isTopic), inData(page, subject, isTopic)));
    }

    private List<RecordCandidate> inMarkup(Page page, Subject subject, boolean isTopic) {
        Index index = page.view(MARKUP);
        List<RecordCandidate> found = named(page, index, subject, isTopic);
        if (!found.isEmpty() || !isTopic || index.unnamed.isEmpty()) {
            return found;
        }
        Classes classes = classesOf(subject.entity);
        return index.unnamed.stream()
                .filter(item -> mayBeEntity(item, classes)
                        && classFeature(item, classes).equals(Optional.of(RecordFeatures.CLASS_NAMED)))
                .map(item -> new RecordCandidate(item, "", entity -> features(page, item, entity, true)))
                .toList();
    }

    /** Data without a name, such as meta tags, goes with the topic, and speaks neither for it nor against it. */
    private List<RecordCandidate> inData(Page page, Subject subject, boolean isTopic) {
        Index index = page.view(DATA);
        return Stream.concat(
                        named(page, index, subject, isTopic).stream(),
                        index.unnamed.stream()
                                .filter(item ->
                                        isTopic && item.identity().names().isEmpty())
                                .map(item -> new RecordCandidate(
                                        item, "", entity -> new RecordFeatures(NameMatcher.Likeness.SAME))))
                .toList();
    }

    private List<RecordCandidate> named(Page page, Index index, Subject subject, boolean isTopic) {
        Set<PageRecord.Item> named =
                new LinkedHashSet<>(index.byId.asMap().getOrDefault(subject.entity.id(), List.of()));
        subject.entity
                .names()
                .forEach(name -> named.addAll(index.byName.asMap().getOrDefault(NameKeys.bareKey(name), List.of())));
        List<PageRecord.Item> outer = index.outer;
        if (subject.identifiers.get().hasOthers()) {
            outer.stream()
                    .filter(item -> subject.identifiers.get().of(page, item) == KnownIdentifiers.Verdict.SAME)
                    .forEach(named::add);
        }
        outer.stream()
                .filter(item ->
                        !named.contains(item) && wrapping(page, item, subject).isPresent())
                .forEach(named::add);
        if (named.isEmpty()) {
            return List.of();
        }
        Classes classes = classesOf(subject.entity);
        return named.stream()
                .filter(item -> mayBeEntity(item, classes))
                .map(item -> new RecordCandidate(
                        item,
                        item.identity().names().stream().findFirst().orElse(""),
                        entity -> features(page, item, entity, isTopic && isHeadline(page, item))))
                .toList();
    }

    /** Empty for an item of markup. For plain data, the script, document or tag that it stands in. */
    static String listOf(RecordCandidate candidate) {
        PageRecord.Item.Identity item = ((PageRecord.Item) candidate.record()).identity();
        int end = CharMatcher.anyOf(".[#")
                .indexIn(item.location(), Math.min(1, item.location().length()));
        return item.isPlainData()
                ? item.syntax() + " "
                        + (end < 0 ? item.location() : item.location().substring(0, end))
                : "";
    }

    /** Whether a record is a work of another kind that the page may be about: the book, where the entity is the film, or one with another id. */
    static boolean isOtherWork(PageRecord.Item item, RecordFeatures features) {
        Set<TypeCategory> categories = TypeCategory.of(item.identity().types());
        if (features.get(RecordFeatures.OTHER_ID) > 0) {
            return item.identity().rank() != PageRecord.Item.Rank.NESTED && !TypeCategory.isPartOfPage(categories);
        }
        return features.get(RecordFeatures.OTHER_CLASS) > 0
                && !features.isConfirmed()
                && item.identity().rank() != PageRecord.Item.Rank.NESTED
                && categories.size() == 1
                && TypeCategory.WORKS.containsAll(categories);
    }

    /** An entity may itself be an article or a web site. */
    private static boolean mayBeEntity(PageRecord.Item item, Classes classes) {
        Set<TypeCategory> categories = TypeCategory.of(item.identity().types());
        return (!TypeCategory.isPartOfPage(categories) || !Collections.disjoint(categories, classes.categories()))
                && item.fields().stream().anyMatch(field -> !field.key().equals(new Key.Term("name")));
    }

    /** Whether the item is called what the page is. */
    private static boolean isHeadline(Page page, PageRecord.Item item) {
        String heading = Names.key(page.content()
                .topicName(PageContent.HEADING)
                .orElse(page.content().title()));
        return item.identity().names().stream().anyMatch(name -> Names.key(name).equals(heading));
    }

    private Optional<Wrapping> wrapping(Page page, PageRecord.Item item, Subject subject) {
        return item.identity().names().stream()
                .filter(name -> name.length() <= LONGEST_NAME)
                .flatMap(name -> WrappingReader.read(
                        page,
                        subject.names.findIn(TopicNameFinder.tokens(page, name)),
                        false,
                        subject,
                        vocabulary.of(subject.entity))
                        .stream())
                .min(Wrapping.ORDER);
    }

    /** {@code isNamedByPage} says that the item stands for the page, whose name has been judged. */
    private RecordFeatures features(Page page, PageRecord.Item item, Subject subject, boolean isNamedByPage) {
        KnownIdentifiers.Verdict byId = subject.identifiers.get().of(page, item);
        NameMatcher.Likeness likeness = isNamedByPage || byId == KnownIdentifiers.Verdict.SAME
                ? NameMatcher.Likeness.SAME
                : item.identity().names().stream()
                        .map(subject.names::compare)
                        .min(Comparator.naturalOrder())
                        .orElse(NameMatcher.Likeness.OTHER);
        Optional<Wrapping> wrapping =
                likeness == NameMatcher.Likeness.OTHER ? wrapping(page, item, subject) : Optional.empty();
        RecordFeatures features = byId.addTo(
                        new RecordFeatures(wrapping.isPresent() ? NameMatcher.Likeness.SAME : likeness))
                .with(RecordFeatures.MAIN_ITEM, item.identity().rank() == PageRecord.Item.Rank.MAIN)
                .with(RecordFeatures.NESTED_ITEM, item.identity().rank() == PageRecord.Item.Rank.NESTED);
        classFeature(item, classesOf(subject.entity))
                .filter(feature -> feature.equals(RecordFeatures.OTHER_CLASS)
                        || wrapping.stream()
                                .flatMap(found -> found.deviations().stream())
                                .noneMatch(Deviation::suggestsAnother))
                .ifPresent(feature -> features.with(feature, true));
        if (byId == KnownIdentifiers.Verdict.SAME) {
            return features;
        }
        wrapping.ifPresent(found -> features.withWrapping(found, SiteHabits.UNKNOWN)
                .with(
                        RecordFeatures.LONGER_NAME,
                        new TopicNameFinder(kb, known).isInLongerName(found.name(), subject)));
        double facts = page.view(item.identity().isPlainData() ? DATA : MARKUP)
                .facts
                .computeIfAbsent(
                        item,
                        unused -> new FieldFacts(
                                page.content().values(), Lists.transform(item.fields(), Field::label), -1, List.of()))
                .evidence(item.fields(), subject);
        // A film shares many facts with its book, so they do not outweigh the class.
        boolean isRelated =
                wrapping.stream().flatMap(found -> found.deviations().stream()).anyMatch(SiteHabits.UNKNOWN::isSuspect);
        return features.withFieldFacts(
                        isRelated
                                ? Math.min(facts, 0)
                                : features.get(RecordFeatures.OTHER_CLASS) > 0 ? Math.min(facts, 1) : facts,
                        0)
                .withRarity(subject.entity.label(), known.bearersOfLabel(subject.entity));
    }

    private static Optional<String> classFeature(PageRecord.Item item, Classes classes) {
        List<String> types = item.identity().types();
        if (types.stream()
                .anyMatch(type -> classes.ids().contains(SchemaOrg.canonical(type))
                        || classes.nouns().contains(TypeCategory.head(Names.fromId(type))))) {
            return Optional.of(RecordFeatures.CLASS_NAMED);
        }
        Set<TypeCategory> categories = TypeCategory.of(types);
        if (categories.isEmpty() || classes.categories().isEmpty()) {
            return Optional.empty();
        }
        if (Collections.disjoint(categories, classes.categories())) {
            return Optional.of(RecordFeatures.OTHER_CLASS);
        }
        return Optional.of(RecordFeatures.CLASS_NAMED)
                .filter(unused -> !categories.equals(TypeCategory.WORKS)
                        && !classes.categories().equals(TypeCategory.WORKS));
    }

    /** The nearest classes that tell decide: a film is also a work, but that does not let it be a book. */
    private Classes classesOf(Entity entity) {
        Set<String> seen = new HashSet<>(entity.types());
        Set<TypeCategory> categories = EnumSet.noneOf(TypeCategory.class);
        for (List<String> level = List.copyOf(entity.types()); categories.isEmpty() && !level.isEmpty(); ) {
            List<Set<TypeCategory>> named = level.stream()
                    .map(type -> TypeCategory.named(kb.className(type)))
                    .toList();
            named.stream().filter(some -> !some.equals(TypeCategory.WORKS)).forEach(categories::addAll);
            if (categories.isEmpty() && named.contains(TypeCategory.WORKS)) {
                categories.addAll(TypeCategory.WORKS);
            }
            level = level.stream()
                    .flatMap(type -> kb.superclasses(type).stream())
                    .filter(seen::add)
                    .toList();
        }
        return new Classes(
                entity.types().stream().map(SchemaOrg::canonical).collect(Collectors.toSet()),
                entity.types().stream()
                        .map(type -> TypeCategory.head(kb.className(type)))
                        .filter(noun -> !noun.equals("thing"))
                        .collect(Collectors.toSet()),
                categories);
    }
}
