package dev.okele.extract.markup;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.okele.core.BoundedMemo;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.PageRecord.Item.Rank;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/**
 * Makes items of elements' {@code data-} attributes. An element is a thing if one of them or its heading names it. An
 * attribute that no other element has is the topic's.
 */
final class DataAttributes {
    static final String PREFIX = "data-";

    private static final int LONGEST_VALUE = 200;
    private static final int NODES_SEARCHED = 40;

    /** What style sheets, widgets and trackers keep in attributes. */
    private static final Pattern FOR_MACHINES = Pattern.compile(
            "^data-(?:v|bs|ga|gtm|ad|aos|wp|js|test|cy|qa|react|vars|slick|swiper|lazy|original|no)(?:-|$)"
                    + "|(?:id|src|srcset|href|url|link|index|toggle|target|action|event|component|module|widget|element|click|label|placement|state|key|pos|position|slot|ref|theme|nonce)$|track|analytics");

    private static final BoundedMemo<String, Boolean> IS_INFORMATIVE = new BoundedMemo<>(
            200_000,
            (key, unused) -> 50 + key.length(),
            key -> !FOR_MACHINES.matcher(key).find());

    /** Their attributes are about a picture or a control. */
    private static final Set<String> WIDGETS = Set.of(
            "img", "source", "picture", "video", "iframe", "svg", "path", "input", "select", "option", "script",
            "style", "link", "ins");

    private static final Set<String> HEADINGS = Set.of("h1", "h2", "h3", "h4", "h5", "h6");
    private static final Pattern NAME = Pattern.compile("data-((?:[a-z]+-)?)(?:name|title)");

    private record Holder(String selector, Map<String, String> values, String heading, Position position) {}

    private final Multiset<String> uses = HashMultiset.create();
    private final List<Holder> holders = new ArrayList<>();

    /** Keeps nothing of the element. */
    void add(Element element, List<Attribute> attributes, Function<Element, Position> positions) {
        if (WIDGETS.contains(element.normalName()) || holders.size() == Markup.MAX_ITEMS) {
            return;
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (Attribute attribute : attributes) {
            String value = attribute.getValue().strip();
            if (!value.isEmpty() && value.length() <= LONGEST_VALUE && IS_INFORMATIVE.get(attribute.getKey())) {
                values.put(attribute.getKey(), value);
                uses.add(attribute.getKey());
            }
        }
        if (!values.isEmpty()) {
            String selector = element.normalName() + (element.id().isEmpty() ? "" : "#" + element.id());
            holders.add(new Holder(selector, values, heading(element, values.size() > 1), positions.apply(element)));
        }
    }

    /** The heading that an element opens with; or for an entry of a list that has several values, its first text. */
    private static String heading(Element element, boolean hasSeveral) {
        boolean isEntry = hasSeveral && (element.nameIs("li") || element.nameIs("tr"));
        List<String> found = new ArrayList<>();
        int[] met = {0};
        element.filter((node, depth) -> {
            if (node instanceof Element inner && HEADINGS.contains(inner.normalName())) {
                found.add(0, inner.childNodeSize() < NODES_SEARCHED ? inner.text() : "");
                return NodeFilter.FilterResult.STOP;
            }
            if (isEntry && node instanceof TextNode words && Names.hasLetter(words.getWholeText())) {
                found.add(words.text().strip());
            }
            return ++met[0] < NODES_SEARCHED ? NodeFilter.FilterResult.CONTINUE : NodeFilter.FilterResult.STOP;
        });
        return found.isEmpty() || found.get(0).length() > LONGEST_VALUE ? "" : found.get(0);
    }

    List<PageRecord.Item> items(String topic) {
        List<PageRecord.Item> items = new ArrayList<>();
        List<Field> ofTopic = new ArrayList<>();
        for (Holder holder : holders) {
            Matcher nameKey = holder.values().keySet().stream()
                    .map(NAME::matcher)
                    .filter(Matcher::matches)
                    .findFirst()
                    .orElse(null);
            String name = nameKey == null
                    ? holder.heading()
                    : requireNonNull(holder.values().get(nameKey.group()));
            String prefix = PREFIX + (nameKey == null ? "" : nameKey.group(1));
            boolean isPage =
                    holder.selector().startsWith("html") || holder.selector().startsWith("body");
            boolean isRepeated = holder.values().keySet().stream().allMatch(key -> uses.count(key) > 1);
            if (!isPage
                    && !name.isEmpty()
                    && (nameKey == null
                            ? isRepeated || name.equals(topic)
                            : holder.values().size() > 1)) {
                items.add(item(
                        List.of(name),
                        Rank.TOP_LEVEL,
                        holder.selector(),
                        () -> fields(holder, name, prefix),
                        holder.position()::path));
            } else {
                holder.values().forEach((key, value) -> {
                    if (uses.count(key) == 1 && ofTopic.size() < Markup.MAX_PROPERTIES) {
                        ofTopic.add(JsonFields.scalar(key, "", value));
                    }
                });
            }
        }
        if (!ofTopic.isEmpty()) {
            items.add(item(List.of(), Rank.MAIN, "page", () -> ofTopic, List::of));
        }
        return items;
    }

    private static List<Field> fields(Holder holder, String name, String prefix) {
        return holder.values().entrySet().stream()
                .filter(value -> !value.getValue().equals(name))
                .map(value -> JsonFields.scalar(
                        value.getKey(),
                        Names.phrase(value.getKey()
                                .substring((value.getKey().startsWith(prefix) ? prefix : PREFIX).length())),
                        value.getValue()))
                .toList();
    }

    private static PageRecord.Item item(
            List<String> names,
            Rank rank,
            String location,
            Supplier<List<Field>> fields,
            Supplier<List<Integer>> path) {
        return new PageRecord.Item(
                new PageRecord.Item.Identity(PageData.ATTRIBUTES, names, List.of(), List.of(), rank, location),
                fields,
                path);
    }
}
