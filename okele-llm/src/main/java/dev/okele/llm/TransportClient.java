package dev.okele.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.net.HttpHeaders;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.okele.core.RefusedException;
import dev.okele.http.HostThrottle;
import dev.okele.http.HttpRequest;
import dev.okele.http.HttpResponse;
import dev.okele.http.HttpTransport;
import dev.okele.http.RetryPolicy;
import dev.okele.http.TransientException;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** LangChain4j's HTTP client, on the library's own: with its deadline, retries and pauses, and with no redirect. Thread-safe. */
final class TransportClient implements HttpClient, Closeable {
    private static final int ATTEMPTS = 3;
    private static final int CONNECTIONS = 8;
    private static final int MOST_UNANSWERED = 10;
    private static final int LARGEST_BODY = 16 << 20;
    private static final int LONGEST_MESSAGE = 200;

    /** A shorter key is a stand-in for a server that needs none, and may be a word of any answer. */
    static final int SHORTEST_SECRET = 8;

    /** A failure whose message has nothing of the key. */
    static final class RequestFailure extends RuntimeException {
        RequestFailure(String message) {
            super(message);
        }
    }

    private final String key;
    private final HttpTransport transport;
    private final RetryPolicy retries = new RetryPolicy(ATTEMPTS, Duration.ofMillis(500));
    private final HostThrottle throttle =
            new HostThrottle(new HostThrottle.Limits(CONNECTIONS, Duration.ZERO, CallMeter.REST, MOST_UNANSWERED));

    /** LangChain4j never sees the key, so none of its logs can have it. */
    TransportClient(String key, Duration timeout) {
        this.key = key;
        transport = HttpTransport.withSystemSettings("", timeout);
    }

    @Override
    public SuccessfulHttpResponse execute(dev.langchain4j.http.client.HttpRequest given) {
        HttpRequest request = new HttpRequest(
                URI.create(given.url()),
                "application/json",
                key.isEmpty() ? Map.of() : Map.of(HttpHeaders.AUTHORIZATION, "Bearer " + key),
                Optional.of(new HttpRequest.Content("application/json", given.body())),
                (status, type) -> LARGEST_BODY);
        try {
            return SuccessfulHttpResponse.builder()
                    .statusCode(200)
                    .body(retries.run(() -> attempt(request)))
                    .build();
        } catch (IOException failure) {
            throw new RequestFailure(withoutKey(failure.getMessage()
                    + (failure instanceof TransientException ? ", on each of " + ATTEMPTS + " attempts" : "")));
        }
    }

    private String attempt(HttpRequest request) throws IOException {
        HttpResponse response = throttle.send(() -> transport.send(request));
        int status = response.status();
        if (HttpResponse.isRefusal(status)) {
            throw new RefusedException(request.address().resolve("/") + " has refused "
                    + (key.isEmpty() ? "a request without a key" : "the key") + " (HTTP " + status + ")");
        }
        if (HttpResponse.isTransient(status)) {
            throw new TransientException(new IOException("HTTP " + status));
        }
        String body = withoutKey(new String(response.body(), StandardCharsets.UTF_8));
        if (status != 200) {
            throw new IOException(
                    "HTTP " + status + (status / 100 == 3 ? ", a redirect, which is not followed" : explanation(body)));
        }
        return request.address().getPath().endsWith("/embeddings") ? inOrder(body) : body;
    }

    /** The protocol gives each vector the index of its text, and LangChain4j goes by their order alone. */
    private static String inOrder(String body) throws IOException {
        JsonNode answer;
        try {
            answer = Chat.JSON.readTree(body);
        } catch (JsonProcessingException notJson) {
            throw new IOException("its answer is not JSON");
        }
        if (answer.path("data") instanceof ArrayNode data) {
            List<JsonNode> vectors = ImmutableList.sortedCopyOf(
                    Comparator.comparingInt(vector -> vector.path("index").asInt()), data);
            data.removeAll().addAll(vectors);
        }
        return answer.toString();
    }

    /** What the server says is wrong, such as that it has no model of that name. */
    private String explanation(String body) {
        try {
            JsonNode error = Chat.JSON.readTree(body).path("error");
            String message = CharMatcher.javaIsoControl()
                    .replaceFrom(withoutKey(error.path("message").asText(error.asText())), ' ');
            return message.isBlank() ? "" : ", " + Ascii.truncate(message, LONGEST_MESSAGE, "...");
        } catch (JsonProcessingException notJson) {
            return "";
        }
    }

    private String withoutKey(String text) {
        return key.length() < SHORTEST_SECRET
                ? text
                : text.replace(key, "[key]").replace(key.replace("/", "\\/"), "[key]");
    }

    @Override
    public void execute(
            dev.langchain4j.http.client.HttpRequest request,
            ServerSentEventParser parser,
            ServerSentEventListener listener) {
        throw new UnsupportedOperationException("answers are not streamed");
    }

    /** What LangChain4j takes in place of a client. The time limit is this client's own. */
    HttpClientBuilder asBuilder() {
        return new HttpClientBuilder() {
            @Override
            public Duration connectTimeout() {
                return Duration.ZERO;
            }

            @Override
            public HttpClientBuilder connectTimeout(Duration unused) {
                return this;
            }

            @Override
            public Duration readTimeout() {
                return Duration.ZERO;
            }

            @Override
            public HttpClientBuilder readTimeout(Duration unused) {
                return this;
            }

            @Override
            public HttpClient build() {
                return TransportClient.this;
            }
        };
    }

    @Override
    public void close() {
        transport.close();
    }
}
