package dev.okele.extract.language.english;

import com.google.common.collect.Iterables;
import dev.okele.extract.grammar.Kinship;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells from WordNet whether what one noun stands for may be what another does. */
final class NounKinship {
    /** WordNet's classes of nouns, with those that loose speech swaps as one: a country is a group, a place and an island. */
    private static final Map<String, String> REALMS = Map.of(
            "noun.location",
            "place",
            "noun.object",
            "place",
            "noun.group",
            "place",
            "noun.person",
            "person",
            "noun.animal",
            "living",
            "noun.plant",
            "living",
            "noun.food",
            "living",
            "noun.substance",
            "living",
            "noun.artifact",
            "made",
            "noun.communication",
            "work");

    /** A thing that is named may be a game or an event, though WordNet files those with fields such as "chemistry". */
    private static final Set<String> PASTIMES = Set.of("game", "festival", "competition");

    private NounKinship() {}

    static Kinship between(List<String> words, String classNoun) {
        String last = Iterables.getLast(words);
        List<Thesaurus.Sense> stated =
                Thesaurus.sensesOf(String.join(" ", words.subList(Math.max(0, words.size() - 2), words.size())));
        stated = stated.isEmpty() ? Thesaurus.sensesOf(last) : stated;
        List<Thesaurus.Sense> own = Thesaurus.sensesOf(classNoun);
        if (stated.isEmpty() || own.isEmpty()) {
            return Kinship.UNKNOWN;
        }
        if (stated.stream().anyMatch(one -> own.stream().anyMatch(one::isInLineWith))) {
            return Kinship.SAME;
        }
        Set<String> ownRealms = realms(own);
        // "Part" and "thing" are wider than any class, and "blue" is no kind at all.
        boolean isKind = PASTIMES.contains(last)
                || (REALMS.containsKey(stated.get(0).file()) && !stated.get(0).isVague());
        if (!isKind || ownRealms.isEmpty() || own.get(0).isVague()) {
            return Kinship.UNKNOWN;
        }
        // WordNet sorts artefacts more finely than speech does: a schooner is a vessel there, but no ship.
        Thesaurus.Sense usual = own.get(0);
        if (usual.file().equals("noun.artifact")
                && stated.stream().anyMatch(sense -> sense.wider().containsAll(usual.wider()))) {
            return Kinship.UNKNOWN;
        }
        return PASTIMES.contains(last) || Collections.disjoint(realms(stated), ownRealms) ? Kinship.FAR : Kinship.OTHER;
    }

    private static Set<String> realms(List<Thesaurus.Sense> senses) {
        return senses.stream()
                .flatMap(sense -> Stream.ofNullable(REALMS.get(sense.file())))
                .collect(Collectors.toSet());
    }
}
