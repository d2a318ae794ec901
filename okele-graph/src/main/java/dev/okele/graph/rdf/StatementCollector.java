package dev.okele.graph.rdf;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;

/** Sorts a stream of statements by subject, and then makes entities, classes and properties of them. */
final class StatementCollector extends StreamRDFBase {
    static final Comparator<Value> VALUE_ORDER =
            Comparator.comparing(Value::kind).thenComparing(Value::lexical).thenComparing(Value::label);

    private final LanguagePreference language;
    private final RdfErrorHandler faults;
    private final LiteralParser literals = new LiteralParser();
    private final Map<String, RdfResource> resources = new HashMap<>();
    private final Map<String, RdfResource.Predicate> predicates = new HashMap<>();
    private final Map<String, String> prefixes = new HashMap<>();
    private final PageLinks links = new PageLinks();

    StatementCollector(LanguagePreference language, RdfErrorHandler faults) {
        this.language = language;
        this.faults = faults;
    }

    @Override
    public void prefix(String prefix, String iri) {
        prefixes.put(prefix, iri);
    }

    @Override
    public void quad(Quad quad) {
        triple(quad.asTriple());
    }

    @Override
    public void triple(Triple triple) {
        Node object = triple.getObject();
        if (!isResource(triple.getSubject())
                || Provenance.isNode(triple.getSubject())
                || !(isResource(object) || object.isLiteral())) {
            return;
        }
        links.add(triple);
        RdfResource subject = resource(triple.getSubject());
        subject.isSubject = true;
        RdfResource.Predicate predicate = predicate(triple.getPredicate().getURI());
        switch (predicate.role()) {
            case HOUSEKEEPING -> {}
            case LABEL, ALIAS, DESCRIPTION -> addWording(subject, predicate, object);
            default -> {
                if (object.isLiteral()) {
                    addLiteral(subject, predicate, object);
                } else {
                    addLink(subject, predicate, resource(object));
                }
            }
        }
    }

    RdfResource.Predicate predicate(String id) {
        return predicates.computeIfAbsent(id, RdfResource.Predicate::new);
    }

    Map<String, String> prefixes() {
        return prefixes;
    }

    PageLinks links() {
        return links;
    }

    /** A class or property as an entity that has only names; empty if it has none. */
    Optional<Entity> term(String id) {
        return Optional.ofNullable(resources.get(id)).flatMap(StatementCollector::asTerm);
    }

    /** By id, the {@linkplain #term classes} that have a name. */
    Map<String, Entity> classes() {
        return resources.values().stream()
                .filter(resource -> resource.isUsedAsClass)
                .flatMap(resource -> asTerm(resource).stream())
                .collect(ImmutableMap.toImmutableMap(Entity::id, type -> type));
    }

    private static Optional<Entity> asTerm(RdfResource resource) {
        List<String> names = resource.names();
        return names.stream()
                .findFirst()
                .map(label -> new Entity(resource.id, label, names, Set.of(), Map.of(), resource.translations()));
    }

    /** By id, the languages of the labels that have one. */
    Map<String, String> labelLanguages() {
        Map<String, String> codes = new HashMap<>();
        resources.forEach((id, resource) -> {
            String code = resource.language();
            if (!code.isEmpty()) {
                codes.put(id, code);
            }
        });
        return codes;
    }

    KnowledgeBase toKnowledgeBase() {
        MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder();
        Map<String, Declaration> declared = DeclarationCollector.of(resources, predicates, literals);
        declared.values().forEach(kb::declare);
        for (RdfResource resource : resources.values()) {
            if (!resource.isSubject || resource.isBlank()) {
                continue;
            }
            resource.iris(PredicateRole.SUPERCLASS).stream()
                    .filter(superclass -> !PredicateRole.isBuiltIn(superclass))
                    .sorted()
                    .forEach(superclass -> kb.subclass(resource.id, superclass));
            if (!declared.containsKey(resource.id) && !predicates.containsKey(resource.id) && isEntity(resource)) {
                kb.add(toEntity(resource, declared));
            }
        }
        return kb.build();
    }

    private static boolean isResource(Node node) {
        return node.isBlank() || (node.isURI() && !node.getURI().isBlank());
    }

    private RdfResource resource(Node node) {
        return resources.computeIfAbsent(
                node.isBlank() ? "_:" + node.getBlankNodeLabel() : node.getURI(), RdfResource::new);
    }

    private void addWording(RdfResource subject, RdfResource.Predicate predicate, Node object) {
        if (object.isLiteral() && !object.getLiteralLexicalForm().isBlank()) {
            String tag = object.getLiteralLanguage();
            PreferredTexts.Text text = new PreferredTexts.Text(
                    object.getLiteralLexicalForm().strip(),
                    tag,
                    predicate.role() == PredicateRole.ALIAS,
                    language.rank(tag),
                    predicate.preference());
            subject.wording(predicate.role()).add(text);
        }
    }

    private void addLiteral(RdfResource subject, RdfResource.Predicate predicate, Node literal) {
        String text = literal.getLiteralLexicalForm();
        if (text.isBlank()) {
            return;
        }
        String datatype = literal.getLiteralDatatypeURI();
        Optional<Value> value = literals.read(text, datatype, literal.getLiteralLanguage());
        if (value.isPresent()) {
            predicate.datatypes().add(datatype);
        } else {
            faults.note("'%s' is no valid <%s>, and is read as text (<%s> of <%s>)"
                    .formatted(Ascii.truncate(text, 60, "..."), datatype, predicate.id(), subject.id));
        }
        subject.links.add(new RdfResource.Link(predicate, value.orElseGet(() -> Value.text(text))));
    }

    private static void addLink(RdfResource subject, RdfResource.Predicate predicate, RdfResource object) {
        subject.links.add(new RdfResource.Link(predicate, object));
        switch (predicate.role()) {
            case SUPERCLASS -> {
                subject.isUsedAsClass = true;
                object.isUsedAsClass = true;
            }
            case TYPE, DOMAIN, RANGE -> object.isUsedAsClass = true;
            default -> {}
        }
    }

    /** A class is an entity too only if it is an instance of one of the file's own classes, as a species can be. */
    private static boolean isEntity(RdfResource resource) {
        List<String> types = resource.iris(PredicateRole.TYPE);
        if (types.stream().anyMatch(type -> !PredicateRole.isBuiltIn(type))) {
            return true;
        }
        return !resource.isUsedAsClass
                && types.stream().allMatch(type -> type.matches(".*#(Thing|NamedIndividual|Resource)"));
    }

    private Entity toEntity(RdfResource resource, Map<String, Declaration> declared) {
        Map<String, List<Value>> facts = new HashMap<>();
        for (RdfResource.Link link : resource.links) {
            Declaration property = declared.get(link.predicate().id());
            if (property != null) {
                List<Value> values = facts.computeIfAbsent(property.id(), unused -> new ArrayList<>(1));
                for (Object object : RdfResource.members(link.object())) {
                    values.add(
                            object instanceof RdfResource other
                                    ? other.asValue()
                                    : literals.inRangeOf(property, (Value) object));
                }
            }
        }
        facts.replaceAll((property, values) -> values.size() == 1
                ? values
                : ImmutableList.sortedCopyOf(VALUE_ORDER, language.withoutTranslations(values)));
        List<String> names = resource.names();
        Set<String> types = resource.iris(PredicateRole.TYPE).stream()
                .filter(type -> !PredicateRole.isBuiltIn(type))
                .collect(Collectors.toSet());
        return new Entity(
                resource.id, names.isEmpty() ? "" : names.get(0), names, types, facts, resource.translations());
    }
}
