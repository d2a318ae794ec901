package dev.okele.graph.rdf;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Declaration;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers what a file says of its properties, in its schema and by the datatypes that it stores. */
final class DeclarationCollector {
    /** The share of a property's dates that must be precise for it to take precise dates. */
    private static final double PRECISE_SHARE = 0.1;

    private static final String FUNCTIONAL = PredicateRole.OWL + "FunctionalProperty";

    private DeclarationCollector() {}

    /** A declaration for each property that facts use or the schema describes, by id. */
    static Map<String, Declaration> of(
            Map<String, RdfResource> resources, Map<String, RdfResource.Predicate> predicates, LiteralParser literals) {
        Map<String, Declaration.Builder> builders = new HashMap<>();
        Stream.concat(
                        predicates.keySet().stream(),
                        resources.values().stream()
                                .filter(DeclarationCollector::isProperty)
                                .map(resource -> resource.id))
                .filter(id -> PredicateRole.of(id) == PredicateRole.FACT || PredicateRole.of(id) == PredicateRole.UNIT)
                .distinct()
                .forEach(id -> {
                    RdfResource.Predicate used = predicates.get(id);
                    RdfResource described = resources.getOrDefault(id, new RdfResource(id));
                    builders.put(
                            id, declare(described, used == null ? ImmutableMultiset.of() : used.datatypes(), literals));
                });
        // Equivalence holds both ways, whichever way the file states it.
        for (RdfResource resource : resources.values()) {
            for (String other : resource.iris(PredicateRole.EQUIVALENT)) {
                Optional.ofNullable(builders.get(resource.id)).ifPresent(builder -> builder.equivalent(other));
                Optional.ofNullable(builders.get(other)).ifPresent(builder -> builder.equivalent(resource.id));
            }
        }
        return ImmutableMap.copyOf(Maps.transformValues(builders, Declaration.Builder::build));
    }

    private static boolean isProperty(RdfResource resource) {
        return !resource.isBlank()
                && resource.links.stream().anyMatch(link -> switch (link.predicate()
                        .role()) {
                    case DOMAIN, RANGE, EQUIVALENT -> true;
                    case TYPE ->
                        link.object() instanceof RdfResource type
                                && PredicateRole.isBuiltIn(type.id)
                                && type.id.endsWith("Property");
                    default -> false;
                });
    }

    private static Declaration.Builder declare(
            RdfResource property, Multiset<String> datatypes, LiteralParser literals) {
        Declaration.Builder declaration = Declaration.builder(property.id);
        property.names().forEach(declaration::name);
        property.translations().forEach(declaration::translation);
        declaration.description(String.join(" ", property.descriptions()));
        property.iris(PredicateRole.DOMAIN).stream()
                .filter(type -> !PredicateRole.isBuiltIn(type))
                .forEach(declaration::domain);
        List<String> ranges = property.iris(PredicateRole.RANGE);
        ranges.forEach(declaration::range);
        if (property.iris(PredicateRole.TYPE).contains(FUNCTIONAL)) {
            declaration.cardinality(Cardinality.ONE);
        }
        Optional<String> typedRange =
                ranges.stream().filter(literals::isTyped).sorted().findFirst();
        // Plain strings under a range of numbers or dates are read as that range.
        Optional<String> stored = storedDatatype(datatypes)
                .filter(datatype -> typedRange.isEmpty() || !datatype.equals(Datatypes.STRING));
        Optional<String> unitRange =
                typedRange.filter(range -> literals.unitOf(range).isPresent());
        stored.or(() -> unitRange).ifPresent(declaration::datatype);
        // Facts are written with the stored datatype, so a unit that it names overrules any other.
        stored.flatMap(literals::unitOf)
                .or(() -> declaredUnit(property))
                .or(() -> unitRange.flatMap(literals::unitOf))
                .ifPresent(declaration::unit);
        return declaration;
    }

    private static Optional<Unit> declaredUnit(RdfResource property) {
        return property.links.stream()
                .filter(link -> link.predicate().role() == PredicateRole.UNIT)
                .flatMap(link -> link.object() instanceof RdfResource unit
                        ? Stream.concat(
                                UnitIris.byIri(unit.id).stream(),
                                unit.names().stream().flatMap(name -> Unit.parse(name).stream()))
                        : Unit.parse(((Value) link.object()).label()).stream())
                .findFirst();
    }

    /** The commonest datatype; but a fraction among whole numbers, or enough days among years, set the precision. */
    private static Optional<String> storedDatatype(Multiset<String> datatypes) {
        Set<String> commonestFirst = Multisets.copyHighestCountFirst(datatypes).elementSet();
        return commonestFirst.stream()
                .findFirst()
                .map(commonest -> commonestFirst.stream()
                        .filter(other -> Datatypes.kindOf(other).equals(Datatypes.kindOf(commonest)))
                        .filter(other -> Datatypes.isWhole(commonest)
                                ? !Datatypes.isWhole(other)
                                : isCoarseDate(commonest)
                                        && !isCoarseDate(other)
                                        && datatypes.count(other) >= PRECISE_SHARE * datatypes.size())
                        .findFirst()
                        .orElse(commonest));
    }

    private static boolean isCoarseDate(String datatype) {
        return datatype.equals(Datatypes.YEAR) || datatype.equals(Datatypes.YEAR_MONTH);
    }
}
