package dev.okele;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.Strings;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Region;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import dev.okele.extract.language.neutral.NeutralGrammar;
import dev.okele.extract.pages.PageIndex;
import dev.okele.extract.text.TextExtractor;
import dev.okele.graph.baseline.Popularity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Russian inflects, Chinese and Thai have no spaces, German capitalises nouns, and Finnish and Thai have no word lists. */
class ForeignProseTest {
    private static final KnowledgeBase KB = TranslatedMills.kb();
    private static final Map<String, ValueExtractor.Model> MODELS = new ConcurrentHashMap<>();

    private static TranslatedMills.Site site(String language) {
        return requireNonNull(TranslatedMills.SITES.get(language));
    }

    private static ValueExtractor.Model learned(String language) {
        return MODELS.computeIfAbsent(
                language,
                unused -> new TextExtractor()
                        .learn(Training.of(KB)
                                .withRegions(mill -> List.of(Region.wholePage(site(language)
                                        .page(Integer.parseInt(mill.id().substring(1))))))));
    }

    private static List<Claim> claims(ValueExtractor.Model model, int mill, Page page) {
        return model.extract(new Request(
                KB.entity("e" + mill),
                List.copyOf(Training.of(KB).schema().properties()),
                List.of(Region.wholePage(page))));
    }

