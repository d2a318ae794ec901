package dev.okele.extract.match;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the columns of a table whose links or codes identify their rows, and holds those against an entity's. Immutable. */
final class RowIdentifiers {
    private final List<Integer> linking = new ArrayList<>();
    private final List<Integer> columns = new ArrayList<>();

    /** A column may as well link to each row's maker or successor, which the known rows show. */
    RowIdentifiers(Page page, int nameColumn, TableEvidence table) {
        List<PageRecord.Row> sample = table.sample();
        for (int column = 0; column < sample.get(0).fields().size(); column++) {
            int own = column;
            List<Field> cells = Lists.transform(sample, row -> row.fields().get(own));
            boolean hasCodes = cells.stream()
                    .anyMatch(cell -> Codes.in(cell.text()).findAny().isPresent());
            // A link whose text is a name leads to what it names.
            boolean hasLinks = column == nameColumn
                    || (cells.stream()
                                    .anyMatch(cell -> !RowLookup.links(page.content(), cell)
                                            .isEmpty())
                            && (hasCodes
                                    || cells.stream()
                                                    .map(Field::text)
                                                    .filter(Names::hasLetter)
                                                    .distinct()
                                                    .count()
                                            <= 1));
            if (hasLinks) {
                linking.add(column);
            }
            if ((hasLinks || hasCodes) && !isRefuted(page, column, table)) {
                columns.add(column);
            }
        }
    }

    KnownIdentifiers.Verdict verdict(Page page, PageRecord.Row row, Subject subject) {
        return columns.stream()
                .map(column -> verdict(page, row, column, subject))
                .min(Comparator.naturalOrder())
                .orElse(KnownIdentifiers.Verdict.NONE);
    }

    private KnownIdentifiers.Verdict verdict(Page page, PageRecord.Row row, int column, Subject subject) {
        Field cell = row.fields().get(column);
        return subject.identifiers
                .get()
                .of(page, cell, linking.contains(column) ? RowLookup.links(page.content(), cell) : List.of());
    }

    /** One known row with another id may be a namesake's. */
    private boolean isRefuted(Page page, int column, TableEvidence table) {
        Multiset<KnownIdentifiers.Verdict> verdicts = table.witnesses()
                .map(row -> verdict(page, row.row(), column, table.subjectOf(row)))
                .collect(ImmutableMultiset.toImmutableMultiset());
        return verdicts.count(KnownIdentifiers.Verdict.OTHER) > verdicts.count(KnownIdentifiers.Verdict.SAME) + 1;
    }
}
