package dev.okele.extract.markup;

import com.fasterxml.jackson.core.JsonToken;
import dev.okele.extract.field.SchemaOrg;
import dev.okele.extract.markup.LenientJson.Array;
import dev.okele.extract.markup.LenientJson.Json;
import dev.okele.extract.markup.LenientJson.Members;
import dev.okele.extract.markup.LenientJson.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the keys and strings of a JSON-LD object mean. A remote context is never fetched: schema.org's is known to set
 * the vocabulary, and any other is passed over.
 */
final class JsonLdContext {
    /** How many terms may be defined one by another. */
    private static final int MAX_INDIRECTION = 8;

    /** A term's definition; each part is empty where it says nothing. */
    record Term(String id, String type, String container, boolean isReverse) {
        static final Term UNDEFINED = new Term("", "", "", false);

        static Term of(String id) {
            return new Term(id, "", "", false);
        }
    }

    private final @Nullable JsonLdContext outer;
    private final Map<String, Term> terms = new HashMap<>();
    private String base;
    private String vocabulary = "";
    private String language = "";

    JsonLdContext(String base) {
        this.outer = null;
        this.base = base;
    }

    private JsonLdContext(JsonLdContext outer) {
        this.outer = outer;
        this.base = outer.base;
        this.vocabulary = outer.vocabulary;
        this.language = outer.language;
    }

    /** This context under the value of an {@code @context} key. */
    JsonLdContext with(Json definition, ItemGraph graph) {
        JsonLdContext inner = new JsonLdContext(this);
        for (Json part : definition instanceof Array array ? array.elements() : List.of(definition)) {
            if (part instanceof Members local) {
                for (Map.Entry<String, Json> entry : local.entries()) {
                    inner.define(entry.getKey(), entry.getValue());
                    graph.spend(inner.base.length() + inner.vocabulary.length());
                }
            } else if (part instanceof Scalar scalar && scalar.token() == JsonToken.VALUE_NULL) {
                inner = new JsonLdContext(base);
            } else if (SchemaOrg.canonical(string(part).strip()).startsWith(SchemaOrg.BASE)) {
                inner.vocabulary = SchemaOrg.BASE;
                inner.terms.put("schema", Term.of(SchemaOrg.BASE));
                inner.terms.put("id", Term.of("@id"));
                inner.terms.put("type", Term.of("@type"));
            }
        }
        return inner;
    }

    private void define(String key, Json value) {
        switch (key) {
            case "@base" -> base = Iris.resolve(base, string(value));
            case "@language" -> language = string(value);
            case "@vocab" ->
                vocabulary = SchemaOrg.canonical(string(value)).equals(SchemaOrg.BASE)
                                && !string(value).endsWith("/")
                        ? SchemaOrg.BASE
                        : string(value);
            default -> {
                if (value instanceof Members parts) {
                    String reverse = part(parts, "@reverse");
                    String id = reverse.isEmpty() ? part(parts, "@id") : reverse;
                    terms.put(key, new Term(id, part(parts, "@type"), part(parts, "@container"), !reverse.isEmpty()));
                } else {
                    // Any unknown keyword is ignored, as a term that is defined as null must be.
                    terms.put(key, Term.of(string(value).isEmpty() ? "@null" : string(value)));
                }
            }
        }
    }

    Term term(String key) {
        for (JsonLdContext context = this; context != null; context = context.outer) {
            Term term = context.terms.get(key);
            if (term != null) {
                return term;
            }
        }
        return Term.UNDEFINED;
    }

    String language() {
        return language;
    }

    /** The keyword or IRI that a key or type stands for; the bare name if there is no vocabulary. */
    String expand(String name) {
        return expand(name, MAX_INDIRECTION);
    }

    /** The IRI or blank node label that an {@code @id} stands for. */
    String expandId(String id) {
        return id.startsWith("_:") ? id : prefixed(id, MAX_INDIRECTION).orElseGet(() -> Iris.resolve(base, id));
    }

    private String expand(String name, int depth) {
        if (name.startsWith("@") || depth == 0) {
            return name;
        }
        String defined = term(name).id();
        if (!defined.isEmpty() && !defined.equals(name)) {
            return expand(defined, depth - 1);
        }
        return prefixed(name, depth).orElseGet(() -> name.contains(":") ? name : vocabulary + name);
    }

    private Optional<String> prefixed(String name, int depth) {
        int colon = name.indexOf(':');
        String prefix = colon <= 0 || name.startsWith("//", colon + 1)
                ? ""
                : term(name.substring(0, colon)).id();
        return prefix.isEmpty() ? Optional.empty() : Optional.of(expand(prefix, depth - 1) + name.substring(colon + 1));
    }

    private static String part(Members definition, String key) {
        return definition.get(key).map(JsonLdContext::string).orElse("");
    }

    /** The text of a JSON string; empty for any other value. */
    static String string(Json value) {
        return value instanceof Scalar scalar && scalar.token() == JsonToken.VALUE_STRING ? scalar.text() : "";
    }
}
