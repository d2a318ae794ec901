package dev.okele.extract.language.english;

import com.google.common.base.Suppliers;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows whom a page speaks of, clause by clause, through names, short names, pronouns and descriptions. */
final class SubjectTracker {
    private static final int SUBJECT_REACH = 6;

    private final TopicNames topic;
    private final Supplier<Set<String>> namesOnPage;
    private final List<DiscourseRole[]> followed = new ArrayList<>();

    /** The type of the neighbour that was last spoken of; null while that is the topic. */
    private @Nullable CoarseType neighbour;

    /** "he" or "she", once one has stood for the topic. */
    private String ownPronoun = "";

    private String heading = "";

    SubjectTracker(EnglishProse prose, TopicNames topic) {
        this.topic = topic;
        this.namesOnPage = Suppliers.memoize(() -> otherNames(prose, topic));
    }

    /** The role of each token of the prose's first sentences. A later call goes on where this one stopped. */
    synchronized List<DiscourseRole[]> follow(List<ParsedSentence> first) {
        while (followed.size() < first.size()) {
            followed.add(new Clauses(first.get(followed.size())).read());
        }
        return List.copyOf(followed.subList(0, first.size()));
    }

    private static Set<String> otherNames(EnglishProse prose, TopicNames topic) {
        Set<String> names = new HashSet<>();
        for (ParsedSentence sentence : prose.sentences()) {
            for (ValuePhrase phrase : sentence.phrases()) {
                if (phrase.isMain() && phrase.length() > 1 && !topic.hasShortName(sentence.tokens(), phrase)) {
                    names.add(phrase.key());
                }
            }
        }
        return names;
    }

    /** One sentence's clauses, read from left to right. Each sets the roles from its start to the sentence's end. */
    private final class Clauses {
        private final ParsedSentence sentence;
        private final Tokens tokens;
        private final DiscourseRole[] roles;
        private final BitSet ownNames = new BitSet();

        /** What the present clause's subject makes of its predicate. */
        private DiscourseRole predicate = DiscourseRole.UNCLEAR;

        Clauses(ParsedSentence sentence) {
            this.sentence = sentence;
            this.tokens = sentence.tokens();
            this.roles = new DiscourseRole[tokens.size()];
        }

        DiscourseRole[] read() {
            if (!sentence.heading().equals(heading)) {
                heading = sentence.heading();
                neighbour = !topic.isNamedBy(heading) && namesOnPage.get().contains(PhraseFinder.keyOf(heading))
                        ? CoarseType.UNKNOWN
                        : null;
            }
            for (int token = 0; token < roles.length; token++) {
                int end = topic.endOfName(sentence, token);
                if (end > token) {
                    ownNames.set(token, end);
                }
            }
            int subject = afterFrontedPart();
            openClause(0, subject);
            for (int token = 1; token < roles.length; token++) {
                if (token > subject && opensClause(token)) {
                    // A pronoun in the next sentence looks back to the main subject, not to that of a side clause.
                    CoarseType ofMainClause = neighbour;
                    openClause(token, token + 1);
                    neighbour =
                            tokens.is(token, ";") || tokens.is(token, WordClass.CONJUNCTION) ? neighbour : ofMainClause;
                } else if (token > subject && resumesPredicate(token)) {
                    fill(token, roles.length, predicate);
                } else if (token > subject && roles[token] == DiscourseRole.NEIGHBOUR && isOwnObject(token)) {
                    fill(token, roles.length, DiscourseRole.OBJECT);
                } else if (!ownNames.get(token - 1)
                        && tokens.isCapital(token - 1)
                        && !tokens.isCapital(token)
                        && token > 1) {
                    readRemark(token);
                } else if (token > subject
                        && roles[token] == predicate
                        && predicate.mayStateValue()
                        && describesAnother(token)) {
                    fill(token, endOfRemark(token, false), DiscourseRole.ASIDE);
                }
            }
            for (int token = ownNames.nextSetBit(0); token >= 0; token = ownNames.nextSetBit(token + 1)) {
                roles[token] = DiscourseRole.NAME;
            }
            return roles;
        }

