package dev.okele.extract.match;

import com.google.common.cache.CacheBuilder;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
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
import java.util.concurrent.ConcurrentMap;

/** Says from their fields whether two pages describe one thing. Prices and what is no property play no part. Thread-safe. */
final class PageComparison {
    /** One page in so many differs from another of its site, and of the same thing, in a property. */
    private static final int SLIP_ONE_IN = 50;

    private static final int LONGEST_VALUE = 200;
    private static final int LABELS_KEPT = 50_000;

    /** The most by which two sources' numbers for one thing differ, as one part in so many. */
    private static final int DRIFT_ONE_IN = 5;

    /** A page's values of the properties that a thing has one of. */
    record Description(Page page, FactRates rates, Map<Property, Field> values) {}

    private final Schema schema;
    private final List<Property> identifying;
    private final ConcurrentMap<List<String>, Optional<Property>> byLabel = CacheBuilder.newBuilder()
            .maximumSize(LABELS_KEPT)
            .<List<String>, Optional<Property>>build()
            .asMap();

    PageComparison(Schema schema) {
        this.schema = schema;
        identifying = schema.properties().stream()
                .filter(property -> property.cardinality() == Cardinality.ONE
                        && !property.unit().isMoney()
                        && !Languages.anyHas(WordList.MONEY_WORDS, Names.words(property.label())))
                .toList();
    }

    Description describe(Region region, SiteProfile site) {
        Map<Property, Field> values = new LinkedHashMap<>();
        Language language = region.page().content().language();
        for (Field field : region.fields()) {
            if (field.text().length() <= LONGEST_VALUE
                    && !region.page().content().values().isPlaceholder(field.text())) {
                Optional.ofNullable(site.usual().labels().get(SiteHabits.keyOf(field)))
                        .flatMap(schema::find)
                        .or(() -> named(field, language))
                        .filter(identifying::contains)
                        .ifPresent(property -> values.putIfAbsent(property, field));
            }
        }
        return new Description(region.page(), site.rates(), values);
    }

    /** The log likelihood ratio of "one thing" to "two things". */
    double evidence(Description first, Description second) {
        boolean isOneSite = first.page().site().equals(second.page().site());
        double sum = 0;
        for (Map.Entry<Property, Field> value : first.values().entrySet()) {
            Property property = value.getKey();
            Field other = second.values().get(property);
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

    private Optional<Property> named(Field field, Language language) {
        String label = Heading.of(field.label()).name();

        return byLabel.computeIfAbsent(
                List.of(language.code(), label),
                unused -> PropertyMatcher.of(language).bestLiteral(label, identifying).stream()
                        .filter(match -> match.fit().isAtLeast(PropertyMatcher.Fit.STEM))
                        .map(PropertyMatcher.Match::property)
                        .findFirst());
    }

    /** Empty where the two cannot be compared, or differ no more than sources do. */
    private static Optional<Boolean> agree(
            Property property, Page firstPage, Field first, Page secondPage, Field second) {
        if (Names.key(first.text()).equals(Names.key(second.text()))) {
            return Optional.of(true);
        }
        ValueParser one = firstPage.content().values();
        ValueParser two = secondPage.content().values();
        return switch (property.kind()) {
            case DATE ->
                one.dates(first.text()).stream()
                        .findFirst()
                        .flatMap(date -> two.dates(second.text()).stream()
                                .findFirst()
                                .map(other -> Math.abs(
                                        date.value().year() - other.value().year()))
                                .filter(gap -> gap != 1)
                                .map(gap -> gap == 0));
            case QUANTITY ->
                one.quantities(first.text()).stream()
                        .findFirst()
                        .flatMap(number -> two.quantities(second.text()).stream()
                                .findFirst()
                                .flatMap(other -> agree(property, number.value(), other.value())));
            case ENTITY, TEXT ->
                Optional.of(false)
                        .filter(unused -> one.language().equals(two.language())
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
