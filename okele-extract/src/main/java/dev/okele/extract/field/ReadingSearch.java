package dev.okele.extract.field;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.Commonest;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Proposes the readings that may give one property's known values from a key's samples, the plainest first. */
record ReadingSearch(PropertyProfile profile, Key key) {
    /** Of the two points that a sample can give a conversion, an unusual one must lead by more than this. */
    private static final int LEAD_NEEDED = 2;

    /** A field with fewer points than one for so many samples could never pass for the property's. */
    private static final int SAMPLES_PER_POINT = 11;

    private static final int SHORTEST_PARAGRAPH = 300;

    private static final List<DateReader.Order> ORDERS =
            List.of(DateReader.Order.UNKNOWN, DateReader.Order.DAY_FIRST, DateReader.Order.MONTH_FIRST);

    /** A reading, and whether it was picked from many. */
    record Option(Reading reading, boolean isUnusual) {
        /** A rule's reading, without the words and shapes that its examples taught. */
        static Option of(Rule rule) {
            return new Option(
                    rule.reading() instanceof Reading.Words words
                            ? new Reading.Words(words.cut(), words.all())
                            : ((Reading.Figures) rule.reading()).with(Shapes.NONE),
                    rule.counts().isUnusual());
        }
    }

    private record Scored(Option option, int points) {}

    /** {@code column} shows the field's conventions, and may have more values than the samples. */
    List<Option> options(List<Sample> samples, Column column) {
        return switch (profile.property().kind()) {
            case QUANTITY -> numbers(samples, column);
            case DATE -> dates(column);
            case ENTITY, TEXT -> words(samples);
        };
    }

    /** Whether some way to read a few of the samples gives a number near a known one. Those with a digit go first. */
    boolean comesNear(List<Sample> all) {
        Predicate<Sample> hasDigit =
                sample -> Iterables.any(sample.fields(), field -> Characters.hasDigit(field.text()));
        List<Sample> samples = Stream.concat(
                        all.stream().filter(hasDigit), all.stream().filter(hasDigit.negate()))
                .limit(RuleLearner.SAMPLES_SCREENED)
                .toList();
        Column column = Column.of(samples);
        return Iterables.any(
                picks(),
                pick -> Iterables.any(written(samples, pick, Reading.Mark.PAGE), Optional::isPresent)
                        && bestConversion(samples, pick, column).isPresent());
    }

    /** In a sentence, a later number is another statement's. */
    private List<ValueParser.Pick> picks() {
        return key instanceof Key.Phrase
                ? List.of(ValueParser.Pick.WHOLE, ValueParser.Pick.LEADING)
                : List.of(ValueParser.Pick.WHOLE, ValueParser.Pick.FIRST, ValueParser.Pick.SECOND);
    }

    private List<Boolean> counts() {
        return profile.property().cardinality() == Cardinality.ONE ? List.of(false) : List.of(true, false);
    }

    /** A paragraph names many known things, and its position does not say which is the value. */
    private boolean isUnlabelledParagraph(List<Sample> samples) {
        List<Field> fields = samples.stream()
                .flatMap(sample -> sample.fields().stream().limit(1))
                .toList();
        return key instanceof Key.Path
                && 2
                                * fields.stream()
                                        .filter(field ->
                                                Texts.firstLine(field.text()).length() > SHORTEST_PARAGRAPH)
                                        .count()
                        > fields.size();
    }

    private List<Option> words(List<Sample> samples) {
        boolean maySearch = !isUnlabelledParagraph(samples);
        Set<Reading> readings = new LinkedHashSet<>(List.of(Reading.Words.usual(profile.property())));
        for (boolean all : counts()) {
            for (Reading.Cut cut : Reading.Cut.values()) {
                if ((cut != Reading.Cut.CAPITALISED || key instanceof Key.Phrase)
                        && (cut != Reading.Cut.LIST || all)
                        && (cut != Reading.Cut.KNOWN || maySearch)) {
                    readings.add(new Reading.Words(cut, all));
                }
            }
        }
        return readings.stream().map(reading -> new Option(reading, false)).toList();
    }

