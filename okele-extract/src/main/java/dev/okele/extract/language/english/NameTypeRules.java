package dev.okele.extract.language.english;

import com.google.common.base.CharMatcher;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.EnumMap;
import java.util.Map;

/** Votes on a name's coarse type, by its own words and the words around it. */
final class NameTypeRules {
    private static final double SURE = 3;
    private static final double GOOD = 2;
    private static final double SLIGHT = 1;

    private NameTypeRules() {}

    static CoarseType typeOf(Tokens tokens, ValuePhrase name) {
        return CoarseType.elected(votes(tokens, name));
    }

    static Map<CoarseType, Double> votes(Tokens tokens, ValuePhrase name) {
        Map<CoarseType, Double> votes = new EnumMap<>(CoarseType.class);
        int from = name.from();
        int to = name.to();
        int head = from;
        while (head + 1 < to && !tokens.is(head + 1, WordClass.PREPOSITION)) {
            head++;
        }
        CoarseType ofHead = WordClass.typeOfNoun(tokens.classes(head));
        votes.merge(ofHead, SURE, Double::sum);
        if (ofHead == CoarseType.UNKNOWN && to > from + 1) {
            votes.merge(WordClass.typeOfNoun(tokens.classes(from)), GOOD, Double::sum);
        }
        int descriptor = tokens.is(from - 1, "of") && tokens.is(from - 2, WordClass.PLACE) ? from - 2 : from - 1;
        if (tokens.isPlain(descriptor)) {
            votes.merge(WordClass.typeOfNoun(tokens.classes(descriptor)), GOOD, Double::sum);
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
        return votes;
    }
}
