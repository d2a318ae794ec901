package dev.okele.core.verify;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.InputException;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Unit;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Makes one term of words that differ only in letter case, spacing or how accents are stored. An object also gets one form,
 * so that it is not its own rival: the label for an entity's id or alias, and its predicate's unit for a bare number.
 */
final class CommonSpelling {
    private final Map<String, String> byKey = new HashMap<>();

    private final Map<String, String> byTerm = new HashMap<>();
    private final KnowledgeBase kb;
    private final Schema declared;
    private final Map<String, String> labels = new HashMap<>();
    private final Map<String, String> predicates = new HashMap<>();
    private final Map<String, Unit> units = new HashMap<>();

    CommonSpelling(Iterable<Triple> triples, KnowledgeBase kb) {
        this.kb = kb;
        this.declared = Schema.infer(kb, List.of());
        Multiset<String> terms = HashMultiset.create();
        for (Triple triple : triples) {
            terms.add(triple.subject());
            terms.add(triple.predicate());
            terms.add(triple.object());
        }
        for (String term :
                Multisets.copyHighestCountFirst(TreeMultiset.create(terms)).elementSet()) {
            byTerm.put(term, byKey.computeIfAbsent(key(term), unused -> term));
        }
        kb.expect(() -> Streams.stream(triples)
                .map(triple -> of(triple.object()))
                .distinct()
                .toList());
        for (Triple triple : triples) {
            labels.computeIfAbsent(of(triple.object()), this::label);
            units.computeIfAbsent(predicates.computeIfAbsent(of(triple.predicate()), this::decoded), this::unit);
        }
    }

    Triple of(Triple triple) {
        String predicate = predicate(triple.predicate());
        String object = of(triple.object());
        Unit unit = units.containsKey(predicate) ? units.get(predicate) : unit(predicate);
        if (!unit.isNone()
                && Triple.valueOf(object) instanceof Quantity number
                && number.unit().isNone()) {
            // A unit that cannot be read back would make a text of the number.
            String measure = object + " " + unit.symbol();
            return new Triple(
                    of(triple.subject()), predicate, Triple.valueOf(measure) instanceof Quantity ? measure : object);
        }
        return new Triple(
                of(triple.subject()), predicate, labels.containsKey(object) ? labels.get(object) : label(object));
    }

    /** @throws InputException if two spellings of a triple have opposite labels */
    Map<Triple, Boolean> of(Map<Triple, Boolean> known) {
        Map<Triple, Boolean> spelt = new LinkedHashMap<>();
        known.forEach((triple, isTrue) -> {
            if (Objects.equals(spelt.put(of(triple), isTrue), !isTrue)) {
                throw new InputException(triple + " is labelled both true and false");
            }
        });
        return spelt;
    }

    /** The label of the entity that the object names, unless namesakes share it. */
    private String label(String object) {
        return Optional.of(object)
                .filter(text -> Triple.valueOf(text) instanceof TextValue)
                .flatMap(text -> Vertical.resolve(text, kb))
                .map(Entity::label)
                .filter(label -> !label.isBlank()
                        && Triple.valueOf(label) instanceof TextValue
                        && kb.named(label).size() == 1)
                .map(this::of)
                .orElse(object);
    }

    /** A predicate as it is shown to a person. */
    String predicateLabel(String term) {
        String predicate = predicate(term);
        return declared.find(predicate)
                .map(Property::label)
                .orElse(Sites.isUrl(predicate) ? Names.fromId(predicate) : predicate);
    }

    private String predicate(String term) {
        String spelt = of(term);
        return Objects.requireNonNullElseGet(predicates.get(spelt), () -> decoded(spelt));
    }

    /** For a code such as {@code P2044}, its property's id; or its label, where a store's sample lacks the property. */
    private String decoded(String predicate) {
        List<Property> meant = declared.properties().stream()
                .filter(property -> property.hasId(predicate))
                .toList();
        if (meant.isEmpty() && predicate.matches("\\S*\\d\\S*")) {
            return kb.label(predicate).map(this::of).orElse(predicate);
        }
        return meant.size() == 1 ? meant.get(0).id() : predicate;
    }

    private Unit unit(String predicate) {
        return Unit.namedIn(predicate).orElseGet(() -> {
            List<Unit> meant = declared.properties().stream()
                    .filter(property -> property.isCalled(predicate))
                    .map(Property::unit)
                    .distinct()
                    .toList();
            return meant.size() == 1 ? meant.get(0) : Unit.NONE;
        });
    }

    /** The labels of the knowledge base's properties, by id. */
    Map<String, String> propertyLabels() {
        return declared.properties().stream().collect(Collectors.toMap(Property::id, Property::label));
    }

    private String of(String term) {
        String spelt = byTerm.get(term);
        return spelt != null ? spelt : byKey.getOrDefault(key(term), term);
    }

    /** A term with a digit keeps its case, which tells 5 mW from 5 MW. */
    static String key(String term) {
        String spaced =
                CharMatcher.whitespace().trimAndCollapseFrom(Normalizer.normalize(term, Normalizer.Form.NFC), ' ');
        return Sites.isUrl(spaced) || Character.isDigit(spaced.charAt(0)) ? spaced : spaced.toLowerCase(Locale.ROOT);
    }
}
