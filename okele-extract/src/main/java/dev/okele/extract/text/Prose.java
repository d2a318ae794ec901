package dev.okele.extract.text;

import com.google.common.base.Suppliers;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Span;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The sentences of a page's running text, without its menus, headings, tables and labelled fields. A paragraph is taken
 * apart when it is first asked for. Thread-safe.
 */
final class Prose {
    /** The most prose that is read of a page; several times that of the longest encyclopedia articles. */
    static final int MAX_CHARACTERS = 1_000_000;

    static final int MAX_SENTENCE_TOKENS = 1000;

    private static final Page.View<Prose> VIEW = Prose::new;
    private static final int MIN_SENTENCE_TOKENS = 4;
    private static final Pattern STOP = Pattern.compile("[.!?][\"”’')]*$");

    private record Paragraph(Span line, Supplier<List<Tokens>> tokens, Supplier<List<Sentence>> sentences) {}

    private final ValueParser locale;
    private final List<Paragraph> paragraphs = new ArrayList<>();
    private final Supplier<List<Sentence>> sentences = Suppliers.memoize(() -> upTo(Integer.MAX_VALUE));
    private final Supplier<int[]> lowerCase = Suppliers.memoize(this::findLowerCase);

    private final boolean isCutShort;
    private volatile boolean hasOverlongSentence;

    private Prose(Page page) {
        // Learning keeps the prose of many pages, so it must not hold a page or its outline.
        PageContent content = page.content();
        this.locale = content.values();
        String text = content.text();
        int left = MAX_CHARACTERS;
        // In another language the rules would miss every negation.
        for (Passage passage : content.language().code().equals("en") ? content.passages() : List.<Passage>of()) {
            Span line = new Span(
                    passage.span().start(),
                    Math.min(passage.span().end(), passage.span().start() + left));
            if (!line.isEmpty()) {
                Supplier<List<Tokens>> tokens = Suppliers.memoize(() -> tokenise(text, line));
                paragraphs.add(
                        new Paragraph(line, tokens, Suppliers.memoize(() -> read(tokens.get(), passage.heading()))));
                left -= line.length();
            }
        }
        isCutShort = left == 0;
    }

    static Prose of(Page page) {
        return page.view(VIEW);
    }

    List<Sentence> sentences() {
        return sentences.get();
    }

    /** The first {@link #sentences}: those of the paragraphs that start by an offset of the text. */
    List<Sentence> upTo(int offset) {
        List<Sentence> first = new ArrayList<>();
        for (int i = 0; i < paragraphs.size() && paragraphs.get(i).line().start() <= offset; i++) {
            first.addAll(paragraphs.get(i).sentences().get());
        }
        return first;
    }

    Optional<Sentence> opening() {
        for (Paragraph paragraph : paragraphs) {
            if (!paragraph.tokens().get().isEmpty()) {
                return Optional.of(paragraph.sentences().get().get(0));
            }
        }
        return Optional.empty();
    }

    /** The limits that left some of it unread. */
    List<String> faults() {
        paragraphs.stream()
                .filter(paragraph -> paragraph.line().length() > MAX_SENTENCE_TOKENS)
                .forEach(paragraph -> paragraph.tokens().get());
        List<String> faults = new ArrayList<>();
        if (isCutShort) {
            faults.add("skipped the prose after its first " + MAX_CHARACTERS + " characters");
        }
        if (hasOverlongSentence) {
            faults.add("skipped a sentence of more than " + MAX_SENTENCE_TOKENS + " words and marks");
        }
        return faults;
    }

    private List<Tokens> tokenise(String text, Span line) {
        List<Tokens> sentences = Tokeniser.sentences(text, line);
        if (sentences.removeIf(tokens -> tokens.size() > MAX_SENTENCE_TOKENS)) {
            hasOverlongSentence = true;
        }
        sentences.removeIf(tokens -> !isSentence(tokens));
        return sentences;
    }

    private List<Sentence> read(List<Tokens> paragraph, String heading) {
        List<Sentence> read = new ArrayList<>(paragraph.size());
        for (Tokens tokens : paragraph) {
            List<Phrase> phrases =
                    PhraseFinder.find(tokens, locale, hash -> Arrays.binarySearch(lowerCase.get(), hash) >= 0);
            read.add(new Sentence(tokens, phrases, Denials.in(tokens), heading));
        }
        return read;
    }

    /** The hashes of the content words that open no sentence, sorted. */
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
        int[] sorted = hashes.build().toArray();
        Arrays.sort(sorted);
        return sorted;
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
