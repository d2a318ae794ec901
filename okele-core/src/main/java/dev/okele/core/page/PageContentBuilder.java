package dev.okele.core.page;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes a {@link PageContent} from a page's parts, in their order. It lays out the text and the spans. Not thread-safe. */
public final class PageContentBuilder {
    private final StringBuilder text = new StringBuilder();
    private final List<String> headings = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<RecordTable> tables = new ArrayList<>();
    private final List<PageRecord.Item> items = new ArrayList<>();
    private final List<Passage> passages = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private String title = "";
    private String language = "";
    private String section = "";
    private int lines;

    PageContentBuilder() {}

    public PageContentBuilder title(String given) {
        title = oneLine(given);
        return this;
    }

    /** The language tag that the page declares. Without one, the text decides. */
    public PageContentBuilder language(String tag) {
        language = tag;
        return this;
    }

    /** A heading. The first may name the page's topic. */
    public PageContentBuilder heading(String heading) {
        section = oneLine(heading);
        headings.add(section);
        addLine(heading);
        return this;
    }

    /** A paragraph of running text. */
    public PageContentBuilder passage(String paragraph) {
        Span line = addLine(paragraph);
        if (!line.isEmpty()) {
            passages.add(new Passage(line, section));
        }
        return this;
    }

    /** A labelled value of the page's topic. Each line of the value is an item. */
    public PageContentBuilder field(String label, String value) {
        List<String> values = value.lines()
                .map(PageContentBuilder::oneLine)
                .filter(line -> !line.isEmpty())
                .toList();
        if (!values.isEmpty()) {
            String name = CharMatcher.anyOf(":： ").trimTrailingFrom(oneLine(label));
            int start =
                    addLine(name + ": " + values.get(0)).end() - values.get(0).length();
            values.stream().skip(1).forEach(this::addLine);
            fields.add(Field.shown(
                    Key.Label.of(label),
                    new FieldLabel(List.of(name), section, ""),
                    text.substring(start),
                    new Span(start, text.length())));
        }
        return this;
    }

    /** A table that may have an entity in each row. A short row or header is filled up with empty cells. */
    public PageContentBuilder table(List<String> header, List<List<String>> rows) {
        addLine(String.join(" | ", header));
        int width = rows.stream().mapToInt(List::size).reduce(header.size(), Math::max);
        List<FieldLabel> columns = IntStream.range(0, width)
                .mapToObj(column -> FieldLabel.of(column < header.size() ? oneLine(header.get(column)) : ""))
                .toList();
        List<PageRecord.Row> records = new ArrayList<>();
        for (List<String> row : rows) {
            int start = addLine("|").start();
            text.setLength(start);
            List<Field> cells = new ArrayList<>();
            for (int column = 0; column < width; column++) {
                String cell = column < row.size() ? row.get(column).strip() : "";
                String shown = oneLine(cell);
                text.append(column == 0 ? "| " : " | ").append(shown);
                Span span = new Span(text.length() - shown.length(), text.length());
                cells.add(Field.shown(new Key.Column(column), columns.get(column), cell, span)
                        .withForm(Field.Form.CELL));
            }
            records.add(new PageRecord.Row(tables.size(), cells, pathOfLine()));
        }
        if (!records.isEmpty() && width > 0) {
            tables.add(new RecordTable(section, () -> columns, records));
        }
        return this;
    }

    /** A thing that the page's data declares, with values such as those of {@link Field#data}. */
    public PageContentBuilder item(PageRecord.Item.Identity identity, List<Field> values) {
        addLine("[" + Iterables.getFirst(identity.names(), "") + "]");
        List<Field> copy = List.copyOf(values);
        items.add(new PageRecord.Item(identity, () -> copy, pathOfLine()));
        return this;
    }

    /** Names a part of the page that could not be read. */
    public PageContentBuilder fault(String message) {
        faults.add(message);
        return this;
    }

    public PageContent build() {
        return new Built(this);
    }

    private Span addLine(String line) {
        String shown = oneLine(line);
        if (!shown.isEmpty()) {
            text.append(lines++ == 0 ? "" : "\n").append(shown);
        }
        return new Span(text.length() - shown.length(), text.length());
    }

    /** The {@linkplain Page#document document} of a page that is not HTML has a paragraph for each line. */
    private Supplier<List<Integer>> pathOfLine() {
        List<Integer> path = List.of(0, 1, lines - 1);
        return () -> path;
    }

    private static String oneLine(String text) {
        return CharMatcher.whitespace().trimAndCollapseFrom(text, ' ');
    }

    private static final class Built extends PageContent {
        private final PageRecord.Topic topic;
        private final List<RecordTable> tables;
        private final List<PageRecord.Item> items;
        private final List<Passage> passages;
        private final List<String> headings;
        private final List<String> faults;

        Built(PageContentBuilder parts) {
            super(parts.title, parts.language, parts.text.toString());
            List<Field> fields = List.copyOf(parts.fields);
            topic = new PageRecord.Topic(() -> fields);
            tables = List.copyOf(parts.tables);
            items = List.copyOf(parts.items);
            passages = List.copyOf(parts.passages);
            headings = List.copyOf(parts.headings);
            faults = List.copyOf(parts.faults);
        }

        @Override
        public PageRecord.Topic topic() {
            return topic;
        }

        @Override
        public List<RecordTable> tables() {
            return tables;
        }

        @Override
        public List<PageRecord.Item> items() {
            return items;
        }

        @Override
        public List<Passage> passages() {
            return passages;
        }

        @Override
        public List<String> headings() {
            return headings;
        }

        @Override
        public List<String> faults() {
            return faults;
        }
    }
}
