package dev.okele.cli;

import static dev.okele.cli.Sample.okele;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import dev.okele.core.Workers;
import dev.okele.core.io.InputFiles;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No command replaces an input, or reads its own output as a source. */
@DisabledOnOs(OS.WINDOWS)
class UsersFilesTest {
    private static final Path SAMPLE = Path.of("../okele-examples/sample");
    private static final String QUICK = " --predictor popularity --extractors template";

    @TempDir
    Path folder;

    @BeforeEach
    void copySample() throws IOException {
        try (Stream<Path> all = Files.walk(SAMPLE)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(SAMPLE.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    /** {@code @} stands for the folder, and {@code ~} for its relative path. */
    private Sample.Run run(String line) {
        String relative = Path.of("").toAbsolutePath().relativize(folder).toString();
        return okele(Splitter.on(' ')
                .splitToStream(line.replace("IN", "--kb @kb.ttl --pages @pages"))
                .map(word -> word.replace("~", relative + "/").replace("@", folder + "/"))
                .toArray());
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            all.forEach(file -> contents.put(file, Files.isRegularFile(file) ? InputFiles.checksum(file) : ""));
        }
        return contents;
    }

    private void write(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), "mine");
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(folder.resolve(name), Path.of(target));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enrich IN --out @pages/summits.example/quarn.html                      | is an input
            enrich IN --out ~pages/../pages/summits.example/quarn.html             | is an input
            enrich IN --out @site/quarn.html                                       | is an input
            enrich IN --out @page.tsv                                              | is an input
            enrich IN --out @outside.html                                          | is an input
            enrich IN --out @kb.ttl                                                | is an input
            enrich IN --known @a.qs.withheld.csv --out @a.qs                       | is an input
            verify @triples.tsv --pages @site --out @pages/summits.example/quarn.html | is an input
            verify @triples.tsv --kb @a.qs.withheld.csv --pages @pages --out @a.qs | is an input
            apply @triples.tsv --kb @a.qs.withheld.csv --out @a.qs                 | is an input
            learn IN --out @site/quarn.html                                        | is an input
            evaluate enrichment IN --training-claims @page.tsv                     | is an input
            evaluate verification @triples.tsv --pages @pages --curve @page.tsv    | is an input
            fuse @triples.tsv --source-report ~triples.tsv                         | is an input
            learn --kb @db --pages @pages --out @db/Data-0001/nodes.dat            | is an input
            learn --kb @db --pages @pages --out @disk/nodes.dat                    | is an input
            enrich --kb @db --pages @pages --index @db/Data-0002                   | is an input
            learn IN --out @site/new.html                                          | part of --pages
            learn IN --cache @cache --out @cache/a.warc                            | part of --cache
            learn IN --index @index --out @index/segments_1                        | a file of --index
            fuse @triples.tsv --out @new.tsv --source-report @dangling.tsv         | two outputs
            evaluate enrichment IN --out @site/a.tsv --training-claims @pages/summits.example/a.tsv | two outputs
            enrich IN --out @a.tsv --restart --model @a.tsv.resume/model           | which the run deletes
            enrich IN --out @a.tsv --index @a.tsv.resume                           | which the run deletes
            """)
    void anOutputThatCouldCostAFileIsRefusedBeforeAnythingIsWritten(String line, String cause) throws IOException {
        for (String name :
                "outside.html a.qs.withheld.csv db/Data-0001/nodes.dat disk/nodes.dat cache/a.warc index/segments_1 a.tsv.resume/model a.tsv.resume/okele.lock"
                        .split(" ", -1)) {
            write(name);
        }
        link("site", "pages/summits.example");
        link("page.tsv", "pages/summits.example/quarn.html");
        link("pages/linked.html", "../outside.html");
        link("dangling.tsv", "new.tsv");
        link("db/Data-0003", "../disk");
        Map<Path, String> before = contents();

        Sample.Run run = run(line);

        assertEquals(2, run.status(), run.err());
        assertTrue(run.err().contains(cause), run.err());
        assertEquals(before, contents());
    }

    @Test
    void outputsAmongThePagesAreNoSourcesAndChangeNoChecksum() throws IOException {
        Path pages = folder.resolve("pages");
        String checksum = PageIndex.checksum(pages);
        int size;
        try (PageIndex index = PageIndex.open(pages)) {
            size = index.size();
        }

        String enrich = "enrich IN --index @pages/index --out @pages/review.html" + QUICK;
        run(enrich).succeeded();
        String review = Files.readString(pages.resolve("review.html"));
        run("verify @triples.tsv --pages @pages --out @site.html.gz").succeeded();
        Files.move(folder.resolve("site.html.gz"), pages.resolve("summits.example/checked.html.gz"));
        run(enrich).succeeded();

        assertEquals(review, Files.readString(pages.resolve("review.html")));
        assertEquals(checksum, PageIndex.checksum(pages));
        try (PageIndex kept = PageIndex.open(pages, pages.resolve("index"), new Workers(1))) {
            assertTrue(kept.isReused());
        }
        Files.writeString(
                pages.resolve("served.warc"),
                "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: https://a.example/review\r\n"
                        + "WARC-Date: 2020-01-01T00:00:00Z\r\nContent-Type: text/html\r\nContent-Length: "
                        + review.getBytes(StandardCharsets.UTF_8).length + "\r\n\r\n" + review + "\r\n\r\n");
        Files.writeString(pages.resolve("about.html"), "<title>OKELE review</title><p>Somebody's opinion of it");
        try (PageIndex index = PageIndex.open(pages)) {
            assertEquals(size + 1, index.size());
            assertTrue(index.skipped().isEmpty());
        }
    }

    @Test
    void aRowLeftUndecidedStaysSoWhenItsProbabilityColumnIsDeleted() throws IOException {
        Files.writeString(folder.resolve("decisions.csv"), """
                subject,predicate,object,details,label
                Quarn,elevation,1416,,true
                Ravnstind,elevation,9999,,
                """);

        Sample.Run run =
                run("apply @decisions.csv --kb @kb.ttl --out @accepted.tsv").succeeded();

        assertTrue(run.err().contains("1 row without a label"), run.err());
        assertFalse(Files.readString(folder.resolve("accepted.tsv")).contains("9999"));
    }

    @Test
    void aBatchDeletesOnlyItsOwnFiles() throws IOException {
        Path batch = folder.resolve("facts.tsv.resume");
        PageIndex.open(folder.resolve("pages"), batch.resolve("scratch"), new Workers(1))
                .close();
        Files.createFile(batch.resolve("okele.lock"));
        Files.writeString(batch.resolve("model"), "of an earlier run");
        write("facts.tsv.resume/notes/a.txt");
        write("facts.tsv.resume/scratch/_notes.txt");

        run("enrich IN --out @facts.tsv --restart" + QUICK).succeeded();
        Sample.Run again = run("enrich IN --out @facts.tsv" + QUICK).succeeded();

        assertFalse(again.err().contains("Resumed"), again.err());
        try (Stream<Path> left = Files.walk(batch)) {
            assertEquals(
                    "[notes/a.txt, okele.lock, scratch/_notes.txt, scratch/okele.lock]",
                    left.filter(Files::isRegularFile)
                            .map(batch::relativize)
                            .sorted()
                            .toList()
                            .toString());
        }
    }
}
