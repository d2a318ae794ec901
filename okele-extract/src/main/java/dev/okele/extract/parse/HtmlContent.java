package dev.okele.extract.parse;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.page.Key;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Passage;
import dev.okele.core.page.RecordTable;
import dev.okele.core.page.Span;
import dev.okele.extract.markup.Markup;
import dev.okele.extract.markup.PageData;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Kind;
import dev.okele.extract.parse.outline.Outline;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The content of an HTML page. Each part is worked out from the page's outline when it is first asked for. */
final class HtmlContent extends PageContent {
    private static final int LONGEST_NAME = 200;
    private static final int MAX_NAME_PLACES = 300;

    private final Outline outline;
    private final Markup markup;
    private final PageData data;
    private final Supplier<List<PageRecord.Item>> items;
    private final Supplier<HtmlTables> tables;
    private final PageRecord.Topic topic;
    private final Supplier<Optional<String>> heading = Suppliers.memoize(() -> textAt(HEADING));
    private final Supplier<LabelIndex> labels;
    private final Supplier<List<Passage>> passages;

    HtmlContent(Outline outline, Markup markup, PageData data) {
        super(outline.title(), outline.language(), outline.text());
        this.outline = outline;
        this.markup = markup;
        this.data = data;
        this.items = Suppliers.memoize(() -> ImmutableList.copyOf(Iterables.concat(markup.records(), data.items())));
        Supplier<HtmlTables> found = Suppliers.memoize(() -> HtmlTables.of(outline, language()));
        this.tables = found;
        this.topic = new PageRecord.Topic(
                () -> LabelledFields.of(outline, language(), found.get().fields()).stream()
                        .filter(field -> !found.get().isOfOthers(field.span()))
                        .toList());
        this.labels = Suppliers.memoize(() -> new LabelIndex(outline, found.get()::isOfOthers, this::values));
        this.passages = Suppliers.memoize(() -> List.copyOf(HtmlPassages.of(outline)));
    }

    @Override
    public PageRecord.Topic topic() {
        return topic;
    }

    @Override
    public List<RecordTable> tables() {
        return tables.get().lists();
    }

    @Override
    public List<PageRecord.Item> items() {
        return items.get();
    }

    @Override
    public List<Passage> passages() {
        return passages.get();
    }

    @Override
    public List<String> headings() {
        return Lists.transform(outline.boxes(Kind::isHeading), box -> text(box.span()));
    }

    /** A place is the selector of the first element of its kind. */
    @Override
    public Map<String, String> topicNames() {
        Map<String, String> names = new LinkedHashMap<>(Map.of(TITLE, title()));
        Set<String> seen = new HashSet<>(names.keySet());
        for (Box box : outline.firstBoxes(kind -> true)) {
            for (String place : names.size() < MAX_NAME_PLACES ? placesOf(box.kind()) : List.<String>of()) {
                if (seen.add(place) && box.span().length() <= LONGEST_NAME) {
                    names.put(place, text(box.span()));
                }
            }
        }
        return names;
    }

    @Override
    public Optional<String> topicName(String place) {
        if (place.equals(TITLE)) {
            return Optional.of(title());
        }
        return place.equals(HEADING) ? heading.get() : textAt(place);
    }

    private Optional<String> textAt(String place) {
        return outline.firstBoxes(kind -> mayBeAt(kind, place) && placesOf(kind).contains(place)).stream()
                .findFirst()
                .filter(box -> box.span().length() <= LONGEST_NAME)
                .map(box -> text(box.span()));
    }

    /** Spares most kinds the making of their selectors. */
    private static boolean mayBeAt(Kind kind, String place) {
        return place.startsWith(kind.tag())
                && (kind.isHeading() || place.endsWith(kind.id().isEmpty() ? kind.cssClass() : kind.id()));
    }

    private static List<String> placesOf(Kind kind) {
        String selector = kind.id().isEmpty() ? kind.selector() : kind.tag() + "#" + kind.id();
        return kind.isHeading() ? List.of(kind.tag(), selector) : List.of(selector);
    }

    @Override
    public List<Key> keysAt(Span span) {
        return tables.get().isOfOthers(span)
                ? List.of()
                : ImmutableList.copyOf(
                        Iterables.concat(labels.get().keysAt(span), new PathIndex(outline).keysAt(span)));
    }

    @Override
    public List<Key> labelKeys() {
        return labels.get().keys();
    }

    @Override
    public List<Span> find(Key key) {
        List<Span> found = key instanceof Key.Label label
                ? labels.get().find(label)
                : key instanceof Key.Path path ? new PathIndex(outline).find(path) : List.of();
        return tables.get().ofOthers().isEmpty()
                ? found
                : found.stream().filter(span -> !tables.get().isOfOthers(span)).toList();
    }

    @Override
    public Optional<String> linkTarget(String linkText, Span span) {
        return outline.links().target(linkText, span);
    }

    @Override
    public List<String> linksIn(Span span) {
        return outline.links().within(span);
    }

    @Override
    public boolean mayLinkTo(String site) {
        return outline.links().mayLeadTo(site);
    }

    @Override
    public List<Span> linkSpans(Span span) {
        return outline.links().spansWithin(span);
    }

    @Override
    protected String country() {
        return outline.links().country();
    }

    @Override
    public Map<String, String> links() {
        return outline.links().targets();
    }

    @Override
    public String hiddenText() {
        return (markup.text() + "\n" + data.text()).strip();
    }

    @Override
    public List<String> faults() {
        return ImmutableList.copyOf(Iterables.concat(tables.get().faults(), markup.faults(), data.faults()));
    }

    @Override
    public int bytes() {
        return outline.bytes() + markup.bytes() + data.bytes();
    }
}
