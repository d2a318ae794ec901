package dev.okele.graph.rdf;

import static com.google.common.base.Preconditions.checkArgument;

import dev.okele.core.kb.Datatypes;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.engine.binding.Binding;

/** Escapes terms for SPARQL queries, and reads them from results. */
final class Sparql {
    private static final Pattern IRI = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:[^\\x00-\\x20<>\"{}|^`\\\\]*");
    private static final Pattern LANGUAGE = Pattern.compile("[a-zA-Z]+(?:-[a-zA-Z0-9]+)*");
    private static final Pattern SPECIAL = Pattern.compile("\\\\[uU]?|[\"\\n\\r]");

    private Sparql() {}

    /** Whether a query can name this id. */
    static boolean isIri(String id) {
        return IRI.matcher(id).matches();
    }

    static boolean isLanguage(String tag) {
        return LANGUAGE.matcher(tag).matches();
    }

    static String iri(String id) {
        checkArgument(isIri(id), "not an IRI: %s", id);
        return "<" + id + ">";
    }

    static String text(String text, String language) {
        checkArgument(language.isEmpty() || isLanguage(language), "not a language tag: %s", language);
        String escaped = SPECIAL.matcher(text).replaceAll(special -> Matcher.quoteReplacement(escape(special.group())));
        return "\"" + escaped + "\"" + (language.isEmpty() ? "" : "@" + language);
    }

    static String term(Node node) {
        if (node.isURI()) {
            return iri(node.getURI());
        }
        String text = text(node.getLiteralLexicalForm(), node.getLiteralLanguage());
        boolean plain = !node.getLiteralLanguage().isEmpty()
                || node.getLiteralDatatypeURI().equals(Datatypes.STRING);
        return plain ? text : text + "^^" + iri(node.getLiteralDatatypeURI());
    }

    /** The IRIs, for {@code IN (...)}. */
    static String list(Collection<String> iris) {
        return iris.stream().map(Sparql::iri).collect(Collectors.joining(", ", "(", ")"));
    }

    static String values(String variable, Collection<String> iris) {
        return iris.stream().map(Sparql::iri).collect(Collectors.joining(" ", "VALUES ?" + variable + " { ", " } "));
    }

    /** Each branch gets the values itself, since not every engine carries them into a union. */
    static String union(String values, String... branches) {
        return Stream.of(branches).map(branch -> "{ " + values + branch + " }").collect(Collectors.joining(" UNION "));
    }

    /** A variable's IRI or text; empty if it is unbound or a blank node. */
    static String get(Binding row, String variable) {
        Node node = row.get(variable);
        if (node == null || !(node.isURI() || node.isLiteral())) {
            return "";
        }
        return node.isURI() ? node.getURI() : node.getLiteralLexicalForm();
    }

    /** SPARQL 1.1 expands code point escapes before it parses, so a backslash must not stand before a plain u. */
    private static String escape(String special) {
        return switch (special) {
            case "\n" -> "\\n";
            case "\r" -> "\\r";
            case "\"", "\\" -> "\\" + special;
            default -> "\\\\" + "\\" + "u00" + Integer.toHexString(special.charAt(1));
        };
    }
}
