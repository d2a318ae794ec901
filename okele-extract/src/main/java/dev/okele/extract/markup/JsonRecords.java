package dev.okele.extract.markup;

import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.Sets;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.PageRecord.Item.Rank;
import dev.okele.extract.markup.LenientJson.Array;
import dev.okele.extract.markup.LenientJson.Json;
import dev.okele.extract.markup.LenientJson.Members;
import dev.okele.extract.markup.LenientJson.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The things that plain JSON describes: an item for each object that has a name, with the paths of its members as keys.
 * Reading never fails: what is broken or past a limit is left out, and named in {@link #faults}. Immutable.
 *
 * <pre>{@code
 * for (PageRecord.Item item : JsonRecords.of(json).items()) {
 *     System.out.println(item.identity().location() + " " + item.identity().names() + " " + item.fields());
 * }
 * }</pre>
 */
public final class JsonRecords {
    /** The syntax of its items. */
    public static final String SYNTAX = "JSON";

    /** A longer text is not read at all. A shorter one is held to {@link Markup#MAX_JSON_DEPTH} and {@link Markup#MAX_STEPS}. */
    public static final int MAX_CHARS = 10_000_000;

    private static final int MAX_FAULTS = 10;
    private static final int LONGEST_WORDS = 80;
    private static final int LONGEST_PATH = 240;

    /** A document has its own object at the top, or in an envelope. */
    private static final int ENVELOPE_DEPTH = 1;

    /** A top-level value, with what the page calls it and the {@linkplain Region#path path} of its element. */
    record Root(Json value, String location, Supplier<List<Integer>> path) {}

    private record Walk(Root root, Set<Json> seen) {}

    /**
     * Where a value stands.
     *
     * @param role the key that it stands under, past arrays
     */
    private record Place(String path, String role, boolean isElement, int depth) {
        static Place of(Root root) {
            String name = shortened(root.location());
            return new Place(name, name, false, 0);
        }

        Place member(String key) {
            String name = shortened(key);
            return new Place(shortened(path + "." + name), name, false, depth + 1);
        }

        Place element(int index) {
            return new Place(shortened(path + "[" + index + "]"), role, true, depth + 1);
        }

        /** Each item keeps its path, so long keys would take memory once for every item below them. */
        private static String shortened(String path) {
            int half = LONGEST_PATH / 2;
            return path.length() <= LONGEST_PATH
                    ? path
                    : path.substring(0, half) + "…" + path.substring(path.length() - half + 1);
        }
    }

    private final List<PageRecord.Item> items = new ArrayList<>();
    private final Set<String> faults;
    private final String topic;
    private final StringBuilder words = new StringBuilder();
    private final JsonReferences references = new JsonReferences();

    private JsonRecords(List<Root> roots, String topic, Set<String> faults) {
        this.faults = faults;
        this.topic = topic;
        Set<Json> seen = Sets.newIdentityHashSet();
        for (Root root : roots) {
            visit(root.value(), Place.of(root), new Walk(root, seen), "", Rank.TOP_LEVEL);
        }
    }

    /**
     * The state of an HTML page. What no named object holds is one more item, of the page's topic.
     *
     * @param topic what the page calls itself, which names an object under any key
     */
    static JsonRecords ofPage(List<Root> roots, String topic, Set<String> faults) {
        JsonRecords records = new JsonRecords(roots, topic, faults);
        Members all = new Members(roots.stream()
                .map(root -> Map.entry(root.location(), root.value()))
                .toList());
        JsonReferences known = records.references;
        if (!roots.isEmpty()) {
            records.items.add(new PageRecord.Item(
                    new PageRecord.Item.Identity(SYNTAX, List.of(), List.of(), List.of(), Rank.MAIN, "page"),
                    () -> JsonFields.ofUnnamed(all, topic, known),
                    List::of));
        }
        return records;
    }

    /** Reads a JSON document. Its items have no element, and so an empty path. */
    public static JsonRecords of(String json) {
        return read(json, false);
    }

    /** Reads JSON Lines as an array with an element for each line. A broken line spoils no other. */
    public static JsonRecords ofLines(String lines) {
        return read(lines, true);
    }

    private static JsonRecords read(String text, boolean byLine) {
        Set<String> faults = new LinkedHashSet<>();
        List<Json> values = new ArrayList<>();
        JsonBudget budget = new JsonBudget();
        try {
            budget.admit(text);
            Iterator<String> parts =
                    byLine ? text.lines().iterator() : List.of(text).iterator();
            for (int line = 1; parts.hasNext(); line++) {
                String subject = byLine ? "JSON on line " + line + " " : "JSON ";
                values.addAll(LenientJson.read(parts.next(), budget::spend, fault -> {
                    if (faults.size() < MAX_FAULTS) {
                        faults.add(subject + fault);
                    }
                }));
            }
        } catch (ItemGraph.LimitReached limit) {
            faults.add("JSON " + limit.getMessage() + (values.isEmpty() ? "; it is skipped" : "; the rest is skipped"));
        }
        Json whole = values.size() == 1 && !byLine ? values.get(0) : new Array(values);
        return new JsonRecords(List.of(new Root(whole, "$", List::of)), "", faults);
    }

    /** At most {@link Markup#MAX_ITEMS}, in the order of the text. Each has its JSON path as its location. */
    public List<PageRecord.Item> items() {
        return Collections.unmodifiableList(items);
    }

    /** What could not be read, in a few short messages. */
    public List<String> faults() {
        return List.copyOf(faults);
    }

    /** The names and the short values of its items, each on a line, by which a search can find them. */
    public String text() {
        return words.toString();
    }

    /** {@code given} is the name that its list or its map gives an object which has none of its own. */
    private void visit(Json value, Place place, Walk walk, String given, Rank rank) {
        // A tree whose references were resolved shares its parts, and may be deeper than its text.
        if (place.depth() > Markup.MAX_JSON_DEPTH || !walk.seen().add(value)) {
            return;
        }
        if (value instanceof Array array) {
            Optional<String> nameKey = JsonNames.keyOfList(array.elements());
            for (int index = 0; index < array.elements().size(); index++) {
                Json element = array.elements().get(index);
                if (!(element instanceof Scalar)) {
                    String name = element instanceof Members object
                            ? nameKey.flatMap(object::get).map(JsonValues::text).orElse("")
                            : "";
                    visit(element, place.element(index), walk, name, rank);
                }
            }
        } else if (value instanceof Members object) {
            boolean isOuter = topic.isEmpty()
                    && given.isEmpty()
                    && place.depth() <= ENVELOPE_DEPTH
                    && !place.isElement()
                    && walk.root().location().equals("$");
            boolean isRecord = add(object, place, walk.root(), isOuter ? JsonNames.inAnyLanguage(object) : given, rank);
            boolean isByName = !isRecord && JsonNames.isKeyedByName(object);
            for (Map.Entry<String, Json> member : object.entries()) {
                if (!(member.getValue() instanceof Scalar)) {
                    references.add(member.getKey(), member.getValue());
                    visit(
                            member.getValue(),
                            place.member(member.getKey()),
                            walk,
                            isByName ? member.getKey() : "",
                            isRecord ? Rank.NESTED : rank);
                }
            }
        }
    }

    /** Returns whether the object is a thing, and not the page or a part of it. */
    private boolean add(Members object, Place place, Root root, String given, Rank rank) {
        List<String> names = JsonNames.of(object, given, topic);
        if (names.isEmpty() || JsonValues.attribute(object).isPresent()) {
            return false;
        }
        if (items.size() == Markup.MAX_ITEMS) {
            faults.add("JSON has more than " + Markup.MAX_ITEMS + " items; the rest is skipped");
            return false;
        }
        List<String> types = JsonNames.types(object, place.role());
        // An entry of a list that bears the topic's name may be a namesake, such as a remake among similar films.
        boolean isMain = rank == Rank.TOP_LEVEL && !place.isElement() && names.contains(topic);
        JsonReferences known = references;
        String heading = topic;
        items.add(new PageRecord.Item(
                new PageRecord.Item.Identity(SYNTAX, names, List.of(), types, isMain ? Rank.MAIN : rank, place.path()),
                () -> JsonNames.mayOnlyRefer(object, given, heading)
                        ? JsonFields.inDoubt(JsonFields.of(object, names, known), place.role())
                        : JsonFields.of(object, names, known),
                root.path()));
        names.forEach(name -> words.append(name).append('\n'));
        for (Map.Entry<String, Json> member : object.entries()) {
            if (member.getValue() instanceof Scalar scalar
                    && scalar.text().length() <= LONGEST_WORDS
                    && !scalar.token().isBoolean()
                    && scalar.token() != JsonToken.VALUE_NULL
                    && scalar.text().indexOf('/') < 0
                    && !names.contains(scalar.text())) {
                words.append(scalar.text()).append('\n');
            }
        }
        return JsonNames.isThing(object, place.role());
    }
}
