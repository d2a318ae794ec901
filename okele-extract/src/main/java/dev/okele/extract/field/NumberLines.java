package dev.okele.extract.field;

import dev.okele.core.value.DecimalMark;
import dev.okele.core.value.NumberLine;
import dev.okele.core.value.ValueParser;
import java.util.HashMap;
import java.util.Map;

/** Keeps the lines that were scanned for numbers, since many readings of a field differ only in what they take from them. */
final class NumberLines {
    private final ValueParser parser;
    private final Map<String, NumberLine> withPoint = new HashMap<>();
    private final Map<String, NumberLine> withComma = new HashMap<>();

    NumberLines(ValueParser parser) {
        this.parser = parser;
    }

    ValueParser parser() {
        return parser;
    }

    NumberLine of(String line, DecimalMark mark) {
        Map<String, NumberLine> known = mark == DecimalMark.COMMA ? withComma : withPoint;
        NumberLine scanned = known.get(line);
        if (scanned == null) {
            scanned = new NumberLine(parser.with(mark), line);
            known.put(line, scanned);
        }
        return scanned;
    }
}
