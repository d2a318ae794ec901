package dev.okele.llm;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.okele.core.InputException;
import java.net.URI;
import java.time.Duration;

/** A server with the OpenAI protocol, such as Ollama, llama.cpp or vLLM. */
public final class OpenAiServer {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

    private final String address;
    private final String key;
    private final Duration timeout;

    private OpenAiServer(String address, String key, Duration timeout) {
        this.address = address;
        this.key = key;
        this.timeout = timeout;
    }

    /**
     * A server that needs no key.
     *
     * @param address what comes before {@code /chat/completions}; without a path, {@code /v1} is added
     * @throws InputException if it is no web address, or has a password or a query
     */
    public static OpenAiServer at(URI address) {
        boolean isHttp = "http".equalsIgnoreCase(address.getScheme()) || "https".equalsIgnoreCase(address.getScheme());
        if (!isHttp
                || address.getHost() == null
                || address.getUserInfo() != null
                || address.getQuery() != null
                || address.getFragment() != null) {
            throw new InputException(
                    "the address of a language model must start with http:// or https:// and a host, and hold no password or query");
        }
        String base = CharMatcher.is('/').trimTrailingFrom(address.toString());
        return new OpenAiServer(address.getPath().length() <= 1 ? base + "/v1" : base, "", DEFAULT_TIMEOUT);
    }

    /**
     * With a key, which is sent as a bearer token to this address alone; an empty one is none.
     *
     * @throws InputException if it cannot stand in a header, or the address has it
     */
    public OpenAiServer withKey(String secret) {
        if (!CharMatcher.inRange('!', '~').matchesAllOf(secret.strip())) {
            throw new InputException("the key of a language model has a space, or a character that is not ASCII");
        }
        if (secret.strip().length() >= TransportClient.SHORTEST_SECRET && address.contains(secret.strip())) {
            throw new InputException(
                    "the address of a language model must not hold its key, since addresses are logged");
        }
        return new OpenAiServer(address, secret.strip(), timeout);
    }

    /** With another limit on the time of one request. */
    public OpenAiServer withTimeout(Duration longest) {
        checkArgument(longest.toMillis() > 0, "the timeout must be at least a millisecond, not %s", longest);
        return new OpenAiServer(address, key, longest);
    }

    TransportClient connect() {
        return new TransportClient(key, timeout);
    }

    ChatModel chat(TransportClient client, String model) {
        return OpenAiChatModel.builder()
                .httpClientBuilder(client.asBuilder())
                .baseUrl(address)
                .modelName(model)
                .temperature(0.0)
                .supportedCapabilities(Capability.RESPONSE_FORMAT_JSON_SCHEMA)
                .strictJsonSchema(true)
                .maxRetries(0)
                .build();
    }

    EmbeddingModel embeddings(TransportClient client, String model) {
        return OpenAiEmbeddingModel.builder()
                .httpClientBuilder(client.asBuilder())
                .baseUrl(address)
                .modelName(model)
                .maxRetries(0)
                .build();
    }

    /** Its address. */
    @Override
    public String toString() {
        return address;
    }
}
