package dev.okele.extract.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Translation;
import dev.okele.core.language.Languages;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkingInLanguagesTest {
    private static final Property ANY = new Property(
            "p", List.of("p"), Value.Kind.ENTITY, Set.of(), List.of(), "", Unit.NONE, "", Cardinality.ONE, 0, Set.of());

    private static Linker linker(String language, Entity... entities) {
        return new Linker(MemoryKnowledgeBase.of(List.of(entities))).in(Languages.of(language));
    }

    private static Entity named(String id, String label, Translation translation) {
        return Entity.builder(id).label(label).translation(translation).build();
    }

    private static String idOf(Optional<EntityValue> link) {
        return link.map(EntityValue::id).orElse("");
    }

    @ParameterizedTest
    @CsvSource({
        "ru, водяная мельница, Водяные мельницы",
        "pt, moinho de maré, Moinhos de maré",
        "de, Wassermühle, Wassermühlen",
        "es, molino de agua, Molinos de agua",
        "fr, moulin à eau, Moulins à eau",
        "it, mulino fluviale, Mulini fluviali",
        "cs, vodní mlýn, Vodní mlýny",
        "pl, młyn wodny, Młyny wodne",
        "fi, vesimylly, Vesimyllyt",
        "tr, su değirmeni, Su değirmenleri",
        "el, νερόμυλος, Νερόμυλοι"
    })
    void aCommonNounLinksInAnyNumber(String language, String name, String plural) {
        Linker linker = linker(language, named("w", "watermill", Translation.label(name, language)));
        assertEquals("w", idOf(linker.link(ANY, plural)));
        assertEquals("", idOf(linker.link(ANY, plural + " 2")));
    }

    @Test
    void aProperNameIsDeclinedOnlyInSentencesAndInLanguagesThatDoSo() {
        Linker russian = linker("ru", named("v", "Valentin Tarrov", Translation.label("Валентин Тарров", "ru")));
        assertEquals("v", idOf(russian.linkDeclined(ANY, "Валентином Тарровым")));
        assertEquals("", idOf(russian.link(ANY, "Валентина Таррова")));
        Linker portuguese =
                linker("pt", Entity.builder("p").label("Paulo Tarro").build());
        assertEquals("", idOf(portuguese.linkDeclined(ANY, "Paula Tarro")));
    }

    @Test
    void thePagesLanguageSettlesWhoseNameItIs() {
        Entity[] both = {
            named("poison", "Poison", Translation.label("Gift", "de")),
            named("gift", "Gift", Translation.label("Geschenk", "de"))
        };
        assertEquals("poison", idOf(linker("de", both).link(ANY, "Gift")));
        assertEquals("gift", idOf(linker("en", both).link(ANY, "Gift")));
        assertEquals("gift", idOf(linker("en", both).link(ANY, "Geschenk")));
    }

    @Test
    void aShortAliasLinksOnlyInItsOwnLanguage() {
        Entity union = named("u", "Millers' Union", Translation.alias("SET", "pt"));
        assertEquals("u", idOf(linker("pt", union).link(ANY, "SET")));
        assertEquals("", idOf(linker("en", union).link(ANY, "Set")));
    }
}
