package dev.okele;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.kb.Translation;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.Value;
import dev.okele.extract.template.TemplateExtractor;
import dev.okele.extract.text.TextExtractor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither the text extractor nor a template gives the topic what foreign prose says of something else, or takes back. */
class ProseAttributionTest {
    private static final int NEW = 24;
    private static final Map<String, List<String>> WORDINGS = Map.of(
            "es",
                    List.of(
                            "{x} es un molino del norte. Tiene {n} vigas.",
                            "{x} es un molino cerca de Tarnau y tiene {n} vigas.",
                            "{x} está cerca de Tarnau. El molino tiene {n} vigas."),
            "de",
                    List.of(
                            "{x} ist eine Mühle im Norden. Sie hat {n} Balken.",
                            "{x} ist eine Mühle am Fluss und hat {n} Balken."),
            "fi", List.of("{x} on mylly pohjoisessa. Myllyssä on {n} palkkia.", "{x} on mylly, jossa on {n} palkkia."),
            "zh", List.of("{x}是北方的一个磨坊。木梁{n}根。", "{x}位于河边，有木梁{n}根。"));
    private static final KnowledgeBase KB = kb();
    private static final Map<String, List<ValueExtractor.Model>> MODELS = new ConcurrentHashMap<>();

    private static String name(String language, int mill) {
        return requireNonNull(TranslatedMills.SITES.get(language.equals("zh") ? "zh" : "en"))
                .name(mill);
    }

    private static int beams(int mill) {
        return 90 + 13 * mill;
    }

    private static KnowledgeBase kb() {
        MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder()
                .declare(Declaration.builder("beams").range(Datatypes.INTEGER).build())
                .add(Entity.builder("Mill")
                        .label("mill")
                        .translation(Translation.label("molino", "es"))
                        .translation(Translation.label("Mühle", "de"))
                        .build());
        for (int mill = 0; mill <= NEW; mill++) {
            Entity.Builder entity = Entity.builder("e" + mill)
                    .type("Mill")
                    .label(name("en", mill))
                    .translation(Translation.label(name("zh", mill), "zh"));
            if (mill < NEW) {
                entity.fact("beams", Value.number(Integer.toString(beams(mill))));
            }
            kb.add(entity.build());
        }
        return kb.build();
    }

    private static List<Region> regions(String language, int mill, String prose) {
        String html = ("<html lang=" + language + "><h1>{x}</h1><p>" + prose)
                .replace("{x}", name(language, mill))
                .replace("{n}", Integer.toString(beams(mill)));
        return List.of(Region.wholePage(Page.of("https://mills.example/" + mill, html)));
    }

    private static List<ValueExtractor.Model> learn(String language) {
        List<String> wordings = requireNonNull(WORDINGS.get(language));
        Training training = Training.of(KB).withRegions(entity -> {
            int mill = Integer.parseInt(entity.id().substring(1));
            return regions(language, mill, wordings.get(mill % wordings.size()));
        });
        return List.of(new TemplateExtractor().learn(training), new TextExtractor().learn(training));
    }

    /** The values that the template finds, and then the text extractor. */
    private static List<String> read(String language, String prose) {
        Request request = new Request(
                KB.entity("e" + NEW),
                List.copyOf(Training.of(KB).schema().properties()),
                regions(language, NEW, prose));
        return MODELS.computeIfAbsent(language, ProseAttributionTest::learn).stream()
                .flatMap(model -> model.extract(request).stream())
                .map(claim -> claim.value().label())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"es", "de", "fi", "zh"})
    void bothReadTheExamplesWordings(String language) {
        for (String prose : requireNonNull(WORDINGS.get(language))) {
            assertEquals(List.of("402", "402"), read(language, prose), prose);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        es | {x} está cerca de Ulverau, que tiene {n} vigas.
        es | {x} está cerca de Ulverau que tiene {n} vigas.
        es | {x} es un molino del norte. El molino de Ulverau tiene {n} vigas.
        es | {x} es un molino del norte. El molino de Ulverau es del norte. Tiene {n} vigas.
        es | {x} de Arriba tiene {n} vigas.
        es | Ulverau está cerca de {x}. Tiene {n} vigas.
        es | Ulverau, cerca de {x}, tiene {n} vigas.
        es | Ulverau es un molino. Está cerca de {x} y tiene {n} vigas.
        es | Gran Ulverau está cerca de {x}. Tiene {n} vigas.
        es | Tiene {n} vigas el molino de Ulverau.
        de | Ulverau ist eine Mühle am Fluss.<p>Sie hat {n} Balken.
        de | {x} ist eine Mühle im Norden.<h2>Ulverau</h2><p>Sie hat {n} Balken.
        de | {x} ist eine Mühle im Norden. Sie hat {n} Balken, so die falsche Angabe.
        fi | {x} on mylly pohjoisessa. Ulverau on mylly, jossa on {n} palkkia.
        fi | {x} on mylly pohjoisessa. Myllyssä on {n} palkkia, mutta se ei ole totta.
        zh | {x}是北方的一个磨坊。柳树屯位于河边，有木梁{n}根。
        zh | {x}是北方的一个磨坊。东{x}位于河边，有木梁{n}根。
        zh | {x}位于河边，柳树屯位于河边，有木梁{n}根。
        zh | 柳树屯是北方的一个磨坊。<p>木梁{n}根。
        """)
    void neitherReadsAnotherThingsValue(String language, String prose) {
        assertEquals(List.of(), read(language, prose));
    }
}
