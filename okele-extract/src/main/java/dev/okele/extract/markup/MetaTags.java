package dev.okele.extract.markup;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.okele.core.BoundedMemo;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.PageRecord.Item.Rank;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/**
 * Makes one item of a page's meta tags. Many describe the page and not its topic, as {@code author} does on a page about a
 * book. Those have no label, so that only known values can show what they hold.
 */
final class MetaTags {
    static final int MAX_TAGS = 1000;

    /** These are prose, or tell browsers and crawlers what to do. */
    private static final Pattern NO_VALUES = Pattern.compile(
            "description|viewport|robots|bot$|verif|token|csrf|theme-color|referrer|generator|format-detection|^(?:ms|apple|fb:|al:|next-)|image|^og:(?:video|audio|url|locale)");

    /** Vocabularies that describe what a page is about. The rest of a tag's name is its label. */
    private static final Pattern OF_TOPIC = Pattern.compile(
            "(?:bepress_)?citation_|prism\\.|eprints\\.|(?:og:)?(?:books?|product|video|music|profile|restaurant|business|event):(?:contact_(?:data|info):)?|place:location:"
                    + "|og:(?=price|latitude|longitude|locality|region|street|postal|country|phone|email|isbn|upc|brand)");

    private static final Pattern DUBLIN_CORE = Pattern.compile("dc(?:terms)?[.:](?:\\w+\\.)?");

    /** In a name outside those vocabularies, a prefix or one of these words shows that it may be about the page. */
    private static final Pattern OF_PAGE = Pattern.compile(
            "[:.]|author|creat|publi|date|year|time|modif|updat|descri|keyword|lang|locale|copyright|rating|categor|type|title|version|release|revis"
                    + "|country|region|site|page|owner|subject|section|tag|url|colou?r|design|distribution|coverage|contact|email|name");

    private static final Set<String> TITLES =
            Set.of("citation_title", "bepress_citation_title", "dc.title", "dcterms.title");
    private static final Map<String, String> LABELS = Map.of(
            "journal_title",
            "journal",
            "conference_title",
            "conference",
            "publicationname",
            "journal",
            "firstpage",
            "first page",
            "lastpage",
            "last page",
            "issued",
            "publication date",
            "price:amount",
            "price",
            "weight:value",
            "weight");

    /** The tags that give the unit of another. */
    private static final Map<String, String> UNITS = Map.of(":amount", ":currency", ":value", ":units");

    /** By a tag's name and whether its page is catalogued, its label; empty if it holds no value. */
    private static final BoundedMemo<Map.Entry<String, Boolean>, Optional<String>> KNOWN = new BoundedMemo<>(
            200_000,
            (tag, label) -> 50 + tag.getKey().length(),
            tag -> NO_VALUES.matcher(tag.getKey()).find()
                    ? Optional.empty()
                    : Optional.of(label(tag.getKey(), tag.getValue())));

    private final ListMultimap<String, String> tags =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();

    void add(Element meta) {
        String name = meta.attr(meta.hasAttr("property") ? "property" : "name").strip();
        String content = meta.attr("content").strip();
        if (!name.isEmpty()
                && !content.isEmpty()
                && content.length() <= Markup.LONGEST_VALUE
                && tags.size() < MAX_TAGS) {
            tags.put(Ascii.toLowerCase(name), content);
        }
    }

    /** It is the topic's, and has a name of its own only if it is the record of a publication. */
    Optional<PageRecord.Item> item(String url) {
        // Content management systems describe the page itself in Dublin Core.
        boolean isCatalogued = tags.entries().stream()
                .noneMatch(tag -> tag.getKey().startsWith("dc")
                        && (tag.getValue().equals("text/html") || tag.getValue().equals(url)));
        List<String> names = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (Map.Entry<String, String> tag : tags.entries()) {
            String name = tag.getKey();
            if (TITLES.contains(name) && (isCatalogued || !name.startsWith("dc"))) {
                names.add(tag.getValue());
            } else if (name.startsWith("twitter:data")) {
                first(name.replace("data", "label"))
                        .ifPresent(
                                label -> fields.add(JsonFields.scalar("twitter[" + label + "]", "", tag.getValue())));
            } else {
                KNOWN.get(Map.entry(name, isCatalogued))
                        .ifPresent(label -> fields.add(JsonFields.scalar(name, label, withUnit(name, tag.getValue()))));
            }
        }
        return fields.isEmpty()
                ? Optional.empty()
                : Optional.of(new PageRecord.Item(
                        new PageRecord.Item.Identity(
                                PageData.ATTRIBUTES, names, List.of(), List.of(), Rank.MAIN, "meta"),
                        () -> fields,
                        List::of));
    }

    private static String label(String name, boolean isCatalogued) {
        Matcher prefix = OF_TOPIC.matcher(name);
        if (prefix.lookingAt()
                || (isCatalogued && prefix.usePattern(DUBLIN_CORE).lookingAt())) {
            String rest = name.substring(prefix.end());
            return LABELS.getOrDefault(rest, Names.phrase(rest));
        }
        return OF_PAGE.matcher(name).find() ? "" : Names.phrase(name);
    }

    private String withUnit(String name, String value) {
        if (name.endsWith("video:duration") || name.endsWith("music:duration")) {
            return CharMatcher.inRange('0', '9').matchesAllOf(value) ? value + " s" : value;
        }
        int colon = Math.max(0, name.lastIndexOf(':'));
        return Optional.ofNullable(UNITS.get(name.substring(colon)))
                .flatMap(unit -> first(name.substring(0, colon) + unit))
                .map(unit -> value + " " + unit)
                .orElse(value);
    }

    private Optional<String> first(String name) {
        return tags.get(name).stream().findFirst();
    }
}
