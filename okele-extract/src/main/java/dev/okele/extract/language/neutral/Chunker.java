package dev.okele.extract.language.neutral;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.StemIndex;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.grammar.FigureFinder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Cuts sentences into {@link Chunk}s, for a page about one entity. Where several names start at a token, the longest wins. Thread-safe. */
final class Chunker {
    private static final String OPENING_QUOTES = "\"“„«‘《「『";
    private static final String CLOSING_QUOTES = "\"”“»’》」』";
    private static final String JOINERS = "-‐'’·・";
    private static final int LONGEST_QUOTED = 20;

    private final NeutralGrammar grammar;
    private final Language language;
    private final StemIndex known;
    private final ListMultimap<String, String> topicByKey = ArrayListMultimap.create();
    private final Set<String> topicOpenings = new HashSet<>();
    private final Set<String> lastNames = new HashSet<>();
    private final Set<String> classNouns = new HashSet<>();
    private final Set<String> classOpenings = new HashSet<>();

    Chunker(NeutralGrammar grammar, Entity topic, KnowledgeBase kb) {
        this.grammar = grammar;
        this.language = grammar.language();
        this.known = StemIndex.of(kb, language);
        for (String full : Iterables.concat(topic.names(language.code()), topic.names())) {
            String name = Brackets.without(full);
            List<String> stems = StemIndex.stems(name, language);
            if (!stems.isEmpty()) {
                topicByKey.put(String.join(" ", stems), name);
                topicOpenings.add(stems.get(0));
            }
        }
        topic.names(language.code()).stream()
                .map(Brackets::without)
                .filter(name -> name.contains(" "))
                .forEach(name -> lastNames.add(grammar.nameKey(name.substring(name.lastIndexOf(' ') + 1))));
        topic.types()
                .forEach(type -> kb.classNames(type, language.code())
                        .forEach(name -> classNouns.add(StemIndex.key(name, language))));
        classNouns.forEach(noun -> Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(noun)
                .findFirst()
                .ifPresent(classOpenings::add));
    }

    StemIndex known() {
        return known;
    }

    /** Whether a text, such as a heading, has one of the topic's names. */
    boolean namesTopic(String text) {
        String stems = " " + StemIndex.key(text, language) + " ";
        return topicByKey.keySet().stream().anyMatch(key -> stems.contains(" " + key + " "));
    }

    boolean isClassNoun(NeutralSentence sentence, Chunk chunk) {
        return chunk.is(Chunk.Kind.FUNCTION_WORD) && classNounEnd(sentence, chunk.from()) == chunk.to();
    }

    List<Chunk> chunks(NeutralSentence sentence) {
        NeutralTokens tokens = sentence.tokens();
        List<Chunk> chunks = new ArrayList<>();
        for (int token = 0; token < tokens.size(); ) {
            Chunk chunk = tokens.isMark(token) && !sentence.figures().covers(token)
                    ? word(sentence, token, token + 1)
                    : chunkAt(sentence, token);
            Chunk last = Iterables.getLast(chunks, null);
            // A word of a script without spaces is put together again, as far as no name took its characters.
            if (last != null && isWord(last) && isWord(chunk) && tokens.isInsideWord(token)) {
                chunks.set(chunks.size() - 1, word(sentence, last.from(), chunk.to()));
            } else {
                chunks.add(chunk);
            }
            token = chunk.to();
        }
        return chunks;
    }

    private static boolean isWord(Chunk chunk) {
        return chunk.is(Chunk.Kind.WORD) || chunk.is(Chunk.Kind.FUNCTION_WORD);
    }

    private Chunk chunkAt(NeutralSentence sentence, int from) {
        String stem = sentence.stems().get(from);
        // Most words can open nothing.
        if (Character.isLowerCase(sentence.tokens().first(from))
                && !topicOpenings.contains(stem)
                && !classOpenings.contains(stem)
                && !sentence.figures().covers(from)) {
            return word(sentence, from, from + 1);
        }
        int topic = topicEnd(sentence, from);
        int figure = figureEnd(sentence, from);
        int ofKnown = knownEnd(sentence, from);
        int name = Ints.max(
                capitalsEnd(sentence, from), quotedEnd(sentence.tokens(), from), ofKnown, linkEnd(sentence, from));
        if (topic > from && topic >= Math.max(name, figure)) {
            return Chunk.slot(Chunk.Kind.TOPIC, from, topic);
        }
        int noun = classNounEnd(sentence, from);
        // A class's noun before a name is no part of it, whatever its case, unless the knowledge base says so.
        if (noun > from && ofKnown <= noun) {
            return word(sentence, from, noun);
        }
        if (figure > from && figure >= name) {
            return Chunk.slot(Chunk.Kind.FIGURE, from, figure);
        }
        if (from == 0
                && name <= 1
                && sentence.tokens().isCapital(0)
                && lastNames.contains(grammar.nameKey(sentence.tokens().text(0, 1)))) {
            return Chunk.slot(Chunk.Kind.TOPIC, 0, 1);
        }
        return name > from ? Chunk.slot(Chunk.Kind.NAME, from, name) : word(sentence, from, from + 1);
    }