        /** Where the subject starts, after an opening such as "In 1964" or "Founded by Petra,". */
        private int afterFrontedPart() {
            boolean opensWithName = sentence.nameAt(0).isPresent()
                    && (isSubject(0) || !(tokens.endsWith(0, "ing") || tokens.isPastVerb(0)));
            boolean isFronted = !ownNames.get(0)
                    && !opensWithName
                    && !tokens.isAny(0, "the", "this", "\"")
                    && !tokens.is(0, WordClass.PRONOUN)
                    && !tokens.is(0, WordClass.POSSESSIVE);
            int afterComma = 0;
            for (int token = 1; isFronted && token < roles.length; token++) {
                boolean afterBreak = tokens.is(token - 1, ",")
                        || tokens.isNumber(token - 1)
                        || (token == 1 && tokens.isFunctionWord(0) && !tokens.is(0, WordClass.PREPOSITION));
                boolean isDescribed = tokens.is(token, "the") || tokens.is(token, WordClass.POSSESSIVE);
                if ((afterBreak && (isDescribed || ownNames.get(token) || isSubject(token)))
                        || (tokens.is(token, WordClass.PRONOUN) && tokens.isVerb(token + 1) && !hasVerbBefore(token))) {
                    return token;
                }
                afterComma =
                        afterComma == 0 && tokens.is(token - 1, ",") && tokens.isCapital(token) ? token : afterComma;
            }
            return afterComma;
        }

        /** A pronoun, or a name with a verb after it. */
        private boolean isSubject(int token) {
            int end = ownNames.get(token)
                    ? ownNames.nextClearBit(token)
                    : sentence.nameAt(token).map(ValuePhrase::to).orElse(token);
            return tokens.is(token, WordClass.PRONOUN)
                    || (end > token && isFinite(tokens.is(end, WordClass.MINOR) ? end + 1 : end));
        }

        private boolean isFinite(int token) {
            return tokens.isVerb(token) && !(tokens.isPastVerb(token) && tokens.is(token + 1, "by"));
        }

        private boolean opensClause(int token) {
            if (tokens.is(token, ";")) {
                return isSubject(token + 1)
                        || tokens.is(token + 1, WordClass.POSSESSIVE)
                        || tokens.is(token + 1, "the");
            }
            boolean links = tokens.is(token, WordClass.SUBORDINATOR)
                    || tokens.is(token, WordClass.CONJUNCTION)
                    || tokens.isAny(token, "that", "after", "before");
            // In "by Ann and Bob was", the verb's subject lies further back.
            boolean endsList = links
                    && tokens.is(token, "and")
                    && tokens.isCapital(token - 1)
                    && tokens.isCapital(token + 1)
                    && !hasVerbBefore(token);
            return links
                    && !endsList
                    && (isSubject(token + 1)
                            || (tokens.is(token + 1, WordClass.POSSESSIVE) && isKinSubject(token + 1)));
        }

        private boolean isKinSubject(int possessive) {
            int end = endOfNouns(possessive + 1);
            return kinIn(possessive + 1, end) != null && (tokens.isVerb(end) || isSubject(end));
        }

        private boolean hasVerbBefore(int end) {
            return IntStream.range(0, end).anyMatch(tokens::isVerb);
        }

        private boolean resumesPredicate(int token) {
            return roles[token] == DiscourseRole.OBJECT
                    && tokens.is(token, WordClass.CONJUNCTION)
                    && tokens.isVerb(token + 1);
        }

        private boolean isOwnObject(int token) {
            boolean refers = ownNames.get(token)
                    || tokens.isAny(token, "it", "him")
                    || (tokens.is(token, "the") && topic.isCalled(tokens, token + 1));
            return refers && tokens.isVerb(token - 1) && !tokens.is(token - 1, WordClass.AUXILIARY);
        }

        private void openClause(int start, int subject) {
            int head = tokens.isAny(subject, "the", "this", "\"") && !ownNames.get(subject) ? subject + 1 : subject;
            predicate = readSubject(head);
            fill(start, roles.length, predicate);
            if (predicate == DiscourseRole.NEIGHBOUR) {
                markAgent(head);
            }
        }

