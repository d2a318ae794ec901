package dev.okele.extract.markup;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.regex.Pattern;

/** Resolving and taking apart IRIs, as forgivingly as pages need. */
final class Iris {

    static final String XSD = "http://www.w3.org/2001/XMLSchema#";
    static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+:");
    private static final CharMatcher SEPARATORS = CharMatcher.anyOf("/#:");
    private static final Splitter TOKENS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

    private Iris() {}

    static boolean isAbsolute(String reference) {
        return reference.indexOf(':') > 0 && SCHEME.matcher(reference).lookingAt();
    }

    /** The reference against the base; or as it stands, if one of them is no address. */
    static String resolve(String base, String reference) {
        String relative = reference.strip();
        if (isAbsolute(relative)) {
            return relative;
        }
        if (relative.isEmpty() || relative.startsWith("#")) {
            return withoutFragment(base) + relative;
        }
        String path = before('?', withoutFragment(base));
        if (relative.startsWith("?")) {
            return path + relative;
        }
        try {
            return new URI(path).resolve(new URI(relative.replace(" ", "%20"))).toString();
        } catch (URISyntaxException notAnAddress) {
            return relative;
        }
    }

    /** "director" for {@code http://schema.org/director}. */
    static String localName(String iri) {
        String trimmed = SEPARATORS.trimTrailingFrom(iri);
        return trimmed.substring(SEPARATORS.lastIndexIn(trimmed) + 1);
    }

    static String withoutFragment(String iri) {
        return before('#', iri);
    }

    static List<String> tokens(String attribute) {
        return attribute.isEmpty() ? List.of() : TOKENS.splitToList(attribute);
    }

    private static String before(char mark, String text) {
        int at = text.indexOf(mark);
        return at < 0 ? text : text.substring(0, at);
    }
}
