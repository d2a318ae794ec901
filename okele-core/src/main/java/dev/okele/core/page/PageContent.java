package dev.okele.core.page;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.value.ValueParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a page says, whatever its format: its text, the records that it describes, and its passages of prose. A {@link
 * PageParser} makes it, most easily with a {@link #builder}. Immutable and thread-safe.
 *
 * <pre>{@code
 * for (Field field : page.content().topic().fields()) {
 *     System.out.println(field.label().text() + " = " + field.text());
 * }
 * }</pre>
 */
public abstract class PageContent {
    /** The place of a page's title among its {@link #topicNames}. */
    public static final String TITLE = "title";

    /** That of its main heading. */
    public static final String HEADING = "h1";

    private final String title;
    private final String languageTag;
    private final String text;
    private final Supplier<Language> language;
    private final Supplier<ValueParser> values;
    private final Supplier<Map<List<Integer>, PageRecord>> rowsByPath = Suppliers.memoize(this::indexRows);

    /** Each part is as its accessor says. */
    protected PageContent(String title, String languageTag, String text) {
        this.title = title;
        this.languageTag = languageTag;
        this.text = text;
        Supplier<Language> found = Suppliers.memoize(() -> Languages.of(languageTag, text));
        this.language = found;
        this.values = Suppliers.memoize(() -> ValueParser.of(found.get(), languageTag, country(), text));
    }

    public static PageContentBuilder builder() {
        return new PageContentBuilder();
    }

    public final String title() {
        return title;
    }

    /** The language tag that the page declares, or empty. */
    public final String languageTag() {
        return languageTag;
    }

    /** What a reader sees. Lines are separated by {@code \n}, and words by one space. */
    public final String text() {
        return text;
    }

    public final String text(Span span) {
        return text.substring(span.start(), span.end());
    }

    /** The line that an offset lies on. */
    public final Span lineAt(int offset) {
        int end = text.indexOf('\n', offset);
        return new Span(text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? text.length() : end);
    }

    /** Where a text first stands within a span, if possible {@linkplain #isWhole whole}; else all of the span. */
    public final Span spanOf(String stated, Span within) {
        return occurrences(stated, within)
                .findFirst()
                .or(() -> matches(stated, within).findFirst())
                .orElse(within);
    }

    /** Each place within a span where a text stands {@linkplain #isWhole whole}. */
    public final Stream<Span> occurrences(String stated, Span within) {
        return matches(stated, within).filter(this::isWhole);
    }

    /** Whether a span neither starts nor ends inside a run of digits, or inside a word in a script with case. */
    public final boolean isWhole(Span span) {
        return !isInsideWord(span.start()) && !isInsideWord(span.end());
    }

    private Stream<Span> matches(String stated, Span within) {
        int last = stated.isEmpty() ? -1 : within.end() - stated.length();
        IntUnaryOperator next = from -> {
            int at = from;
            while (at <= last && !text.startsWith(stated, at)) {
                at++;
            }
            return at;
        };
        return Stream.iterate(next.applyAsInt(within.start()), at -> at <= last, at -> next.applyAsInt(at + 1))
                .map(at -> new Span(at, at + stated.length()));
    }

    private boolean isInsideWord(int at) {
        if (at == 0 || at == text.length()) {
            return false;
        }
        char before = text.charAt(at - 1);
        char after = text.charAt(at);
        return (Character.isDigit(before) && Character.isDigit(after))
                || ((Character.isLowerCase(before) || Character.isUpperCase(before)) && Character.isLowerCase(after));
    }

    /** The declared language, or else the one that the text shows. */
    public final Language language() {
        return language.get();
    }

    /** Reads numbers and dates as this page writes them. */
    public final ValueParser values() {
        return values.get();
    }

    public abstract PageRecord.Topic topic();

    public abstract List<RecordTable> tables();

    public abstract List<PageRecord.Item> items();

    /** Its running text, without menus, headings, tables and labelled fields. */
    public abstract List<Passage> passages();

    /** The texts of its headings, in order. */
    public abstract List<String> headings();

    /** The short texts that may name its topic, by a place that other pages of its site have too. */
    public Map<String, String> topicNames() {
        return headings().isEmpty()
                ? Map.of(TITLE, title)
                : ImmutableMap.of(TITLE, title, HEADING, headings().get(0));
    }

    /** One of the {@link #topicNames}. A parser can override it to spare finding them all. */
    public Optional<String> topicName(String place) {
        return Optional.ofNullable(topicNames().get(place));
    }

    /**
     * The keys of every field that may hold a stretch of the text, for learning where a site puts its values. It may go
     * beyond the topic's fields, with guesses that only examples can confirm.
     */
    public List<Key> keysAt(Span span) {
        return topic().fields().stream()
                .filter(field -> field.span().contains(span))
                .map(Field::key)
                .toList();
    }

    /** The keys of all labels, guesses included. */
    public List<Key> labelKeys() {
        return topic().fields().stream().map(Field::key).toList();
    }

    /** The stretches of text that a key finds: one, or the items of a list. */
    public List<Span> find(Key key) {
        return topic().fields().stream()
                .filter(field -> field.key().equals(key))
                .map(Field::span)
                .toList();
    }

    /** The address that the text at a span links to; or else the only one that the same text links to elsewhere. */
    public Optional<String> linkTarget(String linkText, Span span) {
        return Optional.empty();
    }

    /** The addresses of the links within a span, in order. */
    public List<String> linksIn(Span span) {
        return List.of();
    }

    /** False only if no link in its text or its tables leads to a {@linkplain Sites#of site}. A quick test. */
    public boolean mayLinkTo(String site) {
        return true;
    }

    /** Where the texts of the {@linkplain #linksIn links within a span} stand. */
    public List<Span> linkSpans(Span span) {
        return List.of();
    }

    /** Where a span stands in a document, as the fragment of its address: {@code page=3} in a PDF, or {@code $.peaks[2].height} in JSON. */
    public Optional<String> placeOf(Span span) {
        return Optional.empty();
    }

    /** The country that its address names, such as {@code CA}; or empty. */
    protected String country() {
        return "";
    }

    /** The address that each of its links leads to, by the link's text. */
    public Map<String, String> links() {
        return Map.of();
    }

    /** The words of its {@link #items}, which the text may lack, and by which a search can find the page. */
    public String hiddenText() {
        return items().stream()
                .flatMap(item -> Stream.concat(
                        item.identity().names().stream(), item.fields().stream().map(Field::text)))
                .collect(Collectors.joining("\n"));
    }

    /** What could not be read, because it was malformed or past a limit; a short message for each. */
    public List<String> faults() {
        return List.of();
    }

    /** Roughly the memory that this takes. */
    public int bytes() {
        return 8 * text.length();
    }

    final Optional<PageRecord> rowAt(List<Integer> path) {
        return Optional.ofNullable(rowsByPath.get().get(path));
    }

    private Map<List<Integer>, PageRecord> indexRows() {
        Map<List<Integer>, PageRecord> rows = new HashMap<>();
        tables().forEach(table -> table.rows().forEach(row -> rows.putIfAbsent(row.path(), row)));
        return rows;
    }
}
