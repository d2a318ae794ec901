package dev.okele.core.page;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * The part of a page that is about one entity: all of a detail page, or one row or item of a list page.
 *
 * @param path the index among its parent's child elements of each step from the document down; empty for a whole page
 * @param matched the records there that a matcher found to be the entity; empty if it only named the place. They take no
 *     part in equality
 * @param probability that it is about the entity, and not a namesake. Its facts are no more probable. It takes no part in
 *     equality
 */
public record Region(Page page, List<Integer> path, List<PageRecord> matched, double probability) {
    public Region {
        checkArgument(probability >= 0 && probability <= 1, "probability must be from 0 to 1, not %s", probability);
        path = List.copyOf(path);
        matched = List.copyOf(matched);
    }

    /** A region that is certainly about the entity. */
    public Region(Page page, List<Integer> path, List<PageRecord> matched) {
        this(page, path, matched, 1);
    }

    public Region(Page page, List<Integer> path) {
        this(page, path, List.of());
    }

    /** The region of some records that stand in one place. The first gives the place. */
    public static Region of(Page page, List<? extends PageRecord> records) {
        return new Region(page, records.get(0).path(), List.copyOf(records));
    }

    public static Region wholePage(Page page) {
        return new Region(page, List.of());
    }

    /** The region under one element of {@link Page#document}. */
    public static Region of(Page page, Element element) {
        return new Region(page, pathOf(element));
    }

    /** The {@link #path} of an element. */
    public static List<Integer> pathOf(Element element) {
        List<Integer> path = new ArrayList<>();
        for (Element step = element; step != null && !(step instanceof Document); step = step.parent()) {
            path.add(step.elementSiblingIndex());
        }
        return Lists.reverse(path);
    }

    public Region withProbability(double other) {
        return new Region(page, path, matched, other);
    }

    public boolean isWholePage() {
        return path.isEmpty();
    }

    /** The records that are the entity: those that were {@link #matched}, or else the topic or the row that stands here. */
    public List<PageRecord> records() {
        if (!matched.isEmpty()) {
            return matched;
        }
        return isWholePage()
                ? List.of(page.content().topic())
                : page.content().rowAt(path).stream().toList();
    }

    /** The fields of its {@link #records}. */
    public List<Field> fields() {
        return records().stream().flatMap(record -> record.fields().stream()).toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Region region && page.equals(region.page) && path.equals(region.path);
    }

    @Override
    public int hashCode() {
        return 31 * page.hashCode() + path.hashCode();
    }

    public Element element() {
        Element element = page.document();
        for (int index : path) {
            element = element.child(index);
        }
        return element;
    }
}
