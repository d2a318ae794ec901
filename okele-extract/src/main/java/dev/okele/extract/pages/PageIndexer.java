package dev.okele.extract.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Sites;
import dev.okele.extract.name.NameKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Parses a page, once, and puts its words and its bytes in the index. */
final class PageIndexer {
    static final String NUMBER = "number";

    /** A page's bytes; those of HTML in UTF-8. Kept indexes have the field under this name. */
    static final String SOURCE = "html";

    private static final int MAX_HEADINGS = 10;

    private PageIndexer() {}

    /** Where a page's {@link #SOURCE} is kept. */
    @FunctionalInterface
    interface SourceStore {
        /** False if it is left to the index. */
        boolean offer(int number, byte[] source) throws IOException;
    }

    /** What a search finds a page by. */
    private record Words(String head, String shown, String hidden) {
        static Words of(Page page) {
            PageContent content = page.content();
            Stream<String> headings = content.headings().stream().limit(MAX_HEADINGS);
            return new Words(
                    Stream.concat(Stream.of(content.title(), NameKeys.inAddress(page.url())), headings)
                            .collect(Collectors.joining(" ")),
                    content.text(),
                    content.hiddenText());
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Parsed(Page page, Words words, byte[] source) {}

    /**
     * Indexes one page under its number.
     *
     * @param sources finds a page's {@link #SOURCE} by number, once the index is complete
     * @throws IOException if the page cannot be decoded, or its parser fails on it
     * @throws UncheckedIOException if the index cannot be written
     */
    static Page add(IndexWriter writer, int number, RawPage raw, SourceStore store, IntFunction<byte[]> sources)
            throws IOException {
        Supplier<byte[]> stored = () -> sources.apply(number);
        Parsed parsed;
        try {
            parsed = raw.format().isPresent() ? parse(raw, raw.format().get(), stored) : parseHtml(raw, stored);
        } catch (RuntimeException | StackOverflowError failure) {
            throw new IOException(SkippedPage.of(raw.address(), failure).cause(), failure);
        }
        try {
            List<IndexableField> fields = fields(number, parsed.words());
            if (!store.offer(number, parsed.source())) {
                fields.add(new StoredField(SOURCE, parsed.source()));
            }
            writer.addDocument(fields);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return parsed.page();
    }

    /** An HTML page from its {@link #SOURCE}. */
    static Document document(byte[] source, String url) {
        return Jsoup.parse(new String(source, StandardCharsets.UTF_8), url);
    }

    private static Parsed parse(RawPage raw, PageFormat format, Supplier<byte[]> stored) {
        AtomicReference<Supplier<byte[]>> bytes = new AtomicReference<>(raw::bytes);
        Page page = format.page(
                raw.address(),
                raw.retrieved(),
                () -> requireNonNull(bytes.get()).get());
        // A content may read the bytes only when a part of it is first asked for.
        Words words = Words.of(page);
        bytes.set(stored);
        return new Parsed(page, words, raw.bytes());
    }

    private static Parsed parseHtml(RawPage raw, Supplier<byte[]> stored) throws IOException {
        HtmlBytes.Decoded decoded = raw.decode();
        String source = decoded.html();
        Document found = Jsoup.parse(source, raw.address());
        String url = raw.isFile() ? canonical(found).orElse(raw.address()) : raw.address();
        Document parsed = url.equals(raw.address()) ? found : movedTo(url, found, source);

        Deque<Document> firstParse = new ArrayDeque<>(List.of(parsed));
        Page page = Page.lazy(
                url, raw.retrieved(), () -> firstParse.isEmpty() ? document(stored.get(), url) : firstParse.remove());
        try {
            // The content needs the DOM, so it is worked out now, while that is here.
            page.content();
        } finally {
            // The page holds its document weakly, and cannot parse it again until the index is complete.
            Reference.reachabilityFence(parsed);
        }
        page.dropDocument();

        return new Parsed(page, Words.of(page), decoded.inUtf8().get());
    }

    private static List<IndexableField> fields(int number, Words words) {
        return Lists.newArrayList(
                new NumericDocValuesField(NUMBER, number),
                new StringField(NUMBER, Integer.toString(number), Field.Store.NO),
                new TextField(NameQuery.HEAD, new WordStream(words.head())),
                new TextField(NameQuery.BODY, new WordStream(words.shown())),
                new TextField(NameQuery.BODY, new WordStream(words.hidden())));
    }

    /** The document that a later parse under this address will give. A base element may be relative to the address. */
    private static Document movedTo(String url, Document parsed, String source) {
        if (parsed.selectFirst("base[href]") != null) {
            return Jsoup.parse(source, url);
        }
        parsed.setBaseUri(url);
        return parsed;
    }

    private static Optional<String> canonical(Document page) {
        return Optional.ofNullable(page.selectFirst("link[rel=canonical]"))
                .map(link -> link.attr("href").strip())
                .filter(Sites::isUrl);
    }
}
