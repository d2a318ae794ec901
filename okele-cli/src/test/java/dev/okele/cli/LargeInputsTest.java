package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.okele.Okele;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.baseline.Popularity;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What real pages bring is read whole, and a limit that is reached is named. {@link LimitsTest} goes far past them. */
class LargeInputsTest {
    private static final Path INPUTS = Path.of("src/test/resources/inputs");
    private static final Path SHIPS = INPUTS.resolve("prose-past-limit/kb.ttl");
    private static final String ELSK = "https://kb.example/resource/Elsk_Harrier";
    private static final String JSON = "<script type=application/ld+json>";
    private static final int EXAMPLES = 12;
    private static final int NAMESAKES = 100;
    private static final int VALUES = 3000;

    @TempDir
    Path folder;

    private static EnricherBuilder builder(KnowledgeBase kb, PageSource pages) {
        return Okele.enricher(kb, pages).predictor(new Popularity());
    }

    private static Enrichment enrichElsk(Path pages) {
        KnowledgeBase kb = RdfKnowledgeBase.load(SHIPS);
        try (PageSource index = PageIndex.open(pages)) {
            return builder(kb, index).learn().enrich(kb.entity(ELSK));
        }
    }

    private static Sample.Run command(Path pages) {
        return Sample.okele("enrich", "--kb", SHIPS, "--pages", pages, "--predictor", "popularity")
                .succeeded();
    }