    private static String read(ValueExtractor.Model model, String language, String prose) {
        Page page = Page.of(
                "https://new.example/",
                site(language).fill("<html lang=" + language + "><h1>{mill}</h1><p>" + prose, TranslatedMills.NEW));
        return summary(claims(model, TranslatedMills.NEW, page));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ru", "zh", "fi", "de", "th"})
    void theExamplesTeachEachWordingAndNamesLinkToTheirLabels(String language) {
        for (int mill = TranslatedMills.NEW; mill < TranslatedMills.NEW + 12; mill++) {
            Page page = site(language).page(mill);
            List<Claim> claims = claims(learned(language), mill, page);
            assertEquals(language, page.content().language().code());
            assertEquals(
                    TranslatedMills.facts(mill), summary(claims), page.content().text());
            for (Claim claim : claims) {
                Evidence evidence = claim.evidence().orElseThrow();
                assertEquals(
                        evidence.stated(), page.content().text(evidence.span().orElseThrow()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ru | Мельница {mill} не построена в {year} году.
        ru | Мельница {mill} построена в {year} году, но это не так.
        ru | Мельница {mill} якобы построена в {year} году.
        ru | Мельница {mill} построена в {year} году?
        ru | Мельница {mill} построена до {year} года.
        ru | Мельница {mill} снесена в {year} году.
        ru | Мельница {other} построена в {year} году. Она стоит в {town} у самой реки.
        ru | Соседняя мельница построена в {year} году.
        ru | Рядом есть церковь. Она стоит в {town} у самой реки.
        ru | Копия мельницы {mill} построена в {year} году.
        ru | {mill} похожа на {other}, которая находится в {town}.
        ru | Это старая мельница.<h2>Церковь</h2><p>Она стоит в {town} у самой реки.
        zh | {mill}并非建于{year}年。
        zh | 据说{mill}建于{year}年。
        zh | 它于{year}年拆除。
        zh | {other}建于{year}年。它位于{town}。
        zh | 附近有一座寺庙。它位于{town}。
        fi | {mill} ei rakennettu vuonna {year}.
        fi | {mill} rakennettiin ennen vuotta {year}.
        fi | Väitetysti {mill} rakennettiin vuonna {year}.
        fi | {other} rakennettiin vuonna {year}. Se sijaitsee {town} joen rannalla.
        fi | Naapurin mylly valmistui vuonna {year}.
        de | Die Mühle {mill} wurde nicht {year} erbaut.
        de | Die Mühle {mill} wurde {year} abgerissen.
        de | Die Mühle {other} wurde {year} erbaut.
        de | Die Kirche wurde {year} erbaut.
        th | {mill}ไม่ได้สร้างขึ้นในปี {year} โดยชาวบ้าน
        th | {other}สร้างขึ้นในปี {year} โดยชาวบ้าน
        """)
    void nothingIsTakenFromDenialsNeighboursOrUnknownWords(String language, String prose) {
        assertEquals("", read(learned(language), language, prose));
    }

    @Test
    void theTopicCountsAgainOnceItIsNamed() {
        assertEquals(
                TranslatedMills.facts(TranslatedMills.NEW),
                read(
                        learned("ru"),
                        "ru",
                        "Мельница {other} построена в 1700 году. Мельница {mill} построена в {year} году. Она стоит в {town} у самой реки."));
    }

    @Test
    void aDeclinedNameThatTheKnowledgeBaseLacksIsLeftOut() {
        assertEquals("", read(learned("ru"), "ru", "{mill} находится в Ольховке."));
        assertEquals("town=Erlenau", read(learned("de"), "de", "Sie steht in Erlenau am Fluss."));
    }

    @Test
    void aLinkIsANameWhereThereAreNoCapitals() {
        assertEquals("town=白鹭洲", read(learned("zh"), "zh", "{mill}位于<a href=/1>白鹭洲</a>。"));
        assertEquals("", read(learned("zh"), "zh", "{mill}位于白鹭洲。"));
    }

    @Test
    void aSentenceEndsNeitherAfterAnInitialNorInsideADate() {
        PageContent page = Page.of(
                        "https://a.example/",
                        "<html lang=de><p>Sie wurde am 3. Mai 1850 von J. van Tarrow erbaut.Sie steht in Orme-sur-Loire.")
                .content();
        List<ProseMention> mentions = NeutralGrammar.unlessOwn(page.language())
                .analyse(page, page.passages())
                .about(KB.entity("e0"), KB)
                .mentions(new AnalysedProse.Gazetteer() {
                    @Override
                    public boolean hasIndexWord(String word) {
                        return false;
                    }

                    @Override
                    public boolean has(ValuePhrase phrase) {
                        return false;
                    }
                });
        assertEquals(
                List.of("0 3. Mai 1850", "0 J. van Tarrow", "1 Orme-sur-Loire"),
                mentions.stream()
                        .filter(mention -> mention.phrase().isMain())
                        .map(mention -> mention.sentence() + " " + mention.text())
                        .toList());
    }

    @Test
    void whatOneLanguageTaughtSaysNothingInAnother() {
        assertEquals(
                "",
                summary(claims(learned("en"), TranslatedMills.NEW, site("ru").page(TranslatedMills.NEW))));
        assertEquals(
                "",
                summary(claims(learned("ru"), TranslatedMills.NEW, site("fi").page(TranslatedMills.NEW))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ru | Высота мельницы {mill} — 21 м.  | height=21 m
        ru | Высота трубы — 21 м.            |
        ru | Её высота не 21 м.              |
        zh | {mill}的高度为21米。             | height=21 m
        fi | Korkeus 21 m.                   | height=21 m
        fi | Korkeus ei ole 21 m.            |
        """)
    void withoutExamplesALabelInThePagesLanguageMustBeAllThatIsSaid(
            String language, String prose, @Nullable String expected) {
        assertEquals(Strings.nullToEmpty(expected), read(new TextExtractor().learn(Training.of(KB)), language, prose));
    }

    @Test
    void oneCrawlMixesLanguagesAndTheModelIsSaved(@TempDir Path folder) throws IOException {
        List<TranslatedMills.Site> sites =
                Stream.of("ru", "zh", "fi", "en").map(ForeignProseTest::site).toList();
        Path crawl = Files.createDirectory(folder.resolve("crawl"));
        for (int mill = 0; mill < TranslatedMills.NEW + sites.size(); mill++) {
            // Each new mill has a page in one language only.
            for (TranslatedMills.Site site :
                    mill < TranslatedMills.NEW ? sites : List.of(sites.get(mill - TranslatedMills.NEW))) {
                Path host = Files.createDirectories(crawl.resolve(site.language() + ".example"));
                Files.writeString(
                        host.resolve(mill + ".html"),
                        "<meta charset=utf-8>"
                                + site.page(mill).document().body().html());
            }
        }
        try (PageIndex pages = PageIndex.open(crawl)) {
            Supplier<EnricherBuilder> builder = () ->
                    Okele.enricher(KB, pages).predictor(new Popularity()).extractors(List.of(new TextExtractor()));
            builder.get().learn().save(folder.resolve("model"));
            Enricher enricher = builder.get().load(folder.resolve("model"));
            for (int mill = TranslatedMills.NEW; mill < TranslatedMills.NEW + sites.size(); mill++) {
                assertEquals(
                        TranslatedMills.facts(mill),
                        enricher.enrich(KB.entity("e" + mill)).facts().stream()
                                .map(fact -> fact.property().id() + "="
                                        + fact.value().label())
                                .sorted()
                                .collect(Collectors.joining("; ")));
            }
        }
    }

    private static String summary(List<Claim> claims) {
        return claims.stream()
                .map(claim -> claim.property() + "=" + claim.value().label())
                .sorted()
                .collect(Collectors.joining("; "));
    }
}
