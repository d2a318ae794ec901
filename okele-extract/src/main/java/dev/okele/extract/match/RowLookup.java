package dev.okele.extract.match;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.value.Characters;
import dev.okele.extract.name.CellMatch;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's rows by their names, their identifiers and their other cells. It does not hold the table or its page.
 * Thread-safe.
 */
final class RowLookup {
    /** A word that more rows have leads to none of them. */
    private static final int MAX_ROWS_PER_WORD = 30;

    /** Some rows, and whether any has one of the identifiers that were looked for. */
    record Found(List<PageRecord.Row> rows, boolean hasIdentifier) {
        static final Found NONE = new Found(List.of(), false);
    }

    /** The rows by the addresses that they link to, and by the codes in those. */
    private record Linking(
            Supplier<ListMultimap<PageAddress, Integer>> byAddress,
            Supplier<ListMultimap<Codes.Code, Integer>> byCode) {}

    private final List<PageRecord.Row> rows;
    private final int nameColumn;
    private final ListMultimap<String, Integer> byName = ArrayListMultimap.create();
    private final ListMultimap<String, Integer> byWord = ArrayListMultimap.create();
    private final Supplier<ListMultimap<Codes.Code, Integer>> byCode = Suppliers.memoize(this::indexCodes);
    private final ConcurrentMap<String, RepeatedName> repeated = new ConcurrentHashMap<>();
    private @Nullable Linking linking;

    RowLookup(RecordTable table, int nameColumn) {
        this.rows = table.rows();
        this.nameColumn = nameColumn;
        for (int row = 0; row < rows.size(); row++) {
            String name = name(rows.get(row));
            for (String key : NameMatcher.indexKeys(name)) {
                byName.put(key, row);
            }
            for (String word : Set.copyOf(NameKeys.parts(name.replace('(', ' ').replace(')', ' ')))) {
                byWord.put(word, row);
            }
        }
    }

    int nameColumn() {
        return nameColumn;
    }

    String name(PageRecord.Row row) {
        return NameColumnFinder.nameIn(row.fields().get(nameColumn));
    }

    /** The rows whose names have a key of this one. */
    List<PageRecord.Row> named(String name) {
        return Lists.transform(byName.get(NameKeys.bareKey(name)), rows::get);
    }

    CellMatch match(PageRecord.Row row, Subject subject) {
        return subject.names.inCell(
                name(row),
                word -> subject.commonWords.contains(word) || isCommon(word),
                Lists.transform(row.fields(), Field::text));
    }

    /** Whether most names have a word, which then says what they all are. */
    boolean isCommon(String word) {
        int count = byWord.get(word).size();
        return count >= NameKeys.COMMON_COUNT && 2 * count > rows.size() && !Characters.hasDigit(word);
    }

    /**
     * The rows that may be an entity's, in order.
     *
     * @param hasNamesakes whether many entities bear its name
     */
    Found find(PageContent page, Subject subject, BooleanSupplier hasNamesakes) {
        Set<Integer> found = new TreeSet<>();
        for (String key : shared(subject.indexKeys.get(), byName.keySet())) {
            List<Integer> named = byName.get(key);
            found.addAll(
                    named.size() <= Namesakes.FEW
                            ? named
                            : repeated.computeIfAbsent(key, unused -> new RepeatedName(rows, named, page.values()))
                                    .narrow(subject, hasNamesakes));
        }
        for (String word : shared(subject.nameWords.get(), byWord.keySet())) {
            if (byWord.get(word).size() <= MAX_ROWS_PER_WORD) {
                found.addAll(byWord.get(word));
            }
        }
        KnownIdentifiers known = subject.identifiers.get();
        List<Integer> identified = new ArrayList<>();
        for (Codes.Code code : known.codes()) {
            identified.addAll(byCode.get().get(code));
            identified.addAll(linking(page).byCode().get().get(code));
        }
        for (PageAddress address : known.addresses()) {
            if (page.mayLinkTo(address.site())) {
                identified.addAll(linking(page).byAddress().get().get(address));
            }
        }
        found.addAll(identified);
        return found.isEmpty()
                ? Found.NONE
                : new Found(found.stream().map(rows::get).toList(), !identified.isEmpty());
    }

    /** An entity may have hundreds of names, and a table thousands of rows, so only the fewer are gone through. */
    private static List<String> shared(Set<String> first, Set<String> second) {
        if (first.size() > second.size()) {
            return shared(second, first);
        }
        List<String> shared = new ArrayList<>();
        for (String key : first) {
            if (second.contains(key)) {
                shared.add(key);
            }
        }
        return shared;
    }

    private ListMultimap<Codes.Code, Integer> indexCodes() {
        ListMultimap<Codes.Code, Integer> index = ArrayListMultimap.create();
        for (int row = 0; row < rows.size(); row++) {
            for (Field cell : rows.get(row).fields()) {
                for (Codes.Code code : Codes.in(cell.text()).toList()) {
                    index.put(code, row);
                }
            }
        }
        return index;
    }

    private synchronized Linking linking(PageContent page) {
        if (linking == null) {
            ListMultimap<String, Integer> byLink = ArrayListMultimap.create();
            for (int row = 0; row < rows.size(); row++) {
                for (Field cell : rows.get(row).fields()) {
                    for (String link : links(page, cell)) {
                        byLink.put(link, row);
                    }
                }
            }
            linking = new Linking(rekeyed(byLink, link -> PageAddress.of(link).stream()), rekeyed(byLink, Codes::in));
        }
        return linking;
    }

    private static <K> Supplier<ListMultimap<K, Integer>> rekeyed(
            ListMultimap<String, Integer> byLink, Function<String, Stream<K>> keys) {
        return Suppliers.memoize(() -> {
            ListMultimap<K, Integer> index = ArrayListMultimap.create();
            byLink.asMap().forEach((link, linking) -> keys.apply(link).forEach(key -> index.putAll(key, linking)));
            return index;
        });
    }

    static List<String> links(PageContent page, Field cell) {
        return cell.links().isEmpty() ? page.linksIn(cell.span()) : cell.links();
    }
}
