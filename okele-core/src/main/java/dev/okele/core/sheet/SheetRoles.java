package dev.okele.core.sheet;

import com.google.common.collect.Lists;
import dev.okele.core.InputException;
import dev.okele.core.page.Sites;
import dev.okele.core.table.TableReader;
import dev.okele.core.value.Names;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of a spreadsheet that say what a row is; -1 for one that it lacks.
 *
 * @param commonType the class of every row, if no column gives it
 */
record SheetRoles(int name, int id, int aliases, int type, String commonType) {
    private static final double MOSTLY_UNIQUE = 0.9;

    static SheetRoles of(Path file, List<String> headings, List<List<String>> rows) {
        int id = headed(headings, "id", "iri", "uri");
        int aliases = headed(headings, "alias", "aliases", "alsoknownas");
        int type = headed(headings, "class");
        int named = headed(headings, "name", "label", "title");
        if (named >= 0 && !isProperty(named, headings, rows, List.of(id, aliases, type))) {
            return new SheetRoles(named, id, aliases, type, "thing");
        }
        int first = IntStream.range(0, headings.size())
                .boxed()
                .filter(at -> at != id && at != aliases && at != type)
                .filter(at -> differentWords(rows, at) * 2 > rows.size())
                .min(Comparator.comparing(at -> differentWords(rows, at) < MOSTLY_UNIQUE * rows.size()))
                .orElseThrow(
                        () -> new InputException(file + ": no column holds the entities' names; head one \"name\""));
        return new SheetRoles(
                first,
                id,
                aliases,
                type,
                headings.get(first).isEmpty() ? "thing" : headings.get(first).toLowerCase(Locale.ROOT));
    }

    boolean takes(int column) {
        return List.of(name, id, aliases, type).contains(column);
    }

    /** The row's id. Of rows that have one name and no id, the second is "Name #2". {@code lines} has the ids so far. */
    String id(TableReader.Row row, Map<String, Long> lines) {
        String label = row.cells().get(name);
        if (label.isEmpty()) {
            throw row.error("the row has no name");
        }
        String given = id < 0 ? "" : row.cells().get(id);
        if (lines.containsKey(given)) {
            throw row.error("the id '" + given + "' is also on line " + lines.get(given));
        }
        String chosen = given.isEmpty() ? label : given;
        for (int twin = 2; lines.putIfAbsent(chosen, row.line()) != null; twin++) {
            chosen = label + " #" + twin;
        }
        return chosen;
    }

    /** An album's "label" and a person's "title" repeat, and stand after the column of names. */
    private static boolean isProperty(int column, List<String> headings, List<List<String>> rows, List<Integer> taken) {
        double enough = MOSTLY_UNIQUE * rows.size();
        return !Names.key(headings.get(column)).equals("name")
                && differentWords(rows, column) < enough
                && IntStream.range(0, column)
                        .filter(at -> !taken.contains(at) && differentWords(rows, at) >= enough)
                        .anyMatch(at -> 2
                                        * rows.stream()
                                                .filter(row ->
                                                        row.get(at).chars().anyMatch(Character::isDigit))
                                                .count()
                                < rows.size());
    }

    private static int headed(List<String> headings, String... keys) {
        List<String> all = Lists.transform(headings, Names::key);
        return Stream.of(keys)
                .mapToInt(all::indexOf)
                .filter(at -> at >= 0)
                .findFirst()
                .orElse(-1);
    }

    private static long differentWords(List<List<String>> rows, int column) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> Names.hasLetter(cell) && !cell.startsWith("=") && !Sites.isUrl(cell))
                .distinct()
                .count();
    }
}
