package dev.okele.curation;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.okele.core.InputException;
import dev.okele.core.io.InputFiles;
import dev.okele.core.table.TableReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One row of a table of facts, or one line of JSON Lines.
 *
 * @param isTrue empty for a proposed fact that no one has decided
 */
record FactRow(long line, Map<String, String> cells, double probability, JsonNode details, Optional<Boolean> isTrue) {
    private static final List<String> REQUIRED = List.of("subject", "predicate", "object");
    private static final List<String> COLUMNS =
            List.of("subject", "predicate", "object", "subject_label", "predicate_label", "object_label", "sources");

    String get(String column) {
        return cells.getOrDefault(column, "");
    }

    static List<FactRow> read(Path file) {
        return InputFiles.extension(file).equals("jsonl") ? readLines(file) : readTable(file);
    }

    private static List<FactRow> readTable(Path file) {
        List<FactRow> rows = new ArrayList<>();
        try (TableReader table = TableReader.open(file, REQUIRED.toArray(String[]::new))) {
            if (table.has("verdict") && !table.has("label")) {
                throw new InputException(
                        file + ": has verdicts, not decisions; add a column 'label' with true or false");
            }
            table.forEach(row -> {
                JsonNode details = row.get("details").isEmpty()
                        ? FactJson.object()
                        : FactJson.parse(row.get("details"))
                                .orElseThrow(() -> row.error(
                                        "'details' is damaged; restore it, or empty it and give the knowledge base"));
                rows.add(new FactRow(
                        row.line(),
                        Maps.toMap(COLUMNS, row::get),
                        row.probability("probability"),
                        details,
                        row.isUndecided() ? Optional.empty() : Optional.of(row.isTrue("label"))));
            });
        }
        return rows;
    }

    private static List<FactRow> readLines(Path file) {
        List<FactRow> rows = new ArrayList<>();
        TableReader.forEachLine(file, (text, line) -> {
            JsonNode fact = FactJson.parse(text)
                    .filter(json -> REQUIRED.stream()
                            .noneMatch(name -> json.path(name).asText().isBlank()))
                    .orElseThrow(() -> InputException.at(
                            file, line, "is no JSON object with a subject, a predicate and an object"));
            JsonNode label = fact.path("label");
            if (!label.isMissingNode() && !label.asText().matches("true|false")) {
                throw InputException.at(file, line, "label must be true or false, not " + label);
            }
            double probability =
                    fact.has("probability") ? fact.get("probability").asDouble(Double.NaN) : 1;
            if (!(probability >= 0 && probability <= 1)) {
                throw InputException.at(file, line, "probability must be a number from 0 to 1");
            }
            rows.add(new FactRow(
                    line,
                    Maps.toMap(COLUMNS, column -> fact.path(column).asText()),
                    probability,
                    fact,
                    label.isMissingNode() ? Optional.empty() : Optional.of(label.asBoolean())));
        });
        // As in a table, a file in which nothing has a label is true throughout.
        return rows.stream().anyMatch(row -> row.isTrue().isPresent())
                ? rows
                : rows.stream()
                        .map(row -> new FactRow(
                                row.line(), row.cells(), row.probability(), row.details(), Optional.of(true)))
                        .toList();
    }
}
