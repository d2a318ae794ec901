package dev.okele.extract.markup;

import com.google.common.base.Suppliers;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.extract.parse.outline.Annotations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The items that a page describes in JSON-LD, Microdata and RDFa. Reading never fails and never uses the network: what
 * is broken is mended or left out, and named in {@link #faults}. Immutable.
 *
 * <pre>{@code
 * for (MarkupItem item : Markup.of(Page.of(url, html)).items()) {
 *     System.out.println(item.types() + " " + item.values("name"));
 * }
 * }</pre>
 */
public final class Markup {
    /** The most items that are read of one syntax on one page. */
    public static final int MAX_ITEMS = 20_000;

    /** The most values and types that are read of one syntax on one page. */
    public static final int MAX_VALUES = 200_000;

    /** The most properties of one item. */
    public static final int MAX_PROPERTIES = 1000;

    /** The most elements and characters that are handled for one syntax on one page. */
    public static final int MAX_STEPS = 20_000_000;

    /** The deepest nesting of JSON objects and arrays. */
    public static final int MAX_JSON_DEPTH = 100;

    /** A value of more characters that is no list, such as the body of an article, is left out. */
    public static final int LONGEST_VALUE = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(Markup.class);
    private static final int MAX_FAULTS = 10;
    private static final int LONGEST_BASE = 2000;
    private static final Markup NONE = new Markup(List.of(), List.of(), "", "");

    private final List<MarkupItem> items;
    private final List<String> faults;
    private final Supplier<List<PageRecord.Item>> records;

    private Markup(List<MarkupItem> items, Collection<String> faults, String url, String base) {
        this.items = List.copyOf(items);
        this.faults = List.copyOf(faults);
        List<MarkupItem> all = this.items;
        this.records = Suppliers.memoize(() -> ItemRecords.of(all, url, base));
    }

    /** The page's markup, which is read once and kept with the page. */
    public static Markup of(Page page) {
        return HtmlParts.of(page).markup();
    }

    /** Every item, nested ones too: first those of JSON-LD, then of Microdata, then of RDFa. */
    public List<MarkupItem> items() {
        return items;
    }

    /** What could not be read, in at most ten short messages. */
    public List<String> faults() {
        return faults;
    }

    /** The literals' and links' text, one a line, by which a search can find the page. */
    public String text() {
        return items.stream()
                .flatMap(item -> item.properties().values().stream())
                .map(value -> ItemFields.plain(value.text()))
                .collect(Collectors.joining("\n"));
    }

    /** Roughly the memory that this takes. */
    public int bytes() {
        return items.stream()
                .mapToInt(item -> 200
                        + item.properties().values().stream()
                                .mapToInt(value -> 120 + value.text().length())
                                .sum())
                .sum();
    }

    /** The things that it describes, as {@linkplain PageContent#items the page's content} has them. */
    public List<PageRecord.Item> records() {
        return records.get();
    }

    /** {@code carriers} are the document's elements that may hold markup. */
    static Markup read(String url, Document document, List<Element> carriers) {
        Survey survey = new Survey();
        carriers.forEach(survey::add);
        if (survey.scripts.isEmpty() && survey.scopes.isEmpty() && !survey.hasRdfa) {
            return NONE;
        }
        String base = Iris.withoutFragment(
                Iris.resolve(url, survey.base == null || survey.base.length() > LONGEST_BASE ? "" : survey.base));
        List<MarkupItem> items = new ArrayList<>();
        Set<String> faults = new LinkedHashSet<>();
        for (Syntax syntax : Syntax.values()) {
            ItemGraph graph = new ItemGraph(syntax, fault -> {
                if (faults.size() < MAX_FAULTS && faults.add(fault)) {
                    LOG.debug("{}: {}", url, fault);
                }
            });
            try {
                switch (syntax) {
                    case JSON_LD -> new JsonLdReader(graph, base).read(survey.scripts);
                    case MICRODATA -> new MicrodataReader(graph, base, document).read(survey.scopes);
                    case RDFA -> {
                        if (survey.hasRdfa) {
                            new RdfaReader(graph, base).read(document, survey.stating);
                        }
                    }
                }
            } catch (ItemGraph.LimitReached limit) {
                LOG.warn("{}: {} {}; the rest is skipped", url, syntax, limit.getMessage());
                graph.fault(limit.getMessage() + "; the rest is skipped");
            }
            items.addAll(graph.items());
        }
        items.forEach(MarkupItem::freeze);
        items.removeIf(item -> item.syntax() == Syntax.RDFA
                && item.types().isEmpty()
                && item.properties().isEmpty());
        return new Markup(items, faults, url, base);
    }

    /** Finds where each syntax starts. */
    private static final class Survey {
        final List<Element> scripts = new ArrayList<>();
        final List<Element> scopes = new ArrayList<>();
        final List<Element> stating = new ArrayList<>();
        boolean hasRdfa;

        @Nullable
        String base;

        void add(Element element) {
            if (Annotations.isJsonLd(element)) {
                scripts.add(element);
            } else if (base == null && element.nameIs("base") && element.hasAttr("href")) {
                base = element.attr("href");
            }
            for (Attribute attribute : element.attributes()) {
                if (Annotations.opensMicrodata(attribute)) {
                    scopes.add(element);
                } else if (Annotations.mayStateRdfa(attribute.getKey())) {
                    stating.add(element);
                }
                hasRdfa |= Annotations.isRdfa(attribute);
            }
        }
    }
}
