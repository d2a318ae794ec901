package dev.okele.core.page;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.okele.core.Secrets;
import java.lang.ref.WeakReference;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/**
 * A web page. Work that does not depend on an entity is done once for a page, through {@link #view}, and lives as long
 * as the page does; a {@link PageSource} bounds that by the pages that it keeps. Thread-safe.
 */
public final class Page {
    private static final View<PageContent> CONTENT = page ->
            page.source.map(Source::parser).orElseGet(PageParsers::forHtml).parse(page);

    private final String url;
    private final String site;
    private final Optional<Instant> retrieved;
    private final Supplier<Document> parser;
    private final boolean isSnippet;
    private final Optional<Source> source;
    private final ConcurrentMap<View<?>, Supplier<?>> views = new ConcurrentHashMap<>();
    private WeakReference<Document> document = new WeakReference<>(null);

    /** Something worked out from a page alone. Keep each in a constant: the instance is the key of its results. */
    @FunctionalInterface
    public interface View<T> {
        T of(Page page);
    }

    /** A page in another format than HTML. */
    private record Source(Supplier<byte[]> bytes, Charset charset, PageParser parser) {}

    private Page(String url, Optional<Instant> retrieved, Supplier<Document> parser, boolean isSnippet) {
        this(url, retrieved, Optional.of(parser), Optional.empty(), isSnippet);
    }

    private Page(
            String url,
            Optional<Instant> retrieved,
            Optional<Supplier<Document>> parser,
            Optional<Source> source,
            boolean isSnippet) {
        checkArgument(!url.isBlank(), "a page needs an address");
        this.url = Secrets.strip(url);
        this.site = Sites.of(this.url);
        this.retrieved = retrieved;
        this.parser = parser.orElse(this::asHtml);
        this.source = source;
        this.isSnippet = isSnippet;
    }

    public static Page of(String url, String html) {
        return new Page(url, Optional.empty(), () -> Jsoup.parse(html, url), false);
    }

    public static Page of(String url, Instant retrieved, String html) {
        return new Page(url, Optional.of(retrieved), () -> Jsoup.parse(html, url), false);
    }

    /** A page that is read only when needed. {@code parser} may be called again, and must give the same document. */
    public static Page lazy(String url, Optional<Instant> retrieved, Supplier<Document> parser) {
        return new Page(url, retrieved, parser, false);
    }

    /** A search engine's excerpt, which stands in for a page that could not be read. */
    public static Page snippet(String url, Optional<Instant> retrieved, Document excerpt) {
        return new Page(url, retrieved, () -> excerpt, true);
    }

    /** Whether it is only a {@link #snippet}, and so not the site's own answer. */
    public boolean isSnippet() {
        return isSnippet;
    }

    /** Whether it is in another format than HTML. */
    public boolean isDocument() {
        return source.isPresent();
    }

    /** A page in any format. {@code bytes} may be called again, and must give the same. */
    public static Page parsed(String url, Optional<Instant> retrieved, Supplier<byte[]> bytes, PageParser parser) {
        return parsed(url, retrieved, bytes, StandardCharsets.UTF_8, parser);
    }

    /** The same, with the {@link #charset} that its server declared. */
    public static Page parsed(
            String url, Optional<Instant> retrieved, Supplier<byte[]> bytes, Charset charset, PageParser parser) {
        return new Page(url, retrieved, Optional.empty(), Optional.of(new Source(bytes, charset, parser)), false);
    }

    /** The address, without any {@linkplain Secrets credentials} that it was given with. */
    public String url() {
        return url;
    }

    /** See {@link Sites#of}. */
    public String site() {
        return site;
    }

    /** When the page was fetched, if that is known. */
    public Optional<Instant> retrieved() {
        return retrieved;
    }

    /** Its text, records and passages, worked out on first use. */
    public PageContent content() {
        return view(CONTENT);
    }

    /** What its {@link PageParser} reads; for a page that was given as HTML, its document in UTF-8. */
    public byte[] bytes() {
        return source.map(other -> other.bytes().get())
                .orElseGet(() -> document().outerHtml().getBytes(StandardCharsets.UTF_8));
    }

    /** The encoding of its {@link #bytes}, if they are text: the one that its server declared, or else UTF-8. */
    public Charset charset() {
        return source.map(Source::charset).orElse(StandardCharsets.UTF_8);
    }

    /**
     * The parsed HTML, which callers share and must not change; for another format, a paragraph for each line of its
     * text. It takes many times the memory of the page's text, so it is kept only while someone holds it.
     */
    public synchronized Document document() {
        Document parsed = document.get();
        if (parsed == null) {
            parsed = parser.get();
            // A relative link would inherit them.
            String base = Secrets.strip(parsed.baseUri());
            if (!base.equals(parsed.baseUri())) {
                parsed.setBaseUri(base);
            }
            document = new WeakReference<>(parsed);
        }
        return parsed;
    }

    private Document asHtml() {
        Document shown = Document.createShell(url);
        Splitter.on('\n')
                .split(content().text())
                .forEach(line -> shown.body().appendElement("p").text(line));
        shown.title(content().title());
        return shown;
    }

    /** Lets the {@link #document} go at once. Held weakly, a dead one is often still copied by the garbage collector. */
    public synchronized void dropDocument() {
        document.clear();
    }

    /** The view of this page, worked out on first use. */
    @SuppressWarnings("unchecked") // Each view is stored with its own result.
    public <T> T view(View<T> view) {
        Supplier<?> known = views.get(view);
        return (T) (known != null
                        ? known
                        : views.computeIfAbsent(view, unused -> Suppliers.memoize(() -> view.of(this))))
                .get();
    }

    @Override
    public String toString() {
        return url;
    }
}
