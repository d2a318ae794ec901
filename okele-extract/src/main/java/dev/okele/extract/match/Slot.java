package dev.okele.extract.match;

import com.google.common.collect.ComparisonChain;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A place where the pages of a site may name their topic.
 *
 * @param place {@link #ADDRESS}, {@link #TITLE}, or the selector of the first element of its kind
 * @param part which part of the text there, between separators such as " | ": from 1 at the start, from -1 at the end,
 *     or 0 for all of it
 * @param before the site's fixed words ahead of the name, such as "About "
 * @param after its fixed words behind the name
 */
record Slot(String place, int part, String before, String after) implements Comparable<Slot> {
    static final String ADDRESS = "address";
    static final String TITLE = PageContent.TITLE;

    private static final int LONGEST_AFFIX = 40;
    private static final Pattern QUALIFIER = Pattern.compile(" ?\\(.*\\)");

    /** The places where a tail is expected. A paragraph that opens with a name is no heading. */
    private static final Pattern HEADLINE = Pattern.compile("(?i)h[1-3].*|.*(?:title|name).*");

    private static final Page.View<NamePlaces> PLACES = page -> new NamePlaces(page.url(), page.content());
    private static final Comparator<Slot> ORDER = Comparator.comparing(Slot::place)
            .thenComparingInt(slot -> Math.abs(slot.part))
            .thenComparingInt(slot -> -slot.part)
            .thenComparing(Slot::before)
            .thenComparing(Slot::after);

    static Slot of(String place, int part) {
        return new Slot(place, part, "", "");
    }

    /** A slot, and whether words that vary from page to page stand beside the name there. */
    record Use(Slot slot, boolean hasTail) implements Comparable<Use> {
        @Override
        public int compareTo(Use other) {
            return ComparisonChain.start()
                    .compareFalseFirst(hasTail, other.hasTail)
                    .compare(slot, other.slot)
                    .result();
        }
    }

    /** Every slot of the page that holds one of the names. */
    static Set<Use> naming(Page page, List<String> names) {
        Set<Use> slots = new HashSet<>();
        NamePlaces places = page.view(PLACES);
        for (String name : names) {
            for (String place : places.containing(name)) {
                addNaming(place, places.partsOf(place), name, slots);
            }
        }
        return slots;
    }

    private static void addNaming(String place, List<String> parts, String name, Set<Use> slots) {
        for (int i = 0; i < parts.size(); i++) {
            String text = parts.get(i);
            int at = indexOfWord(text, name);
            if (at >= 0 && at <= LONGEST_AFFIX) {
                String before = text.substring(0, at);
                String after = text.substring(at + name.length());
                for (int part : i == parts.size() - 1 ? List.of(i, -1) : List.of(i)) {
                    if (text.length() - name.length() <= LONGEST_AFFIX) {
                        // What follows in brackets belongs to the name, and varies with it.
                        slots.add(new Use(
                                new Slot(
                                        place,
                                        part,
                                        before,
                                        QUALIFIER.matcher(after).matches() ? "" : after),
                                false));
                    }
                    if (HEADLINE.matcher(place).matches()) {
                        slots.add(new Use(new Slot(place, part, before, ""), true));
                        slots.add(new Use(new Slot(place, part, "", ""), true));
                    }
                }
            }
        }
    }

    /** All of the text at its place. */
    Optional<String> whole(Page page) {
        return page.view(PLACES).partsOf(place).stream().findFirst();
    }

    /** As {@link #read}, with what follows a colon, which may make the name another's. */
    Optional<String> readWithSubtitle(Page page) {
        List<String> parts = page.view(PLACES).partsOf(place);
        return read(page).map(name -> {
            String longer = part > 0 && part + 1 < parts.size() ? name + ": " + parts.get(part + 1) : name;
            return parts.get(0).contains(longer) ? longer : name;
        });
    }

    /** The name that the page has here, if it has this slot. */
    Optional<String> read(Page page) {
        List<String> parts = page.view(PLACES).partsOf(place);
        int index = part >= 0 ? part : parts.size() + part;
        if (index < 0 || index >= parts.size()) {
            return parts.size() == 1 && part == 1 ? unwrap(parts.get(0)) : Optional.empty();
        }
        return unwrap(parts.get(index));
    }

    private Optional<String> unwrap(String text) {
        return text.length() > before.length() + after.length() && text.startsWith(before) && text.endsWith(after)
                ? Optional.of(text.substring(before.length(), text.length() - after.length()))
                : Optional.empty();
    }

    @Override
    public int compareTo(Slot other) {
        return ORDER.compare(this, other);
    }

    private static int indexOfWord(String text, String name) {
        for (int at = 0; at + name.length() <= text.length(); at++) {
            int end = at + name.length();
            if ((at == 0 || !Character.isLetterOrDigit(text.charAt(at - 1)))
                    && text.regionMatches(true, at, name, 0, name.length())
                    && (end == text.length() || !Character.isLetterOrDigit(text.charAt(end)))) {
                return at;
            }
        }
        return -1;
    }
}
