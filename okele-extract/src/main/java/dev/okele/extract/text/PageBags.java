package dev.okele.extract.text;

import dev.okele.core.kb.Entity;
import dev.okele.core.language.Language;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The candidate values in one page's prose, for one entity. */
record PageBags(Entity entity, Language language, List<Bag> bags) {
    /** Groups the mentions of the wanted kinds by their value, with a short form joined to its full name. */
    static PageBags of(
            Entity entity,
            Language language,
            AnalysedProse.Discourse discourse,
            Set<ValuePhrase.Kind> kinds,
            KnownNames known) {
        Map<String, List<ProseMention>> byKey = new LinkedHashMap<>();
        Map<String, String> fullNames = new HashMap<>();
        for (ProseMention mention : discourse.mentions(known.gazetteerFor(entity))) {
            ValuePhrase phrase = mention.phrase();
            if (kinds.contains(phrase.kind())) {
                String key = phrase.isMain() ? fullNames.getOrDefault(phrase.key(), phrase.key()) : phrase.key();
                byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(mention);
                mention.shortForms().forEach(form -> fullNames.putIfAbsent(form, phrase.key()));
            }
        }
        List<Bag> bags = new ArrayList<>();
        byKey.forEach((key, mentions) -> bags.add(
                mentions.get(0).phrase().kind().isWords()
                        ? new Bag(mentions, known.typeOf(mentions, entity), known.uses(key, entity))
                        : new Bag(mentions, CoarseType.UNKNOWN, Map.of())));
        return new PageBags(entity, language, bags);
    }

    PageBags with(List<Bag> others) {
        return new PageBags(entity, language, others);
    }
}
