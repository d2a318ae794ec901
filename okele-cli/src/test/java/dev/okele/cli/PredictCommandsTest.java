package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictCommandsTest {
    private static final String NS = "https://kb.example/";

    private record Result(int status, String out, String err) {}

    @TempDir
    Path folder;

    private Path kb;

    @BeforeEach
    void writeKnowledgeBase() throws IOException {
        StringBuilder turtle = new StringBuilder("""
                @prefix : <https://kb.example/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
                :tarn a :Lake ; rdfs:label "Étang de Beaulieu-sur-Mère" ; :kind :natural .
                :pond a :Lake ; rdfs:label "Pond" . :pool a :Lake ; rdfs:label "Pond" .
                """);
        for (int i = 0; i < 60; i++) {
            turtle.append(":lake%d a :Lake ; :depth %<d ; :area 3 ; :kind %s .\n"
                    .formatted(i, i % 3 == 0 ? ":natural ; :glacier :ice" : ":reservoir ; :dam :wall"));
        }
        kb = Files.writeString(folder.resolve("kb.ttl"), turtle);
    }

    @Test
    void predictRanksWhatAnEntityLacks() throws IOException {
        Result result = predict(list(NS + "tarn\n"), "--top", "0", "--device", "cpu");

        List<String> rows = result.out.lines().toList();
        assertEquals("subject\tpredicate\tscore", rows.get(0));
        assertEquals(5, rows.size());
        assertTrue(rows.get(4).startsWith(NS + "tarn\t" + NS + "dam\t0.0"), result.out);
        assertEquals(result.out, predict(list(NS + "tarn\n"), "--top", "0", "--threads", "1").out);
    }

    @Test
    void explainAddsTheReasons() throws IOException {
        Result result = predict(list(NS + "tarn\n"), "--top", "3", "--explain");

        assertTrue(result.out.matches("(?s).*glacier\t[\\d.]+\t(\\S+/lake\\d+ ?){3}\t\\S+/kind\n.*"), result.out);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UTF-8        | <https://kb.example/tarn>\\r\\n\\r\\n  https://kb.example/pond\\t\\r\\n:tarn
            UTF-16       | :tarn\\r:pond\\r
            windows-1252 | Étang de Beaulieu-sur-Mère\\n:pond
            """)
    void anEntityListMayBeWrittenInManyWays(String charset, String content) throws IOException {
        Path file = folder.resolve("list.txt.gz");
        OutputFiles.write(file, out -> out.write(content.translateEscapes().getBytes(charset)));

        assertEquals(
                List.of(NS + "tarn", NS + "pond"),
                Lists.transform(EntityList.read(file, RdfKnowledgeBase.load(kb)), Entity::id));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            :tarn\\n\\n:sea | --top=1         | line 3: the knowledge base has no entity :sea
            Pond           | --top=1         | line 1: 'Pond' names 2 entities
            \\n             | --top=1         | lists no entity
            :tarn          | --top=-1        | --top must be 0 or more
            :tarn          | --predictor=gcn | unknown property predictor 'gcn'; choose one of: association-rules
            :tarn          | --device=tpu    | AUTO, CPU, CUDA
            :tarn          | --device=cuda   | cannot use CUDA: ND4J's CUDA backend is not on the class path
            """)
    void badInputIsRefusedWithItsCause(String entities, String option, String message) throws IOException {
        Result result = predict(list(entities.translateEscapes()), option);

        assertEquals(2, result.status);
        assertEquals("", result.out);
        assertTrue(result.err.contains(message), result.err);
    }

    @Test
    void evaluatePutsPredictorsSideBySide() {
        Result result = run(
                "evaluate",
                "properties",
                "--kb",
                kb.toString(),
                "--keep",
                "3",
                "--predictors",
                "ease,gnn-paper:no-top-k");

        List<String> rows = result.out.lines().toList();
        assertEquals("predictor\tP@5\tNDCG@5\tP@10\tNDCG@10\tMAP", rows.get(0));
        assertTrue(rows.get(1).matches("ease\t0.200\t\\S+\t0.100\t\\S+\t\\S+"), result.out);
        assertTrue(rows.get(2).startsWith("gnn-paper:no-top-k\t"), result.out);
        assertEquals(2, run("evaluate", "properties", "--kb", kb.toString()).status);
    }

    @Test
    void aSmallJobNeverStartsNd4j() throws IOException, InterruptedException {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "predict",
                        "--kb=" + kb,
                        "--entities=" + list(":tarn"))
                .redirectErrorStream(true)
                .start();

        String loaded = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, java.waitFor());
        assertTrue(loaded.contains("dev.okele.graph.gnn.AdamTrainer "));
        assertFalse(loaded.contains("org.nd4j.linalg.factory.Nd4j "));
        assertFalse(loaded.contains("org.bytedeco.javacpp.Loader "));
    }

    private Path list(String content) throws IOException {
        return Files.writeString(folder.resolve("entities.txt"), content);
    }

    private Result predict(Path entities, String... options) {
        return run(Stream.concat(Stream.of("predict", "--kb=" + kb, "--entities=" + entities), Stream.of(options))
                .toArray(String[]::new));
    }

    private static Result run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(new Console(out, new PrintStream(err, true, StandardCharsets.UTF_8), false), arguments);
        return new Result(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
