package dev.okele.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import org.apache.hc.client5.http.impl.io.DefaultHttpResponseParserFactory;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** A pooled connection that logs nothing. HttpClient's own writes every header to the log at DEBUG, credentials included. */
final class UnloggedConnection extends DefaultBHttpClientConnection implements ManagedHttpClientConnection {
    private static final Http1Config HEADER_LIMITS = Http1Config.custom()
            .setMaxLineLength(64 << 10)
            .setMaxHeaderCount(500)
            .build();

    private volatile boolean isAborted;

    UnloggedConnection() {
        super(HEADER_LIMITS, null, null, null, null, null, new DefaultHttpResponseParserFactory(HEADER_LIMITS));
    }

    /** A request may be cancelled before its connection has a socket, and must then not go out. */
    @Override
    protected void bind(SocketHolder holder) throws IOException {
        super.bind(holder);
        if (isAborted) {
            close(CloseMode.IMMEDIATE);
            throw new InterruptedIOException("the connection was closed");
        }
    }

    @Override
    public void close(CloseMode mode) {
        isAborted = true;
        super.close(mode);
    }

    @Override
    public @Nullable Socket getSocket() {
        SocketHolder holder = getSocketHolder();
        return holder == null ? null : holder.getSocket();
    }

    /** An idle connection can keep its time-out, since nothing reads from it. */
    @Override
    public void passivate() {}

    @Override
    public void activate() {}
}
