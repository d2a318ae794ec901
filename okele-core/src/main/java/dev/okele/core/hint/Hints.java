package dev.okele.core.hint;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.okele.core.InputException;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Languages;
import dev.okele.core.page.Region;
import dev.okele.core.table.TableReader;
import dev.okele.core.value.Booleans;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a user says of fields and pages. Hints come before anything that is learned, and are saved with the model. */
public record Hints(List<FieldHint> fields, List<PageHint> pages) {
    /** How the id of a hint's rule starts, in the source of its claims. */
    public static final String RULE = "hint";

    public static final Hints NONE = new Hints(List.of(), List.of());

    private static final List<String> COLUMNS = List.of(
            "site", "label", "selector", "path", "property", "is", "separator", "unit", "page", "entity", "note");

    public Hints {
        fields = List.copyOf(new LinkedHashSet<>(fields));
        pages = List.copyOf(new LinkedHashSet<>(pages));
    }

    public static Hints of(Hint... hints) {
        return of(List.of(hints));
    }

    private static Hints of(List<Hint> hints) {
        return new Hints(
                ImmutableList.copyOf(Iterables.filter(hints, FieldHint.class)),
                ImmutableList.copyOf(Iterables.filter(hints, PageHint.class)));
    }

    /**
     * Reads a table with a hint in each row. One of the columns {@code label}, {@code selector} and {@code path} goes with {@code property},
     * and optionally {@code site}, {@code separator} and {@code unit}; {@code page} goes with {@code entity}. A "no" under {@code is} denies.
     *
     * @throws InputException if a row is no hint
     */
    public static Hints read(Path file) {
        List<Hint> hints = new ArrayList<>();
        try (TableReader table = TableReader.open(file)) {
            if (!table.has("property") && !table.has("entity")) {
                throw new InputException(file + ": a table of hints needs a column \"property\" or \"entity\"");
            }
            table.headings().stream()
                    .filter(heading -> !heading.isEmpty() && !COLUMNS.contains(Names.key(heading)))
                    .findFirst()
                    .ifPresent(unknown -> {
                        throw new InputException(file + ": a table of hints has no column '" + unknown
                                + "'; choose from: " + String.join(", ", COLUMNS));
                    });
            table.forEach(row -> {
                Map<String, String> cells = Maps.toMap(COLUMNS, row::get);
                try {
                    hints.add(hint(column -> cells.getOrDefault(column, "")));
                } catch (InputException wrong) {
                    throw row.error(requireNonNull(wrong.getMessage()));
                }
            });
        }
        return of(hints);
    }

    private static Hint hint(UnaryOperator<String> cell) {
        boolean isTrue = cell.apply("is").isEmpty()
                || Booleans.read(cell.apply("is"), Languages.usual())
                        .orElseThrow(() -> new InputException("\"is\" must be yes, no or empty"));
        List<String> given = Stream.of("label", "selector", "path", "page")
                .filter(column -> !cell.apply(column).isEmpty())
                .toList();
        if (given.size() != 1) {
            throw new InputException("a hint has exactly one of label, selector, path and page");
        }
        String column = given.get(0);
        if (!column.equals("page")) {
            return new FieldHint(
                    FieldHint.By.valueOf(column.toUpperCase(Locale.ROOT)),
                    cell.apply(column),
                    cell.apply("property"),
                    cell.apply("site"),
                    isTrue,
                    cell.apply("separator"),
                    cell.apply("unit"));
        }
        if (cell.apply("entity").isEmpty()) {
            throw new InputException("a hint for a page needs an entity");
        }
        return new PageHint(cell.apply(column), cell.apply("entity"), isTrue);
    }

    public List<Hint> all() {
        return ImmutableList.copyOf(Iterables.concat(fields, pages));
    }

    /** These and the others, each of which replaces one of these for the same field and property, or page and entity. */
    public Hints and(Hints others) {
        Function<Hint, List<Object>> subject = hint -> hint instanceof FieldHint field
                ? List.of(field.by(), field.field(), field.site(), field.property())
                : List.of(((PageHint) hint).url(), ((PageHint) hint).entity());
        Set<List<Object>> replaced = others.all().stream().map(subject).collect(Collectors.toSet());
        return of(Stream.concat(
                        all().stream().filter(hint -> !replaced.contains(subject.apply(hint))), others.all().stream())
                .toList());
    }

