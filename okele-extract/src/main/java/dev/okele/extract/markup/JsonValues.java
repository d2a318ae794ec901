package dev.okele.extract.markup;

import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.okele.core.BoundedMemo;
import dev.okele.extract.markup.LenientJson.Json;
import dev.okele.extract.markup.LenientJson.Members;
import dev.okele.extract.markup.LenientJson.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/** Tells the objects by which JSON commonly writes one value: an amount, a labelled attribute, a text in several languages. */
final class JsonValues {
    private static final Set<String> AMOUNTS = Set.of("value", "amount", "magnitude");
    private static final Set<String> UNITS = Set.of("unit", "units", "unittext", "uom", "currency", "currencycode");
    private static final List<String> LABELS =
            List.of("label", "displayname", "name", "title", "key", "code", "attribute", "property");
    private static final List<String> VALUES = List.of("value", "values", "val", "displayvalue", "text", "options");
    private static final Set<String> WRAPPERS =
            Set.of("edges", "node", "nodes", "data", "attributes", "fields", "rendered", "json", "items", "text");

    /** Members that are about the data, and say nothing of the thing. */
    private static final Set<String> BOOKKEEPING =
            Set.of("typename", "id", "type", "cursor", "pageinfo", "totalcount", "sys", "position", "protected");

    private static final Set<String> LANGUAGES = Set.of(Locale.getISOLanguages());
    private static final Pattern LANGUAGE_TAG = Pattern.compile("[a-z]{2}(?:[-_][A-Za-z]{2,4})?");
    private static final Pattern TAG = Pattern.compile("</[a-z]+>|<br ?/?>");
    private static final CharMatcher KEY_MARKS = CharMatcher.anyOf("_-@$ ").precomputed();
    private static final int MOST_MEMBERS = 8;

    /** The objects of a list repeat their keys, and so do the pages of a site. */
    private static final BoundedMemo<String, String> FOLDED = new BoundedMemo<>(
            1_000_000, (key, folded) -> 50 + key.length(), key -> Ascii.toLowerCase(KEY_MARKS.removeFrom(key)));

    /** An entry of a list of attributes, such as {@code {"label": "Weight", "value": 412, "unit": "g"}}. */
    record Attribute(String label, Json value, String unit) {}

    private JsonValues() {}

    /** A key without case and punctuation, so that {@code unit_text} is {@code unitText}. */
    static String fold(String key) {
        return FOLDED.get(key);
    }

    /** A scalar's text without any HTML; empty for null, for a long text, and for an object or array. */
    static String text(Json value) {
        if (!(value instanceof Scalar scalar)
                || scalar.token() == JsonToken.VALUE_NULL
                || scalar.text().length() > Markup.LONGEST_VALUE) {
            return "";
        }
        String text = scalar.text();
        if (text.indexOf('<') < 0 || !TAG.matcher(text).find()) {
            return ItemFields.plain(text);
        }
        Element body = Jsoup.parseBodyFragment(text).body();
        body.select("p, li, div, tr").after("\n");
        return body.wholeText().strip();
    }

    static boolean looksLikeJson(String text) {
        String start = text.stripLeading();
        return (start.startsWith("{") || start.startsWith("[")) && start.contains("\":");
    }

    static boolean isString(Json value) {
        return value instanceof Scalar scalar && scalar.token() == JsonToken.VALUE_STRING;
    }

    /** The one member of an object that only carries it. */
    static Optional<Json> wrapped(Members object) {
        List<Map.Entry<String, Json>> said = said(object);
        return said.size() == 1 && WRAPPERS.contains(said.get(0).getKey())
                ? Optional.of(said.get(0).getValue())
                : Optional.empty();
    }

    /** "412 g" for {@code {"value": 412, "unit": "g"}}; empty if the object is no amount. */
    static String amount(Members object) {
        String number = "";
        String unit = "";
        for (Map.Entry<String, Json> member : said(object)) {
            String key = fold(member.getKey());
            number = AMOUNTS.contains(key) ? text(member.getValue()) : number;
            unit = UNITS.contains(key) ? text(member.getValue()) : unit;
        }
        return number.isEmpty() || (unit.isEmpty() && said(object).size() > 1) ? "" : withUnit(number, unit);
    }

    /** Enumerations write a unit as {@code KILOGRAMS}, while a currency's code has three capitals. */
    static String withUnit(String number, String unit) {
        boolean isConstant = unit.length() > 3 && unit.equals(Ascii.toUpperCase(unit));
        return (number + " " + (isConstant ? Ascii.toLowerCase(unit).replace('_', ' ') : unit)).strip();
    }

    static Optional<Attribute> attribute(Members object) {
        if (object.entries().size() > MOST_MEMBERS || !hasValue(object)) {
            return Optional.empty();
        }
        Map<String, Json> said = new HashMap<>();
        said(object).forEach(member -> said.put(fold(member.getKey()), member.getValue()));
        Json value = VALUES.stream()
                .filter(said::containsKey)
                .findFirst()
                .map(said::get)
                .orElseThrow();
        String unit = said.keySet().stream()
                .filter(UNITS::contains)
                .sorted()
                .findFirst()
                .map(said::get)
                .map(JsonValues::text)
                .orElse("");
        // A thing may have a value too, among its other members.
        long others = said.keySet().stream()
                .filter(key -> !LABELS.contains(key) && !VALUES.contains(key) && !UNITS.contains(key))
                .count();
        return LABELS.stream()
                .flatMap(key -> Stream.ofNullable(said.get(key)))
                .map(JsonValues::text)
                .filter(label -> !label.isEmpty() && others <= 1)
                .findFirst()
                .map(label -> new Attribute(label, value, unit));
    }

    private static boolean hasValue(Members object) {
        for (Map.Entry<String, Json> member : object.entries()) {
            if (VALUES.contains(fold(member.getKey()))) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is like {@code {"en": "Glass Caravan", "de": "Glaskarawane"}}. */
    static boolean isTranslated(Members object) {
        return !object.entries().isEmpty()
                && object.entries().stream()
                        .allMatch(member -> isString(member.getValue())
                                && LANGUAGE_TAG.matcher(member.getKey()).matches()
                                && LANGUAGES.contains(member.getKey().substring(0, 2)))
                // "id" is also Indonesian.
                && !(object.entries().size() == 1 && object.get("id").isPresent());
    }

    /** The members of a small object, less its bookkeeping; none for a large one. */
    private static List<Map.Entry<String, Json>> said(Members object) {
        if (object.entries().size() > MOST_MEMBERS) {
            return List.of();
        }
        List<Map.Entry<String, Json>> said = new ArrayList<>(object.entries());
        said.removeIf(member -> BOOKKEEPING.contains(fold(member.getKey())));
        return said;
    }
}
