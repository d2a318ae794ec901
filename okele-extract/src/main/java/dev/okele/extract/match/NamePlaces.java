package dev.okele.extract.match;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.okele.core.page.PageContent;
import dev.okele.extract.name.NameKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;

/** The short texts of a page by their {@link Slot#place}. Thread-safe. */
final class NamePlaces {
    private static final String SEPARATORS = "|:·•»—\n-–";
    private static final Splitter PARTS = Splitter.onPattern("\\s*(?:\\||::|[·•»—\\n])\\s*|\\s+[-–]\\s*|[-–:]\\s+")
            .omitEmptyStrings()
            .trimResults();

    /** A place with its text in {@linkplain #caseless one case}. */
    private record Searchable(String place, String text) {}

    private final String url;
    private final PageContent content;
    private final ConcurrentMap<String, List<String>> parts = new ConcurrentHashMap<>();
    private final Supplier<List<Searchable>> searchable = Suppliers.memoize(this::findAll);

    NamePlaces(String url, PageContent content) {
        this.url = url;
        this.content = content;
    }

    /** The whole text of a place, followed by its parts if it has several; an address has none. Empty if the page lacks it. */
    List<String> partsOf(String place) {
        List<String> known = parts.get(place);
        return known != null
                ? known
                : parts.computeIfAbsent(
                        place,
                        unused -> find(place)
                                .map(text -> place.equals(Slot.ADDRESS) ? List.of(text) : withParts(text))
                                .orElse(List.of()));
    }

    /** Those of the first few hundred places that have this text in them, in any letter case. */
    List<String> containing(String text) {
        String wanted = caseless(text);
        List<String> places = new ArrayList<>();
        for (Searchable candidate : searchable.get()) {
            if (candidate.text().contains(wanted)) {
                places.add(candidate.place());
            }
        }
        return places;
    }

    private Optional<String> find(String place) {
        return place.equals(Slot.ADDRESS) ? Optional.of(NameKeys.inAddress(url)) : content.topicName(place);
    }

    private List<Searchable> findAll() {
        List<Searchable> places = Lists.newArrayList(new Searchable(Slot.ADDRESS, caseless(NameKeys.inAddress(url))));
        content.topicNames().forEach((place, text) -> {
            if (!place.equals(Slot.ADDRESS)) {
                places.add(new Searchable(place, caseless(text)));
            }
        });
        return places;
    }

    /** Character by character, as {@link String#equalsIgnoreCase} compares. */
    private static String caseless(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = chars[i] < 0x80
                    ? Ascii.toLowerCase(chars[i])
                    : Character.toLowerCase(Character.toUpperCase(chars[i]));
        }
        return new String(chars);
    }

    private static List<String> withParts(String text) {
        List<String> parts = hasSeparator(text) ? PARTS.splitToList(text) : List.of();
        return parts.size() < 2
                ? List.of(text)
                : ImmutableList.<String>builder().add(text).addAll(parts).build();
    }

    /** Much quicker than the pattern. */
    private static boolean hasSeparator(String text) {
        for (int i = 0; i < SEPARATORS.length(); i++) {
            if (text.indexOf(SEPARATORS.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }
}
