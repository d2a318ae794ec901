package dev.okele.core.page;

import java.util.List;

/**
 * What a page calls a field.
 *
 * @param lines the label, or a column's stacked headers from the top down; none if it has no label
 * @param section the caption or heading that it stands under, which may name what it describes; or empty
 * @param iri the vocabulary's id for it, or empty
 */
public record FieldLabel(List<String> lines, String section, String iri) {
    public static final FieldLabel NONE = of("");

    public FieldLabel {
        lines = List.copyOf(lines);
    }

    public static FieldLabel of(String text) {
        return new FieldLabel(text.isEmpty() ? List.of() : List.of(text), "", "");
    }

    public String text() {
        return lines.size() == 1 ? lines.get(0) : String.join(" ", lines);
    }
}
