package dev.okele.core.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives every way to read the numbers of one line, each with what it leaves over. */
final class QuantityParser {
    /** Later numbers of a line are not read. */
    private static final int MAX_VALUES = 6;

    /** No words that are understood before a number, such as "a total of approximately", are longer. */
    private static final int LONGEST_LEAD_IN = 40;

    /** The share by which one measure may differ in two units, through rounding. */
    private static final double ROUNDING = 0.06;

    private static final Pattern CLOCK =
            Pattern.compile("(\\d{1,3}):([0-5]\\d)(?::([0-5]\\d))?(?:[.,](\\d{1,3}))?(?![\\d:])");
    private static final Pattern FEET_AND_INCHES = Pattern.compile("(\\d)-(\\d|1[01])(?![\\d.,/-]| ?\\p{L})");
    private static final Pattern YEAR_AND_CODE = Pattern.compile("(?:19|20)\\d\\d \\D++");
    private static final Pattern TOTAL = Pattern.compile(" ?/ ?(\\d{1,3})(?![\\d/]|[.,]\\d)");

    /** What shows the digits to be a part of a date, a time or a code. */
    private static final Pattern RUN_ON = Pattern.compile("[-/:.]\\d|: \\d");

    private final ValueParser parser;
    private final String line;
    private final Surroundings surroundings;
    private final Expected expected;

    /** A figure, or the two of a range. */
    private static final class Item {
        final Figure first;
        final List<Quantity> ends;
        final int start;
        final int end;
        final Unit unit;
        final Map<Surroundings.Part, List<Parse<Quantity>>> parses = new EnumMap<>(Surroundings.Part.class);

        Item(Figure first, Figure last, List<Quantity> ends) {
            this.first = first;
            this.ends = ends;
            start = first.start();
            end = last.end();
            unit = ends.get(0).unit();
        }
    }

    private final List<Item> items = new ArrayList<>();

    /** The items, less the dates that say when a number held. */
    private final List<Item> values = new ArrayList<>();

    /** The line without the dates that say when a number held. */
    private final String undated;

    QuantityParser(ValueParser parser, String line) {
        this.parser = parser;
        this.line = Remarks.opened(
                withoutEstimateBrackets(Characters.plain(line), parser.quantityReader()),
                bare -> parser.quantityReader().figures(bare, MAX_VALUES).stream()
                        .mapToInt(Figure::end));
        this.surroundings = new Surroundings(parser);
        this.expected = parser.quantityReader().units().expected();
        List<Figure> figures = parser.quantityReader().figures(this.line, 2 * MAX_VALUES + 1);
        for (int i = 0; i < figures.size() && items.size() < MAX_VALUES; i++) {
            Figure first = figures.get(i);
            Figure next = i + 1 < figures.size() ? figures.get(i + 1) : null;
            Optional<List<Quantity>> ends =
                    next != null && surroundings.listed().joinsEnds(this.line.substring(first.end(), next.start()))
                            ? first.endsUpTo(next)
                            : Optional.empty();
            items.add(
                    ends.isPresent()
                            ? new Item(first, figures.get(++i), ends.get())
                            : new Item(first, first, List.of(first.value())));
        }
        this.undated = items.size() < 2 ? this.line : new History(parser).withoutTimes(this.line);
        for (Item item : items) {
            if (undated.charAt(item.start) != ' ') {
                values.add(item);
            }
        }
    }

    /** Tables put an estimate in square brackets: "[40] m". Without a unit, it may be a footnote's mark. */
    private static String withoutEstimateBrackets(String line, QuantityReader reader) {
        int close = line.startsWith("[") ? line.indexOf("] ") : -1;
        if (close < 0) {
            return line;
        }
        String bare = "~ " + line.substring(1, close) + line.substring(close + 1);
        return reader.figures(bare).stream()
                        .anyMatch(figure -> figure.start() == 2 && figure.end() > close + 1 && figure.endsInUnit())
                ? bare
                : line;
    }

