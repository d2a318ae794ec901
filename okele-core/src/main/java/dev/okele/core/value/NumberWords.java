package dev.okele.core.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The words and signs that one language sets around a number. Immutable once its {@link Notation} is made. */
public final class NumberWords {
    /** A small word that is part of a quantity. */
    public enum Role {
        MINUS,
        /** Between a unit and its divisor. */
        PER,
        SQUARE,
        CUBIC,
        /** Between the parts of "1 hour and 5 minutes". */
        AND,
        NORTH_OR_EAST,
        SOUTH_OR_WEST
    }

    final Lexicon<Integer> scales = new Lexicon<>();
    final Lexicon<Unit> units = new Lexicon<>();
    final Lexicon<Unit> unitsBefore = new Lexicon<>();
    private final Map<Role, Lexicon<Role>> roles = new EnumMap<>(Role.class);
    final Lexicon<Role> directions = new Lexicon<>();

    public NumberWords() {
        for (Role role : Role.values()) {
            roles.put(role, role == Role.NORTH_OR_EAST || role == Role.SOUTH_OR_WEST ? directions : new Lexicon<>());
        }
    }

    /** Adds a word for a power of ten. Of several meanings of any spelling, the one added first is the usual one. */
    public void scale(String spelling, int power) {
        scales.addSymbol(spelling, power);
    }

    /** Adds a unit that follows its number. */
    public void unit(String spelling, Unit unit) {
        units.addSymbol(spelling, unit);
    }

    /** Adds a unit that may also precede its number, as a currency does. */
    public void unitOnEitherSide(String spelling, Unit unit) {
        units.addSymbol(spelling, unit);
        unitsBefore.addSymbol(spelling, unit);
    }

    /** Adds a currency's code, which only capitals tell from a word such as "all" or "top". */
    void code(String code, Unit unit) {
        units.addExactly(code, unit);
        unitsBefore.addExactly(code, unit);
    }

    public void word(String spelling, Role role) {
        of(role).addSymbol(spelling, role);
    }

    Lexicon<Role> of(Role role) {
        return requireNonNull(roles.get(role));
    }

    /** Where a word of this role that starts here ends; -1 if there is none. */
    int endOf(Role role, String text, int start) {
        Mention<List<Role>> found = of(role).at(text, start);
        return found == null ? -1 : found.end();
    }

    /** Adds English, whose words stand on pages in every language. */
    NumberWords withEnglish() {
        Map<String, Integer> powers = ImmutableMap.of(
                "hundred",
                2,
                "thousand k K",
                3,
                "lakh lakhs lac lacs",
                5,
                "million millions mio. mln. mn M m",
                6,
                "crore crores",
                7,
                "billion bn bln. mrd. milliard B b",
                9,
                "trillion tn",
                12);
        powers.forEach((spellings, power) -> Splitter.on(' ').split(spellings).forEach(word -> scale(word, power)));
        unit("‰", UnitTable.PER_MILLE);
        unit("per mille", UnitTable.PER_MILLE);
        unit("permille", UnitTable.PER_MILLE);
        List.of("month", "months").forEach(word -> unit(word, UnitTable.MONTH));
        List.of("°", "º", "degree", "degrees", "deg").forEach(word -> unit(word, UnitTable.DEGREE));
        // The table's metre comes first, unless a duration is due.
        unit("m", UnitTable.symbol("min"));
        unit("d", UnitTable.symbol("day"));
        word("minus", Role.MINUS);
        word("and", Role.AND);
        List.of("N", "E", "north", "east").forEach(word -> word(word, Role.NORTH_OR_EAST));
        List.of("S", "W", "south", "west").forEach(word -> word(word, Role.SOUTH_OR_WEST));
        Currencies.addEnglish(this);
        return this;
    }
}
