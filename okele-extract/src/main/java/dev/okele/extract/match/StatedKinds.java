package dev.okele.extract.match;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.grammar.Kinship;
import dev.okele.extract.language.neutral.NeutralGrammar;
import dev.okele.extract.name.NameMatcher;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds what a page says that its topic is against an entity's class. Immutable and thread-safe. */
final class StatedKinds {
    /** How a noun of a definition is marked in a {@link ClassVocabulary}. */
    private static final String LEARNED = "is ";

    private static final Splitter CLAUSES = Splitter.onPattern("[,;:]|(?<=\\p{Ll}{2})\\.");
    private static final Page.View<List<List<String>>> OPENING = StatedKinds::opening;
    private static final int SENTENCES_READ = 3;
    private static final int LONGEST_SENTENCE = 300;
    private static final int MAX_WORDS = 6;

    private final KnowledgeBase kb;

    /** The nouns for the classes that the examples have, or link to. */
    private final Set<String> classWords;

    StatedKinds(Training training, KnownEntities known) {
        kb = training.kb();
        classWords = Stream.concat(
                        known.classWords().stream(),
                        training.schema().properties().stream()
                                .flatMap(property -> property.ranges().stream())
                                .flatMap(known::headWord))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** What a page that is about an example teaches of its class. */
    static Stream<String> learnedFrom(Page page, TopicName topic) {
        List<String> definition = definition(page, topic);
        return Stream.concat(
                        Names.words(topic.qualifier()).stream(),
                        definition.stream().skip(Math.max(0, definition.size() - 1)))
                .filter(Names::hasLetter)
                .map(word -> LEARNED + word);
    }

    /** The feature that a qualifier such as "(village)" gives, if any. */
    Optional<String> ofQualifier(Page page, TopicName topic, Subject subject, Predicate<String> isFamiliar) {
        return ofQualifier(page, topic.name(), topic.qualifier(), subject, isFamiliar);
    }

    /** The same, for any name with its qualifier. */
    Optional<String> ofQualifier(
            Page page, String name, String qualifier, Subject subject, Predicate<String> isFamiliar) {
        List<String> words = Names.words(qualifier);
        if (words.isEmpty()) {
            return Optional.empty();
        }
        if (namesClass(words, page, subject, word -> false)
                || subject.entity.names().contains(name)) {
            return Optional.of(RecordFeatures.QUALIFIER_NAMES_CLASS);
        }
        // What the examples have in brackets may be the class in the page's language, or just the site's name.
        if (namesClass(words, page, subject, isFamiliar)) {
            return Optional.of(RecordFeatures.CLASS_NAMED);
        }
        if (!Collections.disjoint(words, classWords)) {
            return Optional.of(RecordFeatures.OTHER_CLASS);
        }
        // A capital marks a place or a maker, which says nothing of the kind.
        String noun = words.get(words.size() - 1);
        if (!qualifier.contains(noun) || !Names.hasLetter(noun)) {
            return Optional.empty();
        }
        return switch (kinship(page.content().language(), words, subject)) {
            case SAME -> Optional.of(RecordFeatures.QUALIFIER_NAMES_CLASS);
            case OTHER, FAR ->
                Optional.of(
                        TypeCategory.named(String.join(" ", words)).isEmpty() && words.size() > 1
                                ? RecordFeatures.MAY_BE_OTHER
                                : RecordFeatures.QUALIFIER_NAMES_OTHER_KIND);
            case UNKNOWN -> Optional.empty();
        };
    }

    /** The feature that an opening sentence gives, or the type of an item of that name, if it is far from the class. */
    Optional<String> ofStatement(Page page, TopicName topic, Subject subject, Predicate<String> isFamiliar) {
        List<String> definition = definition(page, topic);
        if (definition.isEmpty()) {
            return Optional.of(RecordFeatures.SAID_TO_BE_OTHER)
                    .filter(unused -> hasOtherType(page, subject, isFamiliar));
        }
        if (namesClass(definition, page, subject, isFamiliar)) {
            return Optional.empty();
        }
        if (classWords.contains(definition.get(definition.size() - 1))) {
            return Optional.of(RecordFeatures.SAID_TO_BE_OTHER);
        }
        // A firm is called by its works or its product, and anything by a figure of speech: "a brewery", "a bargain".
        Set<TypeCategory> stated = TypeCategory.named(String.join(" ", definition));
        boolean isFirm = subject.entity.types().stream()
                .anyMatch(type -> TypeCategory.named(kb.className(type)).contains(TypeCategory.ORGANISATION));
        boolean isPlain = isFirm
                ? !Collections.disjoint(stated, TypeCategory.WORKS)
                : !stated.isEmpty()
                        || NeutralGrammar.unlessOwn(page.content().language()).kinship(definition, "person")
                                == Kinship.SAME;
        return Optional.of(isPlain ? RecordFeatures.SAID_TO_BE_OTHER : RecordFeatures.MAY_BE_OTHER)
                .filter(unused -> kinship(page.content().language(), definition, subject) == Kinship.FAR);
    }

    private boolean hasOtherType(Page page, Subject subject, Predicate<String> isFamiliar) {
        List<List<String>> types = page.content().items().stream()
                .map(PageRecord.Item::identity)
                .filter(item -> !item.isPlainData()
                        && item.rank() != PageRecord.Item.Rank.NESTED
                        && TypeCategory.isSpecific(TypeCategory.of(item.types()))
                        && item.names().stream()
                                .anyMatch(name -> subject.names.compare(name).isAtLeast(NameMatcher.Likeness.NEAR)))
                .flatMap(item -> item.types().stream())
                .map(type -> Names.words(Names.fromId(type)))
                .filter(words -> !words.isEmpty())
                .toList();
        return !types.isEmpty()
                && types.stream()
                        .allMatch(type -> !namesClass(type, page, subject, isFamiliar)
                                && kinship(Languages.usual(), type, subject) == Kinship.FAR);
    }

    private boolean namesClass(List<String> words, Page page, Subject subject, Predicate<String> isFamiliar) {
        return KnownEntities.mentions(
                        String.join(" ", words),
                        subject.classWords,
                        page.content().language())
                || words.stream().anyMatch(word -> isFamiliar.test(LEARNED + word))
                || subject.entity.types().stream()
                        .anyMatch(type -> !Collections.disjoint(Names.words(kb.className(type)), words));
    }

    /** The nearest that the noun is to any of the entity's own classes. */
    private Kinship kinship(Language language, List<String> words, Subject subject) {
        Set<TypeCategory> stated = TypeCategory.named(String.join(" ", words));
        return subject.entity.types().stream()
                .map(kb::className)
                .map(className -> {
                    Set<TypeCategory> own = TypeCategory.named(className);
                    Kinship kinship = NeutralGrammar.unlessOwn(language).kinship(words, TypeCategory.head(className));
                    boolean areListed = language.equals(Languages.usual()) && !stated.isEmpty() && !own.isEmpty();
                    return !areListed || kinship == Kinship.SAME
                            ? kinship
                            : Collections.disjoint(stated, own) ? Kinship.FAR : Comparators.min(kinship, Kinship.OTHER);
                })
                .min(Comparator.naturalOrder())
                .orElse(Kinship.UNKNOWN);
    }

    /** "board game" in "Orm is a board game for two". */
    private static List<String> definition(Page page, TopicName topic) {
        List<String> name = Names.words(Brackets.without(topic.name()));
        Language language = page.content().language();
        for (List<String> sentence : page.view(OPENING)) {
            int start = Collections.indexOfSubList(sentence, name);
            for (String copula : start == 0 || start == 1 ? language.words(WordList.DEFINITIONS) : Set.<String>of()) {
                List<String> link = Names.words(copula);
                List<String> rest = sentence.subList(start + name.size(), sentence.size());
                if (Collections.indexOfSubList(rest, link) == 0) {
                    return NeutralGrammar.unlessOwn(language)
                            .nounPhrase(rest.subList(link.size(), rest.size()))
                            .stream()
                            .takeWhile(word ->
                                    !language.words(WordList.FUNCTION_WORDS).contains(word))
                            .limit(MAX_WORDS)
                            .toList();
                }
            }
        }
        return List.of();
    }

    /** The words of the first clause of each of the first passages, less what they have in brackets. */
    private static List<List<String>> opening(Page page) {
        return page.content().passages().stream()
                .limit(SENTENCES_READ)
                .map(passage ->
                        Brackets.without(Ascii.truncate(page.content().text(passage.span()), LONGEST_SENTENCE, "")))
                .map(text -> Names.words(CLAUSES.split(text).iterator().next()))
                .toList();
    }
}
