package dev.okele.examples.benchmark;

import com.google.common.collect.ImmutableMap;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.MediaType;
import org.netpreserve.jwarc.WarcCompression;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcWriter;

/**
 * A seeded knowledge base of towns and a crawl about them, of any size. Three towns in ten have all their facts, and the
 * others only a region. Four sites each have a page on every town that has pages; their layouts, units and error rates differ.
 */
record InventedWeb(Path kb, Path pages, Path longTail) {
    static final int SITES = 4;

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
    }

    /** Writes the files. The first {@code withPages} towns have pages. */
    static InventedWeb write(Path folder, int towns, int withPages, long seed) throws IOException {
        Files.createDirectories(folder);
        InventedWeb web = new InventedWeb(
                folder.resolve("kb.nt"), folder.resolve("pages.warc.gz"), folder.resolve("entities.txt"));
        try (Writer out = Files.newBufferedWriter(web.kb)) {
            for (int region = 0; region < REGIONS; region++) {
                out.write("<" + BASE + "region/" + region + "> " + LABEL + " \"" + regionName(region) + "\" .\n");
            }
            for (int number = 0; number < towns; number++) {
                out.write(triples(number, Town.of(number, seed), number < withPages));
            }
        }
        Files.write(
                web.longTail,
                IntStream.range(0, withPages)
                        .filter(number -> !isPopular(number))
                        .mapToObj(number -> BASE + number)
                        .toList());
        Random random = new Random(seed);
        try (WarcWriter warc = new WarcWriter(
                FileChannel.open(
                        web.pages,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.TRUNCATE_EXISTING,
                        StandardOpenOption.WRITE),
                WarcCompression.GZIP)) {
            for (int number = 0; number < withPages; number++) {
                Town town = Town.of(number, seed);
                for (int site = 0; site < SITES; site++) {
                    Town stated = random.nextInt(20) < site ? Town.of(number, seed + 1 + site) : town;
                    HttpResponse response = new HttpResponse.Builder(200, "OK")
                            .body(
                                    MediaType.HTML_UTF8,
                                    page(site, stated, random).getBytes(StandardCharsets.UTF_8))
                            .build();
                    warc.write(new WarcResponse.Builder("https://site" + site + ".example/" + number)
                            .date(Instant.EPOCH)
                            .body(response)
                            .build());
                }
            }
        }
        return web;
    }

    static boolean isPopular(int number) {
        return number % 10 < 3;
    }

    /** Those with pages are the richest, as in a real knowledge base, so that they are the ones to teach. */
    private static String triples(int number, Town town, boolean hasPages) {
        List<String> facts = new ArrayList<>(List.of(
                "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <" + BASE + "Town>",
                LABEL + " \"" + town.name + "\"",
                fact("region", "<" + BASE + "region/" + town.region + ">")));
        if (isPopular(number)) {
            Collections.addAll(
                    facts,
                    fact("population", "\"" + town.population + "\"" + XSD + "integer>"),
                    fact("elevationInMetres", "\"" + town.elevation + "\"" + XSD + "integer>"),
                    fact("areaInSquareKilometres", "\"" + town.area + "\"" + XSD + "integer>"),
                    fact("founded", "\"" + town.founded + "\"" + XSD + "date>"),
                    fact("mayor", "\"" + town.mayor + "\""),
                    fact("postcode", "\"" + town.code + "\""));
            if (hasPages) {
                facts.add(fact("registryNumber", "\"R" + number + "\""));
            }
        }
        return facts.stream()
                .map(fact -> "<" + BASE + number + "> " + fact + " .\n")
                .collect(Collectors.joining());
    }

    private static String fact(String property, String object) {
        return "<" + BASE + property + "> " + object;
    }

    private static String page(int site, Town town, Random random) {
        Map<String, String> fields = ImmutableMap.of(
                "Region",
                regionName(town.region),
                "Population",
                String.format(Locale.ROOT, "%,d", town.population),
                "Elevation",
                site % 2 == 0 ? town.elevation + " m" : Math.round(town.elevation / 0.3048) + " ft",
                "Area",
                town.area + " km²",
                "Founded",
                town.founded.format(
                        site % 2 == 0
                                ? DateTimeFormatter.ISO_DATE
                                : DateTimeFormatter.ofPattern("d MMMM yyyy", Locale.ENGLISH)),
                "Mayor",
                town.mayor,
                "Postcode",
                town.code);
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
                .append(List.of("<table>", "<dl>", "<ul>", "<p>").get(site));
        fields.forEach((label, value) -> html.append(
                switch (site) {
                    case 0 -> "<tr><th>" + label + "<td>" + value;
                    case 1 -> "<dt>" + label + "<dd>" + value;
                    case 2 -> "<li><b>" + label + ":</b> " + value;
                    default -> "Its " + label.toLowerCase(Locale.ROOT) + " is " + value + ". ";
                }));
        html.append(List.of("</table>", "</dl>", "</ul>", "</p>").get(site));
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
