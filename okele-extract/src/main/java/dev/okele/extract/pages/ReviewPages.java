package dev.okele.extract.pages;

import dev.okele.core.io.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells the library's own review pages, which would vouch for the facts that they list, by how all of them open. */
final class ReviewPages {
    private static final int HEAD_BYTES = 2048;
    private static final String POLICY = "content=\"default-src 'none'; base-uri 'none'; form-action 'none';";
    private static final String TITLE = "<title>OKELE review</title>";

    private ReviewPages() {}

    static boolean isOne(byte[] page) {
        String head = new String(page, 0, Math.min(page.length, HEAD_BYTES), StandardCharsets.ISO_8859_1);
        return head.contains(TITLE) && head.contains(POLICY);
    }

    /** Leaves the stream, which must support marks, where it was. */
    static boolean isOne(InputStream page) throws IOException {
        page.mark(HEAD_BYTES);
        byte[] head = page.readNBytes(HEAD_BYTES);
        page.reset();
        return isOne(head);
    }

    /** A pipe can be read only once, and is taken for none. */
    static boolean isOne(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = InputFiles.open(file)) {
            return isOne(in);
        } catch (IOException unreadable) {
            return false;
        }
    }
}
