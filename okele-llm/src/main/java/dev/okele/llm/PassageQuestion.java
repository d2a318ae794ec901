package dev.okele.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Where do some passages of one site state a subject's values? */
record PassageQuestion(String subject, List<WantedProperty> properties, List<String> passages) {
    private static final Chat.Task TASK = new Chat.Task(
            "passages",
            "You find a subject's values in passages from a web page about it. For each property whose value a passage states of the"
                    + " subject itself, answer with both ids and a quotation: {\"answers\":[{\"property\":1,\"passage\":2,"
                    + "\"quote\":\"14 km\"}]}. The quotation is the value alone, with its unit, copied letter for letter. Give an answer"
                    + " for each of several values. Use nothing that you know yourself. Leave out what is not stated, is denied, is only a limit or a plan, or is"
                    + " said of something else.",
            JsonObjectSchema.builder()
                    .addIntegerProperty("property")
                    .addIntegerProperty("passage")
                    .addStringProperty("quote")
                    .required("property", "passage", "quote")
                    .build());

    private static final int ANSWERS_PER_PROPERTY = 2;

    /** With the places of its property and its passage. Nothing has checked yet that the passage has the text. */
    record Quotation(int property, int passage, String text) {}

    List<Quotation> ask(Chat chat) throws NoAnswerException {
        ObjectNode data = Chat.JSON.createObjectNode().put("subject", Chat.sendable(subject));
        WantedProperty.addAll(properties, data);
        ArrayNode list = data.putArray("passages");
        passages.forEach(passage -> list.addObject().put("id", list.size()).put("text", Chat.sendable(passage)));
        Set<Quotation> quotations = new LinkedHashSet<>();
        for (JsonNode answer : chat.ask(TASK, data, ANSWERS_PER_PROPERTY * properties.size())) {
            int property = answer.path("property").asInt() - 1;
            int passage = answer.path("passage").asInt() - 1;
            String text = answer.path("quote").asText("").strip();
            if (property >= 0
                    && property < properties.size()
                    && passage >= 0
                    && passage < passages.size()
                    && !text.isEmpty()) {
                quotations.add(new Quotation(property, passage, text));
            } else {
                chat.meter().noteDropped();
            }
        }
        return List.copyOf(quotations);
    }
}
