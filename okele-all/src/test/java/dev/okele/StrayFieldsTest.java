package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.core.value.Value;
import dev.okele.extract.template.TemplateExtractor;
import dev.okele.graph.baseline.Popularity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only looks like a field's value gives no fact: a prompt, a menu, a neighbour's text or a variant's figure. */
class StrayFieldsTest {
    private static final String HEADINGS = "Lake,Owner,Town,Boats,Opened,Website,Email,Rating,Fish,Plants";

    /** The page's language, its body or a field's label and text, and the facts. */
    private static final String ROWS = """
            en # Website=<a href=https://orl.example/>Click here</a> # Website=https://orl.example/
            en # Website=Official site #
            en # Email=<a href=mailto:a@orl.example>Write</a> # Email=a@orl.example
            en # Email=[email protected] #
            en # Town=Select a town #
            en # Town=Unknown town #
            en # Town=Data not available #
            en # Town={{ lake.town }} #
            en # Town=Orl Bay View map #
            en # Owner=View Hill Trust # Owner=View Hill Trust
            en # Owner=The Great Unknown # Owner=The Great Unknown
            en # Owner=12 / 14 Trust # Owner=12 / 14 Trust
            de # Town=Bitte wählen #
            pl # Town=brak danych #
            ja # Town=不明 #
            en # Boats=12 # Boats=12
            en # Boats=40 # Boats=40
            en # Boats=3.500 # Boats=3500
            en # Boats=3/5 #
            en # Opened=1931 # Opened=1931
            en # Opened=1964 # Opened=1964
            en # Opened=0 #
            en # Owner (former)=Orl Trust #
            en # <ul><li>Boats (for hire): 4<li>Boats: 90</ul> # Boats=90
            en # <p>Owner: Orl Trust | Town: Vell # Owner=Orl Trust; Town=Vell
            en # <p><b>Owner:</b> Orl Trust, <b>Town:</b> Vell # Owner=Orl Trust; Town=Vell
            en # <p>Owner: Orl Trust, Town: Vell, Code: A # Owner=Orl Trust; Town=Vell
            en # <p>Boats: 12, Town: Vell # Boats=12; Town=Vell
            en # <p>Owner: Orl, Part One: The Return #
            en # <p><b>Owner:</b> Orl Trust <b>Home port:</b> Vell # Owner=Orl Trust
            en # <p>Owner: Orl: The Trust # Owner=Orl: The Trust
            en # <nav><ul><li>Town<li>Harbour</ul></nav> #
            en # <div id=footer><table><tr><th>Owner<td>Orl Media</table></div> #
            en # <ul><li>Fish<li>Plants<li>Size</ul> #
            en # <div><b>7</b><br>Boats</div><div><b>120</b><br>Anglers</div> #
            en # <h2>Customers also viewed</h2><p>Town: Vell #
            en # <table><tr><th>Town<td>Vell<tr><th colspan=2>Nearby lakes<tr><th>Boats<td>8</table> # Town=Vell
            en # <table><tr><th>Lake<th>Owner<th>Town<tr><td>NAME<td colspan=2>Drained in 1990</table> #
            en # <table><tr><th>Lake<th>Owner<th>Town<tr><td>NAME<td colspan=2>Vell</table> # Owner=Vell; Town=Vell
            en # <p itemscope><b itemprop=name>NAME</b> <i itemprop=town>Town: Vell</i> # Town=Vell
            en # RATED"ratingValue":"0","reviewCount":0}}</script> #
            en # RATED"ratingValue":"4","reviewCount":2}}</script> # Rating=4
            en # <p>NAME is due to open in 2031. #
            """;

    private static final String RATED = """
            <script type=application/ld+json>{"@context":"https://schema.org","@type":"Place","name":"NAME",
            "aggregateRating":{"@type":"AggregateRating",""";

    @TempDir
    Path folder;

    private Spreadsheet sheet(int rows, IntFunction<String> cells) throws IOException {
        return Spreadsheet.read(Files.write(
                folder.resolve("lakes.csv"),
                Stream.concat(
                                Stream.of(HEADINGS),
                                IntStream.range(0, rows).mapToObj(i -> Lakes.name(i) + "," + cells.apply(i)))
                        .toList()));
    }

    private static Page page(String site, int lake, String language, String body) {
        String html = body.startsWith("<") || body.startsWith("RATED")
                ? body
                : "<dl><dt>" + body.replaceFirst("=", "<dd>") + "</dl>";
        return Page.of(
                "https://" + site + ".example/" + lake,
                ("<html lang=" + language + "><h1>NAME</h1>" + html.replace("RATED", RATED))
                        .replace("NAME", Lakes.name(lake)));
    }

    private static String facts(Enricher enricher, KnowledgeBase kb, int lake) {
        return enricher.enrich(kb.entity(Lakes.name(lake))).facts().stream()
                .map(fact -> fact.property().label() + "=" + fact.value().lexical())
                .sorted()
                .collect(Collectors.joining("; "));
    }

