package dev.okele.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpServer;
import dev.okele.llm.LanguageModels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A server with the OpenAI protocol on a port of the loopback address, with one of three manners. */
final class ChatServer implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    /** How it answers. */
    enum Manner {
        /** By its {@link #labels}, {@link #quotes} and {@link #stated}. */
        RIGHT,
        /** It gives every field some property, every property a value of its own, and affirms every statement. */
        INVENTS,
        /** It gives fields the wrong property, quotes the page's last figure or name, and affirms whatever a passage mentions. */
        MISQUOTES
    }

    /** @param headers names and values in turn */
    record Reply(int status, String body, List<String> headers) {
        Reply(int status, String body) {
            this(status, body, List.of());
        }
    }

    private static final Pattern FIGURE = Pattern.compile("\\d[\\d,.]*\\d(?: [a-zA-Z°%]{1,3}\\b)?");
    private static final Pattern NAME = Pattern.compile("(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)*");
    private static final JsonNode CONTROLS = controls();

    /** The name of each label's property. */
    final Map<String, String> labels = new HashMap<>();

    /** By a property's name, the pattern whose group is its value. */
    final Map<String, String> quotes = new HashMap<>();

    /** By a predicate, the words with which a passage states it. */
    final Map<String, String> stated = new HashMap<>();

    final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    final List<String> keys = new CopyOnWriteArrayList<>();

    /** A liar that has learned the control questions by heart. */
    volatile boolean knowsControls;

    /** Replies in place of its manner wherever it gives one. It gets the user's message. */
    volatile Function<JsonNode, Reply> fault = data -> null;

    private final Manner manner;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    ChatServer(Manner manner) {
        this.manner = manner;
        knowsControls = manner == Manner.RIGHT;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/v1/chat/completions", exchange -> {
            JsonNode request = JSON.readTree(exchange.getRequestBody());
            requests.add(request);
            keys.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            JsonNode data = data(request);
            Reply reply = Optional.ofNullable(fault.apply(data))
                    .orElseGet(() -> completion(answers(data).toString(), "stop"));
            for (int i = 0; i < reply.headers().size(); i += 2) {
                exchange.getResponseHeaders()
                        .set(reply.headers().get(i), reply.headers().get(i + 1));
            }
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(reply.status(), 0);
            exchange.getResponseBody().write(reply.body().getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.setExecutor(threads);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    static JsonNode data(JsonNode request) throws IOException {
        return JSON.readTree(request.at("/messages/1/content").asText());
    }

    static Reply completion(String content, String finishReason) {
        ObjectNode body = JSON.createObjectNode()
                .put("id", "c1")
                .put("object", "chat.completion")
                .put("model", "test");
        body.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", finishReason)
                .putObject("message")
                .put("role", "assistant")
                .put("content", content);
        body.putObject("usage")
                .put("prompt_tokens", 90)
                .put("completion_tokens", 10)
                .put("total_tokens", 100);
        return new Reply(200, body.toString());
    }

    /** The reply with one answer, which is given as JSON with single quotation marks. */
    static Reply answer(String item) {
        return completion(("{'answers':[" + item + "]}").replace('\'', '"'), "stop");
    }

    static boolean isControl(JsonNode data) {
        return !control(data).isMissingNode();
    }

    private static JsonNode control(JsonNode data) {
        String task = data.has("fields") ? "fields" : data.has("passages") ? "passages" : "statements";
        return Streams.stream(CONTROLS.path(task))
                .filter(control -> data.has("fields")
                        ? control.at("/items/0/label").equals(data.at("/fields/0/label"))
                        : control.path("subject").equals(data.path("subject")))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    JsonNode answers(JsonNode data) {
        JsonNode known = knowsControls ? control(data).path("items") : MissingNode.getInstance();
        ObjectNode all = JSON.createObjectNode();
        ArrayNode answers = all.putArray("answers");
        if (data.has("fields")) {
            data.path("fields")
                    .forEach(field -> nameField(field, data.path("properties"), known.path(id(field) - 1), answers));
        } else if (data.has("passages")) {
            data.path("properties")
                    .forEach(property -> quote(property, data.path("passages"), known.path(id(property) - 1), answers));
        } else {
            data.path("items")
                    .forEach(item -> answers.addObject()
                            .put("item", id(item))
                            .put("stated", judge(item, known.path(id(item) - 1))));
        }
        return all;
    }

    private void nameField(JsonNode field, JsonNode properties, JsonNode known, ArrayNode answers) {
        String name =
                known.path("is").asText(labels.getOrDefault(field.path("label").asText(), ""));
        int right = Streams.stream(properties)
                .filter(property -> property.path("name").asText().equals(name))
                .mapToInt(ChatServer::id)
                .findFirst()
                .orElse(0);
        int given = !known.isMissingNode() || manner == Manner.RIGHT
                ? right
                : (manner == Manner.INVENTS || right == 0 ? id(field) : right) % properties.size() + 1;
        if (given > 0) {
            answers.addObject().put("field", id(field)).put("property", given);
        }
    }

    private void quote(JsonNode property, JsonNode passages, JsonNode known, ArrayNode answers) {
        boolean isFigure = property.path("takes").asText().matches("a (number|date).*");
        if (known.isMissingNode() && manner == Manner.INVENTS) {
            answers.addObject()
                    .put("property", id(property))
                    .put("passage", 1)
                    .put("quote", isFigure ? "7,777 m" : "Nowhere Vale");
            return;
        }
        Pattern pattern = !known.isMissingNode()
                ? Pattern.compile(
                        known.path("quote").asText().isEmpty()
                                ? "(?!)"
                                : Pattern.quote(known.path("quote").asText()))
                : manner == Manner.RIGHT
                        ? Pattern.compile(
                                quotes.getOrDefault(property.path("name").asText(), "(?!)"))
                        : isFigure ? FIGURE : NAME;
        Streams.findLast(Streams.stream(passages)
                        .flatMap(passage -> pattern.matcher(passage.path("text").asText())
                                .results()
                                .map(match -> JSON.createObjectNode()
                                        .put("property", id(property))
                                        .put("passage", id(passage))
                                        .put("quote", match.group(match.groupCount())))))
                .ifPresent(answers::add);
    }

    private boolean judge(JsonNode item, JsonNode known) {
        String passage = item.path("passage").asText();
        String object = item.path("object").asText();
        return known.path("isStated")
                .asBoolean(
                        switch (manner) {
                            case RIGHT ->
                                passage.contains(stated.getOrDefault(
                                                item.path("predicate").asText(), "\n") + " " + object);
                            case INVENTS -> true;
                            case MISQUOTES -> passage.contains(object);
                        });
    }

    private static int id(JsonNode item) {
        return item.path("id").asInt();
    }

    private static JsonNode controls() {
        try {
            return JSON.readTree(Resources.toByteArray(Resources.getResource(LanguageModels.class, "controls.json")));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
