package dev.okele.extract.text;

import com.google.common.base.CharMatcher;
import dev.okele.core.kb.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One page's prose, read for one entity: the candidate values, less those that are denied or are a neighbour's. */
record Reading(Entity entity, Topic topic, List<Bag> bags) {
    /** Reads the candidates of the wanted kinds. */
    static Reading of(Narration page, Set<Phrase.Kind> kinds, KnownNames known) {
        Entity entity = page.entity();
        Topic topic = page.topic();
        List<Role[]> roles = page.roles();
        Map<String, List<Sighting>> byKey = new LinkedHashMap<>();
        Map<String, String> fullNames = new HashMap<>();
        for (int index = 0; index < roles.size(); index++) {
            Sentence sentence = page.prose().sentences().get(index);
            for (Phrase phrase : known.phrasesOf(sentence, entity)) {
                Sighting mention = new Sighting(sentence.tokens(), roles.get(index), index, phrase);
                if (kinds.contains(phrase.kind())
                        && mention.role().mayStateValue()
                        && !sentence.denied().get(phrase.from())
                        && !topic.isNamedBy(phrase)) {
                    String key = phrase.isMain() ? fullNames.getOrDefault(phrase.key(), phrase.key()) : phrase.key();
                    byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(mention);
                    shortForms(mention).forEach(form -> fullNames.putIfAbsent(form, phrase.key()));
                }
            }
        }
        List<Bag> bags = new ArrayList<>();
        byKey.forEach((key, mentions) -> bags.add(
                mentions.get(0).phrase().kind().isWords()
                        ? new Bag(mentions, known.typeOf(mentions, entity), known.uses(key, entity))
                        : new Bag(mentions, CoarseType.UNKNOWN, Map.of())));
        return new Reading(entity, topic, bags);
    }

    /** The keys by which the page may go on to call a name: a person's surname, or an acronym in brackets. */
    private static List<String> shortForms(Sighting mention) {
        Tokens tokens = mention.tokens();
        Phrase name = mention.phrase();
        if (!name.isMain() || name.kind() != Phrase.Kind.NAME || name.length() < 2) {
            return List.of();
        }
        int next = name.to();
        if (tokens.is(next, "(") && tokens.is(next + 2, ")")) {
            String acronym = tokens.text(next + 1, next + 2);
            if (CharMatcher.inRange('A', 'Z').countIn(acronym) > 1) {
                return List.of(Phrase.keyOf(acronym));
            }
        }
        return NameTypes.byRule(tokens, name) == CoarseType.PERSON
                ? List.of(Phrase.keyOf(tokens.word(next - 1)))
                : List.of();
    }
}
