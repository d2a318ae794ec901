package dev.okele.extract.match;

import dev.okele.core.value.Brackets;
import dev.okele.extract.name.NameMatcher;
import java.util.Optional;
import java.util.Set;

/**
 * How a page names its topic, held against one entity.
 *
 * @param name the topic's name as the page spells it, with its qualifier
 * @param wrapping what stands around it; empty for a name that only the address has, or that is turned about
 * @param objections the features of the page's other places that speak against it
 * @param isListed whether it stands only among the topic's other names
 */
record TopicName(
        String name,
        NameMatcher.Likeness likeness,
        Optional<Wrapping> wrapping,
        Set<String> objections,
        boolean isListed) {
    String qualifier() {
        return Brackets.inside(name);
    }

    Set<Deviation> deviations() {
        return isListed
                ? Set.of(Deviation.IN_FIELD)
                : wrapping.map(Wrapping::deviations).orElse(Set.of());
    }
}
