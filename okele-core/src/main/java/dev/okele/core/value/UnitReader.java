package dev.okele.core.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads units in text: a simple unit, its square or cube, or a quotient of two such. */
public record UnitReader(Notation notation, Expected expected) {
    /** Knows only the symbols and English names of physical units. */
    public static final UnitReader PHYSICAL = new UnitReader(Notation.BARE);

    private static final Pattern POWER_BEFORE = Pattern.compile("(?i)(?:(square|sq)|cubic|cu)\\.? ?");
    private static final Pattern POWER_AFTER = Pattern.compile("(?:(²|\\^?2| squared| sq\\b)|³|\\^?3| cubed)(?!\\d)");
    private static final Pattern PER = Pattern.compile(" ?/ ?| per ");
    private static final Pattern TIMES = Pattern.compile("[ ·⋅.]");
    private static final Pattern NEGATIVE_POWER = Pattern.compile("\\^?[-−–⁻]([123¹²³])(?!\\d)");
    private static final Pattern LEAD_IN = Pattern.compile("(?i)[(\\[]\\s*(?:in )?|\\bin |[,/] ?|\\bunits?: ?");
    private static final Pattern PHRASE_END = Pattern.compile("\\s*(?:[)\\].,;:(]|$)| (?:above|below|at|of|from|as) ");

    private static final int LONGEST_SYMBOL = 2;

    /** No unit that stands before a number is longer. */
    private static final int REACH = 12;

    public UnitReader(Notation notation) {
        this(notation, Expected.ANYTHING);
    }

    /** The unit that the whole text is, if it is one. */
    public Optional<Unit> parse(String text) {
        String trimmed = Characters.plain(text).strip();
        return at(trimmed, 0).filter(found -> found.end() == trimmed.length()).map(Mention::value);
    }

    /** The longest unit that starts at {@code start}. */
    Optional<Mention<Unit>> at(String text, int start) {
        Mention<Unit> first = power(text, start);
        if (first == null) {
            return Optional.empty();
        }
        Matcher per = from(PER, text, first.end());
        int afterPer = per.lookingAt()
                ? per.end()
                : notation.numbers().endOf(NumberWords.Role.PER, text, Characters.afterSpace(text, first.end()));
        Mention<Unit> divisor =
                afterPer >= 0 ? power(text, Characters.afterSpace(text, afterPer)) : negativePower(text, first.end());
        return Optional.of(
                divisor == null ? first : new Mention<>(first.value().per(divisor.value()), start, divisor.end()));
    }

    /** The unit that a label, header or comment names. */
    public Optional<Unit> namedIn(String text) {
        String description = Characters.plain(text);
        Matcher leadIn = LEAD_IN.matcher(description);
        while (leadIn.find()) {
            // "name(s)" is a plural, and "in second place" a phrase.
            boolean plural = leadIn.start() > 0
                    && description.startsWith("(s)", leadIn.start())
                    && description.charAt(leadIn.start() - 1) != ' ';
            Optional<Mention<Unit>> found = at(description, leadIn.end())
                    .filter(unit ->
                            !plural && from(PHRASE_END, description, unit.end()).lookingAt());
            if (found.isPresent()) {
                return found.map(Mention::value);
            }
        }
        return Optional.empty();
    }

    /** The divisor of {@code g cm-3}. */
    private @Nullable Mention<Unit> negativePower(String text, int start) {
        Matcher times = from(TIMES, text, start);
        Mention<Unit> base = times.lookingAt() ? simple(text, times.end()) : null;
        if (base == null) {
            return null;
        }
        Matcher mark = from(NEGATIVE_POWER, text, base.end());
        if (!mark.lookingAt()) {
            return null;
        }
        int exponent = "123¹²³".indexOf(mark.group(1)) % 3 + 1;
        return new Mention<>(exponent == 1 ? base.value() : base.value().power(exponent), start, mark.end());
    }

