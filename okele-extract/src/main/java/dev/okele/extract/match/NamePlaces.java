package dev.okele.extract.match;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableIntArray;
import dev.okele.core.page.PageContent;
import dev.okele.extract.name.NameKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** The places with their texts, in {@linkplain #caseless one case} and one after another, each up to its end. */
    private record Searchable(List<String> places, String texts, ImmutableIntArray ends) {}

    private final String address;
    private final PageContent content;
    private final ConcurrentMap<String, List<String>> parts = new ConcurrentHashMap<>();
    private final Supplier<Searchable> searchable = Suppliers.memoize(this::findAll);

    NamePlaces(String url, PageContent content) {
        this.address = NameKeys.inAddress(url);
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
        Searchable all = searchable.get();
        int at = all.texts().indexOf(wanted);
        for (int place = 0; at >= 0 && place < all.places().size(); place++) {
            int end = all.ends().get(place);
            if (at + wanted.length() <= end) {
                places.add(all.places().get(place));
            }
            at = at < end ? all.texts().indexOf(wanted, end) : at;
        }
        return places;
    }

    private Optional<String> find(String place) {
        return place.equals(Slot.ADDRESS) ? Optional.of(address) : content.topicName(place);
    }

    private Searchable findAll() {
        Map<String, String> byPlace = new LinkedHashMap<>(Map.of(Slot.ADDRESS, address));
        content.topicNames().forEach(byPlace::putIfAbsent);
        StringBuilder texts = new StringBuilder();
        ImmutableIntArray.Builder ends = ImmutableIntArray.builder(byPlace.size());
        byPlace.values().forEach(text -> ends.add(texts.append(text).length()));
        return new Searchable(List.copyOf(byPlace.keySet()), caseless(texts.toString()), ends.build());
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
