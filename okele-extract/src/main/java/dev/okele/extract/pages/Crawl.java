package dev.okele.extract.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.okele.core.InputException;
import dev.okele.core.io.InputFiles;
import dev.okele.core.io.TemporaryFolder;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The pages of a WARC file, or of a folder of saved pages and WARC files, in a fixed order. */
final class Crawl extends AbstractIterator<RawPage> implements Closeable {
    private final Path root;
    private final List<Path> listed;
    private final Revisits revisits;
    private final Consumer<SkippedPage> skipped;
    private final NavigableSet<String> formats = new TreeSet<>();
    private Iterator<Path> files;
    private @Nullable WarcPages warc;

    /**
     * Lists the files.
     *
     * @throws InputException if the path does not exist, or is a folder without pages
     */
    Crawl(Path root, Consumer<SkippedPage> skipped) {
        this(root, new Revisits(), skipped);
    }

    Crawl(Path root, Revisits revisits, Consumer<SkippedPage> skipped) {
        this.revisits = revisits;
        this.root = root;
        this.skipped = skipped;
        listed = filesOf(root);
        files = listed.iterator();
    }

    /** Changes with the content or the name of any of the crawl's files, but not with their dates or the folder's place. */
    static String checksum(Path root) {
        Hasher all = Hashing.sha256().newHasher();
        for (Path file : filesOf(root)) {
            if (!isReviewPage(file)) {
                all.putUnencodedChars(
                        (PageFormat.isPage(file) ? address(root, file) : "") + "\n" + InputFiles.checksum(file) + "\n");
            }
        }
        return all.hash().toString();
    }

    static boolean isSource(Path root, Path file) {
        try {
            for (Path part : filesOf(root)) {
                if (Files.exists(part) && Files.exists(file) && Files.isSameFile(part, file)) {
                    return !isReviewPage(part);
                }
            }
            return false;
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    private static boolean isReviewPage(Path file) {
        return PageFormat.isPage(file) && ReviewPages.isOne(file);
    }

    private static List<Path> filesOf(Path root) {
        if (!Files.exists(root)) {
            throw new InputException(root + ": no such file or folder");
        }
        return Files.isDirectory(root) ? list(root) : List.of(root);
    }

    private static String address(Path root, Path file) {
        Path relative =
                file.equals(root) ? file.getFileName() : root.resolve(".").relativize(file);
        return relative.toString().replace(File.separatorChar, '/');
    }

    private static List<Path> list(Path folder) {
        List<Path> files = new ArrayList<>();
        try {
            // Listing "folder/." enters a folder that is itself a link, and follows no link below it.
            Files.walkFileTree(folder.resolve("."), new Listing(files));
        } catch (IOException failure) {
            throw new InputException(folder + ": cannot be listed: " + failure.getMessage(), failure);
        }
        if (files.isEmpty()) {
            throw new InputException(folder + ": holds no .html or .warc file");
        }
        return files.stream().sorted().toList();
    }

    /** Runs may be writing their outputs, indexes and temporary files among the pages, and those come and go. */
    private static final class Listing extends SimpleFileVisitor<Path> {
        private final List<Path> files;

        Listing(List<Path> files) {
            this.files = files;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return TemporaryFolder.isOne(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (isPart(file) && !Files.isDirectory(file)) {
                files.add(file);
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (TemporaryFolder.isOne(file) || (failure instanceof NoSuchFileException && !isPart(file))) {
                return FileVisitResult.CONTINUE;
            }
            throw failure;
        }
    }

    static boolean isPart(Path file) {
        return PageFormat.isPage(file) || InputFiles.extension(file).equals("warc");
    }

    /** The {@linkplain PageFormat#id ids} of the formats of its pages so far, besides HTML. */
    NavigableSet<String> formats() {
        return formats;
    }

    /** Those of a whole crawl. It reads every file, and parses none. */
    static NavigableSet<String> formatsIn(Path root) throws IOException {
        try (Crawl crawl = new Crawl(root, skipped -> {})) {
            crawl.forEachRemaining(page -> {});
            return crawl.formats;
        }
    }

    @Override
    protected @Nullable RawPage computeNext() {
        RawPage page = nextPage();
        if (page == null) {
            return endOfData();
        }
        page.format().map(PageFormat::id).ifPresent(formats::add);
        return page;
    }

    private @Nullable RawPage nextPage() {
        while (warc == null || !hasNextInWarc(warc)) {
            if (!files.hasNext() && revisits.startSecondPass()) {
                files = listed.stream()
                        .filter(file -> !PageFormat.isPage(file) && Files.isRegularFile(file))
                        .iterator();
            }
            if (!files.hasNext()) {
                revisits.withoutOriginal().forEach(skipped);
                return null;
            }
            Path file = files.next();
            try {
                close();
                if (!PageFormat.isPage(file)) {
                    warc = new WarcPages(file, revisits, this::skip);
                    continue;
                }
                try (InputStream in = InputFiles.open(file)) {
                    if (!ReviewPages.isOne(in)) {
                        return new RawPage(
                                address(root, file),
                                true,
                                Optional.empty(),
                                "",
                                "",
                                PageFormat.of(file),
                                RawPage.readBody(in));
                    }
                }
            } catch (IOException failure) {
                skip(new SkippedPage(file.toString(), Objects.toString(failure.getMessage(), "cut off")));
            }
        }
        return warc.next();
    }

    /** In a folder, one file that is no WARC does not stop the others. */
    private boolean hasNextInWarc(WarcPages pages) {
        try {
            while (pages.hasNext()
                    && ReviewPages.isOne(requireNonNull(pages.peek()).bytes())) {
                pages.next();
            }
            return pages.hasNext();
        } catch (InputException notWarc) {
            if (!Files.isDirectory(root)) {
                throw notWarc;
            }
            skip(new SkippedPage(root.toString(), String.valueOf(notWarc.getMessage())));
            return false;
        }
    }

    /** The second pass meets the same faults as the first. */
    private void skip(SkippedPage page) {
        if (!revisits.isSecondPass()) {
            skipped.accept(page);
        }
    }

    @Override
    public void close() throws IOException {
        if (warc != null) {
            warc.close();
            warc = null;
        }
    }
}
