package dev.okele.llm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.okele.Okele;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Labels in other words than the properties', with a real embedding model. */
class EmbeddingSimilarityTest {
    private static final List<String> BOATS =
            List.of("Orla Vane", "Tessel", "Brackwater", "Kelda", "Norrin Star", "Ammeret");

    @TempDir
    Path folder;

    @AutoClose
    final MiniLmServer server = new MiniLmServer(0);

    EmbeddingSimilarityTest() throws IOException {}

    private static String yard(int boat) {
        return BOATS.get((boat + 1) % BOATS.size()).substring(0, 4) + "holm Works";
    }

    private static PageSource pages() {
        return PageSource.of(IntStream.range(0, BOATS.size())
                .mapToObj(boat -> Page.of(
                        "https://boats.example/" + boat,
                        "<title>%1$s</title><h1>%1$s</h1><table><tr><th>Berths<td>%2$d<tr><th>Max velocity<td>%3$d kn<tr><th>Mooring<td>Pier Velm<tr><th>Manufacturing company<td>%4$s</table>"
                                .formatted(BOATS.get(boat), 2 + boat, 20 + boat, yard(boat))))
                .toList());
    }

    private KnowledgeBase sheet() throws IOException {
        return Spreadsheet.read(Files.writeString(
                folder.resolve("boats.csv"),
                "Boat,Maximum speed (kn),Skipper\n" + String.join(",,\n", BOATS) + ",,\n"));
    }

    private static List<String> facts(EnricherBuilder builder, KnowledgeBase kb) {
        return builder.learn().enrich(kb.named("Tessel").get(0)).facts().stream()
                .map(fact -> fact.property() + "=" + fact.value().lexical())
                .toList();
    }

    private LanguageModelsBuilder onServer() {
        return LanguageModels.builder().embeddings(server.address(), "minilm").cache(folder);
    }

    @Test
    void placesAFieldWhoseLabelMeansThePropertyAndNoOther() throws IOException {
        KnowledgeBase kb = sheet();
        assertEquals(List.of(), facts(Okele.enricher(kb, pages()), kb));
        try (LanguageModels models = LanguageModels.builder()
                .embeddings(MiniLmServer.MODEL, "minilm")
                .open()) {
            assertEquals(List.of("Maximum speed (kn)=21"), facts(models.addTo(Okele.enricher(kb, pages())), kb));
        }
    }

    @Test
    void sendsOnlyLabelsAndNamesEachOnceAndThenWorksOffline() throws IOException {
        KnowledgeBase kb = sheet();
        List<String> first;
        try (LanguageModels models = onServer().open()) {
            first = facts(models.addTo(Okele.enricher(kb, pages())), kb);
            assertEquals(2, models.usage().get(0).calls());
        }
        assertEquals(
                List.of("berths", "max velocity", "mooring", "manufacturing company", "maximum speed", "skipper"),
                server.texts.subList(
                        2
                                * Controls.SHIPPED
                                        .synonyms()
                                        .get(Character.UnicodeScript.LATIN)
                                        .size(),
                        server.texts.size()));
        server.status = 400;
        try (LanguageModels models = onServer().offline(true).open()) {
            assertEquals(first, facts(models.addTo(Okele.enricher(kb, pages())), kb));
        }
    }

    @Test
    void tiesAFieldToAPredicate() {
        Triple triple = new Triple("Tessel", "maximum speed", "21 kn");
        assertEquals(
                Verdict.UNSUPPORTED,
                Okele.verifier(pages()).learn().verify(triple).verdict());
        try (LanguageModels models = onServer().open()) {
            Verifier verifier = models.addTo(Okele.verifier(pages())).learn();
            assertEquals(Verdict.SUPPORTED, verifier.verify(triple).verdict());
            assertEquals(
                    Verdict.UNSUPPORTED,
                    verifier.verify(new Triple("Tessel", "skipper", yard(1))).verdict());
        }
    }

    @Test
    void aServerThatFailsIsAFailureAndNotAnEmptyResult() throws IOException {
        server.status = 400;
        KnowledgeBase kb = sheet();
        try (LanguageModels models = onServer().open()) {
            List<Enrichment> results = new ArrayList<>();
            models.addTo(Okele.enricher(kb, pages()))
                    .learn()
                    .enrichAll(kb.named("Tessel"), Wanted.PREDICTED, results::add);
            assertEquals(Outcome.FAILED, results.get(0).outcome());
            assertTrue(models.usage().get(0).failures().contains("the language model minilm: HTTP 400"));
            assertEquals(
                    Verdict.FAILED,
                    models.addTo(Okele.verifier(pages()))
                            .learn()
                            .verify(new Triple("Tessel", "maximum speed", "21 kn"))
                            .verdict());
        }
    }

    @Test
    void aBudgetThatRunsOutWhileLearningIsAFailureOfLearning() throws IOException {
        KnowledgeBase kb = sheet();
        try (LanguageModels models = onServer().budget(new CallBudget(1, 1000)).open()) {
            assertEquals(
                    List.of("the budget of the language model minilm ran out"),
                    models.addTo(Okele.enricher(kb, pages())).learn().learningFailures());
        }
    }

    @Test
    void vectorsAreMatchedToTextsByTheirIndex() {
        server.isReversed = true;
        try (LanguageModels models = onServer().open()) {
            models.similarity().expect(List.of("max velocity", "maximum speed", "mooring"));
            assertTrue(models.similarity().between("max velocity", "maximum speed") > 0.5);
            assertTrue(models.similarity().between("mooring", "maximum speed") < 0.2);
        }
    }

    @Test
    void aModelWhoseVectorsMeanNothingIsNotUsed() {
        EmbeddingModel byLength = new EmbeddingModel() {
            @Override
            public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
                return Response.from(texts.stream()
                        .map(text -> Embedding.from(new float[] {1, text.text().length()}))
                        .toList());
            }
        };
        try (LanguageModels models =
                LanguageModels.builder().embeddings(byLength, "length").open()) {
            assertEquals(0, models.similarity().between("berths", "height"));
            assertFalse(models.usage()
                    .get(0)
                    .controls()
                    .get("embeddings in Latin script")
                    .isPassed());
        }
    }

    @Test
    void anEnglishModelIsNotUsedInOtherScripts() {
        try (LanguageModels models = onServer().open()) {
            assertTrue(models.similarity().between("velocity", "speed") > 0.5);
            assertEquals(0, models.similarity().between("船长", "船宽"));
            assertEquals(0, models.similarity().between("длина", "ширина"));
            assertEquals(0, models.similarity().between("μήκος", "length"));
        }
    }
}
