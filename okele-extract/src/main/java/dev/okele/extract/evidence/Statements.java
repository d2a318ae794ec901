package dev.okele.extract.evidence;

import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Page;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.TextValue;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sentences that have an object, and either name the subject or stand on its page. */
final class Statements {
    /** The paper's limits: names match by any four words in a row, at most 30 words apart. */
    private static final int N_GRAM = 4;

    private static final int MAX_DISTANCE = 30;
    private static final Set<String> PRONOUNS =
            Set.of("it", "this", "thi", "he", "she", "they", "his", "hi", "her", "their");

    /**
     * An object in a sentence.
     *
     * @param between the words between the subject and the object, if the sentence names the subject near enough
     * @param inName whether the object's words are part of the subject's name
     */
    record Statement(
            Page page, Standing standing, Sentence sentence, Targets.Hit hit, Optional<Words> between, boolean inName) {
        Triple triple() {
            return hit.sought().triple();
        }

        /** The words between the subject and the object, where the subject may be a pronoun on its own page. */
        Optional<Words> relation() {
            boolean byPronoun = standing == Standing.ABOUT
                    && hit.start() > 0
                    && hit.start() <= MAX_DISTANCE
                    && PRONOUNS.contains(sentence.words().stems().get(0));
            return inName
                    ? Optional.empty()
                    : between.or(() -> Optional.of(sentence.words().slice(1, hit.start()))
                                    .filter(unused -> byPronoun))
                            .map(this::ownClause);
        }

        /** In "was founded in 1901 and closed in 1950", the first verb is taken by the first number. */
        private Words ownClause(Words relation) {
            int conjunction = Math.max(
                    relation.stems().lastIndexOf("and"), relation.stems().lastIndexOf("but"));
            boolean isTaken = !(hit.sought().value() instanceof TextValue)
                    && relation.slice(0, conjunction).stems().stream()
                            .anyMatch(word -> Character.isDigit(word.charAt(0)));
            return isTaken ? relation.slice(conjunction + 1, relation.size()) : relation;
        }

        Finding finding(String system, String pattern, String detail, double prior) {
            return new Finding(triple(), Evidence.on(page, system, pattern, sentence.text()), detail, prior);
        }
    }

    private Statements() {}

    static List<Statement> of(Question question, Vertical vertical) {
        Targets objects = new Targets(question, vertical);
        Predicates predicates = new Predicates(question, vertical);
        List<Words> names = nGrams(question.entity());
        List<Statement> found = new ArrayList<>();
        for (Page page : question.pages()) {
            Standing standing = Standing.of(page, question);
            for (Sentence sentence : Sentence.on(page)) {
                Words words = sentence.words();
                Optional<Words> name =
                        names.stream().filter(one -> words.indexOf(one) >= 0).findFirst();
                if (name.isEmpty() && standing != Standing.ABOUT) {
                    continue;
                }
                int start = name.map(words::indexOf).orElse(0);
                int end = start + name.map(Words::size).orElse(0);
                for (Targets.Hit hit : objects.in(sentence, page.content().values())) {
                    boolean inName = hit.start() < end && start < hit.end();
                    Optional<Words> between = name.map(unused ->
                                    hit.start() >= end ? words.slice(end, hit.start()) : words.slice(hit.end(), start))
                            .filter(gap -> gap.size() <= MAX_DISTANCE);
                    Predicates.Match match =
                            predicates.ofPhrase(words, hit.sought().triple());
                    // Things of one kind are listed together everywhere, so only the predicate's own words relate them.
                    boolean ofOneKind = vertical.subjectKeys()
                            .contains(Names.key(hit.sought().triple().object()));
                    if ((between.isPresent() || standing == Standing.ABOUT)
                            && (ofOneKind
                                    ? match == Predicates.Match.MATCHED && !inName
                                    : match != Predicates.Match.ANOTHER)) {
                        found.add(new Statement(page, standing, sentence, hit, between, inName));
                    }
                }
            }
        }
        return found;
    }

    private static List<Words> nGrams(Entity entity) {
        List<Words> names = entity.names().stream()
                .map(name -> Words.of(Brackets.without(name)))
                .toList();
        Stream<Words> parts = names.stream()
                .filter(name -> name.size() > N_GRAM)
                .flatMap(name ->
                        IntStream.rangeClosed(N_GRAM, name.size()).mapToObj(end -> name.slice(end - N_GRAM, end)));
        return Stream.concat(names.stream(), parts).toList();
    }
}
