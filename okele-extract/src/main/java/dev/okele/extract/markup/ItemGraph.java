package dev.okele.extract.markup;

import com.google.common.collect.ImmutableMap;
import dev.okele.extract.field.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Collects the items of one syntax on one page, and keeps its reader within the limits of {@link Markup}. */
final class ItemGraph {
    private static final Map<String, Pattern> TIME_FORMS = ImmutableMap.of(
            "date", Pattern.compile("-?\\d{4,}-\\d\\d-\\d\\d(?:Z|[+-]\\d\\d:\\d\\d)?"),
            "dateTime",
                    Pattern.compile("-?\\d{4,}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:Z|[+-]\\d\\d:\\d\\d)?"),
            "time", Pattern.compile("\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:Z|[+-]\\d\\d:\\d\\d)?"),
            "gYearMonth", Pattern.compile("-?\\d{4,}-\\d\\d"),
            "gYear", Pattern.compile("-?\\d{4,}"),
            "duration",
                    Pattern.compile("-?P(?=.)(?:\\d+Y)?(?:\\d+M)?(?:\\d+D)?(?:T(?:\\d+H)?(?:\\d+M)?(?:[\\d.]+S)?)?"));

    /** Thrown to leave a reader at once; what it has read so far is kept. */
    static final class LimitReached extends RuntimeException {
        private static final long serialVersionUID = 1;

        LimitReached(int limit, String of) {
            super("has more than " + limit + " " + of, null, false, false);
        }
    }

    private final Syntax syntax;
    private final Consumer<String> faults;
    private final List<MarkupItem> items = new ArrayList<>();
    private final Map<String, MarkupItem> byId = new HashMap<>();
    private final Map<String, String> terms = new HashMap<>();
    private final IdentityHashMap<Element, Position> positions = new IdentityHashMap<>();
    private int values;
    private long work;

    ItemGraph(Syntax syntax, Consumer<String> faults) {
        this.syntax = syntax;
        this.faults = faults;
    }

    void fault(String message) {
        faults.accept(syntax + " " + message);
    }

    /** Counts elements visited and characters handled. References let a small page ask for very many of both. */
    void spend(int steps) {
        work += steps;
        if (work > Markup.MAX_STEPS) {
            throw new LimitReached(Markup.MAX_STEPS, "elements and characters to read");
        }
    }

    /** The item with this id or blank node label; a new one if the id is empty or unseen. */
    MarkupItem item(String id, Element element) {
        spend(id.length());
        MarkupItem item = byId.get(id);
        if (item == null) {
            if (items.size() == Markup.MAX_ITEMS) {
                throw new LimitReached(Markup.MAX_ITEMS, "items");
            }
            item = new MarkupItem(syntax, id.startsWith("_:") ? "" : id, Position.of(element, positions));
            items.add(item);
            if (!id.isEmpty()) {
                byId.put(id, item);
            }
        } else if (item.types.isEmpty() && item.properties.isEmpty()) {
            // So far it was only referred to.
            item.position = Position.of(element, positions);
        }
        return item;
    }

    void addType(MarkupItem item, String type) {
        count(type.length());
        item.types.add(terms.computeIfAbsent(type, first -> first));
    }

    void add(MarkupItem item, String property, MarkupValue value) {
        String text = value instanceof MarkupValue.Link link ? link.url() : value.text();
        if (!isTooLong(text)) {
            count(property.length() + text.length());
            if (item.properties.keySet().size() == Markup.MAX_PROPERTIES && !item.properties.containsKey(property)) {
                throw new LimitReached(Markup.MAX_PROPERTIES, "properties on one item");
            }
            item.properties.put(terms.computeIfAbsent(property, first -> first), value);
        }
    }

    /** A list may be of any length, and its start shows that it is one. */
    private static boolean isTooLong(CharSequence text) {
        return text.length() > Markup.LONGEST_VALUE
                && Texts.isProse(text.subSequence(0, Markup.LONGEST_VALUE + 1), Markup.LONGEST_VALUE);
    }

    private void count(int length) {
        spend(length);
        if (++values > Markup.MAX_VALUES) {
            throw new LimitReached(Markup.MAX_VALUES, "values");
        }
    }

    List<MarkupItem> items() {
        return items;
    }

    /** The datatype of a {@code time} element's value, which HTML tells by its form; empty if it has no such form. */
    static String timeDatatype(String value) {
        return TIME_FORMS.entrySet().stream()
                .filter(form -> form.getValue().matcher(value).matches())
                .map(form -> Iris.XSD + form.getKey())
                .findFirst()
                .orElse("");
    }

    /**
     * An element's text, with a line for each block; empty if it is too long for a value. Hidden text counts, since
     * sites hide what they mark up for machines alone.
     */
    Optional<String> textOf(Element element) {
        TextCollector collector = new TextCollector();
        element.filter(collector);
        return collector.isTooLong ? Optional.empty() : Optional.of(collector.text.toString());
    }

    private final class TextCollector implements NodeFilter {
        final StringBuilder text = new StringBuilder();
        boolean isTooLong;
        private char gap;

        @Override
        public FilterResult head(Node node, int depth) {
            spend(1);
            if (node instanceof TextNode words) {
                append(words.getWholeText());
            }
            return tail(node, depth);
        }

        @Override
        public FilterResult tail(Node node, int depth) {
            if (node instanceof Element element && (element.isBlock() || element.nameIs("br")) && !isUnseen(element)) {
                gap = '\n';
            }
            return isTooLong ? FilterResult.STOP : FilterResult.CONTINUE;
        }

        private boolean isUnseen(Element element) {
            return element.nameIs("meta") || element.nameIs("link") || element.nameIs("script");
        }

        private void append(String words) {
            for (int i = 0; i < words.length() && !isTooLong; i++) {
                spend(1);
                char c = words.charAt(i);
                if (c <= ' ' || Character.isSpaceChar(c)) {
                    gap = gap == '\n' ? gap : ' ';
                } else {
                    boolean wasShort = text.length() <= Markup.LONGEST_VALUE;
                    if (gap != 0 && !text.isEmpty()) {
                        text.append(gap);
                    }
                    gap = 0;
                    text.append(c);
                    isTooLong = wasShort && isTooLong(text);
                }
            }
        }
    }
}
