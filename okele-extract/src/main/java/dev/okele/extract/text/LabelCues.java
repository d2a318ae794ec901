package dev.okele.extract.text;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Languages;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.extract.field.PropertyMatcher;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells, with no example, which properties a mention is introduced by: "founded in 1964", "its capital is Corrowen". */
final class LabelCues {
    private static final Map<String, String> IRREGULAR = Map.of(
            "born", "birth", "died", "death", "written", "writer", "wrote", "writer", "built", "builder", "led",
            "leader", "sung", "singer");
    private static final int PREFIX = 3;

    private static final int LONGEST_LABEL = 3;

    /** A property, with whether its value is the one who does what its label says, as a founder is. */
    private record Label(Property property, boolean isAgent, CoarseType range) {}

    /** By how each of their words starts, which rules out most words of a text at a glance. */
    private final ListMultimap<String, Label> byPrefix = ArrayListMultimap.create();

    LabelCues(Collection<Property> properties, KnowledgeBase kb) {
        for (Property property : properties) {
            List<String> words = Names.words(Brackets.without(property.label()));
            String head = words.isEmpty() ? "" : words.get(words.size() - 1);
            boolean isAgent = head.equals("by") || head.matches(".{3,}[eo]r");
            Label label = new Label(property, isAgent, CoarseType.ofClasses(property.ranges(), kb));
            property.names().stream()
                    .flatMap(name -> Names.words(name).stream())
                    .map(LabelCues::prefix)
                    .distinct()
                    .forEach(prefix -> byPrefix.put(prefix, label));
        }
    }

    /** The properties whose label introduces the mention, and whose kind and range it fits. */
    List<PropertyMatcher.Match> of(Bag bag, Sighting mention) {
        Tokens tokens = mention.tokens();
        Role role = mention.role();
        if (!mention.phrase().isMain() || role == Role.ASIDE || role == Role.UNCLEAR) {
            return List.of();
        }
        int link = mention.link();
        int after = mention.phrase().to();
        boolean actsOnTopic = role == Role.AGENT
                && after + 1 < tokens.size()
                && (mention.roles()[after + 1] == Role.OBJECT || mention.roles()[after + 1] == Role.NAME);
        boolean counts = !mention.phrase().kind().isWords()
                && tokens.isContentWord(after)
                && tokens.isAny(link, "has", "have", "with");
        int cue = actsOnTopic || counts ? after : mention.contentWordBefore(link + 1);
        List<Label> labels = byPrefix.get(prefix(plain(tokens, cue)));
        if (labels.isEmpty() || !(cue == after || isDirect(tokens, cue, link))) {
            return List.of();
        }
        boolean byAgent = actsOnTopic || tokens.is(link, "by");
        return labels.stream()
                .filter(label -> fits(label, bag, mention))
                .filter(label -> !mention.phrase().kind().isWords()
                        || (tokens.isPastVerb(cue) ? label.isAgent() == byAgent : !byAgent))
                .filter(label -> mention.phrase().kind().isWords() || !byAgent)
                .filter(label -> label.property().kind() != Value.Kind.QUANTITY
                        || tokens.isPastVerb(cue)
                        || !tokens.is(link, "in"))
                .map(label -> new PropertyMatcher.Match(label.property(), fit(label.property(), tokens, cue)))
                .filter(match -> match.fit().isAtLeast(PropertyMatcher.Fit.STEM))
                .toList();
    }

    /** A noun's value follows it at once; a verb may have a date or a place in between, but no other clause. */
    private static boolean isDirect(Tokens tokens, int cue, int link) {
        if (tokens.isPastVerb(cue)) {
            return (link == cue || tokens.isAny(link, "in", "on", "at", "by"))
                    && IntStream.range(cue, link)
                            .noneMatch(token ->
                                    tokens.is(token, WordClass.AUXILIARY) || tokens.isAny(token, "(", ")", ";"));
        }
        return link - cue <= 2
                && IntStream.rangeClosed(cue + 1, link)
                        .allMatch(token -> tokens.isAny(token, "of", "in", "at", ",", "about")
                                || tokens.is(token, WordClass.AUXILIARY));
    }

    /** The label may be the cue alone, or the cue with the words before it. */
    private static PropertyMatcher.Fit fit(Property property, Tokens tokens, int cue) {
        String words = plain(tokens, cue);
        PropertyMatcher.Fit fit = PropertyMatcher.of(Languages.of("en")).literalFit(words, property);
        for (int first = cue - 1;
                fit == PropertyMatcher.Fit.PART && first > cue - LONGEST_LABEL && tokens.isPlain(first);
                first--) {
            words = tokens.word(first) + " " + words;
            fit = PropertyMatcher.of(Languages.of("en")).literalFit(words, property);
        }
        return fit;
    }

    private static boolean fits(Label label, Bag bag, Sighting mention) {
        Property property = label.property();
        if (property.kind() == Value.Kind.TEXT && !mention.phrase().kind().isWords()) {
            return false;
        }
        // "Born in Corrowen, Belisk" is one place, not a list.
        boolean isLaterItem = mention.listStart() != mention.phrase().from();
        return bag.valueFor(property).isPresent()
                && !label.range().excludes(bag.type())
                && !(isLaterItem && (property.cardinality() == Cardinality.ONE || !label.isAgent()));
    }

    private static String plain(Tokens tokens, int token) {
        String word = tokens.word(token);
        return IRREGULAR.getOrDefault(word, word);
    }

    private static String prefix(String word) {
        return word.substring(0, Math.min(word.length(), PREFIX));
    }
}
