package dev.okele.extract.language.neutral;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.okele.core.kb.StemIndex;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Span;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** A page's prose, as it reads if the page is about one entity. Each heading starts from the topic again. Thread-safe. */
final class NeutralDiscourse implements AnalysedProse.Discourse {
    /** Where the word lists deny or suppose. */
    private static final List<WordList> UNASSERTED = List.of(WordList.NEGATIONS, WordList.HEDGES, WordList.DENIALS);

    /** The paragraphs under one heading. */
    private record Section(Span span, Supplier<List<ChunkedSentence>> sentences) {}

    private final List<Section> sections = new ArrayList<>();
    private final NeutralGrammar grammar;
    private final Chunker chunker;

    NeutralDiscourse(List<NeutralProse.Paragraph> paragraphs, NeutralGrammar grammar, Chunker chunker) {

        this.grammar = grammar;
        this.chunker = chunker;
        int from = 0;
        for (int to = 1; to <= paragraphs.size(); to++) {
            Passage first = paragraphs.get(from).passage();
            if (to == paragraphs.size()
                    || !paragraphs.get(to).passage().heading().equals(first.heading())) {
                List<NeutralProse.Paragraph> run = paragraphs.subList(from, to);
                sections.add(new Section(
                        new Span(
                                first.span().start(),
                                paragraphs.get(to - 1).passage().span().end()),
                        Suppliers.memoize(() -> follow(first.heading(), run))));
                from = to;
            }
        }
    }

    @Override
    public List<ProseMention> mentions(AnalysedProse.Gazetteer known) {
        CandidateFinder candidates = new CandidateFinder(grammar, chunker.known(), known);
        List<ProseMention> mentions = new ArrayList<>();
        int place = 0;
        for (ChunkedSentence sentence : Iterables.concat(
                Lists.transform(sections, section -> section.sentences().get()))) {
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
        return sentenceAt(offset)
                .filter(sentence -> {
                    int index = sentence.indexAt(offset);
                    return sentence.neighbours().get(index)
                            || isUnasserted(sentence, sentence.clauseStart(index), sentence.clauseEnd(index));
                })
                .isPresent();
    }

    @Override
    public Optional<Set<String>> uninterpreted(Span value) {
        return sentenceAt(value.start()).flatMap(sentence -> {
            int from = sentence.indexAt(value.start());
            int to = Math.max(from, sentence.indexAt(value.end() - 1)) + 1;
            // A value that is whole sentences, such as a summary, is not the statement of one.
            if (from == 0 && to >= sentence.size() - 1) {
                return Optional.empty();
            }
            Set<String> all = new TreeSet<>(new UninterpretedWords(grammar).around(sentence, from, to));
            if (sentence.neighbours().get(from)) {
                all.add("<neighbour>");
            }
            if (isUnasserted(sentence, 0, sentence.size())) {
                all.add("<unasserted>");
            }
            return Optional.of(all);
        });
    }

    private Optional<ChunkedSentence> sentenceAt(int offset) {
        return sections.stream()
                .filter(section -> section.span().start() <= offset
                        && offset < section.span().end())
                .findFirst()
                .flatMap(section -> section.sentences().get().stream()
                        .filter(sentence -> sentence.covers(offset))
                        .findFirst());
    }

    private boolean isUnasserted(ChunkedSentence sentence, int from, int to) {
        return sentence.sentence().isQuestion()
                || UNASSERTED.stream()
                        .anyMatch(list -> sentence.has(grammar.language().words(list), from, to));
    }

    private List<ChunkedSentence> follow(String heading, List<NeutralProse.Paragraph> paragraphs) {
        Set<String> under = heading.isEmpty() || chunker.namesTopic(heading)
                ? Set.of()
                : Set.of("under " + StemIndex.key(heading, grammar.language()));
        UninterpretedWords words = new UninterpretedWords(grammar);
        Set<String> antecedents = Set.of();
        boolean isOnNeighbour = false;
        List<ChunkedSentence> followed = new ArrayList<>();
        for (NeutralProse.Paragraph paragraph : paragraphs) {
            antecedents =
                    Sets.union(UninterpretedWords.subjects(antecedents), under).immutableCopy();
            for (NeutralSentence parsed : paragraph.sentences().get()) {
                ChunkedSentence sentence =
                        new ChunkedSentence(parsed, chunker.chunks(parsed), antecedents, new BitSet());
                isOnNeighbour = markNeighbours(sentence, isOnNeighbour);
                followed.add(sentence);
                antecedents = words.after(sentence);
            }
        }
        return followed;
    }

    /**
     * Gives whether the next sentence starts on a neighbour. The topic's name wins back the rest of its sentence, and more
     * only as the subject.
     */
    private boolean markNeighbours(ChunkedSentence sentence, boolean startsOnNeighbour) {
        boolean staysOnNeighbour = startsOnNeighbour && !sentence.opensWithTopic(grammar.language());
        boolean isOnNeighbour = startsOnNeighbour;
        for (int index = 0; index < sentence.size(); index++) {
            isOnNeighbour &= !sentence.get(index).is(Chunk.Kind.TOPIC);
            boolean turns = isNeighbour(sentence, index);
            // Such a name may itself be a value, if the sentence names the topic too.
            sentence.neighbours().set(index, turns ? sentence.topicBefore(sentence.size()) < 0 : isOnNeighbour);
            isOnNeighbour |= turns;
            staysOnNeighbour |= turns;
        }
        return staysOnNeighbour;
    }

    /** Another name that opens its sentence, or that a noun for the topic's class introduces. */
    private boolean isNeighbour(ChunkedSentence sentence, int index) {
        return sentence.get(index).is(Chunk.Kind.NAME)
                && (index == 0
                        || (index == 1 && sentence.get(0).is(Chunk.Kind.MARK))
                        || chunker.isClassNoun(sentence.sentence(), sentence.get(index - 1)));
    }
}
