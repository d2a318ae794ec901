package dev.okele.extract.markup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import dev.okele.core.BoundedMemo;
import dev.okele.core.page.Field;
import dev.okele.core.page.Field.Form;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Sites;
import dev.okele.core.page.Span;
import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.Names;
import dev.okele.extract.markup.LenientJson.Array;
import dev.okele.extract.markup.LenientJson.Json;
import dev.okele.extract.markup.LenientJson.Members;
import dev.okele.extract.markup.LenientJson.Scalar;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Flattens a JSON object into fields, whose keys are the paths from it. */
final class JsonFields {
    private static final int MAX_DEPTH = 8;

    /** So many values are looked at for one object. */
    private static final int MAX_STEPS = 5000;

    /** Each field keeps its path. A cache's key may be longer, with the arguments of a query. */
    private static final int LONGEST_PATH = 200;

    private static final int LONGEST_KEY = 1000;

    /** What programs write for a number that they lack. */
    private static final String NO_NUMBER = "-1";

    private static final int MAX_UNNAMED = 200;
    private static final int LONGEST_UNNAMED = 80;
    private static final CharMatcher CODE_MARKS = CharMatcher.anyOf("_#{}<>=\\").precomputed();

    /** A larger object without a name is a table of settings or translations. */
    private static final int MAX_UNNAMED_MEMBERS = 60;

    private static final Pattern SPECIFICATIONS =
            Pattern.compile("(?:[sS]pec|[sS]pecification|(?<!arti)[fF]act|[cC]haracteristic)s$");

    /** These date an entry of the site's database, not the thing. */
    private static final Pattern OF_ENTRY = Pattern.compile(
            "(?:^| )(?:created|updated|modified|published|added) (?:at|on)$|^(?:date )?(?:created|updated|modified)$ ");

    private static final Pattern TIMED = Pattern.compile("(?:[dD]ate|[tT]ime|[tT]imestamp|At|_at)$");
    private static final long SECONDS_PER_DAY = 86_400;

    /** What these hold is said of the object itself. Under any other key, {@code shipping.weight} is a "shipping weight". */
    private static final Pattern OWN_PART = Pattern.compile(
            "(?:spec|specification|detail|attribute|propertie|prop|field|info|information|fact|feature|dimension|stat|"
                    + "characteristic|metadata|data|address|geo)s?$");

    /** A member's label, by that of its object and its own key. Each page of a site has the same. */
    private static final BoundedMemo<Map.Entry<String, String>, String> LABELS = new BoundedMemo<>(
            1_000_000,
            (member, label) -> 50 + member.getKey().length() + member.getValue().length(),
            member -> group(member.getKey()) + Names.fromId(member.getValue()));

    private static final BoundedMemo<String, FieldLabel> OF_WORDS = new BoundedMemo<>(
            1_000_000,
            (words, label) -> 50 + words.length(),
            words -> OF_ENTRY.matcher(words).find() ? FieldLabel.NONE : FieldLabel.of(words));

    /**
     * The way from the object to a value.
     *
     * @param words the label so far
     * @param isOwn whether the value is said of the object, and not of a thing that it names. Only then has it a label
     */
    private record Route(String path, String words, boolean isOwn, int depth) {
        Route member(String key) {
            // A cache puts the arguments of a query into the key.
            String name = key.indexOf('(') > 0 ? key.substring(0, key.indexOf('(')) : key;
            String longer = path.isEmpty() ? name : path + "." + name;
            if (!isOwn) {
                return new Route(longer, "", false, depth + 1);
            }
            return new Route(longer, LABELS.get(Map.entry(words, name)), true, depth + 1);
        }

        Route attribute(String label) {
            return new Route(path + "[" + label + "]", label.contains(" ") ? label : Names.fromId(label), isOwn, depth);
        }

        /** The last key of its path. */
        String key() {
            return depth == 1 ? path : path.substring(path.lastIndexOf('.') + 1);
        }

        Route foreign() {
            return new Route(path, words, false, depth);
        }
    }

    private final JsonReferences references;
    private final Set<Json> open = Sets.newIdentityHashSet();
    private int steps;
    private int unlabelled;

    /** The page's name for itself, while what stands outside the named objects is read; else empty. */
    private final String topic;

    private final boolean skipsNamed;

    private JsonFields(JsonReferences references, String topic, boolean skipsNamed) {
        this.references = references;
        this.topic = topic;
        this.skipsNamed = skipsNamed;
    }

    /**
     * What a page's state holds outside its named objects. Much of that is about the page or its reader, so only the
     * members of a list of specifications have labels.
     */
    static List<Field> ofUnnamed(Members state, String topic, JsonReferences references) {
        List<Field> fields = new ArrayList<>();
        new JsonFields(references, topic, true).addMembers(state, new Route("", "", false, 0), fields);
        return List.copyOf(fields);
    }

    /** One value that is not in JSON, but is written for machines too. */
    static Field scalar(String key, String label, String text) {
        return scalar(new Route(key, label, true, 0), text, "", "");
    }

