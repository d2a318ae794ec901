package dev.okele.extract.markup;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.okele.core.page.Field;
import dev.okele.core.page.Field.Form;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Sites;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import dev.okele.extract.field.SchemaOrg;
import dev.okele.extract.markup.MarkupValue.Link;
import dev.okele.extract.markup.MarkupValue.Literal;
import dev.okele.extract.match.TypeCategory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;

/** Flattens an item, and the items that it refers to, into fields. */
final class ItemFields {
    static final int MAX_TYPES = 10;

    private static final int MAX_DEPTH = 3;

    /** How much of the things that an item refers to is flattened. All of the item's own values are. */
    private static final int MAX_ITEMS = 100;

    private static final int MAX_NESTED_VALUES = 200;
    private static final int MAX_NAMES = 100;

    /** What these hold is said of the item itself. */
    private static final Set<String> OWN_PARTS = Set.of("address", "geo");

    /** The UN/CEFACT codes of the common units, which schema.org's {@code unitCode} takes. */
    private static final Map<String, String> UNIT_CODES = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split(
                    "MMT=mm CMT=cm MTR=m KMT=km KTM=km INH=in FOT=ft YRD=yd SMI=mi MTK=m² KMK=km² FTK=ft² HAR=ha ACR=ac MLT=mL "
                            + "LTR=L CMQ=cm³ MTQ=m³ MGM=mg GRM=g KGM=kg TNE=t ONZ=oz LBR=lb SEC=s MIN=min HUR=h DAY=day "
                            + "ANN=yr CEL=°C FAH=°F KEL=K KMH=km/h HM=mph KNT=kn WTT=W KWT=kW BHP=hp P1=%");

    private static final Pattern CLASS = Pattern.compile("https?://[\\w.-]+/[\\w./#-]{1,200}");
    private static final Pattern ZERO = Pattern.compile("0(?:\\.0+)?");

    /** One value: its spellings, the main one first, and its addresses. */
    private record Cell(List<String> texts, List<String> addresses, String language, Form form, String type) {
        Cell(List<String> texts, List<String> addresses, String language, Form form) {
            this(texts, addresses, language, form, "");
        }
    }

    private record Step(MarkupItem item, String path, int depth, boolean isOwn) {}

    private final ItemRecords index;
    private final ListMultimap<String, Field> fields =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();
    private final Deque<Step> pending = new ArrayDeque<>();
    private final Set<MarkupItem> seen = new HashSet<>();

    private ItemFields(ItemRecords index) {
        this.index = index;
    }

    static List<Field> of(MarkupItem item, ItemRecords index) {
        ItemFields flat = new ItemFields(index);
        flat.seen.add(item);
        flat.pending.add(new Step(item, "", 1, true));
        while (!flat.pending.isEmpty()) {
            Step step = flat.pending.remove();
            Iterables.limit(step.item().properties().entries(), step.isOwn() ? Integer.MAX_VALUE : MAX_NESTED_VALUES)
                    .forEach(value -> flat.add(step, value.getKey(), index.resolve(value.getValue())));
        }
        return List.copyOf(flat.fields.values());
    }

    /**
     * An item's names. Only its first {@code name} in each language counts: later ones belong to nested things whose
     * scope the site left out.
     */
    static List<String> names(MarkupItem item) {
        List<MarkupValue> main = Stream.of("name", "headline", "title", "label")
                .map(item::values)
                .filter(values -> !values.isEmpty())
                .findFirst()
                .orElse(List.of(item));
        Set<String> languages = new HashSet<>();
        String given = first(item, "givenName");
        String family = first(item, "familyName");
        return Stream.of(
                        main.stream()
                                .filter(name -> !name.text().isBlank())
                                .filter(name -> languages.add(name instanceof Literal text ? text.language() : ""))
                                .map(MarkupValue::text),
                        Stream.of(given.isEmpty() || family.isEmpty() ? "" : given + " " + family),
                        item.values("legalName").stream().map(MarkupValue::text),
                        item.values("alternateName").stream().map(MarkupValue::text))
                .flatMap(names -> names)
                .map(name -> plain(name).replace('\n', ' '))
                .filter(name -> !name.isEmpty())
                .distinct()
                .limit(MAX_NAMES)
                .toList();
    }

    /** An item's id, and the ids of what it is said to be the same as. */
    static List<String> addresses(MarkupItem item) {
        return Stream.concat(
                        Stream.of(item.id()), item.values("sameAs").stream().map(ItemFields::address))
                .filter(address -> !address.isEmpty())
                .limit(MAX_NAMES)
                .toList();
    }

    /** A value taken as an address, which JSON-LD gives as a string. */
    static String address(MarkupValue value) {
        return value instanceof Link link
                ? link.url()
                : value instanceof MarkupItem item ? item.id() : value.text().strip();
    }

    /** Templates escape JSON strings as if they were HTML. */
    static String plain(String text) {
        String unescaped = (text.indexOf('&') < 0 ? text : Parser.unescapeEntities(text, true)).strip();
        return unescaped.startsWith("<") && unescaped.endsWith(">") && unescaped.contains("</")
                ? Jsoup.parseBodyFragment(unescaped).text()
                : unescaped;
    }

