package dev.okele.extract.text;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.errorprone.annotations.Keep;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.store.Storable;
import dev.okele.extract.grammar.ProseMention;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The wordings in which the examples state each property. A model that saw a property only a few times would take any
 * value of the right type for it, so until it has seen more it is held to these.
 */
final class SeenPatterns implements Storable<SeenPatterns.Stored> {
    /** The examples that must state a property before new wordings are trusted. */
    private static final int ENOUGH_EXAMPLES = 8;

    private final SetMultimap<Integer, String> wordings = HashMultimap.create();
    private final SetMultimap<Integer, String> examples = HashMultimap.create();

    SeenPatterns(List<LabelledPage> pages) {
        for (LabelledPage page : pages) {
            for (int index = 0; index < page.bags().size(); index++) {
                Bag bag = page.source().bags().get(index);
                page.right().get(index).stream().forEach(column -> {
                    examples.put(column, page.source().entity().id());
                    bag.mentions().forEach(mention -> wordings.put(column, mention.pattern()));
                });
            }
        }
    }

    record Stored(Map<Integer, Set<String>> wordings, Map<Integer, Set<String>> examples) {}

    @Keep
    private SeenPatterns(Stored stored) {
        stored.wordings().forEach(wordings::putAll);
        stored.examples().forEach(examples::putAll);
    }

    @Override
    public Stored stored() {
        return new Stored(Multimaps.asMap(wordings), Multimaps.asMap(examples));
    }

    int examples(int column) {
        return examples.get(column).size();
    }

    boolean allow(int column, ProseMention mention) {
        return examples.get(column).size() >= ENOUGH_EXAMPLES || wordings.containsEntry(column, mention.pattern());
    }

    /** The most that so many examples can prove: their being all right, smoothed towards a prior. */
    double ceiling(int column, double prior) {
        int count = examples.get(column).size();
        return new Proportion(count, count).smoothed(prior);
    }
}
