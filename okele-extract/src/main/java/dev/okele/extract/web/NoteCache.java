package dev.okele.extract.web;

import dev.okele.core.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Internal: the cache of live sources, for another service's answers by name. Runs can share its folder. Thread-safe. */
public final class NoteCache implements Closeable {
    private final WarcCache cache;

    /** @throws InputException if the folder cannot be read, or unless {@code isReadOnly} made and written */
    public NoteCache(Path folder, boolean isReadOnly) {
        cache = new WarcCache(folder, isReadOnly);
    }

    public Optional<byte[]> get(String name) {
        return cache.note(name);
    }

    /** Only a hash of the name is written. */
    public void put(String name, byte[] answer) throws IOException {
        cache.putNote(name, answer);
    }

    @Override
    public void close() throws IOException {
        cache.close();
    }
}
