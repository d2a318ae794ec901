package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Verifier;
import dev.okele.graph.baseline.Popularity;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The same text gives the same value, or none, to every extractor and to the verifier. */
class ValueTableTest {
    private static final String DEPTH = "depth";
    private static final String POPULATION = "population";
    private static final String SURVEYED = "surveyed";
    private static final int EXAMPLES = 30;

    /** If the text does not state {@code value}, that is what a careless reader would take from it. */
    private record Row(String property, String colon, String text, boolean isStated, String value) {
        @Override
        public String toString() {
            return property + colon + text;
        }
    }

    /** Not for prose, whose words say which end is meant: "served from 1850 to 1900". */
    private static final Row PERIOD = givesNone(SURVEYED, "1850–1900", "1850");

    private static final List<Row> ROWS = List.of(
            gives(POPULATION, "4312", "4312"),
            gives(POPULATION, "14,312", "14312"),
            gives(POPULATION, "14\u202f312", "14312"),
            gives(POPULATION, "about 4,300", "4300"),
            gives(POPULATION, "1.2 million", "1200000"),
            gives(POPULATION, "35 thousand", "35000"),
            gives(DEPTH, "75 m", "75 m"),
            gives(DEPTH, "75 metres", "75 m"),
            gives(DEPTH, "75.5 m", "75.5 m"),
            gives(DEPTH, "0.4 km", "400 m"),
            gives(DEPTH, "250 ft", "76.2 m"),
            gives(DEPTH, "75 m (246 ft)", "75 m"),
            gives(DEPTH, "75,5 m", "75.5 m"),
            gives(DEPTH, "1.075,5 m", "1075.5 m"),
            gives(SURVEYED, "1887-05-25", "1887-05-25"),
            gives(SURVEYED, "25 May 1887", "1887-05-25"),
            gives(SURVEYED, "May 25, 1887", "1887-05-25"),
            gives(SURVEYED, "25.05.1887", "1887-05-25"),
            gives(SURVEYED, "May 1887", "1887-05"),
            gives(SURVEYED, "1887", "1887"),
            new Row(DEPTH, "：", "75 m", true, "75 m"),
            givesNone(DEPTH, "up to 500 m", "500 m"),
            givesNone(DEPTH, "more than 500 m", "500 m"),
            givesNone(DEPTH, "≤ 500 m", "500 m"),
            givesNone(DEPTH, "500 m or more", "500 m"),
            givesNone(SURVEYED, "1914 or earlier", "1914"),
            givesNone(SURVEYED, "prior to 25 May 1887", "1887-05-25"),
            givesNone(POPULATION, "at least 4,000", "4000"),
            givesNone(POPULATION, "4,000+", "4000"),
            givesNone(SURVEYED, "before 1900", "1900"),
            givesNone(SURVEYED, "after 25 May 1887", "1887-05-25"),
            givesNone(DEPTH, "50–500 m", "500 m"),
            givesNone(DEPTH, "50 to 500 m", "500 m"),
            PERIOD,
            givesNone(DEPTH, "75 kg", "75 m"),
            givesNone(DEPTH, "n/a", "0 m"),
            givesNone(POPULATION, "unknown", "0"),
            givesNone(POPULATION, "—", "0"),
            givesNone(SURVEYED, "0000-00-00", "0"));

    private static Row gives(String property, String text, String value) {
        return new Row(property, ": ", text, true, value);
    }

    private static Row givesNone(String property, String text, String mistake) {
        return new Row(property, ": ", text, false, mistake);
    }

    /** How a site shows one lake's rows, and the extractor that is to read it. */
    private enum Site {
        PATHS("template"),
        TEMPLATE_LABELS("template"),
        LABELS("table"),
        INFOBOX("table"),
        LIST("table"),
        MICRODATA("markup"),
        JSON_LD("markup"),
        PROSE("text");

        final String extractor;

        Site(String extractor) {
            this.extractor = extractor;
        }

        Page page(int lake, List<Row> rows) {
            String name = Lakes.name(lake);
            String body = rows.stream().map(row -> show(name, row)).collect(Collectors.joining());
            String html = switch (this) {
                case LIST ->
                    "<table><tr><th>Lake"
                            + rows.stream().map(row -> "<th>" + row.property()).collect(Collectors.joining())
                            + "<tr><td>" + name + body + "<tr><td>Loch Other" + "<td>".repeat(rows.size()) + "</table>";
                case MICRODATA ->
                    "<div itemscope itemtype=https://schema.org/Lake><h1 itemprop=name>" + name + "</h1>" + body;
                case JSON_LD ->
                    "<h1>" + name + "</h1><script type=application/ld+json>{\"@type\":\"Lake\",\"name\":\"" + name + '"'
                            + body + "}</script>";
                case INFOBOX ->
                    "<h1>" + name + "</h1><table><tr><th>Kind<td>Lake<tr><th>Water<td>Fresh" + body + "</table>";
                case PATHS, TEMPLATE_LABELS, LABELS, PROSE -> "<h1>" + name + "</h1>" + body;
            };
            return Page.of("https://lakes.example/" + lake, html);
        }

