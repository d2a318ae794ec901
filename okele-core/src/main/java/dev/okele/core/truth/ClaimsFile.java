package dev.okele.core.truth;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.okele.core.InputException;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.table.Cells;
import dev.okele.core.table.TableReader;
import dev.okele.core.table.ValueColumn;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The claims in a table with the columns subject, predicate, object and source, and optionally confidence and voice.
 * {@link TableReader} says how the file may be saved, and {@link ValueColumn} how the objects of each predicate are
 * typed. A row whose object is a placeholder claims nothing. Bad input is an {@link InputException} that names the
 * file, line and cause. Not thread-safe.
 */
public final class ClaimsFile {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimsFile.class);
    private static final String SUBJECT = "subject";
    private static final String PREDICATE = "predicate";
    private static final String OBJECT = "object";
    private static final String SOURCE = "source";
    private static final String VOICE = "voice";

    private final ClaimSet.Builder claims = ClaimSet.builder();
    private final Map<String, Map<String, Cell>> cells = new HashMap<>();
    private final String origin;
    private final ClaimConventions conventions;
    private long placeholders;

    /** One row of a file of known truths or gold answers. */
    public record KnownValue(String subject, String property, Value value, boolean isTrue) {}

    private record Cell(Value value, Optional<Evidence> spelling) {}

    private ClaimsFile(String origin, ClaimConventions conventions) {
        this.origin = origin;
        this.conventions = conventions;
    }

    public static ClaimsFile read(Path file) {
        try (TableReader table = TableReader.open(file, SUBJECT, PREDICATE, OBJECT, SOURCE)) {
            Set<String> speakers = new HashSet<>();
            Map<String, ValueColumn> columns =
                    columnsOf(table, row -> Collections.addAll(speakers, row.get(SOURCE), row.get(VOICE)));
            ClaimsFile read = new ClaimsFile(file.toString(), new ClaimConventions(columns, speakers));
            table.forEach(read::add);
            read.cells.clear();
            if (read.placeholders > 0) {
                LOG.warn(
                        "{}: rows that claim nothing, since their object is a placeholder such as n/a: {}",
                        file,
                        read.placeholders);
            }
            return read;
        }
    }

    /** The claims in some rows of a larger table. */
    public static ClaimsFile ofPart(ClaimConventions conventions, Iterator<? extends Cells> rows) {
        ClaimsFile part = new ClaimsFile("table", conventions);
        rows.forEachRemaining(part::add);
        return part;
    }

    /** The claims so far, to which cardinalities and more claims can be added. */
    public ClaimSet.Builder builder() {
        return claims;
    }

    public Set<String> predicates() {
        return conventions.columns.keySet();
    }

    /** Adds the {@linkplain #readTriples triples} of a file as known truths. */
    public ClaimsFile withKnown(Path file) {
        readTriples(file).forEach(known -> claims.known(known.subject, known.property, known.value, known.isTrue));
        return this;
    }

    /**
     * Reads a table of subject, predicate, object and an optional label, {@code true} or {@code false}, and types the
     * objects as those of the claims. A triple that is labelled both ways is refused.
     */
    public List<KnownValue> readTriples(Path file) {
        Map<KnownValue, Long> lines = new LinkedHashMap<>();
        try (TableReader table = TableReader.open(file, SUBJECT, PREDICATE, OBJECT)) {
            // The file's own cells settle how it is written; where they cannot, those of the claims may.
            Map<String, ValueColumn> own = new HashMap<>(columnsOf(table, row -> {}));
            own.replaceAll((predicate, column) -> column.asPartOf(conventions.columns.getOrDefault(predicate, column)));
            table.forEach(row -> {
                if (row.isUndecided()) {
                    return;
                }
                String predicate = id(row, PREDICATE);
                Value value = row.value(OBJECT, requireNonNull(own.get(predicate)));
                KnownValue triple = new KnownValue(id(row, SUBJECT), predicate, value, row.isTrue("label"));
                Long other = lines.get(new KnownValue(triple.subject, predicate, value, !triple.isTrue));
                if (other != null) {
                    throw row.error("this triple is labelled %s, but %s on line %s"
                            .formatted(triple.isTrue, !triple.isTrue, other));
                }
                lines.putIfAbsent(triple, row.line());
            });
        }
        return List.copyOf(lines.keySet());
    }

    /** A value as one of its claims in the file spells it; in the standard form where some claim has that. */
    public static String spelling(Candidate candidate) {
        Value value = candidate.value();
        if (value instanceof TextValue || value instanceof EntityValue) {
            return value.lexical();
        }
        return candidate.evidence().stream()
                .filter(claim -> claim.value().equals(value))
                .map(claim -> claim.evidence().map(Evidence::stated).orElse(""))
                .min(Comparator.naturalOrder())
                .filter(stated -> !stated.isEmpty())
                .orElseGet(value::label);
    }

    private void add(Cells row) {
        String predicate = id(row, PREDICATE);
        ValueColumn column = requireNonNull(conventions.columns.get(predicate));
        if (column.isMissing(row.get(OBJECT))) {
            placeholders++;
            return;
        }
        Cell cell = cells.computeIfAbsent(predicate, name -> new HashMap<>())
                .computeIfAbsent(row.get(OBJECT), text -> cell(text, row.value(OBJECT, column)));
        ClaimConventions.Speaker source = conventions.speaker(row.get(SOURCE));
        String voice = row.get(VOICE).isEmpty()
                ? source.voice()
                : conventions.speaker(row.get(VOICE)).name();
        claims.add(new Claim(
                id(row, SUBJECT),
                predicate,
                cell.value,
                source.source(),
                voice,
                row.probability("confidence"),
                cell.spelling));
    }

    private static String id(Cells row, String column) {
        return ClaimConventions.id(row.get(column));
    }

    private Cell cell(String text, Value value) {
        boolean standard = value instanceof EntityValue || text.equals(value.label());
        return new Cell(
                value,
                standard
                        ? Optional.empty()
                        : Optional.of(new Evidence(origin, Optional.empty(), "file", OBJECT, text)));
    }

    /** Reads the table once to type each predicate's objects, and shows each row to {@code also} on the way. */
    private static Map<String, ValueColumn> columnsOf(TableReader table, Consumer<TableReader.Row> also) {
        Map<String, Set<String>> objects = new HashMap<>();
        table.forEach(also.andThen(row -> objects.computeIfAbsent(id(row, PREDICATE), name -> new HashSet<>())
                .add(row.get(OBJECT))));
        return Map.copyOf(Maps.transformValues(objects, ValueColumn::of));
    }
}
