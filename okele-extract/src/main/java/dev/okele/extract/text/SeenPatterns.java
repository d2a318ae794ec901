package dev.okele.extract.text;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.errorprone.annotations.Keep;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.store.Storable;
import dev.okele.core.value.Names;
import dev.okele.extract.grammar.ProseMention;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The wordings in which the examples state each property. A model that saw a property only a few times would take any
 * value of the right type for it, so until it has seen more it is held to these. What a grammar {@linkplain ProseMention#uninterpreted could not interpret} is always held to them. */
final class SeenPatterns implements Storable<SeenPatterns.Stored> {
    /** The examples that must state a property before new wordings are trusted. */
    private static final int ENOUGH_EXAMPLES = 8;

    private final SetMultimap<Integer, String> wordings = HashMultimap.create();
    private final SetMultimap<Integer, String> examples = HashMultimap.create();

    private final SetMultimap<Integer, String> confirmed = HashMultimap.create();

    /** The patterns in which an example's value stood in another form than the knowledge base's. */
    private final Set<String> declining = new HashSet<>();

    SeenPatterns(List<LabelledPage> pages, RelationModel relations, KnowledgeBase kb, BagEncoder encoder) {
        for (LabelledPage page : pages) {
            for (int index = 0; index < page.bags().size(); index++) {
                Bag bag = page.source().bags().get(index);
                EncodedBag encoded = page.bags().get(index);
                page.right().get(index).stream().forEach(column -> {
                    examples.put(column, page.source().entity().id());
                    bag.mentions().forEach(mention -> wordings.put(column, mention.pattern()));
                    // A sentence that merely names the value proves nothing of its words.
                    ProseMention stating = bag.mentions().get(relations.mostAttended(encoded, column));
                    confirmed.putAll(column, stating.uninterpreted());
                    if (isDeclined(stating, page.source(), encoder.property(column), kb)) {
                        declining.add(stating.pattern());
                    }
                });
            }
        }
    }

    private static boolean isDeclined(ProseMention mention, PageBags page, Property property, KnowledgeBase kb) {
        return page.language().declinesNames()
                && mention.phrase().kind().isWords()
                && page.entity().values(property.id()).stream()
                        .flatMap(value -> KnownNames.namesOf(value, kb, page.language()).stream())
                        .map(Names::key)
                        .noneMatch(Names.key(mention.text())::equals);
    }

    record Stored(
            Map<Integer, Set<String>> wordings,
            Map<Integer, Set<String>> examples,
            Optional<Map<Integer, Set<String>>> confirmed,
            Optional<Set<String>> declining) {}

    @Keep
    private SeenPatterns(Stored stored) {
        stored.wordings().forEach(wordings::putAll);
        stored.examples().forEach(examples::putAll);
        stored.confirmed().ifPresent(words -> words.forEach(confirmed::putAll));
        stored.declining().ifPresent(declining::addAll);
    }

    @Override
    public Stored stored() {
        return new Stored(
                Multimaps.asMap(wordings),
                Multimaps.asMap(examples),
                Optional.of(Multimaps.asMap(confirmed)),
                Optional.of(declining));
    }

    int examples(int column) {
        return examples.get(column).size();
    }

    boolean allow(int column, ProseMention mention) {
        return (examples.get(column).size() >= ENOUGH_EXAMPLES || wordings.containsEntry(column, mention.pattern()))
                && isConfirmed(column, mention);
    }

    boolean isConfirmed(int column, ProseMention mention) {
        return confirmed.get(column).containsAll(mention.uninterpreted());
    }

    /** Whether a name that stands like this one is likely to be in another case than its own. */
    boolean mayBeDeclined(ProseMention mention) {
        return declining.contains(mention.pattern());
    }

    /** The most that so many examples can prove: their being all right, smoothed towards a prior. */
    double ceiling(int column, double prior) {
        int count = examples.get(column).size();
        return new Proportion(count, count).smoothed(prior);
    }
}
