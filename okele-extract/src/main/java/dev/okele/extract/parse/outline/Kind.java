package dev.okele.extract.parse.outline;

import java.util.Set;

/**
 * What boxes that look alike have in common.
 *
 * @param id empty if it has none
 * @param cssClass the first class, which names what it is, while later ones tend to name its state; or empty
 * @param role its ARIA role, or empty
 */
public record Kind(String tag, String id, String cssClass, String role, boolean isBlock) {
    private static final Set<String> FRAME_NAMES =
            Set.of("navigation", "contentinfo", "footer", "site-footer", "comments");

    public boolean isHeading() {
        return isHeading(tag);
    }

    /** Whether its tag, role or name says that it is about the site, or holds what visitors wrote. */
    public boolean isFrame() {
        return TableSource.FRAME.contains(tag)
                || FRAME_NAMES.contains(role)
                || FRAME_NAMES.contains(id)
                || FRAME_NAMES.contains(cssClass);
    }

    static boolean isHeading(String tag) {
        return tag.length() == 2 && tag.charAt(0) == 'h' && Character.isDigit(tag.charAt(1));
    }

    /** Its tag and class, as in CSS: {@code span.price}. */
    public String selector() {
        return cssClass.isEmpty() ? tag : tag + "." + cssClass;
    }

    public boolean hasSelectorOf(Kind other) {
        return tag.equals(other.tag) && cssClass.equals(other.cssClass);
    }
}
