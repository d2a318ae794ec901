package dev.okele.core.io;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/** A stream that may lead to a pipe. It tells a reader that has stopped, as {@code head} does, from any other failure. */
public final class PipeOutputStream extends FilterOutputStream {
    /** The pipe's reader wants no more. */
    public static final class ClosedException extends IOException {
        private ClosedException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** {@code out} must not buffer. */
    public PipeOutputStream(OutputStream out) {
        super(out);
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException failure) {
            throw isClosedPipe(failure) ? new ClosedException(failure) : failure;
        }
    }

    /** Java gives no error number, only the system's translated message, so a pipe of our own is broken to compare. */
    private static boolean isClosedPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                pipe.source().close();
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException closed) {
            return Objects.equals(closed.getMessage(), failure.getMessage());
        }
    }
}
