package dev.okele.graph.rdf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.sun.net.httpserver.HttpServer;
import dev.okele.core.InputException;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.kb.Translation;
import dev.okele.core.learn.Training;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFDataMgr;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RdfKnowledgeBaseTest {
    private static final String NS = "https://kb.example/";
    private static final String PREFIXES = """
            @prefix : <https://kb.example/> . @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
            @prefix schema: <https://schema.org/> . @prefix dbt: <http://dbpedia.org/datatype/> .
            @prefix qudt: <http://qudt.org/schema/qudt/> . @prefix unit: <http://qudt.org/vocab/unit/> .
            """;
    private static final String PEAKS = """
            :onto a owl:Ontology ; rdfs:label "Peaks" .
            :Volcano rdfs:subClassOf :Peak . :Peak a owl:Class ; rdfs:label "peak" .
            :height a owl:FunctionalProperty ; rdfs:label "height"@en ; skos:altLabel "elevation"@en ;
              rdfs:comment "Above the sea, in metres." ; rdfs:domain :Peak ; rdfs:range xsd:decimal .
            schema:elevation owl:equivalentProperty :height .
            :ask a :Volcano, owl:NamedIndividual ; rdfs:label "Askjá"@en ; skos:altLabel "Old Ask" ;
              rdfs:comment "A peak." ; owl:sameAs <https://other.example/1> ;
              :height "1516.50"^^xsd:decimal ; :climbed "1876"^^xsd:gYear ; :range :north, :east .
            :north schema:name "North Range" .
            """;

    @TempDir
    Path folder;

    @Test
    void entitiesHaveNamesTypesAndTypedFactsOnly() throws IOException {
        KnowledgeBase kb = load(PEAKS);

        assertEquals(
                List.of(NS + "ask", NS + "north"), kb.entities().map(Entity::id).toList());
        Entity expected = Entity.builder(NS + "ask")
                .label("Askjá")
                .alias("Old Ask")
                .type(NS + "Volcano")
                .fact(NS + "height", Value.number("1516.50"))
                .fact(NS + "climbed", Value.date("1876"))
                .fact(NS + "range", Value.entity(NS + "east", ""))
                .fact(NS + "range", Value.entity(NS + "north", "North Range"))
                .build();
        assertEquals(List.of(expected), kb.named("old ask"));
        assertEquals(Set.of(NS + "Peak", NS + "Volcano"), kb.allTypes(expected));
    }

    @Test
    void theSchemaReachesTheInferredProperty() throws IOException {
        Property height = property(load(PEAKS), "height");

        assertEquals(List.of("height", "elevation"), height.names());
        assertEquals(Unit.of("m"), height.unit());
        assertEquals(Cardinality.ONE, height.cardinality());
        assertEquals(Set.of(NS + "Peak"), height.domains());
        assertEquals(Set.of("https://schema.org/elevation"), height.equivalents());
    }

    @ParameterizedTest
    @ValueSource(strings = {"nt", "nq", "trig", "rdf", "jsonld", "ttl.gz", "jsonld.gz"})
    void everyFormatGivesTheSameKnowledgeBase(String extension) throws IOException {
        Graph graph = RDFParser.fromString(PREFIXES + PEAKS, Lang.TURTLE).toGraph();
        Path file = folder.resolve("other." + extension);
        OutputFiles.write(file, out -> RDFDataMgr.write(out, graph, RDFLanguages.pathnameToLang(file.toString())));

        KnowledgeBase expected = load(PEAKS);
        KnowledgeBase actual = RdfKnowledgeBase.load(file);
        assertEquals(expected.entities().toList(), actual.entities().toList());
        assertEquals(expected.declarations(), actual.declarations());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en    | "Ориэль"@ru, "Oriel"@mul               | Oriel,Ориэль
            en    | "C", "B"@mul, "A"@en-GB, "Z"@en, "D"@de | Z,A,B,C,D
            de    | "Cologne"@en, "Köln"@de                | Köln,Cologne
            de-AT | "Januar"@de, "Jänner"@de-at            | Jänner,Januar
            fr    | "Köln"@de, "Cologne"@en                | Cologne,Köln
            """)
    void theLanguageOnlyOrdersTheNames(String language, String labels, String names) throws IOException {
        Path file = Files.writeString(folder.resolve("kb.ttl"), PREFIXES + ":x rdfs:label " + labels + " .");

        Entity entity =
                RdfKnowledgeBase.load(file, Locale.forLanguageTag(language)).entity(NS + "x");
        assertEquals(names, String.join(",", entity.names()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "12.5"^^dbt:squareKilometre          | QUANTITY | 12.5 km²
            "1.0E6"^^dbt:usDollar                | QUANTITY | 1000000 USD
            "3"^^unit:KiloM                      | QUANTITY | 3 km
            "1898-01-01T00:00:00"^^xsd:gYear     | DATE     | 1898
            "1932-05-00"^^xsd:date               | DATE     | 1932-05
            "2001-02-03T23:00:00Z"^^xsd:dateTime | DATE     | 2001-02-03
            "2001-02-30"^^xsd:date               | TEXT     | 2001-02-30
            "1e999999999"^^xsd:double            | TEXT     | 1e999999999
            "007"                                | TEXT     | 007
            "rot"@de, "red"@en                   | TEXT     | red
            ( "one" )                            | TEXT     | one
            [ rdfs:label "Nameless" ]            | ENTITY   | Nameless
            """)
    void objectsBecomeTypedValues(String object, Value.Kind kind, String label) throws IOException {
        KnowledgeBase kb = load(":x :p " + object + " .");

        Value value = Iterables.getOnlyElement(kb.entity(NS + "x").values(NS + "p"));
        assertEquals(kind, value.kind());
        assertEquals(label, value.label());
        assertEquals(1, kb.entities().count());
    }

    @Test
    void conventionsFollowWhatIsStored() throws IOException {
        KnowledgeBase kb = load("""
                :mass rdfs:range xsd:decimal ; qudt:unit unit:KiloGM . :floors rdfs:range xsd:integer .
                :owner rdfs:range [ owl:unionOf ( :Person :Firm ) ] .
                :a :mass 1.5e0 ; :floors "12" ; :depth 3 ; :built "1901"^^xsd:gYear ; :length "2"^^dbt:kilometre .
                :b :depth 4 ; :built "1902"^^xsd:gYear .
                :c :depth 4.5 ; :built "1903-04-05"^^xsd:date .
                """);

        assertEquals(Datatypes.XSD + "double", property(kb, "mass").datatype());
        assertEquals(Unit.of("kg"), property(kb, "mass").unit());
        assertEquals(Unit.of("km"), property(kb, "length").unit());
        assertEquals(Datatypes.DECIMAL, property(kb, "depth").datatype());
        assertEquals(Datatypes.DATE, property(kb, "built").datatype());
        assertEquals(List.of(NS + "Firm", NS + "Person"), property(kb, "owner").ranges());
        assertEquals(List.of(Value.number("12")), kb.entity(NS + "a").values(NS + "floors"));
    }

    @Test
    void aBadIriDoesNotStopTheLoad() throws IOException {
        KnowledgeBase kb = load("<https://kb.example/a b> :p <https://kb.example/{c}> . <http://[x> :p 2 . :d :p 1 .");

        assertEquals(3, kb.entities().count());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kb.ttl    | <urn:a:b> <urn:a:p> 1 .\\n<urn:a:b> x:p 2 .   | kb.ttl, line 2: Undefined prefix: x
            kb.ttl    | <urn:a:b> <urn:a:p> 1 .\\n<urn:a:b> <urn:a:q> 2 | kb.ttl, line 2:
            kb.nt     | \\n\\n<urn:a:b> <urn:a:p> "open .\\n            | kb.nt, line
            kb.rdf    | <?xml version="1.0"?>\\n<a>\\n</b>              | kb.rdf, line
            kb.jsonld | {\\n"@id": }                                   | kb.jsonld, line 2:
            kb.docx   | text                                          | unknown RDF format
            """)
    void aMalformedFileIsRefusedWithItsLine(String name, String content, String message) throws IOException {
        assertRefused(Files.writeString(folder.resolve(name), content.translateEscapes()), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ttl", "nt", "rdf", "jsonld"})
    void aMissingOrCutOffFileIsRefused(String extension) throws IOException {
        Path file = folder.resolve("kb." + extension + ".gz");
        assertRefused(file, "no such file");

        Graph graph = RDFParser.fromString(PREFIXES + PEAKS, Lang.TURTLE).toGraph();
        OutputFiles.write(file, out -> RDFDataMgr.write(out, graph, RDFLanguages.pathnameToLang(file.toString())));
        byte[] whole = Files.readAllBytes(file);
        for (int missing : new int[] {20, whole.length / 2}) {
            assertRefused(Files.write(file, Arrays.copyOf(whole, whole.length - missing)), "cut off");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kb.ttl    | <urn:a:b> <urn:a:p> "Askjá" .
            kb.nt     | <urn:a:b> <urn:a:p> "Askjá" .
            kb.jsonld | {"@id": "urn:a:b", "urn:a:p": "Askjá"}
            """)
    void aByteOrderMarkIsSkippedAndAnotherEncodingIsRefused(String name, String content) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "\uFEFF" + content);
        assertEquals(
                List.of(Value.text("Askjá")),
                RdfKnowledgeBase.load(file).entity("urn:a:b").values("urn:a:p"));

        assertRefused(Files.writeString(file, content, StandardCharsets.ISO_8859_1), "is not UTF-8");
        assertRefused(Files.writeString(file, content, StandardCharsets.UTF_16), "is not UTF-8");
    }

    @Test
    void nothingThatTheFileNamesIsFetched() throws IOException {
        AtomicInteger requests = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.sendResponseHeaders(404, -1);
        });
        server.start();
        try {
            String address = "http://localhost:" + server.getAddress().getPort() + "/x";
            String json = "{\"@context\": \"" + address + "\", \"@id\": \"urn:a:b\", \"name\": \"B\"}";
            assertRefused(Files.writeString(folder.resolve("kb.jsonld"), json), address + " is not fetched");

            Path secret = Files.writeString(folder.resolve("secret.txt"), "secret");
            Path xml = Files.writeString(folder.resolve("kb.rdf"), """
                    <!DOCTYPE rdf:RDF SYSTEM "%s" [
                      <!ENTITY web SYSTEM "%<s"> <!ENTITY disk SYSTEM "%s"> <!ENTITY kb "https://kb.example/">]>
                    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="https://kb.example/">
                      <Peak rdf:about="&kb;x"><p>[&web;&disk;]</p></Peak>
                    </rdf:RDF>""".formatted(address, secret.toUri()));
            assertEquals(
                    List.of(Value.text("[]")),
                    RdfKnowledgeBase.load(xml).entity(NS + "x").values(NS + "p"));
            assertEquals(0, requests.get());
        } finally {
            server.stop(0);
        }
    }

    private KnowledgeBase load(String turtle) throws IOException {
        return RdfKnowledgeBase.load(Files.writeString(folder.resolve("kb.ttl"), PREFIXES + turtle));
    }

    private static Property property(KnowledgeBase kb, String name) {
        return Training.of(kb).schema().property(NS + name);
    }

    private static void assertRefused(Path file, String expected) {
        String message = assertThrows(InputException.class, () -> RdfKnowledgeBase.load(file))
                .getMessage();
        assertTrue(message.startsWith(file.toString()) && message.contains(expected), message);
    }

    @Test
    void linksAreSitelinksOfficialSitesAndFormattedIdentifiers(@TempDir Path place) throws IOException {
        KnowledgeBase kb = RdfKnowledgeBase.load(Files.writeString(place.resolve("links.ttl"), """
                @prefix : <https://kb.example/> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
                :osk foaf:homepage <https://osk.example/> ; foaf:page <javascript:alert(1)> ; :code "a b&c" .
                <https://wiki.example/Osk> <http://schema.org/about> :osk .
                :code <http://www.wikidata.org/prop/direct/P1630> "https://register.example/?id=$1" .
                """));
        assertEquals(
                List.of("https://wiki.example/Osk", "https://osk.example/", "https://register.example/?id=a%20b%26c"),
                kb.links(kb.entity("https://kb.example/osk")));
    }

    @Test
    void translationsKeepTheirLanguages() throws IOException {
        Path file = Files.writeString(folder.resolve("kb.ttl"), PREFIXES + """
        :x a :Mill ; rdfs:label "Old Mill"@en, "Old Mill"@nl, "Velho Moinho"@pt, "Velho Moinho"@pt-BR ; :height 4 ;
           <http://www.w3.org/2004/02/skos/core#altLabel> "VM"@pt .
        :Mill rdfs:label "mill"@en, "moinho"@pt .
        :height rdfs:label "height"@en, "altura"@pt .
        """);
        KnowledgeBase kb = RdfKnowledgeBase.load(file);

        Entity mill = kb.entity(NS + "x");
        assertEquals(
                List.of(Translation.label("Velho Moinho", "pt"), Translation.alias("VM", "pt")), mill.translations());
        assertEquals(List.of("Old Mill", "Velho Moinho"), mill.names());
        assertEquals(List.of("Old Mill", "Velho Moinho", "VM"), mill.names("pt"));
        assertEquals(List.of(mill), kb.named("velho moinho"));
        assertEquals(List.of("mill", "moinho"), kb.classNames(NS + "Mill", "pt"));
        Property height = Schema.infer(kb, List.of(mill)).property("height");
        assertEquals(List.of("height", "altura"), height.names("pt"));
        assertEquals(List.of("height"), height.names("de"));
    }
}
