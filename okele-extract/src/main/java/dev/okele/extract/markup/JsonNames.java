package dev.okele.extract.markup;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.okele.core.BoundedMemo;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Names;
import dev.okele.extract.markup.LenientJson.Array;
import dev.okele.extract.markup.LenientJson.Json;
import dev.okele.extract.markup.LenientJson.Members;
import dev.okele.extract.markup.LenientJson.Scalar;
import dev.okele.extract.match.TypeCategory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a JSON object is called, and what kind of thing it is. */
final class JsonNames {
    private static final int LONGEST = 200;
    private static final int ROWS_SAMPLED = 20;

    /** The keys of a name. All that an object has of the first group that it has any of are its names. */
    private static final List<Set<String>> NAME_KEYS = List.of(
            Set.of("name", "fullname", "displayname", "productname", "itemname", "commonname", "officialname"),
            Set.of("title", "producttitle", "originaltitle", "headline"),
            Set.of("label"));

    private static final Set<String> ALIAS_KEYS =
            Set.of("alternatename", "alternatenames", "alias", "aliases", "originaltitle", "originalname");

    /** An object under a key that ends in one of these words is a part of the page, even if it bears the name of its topic. */
    private static final Map<Pattern, String> PARTS_OF_PAGE = ImmutableMap.of(
            Pattern.compile("\\b(?:image|img|photo|picture|thumbnail|poster|cover|logo|icon|gallery|trailer)s?$"),
                    "ImageObject",
            Pattern.compile("\\b(?:review|comment|question)s?$"), "Review",
            Pattern.compile(
                            "(?:\\b(?:seo|open graph|breadcrumb|crumb|menu|menu item|nav|navigation|link|route|banner|head|share|analytics|tracking|targeting|data layer(?: push)?|config|setting)|^(?:page|post|meta))s?$"),
                    "WebPage");

    /** The topic's name under such a key names the page, or what was searched for. */
    private static final Pattern OF_PAGE =
            Pattern.compile("(?i)page|post|article|content|og|seo|meta|query|search|keyword|alt|caption");

    private static final BoundedMemo<String, List<String>> TYPES_BY_KEY =
            new BoundedMemo<>(500_000, (key, types) -> 50 + key.length(), JsonNames::typesUnder);

    private JsonNames() {}

    static String declaredType(Members object) {
        return object.get("__typename")
                .or(() -> object.get("@type"))
                .map(JsonValues::text)
                .orElse("");
    }

    /** By its keys; or else {@code given}; or else {@code topic}, if it holds that. Either may be empty. */
    static List<String> of(Members object, String given, String topic) {
        List<String> names = new ArrayList<>();
        List<String> aliases = new ArrayList<>();
        int best = NAME_KEYS.size();
        boolean holdsTopic = false;
        for (Map.Entry<String, Json> member : object.entries()) {
            holdsTopic |= !topic.isEmpty()
                    && holds(member.getValue(), topic)
                    && !OF_PAGE.matcher(member.getKey()).lookingAt();
            if (!mayName(member.getKey())) {
                continue;
            }
            String key = JsonValues.fold(member.getKey());
            int group = NAME_KEYS.size() - 1;
            while (group >= 0 && !NAME_KEYS.get(group).contains(key)) {
                group--;
            }
            List<String> texts = group >= 0 || ALIAS_KEYS.contains(key) ? texts(member.getValue()) : List.of();
            if (group >= 0 && group <= best && !texts.isEmpty()) {
                if (group < best) {
                    names.clear();
                }
                best = group;
                names.addAll(texts);
            } else if (ALIAS_KEYS.contains(key) || texts.contains(topic)) {
                aliases.addAll(texts);
            }
        }
        if (names.isEmpty() && (holdsTopic || !given.isEmpty())) {
            names.add(given.isEmpty() ? topic : given);
        }
        return names.isEmpty()
                ? List.of()
                : ImmutableSet.copyOf(Iterables.concat(names, aliases)).asList();
    }

    /**
     * Whether only {@code topic} names it, under a key that is no word for a name. It may then just refer to the topic, as
     * {@code {"product": "Glass Caravan", "price": 9}} does in a warranty.
     */
    static boolean mayOnlyRefer(Members object, String given, String topic) {
        return of(object, given, "").isEmpty()
                && object.entries().stream()
                        .noneMatch(member -> holds(member.getValue(), topic)
                                && Languages.anyHas(WordList.NAME_HEADINGS, words(member.getKey())));
    }

