package dev.okele.extract.match;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Names;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.field.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the column that names a table's rows, and the known entities in it. Immutable and thread-safe. */
public final class NameColumnFinder {
    /** A knowledge base may be slow to ask, so only this many rows choose the column... */
    private static final int ROWS_FOR_CHOICE = 25;

    /** ...and this many show what the table is about. */
    static final int ROWS_LOOKED_UP = 100;

    /** The names of so many columns are looked up: those that their headings and cells make likeliest. */
    private static final int COLUMNS_LOOKED_UP = 40;

    private static final int ROWS_FOR_VARIETY = 1000;
    private static final int LONGEST_NAME = 150;
    private static final int LONGEST_CODE = 4;
    private static final int HEADINGS_KEPT = 10_000;

    /** A bullet after a word, or what a wrong encoding left of one. */
    private static final Pattern BULLET = Pattern.compile("(?<=\\S) (?:•|[?\\uFFFD](?=\\p{Lu}))");

    /** A row whose name some entities of the knowledge base bear. */
    public record KnownRow(PageRecord.Row row, List<Entity> entities) {}

    private record ColumnHeading(String name, boolean isFirst, Language language) {}

    private final KnowledgeBase kb;
    private final Collection<Property> properties;
    private final KnownEntities known;
    private final LogisticModel weights;

    /** A site repeats its tables on every page. */
    private final BoundedMemo<ColumnHeading, Optional<String>> headings = new BoundedMemo<>(
            HEADINGS_KEPT, heading -> ofHeading(heading.name(), heading.isFirst(), heading.language()));

    public NameColumnFinder(Training training, KnownEntities known) {
        this.kb = training.kb();
        this.properties = training.schema().properties();
        this.known = known;
        this.weights = training.weights().nameColumns();
    }

    /** Where no column has names, one with codes stands in for them. Empty if there is neither. */
    public Optional<Integer> find(RecordTable table, Language language) {
        Map<Integer, List<Field>> columns = withNames(table);
        if (columns.size() < 2) {
            return columns.keySet().stream().findFirst().or(() -> withCodes(table));
        }
        return features(table, columns, language).entrySet().stream()
                .max(Comparator.comparingDouble(column -> weights.logOdds(column.getValue())))
                .map(Map.Entry::getKey);
    }

    /** For the columns that hold names, the features by which one is chosen. */
    public Map<Integer, SortedMap<String, Double>> features(RecordTable table, Language language) {
        return features(table, withNames(table), language);
    }

    private Map<Integer, SortedMap<String, Double>> features(
            RecordTable table, Map<Integer, List<Field>> columns, Language language) {
        Map<Integer, SortedMap<String, Double>> all = new LinkedHashMap<>();
        List<PageRecord.Row> more = table.sample(ROWS_FOR_VARIETY);
        int before = 0;
        for (int column : columns.keySet()) {
            List<Field> names = requireNonNull(columns.get(column));
            // The share of rows with a text of their own.
            double variety =
                    (double) new HashSet<>(Lists.transform(more, row -> row.text(column))).size() / more.size();
            SortedMap<String, Double> features = new TreeMap<>(Map.of(
                    "bias",
                    1.0,
                    "variety",
                    variety,
                    "header cells",
                    share(names, field -> field.form() == Field.Form.HEADER),
                    "codes",
                    share(names, NameColumnFinder::isCode),
                    // Past the first few columns, one place is as likely as another.
                    "columns before",
                    before / (before + 1.0)));
            headings.get(new ColumnHeading(
                            Heading.of(table.columns().get(column)).name(), before == 0, language))
                    .ifPresent(name -> features.put(name, 1.0));
            all.put(column, features);
            // A column that only groups the rows does not push the others to the right.
            before += 2 * variety > 1 ? 1 : 0;
        }
        List<Integer> likeliest = all.keySet().stream()
                .sorted(Comparator.comparingDouble(column -> -weights.logOdds(requireNonNull(all.get(column)))))
                .limit(COLUMNS_LOOKED_UP)
                .toList();
        kb.expect(() -> likeliest.stream()
                .flatMap(column -> requireNonNull(columns.get(column)).stream())
                .map(NameColumnFinder::nameIn)
                .toList());
        for (int column : likeliest) {
            double share = share(
                    requireNonNull(columns.get(column)),
                    field -> !known.named(nameIn(field)).isEmpty());
            // Most rows are long-tail, so the first known ones say most.
            requireNonNull(all.get(column)).put("known entities", Math.sqrt(share));
        }
        return all;
    }

