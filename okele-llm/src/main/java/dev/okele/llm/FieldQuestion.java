package dev.okele.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Which of some properties is each of a site's fields? */
record FieldQuestion(List<WantedProperty> properties, List<Shown> fields) {
    private static final Chat.Task TASK = new Chat.Task(
            "fields",
            "You match the fields of one web site to the properties of a knowledge base. Each field has a label, in any language,"
                    + " and values from a few pages. For each field that gives exactly one of the properties, answer with the ids of"
                    + " both: {\"answers\":[{\"field\":1,\"property\":2}]}. Leave out a field that is none of them, is narrower or"
                    + " broader, or is about something else than its page's topic. If in doubt, leave it out.",
            JsonObjectSchema.builder()
                    .addIntegerProperty("field")
                    .addIntegerProperty("property")
                    .required("field", "property")
                    .build());

    record Shown(String label, List<String> values) {}

    /** By the place of a field, that of its property. A field that is given two has none. */
    Map<Integer, Integer> ask(Chat chat) throws NoAnswerException {
        ObjectNode data = Chat.JSON.createObjectNode();
        WantedProperty.addAll(properties, data);
        ArrayNode list = data.putArray("fields");
        for (Shown field : fields) {
            ArrayNode values = list.addObject()
                    .put("id", list.size())
                    .put("label", Chat.sendable(field.label()))
                    .putArray("values");
            field.values().forEach(value -> values.add(Chat.sendable(value)));
        }
        SetMultimap<Integer, Integer> given = HashMultimap.create();
        for (JsonNode answer : chat.ask(TASK, data, fields.size())) {
            int field = answer.path("field").asInt() - 1;
            int property = answer.path("property").asInt() - 1;
            if (field >= 0 && field < fields.size() && property >= 0 && property < properties.size()) {
                given.put(field, property);
            } else {
                chat.meter().noteDropped();
            }
        }
        return given.entries().stream()
                .filter(entry -> given.get(entry.getKey()).size() == 1)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
