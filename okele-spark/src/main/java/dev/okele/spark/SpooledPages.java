package dev.okele.spark;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Iterators;
import dev.okele.core.io.TemporaryFolder;
import dev.okele.core.page.Page;
import dev.okele.extract.pages.CrawledPage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** One task's pages, on its executor's disk, so that they need not fit in memory. They are deleted when the task ends. */
final class SpooledPages {
    private record Spooled(String url, Path file) {}

    /** An entity and its candidates, in order. */
    record EntityPages(String id, Supplier<List<Page>> pages) {}

    private final TemporaryFolder folder;

    /** A page is kept, with what is worked out from it, while an entity still waits for it and memory allows. */
    private final LoadingCache<Spooled, Page> inUse =
            CacheBuilder.newBuilder().weakKeys().softValues().build(CacheLoader.from(SpooledPages::page));

    private SpooledPages(TemporaryFolder folder) {
        this.folder = folder;
    }

    /** Reads one partition of a {@link PageJoin}. */
    static Iterator<EntityPages> groupByEntity(Iterator<Serializable> joined) throws IOException {
        SpooledPages pages = new SpooledPages(TemporaryFolder.create("spool"));
        TaskContext.get()
                .addTaskCompletionListener((TaskCompletionListener) task -> ClusterStorage.delete(pages.folder));
        return Iterators.transform(
                PageJoin.groupByEntity(joined, pages::spool),
                group -> new EntityPages(
                        group.getKey(),
                        () -> group.getValue().stream()
                                .map(pages.inUse::getUnchecked)
                                .toList()));
    }

    private Spooled spool(PageJoin.RoutedPage routed) {
        Path file = folder.resolve(Long.toString(routed.page().number()));
        try {
            Files.write(file, SerializationUtils.serialize(routed.page()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return new Spooled(routed.url(), file);
    }

    /** It must not hold its key. */
    private static Page page(Spooled spooled) {
        Path file = spooled.file();
        return CrawledPage.asPage(spooled.url(), () -> read(file));
    }

    private static CrawledPage read(Path file) {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return (CrawledPage) in.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException("cannot read back " + file, failure);
        }
    }
}
