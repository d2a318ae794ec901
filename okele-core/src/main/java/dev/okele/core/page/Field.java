package dev.okele.core.page;

import dev.okele.core.value.Names;
import java.util.List;
import java.util.stream.Stream;

/**
 * One value of a {@link PageRecord}, as the page gives it. A record has a field for each value under one key.
 *
 * @param text the value, with a line for each block or item; empty for a bare address or an empty cell
 * @param span where it stands in the page's text; {@link Span#NONE} if the page does not show it
 * @param aliases other names of the thing that it names
 * @param links the addresses or ids of that thing
 * @param language its own language tag, or empty
 * @param type the IRI of the class that the page declares for that thing, or empty
 */
public record Field(
        Key key,
        FieldLabel label,
        String text,
        Span span,
        Form form,
        List<String> aliases,
        List<String> links,
        String language,
        String type) {

    /** How a value is written. */
    public enum Form {
        /** Text that only the layout ties to its label. */
        TEXT,
        /** The same, in a cell of a table. */
        CELL,
        /** The same, in a cell that is set apart as the header of its row. */
        HEADER,
        /** Text for people that the page declares to be the value: one or a list, in the page's locale. */
        MARKED,
        /** For machines: one value or a list, with a decimal point. */
        DATA,
        /** The name of exactly one thing. */
        NAME;

        /** Whether the page itself says that this is a value, and where it ends. */
        public boolean isDeclared() {
            return this == MARKED || this == DATA || this == NAME;
        }
    }

    public Field {
        aliases = List.copyOf(aliases);
        links = List.copyOf(links);
    }

    /** A field whose value has no declared class. */
    public Field(
            Key key,
            FieldLabel label,
            String text,
            Span span,
            Form form,
            List<String> aliases,
            List<String> links,
            String language) {
        this(key, label, text, span, form, aliases, links, language, "");
    }

    /** A field that the page shows. */
    public static Field shown(Key key, FieldLabel label, String text, Span span) {
        return new Field(key, label, text, span, Form.TEXT, List.of(), List.of(), "");
    }

    /** A value of a vocabulary's term, written for machines. */
    public static Field data(String term, String text) {
        return new Field(
                new Key.Term(term),
                FieldLabel.of(Names.fromId(term)),
                text,
                Span.NONE,
                Form.DATA,
                List.of(),
                List.of(),
                "");
    }

    public Field withForm(Form other) {
        return new Field(key, label, text, span, other, aliases, links, language, type);
    }

    public Field withText(String other) {
        return new Field(key, label, other, span, form, aliases, links, language, type);
    }

    /** Its text, then its aliases. */
    public List<String> names() {
        return text.isEmpty()
                ? aliases
                : Stream.concat(Stream.of(text), aliases.stream()).toList();
    }
}
