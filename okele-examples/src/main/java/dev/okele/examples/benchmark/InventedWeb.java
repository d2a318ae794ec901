package dev.okele.examples.benchmark;

import com.google.common.collect.ImmutableMap;
import dev.okele.core.learn.Training;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.MediaType;
import org.netpreserve.jwarc.WarcCompression;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcWriter;

/**
 * A seeded knowledge base of towns and a crawl about them, of any size. Three towns in ten have all their facts, and the
 * others only a region. Each site has a page on every town that has pages; their layouts, units and error rates differ.
 */
final class InventedWeb {
    static final int LAYOUTS = 4;

    /** A town has a type, a label and a region, and a popular one six more facts. */
    static final double TRIPLES_PER_TOWN = 4.8;

    private static final String BASE = "https://towns.example/";
    private static final String XSD = "^^<http://www.w3.org/2001/XMLSchema#";
    private static final String LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>";
    static final int REGIONS = 50;
    private static final int MENU_ITEMS = 120;
    private static final int PARAGRAPHS = 12;
    private static final String CONSONANTS = "bdfgklmnprstvz";
    private static final String VOWELS = "aeiou";

    private InventedWeb() {}

    record Town(
            String name,
            int region,
            int population,
            int elevation,
            int area,
            LocalDate founded,
            String mayor,
            String code) {
        static Town of(int number, long seed) {
            SplittableRandom random = new SplittableRandom(seed * 1_000_003 + number);
            return new Town(
                    word(number, 4),
                    random.nextInt(REGIONS),
                    random.nextInt(200, 900_000),
                    random.nextInt(5, 3000),
                    random.nextInt(2, 900),
                    LocalDate.of(1200, 1, 1).plusDays(random.nextInt(250_000)),
                    word(random.nextInt(4900), 2) + " " + word(random.nextInt(343_000), 3),
                    "T" + random.nextInt(10_000, 99_999));
        }

        /** By label, as a layout writes them. */
        Map<String, String> fields(int layout) {
            return ImmutableMap.of(
                    "Region",
                    regionName(region),
                    "Population",
                    String.format(Locale.ROOT, "%,d", population),
                    "Elevation",
                    layout % 2 == 0 ? elevation + " m" : Math.round(elevation / 0.3048) + " ft",
                    "Area",
                    area + " km²",
                    "Founded",
                    founded.format(
                            layout % 2 == 0
                                    ? DateTimeFormatter.ISO_DATE
                                    : DateTimeFormatter.ofPattern("d MMMM yyyy", Locale.ENGLISH)),
                    "Mayor",
                    mayor,
                    "Postcode",
                    code);
        }
    }

    /** Writes the files of a {@link TimedJob}. The first {@code withPages} towns have pages. */
    static void write(Path folder, int towns, int withPages, int sites) throws IOException {
        writeTowns(folder, towns, withPages);
        Random random = new Random(Training.DEFAULT_SEED);
        writeCrawl(folder, IntStream.range(0, withPages * sites).mapToObj(page -> {
            int number = page / sites;
            int site = page % sites;
            boolean isWrong = random.nextInt(20) < site % LAYOUTS;
            Town stated = Town.of(number, Training.DEFAULT_SEED + (isWrong ? 1 + site : 0));
            return Map.entry("https://site" + site + ".example/" + number, page(site, stated, random));
        }));
    }

    static void writeTowns(Path folder, int towns, int withPages) throws IOException {
        writeKb(
                folder,
                Stream.concat(
                        IntStream.range(0, REGIONS)
                                .mapToObj(region -> "<" + BASE + "region/" + region + "> " + LABEL + " "
                                        + text(regionName(region)) + " .\n"),
                        IntStream.range(0, towns)
                                .mapToObj(number ->
                                        triples(number, Town.of(number, Training.DEFAULT_SEED), number < withPages))),
                IntStream.range(0, withPages).filter(number -> !isPopular(number)));
    }

    static void writeKb(Path folder, Stream<String> triples, IntStream longTail) throws IOException {
        Files.createDirectories(folder);
        try (Writer out = Files.newBufferedWriter(folder.resolve("kb.nt"))) {
            for (Iterator<String> each = triples.iterator(); each.hasNext(); ) {
                out.write(each.next());
            }
        }
        Files.write(
                folder.resolve("entities.txt"),
                longTail.mapToObj(number -> BASE + number).toList());
    }

