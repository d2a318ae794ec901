package dev.okele.extract.language.english;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.extract.grammar.ProseMention;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the words that introduce a mention as a label does: "founded in 1964", "its capital is Corrowen". */
final class CueFinder {
    private static final Map<String, String> NOUNS_OF_IRREGULAR_VERBS = Map.of(
            "born", "birth", "died", "death", "written", "writer", "wrote", "writer", "built", "builder", "led",
            "leader", "sung", "singer");
    private static final int LONGEST_LABEL = 3;
    private static final Pattern AGENT = Pattern.compile("by|.{3,}[eo]r");

    private CueFinder() {}

    static Optional<ProseMention.Cue> find(EnglishMention mention) {
        Tokens tokens = mention.tokens();
        DiscourseRole role = mention.role();
        if (!mention.phrase().isMain() || role == DiscourseRole.ASIDE || role == DiscourseRole.UNCLEAR) {
            return Optional.empty();
        }
        int link = mention.link();
        int after = mention.phrase().to();
        boolean actsOnTopic = role == DiscourseRole.AGENT
                && after + 1 < tokens.size()
                && (mention.roles()[after + 1] == DiscourseRole.OBJECT
                        || mention.roles()[after + 1] == DiscourseRole.NAME);
        boolean counts = !mention.phrase().kind().isWords()
                && tokens.isContentWord(after)
                && tokens.isAny(link, "has", "have", "with");
        int cue = actsOnTopic || counts ? after : mention.contentWordBefore(link + 1);
        if (cue < 0 || !(cue == after || isDirect(tokens, cue, link))) {
            return Optional.empty();
        }
        boolean byAgent = actsOnTopic || tokens.is(link, "by");
        return Optional.of(
                new ProseMention.Cue(labels(tokens, cue), property -> admits(mention, cue, byAgent, property)));
    }

    /** A noun's value follows it at once; a verb may have a date or a place in between, but no other clause. */
    private static boolean isDirect(Tokens tokens, int cue, int link) {
        if (tokens.isPastVerb(cue)) {
            return (link == cue || tokens.isAny(link, "in", "on", "at", "by"))
                    && IntStream.range(cue, link)
                            .noneMatch(token ->
                                    tokens.is(token, WordClass.AUXILIARY) || tokens.isAny(token, "(", ")", ";"));
        }
        // "Due to open in 2031" tells of no fact.
        return link - cue <= 2
                && !tokens.is(cue - 1, "to")
                && IntStream.rangeClosed(cue + 1, link)
                        .allMatch(token -> tokens.isAny(token, "of", "in", "at", ",", "about")
                                || tokens.is(token, WordClass.AUXILIARY));
    }

    private static List<String> labels(Tokens tokens, int cue) {
        String label = NOUNS_OF_IRREGULAR_VERBS.getOrDefault(tokens.word(cue), tokens.word(cue));
        List<String> labels = new ArrayList<>(List.of(label));
        for (int first = cue - 1; first > cue - LONGEST_LABEL && tokens.isPlain(first); first--) {
            label = tokens.word(first) + " " + label;
            labels.add(label);
        }
        return labels;
    }

    private static boolean admits(EnglishMention mention, int cue, boolean byAgent, Property property) {
        Tokens tokens = mention.tokens();
        boolean isAgent = namesAgent(property);
        // "Born in Corrowen, Belisk" is one place, not a list.
        if (mention.listStart() != mention.phrase().from() && (property.cardinality() == Cardinality.ONE || !isAgent)) {
            return false;
        }
        if (tokens.isPastVerb(cue)) {
            return byAgent == (isAgent && mention.phrase().kind().isWords());
        }
        // "Its population in 1990" gives a date, not the population.
        return !byAgent && !(property.kind() == Value.Kind.QUANTITY && tokens.is(mention.link(), "in"));
    }

    /** Whether its value is the one who does what its label says, as a founder is. */
    private static boolean namesAgent(Property property) {
        List<String> words = Names.words(Brackets.without(property.label()));
        return !words.isEmpty() && AGENT.matcher(words.get(words.size() - 1)).matches();
    }
}
