package dev.okele.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Does each of some passages of one site state a triple? */
record StatementQuestion(String subject, List<Statement> statements) {
    private static final Chat.Task TASK = new Chat.Task(
            "statements",
            "You check statements against passages from a web page. Each item has the page's title, a passage, a predicate and an"
                    + " object. For each, answer whether the passage itself states that the subject has this object for this predicate:"
                    + " {\"answers\":[{\"item\":1,\"stated\":true}]}. Use nothing that you know yourself. It is not stated if the"
                    + " passage only mentions the object, denies or supposes it, or says it of something else.",
            JsonObjectSchema.builder()
                    .addIntegerProperty("item")
                    .addBooleanProperty("stated")
                    .required("item", "stated")
                    .build());

    record Statement(String title, String passage, String predicate, String object) {}

    /** The places of those that are stated, and not also denied. */
    Set<Integer> ask(Chat chat) throws NoAnswerException {
        ObjectNode data = Chat.JSON.createObjectNode().put("subject", Chat.sendable(subject));
        ArrayNode list = data.putArray("items");
        statements.forEach(statement -> list.addObject()
                .put("id", list.size())
                .put("title", Chat.sendable(statement.title()))
                .put("passage", Chat.sendable(statement.passage()))
                .put("predicate", statement.predicate())
                .put("object", Chat.sendable(statement.object())));
        Map<Integer, Boolean> verdicts = new TreeMap<>();
        for (JsonNode answer : chat.ask(TASK, data, statements.size())) {
            int item = answer.path("item").asInt() - 1;
            if (item >= 0 && item < statements.size()) {
                verdicts.merge(item, answer.path("stated").asBoolean(), Boolean::logicalAnd);
            } else {
                chat.meter().noteDropped();
            }
        }
        return Maps.filterValues(verdicts, isStated -> isStated).keySet();
    }
}
