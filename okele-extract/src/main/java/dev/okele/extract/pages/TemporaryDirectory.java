package dev.okele.extract.pages;

import dev.okele.core.io.TemporaryFolder;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Lucene's files in a {@link TemporaryFolder}, which is told of each before it is made, and is closed with this. */
final class TemporaryDirectory extends FilterDirectory {
    private final TemporaryFolder folder;
    private final AtomicLong temporaryFiles = new AtomicLong();
    private @Nullable SourceFile sourceFile;

    TemporaryDirectory(TemporaryFolder folder) throws IOException {
        super(FSDirectory.open(folder.path()));
        this.folder = folder;
        folder.resolve(IndexWriter.WRITE_LOCK_NAME);
    }

    /** Makes one beside Lucene's files, which is closed with this. A failure closes this at once. */
    SourceFile createSourceFile() throws IOException {
        try {
            sourceFile = new SourceFile(folder.resolve("sources"));
            return sourceFile;
        } catch (IOException failure) {
            IOUtils.closeWhileHandlingException(this);
            throw failure;
        }
    }

    @Override
    public IndexOutput createOutput(String name, IOContext context) throws IOException {
        folder.resolve(name);
        return in.createOutput(name, context);
    }

    @Override
    public IndexOutput createTempOutput(String prefix, String suffix, IOContext context) throws IOException {
        return createOutput(getTempFileName(prefix, suffix, temporaryFiles.getAndIncrement()), context);
    }

    @Override
    public void rename(String source, String target) throws IOException {
        folder.resolve(target);
        in.rename(source, target);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(sourceFile, in, folder);
    }
}
