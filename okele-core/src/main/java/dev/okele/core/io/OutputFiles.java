package dev.okele.core.io;

import com.google.common.collect.Sets;
import dev.okele.core.InputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Locale;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/** Writes files that appear whole or not at all. */
public final class OutputFiles {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    private OutputFiles() {}

    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Writes beside {@code file}, then moves the result into place; after a failure an earlier file is untouched. A name
     * that ends in {@code .gz} is gzipped. A device or pipe is written to directly, and a symbolic link is followed.
     *
     * @throws InputException if the path cannot be a file
     */
    public static void write(Path file, Content content) throws IOException {
        checkWritable(file);
        if (isDevice(file)) {
            writeDirectly(file, content);
            return;
        }
        try (TemporaryFolder folder = TemporaryFolder.createIn(folderOf(file), "draft")) {
            replace(file, folder.resolve("draft"), content);
        }
    }

    /** As {@link #write(Path, Content)}, by way of a draft that is the caller's alone, on the same file system. */
    public static void write(Path file, Path draft, Content content) throws IOException {
        checkWritable(file);
        if (isDevice(file)) {
            writeDirectly(file, content);
            return;
        }
        TemporaryFolder.clearAbandoned(folderOf(file));
        try (ExitCleanup cleanup = new ExitCleanup()) {
            replace(file, cleanup.add(draft), content);
        }
    }

    private static void writeDirectly(Path device, Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(new PipeOutputStream(Files.newOutputStream(device)))) {
            content.writeTo(out);
        }
    }

    private static void replace(Path file, Path draft, Content content) throws IOException {
        boolean replacing = Files.exists(file);
        Path target = destination(file);
        boolean keepsPermissions = replacing
                && target.getFileSystem().supportedFileAttributeViews().contains("posix");
        Set<PosixFilePermission> permissions = keepsPermissions ? Files.getPosixFilePermissions(target) : Set.of();
        try {
            Files.deleteIfExists(draft);
            try (OutputStream raw = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
                    OutputStream out = new BufferedOutputStream(isPacked(file) ? new GZIPOutputStream(raw) : raw)) {
                if (keepsPermissions) {
                    Files.setPosixFilePermissions(
                            draft, Sets.union(permissions, Set.of(PosixFilePermission.OWNER_WRITE)));
                }
                content.writeTo(out);
            }
            // Else a power cut could leave the new name on an empty file.
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            if (keepsPermissions) {
                Files.setPosixFilePermissions(draft, permissions);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * Lets a long job find out at its start that its result would have nowhere to go.
     *
     * @throws InputException if the path is a folder, or its folder is missing or read-only
     */
    public static void checkWritable(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": is a folder, not a file");
        }
        if (isDevice(file)) {
            return;
        }
        if (!Files.isDirectory(folderOf(file))) {
            throw new InputException(file + ": its folder does not exist");
        }
        if (!Files.isWritable(folderOf(file))) {
            throw new InputException(file + ": its folder is read-only");
        }
    }

    /**
     * Where a write to this path would land: its real path, whether or not anything is there yet.
     *
     * @throws InputException if its symbolic links form a loop
     */
    public static Path destination(Path path) {
        return destination(path.toAbsolutePath(), MAX_LINKS);
    }

    private static Path destination(Path path, int linksLeft) {
        if (linksLeft < 0) {
            throw new InputException(path + ": its symbolic links form a loop");
        }
        try {
            Path parent = path.getParent();
            if (parent == null || Files.exists(path)) {
                // A pipe that a process has open has no real path.
                return isDevice(path) && !Files.isDirectory(path) ? path : path.toRealPath();
            }
            return Files.isSymbolicLink(path)
                    ? destination(parent.resolve(Files.readSymbolicLink(path)), linksLeft - 1)
                    : destination(parent, linksLeft).resolve(path.getFileName()).normalize();
        } catch (IOException failure) {
            throw InputException.unreadable(path, failure);
        }
    }

    private static Path folderOf(Path file) {
        return destination(file).resolve("..").normalize();
    }

    private static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static boolean isPacked(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }
}