    private List<Option> dates(Column column) {
        DateReader.Order proven = column.dateOrder();
        List<Option> options = new ArrayList<>();
        for (boolean all : Lists.reverse(counts())) {
            for (DateReader.Order order : proven == DateReader.Order.UNKNOWN ? ORDERS : List.of(proven)) {
                picks().forEach(pick -> options.add(new Option(new Reading.Dates(pick, order, all), false)));
            }
        }
        return options;
    }

    /** For each way to pick the number, the conversion that brings it nearest to the known ones. */
    private List<Option> numbers(List<Sample> samples, Column column) {
        List<Option> options = new ArrayList<>();
        List<List<Optional<Quantity>>> seen = new ArrayList<>();
        for (ValueParser.Pick pick : picks()) {
            List<Optional<Quantity>> written = written(samples, pick, Reading.Mark.PAGE);
            if (Iterables.any(written, Optional::isPresent) && !seen.contains(written)) {
                seen.add(written);
                bestConversion(samples, pick, column).ifPresent(best -> {
                    Reading.Numbers first = (Reading.Numbers) best.reading();
                    Lists.reverse(counts())
                            .forEach(all -> options.add(new Option(
                                    new Reading.Numbers(pick, first.mark(), first.conversion(), all),
                                    best.isUnusual())));
                });
            }
        }
        return options;
    }

    private List<Optional<Quantity>> written(List<Sample> samples, ValueParser.Pick pick, Reading.Mark mark) {
        List<Optional<Quantity>> written = new ArrayList<>(samples.size());
        for (Sample sample : samples) {
            written.add(sample.number(pick, mark, profile));
        }
        return written;
    }

    private Optional<Option> bestConversion(List<Sample> samples, ValueParser.Pick pick, Column column) {
        List<Conversion> conversions = profile.conversionsFrom(usualUnit(samples, pick));
        List<Reading.Mark> marks = column.decimalMarks();
        Scored best = null;
        for (Conversion conversion : conversions) {
            for (Reading.Mark mark : marks) {
                Reading.Numbers reading = new Reading.Numbers(pick, mark, conversion, false);
                boolean isUnusual = mark != marks.get(0) || !conversion.equals(conversions.get(0));
                int points = points(samples, reading) - (isUnusual ? LEAD_NEEDED : 0);
                if (points > (best == null ? samples.size() / SAMPLES_PER_POINT : best.points())) {
                    best = new Scored(new Option(reading, isUnusual || pick == ValueParser.Pick.SECOND), points);
                }
            }
        }
        return Optional.ofNullable(best).map(Scored::option);
    }

    /** The unit that most of the numbers have, or else their labels. */
    private Unit usualUnit(List<Sample> samples, ValueParser.Pick pick) {
        List<Unit> units = new ArrayList<>();
        for (Sample sample : samples) {
            Quantity number = sample.number(pick, Reading.Mark.PAGE, profile).orElse(null);
            if (number != null) {
                units.add(
                        number.unit().isNone() && pick != ValueParser.Pick.SECOND
                                ? sample.heading().unit()
                                : number.unit());
            }
        }
        return Commonest.of(units, Unit.NONE);
    }

    /** Yards are near metres, so an exact number counts twice. */
    private int points(List<Sample> samples, Reading.Numbers reading) {
        Conversion conversion = reading.conversion();
        double offset = conversion.of(0);
        double factor = conversion.of(1) - offset;
        int points = 0;
        for (Sample sample : samples) {
            Quantity written =
                    sample.number(reading.pick(), reading.mark(), profile).orElse(null);
            Quantity number = written == null
                    ? null
                    : FigureReader.underLabel(written, sample.heading(), reading)
                            .orElse(null);
            if (number != null) {
                boolean isUsual = number.unit().isNone() || number.unit().equals(conversion.stated());
                KnownValues.Likeness likeness = sample.known(profile)
                        .compare(
                                isUsual
                                        ? number.amount().doubleValue() * factor + offset
                                        : number.amountIn(conversion.target()),
                                isUsual ? number.resolution() * factor : 0);
                points += likeness == KnownValues.Likeness.ALMOST ? 2 : likeness == KnownValues.Likeness.NEAR ? 1 : 0;
            }
        }
        return points;
    }
}