    /** The fields of an object that has these {@code names}, which are no values of it. */
    static List<Field> of(Members object, List<String> names, JsonReferences references) {
        List<Field> fields = new ArrayList<>();
        new JsonFields(references, "", false).addMembers(object, new Route("", "", true, 0), fields);
        Key name = new Key.Term("name");
        fields.removeIf(field ->
                !field.key().equals(name) && !field.key().words().contains(".") && names.indexOf(field.text()) == 0);
        return List.copyOf(Multimaps.index(fields, Field::key).values());
    }

    /** Without labels, and with keys that no object in another {@code role} has, so that each role needs its own examples. */
    static List<Field> inDoubt(List<Field> fields, String role) {
        return fields.stream()
                .map(field -> new Field(
                        new Key.Term(field.key().words() + " in " + role),
                        FieldLabel.NONE,
                        field.text(),
                        field.span(),
                        field.form(),
                        field.aliases(),
                        field.links(),
                        field.language()))
                .toList();
    }

    private void addMembers(Members object, Route route, List<Field> fields) {
        if (route.depth() >= MAX_DEPTH || !open.add(object)) {
            return;
        }
        Map<String, String> units = units(object);
        // Plain values go first, so that a large part cannot use up the steps before them.
        for (boolean plain : List.of(true, false)) {
            for (Map.Entry<String, Json> member : Iterables.limit(object.entries(), Markup.MAX_PROPERTIES)) {
                if (member.getValue() instanceof Scalar == plain
                        && steps < MAX_STEPS
                        && member.getKey().length() <= LONGEST_KEY
                        && (!skipsNamed || route.isOwn() || mayBeFact(member.getValue()))
                        && ((route.depth() == 0 && skipsNamed)
                                || !member.getKey().startsWith("__"))) {
                    Route next = route.member(member.getKey());
                    if (skipsNamed
                            && !plain
                            && !route.isOwn()
                            && SPECIFICATIONS.matcher(member.getKey()).find()) {
                        next = new Route(next.path(), "specs", true, next.depth());
                    }
                    add(
                            inWholeUnits(member, object),
                            next,
                            units.isEmpty() ? "" : units.getOrDefault(JsonValues.fold(member.getKey()), ""),
                            fields);
                }
            }
        }
        open.remove(object);
    }

    /** Shopify's products, which have a handle, give their prices in hundredths. */
    private static Json inWholeUnits(Map.Entry<String, Json> member, Members object) {
        Long hundredths = member.getKey().contains("price")
                        && member.getValue() instanceof Scalar number
                        && number.token().isNumeric()
                        && object.get("handle").isPresent()
                ? Longs.tryParse(number.text())
                : null;
        return hundredths == null
                ? member.getValue()
                : new Scalar(
                        JsonToken.VALUE_NUMBER_FLOAT,
                        BigDecimal.valueOf(hundredths, 2).toPlainString());
    }

    /** A count of seconds or milliseconds since 1970 is a date if it falls on a midnight. Else the day depends on a zone. */
    private static String withDate(String text, Route route) {
        Long count = text.length() >= 9
                        && text.length() <= 14
                        && TIMED.matcher(route.path()).find()
                ? Longs.tryParse(text)
                : null;
        long perDay = count != null && Math.abs(count) > 10_000_000_000L ? 1000 * SECONDS_PER_DAY : SECONDS_PER_DAY;
        return count == null || count % perDay != 0
                ? text
                : LocalDate.ofEpochDay(count / perDay).toString();
    }

    /** The units that stand beside their numbers, as {@code weight_unit} does beside {@code weight}. */
    private static Map<String, String> units(Members object) {
        Map<String, String> units = new HashMap<>();
        for (Map.Entry<String, Json> member : Iterables.limit(object.entries(), Markup.MAX_PROPERTIES)) {
            String key = member.getKey().contains("nit") || member.getKey().contains("urrency")
                    ? JsonValues.fold(member.getKey())
                    : "";
            if (key.equals("currency") || key.equals("currencycode")) {
                units.put("price", JsonValues.text(member.getValue()));
            } else if (key.endsWith("unit") || key.endsWith("currency")) {
                units.put(
                        key.substring(0, key.length() - (key.endsWith("unit") ? "unit" : "currency").length()),
                        JsonValues.text(member.getValue()));
            }
        }
        return units;
    }

    private void add(Json written, Route route, String unit, List<Field> fields) {
        if (++steps > MAX_STEPS || route.path().length() > LONGEST_PATH) {
            return;
        }
        Json value = references.resolve(written);
        if (value instanceof Members object) {
            addObject(object, route, fields);
        } else if (value instanceof Array array) {
            if (open.size() < Markup.MAX_JSON_DEPTH && open.add(array)) {
                addList(array, route, unit, fields);
                open.remove(array);
            }
        } else if (!skipsNamed || route.isOwn() || mayBeFact(value)) {
            unlabelled++;
            String text = JsonValues.text(value);
            if (!text.isEmpty() && !text.equals(NO_NUMBER)) {
                fields.add(scalar(route, withDate(text, route), unit, ""));
            }
        }
    }

