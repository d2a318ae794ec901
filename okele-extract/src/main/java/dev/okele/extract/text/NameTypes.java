package dev.okele.extract.text;

import com.google.common.base.CharMatcher;
import dev.okele.core.value.Names;
import dev.okele.extract.name.NameKeys;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Gives a name its coarse type: from its own words, the words around it, and the typed names that share its words. */
final class NameTypes {
    /** The weights of a sure, a good and a slight sign. */
    private static final double SURE = 3;

    private static final double GOOD = 2;
    private static final double SLIGHT = 1;

    private final Tally<CoarseType> byWord = new Tally<>();

    /** Learns from one name. What it teaches never counts for that name, which would then seem easier than a new one. */
    void add(String name, CoarseType type) {
        if (type != CoarseType.UNKNOWN) {
            String key = Phrase.keyOf(name);
            clues(name).forEach(clue -> byWord.add(clue, type, key));
        }
    }

    static CoarseType byRule(Tokens tokens, Phrase name) {
        Map<CoarseType, Double> votes = new EnumMap<>(CoarseType.class);
        voteByRule(tokens, name, votes);
        return winner(votes);
    }

    /** The type that has most for it over all the mentions of one name, the first of which is its fullest. */
    CoarseType of(List<Sighting> mentions) {
        Map<CoarseType, Double> votes = new EnumMap<>(CoarseType.class);
        for (Sighting mention : mentions) {
            Map<CoarseType, Double> own = new EnumMap<>(CoarseType.class);
            voteByRule(mention.tokens(), mention.phrase(), own);
            own.forEach((type, vote) -> votes.merge(type, vote, Math::max));
        }
        Phrase name = mentions.get(0).phrase();
        for (String clue : clues(name.value().label())) {
            Map<CoarseType, Integer> counts = byWord.without(name.key(), clue);
            double total = 1 + counts.values().stream().mapToInt(count -> count).sum();
            counts.forEach((type, count) -> votes.merge(type, GOOD * count / total, Double::sum));
        }
        return winner(votes);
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

    private static void voteByRule(Tokens tokens, Phrase name, Map<CoarseType, Double> votes) {
        int from = name.from();
        int to = name.to();
        int head = from;
        while (head + 1 < to && !tokens.is(head + 1, WordClass.PREPOSITION)) {
            head++;
        }
        CoarseType ofHead = CoarseType.ofNoun(tokens.classes(head));
        votes.merge(ofHead, SURE, Double::sum);
        if (ofHead == CoarseType.UNKNOWN && to > from + 1) {
            votes.merge(CoarseType.ofNoun(tokens.classes(from)), GOOD, Double::sum);
        }
        int descriptor = tokens.is(from - 1, "of") && tokens.is(from - 2, WordClass.PLACE) ? from - 2 : from - 1;
        if (tokens.isPlain(descriptor)) {
            votes.merge(CoarseType.ofNoun(tokens.classes(descriptor)), GOOD, Double::sum);
        }
        if (tokens.is(from - 1, WordClass.TITLE)
                || tokens.is(to, "who")
                || (tokens.is(to, ",") && tokens.is(to + 1, "who"))) {
            votes.merge(CoarseType.PERSON, SURE, Double::sum);
        }
        if (tokens.is(from - 1, "\"") && tokens.is(to, "\"")) {
            votes.merge(CoarseType.OTHER, SURE, Double::sum);
        } else if (tokens.isAny(from - 1, "in", "near")) {
            votes.merge(CoarseType.PLACE, 1.5 * SLIGHT, Double::sum);
        } else if (head == to - 1
                && (to - from == 2 || to - from == 3)
                && !tokens.is(from - 1, WordClass.DETERMINER)
                && ofHead == CoarseType.UNKNOWN) {
            votes.merge(CoarseType.PERSON, SLIGHT, Double::sum);
        } else if (to - from == 1
                && CharMatcher.inRange('A', 'Z').matchesAllOf(name.value().label())) {
            votes.merge(CoarseType.ORGANISATION, SLIGHT, Double::sum);
        }
        votes.remove(CoarseType.UNKNOWN);
    }

    private static CoarseType winner(Map<CoarseType, Double> votes) {
        return votes.entrySet().stream()
                .filter(vote -> vote.getValue() >= SLIGHT)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(CoarseType.UNKNOWN);
    }
}
