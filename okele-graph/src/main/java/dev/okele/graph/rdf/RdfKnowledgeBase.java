package dev.okele.graph.rdf;

import com.google.common.collect.ImmutableSortedMap;
import dev.okele.core.InputException;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.riot.system.StreamRDFOps;

/**
 * A knowledge base that was read from an RDF file into memory. It is immutable and thread-safe.
 *
 * <p>Every IRI that is the subject of a statement is an entity, unless it is a class, a property or an ontology. Names,
 * types and housekeeping such as comments and {@code owl:sameAs} are not facts. Graph names are ignored. Loading reads
 * nothing but the file: no JSON-LD context, no XML entity and no imported ontology.
 */
public final class RdfKnowledgeBase implements KnowledgeBase {
    private final KnowledgeBase content;
    private final Map<String, String> prefixes;

    private final Map<String, Entity> classes;
    private final PageLinks links;

    private RdfKnowledgeBase(StatementCollector statements) {
        content = statements.toKnowledgeBase();
        prefixes = ImmutableSortedMap.copyOf(statements.prefixes());
        classes = statements.classes();
        links = statements.links();
    }

    /** As {@link #load(Path, Locale)}, with labels in English. */
    public static RdfKnowledgeBase load(Path file) {
        return load(file, Locale.ENGLISH);
    }

    /**
     * Reads Turtle, TriG, N-Triples, N-Quads, RDF/XML or JSON-LD, gzipped or not; the extension tells which. Bad IRIs
     * and literals are kept as they stand, and logged as warnings.
     *
     * @param language of the labels. Names in other languages become {@linkplain Entity#translations translations}
     * @throws InputException if the file is missing, cut off or malformed
     */
    public static RdfKnowledgeBase load(Path file, Locale language) {
        return load(file, language, file.toAbsolutePath().toUri());
    }

    /** As {@link #load(Path, Locale)}, for a copy of a file: relative IRIs start from {@code base}, unless it declares one. */
    public static RdfKnowledgeBase load(Path file, Locale language, URI base) {
        RdfErrorHandler faults = new RdfErrorHandler(file.toString());
        StatementCollector statements = new StatementCollector(new LanguagePreference(language), faults);
        RdfFile.parse(file, base, statements, faults);
        faults.log();
        return new RdfKnowledgeBase(statements);
    }

    /** A copy of an application's model as it is now, read as a file is. {@link SparqlKnowledgeBase} reads one in place. */
    public static RdfKnowledgeBase of(Model model, Locale language) {
        RdfErrorHandler faults = new RdfErrorHandler("the model");
        StatementCollector statements = new StatementCollector(new LanguagePreference(language), faults);
        Runnable copy = () -> StreamRDFOps.graphToStream(model.getGraph(), statements);
        // A model from a TDB2 store can be read only in a transaction, and one in memory has none.
        if (model.supportsTransactions()) {
            model.executeInTxn(copy);
        } else {
            copy.run();
        }
        faults.log();
        return new RdfKnowledgeBase(statements);
    }

    /** The namespaces that the file declares, by prefix. */
    public Map<String, String> prefixes() {
        return prefixes;
    }

    @Override
    public Optional<Entity> find(String id) {
        return content.find(id);
    }

    @Override
    public Stream<Entity> entities() {
        return content.entities();
    }

    @Override
    public List<Entity> named(String name) {
        return content.named(name);
    }

    @Override
    public Optional<String> label(String id) {
        return content.label(id)
                .or(() -> Optional.ofNullable(classes.get(id)).map(Entity::label))
                .or(() -> declarations().stream()
                        .filter(property -> property.id().equals(id))
                        .flatMap(property -> property.names().stream())
                        .findFirst());
    }

    @Override
    public List<String> classNames(String type, String language) {
        return Optional.ofNullable(classes.get(type))
                .map(named -> named.names(language))
                .orElseGet(() -> List.of(className(type)));
    }

    @Override
    public Collection<Declaration> declarations() {
        return content.declarations();
    }

    @Override
    public Set<String> superclasses(String type) {
        return content.superclasses(type);
    }

    @Override
    public List<String> links(Entity entity) {
        return links.of(entity);
    }
}
