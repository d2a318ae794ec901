package dev.okele.extract.parse.outline;

import com.google.common.base.Ascii;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** Tells the elements that describe things to machines, in JSON-LD, Microdata or RDFa. */
public final class Annotations {
    private static final String ITEM_SCOPE = "itemscope";

    private Annotations() {}

    public static boolean isJsonLd(Element element) {
        return element.nameIs("script")
                && Ascii.toLowerCase(element.attr("type")).contains("ld+json");
    }

    public static boolean opensMicrodata(Attribute attribute) {
        return attribute.getKey().equals(ITEM_SCOPE);
    }

    /** Whether it shows that a page uses RDFa. Most links' relations are plain HTML. */
    public static boolean isRdfa(Attribute attribute) {
        return switch (attribute.getKey()) {
            case "rel" -> attribute.getValue().contains(":") || Ascii.equalsIgnoreCase(attribute.getValue(), "license");
            case "rev" -> attribute.getValue().contains(":");
            default -> isOfRdfa(attribute.getKey());
        };
    }

    /** Whether an element with this attribute may make a statement in RDFa. */
    public static boolean mayStateRdfa(String attribute) {
        return switch (attribute) {
            case "property", "typeof", "rel", "rev" -> true;
            default -> false;
        };
    }

    private static boolean isOfRdfa(String attribute) {
        return mayStateRdfa(attribute) || attribute.equals("about") || attribute.equals("vocab");
    }

    /** Whether an element with this tag may hold markup or data, or bear on it. */
    static boolean isCarrier(String tag) {
        return tag.equals("script") || tag.equals("meta") || tag.equals("base");
    }

    /** The same of an element with this attribute. */
    static boolean isCarrying(String attribute) {
        return attribute.equals(ITEM_SCOPE) || isOfRdfa(attribute) || attribute.startsWith("data-");
    }

    static boolean isCarrier(Element element) {
        if (element.attributesSize() > 0) {
            for (Attribute attribute : element.attributes()) {
                if (isCarrying(attribute.getKey())) {
                    return true;
                }
            }
        }
        return isCarrier(element.normalName());
    }
}
