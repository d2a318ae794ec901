package dev.okele.extract.grammar;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Languages;
import dev.okele.core.value.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What sort of thing a name stands for. */
public enum CoarseType {
    PERSON("https://schema.org/Person"),
    PLACE("https://schema.org/Place"),
    ORGANISATION("https://schema.org/Organization"),
    /** A work, an event or anything else. */
    OTHER(""),
    UNKNOWN("");

    private final String iri;

    CoarseType(String iri) {
        this.iri = iri;
    }

    /** The class that a new entity of this type gets; empty for none. */
    public String iri() {
        return iri;
    }

    /** By the last word in the names of the classes, or else of their superclasses. These bear no language tag. */
    public static CoarseType ofClasses(Collection<String> classes, KnowledgeBase kb) {
        Entity member = new Entity("member", "", List.of(), Set.copyOf(classes), Map.of());
        return Stream.concat(classes.stream(), kb.allTypes(member).stream())
                .flatMap(type -> nounsOf(type, kb))
                .map(noun -> Languages.usual() instanceof Grammar grammar ? grammar.typeOfNoun(noun) : UNKNOWN)
                .filter(type -> type != UNKNOWN)
                .findFirst()
                .orElse(classes.isEmpty() ? UNKNOWN : OTHER);
    }

    /** The last word of a class's label and of its id. */
    public static Stream<String> nounsOf(String type, KnowledgeBase kb) {
        return Stream.concat(kb.find(type).map(Entity::label).stream(), Stream.of(Names.fromId(type)))
                .map(Names::words)
                .filter(words -> !words.isEmpty())
                .map(words -> words.get(words.size() - 1));
    }

    /** The type with the most votes. A slight sign is one vote, and it takes at least that. */
    public static CoarseType elected(Map<CoarseType, Double> votes) {
        return votes.entrySet().stream()
                .filter(vote -> vote.getValue() >= 1)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(UNKNOWN);
    }

    /** Whether one thing cannot be of both types. */
    public boolean excludes(CoarseType other) {
        return this != other && !iri.isEmpty() && !other.iri.isEmpty();
    }
}
