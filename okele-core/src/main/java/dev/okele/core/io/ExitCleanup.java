package dev.okele.core.io;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Has paths deleted if the JVM ends before {@link #close}. The hook deletes nothing itself, since the application's own
 * hooks run beside it and may still need the files. It hands them to {@link java.io.File#deleteOnExit}, which acts after
 * all hooks have ended, and which cannot be called earlier because it never forgets a path. Thread-safe.
 */
final class ExitCleanup implements AutoCloseable {
    private final Set<Path> paths = new LinkedHashSet<>();
    private final Thread hook = new Thread(this::handOver, "okele-cleanup");
    private boolean isExiting;

    ExitCleanup() {
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            isExiting = true;
        }
    }

    /**
     * Call it before making the path, and for a folder before its entries.
     *
     * @throws IllegalStateException if the JVM is already deleting, and would leave the path behind
     */
    synchronized Path add(Path path) {
        if (isExiting) {
            path.toFile().deleteOnExit();
        } else {
            paths.add(path);
        }
        return path;
    }

    private synchronized void handOver() {
        isExiting = true;
        paths.forEach(this::add);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook has started, and paths that are gone do it no harm.
        }
    }
}
