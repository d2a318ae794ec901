package dev.okele.extract.language.neutral;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.language.Scripts;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.FeatureHasher;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A mention among the chunks of its sentence.
 *
 * @param to the chunk after its last
 */
record NeutralMention(
        ChunkedSentence chunks, int from, int to, int sentence, ValuePhrase phrase, NeutralGrammar grammar)
        implements ProseMention {
    private static final int WINDOW = 5;
    private static final int LONGEST_LABEL = 4;

    @Override
    public Span span() {
        return new Span(tokens().start(phrase.from()), tokens().end(phrase.to() - 1));
    }

    @Override
    public String text() {
        return tokens().text(phrase.from(), phrase.to());
    }

    @Override
    public boolean isAside() {
        return false;
    }

    @Override
    public String pattern() {
        int start = listStart();
        List<Chunk> before = chunks.words(chunks.clauseStart(from), start);
        String link = start == 0 ? "" : chunks.get(start - 1).word();
        String slot = link + " <" + Ascii.toLowerCase(phrase.kind().name()) + ">";
        if (before.isEmpty()) {
            return (slot
                            + chunks.words(to, chunks.clauseEnd(to)).stream()
                                    .findFirst()
                                    .map(next -> (next.equals(chunks.get(to)) ? " " : " … ") + next.word())
                                    .orElse(""))
                    .strip();
        }
        Chunk cue = before.get(before.size() - 1);
        return cue.equals(chunks.get(start - 1))
                ? slot
                : cue.word() + (cue.equals(chunks.get(start - 2)) ? " " : " … ") + slot;
    }

    @Override
    public Set<String> uninterpreted() {
        return new UninterpretedWords(grammar).around(chunks, from, to);
    }

    /** Only where the label would be all that there is to interpret. */
    @Override
    public Optional<Cue> cue() {
        UninterpretedWords uninterpreted = new UninterpretedWords(grammar);
        List<Chunk> words =
                grammar.knowsNegations() ? uninterpreted.governing(chunks, from, to) : chunks.words(0, chunks.size());
        List<Chunk> label =
                words.stream().filter(word -> word.to() <= phrase.from()).toList();
        boolean isAlone = words.stream().noneMatch(word -> word.from() >= phrase.to())
                && !label.isEmpty()
                && label.size() <= LONGEST_LABEL;
        if (!isAlone
                || !phrase.isMain()
                || !uninterpreted.antecedents(chunks, from, to).isEmpty()) {
            return Optional.empty();
        }
        String joint = Scripts.hasUnspaced(label.get(0).word()) ? "" : " ";
        return Optional.of(new Cue(
                List.of(Names.phrase(label.stream().map(Chunk::word).collect(Collectors.joining(joint)))),
                property -> true));
    }

    @Override
    public List<String> shortForms() {
        return List.of();
    }

    @Override
    public Map<CoarseType, Double> typeVotes() {
        return Map.of();
    }

    @Override
    public void addFeatures(FeatureHasher features) {
        int start = listStart();
        int left = symbol(start - 1);
        int right = symbol(to);
        features.add("chunk before", left);
        features.add("chunk before and type", left, features.type());
        features.add("two chunks before", left, symbol(start - 2));
        features.add("three chunks before", FeatureHasher.mix(left, symbol(start - 2)), symbol(start - 3));
        features.add("chunk after", right);
        features.add("two chunks after", right, symbol(to + 1));
        features.add("chunks around", left, right);
        features.add("in list", start < from ? 1 : 0, phrase.isMain() ? 1 : 0);
        features.add("linked", chunks.sentence().links().containsKey(phrase.from()) ? 1 : 0);
        addClause(features, start, left);
        if (phrase.kind().isWords()) {
            features.add(
                    "last stem", chunks.sentence().stems().get(phrase.to() - 1).hashCode());
        }
    }

    /** The nearest words stand in for a parse. The verb may come before the value or after it. */
    private void addClause(FeatureHasher features, int start, int link) {
        int clauseStart = chunks.clauseStart(from);
        int clauseEnd = chunks.clauseEnd(to);
        List<Chunk> before = Lists.reverse(chunks.words(clauseStart, start));
        List<Chunk> after = chunks.words(to, clauseEnd);
        Iterables.limit(before, WINDOW)
                .forEach(word -> features.add("word before", word.stem().hashCode()));
        Iterables.limit(after, WINDOW)
                .forEach(word -> features.add("word after", word.stem().hashCode()));
        int previous = before.isEmpty() ? 0 : before.get(0).stem().hashCode();
        int next = after.isEmpty() ? 0 : after.get(0).stem().hashCode();
        features.add("nearest word before", previous);
        features.add("nearest word and link", previous, link);
        features.add("nearest word after", next);
        features.add("nearest words", previous, next);
        int topic = chunks.topicBefore(clauseEnd);
        features.add("topic named", topic < 0 ? 0 : topic < clauseStart ? 1 : topic < from ? 2 : 3);
    }

    private int symbol(int index) {
        return chunks.get(index).stem().hashCode();
    }

    private int listStart() {
        return chunks.listStart(from, grammar.language());
    }

    private NeutralTokens tokens() {
        return chunks.sentence().tokens();
    }
}
