package dev.okele.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.okele.core.InputException;
import dev.okele.core.io.PipeOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Reports the failure that ends a run, and gives its exit status. It must work when the heap is full, so it allocates early. */
final class ExitHandler {
    static final int BAD_INPUT = 2;
    private static final int FAILURE = 1;
    private static final int RESERVE_BYTES = 768 << 10;
    private static final int CAUSES_SEARCHED = 20;

    private final Console console;
    private final byte[] heapAdvice;
    private final byte[] threadAdvice = line("no more threads can be started; set a lower --threads");
    private final PrintStream silence = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);

    /** Released when the heap is full, so that files can still be deleted. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve = new byte[RESERVE_BYTES];

    private boolean ownsProcess;
    private boolean isOver;

    ExitHandler(Console console) {
        this.console = console;
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        heapAdvice = line("out of memory in a heap of " + megabytes + " MB; set a larger one, as in JAVA_OPTS=-Xmx"
                + (2 * megabytes / 1024 + 1) + "g");
    }

    private static byte[] line(String message) {
        return ("okele: " + message + System.lineSeparator()).getBytes(StandardCharsets.UTF_8);
    }

    /** Ends the process when any thread runs out of memory, since others may be waiting for that thread. */
    void watchProcess() {
        ownsProcess = true;
        Thread.setDefaultUncaughtExceptionHandler(this::uncaught);
        // After a signal the command runs on for a moment, and may find its temporary files gone.
        Runtime.getRuntime().addShutdownHook(new Thread(this::end, "okele-ending"));
        // Looking a class up for the first time allocates.
        outOfMemory(new IllegalStateException());
    }

    private void uncaught(Thread thread, Throwable failure) {
        // Before Java 21, a thread that waits on a lock and runs out of memory throws this in place of the error.
        if (outOfMemory(failure) == null && !(failure instanceof IllegalMonitorStateException)) {
            System.err.println(
                    "Exception in thread \"" + thread.getName() + "\" " + Throwables.getStackTraceAsString(failure));
        } else if (reportMemory(failure)) {
            exit(FAILURE);
        }
    }

    /** Prints the failure, unless it is a closed pipe, and gives the exit status. */
    int report(Throwable failure) {
        if (outOfMemory(failure) != null) {
            reportMemory(failure);
            return FAILURE;
        }
        if (Throwables.getCausalChain(failure).stream().anyMatch(PipeOutputStream.ClosedException.class::isInstance)) {
            return 0;
        }
        LoggerFactory.getLogger(Main.class).debug("The command failed", failure);
        boolean badInput = failure instanceof InputException;
        Throwable cause = failure instanceof UncheckedIOException io ? requireNonNull(io.getCause()) : failure;
        if (end()) {
            console.say("okele: " + (badInput ? failure.getMessage() : cause));
        }
        return badInput ? BAD_INPUT : FAILURE;
    }

    private synchronized boolean reportMemory(Throwable failure) {
        reserve = null;
        if (!end()) {
            return false;
        }
        Throwable error = outOfMemory(failure);
        byte[] advice = error != null && mentions(error, "native thread") ? threadAdvice : heapAdvice;
        console.err().write(advice, 0, advice.length);
        console.err().flush();
        return true;
    }

    /** Whether this is the first cause to end the run. What other threads log from here on only follows from it. */
    private synchronized boolean end() {
        boolean isFirst = !isOver;
        isOver = true;
        if (ownsProcess) {
            System.setErr(silence);
        }
        return isFirst;
    }

    static void exit(int status) {
        try {
            System.exit(status);
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    /** Libraries wrap the error, and a class that it kept from initialising has only its name. */
    private static @Nullable Throwable outOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < CAUSES_SEARCHED; depth++, cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError
                    || (cause instanceof LinkageError && mentions(cause, "OutOfMemoryError"))) {
                return cause;
            }
        }
        return null;
    }

    private static boolean mentions(Throwable failure, String words) {
        String message = failure.getMessage();
        return message != null && message.contains(words);
    }
}
