package dev.okele.core.value;

import dev.okele.core.BoundedMemo;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Finds numbers in text, with their signs, fractions, exponents, scale words, units and currencies. Immutable and
 * thread-safe.
 *
 * @param decimalComma how {@code 1,234} and {@code 1.234} are read; every other spelling tells its own separators
 * @param currencies what a sign such as {@code $} means, the likeliest first; asked only when one is met
 */
public record QuantityReader(boolean decimalComma, UnitReader units, Supplier<List<Unit>> currencies) {
    /** Reads English, and {@code 1,234} as a thousand and more. */
    public static final QuantityReader DECIMAL_POINT = new QuantityReader(false);

    private static final Pattern RANGE_GAP = Pattern.compile("-| - | to | ?[–—~] ?");

    private static final BoundedMemo<Locale, QuantityReader> OF_LOCALE =
            new BoundedMemo<>(100, QuantityReader::forLocale);

    /** A reader of English. */
    public QuantityReader(boolean decimalComma) {
        this(decimalComma, new UnitReader(Notation.ENGLISH), List::of);
    }

    public static QuantityReader of(Locale locale) {
        return OF_LOCALE.get(locale);
    }

    private static QuantityReader forLocale(Locale locale) {
        // Where a locale has digits of its own, their marks are unambiguous.
        Locale latin = new Locale.Builder()
                .setLanguage(locale.getLanguage().matches("[a-z]{2,8}") ? locale.getLanguage() : "")
                .setScript(locale.getScript())
                .setRegion(locale.getCountry().matches("[A-Z]{2}|\\d{3}") ? locale.getCountry() : "")
                .setUnicodeLocaleKeyword("nu", "latn")
                .build();
        return new QuantityReader(
                !locale.equals(Locale.ENGLISH)
                        && DecimalFormatSymbols.getInstance(latin).getDecimalSeparator() == ',',
                new UnitReader(Notation.of(locale)),
                List::of);
    }

    public QuantityReader with(DecimalMark mark) {
        return new QuantityReader(mark == DecimalMark.COMMA, units, currencies);
    }

    public QuantityReader expecting(Expected expected) {
        return new QuantityReader(decimalComma, new UnitReader(units.notation(), expected), currencies);
    }

    /** The quantity that the whole text is, if it is one. */
    public Optional<Quantity> read(String text) {
        String trimmed = text.strip();
        return Mention.covering(findAll(trimmed), trimmed.length());
    }

    /**
     * Every quantity in a text, in order. The parts of {@code 6 ft 7 in} are one quantity. A range such as {@code 10–20 m} is
     * its midpoint, with its width as the resolution. Digits inside a word are no number.
     */
    public List<Mention<Quantity>> findAll(String text) {
        String plain = Characters.plain(text);
        List<Figure> figures = figures(plain);
        List<Mention<Quantity>> found = new ArrayList<>(figures.size());
        for (int i = 0; i < figures.size(); i++) {
            Figure first = figures.get(i);
            if (first.isUnset(plain)) {
                continue;
            }
            Figure next = i + 1 < figures.size() ? figures.get(i + 1) : null;
            Optional<Quantity> middle = next != null
                            && next.start() - first.end() <= " to ".length()
                            && RANGE_GAP
                                    .matcher(plain)
                                    .region(first.end(), next.start())
                                    .matches()
                    ? first.endsUpTo(next).flatMap(QuantityReader::middle)
                    : Optional.empty();
            found.add(
                    middle.isPresent()
                            ? first.through(figures.get(++i), middle.get()).mention()
                            : first.mention());
        }
        return found;
    }

    /** The same as {@link #read}, but a range is none. */
    public Optional<Quantity> readSingle(String text) {
        if (text.startsWith("P") && Iso8601.duration(text).isPresent()) {
            return Iso8601.duration(text);
        }
        String plain = Characters.plain(text.strip());
        List<Figure> figures = figures(plain);
        return figures.size() == 1
                ? Mention.covering(List.of(figures.get(0).mention()), plain.length())
                : Optional.empty();
    }

    List<Figure> figures(String plain) {
        return figures(plain, Integer.MAX_VALUE);
    }

    List<Figure> figures(String plain, int limit) {
        return new FigureScanner(plain, this).scan(limit);
    }

    private static Optional<Quantity> middle(List<Quantity> ends) {
        Quantity high = ends.get(1);
        return ends.get(0).to(high.unit()).flatMap(low -> {
            BigDecimal middle = low.amount().add(high.amount()).divide(BigDecimal.valueOf(2), MathContext.DECIMAL64);
            return Quantity.isInRange(middle)
                    ? Optional.of(new Quantity(
                            middle,
                            high.unit(),
                            high.amount().subtract(low.amount()).abs().doubleValue()))
                    : Optional.empty();
        });
    }
}
