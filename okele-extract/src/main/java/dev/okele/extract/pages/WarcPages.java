package dev.okele.extract.pages;

import com.google.common.collect.AbstractIterator;
import com.google.common.primitives.Longs;
import dev.okele.core.InputException;
import dev.okele.core.io.InputFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.MessageHeaders;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResource;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcRevisit;
import org.netpreserve.jwarc.WarcTargetRecord;

/** The pages of one WARC file. Error pages, redirects and media that no parser reads are passed over, and so is all that a cache holds besides pages. */
final class WarcPages extends AbstractIterator<RawPage> implements Closeable {
    /** The header by which a cache of live pages says what a record was fetched as. */
    private static final String CACHE_KEY = "Okele-Key";

    /** Crawlers keep their logs and notes under addresses of other schemes. */
    private static final Pattern FETCHED = Pattern.compile("(?i)(?:https?|ftps?|file):");

    private final Path file;
    private final UnreadFiles.Tally passedOver;
    private final WarcReader reader;
    private final Consumer<SkippedPage> skipped;
    private final Revisits revisits;
    private final Deque<RawPage> found = new ArrayDeque<>();
    private Optional<WarcRecord> next = Optional.empty();
    private long records;

    /**
     * Opens the file.
     *
     * @throws InputException if it cannot be opened
     */
    WarcPages(Path file, Revisits revisits, Consumer<SkippedPage> skipped, UnreadFiles.Tally passedOver) {
        this.passedOver = passedOver;
        this.revisits = revisits;
        this.file = file;
        this.skipped = skipped;
        try {
            // Unpacked here, since jwarc does not check gzip's checksums.
            reader = new WarcReader(InputFiles.open(file));
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    @Override
    protected @Nullable RawPage computeNext() {
        if (records == 0) {
            next = nextRecord();
        }
        while (found.isEmpty() && next.isPresent()) {
            if (next.get() instanceof WarcTargetRecord record && record.target() != null) {
                try {
                    read(record);
                } catch (IOException | RuntimeException failure) {
                    skipped.accept(new SkippedPage(record.target(), cause(failure)));
                }
            }
            // A record's checksum is met only on the way to the next.
            next = nextRecord();
        }
        return found.isEmpty() ? endOfData() : found.remove();
    }

    private void read(WarcTargetRecord record) throws IOException {
        if (revisits.isSecondPass()) {
            found.addAll(revisits.copiesOf(record, this::page));
        } else if (record instanceof WarcRevisit revisit) {
            revisits.add(revisit);
        } else {
            Optional.ofNullable(page(record)).ifPresent(found::add);
        }
    }

    private Optional<WarcRecord> nextRecord() {
        try {
            Optional<WarcRecord> record = reader.next();
            records++;
            return record;
        } catch (IOException | RuntimeException failure) {
            if (records == 0) {
                throw new InputException(file + ": not a WARC file, nor a folder of pages", failure);
            }
            if (failure instanceof ZipException) {
                found.forEach(page -> skipped.accept(new SkippedPage(page.address(), "it may be damaged")));
                found.clear();
            }
            skipped.accept(new SkippedPage(file + ", after record " + records, cause(failure)));
            return Optional.empty();
        }
    }

    private @Nullable RawPage page(WarcTargetRecord record) throws IOException {
        if (record instanceof WarcResource) {
            String type = record.headers().first("Content-Type").orElse("");
            boolean mayBePage = !type.isEmpty()
                    && (HtmlBytes.mayBeHtml(type)
                            || FETCHED.matcher(record.target()).lookingAt());
            return mayBePage && isPage(record, type)
                    ? page(record, type, "", RawPage.readBody(record.body().stream()))
                    : null;
        }
        if (record instanceof WarcResponse response
                && record.target().regionMatches(true, 0, "http", 0, 4)
                && record.headers()
                        .first(CACHE_KEY)
                        .map(key -> key.startsWith("PAGE "))
                        .orElse(true)) {
            HttpResponse http = response.http();
            String type = http.headers().first("Content-Type").orElse("");
            return http.status() == 200 && isPage(record, type)
                    ? page(
                            record,
                            type,
                            http.headers().first("Content-Language").orElse(""),
                            body(http))
                    : null;
        }
        return null;
    }

    /**
     * Counts the record if it is none.
     *
     * @throws IOException if it is one that the crawler cut short, since half a page may end in half a number
     */
    private boolean isPage(WarcTargetRecord record, String type) throws IOException {
        boolean isPage = PageFormat.isPage(type, record.target());
        if (isPage && record.headers().first("WARC-Truncated").isPresent()) {
            throw new IOException("the crawler cut it short");
        }
        if (!isPage && !revisits.isSecondPass() && !PageFormat.isRobotsFile(record.target())) {
            passedOver.add(PageFormat.mediaType(type), UnreadFiles.NO_PARSER, record.target());
        }
        return isPage;
    }

    private static byte[] body(HttpResponse http) throws IOException {
        MessageHeaders headers = http.headers();
        if (headers.contains("Content-Encoding", "deflate")) {
            // jwarc expects it without the zlib wrapper that HTTP specifies.
            return RawPage.readBody(new InflaterInputStream(http.body().stream()));
        }
        if (headers.first("Transfer-Encoding").isPresent()
                || headers.first("Content-Encoding").isPresent()) {
            return RawPage.readBody(http.bodyDecoded().stream());
        }
        // A crawler stores what it got before a connection broke, and need not say so.
        byte[] bytes = RawPage.readBody(http.body().stream(), http.body().size());
        if (bytes.length < headers.first("Content-Length").map(Longs::tryParse).orElse(0L)) {
            throw new IOException("shorter than its Content-Length");
        }
        return bytes;
    }

    private static RawPage page(WarcTargetRecord record, String type, String language, byte[] body) {

        return new RawPage(
                record.target(),
                false,
                Optional.of(record.date()),
                type,
                language,
                PageFormat.of(type, record.target()),
                body);
    }

    private static String cause(Exception failure) {
        return failure instanceof EOFException || failure.getMessage() == null
                ? "cut off or damaged"
                : failure.getMessage();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
