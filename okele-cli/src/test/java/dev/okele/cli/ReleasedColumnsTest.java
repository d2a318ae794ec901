package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every table starts with the columns that it had in 0.1.0, in their order, since scripts read them by position. */
class ReleasedColumnsTest {
    @TempDir
    static Path folder;

    private static final Map<String, String> SHORTHANDS = Map.of(
            "KB",
            "--kb " + Sample.KB,
            "PAGES",
            "--pages " + Sample.PAGES,
            "QUICKLY",
            "--predictor popularity --extractors template",
            "CLAIMS",
            "../okele-examples/sample/claims.tsv",
            "TRIPLES",
            "../okele-examples/sample/triples.tsv");

    @BeforeAll
    static void writeInputs() throws IOException {
        Files.writeString(folder.resolve("entities.txt"), "Quarn\n");
        Files.writeString(folder.resolve("gold.tsv"), "subject\tpredicate\tobject\nQuarn\televation\t1416 m\n");
        okele("learn KB PAGES QUICKLY --out @peaks.model");
    }

    /** The last option names the file that has the table. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            enrich KB PAGES --model @peaks.model --out @facts.tsv   | subject predicate object object_label probability sources
            enrich KB PAGES --model @peaks.model --out @facts.csv   | subject predicate object object_label probability sources subject_label predicate_label details
            extract KB PAGES --model @peaks.model --out @claims.tsv | subject predicate object source voice confidence object_label stated url
            inspect @peaks.model --out @model.tsv                   | part site property what value
            predict KB --entities @entities.txt --out @ranks.tsv    | subject predicate score
            predict KB --entities @entities.txt --explain --out @why.tsv | subject predicate score similar_entities known_properties
            fuse CLAIMS --out @fused.tsv                            | subject predicate object probability
            fuse CLAIMS --explain --out @explained.tsv              | subject predicate object probability tied for against
            fuse CLAIMS --source-report @sources.tsv                | source quality claims
            verify TRIPLES KB PAGES --out @verdicts.tsv             | subject predicate object probability verdict sites rival system pattern stated sources
            evaluate enrichment KB PAGES QUICKLY --out @scores.tsv  | model by name hidden proposed precision recall f1 calibration_error claims claim_precision
            evaluate fusion CLAIMS --gold @gold.tsv --out @models.tsv | model precision recall f1 calibration_error seconds
            evaluate properties KB --predictors popularity --keep 1 --out @predictors.tsv | predictor P@5 NDCG@5 P@10 NDCG@10 MAP
            evaluate verification TRIPLES KB PAGES --truth-models hybrid --out @collectors.tsv | kind name accepted precision recall f1 recall_at_precision_0.9
            """)
    void keepsItsColumns(String command, String columns) throws IOException {
        okele(command);
        Path table = folder.resolve(command.substring(command.lastIndexOf('@') + 1));
        String header = CharMatcher.is('\uFEFF')
                .trimLeadingFrom(Files.readAllLines(table).get(0));
        List<String> released = Splitter.on(' ').splitToList(columns);
        assertEquals(
                released,
                Splitter.on(command.endsWith(".csv") ? ',' : '\t')
                        .splitToStream(header)
                        .limit(released.size())
                        .toList());
    }

    /** A word that starts with {@code @} is a file in the folder. */
    private static void okele(String command) {
        Splitter words = Splitter.on(' ');
        Sample.okele(words.splitToStream(command)
                        .flatMap(word -> words.splitToStream(SHORTHANDS.getOrDefault(word, word)))
                        .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
                        .toArray())
                .succeeded();
    }
}
