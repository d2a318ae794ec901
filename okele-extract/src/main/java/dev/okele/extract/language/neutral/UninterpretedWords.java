package dev.okele.extract.language.neutral;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Lists what may deny a value, or give it to something other than the topic: the words of its clause, the sentence's likely subject,
 * and what the prose has turned to since the topic was last its subject.
 */
record UninterpretedWords(NeutralGrammar grammar) {
    /** So few words after a value are likely to be its verb. */
    private static final int MOST_CLOSING_WORDS = 2;

    /** No pronoun reaches back further, and a long page must not cost the square of its length. */
    private static final int MOST_ANTECEDENTS = 32;

    private static final int LONGEST_LEAD = 5;
    private static final String SUBJECT = "subject ";

    /** For a value from one chunk up to another. */
    Set<String> around(ChunkedSentence sentence, int from, int to) {
        Set<String> all = new TreeSet<>(antecedents(sentence, from, to));
        int start = sentence.listStart(from, grammar.language());
        if (grammar.knowsNegations()) {
            governing(sentence, from, to).forEach(word -> all.add(word.stem()));
            all.add(sentence.get(start - 1).stem() + " _");
            int topic = sentence.topicBefore(from);
            if (topic < 0) {
                // The subject may follow the value.
                for (int index = to, end = sentence.clauseEnd(to); index < end; index++) {
                    if (sentence.get(index).is(Chunk.Kind.NAME)
                            && sentence.listStart(index, grammar.language()) == index) {
                        all.add("before " + lead(sentence, index));
                    }
                }
            } else if (!sentence.opensWithTopic(grammar.language())) {
                // A word that is harmless after the topic's name may make it an object before it.
                all.add(lead(sentence, topic));
            }
        } else {
            // Any word or ending may be a negation here, and one that was harmless elsewhere may not be beside another
            // word.
            String last = sentence.get(-1).word();
            for (int index = 0, end = sentence.size(); index <= end; index = index == start ? to : index + 1) {
                String word = index == start
                        ? "_"
                        : index == end || sentence.get(index).isMark(".。")
                                ? sentence.get(-1).word()
                                : sentence.get(index).word();
                all.add(last + " " + word);
                last = word;
            }
        }
        return all;
    }

    /** The words on which the value most likely depends, in order. */
    List<Chunk> governing(ChunkedSentence sentence, int from, int to) {
        int topic = sentence.topicBefore(from);
        int clauseStart = sentence.clauseStart(from);
        Set<Chunk> words = new LinkedHashSet<>();
        // The subject is mostly the first word, or one that the topic's name only qualifies.
        sentence.words(0, from).stream()
                .limit(1)
                .filter(first -> topic < 0 || first.from() < sentence.get(topic).from())
                .forEach(words::add);
        if (topic >= 0) {
            Streams.findLast(sentence.words(sentence.clauseStart(topic), topic).stream())
                    .ifPresent(words::add);
        }
        List<Chunk> before = sentence.words(Math.max(clauseStart, topic + 1), from);
        words.addAll(before);
        int end = sentence.clauseEnd(to);
        int topicAfter = sentence.topicBefore(end);
        List<Chunk> after = sentence.words(to, topicAfter >= to ? topicAfter : end);
        if (before.isEmpty() || after.size() <= MOST_CLOSING_WORDS || !grammar.knowsNegations()) {
            words.addAll(after);
        }
        // A clause with no value of its own may be a comment on this one.
        int next = Math.min(end + 1, sentence.size());
        int nextEnd = sentence.clauseEnd(next);
        if (sentence.chunks().subList(next, nextEnd).stream()
                .noneMatch(chunk -> chunk.is(Chunk.Kind.FIGURE) || chunk.is(Chunk.Kind.NAME))) {
            words.addAll(sentence.words(next, nextEnd));
        }
        return List.copyOf(words);
    }

    /** What stands between the topic's last mention and the value. None counts if the value's own clause goes on to name the topic. */
    Set<String> antecedents(ChunkedSentence sentence, int from, int to) {
        int topic = sentence.topicBefore(from);
        Set<String> all = new TreeSet<>(
                topic < 0 && sentence.topicBefore(sentence.clauseEnd(to)) < 0 ? sentence.antecedents() : Set.of());
        addTurns(sentence, topic + 1, sentence.listStart(from, grammar.language()), all);
        return all;
    }

    /** The antecedents of the next sentence, the latest last. Naming the topic ends the earlier ones only if it is the subject. */
    Set<String> after(ChunkedSentence sentence) {
        Set<String> own = new LinkedHashSet<>();
        boolean isOnTopic = sentence.opensWithTopic(grammar.language());
        int topic = sentence.topicBefore(sentence.size());
        if (!isOnTopic) {
            sentence.words(0, topic < 0 ? sentence.size() : topic).stream()
                    .limit(1)
                    .forEach(first -> own.add(SUBJECT + first.stem()));
        }
        addTurns(sentence, 0, sentence.size(), own);
        Set<String> all = isOnTopic ? own : Sets.union(Sets.difference(sentence.antecedents(), own), own);
        return ImmutableSet.copyOf(Iterables.skip(all, Math.max(0, all.size() - MOST_ANTECEDENTS)));
    }

    /** The antecedents that outlast their paragraph. */
    static Set<String> subjects(Set<String> antecedents) {
        return Sets.filter(antecedents, antecedent -> antecedent.startsWith(SUBJECT));
    }

    /**
     * Another name counts by the words that lead to it and the one that follows, which show whether it is the new subject. Where
     * capitals do not mark names, the first word of a clause may be one.
     */
    private void addTurns(ChunkedSentence sentence, int from, int to, Set<String> all) {
        boolean isOpening = sentence.words(0, from).isEmpty();
        NeutralTokens tokens = sentence.sentence().tokens();
        for (int index = from; index < to; index++) {
            Chunk chunk = sentence.get(index);
            if (chunk.is(Chunk.Kind.NAME) && !sentence.isInRemark(index, to)) {
                if (sentence.listStart(index, grammar.language()) == index) {
                    all.add((isOpening ? SUBJECT : "after ") + lead(sentence, index));
                }
                int next = sentence.get(index + 1).is(Chunk.Kind.MARK) ? index + 2 : index + 1;
                if (next < to && !sentence.get(next).is(Chunk.Kind.NAME)) {
                    all.add("after " + wording(sentence, index, next + 1));
                }
            } else if (chunk.is(Chunk.Kind.WORD)
                    && sentence.get(index - 1).isMark(",;，；،؛")
                    && (tokens.isCapital(chunk.from()) || tokens.isCaseless(chunk.from()))
                    && !sentence.isInRemark(index, to)
                    && sentence.clauseEnd(index) <= to) {
                all.add(SUBJECT + chunk.stem());
            }
            isOpening &= !chunk.is(Chunk.Kind.WORD);
        }
    }

    /** A name with the function words before it, and the chunk before those. */
    private static String lead(ChunkedSentence sentence, int name) {
        int start = name - 1;
        while (name - start < LONGEST_LEAD && sentence.get(start).is(Chunk.Kind.FUNCTION_WORD)) {
            start--;
        }
        return wording(sentence, start, name + 1);
    }

    private static String wording(ChunkedSentence sentence, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(index -> sentence.get(index).stem())
                .collect(Collectors.joining(" "));
    }
}
