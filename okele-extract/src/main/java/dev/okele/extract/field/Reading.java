package dev.okele.extract.field;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.ValueParser;
import java.util.Locale;

/** How a property's values are taken out of a field. Its {@code toString} says so in words. */
public sealed interface Reading {
    /** A short name for it, which no release rewords. */
    String id();

    /** The decimal mark. */
    enum Mark {
        /** That of the page. */
        PAGE,
        POINT,
        COMMA,
        /** The field has both, so a number that reads both ways is left out. */
        EITHER;

        static Mark of(DecimalMark mark) {
            return mark == DecimalMark.COMMA ? COMMA : POINT;
        }
    }

    /** Reads a number or a date, from each line if {@code all} and else once. */
    sealed interface Figures extends Reading {
        ValueParser.Pick pick();

        boolean all();

        Shapes shapes();

        Figures with(Shapes other);
    }

    /** Reads a number. */
    record Numbers(ValueParser.Pick pick, Mark mark, Conversion conversion, boolean all, Shapes shapes)
            implements Figures {
        public Numbers(ValueParser.Pick pick, Mark mark, Conversion conversion, boolean all) {
            this(pick, mark, conversion, all, Shapes.NONE);
        }

        @Override
        public Numbers with(Shapes other) {
            return new Numbers(pick, mark, conversion, all, other);
        }

        @Override
        public String id() {
            return "number." + lower(pick) + (mark == Mark.PAGE ? "" : "." + lower(mark)) + "(" + conversion.id() + ")"
                    + (all ? "*" : "");
        }

        @Override
        public String toString() {
            return describe(pick, "number", all) + (mark == Mark.COMMA ? " with a decimal comma" : "") + conversion;
        }
    }

    /** Reads a date; an {@code order} other than unknown replaces the page's own. */
    record Dates(ValueParser.Pick pick, DateReader.Order order, boolean all, Shapes shapes) implements Figures {
        public Dates(ValueParser.Pick pick, DateReader.Order order, boolean all) {
            this(pick, order, all, Shapes.NONE);
        }

        @Override
        public Dates with(Shapes other) {
            return new Dates(pick, order, all, other);
        }

        @Override
        public String id() {
            return "date." + lower(pick) + (order == DateReader.Order.UNKNOWN ? "" : "." + lower(order))
                    + (all ? "*" : "");
        }

        @Override
        public String toString() {
            return describe(pick, "date", all)
                    + switch (order) {
                        case DAY_FIRST -> ", day first";
                        case MONTH_FIRST -> ", month first";
                        case UNKNOWN -> "";
                    };
        }
    }

    /** How names and texts are cut out of a line, from the plainest way to the loosest. */
    enum Cut {
        /** The line without its notes in brackets. */
        NAME("name"),
        /** Each line, if there are several, and else each list item. */
        LIST("listed name"),
        LINE("line"),
        WITHOUT_NOTES("line up to its notes"),
        ITEM("list item"),
        MARKED_ITEM("list item that is marked with the property's name"),
        UPRIGHT("name, turned about its comma"),
        CAPITALISED("run of capitalised words"),
        WORD("leading word"),
        KNOWN("known value");

        private final String description;

        Cut(String description) {
            this.description = description;
        }
    }

    /** Which of a site's own words a glossary translates. */
    enum Translation {
        ANY,
        /** Only the short forms of a value: "Europe" goes with the euro, but is not it. */
        ABBREVIATIONS,
        /** The same, where most values are codes, so that one which the glossary lacks is left out. */
        CODES
    }

    /** Reads names or texts: all that the field has, or only the first. */
    record Words(Cut cut, boolean all, Glossary glossary, Translation translation) implements Reading {
        private static final Glossary NO_GLOSSARY = new Glossary();

        public Words(Cut cut, boolean all) {
            this(cut, all, NO_GLOSSARY, Translation.ANY);
        }

        /** The reading to take where no known value shows a better one. */
        public static Words usual(Property property) {
            return new Words(
                    property.cardinality() == Cardinality.MANY ? Cut.LIST : Cut.NAME,
                    property.cardinality() != Cardinality.ONE);
        }

        @Override
        public String id() {
            return lower(cut) + (all ? "*" : "");
        }

        @Override
        public String toString() {
            return (all ? "each " : cut == Cut.NAME || cut == Cut.UPRIGHT ? "the " : "the first ")
                    + cut.description
                    + (translation == Translation.CODES ? ", spelt out" : "");
        }
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String describe(ValueParser.Pick pick, String what, boolean all) {
        return "the " + (pick == ValueParser.Pick.WHOLE ? "" : lower(pick) + " ") + what + (all ? " of each item" : "");
    }
}