    private @Nullable Mention<Unit> power(String text, int start) {
        Matcher before = text.regionMatches(true, start, "sq", 0, 2) || text.regionMatches(true, start, "cu", 0, 2)
                ? from(POWER_BEFORE, text, start)
                : null;
        Mention<Unit> base = before != null && before.lookingAt() ? simple(text, before.end()) : null;
        if (before != null && base != null) {
            return new Mention<>(base.value().power(before.group(1) != null ? 2 : 3), start, base.end());
        }
        for (int exponent = 2; exponent <= 3; exponent++) {
            int end = powerWord(exponent, text, start);
            base = end < 0 ? null : simple(text, Characters.afterSpace(text, end));
            if (base != null && base.value().dimension().equals(UnitTable.LENGTH)) {
                return new Mention<>(base.value().power(exponent), start, base.end());
            }
        }
        base = simple(text, start);
        if (base == null
                || !base.value().dimension().equals(UnitTable.LENGTH)
                || !Character.isLetter(text.charAt(start))) {
            return base;
        }
        for (int exponent = 2; exponent <= 3; exponent++) {
            int end = powerWord(exponent, text, Characters.afterSpace(text, base.end()));
            if (end >= 0) {
                return new Mention<>(base.value().power(exponent), start, end);
            }
        }
        Matcher after = from(POWER_AFTER, text, base.end());
        return after.lookingAt()
                ? new Mention<>(base.value().power(after.group(1) != null ? 2 : 3), start, after.end())
                : base;
    }

    private int powerWord(int exponent, String text, int start) {
        return notation.numbers().endOf(exponent == 2 ? NumberWords.Role.SQUARE : NumberWords.Role.CUBIC, text, start);
    }

    /** The longest spelling; of its meanings the expected one, or else a symbol's international one or a word's own. */
    private @Nullable Mention<Unit> simple(String text, int start) {
        Mention<Unit> listed = inTable(text, start);
        Mention<List<Unit>> own = notation.numbers().units.at(text, start);
        Mention<Unit> best = listed;
        if (own != null && (listed == null || own.end() >= listed.end())) {
            List<Unit> meanings = new ArrayList<>(own.value());
            if (listed != null && listed.end() == own.end()) {
                meanings.add(own.end() - start <= LONGEST_SYMBOL ? 0 : meanings.size(), listed.value());
            }
            best = new Mention<>(
                    meanings.stream().filter(expected::fits).findFirst().orElse(meanings.get(0)), start, own.end());
        }
        if (expected.unit().isMoney()
                && start < text.length()
                && Names.isWordPart(text.charAt(start))
                && (best == null || !best.value().isMoney())) {
            Mention<List<Unit>> foreign = Notation.allCurrencies().units.at(text, start);
            best = foreign == null || (best != null && foreign.end() < best.end()) ? best : currency(text, foreign);
        }
        return best == null && isCurrencySign(text, start)
                ? new Mention<>(Currencies.unnamed(text.substring(start, start + 1)), start, start + 1)
                : best;
    }

    /** The currency, or another unit that the language puts first, which ends here. */
    @Nullable
    Mention<Unit> before(String text, int end) {
        Mention<List<Unit>> own = notation.numbers().unitsBefore.before(text, end, REACH);
        boolean hasSign = isCurrencySign(text, end - 1);
        if (own != null) {
            return new Mention<>(
                    own.value().stream()
                            .filter(expected::fits)
                            .findFirst()
                            .orElse(own.value().get(0)),
                    own.start(),
                    end);
        }
        Mention<List<Unit>> foreign = expected.unit().isMoney()
                        && (hasSign || Characters.isSpacedLetter(text, end - 1) || Characters.at(text, end - 1) == '.')
                ? Notation.allCurrencies().unitsBefore.before(text, end, REACH)
                : null;
        if (foreign != null) {
            return currency(text, foreign);
        }
        return hasSign ? new Mention<>(Currencies.unnamed(text.substring(end - 1, end)), end - 1, end) : null;
    }

    /** A name that several countries use tells none of their currencies. */
    private static Mention<Unit> currency(String text, Mention<List<Unit>> found) {
        return new Mention<>(
                found.value().size() == 1
                        ? found.value().get(0)
                        : Currencies.unnamed(text.substring(found.start(), found.end())),
                found.start(),
                found.end());
    }

    /** A cent is no currency, but a hundredth of one. */
    private static boolean isCurrencySign(String text, int at) {
        return Character.getType(Characters.at(text, at)) == Character.CURRENCY_SYMBOL
                && Characters.at(text, at) != '¢';
    }

    private static @Nullable Mention<Unit> inTable(String text, int start) {
        for (int end = Math.min(text.length(), start + UnitTable.longestSpelling(text, start)); end > start; end--) {
            boolean inWord = Characters.isSpacedLetter(text, end);
            Unit unit = inWord ? null : UnitTable.find(text.substring(start, end));
            if (unit != null) {
                return new Mention<>(unit, start, end);
            }
        }
        return null;
    }

    private static Matcher from(Pattern pattern, String text, int start) {
        return pattern.matcher(text).region(start, text.length());
    }
}
