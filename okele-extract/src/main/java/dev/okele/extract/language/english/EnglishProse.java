package dev.okele.extract.language.english;

import com.google.common.base.Suppliers;
import com.google.common.collect.FluentIterable;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Span;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The sentences of a page's running text. A paragraph is taken apart when it is first asked for. */
final class EnglishProse implements AnalysedProse {
    private static final int MAX_SENTENCE_TOKENS = 1000;
    private static final int MIN_SENTENCE_TOKENS = 4;
    private static final Pattern STOP = Pattern.compile("[.!?][\"”’')]*$");

    private record Paragraph(Span line, Supplier<List<Tokens>> tokens, Supplier<List<ParsedSentence>> sentences) {}

    private final ValueParser values;
    private final List<Paragraph> paragraphs = new ArrayList<>();
    private final Supplier<List<ParsedSentence>> sentences = Suppliers.memoize(() -> upTo(Integer.MAX_VALUE));
    private final Supplier<int[]> lowerCase = Suppliers.memoize(this::findLowerCase);

    private volatile boolean hasOverlongSentence;

    EnglishProse(String text, List<Passage> passages, ValueParser values) {
        this.values = values;
        for (Passage passage : passages) {
            Supplier<List<Tokens>> tokens = Suppliers.memoize(() -> tokenise(text, passage.span()));
            paragraphs.add(new Paragraph(
                    passage.span(), tokens, Suppliers.memoize(() -> read(tokens.get(), passage.heading()))));
        }
    }

    @Override
    public boolean isEmpty() {
        return paragraphs.stream()
                .allMatch(paragraph -> paragraph.tokens().get().isEmpty());
    }

    @Override
    public Discourse about(Entity entity, KnowledgeBase kb) {
        return new EnglishDiscourse(this, new TopicNames(entity, this, kb));
    }

    List<ParsedSentence> sentences() {
        return sentences.get();
    }

    /** The first {@link #sentences}: those of the paragraphs that start by an offset of the text. */
    List<ParsedSentence> upTo(int offset) {
        List<ParsedSentence> first = new ArrayList<>();
        for (int i = 0; i < paragraphs.size() && paragraphs.get(i).line().start() <= offset; i++) {
            first.addAll(paragraphs.get(i).sentences().get());
        }
        return first;
    }

    /** So many of the first {@link #sentences}, if it has them. */
    List<ParsedSentence> first(int count) {
        return FluentIterable.from(paragraphs)
                .transformAndConcat(paragraph -> paragraph.sentences().get())
                .limit(count)
                .toList();
    }

    @Override
    public List<String> faults() {
        for (Paragraph paragraph : paragraphs) {
            if (paragraph.line().length() > MAX_SENTENCE_TOKENS) {
                // Tokenising is what finds such a sentence.
                List<Tokens> unused = paragraph.tokens().get();
            }
        }
        return hasOverlongSentence
                ? List.of("skipped a sentence of more than " + MAX_SENTENCE_TOKENS + " words and marks")
                : List.of();
    }

    private List<Tokens> tokenise(String text, Span line) {
        List<Tokens> sentences = Tokeniser.sentences(text, line);
        if (sentences.removeIf(tokens -> tokens.size() > MAX_SENTENCE_TOKENS)) {
            hasOverlongSentence = true;
        }
        sentences.removeIf(tokens -> !isSentence(tokens));
        return sentences;
    }

    private List<ParsedSentence> read(List<Tokens> paragraph, String heading) {
        List<ParsedSentence> read = new ArrayList<>(paragraph.size());
        for (Tokens tokens : paragraph) {
            List<ValuePhrase> phrases = PhraseFinder.find(
                    tokens, values, word -> Arrays.binarySearch(lowerCase.get(), word.hashCode()) >= 0);
            read.add(new ParsedSentence(tokens, phrases, Denials.in(tokens), heading));
        }
        return read;
    }

    /** The hashes of the words that stand in lower case inside a sentence, sorted. */
    private int[] findLowerCase() {
        IntStream.Builder hashes = IntStream.builder();
        for (Paragraph paragraph : paragraphs) {
            for (Tokens tokens : paragraph.tokens().get()) {
                for (int token = 1; token < tokens.size(); token++) {
                    if (tokens.isContentWord(token)) {
                        hashes.add(tokens.hash(token));
                    }
                }
            }
        }
        return hashes.build().sorted().toArray();
    }

    private static boolean isSentence(Tokens tokens) {
        int size = tokens.size();
        if (size < MIN_SENTENCE_TOKENS
                || !STOP.matcher(tokens.text(size - 3, size)).find()) {
            return false;
        }
        for (int token = 0; token < size; token++) {
            if (tokens.isFunctionWord(token) || tokens.isVerb(token)) {
                return true;
            }
        }
        return false;
    }
}