    /** What is asked of a line. Each takes less time than the one before. */
    enum Extent {
        EVERY_PARSE,
        PICKED_PARSE,
        PICKED_VALUE
    }

    List<Parse<Quantity>> parses(ValueParser.Pick pick, Extent extent) {
        Surroundings.Part part = extent != Extent.PICKED_VALUE
                ? Surroundings.Part.ALL
                : pick == ValueParser.Pick.WHOLE || pick == ValueParser.Pick.LEADING
                        ? Surroundings.Part.BEFORE
                        : Surroundings.Part.NONE;

        if (values.isEmpty()) {
            return List.of();
        }
        Item picked = pick == ValueParser.Pick.SECOND ? (items.size() < 2 ? null : items.get(1)) : values.get(0);
        List<Parse<Quantity>> parses = new ArrayList<>();
        for (Item item : pick == ValueParser.Pick.SECOND ? items : values) {
            Item main = restatedBy(item);
            boolean isPicked = item.equals(picked) || (main.equals(picked) && pick != ValueParser.Pick.SECOND);
            if (extent == Extent.EVERY_PARSE || (isPicked && (pick != ValueParser.Pick.WHOLE || mayOpenLine(main)))) {
                if (!item.parses.containsKey(part)) {
                    item.parses.put(part, read(item, main, part));
                }
                for (Parse<Quantity> parse : requireNonNull(item.parses.get(part))) {
                    parses.add(parse.picked(isPicked && fits(pick, main, parse)));
                }
            }
        }
        return parses;
    }

    /** The first value that an item gives again; or else the item itself. */
    private Item restatedBy(Item item) {
        for (Item other : values) {
            if (other.start < item.start && restates(item, other)) {
                return other;
            }
        }
        return item;
    }

    private boolean fits(ValueParser.Pick pick, Item item, Parse<Quantity> parse) {
        return switch (pick) {
            case WHOLE -> !runsOn(item, parse) && !startsDate(item) && !Names.hasLetter(opening(item, parse));
            case ONLY -> !runsOn(item, parse) && !startsDate(item);
            // One character may stand before it, such as a bracket or a tilde.
            case LEADING -> item.start <= 1 || !parse.has(Leftover.Place.BEFORE);
            case FIRST, SECOND -> true;
        };
    }

    private boolean runsOn(Item item, Parse<Quantity> parse) {
        int end = Math.max(item.end, parse.end());
        return end < line.length()
                && !parse.has(Leftover.Place.CONVENTION)
                && from(RUN_ON, end).lookingAt();
    }

    private boolean mayOpenLine(Item item) {
        return undated.substring(0, item.start).strip().length() <= LONGEST_LEAD_IN;
    }

    /** The words before an item that were not understood. */
    private String opening(Item item, Parse<Quantity> parse) {
        return parse.has(Leftover.Place.BEFORE) || parse.has(Leftover.Place.REMARK) || parse.has(Leftover.Place.CAVEAT)
                ? undated.substring(0, Math.min(item.start, parse.start()))
                : "";
    }

    private boolean startsDate(Item item) {
        return item.start == 0
                && item.end <= 2
                && line.length() > item.end
                && parser.dateReader().findAll(line).stream().anyMatch(date -> date.start() == 0);
    }

    /** Whether an item gives another's amount again, in another unit or currency. */
    private boolean restates(Item item, Item other) {
        Unit unit = item.unit;
        if (item.equals(other) || unit.isNone() || other.unit.isNone() || unit.equals(other.unit)) {
            return false;
        }
        if (unit.isMoney() && other.unit.isMoney()) {
            // "(2019 CAD)" names the year of the prices.
            return !unit.isConvertibleTo(other.unit)
                    && !(other.first.power() > 0
                            && YEAR_AND_CODE
                                    .matcher(line)
                                    .region(item.start, item.end)
                                    .matches())
                    && Surroundings.isInBrackets(line, item.start) != Surroundings.isInBrackets(line, other.start);
        }
        Quantity first = item.ends.get(0);
        Quantity second = other.ends.get(0);
        double size = second.amount().doubleValue();
        return Math.abs(first.amountIn(other.unit) - size) <= ROUNDING * Math.abs(size)
                // A coarse number is near to much else, so only brackets show that it is the same again.
                || (Surroundings.isInBrackets(line, item.start) != Surroundings.isInBrackets(line, other.start)
                        && Agreement.between(first, second).isCompatible());
    }

