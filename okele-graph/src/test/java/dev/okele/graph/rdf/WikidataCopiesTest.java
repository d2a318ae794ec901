package dev.okele.graph.rdf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.graph.store.CutShortException;
import dev.okele.graph.store.TripleStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wikidata as a dump, as an extract, and with much in it that a run has no use for. */
class WikidataCopiesTest {
    private static final String WD = "http://www.wikidata.org/entity/";

    @AutoClose
    final Stores stores = new Stores();

    @TempDir
    Path folder;

    private static WikibaseRdf items(WikibaseRdf rdf, String type, int first, int count) {
        for (int number = first; number < first + count; number++) {
            String id = "Q" + number;
            rdf.item(id, "'Light " + number + "'@en", type, 3)
                    .quantity(id, "P2048", "Normal", number + ".50", "Q11573")
                    .time(id, "P571", "1902-01-01", 9)
                    .raw("<https://en.wiki.example/wiki/" + id + "> schema:about wd:" + id
                            + " ; schema:inLanguage 'en' . wd:Q" + (number + 500_000) + " wdt:P279 wd:Q99");
        }
        return rdf;
    }

    private static WikibaseRdf lighthouses() {
        return items(
                new WikibaseRdf()
                        .property("P2048", "height", "Quantity")
                        .property("P571", "inception", "Time")
                        .raw("wd:Q11573 rdfs:label 'metre'@en"),
                "Q10",
                100,
                3);
    }

    private static List<String> read(KnowledgeBase kb) {
        return kb.longTail(Set.of(WD + "Q10")).stream()
                .map(item -> item.label()
                        + item.facts()
                        + kb.links(item)
                        + kb.named(item.label()).size()
                        + kb.describedAt(kb.links(item).get(0)).map(Entity::id))
                .toList();
    }

    private static KnowledgeBase open(TripleStore store, String type) {
        return SparqlKnowledgeBase.builder(store)
                .addClass(type)
                .examplesPerClass(1)
                .maxLongTail(3)
                .open();
    }

    @Test
    void aDumpIsRecognisedAndReadAsTheServiceIs() throws IOException {
        String service = lighthouses().toString();
        String counts = "wd:(Q\\d+)(.*) ; (wikibase:statements \\d+ ; wikibase:identifiers 0)";
        String dump = service.replaceAll(
                counts, "wd:$1$2 . <https://www.wikidata.org/wiki/Special:EntityData/$1> schema:about wd:$1 ; $3");
        List<String> expected = read(open(stores.fuseki(service), "Q10"));

        assertEquals(3, expected.size());
        assertEquals(expected, read(open(stores.tdb2(dump, folder.resolve("db")), "Q10")));
        assertEquals(expected, read(RdfKnowledgeBase.load(Files.writeString(folder.resolve("dump.ttl"), dump))));
        assertEquals(expected, read(open(Stores.inMemory(service.replaceAll(counts, "wd:$1$2")), "Q10")));
        assertFalse(SparqlKnowledgeBase.builder(Stores.inMemory(dump))
                .plainRdf()
                .open()
                .find("Q100")
                .isPresent());
    }

    @Test
    void fusekiReadsNoMoreForUnrelatedItems() {
        Consumer<TripleStore> run =
                store -> assertEquals(3, read(open(store, "Q10")).size());
        assertEquals(
                triplesRead(items(lighthouses(), "Q20", 1000, 20), run),
                triplesRead(items(lighthouses(), "Q20", 1000, 400), run),
                10);
    }

    @Test
    void aLargeClassIsNotReadWhole() {
        Consumer<TripleStore> run =
                store -> assertEquals(3, open(store, "Q20").longTail(Set.of()).size());
        double few = triplesRead(items(lighthouses(), "Q20", 1000, 150), run);
        assertEquals(few, triplesRead(items(lighthouses(), "Q20", 1000, 900), run), few / 10.0);
    }

    @Test
    void aClassThatIsTooSlowToSortIsSampledFromFewerMembers() {
        TripleStore slow = stores.watched(Stores.inMemory(lighthouses().toString()), (query, rows) -> {
            if (query.contains("ORDER BY") && query.matches(".*LIMIT (50000|12500) }.*")) {
                throw CutShortException.timeOut("ran out of time");
            }
        });
        KnowledgeBase kb = SparqlKnowledgeBase.builder(slow).addClass("Q10").open();

        assertEquals(3, kb.entities().count());
        assertEquals(3, kb.longTail(Set.of()).size());
    }

    @Test
    void aStoreThatIsNeverInTimeFailsAfterAFewQueries() {
        TripleStore stalled = stores.watched(Stores.inMemory(lighthouses().toString()), (query, rows) -> {
            if (query.contains("ORDER BY")) {
                throw CutShortException.timeOut("ran out of time");
            }
        });
        String message = assertThrows(
                        UncheckedIOException.class,
                        () -> SparqlKnowledgeBase.builder(stalled)
                                .addClass("Q10")
                                .open())
                .getMessage();

        assertTrue(message.contains("ran out of time; a narrower class"), message);
        assertEquals(
                4,
                stores.queries.stream()
                        .filter(query -> query.contains("ORDER BY"))
                        .count());
    }

    @Test
    void aClassIsNamedByItsId() {
        assertTrue(assertThrows(
                        InputException.class,
                        () -> open(Stores.inMemory(lighthouses().toString()), "lighthouse"))
                .getMessage()
                .contains("not found by name"));
    }

    @Test
    void aScholarlyClassIsNamedAsSuch() {
        TripleStore main = Stores.inMemory(
                lighthouses().raw("wd:Q13442814 wdt:P279 wd:Q30").toString());
        for (String type : List.of("Q13442814", "Q30", "Q31")) {
            String message =
                    assertThrows(InputException.class, () -> open(main, type)).getMessage();
            assertEquals(!type.equals("Q31"), message.contains("scholarly graph"), message);
        }
    }

    private double triplesRead(WikibaseRdf rdf, Consumer<TripleStore> run) {
        Graph graph = RDFParser.fromString(rdf.toString(), Lang.TURTLE).toGraph();
        AtomicLong read = new AtomicLong();
        Graph counting = new GraphBase() {
            @Override
            protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
                return graph.find(pattern).filterKeep(triple -> read.incrementAndGet() > 0);
            }
        };
        run.accept(stores.fuseki(DatasetGraphFactory.wrap(counting)).build());
        return read.doubleValue();
    }
}