    /** Each page is an address and its HTML. */
    static void writeCrawl(Path folder, Stream<Map.Entry<String, String>> pages) throws IOException {
        try (WarcWriter warc = new WarcWriter(
                FileChannel.open(
                        folder.resolve("pages.warc.gz"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.TRUNCATE_EXISTING,
                        StandardOpenOption.WRITE),
                WarcCompression.GZIP)) {
            for (Iterator<Map.Entry<String, String>> each = pages.iterator(); each.hasNext(); ) {
                Map.Entry<String, String> page = each.next();
                HttpResponse response = new HttpResponse.Builder(200, "OK")
                        .body(MediaType.HTML_UTF8, page.getValue().getBytes(StandardCharsets.UTF_8))
                        .build();
                warc.write(new WarcResponse.Builder(page.getKey())
                        .date(Instant.EPOCH)
                        .body(response)
                        .build());
            }
        }
    }

    static boolean isPopular(int number) {
        return number % 10 < 3;
    }

    /** Those with pages are the richest, as in a real knowledge base, so that they are the ones to teach. */
    private static String triples(int number, Town town, boolean hasPages) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("region", "<" + BASE + "region/" + town.region + ">");
        if (isPopular(number)) {
            facts.put("population", integer(town.population));
            facts.put("elevationInMetres", integer(town.elevation));
            facts.put("areaInSquareKilometres", integer(town.area));
            facts.put("founded", text(town.founded.toString()) + XSD + "date>");
            facts.put("mayor", text(town.mayor));
            facts.put("postcode", text(town.code));
            if (hasPages) {
                facts.put("registryNumber", text("R" + number));
            }
        }
        return triples(number, town.name, facts);
    }

    /** A town in N-Triples. The facts are objects, by the name of their property. */
    static String triples(int number, String name, Map<String, String> facts) {
        return Stream.concat(
                        Stream.of(
                                "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <" + BASE + "Town>",
                                LABEL + " " + text(name)),
                        facts.entrySet().stream().map(fact -> "<" + BASE + fact.getKey() + "> " + fact.getValue()))
                .map(fact -> "<" + BASE + number + "> " + fact + " .\n")
                .collect(Collectors.joining());
    }

    static String text(String text) {
        return '"' + text + '"';
    }

    static String integer(int number) {
        return text(Integer.toString(number)) + XSD + "integer>";
    }

    private static String page(int site, Town town, Random random) {
        int layout = site % LAYOUTS;
        StringBuilder html = new StringBuilder(
                "<!doctype html><html lang=en><title>" + town.name + " | Site " + site + "</title><nav><ul>");
        for (int item = 0; item < MENU_ITEMS; item++) {
            html.append("<li class=menu-item><a class=menu-link href=/topics/")
                    .append(item)
                    .append("><span>")
                    .append(word(item, 2))
                    .append("</span></a></li>");
        }
        html.append("</ul></nav><main><h1>")
                .append(town.name)
                .append("</h1>")
                .append(List.of("<table>", "<dl>", "<ul>", "<p>").get(layout));
        town.fields(layout)
                .forEach((label, value) -> html.append(
                        switch (layout) {
                            case 0 -> "<tr><th>" + label + "<td>" + value;
                            case 1 -> "<dt>" + label + "<dd>" + value;
                            case 2 -> "<li><b>" + label + ":</b> " + value;
                            default -> "Its " + label.toLowerCase(Locale.ROOT) + " is " + value + ". ";
                        }));
        html.append(List.of("</table>", "</dl>", "</ul>", "</p>").get(layout));
        for (int paragraph = 0; paragraph < PARAGRAPHS; paragraph++) {
            html.append("<p>The ")
                    .append(random.ints(40, 0, 4900)
                            .mapToObj(number -> word(number, 2).toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(" ")))
                    .append(".</p>");
        }
        return html.append("</main>").toString();
    }

    static String regionName(int region) {
        return word(region, 2) + "mark";
    }

    /** Different numbers give different words, up to 70 to the power of the syllables. */
    static String word(int number, int syllables) {
        StringBuilder word = new StringBuilder();
        long rest = number * 7919L;
        for (int i = 0; i < syllables; i++, rest /= 70) {
            word.append(CONSONANTS.charAt((int) (rest % 70 / 5))).append(VOWELS.charAt((int) (rest % 5)));
        }
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
