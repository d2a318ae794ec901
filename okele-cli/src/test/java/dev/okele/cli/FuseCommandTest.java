package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FuseCommandTest {
    private static final String CLAIMS = """
            subject,predicate,object,source
            mill,built,14 June 1911,https://a.example/1
            mill,built,1911,https://b.example/
            mill,built,1913,https://c.example/1
            mill,built,1913,https://www.c.example/2
            weir,built,1880,https://a.example/2
            weir,built,1890,https://b.example/
            """;

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int okele(String... arguments) {
        return Main.run(new Console(out, new PrintStream(err, true, StandardCharsets.UTF_8), false), arguments);
    }

    private String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    private List<String> rows() {
        return out.toString(StandardCharsets.UTF_8).lines().skip(1).toList();
    }

    private void assertSaid(String part) {
        String said = err.toString(StandardCharsets.UTF_8);
        assertTrue(said.contains(part), said);
    }

    @Test
    void itPrintsTheFactsAsTheirClaimsSpellThemAndCountsTheTies() throws IOException {
        assertEquals(0, okele("fuse", file("claims.csv", CLAIMS), "--truth-model", "majority", "--explain"));

        assertEquals(
                List.of("mill\tbuilt\t14 June 1911\t0.666667\tfalse\thttps://a.example/1 | https://b.example/"
                        + "\thttps://c.example/1\ttrue"),
                rows());
        assertSaid("1 item tied");
    }

    @Test
    void knownTruthsOverrideTheModelAndTeachIt() throws IOException {
        String known = file("known.csv", "subject;predicate;object\nweir;built;1890\n");
        Path report = folder.resolve("sources.tsv");

        assertEquals(
                0, okele("fuse", file("claims.csv", CLAIMS), "--known", known, "--source-report", report.toString()));

        assertTrue(rows().contains("weir\tbuilt\t1890\t1"), rows()::toString);
        assertTrue(Files.readAllLines(report).get(3).matches("https://b.example/\t0\\.\\d+\t2"));
    }

    @Test
    void aDeclaredCardinalityIsKept() throws IOException {
        okele("fuse", file("claims.csv", CLAIMS), "--truth-model", "majority", "--multi-valued", "built");

        assertEquals(List.of("weir\tbuilt\t1880\t0.5", "weir\tbuilt\t1890\t0.5"), rows().subList(1, 3));
    }

    @Test
    void noClaimsIsAnEmptyResult() throws IOException {
        assertEquals(0, okele("fuse", file("claims.csv", "subject,predicate,object,source\n")));

        assertEquals("subject\tpredicate\tobject\tprobability\n", out.toString(StandardCharsets.UTF_8));
    }

    @Test
    void badInputExitsWithTwoAndItsCause() throws IOException {
        String claims = file("claims.csv", CLAIMS);
        String both = folder.resolve("both.tsv").toString();

        assertEquals(2, okele("fuse", claims, "--truth-model", "oracle"));
        assertSaid("choose one of: accu, accu-list, auto");
        assertEquals(2, okele("fuse", file("short.csv", CLAIMS + "weir,built\n")));
        assertSaid("short.csv, line 8: the row has 2 of the header's 4 cells");
        assertEquals(2, okele("fuse", claims, "--source-report", claims));
        assertEquals(2, okele("fuse", claims, "--source-report", both, "--out", both));
        assertEquals(CLAIMS, Files.readString(Path.of(claims)));
        assertEquals(List.of(), rows());
    }

    @Test
    void evaluateScoresTheChosenModelsSideBySide() throws IOException {
        String gold = file("gold.csv", "subject,predicate,object\nmill,built,1911-06-14\nweir,built,1890\n");

        assertEquals(
                0,
                okele(
                        "evaluate",
                        "fusion",
                        file("claims.csv", CLAIMS),
                        "--gold",
                        gold,
                        "--truth-model",
                        "majority,accu"));

        assertEquals(2, rows().size());
        assertTrue(rows().get(0).startsWith("majority\t1.000\t0.500\t0.667\t0.333\t"), rows()::toString);
    }

    @Test
    void anEstimateThatNoSourceClaimedIsMarked() throws IOException {
        String claims = file("claims.csv", "subject,predicate,object,source\nweir,drop,2.1 m,a\nweir,drop,2.4 m,b\n");

        assertEquals(0, okele("fuse", claims, "--truth-model", "catd", "--explain"));

        assertEquals(List.of("weir\tdrop\t2.25 m\t1\tfalse\t\ta | b\tfalse"), rows());
        assertSaid("1 value (1 that no source claimed)");
    }

    @Test
    void modelsAreComparedOnNumbersByTheirMeanAbsoluteError() throws IOException {
        String claims = file("claims.csv", "subject,predicate,object,source\nweir,drop,2.1 m,a\nweir,drop,2.4 m,b\n");
        String gold = file("gold.csv", "subject,predicate,object\nweir,drop,220 cm\n");
        Path errors = folder.resolve("errors.tsv");

        assertEquals(
                0,
                okele(
                        "evaluate",
                        "fusion",
                        claims,
                        "--gold",
                        gold,
                        "--truth-model",
                        "catd,majority",
                        "--error-report",
                        errors.toString()));

        assertEquals(
                List.of(
                        "model\tpredicate\tunit\titems\tmae\tmae_low\tmae_high",
                        "catd\tdrop\tcm\t1\t5\t5\t5",
                        "majority\tdrop\tcm\t1\t15\t15\t15"),
                Files.readAllLines(errors));
        assertTrue(rows().get(0).endsWith("\t\t5\t5\t5"), rows()::toString);
        assertTrue(rows().get(1).endsWith("\t1\t15\t15\t15"), rows()::toString);
        assertEquals(2, okele("evaluate", "fusion", claims, "--gold", gold, "--error-report", gold));
    }

    @Test
    void goldOfOtherItemsIsRefused() throws IOException {
        String gold = file("gold.csv", "subject,predicate,object\nMill,built,1911\n");

        assertEquals(2, okele("evaluate", "fusion", file("claims.csv", CLAIMS), "--gold", gold));
        assertSaid("no subject and predicate in it has claims");
    }

    @Test
    void codesAreNotAveragedWhenNumbersAreCategorical() throws IOException {
        String claims = file(
                "claims.csv",
                "subject,predicate,object,source\nweir,code,4100,a\nweir,code,4100,b\nweir,code,7300,c\n");

        assertEquals(0, okele("fuse", claims, "--truth-model", "catd", "--numbers", "categorical"));
        assertTrue(rows().get(0).startsWith("weir\tcode\t4100\t0."), rows()::toString);
        assertEquals(2, okele("fuse", claims, "--numbers", "categorical"));
        assertSaid("needs --truth-model catd or crh");
    }
}
