package dev.okele.llm;

import static com.google.common.base.Preconditions.checkState;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.okele.core.InputException;
import dev.okele.extract.web.NoteCache;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses a chat model, an embedding model, or both. Not thread-safe. */
public final class LanguageModelsBuilder {
    /** @param scope tells its answers from those of others in the cache */
    private record Choice<M>(String name, String scope, Function<List<Closeable>, M> opener) {}

    private @Nullable Choice<ChatModel> chat;
    private @Nullable Choice<EmbeddingModel> embeddings;
    private @Nullable Path cache;
    private boolean isOffline;
    private CallBudget budget = CallBudget.DEFAULT;

    LanguageModelsBuilder() {}

    /** The chat model of that name on a server. */
    public LanguageModelsBuilder chat(OpenAiServer server, String name) {
        chat = onServer(server, name, server::chat);
        return this;
    }

    /**
     * A chat model of any provider, with its own retries, time limit and temperature.
     *
     * @param name under which its answers are cached and its reliability is saved, so no other model may have it
     */
    public LanguageModelsBuilder chat(ChatModel model, String name) {
        chat = new Choice<>(checked(name), name, opened -> model);
        return this;
    }

    /** The embedding model of that name on a server. */
    public LanguageModelsBuilder embeddings(OpenAiServer server, String name) {
        embeddings = onServer(server, name, server::embeddings);
        return this;
    }

    /**
     * An embedding model of any provider.
     *
     * @param name under which its vectors are cached, so no other model may have it
     */
    public LanguageModelsBuilder embeddings(EmbeddingModel model, String name) {
        embeddings = new Choice<>(checked(name), name, opened -> model);
        return this;
    }

    /** Keeps the answers between runs, in {@code llm} under this folder. By default they last until the models are closed. */
    public LanguageModelsBuilder cache(Path folder) {
        cache = folder.resolve("llm");
        return this;
    }

    /** Makes no call: an answer that the cache lacks is a failure. */
    public LanguageModelsBuilder offline(boolean is) {
        isOffline = is;
        return this;
    }

    /** The most to spend on each of the models; {@link CallBudget#DEFAULT} by default. */
    public LanguageModelsBuilder budget(CallBudget most) {
        budget = most;
        return this;
    }

    /**
     * Opens the cache. Nothing is sent until a model is needed.
     *
     * @throws IllegalStateException if no model was chosen, or the run is offline without a cache
     * @throws InputException if the cache's folder cannot be used
     */
    public LanguageModels open() {
        checkState(chat != null || embeddings != null, "choose a chat model or an embedding model");
        checkState(!isOffline || cache != null, "a run that is offline needs a cache");
        Optional<NoteCache> notes = Optional.ofNullable(cache).map(folder -> new NoteCache(folder, isOffline));
        List<Closeable> opened = new ArrayList<>();
        notes.ifPresent(opened::add);
        return new LanguageModels(
                Optional.ofNullable(chat).map(choice -> {
                    CallMeter meter = new CallMeter(choice.name(), budget, isOffline);
                    return new Chat(
                            choice.opener().apply(opened),
                            choice.name(),
                            meter,
                            new AnswerCache("chat " + choice.scope(), notes, meter));
                }),
                Optional.ofNullable(embeddings).map(choice -> {
                    CallMeter meter = new CallMeter(choice.name(), budget, isOffline);
                    return new EmbeddingSimilarity(
                            choice.opener().apply(opened),
                            meter,
                            new AnswerCache("embeddings " + choice.scope(), notes, meter));
                }),
                opened);
    }

    private static <M> Choice<M> onServer(
            OpenAiServer server, String name, BiFunction<TransportClient, String, M> model) {
        return new Choice<>(checked(name), server + " " + name, opened -> {
            TransportClient client = server.connect();
            opened.add(client);
            return model.apply(client, name);
        });
    }

    private static String checked(String name) {
        if (name.isBlank()) {
            throw new InputException("a language model needs a name");
        }
        return name;
    }
}
