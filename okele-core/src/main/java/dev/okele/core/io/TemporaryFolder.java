package dev.okele.core.io;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.ImmutableList;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A private folder that lasts until {@link #close}, or until the JVM ends, after the application's shutdown hooks. One
 * that a killed process left is deleted when the same user next makes one beside it. The operating system's lock tells it
 * from one that is in use. Thread-safe.
 */
public final class TemporaryFolder implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(TemporaryFolder.class);
    private static final Pattern NAME = Pattern.compile("\\.?okele-[a-z]+-\\d+-\\d+-\\d+");
    private static final String LOCK = "lock";

    /** It is made once the lock is held, so a folder without it may be one that another run is just making. */
    private static final String CONTENT = "content";

    /**
     * Marks this process's folders, whose locks it must not test: on POSIX, closing any channel to a file drops the lock.
     * A field would not show those of other class loaders. In a container, every run may have the same process id.
     */
    private static final String PROCESS = "-" + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElse(Instant.EPOCH)
                    .toEpochMilli() + "-";

    private final Path root;
    private final FileChannel lock;
    private final ExitCleanup cleanup;

    private TemporaryFolder(Path root, FileChannel lock, ExitCleanup cleanup) {
        this.root = root;
        this.lock = lock;
        this.cleanup = cleanup;
    }

    /**
     * Makes one in the system's temporary folder.
     *
     * @param purpose a word in lower case, for its name
     */
    public static TemporaryFolder create(String purpose) throws IOException {
        return make(systemFolder(), "okele-" + purpose);
    }

    /** Makes a hidden one in {@code parent}, so that its files can be moved there in one step. */
    public static TemporaryFolder createIn(Path parent, String purpose) throws IOException {
        return make(parent, ".okele-" + purpose);
    }

    private static TemporaryFolder make(Path parent, String prefix) throws IOException {
        checkArgument(NAME.matcher(prefix + PROCESS + 0).matches(), "not a word in lower case: %s", prefix);
        ExitCleanup cleanup = new ExitCleanup();
        TemporaryFolder folder = null;
        try {
            Path root = cleanup.add(Files.createTempDirectory(parent, prefix + PROCESS));
            folder = new TemporaryFolder(
                    root, FileChannel.open(cleanup.add(root.resolve(LOCK)), CREATE, WRITE), cleanup);
            folder.takeLock();
            Files.createDirectory(cleanup.add(folder.path()));
        } catch (IOException | RuntimeException | Error failure) {
            Closeable unfinished = folder == null ? cleanup::close : folder;
            try (unfinished) {
                throw failure;
            }
        }
        ofOtherProcesses(parent).forEach(folder::deleteIfAbandoned);
        return folder;
    }

    private void takeLock() {
        try {
            lock.tryLock();
        } catch (IOException unsupported) {
            // Then no other run can lock it either, and none deletes it.
            LOG.debug("{} cannot be locked", root, unsupported);
        }
    }

    /** Deletes what this user's killed processes left in the system's temporary folder. */
    public static void clearAbandoned() {
        clearAbandoned(systemFolder());
    }

    /** Deletes what this user's killed processes left in {@code parent}. What cannot be deleted stays. */
    public static void clearAbandoned(Path parent) {
        try {
            if (!ofOtherProcesses(parent).isEmpty()) {
                // Only a new file shows for certain who this process's user is.
                createIn(parent, "owner").close();
            }
        } catch (IOException failure) {
            LOG.debug("{} cannot be cleared", parent, failure);
        }
    }

    /** Whether this is the name of such a folder, of any process. */
    public static boolean isOne(Path path) {
        return NAME.matcher(String.valueOf(path.getFileName())).matches();
    }

    private static Path systemFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    private static List<Path> ofOtherProcesses(Path parent) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(
                parent, path -> isOne(path) && !path.getFileName().toString().contains(PROCESS))) {
            return ImmutableList.copyOf(folders);
        } catch (IOException | DirectoryIteratorException unreadable) {
            return List.of();
        }
    }

    private void deleteIfAbandoned(Path other) {
        try {
            if (Files.isDirectory(other, NOFOLLOW_LINKS)
                    && Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(root))
                    && Files.isDirectory(other.resolve(CONTENT), NOFOLLOW_LINKS)) {
                try (FileChannel channel = FileChannel.open(other.resolve(LOCK), CREATE, WRITE, NOFOLLOW_LINKS)) {
                    if (channel.tryLock() != null) {
                        delete(other, channel);
                    }
                }
            }
        } catch (IOException | OverlappingFileLockException failure) {
            LOG.debug("{} is left as it is", other, failure);
        }
    }

    /** The folder. Name whatever is to be made in it by {@link #resolve}. */
    public Path path() {
        return root.resolve(CONTENT);
    }

    /** The path for a file that is about to be made here. Only such files are deleted if the JVM ends first. */
    public Path resolve(String name) {
        Path path = path();
        for (Path part : root.getFileSystem().getPath(name)) {
            path = cleanup.add(path.resolve(part));
        }
        return path;
    }

    @Override
    public synchronized void close() throws IOException {
        try (cleanup;
                lock) {
            if (lock.isOpen()) {
                delete(root, lock);
            }
        }
    }

    private static void delete(Path root, FileChannel lock) throws IOException {
        if (Files.exists(root.resolve(CONTENT), NOFOLLOW_LINKS)) {
            MoreFiles.deleteRecursively(root.resolve(CONTENT), RecursiveDeleteOption.ALLOW_INSECURE);
        }
        // Windows and NFS keep the entry of an open file.
        lock.close();
        Files.deleteIfExists(root.resolve(LOCK));
        Files.deleteIfExists(root);
    }
}
