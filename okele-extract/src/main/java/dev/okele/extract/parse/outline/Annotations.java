package dev.okele.extract.parse.outline;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.select.NodeFilter;
import org.jsoup.select.NodeTraversor;
import org.jspecify.annotations.Nullable;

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

    static boolean annotates(Attribute attribute) {
        return opensMicrodata(attribute) || isRdfa(attribute);
    }

    /** Whether there is one at or under {@code root}, other than at or under {@code except}. */
    static boolean areIn(Element root, @Nullable Element except) {
        NodeFilter search = (node, depth) -> node.equals(except)
                ? NodeFilter.FilterResult.SKIP_ENTIRELY
                : node instanceof Element element && isAnnotated(element)
                        ? NodeFilter.FilterResult.STOP
                        : NodeFilter.FilterResult.CONTINUE;
        return NodeTraversor.filter(search, root) == NodeFilter.FilterResult.STOP;
    }

    private static boolean isAnnotated(Element element) {
        return element.attributesSize() > 0
                && (isJsonLd(element) || Iterables.any(element.attributes(), Annotations::annotates));
    }
}
