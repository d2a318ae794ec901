package dev.okele.extract.evidence;

import com.google.common.base.Suppliers;
import dev.okele.core.kb.Entity;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Page;
import dev.okele.core.page.Span;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.TextValue;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import dev.okele.extract.evidence.ObjectMatcher.Occurrence;
import dev.okele.extract.evidence.ObjectMention.Proximity;
import dev.okele.extract.evidence.PredicateMatcher.PredicateFit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a question's objects in the sentences of its pages, and says how each stands to the subject. Not thread-safe. */
final class MentionFinder {
    /** The paper's limits: names match by any four words in a row, at most 30 words apart. */
    private static final int N_GRAM = 4;

    private static final int MAX_DISTANCE = 30;
    private static final int LONGEST_RELATION = 12;

    private final Entity subject;
    private final Set<String> subjectKeys;
    private final ObjectMatcher objects;
    private final PredicateMatcher predicates;
    private final Map<Language, List<List<String>>> names = new HashMap<>();

    MentionFinder(Entity subject, Vertical vertical, ObjectMatcher objects, PredicateMatcher predicates) {
        this.subject = subject;
        this.subjectKeys = vertical.subjectKeys();
        this.objects = objects;
        this.predicates = predicates;
    }

    List<ObjectMention> on(Page page, PageRelevance relevance) {
        List<List<String>> ownNames = names.computeIfAbsent(page.content().language(), this::nGrams);
        List<ObjectMention> found = new ArrayList<>();
        for (PageSentences.Located sentence : PageSentences.of(page).all()) {
            Optional<Span> name = firstName(sentence.words(), ownNames);
            if (name.isPresent() || relevance == PageRelevance.ABOUT) {
                read(page, relevance, sentence, name, found);
            }
        }
        return found;
    }

    /** @param name the words of the sentence that name the subject */
    private void read(
            Page page,
            PageRelevance relevance,
            PageSentences.Located sentence,
            Optional<Span> name,
            List<ObjectMention> found) {
        Stems words = sentence.words();
        Function<Triple, PredicateFit> ofSentence = predicates.ofPhrase(words.all(), words.language());
        Supplier<Enumerations> lists = Suppliers.memoize(() -> new Enumerations(words));
        for (Occurrence object : objects.in(words, page.content().values())) {
            boolean inName = name.filter(own -> object.start() < own.end() && own.start() < object.end())
                    .isPresent();
            Optional<Span> between = name.flatMap(own -> between(own, object, lists));
            // On its own page, the subject may be a pronoun that opens the sentence.
            Optional<Span> phrase = between.or(
                    () -> relevance == PageRelevance.ABOUT && object.start() > 0 && words.is(0, WordList.PRONOUNS)
                            ? between(new Span(0, 1), object, lists)
                            : Optional.empty());
            // What denies a list's first item denies them all.
            boolean isDenied = phrase.filter(lead ->
                            lead.end() < object.start() && words.hasAny(WordList.NEGATIONS, lead.start(), lead.end()))
                    .isPresent();
            PredicateFit fit = ofSentence.apply(object.triple());
            // Things of one kind are listed together everywhere, so only the predicate's own words relate them.
            boolean fits = subjectKeys.contains(Names.key(object.triple().object()))
                    ? fit == PredicateFit.MATCHED && !inName
                    : fit != PredicateFit.ANOTHER;
            if (fits && !isDenied && (between.isPresent() || relevance == PageRelevance.ABOUT)) {
                Proximity place = between.isPresent() ? Proximity.NEAR : Proximity.FAR;
                found.add(new ObjectMention(
                        page,
                        relevance,
                        sentence,
                        object,
                        inName ? Proximity.IN_NAME : place,
                        phrase.filter(unused -> !inName).flatMap(span -> relation(words, span, object.triple()))));
            }
        }
    }

    /** The words between the subject and an object that is near enough. The earlier items of a long list do not count. */
    private static Optional<Span> between(Span name, Occurrence object, Supplier<Enumerations> lists) {
        Span gap = object.start() >= name.end()
                ? new Span(name.end(), object.start())
                : new Span(object.end(), Math.max(object.end(), name.start()));
        if (object.start() - name.end() > LONGEST_RELATION) {
            gap = new Span(name.end(), lists.get().endOfFirstItem(name.end(), object.start()));
        }
        return Optional.of(gap).filter(words -> words.length() <= MAX_DISTANCE);
    }

    private Optional<PredicateFit> relation(Stems words, Span phrase, Triple triple) {
        List<String> relation = words.slice(startOfOwnClause(words, phrase, triple), phrase.end());
        if (relation.isEmpty() || relation.size() > LONGEST_RELATION) {
            return Optional.empty();
        }
        PredicateFit fit = predicates.ofPhrase(relation, words.language()).apply(triple);
        return Optional.of(fit == PredicateFit.MATCHED ? fit : PredicateFit.UNMATCHED);
    }

    /** In "was founded in 1901 and closed in 1950", the first verb is taken by the first number. */
    private static int startOfOwnClause(Stems words, Span phrase, Triple triple) {
        int conjunction = phrase.end() - 1;
        while (conjunction >= phrase.start()
                && !words.is(conjunction, WordList.CONJUNCTIONS)
                && !words.is(conjunction, WordList.CONTRASTS)) {
            conjunction--;
        }
        boolean isTaken = words.slice(phrase.start(), conjunction).stream()
                        .anyMatch(word -> !word.isEmpty() && Character.isDigit(word.charAt(0)))
                && !(triple.value() instanceof TextValue);
        return isTaken ? conjunction + 1 : phrase.start();
    }

    private static Optional<Span> firstName(Stems words, List<List<String>> names) {
        for (List<String> name : names) {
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
