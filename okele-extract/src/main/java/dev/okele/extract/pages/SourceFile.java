package dev.okele.extract.pages;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The bytes of the first pages of a temporary index. Lucene would compress them, which takes a third as long as parsing
 * them, and is worth that only in a large crawl. Thread-safe.
 */
final class SourceFile implements Closeable {
    private static final long MAX_BYTES = 256 << 20;

    private record Place(long start, int length) {}

    /** Not a channel, which one interrupted thread would close for all. */
    private final RandomAccessFile file;

    private final Map<Integer, Place> places = new HashMap<>();
    private long size;

    SourceFile(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    /** Keeps a page's bytes if there is room. */
    synchronized boolean offer(int number, byte[] source) throws IOException {
        if (size + source.length > MAX_BYTES) {
            return false;
        }
        file.seek(size);
        file.write(source);
        places.put(number, new Place(size, source.length));
        size += source.length;
        return true;
    }

    synchronized Optional<byte[]> read(int number) throws IOException {
        Place place = places.get(number);
        if (place == null) {
            return Optional.empty();
        }
        byte[] source = new byte[place.length()];
        file.seek(place.start());
        file.readFully(source);
        return Optional.of(source);
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
    }
}
