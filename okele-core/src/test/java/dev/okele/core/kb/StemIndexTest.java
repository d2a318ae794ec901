package dev.okele.core.kb;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Streams;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import java.util.List;
import org.junit.jupiter.api.Test;

class StemIndexTest {
    private static final Language LANGUAGE = Languages.of("de");

    @Test
    void namesWhoseKeysShareAHashStayApart() {
        String one = StemIndex.key("x1an", LANGUAGE);
        String other = StemIndex.key("x1c0", LANGUAGE);
        assertEquals(one.hashCode(), other.hashCode());
        StemIndex index = StemIndex.of(
                MemoryKnowledgeBase.of(List.of(
                        Entity.builder("a").label("x1an").alias("x1an (grade)").build(),
                        Entity.builder("b").label("x1c0").build(),
                        Entity.builder("c").label("x1an").build())),
                LANGUAGE);

        assertEquals(List.of("a", "c"), ids(index.named(one)));
        assertEquals(List.of("b"), ids(index.nouns(other)));
        assertEquals(List.of(), ids(index.named("x1")));
    }

    private static List<String> ids(Iterable<Entity> entities) {
        return Streams.stream(entities).map(Entity::id).toList();
    }
}
