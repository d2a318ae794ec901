package dev.okele.extract.pages;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.store.Directory;

/**
 * Lets only some of the threads add pages at a time. Each that does makes a segment of its own, and every word is written
 * and searched for once in each segment.
 */
final class FewSegmentsWriter extends IndexWriter {
    /** Adding a page takes less than one part in so many of its time; the rest is parsing. */
    private static final int THREADS_PER_SEGMENT = 4;

    private final Semaphore turns;

    FewSegmentsWriter(Directory directory, IndexWriterConfig config, int threads) throws IOException {
        super(directory, config);
        turns = new Semaphore(1 + (threads - 1) / THREADS_PER_SEGMENT);
    }

    @Override
    public long addDocument(Iterable<? extends IndexableField> fields) throws IOException {
        turns.acquireUninterruptibly();
        try {
            return super.addDocument(fields);
        } finally {
            turns.release();
        }
    }
}
