package dev.okele.http;

import dev.okele.core.Secrets;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

/**
 * One request: a POST if it has content, and otherwise a GET.
 *
 * @param accept the value of the {@code Accept} header
 * @param credentials headers that go to this address alone
 */
public record HttpRequest(
        URI address, String accept, Map<String, String> credentials, Optional<Content> content, BodyLimit bodyLimit) {
    /** What is posted, in UTF-8. */
    public record Content(String mediaType, String text) {}

    /** Decides from a response's head how much of its body to accept. */
    @FunctionalInterface
    public interface BodyLimit {
        /** The most bytes that the body may have once it is decompressed; 0 leaves it unread. */
        int maxBytes(int status, String contentType);
    }

    public HttpRequest {
        credentials = Map.copyOf(credentials);
    }

    /**
     * The request that follows a redirect.
     *
     * @throws IOException if this one has credentials or content, which are meant for its own address only
     */
    public HttpRequest redirectedTo(URI target) throws IOException {
        if (!credentials.isEmpty() || content.isPresent()) {
            throw new IOException(
                    "the service redirects, and its " + (content.isPresent() ? "request" : "key") + " is not sent on");
        }
        return new HttpRequest(target, accept, credentials, content, bodyLimit);
    }

    /** Without the credentials, the content or the query. */
    @Override
    public String toString() {
        return (content.isPresent() ? "POST " : "GET ") + Secrets.stripWithQuery(address.toString());
    }
}