    private Chunk word(NeutralSentence sentence, int from, int to) {
        NeutralTokens tokens = sentence.tokens();
        String word = tokens.lowerCase(from, to);
        if (tokens.isMark(from)) {
            return new Chunk(Chunk.Kind.MARK, from, to, word, word);
        }
        boolean isFunctionWord = grammar.isFunctionWord(word);
        boolean isHarmless = (isFunctionWord && grammar.knowsNegations()) || classNounEnd(sentence, from) == to;
        return new Chunk(
                isHarmless ? Chunk.Kind.FUNCTION_WORD : Chunk.Kind.WORD,
                from,
                to,
                word,
                to == from + 1 && !isFunctionWord ? sentence.stems().get(from) : word);
    }

    private int classNounEnd(NeutralSentence sentence, int from) {
        String stem = sentence.stems().get(from);
        return classOpenings.contains(stem) ? sentence.longestName(from, (key, to) -> classNouns.contains(key)) : from;
    }

    private int topicEnd(NeutralSentence sentence, int from) {
        NeutralTokens tokens = sentence.tokens();
        return !topicOpenings.contains(sentence.stems().get(from))
                ? from
                : sentence.longestName(
                        from,
                        (key, to) -> topicByKey.get(key).stream()
                                .anyMatch(name -> (tokens.isCapital(from)
                                                || !Character.isUpperCase(name.charAt(0))
                                                || isCommonNoun(key))
                                        && (grammar.mayInflect(name)
                                                || Names.key(name).equals(Names.key(tokens.text(from, to))))));
    }

    private boolean isCommonNoun(String key) {
        return !Iterables.isEmpty(known.nouns(key));
    }

    private static int figureEnd(NeutralSentence sentence, int from) {
        FigureFinder figures = sentence.figures();
        int to = from;
        while (figures.covers(to) && (to == from || !startsFigure(figures, to))) {
            to++;
        }
        return to;
    }

    private static boolean startsFigure(FigureFinder figures, int token) {
        return Iterables.any(figures.found(), figure -> figure.from() == token);
    }

    /** A name of the knowledge base. One in lower case is a common noun, and stays a word. */
    private int knownEnd(NeutralSentence sentence, int from) {
        NeutralTokens tokens = sentence.tokens();
        if (!(tokens.isCapital(from) || tokens.isCaseless(from))
                || !known.mayOpenName(sentence.stems().get(from))) {
            return from;
        }
        // One character, or a sentence's first word, is too often a name by chance.
        boolean isDoubtful = Scripts.isUnspaced(tokens.first(from))
                || (from == 0 && tokens.isCapital(0) && grammar.isFunctionWord(tokens.lowerCase(0, 1)));
        return sentence.longestName(
                from, (key, to) -> !Iterables.isEmpty(known.named(key)) && !(isDoubtful && to == from + 1));
    }

    private static int linkEnd(NeutralSentence sentence, int from) {
        NeutralTokens tokens = sentence.tokens();
        return tokens.isCapital(from) || tokens.isCaseless(from)
                ? sentence.links().getOrDefault(from, from)
                : from;
    }

    private static int quotedEnd(NeutralTokens tokens, int from) {
        if (OPENING_QUOTES.indexOf(tokens.first(from - 1)) < 0
                || !tokens.isAttached(from)
                || !(tokens.isCapital(from) || tokens.isCaseless(from))) {
            return from;
        }
        return IntStream.range(from + 1, Math.min(tokens.size(), from + LONGEST_QUOTED))
                .filter(token -> CLOSING_QUOTES.indexOf(tokens.first(token)) >= 0)
                .findFirst()
                .orElse(from);
    }

    /** Capitalised words in a row, with their initials and hyphens. One alone is no name where any word may have a capital. */
    private int capitalsEnd(NeutralSentence sentence, int from) {
        NeutralTokens tokens = sentence.tokens();
        if (!tokens.isCapital(from)) {
            return from;
        }
        boolean opens = from == 0 || (from == 1 && tokens.isMark(0));
        boolean mayBeWord = opens || language.capitalisesNouns();
        if (opens
                && tokens.first(from + 1) != '.'
                && (tokens.end(from) - tokens.start(from) <= 2
                        || grammar.isFunctionWord(tokens.lowerCase(from, from + 1)))) {
            return from;
        }
        int to = from + 1;
        for (int next = nextInName(tokens, to);
                next > 0
                        && !(mayBeWord && topicEnd(sentence, next) > next)
                        && !sentence.figures().covers(next);
                next = nextInName(tokens, to)) {
            to = next + 1;
        }
        return mayBeWord && to == from + 1 ? from : to;
    }

    /** The capitalised token with which a name goes on after so many tokens; or -1. */
    private static int nextInName(NeutralTokens tokens, int to) {
        boolean isInitial = tokens.first(to) == '.' && tokens.end(to - 1) - tokens.start(to - 1) <= 2;
        boolean isJoined = JOINERS.indexOf(tokens.first(to)) >= 0 && tokens.isAttached(to) && tokens.isAttached(to + 1);
        int next = isInitial || isJoined ? to + 1 : to;
        if (next > to
                && Character.isLowerCase(tokens.first(next))
                && tokens.end(next) - tokens.start(next) <= CandidateFinder.LONGEST_PARTICLE) {
            // As in "Orme-sur-Loire" and "J. van Tarrow".
            next += isInitial ? 1 : tokens.first(next + 1) == '-' ? 2 : 0;
        }
        return tokens.isCapital(next) ? next : -1;
    }
}
