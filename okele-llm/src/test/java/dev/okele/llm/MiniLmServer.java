package dev.okele.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.langchain4j.model.output.Response;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The real all-MiniLM-L6-v2 behind the OpenAI protocol, on a port of the loopback address. */
final class MiniLmServer implements AutoCloseable {
    static {
        // Before the tokenizer's classes load, however this is started: or they ask a cloud's metadata address.
        System.setProperty("ai.djl.offline", "true");
    }

    static final EmbeddingModel MODEL = new AllMiniLmL6V2QuantizedEmbeddingModel(Runnable::run);

    final List<String> texts = new CopyOnWriteArrayList<>();
    volatile int status = 200;

    /** The protocol allows any order, since each vector has its index. */
    volatile boolean isReversed;

    private final HttpServer server;

    MiniLmServer(int port) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/v1/embeddings", exchange -> {
            ObjectNode body = Chat.JSON.createObjectNode().put("object", "list");
            ArrayNode data = body.putArray("data");
            int tokens = 0;
            for (JsonNode text : Chat.JSON.readTree(exchange.getRequestBody()).path("input")) {
                texts.add(text.asText());
                Response<Embedding> embedded = MODEL.embed(text.asText());
                embedded.content()
                        .vectorAsList()
                        .forEach(data.insertObject(isReversed ? 0 : data.size())
                                .put("index", data.size() - 1)
                                .putArray("embedding")::add);
                tokens += embedded.tokenUsage().inputTokenCount();
            }
            body.putObject("usage").put("prompt_tokens", tokens).put("total_tokens", tokens);
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(Chat.JSON.writeValueAsBytes(body));
            exchange.close();
        });
        server.start();
    }

    /** Serves on the given port until it is stopped, for measurements. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(new MiniLmServer(Integer.parseInt(arguments[0])).address());
    }

    OpenAiServer address() {
        return OpenAiServer.at(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
