package dev.okele.extract.parse.outline;

import dev.okele.core.page.Region;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** Walks a DOM once, and keeps what a browser would show. */
final class OutlineBuilder {
    private final ShownText text = new ShownText();
    private final BoxTree tree = new BoxTree();
    private final Links.Builder links = new Links.Builder();
    private final TableCollector tables = new TableCollector();
    private final Map<String, TagUse> tags = new HashMap<>();
    private final Map<String, Boolean> hidingStyles = new HashMap<>();
    private final Pictures pictures;
    private final Consumer<Element> carriers;

    // Of the element that was entered last.
    private String id = "";
    private String classes = "";
    private String role = "";
    private boolean isHidden;
    private boolean isCarrier;

    private OutlineBuilder(String language, Consumer<Element> carriers) {
        this.carriers = carriers;
        pictures = new Pictures(language);
    }

    static Outline build(Document document, Consumer<Element> carriers) {
        String language = declaredLanguage(document).strip();
        OutlineBuilder builder = new OutlineBuilder(language, carriers);
        Element body = document.body();
        document.filter((node, depth) -> {
            if (node.equals(body)) {
                OpenElement open = builder.enter(body, null);
                while (open != null) {
                    open = builder.step(open);
                }
                return NodeFilter.FilterResult.SKIP_ENTIRELY;
            }
            builder.passOver(node);
            return NodeFilter.FilterResult.CONTINUE;
        });
        builder.tree.finish(Region.pathOf(body));
        String text = builder.text.toString();
        return new Outline(
                document.title(),
                language,
                text,
                builder.tree,
                builder.links.build(text, document.baseUri()),
                builder.tables.all());
    }

    /** What is not shown may still be read by machines. */
    private void passOver(Node node) {
        if (node instanceof Element element && Annotations.isCarrier(element)) {
            carriers.accept(element);
        }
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
        if (child instanceof TextNode words) {
            show(words.getWholeText(), open);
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
        if (isCarrier || tag.isCarrier) {
            carriers.accept(element);
        }
        if (tag.shapesTables && parent != null) {
            tables.enter(element, parent);
        }
        if (tag.mayBePicture && !isHidden && parent != null && (tag.isUnseen || element.childNodeSize() == 0)) {
            meet(element, parent);
        }
        if (tag.isUnseen
                || (tag.isRaised && Rendering.isFootnoteMark(element))
                || (isHidden && !Rendering.holdsBlocks(element))) {
            for (int child = 0; child < element.childNodeSize(); child++) {
                element.childNode(child).traverse((node, depth) -> passOver(node));
            }
            if (tag.shapesTables) {
                tables.leave(element, 0, 0);
            }
            return parent;
        }
        boolean isBlock = tag.isBlock || Rendering.isPartOfTable(role);
        if (isBlock) {
            text.breakLine();
        } else if (parent != null
                && parent.nodesMet > 1
                && parent.element.childNode(parent.nodesMet - 2) instanceof Element before) {
            partFrom(before, element);
        }
        int kind = tag.kind(id, classes, role, tree);
        int box = parent == null
                ? tree.open(BoxTree.NONE, kind, position, 0)
                : tree.open(parent.box, kind, position, parent.elementsMet - 1);
        OpenElement open = new OpenElement(element, tag, box, parent);
        open.isBlock = isBlock;
        open.isCell = tag.isCell || (Rendering.isPartOfTable(role) && !role.equals("row"));
        open.picturesBefore = pictures.count();
        return open;
    }

    /** A picture is read at once if it says yes or no in words, or follows a label's colon. Else it waits for its block. */
    private void meet(Element picture, OpenElement parent) {
        String said = text.endsInColon() ? Pictures.value(picture) : pictures.answer(picture);
        if (said.isEmpty()) {
            pictures.add(picture);
        } else {
            text.partWord();
            show(said, parent);
            text.partWord();
        }
    }

    private void show(String words, OpenElement open) {
        int start = text.add(words, open.tag.name);
        if (start >= 0) {
            tree.textAt(start);
        }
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
        if (open.isBlock && pictures.count() > open.picturesBefore) {
            if (tree.hasText(open.box)) {
                pictures.forget(open.picturesBefore);
            } else {
                for (String value : pictures.take(open.picturesBefore, open.isCell)) {
                    text.breakLine();
                    show(value, open);
                }
            }
        }
        int start = tree.close(open.box, text.length(), open.elementsMet);
        if (open.isBlock) {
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
        role = "";
        isHidden = false;
        isCarrier = false;
        if (element.attributesSize() == 0) {
            return;
        }
        for (Attribute attribute : element.attributes()) {
            switch (attribute.getKey()) {
                case "class" -> classes = attribute.getValue();
                case "role" -> role = attribute.getValue();
                case "id" -> id = attribute.getValue();
                case "hidden" -> isHidden = true;
                case "style" -> isHidden |= hidingStyles.computeIfAbsent(attribute.getValue(), Rendering::hides);
                default -> isCarrier |= Annotations.isCarrying(attribute.getKey());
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
