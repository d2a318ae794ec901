package dev.okele.extract.field;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.language.Languages;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VocabularyTest {

    @Test
    void aRaisedOrLoweredDigitIsPartOfItsWord() {
        List<Entity> vents = Stream.of("CO", "CO2")
                .map(gas -> Entity.builder("vent " + gas)
                        .fact("gas", Value.text(gas))
                        .build())
                .toList();
        Training training = Training.of(MemoryKnowledgeBase.of(vents));
        Vocabulary gases = new Vocabulary(training.schema().property("gas"), vents, training.kb());

        assertEquals(
                List.of("CO2", "CO"),
                gases
                        .spot(
                                "mostly CO₂, with some CO",
                                Languages.usual(),
                                Entity.builder("new").build(),
                                5)
                        .stream()
                        .map(found -> found.value().label())
                        .toList());
    }
}
