package dev.okele.extract.pages;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/**
 * A page's bytes as they were saved.
 *
 * @param isFile whether {@code address} is only the path of a saved file, which a canonical link replaces
 * @param contentType the HTTP header, or empty
 * @param contentLanguage the same
 * @param format empty for HTML
 */
@SuppressWarnings("ArrayRecordComponent") // Passed once from reader to parser, and never compared.
record RawPage(
        String address,
        boolean isFile,
        Optional<Instant> retrieved,
        String contentType,
        String contentLanguage,
        Optional<PageFormat> format,
        byte[] bytes) {
    /** Reads a body, unless it is larger than {@link PageIndex#MAX_PAGE_BYTES}. */
    static byte[] readBody(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(PageIndex.MAX_PAGE_BYTES + 1);
        if (bytes.length > PageIndex.MAX_PAGE_BYTES) {
            throw new IOException("larger than " + (PageIndex.MAX_PAGE_BYTES >> 20) + " MB");
        }
        return bytes;
    }

    /** The same, in one piece, where a record says how long the body is. {@code size} is negative if it does not. */
    static byte[] readBody(InputStream in, long size) throws IOException {
        if (size < 0 || size > PageIndex.MAX_PAGE_BYTES) {
            return readBody(in);
        }
        byte[] bytes = new byte[(int) size];
        int read = in.readNBytes(bytes, 0, bytes.length);
        return read == bytes.length ? bytes : Arrays.copyOf(bytes, read);
    }

    boolean isOwn() {
        return OwnFiles.isOne(bytes, format.isPresent());
    }

    /** The text that a browser would make of the bytes of an HTML page. */
    HtmlBytes.Decoded decode() throws IOException {
        return HtmlBytes.read(bytes, contentType, contentLanguage);
    }
}
