package dev.okele.extract.parse.outline;

import java.util.HashMap;
import java.util.Map;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Walks a DOM once, and keeps what a browser would show. */
final class OutlineBuilder {
    private final ShownText text = new ShownText();
    private final BoxTree tree = new BoxTree();
    private final Links.Builder links = new Links.Builder();
    private final TableCollector tables = new TableCollector();
    private final Map<String, TagUse> tags = new HashMap<>();
    private final Map<String, Boolean> hidingStyles = new HashMap<>();
    private boolean isAnnotated;

    // Of the element that was entered last.
    private String id = "";
    private String classes = "";
    private boolean isHidden;

    static Outline build(Document document) {
        OutlineBuilder builder = new OutlineBuilder();
        OpenElement open = builder.enter(document.body(), null);
        while (open != null) {
            open = builder.step(open);
        }
        builder.tree.finish();
        String language = declaredLanguage(document);
        String text = builder.text.toString();
        return new Outline(
                document.title(),
                language.strip(),
                text,
                builder.tree,
                builder.links.build(text, document.baseUri()),
                builder.tables.all(),
                builder.isAnnotated || Annotations.areIn(document, document.body()));
    }

    /** Takes the next child, or else leaves the element. Returns the element that the walk is then in. */
    private @Nullable OpenElement step(OpenElement open) {
        if (open.nodesMet == open.element.childNodeSize()) {
            leave(open);
            return open.parent;
        }
        Node child = open.element.childNode(open.nodesMet++);
        if (child instanceof Element element) {
            open.elementsMet++;
            return enter(element, open);
        }
        int start = child instanceof TextNode words ? text.add(words.getWholeText(), open.tag.name) : -1;
        if (start >= 0) {
            tree.textAt(start);
        }
        return open;
    }

    private @Nullable OpenElement enter(Element element, @Nullable OpenElement parent) {
        TagUse tag = tags.get(element.normalName());
        if (tag == null) {
            tag = new TagUse(element.normalName());
            tags.put(tag.name, tag);
        }
        int position = parent == null ? 1 : tag.positionIn(parent);
        readAttributes(element);
        if (tag.shapesTables && parent != null) {
            tables.enter(element, parent);
        }
        if (tag.isUnseen
                || (tag.isRaised && Rendering.isFootnoteMark(element))
                || (isHidden && !Rendering.holdsBlocks(element))) {
            isAnnotated = isAnnotated || Annotations.areIn(element, null);
            if (tag.shapesTables) {
                tables.leave(element, 0, 0);
            }
            return parent;
        }
        if (tag.isBlock) {
            text.breakLine();
        } else if (parent != null
                && parent.nodesMet > 1
                && parent.element.childNode(parent.nodesMet - 2) instanceof Element before) {
            partFrom(before, element);
        }
        int kind = tag.kind(id, classes, tree);
        return new OpenElement(
                element, tag, tree.open(parent == null ? BoxTree.NONE : parent.box, kind, position), parent);
    }

    private void partFrom(Element before, Element element) {
        if (Rendering.continuesList(before, element)) {
            text.breakLine();
        } else if (text.endsLikeLabel() && Rendering.startsLikeValue(element)) {
            text.breakWord();
        }
    }

    private void leave(OpenElement open) {
        open.isClosed = true;
        int start = tree.close(open.box, text.length());
        if (open.tag.isBlock) {
            text.breakLine();
        }
        if (open.tag.isLink) {
            links.add(start, text.length(), open.element.attributes().get("href"));
        } else if (open.tag.shapesTables) {
            tables.leave(open.element, start, text.length());
        }
    }

    private void readAttributes(Element element) {
        id = "";
        classes = "";
        isHidden = false;
        if (element.attributesSize() == 0) {
            return;
        }
        for (Attribute attribute : element.attributes()) {
            switch (attribute.getKey()) {
                case "class" -> classes = attribute.getValue();
                case "id" -> id = attribute.getValue();
                case "hidden" -> isHidden = true;
                case "style" -> isHidden |= hidingStyles.computeIfAbsent(attribute.getValue(), Rendering::hides);
                default -> isAnnotated |= Annotations.annotates(attribute);
            }
        }
    }

    /** In the order in which a browser takes them: the root's attribute, the pragma, the HTTP header. */
    private static String declaredLanguage(Document document) {
        Element html = document.firstElementChild();
        if (html == null) {
            return "";
        }
        String own = html.attr(html.hasAttr("lang") ? "lang" : "xml:lang");
        return !own.isBlank()
                ? own
                : document.head().children().stream()
                        .filter(meta -> meta.attr("http-equiv").equalsIgnoreCase("content-language"))
                        .map(meta -> meta.attr("content"))
                        .filter(tag -> !tag.isBlank() && !tag.contains(","))
                        .findFirst()
                        .orElse(html.attr(Outline.SERVED_LANGUAGE));
    }
}
