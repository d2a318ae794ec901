package dev.okele.extract.parse.outline;

import com.google.common.base.Ascii;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** Tells the elements that describe things to machines, in JSON-LD, Microdata or RDFa. */
public final class Annotations {
    private Annotations() {}

    public static boolean isJsonLd(Element element) {
        return element.nameIs("script")
                && Ascii.toLowerCase(element.attr("type")).contains("ld+json");
    }

    public static boolean opensMicrodata(Attribute attribute) {
        return attribute.getKey().equals("itemscope");
    }

    public static boolean isRdfa(Attribute attribute) {
        return switch (attribute.getKey()) {
            case "property", "typeof", "about", "vocab" -> true;
            case "rel" -> attribute.getValue().contains(":") || Ascii.equalsIgnoreCase(attribute.getValue(), "license");
            case "rev" -> attribute.getValue().contains(":");
            default -> false;
        };
    }

    /** Whether an element with this tag may hold markup or data, or bear on it. */
    static boolean isCarrier(String tag) {
        return tag.equals("script") || tag.equals("meta") || tag.equals("base");
    }

    /** The same of an element with this attribute. */
    static boolean isCarrying(String attribute) {
        return switch (attribute) {
            case "itemscope", "property", "typeof", "about", "vocab", "rel", "rev" -> true;
            default -> attribute.startsWith("data-");
        };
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
