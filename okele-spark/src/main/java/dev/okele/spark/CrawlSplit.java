package dev.okele.spark;

import com.google.common.collect.Iterators;
import dev.okele.core.InputException;
import dev.okele.core.io.InputFiles;
import dev.okele.core.io.TemporaryFolder;
import dev.okele.extract.pages.CrawlPart;
import dev.okele.extract.pages.CrawledPage;
import dev.okele.extract.pages.Revisit;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The files of a crawl that one task reads. They are neighbours, so that the pages' numbers keep the order in which one
 * machine would read them.
 *
 * @param isFolder whether the crawl is a folder, where a file that cannot be read does not stop the others
 */
record CrawlSplit(ClusterStorage storage, List<ClusterStorage.Listed> files, boolean isFolder, long firstNumber)
        implements Serializable {
    /** Splits files into runs of about {@code bytesEach}. */
    static List<CrawlSplit> of(
            ClusterStorage storage, List<ClusterStorage.Listed> files, boolean isFolder, long bytesEach) {
        List<CrawlSplit> splits = new ArrayList<>();
        long filled = 0;
        for (ClusterStorage.Listed file : files) {
            if (splits.isEmpty() || filled + file.bytes() > bytesEach) {
                splits.add(new CrawlSplit(storage, new ArrayList<>(), isFolder, firstNumberOf(splits.size())));
                filled = 0;
            }
            splits.get(splits.size() - 1).files().add(file);
            filled += file.bytes();
        }
        return splits;
    }

    static long firstNumberOf(int split) {
        return (long) split << Integer.SIZE;
    }

    /** See {@link CrawlPart#pages}. */
    Iterator<CrawledPage> pages(Consumer<Revisit> revisits) throws IOException {
        List<CrawledPage> refused = new ArrayList<>();
        Iterator<CrawledPage> pages = read(files, refused, root -> CrawlPart.pages(root, firstNumber, revisits));
        return Iterators.concat(pages, refused.iterator());
    }

    /** See {@link CrawlPart#originals}. */
    Iterator<CrawledPage> originals(Predicate<String> isWanted) throws IOException {
        List<ClusterStorage.Listed> archives = files.stream()
                .filter(file ->
                        !isFolder || InputFiles.extension(Path.of(file.name())).equals("warc"))
                .toList();
        return read(archives, new ArrayList<>(), root -> CrawlPart.originals(root, firstNumber, isWanted));
    }

    /** Reads local copies, which last until the task ends. A file that is gone or closed to this user goes to {@code refused}. */
    private Iterator<CrawledPage> read(
            List<ClusterStorage.Listed> wanted, List<CrawledPage> refused, Function<Path, Stream<CrawledPage>> reader)
            throws IOException {
        TemporaryFolder folder = storage.copy(
                wanted,
                isFolder
                        // These are numbered back from the end of the split's numbers.
                        ? (file, cause) -> refused.add(CrawledPage.unreadable(
                                firstNumber + Integer.MAX_VALUE - refused.size(),
                                file.location(),
                                String.valueOf(cause.getMessage())))
                        : ClusterStorage.REFUSE);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> ClusterStorage.delete(folder));
        if (refused.size() == wanted.size()) {
            return Collections.emptyIterator();
        }
        Path root = isFolder ? folder.path() : folder.resolve(wanted.get(0).name());
        Stream<CrawledPage> pages = reader.apply(root);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> pages.close());
        Iterator<CrawledPage> open = pages.iterator();
        try {
            // A file that is no WARC shows at its first record.
            return open.hasNext() ? open : Collections.emptyIterator();
        } catch (InputException refusal) {
            throw ClusterStorage.about(wanted.get(0).location(), root.toString(), refusal);
        }
    }
}
