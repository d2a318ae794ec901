package dev.okele.extract.match;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.okele.core.kb.Entity;
import dev.okele.core.value.Names;
import dev.okele.extract.grid.Cell;
import dev.okele.extract.grid.Row;
import dev.okele.extract.read.Spellings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The ways in which a key cell may name one entity. Different names are often one letter apart, so each has a price. */
final class RowName {
    /** How a cell names the entity, from best to worst. */
    enum Form {
        SAME(0),
        /** Less a qualifier in brackets, or in another national spelling. */
        NEAR(-1),
        /** With or without words that many of its class have, or that stand elsewhere in the row: "Whitney". */
        SHORT(-2.5),
        /** With more after a comma, or one slip of the pen away. It counts only if the row states a known fact. */
        DOUBTFUL(-2.5),
        OTHER(Double.NEGATIVE_INFINITY);

        /** The log odds that it costs. */
        final double evidence;

        Form(double evidence) {
            this.evidence = evidence;
        }
    }

    private static final int SHORTEST_MISSPELT = 6;
    private static final int OPENING = 3;
    private static final Splitter ALTERNATIVES = Splitter.on(" / ").limit(3);

    private final Entity entity;
    private final Set<String> commonWords;
    private final List<String> bareNames;

    /** {@code commonWords} are those that many names of the entity's class have, such as "mount". */
    RowName(Entity entity, Set<String> commonWords) {
        this.entity = entity;
        this.commonWords = commonWords;
        this.bareNames = entity.names().stream()
                .flatMap(RowName::alternatives)
                .distinct()
                .toList();
    }

    /** The keys under which a name is indexed. A cell and an entity that it names share one. */
    static Set<String> keys(String name) {
        String key = Spellings.key(Spellings.withoutBrackets(name));
        Set<String> keys = new HashSet<>();
        keys.add("=" + key);
        keys.add("^" + key.substring(0, Math.min(OPENING, key.length())));
        for (String word : words(name)) {
            keys.add(Spellings.skeleton(word));
        }
        return keys;
    }

    static boolean isWholeName(String key) {
        return key.startsWith("=");
    }

    List<String> keys() {
        Set<String> keys = new HashSet<>();
        bareNames.forEach(name -> keys.addAll(keys(name)));
        return List.copyOf(keys);
    }

    Form formIn(String cell, Row row) {
        Likeness likeness = Likeness.of(cell, entity);
        if (likeness == Likeness.SAME || likeness == Likeness.NEAR) {
            return likeness == Likeness.SAME ? Form.SAME : Form.NEAR;
        }
        if (likeness == Likeness.QUALIFIED) {
            return Form.DOUBTFUL;
        }
        List<String> written = alternatives(cell).toList();
        if (written.stream().anyMatch(text -> bareNames.stream().anyMatch(name -> isShort(text, name, row)))) {
            return Form.SHORT;
        }
        String key = Spellings.key(written.get(0));
        return bareNames.stream().anyMatch(name -> isOneSlipApart(key, Spellings.key(name)))
                ? Form.DOUBTFUL
                : Form.OTHER;
    }

    private boolean isShort(String text, String name, Row row) {
        List<String> written = words(text);
        List<String> named = words(name);
        if (commonWords.containsAll(written) || commonWords.containsAll(named)) {
            return false;
        }
        if (isInOrder(named, written)) {
            return written.stream().allMatch(word -> named.contains(word) || commonWords.contains(word));
        }
        // "Science Museum, London" is the "Science Museum" whose row has London.
        return isInOrder(written, named)
                && named.stream()
                        .filter(word -> !written.contains(word) && !commonWords.contains(word))
                        .allMatch(word -> !named.get(0).equals(word)
                                && row.cells().stream().anyMatch(cell -> isPlaceName(cell, word, named)));
    }

    /** Only a cell that is nothing but words of the name: a title's word may turn up anywhere in a row by chance. */
    private static boolean isPlaceName(Cell cell, String word, List<String> named) {
        List<String> words = Names.words(cell.text());
        return !cell.isFigure() && words.contains(word) && named.containsAll(words);
    }

    private static boolean isInOrder(List<String> some, List<String> all) {
        int matched = 0;
        for (String word : all) {
            matched += matched < some.size() && some.get(matched).equals(word) ? 1 : 0;
        }
        return matched == some.size();
    }

    /** One letter changed, added or swapped with the next, and not the last: "Rocky II" is no slip for "Rocky III". */
    private static boolean isOneSlipApart(String first, String second) {
        if (Math.min(first.length(), second.length()) < SHORTEST_MISSPELT) {
            return false;
        }
        int start = Strings.commonPrefix(first, second).length();
        String one = first.substring(start);
        String other = second.substring(start);
        int end = Strings.commonSuffix(one, other).length();
        one = one.substring(0, one.length() - end);
        other = other.substring(0, other.length() - end);
        boolean swapped = one.length() == 2 && other.equals("" + one.charAt(1) + one.charAt(0));
        return end > 0
                && (swapped || Math.max(one.length(), other.length()) == 1)
                && (one + other).chars().allMatch(Character::isLetter);
    }

    private static Stream<String> alternatives(String name) {
        String bare = Spellings.withoutBrackets(name);
        return Stream.concat(Stream.of(bare), ALTERNATIVES.splitToStream(bare)).distinct();
    }

    static List<String> words(String name) {
        return Spellings.telling(Names.words(Spellings.withoutBrackets(name)));
    }
}
