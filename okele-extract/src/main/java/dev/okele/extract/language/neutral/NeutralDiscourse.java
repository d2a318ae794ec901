package dev.okele.extract.language.neutral;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.kb.StemIndex;
import dev.okele.core.language.WordList;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A page's prose, as it reads if the page is about one entity. Each paragraph starts from the topic again. Thread-safe. */
final class NeutralDiscourse implements AnalysedProse.Discourse {
    /** Where the word lists deny or suppose. */
    private static final List<WordList> UNASSERTED = List.of(WordList.NEGATIONS, WordList.HEDGES, WordList.DENIALS);

    private final List<NeutralProse.Paragraph> paragraphs;
    private final List<Supplier<List<ChunkedSentence>>> chunked;
    private final NeutralGrammar grammar;
    private final Chunker chunker;

    NeutralDiscourse(List<NeutralProse.Paragraph> paragraphs, NeutralGrammar grammar, Chunker chunker) {
        this.paragraphs = paragraphs;
        this.grammar = grammar;
        this.chunker = chunker;
        this.chunked = paragraphs.stream()
                .<Supplier<List<ChunkedSentence>>>map(paragraph -> Suppliers.memoize(() -> follow(paragraph)))
                .toList();
    }

    @Override
    public List<ProseMention> mentions(AnalysedProse.Gazetteer known) {
        CandidateFinder candidates = new CandidateFinder(grammar, chunker.known(), known);
        List<ProseMention> mentions = new ArrayList<>();
        int place = 0;
        for (ChunkedSentence sentence : Iterables.concat(Lists.transform(chunked, Supplier::get))) {
            // How far a negation reaches takes a grammar to tell, so it holds for the whole sentence.
            if (!isUnasserted(sentence, 0, sentence.size())) {
                for (ValuePhrase phrase : candidates.in(sentence)) {
                    int from = sentence.indexOf(phrase.from());
                    if (!sentence.neighbours().get(from)) {
                        mentions.add(new NeutralMention(
                                sentence, from, sentence.indexOf(phrase.to() - 1) + 1, place, phrase, grammar));
                    }
                }
            }
            place++;
        }
        return mentions;
    }

    /** The rule that asks has a wording of its own that examples confirmed, so only its clause can deny it. */
    @Override
    public boolean isDeniedOrForeign(int offset) {
        int paragraph = Iterables.indexOf(
                paragraphs, one -> offset < one.passage().span().end());
        if (paragraph < 0 || offset < paragraphs.get(paragraph).passage().span().start()) {
            return false;
        }
        for (ChunkedSentence sentence : chunked.get(paragraph).get()) {
            NeutralTokens tokens = sentence.sentence().tokens();
            if (tokens.start(0) <= offset && offset < tokens.end(tokens.size() - 1)) {
                int index = sentence.indexOf(tokens.at(offset));
                return sentence.neighbours().get(index)
                        || isUnasserted(sentence, sentence.clauseStart(index), sentence.clauseEnd(index));
            }
        }
        return false;
    }

    private boolean isUnasserted(ChunkedSentence sentence, int from, int to) {
        return sentence.sentence().isQuestion()
                || UNASSERTED.stream()
                        .anyMatch(list -> sentence.has(grammar.language().words(list), from, to));
    }

    private List<ChunkedSentence> follow(NeutralProse.Paragraph paragraph) {
        String heading = paragraph.passage().heading();
        Set<String> antecedents = heading.isEmpty() || chunker.namesTopic(heading)
                ? Set.of()
                : Set.of("under " + StemIndex.key(heading, grammar.language()));
        boolean isOnNeighbour = false;
        List<ChunkedSentence> followed = new ArrayList<>();
        for (NeutralSentence parsed : paragraph.sentences().get()) {
            ChunkedSentence sentence = new ChunkedSentence(parsed, chunker.chunks(parsed), antecedents, new BitSet());
            for (int index = 0; index < sentence.size(); index++) {
                isOnNeighbour &= !sentence.get(index).is(Chunk.Kind.TOPIC);
                boolean turns = isNeighbour(sentence, index);
                // Such a name may itself be a value, if the sentence names the topic too.
                sentence.neighbours().set(index, turns ? sentence.topicBefore(sentence.size()) < 0 : isOnNeighbour);
                isOnNeighbour |= turns;
            }
            followed.add(sentence);
            antecedents = new UninterpretedWords(grammar).after(sentence);
        }
        return followed;
    }

    /** Another name that opens its sentence, or that a noun for the topic's class introduces. */
    private boolean isNeighbour(ChunkedSentence sentence, int index) {
        return sentence.get(index).is(Chunk.Kind.NAME)
                && (index == 0
                        || (index == 1 && sentence.get(0).is(Chunk.Kind.MARK))
                        || chunker.isClassNoun(sentence.sentence(), sentence.get(index - 1)));
    }
}
