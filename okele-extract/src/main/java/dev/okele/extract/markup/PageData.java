package dev.okele.extract.markup;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageRecord;
import dev.okele.extract.markup.LenientJson.Array;
import dev.okele.extract.markup.LenientJson.Json;
import dev.okele.extract.markup.LenientJson.Scalar;
import dev.okele.extract.parse.outline.Annotations;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * The data that an HTML page holds outside any vocabulary: JSON in its scripts, {@code data-} attributes and meta tags. No
 * script is run. It keeps no part of the DOM, and parses its scripts when it is first asked. Thread-safe.
 */
public final class PageData {
    /** The syntax of items from meta tags and attributes. */
    static final String ATTRIBUTES = "HTML";

    private static final Pattern TITLE_PARTS = Pattern.compile(" [-|–—·] ");
    private static final int BYTES_PER_CHAR = 3;

    /** A script, or an attribute that holds JSON. */
    private record Source(String text, String name, boolean isJson, Position position) {}

    private record Read(List<PageRecord.Item> items, String text, List<String> faults) {}

    private final Supplier<Read> read;
    private final int bytes;

    /** {@code carriers} are the elements that may hold data, and {@code heading} is the page's first, or empty. */
    PageData(Document document, List<Element> carriers, String heading) {
        Survey survey = new Survey();
        carriers.forEach(survey::add);
        List<Source> sources = survey.sources;
        MetaTags tags = survey.tags;
        DataAttributes attributes = survey.attributes;
        String url = document.baseUri();
        String topic = heading.isEmpty()
                ? Splitter.on(TITLE_PARTS).split(document.title()).iterator().next()
                : heading;
        bytes = Ints.saturatedCast(BYTES_PER_CHAR
                * sources.stream().mapToLong(source -> source.text().length()).sum());
        read = Suppliers.memoize(() -> {
            JsonRecords state = readState(sources, topic);
            List<PageRecord.Item> marked = Stream.concat(tags.item(url).stream(), attributes.items(topic).stream())
                    .toList();
            // An item's fields are only made once it is matched, so the many of a list give their names alone.
            String text = marked.stream()
                    .flatMap(item -> Stream.concat(
                            item.identity().names().stream(),
                            item.identity().rank() == PageRecord.Item.Rank.MAIN
                                    ? item.fields().stream()
                                            .filter(field ->
                                                    !field.label().lines().isEmpty())
                                            .map(Field::text)
                                    : Stream.empty()))
                    .collect(Collectors.joining("\n", state.text(), ""));
            return new Read(ImmutableList.copyOf(Iterables.concat(marked, state.items())), text, state.faults());
        });
    }

    /** An item without a name is of the page's topic. */
    public List<PageRecord.Item> items() {
        return read.get().items();
    }

    /** The names and short values of its items, one a line, by which a search can find the page. */
    public String text() {
        return read.get().text();
    }

    /** The limits that were reached. A script that is no data is no fault. */
    public List<String> faults() {
        return read.get().faults();
    }

    /** Roughly the memory that this takes. */
    public int bytes() {
        return bytes;
    }

    private static JsonRecords readState(List<Source> sources, String topic) {
        List<JsonRecords.Root> roots = new ArrayList<>();
        Set<String> faults = new LinkedHashSet<>();
        Consumer<String> tooDeep = fault -> {
            if (fault.startsWith("is nested")) {
                faults.add("JSON in a script " + fault);
            }
        };
        JsonBudget budget = new JsonBudget();
        StringBuilder stream = new StringBuilder();
        Position streamed = Position.DOCUMENT;
        try {
            for (Source source : sources) {
                budget.admit(source.text());
                BiConsumer<String, Json> add = (name, value) -> {
                    if (name.equals(StateEncodings.STREAMED) && value instanceof Array piece) {
                        piece.elements().stream()
                                .filter(JsonValues::isString)
                                .forEach(text -> stream.append(((Scalar) text).text()));
                    } else {
                        boolean isFlattened = name.equals(StateEncodings.FLATTENED);
                        roots.add(new JsonRecords.Root(
                                isFlattened && value instanceof Array table ? StateEncodings.unflatten(table) : value,
                                name,
                                source.position()::path));
                    }
                };
                if (source.isJson()) {
                    LenientJson.read(source.text(), budget::spend, tooDeep)
                            .forEach(value -> add.accept(source.name(), value));
                } else {
                    streamed = stream.isEmpty() ? source.position() : streamed;
                    ScriptLiterals.forEach(source.text(), budget, tooDeep, add);
                }
            }
            if (!stream.isEmpty()) {
                roots.add(new JsonRecords.Root(
                        StateEncodings.rows(stream.toString(), budget), "__next_f", streamed::path));
            }
        } catch (ItemGraph.LimitReached limit) {
            faults.add("JSON in scripts " + limit.getMessage() + "; the rest is skipped");
        }
        return JsonRecords.ofPage(roots, topic, faults);
    }

    /** Takes what is needed from the DOM. */
    private static final class Survey {
        final List<Source> sources = new ArrayList<>();
        final MetaTags tags = new MetaTags();
        final DataAttributes attributes = new DataAttributes();
        private final IdentityHashMap<Element, Position> positions = new IdentityHashMap<>();
        private final List<Attribute> data = new ArrayList<>();

        void add(Element element) {
            if (element.nameIs("script")) {
                addScript(element);
            } else if (element.nameIs("meta")) {
                tags.add(element);
            } else if (element.attributesSize() > 0) {
                addAttributes(element);
            }
        }

        private void addScript(Element script) {
            String type = Ascii.toLowerCase(script.attr("type"));
            boolean isJson = type.contains("json") && !Annotations.isJsonLd(script);
            if ((isJson || type.isEmpty() || type.endsWith("script") || type.equals("module"))
                    && script.childNodeSize() > 0) {
                sources.add(new Source(
                        script.data(), script.id().isEmpty() ? "script" : "#" + script.id(), isJson, position(script)));
            }
        }

        private void addAttributes(Element element) {
            data.clear();
            for (Attribute attribute : element.attributes()) {
                if (!attribute.getKey().startsWith(DataAttributes.PREFIX)) {
                    continue;
                }
                if (JsonValues.looksLikeJson(attribute.getValue())) {
                    sources.add(new Source(attribute.getValue(), attribute.getKey(), true, position(element)));
                } else {
                    data.add(attribute);
                }
            }
            if (!data.isEmpty()) {
                attributes.add(element, data, this::position);
            }
        }

        private Position position(Element element) {
            return Position.of(element, positions);
        }
    }
}
