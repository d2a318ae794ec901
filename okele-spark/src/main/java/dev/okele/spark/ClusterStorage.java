package dev.okele.spark;

import dev.okele.core.InputException;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.io.TemporaryFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** The cluster's file systems. The library reads local files, so a task works on a copy of what it needs. */
final class ClusterStorage implements Serializable {
    /** A file, with its name below the folder that was listed. */
    record Listed(String location, String name, long bytes) implements Serializable {}

    /** For {@link #copy}, where every file is needed. */
    static final BiConsumer<Listed, IOException> REFUSE = (file, cause) -> {
        throw new InputException(file.location() + ": cannot be read: " + cause.getMessage());
    };

    private final SerializableConfiguration settings;

    ClusterStorage(SparkSession spark) {
        settings = new SerializableConfiguration(spark.sparkContext().hadoopConfiguration());
    }

    Configuration configuration() {
        return settings.value();
    }

    /**
     * The location in full, as any executor can open it.
     *
     * @throws InputException if there is nothing there
     */
    String existing(String location) {
        return Jobs.run(() -> status(location).getPath().toString());
    }

    void refuseExisting(String location) {
        Path path = new Path(location);
        if (Jobs.run(() -> systemOf(path).exists(path))) {
            throw new InputException(location + ": exists already; write to a new place");
        }
    }

    boolean isFolder(String location) throws IOException {
        return status(location).isDirectory();
    }

    /** The file, or the files anywhere below the folder, in order of name. */
    List<Listed> list(String location) throws IOException {
        FileStatus root = status(location);
        Path base = root.isDirectory() ? root.getPath() : root.getPath().getParent();
        List<Listed> files = new ArrayList<>();
        FileSystem system = systemOf(base);
        for (Deque<FileStatus> open = new ArrayDeque<>(List.of(root)); !open.isEmpty(); ) {
            FileStatus file = open.remove();
            if (file.isDirectory()) {
                Collections.addAll(open, system.listStatus(file.getPath()));
            } else {
                files.add(new Listed(
                        file.getPath().toString(),
                        base.toUri().relativize(file.getPath().toUri()).getPath(),
                        file.getLen()));
            }
        }
        files.sort(Comparator.comparing(Listed::name));
        return files;
    }

    /**
     * Copies files, under their names, to a new local folder, for the caller to {@link #delete}.
     *
     * @param refused takes each file that is gone or closed to this user. Any other failure may pass, and so fails the task.
     */
    TemporaryFolder copy(List<Listed> files, BiConsumer<Listed, IOException> refused) throws IOException {
        TemporaryFolder folder = TemporaryFolder.create("copies");
        try {
            for (Listed file : files) {
                java.nio.file.Path copy = folder.resolve(file.name());
                Files.createDirectories(copy.getParent());
                try (InputStream in = open(file.location())) {
                    Files.copy(in, copy);
                } catch (FileNotFoundException | AccessControlException | AccessDeniedException refusal) {
                    refused.accept(file, refusal);
                }
            }
        } catch (IOException | RuntimeException failure) {
            delete(folder);
            throw failure;
        }
        return folder;
    }

    <T> T withCopy(String location, LocalReader<T> reader) throws IOException {
        if (isFolder(location)) {
            throw new InputException(location + ": is a folder, not a file");
        }
        String name = new Path(location).getName();
        TemporaryFolder folder = copy(List.of(new Listed(location, name, 0)), REFUSE);
        java.nio.file.Path copy = folder.resolve(name);
        try {
            return reader.read(copy);
        } catch (InputException refusal) {
            throw about(location, copy.toString(), refusal);
        } finally {
            delete(folder);
        }
    }

    /** The file appears whole or not at all, and never replaces another. */
    void write(String location, OutputFiles.Content content) throws IOException {
        Path path = new Path(location);
        Path draft = path.suffix("." + UUID.randomUUID() + ".part");
        FileSystem system = systemOf(path);
        try {
            try (OutputStream out = system.create(draft, false)) {
                system.deleteOnExit(draft);
                content.writeTo(out);
            }
            refuseExisting(location);
            if (!system.rename(draft, path)) {
                throw new IOException(location + ": cannot be written");
            }
        } finally {
            system.delete(draft, false);
            system.cancelDeleteOnExit(draft);
        }
    }

    /** The refusal of a copy, as one of the original. It has no cause, which Spark might be unable to send. */
    static InputException about(String original, String copy, InputException refusal) {
        return new InputException(String.valueOf(refusal.getMessage()).replace(copy, original));
    }

    static void delete(TemporaryFolder folder) {
        try {
            folder.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Hadoop's checksum files beside local ones go stale when another program writes those, and cannot have every name. */
    private FileSystem systemOf(Path path) throws IOException {
        FileSystem system = path.getFileSystem(configuration());
        return system instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : system;
    }

    private InputStream open(String location) throws IOException {
        Path path = new Path(location);
        return systemOf(path).open(path);
    }

    private FileStatus status(String location) throws IOException {
        Path path = new Path(location);
        try {
            return systemOf(path).getFileStatus(path);
        } catch (FileNotFoundException missing) {
            throw new InputException(location + ": no such file or folder", missing);
        }
    }
}
