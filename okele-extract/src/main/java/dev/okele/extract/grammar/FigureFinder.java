package dev.okele.extract.grammar;

import com.google.common.base.CharMatcher;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Finds a sentence's dates and quantities. A bound or a wide range is none, and nor is any part of one. */
public final class FigureFinder {
    /** The words of a date, a unit or a bound lie within so many tokens of its number: "more than $5". */
    public static final int REACH = 4;

    private final TokenSequence tokens;
    private final ValueParser values;
    private final BitSet covered = new BitSet();
    private final List<ValuePhrase> found = new ArrayList<>();

    /** Parsing is slow, so it sees only the few tokens around each group of numbers.
     *
     * @param reach {@link #REACH}, or more where a token is less than a word
     */
    public FigureFinder(TokenSequence tokens, ValueParser values, int reach) {
        this.tokens = tokens;
        this.values = values;
        for (int token = 0; token < tokens.size(); token++) {
            if (tokens.isNumber(token)) {
                int last = token;
                for (int next = token + 1; next < tokens.size() && next <= last + reach; next++) {
                    last = tokens.isNumber(next) ? next : last;
                }
                new Window(Math.max(0, token - reach), Math.min(tokens.size(), last + 1 + reach)).read();
                token = last;
            }
        }
    }

    public List<ValuePhrase> found() {
        return found;
    }

    /** Whether a token is part of a date or a quantity, even of one that is no value. */
    public boolean covers(int token) {
        return covered.get(token);
    }

    private final class Window {
        private final int offset;
        private final String text;
        private final List<Mention<DateValue>> dates;
        private final List<Mention<Quantity>> numbers;

        Window(int from, int to) {
            offset = tokens.start(from);
            text = tokens.text(from, to);
            dates = values.dateReader().findAll(text);
            numbers = values.quantityReader().findAll(text);
        }

        /** Where readings overlap, the first of these keeps the tokens. */
        void read() {
            for (Mention<DateValue> date : dates) {
                if (!isBare(date)) {
                    add(date, ValuePhrase.Kind.DATE, Optional.empty());
                }
            }
            for (Mention<Quantity> number : numbers) {
                // "1990s" is a decade, not a number of seconds.
                if (!number.value().unit().isNone() && !text.startsWith("0s", number.end() - 2)) {
                    add(number, ValuePhrase.Kind.NUMBER, Optional.of(number.value()));
                }
            }
            for (Mention<DateValue> year : dates) {
                if (isBare(year)
                        && numbers.stream().noneMatch(number -> isScaled(year, number) || isGroup(year, number))) {
                    add(year, ValuePhrase.Kind.YEAR, asNumber(year));
                }
            }
            for (Mention<Quantity> number : numbers) {
                if (number.value().unit().isNone()) {
                    add(number, ValuePhrase.Kind.NUMBER, Optional.of(number.value()));
                }
            }
        }

        private boolean isBare(Mention<DateValue> date) {
            return CharMatcher.inRange('0', '9').matchesAllOf(text.substring(date.start(), date.end()));
        }

        /** As in "250 million". */
        private boolean isScaled(Mention<DateValue> year, Mention<Quantity> number) {
            return number.start() == year.start() && Character.isLetter(text.charAt(number.end() - 1));
        }

        /** As the last digits of "14 312". */
        private boolean isGroup(Mention<DateValue> year, Mention<Quantity> number) {
            return number.start() + 1 < year.start()
                    && year.end() <= number.end()
                    && Character.isSpaceChar(text.charAt(year.start() - 1))
                    && Character.isDigit(text.charAt(year.start() - 2));
        }

        /** Both ends of "1902–1964" are years, but neither end of "100–900" is an amount. */
        private Optional<Quantity> asNumber(Mention<DateValue> year) {
            return numbers.stream()
                    .filter(number -> number.start() == year.start() && number.end() == year.end())
                    .map(Mention::value)
                    .findFirst();
        }

        private void add(Mention<? extends Value> figure, ValuePhrase.Kind kind, Optional<Quantity> quantity) {
            int from = tokens.at(offset + figure.start());
            int to = tokens.at(offset + figure.end() - 1) + 1;
            // Only an abbreviation's point may be left over: "19th" is no number.
            boolean isWhole = tokens.start(from) == offset + figure.start()
                    && (tokens.end(to - 1) == offset + figure.end() || tokens.endsWith(to - 1, "."));
            if (isWhole && covered.get(from, to).isEmpty()) {
                covered.set(from, to);
                Value value = figure.value();
                if (!values.isBound(text, figure)
                        && quantity.filter(Quantity::isWideRange).isEmpty()) {
                    found.add(new ValuePhrase(from, to, kind, true, "#" + value.label(), value, quantity));
                }
            }
        }
    }
}
