package dev.okele.core.table;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.Names;
import dev.okele.core.value.Notation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the languages in which a column names its months. */
final class ColumnLanguages {
    /** A year and a word, with at most a day beside them. */
    private static final Pattern DATE_WITH_WORD =
            Pattern.compile("(?=.*\\p{L})(?=.*(?<!\\d)\\d{4}(?!\\d))(?:\\D{0,16}\\d{1,4}){1,3}\\D{0,8}");

    private static final int CELLS_TRIED = 50;

    private ColumnLanguages() {}

    /**
     * Those in which most of a column's cells with words are dates; none if English will do.
     *
     * @param unread its cells that are no English date and no number, in order
     * @param others how many cells of other text it has
     */
    static List<Locale> of(List<String> unread, long others) {
        List<String> cells = unread.stream()
                .map(Characters::plain)
                .filter(DATE_WITH_WORD.asMatchPredicate())
                .toList();
        if (cells.size() <= others + unread.size() - cells.size()) {
            return List.of();
        }
        List<String> tried = IntStream.range(0, Math.min(CELLS_TRIED, cells.size()))
                .mapToObj(i -> cells.get((int) ((long) i * cells.size() / Math.min(CELLS_TRIED, cells.size()))))
                .toList();
        Multiset<Locale> named = LinkedHashMultiset.create();
        tried.forEach(cell -> named.addAll(Notation.languagesWithMonth(Names.words(cell.replaceAll("\\d", " ")))));
        int most = named.entrySet().stream()
                .mapToInt(Multiset.Entry::getCount)
                .max()
                .orElse(0);
        Map<Locale, Long> read = new LinkedHashMap<>();
        named.forEachEntry((locale, count) -> {
            if (count == most) {
                DateReader reader = DateReader.of(locale);
                read.put(
                        locale,
                        tried.stream()
                                .filter(cell -> reader.read(cell)
                                        .filter(date -> date.month() > 0)
                                        .isPresent())
                                .count());
            }
        });
        long best = read.values().stream().max(Comparator.naturalOrder()).orElse(0L);
        return 2 * best <= tried.size()
                ? List.of()
                : List.copyOf(Maps.filterValues(read, count -> count == best).keySet());
    }
}
