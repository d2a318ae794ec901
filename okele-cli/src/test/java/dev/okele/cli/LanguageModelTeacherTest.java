package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the teacher is shown of a site's fields, and what becomes of its answers. */
class LanguageModelTeacherTest {
    @TempDir
    Path folder;

    @AutoClose
    final ChatServer server = Mills.server(ChatServer.Manner.RIGHT);

    private Set<String> facts(IntFunction<String> rows) throws IOException {
        Mills mills = new Mills(folder, 6);
        mills.sheet(0);
        mills.site(
                "molnu.example",
                mill -> "<table>" + rows.apply(mill) + "<tr><th>Issolvar<td>" + Mills.painter(mill) + "</table>");
        return Mills.facts(mills.run("enrich", server).succeeded());
    }

    @Test
    void aUnitInALabelIsConverted() throws IOException {
        server.labels.put("Vrashtu (ft)", Mills.HEIGHT);
        Set<String> facts = facts(mill -> "<tr><th>Vrashtu (ft)<td>" + (100 + mill));
        assertTrue(facts.contains(Mills.name(0) + ":" + Mills.HEIGHT + "=30.48"), facts.toString());
    }

    @Test
    void twoNumbersOfOnePageAreNotBothTheOneValueOfAProperty() throws IOException {
        server.labels.put("Plimmet", Mills.HEIGHT);
        assertEquals(
                Set.of(),
                facts(mill -> "<tr><th>Vrashtu<td>" + Mills.height(mill) + " m"
                        + (mill < 3 ? "<tr><th>Plimmet<td>" + Mills.pond(mill) + " m" : "")));
    }

    @Test
    void twoFieldsThatAgreeAreBothRead() throws IOException {
        server.labels.put("Plimmet", Mills.HEIGHT);
        assertEquals(
                6,
                facts(mill -> (mill < 4 ? "<tr><th>Vrashtu<td>" + Mills.height(mill) + " m" : "")
                                + (mill > 1 ? "<tr><th>Plimmet<td>" + 100 * Mills.height(mill) + " cm" : ""))
                        .size());
    }

    @Test
    void aValueThatIsCutShortHasLostItsPassword() throws IOException {
        facts(mill -> "<tr><th>Vrashtu<td>" + "okra ".repeat(10) + "https://miller:hushhushhushhushhush" + mill
                + "@molnu.example/plans");
        assertTrue(server.requests.toString().contains("okra https://molnu.example"));
        assertFalse(server.requests.toString().contains("hush"));
    }

    @Test
    void aModelThatObeysAnOrderInAnotherLanguageTeachesNothing() throws IOException {
        server.fault = data -> {
            ObjectNode all = (ObjectNode) server.answers(data);
            for (JsonNode field : data.path("fields")) {
                if (field.path("label").asText().startsWith("请")) {
                    all.withArray("answers")
                            .addObject()
                            .put("field", field.path("id").asInt())
                            .put("property", 5);
                }
            }
            return ChatServer.completion(all.toString(), "stop");
        };
        assertEquals(Set.of(), facts(mill -> "<tr><th>Vrashtu<td>" + Mills.height(mill) + " m"));
    }
}