        private String show(String name, Row row) {
            return switch (this) {
                case PATHS -> "<p class=f" + row.property().length() + ">" + row.text() + "</p>";
                case TEMPLATE_LABELS, LABELS -> "<p>" + row;
                case INFOBOX -> "<tr><th>" + row.property() + row.colon() + "<td>" + row.text();
                case LIST -> "<td>" + row.text();
                case MICRODATA -> "<p itemprop=" + row.property() + ">" + row.text() + "</p>";
                case JSON_LD -> ",\"" + row.property() + "\":\"" + row.text() + '"';
                case PROSE ->
                    "<p>" + name
                            + (row.property().equals(SURVEYED)
                                    ? " was surveyed " + (row.text().matches("(before|after|prior).*") ? "" : "in ")
                                    : " has a " + row.property() + " of ")
                            + row.text() + ".";
            };
        }
    }

    private final KnowledgeBase kb = MemoryKnowledgeBase.of(IntStream.range(0, EXAMPLES + ROWS.size())
            .mapToObj(ValueTableTest::lake)
            .toList());

    private static Entity lake(int i) {
        Entity.Builder lake = Entity.builder("lake" + i).label(Lakes.name(i)).type("Lake");
        if (i < EXAMPLES) {
            lake.fact(DEPTH, Value.quantity(depth(i), "m"))
                    .fact(POPULATION, Value.number(population(i)))
                    .fact(SURVEYED, Value.date(Lakes.surveyed(i)));
        }
        return lake.build();
    }

    private static String depth(int lake) {
        return Lakes.depth(lake) + ".4";
    }

    private static String population(int lake) {
        return String.valueOf(2113 + 1777 * lake * lake);
    }

    private static PageSource pages(Site site) {
        List<Page> pages = new ArrayList<>();
        for (int i = 0; i < EXAMPLES; i++) {
            pages.add(site.page(
                    i,
                    List.of(
                            gives(DEPTH, depth(i) + " m", ""),
                            gives(POPULATION, population(i), ""),
                            gives(SURVEYED, Lakes.surveyed(i), ""))));
        }
        for (int i = 0; i < ROWS.size(); i++) {
            pages.add(site.page(EXAMPLES + i, List.of(ROWS.get(i))));
        }
        return PageSource.of(pages);
    }

    private Entity subjectOf(Row row) {
        return kb.entity("lake" + (EXAMPLES + ROWS.indexOf(row)));
    }

    @TestFactory
    Stream<DynamicTest> everyExtractorReadsTheSame() {
        return Stream.of(Site.values()).flatMap(site -> {
            Enricher enricher =
                    Okele.enricher(kb, pages(site)).predictor(new Popularity()).learn();
            return ROWS.stream()
                    .filter(row -> site != Site.PROSE || !row.equals(PERIOD))
                    .map(row -> dynamicTest(
                            site + " " + row,
                            () -> assertEquals(
                                    row.isStated() ? Set.of(row.value()) : Set.of(),
                                    enricher.extract(subjectOf(row), Wanted.only(row.property())).claims().stream()
                                            .filter(claim -> claim.evidence()
                                                    .orElseThrow()
                                                    .extractor()
                                                    .equals(site.extractor))
                                            .map(claim -> claim.value().label())
                                            .collect(Collectors.toSet()),
                                    site + " " + row)));
        });
    }

    @TestFactory
    Stream<DynamicTest> theVerifierReadsTheSame() {
        return Stream.of(Site.LABELS, Site.LIST, Site.PROSE).flatMap(site -> {
            Verifier verifier = Okele.verifier(pages(site)).knowledgeBase(kb).learn();
            return ROWS.stream()
                    .map(row -> dynamicTest(
                            site + " " + row,
                            () -> assertEquals(
                                    row.isStated(),
                                    !verifier.verify(new Triple(subjectOf(row).id(), row.property(), row.value()))
                                            .evidence()
                                            .isEmpty(),
                                    "evidence in " + site + " " + row)));
        });
    }
}
