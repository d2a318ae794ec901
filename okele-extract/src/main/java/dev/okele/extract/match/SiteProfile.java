package dev.okele.extract.match;

import com.google.common.base.Strings;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the examples taught about one site's pages.
 *
 * @param slots where they name their topic, the most trusted first
 * @param types the classes of the examples that the site has pages about; empty if too few to tell
 * @param namesakeRate the share of pages with an example's name that were about something else
 * @param habits empty where no example's page was confirmed, and in format 1
 */
record SiteProfile(
        List<Slot> slots, Set<String> types, FactRates rates, double namesakeRate, Optional<SiteHabits> habits) {
    /** Where any page is likely to name its topic. */
    static final List<Slot> USUAL_SLOTS = List.of(
            Slot.of(PageContent.HEADING, 0),
            Slot.of(PageContent.HEADING, 1),
            Slot.of(Slot.TITLE, 0),
            Slot.of(Slot.TITLE, 1),
            Slot.of(Slot.ADDRESS, 0));

    /** The share of namesakes that is assumed before any page is seen. */
    static final double USUAL_NAMESAKE_RATE = 0.1;

    static SiteProfile unknown(FactRates rates, double namesakeRate) {
        return new SiteProfile(USUAL_SLOTS, Set.of(), rates, namesakeRate, Optional.empty());
    }

    SiteProfile with(SiteHabits learned) {
        return new SiteProfile(slots, types, rates, namesakeRate, Optional.of(learned));
    }

    SiteHabits usual() {
        return habits.orElse(SiteHabits.UNKNOWN);
    }

    boolean isLearned() {
        return !slots.equals(USUAL_SLOTS);
    }

    /** Where it is not known which part of a place is the name, all of it is read. */
    List<Slot> slotsToRead() {
        return isLearned()
                ? slots
                : slots.stream().filter(slot -> slot.part() == 0).toList();
    }

    /**
     * Whether the text of a slot, which is not the entity's name, speaks against the places that have it. In a learned
     * slot anything but a misspelling does. A guessed slot may hold the site's name, so there it takes a known entity,
     * or a longer name against an address that shortens it.
     */
    boolean namesAnother(String text, Entity entity, Set<String> placesInFavour, KnowledgeBase kb) {
        if (!kb.named(text).isEmpty()) {
            return true;
        }
        if (isLearned()) {
            return entity.names().stream().noneMatch(name -> looksLike(Names.key(text), Names.key(name)));
        }
        return placesInFavour.equals(Set.of(Slot.ADDRESS))
                && entity.names().stream().anyMatch(name -> Names.words(text).containsAll(Names.words(name)));
    }

    /** Whether the two have half of the shorter in common at their starts and ends. */
    private static boolean looksLike(String first, String second) {
        int shared = Strings.commonPrefix(first, second).length()
                + Strings.commonSuffix(first, second).length();
        return 2 * shared >= Math.min(first.length(), second.length());
    }
}
