package dev.okele.graph.rdf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Maps;
import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Value;
import dev.okele.graph.store.CutShortException;
import dev.okele.graph.store.SparqlEndpoint;
import dev.okele.graph.store.TripleStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.DatasetGraph;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparqlKnowledgeBaseTest {
    private static final String KB = "https://kb.example/";
    private static final String HOSTILE = "Q \"} DROP ALL #\n<b> \\u0022 =1+1 \\";
    private static final String PREFIXES = """
            @prefix : <https://kb.example/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
            @prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
            """;
    private static final String SCHEMA_AND_PORTS = PREFIXES + """
            :Ferry rdfs:subClassOf :Ship . :Harbour rdfs:subClassOf :Port .
            :home rdfs:label "home port"@en, "Heimathafen"@de ; rdfs:range :Port ; a owl:FunctionalProperty .
            :draught rdfs:label "draught (m)" ; rdfs:range xsd:decimal ; rdfs:domain [ owl:unionOf (:Ship :Barge) ] .
            :code <http://www.wikidata.org/prop/direct/P1630> "https://register.example/$1" .
            :osk a :Port ; rdfs:label "Ósk"@en-GB .
            :velm a :Harbour ; rdfs:label "Velm Quay"@en-GB ; skos:altLabel "Old Velm" ; foaf:isPrimaryTopicOf <http://wiki.example/wiki/Velm_(café)> .
            :film a :Film ; rdfs:label "Velm Quay"@en-GB .
            :odd a :Port ; rdfs:label "Q \\"} DROP ALL #\\n<b> \\\\u0022 =1+1 \\\\" .
            :launched rdfs:label "year of launch" . :Port rdfs:label "seaport" . :Film a owl:Class ; rdfs:label "picture" .
            :untyped rdfs:label "Drifter" ; :home :osk .
            :queen a :Ship ; rdfs:label "Queen"@en-GB, "Königin"@de ; :home :osk ; :code "Q 1" ; :draught "4.50" ;
                :masters ("Ann" [ rdfs:label "Bo" ] :osk) ; :builder [ rdfs:label "Tarn Yard" ] ; foaf:homepage <https://queen.example/> ;
                :length "80.5"^^<http://dbpedia.org/datatype/metre> ; :launched "1911"^^xsd:gYear ; rdfs:comment "A ship." .
            <https://wiki.example/wiki/Queen> <http://schema.org/about> :queen .
            """;

    @TempDir
    Path folder;

    private final Stores stores = new Stores();

    @AfterEach
    void close() {
        stores.close();
    }

    /** Every tenth ferry is rich. */
    private static String withFerries(int count) {
        return SCHEMA_AND_PORTS
                + IntStream.range(100, 100 + count)
                        .mapToObj(i -> ":f" + i + " a :Ferry ; rdfs:label \"Ferry " + i + "\"@en-GB ; :home :osk"
                                + (i % 10 == 0 ? " ; :a 1 ; :b 2 ; :c 3 ; :d 4 ; :e 5 .\n" : " .\n"))
                        .collect(Collectors.joining());
    }

    private static List<String> ids(Collection<Entity> entities) {
        return entities.stream().map(entity -> entity.id().replace(KB, "")).toList();
    }

    /** Blank nodes have no ids to compare. */
    private static String text(Entity entity) {
        return entity.id()
                + entity.names()
                + entity.types()
                + Maps.transformValues(
                        entity.facts(),
                        values -> values.stream()
                                .map(value -> value.kind() + value.label())
                                .sorted()
                                .toList());
    }

    private static List<List<?>> conventions(KnowledgeBase kb) {
        return Training.of(kb).schema().properties().stream()
                .<List<?>>map(one -> List.of(
                        one.names(),
                        one.kind(),
                        one.domains(),
                        one.ranges(),
                        one.datatype(),
                        one.unit(),
                        one.cardinality()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fuseki", "tdb2", "dataset", "model"})
    void aStoreReadsAsTheFileDoes(String kind) throws IOException {
        String turtle = withFerries(20);
        KnowledgeBase file = RdfKnowledgeBase.load(Files.writeString(folder.resolve("kb.ttl"), turtle));
        KnowledgeBase kb = switch (kind) {
            case "fuseki" ->
                SparqlKnowledgeBase.builder(stores.watched(stores.fuseki(turtle), (query, rows) -> {}))
                        .open();
            case "tdb2" ->
                SparqlKnowledgeBase.builder(stores.tdb2(
                                turtle.replace(":untyped", ":g { :untyped")
                                        .replace("\"Drifter\" ; :home :osk .", "\"Drifter\" ; :home :osk }"),
                                folder.resolve("db")))
                        .open();
            case "dataset" ->
                SparqlKnowledgeBase.builder(Stores.inMemory(turtle)).open();
            default ->
                RdfKnowledgeBase.of(RDFParser.fromString(turtle, Lang.TURTLE).toModel(), Locale.ENGLISH);
        };
        file.entities().forEach(entity -> {
            assertEquals(text(entity), text(kb.entity(entity.id())));
            assertEquals(file.allTypes(entity), kb.allTypes(entity));
            assertEquals(file.links(entity), kb.links(entity));
        });
        assertEquals(conventions(file), conventions(kb));
        assertEquals(ids(file.longTail(Set.of())), ids(kb.longTail(Set.of())));
        assertEquals(ids(file.longTail(Set.of(KB + "Port"))), ids(kb.longTail(Set.of(KB + "Port"))));
        assertEquals(List.of(), kb.named("year of launch"));
        assertEquals(Optional.of("year of launch"), kb.label(KB + "launched"));
        assertEquals(
                List.of("seaport", "picture", "ferry"),
                Stream.of("Port", "Film", "Ferry")
                        .map(type -> kb.className(KB + type))
                        .toList());
        assertEquals(Optional.empty(), kb.find(KB + "Ferry").or(() -> kb.find("no IRI >")));
    }

    @Test
    void aValueThatNoSampledEntityUsesIsLinkedByLabelAliasAndPageWithinTheRange() {
        SparqlKnowledgeBase kb = SparqlKnowledgeBase.builder(
                        stores.watched(stores.fuseki(withFerries(20)), (query, rows) -> {}))
                .maxNamesHeld(5)
                .addClass("ship")
                .open();
        assertFalse(ids(kb.entities().toList()).contains("velm"));
        Property home = Training.of(kb).schema().property("home port");
        Linker linker = new Linker(kb);
        Map.of("VELM QUAY", "velm", "old velm", "velm", "osk", "osk", HOSTILE, "odd")
                .forEach((name, id) -> assertEquals(
                        Optional.of(KB + id), linker.link(home, name).map(Value::lexical), name));
        assertEquals(
                Optional.of(KB + "velm"),
                linker.conform(
                                home,
                                Value.text("the quay"),
                                kb.entity(KB + "queen"),
                                Optional.of("https://wiki.example/wiki/Velm_(caf%C3%A9)"))
                        .map(Value::lexical));
        assertEquals(List.of("film", "velm"), ids(kb.named("Velm Quay")));
    }

    @Test
    void hundredsOfNamesakesAreAllRead() {
        String ports = IntStream.range(0, 300)
                .mapToObj(i -> ":p" + i + " a :Port ; rdfs:label \"Newhaven\"@en .\n")
                .collect(Collectors.joining());
        KnowledgeBase kb = SparqlKnowledgeBase.builder(Stores.inMemory(withFerries(20) + ports))
                .maxNamesHeld(0)
                .addClass("Ferry")
                .open();
        assertEquals(300, kb.named("Newhaven").size());
    }

    @Test
    void expectedNamesCostOneQueryForFiftyAndNoneTheSecondTime() {
        KnowledgeBase kb = SparqlKnowledgeBase.builder(
                        stores.watched(Stores.inMemory(withFerries(20)), (query, rows) -> {}))
                .maxNamesHeld(5)
                .open();
        List<String> names =
                IntStream.range(0, 100).mapToObj(i -> "Nobody " + i).toList();
        stores.queries.clear();
        kb.expect(() -> names);
        assertEquals(0, stores.queries.size());
        Stream.concat(names.stream(), names.stream()).parallel().forEach(kb::named);
        assertEquals(2, stores.queries.size());
    }

    @Test
    void aSmallStoreIsAskedForNoNameAndFindsAnySpelling() {
        KnowledgeBase kb = SparqlKnowledgeBase.builder(
                        stores.watched(stores.fuseki(withFerries(20)), (query, rows) -> {}))
                .addClass("Ferry")
                .open();
        assertEquals(List.of("velm"), ids(kb.named("Öld-Velm")));
        assertEquals(List.of(), kb.named("Nobody"));
        assertTrue(stores.queries.stream().noneMatch(query -> query.contains("Velm") || query.contains("Nobody")));
    }

    @Test
    void theSampleIsTheRichestAndTheLongTailIsBounded() {
        SparqlKnowledgeBase kb = SparqlKnowledgeBase.builder(Stores.inMemory(withFerries(40)))
                .addClass("<" + KB + "Ferry>")
                .examplesPerClass(4)
                .maxLongTail(3)
                .open();
        assertEquals(List.of("f100", "f110", "f120", "f130"), ids(kb.entities().toList()));
        assertEquals(List.of("f101", "f102", "f103"), ids(kb.longTail(Set.of())));
    }

    @Test
    void aStoreThatCapsItsAnswersLosesNoEntityAndNoFact() {
        String turtle = withFerries(150);
        TripleStore capped = stores.watched(Stores.inMemory(turtle), (query, rows) -> {
            if (rows.size() > 40) {
                throw new CutShortException("capped");
            }
        });
        List<Entity> expected = SparqlKnowledgeBase.builder(Stores.inMemory(turtle))
                .addClass("Ferry")
                .open()
                .longTail(Set.of());
        assertEquals(135, expected.size());
        assertEquals(
                expected,
                SparqlKnowledgeBase.builder(capped).addClass("Ferry").open().longTail(Set.of()));
    }

    @Test
    void aFailureTouchesOnlyItsOwnKeyAndIsNotKept() {
        AtomicBoolean broken = new AtomicBoolean(true);
        KnowledgeBase kb = SparqlKnowledgeBase.builder(stores.watched(
                        Stores.inMemory(withFerries(20)), (query, rows) -> {
                            if (broken.get() && query.contains("\"Old Velm\"")) {
                                throw new UncheckedIOException(new IOException("HTTP 500"));
                            }
                        }))
                .maxNamesHeld(0)
                .addClass("Ferry")
                .open();
        kb.expect(() -> List.of("Drifter", "Old Velm"));
        assertEquals(List.of("untyped"), ids(kb.named("Drifter")));
        assertThrows(UncheckedIOException.class, () -> kb.named("Old Velm"));
        broken.set(false);
        assertEquals(List.of("velm"), ids(kb.named("Old Velm")));
    }

    @Test
    void namedGraphsOfAServerMustBeNamed() {
        DatasetGraph data = RDFParser.fromString(PREFIXES + ":g { :a rdfs:label \"A\" ; :size 1 }", Lang.TRIG)
                .toDatasetGraph();
        SparqlEndpoint.Builder endpoint = stores.fuseki(data);
        assertTrue(assertThrows(InputException.class, SparqlKnowledgeBase.builder(endpoint.build())::open)
                .getMessage()
                .contains("named graphs"));
        assertEquals(
                List.of("a"),
                ids(SparqlKnowledgeBase.builder(endpoint.graph(KB + "g").build())
                        .open()
                        .entities()
                        .toList()));
    }

    @Test
    void anUnknownClassAndAFolderThatIsNoDatabaseAreRefused() throws IOException {
        assertTrue(assertThrows(
                        InputException.class,
                        SparqlKnowledgeBase.builder(Stores.inMemory(withFerries(2)))
                                .addClass("Zeppelin")::open)
                .getMessage()
                .contains(KB + "Ferry"));
        assertThrows(InputException.class, () -> TripleStore.tdb2(folder));
        try (Stream<Path> left = Files.list(folder)) {
            assertEquals(0, left.count());
        }
    }
}