        private DiscourseRole readSubject(int head) {
            Optional<ValuePhrase> name = sentence.nameAt(
                            tokens.is(head, WordClass.TITLE) && !ownNames.get(head) ? head + 1 : head)
                    .or(() -> sentence.nameAt(head));
            name.filter(phrase -> topic.hasShortName(tokens, phrase))
                    .ifPresent(phrase -> ownNames.set(head, phrase.to()));
            if (ownNames.get(head)) {
                int end = ownNames.nextClearBit(head);
                neighbour = null;
                return tokens.is(end, "'s") ? readNouns(end + 1, DiscourseRole.POSSESSED) : DiscourseRole.SUBJECT;
            }
            if (tokens.is(head, WordClass.PRONOUN) || tokens.is(head, WordClass.POSSESSIVE)) {
                if (!isOwnPronoun(head)) {
                    return DiscourseRole.NEIGHBOUR;
                }
                neighbour = null;
                return tokens.is(head, WordClass.PRONOUN)
                        ? DiscourseRole.SUBJECT
                        : readNouns(head + 1, DiscourseRole.POSSESSED);
            }
            // In "The French firm was", the name is only an adjective.
            if (name.isPresent()
                    && (!tokens.isContentWord(name.get().to())
                            || tokens.isVerb(name.get().to()))) {
                return readName(name.get());
            }
            int first = name.map(ValuePhrase::to).orElse(head);
            int noun = endOfNouns(first) - 1;
            if (noun >= first && tokens.isAny(head - 1, "the", "this") && topic.isCalled(tokens, noun)) {
                boolean isNeighbours = neighbour != null
                        && neighbour != CoarseType.PERSON
                        && (neighbour == CoarseType.UNKNOWN || neighbour == topic.type());
                return isNeighbours ? DiscourseRole.NEIGHBOUR : readNouns(first, DiscourseRole.SUBJECT);
            }
            return readNouns(first, DiscourseRole.UNCLEAR);
        }

        private DiscourseRole readName(ValuePhrase name) {
            int next = tokens.is(name.to(), ",") ? name.to() + 1 : name.to();
            int own = ownNames.nextSetBit(next);
            boolean isOtherName = own >= 0
                    && own <= next + SUBJECT_REACH
                    && (tokens.isAny(own - 1, "or", "as", "(") || tokens.is(own - 2, "or"));
            if (isOtherName && !IntStream.range(next, own).anyMatch(token -> tokens.is(token, WordClass.AUXILIARY))) {
                return DiscourseRole.SUBJECT;
            }
            neighbour = NameTypeRules.typeOf(tokens, name);
            return DiscourseRole.NEIGHBOUR;
        }

        /** A subject made of common nouns is a neighbour if they call it kin, or go on to name it. */
        private DiscourseRole readNouns(int first, DiscourseRole otherwise) {
            int end = endOfNouns(first);
            CoarseType kin = kinIn(first, end);
            int next = tokens.is(end, ",") ? end + 1 : end;
            Optional<ValuePhrase> name = end > first && !ownNames.get(next) ? sentence.nameAt(next) : Optional.empty();
            if (kin == null
                    && name.filter(phrase -> tokens.isVerb(phrase.to())
                                    || (tokens.is(phrase.to(), ",") && tokens.isVerb(phrase.to() + 1)))
                            .isEmpty()) {
                return otherwise;
            }
            neighbour = kin != null ? kin : NameTypeRules.typeOf(tokens, name.orElseThrow());
            return DiscourseRole.NEIGHBOUR;
        }

        private int endOfNouns(int first) {
            int end = first;
            while (end < first + SUBJECT_REACH && tokens.isContentWord(end) && !(end > first && endsNouns(end))) {
                end++;
            }
            return end;
        }

        private boolean endsNouns(int token) {
            return tokens.isVerb(token) || (tokens.endsWith(token, "s") && !tokens.isVerb(token + 1));
        }

        private @Nullable CoarseType kinIn(int from, int to) {
            for (int token = from; token < to; token++) {
                if (tokens.is(token, WordClass.PEER)) {
                    return topic.type();
                }
            }
            return to > from && tokens.is(to - 1, WordClass.RELATIVE_PERSON) ? CoarseType.PERSON : null;
        }

        private boolean isOwnPronoun(int token) {
            boolean isPersonal = tokens.isAny(token, "he", "his", "she", "her");
            if (!isPersonal) {
                return (neighbour == null
                                || neighbour == CoarseType.PERSON
                                || (neighbour != CoarseType.UNKNOWN && neighbour.excludes(topic.type())))
                        && topic.type() != CoarseType.PERSON;
            }
            String pronoun = tokens.isAny(token, "he", "his") ? "he" : "she";
            boolean isOwn = !topic.type().excludes(CoarseType.PERSON)
                    && neighbour != CoarseType.PERSON
                    && (ownPronoun.isEmpty() || ownPronoun.equals(pronoun));
            ownPronoun = isOwn ? pronoun : ownPronoun;
            return isOwn;
        }

