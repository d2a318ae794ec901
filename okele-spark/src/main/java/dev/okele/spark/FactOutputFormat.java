package dev.okele.spark;

import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.FactWriter;
import dev.okele.core.io.InputFiles;
import dev.okele.curation.FactFormats;
import dev.okele.graph.rdf.QuickStatements;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes each partition with the {@link FactWriter} that the output folder's extension picks. Hadoop's committer keeps
 * the part of a task that failed out of the folder. It is public only so that Hadoop can make one.
 */
public final class FactOutputFormat extends FileOutputFormat<String, Enrichment> {

    @Override
    public RecordWriter<String, Enrichment> getRecordWriter(TaskAttemptContext task) throws IOException {
        String folder = getOutputPath(task).getName().toLowerCase(Locale.ROOT);
        String format = InputFiles.extension(new File(folder).toPath());
        boolean isPacked = folder.endsWith(".gz");
        Path file = getDefaultWorkFile(task, "." + format + (isPacked ? ".gz" : ""));
        OutputStream raw = file.getFileSystem(task.getConfiguration()).create(file, false);
        OutputStream out = new BufferedOutputStream(isPacked ? new GZIPOutputStream(raw) : raw);
        FactWriter writer = FactFormats.writer(format, out);
        return new RecordWriter<>() {
            @Override
            public void write(String unused, Enrichment result) {
                writer.write(result);
            }

            @Override
            public void close(TaskAttemptContext unused) throws IOException {
                try (out) {
                    writer.finish();
                }
                if (writer instanceof QuickStatements statements
                        && !statements.withheld().isEmpty()) {
                    try (OutputStream rest = file.getFileSystem(task.getConfiguration())
                            .create(getDefaultWorkFile(task, ".withheld.csv"), false)) {
                        FactFormats.writeWithheld(statements.withheld(), rest);
                    }
                }
            }
        };
    }
}