    /** The text under another language's word for a name, or empty. It is slow, and for a document's outer objects. */
    static String inAnyLanguage(Members object) {
        return object.entries().stream()
                .limit(ROWS_SAMPLED)
                .filter(member -> isName(member.getValue())
                        && Languages.anyHas(
                                WordList.NAME_HEADINGS, List.of(member.getKey().toLowerCase(Locale.ROOT))))
                .map(member -> JsonValues.text(member.getValue()))
                .findFirst()
                .orElse("");
    }

    private static List<String> words(String key) {
        return Splitter.on(' ').splitToList(Names.fromId(key).toLowerCase(Locale.ROOT));
    }

    /** Spares most keys their folding, by the last letters of those that name. */
    private static boolean mayName(String key) {
        return key.length() > 3 && "elsELS".indexOf(key.charAt(key.length() - 1)) >= 0;
    }

    /** Whether a value is this text, plain or as in {@code {"text": …}}. */
    private static boolean holds(Json value, String text) {
        Json plain = value instanceof Members object && object.entries().size() <= 2
                ? JsonValues.wrapped(object).orElse(value)
                : value;
        return plain instanceof Scalar scalar && scalar.text().equals(text);
    }

    private static List<String> texts(Json value) {
        if (value instanceof Scalar) {
            String name = isName(value) ? JsonValues.text(value) : "";
            return name.isEmpty() ? List.of() : List.of(name);
        }
        Stream<Json> spellings = value instanceof Array array
                ? array.elements().stream()
                : JsonValues.isTranslated((Members) value)
                        ? ((Members) value).entries().stream().map(Map.Entry::getValue)
                        : JsonValues.wrapped((Members) value).stream();
        return spellings
                .limit(ROWS_SAMPLED)
                .filter(JsonNames::isName)
                .map(JsonValues::text)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static boolean isName(Json value) {
        return JsonValues.isString(value) && ((Scalar) value).text().length() <= LONGEST;
    }

    /** The key that names a list's objects in any language: as in a table, the first whose texts are words and all differ. */
    static Optional<String> keyOfList(List<Json> elements) {
        if (elements.size() < 2) {
            return Optional.empty();
        }
        List<Members> rows =
                ImmutableList.copyOf(Iterables.filter(Iterables.limit(elements, ROWS_SAMPLED), Members.class));
        if (rows.size() < 2 || !of(rows.get(0), "", "").isEmpty()) {
            return Optional.empty();
        }
        return rows.get(0).entries().stream()
                .limit(ROWS_SAMPLED)
                .map(Map.Entry::getKey)
                .filter(key -> rows.stream()
                                .flatMap(row -> row.get(key).stream())
                                .filter(JsonNames::isName)
                                .map(JsonValues::text)
                                .filter(JsonNames::isWords)
                                .distinct()
                                .count()
                        == rows.size())
                .findFirst();
    }

    /** Whether its keys are the names of its members, as in {@code {"Glass Caravan": {"year": 2018}}}. */
    static boolean isKeyedByName(Members object) {
        return object.entries().size() > 1
                && object.entries().get(0).getValue() instanceof Members
                && object.entries().stream()
                        .limit(ROWS_SAMPLED)
                        .allMatch(member -> member.getValue() instanceof Members
                                && isWords(member.getKey())
                                && !member.getKey().contains(":"));
    }

    /** A name opens with a letter that is not small. An id, a slug, a date or an address does not, or has a digit in one word. */
    private static boolean isWords(String text) {
        return !text.isEmpty()
                && Character.isLetter(text.codePointAt(0))
                && !Character.isLowerCase(text.codePointAt(0))
                && (text.contains(" ") || text.chars().noneMatch(c -> Character.isDigit(c) || c == '_'));
    }

    /** The type that it declares; or else, for a part of the page, the one that {@code key} shows. */
    static List<String> types(Members object, String key) {
        String declared = declaredType(object);
        return declared.isEmpty() ? TYPES_BY_KEY.get(key) : List.of(declared);
    }

    private static List<String> typesUnder(String key) {
        String words = Names.phrase(Names.fromId(key));
        return PARTS_OF_PAGE.entrySet().stream()
                .filter(part -> part.getKey().matcher(words).find())
                .map(Map.Entry::getValue)
                .limit(1)
                .toList();
    }

    /** Whether it is neither the page nor a part of it. */
    static boolean isThing(Members object, String key) {
        return !TypeCategory.isPartOfPage(TypeCategory.of(types(object, key)));
    }
}
