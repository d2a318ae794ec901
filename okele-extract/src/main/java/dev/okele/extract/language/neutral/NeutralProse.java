package dev.okele.extract.language.neutral;

import com.google.common.base.Suppliers;
import com.ibm.icu.text.BreakIterator;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Span;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.grammar.AnalysedProse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The sentences of a page's running text. A paragraph is taken apart when it is first asked for. */
final class NeutralProse implements AnalysedProse {
    private static final int MAX_SENTENCE_CHARACTERS = 3000;
    private static final int MIN_SENTENCE_TOKENS = 3;
    private static final Pattern ORDINAL = Pattern.compile("(?<!\\d)\\d{1,2}\\. $");
    private static final int DATE_REACH = 24;

    record Paragraph(Passage passage, Supplier<List<NeutralSentence>> sentences) {}

    private final String text;
    private final ValueParser values;
    private final NeutralGrammar grammar;
    private final List<Paragraph> paragraphs = new ArrayList<>();

    NeutralProse(PageContent page, List<Passage> passages, NeutralGrammar grammar) {
        this.text = page.text();
        this.values = page.values();
        this.grammar = grammar;
        for (Passage passage : passages) {
            List<Span> links = page.linkSpans(passage.span());
            paragraphs.add(new Paragraph(passage, Suppliers.memoize(() -> read(passage.span(), links))));
        }
    }

    @Override
    public boolean isEmpty() {
        return paragraphs.stream()
                .allMatch(paragraph -> paragraph.sentences().get().isEmpty());
    }

    @Override
    public Discourse about(Entity entity, KnowledgeBase kb) {
        return new NeutralDiscourse(paragraphs, grammar, new Chunker(grammar, entity, kb));
    }

    @Override
    public List<String> faults() {
        boolean hasOverlong = paragraphs.stream()
                .map(paragraph -> paragraph.passage().span())
                .filter(line -> line.length() > MAX_SENTENCE_CHARACTERS)
                .flatMap(line -> sentencesOf(line).stream())
                .anyMatch(sentence -> sentence.length() > MAX_SENTENCE_CHARACTERS);
        return hasOverlong
                ? List.of("skipped a sentence of more than " + MAX_SENTENCE_CHARACTERS + " characters")
                : List.of();
    }

    private List<NeutralSentence> read(Span line, List<Span> links) {
        BreakIterator words = BreakIterators.ofWords(grammar.language().code());
        return sentencesOf(line).stream()
                .filter(sentence -> sentence.length() <= MAX_SENTENCE_CHARACTERS)
                .map(sentence -> new NeutralTokens(text, sentence, words, grammar.language()))
                .filter(tokens -> tokens.size() >= MIN_SENTENCE_TOKENS)
                .map(tokens -> NeutralSentence.of(tokens, values, links))
                .toList();
    }

    private List<Span> sentencesOf(Span span) {
        String line = text.substring(span.start(), span.end());
        List<Span> sentences = new ArrayList<>();
        int start = 0;
        for (int end : grammar.language().sentenceEnds(line)) {
            if (end == line.length() || !isInsideDate(line, end)) {
                sentences.add(new Span(span.start() + start, span.start() + end));
                start = end;
            }
        }
        return sentences;
    }

    /** Many languages put a point after the day. */
    private boolean isInsideDate(String line, int at) {
        int from = Math.max(0, at - DATE_REACH);
        return ORDINAL.matcher(line).region(from, at).find()
                && values.dateReader().findAll(line.substring(from, Math.min(line.length(), at + DATE_REACH))).stream()
                        .anyMatch(date -> from + date.start() < at && at < from + date.end());
    }
}
