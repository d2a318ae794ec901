package dev.okele.extract.template;

import dev.okele.core.claim.Claim;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.extract.field.KnownValues;
import dev.okele.extract.field.PropertyProfile;
import dev.okele.extract.grammar.Grammar;
import dev.okele.extract.template.KeyProposals.Example;
import dev.okele.extract.text.Attribution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Learns in which words a template's values stand, where it picks them out of prose that no grammar understands. A path or a
 * phrase finds a neighbour's value just as well as the topic's. For one site and property; not thread-safe.
 */
final class ProseWordings {
    /** Stands for the words around a value that is in no sentence, such as a line too short to be read as prose. */
    static final Set<String> NO_SENTENCE = Set.of("<no sentence>");

    private final Property property;
    private final KnowledgeBase kb;
    private final Map<Example, Attribution> attributions = new HashMap<>();

    ProseWordings(Property property, KnowledgeBase kb) {
        this.property = property;
        this.kb = kb;
    }

    /** The template, held to the words around its right values if at least half of those stand in such prose. */
    TemplateModel.Template confirm(TemplateModel.Template template, List<Example> examples, PropertyProfile profile) {
        if (template.rule().key() instanceof Key.Label
                || examples.stream().allMatch(example -> example.page.content().language() instanceof Grammar)) {
            return template;
        }
        Set<String> confirmed = new TreeSet<>();
        int leadOfProse = 0;
        for (Example example : examples) {
            List<Field> fields = template.fields(example.page);
            if (fields.isEmpty()) {
                continue;
            }
            KnownValues known = new KnownValues(example.entity, property, kb);
            Attribution attribution =
                    attributions.computeIfAbsent(example, unused -> new Attribution(example.page, example.entity, kb));
            for (Claim claim : template.read(example.page, example.entity, profile, fields)) {
                if (known.compare(claim.value()).isAtLeast(KnownValues.Likeness.NEAR)) {
                    Optional<Set<String>> words = template.uninterpreted(claim, fields.get(0), attribution);
                    confirmed.addAll(words.orElse(NO_SENTENCE));
                    leadOfProse += words.isPresent() ? 1 : -1;
                }
            }
        }
        return confirmed.isEmpty() || leadOfProse < 0
                ? template
                : new TemplateModel.Template(template.rule(), template.confidence(), Optional.of(confirmed));
    }
}