    private void add(Step step, String property, MarkupValue value) {
        String name = Iris.localName(property);
        String path = step.path() + name;
        String iri = step.isOwn() ? SchemaOrg.canonical(property) : "";
        // An address's "name" is not the item's.
        String label = step.isOwn() && (step.depth() == 1 || !name.equals("name")) ? Names.fromId(name) : "";
        if (!(value instanceof MarkupItem item)) {
            put(path, iri, label, cell(value));
        } else if (!amount(item).isEmpty()) {
            Cell cell = new Cell(
                    List.of(amount(item)),
                    List.of(),
                    "",
                    formOf(item.values("value").get(0)));
            String own = first(item, "name").isEmpty() ? first(item, "propertyID") : first(item, "name");
            if (!own.isEmpty() && (name.equals("additionalProperty") || name.equals("identifier"))) {
                put(path + "[" + own + "]", "", step.isOwn() ? own : "", cell);
            } else {
                put(path, iri, label, cell);
            }
        } else if (isRole(item) && !item.values(name).isEmpty()) {
            // A role repeats the property to name who has it.
            Iterables.limit(item.values(name), MAX_NAMES)
                    .forEach(holder -> put(path, iri, label, cell(index.resolve(holder))));
        } else {
            put(path, iri, label, cell(item));
            if (step.depth() < MAX_DEPTH
                    && seen.size() < MAX_ITEMS
                    && (isSummary(item) ? !isUnrated(item) : !index.isPartOfPage(item))
                    && seen.add(item)) {
                pending.add(
                        new Step(item, path + ".", step.depth() + 1, step.isOwn() && isPart(step.item(), name, item)));
            }
        }
    }

    /** A structured value, such as a list of nutrients, has a type that is no kind of thing, has no name, and is the only one of its property. */
    private boolean isPart(MarkupItem whole, String property, MarkupItem value) {
        return OWN_PARTS.contains(property)
                || isSummary(value)
                || (!value.types().isEmpty()
                        && TypeCategory.of(
                                        value.types().stream().limit(MAX_TYPES).toList())
                                .isEmpty()
                        && index.names(value).isEmpty()
                        && whole.values(property).size() == 1);
    }

    private void put(String path, String iri, String label, Cell cell) {
        if (cell.texts().isEmpty() && cell.addresses().isEmpty()) {
            return;
        }
        List<Field> earlier = fields.get(path);
        earlier.add(new Field(
                earlier.isEmpty() ? new Key.Term(path) : earlier.get(0).key(),
                earlier.isEmpty() ? labelOf(label, iri) : earlier.get(0).label(),
                cell.texts().stream().findFirst().orElse(""),
                Span.NONE,
                cell.form(),
                cell.texts().stream().skip(1).toList(),
                cell.addresses(),
                cell.language(),
                cell.type()));
    }

    private static FieldLabel labelOf(String words, String iri) {
        return words.isEmpty() ? FieldLabel.NONE : new FieldLabel(List.of(words), "", iri);
    }

    private Cell cell(MarkupValue value) {
        if (value instanceof MarkupItem item) {
            return new Cell(index.names(item), index.addresses(item), "", Form.NAME, classOf(item));
        }
        String text = plain(value.text());
        if (value instanceof Literal literal && !Sites.isUrl(text)) {
            return new Cell(text.isEmpty() ? List.of() : List.of(text), List.of(), literal.language(), formOf(value));
        }
        String url = value instanceof Link link ? link.url() : text;
        // A member of one of schema.org's enumerations, such as Hardcover.
        String name = SchemaOrg.canonical(url).startsWith(SchemaOrg.BASE) ? Iris.localName(url) : text;
        return new Cell(name.isEmpty() || Sites.isUrl(name) ? List.of() : List.of(name), List.of(url), "", Form.NAME);
    }

    /** An item's first type that says something, and that any output can hold as an IRI. */
    private static String classOf(MarkupItem item) {
        return item.types().stream()
                .limit(MAX_TYPES)
                .map(SchemaOrg::canonical)
                .filter(type ->
                        CLASS.matcher(type).matches() && !Iris.localName(type).equals("Thing"))
                .findFirst()
                // As the types that prose gives are spelt.
                .map(type -> type.replace(SchemaOrg.BASE, "https://schema.org/"))
                .orElse("");
    }

    private static Form formOf(MarkupValue value) {
        return value instanceof Literal literal && literal.isShown() ? Form.MARKED : Form.DATA;
    }

    /** One review is its writer's, but the sum of all is said of the item. */
    private static boolean isSummary(MarkupItem item) {
        return item.types().stream()
                .limit(MAX_TYPES)
                .anyMatch(type -> Iris.localName(type).startsWith("Aggregate"));
    }

    /** A shop writes a rating of 0 where nobody has given one. */
    private static boolean isUnrated(MarkupItem summary) {
        return Stream.of("ratingCount", "reviewCount")
                        .map(count -> first(summary, count))
                        .filter(count -> !count.isEmpty())
                        .allMatch("0"::equals)
                && ZERO.matcher(first(summary, "ratingValue")).matches();
    }

    private static boolean isRole(MarkupItem item) {
        return item.types().stream().limit(MAX_TYPES).anyMatch(type -> type.endsWith("Role"));
    }

    /** The value of a {@code QuantitativeValue} or {@code PropertyValue}, with its unit; empty for other items. */
    private static String amount(MarkupItem item) {
        String value = first(item, "value");
        String code = first(item, "unitCode");
        String unit = UNIT_CODES.getOrDefault(code, first(item, "unitText"));
        // C62 is the code for a plain count. With any other that is unknown, the bare number would mislead.
        if (value.isEmpty()
                || (unit.isEmpty()
                        && !code.isEmpty()
                        && !code.equals("C62")
                        && Unit.parse(code).isEmpty())) {
            return "";
        }
        return (value + " " + (unit.isEmpty() && !code.equals("C62") ? code : unit)).strip();
    }

    private static String first(MarkupItem item, String property) {
        List<MarkupValue> values = item.values(property);
        return values.isEmpty() ? "" : plain(values.get(0).text());
    }
}
