package dev.okele.extract.evidence;

import com.google.common.collect.Comparators;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Page;
import dev.okele.core.page.Span;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.verify.Vertical;
import dev.okele.extract.evidence.ObjectMatcher.Occurrence;
import dev.okele.extract.evidence.ObjectMention.Proximity;
import dev.okele.extract.field.PropertyMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a question's objects in the sentences of its pages, and says how each stands to the subject. Not thread-safe. */
final class MentionFinder {
    /** The paper's limits: names match by any four words in a row, at most 30 words apart. */
    private static final int N_GRAM = 4;

    private static final int MAX_DISTANCE = 30;
    private static final int LONGEST_RELATION = 12;

    private static final int LONGEST_LABEL = 5;

    /** The share of a predicate's words that a sentence must have to speak of it at all. */
    private static final double HALF = 0.5;

    private final Entity subject;
    private final KnowledgeBase kb;
    private final Set<String> subjectKeys;
    private final ObjectMatcher objects;
    private final PredicateMatcher predicates;
    private final Map<Language, List<List<String>>> names = new HashMap<>();

    MentionFinder(Entity subject, Vertical vertical, ObjectMatcher objects, PredicateMatcher predicates) {
        this.subject = subject;
        this.kb = vertical.kb();
        this.subjectKeys = vertical.subjectKeys();
        this.objects = objects;
        this.predicates = predicates;
    }

    List<ObjectMention> on(Page page, PageRelevance relevance) {
        List<List<String>> ownNames = names.computeIfAbsent(page.content().language(), this::nGrams);
        List<ObjectMention> found = new ArrayList<>();
        List<PageSentences.Located> sentences = PageSentences.of(page).all();
        for (int index = 0; index < sentences.size(); index++) {
            Stems words = sentences.get(index).words();
            Optional<Span> name = firstName(words, ownNames);
            List<Occurrence> occurrences = name.isPresent() || relevance == PageRelevance.ABOUT
                    ? objects.in(words, page.content().values())
                    : List.of();
            if (!occurrences.isEmpty()) {
                SentenceContext context = new SentenceContext(page, relevance, index, name, subject, kb);
                Map<String, Double> shares = new HashMap<>();
                ToDoubleFunction<String> share =
                        predicate -> shares.computeIfAbsent(predicate, unused -> predicates.share(predicate, words));
                occurrences.forEach(object -> read(context, object, share).ifPresent(found::add));
            }
        }
        return found;
    }

    /** @param share how much of each predicate's name the sentence has */
    private Optional<ObjectMention> read(SentenceContext context, Occurrence object, ToDoubleFunction<String> share) {
        Stems words = context.sentence.words();
        String predicate = object.triple().predicate();
        boolean isOwnPage = context.relevance == PageRelevance.ABOUT;
        boolean inName = context.name
                .filter(own -> object.start() < own.end() && own.start() < object.end())
                .isPresent();
        int head = context.clauses().head(object);
        Optional<Integer> toName =
                context.name.map(own -> Math.max(0, Math.max(head - own.end(), own.start() - object.end())));
        boolean isNear = toName.filter(distance -> distance <= MAX_DISTANCE).isPresent();
        if (!(isNear || isOwnPage) || (!inName && context.clauses().isNegated(object))) {
            return Optional.empty();
        }
        ObjectType type = objects.type(predicate);
        Optional<GoverningPhrase> phrase =
                inName ? Optional.empty() : context.clauses().phrase(object);
        OptionalInt label =
                phrase.map(own -> label(words, own, predicate, type)).orElse(OptionalInt.empty());
        double own = share.applyAsDouble(predicate);
        boolean isOutdone = objects.withObject(object.triple().object()).stream()
                .mapToDouble(other -> share.applyAsDouble(other.predicate()))
                .anyMatch(theirs -> theirs > own && theirs >= HALF);
        // Things of one kind are listed together everywhere, so only the predicate's own words relate them.
        boolean isOfOneKind = subjectKeys.contains(Names.key(object.triple().object()));
        if (label.isEmpty() && (isOutdone || (isOfOneKind && (inName || own < HALF)))) {
            return Optional.empty();
        }
        // On its own page, the subject may be a pronoun that opens the sentence.
        int between = toName.orElse(isOwnPage && words.is(0, WordList.PRONOUNS) ? head - 1 : 0);
        return Optional.of(new ObjectMention(
                context,
                object,
                inName ? Proximity.IN_NAME : isNear ? Proximity.NEAR : Proximity.FAR,
                !inName && between > 0 && between <= LONGEST_RELATION,
                phrase,
                label,
                predicates.property(predicate, type.kinds().get(0))));
    }

    /** Where the fewest words start that name the predicate and end in the cue, or in the word after it. */
    private OptionalInt label(Stems words, GoverningPhrase phrase, String predicate, ObjectType type) {
        int cue = phrase.word();
        int last = cue + 1 < phrase.head() ? cue + 1 : cue;
        for (int start = cue;
                start >= Math.max(cue < phrase.head() ? 0 : phrase.head() + 1, cue - LONGEST_LABEL + 1);
                start--) {
            PropertyMatcher.Fit fit = PropertyMatcher.Fit.NONE;
            for (int end = cue; end <= last; end++) {
                fit = Comparators.min(
                        fit,
                        predicates.fit(
                                FieldLabel.of(words.written(start, end + 1)), words.language(), predicate, type));
            }
            if (fit.isAtLeast(PropertyMatcher.Fit.SYNONYM)) {
                // Without a link, the direction is left to the grammar. "The milk of a goat" names no second party.

                boolean isConverse = last > cue
                        && Character.isUpperCase(
                                words.written(phrase.head(), phrase.head() + 1).charAt(0))
                        && words.all().get(last).equals(phrase.link())
                        && (predicates.isConverse(words.written(start, last + 1), words.language(), predicate, type)
                                || (type == ObjectType.NAME
                                        && definesSubject(words, start)
                                        && !predicates.hasWord(predicate, phrase.link(), words.language())));
                return isConverse ? OptionalInt.empty() : OptionalInt.of(start);
            }
            if (fit == PropertyMatcher.Fit.NONE
                    && !Scripts.hasUnspaced(words.all().get(start))) {
                break;
            }
        }
        return OptionalInt.empty();
    }

    /** In any language, the noun after "is the" is the subject's own role. */
    private static boolean definesSubject(Stems words, int label) {
        return label > 1
                && words.language()
                        .words(WordList.DEFINITIONS)
                        .contains(words.written(label - 2, label).toLowerCase(Locale.ROOT));
    }

    private static Optional<Span> firstName(Stems words, List<List<String>> names) {
        for (int i = 0; i < names.size(); i++) {
            List<String> name = names.get(i);
            int start = words.indexOf(name);
            if (start >= 0) {
                return Optional.of(new Span(start, start + name.size()));
            }
        }
        return Optional.empty();
    }

    private List<List<String>> nGrams(Language language) {
        List<List<String>> whole = subject.names().stream()
                .map(name -> Stems.of(Brackets.without(name), language).all())
                .toList();
        Stream<List<String>> parts = whole.stream()
                .filter(name -> name.size() > N_GRAM)
                .flatMap(name ->
                        IntStream.rangeClosed(N_GRAM, name.size()).mapToObj(end -> name.subList(end - N_GRAM, end)));
        return Stream.concat(whole.stream(), parts).toList();
    }
}
