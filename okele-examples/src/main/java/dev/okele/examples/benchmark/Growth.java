package dev.okele.examples.benchmark;

import static dev.okele.examples.benchmark.InventedWeb.integer;
import static dev.okele.examples.benchmark.InventedWeb.text;
import static dev.okele.examples.benchmark.InventedWeb.word;

import com.google.common.collect.ImmutableMap;
import dev.okele.core.learn.Training;
import dev.okele.examples.benchmark.InventedWeb.Town;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which a job can be large. Each writes a seeded job of any size. */
enum Growth {
    /** Of each of four sites. */
    PAGES(500),
    /** Each with a page on the same towns. */
    SITES(10),
    /** Of the one page, which lists all towns. */
    ROWS(1000),
    /** All numbers, and all on each page. */
    PROPERTIES(200),
    /** Each with one fact and one page. */
    NAMESAKES(300);

    private static final int TOWNS_OF_A_SITE = 50;
    private static final int EXAMPLES = 20;
    private static final int WIDE_PAGES = 25;

    private final int small;

    Growth(int small) {
        this.small = small;
    }

    static Growth of(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The size that is timed beside its tenfold. */
    int small() {
        return small;
    }

    void write(Path folder, int size) throws IOException {
        switch (this) {
            case PAGES -> InventedWeb.write(folder, size, size, InventedWeb.LAYOUTS);
            case SITES -> InventedWeb.write(folder, TOWNS_OF_A_SITE, TOWNS_OF_A_SITE, size);
            case ROWS -> writeList(folder, size);
            case PROPERTIES -> writeWide(folder, size);
            case NAMESAKES -> writeNamesakes(folder, size);
        }
    }

    private static void writeList(Path folder, int rows) throws IOException {
        InventedWeb.writeTowns(folder, rows, rows);
        String table = IntStream.range(0, rows)
                .mapToObj(number -> Town.of(number, Training.DEFAULT_SEED))
                .map(town -> "<tr><td>" + town.name() + "<td>"
                        + String.join("<td>", town.fields(0).values()))
                .collect(Collectors.joining());
        InventedWeb.writeCrawl(
                folder,
                Stream.of(Map.entry(
                        "https://list.example/towns",
                        "<title>Towns</title><table><tr><th>Town<th>"
                                + String.join("<th>", Town.of(0, 0).fields(0).keySet()) + table + "</table>")));
    }

    private static void writeWide(Path folder, int properties) throws IOException {
        Random random = new Random(Training.DEFAULT_SEED);
        List<String> triples = new ArrayList<>();
        List<Map.Entry<String, String>> pages = new ArrayList<>();
        for (int number = 0; number < WIDE_PAGES; number++) {
            Map<String, String> fields = new LinkedHashMap<>();
            Map<String, String> facts = new LinkedHashMap<>();
            for (int property = 0; property < properties; property++) {
                int value = random.nextInt(10, 1_000_000);
                fields.put(word(property, 3), Integer.toString(value));
                if (number < EXAMPLES || property == 0) {
                    facts.put(word(property, 3).toLowerCase(Locale.ROOT), integer(value));
                }
            }
            triples.add(InventedWeb.triples(number, word(number, 4), facts));
            pages.add(page(number, word(number, 4), fields));
        }
        InventedWeb.writeKb(folder, triples.stream(), IntStream.range(EXAMPLES, WIDE_PAGES));
        InventedWeb.writeCrawl(folder, pages.stream());
    }

    private static void writeNamesakes(Path folder, int namesakes) throws IOException {
        List<String> triples = new ArrayList<>();
        List<Map.Entry<String, String>> pages = new ArrayList<>();
        for (int number = 0; number < EXAMPLES + namesakes; number++) {
            String parish = word(number, 3);
            String name = number < EXAMPLES ? parish + " Mill" : "Newton Mill";
            int wheel = 100 + 37 * number % 800;
            triples.add(InventedWeb.triples(
                    number,
                    name,
                    number < EXAMPLES
                            ? ImmutableMap.of("parish", text(parish), "wheel", integer(wheel))
                            : Map.of("parish", text(parish))));
            pages.add(page(number, name, ImmutableMap.of("Parish", parish, "Wheel", Integer.toString(wheel))));
        }
        InventedWeb.writeKb(folder, triples.stream(), IntStream.range(EXAMPLES, EXAMPLES + namesakes));
        InventedWeb.writeCrawl(folder, pages.stream());
    }

    private static Map.Entry<String, String> page(int number, String name, Map<String, String> fields) {
        StringBuilder html = new StringBuilder("<title>" + name + "</title><h1>" + name + "</h1><table>");
        fields.forEach((label, value) -> html.append("<tr><th>" + label + "<td>" + value));
        return Map.entry("https://register.example/" + number, html + "</table>");
    }
}