    private static Set<List<String>> triples(String table) {
        return table.lines()
                .skip(1)
                .map(line -> Splitter.on('\t').splitToList(line).subList(0, 3))
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @ValueSource(strings = {"eight-pages-a-site", "prose-past-limit"})
    void ordinarySizesGiveEveryFactAndNoFault(String name) throws IOException {
        Path pages = INPUTS.resolve(name + "/pages");
        Set<List<String>> expected = triples(Files.readString(INPUTS.resolve(name + "/gold.tsv")));
        Enrichment result = enrichElsk(pages);
        assertEquals(
                expected,
                result.facts().stream()
                        .map(fact -> List.of(
                                fact.subject(),
                                fact.property().id(),
                                fact.value().lexical()))
                        .collect(Collectors.toSet()));
        assertEquals(List.of(), result.faults());

        Sample.Run run = command(pages);
        assertEquals(expected, triples(run.out()));
        assertFalse(run.err().contains("past a limit"), run.err());
    }

    /** Pages that hold the ship's one fact just past a limit, and what is to be said of it. */
    enum Limit {
        PAGES("only the best 1000 pages with its name were read"),
        COLUMNS("skipped a table's columns after the first 1000"),
        PROSE("skipped the prose after its first 1000000 characters");

        final String fault;

        Limit(String fault) {
            this.fault = fault;
        }

        List<String> pages() {
            String heading = "<h1>Elsk Harrier</h1>";
            return switch (this) {
                case PAGES ->
                    IntStream.rangeClosed(0, 1000)
                            .mapToObj(i -> heading + (i < 1000 ? "<p>A photo" : "<p>Length unknown<p>Crew: 19"))
                            .toList();
                case COLUMNS ->
                    List.of("<table><tr><th>Ship" + join(999, i -> "<th>" + word(i)) + "<th>Crew"
                            + "<tr><td>Elsk Harrier" + "<td>no".repeat(999) + "<td>19"
                            + "<tr><td>Other Harrier" + "<td>no".repeat(999) + "<td>23</table>");
                case PROSE ->
                    List.of(heading
                            + ("<p>" + "The weather stayed fair for most of that long season. ".repeat(20)).repeat(950)
                            + "<p>Elsk Harrier was launched in 1931.");
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLimitThatIsReachedIsInTheResultAndTheSummary(Limit limit) throws IOException {
        List<String> pages = limit.pages();
        for (int i = 0; i < pages.size(); i++) {
            Files.writeString(folder.resolve(i + ".html"), pages.get(i));
        }
        Enrichment result = enrichElsk(folder);
        assertEquals(List.of(), result.facts());
        assertEquals(Outcome.PARTLY_READ, result.outcome());
        assertTrue(Iterables.getOnlyElement(result.faults()).endsWith(limit.fault), result.faults()::toString);

        String summary = command(folder).err();
        assertTrue(summary.contains(limit.fault) && summary.contains(Outcome.PARTLY_READ.description()), summary);
    }

    /** A different invented word for each number. */
    private static String word(int number) {
        return Integer.toString(10_000 + number)
                .chars()
                .mapToObj(digit -> List.of("ka", "lo", "mi", "nu", "pe", "ra", "so", "ti", "vu", "ze")
                        .get(digit - '0'))
                .collect(Collectors.joining("", "Q", ""));
    }

    private static String join(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
    }

    private static String millName(int mill) {
        return mill < EXAMPLES ? word(50_000 + mill) + " Mill" : "Old Mill";
    }

    private static String height(int mill) {
        return String.valueOf(11 + 3 * mill);
    }

    enum Namesakes {
        PAGES,
        ROWS,
        ITEMS;

        List<String> pages(int mills) {
            return switch (this) {
                case PAGES ->
                    IntStream.range(0, mills)
                            .mapToObj(i ->
                                    "<h1>%s</h1><p>Parish: %s<p>Height: %s".formatted(millName(i), word(i), height(i)))
                            .toList();
                case ROWS ->
                    List.of("<table><tr><th>Mill<th>Parish<th>Height"
                            + join(mills, i -> "<tr><td>%s<td>%s<td>%s".formatted(millName(i), word(i), height(i))));
                case ITEMS -> List.of(join(mills, i -> JSON + """
                            {"@type": "Mill", "name": "%s", "parish": "%s", "height": %s}</script>""".formatted(millName(i), word(i), height(i))));
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachOfManyEntitiesWithOneNameGetsItsOwnValue(Namesakes layout) throws IOException {
        int mills = EXAMPLES + NAMESAKES;
        List<String> pages = layout.pages(mills);
        for (int i = 0; i < pages.size(); i++) {
            Files.writeString(folder.resolve(i + ".html"), pages.get(i));
        }
        Path sheet = Files.writeString(
                folder.resolve("mills.csv"),
                "id,name,parish,height\n"
                        + join(
                                mills,
                                i -> "m%s,%s,%s,%s\n"
                                        .formatted(i, millName(i), word(i), i < EXAMPLES ? height(i) : "")));
        Sample.Run run = Sample.okele("enrich", "--kb", sheet, "--pages", folder, "--predictor", "popularity")
                .succeeded();
        assertEquals(
                IntStream.range(EXAMPLES, mills)
                        .mapToObj(i -> List.of("m" + i, "height", height(i)))
                        .collect(Collectors.toSet()),
                triples(run.out()),
                run.err());
        assertFalse(run.err().contains("past a limit"), run.err());
    }

    /** How a page lists the values of one property, and the extractor that is to read them. */
    enum Listing {
        TEMPLATE_ITEMS("template"),
        TEMPLATE_CELL("template"),
        TABLE_ITEMS("table"),
        TABLE_CELL("table"),
        JSON_ARRAY("markup"),
        JSON_STRING("markup"),
        MICRODATA_ITEMS("markup"),
        MICRODATA_CELL("markup");

        final String extractor;

        Listing(String extractor) {
            this.extractor = extractor;
        }

        String html(String name, List<String> values) {
            String items = "<ul><li>" + String.join("<li>", values) + "</ul>";
            String cell = String.join(", ", values);
            Function<String, String> table =
                    value -> "<table><tr><th>Kind<td>Mill<tr><th>Keeper<td>" + value + "</table>";
            Function<String, String> json = value -> JSON + """
                    {"@type": "Mill", "name": "%s", "keeper": %s}</script>""".formatted(name, value);
            return "<div itemscope itemtype=https://schema.org/Mill><h1 itemprop=name>" + name + "</h1>"
                    + switch (this) {
                        case TEMPLATE_ITEMS -> "<h2>People</h2>" + items;
                        case TEMPLATE_CELL -> "<p class=people>" + cell;
                        case TABLE_ITEMS -> table.apply(items);
                        case TABLE_CELL -> table.apply(cell);
                        case JSON_ARRAY -> json.apply("[\"" + String.join("\",\"", values) + "\"]");
                        case JSON_STRING -> json.apply('"' + cell + '"');
                        case MICRODATA_ITEMS -> items.replace("<li>", "<li itemprop=keeper>");
                        case MICRODATA_CELL -> "<p itemprop=keeper>" + cell;
                    };
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyValueOfALongListIsRead(Listing listing) {
        List<Entity> mills = new ArrayList<>();
        List<Page> pages = new ArrayList<>();
        List<String> keepers = List.of();
        for (int i = 0; i <= EXAMPLES; i++) {
            keepers = IntStream.range(3 * i, 3 * i + (i < EXAMPLES ? 3 : VALUES))
                    .mapToObj(LargeInputsTest::word)
                    .toList();
            Entity.Builder mill = Entity.builder("m" + i).label(millName(i)).type("Mill");
            if (i < EXAMPLES) {
                keepers.forEach(keeper -> mill.fact("keeper", Value.text(keeper)));
            }
            mills.add(mill.build());
            pages.add(Page.of("https://mills.example/" + i, listing.html(millName(i), keepers)));
        }
        Enricher enricher =
                builder(MemoryKnowledgeBase.of(mills), PageSource.of(pages)).learn();
        Enrichment result = enricher.enrich(Iterables.getLast(mills), Wanted.only("keeper"));
        Set<String> read = result.facts().stream()
                .filter(fact ->
                        fact.evidence().stream().anyMatch(one -> one.extractor().equals(listing.extractor)))
                .map(fact -> fact.value().label())
                .collect(Collectors.toSet());
        assertEquals(VALUES, read.size(), listing::toString);
        assertEquals(Set.copyOf(keepers), read);
        assertEquals(List.of(), result.faults());
    }
}
