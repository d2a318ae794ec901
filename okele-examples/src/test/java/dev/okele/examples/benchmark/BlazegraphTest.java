package dev.okele.examples.benchmark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import dev.okele.graph.rdf.SparqlKnowledgeBase;
import dev.okele.graph.store.CutShortException;
import dev.okele.graph.store.TripleStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.system.Txn;
import org.apache.jena.tdb2.DatabaseMgr;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the engine of Wikidata's query service, which {@code mvn -f .ci/blazegraph} fetches. */
@Tag("real")
class BlazegraphTest {
    private static final int LIGHTHOUSES = 40;

    @TempDir
    static Path folder;

    @AutoClose
    private static Blazegraph server;

    @AutoClose
    private static TripleStore store;

    @BeforeAll
    static void start() throws IOException {
        server = new Blazegraph(Path.of("../.ci/blazegraph"), folder);
        server.load(InventedWikidata.lighthouses(folder.resolve("service.ttl"), LIGHTHOUSES, false));
        server.load(InventedWikidata.unrelated(folder.resolve("unrelated.ttl"), 300));
        store = server.connect();
    }

    @Test
    void blazegraphTdb2AndADumpGiveTheSameFacts() throws IOException {
        Path dump = InventedWikidata.lighthouses(folder.resolve("dump.ttl"), LIGHTHOUSES, true);
        DatasetGraph loaded =
                DatabaseMgr.connectDatasetGraph(folder.resolve("tdb2").toString());
        Txn.executeWrite(loaded, () -> RDFParser.source(dump).parse(loaded));
        try (TripleStore tdb2 = TripleStore.tdb2(folder.resolve("tdb2"));
                PageSource pages = PageIndex.open(InventedWikidata.pages(folder.resolve("pages"), LIGHTHOUSES))) {
            KnowledgeBase served = WikidataSpeed.open(store, InventedWikidata.LIGHTHOUSE);
            List<String> facts = WikidataSpeed.facts(served, pages);
            assertEquals(3 * LIGHTHOUSES / 2, facts.size());
            for (KnowledgeBase copy :
                    List.of(WikidataSpeed.open(tdb2, InventedWikidata.LIGHTHOUSE), RdfKnowledgeBase.load(dump))) {
                assertEquals(served.entity("Q1002"), copy.entity("Q1002"));
                assertEquals(facts, WikidataSpeed.facts(copy, pages));
            }
        }
    }

    @Test
    void everyQueryAfterTheProbesFixesItsJoinOrder() {
        List<String> queries = new ArrayList<>();
        WikidataSpeed.open(recording(queries), InventedWikidata.LIGHTHOUSE);

        assertEquals(
                1,
                queries.stream()
                        .filter(query -> !query.contains("queryHints#optimizer"))
                        .count());
    }

    @Test
    void plainRdfIsReadAsAFileIsWithEachBatchInItsWrittenOrder() throws IOException {
        Path file = Files.writeString(folder.resolve("ferries.ttl"), """
                @prefix : <https://kb.example/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
                :CarFerry rdfs:subClassOf :Ferry . :osk rdfs:label "Osk" . :velm rdfs:label "Velm" .
                :tern a :CarFerry ; rdfs:label "Tern" ; :home :osk ; :calls (:osk :velm) ; :decks 3 .
                """);
        server.load(file);
        List<String> queries = new ArrayList<>();
        KnowledgeBase kb = SparqlKnowledgeBase.builder(recording(queries))
                .plainRdf()
                .addClass("https://kb.example/Ferry")
                .open();

        assertEquals(List.of(RdfKnowledgeBase.load(file).entity("https://kb.example/tern")), kb.longTail(Set.of()));
        queries.stream()
                .filter(query -> query.contains("VALUES"))
                .forEach(query -> assertTrue(query.contains("queryHints#optimizer"), query));
    }

    @Test
    void theEnginesOwnTimeOutIsNoticed() {
        try (TripleStore limited = server.connectWithTimeLimit()) {
            assertTrue(assertThrows(
                            CutShortException.class,
                            () -> limited.select("SELECT (COUNT(*) AS ?count) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"))
                    .isTimeOut());
        }
    }

    @Test
    void aLargeClassIsSampledFromItsFirstMembers() {
        KnowledgeBase kb = SparqlKnowledgeBase.builder(store)
                .addClass(InventedWikidata.UNRELATED)
                .examplesPerClass(2)
                .maxLongTail(5)
                .open();
        assertEquals(2, kb.entities().count());
        assertEquals(5, kb.longTail(Set.of()).size());
    }

    private static TripleStore recording(List<String> queries) {
        return new TripleStore() {
            @Override
            public List<Binding> select(String query) {
                queries.add(query);
                return store.select(query);
            }

            @Override
            public void update(String request) {
                throw new UnsupportedOperationException();
            }
        };
    }
}