    /**
     * These hints with each property and entity under its id.
     *
     * @throws InputException if one is unknown, or a unit is not the property's kind
     */
    public Hints resolved(Schema schema, KnowledgeBase kb) {
        for (FieldHint hint : fields) {
            Property property = schema.property(hint.property());
            Unit wanted =
                    property.unit().isNone() ? Unit.namedIn(property.label()).orElse(Unit.NONE) : property.unit();
            if (!wanted.isNone()
                    && Unit.parse(hint.unit())
                            .filter(unit -> !unit.isConvertibleTo(wanted))
                            .isPresent()) {
                throw new InputException("the hint that " + hint + " has the unit " + hint.unit()
                        + ", which cannot be converted to " + wanted);
            }
        }
        return new Hints(
                renamed(name -> schema.property(name).id()).fields(),
                Lists.transform(pages, hint -> new PageHint(hint.url(), idOf(hint.entity(), kb), hint.isTrue())));
    }

    private static String idOf(String idOrName, KnowledgeBase kb) {
        List<Entity> found = kb.find(idOrName).map(List::of).orElseGet(() -> kb.named(idOrName));
        if (found.size() != 1) {
            throw new InputException("a hint names the entity '" + idOrName + "', of which the knowledge base has "
                    + (found.isEmpty() ? "none" : "several; write its id"));
        }
        return found.get(0).id();
    }

    /** These hints with each property under another name, such as its id. */
    public Hints renamed(UnaryOperator<String> name) {
        return new Hints(Lists.transform(fields, hint -> hint.forProperty(name.apply(hint.property()))), pages);
    }

    /** Whether a hint says that the field which a claim was read from is not its property, or is another. */
    private boolean denies(Claim claim, List<Region> regions) {
        Evidence evidence = claim.evidence().orElse(null);
        return evidence != null
                && fields.stream()
                        .filter(hint -> hint.property().equals(claim.property())
                                ? !hint.isTrue()
                                : hint.isTrue() && !gave(claim))
                        .anyMatch(hint -> regions.stream()
                                .filter(region -> region.page().url().equals(evidence.url()))
                                .flatMap(region -> hint.fieldsIn(region).stream())
                                .anyMatch(field -> evidence.isIn(field)
                                        || (hint.by() == FieldHint.By.SELECTOR
                                                && field.span().isEmpty()
                                                && field.text().contains(evidence.stated()))));
    }

    /** Where a hint gave a page's value, what else was read on that page for the property gives way. */
    public List<Claim> applyTo(List<Claim> claims, List<Region> regions) {
        if (fields.isEmpty()) {
            return claims;
        }
        Predicate<Claim> isHinted = Hints::gave;
        Function<Claim, List<String>> place = claim ->
                List.of(claim.property(), claim.evidence().map(Evidence::url).orElse(""));
        Set<List<String>> hinted = claims.stream().filter(isHinted).map(place).collect(Collectors.toSet());
        return claims.stream()
                .filter(claim ->
                        (isHinted.test(claim) || !hinted.contains(place.apply(claim))) && !denies(claim, regions))
                .toList();
    }

    /** Whether a claim comes from a hint. */
    public static boolean gave(Claim claim) {
        return claim.source().path().get(claim.source().path().size() - 1).startsWith(RULE + "(");
    }

    /** The entity to search for: a page that is said to be its own may lack its name, but has the words of its address. */
    public Entity query(Entity entity) {
        if (pages.isEmpty()) {
            return entity;
        }
        Entity.Builder named = Entity.builder(entity.id());
        pages.stream()
                .filter(hint -> hint.isTrue() && hint.entity().equals(entity.id()))
                .forEach(hint -> named.alias(Names.fromId(CharMatcher.is('/').trimTrailingFrom(hint.url()))));
        return entity.mergedWith(named.build());
    }
}