        /** The neighbour's own name may be a value: "Its founder was Petra", "Petra and Osric founded it". */
        private void markAgent(int head) {
            int token = head;
            if (ownNames.get(head) || sentence.nameAt(head).isEmpty()) {
                boolean isAboutNeighbour = tokens.is(head, WordClass.PRONOUN)
                        || (tokens.is(head, WordClass.POSSESSIVE) && !isKin(head + 1));
                token = isAboutNeighbour
                        ? roles.length
                        : endOfNouns(ownNames.get(head) ? ownNames.nextClearBit(head) + 1 : head + 1);
                token += tokens.isAny(token, ",", "is", "was", "are", "were") ? 1 : 0;
                token += tokens.is(token, "the") ? 1 : 0;
                token += tokens.isContentWord(token) && !tokens.isVerb(token) ? 1 : 0;
            }
            for (Optional<ValuePhrase> name = sentence.nameAt(token); name.isPresent(); name = sentence.nameAt(token)) {
                fill(token, name.get().to(), DiscourseRole.AGENT);
                token = name.get().to() + (tokens.isAny(name.get().to(), ",", "and") ? 1 : 0);
            }
        }

        private boolean isKin(int first) {
            return kinIn(first, endOfNouns(first)) != null;
        }

        /** What comes straight after another name: a relative clause, a participle or a bracket. */
        private void readRemark(int token) {
            if (!roles[token].mayStateValue() || roles[token] == DiscourseRole.AGENT) {
                return;
            }
            boolean afterComma = tokens.is(token, ",");
            int first = afterComma ? token + 1 : token;
            int nameStart = token - 1;
            while (tokens.isCapital(nameStart - 1)) {
                nameStart--;
            }
            int noun = tokens.isAny(nameStart - 1, ",", "of") ? nameStart - 2 : nameStart - 1;
            boolean isKin = tokens.is(noun, WordClass.PEER)
                    || tokens.is(noun - 1, WordClass.PEER)
                    || tokens.is(noun, WordClass.RELATIVE_PERSON);
            boolean isRelative = tokens.is(first, WordClass.RELATIVE);
            boolean isBracket = tokens.is(token, "(");
            if (isRelative
                    || isBracket
                    || (afterComma && (tokens.isPastVerb(first) || tokens.isAny(first, "a", "an")))) {
                boolean isSurelyOther = isKin || (isRelative && afterComma && !followsDefinition(nameStart));
                fill(
                        first,
                        endOfRemark(first, isBracket),
                        isSurelyOther ? DiscourseRole.NEIGHBOUR : DiscourseRole.ASIDE);
            }
        }

        /** As "that" does in "It bought a firm that was founded in 1938". */
        private boolean describesAnother(int token) {
            boolean opensRemark = tokens.is(token, WordClass.RELATIVE)
                    || (tokens.is(token, "that") && tokens.isVerb(token + 1))
                    || tokens.isPastVerb(token);
            return opensRemark
                    && tokens.isContentWord(token - 1)
                    && !tokens.isPastVerb(token - 1)
                    && !tokens.endsWith(token - 1, "ly")
                    && IntStream.range(1, token - 1)
                            .anyMatch(verb -> tokens.isVerb(verb) && tokens.is(verb + 1, WordClass.DETERMINER))
                    && !followsDefinition(token);
        }

        /** In "X is a film by Y, which", the clause is as likely to be about X. */
        private boolean followsDefinition(int end) {
            return IntStream.range(1, end)
                    .anyMatch(token -> tokens.isAny(token, "a", "an") && tokens.isAny(token - 1, "is", "was"));
        }

        private int endOfRemark(int first, boolean isBracket) {
            for (int token = first + 1; token < roles.length; token++) {
                boolean resumes = tokens.is(token, ",")
                        && (tokens.is(token + 1, WordClass.CONJUNCTION)
                                || tokens.isVerb(token + 1)
                                || isSubject(token + 1));
                if (isBracket ? tokens.is(token, ")") : resumes) {
                    return token;
                }
            }
            return roles.length;
        }

        private void fill(int from, int to, DiscourseRole role) {
            Arrays.fill(roles, from, to, role);
        }
    }
}