    @TestFactory
    Stream<DynamicTest> withNoExample() throws IOException {
        List<List<String>> rows =
                ROWS.lines().map(Splitter.on('#').trimResults()::splitToList).toList();
        KnowledgeBase kb = sheet(rows.size(), i -> ",,,,,,,,");
        List<Page> pages = IntStream.range(0, rows.size())
                .mapToObj(
                        i -> page("site" + i, i, rows.get(i).get(0), rows.get(i).get(1)))
                .toList();
        Enricher enricher = Okele.enricher(kb, PageSource.of(pages)).learn();
        return IntStream.range(0, rows.size())
                .mapToObj(i -> dynamicTest(
                        rows.get(i).toString(),
                        () -> assertEquals(rows.get(i).get(2), facts(enricher, kb, i), rows.get(i)::toString)));
    }

    /** Each value is on a site of its own. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Owner | The Register # Read More # All of Us | The Register ## All of Us",
                "Kind | Front loading # Loading... # Loading… | Front loading ##",
                "Has website | Yes # No | Yes # No",
                "Depth | 2 # 8 # 1.025 | 2 # 8 # 1.025",
                "Visitors | 200 # 800 # 1.025 | 200 # 800 # 1025",
                "Share | 1 # 2 # 3/4 | 1 # 2 # 0.75",
                "Shore | North: sand, South: rock | North: sand, South: rock"
            })
    void aValueThatLooksStrayIsKept(String heading, String written, String values) throws IOException {
        Splitter parts = Splitter.on('#').trimResults();
        List<String> texts = parts.splitToList(written);
        KnowledgeBase kb = Spreadsheet.read(Files.write(
                folder.resolve("lakes.csv"),
                Stream.concat(
                                Stream.of("Lake," + heading),
                                IntStream.range(0, texts.size()).mapToObj(i -> Lakes.name(i) + ","))
                        .toList()));
        List<Page> pages = IntStream.range(0, texts.size())
                .mapToObj(i -> page("site" + i, i, "en", "<p>" + heading + ": " + texts.get(i)))
                .toList();
        Enricher enricher = Okele.enricher(kb, PageSource.of(pages)).learn();

        assertEquals(
                parts.splitToList(values),
                IntStream.range(0, texts.size())
                        .mapToObj(i -> facts(enricher, kb, i).replace(heading + "=", ""))
                        .toList());
    }

    @Test
    void aTemplateKeepsToThePlainLabelAndItsOwnValue() throws IOException {
        int known = 10;
        List<String> bodies = Stream.concat(
                        IntStream.range(0, known)
                                .mapToObj(i -> "<p>Town: " + Lakes.name(20 + i) + "<p>Boats: " + (31 + 7 * i)),
                        Stream.of(
                                "<p>Town (former): Vell<p>Boats (for hire): 40<p>Boats: 90",
                                "<p>Town: Vell • Anglers: many"))
                .toList();
        KnowledgeBase kb = sheet(
                bodies.size(), i -> i < known ? "," + Lakes.name(20 + i) + "," + (31 + 7 * i) + ",,,,,," : ",,,,,,,,");
        List<Page> pages = IntStream.range(0, bodies.size())
                .mapToObj(i -> page("survey", i, "en", bodies.get(i)))
                .toList();
        Enricher enricher = Okele.enricher(kb, PageSource.of(pages))
                .extractors(List.of(new TemplateExtractor()))
                .learn();

        assertEquals("Boats=90", facts(enricher, kb, known));
        assertEquals("Town=Vell", facts(enricher, kb, known + 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Oster, Bram | ''",
                "Bram Oster, et al. | Bram Oster",
                "Bram Oster, PhD | Bram Oster, PhD",
                "Bram Oster; Artist: Cora Vell | Bram Oster",
                "Bram Oster; possibly Cora Vell | Bram Oster",
                "Will Oster; Not Anna Tarrow | Will Oster"
            })
    void aListGivesOnlyNames(String text, String name) {
        List<String> keepers = List.of("Anna Tarrow", "Dag Orlen", "Edda Quarn", "Finn Elsk");
        Entity lake = Entity.builder("new").label(Lakes.name(9)).type("Lake").build();
        Stream<Entity> examples = IntStream.range(0, keepers.size())
                .mapToObj(i -> Entity.builder("lake" + i)
                        .label(Lakes.name(i))
                        .type("Lake")
                        .fact("keeper", Value.entity("keeper" + i, keepers.get(i)))
                        .fact("keeper", Value.entity("keeper" + (i + 1) % 4, keepers.get((i + 1) % 4)))
                        .build());
        Enricher enricher = Okele.enricher(
                        MemoryKnowledgeBase.of(
                                Stream.concat(examples, Stream.of(lake)).toList()),
                        PageSource.of(List.of(page("survey", 9, "en", "Keeper=" + text))))
                .predictor(new Popularity())
                .learn();

        assertEquals(name, String.join("; ", Lakes.values(enricher.enrich(lake), "keeper")));
    }
}
