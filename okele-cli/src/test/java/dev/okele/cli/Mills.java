package dev.okele.cli;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.common.math.IntMath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Invented mills: a sheet of their names, a site whose labels are in no known language, and one that has only prose. */
record Mills(Path folder, int count) {
    static final String HEIGHT = "Height (m)";
    static final String BUILT = "Completed";
    static final String BUILDER = "Builder";

    private static final List<String> SYLLABLES =
            List.of("bra", "dor", "fen", "gul", "hav", "kir", "lom", "nes", "pav", "tur");

    static String name(int mill) {
        return word(mill, 3) + "ath";
    }

    static String builder(int mill) {
        return word(mill * 7 + 3, 2) + " " + word(mill * 3 + 1, 3) + "sen";
    }

    static String painter(int mill) {
        return word(mill * 9 + 5, 2) + " " + word(mill * 7 + 2, 3) + "ova";
    }

    static int height(int mill) {
        return 11 + mill * 7 % 31;
    }

    static int pond(int mill) {
        return 52 + mill * 5 % 37;
    }

    static LocalDate built(int mill) {
        return LocalDate.of(1700 + mill * 13 % 190, 1 + mill % 12, 1 + mill % 28);
    }

    private static String word(int number, int syllables) {
        String word = IntStream.range(0, syllables)
                .mapToObj(place -> SYLLABLES.get(number / IntMath.pow(10, place) % 10))
                .collect(Collectors.joining());
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    /** Has the server know what the labels and sentences mean. */
    static ChatServer server(ChatServer.Manner manner) {
        ChatServer server = new ChatServer(manner);
        server.labels.putAll(Map.of("Vrashtu", HEIGHT, "Okkelmi", BUILT, "Zundarek", BUILDER));
        server.quotes.putAll(Map.of(
                HEIGHT,
                "looks down from (\\d+ m)",
                BUILDER,
                "owes to (\\w+ \\w+)",
                BUILT,
                "turned on (\\d+ \\w+ \\d+)"));
        server.stated.put("builder", "owes to");
        return server;
    }

    /** With the first rows filled in. */
    Path sheet(int examples) throws IOException {
        return Files.write(
                folder.resolve("mills.csv"),
                Stream.concat(
                                Stream.of(String.join(",", "Mill", HEIGHT, BUILT, BUILDER)),
                                IntStream.range(0, count)
                                        .mapToObj(mill -> name(mill)
                                                + (mill < examples
                                                        ? "," + height(mill) + "," + built(mill) + "," + builder(mill)
                                                        : ",,,")))
                        .toList());
    }

    /** Every tenth page lacks the builder, and each has a sentence that states nothing. */
    Path labelledSite() throws IOException {
        return site(
                "molnu.example",
                mill -> "<table><tr><th>Plimmet<td>" + pond(mill) + " m<tr><th>Vrashtu<td>" + height(mill)
                        + " m<tr><th>Okkelmi<td>" + built(mill)
                        + (mill % 10 == 9 ? "" : "<tr><th>Zundarek<td>" + builder(mill)) + "<tr><th>Issolvar<td>"
                        + painter(mill)
                        + "</table><p>Ennu vashti " + name(mill)
                        + " okra telmi sundu varek, ilme nashti orru pelka dovi sen.</p>");
    }

    static String story(int mill) {
        return "<p>The cap of " + name(mill) + " looks down from " + height(mill) + " m on the fields. Its pond is "
                + pond(mill) + " m across. Its sound frame is what the mill owes to " + builder(mill)
                + ". One summer it was sketched for " + painter(mill) + ".</p>";
    }

    Path site(String host, IntFunction<String> body) throws IOException {
        Path site = Files.createDirectories(pages().resolve(host));
        for (int mill = 0; mill < count; mill++) {
            Files.writeString(
                    site.resolve(mill + ".html"),
                    "<meta charset=utf-8><link rel=canonical href=https://" + host + "/" + mill + "><title>"
                            + name(mill) + "</title><h1>" + name(mill) + "</h1>" + body.apply(mill));
        }
        return pages();
    }

    Path pages() {
        return folder.resolve("pages");
    }

    /** Each true fact, as {@link #facts} writes it. */
    Set<String> truths() {
        return IntStream.range(0, count)
                .boxed()
                .flatMap(mill -> Stream.of(
                                HEIGHT + "=" + height(mill), BUILT + "=" + built(mill), BUILDER + "=" + builder(mill))
                        .map(fact -> name(mill) + ":" + fact))
                .collect(Collectors.toSet());
    }

    static Set<String> facts(Sample.Run run) {
        return run.out()
                .lines()
                .skip(1)
                .map(Splitter.on('\t')::splitToList)
                .map(row -> row.get(0) + ":" + row.get(1) + "=" + row.get(2))
                .collect(Collectors.toSet());
    }

    /** A command on the sheet and the pages, with the server's model if there is one. */
    Sample.Run run(String command, ChatServer server, Object... more) {
        return Sample.okele(Streams.<Object>concat(
                        Splitter.on(' ').splitToStream(command),
                        Stream.of("--kb", folder.resolve("mills.csv"), "--pages", pages(), "--predictor", "popularity"),
                        options(server).stream(),
                        Stream.of(more))
                .toArray());
    }

    List<Object> options(ChatServer server) {
        return server == null
                ? List.of()
                : List.of("--llm", server.url(), "--llm-model", "test", "--cache", folder.resolve("cache"));
    }
}
