package dev.okele.extract.field;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Internal: cuts a field's line into its items as the extractors do, for a reader that has no property to go by. */
public final class ListedNames {
    private static final PropertyProfile ANY_NAMES = new PropertyProfile(
            new Property(
                    "",
                    List.of(""),
                    Value.Kind.ENTITY,
                    Set.of(),
                    List.of(),
                    "",
                    Unit.NONE,
                    "",
                    Cardinality.MANY,
                    Double.POSITIVE_INFINITY,
                    Set.of()),
            List.of(),
            MemoryKnowledgeBase.of(List.of()));

    private final ValueParser parser;

    public ListedNames(ValueParser parser) {
        this.parser = parser;
    }

    /** The items in order, each as it stands in the line, with whatever follows it in brackets. */
    public List<String> items(String line) {
        return new NameReader(ANY_NAMES, parser).items(line, Integer.MAX_VALUE);
    }

    /** The name that an item is, without its notes; empty for a placeholder, a figure or prose. */
    public Optional<String> name(String item) {
        return new NameReader(ANY_NAMES, parser).item(item).map(Stated::text);
    }
}
