package dev.okele.core.value;

import java.util.regex.Pattern;

/** Weighs the words after an amount of money, which may name its currency. */
final class MoneyWords {
    /** Not a lone small letter, which stands for cents or pence. */
    private static final Pattern ABBREVIATION = Pattern.compile("(?![a-z]$|[a-z]{4}$)\\p{L}[^\\d\\s]{0,3}");

    /** CLDR has no names for the hundredths of currencies. */
    private static final Pattern HUNDREDTH = Pattern.compile("(?iu)(?:cents?|cts?|коп|gr|pf|öre|øre|sen)\\.?");

    private MoneyWords() {}

    /** The parse with its leftovers in the places that the words {@code after} it deserve. */
    static Parse<Quantity> weigh(Parse<Quantity> parse, String after, ValueParser parser) {
        Unit unit = parse.value().unit();
        if (!parser.quantityReader().units().expected().unit().equals(Currencies.ANY)) {
            return unit.isMoney() && Currencies.namesOther(after, unit)
                    ? parse.moved(Leftover.Place.REMARK, Leftover.Place.CAVEAT)
                    : parse;
        }
        if (!unit.isNone()) {
            return unit.isMoney() ? parse : parse.with(new Leftover(Leftover.Place.AFTER, unit.symbol()));
        }
        // Shops abbreviate currencies in more ways than any list has. Where any will do, only a scale could change the
        // amount.
        boolean mayBeCurrency = parse.has(Leftover.Place.AFTER)
                && ABBREVIATION.matcher(after).matches()
                && !HUNDREDTH.matcher(after).matches()
                && !new Remarks(parser).isCaveat(after)
                && !Notation.isScaleInAnyLanguage(after);
        return mayBeCurrency ? parse.moved(Leftover.Place.AFTER, Leftover.Place.REMARK) : parse;
    }
}
