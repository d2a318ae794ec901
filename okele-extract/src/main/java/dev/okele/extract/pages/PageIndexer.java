package dev.okele.extract.pages;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Names;
import dev.okele.extract.name.NameKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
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

/** Parses a page, once, and puts its words and its HTML in the index. */
final class PageIndexer {
    static final String NUMBER = "number";
    static final String HTML = "html";

    private static final int MAX_HEADINGS = 10;

    private PageIndexer() {}

    /**
     * Indexes one page under its number.
     *
     * @param html finds a page's HTML by number, once the index is complete
     * @throws IOException if the page cannot be decoded
     * @throws UncheckedIOException if the index cannot be written
     */
    static Page add(IndexWriter writer, int number, RawPage raw, IntFunction<String> html) throws IOException {
        String source = raw.decode();
        Document found = Jsoup.parse(source, raw.address());
        String url = raw.isFile() ? canonical(found).orElse(raw.address()) : raw.address();
        Document parsed = url.equals(raw.address()) ? found : movedTo(url, found, source);

        Deque<Document> firstParse = new ArrayDeque<>(List.of(parsed));
        Page page = Page.lazy(
                url,
                raw.retrieved(),
                () -> firstParse.isEmpty() ? Jsoup.parse(html.apply(number), url) : firstParse.remove());
        try {
            // The content needs the DOM, so it is worked out now, while that is here.
            page.content();
        } finally {
            // The page holds its document weakly, and cannot parse it again until the index is complete.
            Reference.reachabilityFence(parsed);
        }
        page.dropDocument();
        PageContent content = page.content();
        String head = head(url, content);
        String skeletons = Names.words(head).stream().map(NameKeys::skeleton).collect(Collectors.joining(" "));
        List<IndexableField> fields = List.of(
                new NumericDocValuesField(NUMBER, number),
                new StringField(NUMBER, Integer.toString(number), Field.Store.NO),
                // The JDK encodes many times as fast as Lucene would.
                new StoredField(HTML, source.getBytes(StandardCharsets.UTF_8)),
                new TextField(NameQuery.HEAD, new WordStream(head)),
                new TextField(NameQuery.HEAD_SKELETONS, new WordStream(skeletons)),
                new TextField(NameQuery.BODY, new WordStream(content.text() + " " + content.hiddenText())));
        try {
            writer.addDocument(fields);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return page;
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

    private static String head(String url, PageContent content) {
        Stream<String> headings = content.headings().stream().limit(MAX_HEADINGS);
        return Stream.concat(Stream.of(content.title(), NameKeys.inAddress(url)), headings)
                .collect(Collectors.joining(" "));
    }
}
