package dev.okele.cli;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.okele.core.InputException;
import dev.okele.llm.CallBudget;
import dev.okele.llm.LanguageModels;
import dev.okele.llm.LanguageModelsBuilder;
import dev.okele.llm.OpenAiServer;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for language models. Unless one is named, no client is loaded, and nothing is sent. */
final class LlmOptions {
    private static final String KEY_VARIABLE = "OKELE_LLM_KEY";
    private static final String EMBEDDING_KEY_VARIABLE = "OKELE_EMBEDDING_KEY";
    private static final String BUDGET = "CALLS,TOKENS";

    @Option(
            names = "--llm",
            paramLabel = "URL",
            order = 70,
            description = "A server with the OpenAI protocol, such as http://localhost:11434/v1. Any key is in "
                    + KEY_VARIABLE + ".")
    private @Nullable URI server;

    @Option(
            names = "--llm-model",
            paramLabel = "NAME",
            order = 71,
            description = "Its chat model, which names fields, quotes missing values and judges passages.")
    private @Nullable String chatModel;

    @Option(
            names = "--embedding-model",
            paramLabel = "NAME",
            order = 72,
            description = "Its embedding model, for labels that have other words than the properties.")
    private @Nullable String embeddingModel;

    @Option(
            names = "--embedding-url",
            paramLabel = "URL",
            order = 73,
            description =
                    "The embedding model's server, if it has its own. Any key is in " + EMBEDDING_KEY_VARIABLE + ".")
    private @Nullable URI embeddingServer;

    @Option(
            names = "--llm-budget",
            paramLabel = BUDGET,
            order = 74,
            description = "The most to spend on each model in this run (default: 2000,2000000).")
    private @Nullable String budget;

    @Option(
            names = "--llm-timeout",
            paramLabel = "SECONDS",
            order = 75,
            description = "The longest that one call may take (default: 120).")
    private @Nullable Double timeout;

    boolean hasChatModel() {
        return chatModel != null;
    }

    /** Checks the options, and opens the cache. */
    OpenModels open(FetchOptions fetching) {
        if (chatModel == null && embeddingModel == null) {
            if (server != null || embeddingServer != null || budget != null || timeout != null) {
                throw new InputException("name the model too, with --llm-model or --embedding-model");
            }
            return new OpenModels(Optional.empty());
        }
        if (embeddingServer != null && embeddingModel == null) {
            throw new InputException("--embedding-url needs --embedding-model");
        }
        LanguageModelsBuilder builder = LanguageModels.builder()
                .cache(fetching.cache())
                .offline(fetching.isOffline())
                .budget(budget());
        if (chatModel != null) {
            builder.chat(server(server, KEY_VARIABLE, "--llm-model"), chatModel);
        }
        if (embeddingModel != null) {
            builder.embeddings(
                    embeddingServer == null
                            ? server(server, KEY_VARIABLE, "--embedding-model")
                            : server(embeddingServer, EMBEDDING_KEY_VARIABLE, "--embedding-model"),
                    embeddingModel);
        }
        return new OpenModels(Optional.of(builder.open()));
    }

    private OpenAiServer server(@Nullable URI address, String keyVariable, String option) {
        if (address == null) {
            throw new InputException(option + " needs --llm, the address of its server");
        }
        return OpenAiServer.at(address)
                .withKey(Strings.nullToEmpty(System.getenv(keyVariable)))
                .withTimeout(
                        timeout == null
                                ? OpenAiServer.DEFAULT_TIMEOUT
                                : FetchOptions.duration("--llm-timeout", timeout, 0.001));
    }

    private CallBudget budget() {
        if (budget == null) {
            return CallBudget.DEFAULT;
        }
        if (!budget.matches(" *\\d{1,15} *, *\\d{1,15} *")) {
            throw new InputException("--llm-budget must be two whole numbers, " + BUDGET + ", not '" + budget + "'");
        }
        List<String> parts = Splitter.on(',').trimResults().splitToList(budget);
        return new CallBudget(Long.parseLong(parts.get(0)), Long.parseLong(parts.get(1)));
    }
}
