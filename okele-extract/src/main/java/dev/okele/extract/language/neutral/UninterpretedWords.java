package dev.okele.extract.language.neutral;

import com.google.common.collect.Streams;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Lists what may deny a value, or give it to something other than the topic: the words of its clause, the sentence's likely subject,
 * and what the paragraph has turned to since it last named the topic.
 */
record UninterpretedWords(NeutralGrammar grammar) {
    /** So few words after a value are likely to be its verb. */
    private static final int MOST_CLOSING_WORDS = 2;

    /** For a value from one chunk up to another. */
    Set<String> around(ChunkedSentence sentence, int from, int to) {
        Set<String> all = new TreeSet<>(antecedents(sentence, from, to));
        int start = sentence.listStart(from, grammar.language());
        if (grammar.knowsNegations()) {
            governing(sentence, from, to).forEach(word -> all.add(word.stem()));
            all.add(sentence.get(start - 1).stem() + " _");
        } else {
            // Any word or ending may be a negation here, and one that was harmless elsewhere may not be beside another
            // word.
            String last = sentence.get(-1).word();
            for (int index = 0, end = sentence.clauseEnd(to); index <= end; index = index == start ? to : index + 1) {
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
        return List.copyOf(words);
    }

    /** What stands between the topic's last mention and the value. None counts if the value's own clause goes on to name the topic. */
    Set<String> antecedents(ChunkedSentence sentence, int from, int to) {
        int topic = sentence.topicBefore(from);
        Set<String> all = new TreeSet<>(
                topic < 0 && sentence.topicBefore(sentence.clauseEnd(to)) < 0 ? sentence.antecedents() : Set.of());
        addNames(sentence, topic + 1, sentence.listStart(from, grammar.language()), all);
        return all;
    }

    /** The antecedents of the next sentence. */
    Set<String> after(ChunkedSentence sentence) {
        int topic = sentence.topicBefore(sentence.size());
        Set<String> all = new TreeSet<>(topic < 0 ? sentence.antecedents() : Set.of());
        if (topic < 0) {
            sentence.words(0, sentence.size()).stream().limit(1).forEach(first -> all.add("after " + first.stem()));
        }
        addNames(sentence, topic + 1, sentence.size(), all);
        return all;
    }

    /** Another name counts by the word that leads to it, which shows whether it is the new subject. */
    private void addNames(ChunkedSentence sentence, int from, int to, Set<String> all) {
        for (int index = from; index < to; index++) {
            if (sentence.get(index).is(Chunk.Kind.NAME)
                    && sentence.listStart(index, grammar.language()) == index
                    && !sentence.isInRemark(index, to)) {
                all.add("after " + sentence.get(index - 1).stem() + " <name>");
            }
        }
    }
}