    /** An amount that restates {@code main} shares what is said around that. */
    private List<Parse<Quantity>> read(Item item, Item main, Surroundings.Part part) {
        StringBuilder rest = new StringBuilder(values.contains(item) ? undated : line);
        List<Leftover> rivals = new ArrayList<>();
        List<Parse<Quantity>> spellings = conventions(main);
        int end = spellings.isEmpty() ? main.end : 0;
        for (Parse<Quantity> spelling : spellings) {
            end = Math.max(end, spelling.end());
        }
        for (Item other : values) {
            if (restates(other, main)) {
                Surroundings.blank(rest, other.start, other.end);
            } else if (!other.equals(main)
                    && (other.end <= main.start || other.start >= end)
                    && other.unit.isConvertibleTo(main.unit)
                    && !Surroundings.isInBrackets(line, other.start)) {
                rivals.add(other.start < main.start ? Leftover.AFTER_RIVAL : Leftover.BEFORE_RIVAL);
            }
        }
        List<Parse<Quantity>> parses = new ArrayList<>();
        for (Parse<Quantity> spelling : item.equals(main) ? spellings : conventions(item)) {
            Parse<Quantity> place = item.equals(main) ? spelling : spellings.isEmpty() ? spelling : spellings.get(0);
            Optional<Parse<Quantity>> inPlace =
                    surroundings.of(new Mention<>(spelling.value(), place.start(), place.end()), rest.toString(), part);
            if (inPlace.isPresent()) {
                Parse<Quantity> found = MoneyWords.weigh(
                        inPlace.get(), rest.substring(inPlace.get().end()).strip(), parser);
                parses.add(new Parse<>(
                        spelling.value(),
                        item.equals(main) ? found.start() : spelling.start(),
                        item.equals(main) ? found.end() : spelling.end(),
                        spelling.leftovers().isEmpty()
                                        && rivals.isEmpty()
                                        && found.leftovers().size() < 2
                                ? found.leftovers()
                                : ImmutableSet.copyOf(Iterables.concat(spelling.leftovers(), found.leftovers(), rivals))
                                        .asList(),
                        found.isApproximate(),
                        true));
            }
        }
        return parses;
    }

