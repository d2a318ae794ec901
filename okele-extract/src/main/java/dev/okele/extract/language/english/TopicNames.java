package dev.okele.extract.language.english;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Span;
import dev.okele.core.value.Brackets;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.ValuePhrase;
import dev.okele.extract.grammar.WordFilter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The entity that a page is about, and the ways in which the page may refer to it. */
final class TopicNames {
    /** A notice or a teaser may stand before the sentence that says what the topic is. */
    private static final int DEFINING_SENTENCES = 5;

    private static final int DEFINITION_REACH = 12;

    private final CoarseType type;
    private final List<Tokens> names = new ArrayList<>();

    /** The first word of each name. */
    private final WordFilter openings = new WordFilter();

    private final Set<String> keys = new HashSet<>();
    private final Set<String> nameWords = new HashSet<>();
    private final Set<String> nouns = new HashSet<>();
    private final List<String> definition = new ArrayList<>();

    TopicNames(Entity entity, EnglishProse prose, KnowledgeBase kb) {
        type = CoarseType.ofClasses(entity.types(), kb);
        entity.names("en").stream().map(Brackets::without).forEach(name -> {
            addName(name);
            int comma = name.indexOf(", ");
            if (comma > 0) {
                addName(name.substring(0, comma));
            }
        });
        entity.types().stream().flatMap(id -> CoarseType.nounsOf(id, kb)).forEach(nouns::add);
        List<ParsedSentence> opening = prose.first(DEFINING_SENTENCES);
        for (int index = 0; index < opening.size(); index++) {
            ParsedSentence sentence = opening.get(index);
            int copula = copulaOf(sentence.tokens());
            Optional<ValuePhrase> name = nameBefore(sentence, copula);
            // Only the first sentence can be taken to define the topic without naming it.
            if (copula >= 0
                    && (index == 0
                            || name.filter(found -> hasShortName(sentence.tokens(), found))
                                    .isPresent())) {
                name.ifPresent(found -> addName(sentence.tokens().text(found.from(), found.to())));
                readDefinition(sentence.tokens(), copula);
                break;
            }
        }
    }

    CoarseType type() {
        return type;
    }

    /** The words that the page defines it with: "silent" and "film" in "X is a silent film". */
    List<String> definition() {
        return definition;
    }

    /** Whether a phrase is one of its full names, or their initials. */
    boolean isNamedBy(ValuePhrase phrase) {
        return keys.contains(phrase.key());
    }

    boolean isNamedBy(String text) {
        return keys.contains(PhraseFinder.keyOf(text));
    }

    /** The token after a full name that starts here and is no part of a longer name; else the token itself. */
    int endOfName(ParsedSentence sentence, int token) {
        Tokens tokens = sentence.tokens();
        ValuePhrase phrase = sentence.nameAt(token).orElse(null);
        int end = phrase != null && isNamedBy(phrase) ? phrase.to() : token;
        if (!openings.mayHave(tokens.hash(token))) {
            return end;
        }
        for (int i = 0; i < names.size(); i++) {
            Tokens name = names.get(i);
            int matched = 0;
            while (matched < name.size() && name.isSame(matched, tokens, token + matched)) {
                matched++;
            }
            int after = token + matched;
            if (matched == name.size()
                    && !tokens.isCapital(after)
                    && !(tokens.isCapital(token - 1) && !tokens.isFunctionWord(token - 1))
                    && (matched > 1 || tokens.isCapital(token) == name.isCapital(0) || token == 0)) {
                end = Math.max(end, after);
            }
        }
        return end;
    }

    /** Whether every word of a phrase is in its name, as in a surname, or a firm's name without "Company". */
    boolean hasShortName(Tokens tokens, ValuePhrase phrase) {
        return wordsShared(tokens, phrase) == wordsIn(tokens, phrase);
    }

    int wordsShared(Tokens tokens, ValuePhrase phrase) {
        int shared = 0;
        for (int token = phrase.from(); token < phrase.to(); token++) {
            shared += nameWords.contains(tokens.form(token)) ? 1 : 0;
        }
        return shared;
    }

    /** Whether "the" and this noun can stand for it. */
    boolean isCalled(Tokens tokens, int noun) {
        String word = tokens.form(noun);
        return nouns.contains(word)
                || nameWords.contains(word)
                || (type == CoarseType.ORGANISATION && tokens.is(noun, WordClass.ORGANISATION));
    }

    private static int wordsIn(Tokens tokens, ValuePhrase phrase) {
        int words = 0;
        for (int token = phrase.from(); token < phrase.to(); token++) {
            words += isDistinctive(tokens, token) ? 1 : 0;
        }
        return words;
    }

    private static boolean isDistinctive(Tokens tokens, int token) {
        return !tokens.isMark(token) && !tokens.isFunctionWord(token);
    }

    private void addName(String name) {
        keys.add(PhraseFinder.keyOf(name));
        for (Tokens tokens : Iterables.limit(Tokeniser.sentences(name, new Span(0, name.length())), 1)) {
            names.add(tokens);
            openings.add(tokens.hash(0));
            StringBuilder initials = new StringBuilder();
            for (int token = 0; token < tokens.size(); token++) {
                if (isDistinctive(tokens, token)) {
                    nameWords.add(tokens.form(token));
                    initials.append(tokens.word(token).charAt(0));
                }
            }
            if (initials.length() > 2 && type != CoarseType.PERSON) {
                keys.add(initials.toString());
            }
        }
    }

    /** The "is" of "X is a film" or "X is one of the films", or -1. */
    private static int copulaOf(Tokens tokens) {
        return IntStream.range(0, tokens.size())
                .filter(token -> tokens.isAny(token, "is", "was", "are", "were")
                        && (tokens.is(token + 1, WordClass.DETERMINER)
                                || (tokens.is(token + 1, WordClass.COUNT) && tokens.is(token + 2, "of"))))
                .findFirst()
                .orElse(-1);
    }

    /** A definition opens with the topic's fullest name, which the knowledge base may lack. */
    private Optional<ValuePhrase> nameBefore(ParsedSentence sentence, int copula) {
        return sentence.phrases().stream()
                .filter(phrase -> phrase.isMain()
                        && phrase.kind() == ValuePhrase.Kind.NAME
                        && phrase.from() <= 2
                        && phrase.to() <= copula
                        && wordsShared(sentence.tokens(), phrase) > 0)
                .findFirst();
    }

    private void readDefinition(Tokens tokens, int copula) {
        for (int token = copula + 2; token < Math.min(tokens.size(), copula + DEFINITION_REACH); token++) {
            boolean ends = tokens.is(token, WordClass.PREPOSITION)
                    || tokens.is(token, WordClass.RELATIVE)
                    || tokens.is(token, "that")
                    || tokens.isPastVerb(token);
            if (ends && !definition.isEmpty()) {
                break;
            }
            if (tokens.isContentWord(token)) {
                definition.add(tokens.form(token));
            }
        }
        nouns.addAll(definition);
    }
}