    /** Among settings, a flag or a token agrees with known values only by chance, and each costs the learner time. */
    private boolean mayBeFact(Json value) {
        return !(value instanceof Scalar scalar)
                || (unlabelled < MAX_UNNAMED
                        && (scalar.token().isNumeric()
                                || (JsonValues.isString(scalar)
                                        && scalar.text().length() <= LONGEST_UNNAMED
                                        && !Sites.isUrl(scalar.text())
                                        && CODE_MARKS.matchesNoneOf(scalar.text()))));
    }

    private void addObject(Members object, Route route, List<Field> fields) {
        Optional<JsonValues.Attribute> attribute = JsonValues.attribute(object);
        if (attribute.isPresent()) {
            if (open.size() < Markup.MAX_JSON_DEPTH && open.add(object)) {
                add(
                        attribute.get().value(),
                        route.attribute(attribute.get().label()),
                        attribute.get().unit(),
                        fields);
                open.remove(object);
            }
        } else if (!JsonValues.amount(object).isEmpty()) {
            fields.add(scalar(route, JsonValues.amount(object), "", ""));
        } else if (JsonValues.isTranslated(object)) {
            object.entries()
                    .forEach(text -> fields.add(scalar(
                            route,
                            JsonValues.text(text.getValue()),
                            "",
                            text.getKey().replace('_', '-'))));
        } else {
            List<String> names = isGroup(object, route) ? List.of() : JsonNames.of(object, "", topic);
            if (skipsNamed && !route.isOwn()) {
                // The page's own entry, as in a tracker's data, is no record of a thing, and so is read here.
                boolean isPage = names.contains(topic) && !JsonNames.isThing(object, route.key());
                if ((names.isEmpty() || isPage) && object.entries().size() <= MAX_UNNAMED_MEMBERS) {
                    addMembers(object, route, fields);
                }
                return;
            }
            if (!names.isEmpty()) {
                fields.add(field(route, names, Form.NAME, List.of(), ""));
            }
            addMembers(object, names.isEmpty() ? route : route.foreign(), fields);
        }
    }

    /** Whether its name is only the heading over some attributes of the object's own. */
    private boolean isGroup(Members object, Route route) {
        return (OWN_PART.matcher(JsonValues.fold(route.words())).find()
                        || route.words().endsWith("groups")
                        || route.words().endsWith("sections"))
                && object.entries().size() <= 4
                && object.entries().stream()
                        .anyMatch(member -> references.resolve(member.getValue()) instanceof Array list
                                && !list.elements().isEmpty()
                                && references.resolve(list.elements().get(0)) instanceof Members first
                                && JsonValues.attribute(first).isPresent());
    }

    /**
     * Of several objects, such as variants or related things, each gives its name or its attribute. A member is a value
     * only if it is the same in all of them.
     */
    private void addList(Array list, Route route, String unit, List<Field> fields) {
        List<Field> shared = null;
        for (Json element : list.elements()) {
            if (steps > MAX_STEPS) {
                return;
            }
            List<Field> own = new ArrayList<>();
            Json value = references.resolve(element);
            if (value instanceof Array pair && isAttribute(pair)) {
                add(
                        pair.elements().get(1),
                        route.attribute(JsonValues.text(pair.elements().get(0))),
                        "",
                        fields);
            } else if (!(value instanceof Members object) || isGroup(object, route)) {
                add(value, route, unit, fields);
            } else {
                add(value, route, unit, own);
                Map<Boolean, List<Field>> byMember = own.stream()
                        .collect(Collectors.partitioningBy(
                                field -> field.key().words().startsWith(route.path() + ".")));
                fields.addAll(requireNonNull(byMember.get(false)));
                if (shared == null) {
                    shared = new ArrayList<>(requireNonNull(byMember.get(true)));
                } else {
                    shared.retainAll(new HashSet<>(requireNonNull(byMember.get(true))));
                }
            }
        }
        fields.addAll(shared == null ? List.of() : shared);
    }

    /** Whether it is like {@code ["Weight", "412 g"]}. */
    private static boolean isAttribute(Array pair) {
        return pair.elements().size() == 2
                && JsonValues.isString(pair.elements().get(0))
                && pair.elements().get(1) instanceof Scalar;
    }

    private static Field scalar(Route route, String text, String unit, String language) {
        if (Sites.isUrl(text)) {
            return field(route, List.of(""), Form.NAME, List.of(text), "");
        }
        // A text such as "1.234,5 km" was written for the page's readers.
        Form form = text.indexOf(',') >= 0 && DecimalMark.provenBy(text).isPresent() ? Form.MARKED : Form.DATA;
        boolean isNumber = !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1));
        return field(route, List.of(isNumber ? JsonValues.withUnit(text, unit) : text), form, List.of(), language);
    }

    private static String group(String words) {
        return words.isEmpty() || OWN_PART.matcher(JsonValues.fold(words)).find() ? "" : words + " ";
    }

    private static Field field(Route route, List<String> names, Form form, List<String> links, String language) {
        return new Field(
                new Key.Term(route.path()),
                route.isOwn() ? OF_WORDS.get(route.words()) : FieldLabel.NONE,
                names.get(0),
                Span.NONE,
                form,
                names.subList(1, names.size()),
                links,
                language);
    }
}