    /** Of a sample of the rows, those whose names are known. */
    public List<KnownRow> lookUp(RecordTable table, int column) {
        List<PageRecord.Row> sample = table.sample(ROWS_LOOKED_UP);
        kb.expect(() -> Lists.transform(names(sample, column), NameColumnFinder::nameIn));
        return sample.stream()
                .filter(row -> !Texts.isBlank(row.text(column)))
                .map(row -> new KnownRow(row, known.named(nameIn(row.fields().get(column)))))
                .filter(row -> !row.entities().isEmpty())
                .toList();
    }

    /** The name in a cell: its first line, or the first item of a list on that line. */
    public static String nameIn(Field cell) {
        String line = Texts.firstLine(cell.text());
        if (!line.contains(" •") && !line.contains(" ?") && !line.contains(" \uFFFD")) {
            return line;
        }
        Matcher bullet = BULLET.matcher(line);
        return bullet.find() ? line.substring(0, bullet.start()) : line;
    }

    /** The columns that hold names, each with a sample of them. */
    private static Map<Integer, List<Field>> withNames(RecordTable table) {
        List<PageRecord.Row> sample = table.sample(ROWS_FOR_CHOICE);
        Map<Integer, List<Field>> columns = new LinkedHashMap<>();
        for (int column = 0; column < table.width(); column++) {
            List<Field> names = names(sample, column);
            if (2 * names.size() > sample.size()) {
                columns.put(column, names);
            }
        }
        return columns;
    }

    private static Optional<Integer> withCodes(RecordTable table) {
        List<PageRecord.Row> sample = table.sample(ROWS_FOR_CHOICE);
        return IntStream.range(0, table.width())
                .boxed()
                .filter(column -> 2
                                * sample.stream()
                                        .filter(row -> Codes.of(row.text(column))
                                                .filter(code -> code.hasPrefix()
                                                        || code.shape().equals(Codes.TRADE_ITEM))
                                                .isPresent())
                                        .count()
                        > sample.size())
                .findFirst();
    }

    private static List<Field> names(List<PageRecord.Row> rows, int column) {
        List<Field> names = new ArrayList<>();
        for (PageRecord.Row row : rows) {
            Field cell = row.fields().get(column);
            if (!Texts.isBlank(cell.text())
                    && !Characters.isFigure(cell.text())
                    && nameIn(cell).length() <= LONGEST_NAME) {
                names.add(cell);
            }
        }
        return names;
    }

    /** "Country" heads the names in a list of countries, where it comes first, and a property in others. */
    private Optional<String> ofHeading(String heading, boolean isFirst, Language language) {
        Set<String> naming = language.words(WordList.NAME_HEADINGS);
        boolean namesClass = KnownEntities.mentions(heading, known.classWords(), language);
        boolean namesProperty = PropertyMatcher.of(language).bestLiteral(heading, properties).stream()
                .anyMatch(match -> match.fit().isAtLeast(PropertyMatcher.Fit.STEM));
        if (namesProperty && !naming.contains(Names.key(heading)) && !(namesClass && isFirst)) {
            return Optional.of("heading names a property");
        }
        return namesClass
                ? Optional.of("heading names a class")
                : Optional.of("heading says name").filter(unused -> KnownEntities.mentions(heading, naming, language));
    }

    private static boolean isCode(Field cell) {
        return cell.text().length() <= LONGEST_CODE
                && CharMatcher.ascii().matchesAllOf(cell.text())
                && cell.text().chars().noneMatch(Character::isLowerCase);
    }

    private static double share(List<Field> cells, Predicate<Field> test) {
        int count = 0;
        for (Field cell : cells) {
            count += test.test(cell) ? 1 : 0;
        }
        return (double) count / cells.size();
    }
}
