package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder of {@code inputs} is one way that pages or files mislead, with every fact that is to come of it. */
class InputCasesTest {
    private static final Path INPUTS = Path.of("src/test/resources/inputs");

    static List<String> cases() throws IOException {
        try (Stream<Path> folders = Files.list(INPUTS)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesExactlyItsFacts(String name) throws IOException {
        Path folder = INPUTS.resolve(name);
        List<Map<String, String>> missed = rows(Files.readString(folder.resolve("gold.tsv")));
        List<Map<String, String>> wrong = new ArrayList<>();
        for (Map<String, String> fact : rows(run(folder).succeeded().out())) {
            missed.stream()
                    .filter(gold -> agrees(fact, gold))
                    .findFirst()
                    .ifPresentOrElse(missed::remove, () -> wrong.add(fact));
        }
        assertEquals(List.of(), wrong, "wrong");
        assertEquals(List.of(), missed, "missed");
    }

    private static Sample.Run run(Path folder) throws IOException {
        Optional<Path> claims = file(folder, "claims.");
        return claims.isPresent()
                ? Sample.okele("fuse", claims.get())
                : Sample.okele(
                        "enrich",
                        "--kb",
                        file(folder, "kb.").orElseThrow(),
                        "--pages",
                        file(folder, "pages").orElseThrow(),
                        "--entities",
                        folder.resolve("entities.txt"));
    }

    private static Optional<Path> file(Path folder, String prefix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .findFirst();
        }
    }

    private static List<Map<String, String>> rows(String table) {
        List<List<String>> lines = table.lines()
                .filter(line -> !line.isBlank())
                .map(Splitter.on('\t')::splitToList)
                .toList();
        List<Map<String, String>> rows = new ArrayList<>();
        for (List<String> cells : Iterables.skip(lines, 1)) {
            rows.add(IntStream.range(0, cells.size()).boxed().collect(Collectors.toMap(lines.get(0)::get, cells::get)));
        }
        return rows;
    }

    private static boolean agrees(Map<String, String> fact, Map<String, String> gold) {
        return fact.get("subject").equals(gold.get("subject"))
                && fact.get("predicate").equals(gold.get("predicate"))
                && Splitter.on(" | ")
                        .omitEmptyStrings()
                        .splitToStream(gold.get("object") + " | " + gold.getOrDefault("also", ""))
                        .map(CharMatcher.is('"')::trimFrom)
                        .anyMatch(spelling ->
                                isSame(fact.get("object"), spelling) || spelling.equals(fact.get("object_label")));
    }

    /** A decimal may be rounded in a conversion. */
    private static boolean isSame(String given, String wanted) {
        Double number = Doubles.tryParse(given);
        Double decimal = wanted.contains(".") ? Doubles.tryParse(wanted) : null;
        return (number == null || decimal == null)
                ? given.equals(wanted)
                : Math.abs(number - decimal) <= Math.abs(decimal) / 100;
    }
}
