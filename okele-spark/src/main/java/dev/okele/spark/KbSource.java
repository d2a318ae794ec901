package dev.okele.spark;

import dev.okele.core.kb.KnowledgeBase;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;

/** Opens the knowledge base on an executor, which keeps it for all its tasks. The driver never opens it. */
@FunctionalInterface
public interface KbSource extends Serializable {
    KnowledgeBase open() throws IOException;

    /** An RDF file on any file system that Hadoop reads. Every executor loads all of it into memory. */
    static KbSource file(SparkSession spark, String location) {
        ClusterStorage storage = new ClusterStorage(spark);
        String file = storage.existing(location);
        URI listed = new org.apache.hadoop.fs.Path(file).toUri();
        // Relative IRIs must not start from an executor's copy, and one machine spells a local file in Java's way.
        URI base = "file".equals(listed.getScheme()) ? Path.of(listed.getPath()).toUri() : listed;
        return () -> storage.withCopy(file, copy -> RdfKnowledgeBase.load(copy, Locale.ENGLISH, base));
    }
}
