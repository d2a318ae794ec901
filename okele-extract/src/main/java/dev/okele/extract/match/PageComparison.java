package dev.okele.extract.match;

import com.google.common.base.Suppliers;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.name.ShortNames;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Says from their fields whether two pages describe one thing. Prices and what is no property play no part. Thread-safe. */
final class PageComparison {
    /** One page in so many differs from another of its site, and of the same thing, in a property. */
    private static final int SLIP_ONE_IN = 50;

    private static final int LONGEST_VALUE = 200;
    private static final int LABELS_KEPT = 50_000;

    /** The most by which two sources' numbers for one thing differ, as one part in so many. */
    private static final int DRIFT_ONE_IN = 5;

    /** A page's values of the properties that a thing has one of. */
    record Description(Page page, FactRates rates, Map<Property, StatedValue> values) {}

    /** A field's text, read once for all the pages that it is held against. */
    record StatedValue(
            String text, String key, Supplier<Optional<DateValue>> date, Supplier<Optional<Quantity>> number) {
        static StatedValue of(String text, ValueParser parser) {
            return new StatedValue(
                    text,
                    Names.key(text),
                    Suppliers.memoize(
                            () -> parser.dates(text).stream().findFirst().map(Mention::value)),
                    Suppliers.memoize(
                            () -> parser.quantities(text).stream().findFirst().map(Mention::value)));
        }
    }

    private final Schema schema;
    private final List<Property> identifying;
    private final BoundedMemo<Map.Entry<Language, String>, Optional<Property>> byLabel =
            new BoundedMemo<>(LABELS_KEPT, label -> named(label.getValue(), label.getKey()));

    PageComparison(Schema schema) {
        this.schema = schema;
        identifying = schema.properties().stream()
                .filter(property -> property.cardinality() == Cardinality.ONE
                        && !property.unit().isMoney()
                        && !Languages.anyHas(WordList.MONEY_WORDS, Names.words(property.label())))
                .toList();
    }

    Description describe(Region region, SiteProfile site) {
        Map<Property, StatedValue> values = new LinkedHashMap<>();
        Language language = region.page().content().language();
        ValueParser parser = region.page().content().values();
        for (Field field : region.fields()) {
            if (field.text().length() <= LONGEST_VALUE && !parser.isPlaceholder(field.text())) {
                Optional.ofNullable(site.usual().labels().get(SiteHabits.keyOf(field)))
                        .flatMap(schema::find)
                        .or(() -> byLabel.get(
                                Map.entry(language, Heading.of(field.label()).name())))
                        .filter(identifying::contains)
                        .ifPresent(property ->
                                values.computeIfAbsent(property, unused -> StatedValue.of(field.text(), parser)));
            }
        }
        return new Description(region.page(), site.rates(), values);
    }

    /** The log likelihood ratio of "one thing" to "two things". */
    double evidence(Description first, Description second) {
        boolean isOneSite = first.page().site().equals(second.page().site());
        double sum = 0;
        for (Map.Entry<Property, StatedValue> value : first.values().entrySet()) {
            Property property = value.getKey();
            StatedValue other = second.values().get(property);
            if (other != null) {
                FactRates.Rate one = first.rates().whereLabelled(property.id());
                FactRates.Rate two = second.rates().whereLabelled(property.id());
                FactRates.Rate rate = new FactRates.Rate(
                        isOneSite ? 1 - 1.0 / SLIP_ONE_IN : one.own() * two.own(), Math.max(one.other(), two.other()));
                sum += agree(property, first.page(), value.getValue(), second.page(), other)
                        .map(rate::evidence)
                        .orElse(0.0);
            }
        }
        return sum;
    }

    private Optional<Property> named(String label, Language language) {
        return PropertyMatcher.of(language).bestLiteral(label, identifying).stream()
                .filter(match -> match.fit().isAtLeast(PropertyMatcher.Fit.STEM))
                .map(PropertyMatcher.Match::property)
                .findFirst();
    }

    /** Empty where the two cannot be compared, or differ no more than sources do. */
    private static Optional<Boolean> agree(
            Property property, Page firstPage, StatedValue first, Page secondPage, StatedValue second) {
        if (first.key().equals(second.key())) {
            return Optional.of(true);
        }
        return switch (property.kind()) {
            case DATE ->
                first.date()
                        .get()
                        .flatMap(date -> second.date()
                                .get()
                                .map(other -> Math.abs(date.year() - other.year()))
                                .filter(gap -> gap != 1)
                                .map(gap -> gap == 0));
            case QUANTITY ->
                first.number()
                        .get()
                        .flatMap(number -> second.number().get().flatMap(other -> agree(property, number, other)));
            case ENTITY, TEXT ->
                Optional.of(false)
                        .filter(unused -> firstPage
                                        .content()
                                        .values()
                                        .language()
                                        .equals(secondPage.content().values().language())
                                && Collections.disjoint(Names.tokens(first.text()), Names.tokens(second.text()))
                                && !ShortNames.shortens(first.text(), second.text())
                                && !ShortNames.shortens(second.text(), first.text()));
        };
    }

    private static Optional<Boolean> agree(Property property, Quantity first, Quantity second) {
        return second.to(first.unit()).filter(unused -> !first.unit().isMoney()).flatMap(other -> {
            double size = Math.min(Math.abs(first.amount().doubleValue()), property.spread());
            double gap = Math.abs(first.amount().doubleValue() - other.amount().doubleValue());
            return property.compare(first, other).isCompatible()
                    ? Optional.of(true)
                    : Optional.of(false).filter(unused -> DRIFT_ONE_IN * gap > size);
        });
    }
}
