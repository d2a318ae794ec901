package dev.okele.extract.text;

import dev.okele.core.value.Names;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import dev.okele.extract.name.NameKeys;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Gives a name its coarse type: from its own words, the words around it, and the typed names that share its words. */
final class NameTypes {
    /** The most votes that one of a name's words gets from the typed names that share it. */
    private static final int VOTES_OF_WORD = 2;

    private final LeaveOneOutCounts<CoarseType> byWord = new LeaveOneOutCounts<>();

    /** Learns from one name. What it teaches never counts for that name, which would then seem easier than a new one. */
    void add(String name, String key, CoarseType type) {
        if (type != CoarseType.UNKNOWN) {
            clues(name).forEach(clue -> byWord.add(clue, type, key));
        }
    }

    /** The type that has most for it over all the mentions of one name, the first of which is its fullest. */
    CoarseType of(List<ProseMention> mentions) {
        Map<CoarseType, Double> votes = new EnumMap<>(CoarseType.class);
        for (ProseMention mention : mentions) {
            mention.typeVotes().forEach((type, vote) -> votes.merge(type, vote, Math::max));
        }
        ValuePhrase name = mentions.get(0).phrase();
        for (String clue : clues(name.value().label())) {
            Map<CoarseType, Integer> counts = byWord.without(name.key(), clue);
            double total = 1 + counts.values().stream().mapToInt(count -> count).sum();
            counts.forEach((type, count) -> votes.merge(type, VOTES_OF_WORD * count / total, Double::sum));
        }
        return CoarseType.elected(votes);
    }

    private static List<String> clues(String name) {
        List<String> words = NameKeys.distinctive(Names.words(name));
        if (words.isEmpty()) {
            return List.of();
        }
        String last = words.get(words.size() - 1);
        String ending = last.substring(Math.max(0, last.length() - 3));
        return words.size() == 1 ? List.of("=" + ending, ">" + last) : List.of("<" + words.get(0), ">" + last);
    }
}
