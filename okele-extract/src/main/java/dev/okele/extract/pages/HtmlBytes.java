package dev.okele.extract.pages;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import dev.okele.extract.parse.outline.Outline;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.html.charsetdetector.StandardHtmlEncodingDetector;
import org.apache.tika.parser.txt.Icu4jEncodingDetector;

/** Tells and decodes HTML as a browser would. */
public final class HtmlBytes {
    /** A short page in ASCII can score higher in these. No browser guesses them, and UTF-16 has its byte order mark. */
    private static final List<String> NEVER_GUESSED =
            List.of("IBM420", "IBM424", "IBM500", "UTF-16BE", "UTF-16LE", "UTF-32BE", "UTF-32LE");

    /** A parsed tag takes a hundred times the memory of its text. */
    private static final int MAX_TAGS = 500_000;

    /** A list of languages says nothing of one page. */
    private static final Pattern ONE_TAG = Pattern.compile("[A-Za-z]{2,3}[-\\w]{0,30}");

    /** What most servers send. */
    private static final Set<String> IN_UTF_8 = Set.of("text/html; charset=utf-8", "text/html;charset=utf-8");

    private HtmlBytes() {}

    /** A page's text, and bytes that give it in UTF-8. */
    record Decoded(String html, Supplier<byte[]> inUtf8) {}

    /** Whether an HTTP content type says HTML, or is empty. */
    public static boolean mayBeHtml(String contentType) {
        return contentType.isEmpty() || contentType.toLowerCase(Locale.ROOT).contains("html");
    }

    /**
     * The text of a page.
     *
     * @param contentType the HTTP header, or empty
     * @throws IOException if it is no text, or has too many tags to parse
     */
    public static String decode(byte[] bytes, String contentType) throws IOException {
        return decode(bytes, contentType, "");
    }

    private static Charset charsetOf(byte[] bytes, String contentType) throws IOException {
        // Only a byte order mark outranks the header.
        if (IN_UTF_8.contains(Ascii.toLowerCase(contentType)) && bytes.length > 0 && bytes[0] >= 0) {
            return StandardCharsets.UTF_8;
        }
        Metadata headers = new Metadata();
        if (!contentType.isEmpty()) {
            headers.set(HttpHeaders.CONTENT_TYPE, contentType);
        }
        Charset declared = new StandardHtmlEncodingDetector().detect(new ByteArrayInputStream(bytes), headers);
        return declared != null ? declared : isPlainAscii(bytes) ? StandardCharsets.UTF_8 : guess(bytes, headers);
    }

    /** Control characters may switch to another character set, or show that it is no text. */
    private static boolean isPlainAscii(byte[] bytes) {
        for (byte each : bytes) {
            if (each < ' ' && (each < '\t' || each > '\r')) {
                return false;
            }
        }
        return bytes.length > 0;
    }

    private static Charset guess(byte[] bytes, Metadata headers) throws IOException {
        Icu4jEncodingDetector byContent = new Icu4jEncodingDetector();
        byContent.setIgnoreCharsets(NEVER_GUESSED);
        byContent.setMarkLimit(bytes.length + 1);
        try (AutoDetectReader reader = new AutoDetectReader(new ByteArrayInputStream(bytes), headers, byContent)) {
            return reader.getCharset();
        } catch (TikaException failure) {
            throw new IOException("not text in any known encoding", failure);
        }
    }

    /**
     * As {@link #decode(byte[], String)}, keeping the language that the server declared. A parser adds the attributes of a second
     * {@code html} tag to the first, so the document gains no element.
     *
     * @param contentLanguage the HTTP header, or empty
     */
    public static String decode(byte[] bytes, String contentType, String contentLanguage) throws IOException {
        return read(bytes, contentType, contentLanguage).html();
    }

    static Decoded read(byte[] bytes, String contentType, String contentLanguage) throws IOException {
        Charset charset = charsetOf(bytes, contentType);
        String all = new String(bytes, charset);
        String html = CharMatcher.is('\ufeff').trimLeadingFrom(all);
        if (html.length() > MAX_TAGS && hasTooManyTags(html)) {
            throw new IOException("more than " + MAX_TAGS + " tags");
        }
        String served = ONE_TAG.matcher(contentLanguage).matches()
                ? "<html " + Outline.SERVED_LANGUAGE + "=" + contentLanguage + ">"
                : "";
        String whole = html.concat(served);
        if (!charset.equals(StandardCharsets.UTF_8) || html.length() < all.length()) {
            return new Decoded(whole, () -> whole.getBytes(StandardCharsets.UTF_8));
        }
        return new Decoded(
                whole, () -> served.isEmpty() ? bytes : Bytes.concat(bytes, served.getBytes(StandardCharsets.UTF_8)));
    }

    private static boolean hasTooManyTags(String html) {
        int tags = 0;
        for (int at = html.indexOf('<'); at >= 0; at = html.indexOf('<', at + 1)) {
            tags += html.startsWith("/", at + 1) ? 0 : 1;
        }
        return tags > MAX_TAGS;
    }
}
