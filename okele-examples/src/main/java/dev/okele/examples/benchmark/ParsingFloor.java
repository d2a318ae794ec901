package dev.okele.examples.benchmark;

import com.google.common.io.MoreFiles;
import dev.okele.core.io.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.StreamRDFLib;
import org.jsoup.Jsoup;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResponse;

/** The least that any program must do for a job: one thread parses the pages, and the knowledge base or claims, once. */
public final class ParsingFloor {
    private ParsingFloor() {}

    public static void main(String[] arguments) throws IOException {
        TimedJob job = TimedJob.of(arguments);
        List<String> inputs = switch (job.command()) {
            case "fuse" -> List.of("claims.");
            case "verify" -> List.of("candidates.", "known.", "pages");
            default -> List.of("kb.", "pages");
        };
        for (String input : inputs) {
            if (job.find(input).isPresent()) {
                try (Stream<Path> files = Files.walk(job.file(input).toRealPath())) {
                    for (Path file : files.filter(Files::isRegularFile).toList()) {
                        parse(file);
                    }
                }
            }
        }
    }

    private static void parse(Path file) throws IOException {
        String extension = InputFiles.extension(file);
        switch (extension) {
            case "warc" -> parseCrawl(file);
            case "ttl", "nt", "nq", "trig", "rdf", "owl" -> {
                try (InputStream triples = InputFiles.open(file)) {
                    RDFParser.source(triples)
                            .lang(RDFLanguages.fileExtToLang(extension))
                            .checking(false)
                            .parse(StreamRDFLib.sinkNull());
                }
            }
            case "csv", "tsv" -> {
                CSVFormat format = extension.equals("csv")
                        ? CSVFormat.DEFAULT
                        : CSVFormat.TDF.builder().setQuote(null).get();
                try (CSVParser rows = CSVParser.parse(InputFiles.open(file), StandardCharsets.UTF_8, format)) {
                    rows.forEach(row -> {});
                }
            }
            case "html", "htm", "xhtml", "" -> Jsoup.parse(file);
            // Whatever the format, its bytes must be read.
            default -> MoreFiles.asByteSource(file).copyTo(OutputStream.nullOutputStream());
        }
    }

    private static void parseCrawl(Path file) throws IOException {
        try (WarcReader warc = new WarcReader(file)) {
            for (WarcRecord record : warc) {
                if (record instanceof WarcResponse response) {
                    Jsoup.parse(response.http().bodyDecoded().stream(), null, response.target());
                }
            }
        }
    }
}
