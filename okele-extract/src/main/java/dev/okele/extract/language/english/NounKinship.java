package dev.okele.extract.language.english;

import dev.okele.extract.grammar.Kinship;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells from WordNet whether what one noun stands for may be what another does. */
final class NounKinship {
    private enum Realm {
        PLACE,
        PERSON,
        NATURAL,
        MADE,
        WORK
    }

    /** WordNet's files of nouns, with those that loose speech swaps as one: a country is a group, a place and an island. */
    private static final Map<String, Realm> REALMS = Map.of(
            "noun.location",
            Realm.PLACE,
            "noun.object",
            Realm.PLACE,
            "noun.group",
            Realm.PLACE,
            "noun.person",
            Realm.PERSON,
            "noun.animal",
            Realm.NATURAL,
            "noun.plant",
            Realm.NATURAL,
            "noun.food",
            Realm.NATURAL,
            "noun.substance",
            Realm.NATURAL,
            "noun.artifact",
            Realm.MADE,
            "noun.communication",
            Realm.WORK);

    /** The widest classes of knowledge bases, which hold far more than these words do in a dictionary. */
    private static final Map<String, Set<Realm>> WIDE = Map.of(
            "thing",
            Set.of(),
            "entity",
            Set.of(),
            "item",
            Set.of(),
            "product",
            Set.of(),
            "work",
            Set.of(),
            "person",
            Set.of(Realm.PERSON),
            "human",
            Set.of(Realm.PERSON),
            "place",
            Set.of(Realm.PLACE, Realm.MADE),
            "organization",
            Set.of(Realm.PLACE, Realm.MADE, Realm.WORK),
            "organisation",
            Set.of(Realm.PLACE, Realm.MADE, Realm.WORK));

    /** A thing that is named may be a game or an event, though WordNet files those with fields such as "chemistry". */
    private static final Set<String> PASTIMES = Set.of("game", "festival", "competition");

    private NounKinship() {}

    static Kinship between(List<String> words, String classNoun) {
        if (Set.of().equals(WIDE.get(classNoun))) {
            return Kinship.UNKNOWN;
        }
        String last = words.get(words.size() - 1);
        List<Thesaurus.Sense> phrase =
                Thesaurus.sensesOf(String.join(" ", words.subList(Math.max(0, words.size() - 2), words.size())));
        List<Thesaurus.Sense> stated = phrase.isEmpty() ? Thesaurus.sensesOf(last) : phrase;
        List<Thesaurus.Sense> own = Thesaurus.sensesOf(classNoun);
        if (stated.isEmpty() || own.isEmpty()) {
            return Kinship.UNKNOWN;
        }
        if (stated.stream().anyMatch(one -> own.stream().anyMatch(one::isInLineWith))) {
            return Kinship.SAME;
        }
        Set<Realm> ownRealms = WIDE.getOrDefault(classNoun, realms(own));
        // "Part" is wider than any class, and "blue" is no kind at all.
        boolean isKind = PASTIMES.contains(last)
                || (REALMS.containsKey(stated.get(0).file()) && !stated.get(0).isVague());
        if (!isKind || ownRealms.isEmpty()) {
            return Kinship.UNKNOWN;
        }
        return PASTIMES.contains(last)
                ? Kinship.FAR
                : byRealms(stated, own.get(0), ownRealms, WIDE.containsKey(classNoun));
    }

    private static Kinship byRealms(
            List<Thesaurus.Sense> stated, Thesaurus.Sense own, Set<Realm> ownRealms, boolean isWide) {
        Set<Realm> realms = realms(stated);
        if (Collections.disjoint(realms, ownRealms)) {
            // People are told apart by their field, such as "music".
            return ownRealms.equals(Set.of(Realm.PERSON)) && realms.contains(Realm.WORK)
                    ? Kinship.UNKNOWN
                    : Kinship.FAR;
        }
        // One person has many callings. And WordNet sorts artefacts finely: a schooner is a vessel there, but no ship.
        boolean mayBeBoth = isWide
                || REALMS.get(own.file()) == Realm.PERSON
                || (REALMS.get(own.file()) == Realm.MADE
                        && stated.stream().anyMatch(sense -> sense.wider().containsAll(own.wider())));
        return mayBeBoth ? Kinship.UNKNOWN : Kinship.OTHER;
    }

    private static Set<Realm> realms(List<Thesaurus.Sense> senses) {
        return senses.stream()
                .flatMap(sense -> Stream.ofNullable(REALMS.get(sense.file())))
                .collect(Collectors.toSet());
    }
}
