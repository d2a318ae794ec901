package dev.okele.core.value;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The numbers of one line, which is scanned once however many picks are asked of it. Not thread-safe. */
public final class NumberLine {
    /** A number that opens a line has its first digit within so many characters. */
    private static final int LONGEST_OPENING = 48;

    private final ValueParser parser;
    private final String line;
    private @Nullable QuantityParser scanned;

    public NumberLine(ValueParser parser, String line) {
        this.parser = parser;
        this.line = line;
    }

    /** See {@link ValueParser#parseQuantities}. */
    public List<Parse<Quantity>> parses(ValueParser.Pick pick) {
        return parses(pick, QuantityParser.Extent.EVERY_PARSE);
    }

    /** See {@link ValueParser#pickedQuantity}. */
    public Optional<Parse<Quantity>> picked(ValueParser.Pick pick) {
        for (Parse<Quantity> parse : parses(pick, QuantityParser.Extent.PICKED_VALUE)) {
            if (parse.isPicked()) {
                return Optional.of(parse);
            }
        }
        return Optional.empty();
    }

    List<Parse<Quantity>> parses(ValueParser.Pick pick, QuantityParser.Extent extent) {
        if (pick == ValueParser.Pick.WHOLE
                && extent != QuantityParser.Extent.EVERY_PARSE
                && line.length() > LONGEST_OPENING
                && !Characters.hasDigit(line.substring(0, LONGEST_OPENING))) {
            return List.of();
        }
        Optional<Quantity> duration = line.startsWith("P") ? Iso8601.duration(line) : Optional.empty();
        if (duration.isPresent()) {
            return List.of(Parse.whole(duration.get(), line.length()).picked(pick != ValueParser.Pick.SECOND));
        }
        if (scanned == null) {
            scanned = new QuantityParser(parser, line);
        }
        return scanned.parses(pick, extent);
    }
}
