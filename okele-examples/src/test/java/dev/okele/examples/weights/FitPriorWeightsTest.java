package dev.okele.examples.weights;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitPriorWeightsTest {
    private static final Path SAMPLE = Path.of("sample").toAbsolutePath();

    @TempDir
    Path folder;

    private String set(String name, String height) throws IOException {
        Path set = Files.createDirectory(folder.resolve(name));
        Files.copy(SAMPLE.resolve("peaks.csv"), set.resolve("kb.csv"));
        Files.createSymbolicLink(set.resolve("pages"), SAMPLE.resolve("pages"));
        Files.writeString(set.resolve("entities.txt"), "Quarn\n");
        Files.writeString(
                set.resolve("gold.tsv"), "subject\tpredicate\tobject\nQuarn\tElevation (m)\t" + height + "\n");
        return set.toString();
    }

    private double weightOfAnExactLabel(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .filter(line -> line.startsWith("field\tlabel is exact\t"))
                .mapToDouble(line ->
                        Double.parseDouble(Splitter.on('\t').splitToList(line).get(3)))
                .sum();
    }

    @Test
    void eachDomainIsLeftOutOfOneFit() throws IOException {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        FitPriorWeights.run(
                folder,
                List.of(set("right", "1416"), set("wrong", "9000")),
                true,
                new PrintStream(report, true, StandardCharsets.UTF_8));

        assertTrue(weightOfAnExactLabel("without-wrong.tsv") > weightOfAnExactLabel("without-right.tsv"));
        List<String> lines = report.toString(StandardCharsets.UTF_8).lines().toList();
        assertEquals(
                List.of("right\tright\t1.000\t1.000", "wrong\twrong\t0.000\t0.000"),
                lines.subList(lines.size() - 2, lines.size()));
    }
}
