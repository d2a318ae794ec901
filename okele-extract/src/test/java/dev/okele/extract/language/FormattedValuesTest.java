package dev.okele.extract.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.ibm.icu.number.LocalizedNumberFormatter;
import com.ibm.icu.number.NumberFormatter;
import com.ibm.icu.number.Precision;
import com.ibm.icu.text.DateFormat;
import com.ibm.icu.util.Currency;
import com.ibm.icu.util.MeasureUnit;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.Expected;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What ICU writes in a locale is read back as the same value, or as none; and mostly as the same. */
class FormattedValuesTest {
    private static final int TRIES = 60;

    private static final Map<MeasureUnit, String> UNITS = ImmutableMap.of(
            MeasureUnit.METER,
            "m",
            MeasureUnit.KILOMETER,
            "km",
            MeasureUnit.MILE,
            "mi",
            MeasureUnit.KILOGRAM,
            "kg",
            MeasureUnit.GRAM,
            "g",
            MeasureUnit.MINUTE,
            "min",
            MeasureUnit.HOUR,
            "h",
            MeasureUnit.SQUARE_KILOMETER,
            "km²",
            MeasureUnit.KILOMETER_PER_HOUR,
            "km/h",
            MeasureUnit.PERCENT,
            "%");

    private record Written(String text, Value value) {}

    static Stream<String> locales() {
        return Splitter.on(' ')
                .splitToStream(
                        "en-GB en-IN de de-CH fr es es-MX pt it nl sv fi pl cs hu ro tr el ru uk ar-EG he fa hi bn th vi id zh zh-TW ja ko");
    }

    @ParameterizedTest
    @MethodSource("locales")
    void numbers(String tag) {
        check(tag, (locale, random) -> {
            BigDecimal amount = BigDecimal.valueOf(random.nextInt(200_000_000) - 50_000_000L, random.nextInt(5));
            return new Written(
                    NumberFormatter.withLocale(locale).format(amount).toString(), Quantity.of(amount, Unit.NONE));
        });
    }

    @ParameterizedTest
    @MethodSource("locales")
    void scaleWords(String tag) {
        check(tag, (locale, random) -> {
            BigDecimal amount = BigDecimal.valueOf(100 + random.nextInt(900), -1 - random.nextInt(8));
            LocalizedNumberFormatter format = NumberFormatter.withLocale(locale)
                    .precision(Precision.maxSignificantDigits(3))
                    .notation(
                            random.nextBoolean()
                                    ? com.ibm.icu.number.Notation.compactLong()
                                    : com.ibm.icu.number.Notation.compactShort());
            return new Written(format.format(amount).toString(), Quantity.of(amount, Unit.NONE));
        });
    }

    @ParameterizedTest
    @MethodSource("locales")
    void measures(String tag) {
        check(tag, (locale, random) -> {
            BigDecimal amount =
                    BigDecimal.valueOf(1 + random.nextInt(random.nextBoolean() ? 30 : 90_000), random.nextInt(2));
            MeasureUnit unit = Iterables.get(UNITS.keySet(), random.nextInt(UNITS.size()));
            LocalizedNumberFormatter format = NumberFormatter.withLocale(locale)
                    .unit(unit)
                    .unitWidth(
                            random.nextBoolean()
                                    ? NumberFormatter.UnitWidth.FULL_NAME
                                    : NumberFormatter.UnitWidth.SHORT);
            return new Written(format.format(amount).toString(), Quantity.of(amount, Unit.of(UNITS.get(unit))));
        });
    }

    @ParameterizedTest
    @MethodSource("locales")
    void money(String tag) {
        check(tag, (locale, random) -> {
            BigDecimal amount = BigDecimal.valueOf(1 + random.nextInt(900_000));
            Currency currency = random.nextBoolean()
                    ? Currency.getInstance(ULocale.addLikelySubtags(locale))
                    : Currency.getInstance(List.of("EUR", "USD", "CHF", "CAD").get(random.nextInt(4)));
            // ICU fails an assertion of its own on Turkish names of currencies.
            LocalizedNumberFormatter format = NumberFormatter.withLocale(locale)
                    .unit(currency)
                    .unitWidth(
                            random.nextBoolean() && !tag.equals("tr")
                                    ? NumberFormatter.UnitWidth.FULL_NAME
                                    : NumberFormatter.UnitWidth.SHORT);
            return new Written(
                    format.format(amount).toString(), Quantity.of(amount, Currencies.of(currency.getCurrencyCode())));
        });
    }

    /** ICU takes a {@link Date}. */
    @SuppressWarnings("JavaUtilDate")
    @ParameterizedTest
    @MethodSource("locales")
    void dates(String tag) {
        check(tag, (locale, random) -> {
            LocalDate day = LocalDate.of(1700, 1, 1).plusDays(random.nextInt(120_000));
            DateFormat format = DateFormat.getDateInstance(random.nextInt(DateFormat.SHORT), locale);
            format.setTimeZone(TimeZone.GMT_ZONE);
            return new Written(
                    format.format(Date.from(day.atStartOfDay(ZoneOffset.UTC).toInstant())), Value.date(day.toString()));
        });
    }

    private static void check(String tag, BiFunction<ULocale, Random, Written> write) {
        Random random = new Random(tag.hashCode());
        List<String> wrong = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        for (int i = 0; i < TRIES; i++) {
            Written written = write.apply(ULocale.forLanguageTag(tag), random);
            Optional<? extends Value> read = read(tag, written);
            if (read.isEmpty()) {
                unread.add(written.text());
            } else if (!isSame(read.get(), written.value())) {
                wrong.add(written.text() + " as " + read.get().label());
            }
        }
        assertEquals(List.of(), wrong);
        assertTrue(5 * unread.size() <= TRIES, unread::toString);
    }

    private static boolean isSame(Value read, Value written) {
        return (read instanceof Quantity first && written instanceof Quantity second)
                ? (Math.abs(first.amountIn(second.unit()) / second.amount().doubleValue() - 1) < 1e-9
                        && first.unit().isNone() == second.unit().isNone())
                : read.equals(written);
    }

    /** As a field is read with no examples: only a value that leaves nothing over counts. */
    private static Optional<? extends Value> read(String tag, Written written) {
        PageContent page = Page.of("https://values.example/", "<html lang=" + tag + "><p>" + written.text())
                .content();
        ValueParser parser = page.values();
        String text = page.text().strip();
        Optional<? extends Parse<? extends Value>> parse = written.value() instanceof Quantity quantity
                ? parser.expecting(new Expected(
                                quantity.unit(),
                                quantity.unit().isNone() && quantity.amount().scale() <= 0))
                        .quantity(text, ValueParser.Pick.WHOLE)
                : parser.date(text, ValueParser.Pick.WHOLE);
        return parse.filter(found -> found.leftovers().isEmpty())
                .map(Parse::value)
                // A measure is no value where a bare number is due.
                .filter(value -> !(value instanceof Quantity read && written.value() instanceof Quantity due)
                        || read.unit().isNone()
                        || !due.unit().isNone());
    }
}
