package dev.okele.extract.pages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.MapMaker;
import dev.okele.core.BoundedMemo;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.io.TemporaryFolder;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageParser;
import dev.okele.core.page.PageSource;
import dev.okele.extract.pages.Catalogue.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * A saved crawl, searched by name with Lucene. The index lies in a temporary folder until {@link #close}, or in one that
 * is kept. Thread-safe.
 */
public final class PageIndex implements PageSource {
    /** A larger page is skipped. */
    public static final int MAX_PAGE_BYTES = 16 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(PageIndex.class);

    private static final int SKIPS_LOGGED = 10;

    private static final int HITS_KEPT = 500_000;

    /** A name takes the memory of so many hits. */
    private static final int HITS_PER_NAME = 10;
    /** What extractors work out from a page takes about twice the memory of its outline. */
    private static final int WEIGHT_OF_VIEWS = 3;

    private record Read(int number, RawPage raw, @Nullable Page page, String fault) {}

    /** What becomes of an index once all pages are in it. {@code formats} are the {@linkplain Crawl#formats crawl's}. */
    @FunctionalInterface
    interface Completion {
        DirectoryReader open(IndexWriter writer, Catalogue catalogue, NavigableSet<String> formats) throws IOException;
    }

    private final Closeable storage;
    private final Optional<SourceFile> sourceFile;
    private final boolean isReused;
    private final NameSearcher searcher;
    private final Map<Integer, Entry> entries;
    private final List<SkippedPage> skipped;
    private final List<UnreadFiles> withoutParser;
    private final Cache<Integer, Page> pages = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            // The weights are estimates, and other things may need the heap.
            .softValues()
            .maximumWeight(PageRoom.bytes())
            .<Integer, Page>weigher((number, page) -> entry(number).weight())
            .build();

    /** A page that {@link #pages} has dropped may still be held by a learner. A copy would be parsed and kept twice. */
    private final ConcurrentMap<Integer, Page> alive =
            new MapMaker().weakValues().makeMap();

    /** Learning searches for each example three times. */
    private final BoundedMemo<Entity, List<Integer>> hits = new BoundedMemo<>(
            HITS_KEPT,
            (entity, found) -> found.size()
                    + HITS_PER_NAME
                            * (1
                                    + entity.aliases().size()
                                    + entity.translations().size()),
            this::findHits);

    PageIndex(DirectoryReader reader, Catalogue catalogue, List<UnreadFiles> unreadFiles, Closeable storage) {
        this.storage = storage;
        this.sourceFile = Optional.empty();
        this.isReused = true;
        this.entries = catalogue.pages();
        this.skipped = catalogue.skipped();
        this.withoutParser = ImmutableList.copyOf(Iterables.concat(unreadFiles, catalogue.unreadRecords()));
        searcher = new NameSearcher(reader);
    }

    private PageIndex(
            SavedPages path,
            Directory directory,
            Optional<SourceFile> sourceFile,
            Closeable storage,
            Workers workers,
            Completion completion)
            throws IOException {
        this.storage = storage;
        this.sourceFile = sourceFile;
        this.isReused = false;
        this.entries = new HashMap<>();
        this.skipped = new ArrayList<>();
        IndexWriterConfig config = new IndexWriterConfig()
                .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                .setMergeScheduler(new SerialMergeScheduler())
                .setUseCompoundFile(false)
                .setCommitOnClose(false);
        try (IndexWriter writer = new IndexWriter(directory, config);
                Crawl crawl = new Crawl(path, this::skip)) {
            AtomicInteger count = new AtomicInteger();
            Iterator<Read> unread = Iterators.transform(crawl, raw -> new Read(count.getAndIncrement(), raw, null, ""));
            Map<String, Integer> captures = new HashMap<>();
            workers.forEach(() -> unread, read -> index(writer, read), read -> keep(read, captures));
            // Each thread's buffer of words takes a while to write.
            workers.forEach(Collections.nCopies(workers.threads(), writer), PageIndex::flushBuffer, flushed -> {});
            skipped.sort(Comparator.comparing(SkippedPage::address));
            withoutParser = ImmutableList.copyOf(Iterables.concat(crawl.unreadFiles(), crawl.unreadRecords()));
            searcher = new NameSearcher(
                    completion.open(writer, new Catalogue(entries, skipped, crawl.unreadRecords()), crawl.formats()));
        }
    }

    /** {@code storage} is closed with the index, or on a failure. */
    static PageIndex build(
            SavedPages path,
            Directory directory,
            Optional<SourceFile> sourceFile,
            Closeable storage,
            Workers workers,
            Completion completion)
            throws IOException {
        try {
            return new PageIndex(path, directory, sourceFile, storage, workers, completion);
        } catch (IOException | RuntimeException | Error failure) {
            IOUtils.closeWhileHandlingException(storage);
            // Lucene tells the threads that come after a full disk only that its writer is closed.
            if (failure instanceof AlreadyClosedException && failure.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw failure;
        }
    }

    /** As {@link #open(Path, Workers)}, on all processors. */
    public static PageIndex open(Path path) {
        return open(path, Workers.allProcessors());
    }

    /**
     * Indexes a WARC file, or a folder of saved pages and WARC files, any of them gzipped. A saved page's address is its
     * canonical link, or else its path in the folder. Of several captures of one address, the latest counts. A page that
     * cannot be read is {@linkplain #skipped skipped}. The library's own outputs are passed over. A page is in
     * HTML, or in a format that a registered {@link PageParser} reads.
     *
     * @throws InputException if the path does not exist, or is neither of these
     * @throws UncheckedIOException if the temporary folder cannot be written
     */
    public static PageIndex open(Path path, Workers workers) {
        return open(SavedPages.at(path), workers);
    }

    /** As {@link #open(Path, Workers)}, for a folder that also holds other inputs of the run. */
    public static PageIndex open(SavedPages path, Workers workers) {
        try {
            TemporaryDirectory directory = new TemporaryDirectory(TemporaryFolder.create("pages"));
            return build(
                    path,
                    directory,
                    Optional.of(directory.createSourceFile()),
                    directory,
                    workers,
                    (writer, catalogue, formats) -> DirectoryReader.open(writer));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * As {@link #open(Path, Workers)}, with the index kept in a folder. It is used again while the crawl's {@link #checksum}
     * and the parsers that read it stay the same, and else built anew. Runs may share the folder: one that must build waits
     * for any other that does.
     *
     * @throws InputException also if the folder holds files, and has never held an index. Files that are added later stay
     */
    public static PageIndex open(Path path, Path folder, Workers workers) {
        return open(SavedPages.at(path), folder, workers);
    }

    /** As {@link #open(Path, Path, Workers)}, for a folder that also holds other inputs of the run. */
    public static PageIndex open(SavedPages path, Path folder, Workers workers) {
        try {
            return new KeptIndex(path, folder).open(workers);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * A hash of all the bytes of a crawl, and of the names of its saved pages.
     *
     * @throws InputException if the path does not exist, or is a folder without pages
     */
    public static String checksum(Path path) {
        return SavedPages.at(path).checksum();
    }

    /** Whether opening the crawl would read this file as a page or a WARC file, by whatever path or link. */
    public static boolean isSource(Path crawl, Path file) {
        return SavedPages.at(crawl).includes(file);
    }

    /** Whether an earlier run built this index. */
    public boolean isReused() {
        return isReused;
    }

    /** How many pages can be found. */
    public int size() {
        return entries.size();
    }

    /** What could not be read, in order of address. */
    public List<SkippedPage> skipped() {
        return List.copyOf(skipped);
    }

    /** All that was not read, by kind and cause: first what was {@linkplain #skipped skipped}, then what no parser reads. */
    public List<UnreadFiles> unread() {
        return ImmutableList.copyOf(Iterables.concat(UnreadFiles.of(skipped), withoutParser));
    }

    @Override
    public List<Page> candidates(Entity entity) {
        return search(entity).pages();
    }

    @Override
    public Candidates search(Entity entity) {
        return Shortlist.search(hits.get(NameQuery.searched(entity)), entity, entries::get, this::page);
    }

    @Override
    public Candidates searchByFacts(Entity entity) {
        return Shortlist.searchByFacts(searcher, entity, entries::get, this::page);
    }

    @Override
    public void close() {
        pages.invalidateAll();
        try {
            IOUtils.close(searcher.getIndexReader(), storage);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static boolean flushBuffer(IndexWriter writer) {
        try {
            return writer.flushNextBuffer();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Read index(IndexWriter writer, Read read) {
        try {
            return new Read(
                    read.number(),
                    read.raw(),
                    PageIndexer.add(writer, read.number(), read.raw(), this::offer, this::source),
                    "");
        } catch (IOException failure) {
            return new Read(read.number(), read.raw(), null, String.valueOf(failure.getMessage()));
        }
    }

    private void keep(Read read, Map<String, Integer> captures) {
        Page page = read.page();
        if (page == null) {
            if (!read.fault().equals(OwnFiles.CAUSE)) {
                skip(new SkippedPage(read.raw().address(), read.fault()));
            }
            return;
        }
        // Saved files stay apart, since some sites give all their pages one canonical link.
        Integer earlier =
                read.raw().isFile() ? null : captures.putIfAbsent(read.raw().address(), read.number());
        if (earlier != null) {
            if (entry(earlier)
                    .retrieved()
                    .orElseThrow()
                    .isAfter(page.retrieved().orElseThrow())) {
                return;
            }
            captures.put(read.raw().address(), read.number());
            pages.invalidate(earlier);
            entries.remove(earlier);
        }
        int weight = WEIGHT_OF_VIEWS * page.content().bytes();
        entries.put(
                read.number(),
                new Entry(
                        page.url(),
                        page.retrieved(),
                        weight,
                        read.raw().format().map(PageFormat::name)));
        pages.put(read.number(), page);
        alive.put(read.number(), page);
    }

    private void skip(SkippedPage page) {
        skipped.add(page);
        LOG.atLevel(skipped.size() <= SKIPS_LOGGED ? Level.WARN : Level.DEBUG)
                .log("Skipped {}: {}", page.address(), page.cause());
    }

    private Entry entry(int number) {
        return requireNonNull(entries.get(number));
    }

    private List<Integer> findHits(Entity entity) {
        return Shortlist.hits(searcher, entity);
    }

    private Page page(int number) {
        Page kept = pages.getIfPresent(number);
        if (kept != null) {
            return kept;
        }
        Page fresh = reload(number);
        Page page = requireNonNullElse(alive.putIfAbsent(number, fresh), fresh);
        pages.put(number, page);
        return page;
    }

    private Page reload(int number) {
        Entry entry = entry(number);
        return entry.format()
                .map(format -> PageFormat.named(format).page(entry.url(), entry.retrieved(), () -> source(number)))
                .orElseGet(() -> Page.lazy(
                        entry.url(), entry.retrieved(), () -> PageIndexer.document(source(number), entry.url())));
    }

    private boolean offer(int number, byte[] source) throws IOException {
        return sourceFile.isPresent() && sourceFile.get().offer(number, source);
    }

    private byte[] source(int number) {
        try {
            Optional<byte[]> plain = sourceFile.isPresent() ? sourceFile.get().read(number) : Optional.empty();
            if (plain.isPresent()) {
                return plain.get();
            }

            ScoreDoc hit = searcher.search(new TermQuery(new Term(PageIndexer.NUMBER, Integer.toString(number))), 1)
                    .scoreDocs[0];
            return BytesRef.deepCopyOf(searcher.storedFields().document(hit.doc).getBinaryValue(PageIndexer.SOURCE))
                    .bytes;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
