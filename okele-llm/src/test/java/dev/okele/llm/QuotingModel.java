package dev.okele.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.io.UncheckedIOException;

/**
 * A reader that is right on its control questions, and otherwise gives fixed quotations from the first passage that has them.
 *
 * @param quotes by a property's name
 */
record QuotingModel(ListMultimap<String, String> quotes) implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
        JsonNode data;
        try {
            data = Chat.JSON.readTree(((UserMessage) request.messages().get(1)).singleText());
        } catch (JsonProcessingException failure) {
            throw new UncheckedIOException(failure);
        }
        ListMultimap<String, String> given = Controls.SHIPPED.passages().stream()
                .filter(control -> control.subject().equals(data.path("subject").asText()))
                .flatMap(control -> control.items().stream())
                .filter(item -> !item.quote().isEmpty())
                .collect(ImmutableListMultimap.toImmutableListMultimap(
                        Controls.KnownQuote::name, Controls.KnownQuote::quote));
        ObjectNode all = Chat.JSON.createObjectNode();
        ArrayNode answers = all.putArray("answers");
        for (JsonNode property : data.path("properties")) {
            for (String quote :
                    (given.isEmpty() ? quotes : given).get(property.path("name").asText())) {
                answers.addObject()
                        .put("property", property.path("id").asInt())
                        .put(
                                "passage",
                                Streams.stream(data.path("passages"))
                                        .filter(passage ->
                                                passage.path("text").asText().contains(quote))
                                        .mapToInt(passage -> passage.path("id").asInt())
                                        .findFirst()
                                        .orElse(1))
                        .put("quote", quote);
            }
        }
        return ChatResponse.builder().aiMessage(AiMessage.from(all.toString())).build();
    }
}
