package dev.okele.extract.markup;

import dev.okele.core.page.PageRecord;
import dev.okele.core.page.PageRecord.Item.Rank;
import dev.okele.extract.match.TypeCategory;
import dev.okele.extract.name.NameKeys;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the records of a page's items: how each stands to the page, and what it is called. */
final class ItemRecords {
    private static final Set<String> TOPIC_PROPERTIES = Set.of("mainEntity", "primaryTopic");

    /** What is worked out for each item. */
    private record Summary(List<String> names, List<String> addresses, Set<TypeCategory> categories) {}

    private final String base;
    private final Map<MarkupItem, Summary> summaries = new HashMap<>();
    private final Map<MarkupItem, Rank> ranks = new HashMap<>();
    private final Map<String, MarkupItem> byId = new HashMap<>();

    private ItemRecords(List<MarkupItem> items, String base) {
        this.base = base;
        Map<Set<String>, Set<TypeCategory>> categoriesOfTypes = new HashMap<>();
        for (MarkupItem item : items) {
            Set<TypeCategory> categories =
                    categoriesOfTypes.computeIfAbsent(item.types(), unused -> TypeCategory.of(types(item)));
            summaries.put(item, new Summary(ItemFields.names(item), ItemFields.addresses(item), categories));
            if (!item.id().isEmpty() && !item.properties().isEmpty()) {
                byId.putIfAbsent(item.id(), item);
            }
        }
    }

    /** The authors of reviews are left out, and so is the page itself in RDFa. */
    static List<PageRecord.Item> of(List<MarkupItem> items, String url, String base) {
        ItemRecords index = new ItemRecords(items, base);
        Set<MarkupItem> commenters = new HashSet<>();
        items.forEach(item -> index.rankValues(item, url, commenters));
        // Lists give every entry the page's address. Where several things claim to be the topic, none is.
        long topics = items.stream()
                .filter(item -> index.rank(item) == Rank.MAIN && !index.isPartOfPage(item))
                .flatMap(item -> index.names(item).stream().limit(1))
                .map(NameKeys::bareKey)
                .distinct()
                .count();
        if (topics > 1) {
            index.ranks.values().removeIf(Rank.MAIN::equals);
        }
        return items.stream()
                // In RDFa, whatever is said outside any item is said of the page.
                .filter(item ->
                        !(item.syntax() == Syntax.RDFA && item.types().isEmpty() && isSamePage(item.id(), base)))
                .filter(item -> !commenters.contains(item))
                .map(index::record)
                .toList();
    }

    private PageRecord.Item record(MarkupItem item) {
        return new PageRecord.Item(
                new PageRecord.Item.Identity(
                        item.syntax().toString(), names(item), addresses(item), types(item), rank(item)),
                () -> ItemFields.of(item, this),
                item.position::path);
    }

    private static List<String> types(MarkupItem item) {
        return item.types().stream().limit(ItemFields.MAX_TYPES).toList();
    }

    private void rankValues(MarkupItem item, String url, Set<MarkupItem> commenters) {
        boolean isPage = categories(item).contains(TypeCategory.PAGE);
        item.properties().forEach((property, written) -> {
            String name = Iris.localName(property);
            if (name.equals("mainEntityOfPage") && isSamePage(Iris.resolve(base, ItemFields.address(written)), url)) {
                ranks.put(item, Rank.MAIN);
            } else if (name.equals("url") && ItemFields.address(written).equals(url)) {
                ranks.put(item, Rank.MAIN);
            } else if (resolve(written) instanceof MarkupItem value && !value.equals(item)) {
                if (isPage && TOPIC_PROPERTIES.contains(name)) {
                    ranks.put(value, Rank.MAIN);
                } else if (!name.equals("itemReviewed") && !(isPage && name.equals("about"))) {
                    ranks.putIfAbsent(value, Rank.NESTED);
                }
                if (name.equals("author") && categories(item).contains(TypeCategory.OPINION)) {
                    commenters.add(value);
                }
            }
        });
    }

    private static boolean isSamePage(String first, String second) {
        return Iris.withoutFragment(first).equals(Iris.withoutFragment(second));
    }

    /** The item that a link or a string refers to by its id, or else the value itself. */
    MarkupValue resolve(MarkupValue value) {
        String address = ItemFields.address(value);
        if (value instanceof MarkupItem item && !item.properties().isEmpty()) {
            return value;
        }
        MarkupItem found = byId.get(address.startsWith("#") ? Iris.resolve(base, address) : address);
        return found != null && (value instanceof MarkupItem || !names(found).isEmpty()) ? found : value;
    }

    private Rank rank(MarkupItem item) {
        return ranks.getOrDefault(item, Rank.TOP_LEVEL);
    }

    List<String> names(MarkupItem item) {
        return summary(item).names();
    }

    List<String> addresses(MarkupItem item) {
        return summary(item).addresses();
    }

    private Set<TypeCategory> categories(MarkupItem item) {
        return summary(item).categories();
    }

    /** Whether the item is the page, or a part of it such as a review or a breadcrumb. */
    boolean isPartOfPage(MarkupItem item) {
        return TypeCategory.isPartOfPage(categories(item));
    }

    /** An RDFa resource of which nothing is said is a value, but none of the page's items. */
    private Summary summary(MarkupItem item) {
        Summary summary = summaries.get(item);
        return summary == null ? new Summary(List.of(), ItemFields.addresses(item), Set.of()) : summary;
    }
}
