package dev.okele.core.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the quantities of one {@linkplain Characters#plain plain} text: numbers with their signs, scale words and units. */
final class FigureScanner {
    private static final int LONGEST_WORD = 10;
    private static final BigDecimal SIXTY = BigDecimal.valueOf(60);
    private static final Pattern INCH_AS_WORD = Pattern.compile("in [\\p{L}\\d]");
    private static final Pattern JOINT = Pattern.compile(" \\p{Ll}(?:\\p{Ll} |['’])");
    private static final Pattern ARC = Pattern.compile(
            " ?([0-5]?\\d(?:[.,]\\d++)?) ?['′’](?!')(?: ?([0-5]?\\d(?:[.,]\\d++)?) ?(?:[\"″”]|''|′′))?");

    /** "± 0.2", or the "(7)" of "1.008(7)". */
    private static final Pattern UNCERTAINTY =
            Pattern.compile(" ?(?:±|\\+/-) ?\\d[\\d.,]*+|(?<=[.,]\\d{1,12})\\(\\d\\d?\\)");

    /** The unit of a smaller part that names none, as in "1h30". */
    private static final Map<String, String> SMALLER_PART =
            Map.of("ft", "in", "lb", "oz", "stone", "lb", "h", "min", "min", "s", "m", "cm");

    private final String text;
    private final boolean decimalComma;
    private final NumberWords words;
    private final UnitReader units;
    private final Supplier<List<Unit>> currencies;
    private final List<Figure> found = new ArrayList<>();

    FigureScanner(String text, QuantityReader reader) {
        this.text = text;
        this.decimalComma = reader.decimalComma();
        this.words = reader.units().notation().numbers();
        this.units = reader.units();
        this.currencies = reader.currencies();
    }

    /** In order. The parts of "6 ft 7 in" are one figure, and the ends of a range two. */
    List<Figure> scan(int limit) {
        for (int at = 0; at < text.length() && found.size() < limit; at++) {
            char c = text.charAt(at);
            if ((c >= '0' && c <= '9') || Numeral.isVulgar(c)) {
                Figure next = figureAt(opensWithMark(at) ? at - 1 : at);
                if (next == null) {
                    at = endOfDigits(at) - 1;
                } else {
                    add(next);
                    at = next.end() - 1;
                }
            }
        }
        return found;
    }

    private int endOfDigits(int start) {
        int end = start + 1;
        while (Characters.isDigit(text, end)
                || (".,".indexOf(Characters.at(text, end)) >= 0 && Characters.isDigit(text, end + 1))) {
            end++;
        }
        return end;
    }

    /** As in ".5", but not after a word or another point. A comma does so only at the start, for it may end an item. */
    private boolean opensWithMark(int digit) {
        char mark = Characters.at(text, digit - 1);
        char before = Characters.at(text, digit - 2);
        return digit > previousEnd()
                && (mark == '.'
                        ? !Character.isLetterOrDigit(before) && ".)".indexOf(before) < 0
                        : mark == ',' && decimalComma && digit == 1);
    }

    private int previousEnd() {
        return found.isEmpty() ? 0 : found.get(found.size() - 1).end();
    }

    private @Nullable Figure figureAt(int digits) {
        int start = signBefore(digits);
        boolean isNegative = start < digits && text.charAt(start) != '+';
        Mention<Unit> prefix = unitBefore(start);
        if (prefix != null) {
            start = signBefore(prefix.start());
            isNegative |= start < prefix.start() && text.charAt(start) != '+';
        }
        // Digits inside a word are no number.
        boolean isInWord = start == digits && Characters.isSpacedLetter(text, start - 1) && previousEnd() != start;
        Numeral numeral = isInWord ? null : Numeral.at(text, digits, decimalComma);
        if (numeral == null || !Quantity.isInRange(numeral.amount())) {
            return null;
        }
        Matcher uncertainty = "±+(".indexOf(Characters.at(text, Characters.afterSpace(text, numeral.end()))) < 0
                ? null
                : UNCERTAINTY.matcher(text).region(numeral.end(), text.length()).useTransparentBounds(true);
        int end = uncertainty != null && uncertainty.lookingAt() ? uncertainty.end() : numeral.end();
        Mention<Scaled> scaled =
                scaled(numeral.amount(), end, prefix != null && prefix.value().isMoney());
        BigDecimal amount =
                isNegative ? scaled.value().amount().negate() : scaled.value().amount();
        if (!Quantity.isInRange(amount)) {
            return null;
        }
        Mention<Unit> suffix = unitAfter(scaled.end());
        suffix = suffix == null && scaled.value().power() > 0 ? currencyAfterJoint(scaled.end()) : suffix;
        // "$5 CAD" names its currency twice, while "$5 km" is two things.
        suffix = suffix != null
                        && prefix != null
                        && !(prefix.value().isMoney()
                                && suffix.value().isMoney()
                                && Currencies.isCode(suffix.value().symbol()))
                ? null
                : suffix;
        Unit unit = suffix != null ? suffix.value() : prefix != null ? prefix.value() : Unit.NONE;
        unit = unit.isMoney() && Currencies.sharedSign(unit.symbol()).isPresent()
                ? Currencies.following(unit, currencies.get())
                : unit;
        Figure figure = new Figure(
                Quantity.of(amount, unit),
                start,
                suffix == null ? scaled.end() : suffix.end(),
                scaled.value().power(),
                numeral.bar(),
                suffix != null);
        return unit.equals(UnitTable.DEGREE) ? coordinate(figure) : figure;
    }

    /** Where the sign of a number starts; the number's own start if it has none. */
    private int signBefore(int start) {
        int end = Characters.beforeSpace(text, start);
        // A hyphen with a space after it is as often a bullet.
        int sign = Characters.at(text, end - 1) == '−'
                ? end - 1
                : "-–+".indexOf(Characters.at(text, start - 1)) >= 0 ? start - 1 : -1;
        if (sign >= 0) {
            boolean followsFigure = !found.isEmpty() && previousEnd() >= (sign + 1 < start ? sign - 1 : sign);
            return followsFigure || Character.isLetterOrDigit(Characters.at(text, sign - 1)) ? start : sign;
        }
        Mention<?> word = found.isEmpty() && end <= LONGEST_WORD
                ? words.of(NumberWords.Role.MINUS).at(text, 0)
                : null;
        // Only at the start, and only a word that is no unit: "min 5" is as often a minimum.
        return word != null && word.end() == end && units.at(text, 0).isEmpty() ? 0 : start;
    }

    private @Nullable Mention<Unit> unitBefore(int start) {
        int end = Characters.beforeSpace(text, start);
        Mention<Unit> unit = end <= previousEnd() ? null : units.before(text, end);
        return unit == null || unit.start() < previousEnd() ? null : unit;
    }

    private record Scaled(BigDecimal amount, int power) {}

    /** Sums the groups of "5億1万4千", and multiplies those of "1千2百万". */
    private Mention<Scaled> scaled(BigDecimal first, int from, boolean isMoney) {
        Deque<Scaled> groups = new ArrayDeque<>();
        BigDecimal open = first;
        int end = from;
        while (true) {
            Mention<Integer> scale = scaleAt(end, isMoney, open);
            if (scale == null || (open == null && requireNonNull(groups.peek()).power() >= scale.value())) {
                break;
            }
            while (!groups.isEmpty() && groups.peek().power() < scale.value()) {
                open = open == null
                        ? groups.pop().amount()
                        : open.add(groups.pop().amount());
            }
            groups.push(new Scaled(requireNonNull(open).scaleByPowerOfTen(scale.value()), scale.value()));
            end = scale.end();
            open = null;
            int next = Characters.afterSpace(text, end);
            Numeral rest = Characters.isDigit(text, next) ? Numeral.at(text, next, decimalComma) : null;
            if (rest != null && continues(rest, next > end, scale.value())) {
                open = rest.amount();
                end = rest.end();
            }
        }
        int power = groups.isEmpty() || open != null ? 0 : groups.getLast().power();
        BigDecimal sum = open != null ? open : groups.pop().amount();
        for (Scaled group : groups) {
            sum = sum.add(group.amount());
        }
        return new Mention<>(new Scaled(sum, power), from, end);
    }

    /** A last digit alone is left over, since speech means 34,000 by "3万4". */
    private boolean continues(Numeral rest, boolean isSpaced, int power) {
        Mention<Integer> scale = scaleAt(rest.end(), false, rest.amount());
        int digits = rest.amount().precision() - rest.amount().scale();
        return scale == null
                ? !isSpaced && digits > 1 && digits <= power
                : digits + scale.value() <= power || (!isSpaced && scale.value() > power && digits <= power);
    }

    /** A letter such as "m" is a scale only where it cannot be a unit. */
    private @Nullable Mention<Integer> scaleAt(int end, boolean isMoney, @Nullable BigDecimal amount) {
        int start = Characters.afterSpace(text, end);
        Mention<List<Integer>> scale = words.scales.at(text, start);
        if (scale == null) {
            return null;
        }
        Optional<Mention<Unit>> unit = units.at(text, start).filter(other -> other.end() >= scale.end());
        boolean isLetter = scale.end() == start + 1 && Characters.isSpacedLetter(text, start);
        Expected expected = units.expected();
        boolean isAmount = isMoney
                || expected.isCount()
                || expected.unit().isMoney()
                || units.at(text, Characters.afterSpace(text, scale.end()))
                        .filter(next -> next.value().isMoney())
                        .isPresent();
        boolean isScale;
        if (unit.isPresent() && (unit.get().end() > scale.end() || !isAmount)) {
            isScale = false;
        } else if (isLetter && !isMoney && text.charAt(start) != 'k') {
            isScale = amount != null
                    && amount.precision() - amount.scale() <= (isAmount ? 4 : 3)
                    && (isAmount || (expected.unit().isNone() && start == end && text.charAt(start) == 'M'));
        } else {
            isScale = true;
        }
        return isScale ? new Mention<>(scale.value().get(0), start, scale.end()) : null;
    }

    private @Nullable Mention<Unit> unitAfter(int end) {
        boolean isSpaced = Characters.at(text, end) == ' ';
        int start = isSpaced || (Characters.at(text, end) == '-' && Characters.isSpacedLetter(text, end + 1))
                ? end + 1
                : end;
        Unit before = found.isEmpty() || previousEnd() + LONGEST_WORD < end
                ? Unit.NONE
                : found.get(found.size() - 1).unit();
        boolean isWord = start >= text.length()
                || (isSpaced && "\"'”’".indexOf(text.charAt(start)) >= 0 && start + 1 < text.length())
                || (!before.symbol().equals("ft")
                        && text.startsWith("in ", start)
                        && INCH_AS_WORD
                                .matcher(text)
                                .region(start, text.length())
                                .lookingAt());
        UnitReader reader =
                before.symbol().equals("h") ? new UnitReader(units.notation(), new Expected(before, false)) : units;
        Mention<Unit> unit = isWord ? null : reader.at(text, start).orElse(null);
        if (unit == null || (unit.value().isMoney() && opensNextAmount(unit, isSpaced))) {
            return null;
        }
        // Pages spell a unit out for screen readers, beside its symbol.
        return reader.at(text, Characters.afterSpace(text, unit.end()))
                .filter(again -> again.value().equals(unit.value())
                        && again.start() > unit.end()
                        && !unit.value().symbol().equals("in"))
                .map(again -> new Mention<>(unit.value(), start, again.end()))
                .orElse(unit);
    }

    /** Many languages put a small word between a scale and a currency: "millions de dollars". */
    private @Nullable Mention<Unit> currencyAfterJoint(int end) {
        Matcher joint = JOINT.matcher(text).region(end, text.length());
        return joint.lookingAt()
                ? units.at(text, joint.end())
                        .filter(unit -> unit.value().isMoney()
                                && unit.end() > joint.end() + 2
                                && !Characters.isDigit(text, Characters.afterSpace(text, unit.end())))
                        .orElse(null)
                : null;
    }

    /** As in "2019 $5". */
    private boolean opensNextAmount(Mention<Unit> currency, boolean isSpaced) {
        return isSpaced && Characters.isDigit(text, currency.end());
    }

    /** Degrees with their minutes, seconds and hemisphere. */
    private Figure coordinate(Figure degrees) {
        Quantity value = degrees.value();
        BigDecimal size = value.amount().abs();
        double resolution = value.resolution();
        int end = degrees.end();
        Matcher arc = ARC.matcher(text).region(end, text.length());
        if (arc.lookingAt()) {
            BigDecimal minutes = new BigDecimal(arc.group(1).replace(',', '.'));
            BigDecimal seconds =
                    new BigDecimal(arc.group(2) == null ? "0" : arc.group(2).replace(',', '.'));
            resolution = arc.group(2) == null
                    ? minutes.ulp().doubleValue() / 60
                    : seconds.ulp().doubleValue() / 3600;
            size = size.add(minutes.multiply(SIXTY).add(seconds).divide(SIXTY.pow(2), 6, RoundingMode.HALF_EVEN))
                    .stripTrailingZeros();
            end = arc.end();
        }
        Mention<List<NumberWords.Role>> before =
                words.directions.before(text, Characters.beforeSpace(text, degrees.start()), LONGEST_WORD);
        Mention<List<NumberWords.Role>> side = before != null && before.start() >= previousEnd()
                ? before
                : words.directions.at(text, Characters.afterSpace(text, end));
        // "S" is north in Czech, and south on the English pages that Czech ones copy.
        side = side != null && side.value().size() > 1 ? null : side;
        boolean isNegative = text.charAt(degrees.start()) == '-'
                || text.charAt(degrees.start()) == '−'
                || value.amount().signum() < 0
                || (side != null && side.value().get(0) == NumberWords.Role.SOUTH_OR_WEST);
        return new Figure(
                new Quantity(isNegative ? size.negate() : size, UnitTable.DEGREE, resolution),
                side == null ? degrees.start() : Math.min(side.start(), degrees.start()),
                side == null ? end : Math.max(side.end(), end),
                0,
                -1,
                side != null);
    }

    private void add(Figure next) {
        Figure previous = found.isEmpty() ? null : found.get(found.size() - 1);
        Quantity sum = previous == null ? null : sumOfParts(previous, next);
        if (previous == null || sum == null) {
            found.add(next);
        } else {
            found.set(found.size() - 1, previous.through(next, sum));
        }
    }

    private @Nullable Quantity sumOfParts(Figure large, Figure small) {
        if (large.unit().isNone() || small.start() - large.end() > LONGEST_WORD) {
            return null;
        }
        String gap = CharMatcher.anyOf(" ,.&+").trimFrom(text.substring(large.end(), small.start()));
        String smaller = SMALLER_PART.get(large.unit().symbol());
        if (small.unit().isNone()) {
            boolean isClose = small.start() == large.end()
                    || (large.unit().symbol().equals("h") && gap.isEmpty() && small.end() - small.start() == 2);
            // "1m8" is 1.8 m or 1.08 m.
            return smaller != null
                            && isClose
                            && (small.end() - small.start() == 2
                                    || large.unit().symbol().equals("ft"))
                    ? sum(large.value(), small.value().relabelled(Unit.of(smaller)))
                    : null;
        }
        double parts = large.unit().factor() / small.unit().factor();
        return large.unit().isConvertibleTo(small.unit())
                        && parts > 1
                        && Math.abs(parts - Math.rint(parts)) < parts / 1_000_000
                        && (gap.isEmpty() || words.endOf(NumberWords.Role.AND, gap, 0) == gap.length())
                ? sum(large.value(), small.value())
                : null;
    }

    /** In the smaller unit; null if that part is no less than one of the larger. */
    static @Nullable Quantity sum(Quantity large, Quantity small) {
        BigDecimal parts = BigDecimal.valueOf(
                Math.round(large.unit().factor() / small.unit().factor()));
        BigDecimal whole = large.amount().multiply(parts);
        BigDecimal sum = whole.signum() < 0 ? whole.subtract(small.amount()) : whole.add(small.amount());
        return small.amount().signum() >= 0
                        && small.amount().compareTo(parts) < 0
                        && Quantity.isInRange(sum)
                        && large.amount().stripTrailingZeros().scale() <= 0
                ? new Quantity(sum, small.unit(), small.resolution())
                : null;
    }
}
