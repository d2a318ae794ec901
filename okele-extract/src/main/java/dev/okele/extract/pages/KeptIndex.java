package dev.okele.extract.pages;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.okele.core.InputException;
import dev.okele.core.Workers;
import dev.okele.core.io.LockedFolder;
import dev.okele.core.io.TemporaryFolder;
import dev.okele.core.language.Scripts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder of an index that lasts between runs. Reading takes no lock. A new index replaces the old one with the
 * move of one file, so a full disk or a kill leaves the old one, and runs that have it open go on with it.
 */
final class KeptIndex {
    /** Raise it whenever the fields or the words of a page change; an index of another format is built again. */
    private static final String FORMAT = "2";

    /** It takes a run of characters without spaces for one word, and lacks the words of a page's data. */
    private static final String FIRST_FORMAT = "1";

    /** What shows that a page may have data outside a vocabulary. */
    private static final Pattern PAGE_DATA = Pattern.compile(
            "(?i)<script(?![^<>]{0,200}ld\\+json)|<meta\\s[^<>]{0,200}?\\b(?:name|property)\\s*=|\\sdata-");

    /** Why the first release skipped pages that can now be read. */
    private static final String WITHOUT_BROTLI = "Brotli decoder not found";

    /** Keys of a commit's data, each absent if empty: the formats besides HTML that could be read, and that were. */
    private static final String REGISTERED = "registered formats";

    private static final String READ = "read formats";

    private static final Logger LOG = LoggerFactory.getLogger(PageIndex.class);
    private static final int POLL_MILLIS = 200;

    private final SavedPages crawl;
    private final Path folder;
    private final Map<String, String> stamp;
    private boolean isDamaged;

    KeptIndex(SavedPages crawl, Path folder) {
        this.crawl = crawl;
        this.folder = folder;
        this.stamp = ImmutableSortedMap.of("crawl", crawl.checksum(), "format", FORMAT);
    }

    PageIndex open(Workers workers) throws IOException {
        TemporaryFolder.clearAbandoned(folder);
        Optional<PageIndex> current = reuse();
        if (current.isPresent()) {
            return current.get();
        }
        try (LockedFolder lock = awaitLock()) {
            // The run that had the lock may have indexed the same crawl.
            current = reuse();
            if (current.isPresent()) {
                return current.get();
            }
            return build(lock, workers);
        }
    }

    private PageIndex build(LockedFolder lock, Workers workers) throws IOException {
        Directory directory = FSDirectory.open(folder);
        IndexFiles files = new IndexFiles(directory);
        try (TemporaryFolder draft = TemporaryFolder.createIn(folder, "pages");
                Directory drafted = new TemporaryDirectory(draft)) {
            Set<String> earlier = files.own(lock, stamp.keySet());
            if (isDamaged || (!earlier.isEmpty() && files.commits().isEmpty())) {
                LOG.warn("The index in {} is damaged, and is built again", folder);
            }
            lock.record(earlier);
            files.reserveNames(drafted);
            return PageIndex.build(
                    crawl, drafted, Optional.empty(), directory, workers, (writer, catalogue, formats) -> {
                        catalogue.addTo(writer);
                        writer.setLiveCommitData(commitData(formats).entrySet());
                        writer.commit();
                        writer.close();
                        SegmentInfos commit = SegmentInfos.readLatestCommit(drafted);
                        files.replace(earlier, commit, draft.path(), lock);
                        return files.open(commit);
                    });
        }
    }

    private Optional<PageIndex> reuse() throws IOException {
        isDamaged = false;
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        Directory directory = FSDirectory.open(folder);
        DirectoryReader reader = null;
        try {
            IndexFiles files = new IndexFiles(directory);
            Optional<SegmentInfos> current = files.commits().stream()
                    .filter(commit -> hasStamp(commit, FORMAT) || hasStamp(commit, FIRST_FORMAT))
                    .findFirst();
            if (current.isPresent() && hasSameParsers(current.get().getUserData())) {
                reader = files.open(current.get());
                for (LeafReaderContext leaf : reader.leaves()) {
                    leaf.reader().checkIntegrity();
                }
                Catalogue catalogue = Catalogue.readFrom(reader);
                if ((hasStamp(current.get(), FORMAT) || !lacksWords(reader))
                        && catalogue.skipped().stream()
                                .noneMatch(page -> page.cause().contains(WITHOUT_BROTLI))) {
                    return Optional.of(
                            new PageIndex(reader, catalogue, crawl.list().unread(), directory));
                }
            }
        } catch (IOException | IllegalArgumentException | InputException unusable) {
            isDamaged = true;
        }
        IOUtils.close(reader, directory);
        return Optional.empty();
    }

    private boolean hasStamp(SegmentInfos commit, String format) {
        Map<String, String> data = commit.getUserData();
        return format.equals(data.get("format")) && Objects.equals(stamp.get("crawl"), data.get("crawl"));
    }

    /** Whether an index of the first format would miss pages. One that cannot be replaced still finds what it did. */
    private boolean lacksWords(DirectoryReader reader) throws IOException {
        return hasUnspacedWords(reader) || (Files.isWritable(folder) && mayHavePageData(reader));
    }

    private static boolean mayHavePageData(DirectoryReader reader) throws IOException {
        StoredFields stored = reader.storedFields();
        for (int number = 0; number < reader.maxDoc(); number++) {
            BytesRef source = stored.document(number).getBinaryValue(PageIndexer.SOURCE);
            if (source != null
                    && PAGE_DATA
                            .matcher(
                                    new String(source.bytes, source.offset, source.length, StandardCharsets.ISO_8859_1))
                            .find()) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasUnspacedWords(DirectoryReader reader) throws IOException {
        for (String field : NameQuery.FIELDS) {
            Terms terms = MultiTerms.getTerms(reader, field);
            TermsEnum words = terms == null ? TermsEnum.EMPTY : terms.iterator();
            for (BytesRef word = words.next(); word != null; word = words.next()) {
                if (Scripts.hasUnspaced(word.utf8ToString())) {
                    return true;
                }
            }
        }
        return false;
    }

    private Map<String, String> commitData(NavigableSet<String> formats) {
        Map<String, String> data = new TreeMap<>(stamp);
        data.put(REGISTERED, String.join("\n", PageFormat.registered()));
        data.put(READ, String.join("\n", formats));
        return Maps.filterValues(data, value -> !value.isEmpty());
    }

    /** Only a reading of the crawl shows whether a change of parsers concerns any of its records. */
    private boolean hasSameParsers(Map<String, String> data) throws IOException {
        return data.getOrDefault(REGISTERED, "").equals(String.join("\n", PageFormat.registered()))
                || data.getOrDefault(READ, "").equals(String.join("\n", Crawl.formatsIn(crawl)));
    }

    private LockedFolder awaitLock() throws IOException {
        Optional<LockedFolder> lock = LockedFolder.tryLock(folder, Set.of());
        if (lock.isEmpty()) {
            LOG.warn("Waiting for another run to finish the index in {}", folder);
        }
        try {
            for (; lock.isEmpty(); lock = LockedFolder.tryLock(folder, Set.of())) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
        return lock.get();
    }
}
