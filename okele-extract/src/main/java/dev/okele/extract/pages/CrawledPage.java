package dev.okele.extract.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.okele.core.InputException;
import dev.okele.core.page.Page;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** A page as it was saved, or the reason why it cannot be read, in a form that can be sent to another machine. */
public final class CrawledPage implements Serializable {
    final long number;
    final String address;
    final @Nullable String fault;
    private final boolean isFile;
    private final @Nullable Instant retrieved;
    private final String contentType;
    private final String contentLanguage;
    private final @Nullable String format;
    private final byte[] bytes;

    private CrawledPage(long number, RawPage raw, @Nullable String fault) {
        this.number = number;
        this.address = raw.address();
        this.fault = fault;
        this.isFile = raw.isFile();
        this.retrieved = raw.retrieved().orElse(null);
        this.contentType = raw.contentType();
        this.contentLanguage = raw.contentLanguage();
        this.format = raw.format().map(PageFormat::name).orElse(null);
        this.bytes = raw.bytes();
    }

    /** Whether a file of this name, in a folder, is part of a crawl. */
    public static boolean isCrawlFile(Path name) {
        return SavedPages.isPart(name)
                && !(isDocument(name)
                        && (PageFormat.isRobotsFile(name.toString())
                                || Iterables.any(name.normalize(), SavedPages::isHidden)));
    }

    /** Whether it is in another format than HTML or WARC. The library's outputs have such names, and are told by their content. */
    public static boolean isDocument(Path name) {
        return PageFormat.of(name).isPresent();
    }

    /**
     * Reads what {@link PageIndex#open} would, without parsing it. Close the stream.
     *
     * @param firstNumber the pages are numbered from here; of equally good hits, the lower number wins
     * @throws InputException if the path is no crawl
     */
    public static Stream<CrawledPage> read(Path path, long firstNumber) {
        return read(path, new Revisits(), firstNumber);
    }

    static Stream<CrawledPage> read(Path path, Revisits revisits, long firstNumber) {
        Deque<SkippedPage> skipped = new ArrayDeque<>();
        Crawl crawl = new Crawl(SavedPages.at(path), revisits, skipped::add);
        Iterator<CrawledPage> pages = new AbstractIterator<>() {
            private long number = firstNumber;

            @Override
            protected @Nullable CrawledPage computeNext() {
                if (crawl.hasNext()) {
                    return new CrawledPage(number++, requireNonNull(crawl.next()), null);
                }
                SkippedPage page = skipped.poll();
                return page == null ? endOfData() : unreadable(number++, page.address(), page.cause());
            }
        };
        return Streams.stream(pages).onClose(() -> IOUtils.closeWhileHandlingException(crawl));
    }

    /** A page that is counted as skipped. */
    public static CrawledPage unreadable(long number, String address, String cause) {
        return new CrawledPage(
                number, new RawPage(address, true, Optional.empty(), "", "", Optional.empty(), new byte[0]), cause);
    }

    public long number() {
        return number;
    }

    /** Captures of one address must be in one {@link IndexShard}. */
    public String address() {
        return address;
    }

    public Optional<Instant> retrieved() {
        return Optional.ofNullable(retrieved);
    }

    /**
     * A page in any format, under the address that its {@link IndexShard.Hit} has. It does not hold the bytes, but asks
     * {@code stored} whenever it needs them.
     */
    public static Page asPage(String url, Supplier<CrawledPage> stored) {
        RawPage raw = stored.get().raw();
        return raw.format()
                .map(format -> format.page(url, raw.retrieved(), () -> stored.get().bytes))
                .orElseGet(
                        () -> Page.lazy(url, raw.retrieved(), () -> stored.get().parse(url)));
    }

    /** The {@linkplain Page#document document} of the page at that address. */
    public Document parse(String url) {
        if (format != null) {
            return asPage(url, () -> this).document();
        }
        try {
            return Jsoup.parse(raw().decode().html(), url);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** This page, as a revisit found it again. */
    public CrawledPage revisited(Revisit revisit, long newNumber) {
        return new CrawledPage(newNumber, revisit.copyOf(raw()), null);
    }

    RawPage raw() {
        return new RawPage(
                address,
                isFile,
                retrieved(),
                contentType,
                contentLanguage,
                Optional.ofNullable(format).map(PageFormat::named),
                bytes);
    }
}
