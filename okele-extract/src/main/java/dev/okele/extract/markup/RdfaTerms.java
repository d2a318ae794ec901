package dev.okele.extract.markup;

import com.google.common.base.Ascii;
import dev.okele.extract.field.SchemaOrg;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** The vocabulary, prefixes and language that hold at an element, by which its RDFa attributes are read. */
final class RdfaTerms {
    static final String RDFA = "http://www.w3.org/ns/rdfa#";
    private static final String XHTML = "http://www.w3.org/1999/xhtml/vocab#";

    /** The prefixes of RDFa's initial context that describe things, which a page may use undeclared. */
    private static final Map<String, String> USUAL_PREFIXES = Map.ofEntries(
            Map.entry("", XHTML),
            Map.entry("cc", "http://creativecommons.org/ns#"),
            Map.entry("dc", "http://purl.org/dc/terms/"),
            Map.entry("dc11", "http://purl.org/dc/elements/1.1/"),
            Map.entry("dcterms", "http://purl.org/dc/terms/"),
            Map.entry("foaf", "http://xmlns.com/foaf/0.1/"),
            Map.entry("gr", "http://purl.org/goodrelations/v1#"),
            Map.entry("og", "http://ogp.me/ns#"),
            Map.entry("owl", "http://www.w3.org/2002/07/owl#"),
            Map.entry("rdf", Iris.RDF),
            Map.entry("rdfa", RDFA),
            Map.entry("rdfs", "http://www.w3.org/2000/01/rdf-schema#"),
            Map.entry("schema", SchemaOrg.BASE),
            Map.entry("sioc", "http://rdfs.org/sioc/ns#"),
            Map.entry("skos", "http://www.w3.org/2004/02/skos/core#"),
            Map.entry("v", "http://rdf.data-vocabulary.org/#"),
            Map.entry("vcard", "http://www.w3.org/2006/vcard/ns#"),
            Map.entry("xhv", XHTML),
            Map.entry("xsd", Iris.XSD));

    private static final Map<String, String> USUAL_TERMS = Map.of(
            "license", XHTML + "license",
            "role", XHTML + "role",
            "describedby", "http://www.w3.org/2007/05/powder-s#describedby");

    static final RdfaTerms INITIAL = new RdfaTerms(USUAL_PREFIXES, "", "");

    private final Map<String, String> prefixes;
    private final String vocabulary;
    private final String language;

    private RdfaTerms(Map<String, String> prefixes, String vocabulary, String language) {
        this.prefixes = prefixes;
        this.vocabulary = vocabulary;
        this.language = language;
    }

    /** These terms with what the element declares. */
    RdfaTerms at(Element element, String base, ItemGraph graph) {
        Map<String, String> declared = new HashMap<>();
        for (Attribute attribute : element.attributes()) {
            if (attribute.getKey().startsWith("xmlns:")) {
                declared.put(attribute.getKey().substring("xmlns:".length()), attribute.getValue());
            }
        }
        for (Iterator<String> tokens = Iris.tokens(element.attr("prefix")).iterator(); tokens.hasNext(); ) {
            String prefix = tokens.next();
            if (prefix.endsWith(":") && tokens.hasNext()) {
                declared.put(Ascii.toLowerCase(prefix.substring(0, prefix.length() - 1)), tokens.next());
            }
        }
        if (!declared.isEmpty()) {
            graph.spend(10 * prefixes.size());
            prefixes.forEach(declared::putIfAbsent);
        }
        String ownVocabulary = element.attr("vocab").isBlank() ? "" : Iris.resolve(base, element.attr("vocab"));
        graph.spend(ownVocabulary.length());
        String languageKey = element.hasAttr("xml:lang") ? "xml:lang" : "lang";
        return new RdfaTerms(
                declared.isEmpty() ? prefixes : declared,
                element.hasAttr("vocab") ? ownVocabulary : vocabulary,
                element.hasAttr(languageKey) ? element.attr(languageKey) : language);
    }

    String language() {
        return language;
    }

    /** The IRI that a term, prefixed name or IRI stands for, if any. */
    Optional<String> expand(String name) {
        if (name.contains(":")) {
            return name.startsWith("_:")
                    ? Optional.empty()
                    : prefixed(name).or(() -> Optional.of(name).filter(Iris::isAbsolute));
        }
        if (vocabulary.isEmpty()) {
            return Optional.ofNullable(USUAL_TERMS.get(Ascii.toLowerCase(name)));
        }
        // Pages often leave the slash off schema.org's address.
        boolean lacksSlash =
                !vocabulary.endsWith("/") && SchemaOrg.canonical(vocabulary).equals(SchemaOrg.BASE);
        return Optional.of(vocabulary + (lacksSlash ? "/" : "") + name);
    }

    /** The IRI or blank node label that an {@code about} or {@code resource} stands for, if any. */
    Optional<String> resource(String written, String base) {
        String name = written.strip();
        boolean isSafe = name.startsWith("[") && name.endsWith("]");
        String bare = isSafe ? name.substring(1, name.length() - 1) : name;
        if (bare.startsWith("_:")) {
            return Optional.of(bare);
        }
        return isSafe ? prefixed(bare) : prefixed(bare).or(() -> Optional.of(Iris.resolve(base, bare)));
    }

    private Optional<String> prefixed(String name) {
        int colon = name.indexOf(':');
        return colon < 0 || name.startsWith("//", colon + 1)
                ? Optional.empty()
                : Optional.ofNullable(prefixes.get(Ascii.toLowerCase(name.substring(0, colon))))
                        .map(namespace -> namespace + name.substring(colon + 1));
    }
}