    /** The ways to read an item by itself, each with the convention that it assumes. */
    private List<Parse<Quantity>> conventions(Item item) {
        Figure figure = item.first;
        Quantity value = figure.value();
        if (expected.isLike("ft")) {
            Matcher height = from(FEET_AND_INCHES, figure.start());
            if (height.lookingAt()) {
                Quantity inches = requireNonNull(FigureScanner.sum(
                        Value.quantity(height.group(1), "ft"), Value.quantity(height.group(2), "in")));
                return Stream.concat(
                                Stream.of(assuming(
                                        inches,
                                        figure.start(),
                                        height.end(),
                                        new Leftover(Leftover.Place.RANGE, "feet-inches"))),
                                ends(item).stream())
                        .toList();
            }
        }
        if (item.ends.size() == 2) {
            return ends(item);
        }
        if (figure.isUnset(line)) {
            return List.of();
        }
        Matcher clock = line.startsWith(":", figure.end()) ? from(CLOCK, figure.start()) : null;
        if (clock != null && clock.lookingAt()) {
            Optional<Mention<Unit>> unit = parser.quantityReader()
                    .units()
                    .at(line, Characters.afterSpace(line, clock.end()))
                    .filter(found -> found.value().isConvertibleTo(Unit.of("s")));
            if (unit.isPresent() || expected.isLike("s")) {
                return durations(clock, unit);
            }
        }
        Parse<Quantity> plain = new Parse<>(value, figure.start(), figure.end(), List.of(), false, true);
        if (figure.bar() >= 0
                && value.unit().isNone()
                && figure.power() == 0
                && Characters.isDigit(line, figure.start())) {
            // Things are not counted in fractions, and "1/4" is no quarter of a per cent.
            Parse<Quantity> fraction = plain.with(
                    expected.isCount() || expected.unit().symbol().equals("%")
                            ? new Leftover(Leftover.Place.AFTER, "/ 0")
                            : Leftover.FRACTION);
            String total = CharMatcher.inRange('0', '9').retainFrom(line.substring(figure.bar(), figure.end()));
            return value.amount().compareTo(BigDecimal.ONE) > 0
                    ? List.of(fraction)
                    : List.of(
                            fraction,
                            plain.withValue(Value.number(line.substring(figure.start(), figure.bar())))
                                    .with(Leftover.outOf(total)));
        }
        Matcher total = value.unit().isNone() && figure.end() < line.length() ? from(TOTAL, figure.end()) : null;
        if (total != null && total.lookingAt() && value.amount().compareTo(new BigDecimal(total.group(1))) <= 0) {
            return List.of(assuming(value, figure.start(), total.end(), Leftover.outOf(total.group(1))));
        }
        if (figure.start() == 1 && line.startsWith("(") && figure.end() == line.length() - 1 && line.endsWith(")")) {
            return List.of(
                    assuming(
                            new Quantity(value.amount().negate(), value.unit(), value.resolution()),
                            0,
                            line.length(),
                            new Leftover(Leftover.Place.CONVENTION, "a loss in brackets")),
                    assuming(value, 0, line.length(), new Leftover(Leftover.Place.CAVEAT, "in brackets")));
        }
        return List.of(plain);
    }

    private static List<Parse<Quantity>> ends(Item item) {
        return item.ends.size() < 2
                ? List.of()
                : List.of(
                        assuming(item.ends.get(0), item.start, item.end, Leftover.LOWER_END),
                        assuming(item.ends.get(1), item.start, item.end, Leftover.UPPER_END));
    }

    /** "3:48" is minutes and seconds or hours and minutes, unless a unit names its first part. */
    private List<Parse<Quantity>> durations(Matcher clock, Optional<Mention<Unit>> unit) {
        int end = unit.map(Mention::end).orElse(clock.end());
        long parts = 60L * Integer.parseInt(clock.group(1)) + Integer.parseInt(clock.group(2));
        String decimals = clock.group(4) == null ? "" : "." + clock.group(4);
        Quantity seconds = Value.quantity(
                (clock.group(3) == null ? parts : 60 * parts + Integer.parseInt(clock.group(3))) + decimals, "s");
        Quantity minutes = Value.quantity(Long.toString(parts), "min");
        String first = unit.map(found -> found.value().symbol()).orElse("");
        if (clock.group(3) != null || clock.group(4) != null || !first.isEmpty()) {
            return List.of(new Parse<>(
                    first.equals("h") && clock.group(3) == null ? minutes : seconds,
                    clock.start(),
                    end,
                    List.of(),
                    false,
                    true));
        }
        return List.of(
                assuming(seconds, clock.start(), end, new Leftover(Leftover.Place.CONVENTION, "minutes and seconds")),
                assuming(minutes, clock.start(), end, new Leftover(Leftover.Place.CONVENTION, "hours and minutes")));
    }

    private static Parse<Quantity> assuming(Quantity value, int start, int end, Leftover convention) {
        return new Parse<>(value, start, end, List.of(convention), false, true);
    }

    private Matcher from(Pattern pattern, int start) {
        return pattern.matcher(line).region(start, line.length());
    }
}
