package dev.okele.extract.text;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.value.Value;
import dev.okele.extract.grammar.Grammar;
import dev.okele.extract.language.neutral.NeutralGrammar;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Distant supervision: labels the bags on the examples' pages by the examples' known facts. */
final class DistantSupervision {
    /** An example with this share of the properties that the rich ones of its class have is taken to lack the others. */
    private static final double COMPLETE_SHARE = 0.33;

    /** So many of a page's first bags teach, and as many of the rest, so that a few long pages do not crowd out the others. */
    private static final int BAGS_SAMPLED = 200;

    private final KnowledgeBase kb;
    private final BagEncoder encoder;
    private final AnswerKey key = AnswerKey.of(List.of());
    private final Map<Set<String>, Integer> upperQuartiles = new HashMap<>();

    DistantSupervision(List<Entity> examples, BagEncoder encoder, KnowledgeBase kb) {
        this.kb = kb;
        this.encoder = encoder;
        examples.stream().collect(Collectors.groupingBy(Entity::types)).forEach((types, members) -> {
            int[] sizes = members.stream()
                    .mapToInt(member -> member.facts().size())
                    .sorted()
                    .toArray();
            upperQuartiles.put(types, sizes[sizes.length * 3 / 4]);
        });
    }

    LabelledPage label(PageBags page) {
        Entity example = page.entity();
        Grammar grammar = NeutralGrammar.unlessOwn(page.language());
        List<BitSet> right =
                Stream.generate(BitSet::new).limit(page.bags().size()).toList();
        BitSet judged = new BitSet();
        boolean isComplete = example.facts().size() >= COMPLETE_SHARE * upperQuartiles.getOrDefault(example.types(), 0);
        for (int column = 0; column < encoder.size(); column++) {
            Property property = encoder.property(column);
            List<Value> known = example.values(property.id());
            judged.set(column, isComplete || !known.isEmpty());
            Set<String> names = new HashSet<>();
            known.forEach(value ->
                    KnownNames.namesOf(value, kb, page.language()).forEach(name -> names.add(grammar.nameKey(name))));
            for (int bag = 0; bag < right.size() && !known.isEmpty(); bag++) {
                right.get(bag).set(column, isRight(page.bags().get(bag), example, property, names, grammar));
            }
        }
        int step = Math.max(1, right.size() / BAGS_SAMPLED);
        List<Integer> sample = IntStream.range(0, right.size())
                .filter(bag -> bag < BAGS_SAMPLED || bag % step == 0)
                .boxed()
                .toList();
        PageBags sampled = page.with(sample.stream()
                .map(bag -> page.bags().get(bag).withFirstMentions())
                .toList());
        return new LabelledPage(
                sampled,
                encoder.encode(sampled),
                sample.stream().map(right::get).toList(),
                judged);
    }

    private boolean isRight(Bag bag, Entity example, Property property, Set<String> names, Grammar grammar) {
        if (property.kind() == Value.Kind.ENTITY || property.kind() == Value.Kind.TEXT) {
            return names.contains(bag.phrase().kind().isWords() ? bag.phrase().key() : grammar.nameKey(bag.stated()));
        }
        return bag.valueFor(property)
                .filter(value -> key.mark(example, property, value) == AnswerKey.Mark.RIGHT)
                .isPresent();
    }
}
