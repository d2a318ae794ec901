package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import dev.okele.extract.match.TopicMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MatchDoubtTest {
    private final List<Entity> entities = new ArrayList<>();
    private final List<Page> pages = new ArrayList<>();

    private void player(String name, String club, int height, boolean isKnown, boolean hasPage) {
        Entity.Builder player = Entity.builder(name).label(name).type("Player");
        entities.add((isKnown
                        ? player.fact("club", Value.text(club)).fact("height", Value.number(Integer.toString(height)))
                        : player)
                .build());
        if (hasPage) {
            pages.add(Page.of(
                    "https://squad.example/" + pages.size(),
                    "<h1>" + name + "</h1><p class=side>" + club + "</p><table><tr><th>Height<td>" + height
                            + "<tr><th>Foot<td>left</table>"));
        }
    }

    @BeforeEach
    void teach() {
        List<String> names = List.of("Aldmere", "Brackwater", "Corrin", "Dunlow", "Eskar", "Farrow");
        for (int i = 0; i < names.size(); i++) {
            player("Jo " + names.get(i), "Orm Rovers", 160 + 7 * i, true, true);
            player("Kim " + names.get(i), names.get(i) + " United", 163 + 7 * i, true, false);
        }
        player("Sam Garth", "Orm Rovers", 181, false, true);
    }

    @Test
    void aFactIsNoMoreProbableThanItsPagesMatch() {
        PageMatcher doubtful = training -> {
            PageMatcher.Model sure = new TopicMatcher().learn(training);
            return (page, candidates) -> sure.match(page, candidates).stream()
                    .map(match -> new PageMatcher.Match(
                            match.entity(),
                            match.region().withProbability(match.entity().id().equals("Sam Garth") ? 0.7 : 1),
                            match.isNamesake()))
                    .toList();
        };
        List<Fact> facts = enrich(Okele.enricher(MemoryKnowledgeBase.of(entities), PageSource.of(pages))
                .pageMatcher(doubtful)
                .minProbability(0.2));
        assertFalse(facts.isEmpty());
        facts.forEach(fact -> assertTrue(fact.probability() <= 0.7 + 1e-9, fact.toString()));
    }

    @Test
    void aValueThatAllOfASitesExamplesShareIsReadIfOtherExamplesDiffer() {
        assertEquals(
                Set.of("Orm Rovers", "181"),
                enrich(Okele.enricher(MemoryKnowledgeBase.of(entities), PageSource.of(pages))).stream()
                        .map(fact -> fact.value().label())
                        .collect(Collectors.toSet()));
    }

    private List<Fact> enrich(EnricherBuilder builder) {
        return builder.learn().enrich(Iterables.getLast(entities)).facts();
    }
}
