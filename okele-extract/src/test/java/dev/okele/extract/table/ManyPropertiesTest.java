package dev.okele.extract.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ManyPropertiesTest {
    private static final int PROPERTIES = 150;
    private static final int EXAMPLES = 6;

    @Test
    void knownValuesFindEachFieldAmongVeryManyNumbersWhateverItsLabelAndScale() {
        Random random = new Random(1);
        List<Entity> mills = new ArrayList<>();
        Map<String, Page> pages = new HashMap<>();
        Map<String, String> last = new HashMap<>();
        for (int mill = 0; mill <= EXAMPLES; mill++) {
            Entity.Builder entity =
                    Entity.builder("mill" + mill).label("Mill " + mill).type("Mill");
            StringBuilder html = new StringBuilder("<h1>Mill " + mill + "</h1><table>");
            for (int property = 0; property < PROPERTIES; property++) {
                int thousands = random.nextInt(1000, 1_000_000);
                String label = "Gauge" + (char) ('a' + property / 26) + (char) ('a' + property % 26);
                html.append("<tr><th>" + label + "<td>" + (property % 2 == 0 ? thousands : thousands * 1000));
                last.put("p" + property, thousands + "000");
                if (mill < EXAMPLES) {
                    entity.fact("p" + property, Value.number(thousands + "000"));
                }
            }
            mills.add(entity.build());
            pages.put("mill" + mill, Page.of("https://mills.example/" + mill, html.toString()));
        }
        Training training = Training.of(MemoryKnowledgeBase.of(mills))
                .withRegions(mill -> List.of(Region.wholePage(Objects.requireNonNull(pages.get(mill.id())))));
        Entity unknown = mills.get(EXAMPLES);

        List<Claim> claims = new TableExtractor()
                .learn(training)
                .extract(new Request(
                        unknown,
                        List.copyOf(training.schema().properties()),
                        training.regions().apply(unknown)));

        assertEquals(
                last,
                claims.stream()
                        .collect(Collectors.toMap(
                                Claim::property, claim -> claim.value().lexical())));
    }
}
