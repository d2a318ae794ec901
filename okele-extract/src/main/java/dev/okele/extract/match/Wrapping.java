package dev.okele.extract.match;

import dev.okele.extract.name.NameOccurrence;
import java.util.Comparator;
import java.util.Set;

/**
 * What stands around an entity's name in a heading.
 *
 * @param words those that a site may put around any name, by which other headings are explained
 * @param namesClass whether they have the noun for the entity's class
 * @param hasSecondName whether another of the entity's names stands there too
 */
record Wrapping(
        NameOccurrence name, Set<Deviation> deviations, Set<String> words, boolean namesClass, boolean hasSecondName) {
    /** The plainest first, and then the one that spells most of the heading. */
    static final Comparator<Wrapping> ORDER = Comparator.<Wrapping>comparingLong(
                    wrapping -> wrapping.deviations.stream()
                            .filter(one -> one != Deviation.SECOND_NAME)
                            .count())
            .thenComparingInt(wrapping -> -wrapping.name.written().length());

    boolean isDecisive() {
        return deviations.stream().anyMatch(Deviation::isDecisive);
    }
}
